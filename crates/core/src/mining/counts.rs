//! Patterns of one kind with their frequencies, and the test that makes a pattern emerging.

use std::cmp::Ordering;

use rayon::prelude::*;

use crate::Lists;
use crate::store::stored;

/// What a pattern must reach in either direction: the paper's s and g.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Threshold {
    /// The least share of one set's sentences that hold the pattern.
    pub support: f64,
    /// The least ratio of that share to its share of the other set.
    pub growth: f64,
}

/// A [`Threshold`] for two sets of known size.
#[derive(Clone, Copy, Debug)]
pub(super) struct Filter {
    /// The least frequency in each set; at least 1.
    floors: [u32; 2],
    growth: f64,
    sizes: [f64; 2],
}

impl Filter {
    pub fn new(threshold: Threshold, min_count: u32, sizes: [u32; 2]) -> Self {
        let sizes = sizes.map(f64::from);
        // The slack keeps a product such as 0.07 × 100 = 7.000000000000001 from asking for 8.
        let floors = sizes.map(|size| ((threshold.support * size - 1e-7).ceil() as u32).max(min_count).max(1));
        Self { floors, growth: threshold.growth, sizes }
    }

    /// No frequent pattern is in fewer sentences of the two sets together.
    pub fn floor(&self) -> u32 {
        self.floors[0].min(self.floors[1])
    }

    /// Whatever contains a pattern that fails this fails it too.
    pub fn is_frequent(&self, counts: [u32; 2]) -> bool {
        (counts[0] >= self.floors[0]) | (counts[1] >= self.floors[1])
    }

    pub fn is_emerging(&self, counts: [u32; 2]) -> bool {
        [(0, 1), (1, 0)].into_iter().any(|(to, from)| {
            counts[to] >= self.floors[to]
                && f64::from(counts[to]) * self.sizes[from] >= self.growth * (f64::from(counts[from]) * self.sizes[to])
        })
    }
}

/// Patterns of one kind, each with the number of sentences of each set that hold it.
///
/// An n-gram's key is its symbols; a subsequence's, the ids of its two n-grams; a subtree's, two numbers a node.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Counts {
    pub(super) keys: Lists,
    pub(super) counts: Vec<[u32; 2]>,
}

impl Counts {
    pub(super) fn len(&self) -> usize {
        self.counts.len()
    }

    pub(super) fn push(&mut self, key: &[u32], counts: [u32; 2]) {
        self.keys.push(key);
        self.counts.push(counts);
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (&[u32], [u32; 2])> {
        self.keys.iter().zip(self.counts.iter().copied())
    }

    /// The index of a key, among keys that are in order.
    pub(super) fn find(&self, key: &[u32]) -> Option<u32> {
        let (mut low, mut high) = (0, self.len());
        while low < high {
            let middle = low.midpoint(high);
            match self.keys.get(middle).cmp(key) {
                Ordering::Less => low = middle + 1,
                Ordering::Equal => return Some(middle as u32),
                Ordering::Greater => high = middle,
            }
        }
        None
    }

    /// Joins parts in the order of their keys, which hides how the work was divided. A repeated entry stands once.
    pub(super) fn sorted(parts: &[Self]) -> Self {
        let mut entries: Vec<_> = parts.iter().flat_map(Self::iter).collect();
        entries.par_sort_unstable();
        entries.dedup();
        let mut sorted = Self::default();
        entries.into_iter().for_each(|(key, counts)| sorted.push(key, counts));
        sorted
    }
}

stored!(Counts { keys, counts }, |it| it.keys.len() == it.counts.len());
