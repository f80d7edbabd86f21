//! A sparse matrix of terms by features, weighted by positive pointwise mutual information.

use bytemuck::{Pod, Zeroable};
use rayon::prelude::*;

use crate::index::knobs::knob;
use crate::index::rows::{Rows, all_below};
use crate::store::{Decoder, Encoder, Stored};
use crate::{Control, Result};

/// Terms are shared among threads this many at a time.
const CHUNK: usize = 2048;
/// A weight is stored in steps of one over this.
const STEPS: f32 = 8.0;

/// A term's or a feature's number in 24 bits, above a weight in 8.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(transparent)]
pub struct Entry(u32);

impl Entry {
    pub fn new(id: u32, weight: f32) -> Self {
        Self(id << 8 | u32::from((weight * STEPS + 0.5) as u8))
    }

    pub fn id(self) -> u32 {
        self.0 >> 8
    }

    pub fn weight(self) -> f32 {
        f32::from(self.0 as u8) / STEPS
    }

    fn with_id(self, id: u32) -> Self {
        Self(id << 8 | self.0 & 0xFF)
    }
}

/// Features that only one term has are left out, since they match nothing.
#[derive(Debug, Default)]
pub struct Matrix {
    /// By feature: what it stands for, ascending.
    pub features: Vec<u32>,
    /// By term: its strongest features.
    pub rows: Rows<Entry>,
    /// By feature: the terms whose rows have it.
    pub columns: Rows<Entry>,
    /// By term: the length of its row as a vector.
    pub norms: Vec<f32>,
}

impl Matrix {
    /// `features` pushes one term's features, each as often as it is seen.
    pub fn build(
        name: &str,
        terms: usize,
        control: &Control,
        features: impl Fn(u32, &mut Vec<u32>) + Sync,
    ) -> Result<Self> {
        let t = std::time::Instant::now();
        let mut totals = vec![0f32; terms];
        let count = |(chunk, totals): (usize, &mut [f32])| {
            let (mut cells, mut seen) = (Vec::new(), Vec::new());
            for (term, total) in ((chunk * CHUNK) as u32..).zip(totals.iter_mut()) {
                seen.clear();
                features(term, &mut seen);
                seen.sort_unstable();
                *total = seen.len() as f32;
                let cell = |same: &[u32]| u64::from(same[0]) << 32 | u64::from(term) << 8 | same.len().min(255) as u64;
                cells.extend(seen.chunk_by(|a, b| a == b).map(cell));
            }
            control.advance(totals.len()).map(|()| cells)
        };
        let mut cells = totals.par_chunks_mut(CHUNK).enumerate().map(count).collect::<Result<Vec<_>>>()?.concat();
        crate::index::knobs::lap("  count", t);
        cells.par_sort_unstable();
        let raw = cells.len();
        let all: f32 = totals.iter().map(|&t| f64::from(t)).sum::<f64>() as f32;
        let k = |what: &str, default: f32| knob(&format!("{name}.{what}"), knob(what, default));
        let (tf, shift, keep, pw) = (k("tf", 1.0), k("shift", 0.0), k("keep", 400.0) as usize, k("pw", 1.0));
        let damp: Vec<f32> = (0..256).map(|c| (1.0 + c as f32).ln().powf(tf)).collect();
        let (mut features, mut columns) = (Vec::new(), Rows::default());
        for column in cells.chunk_by(|a, b| a >> 32 == b >> 32).filter(|column| column.len() > 1) {
            let total: f32 = column.iter().map(|&cell| f32::from(cell as u8)).sum();
            features.push((column[0] >> 32) as u32);
            columns.push(column.iter().filter_map(|&cell| {
                let (term, count) = (cell as u32 >> 8, f32::from(cell as u8));
                let pmi = (count * all / (totals[term as usize] * total)).ln() - shift;
                (pmi > 0.1).then(|| Entry::new(term, pmi.powf(pw) * damp[count as usize]))
            }));
        }
        drop(cells);
        let transpose = |rows: &Rows<Entry>, count| {
            Rows::group(count, || rows.pairs().map(|(row, entry)| (entry.id(), entry.with_id(row))))
        };
        let full = transpose(&columns, terms);
        let (mut rows, mut norms, mut row) = (Rows::default(), Vec::new(), Vec::new());
        for term in 0..terms as u32 {
            row.clear();
            row.extend_from_slice(full.get(term));
            if row.len() > keep {
                row.select_nth_unstable_by_key(keep, |entry| std::cmp::Reverse(entry.0.rotate_right(8)));
                row.truncate(keep);
            }
            norms.push(row.iter().map(|entry| entry.weight().powi(2)).sum::<f32>().sqrt());
            rows.push(row.iter().copied());
        }
        let columns = transpose(&rows, features.len());
        crate::index::knobs::lap(
            &format!("{name} raw {raw} kept {} features {}", rows.values().len(), features.len()),
            t,
        );
        Ok(Self { features, rows, columns, norms })
    }

    /// A term's features, with weights of unit length together.
    pub fn unit_row(&self, term: u32) -> impl Iterator<Item = (u32, f32)> {
        self.rows.get(term).iter().map(move |entry| (entry.id(), entry.weight() / self.norms[term as usize]))
    }

    /// The row of something that is not a term, from its features as often as each was seen.
    pub fn row_of(&self, mut seen: Vec<u32>) -> Vec<Entry> {
        seen.sort_unstable();
        let entry = |same: &[u32]| {
            let feature = self.features.binary_search(&same[0]).ok()? as u32;
            let rarity = (self.rows.count() as f32 / (1 + self.columns.get(feature).len()) as f32).ln();
            Some(Entry::new(feature, (same.len() as f32).ln_1p() * rarity))
        };
        seen.chunk_by(|a, b| a == b).filter_map(entry).collect()
    }
}

impl Stored for Matrix {
    fn encode(&self, out: &mut Encoder) -> Result<()> {
        out.slice(&self.features)?;
        self.rows.encode(out)?;
        self.columns.encode(out)?;
        out.slice(&self.norms)
    }

    fn decode(input: &mut Decoder) -> Result<Self> {
        let it = Self {
            features: input.vec()?,
            rows: Rows::decode(input)?,
            columns: Rows::decode(input)?,
            norms: input.vec()?,
        };
        let within = |rows: &Rows<Entry>, count| all_below(rows.values().iter().map(|entry| entry.id()), count);
        input.require(
            (it.rows.count(), it.columns.count()) == (it.norms.len(), it.features.len())
                && within(&it.rows, it.features.len())
                && within(&it.columns, it.rows.count()),
        )?;
        Ok(it)
    }
}
