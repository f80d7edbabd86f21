//! Finds a list of terms in text, under the folding that the index uses.

use rustc_hash::FxHashMap;

use super::fold::plain_term;
use super::key::Prefix;
use super::{Key, Role, Shape, Span, Word, WordKey, Words};

/// The filter of prefixes has this many bits for each byte of the names, so about one test in this many errs.
const FILTER_BITS_A_BYTE: usize = 16;
/// No match has more words.
const MAX_WORDS: usize = 64;

/// A listed name, and the words that spell it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Match {
    /// The name's position in the list.
    pub name: usize,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
struct Name {
    position: u32,
    /// Whether it has anything but letters. Any other name is never found across a space: `in put` is not `input`.
    has_parts: bool,
    /// Whether it has a capital. Such a name is not found in a function word without one: `us` is not `US`.
    has_capital: bool,
    /// The stem of the article with a capital that opens it, which a match takes in where the text has it: `The Who`.
    article: Option<u32>,
    /// Whether that article may be a letter, without which the rest is something else: `A major`.
    needs_article: bool,
    /// Whether it ends in a possessive: `McDonald's`.
    has_possessive: bool,
}

impl Name {
    fn new(position: u32, text: &str) -> Self {
        let first = text.split_once(' ').map_or("", |(first, _)| first);
        let has_article = first.starts_with(char::is_uppercase) && Role::of(first) == Role::Article;
        Self {
            position,
            has_parts: text.contains(|c: char| !c.is_alphabetic() || crate::text::is_cjk(c)),
            has_capital: text.contains(char::is_uppercase),
            article: has_article.then(|| WordKey::new(first).stem()),
            needs_article: first == "A",
            has_possessive: text.ends_with("'s"),
        }
    }

    /// Lets it be found wherever another name with its key would be.
    fn join(&mut self, other: Self) {
        self.has_parts |= other.has_parts;
        self.has_capital &= other.has_capital;
        self.article = self.article.filter(|_| self.article == other.article);
        self.needs_article &= other.needs_article;
        self.has_possessive |= other.has_possessive;
    }
}

/// A list of names. Finding them costs about one hash a word, however many there are.
#[derive(Debug)]
pub struct Dictionary {
    names: FxHashMap<Key, Name>,
    /// A bit for each start of a folded name. Their number is a power of two.
    prefixes: Vec<u64>,
}

impl Dictionary {
    /// The names are normalised as tokens are. Of two that fold alike, the first is the one that is found.
    pub fn new<'a>(listed: impl Iterator<Item = &'a str> + Clone) -> Self {
        let bits = (FILTER_BITS_A_BYTE * listed.clone().map(str::len).sum::<usize>()).max(128).next_power_of_two();
        let mut dictionary = Self { names: FxHashMap::default(), prefixes: vec![0; bits / 64] };
        let mut other_readings = Vec::new();
        for (position, text) in (0..).zip(listed) {
            let plain = plain_term(text);
            if plain.is_empty() {
                continue;
            }
            plain.bytes().fold(Prefix::EMPTY, |prefix, byte| {
                let (slot, bit) = dictionary.place(prefix.push(byte));
                dictionary.prefixes[slot] |= bit;
                prefix.push(byte)
            });
            let name = Name::new(position, text);
            dictionary.names.entry(Key::of(text)).and_modify(|first| first.join(name)).or_insert(name);
            other_readings.push((Prefix::of(&plain).key(), name));
        }
        // `cells` is found in `CELLS`, which keeps its number.
        for (key, name) in other_readings {
            dictionary.names.entry(key).or_insert(name);
        }
        dictionary
    }

    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    fn place(&self, prefix: Prefix) -> (usize, u64) {
        let bit = (prefix.key().0 >> (58 - self.prefixes.len().ilog2())) as usize;
        (bit / 64, 1 << (bit % 64))
    }

    /// The longest name that starts at a word.
    fn longest_at(&self, words: Words, start: usize, key_of: impl Fn(&Word) -> WordKey) -> Option<Match> {
        let mut longest = None;
        self.each_at(words, start, key_of, |found| longest = Some(found));
        longest
    }

    /// Every name that starts at a word, or at the article before it, shortest first.
    pub fn each_at(&self, words: Words, start: usize, key_of: impl Fn(&Word) -> WordKey, mut found: impl FnMut(Match)) {
        let (mut prefix, mut is_spaced) = (Prefix::EMPTY, false);
        let takes_article = |name: &Name| name.article == Some(words.before(start).stem);
        for (at, word) in words.iter().enumerate().skip(start).take(MAX_WORDS) {
            let key = key_of(word);
            let (longer, is_first) = (prefix.then(key), at == start);
            if longer.key() == prefix.key() {
                // A possessive or a hyphen may stand within a name, but neither starts nor ends one.
                if is_first || word.role() == Role::Stop {
                    return;
                }
                continue;
            }
            is_spaced |= !is_first && word.is_spaced();
            let (slot, bit) = self.place(longer);
            let goes_on = self.prefixes[slot] & bit != 0;
            let is_function_word = is_first && word.role().is_grammatical() && word.shape() != Shape::Upper;
            let fits = |name: &&Name| match takes_article(name) {
                true => !is_function_word || word.is_capitalised(),
                false if name.needs_article => false,
                false => (name.has_parts || !is_spaced) && !(name.has_capital && is_function_word),
            };
            if (goes_on || key.is_inflected())
                && let Some(name) = self.names.get(&prefix.ending_in(key)).filter(fits)
            {
                let has_possessive = name.has_possessive && words.at(at + 1).role() == Role::Possessive;
                let span = start - usize::from(takes_article(name))..at + 1 + usize::from(has_possessive);
                found(Match { name: name.position as usize, span });
            }
            if !goes_on {
                return;
            }
            prefix = longer;
        }
    }

    /// The longest names from left to right, none within another.
    pub fn find(&self, words: Words, key_of: impl Fn(&Word) -> WordKey) -> impl Iterator<Item = Match> {
        let mut at = 0;
        std::iter::from_fn(move || {
            let found = (at..words.len()).find_map(|start| self.longest_at(words, start, &key_of))?;
            let start = found.span.start.max(std::mem::replace(&mut at, found.span.end));
            Some(Match { span: start..at, ..found })
        })
    }
}
