//! The index of a corpus.

pub mod builder;
pub mod expansion;
pub mod glossary;
pub mod passages;
pub mod terminology;

use std::cell::{Cell, RefCell};
use std::path::Path;
use std::sync::Arc;

use lexmine_core::index::{self, DocumentId, Opened};
use lexmine_core::{BadArgument, Control, Result, store};
use napi::Env;
use napi::bindgen_prelude::{ObjectFinalize, Uint32Array};
use napi_derive::napi;

use crate::job::{Job, Outcome, Promised};
use passages::{IndexedDocument, OldIndex};

#[napi(object, object_from_js = false)]
pub struct IndexSummary {
    pub languages: Vec<String>,
    pub documents: f64,
    pub tokens: f64,
    pub terms: f64,
}

#[napi(custom_finalize)]
pub struct Index {
    /// Absent once it is closed. A job that is under way keeps it until it ends, and until then Node-API's glue lends
    /// no `&mut self`.
    inner: RefCell<Option<Arc<index::Index>>>,
    /// The bytes that V8 has been told of.
    declared: Cell<i64>,
}

impl Index {
    fn new(index: index::Index) -> Self {
        Self { inner: Some(Arc::new(index)).into(), declared: 0.into() }
    }

    fn inner(&self) -> Result<Arc<index::Index>> {
        let index = self.inner.borrow().clone().ok_or(BadArgument::Closed)?;
        index.check_file().map(|()| index)
    }

    fn spawn<T: Outcome>(
        &self,
        job: &Job,
        work: impl FnOnce(&index::Index, &Control) -> Result<T> + Send + 'static,
    ) -> Promised<T> {
        let index = self.inner();
        job.spawn(move |control| work(&*index?, control))
    }
}

impl ObjectFinalize for Index {
    fn finalize(self, env: Env) -> napi::Result<()> {
        self.close(env)
    }
}

#[napi]
impl Index {
    /// Also tells V8 how much memory the index holds, so that it collects one that is no longer used.
    #[napi]
    pub fn summary(&self, env: Env) -> napi::Result<IndexSummary> {
        let index = self.inner().map_err(|error| crate::error::to_js(&env, &error))?;
        let size = index.size() as i64;
        env.adjust_external_memory(size - self.declared.replace(size))?;
        Ok(IndexSummary {
            languages: index.languages().map(String::from).collect(),
            documents: index.documents().len() as f64,
            tokens: index.token_count() as f64,
            terms: index.term_count() as f64,
        })
    }

    #[napi]
    pub fn close(&self, env: Env) -> napi::Result<()> {
        self.inner.take();
        env.adjust_external_memory(-self.declared.take()).map(drop)
    }

    #[napi(ts_return_type = "Promise<void>")]
    pub fn save(&self, job: &Job, path: String) -> Promised<()> {
        self.spawn(job, move |index, control| store::save(index, index::Index::FORMAT, Path::new(&path), control))
    }

    /// The user's terms, one a line, with tabs between the names of each.
    #[napi(ts_return_type = "Promise<string>")]
    pub fn dictionary(&self, job: &Job) -> Promised<String> {
        self.spawn(job, |index, _| Ok(index.dictionary().iter().flat_map(|names| [names, "\n"]).collect()))
    }

    /// The origin of each document, followed by a NUL.
    #[napi(ts_return_type = "Promise<string>")]
    pub fn origins(&self, job: &Job) -> Promised<String> {
        self.spawn(job, |index, _| Ok(index.documents().iter().flat_map(|it| [index.label(it.origin), "\0"]).collect()))
    }

    /// The numbers of the documents that best match the seeds.
    #[napi(ts_return_type = "Promise<number[]>")]
    pub fn search(&self, job: &Job, seeds: Vec<String>, limit: u32) -> Promised<Vec<u32>> {
        self.spawn(job, move |index, control| Ok(bytemuck::cast_vec(index.search(&seeds, limit as usize, control)?)))
    }

    #[napi(ts_return_type = "Promise<IndexedDocument[]>")]
    pub fn documents(&self, job: &Job, numbers: Vec<u32>) -> Promised<Vec<IndexedDocument>> {
        self.spawn(job, move |index, _| {
            let document = |&number: &u32| {
                let labels = index.documents().get(number as usize)?;
                Some(IndexedDocument::new([labels.source, labels.title], index.blocks(DocumentId(number)), |it| {
                    index.label(it)
                }))
            };
            Ok(numbers.iter().filter_map(document).collect())
        })
    }

    /// Each term's frequency, then its number of documents.
    #[napi(ts_return_type = "Promise<Uint32Array>")]
    pub fn counts(&self, job: &Job, terms: Vec<String>) -> Promised<Uint32Array> {
        self.spawn(job, move |index, control| {
            Ok(Vec::from_iter(index.counts(&terms, control)?.iter().flat_map(|it| [it.frequency, it.documents])).into())
        })
    }
}

#[napi(ts_return_type = "Promise<Index | OldIndex>")]
pub fn open_index(job: &Job, path: String) -> Promised<napi::Either<Index, OldIndex>> {
    job.spawn(move |_| {
        Ok(match index::Index::open(Path::new(&path))? {
            Opened::Current(index) => napi::Either::A(Index::new(*index)),
            Opened::Old(old) => napi::Either::B(OldIndex(old.into())),
        })
    })
}

/// The bytes with which a saved index starts.
#[napi]
pub fn index_magic() -> String {
    String::from_utf8_lossy(&index::Index::FORMAT.magic).into()
}
