//! Sharing tasks among threads whose working memory is too large to allocate for each task.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use crate::Result;

/// Runs tasks `0..tasks`, lowest first, with one state a thread, and returns the states.
pub(super) fn share<S: Send>(
    tasks: usize,
    state: impl Fn() -> S + Sync,
    run: impl Fn(&mut S, usize) -> Result<()> + Sync,
) -> Result<Vec<S>> {
    let next = AtomicUsize::new(0);
    let work = |_| {
        let mut state = state();
        let mut claims = std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&task| task < tasks);
        claims.try_for_each(|task| run(&mut state, task))?;
        Ok(state)
    };
    (0..rayon::current_num_threads().min(tasks)).into_par_iter().with_max_len(1).map(work).collect()
}
