//! The sentences that patterns are mined from and matched against.

use rayon::prelude::*;

use super::subtree;
use crate::{BadArgument, Error, Lists, Result};

/// The head of a tree's root.
pub const ROOT: u16 = u16::MAX;

/// Pairing n-grams costs the square of a sentence's length, so longer sentences are refused.
const MAX_PAIRED_LENGTH: usize = 1024;

/// One masked sentence.
#[derive(Clone, Copy, Debug, Default)]
pub struct Instance<'a> {
    /// Dense word ids. `<term>` and the marks for a sentence's start and end are ids like any other.
    pub symbols: &'a [u32],
    /// Each symbol's part of speech, or empty if the sentence is not parsed.
    pub tags: &'a [u8],
    /// The position of each symbol's head, or [`ROOT`]: a connected tree. Empty if `tags` is.
    pub heads: &'a [u16],
}

impl Instance<'_> {
    pub(super) fn is_parsed(&self) -> bool {
        self.tags.len() == self.symbols.len() && self.heads.len() == self.symbols.len()
    }
}

/// Instances in flat arrays, at 4 bytes a symbol, or 7 if any is parsed.
#[derive(Clone, Debug, Default)]
pub struct Dataset {
    pub(super) symbols: Lists,
    /// Like `heads`, aligned with `symbols` up to the last parsed instance.
    tags: Vec<u8>,
    heads: Vec<u16>,
    /// Whether each instance is parsed, up to the last that is.
    parsed: Vec<bool>,
}

impl Dataset {
    /// Takes over flat arrays, after checking them. `tags` and `heads` may both be empty.
    pub fn from_arrays(symbols: Lists, tags: Vec<u8>, heads: Vec<u16>) -> Result<Self> {
        symbols.validate()?;
        if tags.len() != heads.len() || ![0, symbols.items.len()].contains(&tags.len()) {
            return Err(BadArgument::PartlyParsed.into());
        }
        let parsed = vec![true; if tags.is_empty() { 0 } else { symbols.len() }];
        let set = Self { symbols, tags, heads, parsed };
        match (0..set.parsed.len()).into_par_iter().find_first(|&index| !has_sound_heads(set.get(index).heads)) {
            Some(index) => Err(BadArgument::NoTree { sentence: index }.into()),
            None => Ok(set),
        }
    }

    /// Appends a copy of `instance`.
    pub fn push(&mut self, instance: Instance) {
        if instance.is_parsed() {
            self.parsed.resize(self.len(), false);
            self.parsed.push(true);
            self.tags.resize(self.symbols.items.len(), 0);
            self.tags.extend_from_slice(instance.tags);
            self.heads.resize(self.symbols.items.len(), ROOT);
            self.heads.extend_from_slice(instance.heads);
        }
        self.symbols.push(instance.symbols);
    }

    /// The number of instances.
    pub fn len(&self) -> usize {
        self.symbols.len()
    }

    /// Whether there is no instance.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The instance at `index`, which must be below [`len`](Self::len).
    pub fn get(&self, index: usize) -> Instance<'_> {
        let range = self.symbols.range(index);
        let tree = if self.parsed.get(index) == Some(&true) { range.clone() } else { 0..0 };
        Instance { symbols: &self.symbols.items[range], tags: &self.tags[tree.clone()], heads: &self.heads[tree] }
    }

    pub(super) fn has_trees(&self) -> bool {
        !self.tags.is_empty()
    }

    /// Fails if an instance is too long to search for subsequences.
    pub(super) fn require_pairable(&self) -> Result<()> {
        let longest = self.symbols.iter().map(<[u32]>::len).max().unwrap_or(0);
        Error::check_limit("the length of a sentence searched for subsequences", longest, MAX_PAIRED_LENGTH)
    }
}

/// Sentences that are too long to have subtrees pass unread.
pub(super) fn has_sound_heads(heads: &[u16]) -> bool {
    heads.len() > subtree::MAX_LENGTH || is_tree(heads)
}

/// Whether every position leads to the same root.
pub(crate) fn is_tree(heads: &[u16]) -> bool {
    let reaches_root = |start: usize| {
        let ancestors = std::iter::successors(heads.get(start), |&&head| heads.get(usize::from(head)));
        ancestors.take(heads.len()).any(|&head| head == ROOT)
    };
    heads.iter().filter(|&&head| head == ROOT).count() <= 1 && (0..heads.len()).all(reaches_root)
}
