//! Training the exits, at which the network gives up on a sentence.

use super::gate::{Split, best_score, scale};
use super::sentences::Sentences;
use crate::definitions::gate::{Exit, Gate};
use crate::definitions::model::Model;
use crate::definitions::network::{Inputs, Summary};
use crate::definitions::words::ModelWords;
use crate::definitions::workspace::Workspace;
use crate::learn::logistic;
use crate::{Control, Result};

/// There is an exit after each of this many layers. A later one would save too little work.
const EXITS: usize = 3;
/// The share of the definitions that each may lose, by default and when broad.
const LOSSES: [f32; 2] = [0.002, 0.002];
const EPOCHS: usize = 6;
/// The first step's size, for inputs that are bytes.
const RATE: f32 = 8e-6;

/// A sentence's summary after each of the first layers, and its score.
type Example = (Vec<Summary>, f32);

/// The exits learn from the sentences that `gate` lets into a broad search. A model without a network has none.
pub fn train(sentences: &Sentences, split: &Split, model: &Model, gate: &Gate, control: &Control) -> Result<Vec<Exit>> {
    let Some(network) = model.network() else { return Ok(Vec::new()) };
    let example = |_: &usize, words: &ModelWords, workspace: &mut Workspace, out: &mut Vec<Example>| {
        if gate.bound(words, &mut workspace.features).cap >= Model::BROAD_THRESHOLD {
            let mut summaries = Vec::new();
            network.run(&[Inputs::all(words)], &mut workspace.network, |_, _, summary| {
                summaries.push(summary());
                summaries.len() < EXITS
            });
            out.push((summaries, best_score(model, words, workspace)));
        }
    };
    let examples = |numbers: &[usize]| -> Result<Vec<Example>> {
        Ok(sentences.visit("teaching the exits", numbers, |&it| it, control, example)?.into_iter().flatten().collect())
    };
    let (learning, measuring) = (examples(&split.learning)?, examples(&split.measuring)?);
    let exit = |layer: usize| {
        let weights = regress(&learning, layer);
        let measured = measuring.iter().map(|(summaries, score)| (Exit::sum(&weights, &summaries[layer]), *score));
        scale(measured.collect(), model.threshold, LOSSES).map(|scale| Exit { weights, scale })
    };
    Ok((0..EXITS).map_while(exit).collect())
}

/// Logistic regression from one layer's summaries to the scores, by steps of a falling size.
fn regress(examples: &[Example], layer: usize) -> Vec<i16> {
    let bytes = |example: usize| examples[example].0[layer].bytes().iter().map(|&byte| f32::from(byte));
    let (mut means, mut weights, mut bias) = ([0.0; Summary::LENGTH], [0.0; Summary::LENGTH], 0.0);
    for example in 0..examples.len() {
        means.iter_mut().zip(bytes(example)).for_each(|(mean, byte)| *mean += byte / examples.len() as f32);
    }
    let (steps, mut random) = (EPOCHS * examples.len(), fastrand::Rng::with_seed(1));
    for step in 0..steps {
        let example = random.usize(..examples.len());
        let inputs = || bytes(example).zip(&means).map(|(byte, mean)| byte - mean);
        let odds = bias + inputs().zip(&weights).map(|(input, weight)| input * weight).sum::<f32>();
        let change = RATE * (1.0 - step as f32 / steps as f32) * (examples[example].1 - logistic(odds));
        weights.iter_mut().zip(inputs()).for_each(|(weight, input)| *weight += change * input);
        bias += change * f32::from(u8::MAX);
    }
    weights.map(|weight| (weight * Exit::PARTS).round() as i16).into()
}
