//! Classes of words that are learned from plain text, which has far more words than a treebank.

mod clusters;
mod neighbours;

use self::neighbours::Neighbours;
pub use self::neighbours::RunningText;
use super::learner::LossyMap;
use crate::store::stored;
use crate::{Control, Result};

/// Rarer words have too few contexts to go by.
const MIN_COUNT: u32 = 3;
const MAX_WORDS: usize = 90_000;

const BROAD_CLUSTERS: usize = 48;
/// As many as a byte tells apart.
pub const FINE_CLUSTERS: usize = 256;

/// A word's classes, in the 18 bits of a table's value. All are 0 for an unknown word, and for no other.
#[derive(Clone, Copy, Debug, Default)]
pub struct Entry(u32);

impl Entry {
    pub const UNKNOWN: Self = Self(0);

    fn new(fine: u8, broad: u8, count: u32, capitalised: u32) -> Self {
        let frequency = [8, 30, 200].into_iter().filter(|&least| count >= least).count() as u32;
        let case = [1, 5, 9].into_iter().filter(|&tenths| capitalised * 10 >= count * tenths).count() as u32;
        Self(u32::from(fine) << 10 | (u32::from(broad) + 1) << 4 | frequency << 2 | case)
    }

    pub fn is_known(self) -> bool {
        self.0 != 0
    }

    /// Its cluster of words with like neighbours, from 1 to [`FINE_CLUSTERS`].
    pub fn fine(self) -> u32 {
        (self.0 >> 10) + u32::from(self.is_known())
    }

    /// Its cluster in a coarser division.
    pub fn broad(self) -> u32 {
        self.0 >> 4 & 0x3F
    }

    /// How common it is, from 1 to 4.
    pub fn frequency(self) -> u32 {
        (self.0 >> 2 & 3) + u32::from(self.is_known())
    }

    /// How often it has a capital within a sentence, from 1 to 4.
    pub fn case(self) -> u32 {
        (self.0 & 3) + u32::from(self.is_known())
    }
}

/// Entries by the hash of a word.
#[derive(Debug)]
pub struct WordClasses(LossyMap);

impl Default for WordClasses {
    fn default() -> Self {
        Self(LossyMap::with_capacity(0))
    }
}

impl WordClasses {
    pub fn build(running: RunningText, control: &Control) -> Result<Self> {
        let neighbours = Neighbours::count(running, MIN_COUNT, MAX_WORDS, control)?;
        // Each clustering describes contexts by the one before it, and so sees more than it did.
        let rounds = [BROAD_CLUSTERS, FINE_CLUSTERS, FINE_CLUSTERS];
        control.begin("clustering words", (rounds.len() + 1) * clusters::ITERATIONS)?;
        let mut fine = vec![0; neighbours.words.len()];
        for count in rounds {
            fine = clusters::cluster(&neighbours, &fine, count, control)?;
        }
        let broad = clusters::cluster(&neighbours, &fine, BROAD_CLUSTERS, control)?;
        let mut table = LossyMap::with_capacity(neighbours.words.len());
        for ((word, fine), broad) in neighbours.words.iter().zip(fine).zip(broad) {
            table.insert(word.key, Entry::new(fine, broad, word.count, word.capitalised).0);
        }
        Ok(Self(table))
    }

    #[inline(always)]
    pub fn get(&self, key: u32) -> Entry {
        Entry(self.0.get(key))
    }
}

stored!(WordClasses { 0 });
