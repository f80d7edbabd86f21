//! Definition models: judging, inspecting, saving and loading.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use lexmine_core::definitions::{GivenParse, Model, Named, Request, Span};
use lexmine_core::mining::Kind;
use lexmine_core::{Result, store};
use napi::bindgen_prelude::{Float32Array, Uint8Array, Uint32Array};
use napi_derive::napi;

use crate::job::{Job, Promised};
use crate::syntax::Analyser;
use crate::terms::BatchAnalysis;
use crate::text::Tokens;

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
    /// The same for each term that the document's layout defines.
    pub stated: Uint32Array,
    pub parses: Vec<GivenSentence>,
    /// In running text, by sentence: 1 if it goes on with the block of the one before.
    pub runs_on: Option<Uint8Array>,
    /// The least score of a definition.
    pub threshold: f64,
    /// A sentence that cannot reach this score is not parsed, and gets only an estimate.
    pub floor: f64,
}

/// A defined term. Each span is its first and its end token.
#[napi(object, object_from_js = false)]
pub struct DefinedTerm {
    pub sentence: u32,
    pub span: Vec<u32>,
    pub tags: Vec<&'static str>,
    pub alias: Option<Vec<u32>>,
}

#[napi(object, object_from_js = false)]
pub struct FoundDefinition {
    pub term: DefinedTerm,
    pub score: f64,
    pub definition: Vec<u32>,
    pub hypernym: Option<Vec<u32>>,
}

#[napi(object, object_from_js = false)]
pub struct Verdicts {
    /// By sentence.
    pub scores: Float32Array,
    pub found: Vec<FoundDefinition>,
    pub stated: Vec<DefinedTerm>,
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

    /// The least score of a definition: by default, or in a `broad` search.
    #[napi]
    pub fn threshold(&self, broad: bool) -> f64 {
        if broad { Model::BROAD_THRESHOLD } else { self.inner.threshold }.into()
    }

    /// The analyser in the model's file, if it has its own.
    #[napi]
    pub fn own_analyser(&self) -> Option<Analyser> {
        self.inner.analyser.clone().map(|inner| Analyser { inner })
    }

    /// `analysis` is the analyser's, of the same tokens.
    #[napi(ts_return_type = "Promise<Verdicts>")]
    pub fn judge(
        &self,
        job: &Job,
        analyser: &Analyser,
        request: JudgeRequest,
        analysis: Option<&BatchAnalysis>,
    ) -> Promised<Verdicts> {
        let (model, analyser) = (Arc::clone(&self.inner), Arc::clone(&analyser.inner));
        let JudgeRequest { tokens, terms, stated, parses, runs_on, threshold, floor } = request;
        let runs_on = runs_on.map(|flags| flags.iter().map(|&flag| flag != 0).collect());
        let (tokens, tagged) = (tokens.detach(), analysis.and_then(|analysis| analysis.tagged.clone()));
        let [terms, stated] = [terms, stated].map(|numbers| {
            numbers.as_chunks().0.iter().map(|&[sentence, from, to]| (sentence as usize, span(from, to))).collect()
        });
        job.spawn(move |control| {
            let (threshold, floor) = (threshold as f32, floor as f32);
            let request =
                Request { tokens: tokens()?, terms, stated, parses: given_parses(&parses)?, runs_on, threshold, floor };
            let verdicts = model.judge(&analyser, &request, tagged.as_deref(), control)?;
            let found = verdicts.found.into_iter().map(|found| FoundDefinition {
                term: defined_term(found.sentence, found.term),
                score: found.score.into(),
                definition: edges(found.definition),
                hypernym: found.hypernym.map(edges),
            });
            let stated = verdicts.stated.into_iter().map(|(sentence, term)| defined_term(sentence, term));
            Ok(Verdicts { found: found.collect(), stated: stated.collect(), scores: verdicts.scores.into() })
        })
    }

    #[napi(catch_unwind)]
    pub fn patterns(&self, kind: Option<String>, top: u32) -> Vec<PatternSummary> {
        let kind = kind.as_deref().and_then(Kind::from_name);
        let summaries = self.inner.summaries(kind, top as usize).into_iter();
        Vec::from_iter(summaries.map(|summary| PatternSummary {
            kind: summary.kind.name(),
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

fn edges(span: Span) -> Vec<u32> {
    vec![span.start as u32, span.end as u32]
}

fn defined_term(sentence: usize, Named { span, tags, alias }: Named) -> DefinedTerm {
    let tags = tags.into_iter().map(|tag| tag.name()).collect();
    DefinedTerm { sentence: sentence as u32, span: edges(span), tags, alias: alias.map(edges) }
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
