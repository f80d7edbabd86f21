//! The index of a corpus, and set expansion over it.

use std::path::Path;
use std::sync::Arc;

use lexmine_core::{Error, Result, expansion, index, store};
use napi::bindgen_prelude::Uint32Array;
use napi_derive::napi;

use crate::job::{Job, Promised};
use crate::syntax::Analyser;
use crate::text::Tokens;

/// A batch of sentences. `blocks` has the fields of the core's `Block`, one block after another.
#[napi(object, object_to_js = false)]
pub struct IndexBatch {
    pub number: u32,
    pub language: String,
    pub tokens: Tokens,
    pub blocks: Uint32Array,
}

#[napi]
#[derive(Default)]
pub struct IndexBuilder(Arc<index::Builder>);

#[napi]
impl IndexBuilder {
    #[napi(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    #[napi(ts_return_type = "Promise<void>")]
    pub fn add(&self, job: &Job, batch: IndexBatch, segmenter: Option<&Analyser>) -> Promised<()> {
        let IndexBatch { number, language, tokens, blocks } = batch;
        let (builder, tokens, blocks) = (Arc::clone(&self.0), tokens.detach(), records(&blocks));
        let segmenter = segmenter.map(|analyser| Arc::clone(&analyser.inner));
        job.spawn(move |control| {
            let batch = index::Batch { language, tokens: tokens()?, blocks: blocks? };
            builder.add(number as usize, batch, segmenter.as_deref(), control)
        })
    }

    /// `documents` has each document's source and title, as numbers of the NUL-terminated `labels`.
    #[napi(ts_return_type = "Promise<Index>")]
    pub fn finish(&self, job: &Job, documents: Uint32Array, labels: String) -> Promised<Index> {
        let (builder, documents) = (Arc::clone(&self.0), records(&documents));
        job.spawn(move |control| {
            Ok(Index(Arc::new(builder.finish(documents?, labels.split_terminator('\0').collect(), control)?)))
        })
    }
}

fn records<T: bytemuck::Pod>(fields: &[u32]) -> Result<Vec<T>> {
    bytemuck::try_cast_slice(fields)
        .map(<[T]>::to_vec)
        .map_err(|_| Error::InvalidArgument("a record is cut short".into()))
}

#[napi(object, object_to_js = false)]
pub struct Query {
    pub seeds: Vec<String>,
    pub not: Vec<String>,
    pub top: Option<u32>,
    pub evidence: u32,
    pub omit: Vec<String>,
}

/// Text of one block, with its place.
#[napi(object, object_from_js = false)]
pub struct Passage {
    pub text: String,
    pub source: String,
    pub kind: u32,
    pub group: Option<u32>,
    pub line: Option<u32>,
    pub page: Option<u32>,
    pub anchor: Option<String>,
}

#[napi(object, object_from_js = false)]
pub struct IndexedDocument {
    pub title: Option<String>,
    pub passages: Vec<Passage>,
}

#[napi(object, object_from_js = false)]
pub struct Member {
    pub term: String,
    pub score: f64,
    pub variants: Vec<String>,
    pub evidence: Vec<Passage>,
}

#[napi(object, object_from_js = false)]
pub struct Missing {
    pub position: u32,
    pub suggestions: Vec<String>,
}

#[napi(object, object_from_js = false)]
pub struct Expansion {
    pub members: Vec<Member>,
    pub name: Option<String>,
    pub missing: Vec<Missing>,
}

#[napi(object, object_from_js = false)]
pub struct IndexSummary {
    pub languages: Vec<String>,
    pub documents: f64,
    pub tokens: f64,
    pub terms: f64,
}

#[napi]
pub struct Index(Arc<index::Index>);

#[napi]
impl Index {
    #[napi]
    pub fn summary(&self) -> IndexSummary {
        IndexSummary {
            languages: self.0.languages().map(String::from).collect(),
            documents: self.0.documents().len() as f64,
            tokens: self.0.token_count() as f64,
            terms: self.0.term_count() as f64,
        }
    }

    #[napi(ts_return_type = "Promise<void>")]
    pub fn save(&self, job: &Job, path: String) -> Promised<()> {
        let index = Arc::clone(&self.0);
        job.spawn(move |control| store::save(&*index, index::Index::FORMAT, Path::new(&path), control))
    }

