//! Terms whose bounds the author gave: short runs of code, links and emphasis, and paths.

use super::Draft;
use super::forms::{Form, Forms};
use crate::index::grammar::Role;
use crate::index::polling::Polling;
use crate::index::text::Unit;
use crate::{Control, Result};

const MAX_WORDS: usize = 5;
const MAX_UNITS: usize = 12;

pub fn join(draft: &mut Draft, control: &Control) -> Result<()> {
    draft.join(control, |forms, sentence, at| {
        let rest = &sentence[at..];
        if rest[0].starts_mark() { marked_length(forms, rest) } else { path_length(forms, rest, at == 0) }.max(1)
    })?;
    // `if` and `for` set as code are keywords.
    let mut keywords = rustc_hash::FxHashMap::default();
    draft.shards.iter_mut().flatten().for_each_polling(control, |unit| {
        if !(unit.is_code() && unit.starts_mark()) {
            return;
        }
        let form = *draft.forms.of(*unit);
        if matches!(form.role, Role::Function | Role::Conjunction | Role::Article) {
            let keyword = || draft.forms.push(Form { role: Role::Content, ..form });
            *unit = unit.with_form(*keywords.entry(unit.form()).or_insert_with(keyword));
        }
    })
}

fn marked_length(forms: &Forms, units: &[Unit]) -> usize {
    let continues = |unit: &&Unit| unit.is_marked() && !unit.starts_mark();
    let run = &units[..1 + units[1..].iter().take(MAX_UNITS).take_while(continues).count()];
    // `open(path)` and `ls(1)` name `open` and `ls`.
    let run = &run[..run.iter().position(|&unit| forms.of(unit).role == Role::Open).unwrap_or(run.len())];
    let roles = || run.iter().map(|&unit| forms.of(unit).role);
    let Some(last) = roles().rposition(Role::is_term) else { return 1 };
    let words = 1 + run[1..].iter().filter(|unit| unit.is_spaced()).count();
    let is_whole = if units[0].is_code() {
        roles().any(|role| role == Role::Content)
    } else {
        let opens = forms.of(run[0]).role == Role::Content || forms.of(run[0]).case.is_capital();
        // A title has capitals at both ends; anything else with a function word in it is a clause.
        let is_title = forms.of(run[0]).case.is_capital() && forms.of(run[last]).case.is_capital();
        opens && (is_title || run[..last].iter().all(|&unit| forms.of(unit).role.is_term() || !unit.is_spaced()))
    };
    let is_list = roles().any(|role| role == Role::Comma);
    if is_whole && !is_list && words <= MAX_WORDS && run.len() <= MAX_UNITS { last + 1 } else { 1 }
}

/// `/etc/apt/sources.list`
fn path_length(forms: &Forms, units: &[Unit], opens_sentence: bool) -> usize {
    let is_slash = |unit: Unit| forms.of(unit).role == Role::Bullet && forms.spelling(unit) == "/";
    if !(units[0].is_spaced() || opens_sentence) || !is_slash(units[0]) {
        return 1;
    }
    let is_step = |(index, step): &(usize, &[Unit])| {
        (*index == 0 || !step[0].is_spaced())
            && is_slash(step[0])
            && !step[1].is_spaced()
            && forms.spelling(step[1]).contains(|c: char| c.is_ascii_alphanumeric())
    };
    2 * units.chunks_exact(2).take(MAX_UNITS).enumerate().take_while(is_step).count()
}
