//! Ranks a pool.

use super::pool::{Pool, Table};
use crate::index::knobs::knob;
use crate::index::{Index, View};

/// The mean of the `count` greatest values, or a small number if that is 0.
pub fn typical_best(values: &[f32], count: usize) -> f32 {
    let mut best: Vec<f32> = values.iter().copied().filter(|&value| value > 0.0).collect();
    if best.len() > count {
        best.select_nth_unstable_by(count, |a, b| b.total_cmp(a));
        best.truncate(count);
    }
    (best.iter().sum::<f32>() / best.len().max(1) as f32).max(1e-9)
}

fn kv(view: View, what: &str, defaults: [f32; 7]) -> f32 {
    knob(&format!("{view:?}.{what}"), knob(what, defaults[view as usize]))
}

/// Each row's similarity to the weighted rows other than itself.
fn similarities(table: &Table, weights: &[f32], gamma: f32) -> Vec<f32> {
    let mut sums = vec![(0f32, 0f32); table.features.len()];
    let total: f32 = weights.iter().sum();
    for (row, &weight) in (0..).zip(weights).filter(|(_, weight)| **weight > 0.0) {
        for cell in table.rows.get(row) {
            let (sum, holders) = &mut sums[cell.feature as usize];
            *sum += weight * cell.weight;
            *holders += weight;
        }
    }
    let value = |sum: f32, holders: f32, total: f32| {
        if holders < 1e-4 { 0.0 } else { sum.max(0.0) / total * (holders / total).powf(gamma) }
    };
    let profile: Vec<f32> = sums.iter().map(|&(sum, holders)| value(sum, holders, total)).collect();
    let of = |(row, &own): (u32, &f32)| -> f32 {
        let cells = table.rows.get(row).iter();
        if own == 0.0 {
            return cells.map(|cell| cell.weight * profile[cell.feature as usize]).sum();
        }
        cells
            .map(|cell| {
                let (sum, holders) = sums[cell.feature as usize];
                cell.weight * value(sum - own * cell.weight, holders - own, total - own)
            })
            .sum()
    };
    (0..).zip(weights).map(of).collect()
}

/// Log scores by row.
pub fn rank(index: &Index, pool: &Pool, seeds: usize, _negatives: usize) -> Vec<f32> {
    let (count, lexicon) = (pool.terms.len(), &index.lexicon);
    let names = pool.terms[..seeds].iter().flatten().filter(|&&term| lexicon.is_name(term)).count() as f32;
    let known = pool.terms[..seeds].iter().flatten().count() as f32;
    let (kcase, kfreq) = (knob("case", 1.0), knob("freq", 0.0));
    let prior = |term: &Option<u32>| {
        term.map_or(0.0, |term| {
            let alike = if lexicon.is_name(term) { names } else { known - names };
            kcase * ((alike + 0.3) / (known + 0.3)).ln() + kfreq * (lexicon.term(term).documents.min(30) as f32).ln()
        })
    };
    let priors: Vec<f32> = pool.terms.iter().map(prior).collect();
    let mut weights = vec![0.0; count];
    weights[..seeds].fill(1.0);
    let mut scores = priors.clone();
    let rounds = knob("rounds", 3.0) as usize;
    let mut first = Vec::new();
    for round in 0..=rounds {
        scores.clone_from(&priors);
        for (view, table) in View::ALL.into_iter().zip(&pool.tables) {
            let alpha = kv(view, "alpha", [1.0, 1.0, 1.0, 0.5, 0.5, 0.5, 0.5]);
            if alpha == 0.0 {
                continue;
            }
            let floor = kv(view, "floor", [0.1, 0.1, 0.1, 0.1, 0.1, 0.2, 0.3]);
            let similar = similarities(table, &weights, kv(view, "gamma", [1.0; 7]));
            let typical = typical_best(&similar[seeds..], 20);
            scores
                .iter_mut()
                .zip(similar)
                .for_each(|(score, similar)| *score += alpha * (floor + similar / typical).ln());
        }
        if round == 0 {
            first = scores.clone();
        }
        let anchor = knob("anchor", 0.2);
        scores.iter_mut().zip(&first).for_each(|(score, first)| *score += anchor * (first - *score));
        let mut order: Vec<usize> = (seeds..count).collect();
        order.sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));
        weights[seeds..].fill(0.0);
        let take = (knob("grow", 4.0) * (round + 1) as f32) as usize;
        let w = knob("w", 0.5);
        order.iter().take(take).for_each(|&row| weights[row] = w);
    }
    scores
}
