//! Finds the terms of a corpus. Each stage joins some units into one, on the counts that the last stage left.

mod compounds;
mod connectors;
mod forms;
mod marks;
mod names;
mod short_forms;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

pub(super) use forms::{Case, Forms, extend};

use super::grammar::Role;
use super::polling::Polling;
use super::text::{Block, Unit};
use crate::{Control, Result};

/// The corpus on its way from words to terms.
#[derive(Debug, Default)]
pub(super) struct Draft {
    pub forms: Forms,
    /// Whole blocks, a batch a shard: the unit of parallel work.
    pub shards: Vec<Vec<Unit>>,
    /// One for each [`Unit::BLOCK_END`]; `start` is not yet set.
    pub blocks: Vec<Block>,
    /// The titles of the documents.
    pub titles: FxHashSet<String>,
}

impl Draft {
    /// Runs every stage. `is_listed` says whether the corpus's function words are known.
    pub fn find_terms(&mut self, is_listed: bool, control: &Control) -> Result<()> {
        if !is_listed {
            self.find_function_words(control)?;
        }
        let stages = [marks::join, names::join, connectors::join, compounds::join, short_forms::resolve];
        control.begin("finding terms", stages.len())?;
        stages.iter().try_for_each(|stage| stage(self, control).and_then(|()| control.advance(1)))
    }

    /// In every language, the commonest short words are function words.
    fn find_function_words(&mut self, control: &Control) -> Result<()> {
        let counts = self.stem_counts(control)?;
        let common = (counts.iter().sum::<u32>() / 500).max(8);
        let Forms { all, keys, .. } = &mut self.forms;
        for form in all.iter_mut().filter(|form| form.role == Role::Content && form.case != Case::Name) {
            if counts[form.stem as usize] >= common && keys.strings().get(form.plain).chars().count() <= 4 {
                form.role = Role::Function;
            }
        }
        Ok(())
    }

    /// How often each form occurs.
    pub fn form_counts(&self, control: &Control) -> Result<Vec<u32>> {
        let share = self.shards.len().div_ceil(rayon::current_num_threads()).max(1);
        let count = |shards: &[Vec<Unit>]| {
            let mut counts = vec![0; self.forms.all.len()];
            for shard in shards {
                control.check()?;
                shard.iter().for_each(|unit| counts[unit.form() as usize] += 1);
            }
            Ok(counts)
        };
        let add = |a: Vec<u32>, b: Vec<u32>| Ok(a.iter().zip(b).map(|(a, b)| a + b).collect());
        self.shards.par_chunks(share).map(count).try_reduce_with(add).unwrap_or(Ok(Vec::new()))
    }

    /// How often each key occurs as a stem: without a capital, and with one.
    fn stem_counts_by_case(&self, control: &Control) -> Result<[Vec<u32>; 2]> {
        let mut counts = [(); 2].map(|()| vec![0; self.forms.keys.strings().len()]);
        for (form, count) in self.forms.all.iter().zip(self.form_counts(control)?) {
            counts[usize::from(form.case.is_capital())][form.stem as usize] += count;
        }
        Ok(counts)
    }

    fn stem_counts(&self, control: &Control) -> Result<Vec<u32>> {
        let [lower, capital] = self.stem_counts_by_case(control)?;
        Ok(lower.into_iter().zip(capital).map(|(lower, capital)| lower + capital).collect())
    }

    /// What `visit` finds in every sentence, in the order of the text.
    fn gather<T: Send>(&self, control: &Control, visit: impl Fn(&[Unit], &mut Vec<T>) + Sync) -> Result<Vec<T>> {
        let of_shard = |shard: &Vec<Unit>| {
            let mut found = Vec::new();
            shard.split(|unit| unit.is_boundary()).for_each(|sentence| visit(sentence, &mut found));
            control.check().map(|()| found)
        };
        let parts: Vec<Vec<T>> = self.shards.par_iter().map(of_shard).collect::<Result<_>>()?;
        let mut all = Vec::with_capacity(parts.iter().map(Vec::len).sum());
        parts.into_iter().try_for_each(|part| control.check().map(|()| all.extend(part)))?;
        Ok(all)
    }

    /// Walks each sentence, making one unit of as many as `length` says start at a position (at least 1).
    fn join(&mut self, control: &Control, length: impl Fn(&Forms, &[Unit], usize) -> usize + Sync) -> Result<()> {
        let find = |shard: &Vec<Unit>| {
            let (mut spans, mut offset) = (Vec::new(), 0);
            for sentence in shard.split(|unit| unit.is_boundary()) {
                let mut at = 0;
                while at + 1 < sentence.len() {
                    let length = length(&self.forms, sentence, at);
                    if length > 1 {
                        let exact = |hash, unit: &Unit| extend(hash, 2 * unit.form() + u32::from(unit.is_spaced()));
                        let hash = sentence[at + 1..at + length].iter().fold(extend(0, sentence[at].form()), exact);
                        spans.push((offset + at..offset + at + length, hash, 0));
                    }
                    at += length;
                }
                offset += sentence.len() + 1;
            }
            control.check().map(|()| spans)
        };
        let mut spans: Vec<_> = self.shards.par_iter().map(find).collect::<Result<_>>()?;
        let mut known = FxHashMap::default();
        for (shard, spans) in self.shards.iter().zip(&mut spans) {
            control.check()?;
            for (span, hash, form) in spans {
                *form = *known.entry(*hash).or_insert_with(|| self.forms.phrase(&shard[span.clone()]));
            }
        }
        self.shards.par_iter_mut().zip(spans).try_for_each(|(shard, spans)| {
            let (mut read, mut written) = (0, 0);
            for (span, _, form) in spans {
                shard.copy_within(read..=span.start, written);
                written += span.start + 1 - read;
                shard[written - 1] = shard[written - 1].with_form(form);
                read = span.end;
            }
            shard.drain(written..read);
            control.check()
        })
    }
}

/// How often each hash occurs. The hashes are dealt into one table a thread.
fn tally<T: Sync>(
    items: &[T],
    hash: impl Fn(&T) -> u64 + Sync,
    control: &Control,
) -> Result<impl Fn(u64) -> u32 + Sync> {
    let tables = rayon::current_num_threads().next_power_of_two();
    let table_of = move |hash: u64| (hash >> 40) as usize & (tables - 1);
    let count = |table: usize| {
        let mut counts = FxHashMap::<u64, u32>::default();
        items
            .iter()
            .map(&hash)
            .filter(|&hash| table_of(hash) == table)
            .for_each_polling(control, |hash| *counts.entry(hash).or_default() += 1)?;
        Ok(counts)
    };
    let counts: Vec<_> = (0..tables).into_par_iter().map(count).collect::<Result<_>>()?;
    Ok(move |hash: u64| counts[table_of(hash)].get(&hash).copied().unwrap_or(0))
}
