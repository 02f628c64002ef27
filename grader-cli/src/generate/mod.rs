//! `plumbline generate`: asks a model for objects as 3JSBench's generator does, or for assemblies and houses.

mod agent;
pub mod args;
mod builds;
mod client;
mod completion;
mod conversation;
mod folder;
mod gate;
mod job;
mod objects;
mod pool;
mod question;
mod record;
mod request;
mod served;
pub mod suite;
mod work;
mod workbench;

use std::num::NonZeroUsize;
use std::process::ExitCode;
use std::sync::Mutex;
use std::sync::atomic::Ordering;

use anyhow::Result;

use self::args::Spending;
use self::gate::Gate;
use self::job::Job;
use self::pool::Tally;
use crate::output;

const CONCURRENCY: usize = 4;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    #[command(flatten)]
    job: args::Args,
    #[command(flatten)]
    spending: Spending,
}

/// How a run ended, if not with an error.
#[derive(Clone, Copy, PartialEq)]
pub enum Finish {
    Done,
    OutOfMoney,
    Interrupted,
}

impl From<Finish> for ExitCode {
    fn from(finish: Finish) -> Self {
        match finish {
            Finish::Done => Self::SUCCESS,
            Finish::OutOfMoney => output::exit_code(plumbline_report::Verdict::Unverified),
            Finish::Interrupted => pool::INTERRUPTED.into(),
        }
    }
}

pub fn run(args: &Args) -> Result<ExitCode> {
    run_all(std::slice::from_ref(&args.job), &args.spending).map(ExitCode::from)
}

/// Runs several models, or one on several tasks, from one queue and one purse.
pub fn run_all(all: &[args::Args], spending: &Spending) -> Result<Finish> {
    let jobs = job::plan(all, spending)?;
    if spending.dry_run {
        let sample =
            if let [only] = &jobs[..] { format!("The first request:\n{}", only.sample()?) } else { String::new() };
        let summaries: String = jobs.iter().map(Job::summary).collect();
        return output::emit(&format!("{sample}{summaries}Nothing was sent.\n"), None).map(|()| Finish::Done);
    }
    if all.iter().any(|args| args.mcp.is_some()) {
        output::warn("the MCP server runs the model's code with your rights, and can reach all that you can");
    }
    jobs.iter().try_for_each(Job::open)?;
    let gate = Gate::new(spending.max_cost, all.iter().map(|args| record::cost_under(&args.out)).sum());
    let tally = Mutex::new(Tally::default());
    let outcome = pool::run(&jobs, spending.concurrency.map_or(CONCURRENCY, NonZeroUsize::get), &gate, &tally);
    let finish = match (gate.interrupted.load(Ordering::SeqCst), gate.account().exhausted) {
        (true, _) => Finish::Interrupted,
        (false, true) => Finish::OutOfMoney,
        (false, false) => Finish::Done,
    };
    output::emit(&closing_words(&tally.into_inner().expect("no worker panics"), &gate), None)?;
    outcome.map(|()| finish)
}

fn closing_words(Tally { replied, no_reply, unfinished }: &Tally, gate: &Gate) -> String {
    let (account, mut text) = (*gate.account(), String::new());
    if account.now.is_some() || account.before > 0.0 {
        text += &format!("Cost: ${:.4} in this run, ${:.4} before it\n", account.now.unwrap_or(0.0), account.before);
    }
    if account.exhausted {
        text += "Stopped at --max-cost. The same command with a higher one goes on from here.\n";
    } else if gate.is_closed() {
        text += "Stopped early. The same command goes on from here.\n";
    }
    if *no_reply > 0 {
        text += "--retry-failed sends again what got no reply.\n";
    }
    format!("{text}{replied} with a reply, {no_reply} without, {unfinished} unfinished\n")
}
