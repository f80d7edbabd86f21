//! Many token sequences in one allocation.

use crate::{Error, Result};

/// Sequences of token ids, laid end to end.
#[derive(Debug)]
pub struct Sequences {
    ids: Vec<u32>,
    /// Where each sequence ends in `ids`: ascending, the last at its end.
    ends: Vec<u32>,
}

impl Sequences {
    /// A stretch of a larger batch: `ends` count from that batch's start, and `ids` begin at `origin` in it.
    pub fn new(ids: Vec<u32>, mut ends: Vec<u32>, origin: u32) -> Result<Self> {
        ends.iter_mut().for_each(|end| *end = end.wrapping_sub(origin));
        if ends.is_sorted() && ends.last().map_or(0, |&end| end as usize) == ids.len() {
            return Ok(Self { ids, ends });
        }
        Err(Error::InvalidArgument("ends must ascend, and the last must be the number of ids".into()))
    }

    pub(super) fn len(&self) -> usize {
        self.ends.len()
    }

    pub(super) fn get(&self, index: usize) -> &[u32] {
        let start = if index == 0 { 0 } else { self.ends[index - 1] };
        &self.ids[start as usize..self.ends[index] as usize]
    }
}
