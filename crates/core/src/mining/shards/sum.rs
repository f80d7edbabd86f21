//! Adding up the shards' counts, and only then applying the threshold.

use std::collections::BTreeMap;

use super::records::{self, Body, Header, Writer};
use crate::mining::counts::Filter;
use crate::mining::miner::Settings;
use crate::mining::patterns::Kind;
use crate::text::Interner;
use crate::{BadArgument, BadInput, Control, Error, Result};

/// An interner's offsets have 32 bits.
const MAX_TEXT: usize = u32::MAX as usize;

/// The counts of one or more whole parts.
#[derive(Debug, Default)]
pub struct Sum {
    kind: Option<Kind>,
    parts: BTreeMap<u32, Part>,
}

#[derive(Debug, Default)]
struct Part {
    /// The shards' headers, added up.
    header: Option<Header>,
    received: u64,
    patterns: Interner,
    text_size: usize,
    /// By id in `patterns`.
    counts: Vec<[u32; 2]>,
}

fn add(total: &mut [u32; 2], more: [u32; 2]) -> Result<()> {
    for (total, more) in total.iter_mut().zip(more) {
        let value = u64::from(*total) + u64::from(more);
        let too_many = |_| Error::Limit { what: "the number of sentences", limit: u32::MAX.into(), value };
        *total = value.try_into().map_err(too_many)?;
    }
    Ok(())
}

impl Sum {
    /// Adds a line from [`Shard::count`](super::Shard::count), in any order.
    pub fn add(&mut self, line: &str) -> Result<()> {
        let (number, kind, body) = records::read(line)?;
        if *self.kind.get_or_insert(kind) != kind {
            return Err(BadInput::MixedPasses.into());
        }
        let part = self.parts.entry(number).or_default();
        match body {
            Body::Header(header) => {
                let total = part.header.get_or_insert_with(|| Header { sizes: [0; 2], patterns: 0, ..header.clone() });
                if header.is_selected || (&header.language, header.parts) != (&total.language, total.parts) {
                    return Err(BadInput::MixedPasses.into());
                }
                total.patterns = total.patterns.saturating_add(header.patterns);
                add(&mut total.sizes, header.sizes)
            }
            Body::Patterns(patterns) => patterns.into_iter().try_for_each(|(text, counts)| part.add(text, counts)),
        }
    }

    /// The language of the sentences, once a header has told it.
    pub fn language(&self) -> Option<&str> {
        self.parts.values().find_map(|part| Some(part.header.as_ref()?.language.as_str()))
    }

    /// The lines of the patterns that pass their kind's threshold, in the order of their text.
    pub fn select(self, settings: &Settings, control: &Control) -> Result<Vec<String>> {
        let (Some(kind), mut lines) = (self.kind, Vec::new()) else { return Ok(Vec::new()) };
        let threshold = settings.threshold(kind)?.ok_or(BadArgument::NoThreshold { kind: kind.name() })?;
        for (number, Part { header, received, patterns, counts, .. }) in self.parts {
            control.check()?;
            let lost = BadInput::LostLines { part: number.into() };
            let header = header.filter(|header| header.patterns == received).ok_or(lost)?;
            let filter = Filter::new(threshold, settings.min_count, header.sizes);
            let mut selected: Vec<_> =
                patterns.strings().iter().zip(counts).filter(|&(_, counts)| filter.is_emerging(counts)).collect();
            selected.sort_unstable();
            let mut writer = Writer::new(number, kind);
            selected.into_iter().for_each(|(text, counts)| writer.push(text, counts));
            lines.extend(writer.finish(&Header { is_selected: true, ..header }));
        }
        Ok(lines)
    }
}

impl Part {
    fn add(&mut self, text: &str, counts: [u32; 2]) -> Result<()> {
        let size = self.text_size + text.len();
        Error::check_limit("the size of one part (use more parts)", size, MAX_TEXT)?;
        let id = self.patterns.intern(text) as usize;
        if id == self.counts.len() {
            self.counts.push([0; 2]);
            self.text_size = size;
        }
        self.received += 1;
        add(&mut self.counts[id], counts)
    }
}
