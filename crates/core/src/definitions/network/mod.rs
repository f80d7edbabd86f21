//! A small network that says whether a sentence is a definition, and marks the role of each word.
//!
//! A word's state starts as two embeddings side by side: that of the word, and the sum of those of its tag, shape and
//! affixes. Each layer adds a gated convolution over three words. A quarter of its outputs are replaced by their running
//! maximum from the left, and a quarter by that from the right, so that each word sees the whole sentence.
//! `training/definitions/student.py` trains the same network in floats, as the student of a larger one.

// Hot loops are written out: an iterator's adapter is not always inlined, and would then lack the wide instructions.
#![allow(clippy::needless_range_loop)]

mod batch;
mod convolution;
mod embeddings;
mod inputs;
mod marks;
mod summary;

use batch::Batch;
use convolution::Convolution;
use embeddings::Embeddings;
pub use inputs::{Inputs, sentence_inputs};
pub use marks::Marks;
use rustc_hash::FxHashMap;
pub use summary::Summary;

use super::words::ModelWords;
use crate::simd::vectorised;
use crate::store::{Decoder, Encoder, Stored};
use crate::{BadArgument, Result};

const WIDTH: usize = 128;
const QUARTER: usize = WIDTH / 4;
/// The last convolution gives each role's logit, and the word's evidence that its sentence is a definition.
const OUTPUTS: usize = marks::ROLES + 1;
/// Sentences go through the layers together, about this many words at a time, which stay in a core's cache.
const BATCH: usize = 384;

pub struct DefinitionNetwork {
    /// The hashes of the words that have a row of their own in `words`, from row 1 on. Row 0 is any other word.
    vocabulary: Vec<u32>,
    row_of: FxHashMap<u32, u32>,
    words: Embeddings,
    spellings: Embeddings,
    layers: Vec<Convolution>,
    output: Convolution,
}

/// One thread's buffers.
#[derive(Default)]
pub struct Scratch {
    batch: Batch,
    sums: Vec<i32>,
    gated: Vec<[f32; WIDTH]>,
}

impl DefinitionNetwork {
    /// Quantises the `weights` that student.py wrote: the two tables, each layer and the output.
    pub fn new(vocabulary: Vec<u32>, weights: &[f32]) -> Result<Self> {
        let misfit = || BadArgument::Inconsistent { what: "the number of the network's weights" };
        let (words, rest) = weights.split_at_checked((vocabulary.len() + 1) * embeddings::WIDTH).ok_or_else(misfit)?;
        let (spellings, rest) = rest.split_at_checked(inputs::SPELLING_ROWS * embeddings::WIDTH).ok_or_else(misfit)?;
        let layers = rest.chunks_exact(Convolution::weight_count(2 * WIDTH));
        if layers.remainder().len() != Convolution::weight_count(OUTPUTS) {
            return Err(misfit().into());
        }
        Ok(Self {
            row_of: rows_of(&vocabulary),
            vocabulary,
            words: Embeddings::quantise(words),
            spellings: Embeddings::quantise(spellings),
            output: Convolution::quantise(layers.remainder(), OUTPUTS),
            layers: layers.map(|weights| Convolution::quantise(weights, 2 * WIDTH)).collect(),
        })
    }

    /// Gives a tagged sentence its [`ModelWords::marks`].
    pub fn mark(&self, words: &mut ModelWords, scratch: &mut Scratch) {
        words.marks = self.run(&[Inputs::all(words)], scratch, |_, _, _| true).pop().flatten();
    }

