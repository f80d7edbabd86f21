//! Fitted rankers: a table of named features, and a small network that turns each row into log-odds.

mod network;
mod table;
mod trainer;

pub use network::Network;
pub use table::{Column, Table};
pub use trainer::{Group, Schedule, fit};

/// The probability with these log-odds.
#[inline]
pub fn logistic(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// The inverse of [`logistic`].
pub fn log_odds(probability: f32) -> f32 {
    (probability / (1.0 - probability)).ln()
}

/// The positions of some scores, the highest first.
pub fn best_first(scores: &[f32]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..scores.len()).collect();
    order.sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));
    order
}
