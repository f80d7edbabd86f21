//! Emerging patterns.

pub mod shards;

use std::sync::Arc;

use lexmine_core::mining::{self, Dataset};
use lexmine_core::{Lists, Result};
use napi::bindgen_prelude::{Uint8Array, Uint16Array, Uint32Array};
use napi_derive::napi;

use crate::job::{Job, Promised};
use crate::training::PatternSettings;

/// Lists of ids, copied from JavaScript a slice at a time so that the event loop is never held. A job empties it.
#[napi]
#[derive(Default)]
pub struct IdLists {
    lists: Lists,
    tags: Vec<u8>,
    heads: Vec<u16>,
}

#[napi]
impl IdLists {
    #[napi(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Appends the next slice of each array.
    #[napi]
    pub fn append(
        &mut self,
        ids: Uint32Array,
        ends: Uint32Array,
        tags: Option<Uint8Array>,
        heads: Option<Uint16Array>,
    ) {
        self.lists.items.extend_from_slice(&ids);
        self.lists.ends.extend_from_slice(&ends);
        self.tags.extend_from_slice(tags.as_deref().unwrap_or_default());
        self.heads.extend_from_slice(heads.as_deref().unwrap_or_default());
    }
}

impl IdLists {
    pub fn take_lists(&mut self) -> Lists {
        std::mem::take(&mut self.lists)
    }

    /// Leaves the checks for the job's thread.
    fn take_dataset(&mut self) -> impl FnOnce() -> Result<Dataset> + use<> {
        let Self { lists, tags, heads } = std::mem::take(self);
        || Dataset::from_arrays(lists, tags, heads)
    }
}

#[napi(object, object_from_js = false)]
pub struct CountedNgrams {
    pub ids: Uint32Array,
    pub ends: Uint32Array,
    pub counts: Uint32Array,
}

#[napi(object, object_from_js = false)]
pub struct MatchedPatterns {
    pub ids: Uint32Array,
    pub ends: Uint32Array,
}

#[napi(object, object_from_js = false)]
pub struct MinedPattern {
    #[napi(ts_type = "'ngram' | 'subsequence' | 'subtree'")]
    pub kind: &'static str,
    pub symbols: Vec<u32>,
    #[napi(ts_type = "[number, number]")]
    pub counts: Vec<u32>,
    #[napi(ts_type = "[number, number]")]
    pub supports: Vec<f64>,
    pub growth: f64,
}

#[napi]
pub struct MinedPatterns(Arc<mining::Patterns>);

#[napi]
impl MinedPatterns {
    #[napi(getter)]
    pub fn size(&self) -> u32 {
        self.0.len() as u32
    }

    #[napi(catch_unwind)]
    pub fn get(&self, id: u32) -> MinedPattern {
        let kind = self.0.kind(id).name();
        let (counts, supports) = (self.0.counts(id).into(), self.0.supports(id).into());
        MinedPattern { kind, symbols: self.0.words(id), counts, supports, growth: self.0.growth(id) }
    }

    /// `words` spells each of the pattern's symbols, and `tags` each tag.
    #[napi(catch_unwind)]
    pub fn describe(&self, id: u32, words: Vec<String>, tags: Vec<String>) -> String {
        let symbols = self.0.words(id);
        let word =
            |symbol| symbols.iter().zip(&words).find(|&(&known, _)| known == symbol).map_or("", |(_, word)| word);
        self.0.describe(id, word, |tag| tags.get(usize::from(tag)).map_or("", String::as_str))
    }

    #[napi(ts_return_type = "Promise<MatchedPatterns>")]
    pub fn match_all(&self, job: &Job, sentences: &mut IdLists) -> Promised<MatchedPatterns> {
        let (patterns, sentences) = (Arc::clone(&self.0), sentences.take_dataset());
        job.spawn(move |control| {
            let Lists { items, ends } = patterns.match_all(&sentences()?, control)?;
            Ok(MatchedPatterns { ids: items.into(), ends: ends.into() })
        })
    }
}

#[napi(ts_return_type = "Promise<MinedPatterns>")]
pub fn mine_patterns(
    job: &Job,
    first: &mut IdLists,
    second: &mut IdLists,
    settings: PatternSettings,
    anchor: Option<u32>,
) -> Promised<MinedPatterns> {
    let (first, second) = (first.take_dataset(), second.take_dataset());
    let settings = mining::Settings { anchor, ..settings.into() };
    job.spawn(move |control| Ok(MinedPatterns(mining::mine(&first()?, &second()?, &settings, control)?.into())))
}

#[napi(ts_return_type = "Promise<CountedNgrams>")]
pub fn count_ngrams(job: &Job, sentences: &mut IdLists, max_ngram: u32, min_count: u32) -> Promised<CountedNgrams> {
    let sentences = sentences.take_dataset();
    job.spawn(move |control| {
        let mining::NgramCounts { ngrams, counts } =
            mining::count_ngrams(&sentences()?, max_ngram as usize, min_count, control)?;
        Ok(CountedNgrams { ids: ngrams.items.into(), ends: ngrams.ends.into(), counts: counts.into() })
    })
}
