//! The terms worth ranking for a query, with their rows renumbered so that every later step is dense.

use bytemuck::{Pod, Zeroable};
use rustc_hash::FxHashMap;

use super::example::Example;
use crate::index::knobs::knob;
use crate::index::{Index, Rows, View, length};

/// A feature's number within the pool, and its weight in a row of about unit length.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Cell {
    pub feature: u32,
    pub weight: f32,
}

/// One view of the pool.
pub struct Table {
    pub rows: Rows<Cell>,
    /// By feature: its number in the index.
    pub features: Vec<u32>,
    pub lengths: Vec<f32>,
}

/// The examples come first, in their order, and then the candidates.
pub struct Pool {
    /// `None` for an example that is no term.
    pub terms: Vec<Option<u32>>,
    /// By view.
    pub tables: Vec<Table>,
}

impl Pool {
    pub fn new(index: &Index, examples: &[&Example], candidates: &[u32]) -> Self {
        let table = |view: View| {
            let matrix = index.view(view);
            let (mut numbers, mut features, mut rows) = (FxHashMap::default(), Vec::new(), Rows::default());
            let (shrink, np) = (
                knob(&format!("{view:?}.shrink"), knob("shrink", if view == View::Labels { 3.0 } else { 10.0 })),
                knob(&format!("{view:?}.np"), knob("np", 1.0)),
            );
            let mut lengths = Vec::new();
            let of_examples = examples.iter().map(|example| &example.rows[view as usize][..]);
            for row in of_examples.chain(candidates.iter().map(|&term| matrix.rows.get(term))) {
                lengths.push(length(row));
                let scale = 1.0 / (length(row) + shrink).powf(np);
                rows.push(row.iter().map(|entry| {
                    let feature = *numbers.entry(entry.id()).or_insert_with(|| {
                        features.push(entry.id());
                        features.len() as u32 - 1
                    });
                    Cell { feature, weight: entry.weight() * scale }
                }));
            }
            Table { rows, features, lengths }
        };
        let terms = examples.iter().map(|example| example.term).chain(candidates.iter().copied().map(Some)).collect();
        Self { terms, tables: View::ALL.map(table).into() }
    }
}

/// The `count` terms that share most with the seeds, best first. The cost is bounded whatever the corpus's size.
pub fn candidates(index: &Index, seeds: &[&Example], count: usize, budget: usize) -> Vec<u32> {
    let mut slots = FxHashMap::<u32, u32>::default();
    let mut found: Vec<(u32, [f32; View::ALL.len()])> = Vec::new();
    for view in View::ALL {
        let matrix = index.view(view);
        let mut profile = FxHashMap::<u32, (f32, f32)>::default();
        for row in seeds.iter().map(|seed| &seed.rows[view as usize]) {
            let length = length(row);
            for entry in row {
                let (sum, holders) = profile.entry(entry.id()).or_default();
                *sum += entry.weight() / length;
                *holders += 1.0;
            }
        }
        let mut profile: Vec<_> =
            profile.into_iter().map(|(feature, (sum, holders))| (feature, sum * holders)).collect();
        let worth = |&(feature, weight): &(u32, f32)| weight / (50.0 + matrix.columns.get(feature).len() as f32).sqrt();
        profile.sort_by(|a, b| worth(b).total_cmp(&worth(a)).then(a.0.cmp(&b.0)));
        let mut left =
            (budget as f32 * super::rank::kv(view, "bud", [1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 0.0])) as usize;
        for (feature, weight) in profile {
            let column = matrix.columns.get(feature);
            let Some(rest) = left.checked_sub(column.len()) else { continue };
            left = rest;
            for entry in column {
                let slot = *slots.entry(entry.id()).or_insert_with(|| {
                    found.push((entry.id(), Default::default()));
                    found.len() as u32 - 1
                });
                found[slot as usize].1[view as usize] += weight * entry.weight();
            }
        }
    }
    found.retain(|&(term, _)| !seeds.iter().any(|seed| seed.term == Some(term)));
    let mut totals: Vec<(f32, u32)> = found.iter().map(|&(term, _)| (1.0, term)).collect();
    for view in View::ALL {
        let similarities: Vec<f32> = found.iter().map(|(_, sums)| sums[view as usize]).collect();
        let typical = super::rank::typical_best(&similarities, 20);
        let floor = if view == View::Syntax {
            1000.0
        } else if view == View::Shape {
            1.0
        } else {
            0.1
        };
        totals.iter_mut().zip(similarities).for_each(|((total, _), similarity)| *total *= floor + similarity / typical);
    }
    let best_first = |a: &(f32, u32), b: &(f32, u32)| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1));
    if totals.len() > count {
        totals.select_nth_unstable_by(count, best_first);
        totals.truncate(count);
    }
    totals.sort_unstable_by(best_first);
    totals.into_iter().map(|(_, term)| term).collect()
}
