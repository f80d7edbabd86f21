//! Dual coordinate descent with shrinking (Hsieh et al. 2008) for the L2-regularised squared hinge loss:
//!
//! ½ (|w|² + b²) + C Σ costᵢ max(0, 1 − yᵢ (w·xᵢ + b))²

use rayon::prelude::*;

use super::Rows;
use crate::mining::Lists;
use crate::{Control, Error, Result};

const MAX_EPOCHS: usize = 1000;
/// Rows between polls of the control, and in each term of a parallel sum.
const CHUNK: usize = 1 << 14;
/// How many rows ahead features are fetched into the cache.
const LOOKAHEAD: usize = 6;

/// How to train.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// The weight of the loss against the regulariser.
    pub c: f64,
    /// Training stops when the projected gradients span less than this, as with liblinear's `-e`; 0.1 is usual.
    pub tolerance: f64,
}

/// A linear classifier.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Model {
    /// One for each feature.
    pub weights: Vec<f32>,
    /// The margin of an empty row.
    pub bias: f32,
    /// The primal objective that training reached.
    pub objective: f64,
}

impl Model {
    /// Positive for the positive class. Features without a weight count for nothing.
    pub fn margin(&self, features: &[u32]) -> f32 {
        let weight = |&feature: &u32| self.weights.get(feature as usize).copied().unwrap_or(0.0);
        // Four sums, so that each addition need not wait for the last.
        let (quads, rest) = features.as_chunks::<4>();
        let sums = quads.iter().fold([0.0; 4], |sums, quad| std::array::from_fn(|i| sums[i] + weight(&quad[i])));
        (sums[0] + sums[1]) + (sums[2] + sums[3]) + rest.iter().map(weight).sum::<f32>() + self.bias
    }

    /// The margin of each of some unchecked rows.
    pub fn margins(&self, rows: &Lists, control: &Control) -> Result<Vec<f32>> {
        rows.validate()?;
        (0..rows.len()).into_par_iter().map(|index| control.check().map(|()| self.margin(rows.get(index)))).collect()
    }
}

/// A dual variable with all that its update needs. These are shuffled themselves, so an epoch reads them in order.
struct Variable<'a> {
    features: &'a [u32],
    alpha: f32,
    /// 1 / (2 C cost), with the sign of the label.
    diagonal: f32,
    /// The row's squared length, with 1 for the bias.
    norm: f32,
}

/// Trains on rows whose features are below `dimensions`.
pub fn train(rows: &Rows, dimensions: usize, settings: &Settings, control: &Control) -> Result<Model> {
    validate(rows, dimensions, settings)?;
    let mut variables = variables(rows, dimensions, settings.c, control)?;
    let mut model = Model { weights: vec![0.0; dimensions], ..Model::default() };
    let mut random = fastrand::Rng::with_seed(1);
    let (mut active, mut ceiling) = (variables.len(), f32::INFINITY);
    control.begin("training the classifier", 100)?;
    let mut percent = 0;
    for _ in 0..MAX_EPOCHS {
        let was_whole = active == variables.len();
        (1..active).rev().for_each(|index| variables.swap(index, random.u32(..=index as u32) as usize));
        let (low, high);
        (active, low, high) = epoch(&mut variables[..active], &mut model, ceiling, control)?;
        let violation = f64::from(high - low);
        ceiling = if high > 0.0 { high } else { f32::INFINITY };
        if violation <= settings.tolerance {
            if was_whole {
                break;
            }
            (active, ceiling) = (variables.len(), f32::INFINITY);
        }
        // The violation falls about geometrically, from about 4.
        let reached = (95.0 * (4.0 / violation).ln() / (4.0 / settings.tolerance).ln()).min(95.0) as usize;
        control.advance(reached.saturating_sub(percent))?;
        percent = percent.max(reached);
    }
    model.objective = objective(rows, &model, settings.c);
    Ok(model)
}

