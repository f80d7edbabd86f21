//! From a batch's tokens to analysed words.

use super::Span;
use super::lexicon::{self, Lexeme};
use super::words::{ModelWord, ModelWords, Shape};
use crate::mining::is_tree;
use crate::syntax::{self, Analyser, Prepared, ROOT, Relation, Sentence, Tag, Tagged};
use crate::text::Tokens;
use crate::{BadInput, Result};

/// Longer sentences are lists and tables, not definitions, and are not parsed.
pub const MAX_TOKENS: usize = 512;

/// Whether a sentence is neither too short nor too long to be a definition.
pub fn is_judged(tokens: &Tokens, sentence: usize) -> bool {
    (2..=MAX_TOKENS).contains(&tokens.sentence(sentence).len())
}

/// A sentence as the user's own parser analysed it.
#[derive(Clone, Debug)]
pub struct GivenParse(Sentence);

impl GivenParse {
    /// Each word is its tokens, tag, head (from 1; 0 for the root) and relation. Unknown labels are accepted.
    pub fn new<'a>(words: impl Iterator<Item = (Span, &'a str, u32, &'a str)>) -> Result<Self> {
        let mut parse = Sentence::default();
        for (tokens, tag, head, relation) in words {
            parse.words.push(tokens.start as u32..tokens.end as u32);
            parse.tags.push(Tag::from_name(tag).unwrap_or(Tag::X));
            parse.heads.push(head.checked_sub(1).map_or(ROOT, |head| head.min(MAX_TOKENS as u32) as u16));
            parse.relations.push(Relation::from_name(relation).unwrap_or(Relation::Dep));
        }
        if !parse.heads.is_empty() && is_tree(&parse.heads) && parse.words.iter().all(|word| !word.is_empty()) {
            return Ok(Self(parse));
        }
        Err(BadInput::ParseIsNoTree.into())
    }
}

/// Reads the sentences of one batch. `describe` gives the lexeme of a folded word.
pub struct Reader<'a, F> {
    pub tokens: &'a Tokens,
    syntax: Prepared<'a>,
    /// The batch's words and tags, if another stage has found them already.
    tagged: Option<&'a Tagged>,
    describe: F,
    /// By token id, for the words that are one token.
    by_id: Vec<(Lexeme, Shape)>,
}

/// A sentence on its way through the analyser, with the buffers for that.
#[derive(Default)]
pub struct Cursor {
    pub words: ModelWords,
    pub sentence: Sentence,
    is_parsed: bool,
    /// Whether `words` have their tags and tree.
    is_linked: bool,
    scratch: syntax::Scratch,
    spelling: String,
}

impl<'a, F: Fn(&str) -> Lexeme> Reader<'a, F> {
    pub fn new(analyser: &'a Analyser, tokens: &'a Tokens, describe: F) -> Self {
        let mut spelling = String::new();
        let by_id = tokens.words.iter().map(|token| {
            lexicon::fold(std::iter::once(token), &mut spelling);
            (describe(&spelling), Shape::of(token))
        });
        Self { tokens, syntax: analyser.prepare(tokens), tagged: None, by_id: by_id.collect(), describe }
    }

    /// `tagged` must be this analyser's.
    pub fn reusing(self, tagged: Option<&'a Tagged>) -> Self {
        Self { tagged, ..self }
    }

    /// Moves the cursor to a sentence's words, cutting any word that crosses one of `cuts`.
    pub fn segment(
        &self,
        index: usize,
        given: Option<&GivenParse>,
        cuts: impl Iterator<Item = usize>,
        cursor: &mut Cursor,
    ) {
        let Cursor { words, sentence, is_parsed, is_linked, spelling, .. } = cursor;
        (*is_parsed, *is_linked) = (given.is_some(), false);
        if let Some(GivenParse(parse)) = given {
            sentence.clone_from(parse);
        } else if let Some(tagged) = self.tagged {
            sentence.restore(tagged.get(index));
        } else {
            self.syntax.segment(index, sentence);
            for cut in cuts.map(|cut| cut as u32) {
                if let Some(crossing) = sentence.words.iter().position(|word| word.start < cut && cut < word.end) {
                    let end = std::mem::replace(&mut sentence.words[crossing].end, cut);
                    sentence.words.insert(crossing + 1, cut..end);
                }
            }
        }
        words.refill(sentence.words.iter().map(|word| {
            let first = word.start as usize;
            let (mut lexeme, mut shape) = self.by_id[self.tokens.ids[first] as usize];
            if shape == Shape::Number {
                shape = Shape::of_numbered(self.tokens.word(first), first == self.tokens.sentence(index).start);
            }
            if word.len() > 1 {
                lexicon::fold((first..word.end as usize).map(|token| self.tokens.word(token)), spelling);
                lexeme = (self.describe)(spelling);
            }
            ModelWord::new(lexeme, shape, self.tokens.flags[first])
        }));
    }

    /// Tags the cursor's sentence, if that is still to do.
    pub fn tag(&self, Cursor { words, sentence, scratch, .. }: &mut Cursor) {
        if sentence.tags.len() != sentence.words.len() {
            self.syntax.tag(sentence, scratch);
        }
        words.iter_mut().zip(&sentence.tags).for_each(|(word, &tag)| word.tag = tag);
    }

    /// Tags and parses the cursor's sentence, if that is still to do.
    pub fn parse(&self, Cursor { words, sentence, is_parsed, is_linked, scratch, .. }: &mut Cursor) {
        if std::mem::replace(is_linked, true) {
            return;
        }
        if !*is_parsed {
            self.syntax.parse(sentence, scratch);
        }
        for (position, word) in words.iter_mut().enumerate() {
            (word.tag, word.head) = (sentence.tags[position], sentence.heads[position]);
            word.relation = sentence.relations[position];
        }
        words.link();
    }
}

impl Cursor {
    /// The tokens of some words.
    pub fn tokens_of(&self, words: &Span) -> Span {
        self.sentence.words[words.start].start as usize..self.sentence.words[words.end - 1].end as usize
    }

    /// The words that some tokens touch, if any.
    pub fn words_of(&self, tokens: &Span) -> Option<Span> {
        let start = self.sentence.words.partition_point(|word| word.end as usize <= tokens.start);
        let end = self.sentence.words.partition_point(|word| (word.start as usize) < tokens.end);
        (start < end).then_some(start..end)
    }
}
