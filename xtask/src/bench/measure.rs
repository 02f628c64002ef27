//! The wall time and peak memory of a whole process.

use std::ffi::OsString;
use std::fmt;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use wait4::Wait4;

use crate::process::{Run, describe, program};

/// Plumbline's runs are short enough for noise to matter, so each is repeated: this often, or as few as three times
/// once they have taken longer than `PATIENCE`.
const REPEATS: usize = 21;
const PATIENCE: Duration = Duration::from_secs(3);

/// The exit statuses of a `plumbline` command that did its work: pass, fail and unverified.
const GRADED: [i32; 3] = [0, 1, 3];

/// What a job took.
#[derive(Clone, Copy)]
pub struct Cost {
    pub seconds: f64,
    pub peak_bytes: Option<u64>,
}

impl Cost {
    /// A time that the job measured for itself.
    pub fn seconds(seconds: f64) -> Self {
        Self { seconds, peak_bytes: None }
    }

    /// The time, to about three figures.
    pub fn time(self) -> String {
        match self.seconds {
            ..0.1 => format!("{:.1} ms", self.seconds * 1e3),
            ..1.0 => format!("{:.0} ms", self.seconds * 1e3),
            ..10.0 => format!("{:.2} s", self.seconds),
            _ => format!("{:.1} s", self.seconds),
        }
    }

    /// This job followed by another.
    pub fn then(self, next: Self) -> Self {
        Self { seconds: self.seconds + next.seconds, peak_bytes: self.peak_bytes.max(next.peak_bytes) }
    }

    /// The median time and the greatest memory of several runs.
    pub fn typical(mut run: impl FnMut() -> Result<Self>) -> Result<Self> {
        let (start, mut costs) = (Instant::now(), Vec::new());
        while costs.len() < 3 || costs.len() % 2 == 0 || costs.len() < REPEATS && start.elapsed() < PATIENCE {
            costs.push(run()?);
        }
        costs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        Ok(Self { peak_bytes: costs.iter().filter_map(|cost| cost.peak_bytes).max(), ..costs[costs.len() / 2] })
    }
}

/// Two cells of a Markdown table.
impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let memory = self.peak_bytes.map(|bytes| format!("{:.0} MB", bytes as f64 / 1e6)).unwrap_or_default();
        write!(f, "{} | {memory}", self.time())
    }
}

/// The typical cost of a `plumbline` command.
pub fn plumbline(command: &Command) -> Result<Cost> {
    Cost::typical(|| measure(command, &GRADED))
}

/// The cost of one run of a peer.
pub fn peer(command: &Command) -> Result<Cost> {
    eprintln!("$ {}", describe(command));
    measure(command, &[0])
}

/// The typical cost of a peer whose runs are as short as Plumbline's.
pub fn brief_peer(command: &Command) -> Result<Cost> {
    Cost::typical(|| measure(command, &[0]))
}

/// A child's peak memory starts at its parent's, so a fresh copy of this program starts the command.
fn measure(command: &Command, statuses: &[i32]) -> Result<Cost> {
    let mut parent = program(std::env::current_exe()?);
    parent.args(["measure", "--"]).arg(command.get_program()).args(command.get_args());
    command.get_current_dir().map(|folder| parent.current_dir(folder));
    let (status, seconds, peak_bytes): (Option<i32>, _, _) = serde_json::from_str(&parent.read()?)?;
    ensure!(status.is_some_and(|status| statuses.contains(&status)), "`{}` failed ({status:?})", describe(command));
    Ok(Cost { seconds, peak_bytes })
}

/// Runs a command line, and prints its exit status, seconds and peak bytes as JSON.
pub fn report(line: &[OsString]) -> Result<()> {
    let start = Instant::now();
    let used = Command::new(&line[0]).args(&line[1..]).stdout(Stdio::null()).spawn()?.wait4()?;
    println!("{}", serde_json::json!([used.status.code(), start.elapsed().as_secs_f64(), used.rusage.maxrss]));
    Ok(())
}
