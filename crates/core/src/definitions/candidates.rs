//! The spans that may be a sentence's term, and those that may be its defining words.

use super::Span;
use super::features::{hash, hashes};
use super::words::{ModelWord, ModelWords, QUOTE, Shape};
use crate::syntax::{Relation, Tag};
use crate::text::flag::{self, STRESS};

const MAX_TERM_WORDS: usize = 9;
/// "University of the Arts" has two.
const MAX_FUNCTION_WORDS: usize = 2;
/// The defining words start, or end, at most this far from the term and its brackets.
const MAX_LINK_WORDS: usize = 20;

/// A phrase that one of these introduces points at something else, and names nothing.
const DEMONSTRATIVES: [u32; 13] =
    hashes!("this" "these" "those" "この" "その" "あの" "これ" "この種" "这" "该" "此" "这个" "这些");
const ALIAS_INTRODUCERS: [u32; 7] = hashes!("or" "as" "called" "to" "simply" "just" "abbreviated");
const HAN_PARTICLES: [u32; 6] = hashes!("的" "之" "了" "着" "所" "等");
const JOINERS: [u32; 8] = hashes!("-" "/" "・" "·" "&" "+" "'" "=");

pub fn modifies_noun(word: &ModelWord) -> bool {
    matches!(word.relation, Relation::Compound | Relation::Amod | Relation::Flat | Relation::Nummod)
}

/// If the word at `head` heads a noun phrase: that noun and its adjacent modifiers, without the determiner.
pub fn noun_phrase(words: &ModelWords, head: usize) -> Option<Span> {
    if !words[head].is_nominal() || modifies_noun(&words[head]) {
        return None;
    }
    let mut span = head..head + 1;
    let joins = |position: usize, span: &Span| {
        let word = words.at(position);
        span.contains(&usize::from(word.head))
            && (modifies_noun(word) || word.relation == Relation::Nmod && word.is_nominal())
    };
    while joins(span.start.wrapping_sub(1), &span) {
        span.start -= 1;
    }
    while joins(span.end, &span) {
        span.end += 1;
    }
    Some(span)
}

/// The candidate terms of the paper's method.
pub fn noun_phrases(words: &ModelWords) -> impl Iterator<Item = Span> {
    (0..words.len()).filter_map(|head| noun_phrase(words, head)).filter(|span| !is_pointed_at(words, span.start))
}

pub fn is_demonstrative(word: &ModelWord) -> bool {
    DEMONSTRATIVES.contains(&word.lexeme.form)
}

fn is_pointed_at(words: &ModelWords, start: usize) -> bool {
    let is_modifier = |word: &&ModelWord| matches!(word.tag, Tag::Adj | Tag::Noun) && !is_demonstrative(word);
    let introducer = words[..start].iter().rev().find(|word| !is_modifier(word));
    // "We call this drift" has a pronoun, and then a term.
    let is_object = words[..start].iter().rev().take(2).any(|word| word.lexeme.stem == const { hash("call") });
    is_demonstrative(&words[start]) || introducer.is_some_and(is_demonstrative) && !is_object
}

fn is_function_word(word: &ModelWord) -> bool {
    match word.tag {
        Tag::Adp | Tag::Det | Tag::Pron | Tag::Aux | Tag::Cconj | Tag::Sconj => word.lexeme.rarity <= 3,
        // Chinese treebanks call a suffix, such as the 器 of 编译器, a particle too.
        Tag::Part if word.shape == Shape::Han => HAN_PARTICLES.contains(&word.lexeme.form),
        Tag::Part => word.lexeme.rarity <= 1,
        _ => word.shape == Shape::Punctuation,
    }
}

/// Every span that could be a term, even if the parse is wrong. These are far more than the noun phrases, and are
/// ranked afterwards.
pub fn terms(words: &ModelWords, out: &mut Vec<Span>) {
    out.clear();
    for start in 0..words.len() {
        if is_pointed_at(words, start) {
            continue;
        }
        let set_off = set_off_from(words, start);
        let opens_path =
            words[start].lexeme.form == const { hash("/") } && words[start].flags & flag::SPACE_BEFORE != 0;
        if !is_function_word(&words[start]) || opens_path {
            let mut function_words = 0;
            for (last, word) in words.iter().enumerate().skip(start).take(MAX_TERM_WORDS) {
                let is_joiner = JOINERS.contains(&word.lexeme.form);
                function_words += usize::from(is_function_word(word) && !is_joiner);
                let breaks = word.shape == Shape::Punctuation && !is_joiner;
                let is_clause =
                    is_function_word(word) && matches!(word.tag, Tag::Aux | Tag::Pron) && word.shape != Shape::Hiragana;
                if breaks || is_clause || function_words > MAX_FUNCTION_WORDS {
                    break;
                }
                let is_bare_number = last == start && word.shape == Shape::Number;
                if !is_function_word(word) && !is_bare_number && set_off != Some(last + 1) {
                    out.push(start..last + 1);
                }
            }
        }
        out.extend(set_off.filter(|&end| !words[start..end].iter().all(is_function_word)).map(|end| start..end));
    }
}

