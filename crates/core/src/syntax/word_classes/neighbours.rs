//! Which words stand next to which.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use crate::syntax::words::Word;
use crate::{Control, Result};

/// A distinct word.
#[derive(Clone, Copy)]
pub struct Type {
    pub key: u32,
    pub count: u32,
    /// How often it has a capital without being the first of its sentence.
    pub capitalised: u32,
}

/// Running text as numbered words, at 4 bytes each.
#[derive(Default)]
pub struct RunningText {
    numbers: FxHashMap<u32, u32>,
    types: Vec<Type>,
    text: Vec<u32>,
}

/// Stands before and after each sentence, as a word of its own.
const BOUNDARY: u32 = 0x5EA1;

impl RunningText {
    pub fn add(&mut self, sentence: &[Word]) {
        for (at, word) in sentence.iter().enumerate() {
            self.push(word.key, at > 0 && word.is_capitalised);
        }
        self.push(BOUNDARY, false);
    }

    fn push(&mut self, key: u32, is_capitalised: bool) {
        let number = *self.numbers.entry(key).or_insert_with(|| {
            self.types.push(Type { key, count: 0, capitalised: 0 });
            self.types.len() as u32 - 1
        });
        self.types[number as usize].count += 1;
        self.types[number as usize].capitalised += u32::from(is_capitalised);
        self.text.push(number);
    }
}

/// The common words, each with the words around its occurrences.
pub struct Neighbours {
    /// Commonest first. A word's index here is its rank.
    pub words: Vec<Type>,
    /// For each word, the ranks of the words before and after its occurrences. A rare word's is beyond the last.
    pub contexts: Vec<Vec<[u32; 2]>>,
}

/// More occurrences, which are taken evenly from all over the text, would hardly change a word's profile.
const SAMPLE: u32 = 500;

impl Neighbours {
    pub fn count(running: RunningText, min_count: u32, max_words: usize, control: &Control) -> Result<Self> {
        let RunningText { types, text, .. } = running;
        let mut common: Vec<usize> = (0..types.len()).filter(|&number| types[number].count >= min_count).collect();
        common.sort_by_key(|&number| Reverse(types[number].count));
        common.truncate(max_words);
        let mut ranks = vec![u32::MAX; types.len()];
        for (rank, &number) in common.iter().enumerate() {
            ranks[number] = rank as u32;
        }
        let words: Vec<Type> = common.iter().map(|&number| types[number]).collect();
        let (mut contexts, mut seen) = (vec![Vec::new(); words.len()], vec![0; words.len()]);
        for window in text.windows(3) {
            control.check()?;
            let rank = ranks[window[1] as usize] as usize;
            let Some(word) = words.get(rank) else { continue };
            if seen[rank] % word.count.div_ceil(SAMPLE) == 0 {
                contexts[rank].push([ranks[window[0] as usize], ranks[window[2] as usize]]);
            }
            seen[rank] += 1;
        }
        Ok(Self { words, contexts })
    }
}
