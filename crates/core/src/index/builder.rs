//! Gathers analysed batches, and documents of other indexes, into a [`Text`].
//!
//! Nothing in the text depends on the order in which they came: documents are sorted by origin, and forms and labels
//! are numbered afresh.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use bytemuck::{Pod, Zeroable};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::forms::Forms;
use super::text::{Block, BlockKind, Document, DocumentId, Text, push_form};
use crate::syntax::Tag;
use crate::terms::{Analysis, SpellingId, Word};
use crate::text::{Interner, Strings};
use crate::{BadArgument, BadInput, Control, Error, Result};

/// Positions are counted in 32 bits, and a word may take two.
const MAX_WORDS: usize = 1_000_000_000;
const MAX_DOCUMENTS: usize = 1 << 24;

/// Sentences of one language, and the blocks that they make up.
#[derive(Debug)]
pub struct Batch<'a> {
    pub language: &'a str,
    pub analysis: &'a Analysis,
    /// Ascending by `sentence`, the first of which is 0.
    pub blocks: &'a [BatchBlock],
}

/// A block, or as much of it as a batch holds. The other fields are as in [`Block`].
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct BatchBlock {
    /// Its first sentence in the batch.
    pub sentence: u32,
    /// A position among the documents that `Index::build` is given.
    pub document: u32,
    /// Its number in its document, and the offset in its text at which this part starts.
    pub order: [u32; 2],
    pub kind: u32,
    pub group: u32,
    pub line: u32,
    pub page: u32,
    /// A position among the labels that `Index::build` is given.
    pub anchor: u32,
}

/// Takes text from any thread and in any order.
#[derive(Debug, Default)]
pub struct Builder(Mutex<State>);

#[derive(Debug, Default)]
struct State {
    forms: Forms,
    /// One for each batch or kept document: its form numbers, with 0 after each sentence.
    shards: Vec<Vec<u32>>,
    parts: Vec<Part>,
    languages: Interner,
    /// The documents that other indexes gave, and their labels.
    kept: Vec<Document>,
    kept_labels: Interner,
    word_count: usize,
}

#[derive(Clone, Debug)]
struct Part {
    /// Whether another index gave it, so that its document and its anchor are among those kept.
    is_kept: bool,
    document: u32,
    order: [u32; 2],
    block: Block,
    shard: usize,
    forms: Range<usize>,
}

impl Builder {
    pub fn add(&self, Batch { language, analysis, blocks }: Batch) -> Result<()> {
        let sentences = &analysis.sentences;
        let starts = || blocks.iter().map(|block| block.sentence as usize).chain([sentences.len()]);
        if starts().next() != Some(0) || !starts().is_sorted_by(|a, b| a < b) {
            return Err(BadArgument::Inconsistent { what: "the batch's list of blocks" }.into());
        }
        // Words are numbered within the batch first, so that the lock is held only for the distinct ones.
        let (mut distinct, mut numbers) = (vec![Word::EDGE], FxHashMap::<(SpellingId, Tag, u8), u32>::default());
        let mut shard = Vec::with_capacity(sentences.items.len() + sentences.len());
        for sentence in sentences.iter() {
            shard.extend(sentence.iter().map(|word| {
                *numbers.entry((word.spelling, word.tag(), word.flags)).or_insert_with(|| {
                    distinct.push(*word);
                    distinct.len() as u32 - 1
                })
            }));
            shard.push(0);
        }
        let numbers = self.lock().forms.number(&distinct, &analysis.spellings)?;
        shard.iter_mut().for_each(|form| *form = numbers[*form as usize]);

        let state = &mut *self.lock();
        let language = state.languages.intern(language) as u16;
        let offset =
            |sentence: usize| sentence.checked_sub(1).map_or(0, |last| sentences.ends[last] as usize + sentence);
        for (block, end) in blocks.iter().zip(starts().skip(1)) {
            let &BatchBlock { sentence, document, order, kind, group, line, page, anchor } = block;
            let block = Block { start: 0, kind: BlockKind(kind as u16), language, group, line, page, anchor };
            let forms = offset(sentence as usize)..offset(end);
            state.parts.push(Part { is_kept: false, document, order, block, shard: state.shards.len(), forms });
        }
        state.add_shard(shard)
    }