/// One for each row that has a cost.
fn variables<'a>(rows: &'a Rows, dimensions: usize, c: f64, control: &Control) -> Result<Vec<Variable<'a>>> {
    // For each feature, the last row that had it and how many times.
    let variable = |seen: &mut Vec<[u32; 2]>, index: usize| {
        let (features, row) = (rows.row(index), index as u32 + 1);
        let mut norm = 1;
        control.check()?;
        for &feature in features {
            let [holder, times] = &mut seen[feature as usize];
            *times = 1 + *times * u32::from(std::mem::replace(holder, row) == row);
            norm += 2 * u64::from(*times) - 1;
        }
        let diagonal = (if rows.label(index) { 0.5 } else { -0.5 } / (c * f64::from(rows.cost(index)))) as f32;
        Ok(Variable { features, alpha: 0.0, diagonal, norm: norm as f32 })
    };
    let indices = (0..rows.len()).into_par_iter().with_min_len(rows.len() / (2 * rayon::current_num_threads()));
    let mut variables: Vec<_> = indices.map_init(|| vec![[0; 2]; dimensions], variable).collect::<Result<_>>()?;
    variables.retain(|variable| variable.diagonal.is_finite());
    Ok(variables)
}

/// Updates each variable once. Those at zero whose gradient is above `ceiling` are moved to the back.
/// Returns how many stay in front, and the least and greatest projected gradient.
fn epoch(variables: &mut [Variable], model: &mut Model, ceiling: f32, control: &Control) -> Result<(usize, f32, f32)> {
    let (mut kept, mut low, mut high) = (0, 0f32, 0f32);
    for index in 0..variables.len() {
        if index % CHUNK == 0 {
            control.check()?;
        }
        if let Some(ahead) = variables.get(index + LOOKAHEAD) {
            prefetch(ahead.features);
        }
        let Variable { features, alpha, diagonal, norm } = &mut variables[index];
        let (sign, diagonal) = (diagonal.signum(), diagonal.abs());
        let gradient = sign * model.margin(features) - 1.0 + *alpha * diagonal;
        if *alpha > 0.0 || gradient < 0.0 {
            (low, high) = (low.min(gradient), high.max(gradient));
            let next = (*alpha - gradient / (*norm + diagonal)).max(0.0);
            let step = sign * (next - std::mem::replace(alpha, next));
            features.iter().for_each(|&feature| model.weights[feature as usize] += step);
            model.bias += step;
        } else if gradient > ceiling {
            continue;
        }
        variables.swap(kept, index);
        kept += 1;
    }
    Ok((kept, low, high))
}

fn prefetch(features: &[u32]) {
    #[cfg(target_arch = "x86_64")]
    for line in features.chunks(16).map(<[u32]>::as_ptr).chain(features.last().map(std::ptr::from_ref)) {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: a prefetch has no effect that a program can see, and every x86-64 has the instruction.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(line.cast()) };
    }
    #[cfg(not(target_arch = "x86_64"))]
    std::hint::black_box(features.first().copied());
}

fn objective(rows: &Rows, model: &Model, c: f64) -> f64 {
    let loss = |index| {
        let margin = f64::from(model.margin(rows.row(index)));
        f64::from(rows.cost(index)) * (1.0 - if rows.label(index) { margin } else { -margin }).max(0.0).powi(2)
    };
    // Fixed chunks keep the rounding the same on any number of threads.
    let losses: Vec<f64> = (0..rows.len()).into_par_iter().fold_chunks(CHUNK, || 0.0, |sum, i| sum + loss(i)).collect();
    let norm: f64 = model.weights.iter().chain([&model.bias]).map(|&weight| f64::from(weight).powi(2)).sum();
    0.5 * norm + c * losses.iter().sum::<f64>()
}

fn validate(rows: &Rows, dimensions: usize, &Settings { c, tolerance }: &Settings) -> Result<()> {
    if !(c > 0.0 && c.is_finite() && tolerance > 0.0) {
        return Err(Error::InvalidArgument(format!("C and the tolerance must be positive, not {c} and {tolerance}")));
    }
    let is_sound = |index| {
        let highest = rows.row(index).iter().copied().max();
        highest.is_none_or(|feature| (feature as usize) < dimensions) && (0.0..=f32::MAX).contains(&rows.cost(index))
    };
    if let Some(index) = (0..rows.len()).into_par_iter().find_first(|&index| !is_sound(index)) {
        let message = format!("row {index} needs features below {dimensions} and a finite cost that is not negative");
        return Err(Error::InvalidArgument(message));
    }
    if ![true, false].iter().all(|&label| (0..rows.len()).any(|index| rows.label(index) == label)) {
        return Err(Error::InvalidInput("a classifier needs both positive and negative examples".into()));
    }
    Ok(())
}
