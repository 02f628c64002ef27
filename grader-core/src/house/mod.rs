//! The house lane: a Pascal scene, graded against a reference if there is one and against building sense always.
//!
//! Its scenes and findings keep Pascal's own axes, with Y up, and are in millimetres.

mod access;
#[cfg(feature = "authoring")]
pub(crate) mod authoring;
mod brief;
mod case;
mod causes;
mod checks;
mod comparison;
mod inspect;
mod layout;
mod limits;
mod marb_a;
mod matching;
mod meshes;
mod model;
mod pascal;
mod picture;
mod pieces;
mod plan;
mod reference;
mod regions;
mod rooms;
mod rules;
#[cfg(test)]
mod sample;
mod skipped;
mod survey;
mod wording;

use plumbline_report::house::HouseMetrics;
use plumbline_report::marb_a::MarbA;
use plumbline_report::{Check, Lane, Metrics, Verdict};

use crate::check::{by_published_gates, conclude};
use crate::error::Error;
use crate::input::{Job, Profile};
use crate::progress::Stage;
use crate::view::{Graded, PartOutcome};
use access::Access;
use brief::Brief;
use case::Case;
use comparison::Compared;
pub(crate) use inspect::inspect;
use matching::{Counterparts, Laid};
use model::House;
use pascal::{Graph, place};
use pieces::Pieces;
use reference::{Reference, TaskRules};
use survey::Survey;

pub(crate) fn grade(job: &Job) -> Result<Graded, Error> {
    let graph = Graph::read(&job.submission)?;
    let task = TaskRules::read(job.task.as_ref())?;
    let reference = job.reference.as_ref().map(|file| Reference::read(file, &task)).transpose()?;
    let layout = reference.as_ref().and_then(|reference| reference.layout.as_ref());
    let published = layout.map(|layout| marb_a::score(&graph, layout));

    let mut notes = Vec::new();
    if layout.is_some_and(|layout| layout.unofficial) {
        notes.push("The layout is unofficial: these are practice scores, and not MARB-A results.".to_owned());
    }
    if layout.is_some() && marb_a::misreads(&graph) {
        notes.push("MARB-A's grader does not open this envelope, and scores the file as an empty house.".to_owned());
    }
    let mut graded = match (job.profile, &published) {
        (Profile::Marb, Some(published)) => by_gates(published),
        (Profile::Marb, None) => {
            return Err(job.submission.error("MARB-A's scores need a layout file as the reference"));
        }
        (Profile::Exact, _) => {
            let house = place(&graph).map_err(|cause| job.submission.error(cause))?;
            by_own_checks(job, &house, reference, task.requirements.as_ref())?
        }
    };
    graded.report.notes.extend(notes);
    graded.report.marb_a_v0_1 = published;
    Ok(graded)
}

fn by_gates(published: &MarbA) -> Graded {
    let gate = |(id, passed)| match passed {
        true => Check::new(id, Verdict::Pass, "MARB-A's gate passed"),
        false => Check::new(id, Verdict::Fail, "MARB-A's gate failed"),
    };
    let checks = match published {
        MarbA::Scores(scores) => scores.gates.outcomes().map(gate).to_vec(),
        MarbA::Unreadable { error } => vec![Check::new("gates", Verdict::Unverified, error)],
    };
    Graded::without_geometry(by_published_gates(Lane::House, checks, Vec::new()))
}

fn by_own_checks(
    job: &Job,
    house: &House,
    reference: Option<Reference>,
    brief: Option<&Brief>,
) -> Result<Graded, Error> {
    job.progress.begin(Stage::Checking);
    let survey = Survey::new(house).map_err(|cause| job.submission.error(cause))?;
    let access = Access::new(&survey);
    let is_layout = reference.as_ref().is_some_and(|reference| reference.layout.is_some());
    let (key, rules) = reference.map(|reference| (reference.house, reference.rules)).unzip();
    let laid = key.zip(rules.as_ref()).map(|(key, rules)| Laid::new(house, key, rules));

    let mut outcomes = Vec::new();
    let compared = laid.as_ref().map(|laid| Compared::new(laid, is_layout, &mut outcomes));
    let counterparts = laid.as_ref().zip(compared.as_ref());
    let counterparts =
        counterparts.map(|(laid, it)| Counterparts { key: &laid.key, rules: laid.rules, of_item: &it.of_item });
    let case = Case { survey: &survey, access: &access, key: counterparts.as_ref() };
    let requirements = brief.map(|brief| brief.check(&case));
    let collisions = checks::collision(&case);
    let sense: Vec<_> = checks::SENSE.iter().map(|(id, check)| (*id, check(&case))).collect();

    let faulted = sense.iter().filter(|(_, outcome)| !outcome.findings.is_empty());
    let metrics = HouseMetrics {
        comparison: compared.as_ref().map(|compared| compared.metrics.clone()),
        requirements: requirements.as_ref().map(|(_, met)| *met),
        collisions: collisions.findings.len(),
        findings: faulted.map(|(id, outcome)| (id.to_string(), outcome.findings.len())).collect(),
        submitted: house.elements(),
        not_checked: house.unmodelled.clone(),
    };
    outcomes.extend(requirements.map(|(outcome, _)| ("requirements", outcome)));
    outcomes.extend([("collision", collisions)].into_iter().chain(sense));
    causes::link(&mut outcomes);
    let mut report = conclude(job, house, outcomes);
    report.metrics = Some(Metrics::House(Box::new(metrics)));
    if laid.is_none() && brief.is_none() {
        report.notes.push("Placement was not graded: there is no reference.".to_owned());
    }

    let submission = picture::draw(house, &survey.plan);
    let mut outcomes = PartOutcome::from_findings(submission.parts.len(), &report.findings);
    let missing = laid.as_ref().zip(compared).map(|(laid, compared)| compared.mark(laid, &mut outcomes));
    let reference = laid.map(|laid| picture::draw(&laid.key, &Pieces::by_level(&laid.key)));
    Ok(Graded {
        submission,
        outcomes,
        reference,
        missing: missing.unwrap_or_default(),
        ..Graded::without_geometry(report)
    })
}
