//! Runs core calls off the event loop.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use lexmine_core::{Control, Result};
use napi::bindgen_prelude::{AsyncTask, ToNapiValue, TypeName};
use napi::{Env, Task};
use napi_derive::napi;
use rayon::{ThreadPool, ThreadPoolBuilder};

#[napi(object)]
pub struct JobProgress {
    pub stage: String,
    pub done: f64,
    pub total: f64,
}

/// JavaScript's handle on a running call.
#[napi]
pub struct Job {
    control: Arc<Control>,
    threads: usize,
}

#[napi]
impl Job {
    #[napi(constructor)]
    pub fn new(threads: u32) -> Self {
        Self { control: Arc::default(), threads: threads as usize }
    }

    #[napi]
    pub fn cancel(&self) {
        self.control.cancel();
    }

    #[napi]
    pub fn progress(&self) -> Option<JobProgress> {
        let (stage, done, total) = self.control.progress()?;
        Some(JobProgress { stage: stage.into(), done: done as f64, total: total as f64 })
    }
}

impl Job {
    /// Promises the result of `work`. It must own its inputs: JavaScript may write to a typed array at any time.
    pub fn spawn<T: Outcome>(&self, work: impl FnOnce(&Control) -> Result<T> + Send + 'static) -> Promised<T> {
        let control = Arc::clone(&self.control);
        AsyncTask::new(Work { threads: self.threads, run: Some(Box::new(move || work(&control))) })
    }
}

/// What an exported function returns for a `Promise<T>`; name that type with `ts_return_type`.
pub type Promised<T> = AsyncTask<Work<T>>;

pub trait Outcome: ToNapiValue + TypeName + Send + 'static {}
impl<T: ToNapiValue + TypeName + Send + 'static> Outcome for T {}

pub struct Work<T> {
    threads: usize,
    run: Option<Box<dyn FnOnce() -> Result<T> + Send>>,
}

impl<T: Outcome> Task for Work<T> {
    type Output = Result<T>;
    type JsValue = T;

    fn compute(&mut self) -> napi::Result<Self::Output> {
        let run = self.run.take().ok_or_else(|| napi::Error::from_reason("a job ran twice"))?;
        let pool = pool(self.threads)?;
        catch_unwind(AssertUnwindSafe(|| pool.install(run))).map_err(|panic| {
            let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            napi::Error::from_reason(message.unwrap_or("panic"))
        })
    }

    fn resolve(&mut self, env: Env, output: Self::Output) -> napi::Result<T> {
        output.map_err(|error| crate::error::to_js(&env, &error))
    }
}

/// Locks, even if an earlier job panicked with the lock held.
pub fn lock<T>(state: &Mutex<T>) -> MutexGuard<'_, T> {
    state.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Jobs that ask for the same number of threads share a pool, so together they stay within that number.
fn pool(threads: usize) -> napi::Result<Arc<ThreadPool>> {
    static POOLS: Mutex<BTreeMap<usize, Arc<ThreadPool>>> = Mutex::new(BTreeMap::new());
    let mut pools = lock(&POOLS);
    if let Some(pool) = pools.get(&threads) {
        return Ok(Arc::clone(pool));
    }
    let pool = ThreadPoolBuilder::new().num_threads(threads).build();
    let pool = Arc::new(pool.map_err(|error| napi::Error::from_reason(error.to_string()))?);
    pools.insert(threads, Arc::clone(&pool));
    Ok(pool)
}
