//! What each view sees of a term's mentions, its spelling and its lists.

use super::profile::{Cell, View};
use crate::index::labels::{self, labels_of};
use crate::index::lists::TermLists;
use crate::index::text::{BlockKind, Place, Text, Window};
use crate::index::vocabulary::TermId;
use crate::syntax::Tag;
use crate::terms::{Role, Shape, Standing, Word, Words, head_of};
use crate::text::{is_cjk, is_katakana};

/// How many words are read on each side of a mention, and how many of them count as near.
const REACH: usize = 14;
const NEAR: usize = 10;
/// Terms further apart in a list than this are not neighbours.
const NEIGHBOURHOOD: usize = 10;
/// A document says what its subject is within this many words of its title.
const MAX_LEAD: usize = 600;

/// Hashes a pair. Indexes depend on it.
#[inline(always)]
fn join(first: u32, second: u32) -> u32 {
    let mixed = (u64::from(first) << 32 | u64::from(second)).wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (mixed >> 32) as u32 ^ (mixed as u32).rotate_left(13)
}

/// Gathers the features of one term at a time.
#[derive(Default)]
pub struct Reader {
    pub seen: Seen,
    window: Window,
    letters: Vec<char>,
    /// An open-addressing table that is sized for each row, so that it stays in the nearest cache.
    slots: Vec<u16>,
    counted: Vec<(u32, u32)>,
}

/// By view: each feature as often as it was seen.
#[derive(Default)]
pub struct Seen([Vec<u32>; View::COUNT]);

impl Seen {
    #[inline(always)]
    fn add(&mut self, view: View, value: u32) {
        self.0[view as usize].push(Cell::feature_of(view, value));
    }
}

impl Reader {
    pub fn read(&mut self, text: &Text, lists: &TermLists, term: Option<TermId>, places: &[Place]) {
        self.seen.0.iter_mut().for_each(Vec::clear);
        text.prefetch(places);
        let named = places.iter().position(|place| !place.is_short_form()).unwrap_or(0);
        for (number, &place) in places.iter().enumerate() {
            text.read(place, REACH, &mut self.window);
            let document = text.document_at(place.start());
            self.seen.add(View::Documents, document.0);
            add_slots(&self.window, &mut self.seen);
            add_surroundings(&self.window, &mut self.seen);
            let (words, seen) = (self.window.words(), &mut self.seen);
            labels_of(words, &self.window.mention, |label| seen.add(View::Labels, words[label.at].stem));
            if place.standing.has(Standing::LABEL) {
                add_structural_label(text, place, text.document_range(document).start, seen);
            }
            if number == named {
                self.add_spelling(text);
            }
        }
        for (list, items, at) in term.into_iter().flat_map(|term| lists.of(term)) {
            let near = &items[at.saturating_sub(NEIGHBOURHOOD)..items.len().min(at + NEIGHBOURHOOD + 1)];
            let others = near.iter().filter(|item| item.slot() != items[at].slot() || **item == items[at]);
            others.for_each(|item| self.seen.add(View::Neighbours, item.term().0));
            self.seen.add(View::Lists, list as u32);
            if lists.labels[list] != 0 {
                self.seen.add(View::Labels, text.word_at(lists.labels[list] as usize).stem);
            }
        }
    }

    /// The distinct features of a view, in order of arrival, with their counts.
    pub fn count(&mut self, view: View) -> &mut Vec<(u32, u32)> {
        let features = &self.seen.0[view as usize];
        let features = &features[..features.len().min(usize::from(u16::MAX))];
        let size = (2 * features.len()).next_power_of_two();
        self.slots.clear();
        self.slots.resize(size, 0);
        self.counted.clear();
        for &feature in features {
            let mut at = (feature.wrapping_mul(0x9E37_79B1) >> 12) as usize & (size - 1);
            while self.slots[at] != 0 && self.counted[usize::from(self.slots[at] - 1)].0 != feature {
                at = (at + 1) & (size - 1);
            }
            if self.slots[at] == 0 {
                self.counted.push((feature, 0));
                self.slots[at] = self.counted.len() as u16;
            }
            self.counted[usize::from(self.slots[at] - 1)].1 += 1;
        }
        &mut self.counted
    }

