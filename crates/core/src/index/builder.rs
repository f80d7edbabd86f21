//! Gathers batches of tokens into an [`Index`].

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::grammar::is_listed;
use super::lexicon::Lexicon;
use super::polling::Polling;
use super::terms::Draft;
use super::text::{Block, Document, Text, Unit};
use super::{Index, MAX_FORMS, MAX_TOKENS, views};
use crate::syntax::Analyser;
use crate::text::{Interner, Strings, Tokens};
use crate::{Control, Error, Result};

/// Sentences of one language, and the blocks that they make up.
#[derive(Debug)]
pub struct Batch {
    pub language: String,
    pub tokens: Tokens,
    /// Ascending by `start`, the first of which is 0.
    pub blocks: Vec<Block>,
}

/// Takes batches from any thread and in any order, and files them by number so that the index is always the same.
#[derive(Debug, Default)]
pub struct Builder(Mutex<State>);

#[derive(Debug, Default)]
struct State {
    draft: Draft,
    /// Batches that came before their turn.
    waiting: BTreeMap<usize, Batch>,
    /// Words by language.
    sizes: BTreeMap<String, u64>,
}

impl Builder {
    /// Adds the batch with this number, from 0. A `segmenter` joins its characters into words.
    pub fn add(&self, number: usize, mut batch: Batch, segmenter: Option<&Analyser>, control: &Control) -> Result<()> {
        let starts = || batch.blocks.iter().map(|block| block.start as usize);
        if starts().next() != Some(0) || !starts().chain([batch.tokens.sentence_count()]).is_sorted_by(|a, b| a < b) {
            return Err(Error::InvalidArgument("the blocks of a batch do not match its sentences".into()));
        }
        if let Some(segmenter) = segmenter {
            batch.tokens = join_words(&batch.tokens, &segmenter.word_ends(&batch.tokens, control)?);
        }
        let state = &mut *self.lock();
        state.waiting.insert(number, batch);
        while let Some(batch) = state.waiting.remove(&state.draft.shards.len()) {
            state.file(batch)?;
        }
        Ok(())
    }

    /// Builds the index and leaves the builder empty. Blocks and documents number their `labels`.
    pub fn finish(&self, documents: Vec<Document>, labels: Strings, control: &Control) -> Result<Index> {
        let State { mut draft, sizes, .. } = std::mem::take(&mut *self.lock());
        let mut languages: Vec<_> = sizes.iter().collect();
        languages.sort_by_key(|&(_, size)| std::cmp::Reverse(size));
        let &(language, _) = languages.first().ok_or_else(|| Error::InvalidInput("the corpus has no text".into()))?;
        draft.titles = documents.iter().map(|document| labels.get(document.title).into()).collect();
        draft.find_terms(is_listed(language), control)?;
        within("the number of distinct words and terms", draft.forms.all.len() as u64, MAX_FORMS)?;

        within("the number of documents", documents.len() as u64, MAX_FORMS)?;
        let (counts, Draft { forms, shards, mut blocks, .. }) = (draft.form_counts(control)?, draft);
        let mut units = Vec::with_capacity(1 + shards.iter().map(Vec::len).sum::<usize>());
        units.push(Unit::BLOCK_END);
        shards.into_iter().try_for_each(|shard| control.check().map(|()| units.extend(shard)))?;
        let ends = (0..).zip(&units).filter(|&(_, &unit)| unit == Unit::BLOCK_END);
        blocks.iter_mut().zip(ends).for_each_polling(control, |(block, (end, _))| block.start = end + 1)?;
        let text = Text::new(units, blocks, documents, labels);
        let lexicon = Lexicon::new(forms, &counts, &text, control)?;
        let views = views::build(&text, &lexicon, control)?;
        let word_count = sizes.values().sum();
        Ok(Index {
            languages: languages.iter().map(|(language, _)| language).collect(),
            word_count,
            text,
            lexicon,
            views,
        })
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn file(&mut self, Batch { language, tokens, blocks }: Batch) -> Result<()> {
        let Draft { forms, shards, blocks: all_blocks, .. } = &mut self.draft;
        let words = tokens.spellings.iter().zip(tokens.words.iter());
        let ids: Vec<u32> = words.map(|(spelling, word)| forms.word(spelling, word, &language)).collect();
        within("the number of distinct words", forms.all.len() as u64, MAX_FORMS)?;
        let mut shard = Vec::with_capacity(tokens.ids.len() + tokens.sentence_count());
        let mut block_starts = blocks.iter().skip(1).map(|block| block.start as usize).peekable();
        for sentence in 0..tokens.sentence_count() {
            shard.extend(tokens.sentence(sentence).map(|at| Unit::new(ids[tokens.ids[at] as usize], tokens.flags[at])));
            let ends_block =
                block_starts.next_if_eq(&(sentence + 1)).is_some() || sentence + 1 == tokens.sentence_count();
            shard.push(if ends_block { Unit::BLOCK_END } else { Unit::SENTENCE_END });
        }
        *self.sizes.entry(language).or_default() += tokens.ids.len() as u64;
        shards.push(shard);
        all_blocks.extend(blocks);
        within("the number of tokens in the corpus", self.sizes.values().sum(), MAX_TOKENS)
    }
}

fn within(what: &'static str, value: u64, limit: u64) -> Result<()> {
    if value <= limit { Ok(()) } else { Err(Error::Limit { what, limit, value }) }
}

/// The same sentences with one token a word.
fn join_words(tokens: &Tokens, word_ends: &[u32]) -> Tokens {
    let (mut joined, mut spellings) = (Tokens::default(), Interner::default());
    let (mut start, mut spelling) = (0, String::new());
    for &end in word_ends {
        let ids = &tokens.ids[start..end as usize];
        spelling.clear();
        spelling.extend(ids.iter().map(|&id| tokens.spellings.get(id)));
        let id = spellings.intern(&spelling);
        if id as usize == joined.words.len() {
            joined.words.push(&ids.iter().map(|&id| tokens.words.get(id)).collect::<String>());
        }
        joined.ids.push(id);
        joined.flags.push(tokens.flags[start]);
        start = end as usize;
    }
    let words_before = |&end: &u32| word_ends.partition_point(|&word_end| word_end <= end) as u32;
    joined.sentence_ends = tokens.sentence_ends.iter().map(words_before).collect();
    Tokens { spellings: spellings.strings().clone(), ..joined }
}
