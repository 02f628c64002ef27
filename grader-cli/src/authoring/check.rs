//! `plumbline task check`: proves that a task passes its key and fails what is wrong.

use std::process::ExitCode;

use anyhow::{Context, Result};
use plumbline_core::authoring::{AnswerKey, Expect};
use plumbline_core::{Graded, Input, Task};
use plumbline_report::number::grouped;
use plumbline_report::{Lane, Metrics, Report, Verdict};

use super::{KeyedTask, Source, beside};
use crate::grading::{Grader, Options};
use crate::{files, output};

/// A heap may score this much, in per cent: a part or two of a small task are in place by chance.
const LOW_SCORE: f64 = 25.0;

pub fn run(source: &Source) -> Result<ExitCode> {
    let mut all_sound = true;
    let mut record = |change: &str, graded: Result<Graded>, is_sound: &dyn Fn(&Report) -> bool| {
        let (sound, outcome) = match graded {
            Ok(graded) => (is_sound(&graded.report), outcome(&graded.report)),
            Err(error) => (false, format!("{error:#}")),
        };
        all_sound &= sound;
        let line = format!("{:<6} {change}: {outcome}", if sound { "ok" } else { "WRONG" });
        output::emit(&(line.replace(char::is_control, " ") + "\n"), None)
    };
    let passes = |report: &Report| report.verdict == Verdict::Pass;

    let own = files::task(&source.task)?;
    let header = Task::open(&files::inputs(&own))?.map(|task| task.header);
    let (lane, has_key) = header.map_or((None, false), |it| (it.lane, it.key.file.or(it.key.sha256).is_some()));
    // These tasks have no one right answer, and are tried on one that is right.
    if lane == Some(Lane::Object) || lane == Some(Lane::House) && !has_key {
        let answer = if lane == Some(Lane::Object) { "reference.ts" } else { "answer.json" };
        let given = source.reference.as_deref().map(files::Loaded::read).transpose()?;
        let model = given
            .or(beside(&own, answer)?)
            .with_context(|| format!("the task has no {answer}: name a model answer with --ref"))?;
        let three = std::env::var_os("PLUMBLINE_THREE").map(Into::into);
        let grader = Grader::new(&Options { task: Some(source.task.clone()), three, ..Options::default() })?;
        record("the model answer", Ok(grader.grade(&model)?), &passes)?;
    } else {
        let task = KeyedTask::read(source)?;
        if !matches!(&task.answer, AnswerKey::House(house) if house.is_layout) {
            record("the key itself", Ok(task.grade(task.key.input())?), &passes)?;
        }
        for trial in task.answer.trials() {
            let mut graded = task.grade(Input { name: "trial.json", bytes: trial.json.as_bytes() });
            if let Ok(graded) = &mut graded {
                keep_comparisons(&mut graded.report);
            }
            record(&trial.change, graded, &|report| match trial.expect {
                Expect::Perfect => passes(report),
                Expect::Fails => report.verdict == Verdict::Fail,
                Expect::ScoresLow => report.verdict == Verdict::Fail && score(report).is_some_and(|it| it <= LOW_SCORE),
            })?;
        }
    }
    output::emit(if all_sound { "The task is sound.\n" } else { "The task is not sound.\n" }, None)?;
    Ok(output::exit_code(if all_sound { Verdict::Pass } else { Verdict::Fail }))
}

/// A planted defect often breaks building sense too, but only the comparison with the key says anything about the task.
fn keep_comparisons(report: &mut Report) {
    if report.lane == Lane::House {
        let compared =
            ["walls", "openings", "items", "facing", "mirrored", "slabs", "ceilings", "roofs", "stairs", "columns"];
        report.checks.retain(|check| compared.contains(&&*check.id));
        report.verdict = report.checks.iter().map(|check| check.verdict).max().unwrap_or(Verdict::Unverified);
    }
}

fn score(report: &Report) -> Option<f64> {
    match report.metrics.as_ref()? {
        Metrics::Assembly(metrics) => metrics.gap.as_ref().map(|gap| gap.held_pct),
        Metrics::House(metrics) => metrics.score(),
        Metrics::Object(_) => None,
    }
}

fn outcome(report: &Report) -> String {
    let faults: Vec<&str> = report.checks.iter().filter(|it| it.verdict != Verdict::Pass).map(|it| &*it.id).collect();
    let faults = if faults.is_empty() { String::new() } else { format!(" ({})", faults.join(", ")) };
    let score = score(report).map(|score| format!(", scores {}%", grouped(score, 1))).unwrap_or_default();
    format!("{}{faults}{score}", report.verdict)
}
