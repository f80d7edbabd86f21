//! Annotated sentences to train on.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use super::tagger::MAX_FINE_TAGS;
use super::words::{BatchWords, Word};
use super::{MAX_WORDS, ROOT, Relation, Tag};
use crate::text::Tokens;
use crate::{BadArgument, BadInput, Error, Result};

/// A word of a treebank.
#[derive(Clone, Copy, Debug)]
pub struct Annotation<'a> {
    /// The position in the batch at which it ends. It starts where the word before it ends.
    pub end: u32,
    /// Its universal part of speech.
    pub tag: &'a str,
    /// The treebank's own, finer part of speech.
    pub fine_tag: &'a str,
    /// The number of its head in the sentence, from 1; 0 for the root.
    pub head: u32,
    /// Its relation to the head; `dep` stands in for one that is not universal.
    pub relation: &'a str,
}

/// A sentence with the right answers; never empty.
#[derive(Default)]
pub(super) struct Example {
    pub spans: Vec<Range<u32>>,
    pub fine_tags: Vec<u8>,
    pub heads: Vec<u16>,
    pub relations: Vec<Relation>,
}

impl Example {
    pub fn push(&mut self, span: Range<u32>, fine_tag: u8, head: Option<usize>, relation: Relation) {
        self.spans.push(span);
        self.fine_tags.push(fine_tag);
        self.heads.push(head.map_or(ROOT, |head| head as u16));
        self.relations.push(relation);
    }

    pub fn head(&self, word: usize) -> Option<usize> {
        Some(self.heads[word]).filter(|&head| head != ROOT).map(usize::from)
    }

    /// The positions of its tokens, in a sentence that is not a graft.
    pub fn positions(&self) -> Range<usize> {
        self.spans[0].start as usize..self.spans[self.spans.len() - 1].end as usize
    }
}

/// An example with the descriptions of its words.
pub(super) struct Described<'a> {
    pub example: &'a Example,
    pub words: Vec<Word>,
}

impl<'a> Described<'a> {
    pub fn new(text: &BatchWords, example: &'a Example) -> Self {
        let mut words = Vec::new();
        text.describe(&example.spans, &mut words);
        Self { example, words }
    }
}

/// Tokenized sentences with their words, tags and trees.
pub struct Treebank {
    pub(super) tokens: Tokens,
    pub(super) examples: Vec<Example>,
    /// The universal tag of each fine tag.
    pub(super) tags: Vec<Tag>,
}

/// A treebank needs a segmenter when more than one word in this many has several tokens.
const WORDS_PER_COMPOSITE: usize = 20;

impl Treebank {
    /// `words` must cover the tokens in order, and none may cross the end of a sentence.
    pub fn new(tokens: Tokens, words: &[Annotation]) -> Result<Self> {
        let FineTags { numbers, tags } = FineTags::of(words)?;
        let mut examples = Vec::new();
        let mut rest = words;
        for positions in (0..tokens.sentence_count()).map(|it| tokens.sentence(it)).filter(|it| !it.is_empty()) {
            let count = rest.iter().position(|word| word.end as usize == positions.end).ok_or_else(inconsistent)? + 1;
            Error::check_limit("a sentence's word count", count, MAX_WORDS)?;
            let (mut example, mut start) = (Example::default(), positions.start as u32);
            for word in &rest[..count] {
                if word.end <= start || word.head as usize > count {
                    return Err(inconsistent());
                }
                let relation =
                    Relation::from_name(word.relation).filter(|&it| it != Relation::Root).unwrap_or(Relation::Dep);
                let head = (word.head as usize).checked_sub(1);
                example.push(start..word.end, numbers[&(word.tag, word.fine_tag)], head, relation);
                start = word.end;
            }
            examples.push(example);
            rest = &rest[count..];
        }
        if examples.is_empty() {
            return Err(BadInput::EmptyTreebank.into());
        }
        Ok(Self { tokens, examples, tags })
    }

    pub(super) fn needs_segmenter(&self) -> bool {
        let spans = || self.examples.iter().flat_map(|example| &example.spans);
        spans().filter(|span| span.len() > 1).count() * WORDS_PER_COMPOSITE > spans().count()
    }
}

fn inconsistent() -> Error {
    Error::from(BadArgument::Inconsistent { what: "the treebank" })
}

/// The tags that the tagger tells apart: the commonest pairs of a universal tag and a treebank's own.
struct FineTags<'a> {
    numbers: BTreeMap<(&'a str, &'a str), u8>,
    tags: Vec<Tag>,
}

/// A pair that fewer than one word in this many has counts as the commonest pair of its universal tag.
const WORDS_PER_FINE_TAG: usize = 2000;

impl<'a> FineTags<'a> {
    fn of(words: &[Annotation<'a>]) -> Result<Self> {
        let mut counts = BTreeMap::new();
        for word in words {
            *counts.entry((word.tag, word.fine_tag)).or_insert(0) += 1;
        }
        let mut pairs: Vec<_> = counts.into_iter().collect();
        pairs.sort_by_key(|&(_, count)| Reverse(count));
        let (mut numbers, mut tags, mut spare) = (BTreeMap::new(), Vec::new(), MAX_FINE_TAGS - Tag::ALL.len());
        for (pair @ (name, _), count) in pairs {
            let tag = Tag::from_name(name).ok_or_else(|| BadInput::UnknownTag { name: name.into() })?;
            let commonest = tags.iter().position(|&other| other == tag);
            let shared = commonest.filter(|_| spare == 0 || count * WORDS_PER_FINE_TAG < words.len());
            numbers.insert(pair, shared.unwrap_or(tags.len()) as u8);
            if shared.is_none() {
                tags.push(tag);
                spare -= usize::from(commonest.is_some());
            }
        }
        Ok(Self { numbers, tags })
    }
}
