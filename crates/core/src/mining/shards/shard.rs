//! Counting one shard of the sentences.

use super::records::{Header, Writer};
use super::selection::Selection;
use super::{keys, sentences};
use crate::mining::counts::{Filter, Threshold};
use crate::mining::dataset::Dataset;
use crate::mining::miner;
use crate::mining::patterns::Kind;
use crate::text::Interner;
use crate::{BadArgument, BadInput, Control, Result};

const MAX_PARTS: u32 = 1 << 16;

/// Some of the masked sentences.
#[derive(Debug, Default)]
pub struct Shard {
    language: Option<String>,
    words: Interner,
    sets: [Dataset; 2],
}

impl Shard {
    /// Adds a line of [`sentence_lines`](super::sentence_lines).
    pub fn add(&mut self, line: &str) -> Result<()> {
        let language = sentences::read(line, &mut self.words, &mut self.sets)?;
        match self.language.get_or_insert_with(|| language.into()) {
            first if first == language => Ok(()),
            first => Err(BadInput::MixedLanguages { first: first.to_string(), second: language.to_string() }.into()),
        }
    }

    /// Counts every candidate of the first kind that `selection` lacks, and deals the lines into `parts`.
    pub fn count(
        self,
        selection: &Selection,
        max_ngram: usize,
        anchor: &str,
        parts: u32,
        control: &Control,
    ) -> Result<Vec<String>> {
        if !(1..=MAX_PARTS).contains(&parts) {
            return Err(BadArgument::out_of_range("the number of parts", format!("from 1 to {MAX_PARTS}"), parts));
        }
        let kind = *Kind::ALL.get(selection.kinds()?).ok_or(BadInput::AllSelected)?;
        let Self { language: Some(language), mut words, sets } = self else { return Ok(Vec::new()) };
        let anchor = words.intern(anchor);
        let known = selection.read(|word| Some(words.intern(word)), control)?;
        let (sets, sizes) = (sets.each_ref(), sets.each_ref().map(|set| set.len() as u32));
        let everything = Filter::new(Threshold { support: 0.0, growth: 0.0 }, 1, sizes);
        let counts = miner::count(kind, sets, &known, max_ngram, Some(anchor), everything, control)?;

        let mut writers: Vec<_> = (0..parts).map(|part| Writer::new(part, kind)).collect();
        let mut text = String::new();
        for (key, counts) in counts.iter() {
            control.check()?;
            text.clear();
            keys::spell(kind, key, &known[0], |symbol| words.strings().get(symbol), &mut text);
            // Unlike a hash table's hash, a CRC is the same on every machine and in every version.
            writers[(crc32fast::hash(text.as_bytes()) % parts) as usize].push(&text, counts);
        }
        let header = Header { is_selected: false, language, parts, sizes, patterns: 0 };
        Ok(writers.into_iter().flat_map(|writer| writer.finish(&header)).collect())
    }
}
