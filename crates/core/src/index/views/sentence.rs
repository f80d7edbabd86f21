//! A sentence as the finders of lists and labels read it.

use std::ops::Range;

use crate::index::grammar::Role;
use crate::index::lexicon::Lexicon;
use crate::index::text::Unit;

/// An aside in brackets is skipped if it closes within this many units.
const MAX_ASIDE: usize = 30;

/// Units with their lexicon. Every position may be asked about: those outside read as boundaries.
#[derive(Clone, Copy)]
pub struct Sentence<'a> {
    pub lexicon: &'a Lexicon,
    pub units: &'a [Unit],
}

impl Sentence<'_> {
    pub fn term(&self, at: usize) -> u32 {
        self.units.get(at).map_or(0, |&unit| self.lexicon.term_of(unit))
    }

    pub fn role(&self, at: usize) -> Role {
        self.units.get(at).map_or(Role::Boundary, |&unit| self.lexicon.role_of(unit))
    }

    pub fn key(&self, at: usize) -> &str {
        self.lexicon.key(self.term(at))
    }

    pub fn is_name(&self, at: usize) -> bool {
        self.units.get(at).is_some_and(|&unit| self.lexicon.is_name_at(unit))
    }

    pub fn is_plural(&self, at: usize) -> bool {
        self.units.get(at).is_some_and(|&unit| self.lexicon.is_plural(unit))
    }

    pub fn is_han(&self, at: usize) -> bool {
        !self.units[at].is_spaced() && self.key(at).starts_with(crate::text::is_cjk)
    }

    /// The run of content words and numbers that starts here; it may be empty.
    pub fn chunk(&self, start: usize) -> Range<usize> {
        start..(start..).find(|&at| !self.role(at).is_term()).unwrap_or(start)
    }

    /// The first position from `at` on that is not a closing quote, an aside in brackets or a footnote mark.
    pub fn skip_asides(&self, mut at: usize) -> usize {
        at += usize::from(self.role(at) == Role::Quote);
        if self.role(at) == Role::Open {
            at = (at..at + MAX_ASIDE).find(|&at| self.role(at) == Role::Close).map_or(at, |close| close + 1);
        }
        if self.role(at) == Role::Symbol && self.role(at + 1) == Role::Number && self.key(at) == "^" {
            at + 2
        } else {
            at
        }
    }

    /// Whether the term here often ends a phrase, as nouns do and modifiers do not.
    pub fn is_head(&self, at: usize) -> bool {
        let term = self.lexicon.term(self.term(at));
        term.final_mentions >= term.frequency / 3
    }
}
