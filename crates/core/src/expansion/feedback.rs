//! What the other candidates say of each one, once the first network has ranked them all.

use rustc_hash::FxHashMap;

use super::likeness::{scaled, typical_best};
use super::pool::Pool;
use super::priors::Priors;
use crate::index::{Cell, TermId, View};
use crate::learn::{Table, best_first, logistic};

/// The weight of a candidate as a leader halves over this many ranks.
const LEADERS: f32 = 12.0;
/// Smooths the mean chance of the terms like a candidate, which means little if few are like it.
const DOUBT: f32 = 0.02;
/// The log-odds that stand for a seed, for a counter-example, and for there being no such term.
const SURE: f32 = 4.0;

/// The vectors that a candidate is compared with: the leaders, all rows by their chance, and all rows alike.
const LEADING: usize = 0;
const LIKELY: usize = 1;
const ALL: usize = 2;

/// `scores` are the first network's log-odds.
pub fn add_features(pool: &Pool, priors: &Priors, scores: &[f32], table: &mut Table) {
    let (candidates, order) = (pool.candidates(), best_first(scores));
    let mut ranks = vec![0; scores.len()];
    order.iter().enumerate().for_each(|(rank, &candidate)| ranks[candidate] = rank);
    let weights = |row: usize| match row.checked_sub(candidates.start) {
        Some(at) => [logistic(scores[at]) * (-(ranks[at] as f32) / LEADERS).exp2(), logistic(scores[at]), 1.0, 0.0],
        None => [0.0, f32::from(pool.seeds.contains(&row)), 1.0, 0.0],
    };
    let weights: Vec<[f32; 4]> = (0..pool.rows.len()).map(weights).collect();
    let mut vectors = vec![[0.0f32; 4]; pool.feature_count()];
    for (row, weights) in weights.iter().enumerate() {
        for cell in pool.all_cells(row) {
            let vector = &mut vectors[cell.feature as usize];
            *vector = std::array::from_fn(|at| vector[at] + cell.weight * weights[at]);
        }
    }
    let best = order.iter().take(5).map(|&candidate| scores[candidate]).sum::<f32>() / order.len().clamp(1, 5) as f32;
    table.add("feedback", "first score", scores.iter().copied());
    table.add("feedback", "behind the best", scores.iter().map(|score| score - best));
    table.add("feedback", "first rank", ranks.iter().map(|&rank| (rank as f32).ln_1p()));

    let usual = weights.iter().map(|weights| weights[LIKELY]).sum::<f32>() / weights.len() as f32;
    for view in View::ALL {
        // The candidate's own part in each vector is taken out.
        let others = |row: usize| -> [f32; 4] {
            let (dots, norm) = (pool.dots(row, view, &vectors), pool.norm(row, view));
            std::array::from_fn(|at| (dots[at] - norm * weights[row][at]).max(0.0))
        };
        let dots: Vec<_> = candidates.clone().map(others).collect();
        let leading: Vec<f32> = dots.iter().map(|dots| dots[LEADING]).collect();
        let typical = typical_best(&leading);
        table.add(view.name(), "likeness to the leaders", leading.iter().map(|&it| scaled(it, typical)));
        let company = |dots: &[f32; 4]| ((dots[LIKELY] + DOUBT * usual) / (dots[ALL] + DOUBT) / usual + 0.05).ln();
        let evidence = if view == View::Neighbours { "company" } else { view.name() };
        table.add(evidence, "how well those like it fare", dots.iter().map(company));
    }
    add_overlaps(pool, priors, scores, table);

    // `metal` is much like `tin` in every view, but it is what tin is called.
    let as_label = |row: usize| {
        let words = &pool.rows[row].words;
        let number = pool.number(Cell::feature_of(View::Labels, words[words.len() - 1].stem));
        number.map_or(0.0, |number| vectors[number][LEADING].sqrt())
    };
    let is_word = |row: usize| f32::from(pool.rows[row].words.len() == 1);
    table.add("labels", "the leaders are called by it", candidates.clone().map(|row| as_label(row) * is_word(row)));
    table.add(
        "labels",
        "the leaders are called by its head",
        candidates.map(|row| as_label(row) * (1.0 - is_word(row))),
    );
}

/// How the terms within a candidate fare, and those that hold it: `oil`, `olive oil` and `more olive oil` compete.
fn add_overlaps(pool: &Pool, priors: &Priors, scores: &[f32], table: &mut Table) {
    let candidates = pool.candidates();
    let score = |row: usize| match row.checked_sub(candidates.start) {
        Some(candidate) => scores[candidate].max(-SURE),
        None if pool.seeds.contains(&row) => SURE,
        None => -SURE,
    };
    let rows: FxHashMap<TermId, usize> =
        pool.rows.iter().zip(0..).filter_map(|(it, row)| Some((it.term?, row))).collect();
    let mut holders = vec![[-SURE; 2]; pool.rows.len()];
    let mut parts = holders.clone();
    for (row, facts) in priors.0.iter().enumerate() {
        for (at, part) in facts.parts.iter().enumerate() {
            let (Some(&other), side) = (part.and_then(|part| rows.get(&part)), at % 2) else { continue };
            holders[other][side] = holders[other][side].max(score(row));
            parts[row][side] = parts[row][side].max(score(other));
        }
    }
    let of = |values: &[[f32; 2]], side: usize| Vec::from_iter(values[candidates.clone()].iter().map(|it| it[side]));
    table.add("feedback", "its best ending", of(&parts, 0));
    table.add("feedback", "its best beginning", of(&parts, 1));
    table.add("feedback", "the best term that ends with it", of(&holders, 0));
    table.add("feedback", "the best term that begins with it", of(&holders, 1));
}
