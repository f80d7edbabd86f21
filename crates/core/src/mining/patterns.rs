//! A set of mined patterns.

use std::hash::BuildHasher;
use std::sync::OnceLock;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::counts::Counts;
use super::dataset::Instance;
use super::matcher::{Matcher, Scratch};
use super::subtree;
use crate::Result;
use crate::store::{Decoder, Encoder, Stored};

/// The most symbols in an n-gram.
pub(super) const MAX_NGRAM: usize = 32;

/// The paper's three kinds of pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    /// Consecutive symbols.
    Ngram,
    /// Two n-gram patterns, one after the other, with any gap or none.
    Subsequence,
    /// The smallest part of the dependency tree that covers a subsequence pattern.
    Subtree,
}

impl Kind {
    /// Each is built from the one before.
    pub const ALL: [Self; 3] = [Self::Ngram, Self::Subsequence, Self::Subtree];

    /// What files, commands and the API call it.
    pub fn name(self) -> &'static str {
        ["ngram", "subsequence", "subtree"][self as usize]
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.name() == name)
    }
}

/// Patterns with their frequencies. Ids run through the n-grams, then the subsequences, then the subtrees.
#[derive(Clone, Debug, Default)]
pub struct Patterns {
    /// By [`Kind`].
    pub(super) kinds: [Counts; 3],
    /// The number of sentences in each set.
    sizes: [u32; 2],
    /// A symbol that every subsequence contains.
    anchor: Option<u32>,
    /// Built on first use.
    matcher: OnceLock<Matcher>,
}

impl Patterns {
    pub(super) fn new(kinds: [Counts; 3], sizes: [u32; 2], anchor: Option<u32>) -> Self {
        let anchor = anchor.filter(|_| kinds[1].len() > 0);
        Self { kinds, sizes, anchor, matcher: OnceLock::new() }
    }

    /// The number of patterns.
    pub fn len(&self) -> usize {
        self.kinds.iter().map(Counts::len).sum()
    }

    /// Whether there is no pattern.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Appends the id of each pattern in `instance`, once.
    pub fn matches(&self, instance: Instance, scratch: &mut Scratch, out: &mut Vec<u32>) {
        let build = || Matcher::new(&self.kinds, self.anchor, &self.sources(self.kinds[2].keys.iter()));
        self.matcher.get_or_init(build).matches(instance, scratch, out);
    }

    /// A pattern's kind. Like every method that takes an id, this needs one below [`len`](Self::len).
    pub fn kind(&self, id: u32) -> Kind {
        self.locate(id).0
    }

    /// How many sentences of each set hold a pattern.
    pub fn counts(&self, id: u32) -> [u32; 2] {
        let (kind, index) = self.locate(id);
        self.kinds[kind as usize].counts[index]
    }

    /// The share of each set's sentences that hold a pattern.
    pub fn supports(&self, id: u32) -> [f64; 2] {
        let counts = self.counts(id);
        [0, 1].map(|side| f64::from(counts[side]) / f64::from(self.sizes[side].max(1)))
    }

    /// The greater support over the lesser: at least 1, and infinite if one set lacks the pattern.
    pub fn growth(&self, id: u32) -> f64 {
        let [first, second] = self.supports(id);
        first.max(second) / first.min(second)
    }

    /// The symbols of a pattern, in the order of the sentence.
    pub fn words(&self, id: u32) -> Vec<u32> {
        let key = self.key(id);
        match self.kind(id) {
            Kind::Ngram => key.to_vec(),
            Kind::Subsequence => key.iter().flat_map(|&half| self.key(half)).copied().collect(),
            Kind::Subtree => subtree::words(key).collect(),
        }
    }

    /// The patterns marked in `keep` and those that they are built from, with the old id of each.
    pub fn retain(&self, keep: &[bool]) -> (Self, Vec<u32>) {
        let [ngrams, subsequences, subtrees] = &self.kinds;
        let mut keep = keep.to_vec();
        keep.resize(self.len(), false);
        let kept_subtrees = subtrees.keys.iter().zip(&keep[ngrams.len() + subsequences.len()..]);
        let sources = self.sources(kept_subtrees.filter_map(|(key, &kept)| kept.then_some(key)));
        for ((halves, is_source), id) in subsequences.keys.iter().zip(sources).zip(ngrams.len()..) {
            keep[id] |= is_source;
            halves.iter().for_each(|&half| keep[half as usize] |= keep[id]);
        }

        let old_ids: Vec<u32> = (0..self.len() as u32).filter(|&id| keep[id as usize]).collect();
        let mut kinds: [Counts; 3] = Default::default();
        for &id in &old_ids {
            kinds[self.kind(id) as usize].push(self.key(id), self.counts(id));
        }
        for half in &mut kinds[1].keys.items {
            *half = old_ids.partition_point(|id| id < half) as u32;
        }
        (Self::new(kinds, self.sizes, self.anchor), old_ids)
    }

    /// Every symbol that a pattern uses, once, in ascending order.
    pub fn symbols(&self) -> Vec<u32> {
        let mut symbols = self.kinds[0].keys.items.clone();
        symbols.extend(subtree::words(&self.kinds[2].keys.items).chain(self.anchor));
        symbols.sort_unstable();
        symbols.dedup();
        symbols
    }

    pub(super) fn key(&self, id: u32) -> &[u32] {
        let (kind, index) = self.locate(id);
        self.kinds[kind as usize].keys.get(index)
    }

    fn locate(&self, id: u32) -> (Kind, usize) {
        let (id, ngrams, subsequences) = (id as usize, self.kinds[0].len(), self.kinds[1].len());
        match id.checked_sub(ngrams) {
            None => (Kind::Ngram, id),
            Some(index) if index < subsequences => (Kind::Subsequence, index),
            Some(index) => (Kind::Subtree, index - subsequences),
        }
    }

    /// For each subsequence, whether one of `subtrees` has the same words, and so may come from it.
    fn sources<'a>(&self, subtrees: impl Iterator<Item = &'a [u32]>) -> Vec<bool> {
        let chain = |hash: u64, symbol: u32| FxBuildHasher.hash_one((hash, symbol, 1u8));
        let wanted: FxHashSet<u64> = subtrees.map(|key| subtree::words(key).fold(0, chain)).collect();
        let hash = |halves: &[u32]| halves.iter().flat_map(|&half| self.key(half)).copied().fold(0, chain);
        self.kinds[1].keys.iter().map(|halves| wanted.contains(&hash(halves))).collect()
    }
}

impl Stored for Patterns {
    fn encode(&self, out: &mut Encoder) -> Result<()> {
        self.kinds.iter().try_for_each(|counts| counts.encode(out))?;
        out.value(self.sizes)?;
        out.slice(self.anchor.as_slice())
    }

    fn decode(input: &mut Decoder) -> Result<Self> {
        let kinds = [Counts::decode(input)?, Counts::decode(input)?, Counts::decode(input)?];
        let is_pair = |key: &[u32]| key.len() == 2 && key.iter().all(|&half| (half as usize) < kinds[0].len());
        input.require(
            kinds[0].keys.iter().all(|key| (1..=MAX_NGRAM).contains(&key.len()))
                && kinds[1].keys.iter().all(is_pair)
                && kinds[2].keys.iter().all(subtree::is_valid),
        )?;
        Ok(Self::new(kinds, input.value()?, input.vec()?.pop()))
    }
}
