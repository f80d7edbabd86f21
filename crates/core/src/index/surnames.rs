//! Tells `Jane Doe`, whose last word may stand for it, from `West Virginia`, whose last word may not.

use rustc_hash::FxHashMap;

use super::text::Text;
use crate::syntax::Tag;
use crate::terms::{Mention, Role, Shape, Support, Word, Words};

/// A word is only a name if under one in this many of its uses are in lower case.
const LOWER_ONE_IN: u32 = 10;
/// A text of this many words would show the lower-case use of a very common word, if it had one.
const TELLING_SIZE: u64 = 50_000;

/// How often a corpus writes each word in lower case, which a name seldom is.
pub struct NameEvidence {
    /// By stem: its uses in lower case, and all its uses.
    uses: FxHashMap<u32, [u32; 2]>,
    is_telling: bool,
}

impl NameEvidence {
    pub fn new(text: &Text) -> Self {
        let mut uses = FxHashMap::<u32, [u32; 2]>::default();
        for (word, count) in text.form_counts() {
            let [lower, all] = uses.entry(word.stem).or_default();
            *lower += if word.shape() == Shape::Lower { count } else { 0 };
            *all += count;
        }
        Self { uses, is_telling: text.word_count >= TELLING_SIZE }
    }

    fn is_only_a_name(&self, word: &Word) -> bool {
        let is_seldom_lower =
            || self.uses.get(&word.stem).is_some_and(|[lower, all]| *lower < all.div_ceil(LOWER_ONE_IN));
        word.shape() == Shape::Initial && word.tag() == Tag::Propn && word.capital_habit() != 1 && is_seldom_lower()
    }

    /// Whether a mention could be a person's name: given names that are nothing else, and then a surname.
    pub fn is_full_name(&self, words: Words, mention: &Mention) -> bool {
        let [first, middle @ .., surname] = &words[mention.words.clone()] else { return false };
        let is_particle = |word: &Word| word.role() == Role::Of && word.tag() != Tag::Adp;
        middle.len() <= 1
            && mention.support == Support::Sure
            && (self.is_telling || first.commonness() < 4)
            && [first, surname].into_iter().all(|word| self.is_only_a_name(word))
            && middle.iter().all(|word| self.is_only_a_name(word) || is_particle(word))
    }
}
