//! Decompresses bzip2, a chunk at a time.

use std::sync::{Arc, Mutex};

use bzip2::{Decompress, Status};
use napi::bindgen_prelude::Buffer;
use napi_derive::napi;

use crate::job::{Job, Promised, lock};

/// The most that one step of bzip2 yields, so that a bomb cannot fill the memory.
const BZIP2_STEP: usize = 256 * 1024;

#[napi(object, object_from_js = false)]
pub struct Bzip2Step {
    pub output: Buffer,
    /// How many bytes of the input were used.
    pub consumed: u32,
    /// Whether a stream ended here. Another may follow it.
    pub ended: bool,
}

/// Decompresses one bzip2 stream.
#[napi]
pub struct Bzip2Decoder(Arc<Mutex<Decompress>>);

#[napi]
impl Bzip2Decoder {
    #[napi(factory)]
    pub fn create() -> Self {
        Self(Arc::new(Mutex::new(Decompress::new(false))))
    }

    #[napi(ts_return_type = "Promise<Bzip2Step>")]
    pub fn step(&self, job: &Job, input: &[u8]) -> Promised<Bzip2Step> {
        let (state, input) = (Arc::clone(&self.0), input.to_vec());
        job.spawn(move |_| {
            let mut state = lock(&state);
            let (before, mut output) = (state.total_in(), Vec::with_capacity(BZIP2_STEP));
            let status = state
                .decompress_vec(&input, &mut output)
                .map_err(|e| lexmine_core::BadInput::Undecodable { reason: e.to_string() })?;
            let consumed = (state.total_in() - before) as u32;
            Ok(Bzip2Step { output: output.into(), consumed, ended: status == Status::StreamEnd })
        })
    }
}
