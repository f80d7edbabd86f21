//! Ranks a pool.

use super::pool::{Pool, Table};
use crate::index::knobs::knob;
use crate::index::{Index, View};
use rustc_hash::FxHashMap;

/// The mean of the `count` greatest values, or a small number if that is 0.
pub fn typical_best(values: &[f32], count: usize) -> f32 {
    let mut best: Vec<f32> = values.iter().copied().filter(|&value| value > 0.0).collect();
    if best.len() > count {
        best.select_nth_unstable_by(count, |a, b| b.total_cmp(a));
        best.truncate(count);
    }
    (best.iter().sum::<f32>() / best.len().max(1) as f32).max(1e-9)
}

pub fn kv(view: View, what: &str, defaults: [f32; 8]) -> f32 {
    knob(&format!("{view:?}.{what}"), knob(what, defaults[view as usize]))
}

/// Each row's similarity to the weighted rows other than itself.
fn similarities(table: &Table, weights: &[f32], gamma: f32, seeds: usize, gate: f32, root: f32) -> Vec<f32> {
    let mut sums = vec![(0f32, 0f32); table.features.len()];
    let mut background = vec![gate; table.features.len()];
    let total: f32 = weights.iter().sum();
    let rt = |w: f32| if root > 0.0 { w.sqrt() } else { w };
    for (row, &weight) in (0..).zip(weights).filter(|(_, weight)| **weight > 0.0) {
        for cell in table.rows.get(row) {
            let (sum, holders) = &mut sums[cell.feature as usize];
            *sum += weight * rt(cell.weight);
            *holders += weight;
            if (row as usize) < seeds {
                background[cell.feature as usize] += (1.0 - gate) / seeds as f32;
            }
        }
    }
    let value = |sum: f32, holders: f32, total: f32, back: f32| {
        if holders < 1e-4 {
            0.0
        } else {
            let mean = sum.max(1e-9) / total;
            let agree = if gamma == 1.0 { holders / total } else { (holders / total).powf(gamma) };
            back * if root == 1.0 { mean * mean / (holders / total) } else { mean } * agree
        }
    };
    let profile: Vec<f32> =
        sums.iter().zip(&background).map(|(&(sum, holders), &back)| value(sum, holders, total, back)).collect();
    let of = |(row, &own): (u32, &f32)| -> f32 {
        let cells = table.rows.get(row).iter();
        if own == 0.0 {
            return cells.map(|cell| cell.weight * profile[cell.feature as usize]).sum();
        }
        cells
            .map(|cell| {
                let (sum, holders) = sums[cell.feature as usize];
                cell.weight
                    * value(sum - own * rt(cell.weight), holders - own, total - own, background[cell.feature as usize])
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
    let (kcase, kfreq, kcap) = (knob("case", 1.0), knob("freq", 0.7), knob("fcap", 4.0) as u32);
    let prior = |term: &Option<u32>| {
        term.map_or(0.0, |term| {
            let alike = if lexicon.is_name(term) { names } else { known - names };
            kcase * ((alike + 0.3) / (known + 0.3)).ln() + kfreq * (lexicon.term(term).documents.min(kcap) as f32).ln()
        })
    };
    let priors: Vec<f32> = pool.terms.iter().map(prior).collect();
    let rows: FxHashMap<u32, usize> =
        pool.terms.iter().enumerate().filter_map(|(row, term)| Some(((*term)?, row))).collect();
    let alphas = View::ALL.map(|view| kv(view, "alpha", [1.0, 1.0, 1.0, 0.3, 0.6, 1.0, 0.8, 3.0]));
    let floors = View::ALL.map(|view| kv(view, "floor", [0.1, 0.1, 0.05, 0.1, 0.1, 0.03, 0.3, 0.0001]));
    let score = |weights: &[f32], gscale: f32| {
        let mut scores = vec![0f32; count];
        for (view, table) in View::ALL.into_iter().zip(&pool.tables).filter(|(view, _)| alphas[*view as usize] != 0.0) {
            let v = view as usize;
            let similar = similarities(
                table,
                weights,
                gscale * kv(view, "gamma", [1.0; 8]),
                seeds,
                kv(view, "gate", [0.3; 8]),
                kv(view, "root", [0.0; 8]),
            );
            let typical = typical_best(&similar[seeds..], knob("typ", 20.0) as usize);
            let cap = kv(view, "cap", [100.0, 100.0, 0.5, 100.0, 100.0, 100.0, 100.0, 100.0]);
            let (doubt, dk) = (kv(view, "doubt", [0.0, 0.0, 0.2, 0.0, 0.0, 0.4, 0.0, 0.0]), kv(view, "dk", [5.0; 8]));
            scores.iter_mut().zip(similar).zip(&table.lengths).for_each(|((score, similar), length)| {
                let x = similar / typical + doubt * dk / (dk + length);
                *score += alphas[v] * (floors[v] + x / (1.0 + x / cap)).ln()
            });
        }
        scores
    };
    let mut weights = vec![0.0; count];
    weights[..seeds].fill(1.0);
    let mut scores = Vec::new();
    let rounds = knob("rounds", 3.0) as usize;
    let mut first = Vec::new();
    for round in 0..=rounds {
        scores = score(&weights, if round == 0 { 1.0 } else { knob("glate", 1.0) });
        if round == 0 {
            first = scores.clone();
        }
        let anchor = knob("anchor", 0.1);
        scores
            .iter_mut()
            .zip(&first)
            .zip(&priors)
            .for_each(|((score, first), prior)| *score += anchor * (first - *score) + prior);
        // the class's own name
        let own = knob("own", 4.0);
        let labels = &pool.tables[View::Labels as usize];
        let mut share = vec![0f32; labels.features.len()];
        let total: f32 = weights.iter().sum();
        for (row, &weight) in (0..).zip(&weights) {
            for cell in labels.rows.get(row) {
                share[cell.feature as usize] += weight / total;
            }
        }
        for (feature, share) in labels.features.iter().zip(share) {
            if let Some(&row) = rows.get(&index.view(View::Labels).features[*feature as usize]) {
                scores[row] -= own * (share - knob("own0", 0.15)).max(0.0);
            }
        }
        let prop = knob("prop", 0.5);
        if prop > 0.0 {
            let table = &pool.tables[View::Neighbours as usize];
            let mut sorted = scores[seeds..].to_vec();
            sorted.sort_by(|a, b| b.total_cmp(a));
            let mid = sorted.get(knob("propk", 30.0) as usize).or(sorted.last()).copied().unwrap_or(0.0);
            let t = knob("propt", 1.0);
            let of_feature: Vec<(usize, f32)> = table
                .features
                .iter()
                .map(|&f| {
                    rows.get(&index.view(View::Neighbours).features[f as usize]).map_or((usize::MAX, 0.0), |&row| {
                        (row, if row < seeds { 1.0 } else { 1.0 / (1.0 + ((mid - scores[row]) / t).exp()) })
                    })
                })
                .collect();
            let (k0, pf) = (knob("prop0", 0.3), knob("propf", 0.05));
            for (row, score) in scores.iter_mut().enumerate() {
                let (mut inside, mut all) = (0.0, k0);
                for cell in table.rows.get(row as u32) {
                    let (other, p) = of_feature[cell.feature as usize];
                    if other != row {
                        inside += cell.weight * p;
                        all += cell.weight;
                    }
                }
                *score += prop * (pf + inside / all).ln();
            }
        }
        let mut order: Vec<usize> = (seeds..count).collect();
        order.sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));
        weights[seeds..].fill(0.0);
        let take = (knob("grow", 4.0) * ((round + 1) as f32).powf(knob("growp", 1.0))) as usize;
        let (w, decay) = (knob("w", 0.8), knob("decay", 1000.0));
        order.iter().take(take).enumerate().for_each(|(r, &row)| weights[row] = w / (1.0 + r as f32 / decay));
    }
    scores
}
