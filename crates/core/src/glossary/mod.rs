//! Chooses the terms of a glossary, and then each one's best definition.
//!
//! A [`Survey`] holds what a corpus says of its terms: the [`Statement`]s that may define them, and how its authors set
//! them off. Two fitted networks rank its [`Headword`]s, and two more the statements of each. In each pair, one has
//! learned what authors put in their glossaries and the other what an editor would strike. They read the tables of
//! [`features`].

pub mod features;

mod candidate;
mod entry;
mod habits;
mod headword;
mod location;
mod prominence;
mod statement;
mod survey;
mod wording;

use rayon::prelude::*;

pub use candidate::Candidate;
pub use entry::{Brief, Entry};
pub use headword::Headword;
pub use statement::{Origin, Question, Statement};
pub use survey::Survey;
pub use wording::Wording;

use crate::learn::{Network, Table, best_first, logistic};
use crate::store::{Format, stored};
use crate::terminology::Features;
use crate::{Control, Result};

/// Headwords are scored this many at a time.
const CHUNK: usize = 1024;
/// The default list is this many times as long as the glossary that the authors would be expected to write.
const LENGTH_FACTOR: f32 = 2.4;
/// A term with this chance of being in that glossary is always listed.
const MATTERS: f32 = 0.07;
/// The list is not cut before this many entries, if the text has them.
const LEAST_LENGTH: usize = 150;

#[derive(Clone, Debug)]
pub struct Ranker {
    pub terms: Chance,
    pub definitions: Chance,
}

/// Two opinions of the rows of one table.
#[derive(Clone, Debug)]
pub struct Chance {
    /// Whether the authors' own glossary would have this term, or these words for it.
    pub chosen: Network,
    /// Whether an editor would let it stand: a term is no everyday word, and a statement is no remark.
    pub sound: Network,
}

impl Chance {
    fn check(&self, table: &Table) -> Result<()> {
        self.chosen.check(table).and_then(|()| self.sound.check(table))
    }

    /// For each row, the probability that it is both chosen and sound, and that it is sound.
    pub fn of(&self, table: &Table) -> (Vec<f32>, Vec<f32>) {
        let sound: Vec<f32> = self.sound.score(table).into_iter().map(logistic).collect();
        (self.chosen.score(table).into_iter().zip(&sound).map(|(odds, sound)| logistic(odds) * sound).collect(), sound)
    }
}

/// How long a list must be, if the text has the terms for it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Demand {
    pub entries: usize,
    /// Entries that some statement surely defines.
    pub defined: usize,
}

impl Ranker {
    pub const FORMAT: Format = Format { kind: "glossary ranker", magic: *b"LXMGLOSS", version: 2 };

    /// The terms that matter, the likeliest first. One that the text declares to be a term is never cut off.
    pub fn choose(&self, survey: &Survey, base: &Features, demand: Demand, control: &Control) -> Result<Vec<Headword>> {
        let headwords = survey.headwords();
        control.begin("choosing terms", headwords.len())?;
        let score = |some: &[Headword]| {
            let table = features::of_terms(survey, base, some);
            self.terms.check(&table)?;
            control.advance(some.len()).map(|()| self.terms.of(&table).0)
        };
        let scores = headwords.par_chunks(CHUNK).map(score).collect::<Result<Vec<_>>>()?.concat();
        let length = default_length(&scores).max(demand.entries);
        let (mut chosen, mut defined) = (Vec::new(), 0);
        for headword in best_first(&scores).into_iter().map(|at| &headwords[at]) {
            let is_defined = headword.is_defined(survey);
            let is_wanted = chosen.len() < length || is_defined && defined < demand.defined;
            if headword.is_declared(survey) || is_wanted && (is_defined || headword.is_in_use()) {
                defined += usize::from(is_defined);
                chosen.push(headword.clone());
            }
        }
        Ok(chosen)
    }
}

/// How many terms matter, given the chance of each.
pub fn default_length(chances: &[f32]) -> usize {
    let likely = chances.iter().filter(|&&chance| chance >= MATTERS).count();
    likely.max((LENGTH_FACTOR * chances.iter().sum::<f32>()) as usize).max(LEAST_LENGTH)
}

stored!(Ranker { terms, definitions });
stored!(Chance { chosen, sound });
