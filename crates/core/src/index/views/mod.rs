//! The ways in which two terms can be alike. Each is weak alone, and they fail in different places.

mod columns;
mod features;
mod profile;
mod weights;

use rayon::prelude::*;

use super::lists::TermLists;
use super::text::{Place, Text};
use super::usage::sample;
use super::vocabulary::{TermId, frequent_count};
use crate::store::{Decoder, Encoder, Stored};
use crate::terms::Standing;
use crate::{Control, FixedLists, Lists, Result};
use columns::Columns;
use features::Reader;
pub use profile::{Cell, Profile, View};
use weights::{CHUNK, Totals};

/// A term's contexts are read from at most this many mentions.
const MAX_MENTIONS: usize = 192;

#[derive(Debug)]
pub struct Views {
    totals: Totals,
    /// By term, for those that keep only some of their mentions.
    profiles: FixedLists<Cell>,
    pub columns: Columns,
}

impl Views {
    /// `places` are all the mentions of each term.
    pub(super) fn new(text: &Text, lists: &TermLists, places: &Lists<Vec<Place>>, control: &Control) -> Result<Self> {
        let read = |reader: &mut Reader, term: usize| {
            reader.read(text, lists, Some(TermId::new(term)), &sample(places.get(term), MAX_MENTIONS));
        };
        let totals = Totals::new(places.iter().map(|all| all.len().min(MAX_MENTIONS)), read, control)?;
        let (frequent, plan) = (frequent_count(places), columns::Plan::new(places.len()));
        let terms = plan.terms.max(frequent);
        control.begin("reading contexts", terms)?;
        let weigh = |(reader, cells): &mut (Reader, Vec<Cell>), start: usize| {
            let (mut profiles, mut entries) = (Lists::<Vec<Cell>>::default(), Vec::new());
            for term in start..terms.min(start + CHUNK) {
                read(reader, term);
                totals.weigh(reader, cells);
                let whole = places.get(term).iter().filter(|place| place.standing.has(Standing::WHOLE)).count();
                let whole = whole as f32 / places.get(term).len() as f32;
                plan.enter(TermId::new(term), &Profile(cells[..].into()), whole, &mut entries);
                if term < frequent {
                    profiles.push(cells);
                }
            }
            control.advance(CHUNK).map(|()| (profiles, entries))
        };
        let chunks = (0..terms).into_par_iter().step_by(CHUNK).map_init(Default::default, weigh);
        let (profiles, entries): (Vec<_>, Vec<_>) = chunks.collect::<Result<_>>()?;
        let (columns, profiles) = rayon::join(|| Columns::new(entries.concat()), || Lists::concat(profiles).fixed());
        Ok(Self { totals, profiles, columns })
    }

    /// `places` are the mentions that the term keeps.
    pub(super) fn profile(&self, text: &Text, lists: &TermLists, term: TermId, places: &[Place]) -> Profile<'_> {
        match term.index() < self.profiles.len() {
            true => Profile(self.profiles.get(term.index()).into()),
            false => self.read(text, lists, Some(term), places),
        }
    }

    /// The profile of a term, or of a phrase that is none, from its mentions.
    pub(super) fn read(
        &self,
        text: &Text,
        lists: &TermLists,
        term: Option<TermId>,
        places: &[Place],
    ) -> Profile<'static> {
        thread_local!(static READER: std::cell::RefCell<Reader> = Default::default());
        let mut cells = Vec::new();
        READER.with_borrow_mut(|reader| {
            reader.read(text, lists, term, &sample(places, MAX_MENTIONS));
            self.totals.weigh(reader, &mut cells);
        });
        Profile(cells.into())
    }

    pub fn size(&self) -> usize {
        self.totals.size() + 4 * self.profiles.items.len() + self.columns.size()
    }

    pub(super) fn encode(&self, out: &mut Encoder) -> Result<()> {
        self.totals.encode(out)?;
        self.profiles.encode(out)?;
        self.columns.encode(out)
    }

    pub(super) fn decode(input: &mut Decoder, term_count: usize) -> Result<Self> {
        let (totals, profiles) = (Totals::decode(input)?, FixedLists::decode(input)?);
        Ok(Self { totals, profiles, columns: Columns::decode(input, term_count)? })
    }
}
