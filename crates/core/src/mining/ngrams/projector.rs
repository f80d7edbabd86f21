//! Prefix projection: the occurrences of a frequent n-gram are split by the symbol that follows.

use bytemuck::{Zeroable, zeroed_vec};

use crate::mining::counts::{Counts, Filter};

/// A place where an n-gram stands.
#[derive(Clone, Copy, Zeroable)]
pub(super) struct Occurrence {
    /// The position after it.
    pub next: u32,
    /// Where its sentence ends, which also tells sentences apart.
    pub end: u32,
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
pub(super) struct Level {
    seen: Vec<u32>,
    children: Vec<Child>,
    occurrences: Vec<Occurrence>,
}

/// One thread's search for the n-grams that start with a symbol.
pub(super) struct Projector<'a> {
    texts: [&'a [u32]; 2],
    max_length: usize,
    filter: Filter,
    /// One for each symbol, and a last one for the end of a sentence.
    cells: Vec<Cell>,
    /// The symbol after each occurrence of the prefix.
    followers: Vec<u32>,
    prefix: Vec<u32>,
    pub found: Counts,
}

impl<'a> Projector<'a> {
    pub fn new(texts: [&'a [u32]; 2], alphabet: usize, max_length: usize, filter: Filter) -> Self {
        let (followers, prefix, found) = Default::default();
        Self { texts, max_length, filter, cells: zeroed_vec(alphabet + 1), followers, prefix, found }
    }

    /// Extends the prefix by `symbol` to a frequent n-gram, and searches all that start with it.
    pub fn visit(&mut self, symbol: u32, counts: [u32; 2], occurrences: [&[Occurrence]; 2], levels: &mut [Level]) {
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
