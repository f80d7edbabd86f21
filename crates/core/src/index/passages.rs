//! Text spelled again from the index: snippets, and whole documents.

use rustc_hash::FxHashMap;

use super::Index;
use super::text::Block;
use crate::{Control, Result};

/// A snippet shows this many units on each side of its term.
const SNIPPET_REACH: usize = 24;
/// BM25's parameters, at their usual values.
const K1: f32 = 1.2;
const B: f32 = 0.75;

/// Text of one block.
#[derive(Clone, Debug)]
pub struct Passage {
    pub block: Block,
    pub text: String,
}

/// How common a phrase is.
#[derive(Clone, Copy, Debug, Default)]
pub struct Counts {
    pub frequency: u32,
    pub documents: u32,
}

impl Index {
    /// The sentence around a position, shortened if it is long.
    pub(crate) fn snippet(&self, position: usize) -> Passage {
        let (around, units) = (self.text.sentence_around(position, SNIPPET_REACH), &self.text.units);
        let cut = |at: usize| if units.get(at).is_none_or(|unit| unit.is_boundary()) { "" } else { "…" };
        let (before, after) = (cut(around.start.wrapping_sub(1)), cut(around.end));
        Passage {
            block: *self.text.block_at(position),
            text: [before, &self.lexicon.spell(&units[around]), after].concat(),
        }
    }

    /// For each phrase, its count in each document that has it.
    fn document_counts(&self, phrases: &[String], control: &Control) -> Result<Vec<FxHashMap<u32, u32>>> {
        let mut counts = vec![FxHashMap::default(); phrases.len()];
        self.occurrences(phrases, control, |phrase, span| {
            *counts[phrase].entry(self.text.document_at(span.start).0).or_default() += 1;
        })?;
        Ok(counts)
    }

    /// How often each phrase stands as a whole term, in any of its variants.
    pub fn counts(&self, phrases: &[String], control: &Control) -> Result<Vec<Counts>> {
        let of =
            |counts: FxHashMap<u32, u32>| Counts { frequency: counts.values().sum(), documents: counts.len() as u32 };
        Ok(self.document_counts(phrases, control)?.into_iter().map(of).collect())
    }

    /// The documents that hold the most seeds, best first; BM25 breaks ties.
    pub fn search(&self, seeds: &[String], limit: usize, control: &Control) -> Result<Vec<u32>> {
        let (text, blocks) = (&self.text, || self.text.blocks.iter().enumerate());
        let mut lengths = vec![0f32; text.documents.len()];
        blocks().for_each(|(number, block)| lengths[block.document as usize] += text.block_range(number).len() as f32);
        let mean_length = text.units.len() as f32 / lengths.len() as f32;
        let mut scores = FxHashMap::<u32, (u32, f32)>::default();
        for counts in self.document_counts(seeds, control)? {
            let idf = ((lengths.len() as f32 + 1.0) / (counts.len() as f32 + 0.5)).ln();
            for (document, count) in counts {
                let (count, length) = (count as f32, lengths[document as usize] / mean_length);
                let (held, score) = scores.entry(document).or_default();
                *held += 1;
                *score += idf * count * (K1 + 1.0) / (count + K1 * (1.0 - B + B * length));
            }
        }
        let mut best: Vec<_> = scores.into_iter().collect();
        best.sort_by(|(a, x), (b, y)| y.0.cmp(&x.0).then(y.1.total_cmp(&x.1)).then(a.cmp(b)));
        Ok(best.into_iter().take(limit).map(|(document, _)| document).collect())
    }

    /// The blocks of each of these distinct documents.
    pub fn passages(&self, numbers: &[u32]) -> Vec<Vec<Passage>> {
        let (text, mut documents) = (&self.text, vec![Vec::new(); numbers.len()]);
        let ranks: FxHashMap<u32, usize> = numbers.iter().copied().zip(0..).collect();
        for (number, &block) in text.blocks.iter().enumerate() {
            if let Some(&rank) = ranks.get(&block.document) {
                documents[rank]
                    .push(Passage { block, text: self.lexicon.spell(&text.units[text.block_range(number)]) });
            }
        }
        documents
    }
}
