//! The lists of terms that a corpus holds, and the way from a term to its lists.

use bytemuck::{Pod, Zeroable};
use rustc_hash::FxHashSet;

use super::occurrences::Portion;
use super::vocabulary::{TERM_BITS, TermId};
use crate::ids::all_below;
use crate::store::{Array, Decoder, Encoder, Stored};
use crate::terms::Standing;
use crate::{FixedLists, Lists, Result};

/// A list of up to this many items counts each time it is seen. A longer one that recurs was copied, and counts once.
const MAX_REPEATED: usize = 3;
/// A term keeps its place in at most this many lists, evenly spread.
const MAX_LISTS: usize = 256;

/// A term in a list. An item of the text, such as "fresh basil", may be several terms, which follow each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct Item(u32);

impl Item {
    pub fn term(self) -> TermId {
        TermId::from_low_bits(self.0)
    }

    /// The number of its item in the list, modulo 256.
    pub fn slot(self) -> u8 {
        (self.0 >> TERM_BITS) as u8
    }
}

/// The distinct lists of a corpus.
#[derive(Debug)]
pub struct TermLists {
    pub items: FixedLists<Item>,
    /// By list: the position of the word by which the text calls its items, or 0.
    pub labels: Array<u32>,
    /// Positions in `items`, ascending by their term.
    entries: Array<u32>,
}

impl TermLists {
    pub(super) fn new(portions: &[Portion], term_count: usize) -> Self {
        let (mut items, mut labels) = (Lists::<Vec<Item>>::default(), Vec::new());
        let (mut seen, mut list) = (FxHashSet::<Vec<Item>>::default(), Vec::new());
        for Portion { occurrences, lists, .. } in portions {
            for (found, &label) in lists.items.iter().zip(&lists.labels) {
                list.clear();
                list.extend(found.iter().filter_map(|&(slot, at)| {
                    let occurrence = &occurrences[at as usize];
                    let term = occurrence.term().filter(|_| occurrence.place.standing.has(Standing::LISTED))?;
                    Some(Item(u32::from(slot) << TERM_BITS | term.0))
                }));
                let slots = list.chunk_by(|a, b| a.slot() == b.slot()).count();
                if slots > 1 && (slots <= MAX_REPEATED || seen.insert(list.clone())) {
                    items.push(&list);
                    labels.push(label);
                }
            }
        }
        let by_term = Lists::group(term_count, (0u32..).zip(&items.items).map(|(at, item)| (item.term().index(), at)));
        let entries = by_term.iter().flat_map(|all| all.iter().step_by(all.len().div_ceil(MAX_LISTS).max(1)).copied());
        Self { entries: Vec::from_iter(entries).into(), items: items.fixed(), labels: labels.into() }
    }

    /// The lists that hold a term: each one's number, its items, and the term's place among them.
    pub fn of(&self, term: TermId) -> impl Iterator<Item = (usize, &[Item], usize)> {
        let term_at = |entry: &u32| self.items.items[*entry as usize].term();
        let rest = &self.entries[self.entries.partition_point(|entry| term_at(entry) < term)..];
        rest.iter().take_while(move |entry| term_at(entry) == term).map(|&entry| {
            let list = self.items.ends.partition_point(|&end| end <= entry);
            (list, self.items.get(list), entry as usize - self.items.range(list).start)
        })
    }

    /// The items of a list; none if there is no such list.
    pub fn get(&self, list: usize) -> &[Item] {
        if list < self.items.len() { self.items.get(list) } else { &[] }
    }

    pub fn size(&self) -> usize {
        4 * self.items.items.len() + 8 * self.labels.len() + 4 * self.entries.len()
    }

    pub(super) fn encode(&self, out: &mut Encoder) -> Result<()> {
        self.items.encode(out)?;
        self.labels.encode(out)?;
        self.entries.encode(out)
    }

    pub(super) fn decode(input: &mut Decoder, term_count: usize) -> Result<Self> {
        let items = FixedLists::<Item>::decode(input)?;
        input.require(all_below(items.items.iter().map(|item| item.term().0), term_count))?;
        let (labels, entries) = (Array::<u32>::decode(input)?, Array::<u32>::decode(input)?);
        input.require(labels.len() == items.len() && all_below(entries.iter().copied(), items.items.len()))?;
        Ok(Self { items, labels, entries })
    }
}
