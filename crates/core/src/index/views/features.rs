//! What each view sees of a mention or a spelling.

use std::ops::Range;

use super::sentence::Sentence;
use super::{View, labels, lists};
use crate::index::grammar::{Role, is_katakana};
use crate::index::lexicon::Lexicon;
use crate::index::terms::extend;
use crate::index::text::Text;
use crate::text::is_cjk;

/// How far to each side a list is looked for.
const LIST_REACH: usize = 40;
/// How far to each side words are read.
const WINDOW: usize = 10;

/// The features of one term or phrase, each as often as it was seen.
pub struct Features<'a> {
    text: &'a Text,
    lexicon: &'a Lexicon,
    /// Hashed features have 64 bits less this: few in a small corpus, whose tables then stay small.
    shift: u32,
    /// By view.
    pub seen: [Vec<u32>; View::COUNT],
}

impl<'a> Features<'a> {
    pub fn new(text: &'a Text, lexicon: &'a Lexicon) -> Self {
        Self { text, lexicon, shift: 64 - (text.units.len().ilog2() + 5).min(24), seen: Default::default() }
    }

    pub fn of(&mut self, view: View) -> &mut Vec<u32> {
        &mut self.seen[view as usize]
    }

    /// Adds what surrounds the units at `span`, which lie within the text's outer boundaries.
    pub fn add_mention(&mut self, span: Range<usize>) {
        let text = Sentence { lexicon: self.lexicon, units: &self.text.units };
        let (document, opens_document) = self.text.document_at(span.start);
        self.of(View::Documents).push(document);
        self.add_slots(text, span.start - 1, span.end);
        self.add_words(text, (0..span.start).rev());
        self.add_words(text, span.end..);

        let class = |at: usize| match text.role(at) {
            Role::Content => u32::from(text.is_name(at)),
            Role::Number => 2,
            _ => 3 + text.term(at) % (1 << 20),
        };
        let own = text.units[span.start];
        let looks =
            if own.is_code() { 2 } else { u32::from(!text.is_name(span.start) && text.is_plural(span.end - 1)) };
        self.of(View::Syntax).extend([3 * class(span.start - 1), 3 * class(span.end) + 1, 3 * looks + 2]);

        if opens_document && text.role(span.end) == Role::Boundary {
            labels::of_title(text, span.start, self.of(View::Labels));
        }
        if self.text.follows_row_header(span.start) {
            self.of(View::Labels).extend(labels::of_row(text, span.start));
        }
        labels::of_mention(text, span, self.of(View::Labels));
    }

    /// Adds the other items of the list that `span` is part of. Terms get these from the corpus's lists instead.
    pub fn add_list(&mut self, span: Range<usize>) {
        let around = self.text.sentence_around(span.start, LIST_REACH + span.len());
        let own = span.start - around.start..span.end - around.start;
        let sentence = Sentence { lexicon: self.lexicon, units: &self.text.units[around] };
        lists::in_sentence(sentence, |items, _| {
            if items.iter().any(|at| own.contains(at)) {
                let others = items.iter().filter(|at| !own.contains(at));
                self.of(View::Neighbours).extend(others.map(|&at| sentence.term(at)));
            }
        });
    }

    /// Adds a spelling's first and last words and letters, and its pattern of capitals and digits.
    pub fn add_spelling(&mut self, spelling: &str) {
        let is_han = spelling.starts_with(is_cjk);
        let cuts = || spelling.char_indices().map(|(at, _)| at);
        for (first, last) in if is_han { [(1, 1), (2, 2)] } else { [(3, 2), (5, 4)] } {
            self.add_shape(1, spelling.chars().take(first));
            self.add_shape(2, spelling[cuts().nth_back(last - 1).unwrap_or(0)..].chars());
        }
        let mut words = spelling.split([' ', '_', '-', '.', '/']).filter(|word| !word.is_empty());
        if let (Some(first), Some(last)) = (words.next(), words.next_back()) {
            self.add_shape(3, first.chars());
            self.add_shape(4, last.chars());
        }
        let class = |c: char| match c {
            _ if c.is_uppercase() => 'A',
            _ if is_katakana(c) => 'ア',
            _ if is_cjk(c) => '字',
            _ if c.is_alphabetic() => 'a',
            _ if c.is_numeric() => '0',
            _ => c,
        };
        let mut last = '\0';
        self.add_shape(5, spelling.chars().map(class).filter(|&c| std::mem::replace(&mut last, c) != c || c == '字'));
    }

    fn add_shape(&mut self, kind: u64, part: impl Iterator<Item = char>) {
        let hash = part.fold(kind, |hash, c| extend(hash, c.into())) >> self.shift;
        self.of(View::Shape).push(hash as u32);
    }

    /// Skip-grams: the one or two units on a side, and one on each.
    fn add_slots(&mut self, text: Sentence, before: usize, after: usize) {
        let word = |at: usize| {
            if text.role(at) == Role::Number { (1 << 24) + text.key(at).len() as u32 } else { text.term(at) }
        };
        let (left, right) = (word(before), word(after));
        let far_left = if left == 0 { 0 } else { word(before.wrapping_sub(1)) };
        let far_right = if right == 0 { 0 } else { word(after + 1) };
        let slots = [(left, 0), (right, 0), (left, right), (far_left, left), (right, far_right)];
        let shift = self.shift;
        let hash = |(kind, (first, second))| (extend(extend(kind, first), second) >> shift) as u32;
        self.of(View::Slots).extend((1..).zip(slots).map(hash));
    }

    /// Names are left to the list views, or one shared list would count over and over.
    fn add_words(&mut self, text: Sentence, positions: impl Iterator<Item = usize>) {
        for at in positions.take(WINDOW) {
            match text.role(at) {
                Role::Boundary => break,
                Role::Content if !text.is_name(at) => self.of(View::Words).push(text.term(at)),
                _ => {}
            }
        }
    }
}
