//! Adds sorted files to a job. Where two could each be the reference, it gives a question and never a guess.

use plumbline_report::Kind;

use super::inputs::{Held, Inputs};
use super::sorting::Sorted;

pub enum Proposal {
    Sure(Box<Inputs>),
    Unsure(Box<Question>),
}

/// Which of two files is the reference. Each answer is the job that follows from it.
#[derive(Clone)]
pub struct Question {
    pub jobs: [Inputs; 2],
    /// What else the files may be, in words.
    pub neither: Option<(String, Inputs)>,
}

/// With `replaces`, a lone work is known to take the place of the submission.
pub fn propose(mut job: Inputs, sorted: Sorted, replaces: bool) -> Result<Proposal, String> {
    let Sorted { works, reference, kit, completes_kit, task, bindings, answers, .. } = sorted;
    if task.is_some() {
        job.assign(task);
    }
    job.reference = reference.or(job.reference);
    job.kit.retain(|old| completes_kit && kit.iter().all(|new| new.name() != old.name()));
    job.kit.extend(kit);

    match &works[..] {
        [] => {}
        [work] => match job.submission.clone().filter(|rival| !replaces && is_ambiguous(&job, work, rival)) {
            Some(rival) => {
                let revised = Inputs { submission: Some(work.clone()), is_revision: true, ..job.clone() };
                let words = format!("{} is a new version of {}", work.name(), rival.name());
                return Ok(ask(&job, [work, &rival], Some((words, revised))));
            }
            None => {
                let is_revision = !replaces && job.submission.as_ref().is_some_and(|old| is_namesake(old, work));
                job.submit(Some(work.clone()));
                job.is_revision = is_revision;
            }
        },
        [first, second] if first.kind.can_be_reference() => {
            return Ok(ask(&job, [first, second], as_parts(&job, &works)));
        }
        [first, second, ..] => {
            let advice = "Drop one submission and at most one reference, and a kit as a folder or a ZIP archive.";
            return Err(format!(
                "Cannot tell which to grade of {}, {} and any others. {advice}",
                first.name(),
                second.name()
            ));
        }
    }
    job.bindings = bindings.or(job.bindings);
    job.answers = answers.or(job.answers);
    Ok(Proposal::Sure(Box::new(job)))
}

/// Whether a new file may be the reference of the submission, or the other way round.
fn is_ambiguous(job: &Inputs, work: &Held, submission: &Held) -> bool {
    let may_be_key = job.key_name().is_none_or(|key| key == work.name());
    work.kind.can_be_reference() && may_be_key && !is_namesake(submission, work)
}

/// A file that was saved again keeps its name. Modules do not count, since all of them are called `asset.ts`.
fn is_namesake(old: &Held, new: &Held) -> bool {
    old.name() == new.name() && new.kind != Kind::Module
}

fn ask(job: &Inputs, [first, second]: [&Held; 2], neither: Option<(String, Inputs)>) -> Proposal {
    let jobs = [(first, second), (second, first)].map(|(reference, submission)| Inputs {
        submission: Some(submission.clone()),
        reference: Some(reference.clone()),
        is_revision: false,
        ..job.clone()
    });
    Proposal::Unsure(Box::new(Question { jobs, neither }))
}

/// The job in which the STEP files among two works are parts.
fn as_parts(job: &Inputs, works: &[Held]) -> Option<(String, Inputs)> {
    let (parts, mut rest): (Vec<_>, Vec<_>) = works.iter().cloned().partition(|held| held.kind == Kind::Solids);
    let words = match &parts[..] {
        [] => return None,
        [part] => format!("{} is a part of the kit", part.name()),
        _ => "both are parts of a kit".to_owned(),
    };
    let mut job = job.clone();
    job.kit.extend(parts);
    job.submission = rest.pop().or(job.submission);
    Some((words, job))
}
