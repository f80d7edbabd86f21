//! How common words are in text on no one subject.

use rustc_hash::FxHashMap;

use crate::index::Index;
use crate::store::stored;

/// A word that is rarer in its language's text is not kept.
const MIN_COUNT: u32 = 4;
/// A share is stored as its negated logarithm, times this.
const STEPS: f32 = 14.0;
/// The logarithm of the share of a word that is not kept.
const UNSEEN: f32 = -16.0;

/// One entry a word, ascending. The high 24 bits are those of its stem's hash, and the low 8 its share in [`STEPS`].
#[derive(Clone, Debug)]
pub struct Background(Vec<u32>);

impl Background {
    /// From one index for each language. A word that several have keeps its greatest share.
    pub fn new<'a>(indexes: impl Iterator<Item = &'a Index>) -> Self {
        let mut steps = FxHashMap::<u32, u8>::default();
        for index in indexes {
            for (stem, count) in index.text.stem_counts().into_iter().filter(|&(_, count)| count >= MIN_COUNT) {
                let own = (STEPS * (index.token_count() as f32 / count as f32).ln()).round() as u8;
                steps.entry(stem >> 8).and_modify(|least| *least = own.min(*least)).or_insert(own);
            }
        }
        let mut entries: Vec<u32> = steps.into_iter().map(|(stem, steps)| stem << 8 | u32::from(steps)).collect();
        entries.sort_unstable();
        Self(entries)
    }

    /// The logarithm of a word's share of plain text.
    pub fn log_share(&self, stem: u32) -> f32 {
        let found = self.0.binary_search_by_key(&(stem >> 8), |entry| entry >> 8);
        found.map_or(UNSEEN, |at| -f32::from(self.0[at] as u8) / STEPS)
    }
}

stored!(Background { 0 });
