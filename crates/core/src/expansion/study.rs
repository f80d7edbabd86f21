//! One query: its candidates and their features. Answering and fitting both go through here.

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::decisions::Classifier;
use super::meaning::{self, Meaning};
use super::pool::Pool;
use super::priors::Priors;
use super::retrieval::Search;
use super::{Example, feedback, likeness};
use crate::index::{Index, TermId, View};
use crate::learn::{Table, best_first, logistic};
use crate::terms::Vectors;
use crate::{Control, Result};

/// The kinds of evidence that a ranking weighs: the views, and then these.
pub const SIGNALS: [&str; View::COUNT + 8] = {
    let others = ["meaning", "head", "setting", "priors", "habits", "decisions", "feedback", "company"];
    let (mut all, mut at) = ([""; View::COUNT + 8], 0);
    while at < all.len() {
        all[at] = if at < View::COUNT { View::ALL[at].name() } else { others[at - View::COUNT] };
        at += 1;
    }
    all
};

/// The least number of candidates that are found from the seeds, and how many more are found from the leaders.
const CANDIDATES: [usize; 2] = [600, 300];
const LEADERS: usize = 24;
const STRANGERS: usize = 120;

pub struct Study<'a> {
    index: &'a Index,
    vectors: &'a Vectors,
    pool: Pool<'a>,
    priors: Priors,
    classifier: Classifier,
    search: Search,
    /// The terms that are not to become candidates, or are candidates already.
    taken: FxHashSet<TermId>,
    views: Vec<View>,
    omit: &'a [String],
}

impl<'a> Study<'a> {
    /// Gathers candidates enough for a list of `top`. There is a seed at least, and `excluded` holds every example.
    pub fn new(
        index: &'a Index,
        vectors: &'a Vectors,
        [seeds, rivals]: [Vec<Example<'a>>; 2],
        excluded: FxHashSet<TermId>,
        top: usize,
        omit: &'a [String],
        control: &Control,
    ) -> Result<Self> {
        let views: Vec<View> = View::ALL.into_iter().filter(|view| !omit.iter().any(|it| it == view.name())).collect();
        let mut pool = Pool::default();
        pool.seeds = pool.extend(seeds.into_par_iter().map(|it| with_meaning(index, vectors, it)).collect(), &views);
        pool.rivals = pool.extend(rivals.into_par_iter().map(|it| with_meaning(index, vectors, it)).collect(), &views);
        pool.strangers = pool.extend(examples(index, vectors, &strangers(index, &excluded)), &views);
        let (classifier, search) = (Classifier::fit(&pool, control)?, Search::new(index));
        let priors = Priors::default();
        let mut study = Self { index, vectors, pool, priors, classifier, search, taken: excluded, views, omit };
        let decisions = study.pool.rivals.end;
        study.gather(&[], CANDIDATES[0].max(top.saturating_mul(2)).saturating_add(decisions.min(1000)));
        control.check().map(|()| study)
    }

    /// Adds the terms that are most like the seeds and some candidates, which come with their weights.
    fn gather(&mut self, leaders: &[(usize, f32)], count: usize) {
        let pool = &self.pool;
        let given = (0..pool.rivals.end).map(|row| (row, if pool.seeds.contains(&row) { 1.0 } else { -1.0 }));
        let weighted: Vec<_> =
            given.chain(leaders.iter().copied()).map(|(row, weight)| (&pool.rows[row], weight)).collect();
        let terms = self.search.best(self.index, &weighted, &self.views, &self.taken, count);
        self.taken.extend(&terms);
        self.pool.extend(examples(self.index, self.vectors, &terms), &self.views);
        self.priors.catch_up(self.index, &self.pool);
    }

    /// Adds the terms that are like the best candidates. `scores` are log-odds.
    pub fn widen(&mut self, scores: &[f32]) {
        let (first, order) = (self.pool.candidates().start, best_first(scores));
        let leaders: Vec<_> = order.iter().take(LEADERS).map(|&at| (first + at, logistic(scores[at]))).collect();
        self.gather(&leaders, CANDIDATES[1]);
    }

    /// The terms of the rows of every table.
    pub fn candidates(&self) -> Vec<TermId> {
        self.pool.rows[self.pool.candidates()].iter().filter_map(|row| row.term).collect()
    }

    pub fn omits(&self, signal: &str) -> bool {
        self.omit.iter().any(|name| name == signal)
    }

    /// What the first network reads.
    pub fn first_features(&self) -> Table {
        let mut table = Table::default();
        likeness::add_features(&self.pool, &mut table);
        meaning::add_features(&self.pool, &mut table);
        self.priors.add_features(self.index, &self.pool, &mut table);
        self.classifier.add_features(&self.pool, &mut table);
        self.omit.iter().for_each(|signal| table.neutralise(signal));
        table
    }

    /// What the second reads: the same, and what follows from the first's log-odds.
    pub fn second_features(&self, mut table: Table, scores: &[f32]) -> Table {
        feedback::add_features(&self.pool, &self.priors, scores, &mut table);
        meaning::add_feedback(&self.pool, scores, &mut table);
        self.omit.iter().for_each(|signal| table.neutralise(signal));
        table
    }
}

fn with_meaning<'a>(index: &Index, vectors: &Vectors, example: Example<'a>) -> (Example<'a>, Meaning) {
    let meaning = Meaning::new(index, vectors, &example.words, &example.places);
    (example, meaning)
}

fn examples<'a>(index: &'a Index, vectors: &Vectors, terms: &[TermId]) -> Vec<(Example<'a>, Meaning)> {
    terms.par_iter().with_min_len(64).map(|&term| with_meaning(index, vectors, Example::of_term(index, term))).collect()
}

/// Terms from the commonest to the rarest, at growing intervals. They are the same for every query.
fn strangers(index: &Index, excluded: &FxHashSet<TermId>) -> Vec<TermId> {
    let at = |step: usize| {
        TermId::new((index.term_count() as u64 * (step as u64).pow(3) / (STRANGERS as u64).pow(3)) as usize)
    };
    let mut terms: Vec<_> =
        (0..STRANGERS).map(at).filter(|it| it.index() < index.term_count() && !excluded.contains(it)).collect();
    terms.dedup();
    terms
}
