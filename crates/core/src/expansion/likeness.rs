//! How like a class each row of a pool is: a weighted product of its similarities in the views.

use std::ops::Range;

use super::pool::{Cell, Pool, Table};
use crate::index::View;

/// Each view is put on one scale by the mean of this many of its best similarities.
const TYPICAL: usize = 20;
/// What a feature is worth if members have it but no seed does. This is the brake on drift.
const UNSEEDED: f32 = 0.3;
/// The length of a row at which half of its view's `doubt` is gone.
const HALF_DOUBT: f32 = 5.0;

/// How a view's similarity enters the product.
struct Factor {
    power: f32,
    /// What no similarity at all comes to.
    floor: f32,
    /// Added to the floor for a term of which the view has seen little: no evidence is not evidence against.
    doubt: f32,
    /// What no similarity can exceed, since one long list makes any two of its items look the same.
    ceiling: f32,
}

/// The less the corpus says of the seeds, the less their contexts tell, and the more it matters what lists they are in.
fn factor(view: View, scarcity: f32) -> Factor {
    let contexts = 1.0 - 0.7 * scarcity;
    let (power, floor, doubt, ceiling) = match view {
        View::Slots => (contexts, 0.1, 0.0, f32::INFINITY),
        View::Words => (0.7 * contexts, 0.1, 0.0, f32::INFINITY),
        View::Neighbours => (1.0, 0.05, 0.2, 0.5),
        View::Lists => (0.3 + 2.0 * scarcity, 0.1, 0.0, f32::INFINITY),
        View::Documents => (0.5, 0.1, 0.0, f32::INFINITY),
        View::Labels => (1.0, 0.03, 0.4, f32::INFINITY),
        View::Shape => (1.1, 0.2, 0.0, f32::INFINITY),
        View::Syntax => (1.5 * contexts, 0.001, 0.0, f32::INFINITY),
    };

    Factor { power, floor, doubt, ceiling }
}

/// What is believed to be in a class.
pub struct Class {
    /// The rows that the user gave.
    pub given: Range<usize>,
    /// By row: 1 for those, less for the members found so far, and 0 for the rest.
    pub weights: Vec<f32>,
}

impl Class {
    pub fn new(pool: &Pool, given: Range<usize>) -> Self {
        Self { weights: (0..pool.terms.len()).map(|row| f32::from(given.contains(&row))).collect(), given }
    }

    /// Replaces the members found so far with these rows and weights.
    pub fn admit(&mut self, pool: &Pool, members: impl Iterator<Item = (usize, f32)>) {
        self.weights[pool.candidates.clone()].fill(0.0);
        members.for_each(|(row, weight)| self.weights[row] = weight);
    }

    /// The logarithm of each row's likeness.
    pub fn likeness(&self, pool: &Pool, views: &[View]) -> Vec<f32> {
        let mut scores = vec![0.0; pool.terms.len()];
        for &view in views {
            let (table, Factor { power, floor, doubt, ceiling }) = (pool.table(view), factor(view, pool.scarcity));
            let similarities = self.similarities(table, if view == View::Shape { 2 } else { 1 });
            let typical = typical_best(&similarities[pool.candidates.clone()]);
            let power = power * trust(&similarities[self.given.clone()], typical);
            for ((score, similarity), length) in scores.iter_mut().zip(similarities).zip(&table.lengths) {
                let relative = similarity / typical + doubt * HALF_DOUBT / (HALF_DOUBT + length);
                *score += power * (floor + relative / (1.0 + relative / ceiling)).ln();
            }
        }
        scores
    }

    /// Each row's dot product with the class's centroid, which a member is first taken out of. A feature is weighted
    /// by the share of the class that has it, to the power of `agreement`: what one ambiguous seed brings fades.
    fn similarities(&self, table: &Table, agreement: i32) -> Vec<f32> {
        let mut tallies = vec![Tally { sum: 0.0, holders: 0.0, seeded: UNSEEDED }; table.features.len()];
        for (row, &weight) in self.weights.iter().enumerate().filter(|(_, weight)| **weight > 0.0) {
            let seeded = if self.given.contains(&row) { (1.0 - UNSEEDED) / self.given.len() as f32 } else { 0.0 };
            for cell in table.rows.get(row as u32) {
                let tally = &mut tallies[cell.feature as usize];
                tally.sum += weight * cell.weight;
                tally.holders += weight;
                tally.seeded += seeded;
            }
        }
        let total: f32 = self.weights.iter().sum();
        let worth = |tally: &Tally, own: f32, own_cell: f32| {
            let (sum, holders, total) = (tally.sum - own * own_cell, tally.holders - own, total - own);
            if holders < 1e-4 { 0.0 } else { tally.seeded * sum.max(0.0) / total * (holders / total).powi(agreement) }
        };
        let centroid: Vec<f32> = tallies.iter().map(|tally| worth(tally, 0.0, 0.0)).collect();
        let dot = |(cells, &own): (&[Cell], &f32)| -> f32 {
            if own == 0.0 {
                cells.iter().map(|cell| cell.weight * centroid[cell.feature as usize]).sum()
            } else {
                cells.iter().map(|cell| cell.weight * worth(&tallies[cell.feature as usize], own, cell.weight)).sum()
            }
        };
        table.rows.iter().zip(&self.weights).map(dot).collect()
    }
}

/// What a class has of one feature.
#[derive(Clone, Copy)]
struct Tally {
    sum: f32,
    /// The weight of the rows that have it.
    holders: f32,
    /// From [`UNSEEDED`], to 1 if every seed has it.
    seeded: f32,
}

/// A view counts for more the better it would have found the seeds themselves: about 0.5 to 1.3.
fn trust(of_seeds: &[f32], typical: f32) -> f32 {
    let coherence = of_seeds.iter().sum::<f32>() / of_seeds.len() as f32 / typical;
    if of_seeds.len() > 1 { ((0.3 + coherence.min(2.0)) / 1.3).sqrt() } else { 1.0 }
}

/// The mean of the greatest few values, and never 0.
pub fn typical_best(values: &[f32]) -> f32 {
    let mut best: Vec<f32> = values.iter().copied().filter(|&value| value > 0.0).collect();
    if best.len() > TYPICAL {
        best.select_nth_unstable_by(TYPICAL, |a, b| b.total_cmp(a));
        best.truncate(TYPICAL);
    }
    (best.iter().sum::<f32>() / best.len().max(1) as f32).max(1e-9)
}
