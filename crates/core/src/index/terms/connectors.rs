//! Terms with a function word or a number in them: `Bay of Bengal`, `Trinidad and Tobago`, `Apollo 11`.

use super::forms::{Case, Form, Forms};
use super::{Draft, tally};
use crate::index::grammar::Role;
use crate::index::text::Unit;
use crate::{Control, Result};

/// What stands between the two parts.
#[derive(Clone, Copy)]
enum Connector {
    /// `of`, `of the` or `'s`, which rarely recur between two names by chance.
    Genitive,
    /// Anything that also joins free words, so the parts must seldom be seen apart.
    Loose,
    /// Nothing, before a number.
    Numbered,
}

pub fn join(draft: &mut Draft, control: &Control) -> Result<()> {
    let forms = &draft.forms;
    let found = draft.gather(control, |sentence, found| {
        let phrases = (0..sentence.len()).filter_map(|at| connected(forms, &sentence[at..]));
        found.extend(phrases.map(|(phrase, _)| forms.fingerprint(phrase)));
    })?;
    let (count, counts) = (tally(found.into_iter()), draft.stem_counts());
    draft.join(control, |forms, sentence, at| {
        let Some((phrase, connector)) = connected(forms, &sentence[at..]) else { return 1 };
        let together = count(forms.fingerprint(phrase));
        let [first, last] = [phrase[0], phrase[phrase.len() - 1]].map(|unit| counts[forms.of(unit).stem as usize]);
        let is_term = match connector {
            Connector::Genitive => together >= 2 && (together >= 5 || 20 * together >= first.min(last)) || last == 1,
            Connector::Loose => together >= 4 && 4 * together >= first + last,
            Connector::Numbered => {
                together >= 3 && (8 * together >= first || 5 * together >= last) && together * 50 >= last
            }
        };
        if is_term { phrase.len() } else { 1 }
    })
}

/// The two parts and their connector, if `units` starts with them.
fn connected<'a>(forms: &Forms, units: &'a [Unit]) -> Option<(&'a [Unit], Connector)> {
    let form = |at: usize| units.get(at).map(|&unit| forms.of(unit));
    let is_name = |form: &Form| form.role == Role::Content && form.case.is_capital();
    let first = form(0).filter(|form| form.role == Role::Content)?;
    let middle = form(1).filter(|form| form.role != Role::Content)?;
    if middle.role == Role::Number {
        return (is_name(first) && units[1].is_spaced()).then(|| (&units[..2], Connector::Numbered));
    }
    let has_article = is_name(first) && form(2)?.role == Role::Article;
    let length = 3 + usize::from(has_article);
    let last = form(length - 1).filter(|form| form.role == Role::Content)?;
    let connector = match forms.key(middle.plain) {
        "of" | "'s" if is_name(first) && is_name(last) => Connector::Genitive,
        "'s" if is_name(first) => Connector::Loose,
        "and" | "&" | "/" | "the" | "for" | "on" | "in" if is_name(first) && is_name(last) => Connector::Loose,
        "・" | "·" | "=" if first.case != Case::Lower => Connector::Loose,
        "of" if !has_article => Connector::Loose,
        _ => return None,
    };
    Some((&units[..length], connector))
}
