//! What a model is asked about a batch, and what it answers.

use std::collections::HashMap;

use super::Span;
use super::reader::GivenParse;
use crate::syntax::Tag;
use crate::text::Tokens;

pub struct Request {
    pub tokens: Tokens,
    /// By sentence: the tokens of the one term to judge.
    pub terms: HashMap<usize, Span>,
    /// By sentence: the tokens of a term that the document's layout defines.
    pub stated: HashMap<usize, Span>,
    pub parses: HashMap<usize, GivenParse>,
    /// By sentence: whether it goes on with the block of the one before. Absent if the sentences are no running text.
    pub runs_on: Option<Vec<bool>>,
    /// Definitions are marked from this score up.
    pub threshold: f32,
    /// A sentence that cannot reach this score is not parsed, and its score is an estimate.
    pub floor: f32,
}

/// A definition, in tokens of the batch.
pub struct Found {
    pub sentence: usize,
    pub score: f32,
    pub term: Named,
    /// In running text, it may lie in or reach into a neighbouring sentence.
    pub definition: Span,
    pub hypernym: Option<Span>,
}

#[derive(Default)]
pub struct Verdicts {
    /// By sentence: the score of its best candidate.
    pub scores: Vec<f32>,
    /// In order of sentence, and within one best first.
    pub found: Vec<Found>,
    /// The stated terms, each with its sentence, in order.
    pub stated: Vec<(usize, Named)>,
}

/// A defined term, in tokens of the batch.
#[derive(Clone, Debug)]
pub struct Named {
    pub span: Span,
    /// The tag of each word.
    pub tags: Vec<Tag>,
    /// Its abbreviation, or its long form if it is the abbreviation, where the sentence gives one.
    pub alias: Option<Span>,
}

impl Named {
    pub(super) fn new(span: Span) -> Self {
        Self { span, tags: Vec::new(), alias: None }
    }
}
