//! Finds what a user typed.

use std::ops::Range;

use super::Index;
use super::fold::{fold_term, plain_key};
use super::lexicon::MAX_MENTIONS;
use super::views::{Entry, Features, View};

/// How many near spellings are offered.
const SUGGESTIONS: usize = 3;

impl Index {
    /// The terms that fold like `phrase`: at most a common noun and a few names.
    pub fn senses(&self, phrase: &str) -> Vec<u32> {
        let keys =
            [fold_term(phrase), fold_term(&phrase.to_lowercase()), plain_key(phrase), fold_term(&format!("{phrase}s"))];
        let of =
            |key: &String| self.lexicon.senses(key).iter().copied().filter(|&term| self.lexicon.role(term).is_term());
        let mut senses: Vec<u32> = keys.iter().flat_map(of).collect();
        senses.sort_unstable();
        senses.dedup();
        senses
    }

    /// Where each phrase stands as one or more whole units, in one pass over the text.
    pub(crate) fn occurrences(&self, phrases: &[String], mut found: impl FnMut(usize, Range<usize>)) {
        let lexicon = &self.lexicon;
        // Each unit is compared by its singular, and so is the phrase, wherever it may be cut into units.
        let mut openers: Vec<(u32, usize, usize)> = Vec::new();
        let keys: Vec<String> = phrases.iter().map(|phrase| plain_key(phrase)).collect();
        for (phrase, key) in keys.iter().enumerate() {
            let cuts = key.char_indices().map(|(at, c)| at + c.len_utf8());
            for cut in cuts.take(MAX_OPENER) {
                let senses = lexicon.senses(&key[..cut]).iter().chain(lexicon.senses(&fold_term(&key[..cut])));
                openers.extend(senses.map(|&term| (term, phrase, cut)));
            }
        }
        openers.sort_unstable_by_key(|&(term, phrase, cut)| (term, phrase, std::cmp::Reverse(cut)));
        openers.dedup();
        let mut opens = vec![false; lexicon.terms.len()];
        openers.iter().for_each(|&(term, ..)| opens[term as usize] = true);
        let units = &self.text.units;
        for (start, &unit) in units.iter().enumerate().filter(|&(_, &unit)| opens[lexicon.term_of(unit) as usize]) {
            let term = lexicon.term_of(unit);
            let own = openers[openers.partition_point(|opener| opener.0 < term)..]
                .iter()
                .take_while(|opener| opener.0 == term);
            let mut last = usize::MAX;
            for &(_, phrase, cut) in own {
                if let Some(end) =
                    self.continues(&keys[phrase][cut..], start + 1).filter(|_| last != phrase && !unit.is_boundary())
                {
                    found(phrase, start..end);
                    last = phrase;
                }
            }
        }
    }

    /// The position at which the units from `at` on have spelled `rest`, if they do.
    fn continues(&self, mut rest: &str, mut at: usize) -> Option<usize> {
        while !rest.is_empty() {
            let unit = *self.text.units.get(at).filter(|unit| !unit.is_boundary())?;
            let key = self.lexicon.key(self.lexicon.term_of(unit));
            rest = match rest.strip_prefix(key) {
                Some("s" | "es") => "",
                Some(after) => after,
                None if matches!(key, "'s" | "-" | "." | "'") => rest,
                None if key.ends_with('y') && fold_term(rest) == key => "",
                None => rest.strip_prefix('s').and_then(|rest| rest.strip_prefix(key))?,
            };
            at += 1;
        }
        Some(at)
    }

    /// For each phrase that is no term but occurs in the text, its row in each view.
    pub(crate) fn rows_of_phrases(&self, phrases: &[String]) -> Vec<Option<Vec<Vec<Entry>>>> {
        let mut spans = vec![Vec::new(); phrases.len()];
        if !phrases.is_empty() {
            self.occurrences(phrases, |phrase, span| spans[phrase].push(span));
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
        phrases.iter().zip(spans).map(rows).collect()
    }

    /// The commonest term that has `phrase` as its first or last words, as a short form or otherwise.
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
        let rank = |&term: &u32| (lexicon.key(term).ends_with(&key), lexicon.term(term).frequency);
        (0..lexicon.terms.len() as u32).filter(|_| !key.is_empty()).filter(holds).max_by_key(rank)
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
        let mut found: Vec<_> = (0..lexicon.terms.len() as u32).filter_map(near).collect();
        found.sort_unstable();
        found.iter().take(SUGGESTIONS).map(|&(.., term)| lexicon.name(term).into()).collect()
    }
}

/// No unit is longer than this many characters in practice, which bounds the cost of a very long phrase.
const MAX_OPENER: usize = 128;
