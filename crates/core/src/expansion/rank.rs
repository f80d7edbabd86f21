//! Ranks a pool in rounds, each of which lets a few more candidates speak for the class. Scores are logarithms.

use super::likeness::Class;
use super::pool::Pool;
use super::priors;
use super::signal::Signal;
use crate::index::{Index, View};
use crate::{Control, Result};

const FEEDBACK_ROUNDS: usize = 3;
/// How many more candidates each round admits, and the weight of one beside a seed's.
const ADMITTED: usize = 4;
const ADMITTED_WEIGHT: f32 = 0.8;
/// A candidate this far behind the best has half of that weight, so a small class takes in no strangers.
const ADMITTED_DROP: f32 = 3.0;
/// The share of the score that is always the seeds' alone.
const ANCHOR: f32 = 0.1;

/// The rank at which a neighbour is taken to be as likely in the class as not.
const COMPANY_RANK: usize = 20;
/// The weight of a stranger that every term is taken to have beside it, and what the worst company comes to.
const STRANGER: f32 = 0.3;
const COMPANY_FLOOR: f32 = 0.05;
/// How steeply a term falls once it is more like the counter-examples than like the seeds.
const REPULSION: f32 = 1.5;
/// How much more like them it must be to speak for them.
const RIVAL_MARGIN: f32 = 1.0;

/// A member this far behind the class's core is right as often as not; the odds change by e for each `SPREAD`.
const EDGE: f32 = 4.8;
const SPREAD: f32 = 1.6;
const CORE: usize = 5;
/// Where the corpus says little of the seeds, strangers resemble them by chance, so the edge draws in by this much times
/// the pool's thinness.
const CAUTION: f32 = 3.0;
const NEAREST_EDGE: f32 = 1.8;
/// It does not pass a term that is this far ahead of the candidate at this rank, who shows what chance comes to.
const CLEAR_OF_CHANCE: f32 = 5.5;
const STRANGER_RANK: usize = 100;

/// The candidates, best first, each with the chance that it is a member.
pub fn rank(index: &Index, pool: &Pool, views: &[View], omit: &[Signal], control: &Control) -> Result<Vec<(u32, f32)>> {
    let uses = |signal| !omit.contains(&signal);
    let priors = if uses(Signal::Priors) { priors::of_terms(index, pool) } else { vec![0.0; pool.terms.len()] };
    let (mut class, mut rivals) = (Class::new(pool, pool.seeds.clone()), Class::new(pool, pool.rivals.clone()));
    let of_seeds = class.likeness(pool, views);
    let mut scores = Vec::new();

    for round in 0..=if uses(Signal::Feedback) { FEEDBACK_ROUNDS } else { 0 } {
        control.check()?;
        scores = if round == 0 { of_seeds.clone() } else { class.likeness(pool, views) };
        scores.iter_mut().zip(&of_seeds).for_each(|(score, first)| *score += ANCHOR * (first - *score));
        if !pool.rivals.is_empty() {
            repel(pool, &mut rivals, views, ADMITTED * (round + 1), &mut scores);
        }
        scores.iter_mut().zip(&priors).for_each(|(score, prior)| *score += prior);
        if uses(Signal::Priors) {
            priors::demote_labels(index, pool, &class, &mut scores);
            priors::demote_overlaps(index, pool, &mut scores);
            priors::demote_derivatives(index, pool, &mut scores);
        }
        if uses(Signal::Company) {
            weigh_company(pool, &mut scores);
        }
        let order = pool.order(&scores);
        let weight = |row: usize| ADMITTED_WEIGHT * logistic(scores[row] - scores[order[0]] + ADMITTED_DROP);
        class.admit(pool, order.iter().take(ADMITTED * (round + 1)).map(|&row| (row, weight(row))));
    }
    let order = pool.order(&scores);
    let core = core_score(pool, &scores, &order);
    let stranger = order.get(STRANGER_RANK).or(order.last()).map_or(core, |&row| scores[row]);
    let reach = (EDGE - CAUTION * pool.thinness).max(core - stranger - CLEAR_OF_CHANCE);
    let edge = core - reach.clamp(NEAREST_EDGE, EDGE);
    Ok(order.iter().filter_map(|&row| Some((pool.terms[row]?, logistic((scores[row] - edge) / SPREAD)))).collect())
}

/// What a plain member scores: the mean of the best few, unless the class has fewer left or the seeds exhaust it.
fn core_score(pool: &Pool, scores: &[f32], order: &[usize]) -> f32 {
    let best: Vec<f32> = order.iter().take(CORE).map(|&row| scores[row]).collect();
    let mean = |scores: &[f32]| scores.iter().sum::<f32>() / scores.len() as f32;
    let leader = best.first().map_or(f32::MIN, |&first| first.max(mean(&scores[pool.seeds.clone()])));
    mean(&best).max(leader - 1.0)
}

/// One step of label propagation over the graph of list neighbours.
fn weigh_company(pool: &Pool, scores: &mut [f32]) {
    let (table, order) = (pool.table(View::Neighbours), pool.order(scores));
    let Some(middle) = order.get(COMPANY_RANK).or(order.last()).map(|&row| scores[row]) else { return };

    let chance = |row: usize| {
        if pool.candidates.contains(&row) {
            logistic(scores[row] - middle)
        } else {
            f32::from(pool.seeds.contains(&row))
        }
    };
    let neighbour = |term: &u32| pool.rows.get(term).map_or((None, 0.0), |&row| (Some(row), chance(row)));
    let neighbours: Vec<_> = table.features.iter().map(neighbour).collect();
    for (row, (score, cells)) in scores.iter_mut().zip(table.rows.iter()).enumerate() {
        let (mut inside, mut all) = (0.0, STRANGER);
        for cell in cells.iter().filter(|cell| neighbours[cell.feature as usize].0 != Some(row)) {
            inside += cell.weight * neighbours[cell.feature as usize].1;
            all += cell.weight;
        }
        *score += (COMPANY_FLOOR + inside / all).ln();
    }
}

/// Lowers what is more like the counter-examples than like the seeds, and admits the most like them as rivals.
fn repel(pool: &Pool, rivals: &mut Class, views: &[View], admitted: usize, scores: &mut [f32]) {
    let likeness = rivals.likeness(pool, views);
    let theirs = pool.order(&likeness).into_iter().filter(|&row| likeness[row] > scores[row] + RIVAL_MARGIN);
    rivals.admit(pool, theirs.take(admitted).map(|row| (row, ADMITTED_WEIGHT / 2.0)));
    for row in pool.candidates.clone() {
        scores[row] -= REPULSION * (likeness[row] - scores[row] - RIVAL_MARGIN / 2.0).exp().ln_1p();
    }
}

fn logistic(x: f32) -> f32 {
    1.0 / (1.0 + (-x).exp())
}
