//! What the stages know of a word before they look at its neighbours.

use std::ops::Range;

use super::learner::join;
use super::word_classes::{Entry, WordClasses};
use crate::text::{Tokens, is_cjk};

/// Hashes of a word's spelling. The default stands for the space beyond either end of a sentence.
#[derive(Clone, Copy, Debug, Default)]
pub struct Word {
    /// The whole word, [folded](fold). A word of several tokens [`join`]s their keys.
    pub key: u32,
    /// The kinds of its characters, without repeats: `Node.js` is upper, lower, period, lower.
    pub shape: u32,
    /// Its characters, counted up to 8.
    pub length: u32,
    /// Whether it starts with a capital.
    pub is_capitalised: bool,
    /// Its first one, two and three characters.
    pub prefixes: [u32; 3],
    /// Its last one to four characters.
    pub suffixes: [u32; 4],
    /// The suffix that says most of its grammar: one kana or ideograph, or two letters.
    pub ending: u32,
    /// What plain text says of it.
    pub entry: Entry,
    /// What it says of the word without its last letter or token: `restart` shows that `restarts` can be a verb.
    pub stem: Entry,
}

/// Removes case and the differences between digits and between full stops.
fn fold(c: char) -> u32 {
    match c {
        '0'..='9' => '0',
        '。' => '.',
        _ if c.is_ascii() || is_cjk(c) => c.to_ascii_lowercase(),
        _ => c.to_lowercase().next().unwrap_or(c),
    }
    .into()
}

fn kind(c: char) -> u32 {
    match c {
        'a'..='z' => 1,
        '\u{3041}'..='\u{309F}' => 2,
        '\u{30A1}'..='\u{30FA}' | 'ー' => 3,
        '〇' | '一' | '二' | '三' | '四' | '五' | '六' | '七' | '八' | '九' | '十' | '百' | '千' | '万' => {
            4
        }
        _ if is_cjk(c) => 5,
        _ if c.is_uppercase() => 6,
        _ if c.is_alphabetic() => 1,
        _ if c.is_numeric() => 7,
        '-' => 8,
        '.' | '。' => 9,
        _ => 10,
    }
}

/// The hashes of the first one, two, ... `N` characters.
fn affixes<const N: usize>(mut characters: impl Iterator<Item = char>) -> [u32; N] {
    let mut hash = 0;
    [(); N].map(|()| {
        hash = join(hash, characters.next().map_or(0, fold));
        hash
    })
}

impl Word {
    fn new(
        [stem, key]: [u32; 2],
        classes: &WordClasses,
        characters: impl DoubleEndedIterator<Item = char> + Clone,
    ) -> Self {
        let (mut shape, mut length) = (0, 0);
        for kind in characters.clone().map(kind) {
            length += 1;
            if shape & 0xF != kind && shape < 1 << 12 {
                shape = shape << 4 | kind;
            }
        }
        let suffixes = affixes(characters.clone().rev());
        let ending = suffixes[usize::from(!characters.clone().next_back().is_some_and(is_cjk))];
        let is_capitalised = characters.clone().next().is_some_and(char::is_uppercase);
        let (length, entry) = (length.min(8), classes.get(key));
        Self {
            key,
            shape,
            length,
            is_capitalised,
            prefixes: affixes(characters),
            suffixes,
            ending,
            entry,
            stem: classes.get(stem),
        }
    }
}

/// Adds a part to the keys of a word's stem and of the word.
fn extend([_, key]: [u32; 2], part: u32) -> [u32; 2] {
    [key, join(key, part)]
}

fn keys(token: &str) -> [u32; 2] {
    token.chars().map(fold).fold([1, 1], extend)
}

/// The key of a word that is given as text.
pub fn key_of(word: &str) -> u32 {
    if word.chars().nth(1).is_none() || !word.chars().all(is_cjk) {
        return keys(word)[1];
    }
    word.chars().map(|c| keys(c.encode_utf8(&mut [0; 4]))[1]).reduce(join).unwrap_or(1)
}

/// A batch, with each distinct token described once.
pub struct BatchWords<'a> {
    pub tokens: &'a Tokens,
    pub classes: &'a WordClasses,
    /// By token id.
    types: Vec<Word>,
}

impl<'a> BatchWords<'a> {
    pub fn new(tokens: &'a Tokens, classes: &'a WordClasses) -> Self {
        let types = tokens.words.iter().map(|token| Word::new(keys(token), classes, token.chars())).collect();
        Self { tokens, classes, types }
    }

    /// The token at a position, as a word of its own.
    #[inline(always)]
    pub fn token(&self, position: usize) -> &Word {
        &self.types[self.tokens.ids[position] as usize]
    }

    /// Replaces `words` with the descriptions of a sentence's words.
    pub fn describe(&self, spans: &[Range<u32>], words: &mut Vec<Word>) {
        let (quote, mut quoted) = (keys("\"")[1], false);
        words.clear();
        words.extend(spans.iter().map(|span| {
            let positions = span.start as usize..span.end as usize;
            let mut word = *self.token(positions.start);
            if positions.len() > 1 {
                let keys =
                    positions.clone().skip(1).map(|position| self.token(position).key).fold([0, word.key], extend);
                word = Word::new(keys, self.classes, positions.flat_map(|position| self.tokens.word(position).chars()));
            } else if word.key == quote {
                // Normalising made all quotation marks alike; every second one closes.
                word.key += u32::from(quoted);
                quoted = !quoted;
            }
            word
        }));
    }
}

/// The word `offset` places from `at`, or the default beyond the sentence.
#[inline(always)]
pub fn near(words: &[Word], at: usize, offset: isize) -> &Word {
    const OUTSIDE: &Word = &Word {
        key: 0,
        shape: 0,
        length: 0,
        prefixes: [0; 3],
        suffixes: [0; 4],
        ending: 0,
        is_capitalised: false,
        entry: Entry::UNKNOWN,
        stem: Entry::UNKNOWN,
    };
    words.get(at.wrapping_add_signed(offset)).unwrap_or(OUTSIDE)
}
