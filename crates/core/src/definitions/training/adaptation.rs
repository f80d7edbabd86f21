//! Moving a trained model towards a user's own labelled sentences.

use super::draft::{Draft, Sample};
use crate::definitions::Blend;
use crate::definitions::model::Model;
use crate::definitions::scoring::network_odds;
use crate::definitions::weights::Weights;
use crate::definitions::words::ModelWords;
use crate::definitions::workspace::Workspace;
use crate::learn::logistic;
use crate::{Control, Result};

const EPOCHS: usize = 12;
/// The most that one step moves a sentence's log-odds. Small, so that what the model knew survives.
const STEP: f32 = 1.5;

impl Draft {
    /// Goes on from the base's weights by logistic regression, so scores stay probabilities. The gate is dropped: it
    /// would turn away the very forms that the user is teaching.
    pub fn adapt(&self, base: &Model, control: &Control) -> Result<Model> {
        let context = base.context.as_ref().map_or_else(Vec::new, Weights::to_floats);
        let rows = self.rows(&self.samples, &base.patterns, context.len(), control)?;
        let opinion = |sample: &Sample, words: &ModelWords, _: &mut Workspace, out: &mut Vec<f32>| {
            out.extend(words.marks.as_ref().map(|marks| network_odds(marks, &sample.term())));
        };
        let networks = self.sentences.visit("marking", &self.samples, Sample::example, control, opinion)?.concat();
        // The SVM must be free to overrule the network.
        let blend = base.blend.clone().map(|blend| Blend { max_opinion: f32::MAX, ..blend });
        let slope = base.sigmoid.slope * blend.as_ref().map_or(1.0, |blend| blend.weights[1]);
        let mut weights = [base.pattern_weights.as_slice(), &context].concat();
        let (mut order, mut random) = (Vec::from_iter(0..rows.len()), fastrand::Rng::with_seed(1));
        for _ in 0..EPOCHS {
            random.shuffle(&mut order);
            for &row in &order {
                control.check()?;
                let features = rows.row(row);
                let margin = base.bias + features.iter().map(|&feature| weights[feature as usize]).sum::<f32>();
                let svm = base.sigmoid.log_odds(margin);
                let odds = blend.as_ref().map_or(svm, |blend| blend.odds(networks[row], svm));
                let error = f32::from(rows.label(row)) - logistic(odds);
                let step = STEP * rows.cost(row).min(2.0) * error / (slope.max(1.0) * features.len() as f32);
                features.iter().for_each(|&feature| weights[feature as usize] += step);
            }
        }
        let (of_patterns, of_context) = weights.split_at(base.patterns.len());
        Ok(Model {
            pattern_weights: of_patterns.to_vec(),
            context: self.has_context.then(|| Weights::quantise(of_context)),
            rankers: self.rankers.clone(),
            gate: None,
            blend,
            ..base.clone()
        })
    }
}
