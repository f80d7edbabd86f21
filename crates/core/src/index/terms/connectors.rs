//! Terms with a function word, number or suffix in them: `Bill of Rights`, `War and Peace`, `Route 66`, `図書館`.

use rayon::prelude::*;

use super::forms::{Case, Form, Forms};
use super::{Draft, tally};
use crate::index::grammar::Role;
use crate::index::text::Unit;
use crate::{Control, Result};

/// What a word may do after the first part of a term.
#[derive(Clone, Copy, PartialEq)]
enum Link {
    Of,
    Possessive,
    /// Joins names.
    Conjunction,
    /// The dot between the parts of a foreign name in Japanese and Chinese.
    Dot,
    Number,
    /// A lone Han character.
    Suffix,
}

/// How much evidence it takes to make one term of the parts.
#[derive(Clone, Copy)]
enum Bond {
    /// Two names rarely recur in a genitive by chance.
    Genitive,
    /// The link also joins free words, so the parts must seldom be seen apart.
    Loose,
    Numbered,
    Suffixed,
}

pub fn join(draft: &mut Draft, control: &Control) -> Result<()> {
    let forms = &draft.forms;
    let links: Vec<Option<Link>> = forms.all.par_iter().map(|form| link(forms, form)).collect();
    let found = draft.gather(control, |sentence, found| {
        let phrases = (1..sentence.len()).filter_map(|at| connected(forms, &links, &sentence[at - 1..]));
        found.extend(phrases.map(|(phrase, _)| forms.fingerprint(phrase)));
    })?;
    let (count, counts) = (tally(&found, |&hash| hash, control)?, draft.stem_counts(control)?);
    let titles = std::mem::take(&mut draft.titles);
    draft.join(control, |forms, sentence, at| {
        let Some((phrase, bond)) = connected(forms, &links, &sentence[at..]) else { return 1 };
        let together = u64::from(count(forms.fingerprint(phrase)));
        let [first, last] =
            [phrase[0], phrase[phrase.len() - 1]].map(|unit| u64::from(counts[forms.of(unit).stem as usize]));
        let is_term = match bond {
            Bond::Genitive => {
                together >= 2 && (together >= 5 || 20 * together >= first.min(last)) || last == 1 && first > 1
            }
            Bond::Loose => together >= 4 && (4 * together >= first + last || titles.contains(&forms.spell(phrase))),
            Bond::Numbered => together >= 3 && (8 * together >= first || 5 * together >= last) && 50 * together >= last,
            Bond::Suffixed => 3 * together >= first,
        };
        if is_term { phrase.len() } else { 1 }
    })
}

fn link(forms: &Forms, form: &Form) -> Option<Link> {
    match (form.role, forms.key(form.plain)) {
        (Role::Number, _) => Some(Link::Number),
        (Role::Content, key) => (form.case == Case::Han && key.chars().count() == 1).then_some(Link::Suffix),
        (_, "of") => Some(Link::Of),
        (_, "'s") => Some(Link::Possessive),
        (_, "and" | "&" | "/" | "the" | "for" | "on" | "in") => Some(Link::Conjunction),
        (_, "・" | "·" | "=") => Some(Link::Dot),
        _ => None,
    }
}

/// The parts and their link, if `units` starts with them. It has two at least.
fn connected<'a>(forms: &Forms, links: &[Option<Link>], units: &'a [Unit]) -> Option<(&'a [Unit], Bond)> {
    let link = links[units[1].form() as usize]?;
    let word = |at: usize| units.get(at).map(|&unit| forms.of(unit)).filter(|form| form.role == Role::Content);
    let first = word(0)?;
    let is_name = first.case.is_capital();
    let is_uncased = matches!(first.case, Case::Han | Case::Katakana);
    match link {
        Link::Number => return (is_name && units[1].is_spaced()).then(|| (&units[..2], Bond::Numbered)),
        Link::Suffix => return (is_uncased && !units[1].is_spaced()).then(|| (&units[..2], Bond::Suffixed)),
        _ => {}
    }
    let length = 3 + usize::from(is_name && forms.of(*units.get(2)?).role == Role::Article);
    let ends_in_name = word(length - 1)?.case.is_capital();
    let bond = match link {
        Link::Of | Link::Possessive if is_name && ends_in_name => Bond::Genitive,
        Link::Conjunction if is_name && ends_in_name => Bond::Loose,
        Link::Possessive if is_name => Bond::Loose,
        Link::Dot if is_uncased => Bond::Loose,
        Link::Of if length == 3 => Bond::Loose,
        _ => return None,
    };
    Some((&units[..length], bond))
}
