//! A sentence as a model's features see it. Saved models depend on every detail here, so these types are kept apart
//! from the words and shapes of `terms`.

use super::Span;
use super::features::{hash, hashes};
use super::lexicon::Lexeme;
use super::network::Marks;
use crate::syntax::{ROOT, Relation, Tag};
use crate::text::{is_cjk, is_hiragana, is_katakana};

pub const COMMA: u32 = hash(",");
pub const CJK_COMMA: u32 = hash("、");
pub const QUOTE: u32 = hash("\"");
const SINGLE_QUOTE: u32 = hash("'");
const OPENERS: [u32; 4] = hashes!("(" "[" "《" "【");
const CLOSERS: [u32; 4] = hashes!(")" "]" "》" "】");
const CLAUSE_OPENERS: [u32; 2] = hashes!("when" "where");
const ARTICLES: [u32; 2] = hashes!("a" "the");

/// Words up to this rarity stand for themselves in [`ModelWord::gist`].
const COMMON: u8 = 2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u8)]
pub enum Shape {
    #[default]
    Lower,
    Capitalised,
    Upper,
    /// `camelCase`, `snake_case`, `x86`.
    Identifier,
    Hyphenated,
    Number,
    Punctuation,
    Katakana,
    Hiragana,
    Han,
}

impl Shape {
    /// The shape of a word, from its first token.
    pub fn of(token: &str) -> Self {
        let mut characters = token.chars();
        let (first, rest) = (characters.next().unwrap_or(' '), characters.as_str());
        match first {
            _ if is_hiragana(first) => Self::Hiragana,
            _ if is_katakana(first) => Self::Katakana,
            _ if is_cjk(first) => Self::Han,
            _ if first.is_ascii_digit() => Self::Number,
            _ if !token.contains(char::is_alphabetic) => Self::Punctuation,
            _ if !rest.is_empty() && !token.contains(char::is_lowercase) => Self::Upper,
            _ if first.is_uppercase() => Self::Capitalised,
            _ if rest.contains(|c: char| c != '-' && !c.is_lowercase()) => Self::Identifier,
            _ if token.contains('-') => Self::Hyphenated,
            _ => Self::Lower,
        }
    }

