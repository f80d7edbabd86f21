//! Fits a [`Network`] with Adam. The same groups and schedule give the same bytes on any number of threads.

#![allow(clippy::needless_range_loop)]

use fastrand::Rng;
use rayon::prelude::*;

use super::network::{Member, Pass, Row, WIDTH, add_scaled, dot, standardise};
use super::{Network, Table, logistic};
use crate::simd::vectorised;

/// Rows that are ranked against each other, such as the candidates of one query.
#[derive(Clone, Debug)]
pub struct Group {
    /// Row after row.
    values: Vec<f32>,
    /// By row: whether it is right, and for how many rows it stands.
    labels: Vec<(bool, f32)>,
    weight: f32,
}

impl Group {
    /// `rows` are rows of the table, each with whether it is right and for how many rows it stands.
    pub fn new(table: &Table, rows: &[(usize, bool, f32)], weight: f32) -> Self {
        let values = rows.iter().flat_map(|&(row, ..)| table.columns.iter().map(move |column| column.values[row]));
        Self {
            values: values.collect(),
            labels: rows.iter().map(|&(_, is_right, count)| (is_right, count)).collect(),
            weight,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Schedule {
    pub members: usize,
    pub epochs: usize,
    pub rate: f32,
    /// The share of a weight that a step of rate 1 would take off.
    pub decay: f32,
    /// The chance that a feature is hidden for one group, so that the network depends on no single one.
    pub dropout: f32,
    /// The weight of the loss that puts a group's right rows first, beside the one that calibrates each row.
    pub ranking: f32,
    /// Features whose names start or end with one of these are not used.
    pub without: Vec<String>,
}

const MOMENTUM: [f32; 2] = [0.9, 0.999];
/// Groups whose gradients make one step.
const BATCH: usize = 4;

/// `names` are those of the groups' features.
pub fn fit(names: &[String], groups: &[&Group], schedule: &Schedule) -> Network {
    let mut scales = scales(names.len(), groups);
    let is_unused =
        |name: &String| schedule.without.iter().any(|other| name.starts_with(other) || name.ends_with(other));
    names.iter().zip(&mut scales).filter(|(name, _)| is_unused(name)).for_each(|(_, scale)| scale[1] = 0.0);
    let train = |seed: usize| {
        vectorised(
            #[inline(always)]
            || train(&scales, groups, schedule, Rng::with_seed(seed as u64)),
        )
    };
    let members = (0..schedule.members).into_par_iter().map(train).collect();
    Network { names: names.iter().collect(), scales, members }
}

fn scales(width: usize, groups: &[&Group]) -> Vec<[f32; 2]> {
    let (mut sums, mut count) = (vec![[0f64; 2]; width], 0.0);
    for row in groups.iter().flat_map(|group| group.values.chunks(width)) {
        count += 1.0;
        for ([sum, squares], &value) in sums.iter_mut().zip(row) {
            *sum += f64::from(value);
            *squares += f64::from(value * value);
        }
    }
    let scale = |&[sum, squares]: &[f64; 2]| {
        let deviation = (squares / count - (sum / count).powi(2)).max(0.0).sqrt();
        [(sum / count) as f32, if deviation < 1e-4 { 0.0 } else { deviation.max(0.1).recip() as f32 }]
    };
    sums.iter().map(scale).collect()
}

#[inline(always)]
fn train(scales: &[[f32; 2]], groups: &[&Group], schedule: &Schedule, mut random: Rng) -> Member {
    let (width, size) = (scales.len(), Member::row_count(scales.len()));
    let spread = |row: usize| (if row <= width { 1.0 / width as f32 } else { 3.0 / WIDTH as f32 }).sqrt();
    let mut member =
        Member((0..size).map(|row| [(); WIDTH].map(|()| (2.0 * random.f32() - 1.0) * spread(row))).collect());
    let mut moments = vec![[[0.0; WIDTH]; 2]; size];
    let (mut gradient, mut inputs, mut passes) = (vec![[0.0; WIDTH]; size], Vec::new(), Vec::new());
    let mut order: Vec<&Group> = groups.to_vec();
    let (steps, mut step, mut forgotten) = (schedule.epochs * groups.len().div_ceil(BATCH), 0, [1.0f32; 2]);
    for _ in 0..schedule.epochs {
        random.shuffle(&mut order);
        for batch in order.chunks(BATCH) {
            gradient.fill([0.0; WIDTH]);
            for group in batch {
                let gain = |_| if random.f32() < schedule.dropout { 0.0 } else { (1.0 - schedule.dropout).recip() };
                let gains: Vec<f32> = (0..width).map(gain).collect();
                inputs.clone_from(&group.values);
                passes.clear();
                for row in inputs.chunks_mut(width) {
                    for at in 0..width {
                        row[at] = gains[at] * standardise(row[at], scales[at]);
                    }
                    passes.push(member.forward(row));
                }
                let errors = errors(group, &passes, schedule.ranking);
                for ((row, pass), error) in inputs.chunks(width).zip(&passes).zip(errors) {
                    backward(&member, row, pass, error * group.weight, &mut gradient);
                }
            }
            step += 1;
            forgotten = [0, 1].map(|at| forgotten[at] * MOMENTUM[at]);
            let rate = schedule.rate * (1.0 - step as f32 / (steps + 1) as f32);
            for ((weights, [mean, square]), gradient) in member.0.iter_mut().zip(&mut moments).zip(&gradient) {
                for unit in 0..WIDTH {
                    // The small terms keep a dead unit's numbers from becoming subnormal, which is slow.
                    mean[unit] += (1.0 - MOMENTUM[0]) * (gradient[unit] + 1e-12 - mean[unit]);
                    square[unit] += (1.0 - MOMENTUM[1]) * (gradient[unit] * gradient[unit] + 1e-12 - square[unit]);
                    let change = mean[unit] / (1.0 - forgotten[0]) / (square[unit] / (1.0 - forgotten[1])).sqrt();
                    weights[unit] -= rate * (change + schedule.decay * weights[unit]);
                }
            }
        }
    }
    member
}

/// The loss's derivative by each row's output: logistic for each row, and for the group pairwise, with the pairs near
/// the top counting most (Burges, 2010).
fn errors(group: &Group, passes: &[Pass], ranking: f32) -> Vec<f32> {
    const ROWS: f32 = 100.0;
    const DEPTH: usize = 60;
    let labels = &group.labels;
    let pointwise = |(pass, &(is_right, count)): (&Pass, &(bool, f32))| {
        count * (logistic(pass.output) - f32::from(is_right)) / ROWS
    };
    let mut errors: Vec<f32> = passes.iter().zip(labels).map(pointwise).collect();
    let order = super::best_first(&Vec::from_iter(passes.iter().map(|pass| pass.output)));
    let worth: Vec<f32> = (0..order.len()).map(|rank| (rank as f32 + 8.0).sqrt().recip()).collect();
    let odds: Vec<f32> = order.iter().map(|&row| passes[row].output.clamp(-30.0, 30.0).exp()).collect();
    let rights = labels.iter().filter(|(is_right, _)| *is_right).count();
    let scale = ranking / worth[..rights.min(DEPTH)].iter().sum::<f32>().max(1.0) / 10.0;
    for high in 0..order.len().min(DEPTH) {
        for low in (high + 1..order.len()).filter(|&low| labels[order[low]].0 != labels[order[high]].0) {
            let (right, wrong) = if labels[order[high]].0 { (high, low) } else { (low, high) };
            let pull = scale * (worth[high] - worth[low]) * odds[wrong] / (odds[wrong] + odds[right]);
            errors[order[right]] -= pull;
            errors[order[wrong]] += pull;
        }
    }
    errors
}

#[inline(always)]
fn backward(member: &Member, inputs: &[f32], pass: &Pass, error: f32, gradient: &mut [Row]) {
    let ([one, two], second) = (&pass.hidden, inputs.len() + 1);
    let (output, mut at_two, mut at_one) = (second + WIDTH + 1, [0.0; WIDTH], [0.0; WIDTH]);
    add_scaled(&mut gradient[output], two, error);
    gradient[output + 1][0] += error;
    for unit in 0..WIDTH {
        at_two[unit] = if two[unit] > 0.0 { error * member.0[output][unit] } else { 0.0 };
    }
    add_scaled(&mut gradient[second + WIDTH], &at_two, 1.0);
    for unit in (0..WIDTH).filter(|&unit| one[unit] > 0.0) {
        add_scaled(&mut gradient[second + unit], &at_two, one[unit]);
        at_one[unit] = dot(&at_two, &member.0[second + unit]);
    }
    add_scaled(&mut gradient[inputs.len()], &at_one, 1.0);
    for (row, &input) in gradient.iter_mut().zip(inputs) {
        add_scaled(row, &at_one, input);
    }
}
