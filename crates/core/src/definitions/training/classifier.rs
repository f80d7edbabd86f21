//! Fitting and calibrating the SVM.

use std::sync::Arc;

use super::draft::{Draft, Sample};
use super::{gate, scramble, table_size};
use crate::definitions::model::Model;
use crate::definitions::weights::{Weights, slot};
use crate::definitions::words::ModelWords;
use crate::definitions::workspace::Workspace;
use crate::mining::Patterns;
use crate::svm::{self, Examples, Sigmoid};
use crate::{BadArgument, Control, Result};

/// One sentence in this many is kept back to calibrate on.
const CALIBRATION_SHARE: u64 = 6;
/// With this many checked sentences, they alone calibrate: presumed labels are far easier than real text.
const ENOUGH_CHECKED: usize = 600;
const MAX_PRESUMED_CALIBRATION: usize = 20_000;
/// A row with context features takes about 1 kB; more than this many add memory, not accuracy.
const MAX_CONTEXT_ROWS: usize = 2_000_000;
const MAX_CONTEXT_SLOTS: usize = 1 << 20;
/// Lighter patterns are dropped, which makes matching faster and the file smaller.
const MIN_PATTERN_WEIGHT: f32 = 0.004;
/// For a set too small to calibrate on: a margin of 1 is a probability of 0.95.
const UNCALIBRATED: Sigmoid = Sigmoid { slope: 3.0, intercept: 0.0 };
const MIN_CALIBRATION: usize = 10;
/// One in this many of the terms that are their article's title is trained on as if the caller had given it.
const GIVEN_SHARE: u64 = 3;

pub struct Fitting {
    /// The SVM's weight of errors against the regulariser.
    pub c: f64,
    pub threshold: f32,
    /// Puts the analyser in the model's file.
    pub embed_analyser: bool,
}

impl Draft {
    /// The finished model.
    pub fn fit(
        &self,
        patterns: &Patterns,
        Fitting { c, threshold, embed_analyser }: Fitting,
        control: &Control,
    ) -> Result<Model> {
        if !(Model::BROAD_THRESHOLD..1.0).contains(&threshold) {
            let allowed = format!("from {} to below 1", Model::BROAD_THRESHOLD);
            return Err(BadArgument::out_of_range(
                "the threshold",
                allowed,
                (f64::from(threshold) * 1e6).round() / 1e6,
            ));
        }
        let settings = &svm::Settings { c, tolerance: 0.1 };
        let slots = if self.has_context { table_size(self.samples.len(), 16, MAX_CONTEXT_SLOTS) } else { 0 };
        let (kept_back, mut learning) = self.split();
        if slots > 0 && learning.len() > MAX_CONTEXT_ROWS {
            let share = (learning.len() / MAX_CONTEXT_ROWS + 1) as u64;
            let is_checked = |sample: &Sample| self.sentences.label(sample.example()).is_checked;
            learning.retain(|sample| is_checked(sample) || scramble(sample.example(), 3).is_multiple_of(share));
        }
        let mut rows = self.rows(&learning, patterns, slots, control)?;
        let calibration = self.rows(&kept_back, patterns, slots, control)?;
        let mut solution = svm::train(&rows, patterns.len() + slots, settings, control)?;
        let margins = (0..calibration.len()).map(|row| solution.margin(calibration.row(row)));
        let sigmoid = calibrate(best_of_each_sentence(&kept_back, margins));
        // Checked sentences are too few to leave unused. The scale of margins barely moves when they join.
        if kept_back.iter().any(|sample| self.sentences.label(sample.example()).is_checked) {
            rows.append(calibration);
            solution = svm::train(&rows, patterns.len() + slots, settings, control)?;
        }
        drop(rows);

        let (of_patterns, of_context) = solution.weights.split_at(patterns.len());
        let heavy: Vec<bool> = of_patterns.iter().map(|weight| weight.abs() >= MIN_PATTERN_WEIGHT).collect();
        let (patterns, old_ids) = patterns.retain(&heavy);
        let mut model = Model {
            language: self.sentences.set.analyser.language().into(),
            analyser: embed_analyser.then(|| Arc::clone(&self.sentences.set.analyser)),
            threshold,
            lexicon: self.lexicon.clone(),
            patterns: Arc::new(patterns),
            pattern_weights: old_ids.iter().map(|&id| of_patterns[id as usize]).collect(),
            bias: solution.bias,
            sigmoid,
            context: self.has_context.then(|| Weights::quantise(of_context)),
            rankers: self.rankers.clone(),
            gate: None,
            blend: self.sentences.blend.clone(),
        };
        if slots > 0 {
            model.gate = gate::train(&self.sentences, &model, control)?;
        }
        Ok(model)
    }

