//! How likely it is that a sentence defines a term: at most, before it is parsed, and then exactly.

use super::Span;
use super::candidates::{self, most_stress, stress_odds};
use super::gate::{Bound, Exit};
use super::model::Model;
use super::network::{Inputs, Marks};
use super::words::ModelWords;
use super::workspace::Workspace;
use crate::learn::logistic;

/// A candidate's *lag* is how far it is ranked behind the best, in log-odds. This share of it is taken off its score.
const LAG_PENALTY: f32 = 0.15;

/// A sentence that the gate has let through.
pub(super) struct Screened<'a> {
    pub words: &'a mut ModelWords,
    pub bound: &'a mut Bound,
    pub exits: &'a [Exit],
}

/// The network's log-odds that the sentence is a definition, and that this is its term.
pub fn network_odds(marks: &Marks, term: &Span) -> f32 {
    let share = marks.share(term);
    marks.odds + share.ln() - (1.0 + (1.0 - share) * marks.odds.min(30.0).exp()).ln()
}

impl Model {
    /// Has the network mark some tagged sentences, and tightens their bounds. It gives up on one that has `exits` as
    /// soon as its cap is under `floor`.
    pub(super) fn screen_tagged(&self, sentences: &mut [Screened], floor: f32, workspace: &mut Workspace) {
        let Some(blend) = &self.blend else { return };
        let inputs = Vec::from_iter(sentences.iter().map(|it| Inputs::all(it.words)));
        let marks = blend.network.run(&inputs, &mut workspace.network, |sentence, layer, summary| {
            let Screened { words, bound, exits } = &mut sentences[sentence];
            let Some(exit) = exits.get(layer) else { return true };
            bound.tighten(exit.scale.bound(Exit::sum(&exit.weights, &summary()), most_stress(words)));
            bound.cap >= floor
        });
        for (Screened { words, bound, .. }, marks) in sentences.iter_mut().zip(marks) {
            if let Some(Marks { odds, .. }) = marks {
                let cap = logistic(blend.odds(odds, f32::MAX) + most_stress(words));
                bound.tighten(Bound { cap, estimate: logistic(blend.odds(odds, odds)) });
            }
            words.marks = marks;
        }
    }

    /// Lets the network read one tagged sentence, if that is still to do.
    pub(super) fn mark(&self, words: &mut ModelWords, workspace: &mut Workspace) {
        if let Some(blend) = self.blend.as_ref().filter(|_| words.marks.is_none()) {
            blend.network.mark(words, &mut workspace.network);
        }
    }

    /// The likeliest terms, with their scores, best first.
    pub(super) fn terms(&self, words: &ModelWords, workspace: &mut Workspace) -> Vec<(Span, f32)> {
        let judged = workspace.shortlist(words, &self.rankers).into_iter().map(|(term, lag)| {
            let evidence = stress_odds(candidates::stress(words, &term)) - LAG_PENALTY * lag;
            let score = logistic(self.term_odds(words, &term, false, workspace) + evidence);
            (term, score)
        });
        let mut terms: Vec<_> = judged.collect();
        terms.sort_by(|a, b| b.1.total_cmp(&a.1));
        terms
    }

    /// Scores the caller's term. In "Electronic mail, or e-mail, is…" the second name scores what the first does.
    pub(super) fn given_term(&self, words: &ModelWords, term: Span, workspace: &mut Workspace) -> (Span, f32) {
        let mut odds = self.term_odds(words, &term, true, workspace);
        let likeliest =
            self.context.as_ref().and_then(|_| workspace.shortlist(words, &self.rankers).into_iter().next());
        if let Some((first, _)) = likeliest.filter(|(first, _)| candidates::is_alias(words, &term, first))
            && workspace.defining_words(words, &first, &self.rankers).is_some_and(|span| term.end < span.start)
        {
            odds = odds.max(self.term_odds(words, &first, true, workspace));
        }
        (term, logistic(odds))
    }

    /// The log-odds that the sentence defines this term: the SVM's, calibrated, blended with the network's.
    pub(super) fn term_odds(&self, words: &ModelWords, term: &Span, is_given: bool, workspace: &mut Workspace) -> f32 {
        workspace.describe(words, term, is_given, &self.patterns, self.context.as_ref().map(|_| &self.rankers));
        let patterns: f32 = workspace.patterns.iter().map(|&id| self.pattern_weights[id as usize]).sum();
        let context = self.context.as_ref().map_or(0.0, |weights| weights.sum(&workspace.features));
        let svm = self.sigmoid.log_odds(self.bias + patterns + context);
        let network = self.blend.as_ref().zip(words.marks.as_ref());
        network.map_or(svm, |(blend, marks)| blend.odds(network_odds(marks, term), svm))
    }
}
