//! A trained model and its file.

use std::sync::Arc;

use super::blend::Blend;
use super::gate::Gate;
use super::lexicon::Lexicon;
use super::network::DefinitionNetwork;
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
    /// The SVM's weights of the context features. A model of the paper's method alone has none.
    pub(super) context: Option<Weights>,
    pub(super) rankers: Rankers,
    pub(super) gate: Option<Gate>,
    /// Only the shipped models, and those adapted from them, have a network.
    pub(super) blend: Option<Blend>,
}

/// What marks spans where there is no network, or corrects the network's marks in an adapted model.
#[derive(Clone, Default)]
pub(super) struct Rankers {
    /// With neither this nor a network, every noun phrase is a candidate, as in the paper.
    pub terms: Option<Weights>,
    pub definitions: Option<Weights>,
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
    pub const FORMAT: Format = Format { kind: "definition model", magic: *b"LEXMDEFS", version: 3 };
    /// The probability from which a sentence counts as a definition in a broad search.
    pub const BROAD_THRESHOLD: f32 = 0.22;

    pub fn network(&self) -> Option<&Arc<DefinitionNetwork>> {
        self.blend.as_ref().map(|blend| &blend.network)
    }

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

impl Stored for Model {
    fn encode(&self, out: &mut Encoder) -> Result<()> {
        out.string(&self.language)?;
        self.analyser.encode(out)?;
        out.value(self.threshold)?;
        self.lexicon.encode(out)?;
        self.patterns.encode(out)?;
        out.slice(&self.pattern_weights)?;
        out.value(self.bias)?;
        self.sigmoid.encode(out)?;
        for weights in [&self.rankers.definitions, &self.rankers.terms, &self.context] {
            weights.encode(out)?;
        }
        self.gate.encode(out)?;
        self.blend.encode(out)
    }

    fn decode(input: &mut Decoder) -> Result<Self> {
        let (language, analyser) = (input.string()?, Option::decode(input)?);
        let (threshold, lexicon, patterns) = (input.value()?, Lexicon::decode(input)?, Patterns::decode(input)?.into());
        let (pattern_weights, bias, sigmoid) = (input.vec()?, input.value()?, Sigmoid::decode(input)?);
        // Format 1 has no network, always a ranker of definitions, and context features only with a ranker of terms.
        let is_first = input.version() == 1;
        let definitions = if is_first { Some(Weights::decode(input)?) } else { Option::decode(input)? };
        let terms = Option::<Weights>::decode(input)?;
        let context =
            if is_first { terms.as_ref().map(|_| Weights::decode(input)).transpose()? } else { Option::decode(input)? };
        let model = Self {
            language,
            analyser,
            threshold,
            lexicon,
            patterns,
            pattern_weights,
            bias,
            sigmoid,
            context,
            rankers: Rankers { terms, definitions },
            gate: Option::decode(input)?,
            blend: if is_first { None } else { Option::decode(input)? },
        };
        input.require(model.rankers.definitions.is_some() || model.blend.is_some())?;
        input.require((Self::BROAD_THRESHOLD..1.0).contains(&model.threshold))?;
        input.require(model.pattern_weights.len() == model.patterns.len())?;
        input.require(model.pattern_weights.iter().chain([&model.bias]).all(|weight| weight.is_finite()))?;
        input.require(model.patterns.symbols().into_iter().all(|symbol| (symbol as usize) < model.lexicon.len()))?;
        Ok(model)
    }
}
