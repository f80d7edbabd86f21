//! The corpus itself, as one stream of units: whole terms, and the words and marks between them.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::rows::all_below;
use crate::Result;
use crate::store::{Decoder, Encoder, Stored};
use crate::text::{Strings, flag};

/// A form's number above four flags.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Unit(u32);

impl Unit {
    pub const SENTENCE_END: Self = Self(0);
    pub const BLOCK_END: Self = Self(1 << 4);
    const SPACED: u32 = 1;
    const MARKED: u32 = 2;
    const MARK_START: u32 = 4;
    const CODE: u32 = 8;

    /// From a token's [`flag`]s.
    pub fn new(form: u32, flags: u8) -> Self {
        let any_mark = flag::STRONG | flag::EMPHASIS | flag::DEFINITION | flag::CODE | flag::LINK;
        let bit = |theirs: u8, ours: u32| if flags & theirs == 0 { 0 } else { ours };
        let marks = bit(any_mark, Self::MARKED) | bit(flag::MARK_START, Self::MARK_START) | bit(flag::CODE, Self::CODE);
        Self(form << 4 | marks | bit(flag::SPACE_BEFORE, Self::SPACED))
    }

    pub fn form(self) -> u32 {
        self.0 >> 4
    }

    pub fn with_form(self, form: u32) -> Self {
        Self(form << 4 | self.0 & 15)
    }

    pub fn is_boundary(self) -> bool {
        self.form() < 2
    }

    pub fn is_spaced(self) -> bool {
        self.0 & Self::SPACED != 0
    }

    /// Whether it is within a link, code or emphasis.
    pub fn is_marked(self) -> bool {
        self.0 & Self::MARKED != 0
    }

    pub fn starts_mark(self) -> bool {
        self.0 & Self::MARK_START != 0
    }

    pub fn is_code(self) -> bool {
        self.0 & Self::CODE != 0
    }
}

/// The text of some units of one block.
pub fn spell<'a>(units: &[Unit], spelling: impl Fn(Unit) -> &'a str) -> String {
    let mut text = String::new();
    for &unit in units.iter().filter(|unit| !unit.is_boundary()) {
        text.extend((unit.is_spaced() && !text.is_empty()).then_some(' '));
        text.push_str(spelling(unit));
    }
    text
}

/// A block of a document. Labels are numbers in [`Text::labels`], where 0 is the empty label.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Block {
    /// Its first unit; in a [`Batch`](super::Batch), its first sentence.
    pub start: u32,
    pub document: u32,
    /// A position in `BLOCK_KINDS` of `src/expansion/layout.ts`.
    pub kind: u32,
    /// Shared by siblings within a document; 0 for none.
    pub group: u32,
    /// From 1; 0 where unknown.
    pub line: u32,
    /// From 1; 0 where unknown.
    pub page: u32,
    pub anchor: u32,
}

impl Block {
    pub const PARAGRAPH: u32 = 0;
    pub const HEADING: u32 = 1;
    pub const CELL: u32 = 3;
}

/// The labels of a document.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Document {
    pub source: u32,
    pub title: u32,
}

/// Four bytes a unit, from which the text can be spelled again.
#[derive(Debug, Default)]
pub struct Text {
    /// Starts and ends with a boundary, so every other unit has two neighbours.
    pub units: Vec<Unit>,
    /// Ascending by `start`. The blocks of a document in two languages may lie apart.
    pub blocks: Vec<Block>,
    pub documents: Vec<Document>,
    /// Sources, titles and anchors.
    pub labels: Strings,
    /// The first position and the document of each run of blocks from one document.
    runs: Vec<(u32, u32)>,
}

impl Text {
    pub fn new(units: Vec<Unit>, blocks: Vec<Block>, documents: Vec<Document>, labels: Strings) -> Self {
        let runs =
            blocks.chunk_by(|a, b| a.document == b.document).map(|run| (run[0].start, run[0].document)).collect();
        Self { units, blocks, documents, labels, runs }
    }

    /// The document that holds a position, and whether it starts there.
    pub fn document_at(&self, position: usize) -> (u32, bool) {
        let (start, document) =
            self.runs[self.runs.partition_point(|run| run.0 as usize <= position).saturating_sub(1)];
        (document, start as usize == position)
    }

    /// The block that holds a position.
    pub fn block_at(&self, position: usize) -> &Block {
        &self.blocks[self.blocks.partition_point(|block| block.start as usize <= position).saturating_sub(1)]
    }

    /// Whether a position opens a cell that comes right after a cell of another column.
    pub fn follows_row_header(&self, position: usize) -> bool {
        if self.units[position - 1] != Unit::BLOCK_END {
            return false;
        }
        let so_far = &self.blocks[..self.blocks.partition_point(|block| block.start as usize <= position)];
        matches!(so_far, [.., left, own] if left.kind == Block::CELL && own.kind == Block::CELL && left.group != own.group)
    }

    /// The positions of a block's units, with its closing boundary.
    pub fn block_range(&self, block: usize) -> Range<usize> {
        self.blocks[block].start as usize
            ..self.blocks.get(block + 1).map_or(self.units.len(), |next| next.start as usize)
    }

    /// The sentence around a position, cut to `reach` units on each side.
    pub fn sentence_around(&self, position: usize, reach: usize) -> Range<usize> {
        let inside = |unit: &&Unit| !unit.is_boundary();
        let before = self.units[..position].iter().rev().take(reach).take_while(inside).count();
        position - before..position + self.units[position..].iter().take(reach + 1).take_while(inside).count()
    }
}

impl Stored for Text {
    fn encode(&self, out: &mut Encoder) -> Result<()> {
        out.slice(&self.units)?;
        out.slice(&self.blocks)?;
        out.slice(&self.documents)?;
        self.labels.encode(out)
    }

    fn decode(input: &mut Decoder) -> Result<Self> {
        let text = Self::new(input.vec()?, input.vec()?, input.vec()?, Strings::decode(input)?);
        let Self { units, blocks, documents, labels, .. } = &text;
        input.require(
            [units.first(), units.last()].iter().all(|end| end.is_some_and(|unit| unit.is_boundary()))
                && blocks.is_sorted_by_key(|block| block.start)
                && blocks.last().is_some_and(|block| (block.start as usize) < units.len())
                && all_below(blocks.iter().map(|block| block.document), documents.len())
                && all_below(blocks.iter().map(|block| block.anchor), labels.len())
                && all_below(documents.iter().map(|document| document.source.max(document.title)), labels.len()),
        )?;
        Ok(text)
    }
}
