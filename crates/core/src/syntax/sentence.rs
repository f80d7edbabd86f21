//! What the analyser finds in a sentence.

use std::ops::Range;

use super::{Relation, Tag};

/// The head of the one word in a sentence that depends on no other.
pub const ROOT: u16 = u16::MAX;

/// The most words in a sentence that is parsed or trained on.
pub const MAX_WORDS: usize = 4096;

/// A sentence, filled stage by stage. Each list is empty until its stage has run, then has one entry a word.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sentence {
    /// The positions of each word's tokens in the batch; never empty.
    pub words: Vec<Range<u32>>,
    /// Each word's part of speech.
    pub tags: Vec<Tag>,
    /// The index of each word's head, or [`ROOT`]. Together they form a tree.
    pub heads: Vec<u16>,
    /// Each word's relation to its head.
    pub relations: Vec<Relation>,
    /// What the tagger tells the parser. Leave it empty in a sentence that another parser analysed.
    pub readings: Vec<Reading>,
}

/// The tagger's view of a word, in the treebank's own finer tags, which mean nothing outside one analyser.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reading {
    pub(super) best: u8,
    /// The runner-up if it came close, else `best` again. It lets the parser recover from a wrong tag.
    pub(super) rival: u8,
}

impl Sentence {
    /// Empties the sentence and keeps its memory.
    pub fn clear(&mut self) {
        self.words.clear();
        self.tags.clear();
        self.heads.clear();
        self.relations.clear();
        self.readings.clear();
    }
}
