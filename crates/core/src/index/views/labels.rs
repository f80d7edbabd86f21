//! The words by which a text names the class of a term (Hearst, 1992).

use std::ops::Range;

use super::sentence::Sentence;
use crate::index::grammar::Role;

/// A predicate is searched this far for its nouns.
const MAX_PREDICATE: usize = 10;

/// The label of the list at `span`, or 0: "`metals` such as …", "… and other `metals`".
pub fn list_label(sentence: Sentence, span: Range<usize>) -> u32 {
    label_after(sentence, span.end).or_else(|| label_before(sentence, span.start)).unwrap_or(0)
}

/// The label that a heading, or a line that ends in a colon, gives to the items under it; or 0.
pub fn heading_label(block: Sentence, is_heading: bool) -> u32 {
    let end = block.units.len().saturating_sub(2);
    let plural = (end.saturating_sub(MAX_PREDICATE)..=end).rev().find(|&at| is_plural(block, at));
    plural.filter(|_| is_heading || block.key(end) == ":").map_or(0, |at| common(block, at))
}

/// Calls `found` with the labels of the mention at `span`.
pub fn of_mention(sentence: Sentence, span: Range<usize>, mut found: impl FnMut(u32)) {
    let before = span.start.wrapping_sub(1);
    // "the `painter` Turner", "the Ming `dynasty`"
    if sentence.is_name(span.start) || sentence.units[span.start].is_marked() {
        let has_article = before != usize::MAX && sentence.role(before) == Role::Article;
        let beside = if has_article { span.end } else { before };
        if sentence.role(beside) == Role::Content && sentence.is_head(beside) {
            found(common(sentence, beside));
        }
    }
    label_before(sentence, span.start).into_iter().chain(label_after(sentence, span.end)).for_each(&mut found);

    // "Turner (1775–1851) was an English `painter` and `printmaker`", "Turner, a `painter`"
    let verb = sentence.skip_asides(span.end);
    let predicate = match (sentence.role(verb), sentence.key(verb)) {
        (Role::Comma, _) if sentence.role(verb + 1) == Role::Article && sentence.role(before) != Role::Comma => {
            verb + 2
        }
        (Role::Function, "is" | "was" | "are") if sentence.role(verb + 1) == Role::Article => verb + 2,
        (Role::Function, "は" | "とは" | "是" | "为") if span.start == 0 => {
            // The noun comes last in Japanese and Chinese.
            let end = (verb + 2..).find(|&at| sentence.role(at) == Role::Boundary || sentence.key(at) == ",");
            let noun = (verb..end.unwrap_or(verb)).rev().take(4).find(|&at| sentence.role(at) == Role::Content);
            return noun.into_iter().for_each(|at| found(sentence.term(at)));
        }
        _ => return,
    };
    let within = |&at: &usize| sentence.role(at).is_term() || sentence.role(at).separates();
    for at in (predicate..predicate + MAX_PREDICATE).take_while(within) {
        if sentence.role(at) == Role::Content && !sentence.is_name(at) && sentence.is_head(at) {
            found(sentence.term(at));
        }
    }
}

fn label_before(sentence: Sentence, start: usize) -> Option<u32> {
    let mut at = start.checked_sub(1)?;
    at = at.checked_sub(usize::from(sentence.role(at) == Role::Article))?;
    if sentence.role(at).is_term() || sentence.role(at).separates() {
        return None;
    }
    let (cue, needs_plural) = match sentence.key(at) {
        "as" if sentence.key(at.wrapping_sub(1)) == "such" => (2, false),
        "如" | "例如" | "比如" => (1, false),
        "including" | "include" | "like" | "especially" | "notably" | "namely" | ":" | "(" | "are" => (1, true),
        "of" if sentence.is_name(start) => (1, false),
        _ => return None,
    };
    at = at.checked_sub(cue)?;
    at = at.checked_sub(usize::from(matches!(sentence.role(at), Role::Comma | Role::Open)))?;
    (sentence.role(at) == Role::Content && (!needs_plural || is_plural(sentence, at))).then(|| common(sentence, at))
}

fn label_after(sentence: Sentence, end: usize) -> Option<u32> {
    let at = end + usize::from(sentence.role(end) == Role::Comma);
    let start = match sentence.role(at) {
        Role::Conjunction if matches!(sentence.key(at + 1), "other" | "其他") => at + 2,
        Role::Function if matches!(sentence.key(at), "等" | "など") => {
            at + 1 + usize::from(sentence.key(at + 1) == "の")
        }
        _ => return None,
    };
    let chunk = sentence.chunk(start);
    let nouns = || chunk.clone().filter(|&at| sentence.role(at) == Role::Content);
    nouns()
        .find(|&at| is_plural(sentence, at))
        .or_else(|| nouns().find(|&at| sentence.is_head(at)))
        .map(|at| common(sentence, at))
}

fn is_plural(sentence: Sentence, at: usize) -> bool {
    sentence.role(at) == Role::Content
        && sentence.lexicon.spelling(sentence.units[at]).ends_with('s')
        && !sentence.key(at).ends_with('s')
}

/// The term here, read as a common noun if the corpus has that too.
fn common(sentence: Sentence, at: usize) -> u32 {
    let (lexicon, term) = (sentence.lexicon, sentence.term(at));
    if !lexicon.is_name(term) {
        return term;
    }
    lexicon.senses_of(term).iter().copied().find(|&sense| !lexicon.is_name(sense)).unwrap_or(term)
}
