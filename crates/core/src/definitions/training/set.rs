//! Parsed training sentences, at 12 bytes a word.

use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;

use crate::definitions::Span;
use crate::definitions::extraction::CHUNK;
use crate::definitions::lexicon::{self, Lexeme, Lexicon};
use crate::definitions::reader::{Cursor, Reader, is_judged};
use crate::definitions::words::{ModelWord, ModelWords, Shape};
use crate::syntax::{Analyser, Relation, Tag};
use crate::text::{Interner, Tokens};
use crate::{BadArgument, Control, Result};

/// A term and, where known, its defining words.
#[derive(Clone, Debug)]
pub struct Marked {
    pub term: Span,
    pub definition: Option<Span>,
}

/// What is known of a sentence.
#[derive(Clone, Debug)]
pub struct Label {
    pub is_definition: bool,
    pub is_checked: bool,
    /// The cost of getting it wrong. At 0 the label is ignored, and only the lexicon and the gate learn from the text.
    pub weight: f32,
    /// The terms that it defines or, if it is no definition, those that it only mentions.
    pub terms: Box<[Marked]>,
}

#[derive(Clone, Copy)]
struct PackedWord {
    id: u32,
    head: u16,
    tag: Tag,
    relation: Relation,
    shape: Shape,
    flags: u8,
}

#[derive(Clone)]
pub(super) struct Example {
    batch: u32,
    words: Range<u32>,
    /// Its spans count words.
    pub label: Label,
}

#[derive(Clone)]
pub struct TrainingSet {
    pub(super) analyser: Arc<Analyser>,
    /// Every folded word, and by its id how often it occurs.
    spellings: Interner,
    counts: Vec<u32>,
    /// One block a batch, so that growing never copies or doubles the whole.
    batches: Vec<Box<[PackedWord]>>,
    pub(super) examples: Vec<Example>,
}

/// A parsed sentence, with the tokens of each word.
type Parsed = (Vec<(ModelWord, Span)>, Label);

impl TrainingSet {
    pub fn new(analyser: Arc<Analyser>) -> Self {
        let (spellings, counts, batches, examples) = Default::default();
        Self { analyser, spellings, counts, batches, examples }
    }

    /// Parses and adds a batch. The labels, one a sentence, have their spans in its tokens.
    pub fn add(&mut self, tokens: &Tokens, labels: Vec<Label>, control: &Control) -> Result<()> {
        if labels.len() != tokens.sentence_count() {
            return Err(BadArgument::Inconsistent { what: "the number of labels" }.into());
        }
        let analyser = Arc::clone(&self.analyser);
        let reader = Reader::new(&analyser, tokens, |_| Lexeme::default());
        let sentences = labels.into_par_iter().enumerate().with_min_len(CHUNK);
        let parsed = sentences.map_init(Cursor::default, |cursor, (index, label)| parse(&reader, index, label, cursor));
        let parsed: Vec<Parsed> = parsed.flatten().collect();
        control.check()?;

        let mut spelling = String::new();
        let mut id_of_token = vec![None; tokens.words.len()];
        let mut packed = Vec::with_capacity(tokens.ids.len());
        for (words, label) in parsed {
            let start = packed.len() as u32;
            for (ModelWord { head, tag, relation, shape, flags, .. }, span) in words {
                let mut intern = || {
                    lexicon::fold(span.clone().map(|token| tokens.word(token)), &mut spelling);
                    self.spellings.intern(&spelling)
                };
                let cached = &mut id_of_token[tokens.ids[span.start] as usize];
                let id = if span.len() == 1 { *cached.get_or_insert_with(intern) } else { intern() };
                self.counts.resize(self.spellings.strings().len(), 0);
                self.counts[id as usize] = self.counts[id as usize].saturating_add(1);
                packed.push(PackedWord { id, head, tag, relation, shape, flags });
            }
            self.examples.push(Example { batch: self.batches.len() as u32, words: start..packed.len() as u32, label });
        }
        self.batches.push(packed.into());
        Ok(())
    }

    pub(super) fn lexicon(&self) -> Lexicon {
        Lexicon::from_counts(self.spellings.strings().iter().zip(self.counts.iter().copied()), &self.analyser)
    }

    /// What [`read`](Self::read) needs to show sentences through a lexicon.
    pub(super) fn lexemes(&self, lexicon: &Lexicon) -> Vec<Lexeme> {
        self.spellings.strings().iter().map(|word| lexicon.lexeme(word)).collect()
    }

    pub(super) fn read(&self, example: usize, lexemes: &[Lexeme], words: &mut ModelWords) {
        let Example { batch, words: Range { start, end }, .. } = self.examples[example];
        let unpack = |&PackedWord { id, head, tag, relation, shape, flags }: &PackedWord| ModelWord {
            head,
            tag,
            relation,
            ..ModelWord::new(lexemes[id as usize], shape, flags)
        };
        words.refill(self.batches[batch as usize][start as usize..end as usize].iter().map(unpack));
        words.link();
    }
}

/// Leaves out a sentence that extraction would not judge.
fn parse(reader: &Reader<impl Fn(&str) -> Lexeme>, index: usize, label: Label, cursor: &mut Cursor) -> Option<Parsed> {
    if !is_judged(reader.tokens, index) {
        return None;
    }
    reader.segment(index, None, label.terms.iter().flat_map(|marked| [marked.term.start, marked.term.end]), cursor);
    reader.parse(cursor);
    let in_words = |Marked { term, definition }: &Marked| {
        Some(Marked {
            term: cursor.words_of(term)?,
            definition: definition.as_ref().and_then(|span| cursor.words_of(span)),
        })
    };
    let terms = label.terms.iter().filter_map(in_words).collect();
    let words =
        cursor.words.iter().enumerate().map(|(position, &word)| (word, cursor.tokens_of(&(position..position + 1))));
    Some((words.collect(), Label { terms, ..label }))
}
