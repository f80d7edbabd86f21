//! Reads `Doe` as `Jane Doe`, in a corpus or a document in which that is what it means.

use rustc_hash::FxHashMap;

use super::Draft;
use super::forms::{Case, Form};
use crate::index::grammar::{PARTICLES, Role};
use crate::index::polling::{Polling, map_polling};
use crate::index::text::Unit;
use crate::{Control, Result};

/// A word is a surname if a full name introduces it in one of this many of the documents that use it.
const INTRODUCED_ONE_IN: usize = 4;
/// The share of its introductions that one name must have to be meant where there is none.
const DOMINANT_SHARE: f32 = 0.7;
/// A document that repeats a full name this often means it by the short one, whatever other documents do.
const SUBJECT_MENTIONS: u32 = 3;

#[derive(Clone, Copy)]
enum Name {
    Other,
    /// A name of one word, with its key.
    Short(u32),
    /// A name of several words, with the key of the last.
    Full(u32),
}

/// What a document has said so far of one last word.
#[derive(Clone, Copy, Default)]
struct Seen {
    /// The form of the latest full name.
    full: Option<u32>,
    /// How often that has come with no other between.
    repeats: u32,
    was_short: bool,
}

/// A short form in the text.
struct Use {
    shard: usize,
    position: usize,
    key: u32,
    before: Seen,
}

pub fn resolve(draft: &mut Draft, control: &Control) -> Result<()> {
    let uses = uses(draft, &names(draft, control)?, control)?;
    let mut introductions = FxHashMap::<u32, Vec<Option<u32>>>::default();
    uses.iter().filter(|it| !it.before.was_short).for_each_polling(control, |first| {
        introductions.entry(first.key).or_default().push(first.before.full);
    })?;
    let surnames: FxHashMap<u32, Option<u32>> =
        introductions.into_iter().filter_map(|(key, by_document)| Some((key, usual_bearer(by_document)?))).collect();
    let mut readings = FxHashMap::default();
    uses.into_iter().for_each_polling(control, |Use { shard, position, key, before }| {
        let meant = match surnames.get(&key) {
            Some(&usual) => before.full.or(usual),
            None => before.full.filter(|_| before.repeats >= SUBJECT_MENTIONS),
        };
        if let Some(full) = meant {
            let (unit, forms) = (&mut draft.shards[shard][position], &mut draft.forms);
            let reading = Form { spelling: forms.of(*unit).spelling, ..forms.all[full as usize] };
            *unit = unit.with_form(*readings.entry((unit.form(), full)).or_insert_with(|| forms.push(reading)));
        }
    })
}

/// From the name that introduces a word in each document: `None` if it is no surname, else whose it usually is.
fn usual_bearer(by_document: Vec<Option<u32>>) -> Option<Option<u32>> {
    let mut names: Vec<u32> = by_document.iter().flatten().copied().collect();
    names.sort_unstable();
    let least = by_document.len().div_ceil(INTRODUCED_ONE_IN);
    let usual = names.chunk_by(|a, b| a == b).max_by_key(|same| same.len())?;
    let dominates = usual.len() >= least.max(2) && usual.len() as f32 >= DOMINANT_SHARE * names.len() as f32;
    (names.len() >= least).then_some(dominates.then_some(usual[0]))
}

/// By form. A name that opens with a common word, as `Greater Utopia` does, is no bearer of its last, unless that is a
/// plural such as a team has.
fn names(draft: &Draft, control: &Control) -> Result<Vec<Name>> {
    let forms = &draft.forms;
    let [lower, capital] = draft.stem_counts_by_case(control)?;
    let word = |word: &str| forms.spellings.find(word).map(|spelling| forms.first_reading(spelling));
    let is_given = |part: &str| {
        let is_proper = |form: &Form| 2 * lower[form.stem as usize] <= capital[form.stem as usize] + 2;
        part.len() == 2 && part.ends_with('.')
            || PARTICLES.contains(&part)
            || word(part).is_some_and(|form| form.case == Case::Initial && is_proper(form))
    };
    let name = |form: &Form| {
        let spelling = forms.spellings.strings().get(form.spelling);
        let Some((given, last)) = spelling.rsplit_once(' ') else { return Some(Name::Short(form.plain)) };
        let last = word(last).filter(|form| form.case.is_capital() && last.contains(char::is_lowercase))?;
        let is_team =
            given.contains(' ') && !given.contains(" of") && last.plain != last.stem && lower[last.stem as usize] > 0;
        (is_team || given.split(' ').all(is_given)).then_some(Name::Full(last.plain))
    };
    let is_name = |form: &&Form| form.role == Role::Content && form.case.is_capital();
    let mut names = map_polling(forms.all.len(), control, |id| {
        Some(&forms.all[id]).filter(is_name).and_then(name).unwrap_or(Name::Other)
    })?;
    let mut is_borne = vec![false; lower.len()];
    for name in &names {
        if let &Name::Full(last) = name {
            is_borne[last as usize] = true;
        }
    }
    for name in names.iter_mut().filter(|name| matches!(name, Name::Short(key) if !is_borne[*key as usize])) {
        *name = Name::Other;
    }
    Ok(names)
}

fn uses(draft: &Draft, names: &[Name], control: &Control) -> Result<Vec<Use>> {
    let (mut uses, mut seen) = (Vec::new(), FxHashMap::<u32, Seen>::default());
    let mut ends_document = draft.blocks.windows(2).map(|pair| pair[0].document != pair[1].document);
    for (shard, units) in draft.shards.iter().enumerate() {
        control.check()?;
        for (position, &unit) in units.iter().enumerate() {
            match names[unit.form() as usize] {
                Name::Full(last) => {
                    let seen = seen.entry(last).or_default();
                    seen.repeats =
                        if seen.full.replace(unit.form()) == Some(unit.form()) { seen.repeats + 1 } else { 1 };
                }
                Name::Short(key) => {
                    let seen = seen.entry(key).or_default();
                    uses.push(Use { shard, position, key, before: *seen });
                    seen.was_short = true;
                }
                Name::Other if unit == Unit::BLOCK_END && ends_document.next() == Some(true) => {
                    seen = FxHashMap::default()
                }
                Name::Other => {}
            }
        }
    }
    Ok(uses)
}
