//! Trains the stages in turn.

use rayon::prelude::*;

use super::agreement::{agreed, mirrored};
use super::grafts::grafts;
use super::parser::{self, Parser, TaggedTree};
use super::segmenter::{self, Segmenter};
use super::tagger::{self, Tagger};
use super::treebank::{Described, Example};
use super::word_classes::{RunningText, WordClasses};
use super::words::BatchWords;
use super::{Analyser, Sentence, Tag, Treebank};
use crate::text::Tokens;
use crate::{Control, Result};

/// The parser trains on tags from taggers that saw all but one of this many parts of the treebank.
const FOLDS: usize = 4;

/// The words of agreed sentences for each word of the treebank.
const AGREED_PER_ANNOTATED: usize = 2;

impl Analyser {
    /// Trains an analyser. `background` is plain text in the same language, which teaches it about the words that the
    /// treebank lacks. The same input gives the same bytes.
    pub fn train(language: &str, treebank: &Treebank, background: &[Tokens], control: &Control) -> Result<Self> {
        let examples: Vec<&Example> = treebank.examples.iter().collect();
        let train_segmenter = |classes: &WordClasses| {
            control.begin("training the segmenter", segmenter::SCHEDULE.steps(examples.len()))?;
            let text = BatchWords::new(&treebank.tokens, classes);
            treebank.needs_segmenter().then(|| Segmenter::train(&text, &examples, control)).transpose()
        };
        let classes = if background.is_empty() {
            WordClasses::default()
        } else {
            // A first segmenter finds the words that the final one then knows.
            let first = train_segmenter(&WordClasses::default())?;
            WordClasses::build(read(background, first.as_ref(), control)?, control)?
        };
        let segmenter = train_segmenter(&classes)?;
        let text = BatchWords::new(&treebank.tokens, &classes);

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
        let mut analyser = Self { language: language.into(), classes, segmenter, tagger: tagger?, parser };
        if !background.is_empty() {
            analyser.learn_from_agreement(tagged, background, control)?;
        }
        Ok(analyser)
    }

    /// Trains the parser again, on the treebank and on sentences from all over the background.
    fn learn_from_agreement(
        &mut self,
        mut tagged: Vec<TaggedTree>,
        background: &[Tokens],
        control: &Control,
    ) -> Result<()> {
        control.begin("training a backward parser", parser::SCHEDULE.steps(tagged.len()))?;
        let backward = Parser::train(&Vec::from_iter(tagged.iter().map(mirrored)), control)?;
        control.begin("parsing the background", background.len())?;
        let quota = AGREED_PER_ANNOTATED * tagged.iter().map(|it| it.words.len()).sum::<usize>() / background.len();
        let batches = background
            .par_iter()
            .map(|tokens| control.advance(1).map(|()| agreed(tokens, &self.prepare(tokens), &backward, quota)));
        tagged.extend(batches.collect::<Result<Vec<_>>>()?.into_iter().flatten());
        control.begin("training the parser again", parser::SCHEDULE.steps(tagged.len()))?;
        self.parser = Parser::train(&tagged, control)?;
        Ok(())
    }
}

/// The words of plain text.
fn read(background: &[Tokens], segmenter: Option<&Segmenter>, control: &Control) -> Result<RunningText> {
    control.begin("finding words", background.len())?;
    let (no_classes, mut running) = (WordClasses::default(), RunningText::default());
    let (mut spans, mut words) = (Vec::new(), Vec::new());
    for tokens in background {
        let text = BatchWords::new(tokens, &no_classes);
        for sentence in 0..tokens.sentence_count() {
            spans.clear();
            segmenter::segment(segmenter, &text, tokens.sentence(sentence), &mut spans);
            text.describe(&spans, &mut words);
            running.add(&words);
        }
        control.advance(1)?;
    }
    Ok(running)
}

/// Tags each fold with a tagger trained on the others, so that the tags are as often wrong as they will be in use.
fn jackknife(
    text: &BatchWords,
    tags: &[Tag],
    folds: &[&[Described]],
    grafts: &[Vec<Example>],
    control: &Control,
) -> Result<Vec<TaggedTree>> {
    let tagged = folds.par_iter().enumerate().map(|(number, held_out)| {
        let others: Vec<&Described> = folds[..number].iter().chain(&folds[number + 1..]).copied().flatten().collect();
        let tagger = Tagger::train(tags, &others, control)?;
        let tag = |example: &Example| {
            let words = Described::new(text, example).words;
            let mut readings = Vec::new();
            tagger.read(&words, &mut readings);
            let tags = readings.iter().map(|&reading| tagger.tag(reading)).collect();
            let (heads, relations) = (example.heads.clone(), example.relations.clone());
            TaggedTree { words, sentence: Sentence { tags, readings, heads, relations, ..Sentence::default() } }
        };
        Ok(held_out.iter().map(|it| it.example).chain(&grafts[number]).map(tag).collect::<Vec<_>>())
    });
    Ok(tagged.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
}
