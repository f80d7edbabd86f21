//! The steps from a parsed sentence to candidates and features, which training and extraction share.

use super::features::{context, defining_words, term};
use super::masking::Masker;
use super::ranker::Choices;
use super::weights::Weights;
use super::words::Words;
use super::{Span, candidates, overlap};
use crate::mining::{self, Patterns};

/// How many candidates of a sentence the SVM judges, and how far behind the ranker's best they may be, in log-odds.
const SHORTLIST: usize = 3;
const MAX_LAG: f32 = 5.0;
/// The ranker learns from plain text, so it is told that an author's stress marks the term's extent.
const STRESS_LEAD: f32 = 4.0;

/// One thread's buffers.
#[derive(Default)]
pub struct Workspace {
    pub candidates: Vec<Span>,
    pub choices: Choices,
    pub masker: Masker,
    matcher: mining::Scratch,
    /// After [`describe`](Self::describe): the ids of the matched patterns, and the hashes of the context features.
    pub patterns: Vec<u32>,
    pub features: Vec<u32>,
}

impl Workspace {
    pub fn term_choices(&mut self, words: &Words) {
        candidates::terms(words, &mut self.candidates);
        term::choices(words, &self.candidates, &mut self.choices);
    }

    pub fn definition_choices(&mut self, words: &Words, term: &Span) {
        candidates::definitions(words, term, &mut self.candidates);
        defining_words::choices(words, term, &self.candidates, &mut self.choices);
    }

    /// The candidate terms for the SVM, each with its lag behind the best: the ranker's best few that do not overlap,
    /// or with no ranker every noun phrase.
    pub fn shortlist(&mut self, words: &Words, ranker: Option<&Weights>) -> Vec<(Span, f32)> {
        let Some(ranker) = ranker else { return candidates::noun_phrases(words).map(|span| (span, 0.0)).collect() };
        self.term_choices(words);
        self.choices.score(|features| ranker.sum(features));
        for (span, score) in self.candidates.iter().zip(&mut self.choices.scores) {
            *score += if candidates::stress(words, span) == 0 { 0.0 } else { STRESS_LEAD };
        }
        let mut shortlist: Vec<(Span, f32)> = Vec::new();
        let mut top = f32::MIN;
        while let Some((span, score)) = self.best(|span| !shortlist.iter().any(|(listed, _)| overlap(listed, span))) {
            top = top.max(score);
            if shortlist.len() == SHORTLIST || top - score > MAX_LAG {
                break;
            }
            shortlist.push((span, top - score));
        }
        shortlist
    }

    /// The words that define a term, unless the sentence has no others.
    pub fn defining_words(&mut self, words: &Words, term: &Span, ranker: &Weights) -> Option<Span> {
        self.definition_choices(words, term);
        self.choices.score(|features| ranker.sum(features));
        self.best(|_| true).map(|(span, _)| span)
    }

    pub fn describe(
        &mut self,
        words: &Words,
        term: &Span,
        is_given: bool,
        patterns: &Patterns,
        span_ranker: Option<&Weights>,
    ) {
        self.patterns.clear();
        self.features.clear();
        patterns.matches(self.masker.mask(words, term), &mut self.matcher, &mut self.patterns);
        if let Some(ranker) = span_ranker {
            let definition = self.defining_words(words, term, ranker);
            context::context(words, term, definition.as_ref(), &mut self.features);
            if is_given {
                context::given(&mut self.features);
            }
        }
    }

    fn best(&self, allowed: impl Fn(&Span) -> bool) -> Option<(Span, f32)> {
        let scored = self.candidates.iter().zip(&self.choices.scores).filter(|(span, _)| allowed(span));
        scored.max_by(|a, b| a.1.total_cmp(b.1)).map(|(span, &score)| (span.clone(), score))
    }
}