    /// Adds the words, letters and pattern of the mention in the window.
    fn add_spelling(&mut self, text: &Text) {
        let (own, seen) = (self.window.own(), &mut self.seen);
        let (first, last) = (&own[0], &own[own.len() - 1]);
        let head = head_of(own);
        seen.add(View::Parts, join(1, head.stem));
        seen.add(View::Kinds, join(1, join(head.cluster.into(), head.capital_habit().into())));
        seen.add(View::Kinds, join(2, head.broad_cluster.into()));
        if own.len() > 1 {
            seen.add(View::Labels, head.stem);
            seen.add(View::Parts, join(2, first.stem));
            seen.add(View::Kinds, join(3, first.cluster.into()));
            seen.add(View::Kinds, join(4, first.broad_cluster.into()));
        }
        for word in own.iter().filter(|word| word.shape() != Shape::Mark) {
            seen.add(View::Parts, word.stem);
            seen.add(View::Kinds, join(5, word.cluster.into()));
        }
        seen.add(View::Shape, own.iter().fold(1, |hash, word| join(hash, word.tag() as u32)));

        self.letters.clear();
        for word in own {
            self.letters.extend((word.is_spaced() || self.letters.is_empty()).then_some(' '));
            self.letters.extend(text.spellings.normalised(word.spelling).chars());
        }
        self.letters.push(' ');
        let class = |c: char| match c {
            _ if c.is_uppercase() => 'A',
            _ if is_katakana(c) => 'ア',
            _ if is_cjk(c) => '字',
            _ if c.is_alphabetic() => 'a',
            _ if c.is_numeric() => '0',
            _ => c,
        };
        let hash = |kind: u32, letters: &[char]| letters.iter().fold(kind, |hash, &c| join(hash, c.into()));
        let runs = self.letters.chunk_by(|&a, &b| class(a) == class(b) && class(a) != '字');
        seen.add(View::Shape, runs.fold(2, |hash, run| join(hash, class(run[0]).into())));
        self.letters.iter_mut().for_each(char::make_ascii_lowercase);
        if last.is_plural() && self.letters.ends_with(&['s', ' ']) {
            self.letters.remove(self.letters.len() - 2);
        }
        let (letters, is_han) = (&self.letters, last.shape() == Shape::Han);
        for length in if is_han { [2, 3] } else { [3, 5] } {
            seen.add(View::Shape, hash(3, &letters[..letters.len().min(length)]));
            seen.add(View::Shape, hash(4, &letters[letters.len().saturating_sub(length)..]));
        }
        let lengths: &[usize] = if is_han {
            &[1, 2]
        } else if last.shape().is_cjk() {
            &[2]
        } else {
            &[4]
        };
        for run in lengths.iter().flat_map(|&length| letters.windows(length)).filter(|run| *run != [' ']) {
            seen.add(View::Letters, hash(0, run));
        }
    }
}

/// What stands for a word in a context: all numbers are alike.
#[inline(always)]
fn gist(word: &Word) -> u32 {
    if word.shape() == Shape::Number { 2 } else { word.stem }
}

/// The words right beside a mention.
fn add_slots(window: &Window, seen: &mut Seen) {
    let (words, start, end) = (window.words(), window.mention.start, window.mention.end);
    let (before, after) = ([1, 2].map(|back| words.at(start.wrapping_sub(back))), [0, 1].map(|on| words.at(end + on)));
    let ([left, far_left], [right, far_right]) = (before.map(gist), after.map(gist));
    for (kind, first, second) in
        [(1, left, 0), (2, right, 0), (3, left, right), (4, far_left, left), (5, right, far_right)]
    {
        seen.add(View::Slots, join(join(kind, first), second));
    }

    // A function word or a mark stands for itself, and any other word for its tag.
    let class =
        |word: &Word| if word.is_content() || word.tag() == Tag::Num { word.tag() as u32 + 3 } else { word.stem };
    let last = &words[end - 1];
    let looks = u32::from(last.is_plural()) | u32::from(last.is_code()) << 1 | (last.tag() as u32) << 2;
    for value in [join(1, class(before[0])), join(2, class(after[0])), join(3, looks)] {
        seen.add(View::Syntax, value);
    }
}

/// The words near a mention, and among them those that it most likely depends on or governs.
fn add_surroundings(window: &Window, seen: &mut Seen) {
    let (words, mention) = (window.words(), &window.mention);
    add_side(words, 1, (0..mention.start).rev(), seen);
    add_side(words, 2, mention.end..words.len(), seen);
}

#[inline(always)]
fn add_side(words: Words, side: u32, positions: impl Iterator<Item = usize>, seen: &mut Seen) {
    // The nearest preposition or particle so far, and whether the phrase of the mention has been left.
    let (mut link, mut is_outside, mut has_verb, mut has_noun) = (0, false, false, false);
    for (distance, at) in positions.enumerate() {
        let word = &words[at];
        if !word.is_content() {
            link = if link == 0 && word.tag() == Tag::Adp { word.stem } else { link };
            is_outside = true;
            continue;
        }
        if distance < NEAR {
            seen.add(View::Words, word.stem);
        }
        let is_first = match word.tag() {
            Tag::Verb => !std::mem::replace(&mut has_verb, true),
            Tag::Noun if is_outside && link != 0 && !has_verb => !std::mem::replace(&mut has_noun, true),
            _ => false,
        };
        if is_first {
            seen.add(View::Governors, join(join(side, link), word.stem));
        }
    }
}

/// The label of a mention that is all of a block: what a title's document says that its subject is, and the lone
/// noun in the cell before a cell: "`Founder` | Doe".
fn add_structural_label(text: &Text, place: Place, document_start: usize, seen: &mut Seen) {
    if place.start() == document_start {
        let lead: Vec<Word> = text.words(place.end()..(place.end() + MAX_LEAD).min(text.codes.len())).collect();
        let is_a = |pair: &[Word]| pair[0].role() == Role::Copula && pair[1].role() == Role::Article;
        if let Some(verb) = lead.windows(2).position(is_a) {
            labels::predicate(Words(&lead), verb + 2, |at| seen.add(View::Labels, lead[at].stem));
        }
        return;
    }
    let block = text.block_at(place.start());
    if let [.., left, own] = text.blocks[..=block]
        && [left.kind, own.kind] == [BlockKind::CELL; 2]
        && left.group != own.group
        && own.start - left.start <= 4
    {
        seen.add(View::Labels, text.word_at(left.start as usize).stem);
    }
}
