//! Building an index.

use std::sync::Arc;

use lexmine_core::{BadArgument, Result, index};
use napi::bindgen_prelude::Uint32Array;
use napi_derive::napi;

use super::Index;
use crate::job::{Job, Promised};
use crate::terms::BatchAnalysis;

#[napi]
#[derive(Default)]
pub struct IndexBuilder(Arc<index::Builder>);

#[napi]
impl IndexBuilder {
    #[napi(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// `blocks` has the fields of the core's `BatchBlock`, one block after another.
    #[napi(ts_return_type = "Promise<void>")]
    pub fn add(&self, job: &Job, language: String, analysis: &BatchAnalysis, blocks: Uint32Array) -> Promised<()> {
        let (builder, analysis, blocks) = (Arc::clone(&self.0), Arc::clone(&analysis.words), records(&blocks));
        job.spawn(move |_| builder.add(index::Batch { language: &language, analysis: &analysis, blocks: &blocks? }))
    }

    /// Takes some documents of another index.
    #[napi(ts_return_type = "Promise<void>")]
    pub fn keep(&self, job: &Job, index: &Index, documents: Uint32Array) -> Promised<()> {
        let (builder, documents) = (Arc::clone(&self.0), records(&documents));
        index.spawn(job, move |index, control| index.copy_into(&builder, &documents?, control))
    }

    /// `documents` has each document's origin, source and title, as numbers of the NUL-terminated `labels`.
    /// `dictionary` has one term a line, with tabs between its names.
    #[napi(ts_return_type = "Promise<Index>")]
    pub fn finish(
        &self,
        job: &Job,
        documents: Uint32Array,
        labels: String,
        dictionary: String,
        has_views: bool,
    ) -> Promised<Index> {
        let (builder, documents) = (Arc::clone(&self.0), records(&documents));
        job.spawn(move |control| {
            let (labels, dictionary) = (labels.split_terminator('\0').collect(), dictionary.lines().collect());
            index::Index::build(&builder, &documents?, &labels, dictionary, has_views, control).map(Index::new)
        })
    }
}

fn records<T: bytemuck::Pod>(fields: &[u32]) -> Result<Vec<T>> {
    let records = bytemuck::try_cast_slice(fields).map(<[T]>::to_vec);
    Ok(records.map_err(|_| BadArgument::Inconsistent { what: "a list of records" })?)
}
