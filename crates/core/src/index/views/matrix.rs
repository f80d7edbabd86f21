//! A sparse matrix of terms by features, weighted by positive pointwise mutual information.

use bytemuck::{Pod, Zeroable};
use rayon::prelude::*;

use super::View;
use super::counter::Counter;
use crate::index::polling::Polling;
use crate::index::rows::{Rows, all_below};
use crate::store::{Decoder, Encoder, Stored};
use crate::{Control, Result};

/// A weight is stored in steps of one over this.
const STEPS: f32 = 8.0;
/// Added to the length of a row, so that one chance match does not make two rare terms alike.
pub const SHRINKAGE: f32 = 10.0;
/// Added to the total of all counts, so that what every term of a tiny corpus shares still counts.
const UNSEEN: f32 = 200.0;
/// The weight in [`View::Syntax`] of a probability of 1.
const CERTAINTY: f32 = 30.0;
/// The most features kept of one term.
const MAX_ROW: usize = 400;

/// A feature of more terms than this says too little about any of them to search by.
fn max_column(view: View) -> u32 {
    match view {
        View::Syntax => 0,
        View::Slots => 30,
        View::Words | View::Shape => 1000,
        View::Neighbours | View::Lists | View::Documents | View::Labels => u32::MAX,
    }
}

/// A term's or a feature's number in 24 bits, above a count or a weight in 8.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(transparent)]
pub struct Entry(u32);

impl Entry {
    pub fn new(id: u32, level: u8) -> Self {
        Self(id << 8 | u32::from(level))
    }

    fn weighted(id: u32, weight: f32) -> Self {
        Self::new(id, (weight * STEPS + 0.5) as u8)
    }

    pub fn id(self) -> u32 {
        self.0 >> 8
    }

    pub fn level(self) -> u8 {
        self.0 as u8
    }

    pub fn weight(self) -> f32 {
        f32::from(self.level()) / STEPS
    }
}

/// The length of a row as a vector.
pub fn length(row: &[Entry]) -> f32 {
    (row.iter().map(|entry| u32::from(entry.level()).pow(2) as f32).sum::<f32>()).sqrt() / STEPS
}

/// Features that only one term has are left out, since they match nothing.
#[derive(Debug)]
pub struct Matrix {
    /// By feature: what it stands for, ascending.
    pub features: Vec<u32>,
    /// By term: its strongest features.
    pub rows: Rows<Entry>,
    /// By feature: the terms whose rows have it, with its share of each row's length. Empty if they are too many.
    pub columns: Rows<Entry>,
}

impl Matrix {
    /// `counts` are runs of consecutive terms, with each term's features and how often it has them.
    pub fn new(view: View, counts: Vec<Rows<Entry>>, control: &Control) -> Result<Self> {
        let (mut size, mut all) = (0, 0);
        for rows in &counts {
            control.check()?;
            size = rows.values().iter().fold(size, |size, entry| size.max(entry.id() as usize + 1));
            all += rows.values().iter().map(|entry| u64::from(entry.level())).sum::<u64>();
        }
        // Twice a feature's total count, plus 1 once a second term has it; later, its number from 1.
        let mut table = vec![0u32; size];
        for rows in &counts {
            control.check()?;
            for entry in rows.values() {
                let total = &mut table[entry.id() as usize];
                *total = total.saturating_add(2 * u32::from(entry.level())) | u32::from(*total > 0);
            }
        }
        let all = all as f32 + UNSEEN;
        let (mut features, mut surprisals) = (Vec::new(), Vec::new());
        for (feature, total) in (0..).zip(&mut table).filter(|(_, total)| **total > 0) {
            if *total & 1 == 1 {
                features.push(feature);
                surprisals.push((all / (*total >> 1) as f32).ln());
            }
            *total = if *total & 1 == 1 { features.len() as u32 } else { 0 };
        }

        let logs: Vec<(f32, f32)> = (0..=u8::MAX).map(f32::from).map(|count| (count.ln(), count.ln_1p())).collect();
        let weigh = |counts: Rows<Entry>| {
            let (mut rows, mut row) = (Rows::default(), Vec::new());
            for counts in counts.iter() {
                let total = counts.iter().map(|entry| u32::from(entry.level())).sum::<u32>() as f32;
                let log_total = total.ln();
                row.clear();
                row.extend(counts.iter().filter_map(|entry| {
                    let feature = table[entry.id() as usize].checked_sub(1)?;
                    let (log_count, confidence) = logs[usize::from(entry.level())];
                    let pmi = log_count - log_total + surprisals[feature as usize];
                    let share = || f32::from(entry.level()) / total;
                    let weight = if view == View::Syntax { CERTAINTY * share().sqrt() } else { pmi * confidence };
                    (weight * STEPS >= 1.0).then(|| Entry::weighted(feature, weight))
                }));
                if row.len() > MAX_ROW {
                    row.select_nth_unstable_by_key(MAX_ROW, |entry| std::cmp::Reverse((entry.level(), entry.id())));
                    row.truncate(MAX_ROW);
                }
                rows.push(row.iter().copied());
            }
            control.advance(counts.count()).map(|()| rows)
        };
        let rows = Rows::concat(counts.into_par_iter().map(weigh).collect::<Result<_>>()?, control)?;
        let columns = columns(&rows, features.len(), max_column(view), control)?;
        Ok(Self { features, rows, columns })
    }

