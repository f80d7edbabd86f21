//! Fits the networks of the glossary ranker, on the suites that `glossaries.ts` lists.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};
use lexmine_core::Control;
use lexmine_core::glossary::{Chance, Headword, Ranker, Statement, Survey, Wording, default_length, features};
use lexmine_core::index::{Index, Opened};
use lexmine_core::learn::{Group, Schedule, Table, best_first, fit};
use lexmine_core::terminology::{Background, Features};
use lexmine_core::terms::Vectors;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;

/// A corpus gives this many groups of terms and a sample of it this many, each of so many gold terms and others.
const GROUPS: [usize; 2] = [60, 4];
const ROWS: [usize; 2] = [25, 200];
const LABELLED_ROWS: usize = 4;
/// A wrong row stands for at most this many, so that one rare draw cannot upset a step.
const MAX_COUNT: f32 = 30.0;
/// A statement is right if its words overlap the authors' this much, and nearly as much as any other's do.
const RIGHT_OVERLAP: f32 = 0.25;
const NEARLY: f32 = 0.75;

/// There are few glossaries to learn from, so the weights are kept small.
const TERMS: Schedule =
    Schedule { members: 4, epochs: 3, rate: 0.003, decay: 2.0, dropout: 0.2, ranking: 0.1, without: Vec::new() };
const DEFINITIONS: Schedule =
    Schedule { members: 3, epochs: 3, rate: 0.002, decay: 0.1, dropout: 0.05, ranking: 1.0, without: Vec::new() };
const SOUND: Schedule =
    Schedule { members: 3, epochs: 6, rate: 0.002, decay: 1.0, dropout: 0.1, ranking: 0.0, without: Vec::new() };

/// As in `glossaries.ts`.
#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "camelCase")]
pub enum Kind {
    Whole,
    Sample,
    Plain,
}

#[derive(Deserialize)]
struct Packed {
    texts: String,
    numbers: Vec<f32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Listed {
    name: String,
    fold: usize,
    index: PathBuf,
    kind: Kind,
    /// The names of each gold term, and its definition.
    terms: Vec<Vec<String>>,
    definitions: Vec<String>,
    statements: Packed,
    answers: Packed,
    /// The model-labelled terms, and whether each is worth an entry.
    labelled: Vec<(Vec<String>, bool)>,
    /// For each statement and then each answer: whether it is a sound definition, if it is labelled.
    verdicts: Vec<Option<bool>>,
}

/// What a corpus teaches.
pub struct Suite {
    pub name: String,
    pub fold: usize,
    pub kind: Kind,
    /// The features of every headword, and the gold term that each is.
    pub terms: Table,
    pub gold: Vec<Option<usize>>,
    pub gold_count: usize,
    /// How likely each headword is to be drawn as a wrong one: the more like a right one, the more it teaches.
    lures: Vec<f32>,
    /// For each gold term that has a definition, the features of its statements and their overlaps with that.
    pub definitions: Vec<(Table, Vec<f32>)>,
    /// The model-labelled terms and statements.
    labelled: [Vec<Group>; 2],
}

pub fn open(list: &Path, background: &Background, vectors: &Vectors) -> Result<Vec<Suite>> {
    let listed: Vec<Listed> = serde_json::from_slice(&std::fs::read(list)?)?;
    listed.into_par_iter().map(|listed| Suite::new(listed, background, vectors)).collect()
}

impl Suite {
    fn new(listed: Listed, background: &Background, vectors: &Vectors) -> Result<Self> {
        let Listed { name, fold, index, kind, terms, definitions: wordings, statements, answers, labelled, verdicts } =
            listed;
        let Opened::Current(index) = Index::open(&index)? else { bail!("{name} has an old index") };
        let [statements, answers] = [statements, answers].map(|it| Statement::unpack(&it.texts, &it.numbers));
        let control = &Control::default();
        let survey = Survey::new(Arc::from(index), statements, control)?;
        let sought = Vec::from_iter(terms.iter().chain(labelled.iter().map(|(names, _)| names)).cloned());
        let (headwords, found) = (survey.headwords(), survey.find(&sought, control)?);
        let names: Vec<FxHashSet<_>> = found[..terms.len()].iter().map(|it| it.keys.iter().collect()).collect();
        let gold_of = |it: &Headword| names.iter().position(|keys| keys.contains(&it.keys[0]));
        let questions = survey.questions(&found);
        let answers = Vec::from_iter(
            questions.iter().zip(answers).map(|(question, answer)| question.answered(&survey.index, answer)),
        );
        let (mut definitions, mut labelled_statements) = (Vec::new(), Vec::new());
        for (at, candidates) in survey.candidates(&found, &answers, vectors).collect::<Vec<_>>().iter().enumerate() {
            let table = features::of_definitions(&survey, candidates);
            match wordings.get(at) {
                Some(gold) if gold.is_empty() || kind != Kind::Whole => {}
                Some(gold) => {
                    let gold = Wording::new(gold, vectors);
                    definitions.push((table, candidates.iter().map(|it| it.wording.overlap(&gold)).collect()));
                }
                None => {
                    let rows =
                        candidates.iter().enumerate().filter_map(|(row, it)| Some((row, verdicts[it.number]?, 1.0)));
                    let rows = Vec::from_iter(rows);
                    labelled_statements.extend((!rows.is_empty()).then(|| Group::new(&table, &rows, 1.0)));
                }
            }
        }
        let table = features::of_terms(&survey, &Features::new(&survey.index, background, vectors), &headwords);
        let is_kept: FxHashMap<_, _> =
            found[terms.len()..].iter().zip(&labelled).map(|(it, (_, is_kept))| (it.keys[0], *is_kept)).collect();
        let rows = headwords.iter().enumerate().filter_map(|(row, it)| Some((row, *is_kept.get(&it.keys[0])?, 1.0)));
        let labelled_terms =
            Vec::from_iter(rows).chunks(LABELLED_ROWS).map(|rows| Group::new(&table, rows, 1.0)).collect();
        let column = |name: &str| &table.columns.iter().find(|it| it.name == name).expect("a feature of terms").values;
        let [mentions, bold] = ["mentions of its own", "it is in bold"].map(column);
        Ok(Self {
            lures: (0..headwords.len()).map(|row| (0.4 * mentions[row]).exp() * (1.0 + 20.0 * bold[row])).collect(),
            gold: headwords.iter().map(gold_of).collect(),
            gold_count: terms.len(),
            definitions,
            labelled: [labelled_terms, labelled_statements],
            terms: table,
            name,
            fold,
            kind,
        })
    }

