//! Counting and matching over whole data sets.

use rayon::prelude::*;

use super::counts::Threshold;
use super::dataset::Dataset;
use super::matcher::Scratch;
use super::miner::{Settings, mine};
use super::patterns::{Kind, Patterns};
use crate::{Control, Error, Lists, Result};

/// Sentences in a task.
const TASK: usize = 256;

/// N-grams in lexicographic order.
#[derive(Debug)]
pub struct NgramCounts {
    /// The symbols of each.
    pub ngrams: Lists,
    /// How many sentences hold each.
    pub counts: Vec<u32>,
}

/// The n-grams of up to `max_ngram` symbols that are in at least `min_count` sentences.
pub fn count_ngrams(set: &Dataset, max_ngram: usize, min_count: u32, control: &Control) -> Result<NgramCounts> {
    let ngram = Threshold { support: 0.0, growth: 0.0 };
    let settings = Settings { ngram, subsequence: None, subtree: None, min_count, max_ngram, anchor: None };
    let [ngrams, ..] = mine(set, &Dataset::default(), &settings, control)?.kinds;
    Ok(NgramCounts { counts: ngrams.counts.iter().map(|counts| counts[0]).collect(), ngrams: ngrams.keys })
}

impl Patterns {
    /// The ids of the patterns in each instance, ascending.
    pub fn match_all(&self, set: &Dataset, control: &Control) -> Result<Lists> {
        if self.kinds[Kind::Subsequence as usize].len() > 0 {
            set.require_pairable()?;
        }
        control.begin("matching patterns", set.len())?;
        let run = |scratch: &mut Scratch, start: usize| {
            let mut part = <Lists>::default();
            for index in start..set.len().min(start + TASK) {
                control.check()?;
                let first = part.items.len();
                self.matches(set.get(index), scratch, &mut part.items);
                part.items[first..].sort_unstable();
                part.close();
            }
            control.advance(part.len()).map(|()| part)
        };
        let starts = (0..set.len()).into_par_iter().step_by(TASK);
        let parts: Vec<Lists> = starts.map_init(Scratch::default, run).collect::<Result<_>>()?;
        let total = parts.iter().map(|part| part.items.len()).sum();
        Error::check_limit("the number of matches in one call", total, u32::MAX as usize)?;
        Ok(Lists::concat(parts))
    }
}
