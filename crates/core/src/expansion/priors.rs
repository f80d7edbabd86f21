//! What a candidate is like by itself, and how that differs from the seeds.

use super::pool::Pool;
use crate::index::Index;
use crate::learn::Table;
use crate::terminology::Facts;

/// By row of the pool.
#[derive(Default)]
pub struct Priors(pub Vec<Facts>);

impl Priors {
    /// Describes the rows that the pool has gained.
    pub fn catch_up(&mut self, index: &Index, pool: &Pool) {
        let new = pool.rows[self.0.len()..].iter();
        self.0.extend(new.map(|example| Facts::new(index, &example.usage, &example.words)));
    }

    pub fn add_features(&self, index: &Index, pool: &Pool, table: &mut Table) {
        let (seeds, candidates) = (&self.0[pool.seeds.clone()], &self.0[pool.candidates()]);
        for (at, name) in Facts::names().enumerate() {
            let usual = seeds.iter().map(|facts| facts.values[at]).sum::<f32>() / seeds.len() as f32;
            let values = || candidates.iter().map(|facts| facts.values[at]);
            table.add("priors", name, values());
            table.add("habits", name, values().map(|value| (value - usual).abs()));
        }
        let seed_terms: Vec<_> = pool.rows[pool.seeds.clone()].iter().filter_map(|seed| seed.term).collect();
        let holds_seed = |facts: &Facts| f32::from(facts.parts.iter().flatten().any(|part| seed_terms.contains(part)));
        table.add("priors", "it holds a seed", candidates.iter().map(holds_seed));
        let is_in_seed =
            |row: usize| seeds.iter().flat_map(|seed| seed.parts).flatten().any(|it| Some(it) == pool.rows[row].term);
        table.add("priors", "a seed holds it", pool.candidates().map(|row| f32::from(is_in_seed(row))));
        let size = (index.token_count() as f32).ln();
        table.add("priors", "the size of the corpus", std::iter::repeat_n(size, candidates.len()));
    }
}
