//! Stochastic gradient descent on the cross-entropy, with dropout.
//!
//! One thread, seeded random numbers and nothing but IEEE arithmetic: the same examples give the same bytes.

use std::cmp::Reverse;
use std::ops::Range;

use fastrand::Rng;
use rustc_hash::FxHashMap;

use super::{LossyMap, Network, feature};
use crate::simd::vectorised;
use crate::{Control, Result};

/// How a stage is trained.
#[derive(Clone, Copy)]
pub struct Schedule {
    pub epochs: usize,
    /// The first step size, which falls linearly to 0.
    pub rate: f32,
    /// Features seen less often than this are pruned.
    pub min_count: u32,
    /// The most features that are kept.
    pub max_features: usize,
    /// The share of features hidden from each decision.
    pub dropout: f32,
    /// A feature seen this often is hidden from half of the others too, which teaches the network about unknown words.
    pub rarity: f32,
}

impl Schedule {
    /// The steps by which [`train`] advances its control.
    pub fn steps(&self, examples: usize) -> usize {
        (self.epochs + 1) * examples
    }
}

/// Trains a network. `lesson` walks through an example, and has the learner [`read`](Learner::read) and
/// [`learn`](Learner::learn) each decision. The first pass only counts features, and always decides rightly.
pub fn train<const WIDTH: usize, Example>(
    schedule: Schedule,
    class_count: usize,
    examples: &[Example],
    control: &Control,
    mut lesson: impl FnMut(&mut Learner<WIDTH>, &Example),
) -> Result<Network<WIDTH>> {
    let mut learner = Learner::new(class_count);
    let mut order: Vec<&Example> = examples.iter().collect();
    let (mut step, steps) = (0, schedule.epochs * examples.len());
    for example in examples {
        lesson(&mut learner, example);
        control.advance(1)?;
    }
    learner.choose_features(schedule);
    for _ in 0..schedule.epochs {
        for last in 1..order.len() {
            order.swap(last, learner.random.u32(..=last as u32) as usize);
        }
        for example in &order {
            learner.rate = schedule.rate * (1.0 - step as f32 / steps as f32);
            lesson(&mut learner, example);
            step += 1;
            control.advance(1)?;
        }
    }
    Ok(Network::quantise(learner.index, &learner.rows, &learner.classes))
}

/// A network in training.
pub struct Learner<const WIDTH: usize> {
    /// How often each feature occurs; present during the first pass only.
    census: Option<FxHashMap<u32, u32>>,
    index: LossyMap,
    rows: Vec<[f32; WIDTH]>,
    /// The chance that each row takes part in a decision.
    presence: Vec<f32>,
    /// Makes up for dropout, so that sums are as large in training as in use.
    gain: f32,
    classes: Vec<[f32; WIDTH]>,
    rate: f32,
    random: Rng,
    /// The rows of the decision in hand, its hidden layer, and the step that its lessons ask of those rows.
    active: Vec<u32>,
    hidden: [f32; WIDTH],
    step: Option<[f32; WIDTH]>,
    odds: Vec<f32>,
}

/// The size of a feature's first, random weights.
const ROW_NOISE: f32 = 0.03;

/// A decision whose right classes already have this much of the probability teaches nothing worth the time.
const SETTLED: f32 = 0.995;

/// Classes take part in every decision, so they take smaller steps than features.
const CLASS_RATE: f32 = 0.5;

impl<const WIDTH: usize> Learner<WIDTH> {
    fn new(class_count: usize) -> Self {
        let mut random = Rng::with_seed(1);
        Self {
            census: Some(FxHashMap::default()),
            index: LossyMap::with_capacity(0),
            rows: vec![[0.0; WIDTH]],
            presence: vec![0.0],
            gain: 1.0,
            classes: (0..class_count).map(|_| noise(&mut random, (3.0 / WIDTH as f32).sqrt())).collect(),
            rate: 0.0,
            random,
            active: Vec::new(),
            hidden: [0.0; WIDTH],
            step: None,
            odds: Vec::new(),
        }
    }

    fn choose_features(&mut self, schedule: Schedule) {
        let mut features: Vec<_> = self.census.take().into_iter().flatten().collect();
        features.retain(|&(_, count)| count >= schedule.min_count);
        features.sort_unstable_by_key(|&(feature, count)| (Reverse(count), feature));
        features.truncate(schedule.max_features.min(LossyMap::MAX_VALUE as usize));
        self.index = LossyMap::with_capacity(features.len());
        self.gain = 1.0 / (1.0 - schedule.dropout);

        for (feature, count) in features {
            if self.index.insert(feature, self.rows.len() as u32) {
                self.rows.push(noise(&mut self.random, ROW_NOISE));
                self.presence.push((1.0 - schedule.dropout) * count as f32 / (count as f32 + schedule.rarity));
            }
        }
    }

