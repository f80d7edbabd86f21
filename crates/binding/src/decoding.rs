//! Finds the encoding of some bytes and decodes them, a chunk at a time.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Decoder, Encoding, UTF_8};
use napi::bindgen_prelude::Utf16String;
use napi_derive::napi;

/// Bytes that the detector wants to see after the first that is not ASCII, and the most that it is shown.
const SAMPLE: std::ops::Range<usize> = 1024..16 * 1024;

/// Turns a stream of bytes in any encoding into text.
#[napi]
pub struct StreamDecoder {
    declared: Option<&'static Encoding>,
    /// Unset while all has been ASCII, which says nothing of the encoding.
    decoder: Option<Decoder>,
    /// The start of the detector's sample.
    held: Vec<u8>,
}

#[napi]
impl StreamDecoder {
    /// `declared` is the label that a header or a page gives.
    #[napi(constructor)]
    pub fn new(declared: Option<String>) -> Self {
        let declared = declared.and_then(|label| Encoding::for_label_no_replacement(label.as_bytes()));
        Self { declared, decoder: None, held: Vec::new() }
    }

    #[napi(catch_unwind)]
    pub fn decode(&mut self, chunk: &[u8], last: bool) -> Utf16String {
        if let Some(decoder) = &mut self.decoder {
            return decode(decoder, chunk, last);
        }
        self.held.extend_from_slice(chunk);
        let ascii = Encoding::iso_2022_jp_ascii_valid_up_to(&self.held);
        let rest = self.held.len() - ascii;
        // A whole line is not held back: its writer may be waiting for the answer.
        let is_enough = last || rest >= SAMPLE.start || self.held.ends_with(b"\n") || self.held.ends_with(b"\n\0");
        if rest > 0 && !is_enough {
            return Vec::new().into();
        }
        let bytes = std::mem::take(&mut self.held);
        if rest == 0 {
            return decode(&mut UTF_8.new_decoder(), &bytes, true);
        }
        let sample = &bytes[..bytes.len().min(ascii + SAMPLE.end)];
        let decoder = self.encoding_of(sample).new_decoder();
        decode(self.decoder.insert(decoder), &bytes, last)
    }

    /// A label outlives a conversion to UTF-8, so well-formed UTF-8 overrules it. A BOM overrules all.
    fn encoding_of(&self, sample: &[u8]) -> &'static Encoding {
        let is_utf8 = std::str::from_utf8(sample).map_or_else(|error| error.error_len().is_none(), |_| true);
        if is_utf8 && !sample.is_ascii() {
            return UTF_8;
        }
        self.declared.unwrap_or_else(|| {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Allow);
            detector.feed(sample, false);
            detector.guess(None, Utf8Detection::Allow)
        })
    }
}

fn decode(decoder: &mut Decoder, bytes: &[u8], last: bool) -> Utf16String {
    let mut text = vec![0; decoder.max_utf16_buffer_length(bytes.len()).unwrap_or_default()];
    let (_, _, written, _) = decoder.decode_to_utf16(bytes, &mut text, last);
    text.truncate(written);
    text.into()
}
