//! Links each finding to the fault that it follows from, so that one cause is read once and its neighbours are not blamed.

use std::collections::BTreeMap;

use plumbline_report::number::{counted, grouped, round};
use plumbline_report::{Finding, PartRef, Severity, Side};
use rustc_hash::{FxHashMap, FxHashSet};

use super::together::{Group, groups};
use super::whole::{FUSED, MIRRORED, WRONG_UNIT};
use crate::assembly::case::{Case, Key};
use crate::assembly::matching::pair::Displacement;
use crate::assembly::wording::{millimetres, place};

/// One thing that is wrong.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fault {
    /// A submitted part is not wanted, or is not the wanted shape.
    Shape(usize),
    /// A part of the reference is missing.
    Missing(usize),
    /// A submitted part is not exactly where it should be.
    Pose(usize),
    /// Nor is a group of them.
    Group(usize),
}

impl Fault {
    fn id(self) -> String {
        match self {
            Self::Shape(part) => format!("shape-{part}"),
            Self::Missing(place) => format!("missing-{place}"),
            Self::Pose(part) => format!("pose-{part}"),
            Self::Group(group) => format!("group-{group}"),
        }
    }
}

/// The ids of the checks, by what their findings are about.
pub(crate) struct Checks {
    /// Which parts there are.
    pub inventory: &'static str,
    /// Where one part is.
    pub placement: [&'static str; 2],
    /// What one part's neighbours in the reference no longer hold.
    pub floating: &'static str,
    /// How the parts that they name meet.
    pub joints: &'static [&'static str],
}

/// Links the findings, which are in the order of their checks, and puts the causes first.
pub(crate) fn link(case: &Case, checks: &Checks, findings: &mut Vec<Finding>) {
    let whole = |id: &str| findings.iter().any(|it| it.id.as_deref() == Some(id)).then(|| id.to_owned());
    if let Some(id) = whole(WRONG_UNIT) {
        let effects = findings.iter_mut().filter(|it| it.id.is_none() && it.severity == Severity::Error);
        effects.for_each(|finding| finding.cause = Some(id.clone()));
    } else if let Some(key) = &case.key {
        let (fused, mirrored) = (whole(FUSED), whole(MIRRORED));
        let blame = Blame::new(case, key, checks, findings, mirrored.is_none());
        let mut by_fault = BTreeMap::<Fault, Vec<usize>>::new();
        for (index, finding) in findings.iter_mut().enumerate() {
            if finding.id.is_none() && finding.severity == Severity::Error {
                blame.assign(finding).into_iter().for_each(|fault| by_fault.entry(fault).or_default().push(index));
            }
        }
        let mut of_groups = Vec::new();
        for (fault, members) in by_fault {
            let id = fault.id();
            let (cause, effects) = match (fault, &fused, &mirrored) {
                (Fault::Shape(_) | Fault::Missing(_), Some(cause), _) | (Fault::Pose(_), _, Some(cause)) => {
                    (cause, &members[..])
                }
                (Fault::Group(group), ..) => {
                    of_groups.push(blame.about_group(group, &findings[members[0]].check).with_id(&id));
                    (&id, &members[..])
                }
                _ => {
                    findings[members[0]] = blame.as_cause(fault, findings[members[0]].clone()).with_id(&id);
                    (&id, &members[1..])
                }
            };
            effects.iter().for_each(|&effect| findings[effect].cause = Some(cause.clone()));
        }
        let after_inventory = findings.iter().rposition(|it| it.check == checks.inventory).map_or(0, |last| last + 1);
        findings.splice(after_inventory..after_inventory, of_groups);
    }
    findings.sort_by_key(|finding| (finding.severity, finding.cause.is_some()));
}

struct Blame<'a> {
    case: &'a Case<'a>,
    key: &'a Key<'a>,
    checks: &'a Checks,
    /// The submitted parts that fail the inventory.
    misshapen: FxHashSet<usize>,
    groups: Vec<Group>,
    group_of: FxHashMap<usize, usize>,
    /// For each part of the reference, those that it has an interface with.
    neighbours: Vec<Vec<usize>>,
}

impl<'a> Blame<'a> {
    fn new(case: &'a Case, key: &'a Key, checks: &'a Checks, findings: &[Finding], seeks_groups: bool) -> Self {
        let errors = || findings.iter().filter(|finding| finding.severity == Severity::Error);
        let named = errors().filter(|it| it.check == checks.inventory).filter_map(|it| it.parts.first());
        let misshapen = named.filter(|part| part.side == Side::Submission).map(|part| part.index).collect();
        let groups = if seeks_groups && errors().next().is_some() { groups(case, key) } else { Vec::new() };
        let members = groups.iter().enumerate().flat_map(|(group, it)| it.parts.iter().map(move |&part| (part, group)));
        let mut neighbours = vec![Vec::new(); key.parts.solids.len()];
        for &[a, b] in &key.interfaces {
            neighbours[a].push(b);
            neighbours[b].push(a);
        }
        Self { case, key, checks, misshapen, group_of: members.collect(), groups, neighbours }
    }

    fn pose(&self, part: usize) -> Fault {
        self.group_of.get(&part).map_or(Fault::Pose(part), |&group| Fault::Group(group))
    }

