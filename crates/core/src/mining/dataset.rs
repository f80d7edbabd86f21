//! The sentences that patterns are mined from and matched against.

use super::lists::Lists;
use crate::{Error, Result};

/// The head of a tree's root.
pub const ROOT: u16 = u16::MAX;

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
    /// Takes over flat arrays: `ends` says where each sentence ends, and `tags` and `heads` may both be empty.
    pub fn from_arrays(symbols: Vec<u32>, ends: Vec<u32>, tags: Vec<u8>, heads: Vec<u16>) -> Result<Self> {
        let symbols = Lists { items: symbols, ends };
        if !symbols.is_consistent() {
            return Err(Error::InvalidArgument("ends must ascend, and finish at the number of symbols".into()));
        }
        if tags.len() != heads.len() || ![0, symbols.items.len()].contains(&tags.len()) {
            return Err(Error::InvalidArgument("give a tag and a head for every symbol, or for none".into()));
        }
        let parsed = vec![true; if tags.is_empty() { 0 } else { symbols.len() }];
        Ok(Self { symbols, tags, heads, parsed })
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
}
