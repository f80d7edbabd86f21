//! The sentences that go through the layers together.

use std::ops::Range;

use super::{WIDTH, larger};
use crate::simd::vectorised;

pub type State = [f32; WIDTH];
/// A state that is scaled to a mean square of 1. Each value is stored as [`ZERO`] + value × [`LEVELS_A_UNIT`].
pub type Bytes = [u8; WIDTH];

pub const LEVELS_A_UNIT: f32 = 32.0;
pub const ZERO: u8 = 128;
const EPSILON: f32 = 1e-6;

#[derive(Default)]
pub struct Batch {
    /// One for each word, with one of zeros before and after each sentence.
    pub states: Vec<State>,
    /// The states as they were last [normalised](Self::normalise).
    pub bytes: Vec<Bytes>,
    /// The number of each sentence, and where its states are.
    pub sentences: Vec<(usize, Range<usize>)>,
}

impl Batch {
    pub fn clear(&mut self) {
        self.sentences.clear();
        self.states.clear();
        self.states.push([0.0; WIDTH]);
    }

    #[inline(always)]
    pub fn push<T>(&mut self, number: usize, words: &[T], state: impl Fn(&T) -> State) {
        self.sentences.push((number, self.states.len()..self.states.len() + words.len()));
        for word in words {
            self.states.push(state(word));
        }
        self.states.push([0.0; WIDTH]);
    }

    pub fn normalise(&mut self) {
        self.bytes.resize(self.states.len(), [ZERO; WIDTH]);
        vectorised(
            #[inline(always)]
            || {
                for (state, bytes) in self.states.iter().zip(&mut self.bytes) {
                    to_bytes(state, bytes);
                }
            },
        );
    }

    /// Keeps the sentences that pass a test of their number and bytes.
    pub fn retain(&mut self, mut test: impl FnMut(usize, &[Bytes]) -> bool) {
        let mut end = 1;
        self.sentences.retain_mut(|(number, place)| {
            let is_kept = test(*number, &self.bytes[place.clone()]);
            if is_kept && place.start > end {
                self.states.copy_within(place.start..=place.end, end);
                self.bytes.copy_within(place.start..=place.end, end);
                *place = end..end + place.len();
            }
            end = if is_kept { place.end + 1 } else { end };
            is_kept
        });
        self.states.truncate(end);
        self.bytes.truncate(end);
    }
}

#[inline(always)]
fn to_bytes(state: &State, bytes: &mut Bytes) {
    /// Added to a number below 256, this leaves it rounded in the lowest byte.
    const ROUNDER: f32 = (1 << 23) as f32;
    let mut squares = [0.0; 16];
    for values in state.as_chunks::<16>().0 {
        for at in 0..16 {
            squares[at] += values[at] * values[at];
        }
    }
    let scale = LEVELS_A_UNIT / (squares.iter().sum::<f32>() / WIDTH as f32 + EPSILON).sqrt();
    for at in 0..WIDTH {
        let level = -larger(-larger(state[at] * scale, -127.0), -127.0);
        bytes[at] = (level + (f32::from(ZERO) + ROUNDER)).to_bits() as u8;
    }
}