    #[napi(ts_return_type = "Promise<Expansion[]>")]
    pub fn expand(&self, job: &Job, queries: Vec<Query>) -> Promised<Vec<Expansion>> {
        let index = Arc::clone(&self.0);
        let query = |Query { seeds, not, top, evidence, omit }| {
            let omit = omit.iter().map(|name| name.parse()).collect::<Result<_>>()?;
            Ok(expansion::Query { seeds, not, top: top.map(|top| top as usize), evidence: evidence as usize, omit })
        };
        job.spawn(move |control| {
            let queries: Vec<_> = queries.into_iter().map(query).collect::<Result<_>>()?;
            Ok(expansion::expand_all(&index, &queries, control)?.into_iter().map(|it| expansion(&index, it)).collect())
        })
    }

    /// The numbers of the documents that best match the seeds.
    #[napi(ts_return_type = "Promise<number[]>")]
    pub fn search(&self, job: &Job, seeds: Vec<String>, limit: u32) -> Promised<Vec<u32>> {
        let index = Arc::clone(&self.0);
        job.spawn(move |control| index.search(&seeds, limit as usize, control))
    }

    #[napi(ts_return_type = "Promise<IndexedDocument[]>")]
    pub fn documents(&self, job: &Job, numbers: Vec<u32>) -> Promised<Vec<IndexedDocument>> {
        let index = Arc::clone(&self.0);
        job.spawn(move |_| {
            let document = |passages: Vec<index::Passage>| IndexedDocument {
                title: passages
                    .first()
                    .and_then(|it| label(&index, index.documents()[it.block.document as usize].title)),
                passages: passages.into_iter().map(|it| passage(&index, it)).collect(),
            };
            Ok(index.passages(&numbers).into_iter().map(document).collect())
        })
    }

    /// Each term's frequency, then its number of documents.
    #[napi(ts_return_type = "Promise<Uint32Array>")]
    pub fn counts(&self, job: &Job, terms: Vec<String>) -> Promised<Uint32Array> {
        let index = Arc::clone(&self.0);
        job.spawn(move |control| {
            Ok(Vec::from_iter(index.counts(&terms, control)?.iter().flat_map(|it| [it.frequency, it.documents])).into())
        })
    }

    #[napi(ts_return_type = "Promise<string[][]>")]
    pub fn related(&self, job: &Job, terms: Vec<String>, count: u32) -> Promised<Vec<Vec<String>>> {
        let index = Arc::clone(&self.0);
        job.spawn(move |control| expansion::related(&index, &terms, count as usize, control))
    }
}

#[napi(ts_return_type = "Promise<Index>")]
pub fn open_index(job: &Job, path: String) -> Promised<Index> {
    job.spawn(move |_| Ok(Index(Arc::new(store::load(index::Index::FORMAT, Path::new(&path))?))))
}

/// The bytes with which a saved index starts.
#[napi]
pub fn index_magic() -> String {
    String::from_utf8_lossy(&index::Index::FORMAT.magic).into()
}

#[napi(catch_unwind)]
pub fn fold_term(term: String) -> String {
    index::fold_term(&term)
}

fn expansion(index: &index::Index, expansion::Expansion { members, name, missing }: expansion::Expansion) -> Expansion {
    let member = |expansion::Member { term, score, variants, evidence }| Member {
        term,
        score: f64::from(score),
        variants,
        evidence: evidence.into_iter().map(|it| passage(index, it)).collect(),
    };
    let absent = |expansion::Missing { position, suggestions }| Missing { position: position as u32, suggestions };
    Expansion {
        members: members.into_iter().map(member).collect(),
        name,
        missing: missing.into_iter().map(absent).collect(),
    }
}

fn passage(index: &index::Index, index::Passage { block, text }: index::Passage) -> Passage {
    let [group, line, page] = [block.group, block.line, block.page].map(|number| (number > 0).then_some(number));
    let source = index.label(index.documents()[block.document as usize].source).into();
    Passage { text, source, kind: block.kind, group, line, page, anchor: label(index, block.anchor) }
}

fn label(index: &index::Index, label: u32) -> Option<String> {
    (label > 0).then(|| index.label(label).into())
}
