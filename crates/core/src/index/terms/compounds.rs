//! Runs of content words that belong together: `ice hockey`, and the short units of Japanese and Chinese.

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::Draft;
use super::forms::{Case, Forms, extend};
use crate::index::grammar::Role;
use crate::index::knobs::knob;
use crate::index::text::Unit;
use crate::{Control, Result};

const MAX_WORDS: usize = 4;

/// One sighting of a run.
#[derive(Clone, Copy)]
struct Sighting {
    hash: u64,
    /// The counts of its first and last word.
    ends: [u32; 2],
    /// No content word precedes it.
    opens: bool,
    /// No content word follows, nor an article, which would make its last word a verb.
    closes: bool,
    /// It is a whole item of a list, or a whole line.
    listed: bool,
    /// It mixes a name with common words, as `SELECT statement` does, which is rarely a term of its own.
    mixed: bool,
    unspaced: bool,
}

pub fn join(draft: &mut Draft, control: &Control) -> Result<()> {
    let (forms, counts) = (&draft.forms, draft.stem_counts());
    let ends_verb: Vec<bool> = forms.all.par_iter().map(|form| is_inflected(forms.key(form.plain))).collect();
    let mut sightings = draft.gather(control, |sentence, sightings| {
        let role = |at: usize| sentence.get(at).map_or(Role::Boundary, |&unit| forms.of(unit).role);
        for at in 0..sentence.len() {
            for (length, hash) in runs(forms, &sentence[at..]) {
                let (before, after) = (role(at.wrapping_sub(1)), role(at + length));
                let [first, last] = [at, at + length - 1].map(|at| forms.of(sentence[at]));
                if ends_verb[sentence[at + length - 1].form() as usize] {
                    continue;
                }
                let is_item = matches!(before, Role::Comma | Role::Bullet) && after.separates()
                    || before == Role::Conjunction
                        && role(at.wrapping_sub(2)) != Role::Boundary
                        && role(at.wrapping_sub(3)) == Role::Comma
                        && after == Role::Symbol;
                sightings.push(Sighting {
                    hash,
                    ends: [first, last].map(|form| counts[form.stem as usize]),
                    opens: before != Role::Content,
                    closes: !matches!(after, Role::Content | Role::Article),
                    listed: is_item || length == sentence.len(),
                    mixed: first.case.is_capital() || last.case.is_capital(),
                    unspaced: !sentence[at + 1].is_spaced(),
                });
            }
        }
    })?;
    sightings.par_sort_unstable_by_key(|sighting| sighting.hash);
    let k = [knob("coh", 0.03), knob("lst", 8.0), knob("cjkcoh", 0.03), knob("bnd", 0.3)];
    let terms: FxHashSet<u64> =
        sightings.par_chunk_by(|a, b| a.hash == b.hash).filter(|run| is_term(run, k)).map(|run| run[0].hash).collect();
    drop(sightings);
    draft.join(control, |forms, sentence, at| {
        runs(forms, &sentence[at..]).filter(|(_, hash)| terms.contains(hash)).last().map_or(1, |(length, _)| length)
    })
}

/// Whether all the sightings of a run show it to be a term.
fn is_term(sightings: &[Sighting], k: [f32; 4]) -> bool {
    let count = |test: fn(&Sighting) -> bool| sightings.iter().filter(|sighting| test(sighting)).count() as f32;
    let together = sightings.len() as f32;
    if k[1] * count(|sighting| sighting.listed) >= together {
        return true;
    }
    let [first, last] = sightings[0].ends.map(|count| count as f32);
    if together < 3.0 || count(|sighting| sighting.opens && sighting.closes) < 2.0 {
        return false;
    }
    let bounded = count(|sighting| sighting.opens).min(count(|sighting| sighting.closes)) / together;
    let cohesion = together / (first * last).sqrt();
    if count(|sighting| sighting.unspaced) > 0.0 {
        cohesion >= k[2] || together >= 0.3 * first.min(last)
    } else if 2.0 * count(|sighting| sighting.mixed) > together {
        bounded >= k[3] && together >= 0.6 * first.min(last)
    } else {
        bounded >= k[3] && cohesion >= k[0]
    }
}

/// The length and hash of each run of two or more content words at the start of `units`.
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
        Some((at + 1, *hash))
    };
    words.scan(0, extended).skip(1)
}

/// Participles end no term.
fn is_inflected(word: &str) -> bool {
    word.len() > 4 && word.ends_with("ed") && !word.ends_with("eed")
}
