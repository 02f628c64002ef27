//! One assembly under examination: what every check needs to know, and how findings name its parts.

use plumbline_report::number::point;
use plumbline_report::{Finding, PartRef, Side};

use super::joints::{Joints, reach};
use super::limits::Limits;
use super::matching::identity::Kinds;
use super::matching::pair::{Displacement, Pair};
use super::matching::pairing::{Matching, match_parts};
use super::model::hierarchy::paths;
use super::model::{Assembly, Solid};
use super::parts_list::Tally;
use super::rules::{AssemblyTask, Listed};
use super::wording::{place, sides};
use crate::budget;
use crate::check::Outcome;
use crate::geometry::{Aabb, Bvh, Nearest, Vec3, near_pairs};

/// What the `gap` check keeps of an interface.
const INTERFACE_BYTES: u64 = 800;

pub(super) struct Case<'a> {
    pub rules: &'a AssemblyTask,
    pub has_task: bool,
    pub limits: Limits,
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
    /// In the task's parts list.
    pub lines: Vec<Option<&'a Listed>>,
    /// For each part, its counterpart in the other file.
    pub partners: Vec<Option<usize>>,
}

/// The reference, and how the submission corresponds to it.
pub(super) struct Key<'a> {
    pub parts: Roster<'a>,
    pub matching: Matching,
    /// The pairs of its parts that are neighbours.
    pub interfaces: Vec<[usize; 2]>,
    /// For each submitted part that is paired and could be measured: the index of its pair, and how far off it is.
    displacements: Vec<Option<(usize, Displacement)>>,
}

