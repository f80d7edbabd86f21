//! Counts n-grams by sorting positions by their symbol, and then projecting each frequent symbol on its own.
//!
//! Nothing is hashed, a rare n-gram is never stored, and threads share no counter.

mod projector;

use std::ops::Range;

use bytemuck::zeroed_vec;
use rayon::prelude::*;

use self::projector::{Level, Occurrence, Projector};
use super::counts::{Counts, Filter};
use super::dataset::Dataset;
use super::workers::share;
use crate::{Control, Error, Result};

/// Sentences are indexed in blocks of this many.
const BLOCK: usize = 1 << 15;
/// Each thread has a table with an entry for every symbol.
const MAX_ALPHABET: usize = 1 << 26;
/// A task has the symbols that are equal modulo this, which spreads the frequent ones. A power of two.
const TASKS: usize = 1 << 10;
/// Occurrences take 8 bytes each. More than about this many are indexed in rounds, each for some of the symbols.
const ROUND: usize = 1 << 26;

/// The occurrences of each symbol of a round in a run of sentences of one set.
struct Block {
    side: usize,
    occurrences: Vec<Occurrence>,
    /// Symbol `s` has `occurrences[bounds[s]..bounds[s + 1]]`.
    bounds: Vec<u32>,
}

impl Block {
    fn new(side: usize, set: &Dataset, sentences: Range<usize>, alphabet: usize, wanted: impl Fn(u32) -> bool) -> Self {
        let text = &set.symbols.items;
        let span = set.symbols.range(sentences.start).start..set.symbols.range(sentences.end - 1).end;
        let mut bounds = vec![0; alphabet + 2];
        text[span].iter().for_each(|&symbol| bounds[symbol as usize + 2] += u32::from(wanted(symbol)));
        let total = bounds.iter_mut().fold(0, |total, bound| {
            *bound += total;
            *bound
        });
        let mut occurrences = zeroed_vec(total as usize);
        for range in sentences.map(|sentence| set.symbols.range(sentence)) {
            for (&symbol, next) in text[range.clone()].iter().zip(range.start as u32 + 1..) {
                if wanted(symbol) {
                    let slot = &mut bounds[symbol as usize + 1];
                    occurrences[*slot as usize] = Occurrence { next, end: range.end as u32 };
                    *slot += 1;
                }
            }
        }
        Self { side, occurrences, bounds }
    }

    fn get(&self, symbol: usize) -> &[Occurrence] {
        &self.occurrences[self.bounds[symbol] as usize..self.bounds[symbol + 1] as usize]
    }
}

/// The n-grams of up to `max_length` symbols that pass `filter`.
pub(super) fn count(sets: [&Dataset; 2], max_length: usize, filter: Filter, control: &Control) -> Result<Counts> {
    let symbols = sets.iter().map(|set| set.symbols.items.len()).sum();
    control.begin("counting n-grams", symbols)?;
    count_in_rounds(sets, max_length, filter, symbols.div_ceil(ROUND).next_power_of_two(), control)
}

/// `rounds` must divide [`TASKS`].
fn count_in_rounds(
    sets: [&Dataset; 2],
    max_length: usize,
    filter: Filter,
    rounds: usize,
    control: &Control,
) -> Result<Counts> {
    let texts = sets.map(|set| set.symbols.items.as_slice());
    let highest = |chunk: &[u32]| chunk.iter().copied().max();
    let alphabet = texts.par_iter().flat_map(|text| text.par_chunks(BLOCK)).filter_map(highest).max();
    let alphabet = alphabet.map_or(0, |symbol| symbol as usize + 1);
    Error::check_limit("the highest word id", alphabet.saturating_sub(1), MAX_ALPHABET - 1)?;
    // A block's table of bounds should not outweigh its occurrences.
    let step = BLOCK.max(rounds * alphabet / 8);
    let runs = |side: usize| {
        let len = sets[side].len();
        (0..len).step_by(step).map(move |start| (side, start..len.min(start + step)))
    };
    let runs: Vec<_> = runs(0).chain(runs(1)).collect();

    let mut found = Vec::new();
    for round in 0..rounds {
        let wanted = |symbol: u32| symbol as usize & (rounds - 1) == round;
        let index = |(side, run): &(usize, Range<usize>)| {
            control.check().map(|()| Block::new(*side, sets[*side], run.clone(), alphabet, wanted))
        };
        let blocks: Vec<Block> = runs.par_iter().with_max_len(1).map(index).collect::<Result<_>>()?;
        let projector = || Projector::new(texts, alphabet, max_length, filter);
        let state = || (projector(), vec![Level::default(); max_length], [Vec::new(), Vec::new()]);
        let workers = share(TASKS / rounds, state, |(projector, levels, occurrences), task| {
            let mut done = 0;
            for symbol in (task * rounds + round..alphabet).step_by(TASKS) {
                let total: usize = blocks.iter().map(|block| block.get(symbol).len()).sum();
                done += total;
                if total < filter.floor() as usize {
                    continue;
                }
                occurrences.iter_mut().for_each(Vec::clear);
                blocks.iter().for_each(|block| occurrences[block.side].extend_from_slice(block.get(symbol)));
                let counts = occurrences.each_ref().map(|list| sentences(list));
                if filter.is_frequent(counts) {
                    projector.visit(symbol as u32, counts, [&occurrences[0], &occurrences[1]], levels);
                }
            }
            control.advance(done)
        })?;
        found.extend(workers.into_iter().map(|(projector, ..)| projector.found));
        blocks.into_par_iter().for_each(drop);
    }
    Ok(Counts::sorted(&found))
}

/// How many sentences some ascending occurrences are in.
fn sentences(occurrences: &[Occurrence]) -> u32 {
    let changes = occurrences.windows(2).map(|pair| u32::from(pair[0].end != pair[1].end));
    changes.sum::<u32>() + u32::from(!occurrences.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mining::{Instance, Threshold};

    #[test]
    fn rounds_do_not_change_the_counts() {
        let (mut random, mut set) = (fastrand::Rng::with_seed(1), Dataset::default());
        for _ in 0..500 {
            let symbols: Vec<u32> = (0..10).map(|_| random.u32(..12).pow(3)).collect();
            set.push(Instance { symbols: &symbols, ..Instance::default() });
        }
        let filter = Filter::new(Threshold { support: 0.0, growth: 0.0 }, 3, [500; 2]);
        let count = |rounds| count_in_rounds([&set; 2], 3, filter, rounds, &Control::default()).unwrap();
        assert!(count(1).len() > 500);
        assert_eq!(count(4), count(1));
    }
}