    /// Takes some documents of another text as they were analysed.
    pub(super) fn keep(&self, text: &Text, documents: &[DocumentId], control: &Control) -> Result<()> {
        let state = &mut *self.lock();
        let numbers = state.forms.number(&text.forms, &text.spellings)?;
        for &id in documents.iter().filter(|id| id.index() < text.documents.len()) {
            control.check()?;
            let mut label = |label: u32| state.kept_labels.intern(text.labels.get(label));
            let Document { origin, source, title } = text.documents[id.index()];
            state.kept.push(Document { origin: label(origin), source: label(source), title: label(title) });
            let mut shard = Vec::new();
            for number in text.blocks_of(id) {
                let (start, block) = (shard.len(), text.blocks[number]);
                shard.extend(text.forms_at(text.block_range(number)).filter_map(|(_, form)| numbers.get(form)));
                let language = state.languages.intern(text.languages.get(block.language.into())) as u16;
                state.parts.push(Part {
                    is_kept: true,
                    document: state.kept.len() as u32 - 1,
                    order: [number as u32, 0],
                    block: Block { language, anchor: label(block.anchor), ..block },
                    shard: state.shards.len(),
                    forms: start..shard.len(),
                });
            }
            state.add_shard(shard)?;
        }
        Ok(())
    }

    /// Leaves the builder empty.
    pub(super) fn finish(&self, documents: &[Document], labels: &Strings, control: &Control) -> Result<Text> {
        let state = std::mem::take(&mut *self.lock());
        state.into_text(documents, labels, control)
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn add_shard(&mut self, shard: Vec<u32>) -> Result<()> {
        self.word_count += shard.iter().filter(|&&form| form != 0).count();
        self.shards.push(shard);
        Error::check_limit("the number of tokens in the corpus", self.word_count, MAX_WORDS)
    }

    fn into_text(mut self, documents: &[Document], labels: &Strings, control: &Control) -> Result<Text> {
        let mut parts = std::mem::take(&mut self.parts);
        let is_known = |part: &Part| {
            let labels_of = |it: &Document| it.origin.max(it.source).max(it.title).max(part.block.anchor) as usize;
            part.is_kept || documents.get(part.document as usize).is_some_and(|it| labels_of(it) < labels.len())
        };
        if !parts.iter().all(is_known) {
            return Err(BadArgument::Inconsistent { what: "the list of documents" }.into());
        }
        if self.word_count == 0 {
            return Err(BadInput::EmptyCorpus.into());
        }
        let (spellings, forms, numbers) = std::mem::take(&mut self.forms).rank(&self.shards, control)?;
        let (languages, language_numbers) = self.rank_languages(&parts);
        let document_of = |part: &Part| match part.is_kept {
            true => (self.kept[part.document as usize], self.kept_labels.strings()),
            false => (documents[part.document as usize], labels),
        };
        parts.par_sort_by_key(|part| {
            let (document, labels) = document_of(part);
            (labels.get(document.origin), !part.is_kept, part.document, part.order)
        });

        let (mut text, mut new_labels) = (Text::default(), Interner::default());
        let (mut codes, mut blocks) = (vec![0], Vec::with_capacity(parts.len()));
        codes.reserve(self.word_count + self.word_count / 4);
        new_labels.intern("");
        for parts in parts.chunk_by(|a, b| (a.is_kept, a.document) == (b.is_kept, b.document)) {
            control.check()?;
            let (Document { origin, source, title }, labels) = document_of(&parts[0]);
            let mut label = |label: u32| new_labels.intern(labels.get(label));
            text.documents.push(Document { origin: label(origin), source: label(source), title: label(title) });
            text.document_starts.push(codes.len() as u32);
            for parts in parts.chunk_by(|a, b| a.order[0] == b.order[0]) {
                let Block { language, anchor, .. } = parts[0].block;
                let (start, language) = (codes.len() as u32, language_numbers[usize::from(language)]);
                blocks.push(Block { start, language, anchor: label(anchor), ..parts[0].block });
                for part in parts {
                    let forms = &self.shards[part.shard][part.forms.clone()];
                    forms.iter().for_each(|&form| push_form(&mut codes, numbers[form as usize]));
                }
            }
        }
        Error::check_limit("the number of documents", text.documents.len(), MAX_DOCUMENTS)?;
        Ok(Text {
            languages,
            word_count: self.word_count as u64,
            spellings,
            forms: forms.into(),
            codes: codes.into(),
            blocks: blocks.into(),
            labels: new_labels.into_strings(),
            ..text
        })
    }

    /// The languages, the commonest first, and the new number of each old one.
    fn rank_languages(&self, parts: &[Part]) -> (Strings, Vec<u16>) {
        let names = self.languages.strings();
        let mut sizes = vec![0; names.len()];
        parts.iter().for_each(|part| sizes[usize::from(part.block.language)] += part.forms.len());
        let mut order: Vec<usize> = (0..names.len()).collect();
        order.sort_by_key(|&language| (Reverse(sizes[language]), names.get(language as u32)));
        let mut numbers = vec![0; names.len()];
        (0..).zip(&order).for_each(|(number, &language)| numbers[language] = number);
        (order.iter().map(|&language| names.get(language as u32)).collect(), numbers)
    }
}
