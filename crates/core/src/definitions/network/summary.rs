//! What a layer has made of a whole sentence.

use super::WIDTH;
use super::batch::Bytes;

/// The greatest, the least and the mean byte of each unit, over a sentence's words.
#[derive(Clone)]
pub struct Summary(pub [Bytes; 3]);

impl Summary {
    pub const LENGTH: usize = 3 * WIDTH;

    #[inline(always)]
    pub(super) fn of(words: &[Bytes]) -> Self {
        let (mut most, mut least, mut sums) = ([u8::MIN; WIDTH], [u8::MAX; WIDTH], [0u32; WIDTH]);
        for word in words {
            for at in 0..WIDTH {
                most[at] = most[at].max(word[at]);
                least[at] = least[at].min(word[at]);
                sums[at] += u32::from(word[at]);
            }
        }
        let (share, mut mean) = ((1 << 16) / words.len().max(1) as u32, [0; WIDTH]);
        for at in 0..WIDTH {
            mean[at] = ((sums[at] * share) >> 16) as u8;
        }
        Self([most, least, mean])
    }

    pub fn bytes(&self) -> &[u8] {
        self.0.as_flattened()
    }
}
