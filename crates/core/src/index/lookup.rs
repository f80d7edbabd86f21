//! Finds what a user typed. Phrases are normalised as tokens are.

use std::cmp::Reverse;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::occurrences::word_keys;
use super::text::{DocumentId, Place, Text};
use super::vocabulary::{TermId, Vocabulary};
use crate::terms::{Dictionary, Key, SpellingId, Standing, Word, fold_term};
use crate::{Control, Result};

/// How many near spellings are offered.
const SUGGESTIONS: usize = 3;
/// Near spellings of several words are looked for among so many of the commonest terms.
const SEARCHED_TERMS: usize = 100_000;
/// BM25's parameters, at their usual values.
const K1: f32 = 1.2;
const B: f32 = 0.75;

/// How common a phrase is.
#[derive(Clone, Copy, Debug, Default)]
pub struct Counts {
    pub frequency: u32,
    pub documents: u32,
}

/// Where each phrase stands, whether or not it is a term. It costs one pass over the text.
pub fn places_of(text: &Text, phrases: &[&str], control: &Control) -> Result<Vec<Vec<Place>>> {
    if phrases.is_empty() {
        return Ok(Vec::new());
    }
    let keys = word_keys(text);
    let key_of = |word: &Word| keys[word.spelling.index()];
    let dictionary = Dictionary::new(phrases.iter().copied());
    let search = |documents: std::ops::Range<usize>| {
        let mut found = Vec::new();
        text.sentences(text.range_of(documents), |words, positions| {
            for first in 0..words.len() {
                dictionary.each_at(words, first, key_of, |it| {
                    found.push((it.name, Place::new(positions[first]..positions[it.span.end], Standing::WHOLE)));
                });
            }
        });
        control.check().map(|()| found)
    };
    let found: Vec<_> = text.portions().into_par_iter().map(search).collect::<Result<_>>()?;
    let mut by_key = FxHashMap::<Key, Vec<Place>>::default();
    let phrase_keys: Vec<Key> = phrases.iter().map(|phrase| Key::of(phrase)).collect();
    found.into_iter().flatten().for_each(|(phrase, place)| by_key.entry(phrase_keys[phrase]).or_default().push(place));
    Ok(phrase_keys.iter().map(|key| by_key.get(key).cloned().unwrap_or_default()).collect())
}

/// How often a reader would count each phrase, in any of its variants. Those that are no terms cost one pass over
/// the text together.
pub fn counts(text: &Text, vocabulary: &Vocabulary, phrases: &[String], control: &Control) -> Result<Vec<Counts>> {
    let senses: Vec<_> = phrases.iter().map(|phrase| vocabulary.senses_of(phrase)).collect();
    let others = phrases.iter().zip(&senses).filter(|(_, senses)| senses.is_empty());
    let mut found = places_of(text, &Vec::from_iter(others.map(|(phrase, _)| &phrase[..])), control)?.into_iter();
    let of_places = |places: &[Place]| {
        let documents: FxHashSet<_> = places.iter().map(|place| text.document_at(place.start())).collect();
        Counts { frequency: places.len() as u32, documents: documents.len() as u32 }
    };
    let count = |senses: &Vec<_>| {
        if senses.is_empty() {
            return of_places(&found.next().unwrap_or_default());
        }
        // Senses may share documents, so their counts cannot be added. The kept mentions give a lower bound.
        let kept = senses.iter().flat_map(|&term| vocabulary.places(term));
        let seen = of_places(&Vec::from_iter(kept.copied().filter(|it| !it.standing.has(Standing::COVERED))));
        senses.iter().map(|&term| vocabulary.usage(text, term)).fold(Counts { frequency: 0, ..seen }, |sum, usage| {
            Counts {
                frequency: sum.frequency.saturating_add(usage.frequency),
                documents: sum.documents.max(usage.documents),
            }
        })
    };
    Ok(senses.iter().map(count).collect())
}

/// The documents that hold the most seeds, best first; BM25 breaks ties.
pub fn search(text: &Text, seeds: &[String], limit: usize, control: &Control) -> Result<Vec<DocumentId>> {
    let count = text.documents.len() as f32;
    let mean_length = text.codes.len() as f32 / count;
    let mut scores = FxHashMap::<DocumentId, (u32, f32)>::default();
    for places in places_of(text, &Vec::from_iter(seeds.iter().map(String::as_str)), control)? {
        let documents: Vec<_> = places.iter().map(|place| text.document_at(place.start())).collect();
        let runs = || documents.chunk_by(|a, b| a == b);
        let idf = ((count + 1.0) / (runs().count() as f32 + 0.5)).ln();
        for run in runs() {
            let (count, length) = (run.len() as f32, text.document_range(run[0]).len() as f32 / mean_length);
            let (held, score) = scores.entry(run[0]).or_default();
            *held += 1;
            *score += idf * count * (K1 + 1.0) / (count + K1 * (1.0 - B + B * length));
        }
    }
    let mut best: Vec<_> = scores.into_iter().collect();
    best.sort_by(|(a, x), (b, y)| y.0.cmp(&x.0).then(y.1.total_cmp(&x.1)).then(a.cmp(b)));
    Ok(best.into_iter().take(limit).map(|(document, _)| document).collect())
}

/// The commonest terms within a typing slip or two of `phrase`, nearest first.
pub fn near_spellings(text: &Text, vocabulary: &Vocabulary, phrase: &str) -> Vec<String> {
    let folded = fold_term(phrase);
    let most = match folded.chars().count() {
        0..=1 => return Vec::new(),
        2..=5 => 1,
        _ => 2,
    };
    let letters = |text: &str| text.chars().fold(0u64, |set, c| set | 1 << (c.to_ascii_lowercase() as u32 % 64));
    let own = letters(&folded);
    let distance = |text: &str| {
        let may_be = text.len().abs_diff(phrase.len()) <= 3 * most && (letters(text) ^ own).count_ones() <= 6;
        may_be.then(|| strsim::osa_distance(&folded, &fold_term(text))).filter(|&distance| distance <= most)
    };
    let of_word = |id: usize| {
        let word = text.spellings.normalised(SpellingId::new(id));
        Some((distance(word)?, *vocabulary.senses_of(word).first()?))
    };
    let of_term = |term: usize| Some((distance(&vocabulary.name(text, TermId::new(term)))?, TermId::new(term)));
    let has_words = phrase.contains(|c| c == ' ' || crate::text::is_cjk(c));
    let terms = (0..if has_words { vocabulary.len().min(SEARCHED_TERMS) } else { 0 }).into_par_iter();
    let words = (0..text.spellings.len()).into_par_iter().filter_map(of_word);
    let mut found: Vec<_> = words.chain(terms.filter_map(of_term)).collect();
    found.sort_unstable_by_key(|&(distance, term)| (distance, Reverse(vocabulary.mention_count(term)), term));
    found.dedup();
    found.iter().take(SUGGESTIONS).map(|&(_, term)| vocabulary.name(text, term)).collect()
}
