//! Reads `Curie` as `Marie Curie`, in a corpus where the short form usually follows a full name.

use rustc_hash::FxHashMap;

use super::Draft;
use super::forms::{Case, Form};
use crate::index::grammar::Role;
use crate::index::knobs::knob;
use crate::index::text::Unit;
use crate::{Control, Result};

/// What the documents that use a word on its own say of it.
#[derive(Default)]
struct Usage {
    documents: u32,
    /// For each of those documents in which a full name came first, that name's form.
    introductions: Vec<u32>,
}

pub fn resolve(draft: &mut Draft, control: &Control) -> Result<()> {
    let surnames = surnames(draft);
    let mut usage = FxHashMap::<u32, Usage>::default();
    walk(draft, &surnames, control, |_, surname, full, is_first| {
        if is_first {
            let usage = usage.entry(surname).or_default();
            usage.documents += 1;
            usage.introductions.extend(full);
        }
    })?;
    let forms = draft.forms.all.clone();
    let (share, dom) = (knob("intro", 0.25), knob("dom", 0.7));
    // For each short form, the name that it stands for where the document gave none.
    let defaults: FxHashMap<u32, Option<u32>> = usage
        .into_iter()
        .filter(|(_, usage)| usage.introductions.len() as f32 >= share * usage.documents as f32)
        .map(|(surname, Usage { mut introductions, documents })| {
            introductions.sort_unstable();
            let usual = introductions.chunk_by(|a, b| a == b).max_by_key(|same| same.len()).unwrap_or_default();
            let dominates = usual.len() as f32 >= (dom * introductions.len() as f32).max(share * documents as f32);
            (surname, usual.first().copied().filter(|_| dominates))
        })
        .collect();
    let (mut readings, mut added) = (FxHashMap::default(), Vec::new());
    walk(draft, &surnames, control, |unit, surname, full, _| {
        if let Some(full) = defaults.get(&surname).and_then(|&default| full.or(default)) {
            *unit = unit.with_form(*readings.entry((unit.form(), full)).or_insert_with(|| {
                added.push(Form { spelling: forms[unit.form() as usize].spelling, ..forms[full as usize] });
                (forms.len() + added.len() - 1) as u32
            }));
        }
    })?;
    draft.forms.all.extend(added);
    Ok(())
}

#[derive(Clone, Copy, PartialEq)]
enum Name {
    Other,
    /// A name of one word, with its key.
    Short(u32),
    /// A name of several words, with the key of the last.
    Full(u32),
}

/// By form. A name that opens with a common word, as `New Mexico` does, is not its last word's bearer.
fn surnames(draft: &Draft) -> Vec<Name> {
    let forms = &draft.forms;
    let lower = draft.stem_counts_of(|case| case == Case::Lower);
    let capital = draft.stem_counts_of(Case::is_capital);
    let word = |word: &str| forms.spellings.find(word).map(|spelling| forms.first_reading(spelling));
    let name = |form: &Form| {
        let spelling = forms.spellings.strings().get(form.spelling);
        if form.role != Role::Content || !form.case.is_capital() {
            return None;
        }
        let Some((given, last)) = spelling.rsplit_once(' ') else { return Some(Name::Short(form.plain)) };
        let is_proper = |form: &Form| {
            form.role == Role::Content && 2 * lower[form.stem as usize] <= capital[form.stem as usize] + 2
        };
        let is_given = |part: &str| {
            crate::index::grammar::PARTICLES.contains(&part)
                || part.len() == 2 && part.ends_with('.')
                || word(part).is_some_and(|form| is_proper(form) && form.case == Case::Initial)
        };
        let last = word(last).filter(|form| form.case.is_capital() && last.contains(char::is_lowercase))?;
        (given.split(' ').all(is_given) || given.contains(' ') && last.plain != last.stem && !is_proper(last))
            .then_some(Name::Full(last.plain))
    };
    let mut names: Vec<Name> = forms.all.iter().map(|form| name(form).unwrap_or(Name::Other)).collect();
    let mut is_borne = vec![false; lower.len()];
    for name in &names {
        if let &Name::Full(last) = name {
            is_borne[last as usize] = true;
        }
    }
    for name in names.iter_mut().filter(|name| matches!(name, Name::Short(key) if !is_borne[*key as usize])) {
        *name = Name::Other;
    }
    names
}

/// Visits each short form with its key, the document's latest full name for it, and whether it is the first there.
fn walk(
    draft: &mut Draft,
    names: &[Name],
    control: &Control,
    mut visit: impl FnMut(&mut Unit, u32, Option<u32>, bool),
) -> Result<()> {
    let mut seen = FxHashMap::<u32, (Option<u32>, bool)>::default();
    let mut block = 0;
    for shard in &mut draft.shards {
        control.check()?;
        for unit in shard {
            match names[unit.form() as usize] {
                Name::Full(last) => seen.entry(last).or_default().0 = Some(unit.form()),
                Name::Short(key) => {
                    let (full, was_used) = seen.entry(key).or_default();
                    visit(unit, key, *full, !std::mem::replace(was_used, true));
                }
                Name::Other if *unit == Unit::BLOCK_END => {
                    block += 1;
                    if draft.blocks.get(block).is_some_and(|next| next.document != draft.blocks[block - 1].document) {
                        seen.clear();
                    }
                }
                Name::Other => {}
            }
        }
    }
    Ok(())
}
