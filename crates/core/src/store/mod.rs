//! The container of every saved file: magic number, format version, contents, CRC-32.
//!
//! Numbers are little-endian, like every platform that lexmine is built for, so arrays go to and from disk as they
//! lie in memory.

mod array;
mod decoder;
mod encoder;

use std::sync::Arc;

pub use array::{Array, Mapping};
pub use decoder::{Decoder, load, load_with};
pub use encoder::{Encoder, save};

use crate::Result;

const _: () = assert!(cfg!(target_endian = "little"));

/// An [`Array`] starts at a multiple of this many bytes from the start of its file.
const ALIGNMENT: usize = 8;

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

impl<T: bytemuck::Pod> Stored for Vec<T> {
    fn encode(&self, out: &mut Encoder) -> Result<()> {
        out.slice(self)
    }

    fn decode(input: &mut Decoder) -> Result<Self> {
        input.vec()
    }
}

impl<T: Stored> Stored for Option<T> {
    fn encode(&self, out: &mut Encoder) -> Result<()> {
        out.value(u8::from(self.is_some()))?;
        self.iter().try_for_each(|value| value.encode(out))
    }

    fn decode(input: &mut Decoder) -> Result<Self> {
        (input.value::<u8>()? != 0).then(|| T::decode(input)).transpose()
    }
}

impl<T: Stored> Stored for Arc<T> {
    fn encode(&self, out: &mut Encoder) -> Result<()> {
        T::encode(self, out)
    }

    fn decode(input: &mut Decoder) -> Result<Self> {
        T::decode(input).map(Self::new)
    }
}
