//! Chooses the terms of a glossary, and then each one's best definition.
//!
//! A [`Survey`] holds what a corpus says of its terms: the [`Statement`]s that may define them, and how its authors set
//! them off. One fitted network ranks its [`Headword`]s, and another the statements of each. Both read the tables of
//! [`features`].

pub mod features;

mod candidate;
mod entry;
mod habits;
mod headword;
mod prominence;
mod statement;
mod survey;
mod wording;

use rayon::prelude::*;

pub use candidate::Candidate;
pub use entry::Entry;
pub use headword::Headword;
pub use statement::{Origin, Question, Statement};
pub use survey::Survey;
pub use wording::Wording;

use crate::learn::{Network, best_first, logistic};
use crate::store::{Decoder, Encoder, Format, Stored};
use crate::terminology::Features;
use crate::{Control, Result};

/// Headwords are scored this many at a time.
const CHUNK: usize = 1024;
/// The default list is this many times as long as the glossary that the authors would be expected to write. Most of
/// their terms are within that, and few of the rest matter.
const LENGTH_FACTOR: f32 = 2.4;
/// Nor is it cut before this many entries, if the text has them.
const LEAST_LENGTH: usize = 150;

#[derive(Clone, Debug)]
pub struct Ranker {
    /// Whether the authors would put a term in their glossary.
    pub terms: Network,
    /// Whether a statement says what their definition does.
    pub definitions: Network,
}

/// How long a list must be, if the text has the terms for it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Demand {
    pub entries: usize,
    /// Entries that some statement surely defines.
    pub defined: usize,
}

impl Ranker {
    pub const FORMAT: Format = Format { kind: "glossary ranker", magic: *b"LXMGLOSS", version: 1 };

    /// The terms that matter, the likeliest first. One that the text declares to be a term is never cut off.
    pub fn choose(&self, survey: &Survey, base: &Features, demand: Demand, control: &Control) -> Result<Vec<Headword>> {
        let headwords = survey.headwords();
        control.begin("choosing terms", headwords.len())?;
        let score = |some: &[Headword]| {
            let table = features::of_terms(survey, base, some);
            self.terms.check(&table)?;
            control.advance(some.len()).map(|()| self.terms.score(&table))
        };
        let scores = headwords.par_chunks(CHUNK).map(score).collect::<Result<Vec<_>>>()?.concat();
        let expected: f32 = scores.iter().map(|&odds| logistic(odds)).sum();
        let length = ((LENGTH_FACTOR * expected) as usize).max(LEAST_LENGTH).max(demand.entries);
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

impl Stored for Ranker {
    fn encode(&self, out: &mut Encoder) -> Result<()> {
        self.terms.encode(out)?;
        self.definitions.encode(out)
    }

    fn decode(input: &mut Decoder) -> Result<Self> {
        Ok(Self { terms: Network::decode(input)?, definitions: Network::decode(input)? })
    }
}
