//! The terms of an index: ranked, and looked up.

use std::path::Path;
use std::sync::Arc;

use lexmine_core::index::{self, TermId};
use lexmine_core::{store, terminology};
use napi::bindgen_prelude::{Float32Array, Uint32Array};
use napi_derive::napi;
use rayon::prelude::*;

use super::Index;
use super::passages::Passage;
use crate::job::{Job, Promised};
use crate::terms::WordVectors;

#[napi(object, object_from_js = false)]
pub struct Term {
    pub term: String,
    pub score: f64,
    pub variants: Vec<String>,
    pub frequency: u32,
    pub documents: u32,
    pub evidence: Vec<Passage>,
}

impl Term {
    pub(super) fn new(index: &index::Index, term: terminology::Term) -> Self {
        let terminology::Term { name, score, variants, frequency, documents, evidence } = term;
        let evidence = evidence.into_iter().map(|passage| Passage::new(index, passage)).collect();
        Self { term: name, score: score.into(), variants, frequency, documents, evidence }
    }
}

/// Every term of an index, the best first.
#[napi(object, object_from_js = false)]
pub struct RankedTerms {
    pub numbers: Uint32Array,
    pub scores: Float32Array,
}

#[napi]
pub struct TermRanker(pub(super) Arc<terminology::Ranker>);

#[napi(ts_return_type = "Promise<TermRanker>")]
pub fn load_term_ranker(job: &Job, path: String) -> Promised<TermRanker> {
    job.spawn(move |_| Ok(TermRanker(Arc::new(store::load(terminology::Ranker::FORMAT, Path::new(&path))?))))
}

#[napi]
impl Index {
    #[napi(ts_return_type = "Promise<RankedTerms>")]
    pub fn rank_terms(&self, job: &Job, ranker: &TermRanker, vectors: &WordVectors) -> Promised<RankedTerms> {
        let (ranker, vectors) = (Arc::clone(&ranker.0), Arc::clone(&vectors.0));
        self.spawn(job, move |index, control| {
            let (numbers, scores): (Vec<_>, Vec<_>) = ranker.rank(index, &vectors, control)?.into_iter().unzip();
            Ok(RankedTerms { numbers: bytemuck::cast_vec(numbers).into(), scores: scores.into() })
        })
    }

    /// The terms with these numbers, each with a score of 0.
    #[napi(ts_return_type = "Promise<Term[]>")]
    pub fn terms(&self, job: &Job, numbers: Uint32Array, evidence: u32) -> Promised<Vec<Term>> {
        let numbers = numbers.to_vec();
        self.spawn(job, move |index, _| {
            let term = |&number| {
                Term::new(index, terminology::Term::in_context(index, TermId(number), 0.0, evidence as usize))
            };
            Ok(numbers.par_iter().filter(|&&number| (number as usize) < index.term_count()).map(term).collect())
        })
    }
}
