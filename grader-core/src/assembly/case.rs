//! One assembly under examination: what every check needs to know, and how findings name its parts.

use std::sync::Arc;

use plumbline_report::number::{grouped, point, round};
use plumbline_report::{Finding, PartRef, Side};

use super::parts_list::Tally;
use super::rules::AssemblyTask;
use crate::assembly::joints::Joints;
use crate::assembly::matching::identity::Kinds;
use crate::assembly::matching::pairing::{Matching, match_parts};
use crate::assembly::model::{Assembly, Shape, Solid};
use crate::check::Outcome;
use crate::geometry::{Aabb, Vec3};

pub(super) struct Case<'a> {
    pub rules: &'a AssemblyTask,
    pub has_task: bool,
    pub joints: &'a Joints,
    pub submitted: Roster<'a>,
    pub key: Option<Key<'a>>,
    /// The count against the task's parts list, when there is one and no reference.
    pub tally: Option<Tally<'a>>,
}

/// The parts of one file.
pub(super) struct Roster<'a> {
    side: Side,
    pub solids: &'a [Solid<'a>],
    pub surfaces: &'a [Solid<'a>],
    /// In the file's own frame.
    pub boxes: Vec<Aabb>,
    /// In the submission's frame.
    pub centres: Vec<Vec3>,
    pub names: Vec<String>,
    /// From the task's parts list.
    pub labels: Vec<Option<&'a str>>,
    /// For each part, its counterpart in the other file.
    pub partners: Vec<Option<usize>>,
}

/// The reference, and how the submission corresponds to it.
pub(super) struct Key<'a> {
    pub parts: Roster<'a>,
    pub matching: Matching,
}

impl<'a> Case<'a> {
    pub fn new(
        rules: &'a AssemblyTask,
        has_task: bool,
        joints: &'a Joints,
        shapes: &[Arc<Shape>],
        submission: &'a Assembly,
        reference: Option<&'a Assembly>,
    ) -> Self {
        let mut submitted = Roster::new(Side::Submission, submission, rules);
        let tally = (reference.is_none() && !rules.parts.is_empty()).then(|| Tally::new(rules, &submission.solids));
        if let Some(tally) = &tally {
            submitted.labels =
                tally.claims.iter().map(|claim| claim.map(|claim| claim.listed.label.as_str())).collect();
        }
        let key = reference.map(|reference| {
            let (kinds, limits) = (Kinds::new(shapes, rules.limits.shape_mm), rules.limits);
            let matching =
                match_parts(&kinds, &submission.solids, &reference.solids, rules, limits.position_mm, limits.angle_deg);
            let mut parts = Roster::new(Side::Reference, reference, rules);
            submitted.centres.clone_from(&matching.centres[0]);
            parts.centres = matching.centres[1].iter().map(|centre| matching.motion.apply(centre)).collect();
            for pair in &matching.pairs {
                (submitted.partners[pair.submitted], parts.partners[pair.reference]) =
                    (Some(pair.reference), Some(pair.submitted));
                submitted.labels[pair.submitted] = parts.labels[pair.reference];
            }
            parts.fill_names(|_| None);
            Key { parts, matching }
        });
        let partners = submitted.partners.clone();
        submitted.fill_names(|part| Some(key.as_ref()?.parts.names[partners[part]?].clone()));
        Self { rules, has_task, joints, submitted, key, tally }
    }

    /// The outcome of a check that measures the parts of both files.
    pub fn outcome(&self, summary: String, findings: Vec<Finding>) -> Outcome {
        outcome(summary, findings, !self.has_unsound_parts())
    }

    /// Whether some part of either file could not be measured.
    pub fn has_unsound_parts(&self) -> bool {
        !(self.submitted.is_sound() && self.key.as_ref().is_none_or(|key| key.parts.is_sound()))
    }
}

impl<'a> Roster<'a> {
    fn new(side: Side, assembly: &'a Assembly, rules: &'a AssemblyTask) -> Self {
        let solids = &assembly.solids;
        Self {
            side,
            solids,
            surfaces: &assembly.surfaces,
            boxes: solids.iter().map(|solid| solid.placed().bounds()).collect(),
            centres: solids.iter().map(|solid| solid.placement.translation).collect(),
            names: solids.iter().map(|solid| solid.source.name.clone()).collect(),
            labels: solids.iter().map(|solid| rules.listing(solid.shape).map(|listed| listed.label.as_str())).collect(),
            partners: vec![None; solids.len()],
        }
    }

    /// Calls a part that its file does not name by its label, else by `borrowed`, else by its size.
    fn fill_names(&mut self, borrowed: impl Fn(usize) -> Option<String>) {
        for (part, name) in self.names.iter_mut().enumerate().filter(|(_, name)| name.is_empty()) {
            let by_size = || {
                format!(
                    "{} part",
                    self.solids[part].shape.sorted_size().map(|side| round(side, 1).to_string()).join(" × ")
                )
            };
            *name = self.labels[part].map(str::to_owned).or_else(|| borrowed(part)).unwrap_or_else(by_size);
        }
    }

    pub fn is_sound(&self) -> bool {
        self.solids.iter().all(Solid::is_sound)
    }

    /// The outcome of a check that measures these parts.
    pub fn outcome(&self, summary: String, findings: Vec<Finding>) -> Outcome {
        outcome(summary, findings, self.is_sound())
    }

    pub fn part(&self, index: usize) -> PartRef {
        PartRef { side: self.side, index, name: self.names[index].clone(), centre: place(self.centres[index]) }
    }

    /// A part as findings name it: `` `cbeam` at (1040, 526, 500) ``.
    pub fn mention(&self, index: usize) -> String {
        let places = usize::from(self.solids[index].shape.size.max() < 10.0);
        format!("`{}` at {}", self.names[index], point(self.centres[index].into(), places))
    }

    /// A finding about one part, placed at its centre.
    pub fn finding(&self, check: &str, index: usize, predicate: &str) -> Finding {
        Finding::new(check, format!("{} {predicate}", self.mention(index)))
            .about(vec![self.part(index)], place(self.centres[index]))
    }
}

fn outcome(summary: String, findings: Vec<Finding>, all_sound: bool) -> Outcome {
    let outcome = Outcome::measured(summary, findings);
    if all_sound { outcome } else { outcome.partial(", of the parts that could be measured") }
}

/// A point as reports hold it.
pub(super) fn place(at: Vec3) -> [f64; 3] {
    at.map(|value| round(value, 3)).into()
}

/// A length for people.
pub(super) fn millimetres(length: f64) -> String {
    format!("{} mm", grouped(length, if length.abs() < 10.0 { 2 } else { 1 }))
}

/// A unit vector for people: `−Y`, or its coordinates.
pub(super) fn heading(direction: &Vec3) -> String {
    let axis = direction.iamax();
    if direction[axis].abs() > 0.9999 {
        format!("{}{}", if direction[axis] > 0.0 { '+' } else { '−' }, ["X", "Y", "Z"][axis])
    } else {
        point((*direction).into(), 2)
    }
}

/// A translation for people: `3 mm along −Y`.
pub(super) fn movement(offset: &Vec3) -> String {
    let direction = offset.try_normalize(0.0).unwrap_or(Vec3::z());
    if direction.amax() > 0.9999 {
        format!("{} along {}", millimetres(offset.norm()), heading(&direction))
    } else {
        format!("by {} mm", point((*offset).into(), 1))
    }
}
