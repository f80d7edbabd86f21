//! Many short lists in one allocation.

use std::ops::Range;

use crate::Result;
use crate::store::{Decoder, Encoder, Stored};

/// Lists of numbers, at 4 bytes each beside their items.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Lists {
    pub items: Vec<u32>,
    /// Where each list ends in `items`: ascending.
    pub ends: Vec<u32>,
}

impl Lists {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn range(&self, index: usize) -> Range<usize> {
        let start = if index == 0 { 0 } else { self.ends[index - 1] };
        start as usize..self.ends[index] as usize
    }

    pub fn get(&self, index: usize) -> &[u32] {
        &self.items[self.range(index)]
    }

    pub fn push(&mut self, list: &[u32]) {
        self.items.extend_from_slice(list);
        self.ends.push(self.items.len() as u32);
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[u32]> {
        (0..self.len()).map(|index| self.get(index))
    }

    pub fn is_consistent(&self) -> bool {
        self.ends.is_sorted() && self.ends.last().map_or(0, |&end| end as usize) == self.items.len()
    }
}

impl Stored for Lists {
    fn encode(&self, out: &mut Encoder) -> Result<()> {
        out.slice(&self.items)?;
        out.slice(&self.ends)
    }

    fn decode(input: &mut Decoder) -> Result<Self> {
        let lists = Self { items: input.vec()?, ends: input.vec()? };
        input.require(lists.is_consistent())?;
        Ok(lists)
    }
}
