//! The ways in which a term is written.

use std::cmp::Reverse;
use std::hash::BuildHasher;

use bytemuck::{Pod, Zeroable};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::text::{Place, Text, Window};
use crate::terms::{Standing, Word};

const MAX_SPELLINGS: usize = 16;

/// One way in which a term is written.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, packed(2))]
pub struct Spelling {
    /// The first mention that is spelled so.
    pub(crate) place: Place,
    pub count: u32,
    /// How many of those owe no capital to a heading or to the start of a sentence.
    pub free_count: u32,
}

impl Spelling {
    /// Whether it is an abbreviation, a surname or an alias.
    pub fn is_short_form(self) -> bool {
        self.place.is_short_form()
    }
}

/// A term's commonest spellings. Short forms come last. Plurals, and capitals that a heading or the start of a
/// sentence explains, count for less.
pub(super) fn spellings(text: &Text, places: &[Place]) -> Vec<Spelling> {
    if let [place] = *places {
        return vec![Spelling { place, count: 1, free_count: 1 }];
    }
    let (mut window, mut seen) = (Window::default(), FxHashMap::<u64, (Spelling, bool)>::default());
    for &place in places.chunks(64).inspect(|some| text.prefetch(some)).flatten() {
        text.read(place, 2, &mut window);
        let own = window.own();
        let add = |hash: u64, (at, word): (usize, &Word)| {
            FxBuildHasher.hash_one((hash, word.spelling, at > 0 && word.is_spaced()))
        };
        let (spelling, _) = seen
            .entry(own.iter().enumerate().fold(0, add))
            .or_insert((Spelling { place, count: 0, free_count: 0 }, own[own.len() - 1].is_plural()));
        let is_forced = own[0].is_capitalised()
            && (window.words().is_opening(window.mention.start) || place.standing.has(Standing::IN_HEADING));
        spelling.count += 1;
        spelling.free_count += u32::from(!is_forced);
    }
    let mut all: Vec<_> = seen.into_values().collect();
    all.sort_unstable_by_key(|&(it, is_plural)| {
        let weight = (u64::from(it.count) + 7 * u64::from(it.free_count)) * if is_plural { 1 } else { 4 };
        (it.is_short_form(), Reverse(weight), it.place.start())
    });
    // Room is kept for the short forms.
    let own = all.partition_point(|(it, _)| !it.is_short_form());
    all.drain(own.min(MAX_SPELLINGS - MAX_SPELLINGS / 4)..own);
    all.into_iter().take(MAX_SPELLINGS).map(|(spelling, _)| spelling).collect()
}
