//! Weights of hashed features.

use crate::store::stored;

/// The slot of a feature in a table of `len` slots.
pub fn slot(feature: u32, len: usize) -> usize {
    ((u64::from(feature) * len as u64) >> 32) as usize
}

/// A table of one byte a slot, small enough to stay in cache. Never empty.
#[derive(Clone, Debug)]
pub struct Weights {
    levels: Vec<i8>,
    /// A weight is `scale · level · |level|`: most weights are small, and squaring gives them the finest steps.
    scale: f32,
}

impl Weights {
    pub fn quantise(weights: &[f32]) -> Self {
        let largest = weights.iter().fold(f32::MIN_POSITIVE.sqrt(), |largest, weight| largest.max(weight.abs()));
        let scale = largest / (127.0 * 127.0);
        let levels = weights.iter().map(|weight| (weight.abs() / scale).sqrt().round().copysign(*weight) as i8);
        Self { levels: levels.collect(), scale }
    }

    pub fn to_floats(&self) -> Vec<f32> {
        self.levels.iter().map(|&level| self.scale * square(level) as f32).collect()
    }

    pub fn sum(&self, features: &[u32]) -> f32 {
        let levels = features.iter().map(|&feature| square(self.levels[slot(feature, self.levels.len())]));
        self.scale * levels.sum::<i64>() as f32
    }
}

fn square(level: i8) -> i64 {
    i64::from(level) * i64::from(level).abs()
}

stored!(Weights { levels, scale }, |it| !it.levels.is_empty() && it.scale.is_finite());
