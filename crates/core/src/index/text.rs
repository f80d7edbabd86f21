//! The corpus itself: every word with its tag and marks, at about two bytes each.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use rustc_hash::FxHashMap;

use crate::Result;
use crate::ids::{all_below, id};
use crate::store::{Array, Decoder, Encoder, Stored};
use crate::terms::{Span, Spellings, Standing, Word, Words};
use crate::text::Strings;

/// As in UTF-16, a common form is one code, and any other is a leading and a trailing one of 12 bits each.
const LEAD: u16 = 0xE000;
const TRAIL: u16 = 0xF000;
pub const MAX_FORMS: usize = LEAD as usize + (1 << 24);

id! {
    /// A document's number, in the order of their origins.
    DocumentId
}

/// Where a mention stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, packed(2))]
pub struct Place {
    /// The position of its first code.
    start: u32,
    /// How many codes it has, and [`Self::SHORT`].
    width: u8,
    pub standing: Standing,
}

impl Place {
    const SHORT: u8 = 0x80;

    pub fn new(codes: Range<usize>, standing: Standing) -> Self {
        Self { start: codes.start as u32, width: codes.len().min(usize::from(!Self::SHORT)) as u8, standing }
    }

    pub fn start(self) -> usize {
        self.start as usize
    }

    pub fn end(self) -> usize {
        self.start() + usize::from(self.width & !Self::SHORT)
    }

    /// Whether it has an abbreviation, a surname or an alias in the place of its term's own name.
    pub fn is_short_form(self) -> bool {
        self.width & Self::SHORT != 0
    }

    pub fn as_short_form(self) -> Self {
        Self { width: self.width | Self::SHORT, ..self }
    }
}

/// A position in `BLOCK_KINDS` of `src/corpus/layout.ts`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct BlockKind(pub u16);

impl BlockKind {
    pub const PARAGRAPH: Self = Self(0);
    pub const HEADING: Self = Self(1);
    pub const CELL: Self = Self(3);
    pub const TERM: Self = Self(4);
    pub const CODE: Self = Self(6);
}

/// A run of text that no sentence crosses.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Block {
    /// The position of its first code.
    pub start: u32,
    pub kind: BlockKind,
    /// A position in [`Text::languages`].
    pub language: u16,
    /// Shared by siblings within a document; 0 for none.
    pub group: u32,
    /// From 1; 0 where unknown.
    pub line: u32,
    /// From 1; 0 where unknown.
    pub page: u32,
    /// A position in [`Text::labels`].
    pub anchor: u32,
}

/// Each field is a position in [`Text::labels`].
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Document {
    /// The file or URL that it was read from, all of whose documents an update replaces together.
    pub origin: u32,
    pub source: u32,
    pub title: u32,
}

/// A *form* is a distinct word with its tag and flags, and a *position* is an index into the codes of the forms.
/// Reading words never fails, whatever the codes hold and whatever position is asked for.
#[derive(Debug, Default)]
pub struct Text {
    /// The commonest first.
    pub languages: Strings,
    pub word_count: u64,
    pub spellings: Spellings,
    /// Each distinct word with its tag and flags, the commonest first. Form 0 is [`Word::EDGE`].
    pub(super) forms: Array<Word>,
    /// The forms, with form 0 before the first sentence and after each.
    pub(super) codes: Array<u16>,
    /// Ascending by `start`; never empty.
    pub blocks: Array<Block>,
    pub documents: Vec<Document>,
    /// The position at which each document starts: ascending.
    pub(super) document_starts: Vec<u32>,
    /// Origins, sources, titles and anchors. Label 0 is empty.
    pub labels: Strings,
}

/// Some words of one sentence around a mention.
#[derive(Clone, Debug, Default)]
pub struct Window {
    pub all: Vec<Word>,
    pub mention: Span,
    /// Whether the sentence goes on before the first word, and after the last.
    pub is_cut: [bool; 2],
}

impl Window {
    pub fn words(&self) -> Words<'_> {
        Words(&self.all)
    }

    pub fn own(&self) -> &[Word] {
        &self.all[self.mention.clone()]
    }
}

/// Appends the codes of a form.
pub(super) fn push_form(codes: &mut Vec<u16>, form: u32) {
    match form.checked_sub(LEAD.into()) {
        None => codes.push(form as u16),
        Some(rare) => codes.extend([LEAD | (rare >> 12) as u16, TRAIL | (rare & 0xFFF) as u16]),
    }
}

