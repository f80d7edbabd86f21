//! Cheap forecasts of a sentence's score. Each caps that score, so giving up on a sentence whose cap is under the
//! threshold changes no answer.

use super::network::Summary;
use super::scoring::{Bound, probability};
use super::weights::Weights;
use crate::Result;
use crate::store::{Decoder, Encoder, Stored};
use crate::svm::Sigmoid;

/// A linear classifier of untagged sentences.
#[derive(Clone)]
pub(super) struct Gate {
    pub weights: Weights,
    pub scale: Scale,
    /// One for each of the network's first layers.
    pub exits: Vec<Exit>,
}

/// A linear classifier of what the network has made of a sentence so far.
#[derive(Clone)]
pub(super) struct Exit {
    /// One for each byte of a [`Summary`].
    pub weights: Vec<i16>,
    pub scale: Scale,
}

/// What a sum of weights means.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    pub cap: Sigmoid,
    /// The probability, for sentences that go no further.
    pub estimate: Sigmoid,
}

impl Scale {
    /// `stress` is the most that markup may add to the log-odds.
    pub fn bound(self, sum: f32, stress: f32) -> Bound {
        let cap = probability(self.cap.slope * sum + self.cap.intercept + stress);
        Bound { cap, estimate: self.estimate.probability(sum) }
    }
}

impl Exit {
    /// A weight is stored in this many parts of one.
    pub const PARTS: f32 = 65536.0;

    pub fn sum(weights: &[i16], summary: &Summary) -> f32 {
        let products = weights.iter().zip(summary.bytes()).map(|(&weight, &byte)| i32::from(weight) * i32::from(byte));
        products.fold(0, i32::wrapping_add) as f32 / Self::PARTS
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
        Ok(Self { weights, scale, exits: exits.collect::<Result<_>>()? })
    }
}

impl Stored for Scale {
    fn encode(&self, out: &mut Encoder) -> Result<()> {
        self.cap.encode(out)?;
        self.estimate.encode(out)
    }

    fn decode(input: &mut Decoder) -> Result<Self> {
        Ok(Self { cap: Sigmoid::decode(input)?, estimate: Sigmoid::decode(input)? })
    }
}
