//! Work that is done without the interpreter lock, and that Ctrl-C can stop.

use std::cell::{Cell, RefCell};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Arc, OnceLock, Weak};
use std::time::{Duration, Instant};

use pyo3::exceptions::{PyKeyboardInterrupt, PyRuntimeError};
use pyo3::prelude::*;
use treeform::corpus::{self, Log};

use crate::error::{Error, Result, warn};

const PATIENCE: Duration = Duration::from_millis(50);
/// Less work than this is not worth waking a thread for.
const JOB_TIME: Duration = Duration::from_millis(1);
/// That of a main thread, on which the library's limits were set.
const STACK_BYTES: usize = 8 << 20;

/// Lets long work ask whether it is to stop.
pub struct Signals {
    last_check: Instant,
}

impl Signals {
    /// Takes the lock only now and then, since another thread may be slow to give it up.
    pub fn check(&mut self) -> Result<()> {
        if self.last_check.elapsed() >= PATIENCE {
            Python::with_gil(|py| py.check_signals())?;
            self.last_check = Instant::now();
        }
        Ok(())
    }
}

/// Runs work that checks for signals between its steps.
pub fn in_steps<T: Send>(py: Python, work: impl FnOnce(&mut Signals) -> Result<T> + Send) -> Result<T> {
    unlocked(py, || in_live_pool(|| work(&mut Signals { last_check: Instant::now() })))
}

/// Divides the items into jobs, whose `work` gives a result for each item, and gives those to `sink` in order.
///
/// An item may take nanoseconds or a second, so each job's time sets the size of the next.
pub fn map_in_jobs<I: Sync, T: Send>(
    mut items: &[I],
    work: impl Fn(&[I]) -> Vec<T> + Sync,
    mut sink: impl FnMut(Vec<T>) -> Result<()>,
) -> Result<()> {
    let size = Cell::new(1);
    let mut jobs = std::iter::from_fn(|| items.split_off(..size.get().min(items.len())).filter(|job| !job.is_empty()));
    let work = |job: &[I]| {
        let start = Instant::now();
        (work(job), start.elapsed())
    };
    let mut deliver = |(results, time): (Vec<T>, Duration)| {
        size.set(if time < JOB_TIME { 2 * results.len() } else { results.len().div_ceil(2) });
        sink(results)
    };
    let start = Instant::now();
    while start.elapsed() < JOB_TIME {
        let Some(job) = jobs.next() else { return Ok(()) };
        deliver(work(job))?;
    }
    corpus::map_in_order(|send| jobs.try_for_each(send), work, deliver)
}

/// Runs work that has no steps on a thread of its own. After Ctrl-C that thread finishes unheeded.
pub fn aside<T: Send + 'static>(py: Python, work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    unlocked(py, || {
        let (sender, receiver) = channel();
        let builder = std::thread::Builder::new().stack_size(STACK_BYTES);
        let thread = builder.spawn(move || drop(sender.send(in_live_pool(work)))).map_err(PyErr::from)?;
        loop {
            match receiver.recv_timeout(PATIENCE) {
                Ok(result) => return result,
                Err(RecvTimeoutError::Timeout) => Python::with_gil(|py| py.check_signals())?,
                Err(RecvTimeoutError::Disconnected) => {
                    std::panic::resume_unwind(thread.join().expect_err("only a panic sends nothing"))
                }
            }
        }
    })
}

/// Runs steps that are each too long to wait for. `work` gets a check that fails after Ctrl-C.
pub fn aside_in_steps<T: Send + 'static>(
    py: Python,
    work: impl FnOnce(&dyn Fn() -> Result<()>) -> Result<T> + Send + 'static,
) -> Result<T> {
    let caller = Arc::new(());
    let waiting = Arc::downgrade(&caller);
    aside(py, move || work(&|| waiting.upgrade().map(drop).ok_or_else(|| Error::new::<PyKeyboardInterrupt>(""))))
}

thread_local!(static LOG: RefCell<Weak<Log>> = RefCell::default());

/// The log that the paths of this thread's current call share.
pub fn log() -> Arc<Log> {
    let log = LOG.with_borrow(Weak::upgrade).unwrap_or_default();
    LOG.set(Arc::downgrade(&log));
    log
}

/// Works without the lock, and then warns of the files that were passed over.
fn unlocked<T: Send>(py: Python, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    let log = LOG.with_borrow(Weak::upgrade);
    let result = py.allow_threads(work);
    log.and_then(|log| log.take_warning()).map_or(Ok(()), |warning| warn(py, warning)).and(result)
}

/// A fork, as `multiprocessing` makes, inherits rayon's pool without its threads, and would wait for them for ever.
fn in_live_pool<T: Send>(work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    static OWNER: OnceLock<u32> = OnceLock::new();
    let process = std::process::id();
    if *OWNER.get_or_init(|| process) == process {
        return work();
    }
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).stack_size(STACK_BYTES).build();
    pool.map_err(Error::new::<PyRuntimeError>)?.install(work)
}
