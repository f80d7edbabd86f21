//! The definition classifier (Yan, Hashimoto and Torisawa), and what finds its terms and defining words.
//!
//! A sentence passes three stages, each costlier than the last:
//!
//! 1. The gate rules most sentences out from their words alone.
//! 2. The network reads the tagged sentence and marks its terms and defining words, unless it gives up at an exit.
//! 3. The SVM judges the likeliest terms in the parse, each masked, by emerging patterns and context features.
//!
//! The defining words are then extended, within their sentence and into its neighbours. A model that a user trains has
//! two rankers in place of the network.

mod blend;
mod candidates;
mod extent;
mod extraction;
mod features;
mod gate;
mod hypernym;
mod lexicon;
mod masking;
mod model;
mod naming;
mod neighbours;
mod network;
mod ranker;
mod reader;
mod request;
mod scoring;
mod training;
mod weights;
mod words;
mod workspace;

pub use blend::Blend;
pub use model::{Model, PatternSummary};
pub use network::{DefinitionNetwork, Inputs, Marks, Scratch as NetworkScratch, sentence_inputs};
pub use reader::GivenParse;
pub use request::{Found, Named, Request, Verdicts};
pub use training::{Confusion, Draft, Fitting, Fold, Label, Marked, Plan, TrainingSet};

pub use crate::terms::Span;

fn overlap(a: &Span, b: &Span) -> bool {
    a.start < b.end && b.start < a.end
}
