//! Choosing a glossary's terms and definitions.

use std::path::Path;
use std::sync::Arc;

use lexmine_core::glossary::{self, Brief, Demand, Headword, Statement};
use lexmine_core::store;
use lexmine_core::terminology::Features;
use napi::bindgen_prelude::Float32Array;
use napi_derive::napi;

use super::Index;
use super::passages::Passage;
use super::terminology::TermRanker;
use crate::job::{Job, Promised};
use crate::terms::WordVectors;

#[napi]
pub struct GlossaryRanker(Arc<glossary::Ranker>);

#[napi(ts_return_type = "Promise<GlossaryRanker>")]
pub fn load_glossary_ranker(job: &Job, path: String) -> Promised<GlossaryRanker> {
    job.spawn(move |_| Ok(GlossaryRanker(Arc::new(store::load(glossary::Ranker::FORMAT, Path::new(&path))?))))
}

/// As the core's `Statement::unpack` reads them.
#[napi(object, object_to_js = false)]
pub struct Statements {
    pub texts: String,
    pub numbers: Float32Array,
}

impl Statements {
    fn detach(self) -> impl FnOnce() -> Vec<Statement> + Send {
        let (texts, numbers) = (self.texts, self.numbers.to_vec());
        move || Statement::unpack(&texts, &numbers)
    }
}

/// A sentence in which the definition model is to judge one term.
#[napi(object, object_from_js = false)]
pub struct Question {
    pub passage: Passage,
    pub language: String,
    pub start: u32,
    pub end: u32,
}

/// As the core's `Entry`. A number is a position among the survey's statements, or after them among the answers.
#[napi(object, object_from_js = false)]
pub struct ChosenEntry {
    pub names: Vec<String>,
    pub language: String,
    pub gloss: Option<String>,
    pub frequency: u32,
    pub senses: Vec<u32>,
    pub long_form: Option<u32>,
    pub context: Option<u32>,
    pub mention: Option<Passage>,
    pub has_kind: bool,
    /// A statement of its term, which spells it if it is no term of the index.
    pub statement: Option<u32>,
}

#[napi]
impl Index {
    #[napi(ts_return_type = "Promise<Survey>")]
    pub fn survey(&self, job: &Job, statements: Statements) -> Promised<Survey> {
        let (index, statements) = (self.inner(), statements.detach());
        job.spawn(move |control| Ok(Survey(Arc::new(glossary::Survey::new(index?, statements(), control)?))))
    }
}

#[napi]
pub struct Survey(Arc<glossary::Survey>);

#[napi]
impl Survey {
    /// The terms that matter: if there are that many, at least `entries`, of which `defined` have a sure definition.
    #[napi(ts_return_type = "Promise<Headwords>")]
    pub fn choose(
        &self,
        job: &Job,
        ranker: &GlossaryRanker,
        terms: &TermRanker,
        vectors: &WordVectors,
        entries: u32,
        defined: u32,
    ) -> Promised<Headwords> {
        let (survey, ranker) = (Arc::clone(&self.0), Arc::clone(&ranker.0));
        let (terms, vectors) = (Arc::clone(&terms.0), Arc::clone(&vectors.0));
        job.spawn(move |control| {
            let base = Features::new(&survey.index, &terms.background, &vectors);
            let demand = Demand { entries: entries as usize, defined: defined as usize };
            let chosen = ranker.choose(&survey, &base, demand, control)?;
            Ok(Headwords::new(&survey, chosen))
        })
    }

    /// Each term is its normalised names, of which there is at least one.
    #[napi(ts_return_type = "Promise<Headwords>")]
    pub fn find(&self, job: &Job, terms: Vec<Vec<String>>) -> Promised<Headwords> {
        let survey = Arc::clone(&self.0);
        job.spawn(move |control| Ok(Headwords::new(&survey, survey.find(&terms, control)?)))
    }
}

#[napi]
pub struct Headwords {
    survey: Arc<glossary::Survey>,
    headwords: Arc<[Headword]>,
    questions: Arc<[glossary::Question]>,
}

impl Headwords {
    fn new(survey: &Arc<glossary::Survey>, headwords: Vec<Headword>) -> Self {
        Self { survey: Arc::clone(survey), questions: survey.questions(&headwords).into(), headwords: headwords.into() }
    }
}

#[napi]
impl Headwords {
    /// Up to `count` of their questions, from `start` on.
    #[napi]
    pub fn questions(&self, start: u32, count: u32) -> Vec<Question> {
        let question = |glossary::Question { passage, language, term: [start, end], .. }| Question {
            passage: Passage::new(&self.survey.index, passage),
            language,
            start,
            end,
        };
        self.questions.iter().skip(start as usize).take(count as usize).cloned().map(question).collect()
    }

    /// `answers` are one for each question, or none. `least` and `class_name` are as in the core's `Brief`.
    #[napi(ts_return_type = "Promise<ChosenEntry[]>")]
    pub fn entries(
        &self,
        job: &Job,
        ranker: &GlossaryRanker,
        vectors: &WordVectors,
        answers: Statements,
        least: f64,
        class_name: String,
    ) -> Promised<Vec<ChosenEntry>> {
        let (survey, headwords) = (Arc::clone(&self.survey), Arc::clone(&self.headwords));
        let (ranker, vectors, questions) = (Arc::clone(&ranker.0), Arc::clone(&vectors.0), Arc::clone(&self.questions));
        let (answers, brief) = (answers.detach(), Brief { least: least as f32, class: class_name });
        job.spawn(move |control| {
            let answers = Vec::from_iter(
                questions.iter().zip(answers()).map(|(question, it)| question.answered(&survey.index, it)),
            );
            let number = |number: usize| number as u32;
            let chosen = |(entry, headword): (glossary::Entry, &Headword)| ChosenEntry {
                names: entry.names,
                language: entry.language,
                gloss: entry.gloss,
                frequency: entry.frequency,
                senses: entry.senses.into_iter().map(number).collect(),
                long_form: entry.long_form.map(number),
                context: entry.context.map(number),
                mention: entry.mention.map(|passage| Passage::new(&survey.index, passage)),
                has_kind: entry.has_kind,
                statement: headword.statements.first().copied(),
            };
            let entries = ranker.define(&survey, &headwords, &answers, &brief, &vectors, control)?;
            Ok(entries.into_iter().zip(&*headwords).map(chosen).collect())
        })
    }
}
