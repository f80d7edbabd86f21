//! A log-linear choice of one span among many.
//!
//! Spans share most of their features (those of their start, their end and their head), so each such group is built
//! and weighed once a sentence, and a span costs only the few features that are its own.

use super::weights::{Weights, slot};

const GROUPS_A_SPAN: usize = 4;

#[derive(Default)]
pub struct Choices {
    features: Vec<u32>,
    /// Where each group ends in `features`.
    group_ends: Vec<u32>,
    /// The group built for each key, or `u32::MAX`.
    group_of_key: Vec<u32>,
    /// The groups of each span.
    spans: Vec<[u32; GROUPS_A_SPAN]>,
    group_scores: Vec<f32>,
    /// By span: what the network thinks of it, which the features' weights are added to. Empty without a network.
    pub priors: Vec<f32>,
    /// By span, after [`score`](Self::score).
    pub scores: Vec<f32>,
}

impl Choices {
    /// Starts a sentence whose shared groups have keys below `keys`.
    pub fn reset(&mut self, keys: usize) {
        self.features.clear();
        self.group_ends.clear();
        self.spans.clear();
        self.group_of_key.clear();
        self.group_of_key.resize(keys, u32::MAX);
    }

    pub fn group(&mut self, build: impl FnOnce(&mut Vec<u32>)) -> u32 {
        build(&mut self.features);
        self.group_ends.push(self.features.len() as u32);
        self.group_ends.len() as u32 - 1
    }

    /// The group of a key, built on first use.
    pub fn shared_group(&mut self, key: usize, build: impl FnOnce(&mut Vec<u32>)) -> u32 {
        if self.group_of_key[key] == u32::MAX {
            self.group_of_key[key] = self.group(build);
        }
        self.group_of_key[key]
    }

    pub fn push(&mut self, groups: [u32; GROUPS_A_SPAN]) {
        self.spans.push(groups);
    }

    /// Scores every span, given the weight of a group's features.
    pub fn score(&mut self, weigh: impl Fn(&[u32]) -> f32) {
        self.group_scores.clear();
        self.group_scores.extend(groups(&self.features, &self.group_ends).map(weigh));
        let total =
            |groups: &[u32; GROUPS_A_SPAN]| groups.iter().map(|&group| self.group_scores[group as usize]).sum::<f32>();
        self.scores.clear();
        self.scores.extend(self.spans.iter().map(total));
        self.scores.iter_mut().zip(&self.priors).for_each(|(score, prior)| *score += prior);
    }
}

fn groups<'a>(features: &'a [u32], ends: &'a [u32]) -> impl Iterator<Item = &'a [u32]> {
    ends.iter().scan(0, |start, &end| Some(&features[std::mem::replace(start, end as usize)..end as usize]))
}

/// Softmax regression by AdaGrad.
pub struct Learner {
    /// Each slot's weight and its sum of squared gradients.
    slots: Vec<[f32; 2]>,
}

const LEARNING_RATE: f32 = 0.15;
/// Smaller gradients are skipped, which leaves most groups untouched.
const NEGLIGIBLE: f32 = 1e-3;

impl Learner {
    /// Goes on from `base`, or else starts a table of `slots`.
    pub fn new(base: Option<&Weights>, slots: usize) -> Self {
        let weights = base.map_or_else(|| vec![0.0; slots], Weights::to_floats);
        Self { slots: weights.into_iter().map(|weight| [weight, 1.0]).collect() }
    }

    /// One step towards the span at index `right`, against all spans but those that are `also_right`.
    pub fn learn(&mut self, choices: &mut Choices, right: usize, also_right: impl Fn(usize) -> bool, weight: f32) {
        let len = self.slots.len();
        choices.score(|features| features.iter().map(|&feature| self.slots[slot(feature, len)][0]).sum());
        let Choices { features, group_ends, spans, group_scores: gradients, scores, .. } = choices;
        let best = scores.iter().copied().fold(f32::MIN, f32::max);
        for (span, score) in scores.iter_mut().enumerate() {
            *score = if span != right && also_right(span) { 0.0 } else { (*score - best).max(-60.0).exp() };
        }
        let total: f32 = scores.iter().sum();
        gradients.fill(0.0);
        for (span, (groups, odds)) in spans.iter().zip(scores).enumerate() {
            for &group in groups {
                gradients[group as usize] += weight * (f32::from(span == right) - *odds / total);
            }
        }
        for (features, &gradient) in groups(features, group_ends).zip(gradients.iter()) {
            for &feature in features.iter().take_while(|_| gradient.abs() > NEGLIGIBLE) {
                let [weight, squares] = &mut self.slots[slot(feature, len)];
                *squares += gradient * gradient;
                *weight += LEARNING_RATE * gradient / squares.sqrt();
            }
        }
    }

    pub fn finish(&self) -> Weights {
        Weights::quantise(&self.slots.iter().map(|&[weight, _]| weight).collect::<Vec<_>>())
    }
}
