//! Runs of capitalised words, less the titles and sentence openers that precede the name itself.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::forms::{Case, Form, Forms};
use super::{Draft, tally};
use crate::index::grammar::{HONORIFICS, PARTICLES, Role};
use crate::index::polling::Polling;
use crate::index::text::Unit;
use crate::{Control, Result};

const MAX_WORDS: usize = 8;
/// A word is a title if it precedes this many names that also stand alone, and these are this share of all it precedes.
const MIN_TITLED_NAMES: u32 = 5;
const TITLED_SHARE: f32 = 0.42;

/// A run that no sentence starts with.
struct Run {
    whole: u64,
    /// Its first word's key and the rest, if it has three words or more.
    split: Option<(u32, u64)>,
}

pub fn join(draft: &mut Draft, control: &Control) -> Result<()> {
    let forms = &draft.forms;
    let particles: FxHashSet<u32> = PARTICLES.iter().filter_map(|particle| forms.keys.find(particle)).collect();
    let runs = draft.gather(control, |sentence, runs| {
        let mut at = 0;
        while at < sentence.len() {
            let run = &sentence[at..at + run_length(forms, &particles, sentence, at)];
            if !run.is_empty() && !is_opener(forms, sentence, at) {
                let split = (run.len() > 2).then(|| (forms.of(run[0]).plain, forms.fingerprint(&run[1..])));
                runs.push(Run { whole: forms.fingerprint(run), split });
            }
            at += run.len().max(1);
        }
    })?;
    let count = tally(&runs, |run| run.whole, control)?;
    let titles = titles(&runs, &count, control)?;
    let honorifics: FxHashSet<u32> = HONORIFICS.iter().filter_map(|word| forms.keys.find(word)).collect();
    let [lower, _] = draft.stem_counts_by_case(control)?;
    let is_common = |form: &Form| {
        let capitalised = || count(super::extend(0, form.plain));
        form.case == Case::Initial && (form.role != Role::Content || lower[form.stem as usize] > capitalised())
    };

    draft.join(control, |forms, sentence, at| {
        let run = &sentence[at..at + run_length(forms, &particles, sentence, at)];
        if run.len() < 2 || forms.of(run[0]).case == Case::Katakana {
            return run.len().max(1);
        }
        let seen = |units: &[Unit]| count(forms.fingerprint(units));
        let (first, whole) = (forms.of(run[0]), seen(run));
        if is_opener(forms, sentence, at) && is_common(first) && (whole == 0 && seen(&run[1..]) > 0) {
            return 1;
        }
        let is_titled = if run.len() == 2 { seen(&run[1..]) >= 4 * whole } else { 8 * seen(&run[1..]) >= whole.max(1) };
        if is_titled && titles.contains(&first.plain)
            || honorifics.contains(&first.plain) && (run.len() > 2 || seen(&run[1..]) > 0)
        {
            return 1;
        }
        // "Prime Minister" and the name after it are each far commoner than both together.
        let parts_at = |&cut: &usize| seen(&run[..cut]).min(seen(&run[cut..])) >= 3 * whole.max(1);
        (1..run.len() - 1).find(parts_at).unwrap_or(run.len())
    })?;

    // A capital that only opens a sentence is read as lower case; one on a function word elsewhere makes a name.
    let other_readings: Vec<u32> = (0..draft.forms.all.len())
        .map(|id| match draft.forms.all[id] {
            form if is_common(&form) => draft.forms.push(Form { case: Case::Lower, ..form }),
            _ => id as u32,
        })
        .collect();
    let forms = &draft.forms;
    draft.shards.par_iter_mut().try_for_each(|shard| {
        shard.split_mut(|unit| unit.is_boundary()).for_each_polling(control, |sentence| {
            for at in 0..sentence.len() {
                let form = forms.of(sentence[at]);
                if form.case == Case::Initial && (is_opener(forms, sentence, at) || is_grammatical(forms, form)) {
                    sentence[at] = sentence[at].with_form(other_readings[sentence[at].form() as usize]);
                }
            }
        })
    })?;
    for form in draft.forms.all.iter_mut().filter(|form| form.case == Case::Initial) {
        form.role = Role::Content;
    }
    Ok(())
}

/// Function words that are no name even with a capital, as `May` and `Will` are.
fn is_grammatical(forms: &Forms, form: &Form) -> bool {
    form.role != Role::Content && !matches!(forms.key(form.plain), "may" | "will")
}

fn titles(runs: &[Run], count: impl Fn(u64) -> u32, control: &Control) -> Result<FxHashSet<u32>> {
    let (mut before, mut seen) = (FxHashMap::<u32, (u32, u32)>::default(), FxHashSet::default());
    let distinct = runs.iter().filter_map(|run| run.split).filter(|&split| seen.insert(split));
    distinct.for_each_polling(control, |(first, rest)| {
        let (known, all) = before.entry(first).or_default();
        *known += u32::from(count(rest) > 0);
        *all += 1;
    })?;
    let is_title =
        |&(_, (known, all)): &(u32, (u32, u32))| known >= MIN_TITLED_NAMES && known as f32 >= TITLED_SHARE * all as f32;
    Ok(before.into_iter().filter(is_title).map(|(word, _)| word).collect())
}

/// Whether a capital here may be owed to the position alone.
fn is_opener(forms: &Forms, sentence: &[Unit], at: usize) -> bool {
    let Some(&before) = sentence[..at].last() else { return true };
    match forms.of(before).role {
        Role::Quote | Role::Symbol => true,
        Role::Number => at == 1,
        _ => false,
    }
}

/// How many capitalised or katakana words start here.
fn run_length(forms: &Forms, particles: &FxHashSet<u32>, sentence: &[Unit], at: usize) -> usize {
    let units = &sentence[at..];
    let first = forms.of(units[0]);
    if first.case == Case::Katakana {
        return units
            .iter()
            .take_while(|&&unit| forms.of(unit).case == Case::Katakana && !unit.is_spaced())
            .count()
            .clamp(1, MAX_WORDS);
    }
    if !first.case.is_capital() || first.role != Role::Content && is_opener(forms, sentence, at) {
        return 0;
    }
    let mut length = 1;
    for (index, &unit) in units.iter().enumerate().take(MAX_WORDS).skip(1) {
        let form = forms.of(unit);
        if !unit.is_spaced() || unit.starts_mark() || unit.is_marked() != units[0].is_marked() {
            break;
        } else if form.case.is_capital() {
            length = index + 1;
        } else if !particles.contains(&form.plain) {
            break;
        }
    }
    length
}
