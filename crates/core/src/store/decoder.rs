//! Reading a file that may be damaged.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use bytemuck::Pod;

use super::{Format, Stored};
use crate::{Error, Result};

/// Small enough that the checksum finds the bytes still in cache.
const CHUNK: usize = 1 << 18;

pub struct Decoder<'a> {
    file: BufReader<File>,
    /// Unread bytes. No length is believed beyond this, so memory is bounded by the file's size.
    remaining: u64,
    checksum: crc32fast::Hasher,
    path: &'a Path,
    kind: &'static str,
}

/// Opens a file that [`save`](super::save) wrote.
pub fn load<T: Stored>(format: Format, path: &Path) -> Result<T> {
    let Format { kind, magic, version: known } = format;
    let file = File::open(path).map_err(failure(path))?;
    let remaining = file.metadata().map_err(failure(path))?.len();
    let mut input = Decoder { file: BufReader::new(file), remaining, checksum: crc32fast::Hasher::new(), path, kind };
    if remaining < magic.len() as u64 || input.value::<[u8; 8]>()? != magic {
        return Err(Error::WrongKind { path: path.into(), kind });
    }
    let found = input.value()?;
    if found > known {
        return Err(Error::NewerFormat { path: path.into(), kind, found, known });
    }
    let value = T::decode(&mut input)?;
    let expected = input.checksum.clone().finalize();
    if input.value::<u32>()? != expected || input.remaining > 0 {
        return Err(input.damaged("wrong checksum"));
    }
    Ok(value)
}

fn failure(path: &Path) -> impl Fn(io::Error) -> Error {
    move |source| Error::Io { action: "read", path: path.into(), source }
}

impl Decoder<'_> {
    pub fn value<T: Pod>(&mut self) -> Result<T> {
        let mut value = T::zeroed();
        self.claim(size_of::<T>() as u64)?;
        self.fill(bytemuck::bytes_of_mut(&mut value))?;
        Ok(value)
    }

    pub fn vec<T: Pod>(&mut self) -> Result<Vec<T>> {
        let len: u64 = self.value()?;
        self.claim(len.saturating_mul(size_of::<T>() as u64))?;
        let mut values = bytemuck::zeroed_vec(len as usize);
        self.fill(bytemuck::cast_slice_mut(&mut values))?;
        Ok(values)
    }

    pub fn string(&mut self) -> Result<String> {
        String::from_utf8(self.vec()?).map_err(|_| self.damaged("invalid text"))
    }

    /// Fails unless an invariant of the decoded data holds.
    pub fn require(&self, invariant: bool) -> Result<()> {
        if invariant { Ok(()) } else { Err(self.damaged("inconsistent contents")) }
    }

    fn claim(&mut self, bytes: u64) -> Result<()> {
        self.remaining = self.remaining.checked_sub(bytes).ok_or_else(|| self.damaged("cut short"))?;
        Ok(())
    }

    fn fill(&mut self, bytes: &mut [u8]) -> Result<()> {
        for chunk in bytes.chunks_mut(CHUNK) {
            self.file.read_exact(chunk).map_err(failure(self.path))?;
            self.checksum.update(chunk);
        }
        Ok(())
    }

    fn damaged(&self, reason: &'static str) -> Error {
        Error::Damaged { path: self.path.into(), kind: self.kind, reason }
    }
}
