//! Hands runs to a [worker](super::worker), and finds the run to blame when the worker dies or takes too long.

use std::collections::{BTreeMap, VecDeque};
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};
use indicatif::{ProgressBar, ProgressStyle};

use super::grade::{Batch, Done};
use super::plan::Planned;
use super::worker::{Answer, Opening, Order, line};
use crate::{output, program};

pub struct Supervisor<'a> {
    batch: &'a Batch,
    opening: Opening,
    runs: &'a [&'a Planned],
    results: BTreeMap<usize, Result<Done>>,
    progress: ProgressBar,
    /// Started when first needed, and again after it has stopped.
    worker: Option<Worker>,
}

struct Worker {
    process: Child,
    answers: Receiver<Answer>,
}

/// How a worker stopped before its work was done.
struct Stop {
    /// The runs that it was grading, the earliest first.
    suspects: Vec<usize>,
    timed_out: bool,
}

impl<'a> Supervisor<'a> {
    pub fn new(batch: &'a Batch, out: &std::path::Path, runs: &'a [&'a Planned]) -> Self {
        let options = &batch.settings.options;
        let files =
            [&options.task, &options.reference, &options.kit, &options.spec].map(|path| path.clone().map(Into::into));
        let opening = Opening { out: out.into(), files, built_in_tasks: batch.settings.tasks() };
        let style = ProgressStyle::with_template("{bar:30} {pos}/{len} runs, {eta} left").expect("it is valid");
        let progress = ProgressBar::new(runs.len() as u64).with_style(style);
        Self { batch, opening, runs, results: BTreeMap::new(), progress, worker: None }
    }

    /// Grades each run, `jobs` at a time. An error is the batch's own, never a fault of a run.
    pub fn grade_all(mut self, jobs: usize) -> Result<Vec<Result<Done>>> {
        let mut queue = (0..self.runs.len()).collect();
        while let Some(stop) = self.work_through(&mut queue, jobs, false)? {
            let is_plain = stop.timed_out || stop.suspects.len() == 1;
            if is_plain {
                self.blame(stop.suspects[0], stop.timed_out)?;
            }
            // Any of several may have been at fault, so each is graded alone.
            let mut suspects = stop.suspects.into_iter().skip(usize::from(is_plain)).collect();
            while let Some(stop) = self.work_through(&mut suspects, 1, false)? {
                self.blame(stop.suspects[0], stop.timed_out)?;
            }
        }
        self.progress.finish_and_clear();
        Ok(self.results.into_values().collect())
    }

    /// Makes a stop the result of a run, unless the task or the key is the cause.
    fn blame(&mut self, index: usize, timed_out: bool) -> Result<()> {
        let planned = self.runs[index];
        self.batch.settings.of(planned).grader.files().try_for_each(|(_, file)| file.ensure_unchanged())?;
        let stop = self.work_through(&mut [index].into(), 1, true)?;
        ensure!(stop.is_none(), "the task or the key stops the grader, or takes longer than --timeout");
        if !self.results.contains_key(&index) {
            let reason = match timed_out {
                true => format!("grading it took more than {} s", self.batch.timeout_seconds),
                false => "grading it crashed or ran out of memory".to_owned(),
            };
            self.progress.suspend(|| output::warn(&format!("{}: {reason}", planned.run.origin)));
            self.settle(index, self.batch.record_stopped(planned, &reason));
        }
        Ok(())
    }

    fn settle(&mut self, index: usize, result: Result<Done>) {
        self.results.insert(index, result.with_context(|| self.runs[index].run.origin.clone()));
        self.progress.inc(1);
    }

    /// Empties the queue, unless the worker stops first.
    fn work_through(&mut self, queue: &mut VecDeque<usize>, jobs: usize, is_probe: bool) -> Result<Option<Stop>> {
        if queue.is_empty() {
            return Ok(None);
        }
        let mut worker = self.worker.take().map_or_else(|| Worker::start(&self.opening), Ok)?;
        let mut started: Vec<(usize, Instant)> = Vec::new();
        loop {
            for index in queue.drain(..queue.len().min(jobs - started.len())) {
                worker.send(&Order { index, planned: self.runs[index], is_probe });
                started.push((index, Instant::now()));
            }
            let Some((_, earliest)) = started.first() else { break };
            let left = Duration::from_secs(self.batch.timeout_seconds).saturating_sub(earliest.elapsed());
            match worker.answers.recv_timeout(left) {
                Ok(Answer::Ready) => bail!("the grading process started twice"),
                Ok(Answer::Outcome(index, outcome)) => {
                    started.retain(|(other, _)| *other != index);
                    if let Some(result) = outcome.transpose() {
                        self.settle(index, result.map(|done| *done).map_err(|message| anyhow!(message)));
                    }
                }
                Err(cause) => {
                    let suspects = started.into_iter().map(|(index, _)| index).collect();
                    return Ok(Some(Stop { suspects, timed_out: cause == RecvTimeoutError::Timeout }));
                }
            }
        }
        self.worker = Some(worker);
        Ok(None)
    }
}

impl Worker {
    /// Starts this program again with the same arguments, and waits until it has read the task and the key.
    fn start(opening: &Opening) -> Result<Self> {
        let mut command = program::command()?;
        command.args(["batch", "--worker"]).args(program::arguments().into_iter().flatten().skip(1));
        let started = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut process = started.context("cannot start the grading process")?;
        let lines = BufReader::new(process.stdout.take().expect("stdout is piped")).lines();
        let (sender, answers) = mpsc::channel();
        std::thread::spawn(move || {
            lines.map_while(|line| serde_json::from_str(&line.ok()?).ok()).try_for_each(|answer| sender.send(answer))
        });
        let mut worker = Self { process, answers };
        worker.send(opening);
        ensure!(matches!(worker.answers.recv(), Ok(Answer::Ready)), "the grading process could not start its work");
        Ok(worker)
    }

    fn send(&mut self, message: &impl serde::Serialize) {
        // If it has died, the end of its answers says so.
        let _ = self.process.stdin.as_mut().expect("stdin is piped").write_all(line(message).as_bytes());
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
