//! The analyser.

use std::path::Path;
use std::sync::Arc;

use lexmine_core::syntax::{self, Annotation, Relation, Tag};
use lexmine_core::{Result, store, text};
use napi::bindgen_prelude::{Uint8Array, Uint16Array, Uint32Array};
use napi_derive::napi;

use crate::job::{Job, Promised};
use crate::text::Tokens;

/// Annotated sentences. Each array has one entry a word.
#[napi(object, object_to_js = false)]
pub struct Treebank {
    pub tokens: Tokens,
    /// The position at which each word ends.
    pub word_ends: Uint32Array,
    /// The number of each head in its sentence, from 1; 0 for the root.
    pub heads: Uint32Array,
    /// One line a word: its tag, fine tag and relation, between tabs.
    pub labels: String,
}

/// The analysis of a batch. Each array has one entry a word.
#[napi(object, object_from_js = false)]
pub struct Analysis {
    /// The position at which each word ends.
    pub word_ends: Uint32Array,
    /// Indexes into `tagNames()`.
    pub tags: Uint8Array,
    /// The number of each head in its sentence, from 1; 0 for the root.
    pub heads: Uint16Array,
    /// Indexes into `relationNames()`.
    pub relations: Uint8Array,
}

/// Plain text for training, which comes over a batch at a time so that no one copy holds up the event loop.
#[napi]
#[derive(Default)]
pub struct AnalyserBackground {
    batches: Vec<Box<dyn FnOnce() -> Result<text::Tokens> + Send>>,
}

#[napi]
impl AnalyserBackground {
    #[napi(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    #[napi]
    pub fn add(&mut self, tokens: Tokens) {
        self.batches.push(Box::new(tokens.detach()));
    }
}

#[napi]
pub struct Analyser {
    pub(crate) inner: Arc<syntax::Analyser>,
}

#[napi]
impl Analyser {
    #[napi(getter)]
    pub fn language(&self) -> String {
        self.inner.language().into()
    }

    #[napi(ts_return_type = "Promise<void>")]
    pub fn save(&self, job: &Job, path: String) -> Promised<()> {
        let analyser = Arc::clone(&self.inner);
        job.spawn(move |control| store::save(&*analyser, syntax::Analyser::FORMAT, Path::new(&path), control))
    }

    /// The position at which each word ends.
    #[napi(ts_return_type = "Promise<Uint32Array>")]
    pub fn segment(&self, job: &Job, tokens: Tokens) -> Promised<Uint32Array> {
        let (analyser, tokens) = (Arc::clone(&self.inner), tokens.detach());
        job.spawn(move |control| Ok(analyser.word_ends(&tokens()?, control)?.into()))
    }

    /// `word_ends` take the place of the segmenter.
    #[napi(ts_return_type = "Promise<Analysis>")]
    pub fn analyse(&self, job: &Job, tokens: Tokens, word_ends: Option<Uint32Array>) -> Promised<Analysis> {
        let (analyser, tokens) = (Arc::clone(&self.inner), tokens.detach());
        let word_ends = word_ends.map(|ends| ends.to_vec());
        job.spawn(move |control| {
            let sentences = analyser.analyse(&tokens()?, word_ends.as_deref(), control)?;
            let all = || sentences.iter();
            Ok(Analysis {
                word_ends: Vec::from_iter(all().flat_map(|it| &it.words).map(|word| word.end)).into(),
                tags: Vec::from_iter(all().flat_map(|it| &it.tags).map(|&tag| tag as u8)).into(),
                heads: Vec::from_iter(all().flat_map(|it| &it.heads).map(|head| head.wrapping_add(1))).into(),
                relations: Vec::from_iter(all().flat_map(|it| &it.relations).map(|&relation| relation as u8)).into(),
            })
        })
    }
}

#[napi(ts_return_type = "Promise<Analyser>")]
pub fn load_analyser(job: &Job, path: String) -> Promised<Analyser> {
    job.spawn(move |_| Ok(Analyser { inner: Arc::new(store::load(syntax::Analyser::FORMAT, Path::new(&path))?) }))
}

#[napi(ts_return_type = "Promise<Analyser>")]
pub fn train_analyser(
    job: &Job,
    language: String,
    treebank: Treebank,
    background: &mut AnalyserBackground,
) -> Promised<Analyser> {
    let background = std::mem::take(&mut background.batches);
    let (tokens, labels) = (treebank.tokens.detach(), treebank.labels);
    let (ends, heads) = (treebank.word_ends.to_vec(), treebank.heads.to_vec());
    job.spawn(move |control| {
        let words = labels.lines().zip(ends).zip(heads).map(|((line, end), head)| {
            let mut labels = line.split('\t');
            let [tag, fine_tag, relation] = [(); 3].map(|()| labels.next().unwrap_or_default());
            Annotation { end, tag, fine_tag, head, relation }
        });
        let treebank = syntax::Treebank::new(tokens()?, &words.collect::<Vec<_>>())?;
        let background = background.into_iter().map(|batch| batch()).collect::<Result<Vec<_>>>()?;
        Ok(Analyser { inner: Arc::new(syntax::Analyser::train(&language, &treebank, &background, control)?) })
    })
}

#[napi]
pub fn tag_names() -> Vec<&'static str> {
    Tag::ALL.map(Tag::name).into()
}

#[napi]
pub fn relation_names() -> Vec<&'static str> {
    Relation::ALL.map(Relation::name).into()
}

/// The analyser's name for a treebank's tag.
#[napi]
pub fn canonical_tag(name: String) -> &'static str {
    Tag::from_name(&name).unwrap_or(Tag::X).name()
}

/// The analyser's name for a treebank's relation.
#[napi]
pub fn canonical_relation(name: String) -> &'static str {
    Relation::from_name(&name).unwrap_or(Relation::Dep).name()
}
