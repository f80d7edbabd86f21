//! Set expansion over an [`Index`]: gather candidates, rank them, fold their variants, and find where the class ends.

mod candidates;
mod example;
mod likeness;
mod members;
mod naming;
mod pool;
mod priors;
mod rank;
mod signal;

use rayon::prelude::*;

pub use signal::Signal;

use crate::index::{Index, Passage, View};
use crate::{Control, Result};
use candidates::candidates;
use example::Example;
use pool::Pool;

/// How many candidates are ranked at least, and how many cells of each view are read to find one.
const POOL: usize = 700;
const CELLS_A_CANDIDATE: usize = 50;
/// How many of the best members name the class and vouch for evidence.
const EXEMPLARS: usize = 20;
/// The cells of each view that are read to find one term's relatives.
const RELATED_BUDGET: usize = 1000;

/// A request for the rest of a class. Terms are normalised as tokens are.
#[derive(Clone, Debug, Default)]
pub struct Query {
    pub seeds: Vec<String>,
    /// Members of neighbouring classes.
    pub not: Vec<String>,
    /// Without it, the list ends where the class does.
    pub top: Option<usize>,
    /// The most passages for each member.
    pub evidence: usize,
    pub omit: Vec<Signal>,
}

#[derive(Clone, Debug)]
pub struct Member {
    pub term: String,
    /// From 0 to 1.
    pub score: f32,
    pub variants: Vec<String>,
    pub evidence: Vec<Passage>,
}

/// A term of the query that the corpus lacks.
#[derive(Clone, Debug)]
pub struct Missing {
    /// Its position among the seeds and then the counter-examples.
    pub position: usize,
    pub suggestions: Vec<String>,
}

#[derive(Clone, Debug, Default)]
pub struct Expansion {
    /// Best first.
    pub members: Vec<Member>,
    /// What the corpus calls the class.
    pub name: Option<String>,
    pub missing: Vec<Missing>,
}

/// Answers each query, on every core.
pub fn expand_all(index: &Index, queries: &[Query], control: &Control) -> Result<Vec<Expansion>> {
    control.begin("expanding", queries.len())?;
    queries
        .par_iter()
        .map(|query| expand(index, query, control).and_then(|it| control.advance(1).map(|()| it)))
        .collect()
}

fn expand(index: &Index, query: &Query, control: &Control) -> Result<Expansion> {
    let (seeds, not) = (example::resolve(index, &query.seeds, control)?, example::resolve(index, &query.not, control)?);
    let phrases = query.seeds.iter().chain(&query.not).zip(seeds.iter().chain(&not)).enumerate();
    let missing = phrases.filter(|(_, (_, example))| example.is_none()).map(|(position, (phrase, _))| {
        control.check().map(|()| Missing { position, suggestions: index.near_spellings(phrase) })
    });
    let missing = missing.collect::<Result<_>>()?;
    let [seeds, rivals] = [&seeds, &not].map(|examples| example::distinct(examples));
    if seeds.is_empty() || query.top == Some(0) {
        return Ok(Expansion { missing, ..Expansion::default() });
    }

    let views: Vec<View> = View::ALL.into_iter().filter(|&view| !query.omit.contains(&Signal::View(view))).collect();
    let size = POOL.max(query.top.unwrap_or(0).saturating_mul(2)).saturating_add(2 * seeds.len());
    let near = |examples: &[&Example], size: usize| {
        candidates(index, examples, &views, size, size.saturating_mul(CELLS_A_CANDIDATE))
    };
    let mut terms = [near(&seeds, size), near(&rivals, POOL / 5)].concat();
    terms.retain(|term| !seeds.iter().chain(&rivals).any(|example| example.parts.contains(term)));
    let pool = Pool::new(index, &seeds, &rivals, &terms);
    let ranked = rank::rank(index, &pool, &views, &query.omit, control)?;

    let given: Vec<u32> = pool.terms[..pool.candidates.start].iter().flatten().copied().collect();
    let likely = || ranked.iter().copied().take_while(|&(_, chance)| chance >= 0.5);
    let best = likely().take(EXEMPLARS).map(|(term, _)| term);
    let exemplars: Vec<u32> = seeds.iter().filter_map(|seed| seed.term).chain(best).collect();
    let certain = seeds.iter().filter_map(|seed| seed.term).count();
    let label = naming::class_label(index, &exemplars, certain, pool.thinness > 0.0);
    let listed = &ranked[..if query.top.is_some() { ranked.len() } else { likely().count() }];
    let groups = members::fold(index, &given, label, listed, query.top.unwrap_or(usize::MAX));
    let exemplars = exemplars.into_iter().collect();
    let describe = |group| control.check().map(|()| members::describe(index, group, &exemplars, query.evidence));
    let members = groups.iter().map(describe).collect::<Result<_>>()?;
    Ok(Expansion { members, name: label.map(|label| naming::class_name(index, label)), missing })
}

/// For each phrase, the `count` terms most like it; none for a phrase that is no term.
pub fn related(index: &Index, phrases: &[String], count: usize, control: &Control) -> Result<Vec<Vec<String>>> {
    control.begin("relating terms", phrases.len())?;
    let of = |phrase: &String| {
        control.advance(1)?;
        let senses = index.senses(phrase);
        let Some(&term) = senses.iter().max_by_key(|&&term| index.lexicon.term(term).frequency) else {
            return Ok(Vec::new());
        };
        let near =
            candidates(index, &[&Example::of_term(index, term)], &View::ALL, count.saturating_add(3), RELATED_BUDGET);
        let groups =
            members::fold(index, &[term], None, &Vec::from_iter(near.into_iter().map(|term| (term, 0.0))), count);
        Ok(groups.iter().map(|group| index.lexicon.name(group.terms[0]).into()).collect())
    };
    phrases.par_iter().map(of).collect()
}
