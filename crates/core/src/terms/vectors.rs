//! Pretrained vectors of common words. They supply the meanings that a small corpus cannot show.

use super::{Role, Shape, Word};
use crate::search::first_at_least;
use crate::store::{Array, Format, stored};

const WIDTH: usize = 96;
/// The numbers of a unit vector are stored in four bits each, this far apart.
const STEP: f32 = 0.038;

/// A direction in the space of meanings, or 0 for none.
#[derive(Clone, Copy, Debug)]
pub struct Vector(pub [f32; WIDTH]);

impl Vector {
    pub const WIDTH: usize = WIDTH;
    pub const ZERO: Self = Self([0.0; WIDTH]);

    #[inline]
    pub fn add(&mut self, other: &Self, weight: f32) {
        self.0.iter_mut().zip(&other.0).for_each(|(sum, value)| *sum += weight * value);
    }

    #[inline]
    pub fn dot(&self, other: &Self) -> f32 {
        let mut lanes = [0.0; 16];
        for (a, b) in self.0.as_chunks::<16>().0.iter().zip(other.0.as_chunks::<16>().0) {
            lanes = std::array::from_fn(|at| lanes[at] + a[at] * b[at]);
        }
        lanes.iter().sum()
    }

    /// Of unit length, unless it is 0.
    pub fn unit(self) -> Self {
        let scale = self.dot(&self).sqrt().max(1e-6).recip();
        Self(self.0.map(|value| value * scale))
    }
}

/// Vectors by the hash of a word's stem.
#[derive(Debug)]
pub struct Vectors {
    /// Ascending.
    stems: Array<u32>,
    /// The first half of a vector is in the low bits, and the second in the high ones.
    rows: Array<[u8; WIDTH / 2]>,
    /// How much each word says in a context, in 255ths: the rarer, the more.
    weights: Array<u8>,
}

impl Vectors {
    pub const FORMAT: Format = Format { kind: "word vectors", magic: *b"LXMWORDS", version: 1 };

    /// Each word is its stem, its weight from 0 to 1, and its vector.
    pub fn new(mut words: Vec<(u32, f32, Vector)>) -> Self {
        words.sort_by_key(|&(stem, ..)| stem);
        words.dedup_by_key(|&mut (stem, ..)| stem);
        let row = |(.., vector): &(u32, f32, Vector)| {
            let levels = vector.unit().0.map(|value| (value / STEP + 8.0).clamp(0.0, 15.0) as u8);
            std::array::from_fn(|at| levels[at] | levels[at + WIDTH / 2] << 4)
        };
        Self {
            stems: Vec::from_iter(words.iter().map(|&(stem, ..)| stem)).into(),
            rows: Vec::from_iter(words.iter().map(row)).into(),
            weights: Vec::from_iter(words.iter().map(|(_, weight, _)| (255.0 * weight) as u8)).into(),
        }
    }

    /// The unit mean of the words of a term, and the share of them that have a vector.
    pub fn mean(&self, words: &[Word]) -> (Vector, f32) {
        let is_telling =
            |word: &&Word| word.shape() != Shape::Mark && !word.role().is_grammatical() && word.role() != Role::Of;
        let (mut sum, mut known, mut all) = (Vector::ZERO, 0.0, 0.0f32);
        for word in words.iter().filter(is_telling) {
            all += 1.0;
            if let Some((vector, weight)) = self.get(word.stem) {
                sum.add(&vector, 0.5 + 0.5 * weight);
                known += 1.0;
            }
        }
        (sum.unit(), known / all.max(1.0))
    }

    /// A word's vector, of about unit length, and its weight.
    #[inline]
    pub fn get(&self, stem: u32) -> Option<(Vector, f32)> {
        let at = first_at_least(&self.stems, u64::from(stem) << 32, |&stem| u64::from(stem) << 32);
        self.stems.get(at).filter(|&&found| found == stem)?;
        let (row, mut vector) = (&self.rows[at], Vector::ZERO);
        let (low, high) = vector.0.split_at_mut(WIDTH / 2);
        for ((low, high), byte) in low.iter_mut().zip(high).zip(row) {
            [*low, *high] = [byte & 15, byte >> 4].map(|level| (f32::from(level) - 7.5) * STEP);
        }
        Some((vector, f32::from(self.weights[at]) / 255.0))
    }
}

stored!(Vectors { stems, rows, weights }, |it| it.rows.len() == it.stems.len() && it.weights.len() == it.stems.len());
