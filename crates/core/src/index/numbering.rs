//! Decides which keys are terms, and numbers them.

use std::cmp::Reverse;
use std::num::NonZeroU32;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::occurrences::{Occurrence, Portion, Sense};
use super::text::Place;
use super::vocabulary::{KeyedTerm, TERM_BITS, TermId};
use crate::terms::{Key, Standing, Support};
use crate::{Control, Lists, Result};

/// A word's second sense is a term of its own with the first number of mentions, if that is a tenth of the main
/// sense's, and with the second number in any case.
const SENSE_MENTIONS: [u32; 2] = [3, 10];

/// The counts of one key's mentions.
#[derive(Clone, Copy, Default)]
struct Tally {
    /// By [`Sense`]: at first how many mentions it has, and then its term's number from 1, or 0.
    senses: [u32; 4],
    /// The sum of its mentions' [`Support`]. A term needs 2.
    support: u8,
    is_given: bool,
}

impl Tally {
    fn add(&mut self, occurrence: &Occurrence) {
        self.senses[occurrence.sense as usize] += 1;
        self.support = self.support.saturating_add(occurrence.support as u8);
        self.is_given |= occurrence.is_given;
    }

    /// The *home* of each sense: itself if it is a term of its own, and otherwise the key's main sense.
    fn homes(&self) -> [usize; 4] {
        let counts = self.senses;
        let main = (0..Sense::Unknown as usize).rev().max_by_key(|&sense| counts[sense]).unwrap_or(0);
        let stands_apart = |sense: usize| {
            let count = counts[sense];
            let is_other_name = count > 0 && counts[Sense::Common as usize] == 0;
            is_other_name || count >= SENSE_MENTIONS[1] || count >= SENSE_MENTIONS[0] && 10 * count >= counts[main]
        };
        [0, 1, 2, 3].map(|sense| if sense < 3 && !self.is_given && stands_apart(sense) { sense } else { main })
    }
}

/// Numbers the terms, and gives each occurrence its own. Returns the sorted table of keys and the number of terms.
/// `aliases` are short keys, each with a long one.
pub fn number_terms(
    portions: &mut [Portion],
    aliases: Vec<(Key, Key)>,
    control: &Control,
) -> Result<(Vec<KeyedTerm>, usize)> {
    const { assert!(Support::Recurring as u8 == 1 && Support::Sure as u8 == 2) };
    control.begin("naming terms", 0)?;
    // Each thread has a table for its share of the keys.
    let table_count = rayon::current_num_threads().next_power_of_two();
    let table_of = |key: Key| (key.0 >> 20) as usize & (table_count - 1);
    let tally = |table: usize| {
        let size: usize = portions.iter().map(|portion| portion.occurrences.len()).sum();
        let mut tallies = FxHashMap::<Key, Tally>::with_capacity_and_hasher(size / 4 / table_count, Default::default());
        for portion in portions.iter() {
            control.check()?;
            let own = portion.occurrences.iter().filter(|it| table_of(it.key) == table);
            own.for_each(|occurrence| tallies.entry(occurrence.key).or_default().add(occurrence));
        }
        tallies.retain(|_, tally| tally.support >= 2);
        Ok(tallies)
    };
    let mut tables: Vec<_> = (0..table_count).into_par_iter().map(tally).collect::<Result<_>>()?;

    // A term is a key with the set of senses that share a home.
    let terms_of = |(&key, tally): (&Key, &Tally)| {
        let (homes, counts) = (tally.homes(), tally.senses);
        (0..3).filter_map(move |home| {
            let own = (0..4).filter(|&sense| homes[sense] == home);
            let (count, senses) = own.fold((0, 0u8), |(count, set), sense| (count + counts[sense], set | 1 << sense));
            (count > 0).then_some((Reverse(count), key, senses))
        })
    };
    let mut terms: Vec<_> = tables.par_iter().flat_map_iter(|table| table.iter().flat_map(terms_of)).collect();
    terms.par_sort_unstable();
    terms.truncate(1 << TERM_BITS);
    control.check()?;
    tables.par_iter_mut().enumerate().for_each(|(number, table)| {
        table.values_mut().for_each(|tally| tally.senses = [0; 4]);
        for (term, &(_, key, senses)) in (1..).zip(&terms).filter(|(_, (_, key, _))| table_of(*key) == number) {
            let slots = table.get_mut(&key).into_iter().flat_map(|tally| tally.senses.iter_mut().enumerate());
            slots.filter(|(sense, _)| senses >> sense & 1 == 1).for_each(|(_, slot)| *slot = term);
        }
    });
    let term_of = |key: Key, sense: Sense| NonZeroU32::new(tables[table_of(key)].get(&key)?.senses[sense as usize]);
    let recurring = terms.partition_point(|(Reverse(count), ..)| *count > 1);
    portions.par_iter_mut().try_for_each(|portion| {
        portion.occurrences.iter_mut().for_each(|it| it.term = term_of(it.key, it.sense));
        mark_covered(&mut portion.occurrences, recurring);
        mark_listed(portion);
        control.check()
    })?;

    let of_alias =
        |&(short, long): &(Key, Key)| Some(KeyedTerm::new(short, TermId(term_of(long, Sense::Unknown)?.get() - 1)));
    let own_names = terms.iter().enumerate().map(|(term, &(_, key, _))| KeyedTerm::new(key, TermId::new(term)));
    let mut names: Vec<KeyedTerm> = own_names.chain(aliases.iter().filter_map(of_alias)).collect();
    names.par_sort_unstable();
    names.dedup();
    Ok((names, terms.len()))
}

/// The mentions of each term, once they are numbered.
pub fn places(portions: &[Portion], term_count: usize) -> Lists<Vec<Place>> {
    let all = portions.iter().flat_map(|portion| &portion.occurrences);
    Lists::group(term_count, all.filter_map(|it| Some((it.term()?.index(), it.place))))
}

/// Marks the mentions that a reader would count for a longer term: a word of a name, and the head of a compound that
/// recurs or that the user gave. The first `recurring` terms have several mentions.
fn mark_covered(occurrences: &mut [Occurrence], recurring: usize) {
    for outer in 0..occurrences.len() {
        let long = occurrences[outer];
        let Some(term) = long.term() else { continue };
        let is_established = term.index() < recurring || long.is_given;
        let within = occurrences[outer + 1..].iter_mut().take_while(|it| it.place.start() < long.place.end());
        for short in within.filter(|it| it.place.end() <= long.place.end() && it.key != long.key) {
            let is_whole = short.place.standing.has(Standing::WHOLE);
            let is_covered = match () {
                () if long.is_given => true,
                () if long.is_name && long.support == Support::Sure => is_established || !is_whole && short.is_name,
                () => is_established && short.is_compounded && short.place.end() == long.place.end(),
            };
            short.place.standing = short.place.standing | Standing::COVERED.when(is_covered);
        }
    }
}

/// Marks the items of lists, except those that count for a longer term.
fn mark_listed(portion: &mut Portion) {
    for &(_, at) in &portion.lists.items.items {
        let standing = &mut portion.occurrences[at as usize].place.standing;
        *standing =
            *standing | Standing::LISTED.when(!standing.has(Standing::COVERED) || standing.has(Standing::WHOLE));
    }
}
