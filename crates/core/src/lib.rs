//! The hot loops of lexmine, in plain Rust that knows nothing of Node.
//!
//! Text arrives as [`text::Tokens`]. Long calls run on the current rayon pool, poll a [`Control`],
//! and give the same result on any number of threads.

mod control;
pub mod definitions;
mod error;
pub mod expansion;
pub mod glossary;
mod ids;
pub mod index;
pub mod learn;
mod lists;
pub mod mining;
pub mod ppm;
pub mod rank;
mod search;
mod simd;
pub mod store;
pub mod svm;
pub mod syntax;
pub mod terminology;
pub mod terms;
pub mod text;

pub use control::Control;
pub use error::{BadArgument, BadInput, Error, Result};
pub use lists::{FixedLists, Lists};
