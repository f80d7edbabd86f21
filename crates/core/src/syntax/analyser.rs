//! The three stages of one language, and their file.

use std::ops::Range;

use rayon::prelude::*;

use super::parser::{Parser, State};
use super::segmenter::{self, Segmenter};
use super::tagger::Tagger;
use super::word_classes::WordClasses;
use super::words::{BatchWords, Word};
use super::{MAX_WORDS, Sentence, Tagged};
use crate::store::{Format, stored};
use crate::text::Tokens;
use crate::{Control, Error, Result};

/// Finds the words, parts of speech and dependency trees of one language.
#[derive(Debug)]
pub struct Analyser {
    pub(super) language: String,
    pub(super) classes: WordClasses,
    /// Absent where a token is a word.
    pub(super) segmenter: Option<Segmenter>,
    pub(super) tagger: Tagger,
    pub(super) parser: Parser,
}

/// An analyser at work on one batch. Threads share it, each with a [`Scratch`] of its own.
pub struct Prepared<'a> {
    analyser: &'a Analyser,
    text: BatchWords<'a>,
}

/// Memory that one thread reuses from sentence to sentence. It carries nothing from one call to the next.
#[derive(Default)]
pub struct Scratch {
    pub(super) words: Vec<Word>,
    state: State,
}

/// Sentences that a thread takes at a time.
const CHUNK: usize = 64;

impl Analyser {
    /// The `.analyser` file.
    pub const FORMAT: Format = Format { kind: "analyser", magic: *b"LXMANLYS", version: 1 };

    /// The code of its language, such as `en`.
    pub fn language(&self) -> &str {
        &self.language
    }

    /// Whether a word may be several tokens.
    pub fn joins_tokens(&self) -> bool {
        self.segmenter.is_some()
    }

    /// What plain text says of a word: its fine cluster, its broad cluster and how often it has a capital.
    pub fn classes(&self, word: &str) -> [u8; 3] {
        let entry = self.classes.get(super::words::key_of(word));
        [entry.fine(), entry.broad(), entry.case()].map(|class| class as u8)
    }

    /// Whether most words of a fine cluster are verbs.
    pub fn is_verbal(&self, cluster: u8) -> bool {
        self.tagger.is_verbal(cluster)
    }

    /// How common a word is in plain text, from 1 to 4; 0 if it is unknown.
    pub fn commonness(&self, word: &str) -> u8 {
        self.classes.get(super::words::key_of(word)).frequency() as u8
    }

    /// Finds the words of a batch and tags them.
    pub fn tag(&self, tokens: &Tokens, control: &Control) -> Result<Tagged> {
        let prepared = self.prepare(tokens);
        let chunks = in_chunks(tokens, control, |numbers| {
            let (mut tagged, mut sentence, mut scratch) = <(Tagged, Sentence, Scratch)>::default();
            for number in numbers {
                prepared.segment(number, &mut sentence);
                prepared.tag(&mut sentence, &mut scratch);
                tagged.items.extend(sentence.tagged());
                tagged.close();
            }
            Ok(tagged)
        })?;
        Ok(Tagged::concat(chunks))
    }

    /// Does the work that depends on a token's spelling alone, once for each distinct token.
    pub fn prepare<'a>(&'a self, tokens: &'a Tokens) -> Prepared<'a> {
        Prepared { analyser: self, text: BatchWords::new(tokens, &self.classes) }
    }

    /// The position at which each word of a batch ends.
    pub fn word_ends(&self, tokens: &Tokens, control: &Control) -> Result<Vec<u32>> {
        let prepared = self.prepare(tokens);
        let chunks = in_chunks(tokens, control, |numbers| {
            let (mut sentence, mut ends) = (Sentence::default(), Vec::new());
            for number in numbers {
                prepared.segment(number, &mut sentence);
                ends.extend(sentence.words.iter().map(|word| word.end));
            }
            Ok(ends)
        })?;
        Ok(chunks.concat())
    }

    /// Runs every stage on a batch. `word_ends`, ascending positions, take the place of the segmenter.
    pub fn analyse(&self, tokens: &Tokens, word_ends: Option<&[u32]>, control: &Control) -> Result<Vec<Sentence>> {
        let prepared = self.prepare(tokens);
        let chunks = in_chunks(tokens, control, |numbers| {
            let mut scratch = Scratch::default();
            let analyse = |number| {
                let mut sentence = Sentence::default();
                match word_ends {
                    Some(ends) => sentence.words = cut(tokens.sentence(number), ends),
                    None => prepared.segment(number, &mut sentence),
                }
                Error::check_limit("a sentence's word count", sentence.words.len(), MAX_WORDS)?;
                prepared.parse(&mut sentence, &mut scratch);
                Ok(sentence)
            };
            numbers.map(analyse).collect::<Result<Vec<_>>>()
        })?;
        Ok(chunks.into_iter().flatten().collect())
    }
}

/// Maps runs of sentence numbers in parallel, in order.
fn in_chunks<T: Send>(
    tokens: &Tokens,
    control: &Control,
    work: impl Fn(Range<usize>) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let count = tokens.sentence_count();
    let starts = (0..count).into_par_iter().step_by(CHUNK);
    let results: Vec<_> = starts.map(|at| control.check().and_then(|()| work(at..count.min(at + CHUNK)))).collect();
    // Gathered first, so that the error is the earliest on any number of threads.
    results.into_iter().collect()
}

/// The words that `ends` make of the tokens at `positions`.
fn cut(positions: Range<usize>, ends: &[u32]) -> Vec<Range<u32>> {
    let (mut start, last) = (positions.start as u32, positions.end as u32);
    let inner = ends[ends.partition_point(|&end| end <= start)..].iter().copied().take_while(|&end| end < last);
    let mut words = Vec::new();
    for end in inner.chain([last]) {
        if end > start {
            words.push(start..end);
            start = end;
        }
    }
    words
}

impl Prepared<'_> {
    /// Resets `sentence` to the words of the batch's sentence with this number.
    pub fn segment(&self, number: usize, sentence: &mut Sentence) {
        sentence.clear();
        let positions = self.text.tokens.sentence(number);
        segmenter::segment(self.analyser.segmenter.as_ref(), &self.text, positions, &mut sentence.words);
    }

    /// Fills the tags of a sentence that has its words.
    pub fn tag(&self, sentence: &mut Sentence, scratch: &mut Scratch) {
        let tagger = &self.analyser.tagger;
        self.text.describe(&sentence.words, &mut scratch.words);
        tagger.read(&scratch.words, &mut sentence.readings);
        sentence.tags.clear();
        sentence.tags.extend(sentence.readings.iter().map(|&reading| tagger.tag(reading)));
    }

    /// Fills the heads and relations of a sentence of at most [`MAX_WORDS`], and tags it first if that is still to do.
    pub fn parse(&self, sentence: &mut Sentence, scratch: &mut Scratch) {
        let count = sentence.words.len();
        assert!(count <= MAX_WORDS, "a sentence is too long to parse");
        if sentence.readings.len() == count && sentence.tags.len() == count {
            self.text.describe(&sentence.words, &mut scratch.words);
        } else {
            self.tag(sentence, scratch);
        }
        self.analyser.parser.parse(&scratch.words, sentence, &mut scratch.state);
    }
}

stored!(Analyser { language, classes, segmenter, tagger, parser });
