//! The container of every saved file: magic number, format version, contents, CRC-32.
//!
//! Numbers are little-endian, like every platform that lexmine is built for, so arrays go to and from disk as they
//! lie in memory.

mod decoder;
mod encoder;

pub use decoder::{Decoder, load};
pub use encoder::{Encoder, save};

use crate::Result;

const _: () = assert!(cfg!(target_endian = "little"));

/// A kind of file.
#[derive(Clone, Copy, Debug)]
pub struct Format {
    /// What errors call the file, such as "index".
    pub kind: &'static str,
    pub magic: [u8; 8],
    /// The version that is written, and the newest that is read.
    pub version: u32,
}

/// A value that can be part of a file.
pub trait Stored: Sized {
    fn encode(&self, out: &mut Encoder) -> Result<()>;

    /// The checksum is verified only afterwards, so this must [`require`](Decoder::require) whatever it relies on.
    fn decode(input: &mut Decoder) -> Result<Self>;
}
