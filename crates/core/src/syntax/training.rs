//! Trains the stages in turn.

use rayon::prelude::*;

use super::parser::{self, Parser, Tagged};
use super::segmenter::{self, Segmenter};
use super::tagger::{self, Tagger};
use super::treebank::Example;
use super::words::{Text, Word};
use super::{Analyser, Tag, Treebank};
use crate::{Control, Result};

/// The parser trains on tags from taggers that saw all but one of this many parts of the treebank.
const FOLDS: usize = 4;

impl Analyser {
    /// Trains an analyser. The same input gives the same bytes.
    pub fn train(language: &str, treebank: &Treebank, control: &Control) -> Result<Self> {
        let text = Text::new(&treebank.tokens);
        let examples: Vec<&Example> = treebank.examples.iter().collect();
        control.begin("training the segmenter", segmenter::SCHEDULE.steps(examples.len()))?;
        let segmenter = treebank.needs_segmenter().then(|| Segmenter::train(&text, &examples, control)).transpose()?;

        let mut words = vec![Vec::new(); examples.len()];
        examples.iter().zip(&mut words).for_each(|(example, words)| text.describe(&example.spans, words));
        let described: Vec<_> = examples.iter().copied().zip(words.iter().map(Vec::as_slice)).collect();
        control.begin("training the tagger", tagger::SCHEDULE.steps(FOLDS * examples.len()))?;
        let (tagger, tagged) = rayon::join(
            || Tagger::train(&treebank.tags, &described, control),
            || jackknife(&treebank.tags, &described, control),
        );

        control.begin("training the parser", parser::SCHEDULE.steps(examples.len()))?;
        let parser = Parser::train(&tagged?, control)?;
        Ok(Self { language: language.into(), segmenter, tagger: tagger?, parser })
    }
}

/// Tags each fold with a tagger trained on the others, so that the tags are as often wrong as they will be in use.
fn jackknife<'a>(tags: &[Tag], examples: &[(&'a Example, &'a [Word])], control: &Control) -> Result<Vec<Tagged<'a>>> {
    if super::learner::knob("P_E", 1.0) == 0.0 {
        return Ok(vec![]);
    }
    let size = examples.len().div_ceil(FOLDS);
    let folds = examples.par_chunks(size).enumerate().map(|(fold, held_out)| {
        let others = [&examples[..fold * size], &examples[fold * size + held_out.len()..]].concat();
        let tagger = Tagger::train(tags, &others, control)?;
        let tag = |&(example, words): &(&'a Example, &'a [Word])| {
            let mut readings = Vec::new();
            tagger.read(words, &mut readings);
            Tagged { example, words, tags: readings.iter().map(|&reading| tagger.tag(reading)).collect(), readings }
        };
        Ok(held_out.iter().map(tag).collect::<Vec<_>>())
    });
    Ok(folds.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
}
