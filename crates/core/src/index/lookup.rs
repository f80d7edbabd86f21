//! Finds what a user typed.

use std::ops::Range;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::Index;
use super::fold::{fold_term, plain_key};
use super::grammar::Role;
use super::lexicon::MAX_MENTIONS;
use super::views::{Entry, Features, View};
use crate::{Control, Result};

/// How many near spellings are offered.
const SUGGESTIONS: usize = 3;

impl Index {
    /// The terms that fold like `phrase`: at most a common noun and a few names.
    pub fn senses(&self, phrase: &str) -> Vec<u32> {
        let keys = [fold_term(phrase), fold_term(&phrase.to_lowercase()), plain_key(phrase)];
        let of =
            |key: &String| self.lexicon.senses(key).iter().copied().filter(|&term| self.lexicon.role(term).is_term());
        let mut senses: Vec<u32> = keys.iter().flat_map(of).collect();
        senses.sort_unstable();
        senses.dedup();
        senses
    }

    /// Where each phrase stands as one or more whole units, in one pass over the text.
    pub(crate) fn occurrences(
        &self,
        phrases: &[String],
        control: &Control,
        mut found: impl FnMut(usize, Range<usize>),
    ) -> Result<()> {
        let (lexicon, units) = (&self.lexicon, &self.text.units);
        // Every start of a phrase's key, with the phrases that end there. Units are keyed by their singulars, and a
        // phrase may be cut into units anywhere, so it has a second key in which every word is singular.
        let mut starts = FxHashMap::<&str, Vec<usize>>::default();
        let by_step = |word: &str| word.split('/').map(fold_term).collect::<Vec<_>>().join("/");
        let by_word =
            |phrase: &str| fold_term(&phrase.split(' ').map(by_step).collect::<Vec<_>>().join(" ").to_uppercase());
        let keys: Vec<[String; 2]> = phrases.iter().map(|phrase| [fold_term(phrase), by_word(phrase)]).collect();
        let mut opens = vec![false; lexicon.terms.len()];
        for (phrase, key) in
            keys.iter().enumerate().flat_map(|(phrase, keys)| keys.iter().map(move |key| (phrase, key)))
        {
            for start in key.char_indices().map(|(at, c)| &key[..at + c.len_utf8()]) {
                let ending = starts.entry(start).or_insert_with(|| {
                    lexicon
                        .senses(start)
                        .iter()
                        .for_each(|&term| opens[term as usize] = lexicon.role(term) != Role::Article);
                    Vec::new()
                });
                ending.extend((start.len() == key.len() && ending.last() != Some(&phrase)).then_some(phrase));
            }
        }
        let mut key = String::new();
        for start in (0..units.len()).filter(|&at| opens[lexicon.term_of(units[at]) as usize]) {
            control.check()?;
            key.clear();
            let mut is_spaced = false;
            for (end, &unit) in (start + 1..).zip(&units[start..]).take_while(|(_, unit)| !unit.is_boundary()) {
                let part = lexicon.key(lexicon.term_of(unit));
                if end > start + 1 && matches!(part, "'s" | "'" | "-") {
                    continue;
                }
                is_spaced |= end > start + 1 && unit.is_spaced();
                key.push_str(part);
                let Some(ending) = starts.get(key.as_str()) else { break };
                // `in put` is not `input`.
                let fits = |phrase: &&usize| !is_spaced || phrases[**phrase].contains(|c: char| !c.is_alphabetic());
                ending.iter().filter(fits).for_each(|&phrase| found(phrase, start..end));
            }
        }
        Ok(())
    }

    /// For each phrase that is no term but occurs in the text, its row in each view.
    pub(crate) fn rows_of_phrases(
        &self,
        phrases: &[String],
        control: &Control,
    ) -> Result<Vec<Option<Vec<Vec<Entry>>>>> {
        let mut spans = vec![Vec::new(); phrases.len()];
        if !phrases.is_empty() {
            self.occurrences(phrases, control, |phrase, span| spans[phrase].push(span))?;
        }
        let rows = |(phrase, spans): (&String, Vec<Range<usize>>)| {
            let mut features = Features::new(&self.text, &self.lexicon);
            for span in spans.iter().step_by(1 + spans.len() / MAX_MENTIONS as usize) {
                features.add_mention(span.clone());
                features.add_list(span.clone());
            }
            features.add_spelling(phrase);
            (!spans.is_empty()).then(|| View::ALL.map(|view| self.view(view).row_of(features.of(view))).into())
        };
        phrases.iter().zip(spans).map(|phrase| control.check().map(|()| rows(phrase))).collect()
    }

    /// For a phrase that is no term, the commonest term that has it as its last or else its first words.
    pub(crate) fn longer_term(&self, phrase: &str) -> Option<u32> {
        let (lexicon, key) = (&self.lexicon, fold_term(phrase));
        let has_part = |name: &str| {
            let cuts = name.char_indices().filter(|&(at, c)| at > 0 && (c == ' ' || crate::text::is_cjk(c)));
            cuts.flat_map(|(at, _)| [&name[..at], &name[at..]]).any(|part| fold_term(part) == key)
        };
        let holds = |&term: &u32| {
            let other = lexicon.key(term);
            (other.ends_with(&key) || other.starts_with(&key)) && has_part(lexicon.name(term))
        };
        let rank = |&term: &u32| (lexicon.key(term).ends_with(&key), lexicon.term(term).frequency, term);

        let is_function_word = key.is_empty() || !lexicon.senses(&key).is_empty();
        if is_function_word {
            None
        } else {
            (0..lexicon.terms.len() as u32).into_par_iter().filter(holds).max_by_key(rank)
        }
    }

    /// The commonest terms within a typing slip or two of `phrase`, nearest first.
    pub fn near_spellings(&self, phrase: &str) -> Vec<String> {
        let (lexicon, key) = (&self.lexicon, fold_term(phrase));
        let length = key.chars().count();
        let most = if length > 5 { 2 } else { usize::from(length > 1) };
        let letters = |key: &str| key.chars().fold(0u64, |set, c| set | 1 << (c as u32 % 64));
        let own = letters(&key);
        let near = |term: u32| {
            let other = lexicon.key(term);
            let may_be =
                other.len().abs_diff(key.len()) <= 3 * most && (letters(other) ^ own).count_ones() as usize <= 2 * most;
            let distance = may_be.then(|| strsim::osa_distance(&key, other)).filter(|&distance| distance <= most)?;
            lexicon.role(term).is_term().then_some((distance, std::cmp::Reverse(lexicon.term(term).frequency), term))
        };
        let mut found: Vec<_> = (0..lexicon.terms.len() as u32).into_par_iter().filter_map(near).collect();
        found.sort_unstable();
        found.iter().take(SUGGESTIONS).map(|&(.., term)| lexicon.name(term).into()).collect()
    }
}
