//! The terms of one query, with their features renumbered so that every later step is dense.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use rustc_hash::FxHashMap;

use super::example::Example;
use crate::index::{Index, Rows, SHRINKAGE, View, length};

/// A label is seldom matched by chance, so one is nearly enough.
const LABEL_SHRINKAGE: f32 = 3.0;

/// Seeds with this many mentions, and neighbours in lists, are evidence enough.
const WELL_ATTESTED: f32 = 25.0;
/// In a corpus of this many tokens, rare seeds only mean a rare class: their rivals are well enough known.
const AMPLE_TOKENS: f32 = 1e7;

/// A feature's number within the pool, and its weight in a row of nearly unit length.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Cell {
    pub feature: u32,
    pub weight: f32,
}

/// One view of the pool.
#[derive(Default)]
pub struct Table {
    pub rows: Rows<Cell>,
    /// By row: its length in the index, which grows with the evidence.
    pub lengths: Vec<f32>,
    /// By feature: what it stands for.
    pub features: Vec<u32>,
}

/// One row each for the seeds, the counter-examples and the candidates, in that order.
pub struct Pool {
    /// By row; `None` for an example that is no term.
    pub terms: Vec<Option<u32>>,
    pub seeds: Range<usize>,
    pub rivals: Range<usize>,
    pub candidates: Range<usize>,
    /// By term.
    pub rows: FxHashMap<u32, usize>,
    /// 1 if the seeds are mentioned once each, and near 0 if often.
    pub scarcity: f32,
    /// The logarithm of how far the seeds fall short of [`WELL_ATTESTED`], up to about 3; it fades to 0 in a large corpus.
    pub thinness: f32,
    /// By view.
    tables: [Table; View::COUNT],
}

impl Pool {
    /// A candidate that is an example, or comes twice, is left out.
    pub fn new(index: &Index, seeds: &[&Example], rivals: &[&Example], candidates: &[u32]) -> Self {
        let examples = || seeds.iter().chain(rivals);
        let mut terms: Vec<Option<u32>> = examples().map(|example| example.term).collect();
        let mut rows: FxHashMap<u32, usize> =
            terms.iter().zip(0..).filter_map(|(&term, row)| Some((term?, row))).collect();
        let first = terms.len();
        for &term in candidates {
            rows.entry(term).or_insert_with(|| {
                terms.push(Some(term));
                terms.len() - 1
            });
        }
        let table = |view: View| {
            let (matrix, mut table, mut numbers) = (index.view(view), Table::default(), FxHashMap::default());
            let shrinkage = if view == View::Labels { LABEL_SHRINKAGE } else { SHRINKAGE };
            let of_examples = examples().map(|example| &example.rows[view as usize][..]);
            for row in of_examples.chain(terms[first..].iter().flatten().map(|&term| matrix.rows.get(term))) {
                let length = length(row);
                table.lengths.push(length);
                table.rows.push(row.iter().map(|entry| {
                    let feature = *numbers.entry(entry.id()).or_insert_with(|| {
                        table.features.push(matrix.features[entry.id() as usize]);
                        table.features.len() as u32 - 1
                    });
                    Cell { feature, weight: entry.weight() / (length + shrinkage) }
                }));
            }
            table
        };
        let mentions = |seed: &&Example| seed.term.map_or(1.0, |term| index.lexicon.term(term).frequency.max(1) as f32);
        let scarcity = (seeds.len() as f32 / seeds.iter().map(mentions).sum::<f32>()).powi(2);
        let evidence =
            |seed: &&Example| mentions(seed).ln_1p() + (seed.rows[View::Neighbours as usize].len() as f32).ln_1p();
        let shortfall = WELL_ATTESTED.ln() - seeds.iter().map(evidence).sum::<f32>() / (2 * seeds.len()) as f32;
        let smallness = (AMPLE_TOKENS / index.token_count() as f32).log10().clamp(0.0, 1.0);
        let thinness = shortfall.max(0.0) * smallness;
        let tables = View::ALL.map(table);
        Self {
            seeds: 0..seeds.len(),
            rivals: seeds.len()..first,
            candidates: first..terms.len(),
            terms,
            rows,
            scarcity,
            thinness,
            tables,
        }
    }

    pub fn table(&self, view: View) -> &Table {
        &self.tables[view as usize]
    }

    /// The candidates' rows, best first.
    pub fn order(&self, scores: &[f32]) -> Vec<usize> {
        let mut order: Vec<usize> = self.candidates.clone().collect();
        order.sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));
        order
    }
}
