//! Finds the terms worth ranking, through the columns of the features that the seeds have.

use rustc_hash::FxHashMap;

use super::example::Example;
use super::likeness::typical_best;
use crate::index::{Index, SHRINKAGE, View, length};

/// Added to a view's share of the typical best, so that no one view can rule a term out.
const FLOOR: f32 = 0.1;
/// Spelling alone says little.
const SHAPE_FLOOR: f32 = 1.0;
/// Added to a column's length in weighing what it costs to read.
const COLUMN_OVERHEAD: f32 = 50.0;

/// The `count` terms that share most with the seeds, best first. At most `budget` cells of each view are read, so the
/// cost does not grow with the corpus.
pub fn candidates(index: &Index, seeds: &[&Example], views: &[View], count: usize, budget: usize) -> Vec<u32> {
    let mut numbers = FxHashMap::<u32, usize>::default();
    // Each term met, with the product of its similarities so far over that of a term not yet met.
    let mut found: Vec<(f32, u32)> = Vec::new();
    for term in seeds.iter().filter_map(|seed| seed.term) {
        numbers.insert(term, usize::MAX);
    }
    for &view in views {
        let (mut similarities, mut left) = (vec![0.0; found.len()], budget);
        for (feature, weight) in features(index, seeds, view) {
            let column = index.view(view).columns.get(feature);
            let Some(rest) = left.checked_sub(column.len()) else { continue };
            left = rest;
            for entry in column {
                let number = *numbers.entry(entry.id()).or_insert_with(|| {
                    found.push((1.0, entry.id()));
                    similarities.push(0.0);
                    found.len() - 1
                });
                if let Some(similarity) = similarities.get_mut(number) {
                    *similarity += weight * entry.weight();
                }
            }
        }
        let unit = typical_best(&similarities) * if view == View::Shape { SHAPE_FLOOR } else { FLOOR };
        found.iter_mut().zip(similarities).for_each(|((product, _), similarity)| *product *= 1.0 + similarity / unit);
    }
    let best_first = |a: &(f32, u32), b: &(f32, u32)| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1));
    if found.len() > count {
        found.select_nth_unstable_by(count, best_first);
        found.truncate(count);
    }
    found.sort_unstable_by(best_first);
    found.into_iter().map(|(_, term)| term).collect()
}

/// The seeds' features with their weights, those that tell most for their cost first.
fn features(index: &Index, seeds: &[&Example], view: View) -> impl Iterator<Item = (u32, f32)> {
    let mut sums = FxHashMap::<u32, (f32, f32)>::default();
    for row in seeds.iter().map(|seed| &seed.rows[view as usize]) {
        let length = length(row) + SHRINKAGE;
        for entry in row {
            let (sum, holders) = sums.entry(entry.id()).or_default();
            *sum += entry.weight() / length;
            *holders += 1.0;
        }
    }
    let appraise = |(feature, (sum, holders)): (u32, (f32, f32))| {
        let cost = index.view(view).columns.get(feature).len() as f32;
        (cost > 0.0).then(|| (sum * holders / (COLUMN_OVERHEAD + cost).sqrt(), feature, sum * holders))
    };
    let mut features: Vec<_> = sums.into_iter().filter_map(appraise).collect();
    features.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
    features.into_iter().map(|(_, feature, weight)| (feature, weight))
}
