//! Counts hundreds of millions of 64-bit keys, most of them rare, in little memory.
//!
//! A first pass adds the keys into a sketch of one-byte cells, which can only overestimate. A second counts exactly
//! those whose cell reached the floor. Both are split into shards that threads update in batches, so that a batch
//! takes one lock and stays within one part of memory.

use std::hint::select_unpredictable;
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::counts::Filter;
use super::dataset::{Dataset, Instance};
use super::id_map::{ABSENT, scramble, sift};
use super::matcher::Scratch;
use super::workers::share;
use crate::{Control, Result};

const SHARDS: usize = 256;
const BATCH: usize = 1024;
/// Sentences in a task.
const TASK: usize = 256;
const CELLS_PER_SENTENCE: usize = 64;
/// Holds the sketch to 512 MB.
const MAX_CELLS_PER_SHARD: usize = 1 << 21;

/// Keys on their way to a shard, each with its sentence.
type Batch = Vec<(u64, u32)>;

/// What is known of a key.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub counts: [u32; 2],
    /// The first sentence that holds it, numbered through both sets.
    pub witness: u32,
}

struct Shard {
    /// A power of two of saturating counters.
    sketch: Vec<u8>,
    entries: FxHashMap<u64, Entry>,
}

impl Shard {
    fn cell(&mut self, key: u64) -> &mut u8 {
        let index = (scramble(key) >> 24) as usize & (self.sketch.len() - 1);
        &mut self.sketch[index]
    }
}

/// The instance numbered `sentence` through both sets.
pub(super) fn instance(sets: [&Dataset; 2], sentence: usize) -> Instance<'_> {
    sentence.checked_sub(sets[0].len()).map_or_else(|| sets[0].get(sentence), |index| sets[1].get(index))
}

/// The keys that pass `filter`, in no fixed order. `keys` appends those of a sentence, each once.
pub(super) fn count(
    stage: &'static str,
    sets: [&Dataset; 2],
    filter: Filter,
    keys: impl Fn(Instance, &mut Scratch, &mut Vec<u64>) + Sync,
    control: &Control,
) -> Result<Vec<(u64, Entry)>> {
    let sentences = sets[0].len() + sets[1].len();
    let sketched = filter.floor() > 1;
    let floor = if sketched { filter.floor().min(u8::MAX.into()) as u8 } else { 0 };
    let cells = if sketched { (sentences * CELLS_PER_SENTENCE / SHARDS).next_power_of_two() } else { 1 };
    let shard = |_| Mutex::new(Shard { sketch: vec![0; cells.min(MAX_CELLS_PER_SHARD)], entries: Default::default() });
    let shards: Vec<_> = (0..SHARDS).map(shard).collect();
    control.begin(stage, sentences * (1 + usize::from(sketched)))?;

    let pass = |update: &(dyn Fn(&mut Shard, &mut Batch) + Sync)| -> Result<()> {
        let flush = |shard: usize, batch: &mut Batch| {
            update(&mut shards[shard].lock().unwrap_or_else(PoisonError::into_inner), batch);
            batch.clear();
        };
        let state = || (Scratch::default(), Vec::new(), vec![Vec::new(); SHARDS]);
        let states = share(sentences.div_ceil(TASK), state, |(scratch, found, batches), task| {
            let range = task * TASK..sentences.min((task + 1) * TASK);
            for sentence in range.clone() {
                control.check()?;
                keys(instance(sets, sentence), scratch, found);
                for key in found.drain(..) {
                    let shard = (scramble(key) >> (u64::BITS - SHARDS.ilog2())) as usize;
                    batches[shard].push((key, sentence as u32));
                    if batches[shard].len() == BATCH {
                        flush(shard, &mut batches[shard]);
                    }
                }
            }
            control.advance(range.len())
        })?;
        states.into_par_iter().for_each(|(.., mut batches)| {
            batches.iter_mut().enumerate().for_each(|(shard, batch)| flush(shard, batch));
        });
        Ok(())
    };

    if sketched {
        pass(&|shard, batch| {
            for &(key, _) in batch.iter() {
                let cell = shard.cell(key);
                *cell = cell.saturating_add(1);
            }
        })?;
    }
    pass(&|shard, batch| {
        for (key, sentence) in batch.iter_mut() {
            *sentence = select_unpredictable(*shard.cell(*key) >= floor, *sentence, ABSENT);
        }
        sift(batch, |&(_, sentence)| sentence != ABSENT);
        for &(key, sentence) in batch.iter() {
            let entry = shard.entries.entry(key).or_insert(Entry { counts: [0; 2], witness: sentence });
            entry.counts[usize::from(sentence as usize >= sets[0].len())] += 1;
            entry.witness = entry.witness.min(sentence);
        }
    })?;
    let entries = |shard: Mutex<Shard>| shard.into_inner().unwrap_or_else(PoisonError::into_inner).entries;
    Ok(shards.into_par_iter().flat_map_iter(entries).filter(|(_, entry)| filter.is_emerging(entry.counts)).collect())
}
