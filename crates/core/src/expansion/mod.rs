//! Set expansion over an [`Index`]: gather candidates, rank them, fold their variants, and find where the class ends.

mod example;
mod members;
mod naming;
mod pool;
mod rank;

use rayon::prelude::*;

use crate::index::knobs::knob;
use crate::index::{Index, Passage};
use crate::{Control, Result};
use example::Example;
use pool::Pool;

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
    let (seeds, not) = (example::resolve(index, &query.seeds), example::resolve(index, &query.not));
    let phrases = query.seeds.iter().chain(&query.not).zip(seeds.iter().chain(&not)).enumerate();
    let missing = phrases.filter(|(_, (_, example))| example.is_none()).map(|(position, (phrase, _))| {
        control.check().map(|()| Missing { position, suggestions: index.near_spellings(phrase) })
    });
    let missing = missing.collect::<Result<_>>()?;
    let seeds: Vec<&Example> = seeds.iter().flatten().collect();
    if seeds.is_empty() || query.top == Some(0) {
        return Ok(Expansion { missing, ..Expansion::default() });
    }
    let examples: Vec<&Example> = seeds.iter().copied().chain(not.iter().flatten()).collect();
    let candidates = pool::candidates(index, &seeds, knob("pool", 500.0) as usize, knob("budget", 30000.0) as usize);
    let pool = Pool::new(index, &examples, &candidates);
    let scores = rank::rank(index, &pool, seeds.len(), examples.len() - seeds.len());
    let mut ranked: Vec<(u32, f32)> = candidates
        .iter()
        .copied()
        .zip(scores[examples.len()..].iter().map(|score| 1.0 / (1.0 + (-score / 4.0).exp())))
        .collect();
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
    let known: Vec<u32> = examples.iter().filter_map(|example| example.term).collect();
    let groups = members::fold(index, &known, ranked.into_iter(), query.top.unwrap_or(50));
    let class: Vec<u32> =
        seeds.iter().filter_map(|seed| seed.term).chain(groups.iter().take(20).map(|group| group.terms[0])).collect();
    let name = naming::class_label(index, &class).map(|label| naming::plural(index, label));
    let class = class.into_iter().collect();
    let members = groups.iter().map(|group| members::describe(index, group, &class, query.evidence)).collect();
    Ok(Expansion { members, name, missing })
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
        let ranked = pool::candidates(index, &[&Example::of_term(index, term)], 2 * count + senses.len(), 1500);
        let groups = members::fold(index, &[term], ranked.into_iter().map(|term| (term, 0.0)), count);
        Ok(groups.iter().map(|group| index.lexicon.name(group.terms[0]).into()).collect())
    };
    phrases.par_iter().map(of).collect()
}
