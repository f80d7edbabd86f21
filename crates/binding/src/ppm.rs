//! PPMD.

use std::sync::{Arc, Mutex};

use lexmine_core::{Lists, Result, ppm};
use napi::Env;
use napi::bindgen_prelude::{Float64Array, Uint32Array};
use napi_derive::napi;

use crate::error::to_js;
use crate::job::{Job, Promised, lock};

/// A stretch of a larger batch: `ends` count from that batch's start, and `ids` begin at `origin` in it.
#[napi(object, object_to_js = false)]
pub struct PpmSequences {
    pub ids: Uint32Array,
    pub ends: Uint32Array,
    pub origin: u32,
}

impl PpmSequences {
    /// Copies the arrays now, and leaves checking them for the job's thread.
    fn detach(self) -> impl FnOnce() -> Result<Lists> + Send + 'static {
        let (ids, ends, origin) = (self.ids.to_vec(), self.ends.to_vec(), self.origin);
        move || {
            let sequences = Lists { items: ids, ends: Vec::from_iter(ends.iter().map(|end| end.wrapping_sub(origin))) };
            sequences.validate().map(|()| sequences)
        }
    }
}

#[napi]
pub struct PpmTrie(Arc<Mutex<ppm::Trie>>);

#[napi]
impl PpmTrie {
    #[napi(constructor)]
    pub fn new(env: &Env, order: u32, literal_bits: f64) -> napi::Result<Self> {
        let settings = ppm::Settings::new(order as usize, literal_bits).map_err(|error| to_js(env, &error))?;
        Ok(Self(Arc::new(Mutex::new(ppm::Trie::new(settings)))))
    }

    #[napi(ts_return_type = "Promise<void>")]
    pub fn learn(&self, job: &Job, sequences: PpmSequences) -> Promised<()> {
        let (trie, sequences) = (Arc::clone(&self.0), sequences.detach());
        job.spawn(move |control| lock(&trie).learn(&sequences()?, control))
    }

    #[napi(ts_return_type = "Promise<PpmModel>")]
    pub fn to_model(&self, job: &Job) -> Promised<PpmModel> {
        let trie = Arc::clone(&self.0);
        job.spawn(move |_| Ok(PpmModel(ppm::Model::new(&lock(&trie)).into())))
    }
}

#[napi]
pub struct PpmModel(Arc<ppm::Model>);

#[napi]
impl PpmModel {
    #[napi(ts_return_type = "Promise<Float64Array>")]
    pub fn code_lengths(&self, job: &Job, sequences: PpmSequences) -> Promised<Float64Array> {
        let (model, sequences) = (Arc::clone(&self.0), sequences.detach());
        job.spawn(move |control| Ok(model.code_lengths(&sequences()?, control)?.into()))
    }

    #[napi(ts_return_type = "Promise<Float64Array>")]
    pub fn compression_ratios(&self, job: &Job, sequences: PpmSequences) -> Promised<Float64Array> {
        let (model, sequences) = (Arc::clone(&self.0), sequences.detach());
        job.spawn(move |control| Ok(model.compression_ratios(&sequences()?, control)?.into()))
    }
}
