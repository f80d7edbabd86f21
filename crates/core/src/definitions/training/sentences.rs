//! Reading a training set's sentences, on every thread.

use std::sync::Arc;

use rayon::prelude::*;

use super::set::{Label, TrainingSet};
use crate::definitions::Blend;
use crate::definitions::lexicon::Lexeme;
use crate::definitions::words::ModelWords;
use crate::definitions::workspace::Workspace;
use crate::{Control, Result};

pub const CHUNK: usize = 2048;

/// A training set, seen through a lexicon.
pub(super) struct Sentences {
    pub set: Arc<TrainingSet>,
    pub lexemes: Vec<Lexeme>,
    /// Its network marks each sentence as it is read.
    pub blend: Option<Blend>,
}

impl Sentences {
    pub fn label(&self, example: usize) -> &Label {
        &self.set.examples[example].label
    }

    pub fn read(&self, example: usize, words: &mut ModelWords, workspace: &mut Workspace) {
        self.set.read(example, &self.lexemes, words);
        if let Some(blend) = &self.blend {
            blend.network.mark(words, &mut workspace.network);
        }
    }

    /// Visits each item with its sentence, on every thread, and gives what each chunk of them made, in order.
    pub fn visit<I: Sync, T: Default + Send>(
        &self,
        stage: &'static str,
        items: &[I],
        example_of: impl Fn(&I) -> usize + Sync,
        control: &Control,
        visit: impl Fn(&I, &ModelWords, &mut Workspace, &mut T) + Sync,
    ) -> Result<Vec<T>> {
        control.begin(stage, items.len())?;
        let chunks =
            items.par_chunks(CHUNK).map_init(<(ModelWords, Workspace)>::default, |(words, workspace), items| {
                let (mut made, mut loaded) = (T::default(), None);
                for item in items {
                    if loaded.replace(example_of(item)) != Some(example_of(item)) {
                        self.read(example_of(item), words, workspace);
                    }
                    visit(item, words, workspace, &mut made);
                }
                control.advance(items.len()).map(|()| made)
            });
        chunks.collect()
    }
}
