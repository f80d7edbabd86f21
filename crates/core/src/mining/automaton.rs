//! A trie of n-grams, run from every start of a sentence at once.
//!
//! Aho–Corasick takes fewer steps, but each waits for the cache miss of the last. These are independent.

use super::id_map::{ABSENT, IdMap, pack, sift};
use crate::Lists;

const START: u32 = ABSENT - 1;

/// A walk through the trie.
#[derive(Clone, Copy, Debug)]
pub(super) struct Walk {
    state: u32,
    start: u32,
}

/// Finds every occurrence of a set of n-grams.
#[derive(Clone, Debug)]
pub(super) struct Automaton {
    /// From a state and a symbol to the next state.
    edges: IdMap,
    /// The state of an n-gram is its id. Mere prefixes have states from this number up.
    ngrams: u32,
}

impl Automaton {
    pub fn new(ngrams: &Lists) -> Self {
        // Shortest first, so that an n-gram has its state before a longer one passes through it.
        let mut ids: Vec<usize> = (0..ngrams.len()).collect();
        ids.sort_by_key(|&id| ngrams.range(id).len());
        // Each n-gram needs at most the edges that it does not share with its neighbour.
        let shared = |(a, b): (&[u32], &[u32])| a.iter().zip(b).take_while(|(a, b)| a == b).count();
        let saved: usize = ngrams.iter().zip(ngrams.iter().skip(1)).map(shared).sum();
        let mut edges = IdMap::with_capacity(ngrams.items.len() - saved);
        let mut fresh = ngrams.len() as u32;
        for id in ids {
            let Some((&last, prefix)) = ngrams.get(id).split_last() else { continue };
            let state = prefix.iter().fold(START, |state, &symbol| {
                let next = edges.insert(pack(state, symbol), fresh);
                fresh += u32::from(next == fresh);
                next
            });
            edges.insert(pack(state, last), id as u32);
        }
        Self { edges, ngrams: ngrams.len() as u32 }
    }

    /// Calls `found` with each n-gram's id, start and length: shortest first, then from left to right.
    #[inline]
    pub fn scan(&self, symbols: &[u32], walks: &mut Vec<Walk>, mut found: impl FnMut(u32, u32, u32)) {
        walks.clear();
        walks.extend((0..symbols.len() as u32).map(|start| Walk { state: START, start }));
        let mut len = 0;
        while !walks.is_empty() {
            for walk in walks.iter_mut() {
                walk.state = self.edges.get(pack(walk.state, symbols[(walk.start + len) as usize]));
            }
            sift(walks, |walk| walk.state != ABSENT);
            len += 1;
            walks.iter().filter(|walk| walk.state < self.ngrams).for_each(|walk| found(walk.state, walk.start, len));
            walks.pop_if(|walk| (walk.start + len) as usize == symbols.len());
        }
    }
}
