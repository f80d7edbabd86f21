//! The network of the shipped definition models, on its way to and from the scripts that train it.

use std::sync::Arc;

use lexmine_core::definitions::{Blend, DefinitionNetwork, sentence_inputs};
use napi::bindgen_prelude::{Float32Array, Uint32Array};
use napi_derive::napi;

use crate::definitions::DefinitionModel;
use crate::job::{Job, Promised};
use crate::syntax::Analyser;
use crate::text::Tokens;

/// A network, and its part in a model's scores.
#[napi]
pub struct Student {
    pub(crate) blend: Blend,
}

#[napi(object, object_to_js = false)]
pub struct Blending {
    /// The weights of the two log-odds.
    pub network: f64,
    pub svm: f64,
    pub bias: f64,
    pub max_opinion: f64,
}

impl Blending {
    fn of(&self, network: Arc<DefinitionNetwork>) -> Student {
        let [first, second, bias, max_opinion] =
            [self.network, self.svm, self.bias, self.max_opinion].map(|number| number as f32);
        Student { blend: Blend { network, weights: [first, second], bias, max_opinion } }
    }
}

/// The network of the vocabulary and weights that student.py wrote.
#[napi(ts_return_type = "Promise<Student>")]
pub fn new_student(job: &Job, vocabulary: Uint32Array, weights: Float32Array, blending: Blending) -> Promised<Student> {
    let (vocabulary, weights) = (vocabulary.to_vec(), weights.to_vec());
    job.spawn(move |_| Ok(blending.of(Arc::new(DefinitionNetwork::new(vocabulary, &weights)?))))
}

/// The network of a model, if it has one.
#[napi]
pub fn student_of(model: &DefinitionModel, blending: Blending) -> Option<Student> {
    model.inner.network().map(|network| blending.of(Arc::clone(network)))
}

/// Eight numbers for each word: its sentence, its first and end token, and the network's five inputs.
#[napi(ts_return_type = "Promise<Uint32Array>")]
pub fn student_inputs(job: &Job, analyser: &Analyser, tokens: Tokens) -> Promised<Uint32Array> {
    let (analyser, tokens) = (Arc::clone(&analyser.inner), tokens.detach());
    job.spawn(move |_| {
        let mut numbers = Vec::new();
        for (sentence, words) in (0..).zip(sentence_inputs(&analyser, &tokens()?)) {
            for (span, inputs) in words {
                numbers.extend([sentence, span.start as u32, span.end as u32, inputs.form]);
                numbers.extend(inputs.spelling);
            }
        }
        Ok(numbers.into())
    })
}