    /// The marks of each sentence, which do not depend on the others. After each layer, `goes_on` gets a sentence's
    /// number, the layer's number and a way to its [`Summary`]. A sentence for which it says no has no marks.
    pub fn run(
        &self,
        sentences: &[Vec<Inputs>],
        scratch: &mut Scratch,
        mut goes_on: impl FnMut(usize, usize, &dyn Fn() -> Summary) -> bool,
    ) -> Vec<Option<Marks>> {
        let (mut marks, mut waiting) = (vec![None; sentences.len()], sentences.iter().enumerate().peekable());
        while waiting.peek().is_some() {
            let Scratch { batch, sums, gated } = &mut *scratch;
            batch.clear();
            while let Some((number, words)) = waiting.next_if(|_| batch.states.len() < BATCH) {
                vectorised(
                    #[inline(always)]
                    || {
                        batch.push(
                            number,
                            words,
                            #[inline(always)]
                            |word| self.embed(word),
                        )
                    },
                );
            }
            batch.normalise();
            for (depth, layer) in self.layers.iter().enumerate() {
                layer.multiply(&batch.bytes, sums);
                for (_, place) in &batch.sentences {
                    vectorised(
                        #[inline(always)]
                        || {
                            gated.clear();
                            for word in place.clone() {
                                gated.push(gate(&layer.result(sums, word)));
                            }
                            add_pooled(gated, &mut batch.states[place.clone()]);
                        },
                    );
                }
                batch.normalise();
                batch.retain(|number, words| {
                    goes_on(number, depth, &|| {
                        vectorised(
                            #[inline(always)]
                            || Summary::of(words),
                        )
                    })
                });
            }
            self.output.multiply(&batch.bytes, sums);
            for (number, place) in batch.sentences.drain(..) {
                marks[number] = Some(Marks::new(place.map(|word| self.output.result(sums, word))));
            }
        }
        marks
    }

    #[inline(always)]
    fn embed(&self, Inputs { form, spelling }: &Inputs) -> [f32; WIDTH] {
        let mut state = [0.0; WIDTH];
        let [word, rest] = state.as_chunks_mut().0 else { unreachable!("a state is two rows wide") };
        self.words.add_row(self.row_of.get(form).copied().unwrap_or(0), word);
        for &row in spelling {
            self.spellings.add_row(row, rest);
        }
        state
    }
}

fn rows_of(vocabulary: &[u32]) -> FxHashMap<u32, u32> {
    vocabulary.iter().copied().zip(1..).collect()
}

#[inline(always)]
fn gate(halves: &[f32; 2 * WIDTH]) -> [f32; WIDTH] {
    let mut gated = [0.0; WIDTH];
    for at in 0..WIDTH {
        gated[at] = halves[at] * larger(halves[WIDTH + at], 0.0);
    }
    gated
}

/// Unlike `f32::max`, this is one vector instruction.
#[inline(always)]
fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline(always)]
fn add_pooled(gated: &mut [[f32; WIDTH]], states: &mut [[f32; WIDTH]]) {
    let (mut left, mut right) = ([f32::MIN; QUARTER], [f32::MIN; QUARTER]);
    for word in gated.iter_mut().rev() {
        for at in 0..QUARTER {
            right[at] = larger(right[at], word[QUARTER + at]);
            word[QUARTER + at] = right[at];
        }
    }
    for (word, state) in gated.iter_mut().zip(states) {
        for at in 0..QUARTER {
            left[at] = larger(left[at], word[at]);
            word[at] = left[at];
        }
        for at in 0..WIDTH {
            state[at] += word[at];
        }
    }
}

impl Stored for DefinitionNetwork {
    fn encode(&self, out: &mut Encoder) -> Result<()> {
        out.slice(&self.vocabulary)?;
        self.words.encode(out)?;
        self.spellings.encode(out)?;
        out.value(self.layers.len() as u8)?;
        self.layers.iter().chain([&self.output]).try_for_each(|layer| layer.encode(out))
    }

    fn decode(input: &mut Decoder) -> Result<Self> {
        let (vocabulary, words, spellings) = (input.vec()?, Embeddings::decode(input)?, Embeddings::decode(input)?);
        let layers = (0..input.value::<u8>()?).map(|_| Convolution::decode(input)).collect::<Result<Vec<_>>>()?;
        let output = Convolution::decode(input)?;
        input.require(words.len() == vocabulary.len() + 1 && spellings.len() == inputs::SPELLING_ROWS)?;
        input.require(layers.iter().all(|layer| layer.outputs() == 2 * WIDTH) && output.outputs() == OUTPUTS)?;
        Ok(Self { row_of: rows_of(&vocabulary), vocabulary, words, spellings, layers, output })
    }
}
