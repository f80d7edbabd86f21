//! What the analyser finds in a sentence.

use std::ops::Range;

use super::{Relation, Tag};
use crate::Lists;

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

/// The tagged words of each sentence of a batch.
pub type Tagged = Lists<Vec<TaggedWord>>;

#[derive(Clone, Copy, Debug)]
pub struct TaggedWord {
    /// The positions of its first token, and of the token after it.
    pub tokens: [u32; 2],
    pub tag: Tag,
    pub reading: Reading,
}

impl Sentence {
    /// The words of a sentence that has its tags. Another parser's have no readings, and get the default.
    pub fn tagged(&self) -> impl Iterator<Item = TaggedWord> {
        self.words.iter().zip(&self.tags).enumerate().map(|(at, (word, &tag))| TaggedWord {
            tokens: [word.start, word.end],
            tag,
            reading: self.readings.get(at).copied().unwrap_or_default(),
        })
    }

    /// Replaces the sentence with one that has been tagged before.
    pub fn restore(&mut self, words: &[TaggedWord]) {
        self.clear();
        self.words.extend(words.iter().map(|word| word.tokens[0]..word.tokens[1]));
        self.tags.extend(words.iter().map(|word| word.tag));
        self.readings.extend(words.iter().map(|word| word.reading));
    }

    /// Empties the sentence and keeps its memory.
    pub fn clear(&mut self) {
        self.words.clear();
        self.tags.clear();
        self.heads.clear();
        self.relations.clear();
        self.readings.clear();
    }
}
