//! Cheap forecasts of a sentence's score. Each caps that score, so giving up on a sentence whose cap is under the
//! threshold changes no answer.

use super::candidates::most_stress;
use super::features::gate::gate;
use super::network::Summary;
use super::weights::Weights;
use super::words::ModelWords;
use crate::Result;
use crate::learn::logistic;
use crate::simd::vectorised;
use crate::store::{Decoder, Encoder, Stored, stored};
use crate::svm::Sigmoid;

/// What is known of a sentence's score before it is parsed.
#[derive(Clone, Copy)]
pub struct Bound {
    /// The most that it may score.
    pub cap: f32,
    pub estimate: f32,
}

impl Bound {
    pub const NOTHING: Self = Self { cap: 0.0, estimate: 0.0 };
    pub const ANYTHING: Self = Self { cap: 1.0, estimate: 0.0 };

    /// Takes a later stage's estimate, and the lower of the two caps.
    pub fn tighten(&mut self, other: Self) {
        *self = Self { cap: self.cap.min(other.cap), ..other };
    }
}

/// A linear classifier of untagged sentences.
#[derive(Clone)]
pub(super) struct Gate {
    pub weights: Weights,
    pub scale: Scale,
    /// Where the network may give up: one after each of its first layers.
    pub exits: Vec<Exit>,
}

/// A linear classifier of what the network has made of a sentence so far.
#[derive(Clone)]
pub(super) struct Exit {
    /// One for each byte of a [`Summary`].
    pub weights: Vec<i16>,
    pub scale: Scale,
}

/// Turns a classifier's sum of weights into a [`Bound`].
#[derive(Clone, Copy)]
pub(super) struct Scale {
    pub cap: Sigmoid,
    /// The probability, for sentences that go no further.
    pub estimate: Sigmoid,
}

impl Gate {
    /// `features` is a buffer.
    pub fn bound(&self, words: &ModelWords, features: &mut Vec<u32>) -> Bound {
        gate(words, features);
        self.scale.bound(self.weights.sum(features), most_stress(words))
    }
}

impl Scale {
    /// `stress` is the most that markup may add to the log-odds.
    pub fn bound(self, sum: f32, stress: f32) -> Bound {
        let cap = logistic(self.cap.log_odds(sum) + stress);
        Bound { cap, estimate: self.estimate.probability(sum) }
    }
}

impl Exit {
    /// Weights are stored as integers, multiplied by this.
    pub const PARTS: f32 = 65536.0;

    pub fn sum(weights: &[i16], summary: &Summary) -> f32 {
        vectorised(
            #[inline(always)]
            || {
                let mut sum = 0i32;
                for (&weight, &byte) in weights.iter().zip(summary.bytes()) {
                    sum = sum.wrapping_add(i32::from(weight) * i32::from(byte));
                }
                sum as f32 / Self::PARTS
            },
        )
    }
}

impl Stored for Gate {
    fn encode(&self, out: &mut Encoder) -> Result<()> {
        self.weights.encode(out)?;
        self.scale.encode(out)?;
        out.value(self.exits.len() as u8)?;
        self.exits.iter().try_for_each(|exit| out.slice(&exit.weights).and_then(|()| exit.scale.encode(out)))
    }

    fn decode(input: &mut Decoder) -> Result<Self> {
        let (weights, scale) = (Weights::decode(input)?, Scale::decode(input)?);
        let count = if input.version() < 3 { 0 } else { input.value::<u8>()? };
        let exits = (0..count).map(|_| Ok(Exit { weights: input.vec()?, scale: Scale::decode(input)? }));
        let exits: Vec<Exit> = exits.collect::<Result<_>>()?;
        input.require(exits.iter().all(|exit| exit.weights.len() == Summary::LENGTH))?;
        Ok(Self { weights, scale, exits })
    }
}

stored!(Scale { cap, estimate });
