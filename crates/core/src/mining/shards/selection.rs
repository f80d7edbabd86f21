//! The selected lines of all parts, read back as patterns.

use super::records::{self, Body, Header};
use super::{keys, unreadable};
use crate::mining::counts::Counts;
use crate::mining::patterns::{Kind, Patterns};
use crate::text::Strings;
use crate::{BadInput, Control, Result};

/// The patterns that have been selected so far: none, or the first one, two or three kinds.
#[derive(Debug, Default)]
pub struct Selection {
    kinds: [Selected; 3],
}

#[derive(Debug, Default)]
struct Selected {
    /// Each with the number of its part.
    headers: Vec<(u32, Header)>,
    patterns: Strings,
    counts: Vec<[u32; 2]>,
}

impl Selected {
    /// Whether every part is here once, whole, and counted over sets of these sizes.
    fn is_complete(&self, sizes: Option<[u32; 2]>) -> bool {
        let mut numbers: Vec<u32> = self.headers.iter().map(|&(number, _)| number).collect();
        numbers.sort_unstable();
        let parts = numbers.len() as u32;
        let promised = self.headers.iter().fold(0u64, |sum, (_, header)| sum.saturating_add(header.patterns));
        numbers.into_iter().eq(0..parts)
            && self.headers.iter().all(|(_, header)| header.parts == parts && Some(header.sizes) == sizes)
            && promised == self.counts.len() as u64
    }
}

impl Selection {
    /// Adds a line from [`Sum::select`](super::Sum::select), in any order.
    pub fn add(&mut self, line: &str) -> Result<()> {
        let (part, kind, body) = records::read(line)?;
        let selected = &mut self.kinds[kind as usize];
        match body {
            Body::Header(header) if header.is_selected => selected.headers.push((part, header)),
            Body::Header(_) => return Err(unreadable(line, "selected yet; pass it through lexmine count select")),
            Body::Patterns(patterns) => patterns.into_iter().for_each(|(text, counts)| {
                selected.patterns.push(text);
                selected.counts.push(counts);
            }),
        }
        Ok(())
    }

    /// The patterns in a vocabulary's symbols, as mining sets of these sizes with that anchor gives them.
    pub fn patterns(
        &self,
        sizes: [usize; 2],
        anchor: &str,
        symbol: impl Fn(&str) -> Option<u32>,
        control: &Control,
    ) -> Result<Patterns> {
        self.kinds()?;
        let counted = self.sizes().ok_or(BadInput::NoPatterns)?;
        if counted.map(|size| size as usize) != sizes {
            return Err(BadInput::OtherData { counted: counted.map(|size| size as usize), given: sizes }.into());
        }
        Ok(Patterns::new(self.read(&symbol, control)?, counted, symbol(anchor)))
    }

    fn sizes(&self) -> Option<[u32; 2]> {
        self.kinds[0].headers.first().map(|(_, header)| header.sizes)
    }

    /// How many kinds there are. Fails unless each is complete and follows the one that it is built from.
    pub(super) fn kinds(&self) -> Result<usize> {
        let present = self.kinds.iter().rposition(|kind| !kind.headers.is_empty()).map_or(0, |last| last + 1);
        let is_sound = |index: usize| {
            self.kinds[index].is_complete(self.sizes()) && (index >= present || !self.kinds[index].headers.is_empty())
        };
        match (0..Kind::ALL.len()).find(|&index| !is_sound(index)).map(|index| Kind::ALL[index].name()) {
            Some(name) => Err(BadInput::IncompletePatterns { kind: name }.into()),
            None => Ok(present),
        }
    }

    /// Each kind in the order of its keys.
    pub(super) fn read(&self, mut symbol: impl FnMut(&str) -> Option<u32>, control: &Control) -> Result<[Counts; 3]> {
        let mut kinds: [Counts; 3] = Default::default();
        for (kind, selected) in Kind::ALL.into_iter().zip(&self.kinds) {
            let mut counts = Counts::default();
            for (text, &frequencies) in selected.patterns.iter().zip(&selected.counts) {
                control.check()?;
                let key = keys::read(kind, text, &kinds[0], &mut symbol);
                counts.push(&key.ok_or_else(|| unreadable(text, "a pattern of these sentences"))?, frequencies);
            }
            kinds[kind as usize] = Counts::sorted(&[counts]);
        }
        Ok(kinds)
    }
}
