//! The three passes of mining. Each kind of pattern is built from the kind before it.

use rayon::prelude::*;

use super::counts::{Counts, Filter, Threshold};
use super::dataset::{Dataset, Instance};
use super::matcher::{Matcher, Scratch};
use super::patterns::{Kind, MAX_NGRAM, Patterns};
use super::workers::share;
use super::{ngrams, tally};
use crate::{BadArgument, Control, Error, Result};

/// What to mine.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    /// The paper's s_n and g_n.
    pub ngram: Threshold,
    /// The paper's s_sp and g_sp; without it, there are neither subsequences nor subtrees.
    pub subsequence: Option<Threshold>,
    /// The paper's s_t and g_t; without it, there are no subtrees.
    pub subtree: Option<Threshold>,
    /// A floor on the number of sentences that any support threshold asks for.
    pub min_count: u32,
    /// The most symbols in an n-gram.
    pub max_ngram: usize,
    /// A symbol that every subsequence must contain: `<term>`.
    pub anchor: Option<u32>,
}

impl Settings {
    /// A kind's threshold, checked.
    pub(super) fn threshold(&self, kind: Kind) -> Result<Option<Threshold>> {
        match [Some(self.ngram), self.subsequence, self.subsequence.and(self.subtree)][kind as usize] {
            Some(Threshold { support, .. }) if !(0.0..=1.0).contains(&support) => {
                Err(BadArgument::out_of_range("a support threshold", "from 0 to 1", support))
            }
            Some(Threshold { growth, .. }) if !(0.0..=f64::MAX).contains(&growth) => {
                Err(BadArgument::out_of_range("a growth threshold", "finite and not negative", growth))
            }
            threshold => Ok(threshold),
        }
    }
}

/// The patterns that emerge from either set to the other, each kind in the order of its keys.
pub fn mine(definitions: &Dataset, others: &Dataset, settings: &Settings, control: &Control) -> Result<Patterns> {
    let &Settings { min_count, max_ngram, anchor, .. } = settings;
    let thresholds = Kind::ALL.into_iter().map(|kind| settings.threshold(kind)).collect::<Result<Vec<_>>>()?;
    let sets = [definitions, others];
    let sizes = sets.map(|set| set.len() as u32);
    let mut kinds: [Counts; 3] = Default::default();
    for (kind, threshold) in Kind::ALL.into_iter().zip(thresholds.into_iter().flatten()) {
        let filter = Filter::new(threshold, min_count, sizes);
        kinds[kind as usize] = count(kind, sets, &kinds, max_ngram, anchor, filter, control)?;
    }
    Ok(Patterns::new(kinds, sizes, anchor))
}

/// One pass: the patterns of a kind that pass `filter`, given the `known` kinds before it.
pub(super) fn count(
    kind: Kind,
    sets: [&Dataset; 2],
    known: &[Counts; 3],
    max_ngram: usize,
    anchor: Option<u32>,
    filter: Filter,
    control: &Control,
) -> Result<Counts> {
    if !(1..=MAX_NGRAM).contains(&max_ngram) {
        let allowed = format!("from 1 to {MAX_NGRAM}");
        return Err(BadArgument::out_of_range("the longest n-gram", allowed, max_ngram as f64));
    }
    let symbols = sets.iter().map(|set| set.symbols.items.len() as u64).sum();
    if symbols >= u32::MAX.into() {
        return Err(Error::Limit { what: "the number of words to mine", limit: u32::MAX.into(), value: symbols });
    }
    match kind {
        Kind::Ngram => ngrams::count(sets, max_ngram, filter, control),
        Kind::Subsequence => count_subsequences(sets, &known[0], anchor, filter, control),
        Kind::Subtree => count_subtrees(sets, known, anchor, filter, control),
    }
}

fn count_subsequences(
    sets: [&Dataset; 2],
    ngrams: &Counts,
    anchor: Option<u32>,
    filter: Filter,
    control: &Control,
) -> Result<Counts> {
    sets.into_iter().try_for_each(Dataset::require_pairable)?;
    let matcher = Matcher::of_candidates(ngrams, anchor);
    let keys = |instance: Instance, scratch: &mut Scratch, out: &mut _| matcher.pairs(instance, scratch, out);
    let mut entries = tally::count("counting subsequences", sets, filter, keys, control)?;
    entries.par_sort_unstable_by_key(|&(key, _)| key);
    let mut counts = Counts::default();
    entries.into_iter().for_each(|(key, entry)| counts.push(&[(key >> 32) as u32, key as u32], entry.counts));
    Ok(counts)
}

/// Subtrees are counted by fingerprint. Only those that pass are spelt out, from a sentence that holds them.
fn count_subtrees(
    sets: [&Dataset; 2],
    kinds: &[Counts; 3],
    anchor: Option<u32>,
    filter: Filter,
    control: &Control,
) -> Result<Counts> {
    if kinds[1].len() == 0 || !sets.into_iter().any(Dataset::has_trees) {
        return Ok(Counts::default());
    }
    let matcher = Matcher::new(kinds, anchor, &vec![true; kinds[1].len()]);
    let keys = |instance: Instance, scratch: &mut Scratch, out: &mut _| matcher.fingerprints(instance, scratch, out);
    let mut entries = tally::count("counting subtrees", sets, filter, keys, control)?;
    entries.par_sort_unstable_by_key(|&(key, entry)| (entry.witness, key));
    let groups: Vec<_> = entries.chunk_by(|a, b| a.1.witness == b.1.witness).collect();
    let parts = share(groups.len(), <(Scratch, Counts)>::default, |(scratch, counts), task| {
        let group = groups[task];
        matcher.subtrees(tally::instance(sets, group[0].1.witness as usize), scratch, |fingerprint, key| {
            if let Ok(index) = group.binary_search_by_key(&fingerprint, |&(key, _)| key) {
                counts.push(key, group[index].1.counts);
            }
        });
        control.check()
    })?;
    Ok(Counts::sorted(&parts.into_iter().map(|(_, counts)| counts).collect::<Vec<_>>()))
}
