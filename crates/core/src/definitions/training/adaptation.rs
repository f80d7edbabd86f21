//! Moving a trained model towards a user's own labelled sentences.

use super::draft::Draft;
use crate::definitions::model::{Context, Model};
use crate::definitions::weights::Weights;
use crate::{Control, Result};

const EPOCHS: usize = 12;
/// The most that one step moves a sentence's log-odds. Small, so that what the model knew survives.
const STEP: f32 = 1.5;

impl Draft {
    /// Logistic steps from the base's weights, which keep its scores probabilities. The gate is dropped: it would
    /// turn away the very forms that the user is teaching.
    pub fn adapt(&self, base: &Model, control: &Control) -> Result<Model> {
        let context = base.context.as_ref().map_or_else(Vec::new, |context| context.weights.to_floats());
        let rows = self.rows(&self.samples, &base.patterns, context.len(), control)?;
        let mut weights = [base.pattern_weights.as_slice(), &context].concat();
        let (mut order, mut random) = (Vec::from_iter(0..rows.len()), fastrand::Rng::with_seed(1));
        for _ in 0..EPOCHS {
            random.shuffle(&mut order);
            for &row in &order {
                control.check()?;
                let features = rows.row(row);
                let margin = base.bias + features.iter().map(|&feature| weights[feature as usize]).sum::<f32>();
                let error = f32::from(rows.label(row)) - base.sigmoid.probability(margin);
                let step =
                    STEP * rows.cost(row).min(2.0) * error / (base.sigmoid.slope.max(1.0) * features.len() as f32);
                features.iter().for_each(|&feature| weights[feature as usize] += step);
            }
        }
        let (of_patterns, of_context) = weights.split_at(base.patterns.len());
        Ok(Model {
            pattern_weights: of_patterns.to_vec(),
            span_ranker: self.span_ranker.clone(),
            context: self.context(of_context),
            gate: None,
            ..base.clone()
        })
    }

    pub(super) fn context(&self, weights: &[f32]) -> Option<Context> {
        self.term_ranker.clone().map(|term_ranker| Context { term_ranker, weights: Weights::quantise(weights) })
    }
}
