//! Token batches and language identification.

use lexmine_core::{Result, text};
use napi::bindgen_prelude::{Uint8Array, Uint32Array};
use napi_derive::napi;

/// The core's `Tokens`. Each spelling and each word is followed by a line feed, which no token holds.
#[napi(object, object_to_js = false)]
pub struct Tokens {
    pub spellings: String,
    pub words: String,
    pub ids: Uint32Array,
    pub flags: Uint8Array,
    pub sentence_ends: Uint32Array,
}

impl Tokens {
    /// Copies the arrays now, and leaves the rest of the conversion for the job's thread.
    pub fn detach(self) -> impl FnOnce() -> Result<text::Tokens> + Send + 'static {
        let (ids, flags, sentence_ends) = (self.ids.to_vec(), self.flags.to_vec(), self.sentence_ends.to_vec());
        let (spellings, words) = (self.spellings, self.words);
        move || {
            let [spellings, words] = [spellings, words].map(|lines| lines.split_terminator('\n').collect());
            text::Tokens { spellings, words, ids, flags, sentence_ends }.validated()
        }
    }
}

#[napi(catch_unwind)]
pub fn identify_language(sample: String) -> Option<&'static str> {
    text::identify_language(&sample)
}