    /// The worst that is wrong with a submitted part, and how grave that is, as a distance.
    fn fault_of(&self, part: usize) -> Option<(f64, Fault)> {
        let Some((pair, off)) = self.key.placing(part) else {
            return self.misshapen.contains(&part).then_some((f64::INFINITY, Fault::Shape(part)));
        };
        // A turn that does not count is to blame only when nothing else is.
        let is_spun = || pair.full_displacement(&self.key.matching.motion).travel() > pair.noise;
        let travel = if off.travel() > pair.noise { Some(off.travel()) } else { is_spun().then_some(0.0) };
        let shape = self.misshapen.contains(&part).then_some((self.case.limits.position_mm, Fault::Shape(part)));
        worst(shape.into_iter().chain(travel.map(|travel| (travel, self.pose(part)))))
    }

    /// The fault that a finding follows from. Its culprit is then named first, and its advice is the cure of that.
    fn assign(&self, finding: &mut Finding) -> Option<Fault> {
        let (check, &PartRef { side, index, .. }) = (finding.check.as_str(), finding.parts.first()?);
        if side == Side::Reference {
            return Some(Fault::Missing(index));
        } else if check == self.checks.inventory {
            return Some(Fault::Shape(index));
        } else if self.checks.placement.contains(&check) {
            return Some(self.pose(index));
        } else if check != self.checks.floating && !self.checks.joints.contains(&check) {
            return None;
        }
        let own = finding.parts.iter().enumerate().filter_map(|(rank, part)| {
            self.fault_of(part.index).map(|(gravity, fault)| (gravity, (Some(rank), fault)))
        });
        let supports = finding.parts.iter().filter(|_| check == self.checks.floating);
        let supports = supports.filter_map(|part| self.case.submitted.partners[part.index]);
        let of_support = |&place: &usize| match self.key.parts.partners[place] {
            Some(part) => self.fault_of(part),
            None => {
                self.key.matching.missing.binary_search(&place).ok().map(|_| (f64::INFINITY, Fault::Missing(place)))
            }
        };
        let of_supports = supports.flat_map(|place| &self.neighbours[place]).filter_map(of_support);
        let (_, (rank, fault)) = worst(own)
            .filter(|it| it.0 > 0.0 || check != self.checks.floating)
            .or_else(|| worst(of_supports.map(|(gravity, fault)| (gravity, (None, fault)))))?;
        finding.parts[..=rank.unwrap_or(0)].rotate_right(1);
        finding.help = Some(self.cure(fault));
        Some(fault)
    }

    fn cure(&self, fault: Fault) -> String {
        let name = |part: usize| format!("`{}`", self.case.submitted.names[part]);
        match fault {
            Fault::Shape(part) if self.key.placing(part).is_none() => format!("remove {}", name(part)),
            Fault::Shape(part) => format!("make {} as the reference has it", name(part)),
            Fault::Missing(place) => format!("add `{}`", self.key.parts.names[place]),
            Fault::Pose(part) => self.displacement(part).advice(&name(part)),
            Fault::Group(group) => self.groups[group].displacement.advice(&self.subject(group)),
        }
    }

    fn displacement(&self, part: usize) -> Displacement {
        self.key.to_undo(self.key.placing(part).expect("only a paired part has a pose to be wrong").0)
    }

    fn subject(&self, group: usize) -> String {
        let Group { subassembly, parts, .. } = &self.groups[group];
        let (name, count) = subassembly.as_ref().map_or((&self.case.submitted.names[parts[0]], 1), |it| (&it.0, it.1));
        match parts.len().saturating_sub(count) {
            0 => format!("`{name}`"),
            others => format!("`{name}` with {}", counted(others, "other part")),
        }
    }

    /// A part that is off by less than the limits has no finding of its own, so its first effect tells of it.
    fn as_cause(&self, fault: Fault, finding: Finding) -> Finding {
        let (Fault::Pose(part), false) = (fault, self.checks.placement.contains(&finding.check.as_str())) else {
            return finding;
        };
        let (name, off) = (format!("`{}`", self.case.submitted.names[part]), self.displacement(part));
        let message = format!("{name} is {}, and so {}", described(&off), finding.message);
        off.mending(Finding { message, ..finding }, &name, vec![part])
    }

    /// `check` is one that the group fails.
    fn about_group(&self, group: usize, check: &str) -> Finding {
        let (own, Group { parts, subassembly, displacement }) = (&self.case.submitted, &self.groups[group]);
        let size = if subassembly.is_some() { format!(" ({})", counted(parts.len(), "part")) } else { String::new() };
        let message = format!("{}{size} has moved as one: it is {}", self.subject(group), described(displacement));
        let mut finding = Finding::new(check, message)
            .about(parts.iter().map(|&part| own.part(part)).collect(), place(own.centres[parts[0]]));
        if check == self.checks.placement[0] && displacement.has_offset() {
            finding = finding.measuring(round(displacement.offset.norm(), 3), self.case.limits.position_mm, "mm");
        }
        displacement.mending(finding, &self.subject(group), parts.clone())
    }
}

/// The gravest, and of equals the first.
fn worst<T>(faults: impl Iterator<Item = (f64, T)>) -> Option<(f64, T)> {
    faults.reduce(|worst, next| if next.0 > worst.0 { next } else { worst })
}

fn described(off: &Displacement) -> String {
    let shift = format!("{} from its place", millimetres(off.offset.norm()));
    let turn = format!("turned {}°", grouped(off.turn.degrees, 1));
    match (off.turn.degrees >= 0.05, off.has_offset()) {
        (true, true) => format!("{turn} and {shift}"),
        (true, false) => turn,
        (false, _) => shift,
    }
}
