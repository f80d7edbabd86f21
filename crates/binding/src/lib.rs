//! The Node-API face of the core: converts typed arrays, schedules jobs and maps errors. No logic lives here.

pub mod decoding;
pub mod decompression;
pub mod definitions;
mod error;
pub mod index;
pub mod job;
pub mod mining;
pub mod ppm;
pub mod rank;
pub mod student;
pub mod svm;
pub mod syntax;
pub mod terms;
pub mod text;
pub mod training;