impl<'a> Case<'a> {
    /// `kinds` is needed with a reference or a parts list.
    pub fn new(
        (rules, has_task): (&'a AssemblyTask, bool),
        limits: Limits,
        joints: &'a Joints,
        kinds: Option<&Kinds>,
        submission: &'a Assembly,
        reference: Option<&'a Assembly>,
    ) -> Self {
        let mut submitted = Roster::new(Side::Submission, submission);
        let tally = kinds.filter(|_| reference.is_none()).map(|kinds| Tally::new(rules, kinds, &submission.solids));
        submitted.lines = match &tally {
            Some(tally) => tally.lines(),
            None => submission.solids.iter().map(|solid| rules.listing(solid.shape)).collect(),
        };
        let key = reference.zip(kinds).map(|(reference, kinds)| {
            let mut parts = Roster::new(Side::Reference, reference);
            parts.lines = Tally::exact(rules, kinds, &Vec::from_iter(parts.solids)).lines();
            parts.fill_names(|_| None);
            let matching =
                match_parts(kinds, submitted.solids, parts.solids, rules, limits.position_mm, limits.angle_deg);
            Key::new(parts, matching, &mut submitted, joints, &limits)
        });
        let partners = submitted.partners.clone();
        submitted.fill_names(|part| Some(key.as_ref()?.parts.names[partners[part]?].clone()));
        Self { rules, has_task, limits, joints, submitted, key, tally }
    }

    /// A finding about a submitted part that also points at its place.
    pub fn about_pair(&self, key: &Key, check: &str, pair: &Pair, predicate: &str) -> Finding {
        let mut finding = self.submitted.finding(check, pair.submitted, predicate);
        finding.parts.push(key.parts.part(pair.reference));
        finding
    }

    /// The submitted parts that have a label, or a line that no measure tells from one with that label.
    pub fn labelled(&self, label: &str) -> Vec<usize> {
        let named: Vec<_> = self.rules.parts.iter().filter(|line| line.label == label).collect();
        let has_label =
            |line: &Listed| line.label == label || self.key.is_none() && named.iter().any(|it| it.is_twin_of(line));
        (0..self.submitted.solids.len()).filter(|&part| self.submitted.lines[part].is_some_and(has_label)).collect()
    }

    /// Each submitted part of one label and part of another that come nearer than `limit`.
    pub fn near(&self, labels: [&str; 2], limit: f64) -> Vec<((usize, usize), Nearest)> {
        let (boxes, [firsts, seconds]) = (&self.submitted.boxes, labels.map(|label| self.labelled(label)));
        let (tree, mut pairs) = (Bvh::new(&Vec::from_iter(seconds.iter().map(|&part| boxes[part]))), Vec::new());
        for first in firsts {
            let add = |index: usize| pairs.extend(budget::hold(1, 80).then_some((first, seconds[index])));
            tree.search(|bounds| bounds.gap(&boxes[first]) <= limit, add);
        }
        pairs.retain(|(first, second)| first != second);
        pairs.sort_unstable();
        let found = self.joints.distances(self.submitted.solids, &pairs, limit);
        pairs.into_iter().zip(found).filter_map(|(pair, found)| Some((pair, found?))).collect()
    }

    /// The outcome of a check that measures paired parts.
    pub fn outcome_of_pairs(&self, key: &Key, summary: String, findings: Vec<Finding>) -> Outcome {
        if key.matching.pairs.is_empty() && findings.is_empty() {
            return Outcome::unmeasured("no part is matched");
        }
        self.outcome(summary, findings)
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

impl<'a> Key<'a> {
    /// Also tells the submitted parts their counterparts, and the centres and lines that those give them.
    fn new(
        mut parts: Roster<'a>,
        matching: Matching,
        submitted: &mut Roster<'a>,
        joints: &Joints,
        limits: &Limits,
    ) -> Self {
        submitted.centres.clone_from(&matching.centres[0]);
        parts.centres = matching.centres[1].iter().map(|centre| matching.motion.apply(centre)).collect();
        let mut displacements = vec![None; submitted.solids.len()];
        for (index, pair) in matching.pairs.iter().enumerate() {
            submitted.partners[pair.submitted] = Some(pair.reference);
            parts.partners[pair.reference] = Some(pair.submitted);
            submitted.lines[pair.submitted] = parts.lines[pair.reference];
            if submitted.solids[pair.submitted].is_sound() {
                displacements[pair.submitted] = Some((index, pair.displacement(&matching.motion)));
            }
        }
        let reach = reach(limits.interface_mm);
        let near: Vec<_> = near_pairs(&parts.boxes, reach).take_while(|_| budget::hold(1, INTERFACE_BYTES)).collect();
        let measured = near.iter().zip(joints.within(parts.solids, &near, reach));
        let interfaces = measured.filter_map(|(&pair, is_near)| is_near.then_some(pair.into())).collect();
        Self { parts, matching, interfaces, displacements }
    }

    /// The pair of a submitted part that could be measured, and how far off it is.
    pub fn placing(&self, part: usize) -> Option<(&Pair, &Displacement)> {
        self.displacements[part].as_ref().map(|(index, off)| (&self.matching.pairs[*index], off))
    }

    /// Every such pair, in the order of the reference.
    pub fn placings(&self) -> impl Iterator<Item = (&Pair, &Displacement)> {
        self.matching.pairs.iter().filter_map(|pair| self.placing(pair.submitted))
    }

    /// What to undo so that a part is as the reference has it. One that has only slid keeps its harmless turn.
    pub fn to_undo(&self, pair: &Pair) -> Displacement {
        let off = pair.displacement(&self.matching.motion);
        let has_slid = off.offset.norm() > pair.noise && off.swing <= pair.noise;
        if has_slid { off } else { pair.full_displacement(&self.matching.motion) }
    }

    /// A finding with the advice that puts a part back.
    pub fn mending(&self, pair: &Pair, finding: Finding, subject: &str) -> Finding {
        self.to_undo(pair).mending(finding, subject, vec![pair.submitted])
    }
}

impl<'a> Roster<'a> {
    fn new(side: Side, assembly: &'a Assembly) -> Self {
        let solids = &assembly.solids;
        Self {
            side,
            solids,
            surfaces: &assembly.surfaces,
            boxes: solids.iter().map(Solid::loose_bounds).collect(),
            centres: solids.iter().map(|solid| solid.placement.translation).collect(),
            names: paths(&Vec::from_iter(solids.iter().map(|solid| solid.source))),
            lines: vec![None; solids.len()],
            partners: vec![None; solids.len()],
        }
    }

    /// Calls a part that its file does not name by its label, else by `borrowed`, else by its size.
    fn fill_names(&mut self, borrowed: impl Fn(usize) -> Option<String>) {
        for (part, name) in self.names.iter_mut().enumerate().filter(|(_, name)| name.is_empty()) {
            let by_size = || format!("{} part", sides(self.solids[part].shape.sorted_size()));
            *name = self.lines[part].map(|line| line.label.clone()).or_else(|| borrowed(part)).unwrap_or_else(by_size);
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