    /// Each wrong row counts for as many as it stands for, so that the scores are probabilities.
    fn term_groups(&self) -> Vec<Group> {
        let (right, wrong): (Vec<usize>, Vec<usize>) = (0..self.gold.len()).partition(|&row| self.gold[row].is_some());
        let sums: Vec<f32> =
            wrong.iter().scan(0.0, |sum, &row| Some(*sum + self.lures[row]).inspect(|it| *sum = *it)).collect();
        let (Some(&total), mut random) = (sums.last(), fastrand::Rng::with_seed(1)) else { return Vec::new() };
        let rights = ROWS[0].min(right.len());
        let scale = rights as f32 / right.len().max(1) as f32;
        let group = |_| {
            let mut rows =
                Vec::from_iter(random.choose_multiple(&right, rights).into_iter().map(|&row| (row, true, 1.0)));
            rows.extend((0..ROWS[1]).map(|_| {
                let drawn = total * random.f32();
                let row = wrong[sums.partition_point(|&sum| sum < drawn).min(wrong.len() - 1)];
                (row, false, (scale * total / self.lures[row] / ROWS[1] as f32).min(MAX_COUNT))
            }));
            Group::new(&self.terms, &rows, 1.0)
        };
        (0..GROUPS[usize::from(self.kind == Kind::Sample)]).filter(|_| rights > 0).map(group).collect()
    }

    /// A large glossary's terms count for less each.
    fn definition_groups(&self) -> impl Iterator<Item = Group> {
        let weight = (300.0 / self.definitions.len() as f32).min(1.0).sqrt();
        self.definitions.iter().filter(|(_, overlaps)| !overlaps.is_empty()).map(move |(table, overlaps)| {
            let least = (NEARLY * overlaps.iter().copied().fold(0.0, f32::max)).max(RIGHT_OVERLAP);
            let rows = overlaps.iter().enumerate().map(|(row, &overlap)| (row, overlap >= least, 10.0));
            Group::new(table, &Vec::from_iter(rows), weight)
        })
    }

    /// Nearly the judge's `found`; its `meaning` if every term's best statement were its definition; and the length of
    /// the default list, as a multiple of the authors'.
    pub fn figures(&self, ranker: &Ranker) -> [f32; 3] {
        let (chances, _) = ranker.terms.of(&self.terms);
        let length = default_length(&chances);
        let first = best_first(&chances).into_iter().take(length.min(150.max(2 * self.gold_count)));
        let found = FxHashSet::from_iter(first.filter_map(|row| self.gold[row])).len();
        let best = |(table, overlaps): &(Table, Vec<f32>)| {
            best_first(&ranker.definitions.of(table).0).first().map_or(0.0, |&row| overlaps[row])
        };
        let meaning = self.definitions.iter().map(best).sum::<f32>() / self.definitions.len() as f32;
        [found as f32 / self.gold_count as f32, meaning, length as f32 / self.gold_count as f32]
    }
}

/// Fitted on every suite but those of the fold that is `left_out`, and `without` some features.
pub fn ranker(suites: &[Suite], left_out: Option<usize>, without: &[String]) -> Ranker {
    let used = || suites.iter().filter(|suite| Some(suite.fold) != left_out);
    let network = |table: &Table, groups: Vec<Group>, schedule: Schedule| {
        let schedule = Schedule { without: [without, &schedule.without].concat(), ..schedule };
        fit(&Vec::from_iter(table.names()), &Vec::from_iter(&groups), &schedule)
    };
    let labelled = |kind: usize| used().flat_map(|suite| suite.labelled[kind].clone()).collect();
    let (terms, definitions) = (&suites[0].terms, &suites[0].definitions[0].0);
    // With the words' own vectors, a network would learn these authors' subjects.
    let by_use = Schedule { without: vec![format!("{}: ", features::MEANING)], ..TERMS };
    Ranker {
        terms: Chance {
            chosen: network(terms, used().flat_map(Suite::term_groups).collect(), by_use),
            sound: network(terms, labelled(0), SOUND),
        },
        definitions: Chance {
            chosen: network(definitions, used().flat_map(Suite::definition_groups).collect(), DEFINITIONS),
            sound: network(definitions, labelled(1), SOUND),
        },
    }
}

/// Prints each whole suite's figures under the ranker that has not seen its fold.
pub fn print_figures(suites: &[Suite], rankers: &[Ranker]) {
    for suite in suites.iter().filter(|suite| suite.kind == Kind::Whole) {
        let [found, meaning, length] = suite.figures(&rankers[suite.fold]);
        println!("| {} | {found:.3} | {meaning:.3} | {length:.1} |", suite.name);
    }
}
