//! The assembly lane: reads the files, runs each check and gathers the report. `spec/assembly.md` is the method.

mod case;
mod causes;
mod files;
mod floating;
mod gap;
mod geometry;
mod inspect;
mod interference;
mod inventory;
mod parts_list;
mod placement;
mod rules;

use plumbline_report::assembly::{AssemblyMetrics, Buildability};
use plumbline_report::number::round;
use plumbline_report::{Check, Inputs, Lane, Metrics, Report, Verdict};

use self::case::Case;
use self::files::Files;
pub(crate) use self::files::Prepared;
pub use self::inspect::inspect;
pub use self::rules::AssemblyTask;
use super::{Graded, Job, PartOutcome, PartStatus};
use crate::checks::joints::Joints;
use crate::order::Order;
use crate::published::marb_v0_9;
use crate::scene::Scene;
use crate::{Error, Profile};

const KEY_FREE: &str = "There is no reference, so placement was not graded.";

pub(super) fn grade(job: &Job) -> Result<Graded, Error> {
    let rules = AssemblyTask::read(job.task.as_ref())?;
    let files = Files::read(job)?;
    let (submission, reference) = (files.submission()?, files.reference()?);
    // MARB's gate has a limit of its own, of 1 mm³.
    let joints = Joints::new(rules.limits.overlap_mm3.min(1.0));
    let published =
        files.marb_labels(&rules).map(|labels| marb_v0_9::score(&submission, reference.as_ref(), labels, &joints));
    if job.request.profile == Profile::Marb {
        let scores = published?;
        let mut report = Report::new(
            Lane::Assembly,
            Inputs::default(),
            marb_v0_9::checks(&scores.gates),
            marb_v0_9::findings(&scores.gates),
        );
        report.notes.extend(scores.error.iter().map(|error| format!("MARB's metrics cannot be computed: {error}.")));
        report.notes.extend(reference.is_none().then(|| KEY_FREE.to_owned()));
        report.marb_v0_9 = Some(scores);
        return Ok(Graded {
            report,
            submission: Scene::default(),
            outcomes: Vec::new(),
            reference: None,
            missing: Vec::new(),
            appearance: None,
        });
    }

    let case = Case::new(&rules, job.task.is_some(), &joints, files.shapes(), &submission, reference.as_ref());
    let mut report = examine(&case);
    match published {
        Ok(scores) => report.marb_v0_9 = Some(scores),
        Err(error) if reference.is_some() => report.notes.push(format!("MARB's scores are left out. {error}.")),
        Err(_) => {}
    }

    let mut outcomes = PartOutcome::from_findings(submission.solids.len(), &report.findings);
    if let Some(key) = &case.key {
        key.matching.extra.iter().for_each(|&(part, _)| outcomes[part].status = PartStatus::Extra);
        key.matching.pairs.iter().for_each(|pair| {
            outcomes[pair.submitted].error = placement::offset(&case, key, pair.reference).map(|offset| offset.norm())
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

/// Runs every check that the case allows.
fn examine(case: &Case) -> Report {
    let key = case.key.as_ref();
    let (inventory_check, parts) = inventory::check(case);
    let (gap_check, gap) = key.map(|key| gap::check(case, key)).unzip();
    let (position_check, position) = key.map(|key| placement::position(case, key)).unzip();
    let (orientation_check, orientation) = key.map(|key| placement::orientation(case, key)).unzip();
    let (interference_check, interference) = interference::check(case);
    let (floating_check, floating) = floating::check(case);
    let outcomes = [
        geometry::check(case),
        inventory_check,
        gap_check,
        position_check,
        orientation_check,
        Some(interference_check),
        Some(floating_check),
    ];
    let (checks, mut findings): (Vec<Check>, Vec<_>) =
        outcomes.into_iter().flatten().map(|outcome| (outcome.check, outcome.findings)).unzip();
    // A changed gap is most often the effect of a fault that another check names, so those are read first.
    findings.order_by_key(|findings| findings.first().is_some_and(|finding| finding.check == "gap"));

    let buildability = buildability(case, &checks);
    let mut report = Report::new(Lane::Assembly, Inputs::default(), checks, findings.concat());
    report.metrics = Some(Metrics::Assembly(Box::new(AssemblyMetrics {
        parts,
        gap,
        position,
        orientation,
        interference,
        floating,
        buildability,
    })));
    report.notes.extend(key.is_none().then(|| KEY_FREE.to_owned()));
    report
}

/// A gate that did not run, or could not be verified, earns nothing.
fn buildability(case: &Case, checks: &[Check]) -> Buildability {
    let weights = &case.rules.buildability;
    let gates =
        [("inventory", weights.inventory), ("interference", weights.interference), ("floating", weights.floating)];
    let passed = |id: &str| checks.iter().any(|check| check.id == id && check.verdict == Verdict::Pass);
    let earned: f64 = gates.iter().filter(|gate| passed(gate.0)).map(|gate| gate.1).sum();
    Buildability { score: round(100.0 * earned / gates.iter().map(|gate| gate.1).sum::<f64>(), 1) }
}
