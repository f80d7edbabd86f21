//! The steps of training a definition model, which TypeScript calls in turn.

use std::sync::{Arc, Mutex};

use lexmine_core::definitions::{self, Fold, Label, Marked, Plan};
use lexmine_core::mining;
use napi::bindgen_prelude::{Float32Array, Uint8Array, Uint32Array};
use napi_derive::napi;

use crate::definitions::{DefinitionModel, span};
use crate::job::{Job, Promised, lock};
use crate::student::Student;
use crate::syntax::Analyser;
use crate::text::Tokens;

#[napi(object, object_to_js = false)]
pub struct TrainingLabels {
    /// By sentence: 1 for a definition, plus 2 if the label is checked.
    pub kinds: Uint8Array,
    pub weights: Float32Array,
    /// Five numbers a term: its sentence, its first and end token, and those of its defining words or two zeros.
    pub terms: Uint32Array,
}

#[napi(object, object_to_js = false)]
pub struct PatternThreshold {
    pub support: f64,
    pub growth: f64,
}

#[napi(object, object_to_js = false)]
pub struct PatternSettings {
    pub ngram: PatternThreshold,
    pub subsequence: Option<PatternThreshold>,
    pub subtree: Option<PatternThreshold>,
    pub min_count: u32,
    pub max_ngram: u32,
}

impl From<PatternSettings> for mining::Settings {
    fn from(settings: PatternSettings) -> Self {
        let threshold = |PatternThreshold { support, growth }| mining::Threshold { support, growth };
        Self {
            ngram: threshold(settings.ngram),
            subsequence: settings.subsequence.map(threshold),
            subtree: settings.subtree.map(threshold),
            min_count: settings.min_count,
            max_ngram: settings.max_ngram as usize,
            anchor: None,
        }
    }
}

#[napi(object, object_to_js = false)]
pub struct Fitting {
    pub c: f64,
    pub threshold: f64,
    pub embed_analyser: bool,
}

#[napi(object, object_from_js = false)]
pub struct Confusion {
    pub true_positives: u32,
    pub false_positives: u32,
    pub false_negatives: u32,
    pub true_negatives: u32,
}

#[napi]
pub struct TrainingSet {
    inner: Arc<Mutex<Arc<definitions::TrainingSet>>>,
}

#[napi]
impl TrainingSet {
    #[napi(constructor)]
    pub fn new(analyser: &Analyser) -> Self {
        Self { inner: Arc::new(Mutex::new(Arc::new(definitions::TrainingSet::new(Arc::clone(&analyser.inner))))) }
    }

    /// Await each call before the next: the order of sentences decides the model's bytes.
    #[napi(ts_return_type = "Promise<void>")]
    pub fn add(&self, job: &Job, tokens: Tokens, labels: TrainingLabels) -> Promised<()> {
        let (set, tokens) = (Arc::clone(&self.inner), tokens.detach());
        let (kinds, weights, terms) = (labels.kinds.to_vec(), labels.weights.to_vec(), labels.terms.to_vec());
        job.spawn(move |control| {
            let mut terms = terms.as_chunks().0.iter().peekable();
            let labels = kinds.iter().zip(weights).enumerate().map(|(sentence, (kind, weight))| {
                let own = std::iter::from_fn(|| terms.next_if(|term: &&[u32; 5]| term[0] as usize == sentence));
                let marked = |&[_, from, to, start, end]: &[u32; 5]| Marked {
                    term: span(from, to),
                    definition: (start < end).then(|| span(start, end)),
                };
                Label {
                    is_definition: kind & 1 != 0,
                    is_checked: kind & 2 != 0,
                    weight,
                    terms: own.map(marked).collect(),
                }
            });
            Arc::make_mut(&mut lock(&set)).add(&tokens()?, labels.collect(), control)
        })
    }

    /// `held_out` is a fold's index and the number of folds.
    #[napi(ts_return_type = "Promise<Draft>")]
    pub fn draft(
        &self,
        job: &Job,
        context: bool,
        held_out: Option<(u32, u32)>,
        base: Option<&DefinitionModel>,
        student: Option<&Student>,
    ) -> Promised<Draft> {
        let set = Arc::clone(&self.inner);
        let held_out = held_out.map(|(index, count)| Fold { index, count });
        let (base, blend) = (base.map(|base| Arc::clone(&base.inner)), student.map(|student| student.blend.clone()));
        let plan = Plan { context, held_out, base, blend };
        job.spawn(move |control| {
            let set = Arc::clone(&lock(&set));
            Ok(Draft { inner: Arc::new(definitions::Draft::new(set, plan, control)?) })
        })
    }
}

/// Patterns in a draft's symbols.
#[napi]
pub struct DraftPatterns {
    pub(crate) inner: Arc<mining::Patterns>,
}

#[napi]
pub struct Draft {
    pub(crate) inner: Arc<definitions::Draft>,
}

#[napi]
impl Draft {
    #[napi(ts_return_type = "Promise<DraftPatterns>")]
    pub fn mine(&self, job: &Job, settings: PatternSettings) -> Promised<DraftPatterns> {
        let draft = Arc::clone(&self.inner);
        job.spawn(move |control| Ok(DraftPatterns { inner: Arc::new(draft.mine(settings.into(), control)?) }))
    }

    #[napi(ts_return_type = "Promise<DefinitionModel>")]
    pub fn fit(&self, job: &Job, patterns: &DraftPatterns, fitting: Fitting) -> Promised<DefinitionModel> {
        let (draft, patterns) = (Arc::clone(&self.inner), Arc::clone(&patterns.inner));
        let Fitting { c, threshold, embed_analyser } = fitting;
        let fitting = definitions::Fitting { c, threshold: threshold as f32, embed_analyser };
        job.spawn(move |control| Ok(DefinitionModel { inner: Arc::new(draft.fit(&patterns, fitting, control)?) }))
    }

    #[napi(ts_return_type = "Promise<DefinitionModel>")]
    pub fn adapt(&self, job: &Job, base: &DefinitionModel) -> Promised<DefinitionModel> {
        let (draft, base) = (Arc::clone(&self.inner), Arc::clone(&base.inner));
        job.spawn(move |control| Ok(DefinitionModel { inner: Arc::new(draft.adapt(&base, control)?) }))
    }

    #[napi(ts_return_type = "Promise<Confusion>")]
    pub fn evaluate(&self, job: &Job, model: &DefinitionModel) -> Promised<Confusion> {
        let (draft, model) = (Arc::clone(&self.inner), Arc::clone(&model.inner));
        job.spawn(move |control| {
            let definitions::Confusion { true_positives, false_positives, false_negatives, true_negatives } =
                draft.evaluate(&model, control)?;
            Ok(Confusion { true_positives, false_positives, false_negatives, true_negatives })
        })
    }
}
