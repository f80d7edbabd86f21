//! The analyser: a word segmenter, a part-of-speech tagger and a labelled dependency parser.
//!
//! Each stage makes greedy decisions from left to right with one small network of the shared `learner`, so its cost
//! is linear in the sentence's length.

// Loops over fixed-width rows go by index: `zip` hides their length from the optimiser unless it happens to be inlined.
#![allow(clippy::needless_range_loop)]

mod agreement;
mod analyser;
mod grafts;
mod labels;
mod learner;
mod parser;
mod segmenter;
mod sentence;
mod tagger;
mod training;
mod treebank;
mod word_classes;
mod words;

pub use analyser::{Analyser, Prepared, Scratch};
pub use labels::{Relation, Tag};
pub use sentence::{MAX_WORDS, ROOT, Reading, Sentence, Tagged, TaggedWord};
pub use treebank::{Annotation, Treebank};
