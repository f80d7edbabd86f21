//! A pattern as text that every machine spells alike.
//!
//! | Kind | Text |
//! | --- | --- |
//! | n-gram | its words: `<term> is` |
//! | subsequence | the length of its left half, then its words: `2 <term> is which was` |
//! | subtree | each node's word or tag, and link: `<term>/258 is/258 7/2` |

use std::fmt::Write;

use crate::mining::counts::Counts;
use crate::mining::patterns::{Kind, MAX_NGRAM};
use crate::mining::subtree::{self, WORD};

/// Appends the text of a key. A subsequence's key refers to `ngrams`.
pub(super) fn spell<'a>(kind: Kind, key: &[u32], ngrams: &Counts, word: impl Fn(u32) -> &'a str, text: &mut String) {
    // Writing to a string cannot fail.
    let _ = match kind {
        Kind::Ngram => key.iter().try_for_each(|&symbol| write!(text, "{} ", word(symbol))),
        Kind::Subsequence => {
            let half = |&id: &u32| ngrams.keys.get(id as usize);
            write!(text, "{} ", half(&key[0]).len())
                .and_then(|()| key.iter().flat_map(half).try_for_each(|&symbol| write!(text, "{} ", word(symbol))))
        }
        Kind::Subtree => key.as_chunks().0.iter().try_for_each(|&[label, link]| match link & WORD {
            0 => write!(text, "{label}/{link} "),
            _ => write!(text, "{}/{link} ", word(label)),
        }),
    };
    text.pop();
}

/// The key that `text` spells, if it is sound. `ngrams` are in the order of their keys.
pub(super) fn read(
    kind: Kind,
    text: &str,
    ngrams: &Counts,
    symbol: &mut impl FnMut(&str) -> Option<u32>,
) -> Option<Vec<u32>> {
    let mut fields = text.split(' ');
    match kind {
        Kind::Ngram => fields.map(symbol).collect::<Option<Vec<_>>>().filter(|key| key.len() <= MAX_NGRAM),
        Kind::Subsequence => {
            let length = fields.next()?.parse().ok()?;
            let symbols: Vec<u32> = fields.map(symbol).collect::<Option<_>>()?;
            let (left, right) = symbols.split_at_checked(length)?;
            Some(vec![ngrams.find(left)?, ngrams.find(right)?])
        }
        Kind::Subtree => {
            let node = |node: &str| {
                let (label, link) = node.rsplit_once('/')?;
                let link: u32 = link.parse().ok()?;
                Some([if link & WORD == 0 { label.parse().ok()? } else { symbol(label)? }, link])
            };
            Some(fields.map(node).collect::<Option<Vec<_>>>()?.into_flattened()).filter(|key| subtree::is_valid(key))
        }
    }
}
