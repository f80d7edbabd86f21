//! The table of terms: their keys, their mentions, and what is known of the common ones.

use std::borrow::Cow;

use rayon::prelude::*;

use super::text::{Place, Text};
use super::usage::{self, Usage};
use super::variants::{self, Spelling};
use crate::ids::{all_below, id};
use crate::search::first_at_least;
use crate::store::{Array, Decoder, Encoder, Stored};
use crate::terms::{Key, Standing};
use crate::{Control, FixedLists, Lists, Result};

id! {
    /// A term's number. The more mentions it has, the lower that is.
    TermId
}

impl TermId {
    /// The term in the low [`TERM_BITS`] of a packed value.
    pub(super) fn from_low_bits(packed: u32) -> Self {
        Self(packed & ((1 << TERM_BITS) - 1))
    }
}

/// A term's number has this many bits where it is stored beside something else. The rarest terms past that are left out.
pub const TERM_BITS: u32 = 24;
/// A term with up to this many mentions keeps them all, and its usage, spellings and contexts are worked out on demand.
/// Any other keeps a sample of this size, and those three are stored.
pub const KEPT_MENTIONS: usize = 32;

/// The high bits of a key, with the number of a term that has that key in the low [`TERM_BITS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct KeyedTerm(u64);

impl KeyedTerm {
    pub fn new(key: Key, term: TermId) -> Self {
        Self(key.0 >> TERM_BITS << TERM_BITS | u64::from(term.0))
    }

    fn term(self) -> TermId {
        TermId::from_low_bits(self.0 as u32)
    }
}

#[derive(Debug)]
pub struct Vocabulary {
    /// Ascending.
    names: Array<KeyedTerm>,
    /// Term after term: its mentions, or a sample of them, in the order of the text.
    places: Array<Place>,
    /// How many terms keep more than 0 mentions, more than 1, and so on. No term keeps more than the one before it, so
    /// this says where each term's are.
    tiers: [u32; KEPT_MENTIONS],
    /// By term, for those that have more mentions than they keep.
    usages: Array<Usage>,
    spellings: FixedLists<Spelling>,
}

impl Vocabulary {
    /// `places` are all the mentions of each term.
    pub(super) fn new(
        text: &Text,
        names: Vec<KeyedTerm>,
        places: &Lists<Vec<Place>>,
        control: &Control,
    ) -> Result<Self> {
        let frequent = frequent_count(places);
        let summarise = |term: usize| {
            let all = places.get(term);
            control.check().map(|()| (Usage::of(text, all), variants::spellings(text, all)))
        };
        let (usages, spelled): (Vec<_>, Vec<_>) =
            (0..frequent).into_par_iter().map(summarise).collect::<Result<_>>()?;
        let (mut spellings, mut kept, mut tiers) = (Lists::<Vec<_>>::default(), Vec::new(), [0; KEPT_MENTIONS]);
        spelled.iter().for_each(|all| spellings.push(all));
        for all in places.iter() {
            kept.extend_from_slice(&usage::full_sample(all, KEPT_MENTIONS));
            tiers.iter_mut().take(all.len()).for_each(|count| *count += 1);
        }
        Ok(Self {
            names: names.into(),
            places: kept.into(),
            tiers,
            usages: usages.into(),
            spellings: spellings.fixed(),
        })
    }

    pub fn len(&self) -> usize {
        self.tiers[0] as usize
    }

    /// The terms that have this key, or have it as a short form, the commonest first.
    pub fn senses(&self, key: Key) -> impl Iterator<Item = TermId> {
        let first = KeyedTerm::new(key, TermId(0));
        let rest = &self.names[first_at_least(&self.names, first.0, |name| name.0)..];
        rest.iter().take_while(move |name| name.0 >> TERM_BITS == first.0 >> TERM_BITS).map(|name| name.term())
    }

    /// The terms that fold like `phrase`, or that it is short for, the commonest first.
    pub fn senses_of(&self, phrase: &str) -> Vec<TermId> {
        let mut senses: Vec<_> = Key::readings(phrase).into_iter().flat_map(|key| self.senses(key)).collect();
        senses.sort_unstable();
        senses.dedup();
        senses
    }

    pub fn places(&self, term: TermId) -> &[Place] {
        let start = |term: u32| self.tiers.iter().map(|&count| count.min(term) as usize).sum::<usize>();
        &self.places[start(term.0)..start(term.0 + 1)]
    }

    /// How many mentions a term has, without reading them.
    pub fn mention_count(&self, term: TermId) -> u32 {
        self.usages.get(term.index()).map_or_else(|| self.places(term).len() as u32, |usage| usage.mentions)
    }

    pub fn frequency(&self, term: TermId) -> u32 {
        let count = || self.places(term).iter().filter(|place| !place.standing.has(Standing::COVERED)).count() as u32;
        self.usages.get(term.index()).map_or_else(count, |usage| usage.frequency)
    }

    pub fn usage(&self, text: &Text, term: TermId) -> Usage {
        self.usages.get(term.index()).copied().unwrap_or_else(|| Usage::of(text, self.places(term)))
    }

    pub fn spellings(&self, text: &Text, term: TermId) -> Cow<'_, [Spelling]> {
        match term.index() < self.spellings.len() {
            true => self.spellings.get(term.index()).into(),
            false => variants::spellings(text, self.places(term)).into(),
        }
    }

    /// A term's usual spelling.
    pub fn name(&self, text: &Text, term: TermId) -> String {
        text.spell(self.spellings(text, term)[0].place)
    }

    pub fn size(&self) -> usize {
        size_of_val(&*self.names) + size_of_val(&*self.places) + 64 * self.usages.len()
    }
}

/// How many terms have more than [`KEPT_MENTIONS`].
pub fn frequent_count(places: &Lists<Vec<Place>>) -> usize {
    places.iter().take_while(|all| all.len() > KEPT_MENTIONS).count()
}

impl Stored for Vocabulary {
    fn encode(&self, out: &mut Encoder) -> Result<()> {
        self.places.encode(out)?;
        out.value(self.tiers)?;
        self.names.encode(out)?;
        self.usages.encode(out)?;
        self.spellings.encode(out)
    }

    fn decode(input: &mut Decoder) -> Result<Self> {
        let has_no_empty_list = |ends: &[u32]| ends.first() != Some(&0) && ends.is_sorted_by(|a, b| a < b);
        let (places, tiers): (Array<Place>, [u32; KEPT_MENTIONS]) = (Array::decode(input)?, input.value()?);
        let kept = tiers.iter().map(|&count| count as usize).sum::<usize>();
        input.require(tiers.is_sorted_by(|a, b| a >= b) && kept == places.len())?;
        let names = Array::<KeyedTerm>::decode(input)?;
        input.require(all_below(names.iter().map(|name| name.term().0), tiers[0] as usize))?;
        let (usages, spellings) = (Array::decode(input)?, FixedLists::decode(input)?);
        input.require(has_no_empty_list(&spellings.ends))?;
        Ok(Self { names, places, tiers, usages, spellings })
    }
}
