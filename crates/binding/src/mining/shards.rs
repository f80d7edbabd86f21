//! Mining spread over machines. Every step reads and writes lines.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use lexmine_core::mining::Dataset;
use lexmine_core::mining::shards::{self, Selection, Shard, Sum};
use lexmine_core::{Result, definitions};
use napi_derive::napi;

use crate::job::{Job, Promised, lock};
use crate::training::{Draft, DraftPatterns, PatternSettings};

/// The word that a draft masks terms with.
const ANCHOR: &str = "<term>";

/// Gives each line that is not empty to `add`, off the event loop.
fn feed<T: Send + 'static>(
    job: &Job,
    state: &Arc<Mutex<T>>,
    lines: String,
    add: fn(&mut T, &str) -> Result<()>,
) -> Promised<()> {
    let state = Arc::clone(state);
    job.spawn(move |_| {
        let mut state = lock(&state);
        lines.split('\n').filter(|line| !line.is_empty()).try_for_each(|line| add(&mut state, line))
    })
}

/// Results that JavaScript takes a line at a time.
#[napi]
pub struct CountLines(std::vec::IntoIter<String>);

#[napi]
impl CountLines {
    #[napi]
    pub fn take(&mut self) -> Option<String> {
        self.0.next()
    }
}

#[napi]
pub struct MaskedSentences {
    draft: Arc<definitions::Draft>,
    sets: Arc<[Dataset; 2]>,
}

#[napi]
impl MaskedSentences {
    /// Empty past the last sentence.
    #[napi(catch_unwind)]
    pub fn lines(&self, from: u32, to: u32, language: String) -> String {
        let word = |symbol| self.draft.word(symbol);
        shards::sentence_lines((*self.sets).each_ref(), from as usize..to as usize, &language, word)
    }
}

#[napi(ts_return_type = "Promise<MaskedSentences>")]
pub fn mask_sentences(job: &Job, draft: &Draft) -> Promised<MaskedSentences> {
    let draft = Arc::clone(&draft.inner);
    job.spawn(move |control| Ok(MaskedSentences { sets: draft.datasets(control)?.into(), draft }))
}

#[napi]
#[derive(Default)]
pub struct PatternSelection(Arc<Mutex<Selection>>);

#[napi]
impl PatternSelection {
    #[napi(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    #[napi(ts_return_type = "Promise<void>")]
    pub fn add(&self, job: &Job, lines: String) -> Promised<()> {
        feed(job, &self.0, lines, Selection::add)
    }

    #[napi(ts_return_type = "Promise<DraftPatterns>")]
    pub fn patterns_for(&self, job: &Job, draft: &Draft) -> Promised<DraftPatterns> {
        let (selection, draft) = (Arc::clone(&self.0), Arc::clone(&draft.inner));
        job.spawn(move |control| {
            let sizes = draft.datasets(control)?.map(|set| set.len());
            let symbols: HashMap<&str, u32> = draft.words().zip(0..).collect();
            let patterns = lock(&selection).patterns(sizes, ANCHOR, |word| symbols.get(word).copied(), control)?;
            Ok(DraftPatterns { inner: patterns.into() })
        })
    }
}

#[napi]
#[derive(Default)]
pub struct SentenceShard(Arc<Mutex<Shard>>);

#[napi]
impl SentenceShard {
    #[napi(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    #[napi(ts_return_type = "Promise<void>")]
    pub fn add(&self, job: &Job, lines: String) -> Promised<()> {
        feed(job, &self.0, lines, Shard::add)
    }

    /// Empties the shard.
    #[napi(ts_return_type = "Promise<CountLines>")]
    pub fn count(&self, job: &Job, selection: &PatternSelection, max_ngram: u32, parts: u32) -> Promised<CountLines> {
        let (shard, selection) = (std::mem::take(&mut *lock(&self.0)), Arc::clone(&selection.0));
        job.spawn(move |control| {
            Ok(CountLines(shard.count(&lock(&selection), max_ngram as usize, ANCHOR, parts, control)?.into_iter()))
        })
    }
}

#[napi]
#[derive(Default)]
pub struct CountSum(Arc<Mutex<Sum>>);

#[napi]
impl CountSum {
    #[napi(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    #[napi(ts_return_type = "Promise<void>")]
    pub fn add(&self, job: &Job, lines: String) -> Promised<()> {
        feed(job, &self.0, lines, Sum::add)
    }

    #[napi]
    pub fn language(&self) -> Option<String> {
        lock(&self.0).language().map(String::from)
    }

    /// Empties the sum.
    #[napi(ts_return_type = "Promise<CountLines>")]
    pub fn select(&self, job: &Job, settings: PatternSettings) -> Promised<CountLines> {
        let sum = std::mem::take(&mut *lock(&self.0));
        job.spawn(move |control| Ok(CountLines(sum.select(&settings.into(), control)?.into_iter())))
    }
}
