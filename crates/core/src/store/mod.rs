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

/// Implements [`Stored`] for a struct as its fields in the order given, which is part of the file's format. The
/// closure, if any, is the invariant that a decoded value must meet.
macro_rules! stored {
    ($type:ty { $($field:tt),+ } $(, |$it:ident| $invariant:expr)?) => {
        impl $crate::store::Stored for $type {
            fn encode(&self, out: &mut $crate::store::Encoder) -> $crate::Result<()> {
                $($crate::store::Stored::encode(&self.$field, out)?;)+
                Ok(())
            }

            #[allow(clippy::init_numbered_fields)]
            fn decode(input: &mut $crate::store::Decoder) -> $crate::Result<Self> {
                let value = Self { $($field: $crate::store::Stored::decode(input)?),+ };
                $(let $it = &value; input.require($invariant)?;)?
                Ok(value)
            }
        }
    };
}
pub(crate) use stored;

impl Stored for f32 {
    fn encode(&self, out: &mut Encoder) -> Result<()> {
        out.value(*self)
    }

    fn decode(input: &mut Decoder) -> Result<Self> {
        input.value()
    }
}

impl Stored for String {
    fn encode(&self, out: &mut Encoder) -> Result<()> {
        out.string(self)
    }

    fn decode(input: &mut Decoder) -> Result<Self> {
        input.string()
    }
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