    /// The samples to calibrate on, and the rest. A sentence's samples stay together.
    fn split(&self) -> (Vec<Sample>, Vec<Sample>) {
        let examples = &self.sentences.set.examples;
        let checked_only = examples.iter().filter(|example| example.label.is_checked).count() >= ENOUGH_CHECKED;
        let share =
            if checked_only { 0 } else { (examples.len() / MAX_PRESUMED_CALIBRATION) as u64 }.max(CALIBRATION_SHARE);
        self.samples.iter().cloned().partition(|sample| {
            scramble(sample.example(), 2).is_multiple_of(share)
                && (!checked_only || examples[sample.example()].label.is_checked)
        })
    }

    /// Whether the sample teaches the model to judge a given term, as against finding one.
    fn is_given(&self, sample: &Sample) -> bool {
        let label = self.sentences.label(sample.example());
        let is_title = !label.is_checked && label.terms.iter().any(|marked| marked.term == sample.term());
        is_title && scramble(sample.example(), 4).is_multiple_of(GIVEN_SHARE)
    }

    /// One row a sample: its patterns, then its context features hashed into `slots` more dimensions.
    pub(super) fn rows(
        &self,
        samples: &[Sample],
        patterns: &Patterns,
        slots: usize,
        control: &Control,
    ) -> Result<Examples> {
        let rankers = (slots > 0).then_some(&self.rankers);
        let add = |sample: &Sample, words: &ModelWords, workspace: &mut Workspace, rows: &mut Examples| {
            workspace.describe(words, &sample.term(), self.is_given(sample), patterns, rankers);
            let row = &mut workspace.patterns;
            row.extend(workspace.features.iter().map(|&feature| (patterns.len() + slot(feature, slots)) as u32));
            rows.push(row, sample.is_definition, self.sentences.label(sample.example()).weight);
        };
        self.sentences.visit("matching", samples, Sample::example, control, add).map(join)
    }
}

pub(super) fn join(chunks: Vec<Examples>) -> Examples {
    chunks.into_iter().fold(Examples::default(), |mut rows, chunk| {
        rows.append(chunk);
        rows
    })
}

/// A sentence scores what its best candidate does, so that is what must be calibrated.
fn best_of_each_sentence(samples: &[Sample], margins: impl Iterator<Item = f32>) -> impl Iterator<Item = (f32, bool)> {
    samples.chunk_by(|a, b| a.example == b.example).scan(margins, |margins, samples| {
        let best = margins.take(samples.len()).fold(f32::MIN, f32::max);
        Some((best, samples.iter().any(|sample| sample.is_definition)))
    })
}

pub(super) fn calibrate(verdicts: impl Iterator<Item = (f32, bool)>) -> Sigmoid {
    let (margins, labels): (Vec<f32>, Vec<bool>) = verdicts.unzip();
    let positives = labels.iter().filter(|&&label| label).count();
    if positives.min(labels.len() - positives) < MIN_CALIBRATION {
        UNCALIBRATED
    } else {
        Sigmoid::fit(&margins, &labels)
    }
}
