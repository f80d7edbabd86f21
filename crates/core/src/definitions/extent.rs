//! Extends defining words over their examples and further clauses. Models learn from short spans, and so stop early.

use super::Span;
use super::features::{hash, hashes};
use super::words::{ModelWords, Shape};
use crate::syntax::{Relation, Tag};

/// What introduces examples or a restatement, by its first and, if it needs one, its second word.
const ILLUSTRATIONS: [(u32, Option<u32>); 8] = [
    (hash("e.g."), None),
    (hash("e.g"), None),
    (hash("i.e."), None),
    (hash("i.e"), None),
    (hash("including"), None),
    (hash("such"), Some(hash("as"))),
    (hash("for"), Some(hash("example"))),
    (hash("for"), Some(hash("instance"))),
];
const CONTRASTS: [u32; 2] = hashes!("but" "yet");
const CLAUSE_ENDS: [u32; 4] = hashes!(";" "." "!" "?");

/// `definition` with its examples and further predicates, if it follows its term.
pub fn whole(words: &ModelWords, term: &Span, definition: Span) -> Span {
    if definition.start < term.end {
        return definition;
    }
    let Span { start, mut end } = definition;
    // An apposition ends where the sentence goes back to its main verb.
    let is_main_verb =
        |at: &usize| words[*at].depth == 0 && words[*at].tag == Tag::Verb || is_main_auxiliary(words, *at);
    let limit = match (0..words.len()).find(is_main_verb) {
        Some(verb) if verb >= end => verb,
        _ => words.len(),
    };
    loop {
        let next = (end..limit).find(|&at| words[at].shape != Shape::Punctuation).unwrap_or(limit);
        let is_cut = (end.saturating_sub(2).max(start)..end).any(|at| illustration_end(words, at) == Some(end));
        let is_in_clause = next <= clause_end(words, end, words[start].open_brackets, limit);
        let goes_on =
            illustration_end(words, next).is_some() || next < limit && is_in_clause && adds_predicate(words, next);
        if !is_cut && !goes_on {
            return start..end;
        }
        let is_aside = words.at(next).open_brackets > words[start].open_brackets;
        let closer = (next..limit).find(|&at| is_aside && words[at].nesting() < 0);
        let further = closer.map_or_else(|| clause_end(words, next, words[start].open_brackets, limit), |at| at + 1);
        let is_last =
            |at: &usize| words[*at].shape != Shape::Punctuation || words[*at].nesting() < 0 || words[*at].is_quote();
        let Some(last) = (end..further).rfind(is_last) else { return start..end };
        end = last + 1;
    }
}

fn is_main_auxiliary(words: &ModelWords, at: usize) -> bool {
    words[at].tag == Tag::Aux && words[at].depth <= 1
}

/// Where the words that introduce examples end, if they start at `at`.
fn illustration_end(words: &ModelWords, at: usize) -> Option<usize> {
    let [first, second] = words.after(at).map(|word| word.lexeme.form);
    let found = ILLUSTRATIONS.iter().find(|(word, next)| *word == first && next.is_none_or(|next| next == second));
    found.map(|(_, next)| at + 1 + usize::from(next.is_some()))
}

/// Whether a conjunction says more of the same thing: "but is not linked", and not "but many oppose it".
fn adds_predicate(words: &ModelWords, at: usize) -> bool {
    let word = &words[at];
    let is_contrast = CONTRASTS.contains(&word.lexeme.form);
    if word.tag != Tag::Cconj && !is_contrast || matches!(word.shape, Shape::Han | Shape::Hiragana) {
        return false;
    }
    let [next] = words.after_plainly(at + 1);
    let is_subject = |child: &usize| matches!(words[*child].relation, Relation::Nsubj | Relation::NsubjPass);
    let subject = words.children(usize::from(word.head)).filter(|&child| child > at).find(is_subject);
    matches!(next.tag, Tag::Verb | Tag::Aux) && subject.is_none()
        || is_contrast && subject.is_none_or(|subject| words[subject].tag == Tag::Pron)
}

/// The first stop or semicolon from `from` on, or the bracket that closes around words at this `depth`.
fn clause_end(words: &ModelWords, from: usize, depth: i16, limit: usize) -> usize {
    let ends = |at: &usize| {
        let word = &words[*at];
        word.open_brackets <= depth && (word.nesting() < 0 || CLAUSE_ENDS.contains(&word.lexeme.form))
    };
    (from..limit).find(ends).unwrap_or(limit)
}
