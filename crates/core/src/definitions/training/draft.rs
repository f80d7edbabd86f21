//! The paper's two data sets: sentences, each with one candidate masked.

use std::ops::Range;
use std::sync::Arc;

use super::sentences::{CHUNK, Sentences};
use super::set::{Label, TrainingSet};
use super::{rankers, scramble};
use crate::definitions::lexicon::{Lexicon, TERM};
use crate::definitions::model::{Model, Rankers};
use crate::definitions::words::ModelWords;
use crate::definitions::workspace::Workspace;
use crate::definitions::{Blend, Span, candidates, overlap};
use crate::mining::{self, Dataset, Patterns};
use crate::{BadInput, Control, Result};

/// The paper's sets hold two to three negatives for each positive.
const NEGATIVES_A_POSITIVE: f64 = 2.5;

/// One of `count` parts of the sentences.
#[derive(Clone, Copy, Debug)]
pub struct Fold {
    pub index: u32,
    pub count: u32,
}

pub struct Plan {
    /// Adds the ranking of terms, the context features and the gate to the paper's method.
    pub context: bool,
    /// Sentences to keep out of training, for [`Draft::evaluate`].
    pub held_out: Option<Fold>,
    /// A model to [adapt](Draft::adapt). Its lexicon and patterns stay, and its rankers are trained further.
    pub base: Option<Arc<Model>>,
    /// A network for a new model, which then needs no rankers.
    pub blend: Option<Blend>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Confusion {
    pub true_positives: u32,
    pub false_positives: u32,
    pub false_negatives: u32,
    pub true_negatives: u32,
}

/// A sentence and the candidate to mask in it.
#[derive(Clone)]
pub(super) struct Sample {
    pub example: u32,
    term: Range<u16>,
    pub is_definition: bool,
}

pub struct Draft {
    pub(super) sentences: Sentences,
    pub(super) lexicon: Lexicon,
    pub(super) has_context: bool,
    pub(super) rankers: Rankers,
    /// Both in order of sentence.
    pub(super) samples: Vec<Sample>,
    held_out: Vec<Sample>,
}

impl Sample {
    pub fn example(&self) -> usize {
        self.example as usize
    }

    pub fn term(&self) -> Span {
        self.term.start.into()..self.term.end.into()
    }
}

impl Draft {
    pub fn new(
        set: Arc<TrainingSet>,
        Plan { context, held_out, base, blend }: Plan,
        control: &Control,
    ) -> Result<Self> {
        let lexicon = base.as_ref().map_or_else(|| set.lexicon(), |base| base.lexicon.clone());
        let blend = base.as_ref().map_or(blend, |base| base.blend.clone());
        let sentences = Sentences { lexemes: set.lexemes(&lexicon), set, blend };
        let is_held_out = |example: usize| {
            held_out.is_some_and(|Fold { index, count }| scramble(example, 0) % u64::from(count.max(1)) == index.into())
        };
        let all: Vec<usize> =
            (0..sentences.set.examples.len()).filter(|&example| sentences.label(example).weight > 0.0).collect();
        let mut definitions = all.clone();
        definitions.retain(|&example| sentences.label(example).is_definition && !is_held_out(example));
        let has_context = base.as_ref().map_or(context, |base| base.context.is_some());
        let rankers = match &base {
            Some(base) => rankers::train(&sentences, &definitions, has_context, &base.rankers, control)?,
            None if sentences.blend.is_some() => Rankers::default(),
            None => rankers::train(&sentences, &definitions, has_context, &Rankers::default(), control)?,
        };
        let chunks = sentences.visit(
            "masking",
            &all,
            |&example| example,
            control,
            |&example, words, workspace, out| {
                let candidates = workspace.shortlist(words, &rankers);
                draw(example, words, sentences.label(example), candidates, has_context, out);
            },
        )?;
        let (held_out, samples): (Vec<_>, Vec<_>) =
            balance(chunks, &sentences).partition(|sample| is_held_out(sample.example()));
        let positives = samples.iter().filter(|sample| sample.is_definition).count();
        if samples.is_empty() || base.is_none() && (positives == 0 || positives == samples.len()) {
            return Err(
                BadInput::OneKindOfSentence { definitions: positives, others: samples.len() - positives }.into()
            );
        }
        Ok(Self { sentences, lexicon, has_context, rankers, samples, held_out })
    }

