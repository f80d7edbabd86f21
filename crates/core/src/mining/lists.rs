//! Many short lists in one allocation.

use std::ops::Range;

use crate::store::{Decoder, Encoder, Stored};
use crate::{Error, Result};

/// Lists of numbers, at 4 bytes each beside their items.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lists {
    /// Every list, one after another.
    pub items: Vec<u32>,
    /// Where each list ends in `items`: ascending.
    pub ends: Vec<u32>,
}

impl Lists {
    pub(crate) fn len(&self) -> usize {
        self.ends.len()
    }

    pub(crate) fn range(&self, index: usize) -> Range<usize> {
        let start = if index == 0 { 0 } else { self.ends[index - 1] };
        start as usize..self.ends[index] as usize
    }

    pub(crate) fn get(&self, index: usize) -> &[u32] {
        &self.items[self.range(index)]
    }

    pub(crate) fn push(&mut self, list: &[u32]) {
        self.items.extend_from_slice(list);
        self.ends.push(self.items.len() as u32);
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = &[u32]> {
        (0..self.len()).map(|index| self.get(index))
    }

    /// Fails unless `ends` is as its comment says.
    pub(crate) fn validate(&self) -> Result<()> {
        if self.ends.is_sorted() && self.ends.last().map_or(0, |&end| end as usize) == self.items.len() {
            return Ok(());
        }
        Err(Error::InvalidArgument(format!("ends must ascend, and finish at the number of ids, {}", self.items.len())))
    }
}

impl Stored for Lists {
    fn encode(&self, out: &mut Encoder) -> Result<()> {
        out.slice(&self.items)?;
        out.slice(&self.ends)
    }

    fn decode(input: &mut Decoder) -> Result<Self> {
        let lists = Self { items: input.vec()?, ends: input.vec()? };
        input.require(lists.validate().is_ok())?;
        Ok(lists)
    }
}
