//! What a model knows about a word out of context.

use super::features::hash;
use crate::store::stored;
use crate::syntax::Analyser;
use crate::text::Interner;

/// Symbols that stand for no word. The tokenizer cuts `<` off, so no word is spelled like one.
pub const TERM: u32 = 0;
pub const START: u32 = 1;
pub const END: u32 = 2;
pub const UNKNOWN: u32 = 3;
const RESERVED: [&str; 4] = ["<term>", "<s>", "</s>", "<unknown>"];
const NAMING: &str = "called";
const MEANING: &str = "mean";
const OCCURRING: &str = "occur";
const NUMBER: &str = "<number>";

/// A word seen fewer times is unknown, so that training meets unknown words as often as extraction does.
const MIN_COUNT: u32 = 4;
const MAX_WORDS: usize = 60_000;
/// The rarity of an unknown word. Each step down is about four times as frequent.
const RAREST: u8 = 7;

/// A word in lower case.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lexeme {
    /// Its id in patterns.
    pub symbol: u32,
    /// Hashes of the word, of its stem, of its beginning and of its ending.
    pub form: u32,
    pub stem: u32,
    pub prefix: u32,
    pub suffix: u32,
    /// From 0, for the commonest function words, to [`RAREST`].
    pub rarity: u8,
    /// Its fine and broad cluster of words with like neighbours, and how often it has a capital; 0 if unknown.
    pub cluster: u8,
    pub broad: u8,
    pub case: u8,
}

impl Lexeme {
    /// What its spelling alone says of a word that has been [`fold`]ed.
    pub fn unknown(word: &str) -> Self {
        let affix = if word.is_ascii() { 3 } else { 1 };
        let prefix = &word[..word.char_indices().nth(affix).map_or(word.len(), |(at, _)| at)];
        let suffix = &word[word.char_indices().nth_back(affix - 1).map_or(0, |(at, _)| at)..];
        let [form, stem, prefix, suffix] = [word, stem(word), prefix, suffix].map(hash);
        Self { symbol: UNKNOWN, form, stem, prefix, suffix, rarity: RAREST, ..Self::default() }
    }
}

#[derive(Clone, Debug)]
pub struct Lexicon {
    words: Interner,
    /// By symbol: rarity, cluster, broad cluster and case. They are copied from the analyser, so that a model keeps
    /// its meaning when that is trained again.
    traits: Vec<[u8; 4]>,
}

impl Lexicon {
    /// Keeps the frequent words, commonest first.
    pub fn from_counts<'a>(counts: impl Iterator<Item = (&'a str, u32)>, analyser: &Analyser) -> Self {
        let mut counts: Vec<_> = counts.collect();
        let total: f64 = counts.iter().map(|&(_, count)| f64::from(count)).sum();
        counts.retain(|&(_, count)| count >= MIN_COUNT);
        counts.sort_unstable_by_key(|&(word, count)| (std::cmp::Reverse(count), word));
        let mut lexicon = Self { words: Interner::default(), traits: vec![[RAREST, 0, 0, 0]; RESERVED.len()] };
        for word in RESERVED {
            lexicon.words.intern(word);
        }
        for (word, count) in counts.into_iter().take(MAX_WORDS) {
            if lexicon.words.intern(word) as usize == lexicon.traits.len() {
                let rarity = (total / f64::from(count) / 200.0).log2() / 2.0;
                let [cluster, broad, case] = analyser.classes(word);
                lexicon.traits.push([(rarity as u8).min(RAREST - 1), cluster, broad, case]);
            }
        }
        lexicon
    }

    pub fn len(&self) -> usize {
        self.traits.len()
    }

    pub fn word(&self, symbol: u32) -> &str {
        self.words.strings().get(symbol)
    }

    /// Describes a word that has been [`fold`]ed.
    pub fn lexeme(&self, word: &str) -> Lexeme {
        let symbol = self.words.find(word).unwrap_or(UNKNOWN);
        let [rarity, cluster, broad, case] = self.traits[symbol as usize];
        let rarity = if matches!(stem(word), NAMING | MEANING | OCCURRING) { 2 } else { rarity };
        Lexeme { symbol, rarity, cluster, broad, case, ..Lexeme::unknown(word) }
    }
}

/// Writes the word that `tokens` spell as the lexicon holds it: in lower case, and all numbers alike.
pub fn fold<'a>(tokens: impl Iterator<Item = &'a str>, word: &mut String) {
    word.clear();
    for token in tokens {
        if token.is_ascii() {
            word.push_str(token);
        } else {
            word.extend(token.chars().flat_map(char::to_lowercase));
        }
    }
    word.make_ascii_lowercase();
    if word.starts_with(|c: char| c.is_ascii_digit()) && !word.contains(char::is_alphabetic) {
        NUMBER.clone_into(word);
    }
}

/// Removes English number, and reads the rarer verbs of defining as the common ones. Tense is kept, because a sentence
/// with "was" is seldom a definition.
fn stem(word: &str) -> &str {
    match word {
        "is" | "are" => "is",
        "was" | "were" => "was",
        "has" | "have" => "has",
        "a" | "an" => "a",
        "this" | "these" => "this",
        "called" | "termed" | "dubbed" | "labeled" | "labelled" => NAMING,
        "mean" | "means" | "denote" | "denotes" | "signify" | "signifies" => MEANING,
        "occur" | "occurs" | "happen" | "happens" | "arise" | "arises" => OCCURRING,
        _ if word.len() > 3 && !word.ends_with("ss") => word.trim_end_matches(['s', 'e']),
        _ => word,
    }
}

stored!(Lexicon { words, traits }, |it| it.words.strings().len() == it.len() && it.len() >= RESERVED.len());
