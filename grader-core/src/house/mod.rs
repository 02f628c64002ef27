//! The house lane: a Pascal scene, graded against a reference if there is one and against building sense always.
//!
//! Its scenes and findings keep Pascal's own axes, with Y up, and are in millimetres.

#[cfg(feature = "authoring")]
pub(crate) mod authoring;
mod collisions;
mod coverage;
mod fit;
mod marb_a;
mod model;
mod pairs;
mod pascal;
mod picture;
mod pieces;
mod plan;
mod reference;
mod regions;
mod rooms;
mod sense;
mod skipped;
mod wording;

use plumbline_report::house::{Comparison, Elements, HouseMetrics};
use plumbline_report::marb_a::MarbA;
use plumbline_report::number::round;
use plumbline_report::{Check, Finding, Lane, Metrics, Verdict};

use crate::check::{Outcome, by_published_gates, conclude};
use crate::house::model::House;
use crate::house::pascal::{Graph, place};
use crate::input::Job;
use crate::view::{Graded, PartOutcome};
use crate::{Error, Profile};
use pieces::Pieces;
use plumbline_report::model::PartStatus;
use reference::{Reference, Rules};
use wording::Element;

/// Two things must overlap by more than this, in metres. Furniture often stands flush with its neighbours.
const LEAST_DEPTH: f64 = 0.01;
/// A check on pairs stops at this many. A heap of 5,000 items has twelve million.
const PAIR_BUDGET: usize = 20_000;

/// What comparing one kind of element with the reference found.
#[derive(Default)]
struct Tally {
    findings: Vec<Finding>,
    /// Reference elements that are right.
    right: usize,
    /// Reference elements that have no counterpart.
    missing: Vec<Element>,
    /// Submitted elements that have none.
    extra: Vec<Element>,
    /// Submitted elements that have one, and how far from it they are in metres.
    errors: Vec<(Element, f64)>,
}

pub(crate) fn grade(job: &Job) -> Result<Graded, Error> {
    let graph = Graph::read(&job.submission)?;
    let reference = Reference::read(job)?;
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
            by_own_checks(job, &place(&graph).map_err(|cause| job.submission.error(cause))?, reference)?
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

fn by_own_checks(job: &Job, house: &House, reference: Option<Reference>) -> Result<Graded, Error> {
    let pieces = Pieces::by_level(house);
    pieces.refuse_heap().map_err(|cause| job.submission.error(cause))?;
    let mut checks = Vec::new();
    let mut metrics = HouseMetrics::default();
    let mut tallies = Vec::new();
    let key = reference.map(|Reference { house: key, rules, .. }| {
        let fit = fit::fit(&key, house, &rules);
        let key = key.moved(&fit.motion);
        let items = pairs::items(house, &key, &rules);
        (key, rules, fit.mirrored, items)
    });

    let mut in_key = None;
    if let Some((key, rules, mirrored, items)) = &key {
        let (comparison, [walls, openings]) = compare(house, key, rules, *mirrored, items, &mut checks);
        metrics.comparison = Some(comparison);
        tallies.extend([walls, openings]);
        in_key = Some(pairs::Counterparts { key, rules, of_item: &items.counterparts });
    }
    let collisions = collisions::check(house, in_key.as_ref());
    metrics.collisions = collisions.findings.len();
    checks.push((collisions::ID, collisions));
    let sense = sense::check(house, &pieces, in_key.as_ref());
    let faulted = sense.iter().filter(|(_, outcome)| !outcome.findings.is_empty());
    metrics.findings = faulted.map(|(id, outcome)| (id.to_string(), outcome.findings.len())).collect();
    checks.extend(sense);
    metrics.submitted = house.elements();
    metrics.not_checked = house.unmodelled.clone();
    let mut report = conclude(job, house, checks);

    let submission = picture::draw(house, &pieces);
    let mut outcomes = PartOutcome::from_findings(submission.parts.len(), &report.findings);
    let mut missing = Vec::new();
    if let Some((key, .., items)) = &key {
        for tally in tallies.iter().chain([&items.tally]) {
            tally.extra.iter().for_each(|element| outcomes[element.index(house)].status = PartStatus::Extra);
            tally
                .errors
                .iter()
                .for_each(|(element, error)| outcomes[element.index(house)].error = Some(error * 1000.0));
            missing.extend(tally.missing.iter().map(|element| element.index(key)));
        }
    }

    if key.is_none() {
        report.notes.push("Placement was not graded: there is no reference.".to_owned());
    }
    report.metrics = Some(Metrics::House(Box::new(metrics)));
    Ok(Graded {
        report,
        submission,
        appearance: None,
        outcomes,
        reference: key.map(|(key, ..)| picture::draw(&key, &Pieces::by_level(&key))),
        missing,
    })
}

/// Runs the checks that need a reference, which is already in the submission's frame.
fn compare(
    house: &House,
    key: &House,
    rules: &Rules,
    mirrored: bool,
    items: &pairs::ItemPairs,
    checks: &mut Vec<(&str, Outcome)>,
) -> (Comparison, [Tally; 2]) {
    let (walls, extra_length) = coverage::walls(house, key, rules);
    let openings = pairs::openings(house, key, rules);
    let wanted = key.elements();
    let right = Elements { walls: walls.right, openings: openings.right, items: items.tally.right };
    let judged = wanted.total() + walls.extra.len() + openings.extra.len() + items.tally.extra.len();
    let worst =
        |tally: &Tally| (tally.errors.iter().fold(0.0, |worst, (_, error)| error.max(worst)) * 1000.0).round() as u64;

    if mirrored {
        let finding = Finding::new("mirrored", "the house is the mirror image of the reference").with_help(
            "Pascal's plan view calls −Z north, and a brief may call +Z north: follow the brief's coordinates",
        );
        checks.push((
            "mirrored",
            Outcome::measured("the mirror image of the reference fits better than the reference", vec![finding]),
        ));
    }
    let summary = |right: usize, wanted: usize, what: &str, tally: &Tally| match tally.extra.len() {
        0 => format!("{right} of {wanted} {what}"),
        extra => format!("{right} of {wanted} {what}; {extra} extra"),
    };
    checks.push((
        "walls",
        Outcome::measured(summary(right.walls, wanted.walls, "right", &walls), walls.findings.clone()),
    ));
    checks.push((
        "openings",
        Outcome::measured(summary(right.openings, wanted.openings, "right", &openings), openings.findings.clone()),
    ));
    let placed = summary(wanted.items - items.misplaced, wanted.items, "in place", &items.tally);
    checks.push(("items", Outcome::measured(placed, items.tally.findings.clone())));
    let facing = format!("{} of {} face the right way", items.faced - items.misturned.len(), items.faced);
    checks.push(("facing", Outcome::measured(facing, items.misturned.clone())));

    let comparison = Comparison {
        right_pct: 100.0 * right.total() as f64 / judged as f64,
        reference: wanted,
        right,
        walls_wrong: wanted.walls - right.walls,
        walls_extra: walls.extra.len(),
        wall_extra_m: round(extra_length, 3),
        openings_wrong: wanted.openings - right.openings,
        openings_extra: openings.extra.len(),
        items_misplaced: items.misplaced,
        items_misturned: items.misturned.len(),
        items_extra: items.tally.extra.len(),
        worst_opening_mm: worst(&openings),
        worst_item_mm: worst(&items.tally),
        mirrored,
    };
    (comparison, [walls, openings])
}