/// The end of a short quotation or stressed run that begins at `start`.
fn set_off_from(words: &ModelWords, start: usize) -> Option<usize> {
    let rest = &words[start + 1..words.len().min(start + 1 + MAX_TERM_WORDS)];
    let is_stressed = |word: &ModelWord| word.flags & STRESS != 0 && word.flags & flag::MARK_START == 0;
    let [previous] = words.before(start);
    let length = if stress_starts(words, start) {
        Some(rest.iter().take_while(|word| is_stressed(word)).count()).filter(|&length| length < MAX_TERM_WORDS)
    } else if previous.lexeme.form == QUOTE || previous.lexeme.form == const { hash("《") } {
        let opens =
            words[..start].iter().filter(|word| word.lexeme.form == QUOTE).count() % 2 == 1 || !previous.is_quote();
        rest.iter().position(|word| word.lexeme.form == QUOTE || word.nesting() < 0).filter(|_| opens)
    } else {
        None
    }?;
    let last = words[start..=start + length].iter().rposition(|word| word.shape != Shape::Punctuation)?;
    (words[start].shape != Shape::Punctuation && !words[start].is_article()).then_some(start + last + 1)
}

fn stress_starts(words: &ModelWords, position: usize) -> bool {
    let (flags, [previous]) = (words.at(position).flags, words.before(position));
    flags & STRESS != 0 && (previous.flags & STRESS == 0 || flags & flag::MARK_START != 0 || previous.is_article())
}

/// The marks of the stressed run that is exactly this span, or 0.
pub fn stress(words: &ModelWords, span: &Span) -> u8 {
    let is_whole = stress_starts(words, span.start) && set_off_from(words, span.start) == Some(span.end);
    if is_whole { words[span.start].flags & STRESS } else { 0 }
}

/// The log-odds that a document's markup adds. No training text has markup, so these are set, not learned.
pub fn stress_odds(marks: u8) -> f32 {
    match marks {
        _ if marks & flag::DEFINITION != 0 => 3.5,
        _ if marks & STRESS != 0 => 0.75,
        _ => 0.0,
    }
}

/// The most that markup may add for any term of the sentence.
pub fn most_stress(words: &ModelWords) -> f32 {
    stress_odds(words.iter().fold(0, |marks, word| marks | word.flags))
}

/// Whether `span` reads as a second name of `term`: "X, or Y, is", "X (Y) is", "X, also known as Y, is".
pub fn is_alias(words: &ModelWords, span: &Span, term: &Span) -> bool {
    let [introducer] = words.before(words.phrase_start(span.start));
    let is_introduced =
        introducer.nesting() > 0 || introducer.is_comma() || ALIAS_INTRODUCERS.contains(&introducer.lexeme.stem);
    let is_before_verb = term.end < span.start && !words[term.end..span.start].iter().any(|word| word.tag == Tag::Aux);
    let next = words.at(span.end);
    is_introduced && is_before_verb && (next.shape == Shape::Punctuation || matches!(next.tag, Tag::Aux | Tag::Cconj))
}

/// The spans on either side of a term that could define it.
pub fn definitions(words: &ModelWords, term: &Span, out: &mut Vec<Span>) {
    out.clear();
    let can_start = |&start: &usize| {
        let [previous] = words.before(start);
        let splits_phrase = (previous.is_article() || modifies_noun(previous))
            && usize::from(previous.head) >= start
            && start != term.end;
        !splits_phrase && (words[start].shape != Shape::Punctuation || words[start].is_quote())
    };
    let can_end = |&end: &usize| {
        let ([last], next) = (words.before(end), words.at(end));
        let is_whole = last.shape != Shape::Punctuation || last.is_quote() || last.nesting() < 0;
        // Where words are spaced, a phrase seldom ends with an article or a preposition, or just before one.
        let leans = |word: &ModelWord| word.shape == Shape::Lower && matches!(word.tag, Tag::Adp | Tag::Det);
        let goes_on = next.is_nominal() || matches!(next.tag, Tag::Adj | Tag::Num) || leans(next) && end > term.end;
        let is_stranded = last.tag == Tag::Adp && matches!(next.tag, Tag::Aux | Tag::Punct);
        is_whole
            && (is_stranded || !leans(last))
            && !matches!(last.tag, Tag::Cconj | Tag::Sconj)
            && (end == term.start || !goes_on)
    };
    for end in (1..=term.start).rev().take(MAX_LINK_WORDS).filter(can_end) {
        out.extend((0..end).filter(can_start).map(|start| start..end));
    }
    let last_start = words.phrase_end(term.end) + MAX_LINK_WORDS;
    for end in (term.end + 1..=words.len()).filter(can_end) {
        out.extend((term.end..end.min(last_start)).filter(can_start).map(|start| start..end));
    }
    // Unless the sentence itself leaves a bracket open, as "a)" does, a definition closes each one that it opens.
    let depth_after = |word: &ModelWord| i32::from(word.open_brackets) + word.nesting();
    if words.iter().any(|word| word.nesting() != 0) && words.last().is_some_and(|last| depth_after(last) == 0) {
        out.retain(|span| {
            let depth = i32::from(words[span.start].open_brackets);
            depth_after(&words[span.end - 1]) == depth && words[span.clone()].iter().all(|it| depth_after(it) >= depth)
        });
    }
}
