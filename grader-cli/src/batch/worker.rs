//! The process that grades a batch's runs, so that none can stop the batch. It speaks JSON, a message to a line.
//!
//! One process grades on several threads, so that they share what is known of the key.

use std::ffi::OsString;
use std::io::{BufRead, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::{Mutex, mpsc};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::grade::{Batch, Done};
use super::plan::Planned;
use crate::files;
use crate::grading::Options;

/// As much as the main thread has for a single grade.
const STACK_BYTES: usize = 8 << 20;

/// The first message: what the supervisor has settled beyond the command line, which the worker gets too.
#[derive(Serialize, Deserialize)]
pub struct Opening {
    pub out: OsString,
    /// The task, key, kit and spec.
    pub files: [Option<OsString>; 4],
    pub built_in_tasks: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Order<Run> {
    pub index: usize,
    pub planned: Run,
    /// Whether to try the run's task and key with a sound submission, in place of its own.
    pub is_probe: bool,
}

#[derive(Serialize, Deserialize)]
pub enum Answer {
    /// It has read the task and the key.
    Ready,
    /// The outcome of the order with this index. A probe has none.
    Outcome(usize, Result<Option<Box<Done>>, String>),
}

/// Carries out orders until the supervisor hangs up. `open` makes the batch from its options and its output.
pub fn serve(
    mut options: Options,
    jobs: usize,
    open: impl FnOnce(Options, &Path) -> Result<Batch>,
) -> Result<ExitCode> {
    // The message of a panic may quote the key.
    std::panic::set_hook(Box::new(|_| std::process::abort()));
    limit_memory(jobs);
    files::map_large_files();
    let mut lines = std::io::stdin().lock().lines();
    let opening: Opening = serde_json::from_str(&lines.next().context("there is no batch to work for")??)?;
    [options.task, options.reference, options.kit, options.spec] = opening.files.map(|path| path.map(PathBuf::from));
    let mut batch = open(options, Path::new(&opening.out))?;
    opening.built_in_tasks.iter().try_for_each(|task| batch.settings.add(task))?;
    answer(&Answer::Ready);

    // In the pool, a thread that waits inside one grade would start another, and the submissions in memory would have
    // no limit. So the runs get threads of their own, which end with the process.
    let (sender, orders) = mpsc::channel::<Order<Planned>>();
    let (batch, orders) = &*Box::leak(Box::new((batch, Mutex::new(orders))));
    let next = || orders.lock().ok()?.recv().ok();
    for _ in 0..jobs {
        std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            while let Some(order) = next() {
                answer(&Answer::Outcome(order.index, carry_out(batch, &order).map_err(|error| format!("{error:#}"))));
            }
        })?;
    }
    for line in lines {
        sender.send(serde_json::from_str(&line?)?)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn carry_out(batch: &Batch, Order { planned, is_probe, .. }: &Order<Planned>) -> Result<Option<Box<Done>>> {
    if *is_probe {
        batch.settings.of(planned).ensure_sound(planned.run.terms.lane).map(|()| None)
    } else {
        batch.grade(planned).map(|done| Some(Box::new(done)))
    }
}

fn answer(answer: &Answer) {
    // If the supervisor has gone, the end of the input follows.
    let _ = std::io::stdout().write_all(line(answer).as_bytes());
}

pub fn line(message: &impl Serialize) -> String {
    serde_json::to_string(message).expect("messages have string keys only") + "\n"
}

/// Makes an allocation fail before the machine runs out. A lower limit stands.
#[cfg(unix)]
#[expect(unsafe_code, reason = "the standard library sets no limits")]
fn limit_memory(jobs: usize) {
    /// Five times the largest file that may be graded.
    const BYTES_PER_JOB: u64 = 8 << 30;
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: the calls touch only `limit`.
    unsafe {
        let machine =
            (libc::sysconf(libc::_SC_PHYS_PAGES) as u64).saturating_mul(libc::sysconf(libc::_SC_PAGESIZE) as u64);
        if libc::getrlimit(libc::RLIMIT_DATA, &mut limit) == 0 {
            limit.rlim_cur =
                limit.rlim_cur.min(BYTES_PER_JOB.saturating_mul(jobs as u64).min(machine / 4 * 3) as libc::rlim_t);
            libc::setrlimit(libc::RLIMIT_DATA, &limit);
        }
    }
}

#[cfg(not(unix))]
fn limit_memory(_jobs: usize) {}
