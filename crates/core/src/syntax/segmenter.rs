//! Joins tokens into words, by deciding at each gap whether a word ends there. Spaces play no part.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::learner::{self, Network, Schedule, join};
use super::treebank::Example;
use super::word_classes::Entry;
use super::words::BatchWords;
use crate::simd::vectorised;
use crate::store::stored;
use crate::{Control, Result};

const WIDTH: usize = 16;
const FEATURES: usize = 21;
pub const SCHEDULE: Schedule =
    Schedule { epochs: 14, rate: 0.025, min_count: 2, max_features: 45_000, dropout: 0.2, rarity: 1.0 };

/// How many tokens ahead a known word is looked for.
const REACH: usize = 5;

const JOIN: usize = 0;
const CUT: usize = 1;

#[derive(Debug)]
pub struct Segmenter(Network<WIDTH>);

/// The longest known word that continues the word `key` with tokens from `positions`, and how many it takes.
#[inline(always)]
fn longest(text: &BatchWords, mut key: u32, positions: Range<usize>) -> (Entry, u32) {
    let mut found = (Entry::UNKNOWN, 0);
    for at in positions.start..positions.end.min(positions.start + REACH) {
        key = join(key, text.token(at).key);
        let entry = text.classes.get(key);
        found = select_unpredictable(entry.is_known(), (entry, (at + 1 - positions.start) as u32), found);
    }
    found
}

/// Asks `cuts` about each gap of a sentence, with its features and the position after it, and yields the words.
#[inline(always)]
fn walk(
    text: &BatchWords,
    sentence: Range<usize>,
    mut cuts: impl FnMut(&[u32; FEATURES], usize) -> bool,
    mut found: impl FnMut(Range<u32>),
) {
    if sentence.is_empty() {
        return;
    }
    let (mut start, mut word, mut previous) = (sentence.start, text.token(sentence.start).key, 0);
    for at in sentence.start + 1..sentence.end {
        let token = |offset: isize| {
            let position = at.wrapping_add_signed(offset);
            if sentence.contains(&position) { (text.token(position).key, text.token(position).shape) } else { (0, 0) }
        };
        // The gap is between `b` and `c`; `ka` to `kd` are the kinds of character.
        let ((a, ka), (b, kb), (c, kc), (d, kd), (e, _)) = (token(-2), token(-1), token(0), token(1), token(2));
        let length = (at - start).min(6) as u32;
        let known = |key| text.classes.get(key);
        let (so_far, pairs) = (known(word), join(known(join(b, c)).frequency(), known(join(c, d)).frequency()));
        let (across, reach) = longest(text, word, at..sentence.end);
        let (ahead, span) = longest(text, c, at + 1..sentence.end);
        #[rustfmt::skip]
        let features = [
            a, b, c, d, e, join(a, b), join(b, c), join(c, d), join(join(b, c), d),
            join(join(ka, kb), join(kc, kd)), join(join(kb, kc), length), word, join(word, c), previous,
            join(so_far.frequency(), length), so_far.broad(), pairs,
            join(across.frequency(), join(reach, length)), across.broad(),
            join(ahead.frequency(), join(span, kc)), ahead.broad(),
        ];
        if cuts(&features, at) {
            found(start as u32..at as u32);
            (start, previous, word) = (at, word, c);
        } else {
            word = join(word, c);
        }
    }
    found(start as u32..sentence.end as u32);
}

impl Segmenter {
    pub fn train(text: &BatchWords, examples: &[&Example], control: &Control) -> Result<Self> {
        let network = learner::train(SCHEDULE, 2, examples, control, |learner, example| {
            let cuts = |features: &[u32; FEATURES], at: usize| {
                let is_cut = example.spans.binary_search_by_key(&(at as u32), |span| span.start).is_ok();
                learner.read(features);
                learner.learn(0..2, |class| Some((class == CUT) == is_cut)) == CUT
            };
            walk(text, example.positions(), cuts, |_| {});
        })?;
        Ok(Self(network))
    }

    fn segment(&self, text: &BatchWords, positions: Range<usize>, words: &mut Vec<Range<u32>>) {
        vectorised(
            #[inline(always)]
            || {
                walk(
                    text,
                    positions,
                    #[inline(always)]
                    |features, _| {
                        let hidden = self.0.read(features);
                        self.0.score(&hidden, CUT) >= self.0.score(&hidden, JOIN)
                    },
                    |word| words.push(word),
                );
            },
        );
    }
}

/// Appends the words of the tokens at `positions`. Without a segmenter each token is a word.
pub fn segment(segmenter: Option<&Segmenter>, text: &BatchWords, positions: Range<usize>, words: &mut Vec<Range<u32>>) {
    match segmenter {
        Some(segmenter) => segmenter.segment(text, positions, words),
        None => words.extend(positions.map(|at| at as u32..at as u32 + 1)),
    }
}

stored!(Segmenter { 0 }, |it| it.0.class_count() == 2);
