//! Runs of content words that belong together: `stem cell`, and the short units of Japanese and Chinese.

use bytemuck::{Pod, Zeroable};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::Draft;
use super::forms::{Case, Forms, extend};
use crate::index::grammar::Role;
use crate::index::rows::Rows;
use crate::index::text::Unit;
use crate::{Control, Result};

const MAX_WORDS: usize = 4;
/// A run is a term if it is a whole item of a list in one of this many sightings.
const LISTED_ONE_IN: f32 = 8.0;
/// Failing that, it must stand clear of other words on each side in this share of them,
const MIN_BOUNDED: f32 = 0.3;
/// and have this share of the geometric mean of its end words' counts,
const MIN_COHESION: f32 = 0.03;
/// or, where one of them is a name or the text has no spaces, this share of the rarer's.
const MIN_SHARE_OF_NAME: f32 = 0.6;
const MIN_SHARE_UNSPACED: f32 = 0.3;
const MIN_SHARE_SUFFIXED: f32 = 0.1;

/// How much commoner than an address its first part is, and the fewest Han characters in either part.
const ADDRESS_RATIO: u32 = 3;
const ADDRESS_CHARACTERS: usize = 3;

/// No content word precedes the run.
const OPENS: u8 = 1;
/// No content word follows, nor an article, which would make its last word a verb.
const CLOSES: u8 = 2;
/// It is a whole item of a list, or a whole line.
const LISTED: u8 = 4;
/// It mixes a name with common words, as `SELECT statement` does, which is rarely a term of its own.
const MIXED: u8 = 8;
const UNSPACED: u8 = 16;
const PAIR: u8 = 32;
/// It is a word and one Han character, which may well stand amid other words.
const SUFFIXED: u8 = 64;

/// One sighting of a run.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Sighting {
    /// The run's hash, with the flags above as its low byte.
    bits: u64,
    /// The stems of its first and last word.
    ends: [u32; 2],
}

pub fn join(draft: &mut Draft, control: &Control) -> Result<()> {
    let (forms, counts) = (&draft.forms, draft.stem_counts(control)?);
    let ends_verb: Vec<bool> = forms.all.par_iter().map(|form| is_inflected(forms.key(form.plain))).collect();
    let sightings = draft.gather(control, |sentence, sightings| {
        for at in 0..sentence.len() {
            for (length, hash) in runs(forms, &sentence[at..]) {
                let [first, last] = [sentence[at], sentence[at + length - 1]];
                if !ends_verb[last.form() as usize] {
                    let bits = hash << 8 | u64::from(flags(forms, sentence, at, length));
                    sightings.push(Sighting { bits, ends: [first, last].map(|unit| forms.of(unit).stem) });
                }
            }
        }
    })?;
    let terms = terms_among(sightings, &counts, control)?;
    draft.join(control, |forms, sentence, at| {
        let terms_at =
            |at: usize| runs(forms, &sentence[at..]).filter_map(|(length, hash)| Some((length, *terms.get(&hash)?)));
        let Some(longest) = terms_at(at).last() else { return 1 };
        // A far commoner term before one that is whole in itself makes an address, such as a city and its ward.
        let precedes_term = |&(cut, count): &(usize, u32)| {
            let (head, rest) = sentence[at..at + longest.0].split_at(cut);
            let is_term = rest.len() == 1 || terms_at(at + cut).any(|(length, _)| length == rest.len());
            count >= ADDRESS_RATIO * longest.1
                && is_term
                && han_characters(forms, head).min(han_characters(forms, rest)) >= ADDRESS_CHARACTERS
        };
        let mut heads = [(1, counts[forms.of(sentence[at]).stem as usize])].into_iter().chain(terms_at(at));
        heads.find(precedes_term).unwrap_or(longest).0
    })
}

/// The hash and count of each run that is a term. Runs are sorted a bucket at a time, since no sort can be cancelled.
fn terms_among(sightings: Vec<Sighting>, counts: &[u32], control: &Control) -> Result<FxHashMap<u64, u32>> {
    let by_top_byte = || sightings.iter().map(|&sighting| ((sighting.bits >> 56) as u32, sighting));
    let mut buckets = Rows::group(1 << 8, by_top_byte, control)?;
    drop(sightings);
    let of_bucket = |bucket: &mut [Sighting]| {
        control.check()?;
        bucket.sort_unstable_by_key(|sighting| sighting.bits);
        let terms = bucket.chunk_by(|a, b| a.bits >> 8 == b.bits >> 8).filter(|run| is_term(run, counts));
        Ok(terms.map(|run| (run[0].bits >> 8, run.len() as u32)).collect())
    };
    let terms: Vec<Vec<(u64, u32)>> =
        Vec::from_iter(buckets.iter_mut()).into_par_iter().map(of_bucket).collect::<Result<_>>()?;
    Ok(terms.concat().into_iter().collect())
}

