//! Runs work without the GIL, on threads that are sure to exist.
//!
//! A forked process inherits rayon's global pool but none of its threads, and would wait for them for ever. So each
//! process gets a pool of its own.

use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// As much as the command line's main thread has.
const STACK_BYTES: usize = 8 << 20;

pub fn run<T: Send>(py: Python, work: impl FnOnce() -> anyhow::Result<T> + Send) -> PyResult<T> {
    let pool = pool(py).map_err(crate::raised)?;
    py.detach(|| pool.install(work)).map_err(crate::raised)
}

/// Python forks with the GIL held. So is this lock, and no child inherits it locked.
fn pool(_gil: Python) -> anyhow::Result<&'static ThreadPool> {
    static POOL: Mutex<Option<(u32, &ThreadPool)>> = Mutex::new(None);
    let mut known = POOL.lock().unwrap_or_else(PoisonError::into_inner);
    match *known {
        Some((process, pool)) if process == std::process::id() => Ok(pool),
        _ => {
            // Never dropped, since dropping an inherited pool takes locks that its lost threads may hold.
            let pool: &ThreadPool = Box::leak(Box::new(ThreadPoolBuilder::new().stack_size(STACK_BYTES).build()?));
            *known = Some((std::process::id(), pool));
            Ok(pool)
        }
    }
}
