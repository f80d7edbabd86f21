//! A vector for each word or spelling, at one byte a number.

use crate::store::stored;

pub const WIDTH: usize = super::WIDTH / 2;

pub struct Embeddings {
    rows: Vec<[i8; WIDTH]>,
    /// By row: what one level is worth.
    steps: Vec<f32>,
}

/// The weights as whole numbers from `-most` to `most`, and what one is worth.
pub fn levels(weights: &[f32], most: i8) -> (impl Iterator<Item = i8>, f32) {
    let step = weights.iter().fold(1e-9_f32, |largest, weight| largest.max(weight.abs())) / f32::from(most);
    (weights.iter().map(move |weight| (weight / step).round() as i8), step)
}

impl Embeddings {
    pub fn quantise(weights: &[f32]) -> Self {
        let row = |weights: &[f32; WIDTH]| {
            let (mut levels, step) = levels(weights, i8::MAX);
            (std::array::from_fn(|_| levels.next().unwrap_or(0)), step)
        };
        let (rows, steps) = weights.as_chunks().0.iter().map(row).unzip();
        Self { rows, steps }
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    #[inline(always)]
    pub fn add_row(&self, row: u32, sums: &mut [f32; WIDTH]) {
        let (step, levels) = (self.steps[row as usize], &self.rows[row as usize]);
        for at in 0..WIDTH {
            sums[at] += step * f32::from(levels[at]);
        }
    }
}

stored!(Embeddings { rows, steps }, |it| it.len() == it.steps.len() && it.steps.iter().all(|step| step.is_finite()));
