//! Work that is done without the interpreter lock, and that Ctrl-C can stop.

use std::cell::{Cell, RefCell};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Arc, Mutex, OnceLock, PoisonError, Weak};
use std::time::{Duration, Instant};

use pyo3::exceptions::{PyKeyboardInterrupt, PyRuntimeError};
use pyo3::prelude::*;
use treeform::corpus::{self, Log, Style};
use treeform::job::{Remark, Remarks, Result};

use crate::error::{self, warn};

const PATIENCE: Duration = Duration::from_millis(50);
/// Less work than this is not worth waking a thread for.
const JOB_TIME: Duration = Duration::from_millis(1);
/// That of a main thread, on which the library's limits were set.
const STACK_BYTES: usize = 8 << 20;

/// Runs a job on this thread. It looks for Ctrl-C between its items.
pub fn in_steps<T: Send>(py: Python, work: impl FnOnce(&Remarks) -> Result<T> + Send) -> error::Result<T> {
    let last_check = Mutex::new(Instant::now());
    // The lock is taken only now and then, since another thread may be slow to give it up.
    let check = move || {
        let mut last_check = last_check.lock().unwrap_or_else(PoisonError::into_inner);
        if last_check.elapsed() >= PATIENCE {
            Python::with_gil(|py| py.check_signals())?;
            *last_check = Instant::now();
        }
        Ok(())
    };
    unlocked(py, |remarks| in_live_pool(|| work(&remarks.with_interruption(check))))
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

/// Runs a job whose steps are too long to wait for on a thread of its own. After Ctrl-C the step finishes unheeded.
pub fn aside<T: Send + 'static>(
    py: Python,
    work: impl FnOnce(&Remarks) -> Result<T> + Send + 'static,
) -> error::Result<T> {
    let caller = Arc::new(());
    let waiting = Arc::downgrade(&caller);
    let check = move || Ok(waiting.upgrade().map(drop).ok_or_else(|| PyKeyboardInterrupt::new_err(""))?);
    unlocked(py, |remarks| {
        let (sender, receiver) = channel();
        let run = move || drop(sender.send(in_live_pool(|| work(&remarks.with_interruption(check)))));
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(run).map_err(PyErr::from)?;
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

thread_local!(static LOG: RefCell<Weak<Log>> = RefCell::default());

/// The log that the paths of this thread's current call share.
pub fn log() -> Arc<Log> {
    let log = LOG.with_borrow(Weak::upgrade).unwrap_or_else(|| Log::new(Style::Keyword).into());
    LOG.set(Arc::downgrade(&log));
    log
}

/// Works without the lock, and then gives the job's remarks, and the files that were passed over, as warnings.
fn unlocked<T: Send>(py: Python, work: impl FnOnce(Remarks) -> Result<T> + Send) -> error::Result<T> {
    let (log, (sender, warnings)) = (LOG.with_borrow(Weak::upgrade), channel());
    let remarks = Remarks::strict(move |remark| match remark {
        Remark::Fault(message) | Remark::Warning(message) | Remark::Note(message) => drop(sender.send(message)),
        Remark::Comment(_) => {}
    });
    let result = py.allow_threads(|| work(remarks.with_style(Style::Keyword)));
    warnings.try_iter().chain(log.and_then(|log| log.take_warning())).try_for_each(|warning| warn(py, warning))?;
    Ok(result?)
}

/// A fork, as `multiprocessing` makes, inherits rayon's pool without its threads, and would wait for them for ever.
fn in_live_pool<T: Send>(work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    static OWNER: OnceLock<u32> = OnceLock::new();
    let process = std::process::id();
    if *OWNER.get_or_init(|| process) == process {
        return work();
    }
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).stack_size(STACK_BYTES).build();
    pool.map_err(|error| PyRuntimeError::new_err(error.to_string()))?.install(work)
}
