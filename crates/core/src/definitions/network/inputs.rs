//! What the network is told of a word. Training reads these same numbers, so a change here needs a new network.

use rayon::prelude::*;

use crate::definitions::Span;
use crate::definitions::lexicon::Lexeme;
use crate::definitions::reader::{Cursor, Reader};
use crate::definitions::weights::slot;
use crate::definitions::words::ModelWord;
use crate::syntax::{Analyser, Tag};
use crate::text::{Tokens, flag};

/// The table of spellings has a row for each tag, then two for each shape, then the hashed beginnings and endings.
const SHAPES_FROM: usize = Tag::ALL.len();
const BEGINNINGS_FROM: usize = 64;
const ENDINGS_FROM: usize = 3072;
pub const SPELLING_ROWS: usize = 6144;

#[derive(Clone, Copy, Debug)]
pub struct Inputs {
    /// The hash of the word in lower case.
    pub form: u32,
    /// Rows of the table of spellings.
    pub spelling: [u32; 4],
}

impl Inputs {
    pub(in crate::definitions) fn all(words: &[ModelWord]) -> Vec<Self> {
        words.iter().map(Self::of).collect()
    }

    fn of(word: &ModelWord) -> Self {
        let rows = [
            word.tag as usize,
            SHAPES_FROM + 2 * word.shape as usize + usize::from(word.flags & flag::SPACE_BEFORE),
            BEGINNINGS_FROM + scattered(word.lexeme.prefix, ENDINGS_FROM - BEGINNINGS_FROM),
            ENDINGS_FROM + scattered(word.lexeme.suffix, SPELLING_ROWS - ENDINGS_FROM),
        ];
        Self { form: word.lexeme.form, spelling: rows.map(|row| row as u32) }
    }
}

/// The last letter hardly reaches the high bits of a hash, which pick the slot, until it is mixed once more.
fn scattered(hash: u32, slots: usize) -> usize {
    slot(hash.wrapping_mul(0x9e37_79b1), slots)
}

/// For each sentence of a batch, the tokens and the inputs of each word.
pub fn sentence_inputs(analyser: &Analyser, tokens: &Tokens) -> Vec<Vec<(Span, Inputs)>> {
    let reader = Reader::new(analyser, tokens, Lexeme::unknown);
    let read = |cursor: &mut Cursor, sentence| {
        reader.segment(sentence, None, std::iter::empty(), cursor);
        reader.tag(cursor);
        cursor.words.iter().enumerate().map(|(at, word)| (cursor.tokens_of(&(at..at + 1)), Inputs::of(word))).collect()
    };
    (0..tokens.sentence_count()).into_par_iter().map_init(Cursor::default, read).collect()
}
