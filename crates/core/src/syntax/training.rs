//! Trains the stages in turn.

use rayon::prelude::*;

use super::grafts::grafts;
use super::lexicon::{Lexicon, Usage};
use super::parser::{self, Parser, Tagged};
use super::segmenter::{self, Segmenter};
use super::tagger::{self, Tagger};
use super::treebank::{Described, Example};
use super::words::Text;
use super::{Analyser, Tag, Treebank};
use crate::text::Tokens;
use crate::{Control, Result};

/// The parser trains on tags from taggers that saw all but one of this many parts of the treebank.
const FOLDS: usize = 4;

impl Analyser {
    /// Trains an analyser. `background` is plain text in the same language, which teaches it about the words that the
    /// treebank lacks. The same input gives the same bytes.
    pub fn train(language: &str, treebank: &Treebank, background: &[Tokens], control: &Control) -> Result<Self> {
        let examples: Vec<&Example> = treebank.examples.iter().collect();
        let train_segmenter = |lexicon: &Lexicon| {
            control.begin("training the segmenter", segmenter::SCHEDULE.steps(examples.len()))?;
            let text = Text::new(&treebank.tokens, lexicon);
            treebank.needs_segmenter().then(|| Segmenter::train(&text, &examples, control)).transpose()
        };
        let mut lexicon = Lexicon::default();

        if !background.is_empty() {
            // A first segmenter finds the words that the final one then knows.
            let usage = read(background, train_segmenter(&lexicon)?.as_ref(), control)?;
            lexicon = Lexicon::build(usage, control)?;
        }
        let segmenter = train_segmenter(&lexicon)?;
        let text = Text::new(&treebank.tokens, &lexicon);

        let described: Vec<Described> = examples.iter().map(|example| Described::new(&text, example)).collect();
        let folds: Vec<&[Described]> = described.chunks(examples.len().div_ceil(FOLDS)).collect();
        // Grafts are made within a fold, so that no tagger has seen a phrase of those that it tags.
        let grafts: Vec<Vec<Example>> =
            folds.iter().map(|fold| grafts(fold.iter().map(|it| it.example), &treebank.tags)).collect();
        control.begin("training the tagger", tagger::SCHEDULE.steps(folds.len() * examples.len()))?;
        let (tagger, tagged) = rayon::join(
            || Tagger::train(&treebank.tags, &Vec::from_iter(&described), control),
            || jackknife(&text, &treebank.tags, &folds, &grafts, control),
        );

        let tagged = tagged?;
        control.begin("training the parser", parser::SCHEDULE.steps(tagged.len()))?;
        let parser = Parser::train(&tagged, control)?;
        Ok(Self { language: language.into(), lexicon, segmenter, tagger: tagger?, parser })
    }
}

/// The words of plain text.
fn read(background: &[Tokens], segmenter: Option<&Segmenter>, control: &Control) -> Result<Usage> {
    control.begin("finding words", background.len())?;
    let (no_lexicon, mut usage) = (Lexicon::default(), Usage::default());
    let (mut spans, mut words) = (Vec::new(), Vec::new());
    for tokens in background {
        let text = Text::new(tokens, &no_lexicon);
        for sentence in 0..tokens.sentence_count() {
            spans.clear();
            segmenter::segment(segmenter, &text, tokens.sentence(sentence), &mut spans);
            text.describe(&spans, &mut words);
            usage.add(&words);
        }
        control.advance(1)?;
    }
    Ok(usage)
}

/// Tags each fold with a tagger trained on the others, so that the tags are as often wrong as they will be in use.
fn jackknife<'a>(
    text: &Text,
    tags: &[Tag],
    folds: &[&[Described<'a>]],
    grafts: &'a [Vec<Example>],
    control: &Control,
) -> Result<Vec<Tagged<'a>>> {
    let tagged = folds.par_iter().enumerate().map(|(number, held_out)| {
        let others: Vec<&Described> = folds[..number].iter().chain(&folds[number + 1..]).copied().flatten().collect();
        let tagger = Tagger::train(tags, &others, control)?;
        let tag = |example| {
            let words = Described::new(text, example).words;
            let mut readings = Vec::new();
            tagger.read(&words, &mut readings);
            Tagged { example, words, tags: readings.iter().map(|&reading| tagger.tag(reading)).collect(), readings }
        };
        Ok(held_out.iter().map(|it| it.example).chain(&grafts[number]).map(tag).collect::<Vec<_>>())
    });
    Ok(tagged.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
}
