//! Training the gate to predict the classifier's score, and setting how much it lets through.

use super::classifier::{calibrate, join};
use super::sentences::Sentences;
use super::{exits, scramble, table_size};
use crate::definitions::features::gate::gate;
use crate::definitions::gate::{Gate, Scale};
use crate::definitions::model::Model;
use crate::definitions::weights::{Weights, slot};
use crate::definitions::words::ModelWords;
use crate::definitions::workspace::Workspace;
use crate::learn::log_odds;
use crate::svm::{self, Examples, Sigmoid};
use crate::{Control, Result};

/// The share of the classifier's definitions that the gate may lose, by default and when broad.
const LOSSES: [f32; 2] = [0.025, 0.005];
/// Those shares cannot be measured on fewer definitions, and a model then goes without a gate.
const MIN_DEFINITIONS: usize = 100;
/// One sentence in this many is kept back to measure them on.
const MEASURING_SHARE: u64 = 8;
const MAX_SENTENCES: usize = 600_000;
const SETTINGS: svm::Settings = svm::Settings { c: 0.004, tolerance: 0.1 };
/// Turning a sure definition away costs this many times more than letting another sentence in.
const DEFINITION_COST: f32 = 8.0;

/// The sentences to learn from, and those to measure the losses on.
pub struct Split {
    pub learning: Vec<usize>,
    pub measuring: Vec<usize>,
}

pub fn best_score(model: &Model, words: &ModelWords, workspace: &mut Workspace) -> f32 {
    model.terms(words, workspace).first().map_or(0.0, |best| best.1)
}

/// The gate learns from the classifier's scores, not from labels, so any sentence can teach it.
pub fn train(sentences: &Sentences, model: &Model, control: &Control) -> Result<Option<Gate>> {
    let count = sentences.set.examples.len();
    // Presumed definitions are so alike that they would flatter the measurement.
    let is_natural = |example: usize| sentences.label(example).is_checked || !sentences.label(example).is_definition;
    let (measuring, mut learning): (Vec<usize>, Vec<usize>) = (0..count)
        .step_by(count.div_ceil(MAX_SENTENCES))
        .partition(|&example| is_natural(example) && scramble(example, 5).is_multiple_of(MEASURING_SHARE));

    let slots = table_size(learning.len(), 8, 1 << 18);
    let row = |&example: &usize, words: &ModelWords, workspace: &mut Workspace, rows: &mut Examples| {
        let (score, row) = (best_score(model, words, workspace), &mut workspace.features);
        gate(words, row);
        row.iter_mut().for_each(|feature| *feature = slot(*feature, slots) as u32);
        // The cost grows with the score, so doubtful definitions get the low sums that only a broad search lets in.
        let is_wanted = score >= Model::BROAD_THRESHOLD;
        let weight = if is_natural(example) { 1.0 } else { 0.2 };
        rows.push(row, is_wanted, weight * if is_wanted { DEFINITION_COST * score * score } else { 1.0 });
    };
    let rows = join(sentences.visit("teaching the gate", &learning, |&example| example, control, row)?);
    let wanted = (0..rows.len()).filter(|&row| rows.label(row)).count();
    if wanted.min(rows.len() - wanted) < MIN_DEFINITIONS {
        return Ok(None);
    }
    let weights = Weights::quantise(&svm::train(&rows, slots, &SETTINGS, control)?.weights);

    let measure = |_: &usize, words: &ModelWords, workspace: &mut Workspace, out: &mut Vec<(f32, f32)>| {
        let score = best_score(model, words, workspace);
        gate(words, &mut workspace.features);
        out.push((weights.sum(&workspace.features), score));
    };
    let measured = sentences.visit("measuring the gate", &measuring, |&example| example, control, measure)?.concat();
    let Some(scale) = scale(measured, model.threshold, LOSSES) else { return Ok(None) };
    let gate = Gate { weights, scale, exits: Vec::new() };
    learning.retain(|&example| is_natural(example));
    Ok(Some(Gate { exits: exits::train(sentences, &Split { learning, measuring }, model, &gate, control)?, ..gate }))
}

/// The scale that loses these shares of the definitions, at `threshold` and when broad. `measured` is each sentence's
/// sum and score.
pub fn scale(mut measured: Vec<(f32, f32)>, threshold: f32, losses: [f32; 2]) -> Option<Scale> {
    measured.sort_by(|a, b| a.0.total_cmp(&b.0));
    let cut = |threshold: f32, loss: f32| {
        let sums: Vec<f32> = measured.iter().filter(|(_, score)| *score >= threshold).map(|&(sum, _)| sum).collect();
        (sums.len() >= MIN_DEFINITIONS).then(|| sums[(loss * sums.len() as f32) as usize])
    };
    let (strict, broad) = (cut(threshold, losses[0])?, cut(Model::BROAD_THRESHOLD, losses[1])?);
    // The cap is the line through both cuts.
    let slope = (log_odds(threshold) - log_odds(Model::BROAD_THRESHOLD)) / (strict - broad).max(0.05);
    let cap = Sigmoid { slope, intercept: log_odds(threshold) - slope * strict };
    // Calibration needs labels, so each sentence draws one with its score as the chance.
    let is_definition = |index: usize, score: f32| (scramble(index, 6) as f64) < f64::from(score) * u64::MAX as f64;
    let verdicts = measured.iter().enumerate().map(|(index, &(sum, score))| (sum, is_definition(index, score)));
    Some(Scale { cap, estimate: calibrate(verdicts) })
}
