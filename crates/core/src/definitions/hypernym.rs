//! The kind of thing that a definition says its term is.

use super::Span;
use super::candidates::noun_phrase;
use super::features::hashes;
use super::words::{ModelWords, Shape};
use crate::syntax::{Relation, Tag};

/// In "a kind of enzyme" and 酵素の一種, the hypernym is the noun that depends on one of these.
const EMPTY_HEADS: [u32; 18] = hashes!(
    "kind" "kinds" "forms" "sorts" "varieties" "type" "types" "form" "sort" "variety" "species" "one"
    "any" "一種" "種" "こと" "つ" "一"
);

/// The head noun of the defining words and its compounds, if those words are a noun phrase.
pub fn hypernym(words: &ModelWords, definition: &Span) -> Option<Span> {
    let is_head_final = words[definition.clone()].iter().any(|word| matches!(word.shape, Shape::Han | Shape::Hiragana));
    let mut head = if is_head_final { definition.end - 1 } else { first_head(words, definition)? };
    if EMPTY_HEADS.contains(&words[head].lexeme.form) {
        head = words
            .children(head)
            .find(|&child| words[child].relation == Relation::Nmod && definition.contains(&child))?;
    }
    let phrase = noun_phrase(words, head)?;
    let start =
        (phrase.start.max(definition.start)..head).rev().take_while(|&word| words[word].tag == Tag::Noun).last();
    Some(start.unwrap_or(head)..head + 1)
}

/// The last noun of the opening run of determiners, adjectives and nouns.
fn first_head(words: &ModelWords, definition: &Span) -> Option<usize> {
    let is_opening = |&position: &usize| {
        let word = &words[position];
        word.is_nominal()
            || matches!(word.tag, Tag::Det | Tag::Adj | Tag::Adv | Tag::Num)
            || word.relation == Relation::Amod
    };
    let is_head =
        |&position: &usize| words[position].tag == Tag::Noun || EMPTY_HEADS.contains(&words[position].lexeme.form);
    definition.clone().take_while(is_opening).filter(is_head).last()
}
