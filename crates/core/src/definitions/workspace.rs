//! The steps from a parsed sentence to candidates and features, which training and extraction share.

use super::features::{context, defining_words, term};
use super::masking::Masker;
use super::model::Rankers;
use super::ranker::Choices;
use super::weights::Weights;
use super::words::ModelWords;
use super::{Span, candidates, network, overlap};
use crate::mining::{self, Patterns};

/// How many candidates of a sentence the SVM judges, and how far behind the best they may be, in log-odds.
const SHORTLIST: usize = 3;
const MAX_LAG: f32 = 5.0;
/// Added to the score of a candidate that is exactly a stressed run. It is set, because training text has no markup.
const STRESS_LEAD: f32 = 4.0;

/// One thread's buffers.
#[derive(Default)]
pub struct Workspace {
    pub candidates: Vec<Span>,
    pub choices: Choices,
    pub masker: Masker,
    pub network: network::Scratch,
    matcher: mining::Scratch,
    /// After [`describe`](Self::describe): the ids of the matched patterns, and the hashes of the context features.
    pub patterns: Vec<u32>,
    pub features: Vec<u32>,
}

impl Workspace {
    /// Lists the candidate terms, with the network's opinion of each.
    pub fn list_terms(&mut self, words: &ModelWords) {
        candidates::terms(words, &mut self.candidates);
        self.choices.priors.clear();
        if let Some(marks) = &words.marks {
            self.choices.priors.extend(self.candidates.iter().map(|span| marks.term(span)));
        }
    }

    /// The same for the words that could define a term.
    pub fn list_definitions(&mut self, words: &ModelWords, term: &Span) {
        candidates::definitions(words, term, &mut self.candidates);
        self.choices.priors.clear();
        if let Some(marks) = &words.marks {
            self.choices.priors.extend(marks.definitions(term, &self.candidates));
        }
    }

    /// Scores the listed candidates. Without a ranker, the network's scores stand and `describe` is not called.
    fn rank(&mut self, ranker: Option<&Weights>, describe: impl FnOnce(&[Span], &mut Choices)) {
        let Some(ranker) = ranker else { return self.choices.scores.clone_from(&self.choices.priors) };
        describe(&self.candidates, &mut self.choices);
        self.choices.score(|features| ranker.sum(features));
    }

    /// The candidate terms for the SVM, each with its lag behind the best: the best few that do not overlap or, with
    /// nothing to rank them, every noun phrase.
    pub fn shortlist(&mut self, words: &ModelWords, rankers: &Rankers) -> Vec<(Span, f32)> {
        if rankers.terms.is_none() && words.marks.is_none() {
            return candidates::noun_phrases(words).map(|span| (span, 0.0)).collect();
        }
        self.list_terms(words);
        self.rank(rankers.terms.as_ref(), |candidates, choices| term::choices(words, candidates, choices));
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
    pub fn defining_words(&mut self, words: &ModelWords, term: &Span, rankers: &Rankers) -> Option<Span> {
        self.list_definitions(words, term);
        self.rank(rankers.definitions.as_ref(), |spans, choices| defining_words::choices(words, term, spans, choices));
        self.best(|_| true).map(|(span, _)| span)
    }

    /// Matches the patterns and, given the `rankers` of a model that has them, lists the context features.
    pub fn describe(
        &mut self,
        words: &ModelWords,
        term: &Span,
        is_given: bool,
        patterns: &Patterns,
        rankers: Option<&Rankers>,
    ) {
        self.patterns.clear();
        self.features.clear();
        patterns.matches(self.masker.mask(words, term), &mut self.matcher, &mut self.patterns);
        if let Some(rankers) = rankers {
            let definition = self.defining_words(words, term, rankers);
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
