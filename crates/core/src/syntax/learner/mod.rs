//! The one learner of all three stages: a network with a single hidden layer over sparse features.
//!
//! Every feature owns a row of `WIDTH` weights. A decision adds up its features' rows, drops the negative sums, and
//! scores each class by a dot product (Chen and Manning 2014, with the embedding and the first layer folded into one
//! table). The hidden layer finds the conjunctions that a linear model needs millions of features for.

mod columns;
mod lossy_map;
mod network;
mod trainer;

pub use columns::Columns;
pub use lossy_map::LossyMap;
pub use network::Network;
pub use trainer::{Learner, Schedule, train};

/// Hashes a pair. Saved models depend on it.
#[inline(always)]
pub fn join(first: u32, second: u32) -> u32 {
    (first.rotate_left(13) ^ second).wrapping_add(0x7F4A_7C15).wrapping_mul(0x9E37_79B1).rotate_left(16)
        ^ first.wrapping_mul(0x85EB_CA6B)
}

/// A decision's features are an array of values. The same value at another place in it is another feature.
#[inline(always)]
fn feature(place: usize, value: u32) -> u32 {
    value.wrapping_add((place as u32).wrapping_mul(0x632B_E5AB))
}
