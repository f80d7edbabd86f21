//! What each view sees of a mention or a spelling.

use std::ops::Range;

use super::sentence::Sentence;
use super::{View, labels, lists};
use crate::index::grammar::Role;
use crate::index::lexicon::Lexicon;
use crate::index::terms::extend;
use crate::index::text::Text;
use crate::text::is_cjk;

/// How far to each side a mention's sentence is read.
const REACH: usize = 40;

/// Pushes the features of the units at `span`. `Lists` and `Shape` see no single mention.
pub fn of_mention(view: View, text: &Text, lexicon: &Lexicon, span: Range<usize>, out: &mut Vec<u32>) {
    let sentence = |reach: usize| {
        let around = text.sentence_around(span.start, reach + span.len());
        (Sentence { lexicon, units: &text.units[around.clone()] }, span.start - around.start..span.end - around.start)
    };
    match view {
        View::Slots => slots(text, lexicon, span, out),
        View::Words => {
            let (sentence, own) = sentence(crate::index::knobs::knob_usize!("window", 6));
            let others = (0..own.start).chain(own.end..sentence.units.len()).map(|at| sentence.term(at));
            out.extend(others.filter(|&term| lexicon.role(term) == Role::Content));
        }
        View::Documents => out.push(text.block_at(span.start).document),
        View::Labels => {
            let (sentence, own) = sentence(REACH);
            if own.start < sentence.units.len() {
                labels::of_mention(sentence, own, |label| out.push(label));
            }
        }
        View::Neighbours => {
            let (sentence, own) = sentence(REACH);
            lists::in_sentence(sentence, |items, _| {
                if items.iter().any(|at| own.contains(at)) {
                    out.extend(items.iter().filter(|at| !own.contains(at)).map(|&at| sentence.term(at)));
                }
            });
        }
        View::Lists | View::Shape => {}
    }
}

/// Skip-grams: the one or two units on a side, and one on each.
fn slots(text: &Text, lexicon: &Lexicon, span: Range<usize>, out: &mut Vec<u32>) {
    let word = |at: usize| {
        let term = text.units.get(at).map_or(0, |&unit| lexicon.term_of(unit));
        if lexicon.role(term) == Role::Number { u32::MAX - 1 - lexicon.key(term).len() as u32 } else { term }
    };
    let (left, right) = (word(span.start - 1), word(span.end));
    let far_left = if left == 0 { 0 } else { word(span.start.wrapping_sub(2)) };
    let far_right = if right == 0 { 0 } else { word(span.end + 1) };
    let slot = |shape: u64, a: u32, b: u32| (extend(extend(shape, a), b) >> 32) as u32;
    out.extend([
        slot(1, left, 0),
        slot(2, right, 0),
        slot(3, left, right),
        slot(4, far_left, left),
        slot(5, right, far_right),
    ]);
    if crate::index::knobs::knob_usize!("tri", 0) == 1
        && left != 0
        && far_left != 0
        && lexicon.role_of(text.units[span.start - 1]) != Role::Content
        && lexicon.role_of(text.units[span.start - 2]) != Role::Content
    {
        out.push((extend(extend(extend(6, left), far_left), word(span.start.wrapping_sub(3))) >> 32) as u32);
    }
}

/// Pushes the features of a spelling: its first and last words and letters, and its pattern of capitals.
pub fn of_spelling(spelling: &str, out: &mut Vec<u32>) {
    let mut push =
        |shape: u64, part: &str| out.push((part.chars().fold(shape, |hash, c| extend(hash, c as u32)) >> 32) as u32);
    let ends = |count: usize| {
        let (mut starts, length) = (spelling.char_indices().map(|(at, _)| at), spelling.len());
        (&spelling[..starts.clone().nth(count).unwrap_or(length)], &spelling[starts.nth_back(count - 1).unwrap_or(0)..])
    };
    let is_han = spelling.starts_with(is_cjk);
    for count in if is_han { [1, 2] } else { [3, 5] } {
        push(1, ends(count).0);
        push(2, ends(count - usize::from(!is_han)).1);
    }
    let mut words = spelling.split([' ', '_', '-', '.', '/']).filter(|word| !word.is_empty());
    if let (Some(first), Some(last)) = (words.next(), words.next_back()) {
        push(3, first);
        push(4, last);
    }
    let class = |c: char| match c {
        _ if c.is_uppercase() => 'A',
        _ if crate::index::grammar::is_katakana(c) => 'ア',
        _ if is_cjk(c) => '字',
        _ if c.is_alphabetic() => 'a',
        _ if c.is_numeric() => '0',
        _ => c,
    };
    let mut pattern: Vec<char> = spelling.chars().map(class).collect();
    pattern.dedup_by(|a, b| a == b && *a != '字');
    push(5, &String::from_iter(pattern));
}
