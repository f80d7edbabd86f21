//! Seeds and counter-examples, as the index knows them.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::index::{Entry, Index, View};
use crate::{Control, Result};

/// A term, or a phrase that the index has in its text only.
#[derive(Debug)]
pub struct Example {
    pub term: Option<u32>,
    /// By view.
    pub rows: Vec<Vec<Entry>>,
    /// The terms that are words of such a phrase. They have its contexts, and are no answers.
    pub parts: Vec<u32>,
}

impl Example {
    pub fn of_term(index: &Index, term: u32) -> Self {
        Self {
            term: Some(term),
            parts: Vec::new(),
            rows: View::ALL.map(|view| index.view(view).rows.get(term).to_vec()).into(),
        }
    }
}

/// Each phrase in the sense that fits the others best, or `None` if the corpus lacks it.
pub fn resolve(index: &Index, phrases: &[String], control: &Control) -> Result<Vec<Option<Example>>> {
    let senses: Vec<Vec<u32>> = phrases.iter().map(|phrase| index.senses(phrase)).collect();
    let unknown = phrases.iter().zip(&senses).filter(|(_, senses)| senses.is_empty());
    let unknown: Vec<String> = unknown.map(|(phrase, _)| phrase.clone()).collect();
    let mut in_text = index.rows_of_phrases(&unknown, control)?.into_iter();
    let fit = senses.iter().any(|senses| senses.len() > 1).then(|| Fit::new(index, &senses));
    let mut example = |(phrase, own): (&String, &Vec<u32>)| {
        let likelihood = |&term: &u32| {
            let (lexicon, is_capital) = (&index.lexicon, phrase.contains(char::is_uppercase));
            // The fit decides; without one, the spelling as typed does, unless that sense is far the rarer.
            let as_typed = if lexicon.name(term) == phrase { 2.0 } else { 1.0 };
            let same_case = if lexicon.is_name(term) == is_capital { 2.0 } else { 1.0 };
            let fit = fit.as_ref().map_or(0.0, |fit| fit.of(index, term, own));
            as_typed * same_case * (lexicon.term(term).frequency as f32).powf(0.3) * (0.01 + fit).powi(2)
        };
        match own.iter().max_by(|a, b| likelihood(a).total_cmp(&likelihood(b))) {
            Some(&term) => Some(Example::of_term(index, term)),
            None => match in_text.next().flatten() {
                Some(rows) => Some(Example {
                    term: None,
                    rows,
                    parts: phrase.split(' ').flat_map(|word| index.senses(word)).collect(),
                }),
                None => index.longer_term(phrase).map(|term| Example::of_term(index, term)),
            },
        }
    };
    phrases.iter().zip(&senses).map(|phrase| control.check().map(|()| example(phrase))).collect()
}

/// The examples that were found, each term once.
pub fn distinct(examples: &[Option<Example>]) -> Vec<&Example> {
    let mut seen = FxHashSet::default();
    examples.iter().flatten().filter(|example| example.term.is_none_or(|term| seen.insert(term))).collect()
}

/// The sum of the unit rows of every sense of every phrase.
struct Fit {
    sums: FxHashMap<(View, u32), f32>,
    phrases: usize,
}

impl Fit {
    fn new(index: &Index, senses: &[Vec<u32>]) -> Self {
        Self { sums: Self::sum(index, senses.iter().flatten()), phrases: senses.len() }
    }

    fn sum<'a>(index: &Index, terms: impl Iterator<Item = &'a u32>) -> FxHashMap<(View, u32), f32> {
        let mut sums = FxHashMap::default();
        for (key, weight) in terms.flat_map(|&term| Self::features(index, term)) {
            *sums.entry(key).or_default() += weight;
        }
        sums
    }

    fn features(index: &Index, term: u32) -> impl Iterator<Item = ((View, u32), f32)> {
        [View::Slots, View::Words, View::Neighbours, View::Documents].into_iter().flat_map(move |view| {
            index.view(view).unit_row(term).map(move |(feature, weight)| ((view, feature), weight))
        })
    }

    /// The mean similarity of one of a phrase's `own` senses to the other phrases.
    fn of(&self, index: &Index, term: u32, own: &[u32]) -> f32 {
        let own = Self::sum(index, own.iter());
        let others = |key| self.sums.get(&key).unwrap_or(&0.0) - own.get(&key).unwrap_or(&0.0);
        Self::features(index, term).map(|(key, weight)| weight * others(key)).sum::<f32>().max(0.0)
            / self.phrases as f32
    }
}
