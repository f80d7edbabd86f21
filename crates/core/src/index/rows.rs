//! A list of lists in two allocations.

use bytemuck::Pod;

use super::polling::Polling;
use crate::store::{Decoder, Encoder, Stored};
use crate::{Control, Result};

/// Compressed sparse rows.
#[derive(Clone, Debug)]
pub struct Rows<T> {
    /// Where each row ends in `values`: ascending.
    ends: Vec<u32>,
    values: Vec<T>,
}

impl<T> Default for Rows<T> {
    fn default() -> Self {
        Self { ends: Vec::new(), values: Vec::new() }
    }
}

impl<T: Pod> Rows<T> {
    /// Sorts `(row, value)` pairs into `count` rows, keeping their order. The pairs are walked twice.
    pub fn group<I: Iterator<Item = (u32, T)>>(count: usize, pairs: impl Fn() -> I, control: &Control) -> Result<Self> {
        let mut sizes = vec![0; count];
        pairs().for_each_polling(control, |(row, _)| sizes[row as usize] += 1)?;
        Self::fill(sizes, pairs(), control)
    }

    /// Like [`group`](Self::group), when the size of each row is known.
    pub fn fill(sizes: Vec<u32>, pairs: impl Iterator<Item = (u32, T)>, control: &Control) -> Result<Self> {
        let (mut ends, mut total) = (sizes, 0);
        for end in &mut ends {
            total += std::mem::replace(end, total);
        }
        let mut values = bytemuck::zeroed_vec(total as usize);
        pairs.for_each_polling(control, |(row, value)| {
            values[ends[row as usize] as usize] = value;
            ends[row as usize] += 1;
        })?;
        Ok(Self { ends, values })
    }

    /// The rows of every part, in order.
    pub fn concat(parts: Vec<Self>, control: &Control) -> Result<Self> {
        let values = Vec::with_capacity(parts.iter().map(|part| part.values.len()).sum());
        parts.into_iter().try_fold(Self { ends: Vec::new(), values }, |mut all, part| {
            all.ends.extend(part.ends.iter().map(|end| end + all.values.len() as u32));
            all.values.extend(part.values);
            control.check().map(|()| all)
        })
    }

    pub fn push(&mut self, row: impl IntoIterator<Item = T>) {
        self.values.extend(row);
        self.ends.push(self.values.len() as u32);
    }

    pub fn count(&self) -> usize {
        self.ends.len()
    }

    pub fn get(&self, row: u32) -> &[T] {
        let start = if row == 0 { 0 } else { self.ends[row as usize - 1] };
        &self.values[start as usize..self.ends[row as usize] as usize]
    }

    pub fn values(&self) -> &[T] {
        &self.values
    }

    pub fn iter(&self) -> impl Iterator<Item = &[T]> {
        (0..self.count() as u32).map(|row| self.get(row))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut [T]> {
        let (mut rest, mut start) = (&mut self.values[..], 0);
        self.ends
            .iter()
            .filter_map(move |&end| rest.split_off_mut(..(end - std::mem::replace(&mut start, end)) as usize))
    }
}

impl<T: Pod> Stored for Rows<T> {
    fn encode(&self, out: &mut Encoder) -> Result<()> {
        out.slice(&self.ends)?;
        out.slice(&self.values)
    }

    fn decode(input: &mut Decoder) -> Result<Self> {
        let (ends, values) = (input.vec::<u32>()?, input.vec::<T>()?);
        input.require(ends.is_sorted() && ends.last().map_or(0, |&end| end as usize) == values.len())?;
        Ok(Self { ends, values })
    }
}

/// Whether every id is below `count`. Unlike `all`, the loop has no exit and so is vectorised.
pub fn all_below(ids: impl Iterator<Item = u32>, count: usize) -> bool {
    let count = u32::try_from(count).unwrap_or(u32::MAX);
    ids.fold(true, |all, id| all & (id < count))
}
