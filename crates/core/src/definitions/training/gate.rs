//! Training the gate, and setting how much it lets through.

use super::classifier::{Verdict, calibrate, join};
use super::draft::{Sample, Sentences};
use super::table_size;
use crate::definitions::features::gate::gate;
use crate::definitions::model::{Gate, Model};
use crate::definitions::weights::{Weights, slot};
use crate::definitions::words::Words;
use crate::definitions::workspace::Workspace;
use crate::svm::{self, Rows, Sigmoid};
use crate::{Control, Result};

/// The share of the classifier's right answers that the gate may lose.
const LOSS: f32 = 0.015;
/// That share cannot be measured on fewer definitions, and a model then goes without a gate.
const MIN_DEFINITIONS: usize = 150;
/// The cap's log-odds for each unit of margin: steep, so that it seldom binds a sentence that is let through.
const STEEPNESS: f32 = 8.0;
/// Turning a definition away costs this many times more than letting another sentence in.
const DEFINITION_COST: f32 = 3.0;
const SETTINGS: svm::Settings = svm::Settings { c: 0.01, tolerance: 0.1 };

fn examples_of(samples: &[Sample]) -> Vec<usize> {
    samples.chunk_by(|a, b| a.example == b.example).map(|samples| samples[0].example()).collect()
}

/// `accepted` are the definitions among `kept_back` that the classifier finds.
pub fn train(
    sentences: &Sentences,
    learning: &[Sample],
    kept_back: &[Sample],
    accepted: &[usize],
    control: &Control,
) -> Result<Option<Gate>> {
    if accepted.len() < MIN_DEFINITIONS {
        return Ok(None);
    }
    let examples = examples_of(learning);
    let slots = table_size(examples.len(), 8, 1 << 18);
    let row = |&example: &usize, words: &Words, workspace: &mut Workspace, rows: &mut Rows| {
        let (label, row) = (sentences.label(example), &mut workspace.features);
        gate(words, row);
        row.iter_mut().for_each(|feature| *feature = slot(*feature, slots) as u32);
        rows.push(row, label.is_definition, label.weight * if label.is_definition { DEFINITION_COST } else { 1.0 });
    };
    let rows = join(sentences.visit("gating", &examples, |&example| example, control, row)?);
    let weights = Weights::quantise(&svm::train(&rows, slots, &SETTINGS, control)?.weights);

    let (mut words, mut features) = Default::default();
    let mut verdict = |example: usize| {
        sentences.read(example, &mut words);
        gate(&words, &mut features);
        Verdict { example, margin: weights.sum(&features), is_definition: sentences.label(example).is_definition }
    };
    let estimate = calibrate(&examples_of(kept_back).into_iter().map(&mut verdict).collect::<Vec<_>>());
    let mut sums: Vec<f32> = accepted.iter().map(|&example| verdict(example).margin).collect();
    sums.sort_by(f32::total_cmp);
    let cut = sums[(LOSS * sums.len() as f32) as usize];
    let threshold_odds = (Model::THRESHOLD / (1.0 - Model::THRESHOLD)).ln();
    let cap = Sigmoid { slope: STEEPNESS, intercept: threshold_odds - STEEPNESS * cut };
    Ok(Some(Gate { weights, cap, estimate }))
}
