//! Ranks the terms of a corpus by how specific they are to it.

mod background;
mod facts;
mod features;

use std::cmp::Reverse;

use rayon::prelude::*;

pub use background::Background;
pub use facts::Facts;
pub use features::Features;

use crate::index::{Index, Passage, Place, TermId, Window};
use crate::learn::{Network, best_first, logistic};
use crate::store::{Format, stored};
use crate::terms::{Standing, Vectors};
use crate::{Control, Result};

/// Terms are scored this many at a time.
const CHUNK: usize = 2048;
/// A context is better the longer it is, up to this many words on each side.
const CONTEXT_REACH: usize = 10;

/// A term as it is shown.
#[derive(Clone, Debug)]
pub struct Term {
    /// Its usual spelling.
    pub name: String,
    /// From 0 to 1.
    pub score: f32,
    /// Its other spellings, and its short forms.
    pub variants: Vec<String>,
    pub frequency: u32,
    pub documents: u32,
    pub evidence: Vec<Passage>,
}

impl Term {
    pub fn new(index: &Index, term: TermId, score: f32, evidence: Vec<Passage>) -> Self {
        let (usage, mut names) = (index.usage(term), Vec::<String>::new());
        for name in index.spellings(term).iter().map(|&spelling| index.spell(spelling)) {
            names.extend((!names.contains(&name)).then_some(name));
        }
        let name = names.remove(0);
        Self { name, score, variants: names, frequency: usage.frequency, documents: usage.documents, evidence }
    }

    /// With up to `count` sentences that show its use: one that introduces it, or else holds it whole.
    pub fn in_context(index: &Index, term: TermId, score: f32, count: usize) -> Self {
        let (mut window, mut places) = (Window::default(), index.vocabulary.places(term).to_vec());
        places.sort_by_cached_key(|&place: &Place| {
            index.text.read(place, CONTEXT_REACH, &mut window);
            let has = |standing| place.standing.has(standing);
            let is_own = !has(Standing::COVERED) && !place.is_short_form() && !has(Standing::IN_HEADING);
            let length = (window.all.len() - window.mention.len()).min(CONTEXT_REACH);
            Reverse((is_own, has(Standing::WHOLE), length, has(Standing::INTRODUCED)))
        });
        Self::new(index, term, score, index.snippets(places.into_iter(), count))
    }
}

/// A fitted network, and the plain text that a corpus is compared with.
#[derive(Clone, Debug)]
pub struct Ranker {
    pub background: Background,
    pub network: Network,
}

impl Ranker {
    pub const FORMAT: Format = Format { kind: "term ranker", magic: *b"LXMTERMS", version: 1 };

    /// Every term with its score, the best first, but for those that are only ever part of a longer one. The terms of
    /// the user's dictionary score 1.
    pub fn rank(&self, index: &Index, vectors: &Vectors, control: &Control) -> Result<Vec<(TermId, f32)>> {
        control.begin("ranking terms", index.term_count())?;
        let (features, terms) = (Features::new(index, &self.background, vectors), Vec::from_iter(index.terms()));
        let score = |terms: &[TermId]| {
            let table = features.of(terms);
            self.network.check(&table)?;
            control.advance(terms.len()).map(|()| self.network.score(&table))
        };
        let mut scores = terms.par_chunks(CHUNK).map(score).collect::<Result<Vec<_>>>()?.concat();
        let given = index.dictionary().iter().flat_map(|names| names.split('\t')).flat_map(|name| index.senses(name));
        given.for_each(|term| scores[term.index()] = f32::INFINITY);
        let is_listed = |&term: &usize| scores[term] == f32::INFINITY || index.frequency(terms[term]) > 0;
        Ok(best_first(&scores)
            .into_iter()
            .filter(is_listed)
            .map(|term| (terms[term], logistic(scores[term])))
            .collect())
    }
}

stored!(Ranker { background, network });
