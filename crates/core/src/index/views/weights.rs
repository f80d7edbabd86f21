//! Weighs a term's features by positive pointwise mutual information.

use rayon::prelude::*;

use super::features::Reader;
use super::profile::{Cell, View};
use crate::store::{Array, Decoder, Encoder, Stored};
use crate::{Control, Result};

/// Terms are shared among threads this many at a time.
pub const CHUNK: usize = 256;
/// Totals are estimated from evenly spread terms, so that about this many mentions are read.
const SAMPLE_MENTIONS: usize = 500_000;
const MAX_TABLE_BITS: u32 = 21;
/// A total is stored as this many steps for each factor of e.
const STEPS: f32 = 14.0;
/// Added to the total of a view, so that what every term of a tiny corpus shares still counts.
const UNSEEN: f32 = 200.0;
/// The weight in [`View::Syntax`] of a probability of 1.
const CERTAINTY: f32 = 28.0;

/// How common each feature is among terms.
#[derive(Debug)]
pub struct Totals {
    /// By hashed feature: 0 if at most one term was seen to have it, else 1 and the logarithm of its total in
    /// [`STEPS`]. The length is a power of two.
    table: Array<u8>,
    /// By view: the logarithm of the total of all its features.
    views: [f32; View::COUNT],
    /// 1 if every term was read, so that a feature with no total is known to match nothing.
    is_exact: u8,
}

fn slot(feature: u32, table_length: usize) -> usize {
    ((u64::from(feature.wrapping_mul(0x9E37_79B1)) * table_length as u64) >> 32) as usize
}

impl Totals {
    /// `read` reads a term's features, and `mentions` says from how many mentions each.
    pub fn new(
        mentions: impl ExactSizeIterator<Item = usize>,
        read: impl Fn(&mut Reader, usize) + Sync,
        control: &Control,
    ) -> Result<Self> {
        let (terms, all) = (mentions.len(), mentions.sum::<usize>());
        let stride = all.div_ceil(SAMPLE_MENTIONS).max(1);
        let length = (32 * all).next_power_of_two().clamp(1 << 12, 1 << MAX_TABLE_BITS);
        control.begin("counting contexts", terms.div_ceil(stride))?;
        // Each entry is twice a total, and 1 more once a second term has added to it. Sums do not depend on the order.
        let threads = rayon::current_num_threads().min(1 + terms / stride / CHUNK).min(8);
        let count = |thread: usize| {
            let (mut table, mut views, mut reader) = (vec![0u32; length], [0u64; View::COUNT], Reader::default());
            for (number, term) in (thread * stride..terms).step_by(stride * threads).enumerate() {
                if number % CHUNK == 0 {
                    control.advance(CHUNK)?;
                }
                read(&mut reader, term);
                for view in View::ALL {
                    for &(feature, count) in reader.count(view).iter() {
                        let total = &mut table[slot(feature, length)];
                        *total = add(*total, 2 * count);
                        views[view as usize] += u64::from(count);
                    }
                }
            }
            Result::Ok((table, views))
        };
        let join = |(mut table, views): (Vec<u32>, [u64; View::COUNT]),
                    (other, more): (Vec<u32>, [u64; View::COUNT])| {
            table.iter_mut().zip(other).for_each(|(total, other)| *total = add(*total, other));
            Ok((table, std::array::from_fn(|view| views[view] + more[view])))
        };
        let (table, views) =
            (0..threads).into_par_iter().map(count).try_reduce_with(join).transpose()?.unwrap_or_default();
        let level = |&total: &u32| if total & 1 == 0 { 0 } else { (1.5 + STEPS * ((total >> 1) as f32).ln()) as u8 };
        Ok(Self {
            table: table.par_iter().map(level).collect::<Vec<_>>().into(),
            views: views.map(|total| (total as f32 + UNSEEN).ln()),
            is_exact: u8::from(stride == 1),
        })
    }

    /// Replaces `cells` with the strongest of the features that have been read.
    pub fn weigh(&self, reader: &mut Reader, cells: &mut Vec<Cell>) {
        let (table, mut row) = (&*self.table, Vec::new());
        cells.clear();
        for view in View::ALL {
            let counted = reader.count(view);
            let total = counted.iter().map(|&(_, count)| count).sum::<u32>() as f32;
            let lift = self.views[view as usize] - total.ln();
            row.clear();
            row.extend(counted.iter().filter_map(|&(feature, count)| {
                let level = table[slot(feature, table.len())];
                let (log_count, confidence) = logarithms(count);
                let log_total = if level == 0 { log_count } else { f32::from(level - 1) / STEPS };
                let information = log_count + lift - log_total;
                let (weight, worth) = match view {
                    View::Syntax => (CERTAINTY * (count as f32 / total).sqrt(), count as f32),
                    _ => (information * confidence, information * count as f32),
                };
                let is_shared = level != 0 || self.is_exact == 0;
                (is_shared && weight > 0.1)
                    .then(|| (worth * if level == 0 { 0.5 } else { 1.0 }, Cell::new(feature, weight)))
            }));
            if row.len() > view.most() {
                row.select_nth_unstable_by(view.most(), |a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
                row.truncate(view.most());
            }
            cells.extend(row.iter().map(|&(_, cell)| cell));
        }
    }

    pub fn size(&self) -> usize {
        self.table.len()
    }
}

/// The sum of two entries of the table that is being counted.
fn add(a: u32, b: u32) -> u32 {
    (a & !1).saturating_add(b & !1) | (a | b) & 1 | u32::from(a > 0 && b > 0)
}

/// The logarithm of a count, and of one more.
#[inline(always)]
fn logarithms(count: u32) -> (f32, f32) {
    match count {
        1 => (0.0, std::f32::consts::LN_2),
        _ => ((count as f32).ln(), (count as f32).ln_1p()),
    }
}

impl Stored for Totals {
    fn encode(&self, out: &mut Encoder) -> Result<()> {
        self.table.encode(out)?;
        out.value(self.views)?;
        out.value(self.is_exact)
    }

    fn decode(input: &mut Decoder) -> Result<Self> {
        let totals = Self { table: Array::decode(input)?, views: input.value()?, is_exact: input.value()? };
        input.require(!totals.table.is_empty() && totals.views.iter().all(|total| total.is_finite()))?;
        Ok(totals)
    }
}
