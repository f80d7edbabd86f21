//! The words by which a text names the class of a term (Hearst, 1992).

use std::ops::Range;

use super::sentence::Sentence;
use crate::index::fold_term;
use crate::index::grammar::Role;
use crate::index::lexicon::Lexicon;
use crate::text::is_cjk;

/// A predicate is searched this far for its nouns.
const MAX_PREDICATE: usize = 10;
/// A document says what its subject is within this many units of its title.
const MAX_LEAD: usize = 600;

/// The label of the list at `span`, or 0: "`metals` such as …", "… and other `metals`".
pub fn list_label(sentence: Sentence, span: Range<usize>) -> u32 {
    label_after(sentence, span.end).or_else(|| label_before(sentence, span.start)).unwrap_or(0)
}

/// The label that a heading, or a line that ends in a colon, gives to the items under it; or 0.
pub fn heading_label(block: Sentence, is_heading: bool) -> u32 {
    let end = block.units.len().saturating_sub(2);
    if !is_heading && block.key(end) != ":" {
        return 0;
    }
    (end.saturating_sub(MAX_PREDICATE)..=end).rev().find(|&at| block.is_plural(at)).map_or(0, |at| common(block, at))
}

/// Pushes the labels of the mention at `span`.
pub fn of_mention(text: Sentence, span: Range<usize>, out: &mut Vec<u32>) {
    let before = span.start - 1;
    let (left, right) = (text.role(before), text.role(span.end));
    if text.is_name(span.start) || text.units[span.start].is_marked() || text.is_han(span.start) {
        // "the `painter` Doe", "the Acme `company`", "its `founder`, Doe,"
        let beside = match (left, right) {
            (Role::Article, _) => span.end,
            (Role::Comma, Role::Comma | Role::Symbol) if !text.is_name(before.wrapping_sub(1)) => {
                before.wrapping_sub(1)
            }
            _ => before,
        };
        // What ends in `-s` or `-ing` before a name is mostly a verb.
        let is_verb = || {
            beside == before
                && (text.is_plural(beside) && !text.role(span.end).separates()
                    || text.key(beside).ends_with("ing") && text.key(beside).len() > 5)
        };
        if text.role(beside) == Role::Content && text.is_head(beside) && !is_verb() {
            out.push(common(text, beside));
        }
    }
    out.extend(label_before(text, span.start).into_iter().chain(label_after(text, span.end)));

    // "Doe (1775–1851) was an English `painter` and `printmaker`", "Doe, a `painter`"
    let verb = text.skip_asides(span.end);
    let has_article = text.role(verb + 1) == Role::Article;
    match text.role(verb) {
        Role::Comma if has_article && left != Role::Comma => predicate(text, verb + 2, out),
        Role::Function if has_article && is_copula(text, verb) => predicate(text, verb + 2, out),
        Role::Function if left == Role::Boundary && matches!(text.key(verb), "は" | "とは" | "是" | "为") => {
            // The noun comes last in Japanese and Chinese.
            let end = (verb + 2..).find(|&at| matches!(text.role(at), Role::Boundary | Role::Comma)).unwrap_or(verb);
            out.extend((verb..end).rev().take(4).find(|&at| text.role(at) == Role::Content).map(|at| text.term(at)));
        }
        _ => {}
    }
}

/// Pushes what the first "is a" after a document's title says, whatever name it uses for the subject.
pub fn of_title(text: Sentence, title: usize, out: &mut Vec<u32>) {
    let defines = |&at: &usize| text.role(at + 1) == Role::Article && is_copula(text, at);
    if let Some(verb) = (title..title + MAX_LEAD).find(defines) {
        predicate(text, verb + 2, out);
    }
}

/// The label in the cell before the one at `start`, if that is a lone common noun: "`Founder` | Doe".
pub fn of_row(text: Sentence, start: usize) -> Option<u32> {
    let at = start.checked_sub(2 + usize::from(text.key(start.wrapping_sub(2)) == ":"))?;
    let is_alone = text.role(at) == Role::Content && text.role(at.wrapping_sub(1)) == Role::Boundary;
    is_alone.then(|| common(text, at)).filter(|&label| !text.lexicon.is_name(label))
}

