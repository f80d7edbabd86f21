//! The mean of a few networks with two hidden layers each.
//!
//! Sums run in a fixed order and no multiplication is fused with an addition, so every processor gives the same bits.

// Loops over fixed-width rows go by index: `zip` hides their length from the optimiser unless it happens to be inlined.
#![allow(clippy::needless_range_loop)]

use super::Table;
use crate::simd::vectorised;
use crate::store::{Decoder, Encoder, Stored};
use crate::text::Strings;
use crate::{BadInput, Result};

/// The units of each hidden layer.
pub(super) const WIDTH: usize = 32;
/// A standardised input is cut off here, so that a value unlike any in training cannot take over.
const MAX_INPUT: f32 = 5.0;

pub(super) type Row = [f32; WIDTH];

/// One network's weights, in rows: one for each input and a bias, one for each first unit and a bias, the output's
/// weights, and a last row that starts with the output's bias.
#[derive(Clone, Debug)]
pub(super) struct Member(pub Vec<Row>);

/// What a member computed for one row.
#[derive(Clone, Copy)]
pub(super) struct Pass {
    pub hidden: [Row; 2],
    pub output: f32,
}

impl Member {
    pub fn row_count(inputs: usize) -> usize {
        inputs + WIDTH + 4
    }

    #[inline(always)]
    pub fn forward(&self, inputs: &[f32]) -> Pass {
        let (first, rest) = self.0.split_at(inputs.len() + 1);
        let one = layer(first, inputs);
        let two = layer(&rest[..=WIDTH], &one);
        Pass { hidden: [one, two], output: dot(&two, &rest[WIDTH + 1]) + rest[WIDTH + 2][0] }
    }
}

/// `weights` has a row for each input, and then the biases.
#[inline(always)]
fn layer(weights: &[Row], inputs: &[f32]) -> Row {
    // Two sums, so that each addition need not wait for the last.
    let (mut sums, mut others) = (weights[inputs.len()], [0.0; WIDTH]);
    let (pairs, rest) = inputs.as_chunks::<2>();
    for (rows, pair) in weights.as_chunks::<2>().0.iter().zip(pairs) {
        add_scaled(&mut sums, &rows[0], pair[0]);
        add_scaled(&mut others, &rows[1], pair[1]);
    }
    rest.iter().for_each(|&last| add_scaled(&mut sums, &weights[inputs.len() - 1], last));
    for unit in 0..WIDTH {
        sums[unit] = (sums[unit] + others[unit]).max(0.0);
    }
    sums
}

#[inline(always)]
pub(super) fn add_scaled(sums: &mut Row, row: &Row, scale: f32) {
    for unit in 0..WIDTH {
        sums[unit] += scale * row[unit];
    }
}

#[inline(always)]
pub(super) fn dot(a: &Row, b: &Row) -> f32 {
    let mut lanes = [0.0; 8];
    for unit in 0..WIDTH {
        lanes[unit % 8] += a[unit] * b[unit];
    }
    lanes.iter().sum()
}

/// Maps a row of features to log-odds.
#[derive(Clone, Debug)]
pub struct Network {
    pub(super) names: Strings,
    /// By feature: its mean, and one over its deviation, which is 0 for a feature that is not used.
    pub(super) scales: Vec<[f32; 2]>,
    /// Never empty.
    pub(super) members: Vec<Member>,
}

#[inline(always)]
pub(super) fn standardise(value: f32, [mean, scale]: [f32; 2]) -> f32 {
    ((value - mean) * scale).clamp(-MAX_INPUT, MAX_INPUT)
}

impl Network {
    /// Fails unless the table has the features that the network was fitted on.
    pub fn check(&self, table: &Table) -> Result<()> {
        if table.names().eq(self.names.iter()) { Ok(()) } else { Err(BadInput::OtherFeatures.into()) }
    }

    /// The log-odds of each row of a table that has been [`check`](Self::check)ed.
    pub fn score(&self, table: &Table) -> Vec<f32> {
        let width = self.scales.len();
        let mut rows = vec![0.0; width * table.row_count()];
        for (at, (column, &scale)) in table.columns.iter().zip(&self.scales).enumerate() {
            let cells = rows.iter_mut().skip(at).step_by(width).zip(&column.values);
            cells.for_each(|(cell, &value)| *cell = standardise(value, scale));
        }
        vectorised(
            #[inline(always)]
            || {
                let mut scores = vec![0.0; table.row_count()];
                for member in &self.members {
                    for (score, inputs) in scores.iter_mut().zip(rows.chunks(width)) {
                        *score += member.forward(inputs).output / self.members.len() as f32;
                    }
                }
                scores
            },
        )
    }

    /// For each of some rows and each kind of evidence, the most first: how far its log-odds fall when that evidence
    /// is replaced by its mean over the table.
    pub fn explain(&self, table: &Table, rows: &[usize]) -> Vec<Vec<(&'static str, f32)>> {
        let own = table.select(rows);
        let (scores, mut reasons) = (self.score(&own), vec![Vec::new(); rows.len()]);
        for evidence in table.evidence() {
            let mut without = own.clone();
            let pairs =
                without.columns.iter_mut().zip(&table.columns).filter(|(column, _)| column.evidence == evidence);
            pairs.for_each(|(column, all)| column.values.fill(all.mean()));
            for ((reasons, score), other) in reasons.iter_mut().zip(&scores).zip(self.score(&without)) {
                reasons.push((evidence, score - other));
            }
        }
        reasons.iter_mut().for_each(|reasons| reasons.sort_by(|a, b| b.1.total_cmp(&a.1)));
        reasons
    }
}

impl Stored for Network {
    fn encode(&self, out: &mut Encoder) -> Result<()> {
        self.names.encode(out)?;
        out.slice(&self.scales)?;
        out.slice(&self.members.iter().flat_map(|member| &member.0).copied().collect::<Vec<_>>())
    }

    fn decode(input: &mut Decoder) -> Result<Self> {
        let (names, scales, rows) = (Strings::decode(input)?, input.vec::<[f32; 2]>()?, input.vec::<Row>()?);
        let size = Member::row_count(scales.len());
        let is_finite = rows.as_flattened().iter().chain(scales.as_flattened()).all(|value| value.is_finite());
        input.require(is_finite && !names.is_empty() && names.len() == scales.len())?;
        input.require(!rows.is_empty() && rows.len().is_multiple_of(size))?;
        Ok(Self { names, scales, members: rows.chunks(size).map(|rows| Member(rows.to_vec())).collect() })
    }
}
