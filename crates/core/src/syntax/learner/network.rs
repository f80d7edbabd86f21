//! A trained network, in integers.

use super::{LossyMap, feature};
use crate::Result;
use crate::store::{Decoder, Encoder, Stored};

/// Scores classes from features. All sums wrap, so no file can make them overflow.
#[derive(Debug)]
pub struct Network<const WIDTH: usize> {
    /// The row of each feature.
    index: LossyMap,
    /// Row 0 is all zeros, and stands for every unknown feature.
    rows: Vec<[i8; WIDTH]>,
    /// The weights of each class.
    classes: Vec<[i16; WIDTH]>,
    /// The difference in score that makes one class e times as likely as another.
    nat: i32,
}

/// Class weights stay within this, so that scores stay far within 32 bits.
const MAX_CLASS_WEIGHT: f32 = 1023.0;

impl<const WIDTH: usize> Network<WIDTH> {
    pub(super) fn quantise(index: LossyMap, rows: &[[f32; WIDTH]], classes: &[[f32; WIDTH]]) -> Self {
        let largest = |rows: &[[f32; WIDTH]]| rows.as_flattened().iter().fold(0.1, |most, w| w.abs().max(most));
        let (row_scale, class_scale) = (f32::from(i8::MAX) / largest(rows), MAX_CLASS_WEIGHT / largest(classes));
        Self {
            index,
            rows: rows.iter().map(|row| row.map(|weight| (weight * row_scale).round() as i8)).collect(),
            classes: classes.iter().map(|row| row.map(|weight| (weight * class_scale).round() as i16)).collect(),
            nat: (row_scale * class_scale) as i32,
        }
    }

    pub fn class_count(&self) -> usize {
        self.classes.len()
    }

    pub(super) fn classes(&self) -> &[[i16; WIDTH]] {
        &self.classes
    }

    pub fn nat(&self) -> i32 {
        self.nat
    }

    /// The hidden layer for a decision.
    #[inline(always)]
    pub fn read<const N: usize>(&self, values: &[u32; N]) -> [i16; WIDTH] {
        // All look-ups come first, so that their cache misses overlap.
        let mut rows = [0; N];
        for place in 0..N {
            rows[place] = self.index.get(feature(place, values[place]));
        }
        let mut sums = [0i16; WIDTH];
        for place in 0..N {
            let row = &self.rows[rows[place] as usize];
            for unit in 0..WIDTH {
                sums[unit] = sums[unit].wrapping_add(row[unit].into());
            }
        }
        let mut hidden = [0; WIDTH];
        for unit in 0..WIDTH {
            hidden[unit] = sums[unit].max(0);
        }
        hidden
    }

    #[inline(always)]
    pub fn score(&self, hidden: &[i16; WIDTH], class: usize) -> i32 {
        // Left in view, the layer is widened once for all classes, which rules out the fused multiply-add of pairs.
        let hidden = std::hint::black_box(hidden);
        let (weights, mut score) = (&self.classes[class], 0i32);
        for unit in 0..WIDTH {
            score = score.wrapping_add(i32::from(hidden[unit]) * i32::from(weights[unit]));
        }
        score
    }
}

impl<const WIDTH: usize> Stored for Network<WIDTH> {
    fn encode(&self, out: &mut Encoder) -> Result<()> {
        self.index.encode(out)?;
        out.slice(&self.rows)?;
        out.slice(&self.classes)?;
        out.value(self.nat)
    }

    fn decode(input: &mut Decoder) -> Result<Self> {
        let network =
            Self { index: LossyMap::decode(input)?, rows: input.vec()?, classes: input.vec()?, nat: input.value()? };
        input.require((network.index.max_value() as usize) < network.rows.len())?;
        Ok(network)
    }
}