    /// Starts a decision.
    pub fn read(&mut self, values: &[u32]) {
        let features = values.iter().enumerate().map(|(place, &value)| feature(place, value));
        if let Some(census) = &mut self.census {
            return features.for_each(|feature| *census.entry(feature).or_default() += 1);
        }
        vectorised(
            #[inline(always)]
            || {
                self.finish_decision();
                self.active.resize(values.len(), 0);
                let mut count = 0;
                for feature in features {
                    let row = self.index.get(feature);
                    self.active[count] = row;
                    count += usize::from(self.random.f32() < self.presence[row as usize]);
                }
                self.active.truncate(count);

                let mut sums = [0.0; WIDTH];
                for &row in &self.active {
                    add(&mut sums, 1.0, &self.rows[row as usize]);
                }
                for unit in 0..WIDTH {
                    self.hidden[unit] = (sums[unit] * self.gain).max(0.0);
                }
            },
        );
    }

    /// Moves probability among `classes` towards the right ones, of which there must be one, and returns the class
    /// that led before. `verdict` takes and the result is an offset in `classes`; `None` rules a class out.
    pub fn learn(&mut self, classes: Range<usize>, verdict: impl Fn(usize) -> Option<bool>) -> usize {
        if self.census.is_some() {
            return (0..classes.len()).find(|&class| verdict(class) == Some(true)).unwrap_or(0);
        }
        vectorised(
            #[inline(always)]
            || {
                let weights = &mut self.classes[classes];
                self.odds.clear();
                let (mut best, mut top) = (0, f32::MIN);
                for (class, weights) in weights.iter().enumerate() {
                    let score = if verdict(class).is_some() { dot(&self.hidden, weights) } else { f32::MIN };
                    self.odds.push(score);
                    if score > top {
                        (best, top) = (class, score);
                    }
                }
                let (mut total, mut right) = (0.0, 0.0);
                for (class, odds) in self.odds.iter_mut().enumerate() {
                    *odds = exp(*odds - top);
                    total += *odds;
                    right += if verdict(class) == Some(true) { *odds } else { 0.0 };
                }
                if right > SETTLED * total {
                    return best;
                }
                let step = self.step.get_or_insert([0.0; WIDTH]);
                for (class, (weights, odds)) in weights.iter_mut().zip(&self.odds).enumerate() {
                    let error = if verdict(class) == Some(true) { odds / right } else { 0.0 } - odds / total;
                    if error.abs() > 1e-3 {
                        add(step, self.rate * error, weights);
                        add(weights, self.rate * error * CLASS_RATE, &self.hidden);
                    }
                }
                best
            },
        )
    }

    /// Passes the last decision's error back to its features.
    #[inline(always)]
    fn finish_decision(&mut self) {
        let Some(mut step) = self.step.take() else { return };
        for unit in 0..WIDTH {
            step[unit] = if self.hidden[unit] > 0.0 { step[unit] } else { 0.0 };
        }

        for &row in &self.active {
            add(&mut self.rows[row as usize], 1.0, &step);
        }
    }
}

fn noise<const WIDTH: usize>(random: &mut Rng, size: f32) -> [f32; WIDTH] {
    std::array::from_fn(|_| (2.0 * random.f32() - 1.0) * size)
}

#[inline(always)]
fn add<const WIDTH: usize>(sums: &mut [f32; WIDTH], factor: f32, terms: &[f32; WIDTH]) {
    for unit in 0..WIDTH {
        sums[unit] += factor * terms[unit];
    }
}

/// Adds in sixteen lanes, of which `WIDTH` is a multiple, so that the order is the same with and without vectors.
#[inline(always)]
fn dot<const WIDTH: usize>(first: &[f32; WIDTH], second: &[f32; WIDTH]) -> f32 {
    let mut lanes = [0.0; 16];
    for block in 0..WIDTH / 16 {
        for lane in 0..16 {
            lanes[lane] += first[16 * block + lane] * second[16 * block + lane];
        }
    }
    for half in [8, 4, 2, 1] {
        for lane in 0..half {
            lanes[lane] += lanes[lane + half];
        }
    }
    lanes[0]
}

/// Near e^x for x ≤ 0, never 0, and the same on every platform, which the system's `exp` is not.
#[inline(always)]
fn exp(x: f32) -> f32 {
    (0..8).fold(1.0 + x.max(-40.0) / 256.0, |power, _| power * power)
}
