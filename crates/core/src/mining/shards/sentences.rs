//! A masked sentence as a line: its language, its set, and `word/tag/head` for each word, heads counted from 1.
//!
//! No word holds a space, a tab or a line break: the tokenizer cuts at those.

use std::fmt::Write;
use std::ops::Range;

use super::unreadable;
use crate::Result;
use crate::mining::dataset::{Dataset, Instance, ROOT, has_sound_heads};
use crate::mining::tally;
use crate::text::Interner;

const SETS: [&str; 2] = ["definition", "other"];

/// The lines of some sentences, which are numbered through both sets.
pub fn sentence_lines<'a>(
    sets: [&Dataset; 2],
    sentences: Range<usize>,
    language: &str,
    word: impl Fn(u32) -> &'a str,
) -> String {
    let mut lines = String::new();
    for sentence in sentences.start..sentences.end.min(sets[0].len() + sets[1].len()) {
        let Instance { symbols, tags, heads } = tally::instance(sets, sentence);
        lines.extend([language, "\t", SETS[usize::from(sentence >= sets[0].len())]]);
        for (position, ((&symbol, tag), head)) in symbols.iter().zip(tags).zip(heads).enumerate() {
            let separator = if position == 0 { '\t' } else { ' ' };
            // Writing to a string cannot fail.
            let _ = write!(lines, "{separator}{}/{tag}/{}", word(symbol), head.wrapping_add(1));
        }
        lines.push('\n');
    }
    lines
}

/// Adds the sentence of a line to its set, and returns its language.
pub(super) fn read<'a>(line: &'a str, words: &mut Interner, sets: &mut [Dataset; 2]) -> Result<&'a str> {
    let mut add = || {
        let (language, rest) = line.split_once('\t')?;
        let (set, nodes) = rest.split_once('\t')?;
        let node = |node: &str| {
            let (rest, head) = node.rsplit_once('/')?;
            let (word, tag) = rest.rsplit_once('/')?;
            Some((
                words.intern(word),
                tag.parse::<u8>().ok()?,
                head.parse::<u16>().ok()?.checked_sub(1).unwrap_or(ROOT),
            ))
        };
        let (symbols, tags, heads): (Vec<_>, Vec<_>, Vec<_>) = nodes.split(' ').map(node).collect::<Option<_>>()?;
        let side = SETS.iter().position(|&name| name == set)?;
        (has_sound_heads(&heads) && !nodes.contains('\t') && !language.contains(' ')).then(|| {
            sets[side].push(Instance { symbols: &symbols, tags: &tags, heads: &heads });
            language
        })
    };
    add().ok_or_else(|| unreadable(line, "a masked sentence; give the lines that lexmine count mask writes"))
}