    /// A term's features, with weights of about unit length together.
    pub fn unit_row(&self, term: u32) -> impl Iterator<Item = (u32, f32)> {
        let (row, scale) = (self.rows.get(term), 1.0 / (length(self.rows.get(term)) + SHRINKAGE));
        row.iter().map(move |entry| (entry.id(), entry.weight() * scale))
    }

    /// The row of something that is not a term, from its features as often as each was seen.
    pub fn row_of(&self, seen: &[u32]) -> Vec<Entry> {
        let entry = |counted: &Entry| {
            let feature = self.features.binary_search(&counted.id()).ok()? as u32;
            let holders = Some(self.columns.get(feature).len()).filter(|&count| count > 0);
            let rarity = holders.map_or(1.0, |count| (self.rows.count() as f32 / count as f32).ln() / 2.0);
            Some(Entry::weighted(feature, f32::from(counted.level()).ln_1p() * rarity))
        };
        Counter::default().count(seen).iter().filter_map(entry).collect()
    }
}

fn columns(rows: &Rows<Entry>, features: usize, most: u32, control: &Control) -> Result<Rows<Entry>> {
    let mut sizes = vec![0; features];
    rows.iter().for_each_polling(control, |row| row.iter().for_each(|entry| sizes[entry.id() as usize] += 1))?;
    let is_kept: Vec<bool> = sizes.iter().map(|&size| size <= most).collect();
    sizes.iter_mut().filter(|size| **size > most).for_each(|size| *size = 0);
    // A view may keep no cell of a million rows, and then `fill` has nothing to poll by.
    let cells = (0..).zip(rows.iter()).take_while(|_| control.check().is_ok()).flat_map(|(term, row)| {
        let scale = 255.0 / (length(row) + SHRINKAGE);
        let kept = row.iter().filter(|entry| is_kept[entry.id() as usize]);
        kept.map(move |entry| (entry.id(), Entry::new(term, (entry.weight() * scale + 1.0) as u8)))
    });
    let columns = Rows::fill(sizes, cells, control)?;
    control.check().map(|()| columns)
}

impl Stored for Matrix {
    fn encode(&self, out: &mut Encoder) -> Result<()> {
        out.slice(&self.features)?;
        self.rows.encode(out)?;
        self.columns.encode(out)
    }

    fn decode(input: &mut Decoder) -> Result<Self> {
        let it = Self { features: input.vec()?, rows: Rows::decode(input)?, columns: Rows::decode(input)? };
        let within = |rows: &Rows<Entry>, count| all_below(rows.values().iter().map(|entry| entry.id()), count);
        input.require(
            it.columns.count() == it.features.len()
                && within(&it.rows, it.features.len())
                && within(&it.columns, it.rows.count()),
        )?;
        Ok(it)
    }
}
