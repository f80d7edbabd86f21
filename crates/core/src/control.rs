//! Cancellation and progress, shared between a job and whoever waits for it.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crate::{Error, Result};

/// Loops poll this at least a few times a second.
#[derive(Debug, Default)]
pub struct Control {
    cancelled: AtomicBool,
    /// The running stage's name and how many steps it has.
    stage: Mutex<Option<(&'static str, u64)>>,
    done: AtomicU64,
}

impl Control {
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Fails once the job has been cancelled.
    pub fn check(&self) -> Result<()> {
        if self.cancelled.load(Relaxed) { Err(Error::Cancelled) } else { Ok(()) }
    }

    /// Starts a stage of `total` steps.
    pub fn begin(&self, stage: &'static str, total: usize) -> Result<()> {
        if let Ok(mut current) = self.stage.lock() {
            *current = Some((stage, total as u64));
            self.done.store(0, Relaxed);
        }
        self.check()
    }

    /// Counts finished steps, then [`check`](Self::check)s. Threads contend here: call it once a chunk.
    pub fn advance(&self, steps: usize) -> Result<()> {
        self.done.fetch_add(steps as u64, Relaxed);
        self.check()
    }

    /// The running stage, its finished steps and its total.
    pub fn progress(&self) -> Option<(&'static str, u64, u64)> {
        let (stage, total) = (*self.stage.lock().ok()?)?;
        Some((stage, self.done.load(Relaxed).min(total), total))
    }
}