/// The forms of some codes, each with its offset among them.
fn forms_in(codes: &[u16]) -> impl Iterator<Item = (usize, usize)> {
    codes.iter().enumerate().filter(|&(_, &code)| code < TRAIL).map(|(at, &code)| match code.checked_sub(LEAD) {
        None => (at, code.into()),
        Some(high) => {
            let low = codes.get(at + 1).map_or(0, |low| usize::from(low & 0xFFF));
            (at, usize::from(LEAD) + (usize::from(high) << 12 | low))
        }
    })
}

impl Text {
    /// Gives the word of a form, or the edge for one that the text lacks.
    #[inline(always)]
    fn word_by_form(&self) -> impl Fn(usize) -> Word {
        let forms = &*self.forms;
        move |form| forms.get(form).copied().unwrap_or(Word::EDGE)
    }

    /// The form and the position of each word and sentence end at some positions.
    pub(super) fn forms_at(&self, positions: Range<usize>) -> impl Iterator<Item = (usize, usize)> {
        let start = positions.start;
        forms_in(self.codes.get(positions).unwrap_or_default()).map(move |(at, form)| (start + at, form))
    }

    /// The words and sentence ends at some positions.
    pub fn words(&self, positions: Range<usize>) -> impl Iterator<Item = Word> {
        let word = self.word_by_form();
        self.forms_at(positions).map(move |(_, form)| word(form))
    }

    /// The words and sentence ends from a position on, each with its own.
    pub fn words_from(&self, start: usize) -> impl Iterator<Item = (usize, Word)> {
        let word = self.word_by_form();
        self.forms_at(start..self.codes.len()).map(move |(position, form)| (position, word(form)))
    }

    /// The word that starts at a position.
    pub fn word_at(&self, position: usize) -> Word {
        self.words(position..position + 2).next().unwrap_or(Word::EDGE)
    }

    /// The words of a mention; never none.
    pub fn words_at(&self, place: Place) -> Vec<Word> {
        let mut words: Vec<Word> = self.words(place.start()..place.end()).collect();
        words.extend(words.is_empty().then_some(Word::EDGE));
        words
    }

    pub fn spell(&self, place: Place) -> String {
        self.spellings.spell(&self.words_at(place))
    }

    /// Each form with how often it occurs, the commonest first.
    pub fn form_counts(&self) -> impl Iterator<Item = (Word, u32)> {
        let mut counts = vec![0; self.forms.len()];
        self.forms_at(0..self.codes.len()).for_each(|(_, form)| _ = counts.get_mut(form).map(|count| *count += 1));
        self.forms.iter().copied().zip(counts).skip(1)
    }

    /// How often each word occurs, by its stem.
    pub fn stem_counts(&self) -> FxHashMap<u32, u32> {
        let mut counts = FxHashMap::default();
        self.form_counts().for_each(|(word, count)| *counts.entry(word.stem).or_default() += count);
        counts
    }

    /// Brings the codes of some mentions into the cache, with independent loads that the processor overlaps.
    pub(super) fn prefetch(&self, places: &[Place]) {
        std::hint::black_box(places.iter().fold(0, |sum, it| sum ^ self.codes.get(it.start()).copied().unwrap_or(0)));
    }

    /// Fills `window` with a mention, which has a word at least, and about `reach` words on each side.
    #[inline]
    pub fn read(&self, place: Place, reach: usize, window: &mut Window) {
        let codes = &*self.codes;
        let (start, end) = (place.start().min(codes.len()), place.end().min(codes.len()));
        let before = codes[..start].iter().rev().take(reach).take_while(|&&code| code != 0).count();
        let mut after = codes[end..].iter().take(reach).take_while(|&&code| code != 0).count();
        after += usize::from(codes.get(end + after).is_some_and(|&code| code >= TRAIL));
        window.is_cut =
            [(start - before).wrapping_sub(1), end + after].map(|at| codes.get(at).is_some_and(|&it| it != 0));
        window.all.clear();
        self.push_words(&codes[start - before..start], &mut window.all);
        window.mention.start = window.all.len();
        self.push_words(&codes[start..end], &mut window.all);
        window.all.resize(window.all.len().max(window.mention.start + 1), Word::EDGE);
        window.mention.end = window.all.len();
        self.push_words(&codes[end..end + after], &mut window.all);
    }

    /// Most runs have no rare form, and are then copied without a branch for each word.
    #[inline(always)]
    fn push_words(&self, codes: &[u16], words: &mut Vec<Word>) {
        let word = self.word_by_form();
        if codes.iter().fold(0, |most, &code| code.max(most)) < LEAD {
            words.extend(codes.iter().map(|&code| word(code.into())));
        } else {
            forms_in(codes).for_each(|(_, form)| words.push(word(form)));
        }
    }

