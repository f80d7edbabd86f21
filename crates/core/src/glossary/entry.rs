//! A headword with its definitions.

use rayon::prelude::*;

use super::candidate::Candidate;
use super::headword::Headword;
use super::statement::{Origin, Statement};
use super::survey::Survey;
use super::{Ranker, Wording, features};
use crate::index::Passage;
use crate::learn::best_first;
use crate::terminology::Term;
use crate::terms::{Key, Role, Vectors, WordKey};
use crate::{Control, Result};

/// A word with less weight among the [`Vectors`] is one of the few hundred commonest.
const TELLING: f32 = 0.4;
const MAX_SENSES: usize = 6;
const MAX_LONG_FORMS: usize = 32;

/// What is asked of the definitions.
pub struct Brief {
    /// The least chance of being sound that makes a statement a definition.
    pub least: f32,
    /// What all the terms are, or nothing.
    pub class: String,
}

#[derive(Clone, Debug)]
pub struct Entry {
    /// Its usual spelling and then its others, if it is a term of the index.
    pub names: Vec<String>,
    pub language: String,
    /// Its name in English, if it is Japanese or Chinese and the text gives one.
    pub gloss: Option<String>,
    pub frequency: u32,
    /// The best definition, then the best of each other sense, as [`Candidate::number`]s.
    pub senses: Vec<usize>,
    /// Without those: a statement that spells out its abbreviation, and the one that best explains it.
    pub long_form: Option<usize>,
    pub context: Option<usize>,
    /// Without even that, any mention.
    pub mention: Option<Passage>,
    /// Whether the best definition's hypernym says anything of what the term is.
    pub has_kind: bool,
}

impl Survey {
    /// For each headword, its competing statements. `answers` are those of its questions, in their order.
    pub fn candidates(
        &self,
        headwords: &[Headword],
        answers: &[(usize, Statement)],
        vectors: &Vectors,
    ) -> impl IndexedParallelIterator<Item = Vec<Candidate>> {
        headwords.par_iter().enumerate().map(move |(number, headword)| {
            let [first, end] = [number, number + 1].map(|least| answers.partition_point(|(own, _)| *own < least));
            let own = Vec::from_iter((first..end).map(|at| (self.statements.len() + at, &answers[at].1)));
            Candidate::all(self, headword, &own, vectors)
        })
    }
}

impl Ranker {
    /// The entry of each headword.
    pub fn define(
        &self,
        survey: &Survey,
        headwords: &[Headword],
        answers: &[(usize, Statement)],
        Brief { least, class }: &Brief,
        vectors: &Vectors,
        control: &Control,
    ) -> Result<Vec<Entry>> {
        control.begin("choosing definitions", headwords.len())?;
        self.definitions.check(&features::of_definitions(survey, &[]))?;
        let class = Wording::new(class, vectors);
        let entry = |(candidates, headword): (Vec<Candidate>, &Headword)| {
            let (chances, sound) = self.definitions.of(&features::of_definitions(survey, &candidates));
            let ranked = best_first(&chances).into_iter().map(|at| (&candidates[at], sound[at] >= *least));
            control.advance(1).map(|()| Entry::new(survey, headword, ranked.collect(), &class, vectors))
        };
        survey.candidates(headwords, answers, vectors).zip(headwords).map(entry).collect()
    }
}

impl Entry {
    /// `ranked` are the candidates, each with whether it is sound, the best first.
    fn new(
        survey: &Survey,
        headword: &Headword,
        mut ranked: Vec<(&Candidate, bool)>,
        class: &Wording,
        vectors: &Vectors,
    ) -> Self {
        let index = &*survey.index;
        // The text's own word overrules the ranker: first what it declares, then the lead of the term's article.
        let is_lead = |it: &Candidate| it.setting.is_lead && it.statement.origin == Origin::Sentence;
        // Among planets, Mercury is not first a metal.
        let names_class = |it: &Candidate| it.statement.is_sure && it.wording.shared(class) > 0;
        ranked.sort_by_key(|(it, _)| (!it.statement.origin.is_declared(), !is_lead(it), !names_class(it)));
        // A term that is hardly used outside its list has no other sense.
        let is_only_listed = |it: &Candidate| it.statement.origin == Origin::List && !headword.is_in_use();
        let mut senses: Vec<&Candidate> = Vec::new();
        for &(candidate, is_sound) in &ranked {
            let is_vouched_for = candidate.statement.origin.is_declared()
                || is_lead(candidate)
                || names_class(candidate)
                || is_only_listed(candidate);
            let is_new = || !senses.iter().any(|other| other.wording.says_the_same(&candidate.wording));
            if (is_sound || is_vouched_for)
                && (candidate.statement.is_sure || senses.is_empty())
                && !candidate.statement.definition.is_empty()
                && senses.len() < MAX_SENSES
                && is_new()
            {
                senses.push(candidate);
            }
        }
        let names = headword.term.map(|term| Term::new(index, term, 0.0, Vec::new()));
        Self {
            names: names.map(|term| [vec![term.name], term.variants].concat()).unwrap_or_default(),
            language: index.text.languages.get(headword.language.into()).into(),
            gloss: headword.gloss(survey),
            frequency: headword.usage.frequency,
            has_kind: senses.first().is_some_and(|it| is_kind(&it.statement, vectors)),
            senses: senses.iter().map(|it| it.number).collect(),
            long_form: long_form(survey, headword),
            context: ranked.first().map(|(it, _)| it.number),
            mention: headword.places.first().filter(|_| ranked.is_empty()).map(|&place| index.snippet(place)),
        }
    }
}

/// The statement that spells an abbreviation out as most do. Brackets that follow all kinds of words hold a remark.
fn long_form(survey: &Survey, headword: &Headword) -> Option<usize> {
    let pairs =
        headword.statements.iter().zip(headword.said(survey)).filter(|(_, it)| it.origin == Origin::Abbreviation);
    let forms = Vec::from_iter(pairs.take(MAX_LONG_FORMS).map(|(&number, it)| (number, Key::of(&it.definition))));
    let is_usual = |key: Key| 2 * forms.iter().filter(|(_, other)| *other == key).count() >= forms.len();
    forms.iter().find(|&&(_, key)| is_usual(key)).map(|&(number, _)| number as usize)
}

/// In "a piece of data" the hypernym leans on what follows it, and in "a way to…" it is a word of any text.
fn is_kind(Statement { hypernym, definition, .. }: &Statement, vectors: &Vectors) -> bool {
    let starts_word = |&(at, _): &(usize, &str)| !definition[..at].ends_with(|it: char| it.is_ascii_alphabetic());
    let own = definition.match_indices(hypernym.as_str()).find(starts_word);
    let next = own.and_then(|(at, _)| definition[at + hypernym.len()..].split_whitespace().next());
    let is_telling = vectors.get(WordKey::new(hypernym).stem()).is_none_or(|(_, weight)| weight >= TELLING);
    !hypernym.is_empty() && next.is_none_or(|next| Role::of(next) != Role::Of) && is_telling
}
