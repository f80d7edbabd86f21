//! Loops as long as the corpus, which must notice cancellation.

use rayon::prelude::*;

use crate::{Control, Result};

/// Few enough that even slow steps poll many times a second, and enough that polling costs nothing.
const STEPS_A_POLL: usize = 1 << 14;

pub trait Polling: Iterator + Sized {
    /// Like `for_each`, but fails soon after the job is cancelled.
    fn for_each_polling(self, control: &Control, mut step: impl FnMut(Self::Item)) -> Result<()> {
        self.enumerate().try_for_each(|(number, item)| {
            step(item);
            if number.is_multiple_of(STEPS_A_POLL) { control.check() } else { Ok(()) }
        })
    }
}

impl<I: Iterator> Polling for I {}

/// The `value` of each number below `count`, worked out on every core.
pub fn map_polling<T: Send>(count: usize, control: &Control, value: impl Fn(usize) -> T + Sync) -> Result<Vec<T>> {
    let mut values = Vec::with_capacity(count);
    let stride = STEPS_A_POLL * rayon::current_num_threads();
    for start in (0..count).step_by(stride) {
        control.check()?;
        values.par_extend((start..count.min(start + stride)).into_par_iter().map(&value));
    }
    Ok(values)
}
