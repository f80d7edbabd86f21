//! The spans of a sentence that could be terms. They nest, and each says how it stands there.
//!
//! The grammar is generous, since a term that is no mention can never be listed. Counts then decide which mentions
//! make terms, and fitted rankers which terms are any good.

mod bounded;
mod chains;
mod runs;
mod units;

use super::{Span, Words};
use units::Unit;

/// No mention has more words.
pub const MAX_WORDS: usize = 24;

/// What kind of text a sentence is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    /// One of the sentences of a block, after its first.
    Within,
    /// The first of the sentences of a block.
    Opening,
    /// All of a block: a heading, a cell, an item or a line.
    Alone,
    /// Part of a listing.
    Code,
}

/// How much one mention counts towards making its key a term.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Support {
    /// Not at all. It is counted only if other mentions make the term.
    Echo,
    /// Enough if it comes again.
    Recurring,
    /// Enough by itself.
    Sure,
}

/// How a mention stands in its text, as a set of flags.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Standing(u8);

impl Standing {
    /// No flag.
    pub const INSIDE: Self = Self(0);
    /// No word of its phrase precedes it.
    pub const OPENS: Self = Self(1);
    /// None follows it.
    pub const CLOSES: Self = Self(2);
    pub const WHOLE: Self = Self(3);
    /// It is exactly a quotation, or a run of emphasis, code or link text.
    pub const SET_OFF: Self = Self(4);
    /// It is all of its block, or the label that opens it.
    pub const LABEL: Self = Self(8);
    /// It stands where a sentence names what it explains: before "is a", or after "called".
    pub const INTRODUCED: Self = Self(16);
    /// It is in a heading. Only an index knows this and the next two.
    pub const IN_HEADING: Self = Self(32);
    /// It is part of a longer term, which a reader would count in its place.
    pub const COVERED: Self = Self(64);
    /// It is an item of a list.
    pub const LISTED: Self = Self(128);

    pub fn has(self, all: Self) -> bool {
        self.0 & all.0 == all.0
    }

    /// These flags if the condition holds, and else none.
    pub fn when(self, holds: bool) -> Self {
        if holds { self } else { Self::INSIDE }
    }
}

impl std::ops::BitOr for Standing {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// A span that could be a term.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mention {
    pub words: Span,
    pub standing: Standing,
    pub support: Support,
}

impl Mention {
    /// Sorts mentions by their start, the longer first, and joins those of one span.
    pub fn merge(mentions: &mut Vec<Self>) {
        mentions.sort_unstable_by_key(|mention| (mention.words.start, std::cmp::Reverse(mention.words.end)));
        mentions.dedup_by(|next, kept| {
            let is_same = next.words == kept.words;
            if is_same {
                (kept.standing, kept.support) = (kept.standing | next.standing, kept.support.max(next.support));
            }
            is_same
        });
    }
}

/// The mentions of one sentence so far.
struct Found<'a>(&'a mut Vec<Mention>);

impl Found<'_> {
    fn add(&mut self, words: Span, standing: Standing, support: Support) {
        if (1..=MAX_WORDS).contains(&words.len()) {
            self.0.push(Mention { words, standing, support });
        }
    }
}

/// Replaces `mentions` with those of a sentence, by their start and the longer first. Linear in its length.
pub fn find_mentions(words: Words, setting: Setting, mentions: &mut Vec<Mention>) {
    mentions.clear();
    let mut found = Found(mentions);
    let units = Unit::all(words, setting);
    let runs = runs::find(words, &units, setting, &mut found);
    if setting != Setting::Code {
        chains::find(words, &runs, &mut found);
        bounded::find(words, setting, &mut found);
    }
    Mention::merge(mentions);
}
