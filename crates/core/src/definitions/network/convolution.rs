//! A convolution over each word and its two neighbours, as one product of integer matrices.
//!
//! Integers add up exactly in any order, so the result is the same with every instruction set and batch.

use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, GemmOptions, PackedBMatrix};
use rten_tensor::Matrix;

use super::WIDTH;
use super::batch::{Bytes, LEVELS_A_UNIT, ZERO};
use super::embeddings::levels;
use crate::Result;
use crate::store::{Decoder, Encoder, Stored};

const INPUTS: usize = 3 * WIDTH;
/// Weights have seven bits: with eight, the 16-bit sums of AVX2 could overflow.
const MAX_LEVEL: i8 = 63;

thread_local! {
    /// The best that this processor has, and so the same on every thread.
    static KERNEL: GemmExecutor<u8, i8, i32> = GemmExecutor::new();
}

pub struct Convolution {
    /// [`INPUTS`] for each output: those of the word before, the word, and the word after.
    levels: Vec<i8>,
    /// By output: what one level is worth, and the bias.
    steps: Vec<f32>,
    biases: Vec<f32>,
    /// By output: the product for states of zeros.
    offsets: Vec<i32>,
    packed: PackedBMatrix<i8>,
}

impl Convolution {
    pub const fn weight_count(outputs: usize) -> usize {
        outputs * (INPUTS + 1)
    }

    /// `weights` are those of each output, and then the biases.
    pub fn quantise(weights: &[f32], outputs: usize) -> Self {
        let (weights, biases) = weights.split_at(outputs * INPUTS);
        let (columns, steps): (Vec<_>, _) = weights.chunks(INPUTS).map(|column| levels(column, MAX_LEVEL)).unzip();
        Self::new(columns.into_iter().flatten().collect(), steps, biases.to_vec())
    }

    fn new(levels: Vec<i8>, steps: Vec<f32>, biases: Vec<f32>) -> Self {
        let columns = Matrix::from_data([steps.len(), INPUTS], levels.as_slice());
        let packed = KERNEL.with(|kernel| kernel.prepack_b(columns.transposed()));
        let offset = |column: &[i8]| column.iter().map(|&level| i32::from(level) * i32::from(ZERO)).sum();
        Self { offsets: levels.chunks(INPUTS).map(offset).collect(), levels, steps, biases, packed }
    }

    pub fn outputs(&self) -> usize {
        self.steps.len()
    }

    /// Puts in `sums` the outputs of each state but the first and the last.
    pub fn multiply(&self, bytes: &[Bytes], sums: &mut Vec<i32>) {
        let rows @ 1.. = bytes.len().saturating_sub(2) else { return };
        sums.resize(sums.len().max(rows * self.outputs()), 0);
        let sums = &mut sums[..rows * self.outputs()];
        // Rows overlap, so that each holds three states and nothing is copied.
        let windows = Matrix::from_slice_with_strides([rows, INPUTS], bytes.as_flattened(), [WIDTH, 1])
            .expect("the last row ends with the last state");
        let (left, right) = (GemmInputA::Unpacked(windows), GemmInputB::Packed(&self.packed));
        KERNEL
            .with(|kernel| kernel.gemm(sums, left, right, GemmOptions::default()))
            .expect("the matrices were sized for each other");
    }

    /// The `N` outputs at a state, after [`multiply`](Self::multiply).
    #[inline(always)]
    pub fn result<const N: usize>(&self, sums: &[i32], state: usize) -> [f32; N] {
        let (sums, mut result) = (&sums[(state - 1) * N..][..N], [0.0; N]);
        let (offsets, steps, biases) = (&self.offsets[..N], &self.steps[..N], &self.biases[..N]);
        for at in 0..N {
            result[at] = (sums[at] - offsets[at]) as f32 * (steps[at] / LEVELS_A_UNIT) + biases[at];
        }
        result
    }
}

impl Stored for Convolution {
    fn encode(&self, out: &mut Encoder) -> Result<()> {
        out.slice(&self.levels)?;
        out.slice(&self.steps)?;
        out.slice(&self.biases)
    }

    fn decode(input: &mut Decoder) -> Result<Self> {
        let (levels, steps, biases) = (input.vec::<i8>()?, input.vec::<f32>()?, input.vec::<f32>()?);
        input.require(!steps.is_empty() && levels.len() == steps.len() * INPUTS && biases.len() == steps.len())?;
        input.require(steps.iter().chain(&biases).all(|weight| weight.is_finite()))?;
        Ok(Self::new(levels, steps, biases))
    }
}