    /// Calls `visit` with each sentence at some positions, and with the position of each of its words and of its end.
    pub fn sentences(&self, positions: Range<usize>, mut visit: impl FnMut(Words, &[usize])) {
        let (word, mut words, mut starts) = (self.word_by_form(), Vec::new(), Vec::new());
        for (position, form) in self.forms_at(positions) {
            starts.push(position);
            if form != 0 {
                words.push(word(form));
                continue;
            }
            visit(Words(&words), &starts);
            words.clear();
            starts.clear();
        }
    }

    /// The position at which a mention's sentence starts.
    pub fn sentence_start(&self, place: Place) -> usize {
        let before = &self.codes[..place.start().min(self.codes.len())];
        before.iter().rposition(|&code| code == 0).map_or(0, |end| end + 1)
    }

    pub fn document_at(&self, position: usize) -> DocumentId {
        DocumentId::new(self.document_starts.partition_point(|&start| start as usize <= position).saturating_sub(1))
    }

    /// The number of the block that holds a position.
    pub fn block_at(&self, position: usize) -> usize {
        self.blocks.partition_point(|block| block.start as usize <= position).saturating_sub(1)
    }

    /// The positions of a block, with the end of its last sentence.
    pub fn block_range(&self, block: usize) -> Range<usize> {
        self.blocks[block].start as usize
            ..self.blocks.get(block + 1).map_or(self.codes.len(), |next| next.start as usize)
    }

    pub fn document_range(&self, document: DocumentId) -> Range<usize> {
        let start = |at: usize| self.document_starts.get(at).map_or(self.codes.len(), |&start| start as usize);
        start(document.index())..start(document.index() + 1)
    }

    /// The positions of a run of documents, such as a [portion](Self::portions).
    pub fn range_of(&self, documents: Range<usize>) -> Range<usize> {
        let start = |document| self.document_range(DocumentId::new(document)).start;
        start(documents.start)..start(documents.end)
    }

    /// The numbers of a document's blocks.
    pub fn blocks_of(&self, document: DocumentId) -> Range<usize> {
        let Range { start, end } = self.document_range(document);
        let first_from = |position: usize| self.blocks.partition_point(|block| (block.start as usize) < position);
        first_from(start)..first_from(end)
    }

    /// Runs of documents of about equal length, to share among threads. They do not depend on how many there are.
    pub fn portions(&self) -> Vec<Range<usize>> {
        const LENGTH: u32 = 1 << 16;
        let mut end = 0;
        let runs = self.document_starts.chunk_by(|a, b| a / LENGTH == b / LENGTH);
        runs.map(|run| {
            end += run.len();
            end - run.len()..end
        })
        .collect()
    }

    pub fn size(&self) -> usize {
        size_of_val(&*self.forms) + size_of_val(&*self.codes) + size_of_val(&*self.blocks) + 16 * self.spellings.len()
    }
}

impl Stored for Text {
    fn encode(&self, out: &mut Encoder) -> Result<()> {
        self.languages.encode(out)?;
        out.value(self.word_count)?;
        self.spellings.encode(out)?;
        self.labels.encode(out)?;
        out.slice(&self.documents)?;
        out.slice(&self.document_starts)?;
        self.forms.encode(out)?;
        self.blocks.encode(out)?;
        self.codes.encode(out)
    }

    fn decode(input: &mut Decoder) -> Result<Self> {
        let (languages, word_count) = (Strings::decode(input)?, input.value()?);
        let (spellings, labels) = (Spellings::decode(input)?, Strings::decode(input)?);
        let (documents, document_starts) = (input.vec::<Document>()?, input.vec::<u32>()?);
        let forms = Array::<Word>::decode(input)?;
        input.require(!spellings.is_empty() && all_below(forms.iter().map(|word| word.spelling.0), spellings.len()))?;
        let blocks = Array::<Block>::decode(input)?;
        input.require(
            !blocks.is_empty()
                && blocks.is_sorted_by_key(|block| block.start)
                && all_below(blocks.iter().map(|block| block.anchor), labels.len())
                && all_below(blocks.iter().map(|block| block.language.into()), languages.len())
                && all_below(documents.iter().map(|it| it.origin.max(it.source).max(it.title)), labels.len())
                && !documents.is_empty()
                && document_starts.len() == documents.len()
                && document_starts.is_sorted(),
        )?;
        let codes = Array::decode(input)?;
        Ok(Self { languages, word_count, spellings, forms, codes, blocks, documents, document_starts, labels })
    }
}
