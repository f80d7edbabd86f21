//! Fits the two networks of the glossary ranker, on the suites that `glossaries.ts` lists.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};
use lexmine_core::Control;
use lexmine_core::glossary::{Candidate, Headword, Ranker, Statement, Survey, Wording, features};
use lexmine_core::index::{Index, Opened};
use lexmine_core::learn::{Group, Schedule, Table, best_first, fit};
use lexmine_core::terminology::{Background, Features};
use lexmine_core::terms::Vectors;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use serde::Deserialize;

/// A corpus gives this many groups of terms and a sample of it this many, each of so many gold terms and others.
const GROUPS: [usize; 2] = [60, 4];
const ROWS: [usize; 2] = [25, 200];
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
    is_sample: bool,
    /// The names of each gold term, and its definition.
    terms: Vec<Vec<String>>,
    definitions: Vec<String>,
    statements: Packed,
    answers: Packed,
}

/// What a corpus teaches.
pub struct Suite {
    pub name: String,
    pub fold: usize,
    pub is_sample: bool,
    /// The features of every headword, and the gold term that each is.
    pub terms: Table,
    pub gold: Vec<Option<usize>>,
    pub gold_count: usize,
    /// How likely each headword is to be drawn as a wrong one: the more like a right one, the more it teaches.
    lures: Vec<f32>,
    /// For each gold term that has a definition, the features of its statements and their overlaps with that.
    pub definitions: Vec<(Table, Vec<f32>)>,
}

pub fn open(list: &Path, background: &Background, vectors: &Vectors) -> Result<Vec<Suite>> {
    let listed: Vec<Listed> = serde_json::from_slice(&std::fs::read(list)?)?;
    listed.into_par_iter().map(|listed| Suite::new(listed, background, vectors)).collect()
}

impl Suite {
    fn new(listed: Listed, background: &Background, vectors: &Vectors) -> Result<Self> {
        let Listed { name, fold, index, is_sample, terms, definitions, statements, answers } = listed;
        let Opened::Current(index) = Index::open(&index)? else { bail!("{name} has an old index; delete it") };
        let [statements, answers] = [statements, answers].map(|it| Statement::unpack(&it.texts, &it.numbers));
        let control = &Control::default();
        let survey = Survey::new(Arc::from(index), statements, control)?;
        let (headwords, found) = (survey.headwords(), survey.find(&terms, control)?);
        let names: Vec<FxHashSet<_>> = found.iter().map(|it| it.keys.iter().collect()).collect();
        let gold_of = |it: &Headword| names.iter().position(|keys| keys.contains(&it.keys[0]));
        let questions = survey.questions(&found);
        let answers = Vec::from_iter(questions.iter().zip(answers).map(|(question, answer)| question.answered(answer)));
        let judged = |(candidates, gold): (Vec<Candidate>, &String)| {
            let wording = Wording::new(gold, vectors);
            let overlaps = candidates.iter().map(|it| it.wording.overlap(&wording)).collect();
            (!gold.is_empty() && !is_sample).then(|| (features::of_definitions(&survey, &candidates), overlaps))
        };
        let table = features::of_terms(&survey, &Features::new(&survey.index, background, vectors), &headwords);
        let column = |name: &str| &table.columns.iter().find(|it| it.name == name).expect("a feature of terms").values;
        let [mentions, bold] = ["mentions of its own", "it is in bold"].map(column);
        Ok(Self {
            lures: (0..headwords.len()).map(|row| (0.4 * mentions[row]).exp() * (1.0 + 20.0 * bold[row])).collect(),
            gold: headwords.iter().map(gold_of).collect(),
            gold_count: terms.len(),
            definitions: survey.candidates(&found, &answers, vectors).zip(&definitions).filter_map(judged).collect(),
            terms: table,
            name,
            fold,
            is_sample,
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
        (0..GROUPS[usize::from(self.is_sample)]).filter(|_| rights > 0).map(group).collect()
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

    /// Nearly the judge's `found`, and its `meaning` if every term's best statement were its definition.
    pub fn figures(&self, ranker: &Ranker) -> [f32; 2] {
        let first = best_first(&ranker.terms.score(&self.terms)).into_iter().take(150.max(2 * self.gold_count));
        let found = FxHashSet::from_iter(first.filter_map(|row| self.gold[row])).len();
        let best = |(table, overlaps): &(Table, Vec<f32>)| {
            best_first(&ranker.definitions.score(table)).first().map_or(0.0, |&row| overlaps[row])
        };
        let meaning = self.definitions.iter().map(best).sum::<f32>() / self.definitions.len() as f32;
        [found as f32 / self.gold_count as f32, meaning]
    }
}

/// Fitted on every suite but those of the fold that is `left_out`, and `without` some features.
pub fn ranker(suites: &[Suite], left_out: Option<usize>, without: &[String]) -> Ranker {
    let used = || suites.iter().filter(|suite| Some(suite.fold) != left_out);
    let network = |table: &Table, groups: Vec<Group>, schedule: Schedule| {
        let schedule = Schedule { without: without.to_vec(), ..schedule };
        fit(&Vec::from_iter(table.names()), &Vec::from_iter(&groups), &schedule)
    };
    Ranker {
        terms: network(&suites[0].terms, used().flat_map(Suite::term_groups).collect(), TERMS),
        definitions: network(
            &suites[0].definitions[0].0,
            used().flat_map(Suite::definition_groups).collect(),
            DEFINITIONS,
        ),
    }
}

/// Prints each whole suite's figures under the ranker that has not seen its fold.
pub fn print_figures(suites: &[Suite], rankers: &[Ranker]) {
    for suite in suites.iter().filter(|suite| !suite.is_sample) {
        let [found, meaning] = suite.figures(&rankers[suite.fold]);
        println!("| {} | {found:.3} | {meaning:.3} |", suite.name);
    }
}
