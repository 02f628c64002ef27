//! The assembly lane: reads the files, runs each check and gathers the report. `spec/assembly.md` is the method.

#[cfg(feature = "authoring")]
pub(crate) mod authoring;
mod brep;
mod cad;
mod case;
mod causes;
mod checks;
mod files;
mod import;
mod inspect;
mod joints;
mod marb;
mod matching;
mod model;
mod parts_list;
mod placements;
mod rules;
mod skipped;
mod step;

use std::sync::OnceLock;

use plumbline_report::Lane;
use plumbline_report::model::PartStatus;

use self::case::Case;
use self::files::Files;
pub(crate) use self::files::Prepared;
pub use self::import::files_named_by;
pub(crate) use self::inspect::inspect;
use self::joints::Joints;
pub use self::rules::AssemblyTask;
use crate::check::by_published_gates;
use crate::error::Error;
use crate::input::{Job, Profile};
use crate::view::{Graded, PartOutcome};

const KEY_FREE: &str = "There is no reference, so placement was not graded.";

/// `prepared` carries the work on the reference and the kit from one grade to the next.
pub(crate) fn grade(job: &Job, prepared: &OnceLock<Prepared>) -> Result<Graded, Error> {
    let rules = AssemblyTask::read(job.task.as_ref())?;
    let files = Files::read(job, prepared)?;
    let (submission, reference) = (files.submission()?, files.reference()?);
    // MARB's gate has a limit of its own, of 1 mm³.
    let joints = Joints::new(rules.limits.overlap_mm3.min(1.0));
    let published =
        files.marb_labels(&rules).map(|labels| marb::score(&submission, reference.as_ref(), labels, &joints));
    if job.profile == Profile::Marb {
        let scores = published?;
        let mut report = by_published_gates(Lane::Assembly, marb::checks(&scores.gates), marb::findings(&scores.gates));
        report.notes.extend(scores.error.iter().map(|error| format!("MARB's metrics cannot be computed: {error}.")));
        report.notes.extend(reference.is_none().then(|| KEY_FREE.to_owned()));
        report.marb_v0_9 = Some(scores);
        return Ok(Graded::without_geometry(report));
    }

    let case = Case::new(&rules, job.task.is_some(), &joints, files.shapes(), &submission, reference.as_ref());
    let mut report = checks::examine(job, &case);
    report.notes.extend(reference.is_none().then(|| KEY_FREE.to_owned()));
    match published {
        Ok(scores) => report.marb_v0_9 = Some(scores),
        Err(error) if reference.is_some() => report.notes.push(format!("MARB's scores are left out. {error}.")),
        Err(_) => {}
    }

    let mut outcomes = PartOutcome::from_findings(submission.solids.len(), &report.findings);
    if let Some(key) = &case.key {
        key.matching.extra.iter().for_each(|&(part, _)| outcomes[part].status = PartStatus::Extra);
        key.matching.pairs.iter().for_each(|pair| {
            outcomes[pair.submitted].error = checks::offset(&case, key, pair.reference).map(|offset| offset.norm())
        });
    }
    let key = case.key.as_ref();
    Ok(Graded {
        report,
        submission: submission.scene(&case.submitted.names),
        outcomes,
        appearance: None,
        reference: reference
            .as_ref()
            .zip(key)
            .map(|(reference, key)| reference.scene(&key.parts.names).moved(&key.matching.motion)),
        missing: key.map(|key| key.matching.missing.clone()).unwrap_or_default(),
    })
}
