//! Definition models: judging, inspecting, saving and loading.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use lexmine_core::definitions::{GivenParse, Model, Request, Span};
use lexmine_core::mining::Kind;
use lexmine_core::{Result, store};
use napi::bindgen_prelude::{Float32Array, Uint32Array};
use napi_derive::napi;

use crate::job::{Job, Promised};
use crate::syntax::Analyser;
use crate::text::Tokens;

const KINDS: [(Kind, &str); 3] =
    [(Kind::Ngram, "ngram"), (Kind::Subsequence, "subsequence"), (Kind::Subtree, "subtree")];

#[napi(object, object_to_js = false)]
pub struct GivenWord {
    /// Its tokens.
    pub from: u32,
    pub to: u32,
    pub tag: String,
    pub head: u32,
    pub relation: String,
}

#[napi(object, object_to_js = false)]
pub struct GivenSentence {
    pub sentence: u32,
    pub words: Vec<GivenWord>,
}

#[napi(object, object_to_js = false)]
pub struct JudgeRequest {
    pub tokens: Tokens,
    /// Three numbers for each term to judge: its sentence, and its first and end token.
    pub terms: Uint32Array,
    pub parses: Vec<GivenSentence>,
    pub broad: bool,
    /// Whether the scores of sentences that are not definitions are wanted, and should not depend on `broad`.
    pub score_all: bool,
}

#[napi(object, object_from_js = false)]
pub struct Verdicts {
    /// By sentence.
    pub scores: Float32Array,
    /// Seven numbers a definition: its sentence, then the first and end token of term, defining words and hypernym.
    pub found: Uint32Array,
    pub found_scores: Float32Array,
}

#[napi(object, object_from_js = false)]
pub struct PatternSummary {
    #[napi(ts_type = "'ngram' | 'subsequence' | 'subtree'")]
    pub kind: &'static str,
    pub pattern: String,
    pub definition_support: f64,
    pub other_support: f64,
    pub growth: f64,
    pub weight: f64,
}

#[napi]
pub struct DefinitionModel {
    pub(crate) inner: Arc<Model>,
}

pub(crate) fn span(from: u32, to: u32) -> Span {
    from as usize..to as usize
}

#[napi]
impl DefinitionModel {
    #[napi(getter)]
    pub fn language(&self) -> String {
        self.inner.language.clone()
    }

    /// The analyser in the model's file, if it has its own.
    #[napi]
    pub fn own_analyser(&self) -> Option<Analyser> {
        self.inner.analyser.clone().map(|inner| Analyser { inner })
    }

    #[napi(ts_return_type = "Promise<Verdicts>")]
    pub fn judge(&self, job: &Job, analyser: &Analyser, request: JudgeRequest) -> Promised<Verdicts> {
        let (model, analyser) = (Arc::clone(&self.inner), Arc::clone(&analyser.inner));
        let JudgeRequest { tokens, terms, parses, broad, score_all } = request;
        let tokens = tokens.detach();
        let terms =
            terms.as_chunks().0.iter().map(|&[sentence, from, to]| (sentence as usize, span(from, to))).collect();
        job.spawn(move |control| {
            let threshold = if broad { Model::BROAD_THRESHOLD } else { model.threshold };
            let floor = if score_all { Model::BROAD_THRESHOLD } else { threshold };
            let request = Request { tokens: tokens()?, terms, parses: given_parses(&parses)?, threshold, floor };
            let verdicts = model.judge(&analyser, &request, control)?;
            let numbers = verdicts.found.iter().flat_map(|found| {
                let (term, words, kind) = (&found.term, &found.definition, found.hypernym.clone().unwrap_or_default());
                [found.sentence, term.start, term.end, words.start, words.end, kind.start, kind.end].map(|n| n as u32)
            });
            Ok(Verdicts {
                found: Vec::from_iter(numbers).into(),
                found_scores: Vec::from_iter(verdicts.found.iter().map(|found| found.score)).into(),
                scores: verdicts.scores.into(),
            })
        })
    }

    #[napi(catch_unwind)]
    pub fn patterns(&self, kind: Option<String>, top: u32) -> Vec<PatternSummary> {
        let kind = KINDS.into_iter().find(|&(_, name)| Some(name) == kind.as_deref()).map(|(kind, _)| kind);
        let summaries = self.inner.summaries(kind, top as usize).into_iter();
        Vec::from_iter(summaries.map(|summary| PatternSummary {
            kind: KINDS[summary.kind as usize].1,
            pattern: summary.pattern,
            definition_support: summary.supports[0],
            other_support: summary.supports[1],
            growth: summary.growth,
            weight: summary.weight.into(),
        }))
    }

    #[napi(ts_return_type = "Promise<void>")]
    pub fn save(&self, job: &Job, path: String) -> Promised<()> {
        let model = Arc::clone(&self.inner);
        job.spawn(move |control| store::save(&*model, Model::FORMAT, Path::new(&path), control))
    }
}

fn given_parses(parses: &[GivenSentence]) -> Result<HashMap<usize, GivenParse>> {
    let parse = |GivenSentence { sentence, words }: &GivenSentence| {
        let words = words.iter().map(|word| (span(word.from, word.to), &*word.tag, word.head, &*word.relation));
        Ok((*sentence as usize, GivenParse::new(words)?))
    };
    parses.iter().map(parse).collect()
}

#[napi(ts_return_type = "Promise<DefinitionModel>")]
pub fn load_definition_model(job: &Job, path: String) -> Promised<DefinitionModel> {
    job.spawn(move |_| Ok(DefinitionModel { inner: Arc::new(store::load(Model::FORMAT, Path::new(&path))?) }))
}
