//! `plumbline task check`: proves that a task passes its key and fails what is wrong.

use std::process::ExitCode;

use anyhow::{Context, Result};
use plumbline_core::authoring::{AnswerKey, Expect};
use plumbline_core::{Graded, Input, Task};
use plumbline_report::number::grouped;
use plumbline_report::{Check, Lane, Metrics, Report, Verdict};

use super::omissions::{names, omissions};
use super::{KeyedTask, Source, beside, brief, pictures};
use crate::grading::{Grader, Options};
use crate::{files, output, three};

/// A heap may score this much, in per cent: a part or two of a small task are in place by chance.
const LOW_SCORE: f64 = 25.0;
/// How many of a brief's omissions are named.
const LISTED: usize = 6;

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
        let three = three::named_by_variable();
        let grader = Grader::new(&Options { task: Some(source.task.clone()), three, ..Options::default() })?;
        // A question is for whoever judges the work, and stays open here.
        let is_sound =
            |check: &Check| check.verdict == Verdict::Pass || check.question && check.verdict != Verdict::Fail;
        record("the model answer", Ok(grader.grade(&model)?), &|report| report.checks.iter().all(is_sound))?;
    } else {
        let task = KeyedTask::read(source)?;
        if !matches!(&task.answer, AnswerKey::House(house) if house.is_layout) {
            record("the key itself", Ok(task.grade(task.key.input())?), &passes)?;
        }
        let low_score = LOW_SCORE + (1.0 - LOW_SCORE / 100.0) * given_away(&task)?;
        for trial in task.answer.trials() {
            let mut graded = task.grade(Input { name: "trial.json", bytes: trial.json.as_bytes() });
            if let Ok(graded) = &mut graded {
                keep_comparisons(&mut graded.report);
            }
            record(&trial.change, graded, &|report| match trial.expect {
                Expect::Perfect => passes(report),
                Expect::Fails => report.verdict == Verdict::Fail,
                Expect::ScoresLow => report.verdict == Verdict::Fail && score(report).is_some_and(|it| it <= low_score),
            })?;
        }
        all_sound &= check_brief(&task)?;
    }
    output::emit(if all_sound { "The task is sound.\n" } else { "The task is not sound.\n" }, None)?;
    Ok(output::exit_code(if all_sound { Verdict::Pass } else { Verdict::Fail }))
}

/// Says what a builder is not told. A brief that refers to no pictures is sent without them, so it has to give it all.
fn check_brief(task: &KeyedTask) -> Result<bool> {
    let say =
        |mark: &str, text: String| output::emit(&format!("{mark:<6} {}\n", text.replace(char::is_control, " ")), None);
    let words = brief::own_words(task);
    let omitted = Vec::from_iter(omissions(&words, &task.answer));
    if omitted.is_empty() {
        return say("ok", "the brief's words leave out no name or figure".to_owned()).map(|()| true);
    } else if !brief::refers_to_pictures(&words) {
        let cause = format!("it refers to no pictures, and does not give {}", a_few(&omitted));
        return say("WRONG", format!("the brief cannot be met: {cause}")).map(|()| false);
    }
    say("note", format!("only the pictures give {}", a_few(&omitted)))?;
    if let AnswerKey::Assembly(assembly) = &task.answer {
        let unnamed = (0..assembly.parts.len()).filter(|part| !names(&words, &assembly.parts[*part].name));
        let hidden = pictures::hidden(assembly, unnamed);
        let hidden: Vec<_> = hidden.into_iter().map(|part| format!("`{}`", assembly.parts[part].name)).collect();
        if !hidden.is_empty() {
            say("note", format!("the brief cannot be met until it places what no picture shows: {}", a_few(&hidden)))?;
        }
    }
    Ok(true)
}

fn a_few(items: &[String]) -> String {
    let more = if items.len() > LISTED { format!(" and {} more", items.len() - LISTED) } else { String::new() };
    items[..items.len().min(LISTED)].join(", ") + &more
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

/// What an assembly scores for the joints inside its kit's parts, with none of those parts put together.
fn given_away(task: &KeyedTask) -> Result<f64> {
    let AnswerKey::Assembly(assembly) = &task.answer else { return Ok(0.0) };
    let graded = assembly.laid_out().map(|list| task.grade(Input { name: "trial.json", bytes: list.as_bytes() }));
    Ok(graded.transpose()?.and_then(|graded| score(&graded.report)).unwrap_or(0.0))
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
