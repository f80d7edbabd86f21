//! Leads from a feature to the terms that have it, so that a query need not look at every term.

use bytemuck::{Pod, Zeroable};
use rayon::prelude::*;

use super::profile::{Profile, View};
use crate::ids::all_below;
use crate::index::vocabulary::{TERM_BITS, TermId};
use crate::store::{Array, Decoder, Encoder, Stored};
use crate::{FixedLists, Lists, Result};

/// Only so many of the commonest terms are entered. A rarer one is found through its lists.
const MAX_TERMS: usize = 200_000;
/// The terms share about this many entries equally.
const BUDGET: usize = 4_600_000;
/// Past this many entries, a feature that leads to one term alone is not worth its room.
const CROWDED: usize = BUDGET / 2;
/// A feature keeps only so many of the terms in which it is strongest.
const MAX_COLUMN: usize = 3000;

/// The views that are entered, each with its share of a term's entries.
const SEARCHED: [(View, f32); 10] = [
    (View::Slots, 0.18),
    (View::Governors, 0.1),
    (View::Words, 0.16),
    (View::Neighbours, 0.12),
    (View::Documents, 0.1),
    (View::Labels, 0.1),
    (View::Shape, 0.04),
    (View::Parts, 0.06),
    (View::Letters, 0.04),
    (View::Kinds, 0.05),
];

/// A term in the low bits, and in the high 8 the feature's weight in that term's row of unit length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(transparent)]
pub struct Entry(u32);

impl Entry {
    pub fn term(self) -> TermId {
        TermId::from_low_bits(self.0)
    }

    pub fn weight(self) -> f32 {
        (self.0 >> TERM_BITS) as f32 / 255.0
    }
}

/// Which terms are entered, and with how many features each.
pub struct Plan {
    pub terms: usize,
    entries: f32,
}

impl Plan {
    pub fn new(term_count: usize) -> Self {
        let terms = term_count.min(MAX_TERMS);
        // Most terms are rare, and do not fill their share.
        Self { terms, entries: if terms < MAX_TERMS { 2.0 } else { 1.0 } * BUDGET as f32 / terms as f32 }
    }

    /// Adds a term's strongest features for [`Columns::new`]. `whole` is the share of its mentions that stand whole:
    /// the parts of a longer term have all its contexts, and would crowd other terms out.
    pub fn enter(&self, term: TermId, profile: &Profile, whole: f32, out: &mut Vec<u64>) {
        for (view, share) in SEARCHED.into_iter().filter(|_| term.index() < self.terms) {
            let (first, most) = (out.len(), (share * self.entries).round().max(1.0) as usize);
            out.extend(profile.unit_row(view).map(|(feature, weight)| {
                u64::from(feature) << 32
                    | u64::from((weight * (100.0 + 155.0 * whole.sqrt())).ceil() as u32) << TERM_BITS
                    | u64::from(term.0)
            }));
            if out.len() - first > most {
                out[first..].select_nth_unstable_by_key(most, |&entry| (!(entry as u32), entry));
                out.truncate(first + most);
            }
        }
    }
}

#[derive(Debug)]
pub struct Columns {
    /// Ascending.
    features: Array<u32>,
    /// By feature: its terms, the strongest first.
    entries: FixedLists<Entry>,
}

impl Columns {
    /// Each of `all` has a feature in its high half and an [`Entry`] in its low half.
    pub(super) fn new(mut all: Vec<u64>) -> Self {
        let least = if all.len() > CROWDED { 2 } else { 1 };
        all.par_sort_unstable();
        let (mut features, mut entries) = (Vec::new(), Lists::<Vec<Entry>>::default());
        for column in all.chunk_by(|a, b| a >> 32 == b >> 32).filter(|column| column.len() >= least) {
            features.push((column[0] >> 32) as u32);
            entries.items.extend(column.iter().rev().take(MAX_COLUMN).map(|&entry| Entry(entry as u32)));
            entries.close();
        }
        Self { features: features.into(), entries: entries.fixed() }
    }

    pub fn of(&self, feature: u32) -> &[Entry] {
        self.features.binary_search(&feature).map_or(&[], |column| self.entries.get(column))
    }

    pub(super) fn size(&self) -> usize {
        8 * self.features.len() + 4 * self.entries.items.len()
    }

    pub(super) fn encode(&self, out: &mut Encoder) -> Result<()> {
        self.features.encode(out)?;
        self.entries.encode(out)
    }

    pub(super) fn decode(input: &mut Decoder, term_count: usize) -> Result<Self> {
        let (features, entries) = (Array::<u32>::decode(input)?, FixedLists::<Entry>::decode(input)?);
        let terms = entries.items.iter().map(|entry| entry.term().0);
        input.require(features.len() == entries.len() && all_below(terms, term_count))?;
        Ok(Self { features, entries })
    }
}
