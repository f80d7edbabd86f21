//! The terms of one query, with their features renumbered so that every later step is dense.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Example;
use super::meaning::Meaning;
use crate::index::View;
use crate::{Lists, svm};

/// A feature's number within the pool, and its weight in a row of nearly unit length.
#[derive(Clone, Copy, Debug)]
pub struct Weighted {
    pub feature: u32,
    pub weight: f32,
}

impl svm::Feature for Weighted {
    fn id(self) -> usize {
        self.feature as usize
    }

    fn value(self) -> f32 {
        self.weight
    }
}

/// One row each for the seeds, the counter-examples, the strangers, and the candidates, in that order.
#[derive(Default)]
pub struct Pool<'a> {
    pub rows: Vec<Example<'a>>,
    /// By row.
    pub meanings: Vec<Meaning>,
    pub seeds: Range<usize>,
    pub rivals: Range<usize>,
    pub strangers: Range<usize>,
    /// One list for each row and view.
    cells: Lists<Vec<Weighted>>,
    /// For each row and view: its length in the index, which grows with the evidence.
    lengths: Vec<f32>,
    numbers: FxHashMap<u32, u32>,
}

impl<'a> Pool<'a> {
    /// Adds rows, in which only some views have features, and says which rows they are.
    pub fn extend(&mut self, examples: Vec<(Example<'a>, Meaning)>, views: &[View]) -> Range<usize> {
        let first = self.rows.len();
        for (example, meaning) in examples {
            for view in View::ALL {
                let is_used = views.contains(&view);
                self.cells.items.extend(example.profile.unit_row(view).filter(|_| is_used).map(|(feature, weight)| {
                    let next = self.numbers.len() as u32;
                    Weighted { feature: *self.numbers.entry(feature).or_insert(next), weight }
                }));
                self.cells.close();
                self.lengths.push(if is_used { example.profile.length(view) } else { 0.0 });
            }
            self.rows.push(example);
            self.meanings.push(meaning);
        }
        first..self.rows.len()
    }

    pub fn candidates(&self) -> Range<usize> {
        self.strangers.end..self.rows.len()
    }

    pub fn feature_count(&self) -> usize {
        self.numbers.len()
    }

    /// The number of one of the index's features, if a row has it.
    pub fn number(&self, feature: u32) -> Option<usize> {
        self.numbers.get(&feature).map(|&number| number as usize)
    }

    pub fn cells(&self, row: usize, view: View) -> &[Weighted] {
        self.cells.get(row * View::COUNT + view as usize)
    }

    /// A row's features in every view.
    pub fn all_cells(&self, row: usize) -> &[Weighted] {
        let first = row * View::COUNT;
        &self.cells.items[self.cells.range(first).start..self.cells.range(first + View::COUNT - 1).end]
    }

    pub fn length(&self, row: usize, view: View) -> f32 {
        self.lengths[row * View::COUNT + view as usize]
    }

    /// A row's dot products with `N` vectors at once, which are given feature by feature.
    #[inline]
    pub fn dots<const N: usize>(&self, row: usize, view: View, vectors: &[[f32; N]]) -> [f32; N] {
        self.cells(row, view).iter().fold([0.0; N], |sums, cell| {
            let values = &vectors[cell.feature as usize];
            std::array::from_fn(|at| sums[at] + cell.weight * values[at])
        })
    }

    /// The square of the length of a row, as it is in the pool.
    pub fn norm(&self, row: usize, view: View) -> f32 {
        self.cells(row, view).iter().map(|cell| cell.weight * cell.weight).sum()
    }
}
