//! A batch of tokens as words: the one analysis that later stages read.

use super::{Abbreviation, Dictionary, Match, Span, SpellingId, Spellings, Word, WordKey, Words, find_abbreviations};
use crate::syntax::{Analyser, Tagged};
use crate::text::{Interner, Tokens};
use crate::{Control, Lists, Result};

/// The words of a batch.
#[derive(Debug, Default)]
pub struct Analysis {
    pub spellings: Spellings,
    /// By spelling.
    keys: Vec<WordKey>,
    /// The words of each sentence.
    pub sentences: Lists<Vec<Word>>,
    /// For each word of `sentences`, the positions of its first token and of the token after it.
    tokens: Vec<[u32; 2]>,
}

/// Numbers and describes each distinct word once.
struct Describer<'a> {
    tokens: &'a Tokens,
    analyser: Option<&'a Analyser>,
    spellings: Interner,
    /// By spelling.
    keys: Vec<WordKey>,
    words: Vec<Word>,
    /// By token id: its spelling as a word of its own, once it has been one.
    of_token: Vec<Option<SpellingId>>,
    buffers: [String; 2],
}

impl Describer<'_> {
    fn describe(&mut self, ids: &[u32]) -> Word {
        if let [id] = *ids
            && let Some(known) = self.of_token[id as usize]
        {
            return self.words[known.index()];
        }
        let [both, word] = &mut self.buffers;
        both.clear();
        word.clear();
        both.extend(ids.iter().map(|&id| self.tokens.spellings.get(id)));
        word.extend(ids.iter().map(|&id| self.tokens.words.get(id)));
        if both != word {
            both.extend(["\n", word]);
        }
        let spelling = self.spellings.intern(both);
        if spelling as usize == self.words.len() {
            let key = WordKey::new(word);
            self.keys.push(key);
            self.words.push(Word::new(spelling, word, key, self.analyser));
        }
        if let [id] = *ids {
            self.of_token[id as usize] = Some(SpellingId(spelling));
        }
        self.words[spelling as usize]
    }
}

impl Analysis {
    /// Some sentences of a batch, which `analyser` has `tagged`.
    pub fn new(tokens: &Tokens, analyser: &Analyser, tagged: &Tagged) -> Self {
        let words = Lists { items: tagged.items.iter().map(|word| word.tokens).collect(), ends: tagged.ends.clone() };
        let mut analysis = Self::describe(tokens, Some(analyser), words);
        for (word, tagged) in analysis.sentences.items.iter_mut().zip(&tagged.items) {
            *word = word.with_tag(tagged.tag);
        }
        analysis
    }

    /// A batch's words without tags. With no analyser, each token is one.
    pub fn untagged(tokens: &Tokens, analyser: Option<&Analyser>, control: &Control) -> Result<Self> {
        let ends = match analyser.filter(|analyser| analyser.joins_tokens()) {
            Some(analyser) => analyser.word_ends(tokens, control)?,
            None => (1..=tokens.ids.len() as u32).collect(),
        };
        let words = Lists {
            items: std::iter::once(&0).chain(&ends).zip(&ends).map(|(&start, &end)| [start, end]).collect(),
            ends: tokens.sentence_ends.iter().map(|&last| ends.partition_point(|&end| end <= last) as u32).collect(),
        };
        Ok(Self::describe(tokens, analyser, words))
    }

    fn describe(tokens: &Tokens, analyser: Option<&Analyser>, spans: Lists<Vec<[u32; 2]>>) -> Self {
        let (spellings, keys, words, buffers) = Default::default();
        let of_token = vec![None; tokens.words.len()];
        let mut describer = Describer { tokens, analyser, spellings, keys, words, of_token, buffers };
        let word = |&[start, end]: &[u32; 2]| {
            describer.describe(&tokens.ids[start as usize..end as usize]).with_flags(tokens.flags[start as usize])
        };
        let sentences = Lists { items: spans.items.iter().map(word).collect(), ends: spans.ends };
        let spellings = Spellings(describer.spellings.into_strings());
        Self { spellings, keys: describer.keys, sentences, tokens: spans.items }
    }

    pub fn sentence(&self, number: usize) -> Words<'_> {
        Words(self.sentences.get(number))
    }

    /// The tokens of one or more words of a sentence.
    pub fn tokens_of(&self, sentence: usize, words: &Span) -> Span {
        let all = &self.tokens[self.sentences.range(sentence)];
        all[words.start][0] as usize..all[words.end - 1][1] as usize
    }

    /// The words of a sentence that some tokens touch.
    pub fn words_of(&self, sentence: usize, tokens: &Span) -> Span {
        let all = &self.tokens[self.sentences.range(sentence)];
        all.partition_point(|&[_, end]| end as usize <= tokens.start)
            ..all.partition_point(|&[start, _]| (start as usize) < tokens.end)
    }

    /// Every abbreviation that the batch spells out, in tokens and with its sentence.
    pub fn abbreviations(&self) -> impl Iterator<Item = (usize, Abbreviation)> {
        (0..self.sentences.len()).flat_map(move |number| {
            let tokens = move |words: Span| self.tokens_of(number, &words);
            let pairs = find_abbreviations(self.sentence(number), &self.spellings).into_iter();
            pairs.map(move |pair| (number, Abbreviation { short: tokens(pair.short), long: tokens(pair.long) }))
        })
    }

    /// Where the batch has a dictionary's names, in tokens and each with its sentence.
    pub fn matches<'a>(&'a self, dictionary: &'a Dictionary) -> impl Iterator<Item = (usize, Match)> {
        (0..self.sentences.len()).flat_map(move |number| {
            let found = dictionary.find(self.sentence(number), |word| self.keys[word.spelling.index()]);
            found.map(move |found| (number, Match { span: self.tokens_of(number, &found.span), ..found }))
        })
    }
}
