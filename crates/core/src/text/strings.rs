//! Many short strings in one allocation.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use crate::Result;
use crate::store::{Decoder, Encoder, Stored, stored};

/// A list of strings, at 4 bytes each beside their text.
#[derive(Clone, Debug, Default)]
pub struct Strings {
    text: String,
    /// Where each string ends in `text`: ascending, on character boundaries.
    ends: Vec<u32>,
}

impl Strings {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    pub fn get(&self, id: u32) -> &str {
        let start = if id == 0 { 0 } else { self.ends[id as usize - 1] };
        &self.text[start as usize..self.ends[id as usize] as usize]
    }

    /// Appends a string and returns its id.
    pub fn push(&mut self, string: &str) -> u32 {
        self.text.push_str(string);
        self.ends.push(self.text.len() as u32);
        self.ends.len() as u32 - 1
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> {
        (0..self.len() as u32).map(|id| self.get(id))
    }
}

impl<S: AsRef<str>> FromIterator<S> for Strings {
    fn from_iter<I: IntoIterator<Item = S>>(items: I) -> Self {
        let mut strings = Self::default();
        for item in items {
            strings.push(item.as_ref());
        }
        strings
    }
}

stored!(Strings { text, ends }, |it| {
    it.ends.is_sorted() && it.ends.iter().all(|&end| it.text.is_char_boundary(end as usize))
});

/// Distinct strings, numbered in order of arrival.
#[derive(Clone, Debug, Default)]
pub struct Interner {
    strings: Strings,
    ids: HashTable<u32>,
}

impl Interner {
    pub fn strings(&self) -> &Strings {
        &self.strings
    }

    pub fn into_strings(self) -> Strings {
        self.strings
    }

    pub fn find(&self, string: &str) -> Option<u32> {
        self.ids.find(FxBuildHasher.hash_one(string), |&id| self.strings.get(id) == string).copied()
    }

    pub fn intern(&mut self, string: &str) -> u32 {
        self.find(string).unwrap_or_else(|| {
            let id = self.strings.push(string);
            let rehash = |&id: &u32| FxBuildHasher.hash_one(self.strings.get(id));
            self.ids.insert_unique(FxBuildHasher.hash_one(string), id, rehash);
            id
        })
    }
}

impl Stored for Interner {
    fn encode(&self, out: &mut Encoder) -> Result<()> {
        self.strings.encode(out)
    }

    fn decode(input: &mut Decoder) -> Result<Self> {
        let strings = Strings::decode(input)?;
        let hash = |&id: &u32| FxBuildHasher.hash_one(strings.get(id));
        let mut ids = HashTable::with_capacity(strings.len());
        for id in 0..strings.len() as u32 {
            ids.insert_unique(hash(&id), id, hash);
        }
        Ok(Self { strings, ids })
    }
}
