//! The hash of a folded term, which a span gets from its words without spelling them.
//!
//! It is a polynomial in the folded bytes, so `data base`, `data-base` and `database` agree however they are cut into
//! words. It has 61 bits, so one in 50,000 corpora of ten million terms has a collision. Indexes store it.

use super::fold::{fold_term, is_tie, plain_term, push_plain, singularize};
use super::{Role, Word};

const MODULUS: u64 = (1 << 61) - 1;
const BASE: u64 = 0x0B4F_9C3D_71E5_A267;

fn reduce(value: u64) -> u64 {
    if value >= MODULUS { value - MODULUS } else { value }
}

fn multiply(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    reduce((product as u64 & MODULUS) + (product >> 61) as u64)
}

/// What all the spellings of a term share: [`fold_term`], hashed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Key(pub u64);

impl Key {
    /// The key of a term whose words are normalised as tokens are.
    pub fn of(term: &str) -> Self {
        Prefix::of(&fold_term(term)).key()
    }

    /// The keys under which a typed term may stand: `Apis` and `APIS` may both be `APIs`.
    pub fn readings(term: &str) -> Vec<Self> {
        let mut keys = vec![Self::of(term), Self::of(&term.to_lowercase()), Prefix::of(&plain_term(term)).key()];
        keys.dedup();
        keys
    }

    /// The key of some words, of which there is at least one. `key_of` knows each word's part.
    #[inline]
    pub fn of_words(words: &[Word], key_of: impl Fn(&Word) -> WordKey) -> Self {
        let has_article = words.len() > 1 && words[0].role() == Role::Article && words[1].is_spaced();
        let [rest @ .., last] = &words[usize::from(has_article)..] else { return Self::default() };
        rest.iter().fold(Prefix::EMPTY, |prefix, word| prefix.then(key_of(word))).ending_in(key_of(last))
    }
}

/// A word's part in the key of any span that holds it.
#[derive(Clone, Copy, Debug, Default)]
pub struct WordKey {
    plain: u64,
    singular: u64,
    /// The base to the power of the plain form's length.
    power: u64,
    /// Whether it is a lone hyphen, stop or apostrophe, which counts for nothing after a letter.
    is_tie: bool,
    ends_in_letter: bool,
}

impl WordKey {
    /// `word` is normalised.
    pub fn new(word: &str) -> Self {
        let mut folded = String::with_capacity(word.len());
        push_plain(&mut folded, word);
        let Prefix { hash: plain, power, ends_in_letter } = Prefix::of(&folded);
        singularize(&mut folded, word);
        let is_tie = word.len() == 1 && word.starts_with(is_tie);
        Self { plain, singular: Prefix::of(&folded).hash, power, is_tie, ends_in_letter }
    }

    /// [`Word::stem`]: half of the key of the word by itself, and never 0.
    pub fn stem(self) -> u32 {
        (Prefix::EMPTY.ending_in(self).0 >> 32) as u32 | 1
    }

    /// Whether folding changed its number.
    pub(super) fn is_inflected(self) -> bool {
        self.plain != self.singular
    }
}

/// The first words of a span.
#[derive(Clone, Copy, Debug)]
pub(super) struct Prefix {
    hash: u64,
    power: u64,
    ends_in_letter: bool,
}

impl Prefix {
    pub const EMPTY: Self = Self { hash: 0, power: 1, ends_in_letter: false };

    pub fn of(folded: &str) -> Self {
        Self { ends_in_letter: folded.ends_with(char::is_alphabetic), ..folded.bytes().fold(Self::EMPTY, Self::push) }
    }

    pub fn push(self, byte: u8) -> Self {
        let power = multiply(self.power, BASE);
        Self { hash: reduce(self.hash + multiply(power, byte.into())), power, ..self }
    }

    #[inline]
    pub fn then(self, word: WordKey) -> Self {
        if word.power == 1 || word.is_tie && self.ends_in_letter {
            return self;
        }
        let hash = reduce(self.hash + multiply(self.power, word.plain));
        Self { hash, power: multiply(self.power, word.power), ends_in_letter: word.ends_in_letter }
    }

    /// The key of the span that has one more word, in the singular.
    #[inline]
    pub fn ending_in(self, word: WordKey) -> Key {
        self.then(WordKey { plain: word.singular, ..word }).key()
    }

    /// Spreads the hash over all 64 bits.
    pub fn key(self) -> Key {
        Key(self.hash.wrapping_mul(0x9E37_79B9_7F4A_7C15))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn words_give_the_key_of_their_phrase(words in prop::collection::vec("[b-eé3S語]{1,5}(-[xs]{1,2})?|'s|-|mice", 1..5)) {
            let described: Vec<Word> = (0..).zip(&words).map(|(id, word)| Word::new(id, word, WordKey::new(word), None)).collect();
            let key = Key::of_words(&described, |word| WordKey::new(&words[word.spelling.index()]));
            prop_assert_eq!(key, Key::of(&words.join(" ")));
        }
    }
}
