//! The assembly lane: reads the files, runs each check and gathers the report. `spec/assembly.md` is the method.

mod advice;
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
mod joint;
mod joints;
mod limits;
mod marb;
mod matching;
mod mating;
mod meshes;
mod model;
mod names;
mod parts_list;
mod picture;
mod placements;
mod rules;
mod similarity;
mod skipped;
mod solids;
mod step;
mod wording;

use std::sync::OnceLock;

use plumbline_report::Lane;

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
use crate::progress::Stage;
use crate::view::Graded;

const KEY_FREE: &str = "There is no reference, so placement was not graded.";

/// `prepared` carries the work on the reference and the kit from one grade to the next.
pub(crate) fn grade(job: &Job, prepared: &OnceLock<Prepared>) -> Result<Graded, Error> {
    let rules = AssemblyTask::read(job.task.as_ref())?;
    let files = Files::read(job, prepared)?;
    let (submission, reference) = (files.submission()?, files.reference()?);
    let limits = rules.limits.for_size(reference.as_ref().unwrap_or(&submission).size());
    let joints = Joints::new(&limits);
    job.progress.begin(Stage::Matching);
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

    let kinds = (reference.is_some() || !rules.parts.is_empty()).then(|| files.kinds(limits.shape_mm));
    let case =
        Case::new((&rules, job.task.is_some()), limits, &joints, kinds.as_ref(), &submission, reference.as_ref());
    job.progress.begin(Stage::Checking);
    let mut report = checks::examine(job, &case);
    report.notes.extend(reference.is_none().then(|| KEY_FREE.to_owned()).into_iter().chain(files.unit_note()));
    match published {
        Ok(scores) => report.marb_v0_9 = Some(scores),
        Err(error) if reference.is_some() => report.notes.push(format!("MARB's scores are left out. {error}.")),
        Err(_) => {}
    }

    Ok(picture::graded(report, &case, &submission, reference.as_ref()))
}