    /// The masked definitions and the masked other sentences, in symbols that [`word`](Self::word) spells.
    pub fn datasets(&self, control: &Control) -> Result<[Dataset; 2]> {
        let (mut words, mut workspace) = <(ModelWords, Workspace)>::default();
        let mut datasets = <[Dataset; 2]>::default();
        control.begin("masking", self.samples.len())?;
        for samples in self.samples.chunks(CHUNK) {
            for sample in samples {
                self.sentences.set.read(sample.example(), &self.sentences.lexemes, &mut words);
                datasets[usize::from(!sample.is_definition)].push(workspace.masker.mask(&words, &sample.term()));
            }
            control.advance(samples.len())?;
        }
        Ok(datasets)
    }

    pub fn word(&self, symbol: u32) -> &str {
        self.lexicon.word(symbol)
    }

    /// Every word of the lexicon, by symbol.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        (0..self.lexicon.len() as u32).map(|symbol| self.word(symbol))
    }

    pub fn mine(&self, settings: mining::Settings, control: &Control) -> Result<Patterns> {
        let [definitions, others] = self.datasets(control)?;
        mining::mine(&definitions, &others, &mining::Settings { anchor: Some(TERM), ..settings }, control)
    }

    /// How a model does on the masked sentences that were held out.
    pub fn evaluate(&self, model: &Model, control: &Control) -> Result<Confusion> {
        let count = |sample: &Sample, words: &ModelWords, workspace: &mut Workspace, cells: &mut [[u32; 2]; 2]| {
            let accepted = model.term_odds(words, &sample.term(), false, workspace) >= 0.0;
            cells[usize::from(sample.is_definition)][usize::from(accepted)] += 1;
        };
        let chunks = self.sentences.visit("evaluating", &self.held_out, Sample::example, control, count)?;
        let total = |truth: usize, answer: usize| chunks.iter().map(|cells| cells[truth][answer]).sum();
        Ok(Confusion {
            true_positives: total(1, 1),
            false_positives: total(0, 1),
            false_negatives: total(1, 0),
            true_negatives: total(0, 0),
        })
    }
}

/// The samples of one sentence: its marked terms, and the other candidates as negatives.
fn draw(
    example: usize,
    words: &ModelWords,
    label: &Label,
    candidates: Vec<(Span, f32)>,
    are_ranked: bool,
    out: &mut Vec<Sample>,
) {
    let mut push = |term: &Span, is_definition: bool| {
        out.push(Sample { example: example as u32, term: term.start as u16..term.end as u16, is_definition });
    };
    for marked in &label.terms {
        push(&marked.term, label.is_definition);
    }
    if label.is_definition && label.terms.is_empty() {
        // A definition whose term nobody marked is taken to define the likeliest one.
        candidates.iter().take(1).for_each(|(term, _)| push(term, true));
    } else if label.is_checked || label.terms.is_empty() || are_ranked {
        let is_named = |span: &Span| {
            let is_alias = |term: &Span| label.is_definition && candidates::is_alias(words, span, term);
            label.terms.iter().any(|marked| overlap(&marked.term, span) || is_alias(&marked.term))
        };
        let others = candidates.iter().filter(|(span, _)| !is_named(span));
        others.for_each(|(term, _)| push(term, false));
    }
}

/// Thins out the unmarked, unchecked negatives until the two sets are in the paper's proportion.
fn balance(chunks: Vec<Vec<Sample>>, sentences: &Sentences) -> impl Iterator<Item = Sample> {
    let is_spare = move |sample: &Sample| {
        let label = sentences.label(sample.example());
        !label.is_checked && !sample.is_definition && !label.terms.iter().any(|marked| marked.term == sample.term())
    };
    let count = |test: &dyn Fn(&Sample) -> bool| chunks.iter().flatten().filter(|sample| test(sample)).count() as f64;
    let (all, positives, spare) = (count(&|_| true), count(&|sample| sample.is_definition), count(&is_spare));
    // Marked and checked negatives may fill the quota alone, but as many others as there are positives are kept.
    let room = (NEGATIVES_A_POSITIVE * positives - (all - positives - spare)).max(positives);
    let bar = (room / spare * u64::MAX as f64) as u64;
    let kept = chunks.into_iter().flatten().enumerate();
    kept.filter(move |(index, sample)| !is_spare(sample) || scramble(*index, 1) <= bar).map(|(_, sample)| sample)
}
