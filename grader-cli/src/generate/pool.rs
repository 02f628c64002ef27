//! Makes attempts a few at a time, reports each, and stops without losing one.

use std::sync::Mutex;
use std::sync::atomic::Ordering;
use std::time::Duration;

use anyhow::Result;
use signal_hook::consts::{SIGINT, SIGTERM};

use super::gate::Gate;
use super::job::Job;
use super::work::{Attempt, Standing};
use crate::output;

/// The exit status after an interrupt, as shells give it.
pub const INTERRUPTED: u8 = 130;

#[derive(Default)]
pub struct Tally {
    pub replied: usize,
    pub no_reply: usize,
    pub unfinished: usize,
}

/// Makes the jobs' attempts in order, until the gate closes. The first error closes it.
pub fn run(jobs: &[Job], workers: usize, gate: &Gate, tally: &Mutex<Tally>) -> Result<()> {
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register_conditional_shutdown(signal, INTERRUPTED.into(), gate.interrupted.clone())?;
        signal_hook::flag::register(signal, gate.interrupted.clone())?;
    }
    let count = jobs.iter().map(|job| job.work.count()).sum();
    let queue = Mutex::new(jobs.iter().flat_map(|job| (0..job.work.count()).map(move |index| (job, index))));
    let next = || queue.lock().expect("no worker panics").next().filter(|_| !gate.is_closed());
    let worker = || -> Result<()> {
        while let Some((job, index)) = next() {
            let attempt = job.attempt(index, gate).inspect_err(|_| gate.close())?;
            let mut tally = tally.lock().expect("no worker panics");
            if let Some(line) = tally.add(&attempt, gate) {
                // The jobs of a suite have their folders in `runs/TASK/MODEL`.
                let task = job.args.out.parent().and_then(|task| task.file_name()).unwrap_or_default().display();
                let place = if jobs.len() > 1 { format!("{task}, {}, ", job.args.label()) } else { String::new() };
                output::progress(&format!("[{}/{count}] {place}{}: {line}", tally.total(), job.work.name(index)));
            }
        }
        Ok(())
    };
    std::thread::scope(|scope| {
        let threads: Vec<_> = (0..workers.min(count)).map(|_| scope.spawn(worker)).collect();
        let is_busy = || !threads.iter().all(|thread| thread.is_finished());
        while is_busy() && !gate.interrupted.load(Ordering::SeqCst) {
            std::thread::sleep(Duration::from_millis(10));
        }
        if is_busy() {
            output::progress("Waiting for the requests that are under way. Interrupt again to abandon them.");
        }
        threads.into_iter().try_for_each(|thread| thread.join().expect("no worker panics"))
    })
}

impl Tally {
    fn total(&self) -> usize {
        self.replied + self.no_reply + self.unfinished
    }

    /// Counts an attempt, and says what is new of it.
    fn add(&mut self, Attempt { standing, note, milliseconds }: &Attempt, gate: &Gate) -> Option<String> {
        *match standing {
            Standing::Replied => &mut self.replied,
            Standing::NoReply => &mut self.no_reply,
            Standing::Unfinished => &mut self.unfinished,
            Standing::NotBegun => return None,
        } += 1;
        let time = milliseconds.map(|time| format!(", {:.1} s", time as f64 / 1000.0));
        let cost = gate.account().now.map(|spent| format!(", ${spent:.4} so far")).unwrap_or_default();
        (time.is_some() || *standing == Standing::Unfinished)
            .then(|| format!("{note}{}{cost}", time.unwrap_or_default()))
    }
}
