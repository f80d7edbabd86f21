//! The hot loops of lexmine, in plain Rust that knows nothing of Node.
//!
//! Text arrives as [`text::Tokens`]. Long calls run on the current rayon pool, poll a [`Control`],
//! and give the same result on any number of threads.

mod control;
pub mod definitions;
mod error;
pub mod expansion;
pub mod index;
pub mod mining;
pub mod ppm;
pub mod rank;
pub mod store;
pub mod svm;
pub mod syntax;
pub mod text;

pub use control::Control;
pub use error::{Error, Result};