    /// The shape of a token that starts with a digit. "5-Fluorouracil" and "1,3-butadiene" are names, but "4-kilobyte"
    /// is a measure, which seldom `opens` a sentence.
    pub fn of_numbered(token: &str, opens: bool) -> Self {
        let Some((locant, name)) = token.split_once('-') else { return Self::Number };
        let is_locant = !locant.contains(|c: char| c.is_ascii_alphabetic()) && name.starts_with(char::is_alphabetic);
        let is_name = opens || locant.contains(',') || name.starts_with(char::is_uppercase);
        if is_locant && is_name { Self::of(name) } else { Self::Number }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct ModelWord {
    pub lexeme: Lexeme,
    pub shape: Shape,
    /// The [`flag`](crate::text::flag)s of its first token.
    pub flags: u8,
    pub tag: Tag,
    pub relation: Relation,
    pub head: u16,
    /// [`ModelWords::link`] fills in this and all later fields. [`ROOT`] stands for no child or sibling.
    pub first_child: u16,
    pub next_sibling: u16,
    pub depth: u16,
    /// How many brackets are open before it, and how many commas precede it.
    pub open_brackets: i16,
    pub commas: u16,
    /// A common word's stem, or else the part of speech: what generalises from few examples.
    pub gist: u32,
}

/// Stands before the first word and after the last.
const EDGE: ModelWord = ModelWord::new(
    Lexeme { symbol: 0, form: 0, stem: 0, prefix: 0, suffix: 0, rarity: 0, cluster: 0, broad: 0, case: 0 },
    Shape::Punctuation,
    0,
);

impl ModelWord {
    /// A word that is not yet parsed.
    pub const fn new(lexeme: Lexeme, shape: Shape, flags: u8) -> Self {
        let (tag, relation) = (Tag::Punct, Relation::Punct);
        Self {
            lexeme,
            shape,
            flags,
            tag,
            relation,
            head: ROOT,
            first_child: ROOT,
            next_sibling: ROOT,
            depth: 0,
            open_brackets: 0,
            commas: 0,
            gist: 0,
        }
    }

    pub fn is_nominal(&self) -> bool {
        matches!(self.tag, Tag::Noun | Tag::Propn | Tag::X)
    }

    pub fn is_article(&self) -> bool {
        ARTICLES.contains(&self.lexeme.stem)
    }

    pub fn is_quote(&self) -> bool {
        self.lexeme.form == QUOTE || self.lexeme.form == SINGLE_QUOTE
    }

    pub fn is_comma(&self) -> bool {
        self.lexeme.form == COMMA || self.lexeme.form == CJK_COMMA
    }

    /// 1 for an opening bracket, -1 for a closing one, else 0.
    pub fn nesting(&self) -> i32 {
        if self.shape != Shape::Punctuation {
            return 0;
        }
        i32::from(OPENERS.contains(&self.lexeme.form)) - i32::from(CLOSERS.contains(&self.lexeme.form))
    }
}

#[derive(Clone, Debug, Default)]
pub struct ModelWords {
    list: Vec<ModelWord>,
    /// Once a network has read the sentence.
    pub marks: Option<Marks>,
}

impl std::ops::Deref for ModelWords {
    type Target = [ModelWord];

    fn deref(&self) -> &[ModelWord] {
        &self.list
    }
}

impl std::ops::DerefMut for ModelWords {
    fn deref_mut(&mut self) -> &mut [ModelWord] {
        &mut self.list
    }
}

impl ModelWords {
    /// Replaces the sentence, and keeps the memory.
    pub fn refill(&mut self, words: impl Iterator<Item = ModelWord>) {
        self.marks = None;
        self.list.clear();
        self.list.extend(words);
    }

    /// The word at a position, which may lie past either edge: count down with `wrapping_sub`.
    pub fn at(&self, position: usize) -> &ModelWord {
        self.get(position).unwrap_or(&EDGE)
    }

    /// The `N` words before a position, nearest first.
    pub fn before<const N: usize>(&self, position: usize) -> [&ModelWord; N] {
        std::array::from_fn(|distance| self.at(position.wrapping_sub(distance + 1)))
    }

    /// The `N` words from a position on.
    pub fn after<const N: usize>(&self, position: usize) -> [&ModelWord; N] {
        std::array::from_fn(|distance| self.at(position + distance))
    }

    /// Like [`Self::before`], but passing over the adverbs in "is also usually called".
    pub fn before_plainly<const N: usize>(&self, position: usize) -> [&ModelWord; N] {
        let mut plain = self[..position].iter().rev().filter(|word| word.tag != Tag::Adv || word.lexeme.rarity == 0);
        std::array::from_fn(|_| plain.next().unwrap_or(&EDGE))
    }

    /// The same for [`Self::after`].
    pub fn after_plainly<const N: usize>(&self, position: usize) -> [&ModelWord; N] {
        let is_plain = |word: &&ModelWord| {
            word.tag != Tag::Adv || word.relation != Relation::Advmod || CLAUSE_OPENERS.contains(&word.lexeme.form)
        };
        let mut plain = self.iter().skip(position).filter(is_plain);
        std::array::from_fn(|_| plain.next().unwrap_or(&EDGE))
    }

    /// Fills in each word's children, depth, counts and gist from the tags and the heads, which must form a tree.
    pub fn link(&mut self) {
        let words = &mut self.list;
        let (mut open_brackets, mut commas) = (0, 0);
        for word in words.iter_mut() {
            let is_open_class = matches!(word.tag, Tag::Noun | Tag::Propn | Tag::Adj | Tag::Num);
            let is_itself = word.lexeme.rarity <= COMMON && !is_open_class || word.tag == Tag::Punct;
            word.gist = if is_itself { word.lexeme.stem } else { word.tag as u32 + 1 };
            (word.open_brackets, word.commas) = (open_brackets, commas);
            open_brackets += word.nesting() as i16;
            commas += u16::from(word.is_comma());
        }
        for child in (0..words.len()).rev() {
            let head = usize::from(words[child].head);
            if head < words.len() {
                words[child].next_sibling = std::mem::replace(&mut words[head].first_child, child as u16);
            }
            let ancestors = std::iter::successors(words.get(head), |word| words.get(usize::from(word.head)));
            words[child].depth = ancestors.count() as u16;
        }
    }

    /// Makes a noun the subject, in place of the pronoun that opens a linked sentence.
    pub fn put_subject(&mut self, lexeme: Lexeme) {
        let (tag, relation) = (Tag::Noun, Relation::Nsubj);
        self[0] = ModelWord { lexeme, tag, relation, gist: tag as u32 + 1, ..self[0] };
    }

    pub fn children(&self, head: usize) -> impl Iterator<Item = usize> {
        let link = |position: u16| (position != ROOT).then_some(usize::from(position));
        std::iter::successors(link(self.at(head).first_child), move |&child| link(self[child].next_sibling))
    }

    /// The span's highest word, the last of equals. All its ancestors lie outside the span.
    pub fn head_of(&self, span: &Span) -> usize {
        span.clone().rev().min_by_key(|&position| self[position].depth).unwrap_or(span.start)
    }

    /// Where the phrase of a term that starts at `start` begins: before its quote and its article.
    pub fn phrase_start(&self, start: usize) -> usize {
        start - self[..start].iter().rev().take(3).take_while(|word| word.is_quote() || word.is_article()).count()
    }

    /// Where the sentence goes on after a term that ends at `end`: past its quote and any brackets.
    pub fn phrase_end(&self, end: usize) -> usize {
        let mut next = end + usize::from(self.at(end).is_quote());
        while self.at(next).nesting() > 0 {
            let mut depth = 0;
            let closes = |word: &ModelWord| {
                depth += word.nesting();
                depth == 0
            };
            let Some(length) = self[next..].iter().position(closes) else { break };
            next += length + 1;
        }
        next
    }
}
