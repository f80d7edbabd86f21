//! Finds the terms worth ranking, through the features that the seeds have. Their order does not matter. The aim is
//! to miss no member, at a cost that does not grow with the corpus.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Example;
use super::likeness::typical_best;
use crate::index::{Index, TermId, View};

/// A similarity of this share of its view's typical best doubles a term's score.
const FLOOR: f32 = 0.3;
/// Added to a column's length in weighing what it costs to read.
const COLUMN_OVERHEAD: f32 = 50.0;
/// The entries of each view that are read to find one candidate, and to find one term's relatives.
const ENTRIES_A_CANDIDATE: usize = 30;
const ROUGH_BUDGET: usize = 400;

/// Memory for one search after another.
pub struct Search {
    /// By term: its position in `found` from 1, or 0.
    numbers: Vec<u32>,
    /// Each term found, with its score: a product over the views so far, in which no similarity counts as 1.
    found: Vec<(f32, TermId)>,
    /// By position in `found`, in the view that is being read.
    similarities: Vec<f32>,
}

impl Search {
    pub fn new(index: &Index) -> Self {
        Self { numbers: vec![0; index.term_count()], found: Vec::new(), similarities: Vec::new() }
    }

    /// The `count` terms that share most with the examples, each of which has a weight that is negative for a rival.
    pub fn best(
        &mut self,
        index: &Index,
        examples: &[(&Example, f32)],
        views: &[View],
        excluded: &FxHashSet<TermId>,
        count: usize,
    ) -> Vec<TermId> {
        self.run(index, examples, views, excluded, count, count.saturating_mul(ENTRIES_A_CANDIDATE))
    }

    /// The same for one term, by its contexts alone and for far less.
    pub fn rough(&mut self, index: &Index, example: &Example, senses: &[TermId], count: usize) -> Vec<TermId> {
        let views = [View::Slots, View::Words, View::Neighbours, View::Lists, View::Documents, View::Labels];
        self.run(index, &[(example, 1.0)], &views, &senses.iter().copied().collect(), count, ROUGH_BUDGET)
    }

    fn run(
        &mut self,
        index: &Index,
        examples: &[(&Example, f32)],
        views: &[View],
        excluded: &FxHashSet<TermId>,
        count: usize,
        budget: usize,
    ) -> Vec<TermId> {
        excluded.iter().for_each(|term| self.numbers[term.index()] = u32::MAX);
        for &view in views {
            self.similarities.fill(0.0);
            let mut left = budget;
            for (feature, weight) in features(index, examples, view) {
                left -= match view {
                    View::Lists => self.add(index.list_of(feature).iter().map(|it| (it.term(), weight)), left),
                    _ => self
                        .add(index.views.columns.of(feature).iter().map(|it| (it.term(), weight * it.weight())), left),
                };
                if left == 0 {
                    break;
                }
            }
            let unit = FLOOR * typical_best(&self.similarities);
            self.found.iter_mut().zip(&self.similarities).for_each(|((product, _), it)| *product *= 1.0 + it / unit);
        }
        excluded.iter().chain(self.found.iter().map(|(_, term)| term)).for_each(|term| self.numbers[term.index()] = 0);
        let best_first = |a: &(f32, TermId), b: &(f32, TermId)| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1));
        if self.found.len() > count {
            self.found.select_nth_unstable_by(count, best_first);
            self.found.truncate(count);
        }
        self.found.sort_unstable_by(best_first);
        self.similarities.clear();
        self.found.drain(..).map(|(_, term)| term).collect()
    }

    /// Adds up to `most` entries of a column, and says how many.
    fn add(&mut self, column: impl ExactSizeIterator<Item = (TermId, f32)>, most: usize) -> usize {
        let read = column.len().min(most);
        for (term, similarity) in column.take(most) {
            let number = &mut self.numbers[term.index()];
            if *number == 0 {
                self.found.push((1.0, term));
                self.similarities.push(0.0);
                *number = self.found.len() as u32;
            }
            if let Some(sum) = self.similarities.get_mut(*number as usize - 1) {
                *sum += similarity;
            }
        }
        read
    }
}

/// The examples' features with their weights, sorted by weight against the cost of reading their columns.
fn features(index: &Index, examples: &[(&Example, f32)], view: View) -> impl Iterator<Item = (u32, f32)> + use<> {
    // A feature's sum over the members, how many have it, and how many rivals.
    let mut sums = FxHashMap::<u32, [f32; 3]>::default();
    for (example, weight) in examples.iter().filter(|(_, weight)| *weight > 0.0) {
        for (feature, value) in example.profile.unit_row(view) {
            let [sum, holders, _] = sums.entry(feature).or_default();
            *sum += weight * value;
            *holders += weight;
        }
    }
    for (example, weight) in examples.iter().filter(|(_, weight)| *weight < 0.0) {
        let row = example.profile.row(view).iter();
        row.for_each(|cell| _ = sums.get_mut(&cell.feature()).map(|[.., rivals]| *rivals -= weight));
    }
    let appraise = |(feature, [sum, holders, rivals]): (u32, [f32; 3])| {
        let cost =
            if view == View::Lists { index.list_of(feature).len() } else { index.views.columns.of(feature).len() };
        let weight = sum * holders.sqrt() * (holders / (holders + rivals)).powi(2);
        (cost > 0).then(|| (weight / (COLUMN_OVERHEAD + cost as f32).sqrt(), feature, weight))
    };
    let mut features: Vec<_> = sums.into_iter().filter_map(appraise).collect();
    features.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
    features.into_iter().map(|(_, feature, weight)| (feature, weight))
}
