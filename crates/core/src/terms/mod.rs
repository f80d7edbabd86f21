//! What a term is. The index, definitions, the glossary and tagging all take it from here.
//!
//! A [`Mention`] is a span of one tagged sentence that could be a term. A term is the mentions that share one [`Key`].

mod abbreviations;
mod analysis;
mod closed;
mod dictionary;
mod fold;
mod key;
mod mentions;
mod spellings;
mod vectors;
mod word;

pub use abbreviations::{Abbreviation, abbreviates, find_abbreviations};
pub use analysis::Analysis;
pub use closed::Role;
pub use dictionary::{Dictionary, Match};
pub use fold::fold_term;
pub use key::{Key, WordKey};
pub use mentions::{MAX_WORDS, Mention, Setting, Standing, Support, find_mentions};
pub use spellings::Spellings;
pub use vectors::{Vector, Vectors};
pub use word::{Shape, SpellingId, Word, Words, head_of};

/// A range of a sentence's words or of a batch's tokens, end exclusive.
pub type Span = std::ops::Range<usize>;