fn flags(forms: &Forms, sentence: &[Unit], at: usize, length: usize) -> u8 {
    let role = |at: usize| sentence.get(at).map_or(Role::Boundary, |&unit| forms.of(unit).role);
    let (before, after) = (role(at.wrapping_sub(1)), role(at + length));
    let follows_comma = |back: usize| role(at.wrapping_sub(back)) == Role::Comma;
    let is_item = match before {
        // Commas set off clauses, not items, where words have no spaces.
        Role::Comma => after.separates() && (after != Role::Comma || sentence[at + 1].is_spaced()),
        Role::Bullet => after.separates(),
        Role::Conjunction => after == Role::Symbol && (follows_comma(2) || follows_comma(3)),
        _ => length == sentence.len(),
    };
    let is_name = |at: usize| forms.of(sentence[at]).case.is_capital();
    let flag = |flag: u8, holds: bool| if holds { flag } else { 0 };
    flag(OPENS, before != Role::Content)
        | flag(CLOSES, !matches!(after, Role::Content | Role::Article))
        | flag(LISTED, is_item)
        | flag(MIXED, is_name(at) || is_name(at + length - 1))
        | flag(UNSPACED, !sentence[at + 1].is_spaced())
        | flag(PAIR, length == 2)
        | flag(
            SUFFIXED,
            length == 2
                && han_characters(forms, &sentence[at + 1..at + 2]) == 1
                && han_characters(forms, &sentence[at..=at]) > 1,
        )
}

/// Whether all the sightings of a run show it to be a term. `counts` are by stem.
fn is_term(sightings: &[Sighting], counts: &[u32]) -> bool {
    let count = |flags: u8| sightings.iter().filter(|sighting| sighting.bits as u8 & flags == flags).count() as f32;
    let together = sightings.len() as f32;
    if LISTED_ONE_IN * count(LISTED) >= together {
        return true;
    }
    if together < 3.0 || count(OPENS | CLOSES).max(count(SUFFIXED)) < 2.0 {
        return false;
    }
    let [first, last] = sightings[0].ends.map(|stem| counts[stem as usize] as f32);
    let is_bounded = count(OPENS).min(count(CLOSES)) >= MIN_BOUNDED * together;
    let (coheres, share) = (together >= MIN_COHESION * (first * last).sqrt(), together / first.min(last));
    if count(UNSPACED) > 0.0 {
        (is_bounded || count(PAIR) > 0.0)
            && (coheres || share >= MIN_SHARE_UNSPACED || count(SUFFIXED) >= MIN_SHARE_SUFFIXED * first)
    } else {
        is_bounded && if 2.0 * count(MIXED) > together { share >= MIN_SHARE_OF_NAME } else { coheres }
    }
}

/// The length and 56-bit hash of each run of two or more content words at the start of `units`.
fn runs(forms: &Forms, units: &[Unit]) -> impl Iterator<Item = (usize, u64)> {
    let is_han = |unit: Unit| matches!(forms.of(unit).case, Case::Han | Case::Katakana);
    let belongs = move |&(at, &unit): &(usize, &Unit)| {
        forms.of(unit).role == Role::Content
            && !unit.is_marked()
            && (at == 0 || unit.is_spaced() != is_han(unit) && is_han(unit) == is_han(units[0]))
    };
    let words = units.iter().take(MAX_WORDS).enumerate().take_while(belongs);
    let extended = |hash: &mut u64, (at, &unit): (usize, &Unit)| {
        *hash = extend(*hash, forms.of(unit).stem);
        Some((at + 1, *hash >> 8))
    };
    words.scan(0, extended).skip(1)
}

fn han_characters(forms: &Forms, units: &[Unit]) -> usize {
    let words = units.iter().map(|&unit| forms.of(unit)).filter(|form| form.case == Case::Han);
    words.map(|form| forms.key(form.plain).chars().count()).sum()
}

/// Participles end no term.
fn is_inflected(word: &str) -> bool {
    word.len() > 4 && word.ends_with("ed") && !word.ends_with("eed")
}
