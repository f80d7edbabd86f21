//! Numbers the forms of a text. A form is a distinct word with its tag and flags.

use std::cmp::Reverse;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::text::MAX_FORMS;
use crate::syntax::Tag;
use crate::terms::{Shape, SpellingId, Spellings, Word};
use crate::text::{Interner, Strings};
use crate::{Control, Error, Result};

#[derive(Debug, Default)]
pub struct Forms {
    spellings: Interner,
    /// Each form's number, from 1 in order of arrival.
    numbers: FxHashMap<Word, u32>,
}

impl Forms {
    /// The numbers of some words, whose spellings are in `spellings`.
    pub fn number(&mut self, words: &[Word], spellings: &Spellings) -> Result<Vec<u32>> {
        let mut number = |word: &Word| {
            let word = word.with_spelling(SpellingId(self.spellings.intern(spellings.0.get(word.spelling.0))));
            let next = self.numbers.len() as u32 + 1;
            *self.numbers.entry(word).or_insert(next)
        };
        let numbers = words.iter().map(|word| if word.is_edge() { 0 } else { number(word) }).collect();
        Error::check_limit("the number of distinct words", self.numbers.len() + 1, MAX_FORMS).map(|()| numbers)
    }

    /// The forms that `shards` use, the commonest first, with their spellings; and the new number of each old one.
    pub fn rank(self, shards: &[Vec<u32>], control: &Control) -> Result<(Spellings, Vec<Word>, Vec<u32>)> {
        let mut counts = vec![0u32; self.numbers.len() + 1];
        for shard in shards {
            control.check()?;
            shard.iter().for_each(|&form| counts[form as usize] += 1);
        }
        let old = Spellings(self.spellings.into_strings());
        let used = self.numbers.into_iter().filter(|&(_, number)| counts[number as usize] > 0);
        let mut used: Vec<(Word, u32)> = used.collect();
        guess_function_words(&mut used, &counts, &old);
        // Guessing may have made two forms alike, which then share a number.
        let identity = |word: &Word| (word.stem, old.0.get(word.spelling.0), word.with_spelling(SpellingId(0)));
        let mut totals = FxHashMap::<Word, u32>::default();
        used.iter()
            .filter(|(word, _)| word.is_untagged())
            .for_each(|&(word, it)| *totals.entry(word).or_default() += counts[it as usize]);
        used.iter().filter(|(word, _)| word.is_untagged()).for_each(|(word, it)| counts[*it as usize] = totals[word]);
        let rank = |(word, number): &(Word, u32)| (Reverse(counts[*number as usize]), word.stem);
        used.par_sort_unstable_by(|a, b| rank(a).cmp(&rank(b)).then_with(|| identity(&a.0).cmp(&identity(&b.0))));

        let (mut spellings, mut spelling_numbers) = (Strings::from_iter([""]), vec![0; old.len()]);
        let (mut forms, mut numbers) = (vec![Word::EDGE], vec![0; counts.len()]);
        for alike in used.chunk_by(|a, b| a.0 == b.0) {
            let word = alike[0].0;
            let spelling = &mut spelling_numbers[word.spelling.index()];
            if *spelling == 0 {
                *spelling = spellings.push(old.0.get(word.spelling.0));
            }
            alike.iter().for_each(|&(_, number)| numbers[number as usize] = forms.len() as u32);
            forms.push(word.with_spelling(SpellingId(*spelling)));
        }
        Ok((Spellings(spellings), forms, numbers))
    }
}

/// Tags the words that no analyser has: in every language, the commonest short words are function words.
fn guess_function_words(forms: &mut [(Word, u32)], counts: &[u32], spellings: &Spellings) {
    const MAX_LETTERS: usize = 4;
    /// A function word is at least one in this many of the untagged words, and occurs at least `MIN_COUNT` times.
    const ONE_IN: u64 = 500;
    const MIN_COUNT: u64 = 8;
    let is_guessed = |word: &Word| word.is_untagged() && matches!(word.tag(), Tag::Noun | Tag::Det);
    let mut by_stem = FxHashMap::<u32, u64>::default();
    for (word, number) in forms.iter().filter(|(word, _)| word.is_untagged()) {
        *by_stem.entry(word.stem).or_default() += u64::from(counts[*number as usize]);
    }
    let common = MIN_COUNT.max(by_stem.values().sum::<u64>() / ONE_IN);
    for (word, _) in forms.iter_mut().filter(|(word, _)| is_guessed(word)) {
        let is_short = spellings.normalised(word.spelling).chars().count() <= MAX_LETTERS;
        let is_function_word = is_short && by_stem[&word.stem] >= common && word.shape() != Shape::Upper;
        *word = word.with_tag(if is_function_word { Tag::Det } else { Tag::Noun });
    }
}
