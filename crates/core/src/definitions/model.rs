//! A trained model and its file.

use std::sync::Arc;

use super::lexicon::Lexicon;
use super::weights::Weights;
use crate::Result;
use crate::mining::{Kind, Patterns};
use crate::store::{Decoder, Encoder, Format, Stored};
use crate::svm::Sigmoid;
use crate::syntax::{Analyser, Tag};

#[derive(Clone)]
pub struct Model {
    pub language: String,
    /// Present if the model was trained with an analyser other than the one shipped for its language.
    pub analyser: Option<Arc<Analyser>>,
    /// The probability from which a sentence counts as a definition by default.
    pub threshold: f32,
    pub(super) lexicon: Lexicon,
    pub(super) patterns: Arc<Patterns>,
    /// The SVM's weight of each pattern.
    pub(super) pattern_weights: Vec<f32>,
    pub(super) bias: f32,
    pub(super) sigmoid: Sigmoid,
    pub(super) span_ranker: Weights,
    /// Absent from a model that is the paper's alone, which judges every noun phrase by patterns.
    pub(super) context: Option<Context>,
    pub(super) gate: Option<Gate>,
}

#[derive(Clone)]
pub(super) struct Context {
    pub term_ranker: Weights,
    /// The SVM's weights of the context features.
    pub weights: Weights,
}

/// A classifier of untagged sentences whose margin caps a sentence's score. Skipping a sentence whose cap is under
/// the threshold therefore changes no answer.
#[derive(Clone)]
pub(super) struct Gate {
    pub weights: Weights,
    /// From the sum of weights to the cap.
    pub cap: Sigmoid,
    /// From the sum of weights to a probability, for sentences that go no further.
    pub estimate: Sigmoid,
}

pub struct PatternSummary {
    pub kind: Kind,
    pub pattern: String,
    /// In the definitions and in the other sentences.
    pub supports: [f64; 2],
    pub growth: f64,
    pub weight: f32,
}

impl Model {
    pub const FORMAT: Format = Format { kind: "definition model", magic: *b"LEXMDEFS", version: 1 };
    /// The probability from which a sentence counts as a definition in a broad search.
    pub const BROAD_THRESHOLD: f32 = 0.22;

    /// The `top` patterns of a kind, or of all kinds, that weigh most for or against a definition.
    pub fn summaries(&self, kind: Option<Kind>, top: usize) -> Vec<PatternSummary> {
        let weight = |id: u32| self.pattern_weights[id as usize];
        let mut ids: Vec<u32> = (0..self.patterns.len() as u32).collect();
        ids.retain(|&id| kind.is_none_or(|kind| self.patterns.kind(id) == kind));
        ids.sort_by(|&a, &b| weight(b).abs().total_cmp(&weight(a).abs()));
        let tag = |tag: u8| Tag::ALL.get(usize::from(tag)).map_or("?", |tag| tag.name());
        let summary = |id: u32| PatternSummary {
            kind: self.patterns.kind(id),
            pattern: self.patterns.describe(id, |symbol| self.lexicon.word(symbol), tag),
            supports: self.patterns.supports(id),
            growth: self.patterns.growth(id),
            weight: weight(id),
        };
        ids.into_iter().take(top).map(summary).collect()
    }
}

fn encode_option<T: Stored>(value: Option<&T>, out: &mut Encoder) -> Result<()> {
    out.value(u8::from(value.is_some()))?;
    value.map_or(Ok(()), |value| value.encode(out))
}

fn decode_option<T: Stored>(input: &mut Decoder) -> Result<Option<T>> {
    (input.value::<u8>()? != 0).then(|| T::decode(input)).transpose()
}

impl Stored for Model {
    fn encode(&self, out: &mut Encoder) -> Result<()> {
        out.string(&self.language)?;
        encode_option(self.analyser.as_deref(), out)?;
        out.value(self.threshold)?;
        self.lexicon.encode(out)?;
        self.patterns.encode(out)?;
        out.slice(&self.pattern_weights)?;
        out.value(self.bias)?;
        self.sigmoid.encode(out)?;
        self.span_ranker.encode(out)?;
        encode_option(self.context.as_ref(), out)?;
        encode_option(self.gate.as_ref(), out)
    }

    fn decode(input: &mut Decoder) -> Result<Self> {
        let model = Self {
            language: input.string()?,
            analyser: decode_option(input)?.map(Arc::new),
            threshold: input.value()?,
            lexicon: Lexicon::decode(input)?,
            patterns: Arc::new(Patterns::decode(input)?),
            pattern_weights: input.vec()?,
            bias: input.value()?,
            sigmoid: Sigmoid::decode(input)?,
            span_ranker: Weights::decode(input)?,
            context: decode_option(input)?,
            gate: decode_option(input)?,
        };
        input.require((Self::BROAD_THRESHOLD..1.0).contains(&model.threshold))?;
        input.require(model.pattern_weights.len() == model.patterns.len())?;
        input.require(model.pattern_weights.iter().chain([&model.bias]).all(|weight| weight.is_finite()))?;
        input.require(model.patterns.symbols().into_iter().all(|symbol| (symbol as usize) < model.lexicon.len()))?;
        Ok(model)
    }
}

impl Stored for Context {
    fn encode(&self, out: &mut Encoder) -> Result<()> {
        self.term_ranker.encode(out)?;
        self.weights.encode(out)
    }

    fn decode(input: &mut Decoder) -> Result<Self> {
        Ok(Self { term_ranker: Weights::decode(input)?, weights: Weights::decode(input)? })
    }
}

impl Stored for Gate {
    fn encode(&self, out: &mut Encoder) -> Result<()> {
        self.weights.encode(out)?;
        self.cap.encode(out)?;
        self.estimate.encode(out)
    }

    fn decode(input: &mut Decoder) -> Result<Self> {
        Ok(Self { weights: Weights::decode(input)?, cap: Sigmoid::decode(input)?, estimate: Sigmoid::decode(input)? })
    }
}

impl Stored for Sigmoid {
    fn encode(&self, out: &mut Encoder) -> Result<()> {
        out.value([self.slope, self.intercept])
    }

    fn decode(input: &mut Decoder) -> Result<Self> {
        let [slope, intercept] = input.value::<[f32; 2]>()?;
        input.require(slope.is_finite() && intercept.is_finite())?;
        Ok(Self { slope, intercept })
    }
}
