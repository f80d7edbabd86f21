//! Training examples.

use crate::{BadArgument, Error, Lists, Result};

/// Training keeps a weight for every id up to the highest.
const MAX_FEATURE: usize = (1 << 28) - 1;

/// A block is closed once it holds this many features, so that growing never copies more.
const BLOCK: usize = 1 << 24;

/// One entry of a sparse row.
pub trait Feature: Copy + Send + Sync {
    fn id(self) -> usize;
    fn value(self) -> f32;
}

/// A bare id has the value 1.
impl Feature for u32 {
    fn id(self) -> usize {
        self as usize
    }

    fn value(self) -> f32 {
        1.0
    }
}

#[derive(Clone, Copy, Debug)]
struct Row {
    block: u32,
    start: u32,
    len: u32,
    cost: f32,
    label: bool,
}

/// Labelled sparse rows, at 20 bytes each beside their features. The values of a feature that is listed twice add up.
#[derive(Clone, Debug)]
pub struct Examples<F = u32> {
    blocks: Vec<Vec<F>>,
    rows: Vec<Row>,
}

impl<F> Default for Examples<F> {
    fn default() -> Self {
        Self { blocks: Vec::new(), rows: Vec::new() }
    }
}

impl Examples {
    /// Takes over unchecked rows, each at cost 1, and says how many dimensions they span.
    pub fn from_arrays(features: Lists, labels: &[u8]) -> Result<(Self, usize)> {
        features.validate()?;
        if labels.len() != features.len() || labels.iter().any(|&label| label > 1) {
            return Err(BadArgument::MissingLabels { rows: features.len() }.into());
        }
        let Lists { items: block, ends } = features;
        let highest = block.iter().copied().max().unwrap_or(0);
        Error::check_limit("the highest feature", highest as usize, MAX_FEATURE)?;
        let starts = std::iter::once(&0).chain(&ends);
        let row = |((&start, &end), &label)| Row { block: 0, start, len: end - start, cost: 1.0, label: label == 1u8 };
        Ok((Self { rows: starts.zip(&ends).zip(labels).map(row).collect(), blocks: vec![block] }, highest as usize + 1))
    }
}

impl<F: Feature> Examples<F> {
    /// Adds a row. `cost` multiplies C for this row.
    pub fn push(&mut self, features: &[F], label: bool, cost: f32) {
        if self.blocks.last().is_none_or(|block| block.len() + features.len() > BLOCK) {
            self.blocks.push(Vec::new());
        }
        let block = self.blocks.len() - 1;
        let start = self.blocks[block].len() as u32;
        self.blocks[block].extend_from_slice(features);
        self.rows.push(Row { block: block as u32, start, len: features.len() as u32, cost, label });
    }

    /// Adds all of `other`'s rows, without copying their features.
    pub fn append(&mut self, mut other: Self) {
        let shift = self.blocks.len() as u32;
        self.rows.extend(other.rows.iter().map(|&row| Row { block: row.block + shift, ..row }));
        other.blocks.iter_mut().for_each(Vec::shrink_to_fit);
        self.blocks.append(&mut other.blocks);
    }

    /// The number of rows.
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// Whether there is no row.
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// The features of a row. Like the next two, this needs an index below [`len`](Self::len).
    pub fn row(&self, index: usize) -> &[F] {
        let Row { block, start, len, .. } = self.rows[index];
        &self.blocks[block as usize][start as usize..][..len as usize]
    }

    /// Whether a row is a positive example.
    pub fn label(&self, index: usize) -> bool {
        self.rows[index].label
    }

    /// What multiplies C for a row.
    pub fn cost(&self, index: usize) -> f32 {
        self.rows[index].cost
    }
}
