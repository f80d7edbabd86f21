//! Lines of counts. Each starts with the number of its part and a tab, which is all that a scheduler needs to know.
//!
//! Fields are separated by tabs. Next comes the kind of pattern, then one of:
//!
//! - `counted` or `selected`, the language, the number of parts, the sizes of the two sets, and how many patterns this
//!   part has: a header, of which each shard writes one for every part;
//! - `patterns`, then for each of many its text and its two counts.

use std::fmt::Write;

use super::unreadable;
use crate::Result;
use crate::mining::patterns::Kind;

/// A line is closed at this many bytes. Long lines spare a scheduler most of its work for each pattern.
const LINE: usize = 1 << 16;

const STATES: [&str; 2] = ["counted", "selected"];

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Header {
    /// Whether the threshold has been applied.
    pub is_selected: bool,
    pub language: String,
    pub parts: u32,
    pub sizes: [u32; 2],
    /// Shows up lines that were lost or repeated on the way.
    pub patterns: u64,
}

pub(super) enum Body<'a> {
    Header(Header),
    Patterns(Vec<(&'a str, [u32; 2])>),
}

/// The part, kind and body of a line.
pub(super) fn read(line: &str) -> Result<(u32, Kind, Body<'_>)> {
    let parse = || {
        let fields: Vec<&str> = line.split('\t').collect();
        let (&[part, kind, state], rest) = fields.split_first_chunk()?;
        let pair = |first: &str, second: &str| Some([first.parse().ok()?, second.parse().ok()?]);
        let body = match (state, rest, rest.as_chunks()) {
            ("patterns", _, (entries, [])) => {
                Body::Patterns(entries.iter().map(|&[text, a, b]| Some((text, pair(a, b)?))).collect::<Option<_>>()?)
            }
            (_, &[language, parts, first, second, patterns], _) => Body::Header(Header {
                is_selected: STATES.iter().position(|&name| name == state)? == 1,
                language: language.into(),
                parts: parts.parse().ok()?,
                sizes: pair(first, second)?,
                patterns: patterns.parse().ok()?,
            }),
            _ => return None,
        };
        Some((part.parse().ok()?, Kind::from_name(kind)?, body))
    };
    parse().ok_or_else(|| unreadable(line, "a line of counts; give the lines that lexmine count writes"))
}

/// Writes the lines of one part.
pub(super) struct Writer {
    prefix: String,
    lines: Vec<String>,
    patterns: u64,
}

impl Writer {
    pub fn new(part: u32, kind: Kind) -> Self {
        Self { prefix: format!("{part}\t{}\t", kind.name()), lines: Vec::new(), patterns: 0 }
    }

    pub fn push(&mut self, text: &str, [first, second]: [u32; 2]) {
        if self.lines.last().is_none_or(|line| line.len() >= LINE) {
            self.lines.push(format!("{}patterns", self.prefix));
        }
        self.patterns += 1;
        // Writing to a string cannot fail.
        let _ = self.lines.last_mut().map(|line| write!(line, "\t{text}\t{first}\t{second}"));
    }

    /// The lines, after a header that is like `header` but for its number of patterns.
    pub fn finish(self, header: &Header) -> impl Iterator<Item = String> + use<> {
        let (Header { is_selected, language, parts, sizes: [first, second], .. }, patterns) = (header, self.patterns);
        let state = STATES[usize::from(*is_selected)];
        let header = format!("{}{state}\t{language}\t{parts}\t{first}\t{second}\t{patterns}", self.prefix);
        std::iter::once(header).chain(self.lines)
    }
}
