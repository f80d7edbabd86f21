//! Text spelled again from the index.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::text::{Block, DocumentId, Place, Text, Window};
use crate::terms::Word;
use crate::text::flag;

/// A snippet shows this many words on each side of its term.
const SNIPPET_REACH: usize = 28;

/// Text of one block.
#[derive(Clone, Debug)]
pub struct Passage {
    pub document: DocumentId,
    pub block: Block,
    pub text: String,
}

/// A passage with its runs of emphasis, code and link text: each a [`flag`] and UTF-16 offsets.
#[derive(Clone, Debug)]
pub struct Quoted {
    pub passage: Passage,
    pub marks: Vec<(u8, Range<u32>)>,
}

/// The sentence around a mention, shortened if it is long.
pub fn snippet(text: &Text, place: Place) -> Passage {
    let mut window = Window::default();
    text.read(place, SNIPPET_REACH, &mut window);
    let [before, after] = window.is_cut.map(|is_cut| if is_cut { "…" } else { "" });
    Passage {
        document: text.document_at(place.start()),
        block: text.blocks[text.block_at(place.start())],
        text: [before, &text.spellings.spell(&window.all), after].concat(),
    }
}

/// Snippets around up to `count` of some mentions, in their order, each from another document.
pub fn snippets(text: &Text, places: impl Iterator<Item = Place>, count: usize) -> Vec<Passage> {
    let mut documents = FxHashSet::default();
    let distinct = places.filter(|place| documents.insert(text.document_at(place.start())));
    distinct.take(count).map(|place| snippet(text, place)).collect()
}

/// The blocks of a document.
pub fn blocks(text: &Text, document: DocumentId) -> Vec<Quoted> {
    let quote = |number: usize| {
        let words: Vec<Word> = text.words(text.block_range(number)).filter(|it| !it.is_edge()).collect();
        let (spelled, marks) = marked_text(words.iter().map(|it| (text.spellings.written(it.spelling), it.flags)));
        Quoted { passage: Passage { document, block: text.blocks[number], text: spelled }, marks }
    };
    text.blocks_of(document).map(quote).collect()
}

/// The text and the marks of some words, each of which comes with its [`flag`]s.
pub(super) fn marked_text<'a>(words: impl Iterator<Item = (&'a str, u8)>) -> (String, Vec<(u8, Range<u32>)>) {
    let (mut text, mut marks, mut end) = (String::new(), Vec::<(u8, Range<u32>)>::new(), 0);
    for (word, flags) in words {
        let is_spaced = flags & flag::SPACE_BEFORE != 0 && end > 0;
        let (previous_end, start) = (end, end + u32::from(is_spaced));
        end = start + word.encode_utf16().count() as u32;
        text.extend(is_spaced.then_some(' '));
        text.push_str(word);
        let kinds = [flag::STRONG, flag::EMPHASIS, flag::DEFINITION, flag::CODE, flag::LINK];
        for kind in kinds.into_iter().filter(|kind| flags & kind != 0) {
            let goes_on = |mark: &&mut (u8, Range<u32>)| mark.0 == kind && mark.1.end == previous_end;
            match marks.iter_mut().rev().take(kinds.len()).find(goes_on).filter(|_| flags & flag::MARK_START == 0) {
                Some((_, range)) => range.end = end,
                None => marks.push((kind, start..end)),
            }
        }
    }
    (text, marks)
}
