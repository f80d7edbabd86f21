//! Set expansion over an [`Index`]: gather candidates, describe each by a table of features, and let two fitted
//! networks rank them. The second also sees what the first made of the other candidates.
//!
//! *Rivals* are the user's counter-examples. *Strangers* are terms taken from all over the corpus, which show what any
//! term is like. *Leaders* are the candidates that the first network ranks best.

mod decisions;
mod examples;
mod feedback;
mod likeness;
mod meaning;
mod members;
mod naming;
mod pool;
mod priors;
mod ranker;
mod retrieval;
mod study;

use rayon::prelude::*;

pub use examples::Example;
pub use members::Member;
pub use ranker::Ranker;
pub use study::{SIGNALS, Study};

use crate::index::{Index, TermId};
use crate::learn::{best_first, logistic};
use crate::terminology::Term;
use crate::terms::Vectors;
use crate::{BadArgument, Control, Result};

/// Without `top` or `min_score`, the list ends where a term is as likely wrong as right.
const EVEN_ODDS: f32 = 0.5;
/// How many of the best members are used to name the class and to choose passages.
const EXEMPLARS: usize = 20;

/// A request for the rest of a class. Terms are normalised as tokens are.
#[derive(Clone, Debug, Default)]
pub struct Query {
    pub seeds: Vec<String>,
    /// Terms that are no members.
    pub not: Vec<String>,
    /// Terms that are left out of the answer, and count for nothing.
    pub skip: Vec<String>,
    pub top: Option<usize>,
    pub min_score: Option<f32>,
    /// The most passages for each member.
    pub evidence: usize,
    /// Some of [`SIGNALS`].
    pub omit: Vec<String>,
    pub explain: bool,
}

/// What became of a seed or a counter-example.
#[derive(Clone, Debug)]
pub enum Reading {
    /// It is this term.
    Term(TermId),
    /// The text has it only within this longer term, which stands for it.
    Within(TermId),
    /// It is in the text, but is no term.
    Phrase,
    /// The corpus lacks it, but has these near spellings.
    Missing(Vec<String>),
    /// It is a counter-example that is also a seed, and is not used.
    AlsoSeed,
}

#[derive(Clone, Debug, Default)]
pub struct Expansion {
    /// Best first.
    pub members: Vec<Member>,
    /// What the corpus calls the class.
    pub name: Option<String>,
    /// For each seed, and then for each counter-example.
    pub readings: Vec<Reading>,
    /// How many more members are to be expected among the candidates that are not listed.
    pub unlisted: f32,
}

/// Answers each query, on every core.
pub fn expand_all(
    index: &Index,
    ranker: &Ranker,
    vectors: &Vectors,
    queries: &[Query],
    control: &Control,
) -> Result<Vec<Expansion>> {
    control.begin("expanding", queries.len())?;
    let answer = |query| expand(index, ranker, vectors, query, control).and_then(|it| control.advance(1).map(|()| it));
    queries.par_iter().map(answer).collect()
}

fn expand(index: &Index, ranker: &Ranker, vectors: &Vectors, query: &Query, control: &Control) -> Result<Expansion> {
    if let Some(name) = query.omit.iter().find(|name| !SIGNALS.contains(&name.as_str())) {
        return Err(BadArgument::UnknownSignal { name: name.clone() }.into());
    }
    let examples::Resolved { seeds, rivals, excluded, readings } = examples::resolve(index, query, control)?;
    if seeds.is_empty() || query.top == Some(0) {
        return Ok(Expansion { readings, ..Expansion::default() });
    }
    let certain: Vec<TermId> = seeds.iter().filter_map(|seed| seed.term).collect();
    let mut study =
        Study::new(index, vectors, [seeds, rivals], excluded, query.top.unwrap_or(0), &query.omit, control)?;
    let (table, network) = ranker.features(&mut study, control)?;
    let scores: Vec<f32> = network.score(&table).into_iter().map(logistic).collect();

    let terms = study.candidates();
    let mut order = best_first(&scores);
    members::drop_other_senses(index, &terms, &mut order);
    members::drop_parts(index, &terms, &scores, &mut order);
    let least = query.min_score.unwrap_or(if query.top.is_some() { 0.0 } else { EVEN_ODDS });
    let (listed, rest) =
        order.split_at(order.partition_point(|&row| scores[row] >= least).min(query.top.unwrap_or(usize::MAX)));
    let likely = order.iter().take(EXEMPLARS).take_while(|&&row| scores[row] >= EVEN_ODDS).map(|&row| terms[row]);
    let exemplars = [certain.iter().copied().take(EXEMPLARS).collect(), Vec::from_iter(likely)];
    let company = members::Company::new(index, &exemplars.concat());
    let mut reasons = if query.explain { network.explain(&table, listed) } else { Vec::new() }.into_iter();
    let describe = |&row: &usize| {
        let term = Term::new(index, terms[row], scores[row], company.passages(index, terms[row], query.evidence));
        control.check().map(|()| Member { term, reasons: reasons.next().unwrap_or_default() })
    };
    Ok(Expansion {
        members: listed.iter().map(describe).collect::<Result<_>>()?,
        name: naming::class_name(index, &exemplars),
        readings,
        unlisted: rest.iter().map(|&row| scores[row]).sum(),
    })
}

/// For each phrase, the `count` terms most like it; none for a phrase that is no term.
pub fn related(index: &Index, phrases: &[String], count: usize, control: &Control) -> Result<Vec<Vec<String>>> {
    control.begin("relating terms", phrases.len())?;
    let of = |search: &mut retrieval::Search, phrase: &String| {
        control.advance(1)?;
        let senses = index.senses(phrase);
        let Some(&term) = senses.first() else { return Ok(Vec::new()) };
        let near = search.rough(index, &Example::of_term(index, term), &senses, count);
        Ok(near.into_iter().map(|term| index.name(term)).collect())
    };
    phrases.par_iter().with_min_len(64).map_init(|| retrieval::Search::new(index), of).collect()
}