/// The common nouns within a longer term that may say what it is: `Fort` Doe, the Acme `Company`, stem `cell`.
pub fn heads(lexicon: &Lexicon, term: u32) -> [Option<u32>; 2] {
    let name = lexicon.name(term);
    let noun = |word: &str| {
        lexicon
            .senses(&fold_term(word))
            .iter()
            .copied()
            .find(|&sense| !lexicon.is_name(sense) && sense != term && lexicon.role(sense) == Role::Content)
    };
    if name.ends_with(is_cjk) {
        let ending = |count: usize| name.char_indices().nth_back(count).map(|(at, _)| &name[at..]);
        return [ending(0).and_then(noun), ending(1).and_then(noun)];
    }
    let Some((first, rest)) = name.split_once(' ') else { return [None; 2] };
    let last = rest.rsplit(' ').next().filter(|_| !rest.starts_with("of "));
    [last.and_then(noun), Some(first).filter(|_| lexicon.is_name(term)).and_then(noun)]
}

fn is_copula(text: Sentence, at: usize) -> bool {
    matches!(text.key(at), "is" | "was" | "are")
}

fn predicate(text: Sentence, start: usize, out: &mut Vec<u32>) {
    let within =
        |&at: &usize| text.role(at).is_term() || text.role(at).separates() || matches!(text.key(at), "most" | "'s");
    let is_noun = |&at: &usize| text.role(at) == Role::Content && !text.is_name(at) && text.is_head(at);
    out.extend((start..start + MAX_PREDICATE).take_while(within).filter(is_noun).map(|at| text.term(at)));
}

fn label_before(text: Sentence, start: usize) -> Option<u32> {
    let mut at = start.checked_sub(1)?;
    at = at.checked_sub(usize::from(text.role(at) == Role::Article))?;
    if !matches!(text.role(at), Role::Function | Role::Symbol | Role::Open) {
        return None;
    }
    let (cue, needs_plural) = match text.key(at) {
        "as" if text.key(at.wrapping_sub(1)) == "such" => (2, false),
        "如" | "例如" | "比如" => (1, false),
        "including" | "include" | "like" | "especially" | "notably" | "namely" | ":" | "(" | "are" => (1, true),
        "of" if text.is_name(start) && names_itself(text, at.wrapping_sub(1), start) => (1, false),
        "is" if text.is_name(start) => (1, false),
        _ => return None,
    };
    at = at.checked_sub(cue)?;
    at = at.checked_sub(usize::from(matches!(text.role(at), Role::Comma | Role::Open)))?;
    (text.role(at) == Role::Content && (!needs_plural || text.is_plural(at))).then(|| common(text, at))
}

/// "The `town` of Doe" and "the `towns` of Doe and Roe" say what Doe is. "A `town` of Doe", "the oldest `town` of Doe"
/// and "the `towns` of Doe" say what it has.
fn names_itself(text: Sentence, noun: usize, name: usize) -> bool {
    let before = noun.wrapping_sub(1);
    (text.key(before) == "the" || text.is_name(before)) && (!text.is_plural(noun) || text.role(name + 1).separates())
}

fn label_after(text: Sentence, end: usize) -> Option<u32> {
    let at = end + usize::from(text.role(end) == Role::Comma);
    let start = match text.role(at) {
        Role::Conjunction if matches!(text.key(at + 1), "other" | "其他") => at + 2,
        Role::Function if matches!(text.key(at), "等" | "など") => at + 1 + usize::from(text.key(at + 1) == "の"),
        _ => return None,
    };
    let chunk = text.chunk(start);
    let nouns = || chunk.clone().filter(|&at| text.role(at) == Role::Content);
    nouns().find(|&at| text.is_plural(at)).or_else(|| nouns().find(|&at| text.is_head(at))).map(|at| common(text, at))
}

/// The term here, read as a common noun if the corpus has that too.
fn common(text: Sentence, at: usize) -> u32 {
    let (lexicon, term) = (text.lexicon, text.term(at));
    if !lexicon.is_name(term) {
        return term;
    }
    lexicon.senses_of(term).iter().copied().find(|&sense| !lexicon.is_name(sense)).unwrap_or(term)
}
