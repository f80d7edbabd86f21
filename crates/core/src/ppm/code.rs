//! What PPMD charges for a token, an escape and a literal.

use std::sync::LazyLock;

use crate::{BadArgument, Error, Result};

pub(super) const MAX_ORDER: usize = 8;

/// What the paper leaves to the user of the model.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// The longest context, in tokens: at most [`MAX_ORDER`].
    pub(super) order: usize,
    /// The cost of a token that no context has seen: positive and finite.
    pub(super) literal_bits: f64,
}

impl Settings {
    pub fn new(order: usize, literal_bits: f64) -> Result<Self> {
        Error::check_limit("the order", order, MAX_ORDER)?;
        if !(literal_bits > 0.0 && literal_bits.is_finite()) {
            return Err(BadArgument::out_of_range("literalBits", "a positive number", literal_bits));
        }
        Ok(Self { order, literal_bits })
    }
}

/// `-log2((c - 1/2) / n)`: a token that followed its context on `c` of `n` occasions.
#[inline]
pub(super) fn token_bits(c: u32, n: u32) -> f64 {
    1.0 + log2(n) - log2(2 * c - 1)
}

/// `-log2((d / 2) / n)`: leaving a context that `d` distinct tokens followed. Free if it was never seen.
#[inline]
pub(super) fn escape_bits(d: u32, n: u32) -> f64 {
    if n == 0 { 0.0 } else { 1.0 + log2(n) - log2(d) }
}

#[inline]
fn log2(count: u32) -> f64 {
    static SMALL: LazyLock<[f64; 128]> = LazyLock::new(|| std::array::from_fn(|count| (count as f64).log2()));
    SMALL.get(count as usize).copied().unwrap_or_else(|| f64::from(count).log2())
}
