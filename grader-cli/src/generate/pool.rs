//! Runs attempts a few at a time, reports each, and stops without losing one.

use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::Result;
use signal_hook::consts::{SIGINT, SIGTERM};

use super::client::Record;
use crate::output;

/// The exit status after an interrupt, as shells give it.
const INTERRUPTED: u8 = 130;

/// The requests of one attempt, in order.
pub struct Attempt {
    pub name: String,
    pub records: Vec<Record>,
    /// Whether it was left between two turns, from where a later run goes on.
    pub paused: bool,
}

#[derive(Default)]
struct Totals {
    /// With a reply, without one, unfinished.
    counts: [usize; 3],
    /// In US dollars, of this run and of those before it.
    spent: Option<f64>,
    spent_before: f64,
}

/// Calls `work` with each number below `count`, in order. Its second argument is set once no more should be sent.
pub fn run(
    count: usize,
    workers: usize,
    work: impl Fn(usize, &AtomicBool) -> Result<Attempt> + Sync,
) -> Result<ExitCode> {
    let (interrupted, stop) = (Arc::new(AtomicBool::new(false)), AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register_conditional_shutdown(signal, INTERRUPTED.into(), interrupted.clone())?;
        signal_hook::flag::register(signal, interrupted.clone())?;
    }
    let (next, totals) = (AtomicUsize::new(0), Mutex::new(Totals::default()));
    let worker = || -> Result<()> {
        while !stop.load(Ordering::SeqCst) {
            let job = next.fetch_add(1, Ordering::SeqCst);
            if job >= count {
                break;
            }
            let attempt = work(job, &stop).inspect_err(|_| stop.store(true, Ordering::SeqCst))?;
            totals.lock().expect("no worker panics").add(&attempt, count);
        }
        Ok(())
    };
    let outcome = std::thread::scope(|scope| {
        let threads: Vec<_> = (0..workers.min(count)).map(|_| scope.spawn(worker)).collect();
        while !threads.iter().all(|thread| thread.is_finished()) {
            if interrupted.load(Ordering::SeqCst) && !stop.swap(true, Ordering::SeqCst) {
                output::progress("Waiting for the requests that are under way. Interrupt again to abandon them.");
            }
            std::thread::sleep(Duration::from_millis(10));
        }
        threads.into_iter().try_for_each(|thread| thread.join().expect("no worker panics"))
    });

    let Totals { counts: [replied, silent, unfinished], spent, spent_before } =
        totals.into_inner().expect("no worker panics");
    let mut text = String::new();
    if spent.is_some() || spent_before > 0.0 {
        text += &format!("Cost: ${:.4} in this run, ${spent_before:.4} before it\n", spent.unwrap_or(0.0));
    }
    if stop.into_inner() {
        text += "Stopped early. The same command goes on from here.\n";
    }
    output::emit(&format!("{text}{replied} with a reply, {silent} without, {unfinished} unfinished\n"), None)?;
    outcome.map(|()| ExitCode::from(if interrupted.load(Ordering::SeqCst) { INTERRUPTED } else { 0 }))
}

impl Totals {
    fn add(&mut self, Attempt { name, records, paused }: &Attempt, count: usize) {
        let mut milliseconds = None;
        for record in records {
            match record {
                Record::Fresh(completion) => {
                    *milliseconds.get_or_insert(0) += completion.milliseconds();
                    completion.cost().into_iter().for_each(|cost| *self.spent.get_or_insert(0.0) += cost);
                }
                Record::Stored(completion) => self.spent_before += completion.cost().unwrap_or(0.0),
                Record::Unfinished => {}
            }
        }
        let (column, outcome) = match records.last() {
            _ if *paused => (2, "paused between turns".to_owned()),
            Some(Record::Fresh(last) | Record::Stored(last)) => {
                let cause =
                    last.calls.last().and_then(|call| call.transport_error.as_ref()).map(|it| format!(" ({it})"));
                (
                    usize::from(last.answer().is_none()),
                    last.reason.clone().unwrap_or("ok".to_owned()) + &cause.unwrap_or_default(),
                )
            }
            _ => (2, "unfinished, and perhaps billed; delete its folder to send it again".to_owned()),
        };
        self.counts[column] += 1;
        if milliseconds.is_some() || column == 2 {
            let time = milliseconds.map(|time| format!(", {:.1} s", time as f64 / 1000.0)).unwrap_or_default();
            let cost = self.spent.map(|spent| format!(", ${spent:.4} so far")).unwrap_or_default();
            output::progress(&format!("[{}/{count}] {name}: {outcome}{time}{cost}", self.counts.iter().sum::<usize>()));
        }
    }
}
