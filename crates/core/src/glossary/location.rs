//! Finds where in an index the text of each statement stands.

use std::ops::Range;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::statement::Statement;
use crate::index::{Index, Place, Text};
use crate::terms::{SpellingId, Standing};

/// A polynomial hash of some text, which two texts make of theirs when they are joined.
#[derive(Clone, Copy)]
struct Letters {
    hash: u64,
    power: u64,
    count: usize,
}

impl Letters {
    const NONE: Self = Self { hash: 0, power: 1, count: 0 };

    /// Without spaces, and without the marks that are added or dropped where a term is joined to its description.
    fn of(text: &str) -> Self {
        let letter = |letter: char| Self { hash: letter.into(), power: 0x9e37_79b9_7f4a_7c15, count: 1 };
        let letters = text.chars().filter(|it| !it.is_whitespace() && !matches!(it, ':' | '：' | '¶'));
        letters.map(letter).fold(Self::NONE, Self::then)
    }

    fn then(self, next: Self) -> Self {
        let hash = self.hash.wrapping_add(self.power.wrapping_mul(next.hash));
        Self { hash, power: self.power.wrapping_mul(next.power), count: self.count + next.count }
    }
}

/// The positions of the words that hold `part`, which follows `before` in the text at `start`.
fn positions(text: &Text, start: usize, before: &str, part: &str) -> Range<usize> {
    let [from, length] = [before, part].map(|it| Letters::of(it).count);
    let (mut count, mut found) = (0, start..start);
    for (position, word) in text.words_from(start) {
        found.end = position;
        if count <= from {
            found.start = position;
        }
        if count >= from + length {
            break;
        }
        count += if word.is_edge() { 0 } else { Letters::of(text.spellings.written(word.spelling)).count };
    }
    found
}

impl Statement {
    /// Places its term and its defining words, given where its text starts.
    pub(super) fn settle(&mut self, text: &Text, start: usize) {
        let ([before, term, _], whole) = (&self.sentence, self.sentence.concat());
        self.place.get_or_insert_with(|| Place::new(positions(text, start, before, term), Standing::WHOLE));
        let at = if self.follows { whole.rfind(&self.definition) } else { whole.find(&self.definition) };
        self.defining = at.map_or(0..0, |at| positions(text, start, &whole[..at], &self.definition));
    }
}

/// Settles each statement at the first sentence, or two in a row, that has its letters. It costs one pass.
pub(super) fn locate(index: &Index, statements: &mut [Statement]) {
    let text = &index.text;
    let hash = |it: &Statement| it.sentence.iter().map(|it| Letters::of(it)).fold(Letters::NONE, Letters::then).hash;
    let hashes: Vec<u64> = statements.par_iter().map(hash).collect();
    let mut starts: FxHashMap<u64, Option<usize>> = hashes.iter().map(|&hash| (hash, None)).collect();
    let spelled = |id| Letters::of(text.spellings.written(SpellingId::new(id)));
    let letters: Vec<Letters> = (0..text.spellings.len()).into_par_iter().map(spelled).collect();
    let search = |documents: Range<usize>| {
        let (range, mut found) = (text.range_of(documents), Vec::new());
        let mut last = (Letters::NONE, range.start);
        text.sentences(range, |words, positions| {
            let own = words.iter().map(|word| letters[word.spelling.index()]).fold(Letters::NONE, Letters::then);
            let both = [(own.hash, positions[0]), (last.0.then(own).hash, last.1)];
            found.extend(both.into_iter().filter(|(hash, _)| starts.contains_key(hash)));
            last = (own, positions[0]);
        });
        found
    };
    let found: Vec<_> = text.portions().into_par_iter().flat_map_iter(search).collect();
    for (hash, start) in found {
        starts.entry(hash).or_default().get_or_insert(start);
    }
    let settle = |(statement, hash): (&mut Statement, u64)| starts[&hash].map(|start| statement.settle(text, start));
    statements.par_iter_mut().zip(hashes).for_each(|pair| _ = settle(pair));
}
