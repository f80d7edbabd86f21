//! Counts n-grams by prefix projection: the occurrences of a frequent n-gram are split by the symbol that follows.
//!
//! Nothing is hashed, a rare n-gram is never stored, and each first symbol is a task of its own.

use std::ops::Range;

use bytemuck::{Zeroable, zeroed_vec};
use rayon::prelude::*;

use super::counts::{Counts, Filter};
use super::dataset::Dataset;
use super::workers::share;
use crate::{Control, Error, Result};

/// Sentences are indexed in blocks of this many.
const BLOCK: usize = 1 << 15;

/// Each thread has a table with an entry for every symbol.
const MAX_ALPHABET: usize = 1 << 26;

/// A place where an n-gram stands.
#[derive(Clone, Copy, Zeroable)]
struct Occurrence {
    /// The position after it.
    next: u32,
    /// Where its sentence ends, which also tells sentences apart.
    end: u32,
}

/// The occurrences of each symbol in a run of sentences of one set.
struct Block {
    side: usize,
    occurrences: Vec<Occurrence>,
    /// Symbol `s` has `occurrences[bounds[s]..bounds[s + 1]]`.
    bounds: Vec<u32>,
}

impl Block {
    fn new(side: usize, set: &Dataset, sentences: Range<usize>, alphabet: usize) -> Self {
        let text = &set.symbols.items;
        let span = set.symbols.range(sentences.start).start..set.symbols.range(sentences.end - 1).end;
        let mut bounds = vec![0; alphabet + 2];
        text[span.clone()].iter().for_each(|&symbol| bounds[symbol as usize + 2] += 1);
        (1..bounds.len()).for_each(|symbol| bounds[symbol] += bounds[symbol - 1]);
        let mut occurrences = zeroed_vec(span.len());
        for range in sentences.map(|sentence| set.symbols.range(sentence)) {
            for (&symbol, next) in text[range.clone()].iter().zip(range.start as u32 + 1..) {
                let slot = &mut bounds[symbol as usize + 1];
                occurrences[*slot as usize] = Occurrence { next, end: range.end as u32 };
                *slot += 1;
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
    let alphabet =
        sets.iter().filter_map(|set| set.symbols.items.par_iter().max()).max().map_or(0, |&s| s as usize + 1);
    if alphabet > MAX_ALPHABET {
        return Err(Error::Limit {
            what: "the highest word id",
            limit: MAX_ALPHABET as u64 - 1,
            value: alphabet as u64 - 1,
        });
    }
    control.begin("counting n-grams", sets.iter().map(|set| set.symbols.items.len()).sum())?;
    // A block's table of bounds should not outweigh its occurrences.
    let step = BLOCK.max(alphabet / 8);
    let runs = |side: usize| {
        let len = sets[side].len();
        (0..len).step_by(step).map(move |start| (side, start..len.min(start + step)))
    };
    let runs: Vec<_> = runs(0).chain(runs(1)).collect();
    let index = |(side, run): (usize, _)| control.check().map(|()| Block::new(side, sets[side], run, alphabet));
    let blocks: Vec<Block> = runs.into_par_iter().map(index).collect::<Result<_>>()?;

    let projector = || Projector {
        texts: sets.map(|set| set.symbols.items.as_slice()),
        max_length,
        filter,
        cells: zeroed_vec(alphabet + 1),
        followers: Vec::new(),
        prefix: Vec::new(),
        found: Counts::default(),
    };
    let state = || (projector(), vec![Level::default(); max_length], [Vec::new(), Vec::new()]);
    let workers = share(alphabet, state, |(projector, levels, occurrences), symbol| {
        let total = blocks.iter().map(|block| block.get(symbol).len()).sum();
        if total >= filter.floor() as usize {
            occurrences.iter_mut().for_each(Vec::clear);
            blocks.iter().for_each(|block| occurrences[block.side].extend_from_slice(block.get(symbol)));
            let counts = occurrences.each_ref().map(|list| list.chunk_by(|a, b| a.end == b.end).count() as u32);
            if filter.is_frequent(counts) {
                projector.visit(symbol as u32, counts, [&occurrences[0], &occurrences[1]], levels);
            }
        }
        control.advance(total)
    })?;
    Ok(Counts::sorted(&workers.into_iter().map(|(projector, ..)| projector.found).collect::<Vec<_>>()))
}

/// What is known of the current prefix followed by one symbol. All zero between projections.
#[derive(Clone, Copy, Zeroable)]
struct Cell {
    counts: [u32; 2],
    /// The last sentence that was counted.
    last: u32,
    /// The number of occurrences, and later where the next one goes.
    size: u32,
}

/// A frequent extension of a prefix.
#[derive(Clone)]
struct Child {
    symbol: u32,
    counts: [u32; 2],
    /// Its occurrences in the first set lie between the first two of these, those in the second between the last two.
    bounds: [u32; 3],
}

/// Reusable memory for one depth of the search.
#[derive(Clone, Default)]
struct Level {
    seen: Vec<u32>,
    children: Vec<Child>,
    occurrences: Vec<Occurrence>,
}

struct Projector<'a> {
    texts: [&'a [u32]; 2],
    max_length: usize,
    filter: Filter,
    /// One for each symbol, and a last one for the end of a sentence.
    cells: Vec<Cell>,
    /// The symbol after each occurrence of the prefix.
    followers: Vec<u32>,
    prefix: Vec<u32>,
    found: Counts,
}

impl Projector<'_> {
    /// Extends the prefix by `symbol` to a frequent n-gram, and searches all that start with it.
    fn visit(&mut self, symbol: u32, counts: [u32; 2], occurrences: [&[Occurrence]; 2], levels: &mut [Level]) {
        self.prefix.push(symbol);
        if self.filter.is_emerging(counts) {
            self.found.push(&self.prefix, counts);
        }
        if let Some((level, deeper)) = levels.split_first_mut().filter(|_| self.prefix.len() < self.max_length) {
            self.project(occurrences, level);
            for &Child { symbol, counts, bounds } in &level.children {
                let part = |side: usize| level.occurrences.get(bounds[side] as usize..bounds[side + 1] as usize);
                self.visit(symbol, counts, [0, 1].map(|side| part(side).unwrap_or_default()), deeper);
            }
        }
        self.prefix.pop();
    }

    /// Finds the frequent extensions of the prefix and, unless they are the longest wanted, their occurrences.
    fn project(&mut self, occurrences: [&[Occurrence]; 2], level: &mut Level) {
        let Self { cells, followers, .. } = self;
        let stop = cells.len() as u32 - 1;
        // A loop of its own, so that the cache misses overlap.
        followers.clear();
        for (text, list) in self.texts.into_iter().zip(occurrences) {
            followers.extend(list.iter().map(|at| if at.next < at.end { text[at.next as usize] } else { stop }));
        }
        let followers = <[_; 2]>::from(followers.split_at(occurrences[0].len()));

        grow(&mut level.seen, followers[0].len() + followers[1].len());
        let mut distinct = 0;
        for side in 0..2 {
            for (at, &symbol) in occurrences[side].iter().zip(followers[side]) {
                let cell = &mut cells[symbol as usize];
                level.seen[distinct] = symbol;
                distinct += usize::from(cell.size == 0);
                cell.counts[side] += u32::from((cell.last != at.end) | (cell.counts[side] == 0));
                cell.last = at.end;
                cell.size += 1;
            }
        }

        // Slot 0 takes the occurrences of rare extensions, which saves an unpredictable branch.
        level.children.clear();
        let mut filled = 1;
        for &symbol in &level.seen[..distinct] {
            let cell = &mut cells[symbol as usize];
            let (start, size) = (filled, std::mem::take(&mut cell.size));
            if self.filter.is_frequent(cell.counts) && symbol != stop {
                filled += size;
                cell.size = start;
                level.children.push(Child { symbol, counts: cell.counts, bounds: [start; 3] });
            }
        }
        if self.prefix.len() + 1 < self.max_length && !level.children.is_empty() {
            grow(&mut level.occurrences, filled as usize);
            for side in 0..2 {
                for (at, &symbol) in occurrences[side].iter().zip(followers[side]) {
                    let slot = &mut cells[symbol as usize].size;
                    level.occurrences[*slot as usize] = Occurrence { next: at.next + 1, end: at.end };
                    *slot += u32::from(*slot != 0);
                }
                level.children.iter_mut().for_each(|child| child.bounds[side + 1] = cells[child.symbol as usize].size);
            }
        }
        level.seen[..distinct].iter().for_each(|&symbol| cells[symbol as usize] = Cell::zeroed());
    }
}

fn grow<T: Zeroable + Clone>(buffer: &mut Vec<T>, len: usize) {
    if buffer.len() < len {
        buffer.resize(len, T::zeroed());
    }
}
