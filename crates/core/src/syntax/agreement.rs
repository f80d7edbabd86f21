//! More sentences from plain text: those on which two parsers agree (tri-training; Zhou and Li 2005).
//!
//! One parser reads forwards and one backwards, so they err in different places, and a tree that both find is seldom
//! wrong. Such trees show the final parser words and constructions that the treebank lacks.

use super::parser::{Parser, State, TaggedTree};
use super::{Prepared, ROOT, Scratch, Sentence, Tag};
use crate::text::Tokens;

/// Shorter sentences teach little, and on longer ones the parsers hardly ever agree.
const LENGTHS: std::ops::RangeInclusive<usize> = 12..=60;
/// The parsers may differ on one word in this many, or nearly all agreed sentences would be short.
const WORDS_PER_DIFFERENCE: usize = 25;

/// A sentence from its last word to its first.
pub fn mirrored(tagged: &TaggedTree) -> TaggedTree {
    let TaggedTree { mut words, mut sentence } = tagged.clone();
    words.reverse();
    sentence.tags.reverse();
    sentence.readings.reverse();
    sentence.relations.reverse();
    sentence.heads.reverse();
    sentence.heads.iter_mut().filter(|head| **head != ROOT).for_each(|head| *head = words.len() as u16 - 1 - *head);
    TaggedTree { words, sentence }
}

/// The batch's first sentences, of about `quota` words in all, on which `backward` agrees with `forward`.
pub fn agreed(tokens: &Tokens, forward: &Prepared, backward: &Parser, quota: usize) -> Vec<TaggedTree> {
    let (mut scratch, mut state) = (Scratch::default(), State::default());
    let (mut found, mut total) = (Vec::new(), 0);
    for number in 0..tokens.sentence_count() {
        if total >= quota {
            break;
        }
        let mut sentence = Sentence::default();
        forward.segment(number, &mut sentence);
        let length = sentence.words.len();
        if !LENGTHS.contains(&length) {
            continue;
        }
        forward.parse(&mut sentence, &mut scratch);
        let first = TaggedTree { words: scratch.words.clone(), sentence };
        let mut second = mirrored(&first);
        backward.parse(&second.words, &mut second.sentence, &mut state);
        let heads = mirrored(&second).sentence.heads;
        let differences = heads.iter().zip(&first.sentence.heads).filter(|(one, other)| one != other).count();
        // Headings and list items end in no punctuation.
        if differences <= length / WORDS_PER_DIFFERENCE && first.sentence.tags.last() == Some(&Tag::Punct) {
            total += length;
            found.push(first);
        }
    }
    found
}
