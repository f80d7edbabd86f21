//! A linear SVM over sparse binary rows, and Platt's map from its margins to probabilities.

mod rows;
mod sigmoid;
mod solver;

pub use rows::Rows;
pub use sigmoid::Sigmoid;
pub use solver::{Model, Settings, train};
