//! Training: a [`TrainingSet`] of parsed sentences, a [`Draft`] of masked samples drawn from it, then the model.
//!
//! A label is *checked* if somebody read the sentence, and *presumed* if it follows from where the sentence stood,
//! as for the first of an article.

mod adaptation;
mod classifier;
mod draft;
mod exits;
mod gate;
mod rankers;
mod sentences;
mod set;

pub use classifier::Fitting;
pub use draft::{Confusion, Draft, Fold, Plan};
pub use set::{Label, Marked, TrainingSet};

/// A fixed pseudo-random number for an index, so that a split or a sample never depends on the order of work.
fn scramble(index: usize, salt: u64) -> u64 {
    fastrand::Rng::with_seed((index as u64) << 8 | salt).u64(..)
}

/// A table of hashed weights grows with the examples, up to what a core's cache holds.
fn table_size(examples: usize, slots_an_example: usize, most: usize) -> usize {
    (examples * slots_an_example).next_power_of_two().clamp(1 << 12, most)
}
