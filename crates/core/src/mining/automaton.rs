//! An Aho–Corasick automaton over symbols.

use rustc_hash::FxHashMap;

use super::lists::Lists;

const START: u32 = 0;
const NONE: u32 = u32::MAX;

/// Two ids as one hash key.
pub(super) fn pack(high: u32, low: u32) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}

#[derive(Clone, Copy, Debug)]
struct State {
    /// The state of the longest proper suffix that has one.
    fallback: u32,
    /// The longest n-gram that ends here, or `NONE`.
    longest: u32,
}

/// Finds every occurrence of a set of n-grams in one pass.
#[derive(Clone, Debug, Default)]
pub(super) struct Automaton {
    /// From a state and a symbol to the next state.
    edges: FxHashMap<u64, u32>,
    states: Vec<State>,
    /// For each n-gram, the longest other that is a suffix of it, or `NONE`.
    shorter: Vec<u32>,
}

impl Automaton {
    pub fn new(ngrams: &Lists) -> Self {
        let states = vec![State { fallback: START, longest: NONE }];
        let mut this = Self { edges: FxHashMap::default(), states, shorter: vec![NONE; ngrams.len()] };
        // Built a depth at a time, so that a state's suffixes are complete before it.
        let mut open: Vec<(u32, u32)> = (0..ngrams.len() as u32).map(|id| (id, START)).collect();
        let mut depth = 0;
        while !open.is_empty() {
            open.retain_mut(|(id, state)| {
                let ngram = ngrams.get(*id as usize);
                let Some(&symbol) = ngram.get(depth) else { return false };
                *state = this.extend(*state, symbol);
                if ngram.len() == depth + 1 {
                    this.shorter[*id as usize] = this.states[this.states[*state as usize].fallback as usize].longest;
                    this.states[*state as usize].longest = *id;
                }
                true
            });
            depth += 1;
        }
        this
    }

    fn extend(&mut self, state: u32, symbol: u32) -> u32 {
        if let Some(&next) = self.edges.get(&pack(state, symbol)) {
            return next;
        }
        let fallback = if state == START { START } else { self.step(self.states[state as usize].fallback, symbol) };
        let next = self.states.len() as u32;
        self.states.push(State { fallback, longest: self.states[fallback as usize].longest });
        self.edges.insert(pack(state, symbol), next);
        next
    }

    fn step(&self, mut state: u32, symbol: u32) -> u32 {
        loop {
            match self.edges.get(&pack(state, symbol)) {
                Some(&next) => return next,
                None if state == START => return START,
                None => state = self.states[state as usize].fallback,
            }
        }
    }

    /// Calls `found` with each n-gram's id and end, in order of end.
    pub fn scan(&self, symbols: &[u32], mut found: impl FnMut(u32, u32)) {
        let mut state = START;
        for (&symbol, end) in symbols.iter().zip(1..) {
            state = self.step(state, symbol);
            let mut id = self.states.get(state as usize).map_or(NONE, |state| state.longest);
            while id != NONE {
                found(id, end);
                id = self.shorter[id as usize];
            }
        }
    }
}
