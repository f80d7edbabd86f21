//! A batch of tokenized sentences, the unit in which text enters the core.

use std::ops::Range;

use super::Strings;
use crate::{BadArgument, Result};

/// Bits of [`Tokens::flags`]; `src/text/tokens.ts` sets them.
pub mod flag {
    pub const SPACE_BEFORE: u8 = 1;
    pub const STRONG: u8 = 1 << 1;
    pub const EMPHASIS: u8 = 1 << 2;
    pub const DEFINITION: u8 = 1 << 3;
    /// The marks by which an author stresses a term.
    pub const STRESS: u8 = STRONG | EMPHASIS | DEFINITION;
    pub const CODE: u8 = 1 << 4;
    pub const LINK: u8 = 1 << 5;
    /// The first token of a marked run, which tells adjacent runs apart.
    pub const MARK_START: u8 = 1 << 6;
}

/// Sentences of one language. Japanese and Chinese have one token a character, except for runs of Latin letters
/// and digits. Ids are local to the batch, so work that depends on the word alone is done once for each id.
#[derive(Clone, Debug, Default)]
pub struct Tokens {
    /// The user's own characters, by id; all distinct.
    pub spellings: Strings,
    /// Each spelling normalised (width, quotes, Chinese script), with its case kept; not distinct.
    pub words: Strings,
    pub ids: Vec<u32>,
    /// One set of [`flag`]s a token.
    pub flags: Vec<u8>,
    /// The token at which each sentence ends: ascending. A sentence may be empty.
    pub sentence_ends: Vec<u32>,
}

impl Tokens {
    /// Checks the invariants that the other methods rely on.
    pub fn validated(self) -> Result<Self> {
        let consistent = self.spellings.len() == self.words.len()
            && self.flags.len() == self.ids.len()
            && self.ids.iter().max().is_none_or(|&id| (id as usize) < self.words.len())
            && self.sentence_ends.is_sorted()
            && self.sentence_ends.last().map_or(0, |&end| end as usize) == self.ids.len();
        if consistent { Ok(self) } else { Err(BadArgument::Inconsistent { what: "the token batch" }.into()) }
    }

    pub fn sentence_count(&self) -> usize {
        self.sentence_ends.len()
    }

    /// The positions of a sentence's tokens.
    pub fn sentence(&self, sentence: usize) -> Range<usize> {
        let start = if sentence == 0 { 0 } else { self.sentence_ends[sentence - 1] };
        start as usize..self.sentence_ends[sentence] as usize
    }

    /// The normalised word at a position.
    pub fn word(&self, position: usize) -> &str {
        self.words.get(self.ids[position])
    }
}
