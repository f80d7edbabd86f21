//! Words that may define a term, and where in an index they stand.

use std::ops::Range;

use crate::index::{Index, Passage, Place, Window};

/// No sentence that is judged has more words on one side of its term.
pub(super) const SENTENCE_REACH: usize = 512;

/// In the order of `DEFINITION_ORIGINS` in `src/definitions/definition.ts`, and then the answers to [`Question`]s.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Sentence,
    List,
    Glossary,
    Clause,
    Abbreviation,
    Answer,
}

impl Origin {
    pub const ALL: [Self; 6] =
        [Self::Sentence, Self::List, Self::Glossary, Self::Clause, Self::Abbreviation, Self::Answer];

    /// Whether the text itself says that this is a definition.
    pub fn is_declared(self) -> bool {
        matches!(self, Self::Glossary | Self::Clause)
    }
}

#[derive(Clone, Debug)]
pub struct Statement {
    /// The term and its other name, or an empty one; normalised.
    pub names: [String; 2],
    pub language: String,
    pub origin: Origin,
    /// The probability that it is a definition, and whether that passes its model's threshold.
    pub score: f32,
    pub is_sure: bool,
    /// The text before the term, the term as written, and the rest.
    pub sentence: [String; 3],
    pub definition: String,
    /// Whether the defining words come after the term.
    pub follows: bool,
    /// The kind of thing that it says the term is, or nothing; normalised.
    pub hypernym: String,
    /// Where its term and its defining words stand, if the index has its text.
    pub(super) place: Option<Place>,
    pub(super) defining: Range<usize>,
}

/// A mention whose sentence might define its term, though no statement says so. The definition model is to judge it.
#[derive(Clone, Debug)]
pub struct Question {
    /// A position among the headwords that were asked about.
    pub headword: usize,
    pub language: String,
    /// The sentence, and the UTF-16 offsets of the term in it.
    pub passage: Passage,
    pub term: [u32; 2],
    pub(super) place: Place,
}

impl Question {
    pub(super) fn new(index: &Index, headword: usize, place: Place) -> Self {
        let (text, mut window) = (&index.text, Window::default());
        text.read(place, SENTENCE_REACH, &mut window);
        let length = |words| text.spellings.spell(words).encode_utf16().count() as u32;
        let end = length(&window.all[..window.mention.end]);
        let block = text.blocks[text.block_at(place.start())];
        Self {
            headword,
            language: text.languages.get(block.language.into()).into(),
            passage: Passage {
                document: text.document_at(place.start()),
                block,
                text: text.spellings.spell(&window.all),
            },
            term: [end - length(window.own()), end],
            place,
        }
    }

    /// `answer` is what the model made of it.
    pub fn answered(&self, index: &Index, answer: Statement) -> (usize, Statement) {
        let mut answer = Statement { origin: Origin::Answer, place: Some(self.place), ..answer };
        answer.settle(&index.text, index.text.sentence_start(self.place));
        (self.headword, answer)
    }
}

impl Statement {
    /// Whether its model takes it for a definition, and not only for a long form.
    pub(super) fn defines(&self) -> bool {
        self.is_sure && self.origin != Origin::Abbreviation
    }

    /// Reads what `src/glossary/statements.ts` packs: for each, eight texts that end in a NUL, and four numbers.
    pub fn unpack(texts: &str, numbers: &[f32]) -> Vec<Self> {
        let mut texts = texts.split('\0').map(String::from);
        let mut next = || texts.next().unwrap_or_default();
        let statement = |&[origin, score, is_sure, follows]: &[f32; 4]| Self {
            names: [next(), next()],
            hypernym: next(),
            language: next(),
            sentence: [next(), next(), next()],
            definition: next(),
            origin: Origin::ALL.get(origin as usize).copied().unwrap_or(Origin::Sentence),
            score,
            is_sure: is_sure != 0.0,
            follows: follows != 0.0,
            place: None,
            defining: 0..0,
        };
        numbers.as_chunks().0.iter().map(statement).collect()
    }
}
