//! `no-floating-parts`: every piece is linked to the floor.
//!
//! Only *firm* pieces hold others for certain. One with holes, or one that a shader draws, may be absent just where it
//! touches, so what hangs on it is in doubt. Faint pieces and sprites hold only their like.

use plumbline_report::number::counted;
use plumbline_report::{Finding, Severity};

use super::captive::is_captive;
use super::grounded::GROUND_TOLERANCE;
use crate::check::Outcome;
use crate::geometry::support::{Supports, linked_groups};
use crate::geometry::{Aabb, Placed, UnionFind, Vec3, near_pairs, spread};
use crate::object::model::{Model, Spot, in_place};
use crate::object::wording::{MAX_FINDINGS, brief, displacement, finding, percent};
use crate::view::appearance::Form;

/// Within the mesh budget, only merged geometry can have more pairs of pieces near one another.
const MAX_PAIRS: usize = 4_000_000;
/// What lies below all else is a stray, and not the foot, if it has under this share of the area.
const STRAY: f64 = 0.02;
/// So many loose groups are tried for a running fit. More than that float anyway.
const MAX_FITS: usize = 1000;
/// How many points of a piece with holes are tried against what may hold it.
const HOLE_SAMPLES: usize = 256;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Hold {
    Loose,
    Doubtful,
    Held,
}

/// Whether there are too many pairs of pieces near one another to ask about them all.
pub fn is_crowded(model: &Model) -> bool {
    let count = model.boxes.len();
    count.saturating_mul(count) / 2 > MAX_PAIRS && near_pairs(&model.boxes, model.contact()).nth(MAX_PAIRS).is_some()
}

pub fn floating(model: &Model) -> Outcome {
    let mut frame = Frame::new(model);
    let floor = frame.floor();
    for group in 0..frame.groups.len() {
        let [low, high] = frame.heights(group);
        if low <= floor + model.contact() && high >= floor - model.contact() {
            frame.hold(group);
        }
    }
    frame.hold_captives();
    let clusters = frame.unheld_clusters();
    if clusters.is_empty() {
        return Outcome::right(format!("{} linked to the ground", counted(model.pieces.len(), "piece")));
    }

    let bodies: Vec<Placed> = (0..model.pieces.len()).map(|piece| in_place(model.body(piece))).collect();
    let held: Vec<usize> = (0..bodies.len()).filter(|&piece| frame.bears(piece)).collect();
    let supports = Supports::new(&bodies, &held);
    let floats = |cluster: &&Vec<usize>| {
        cluster.iter().any(|&it| frame.state(it) == Hold::Loose && !model.faint[it] && !model.uncertain[it])
    };
    let (loose, doubtful): (Vec<_>, Vec<_>) = clusters.iter().partition(floats);
    let pieces = |clusters: &[&Vec<usize>]| counted(clusters.iter().map(|it| it.len()).sum(), "piece");
    let summary = match loose.len() {
        0 => format!("it cannot be told what holds {}", pieces(&doubtful)),
        count => format!("{} in {} held by nothing", pieces(&loose), counted(count, "cluster")),
    };
    let faults = loose.iter().map(|cluster| fault(model, cluster, &supports, floor));
    let findings = faults.chain(doubtful.iter().map(|cluster| doubt(model, cluster)));
    Outcome::measured(summary, findings.take(MAX_FINDINGS + 1).collect())
}

/// The groups of firm pieces that touch, with every other piece as a group of its own, and what holds each.
struct Frame<'a> {
    model: &'a Model<'a>,
    groups: Vec<Vec<usize>>,
    group_of: Vec<usize>,
    /// For each piece, those that it touches where one of the two is not firm.
    weak_links: Vec<Vec<usize>>,
    holds: Vec<Hold>,
}

impl<'a> Frame<'a> {
    fn new(model: &'a Model<'a>) -> Self {
        let count = model.pieces.len();
        let firm: Vec<bool> = (0..count).map(|piece| is_firm(model, piece)).collect();
        let linked = |a, b| firm[a] && firm[b] && model.linked(model.body(a), model.body(b));
        let groups = linked_groups(&model.boxes, model.contact(), linked).into_sets();
        let (mut group_of, mut weak_links) = (vec![0; count], vec![Vec::new(); count]);
        for (group, pieces) in groups.iter().enumerate() {
            pieces.iter().for_each(|&piece| group_of[piece] = group);
        }
        if firm.contains(&false) {
            let reach = |piece| {
                sweep(model, piece).map_or(model.boxes[piece], |(at, radius)| {
                    Aabb::around([at]).grown(radius).union(&model.boxes[piece])
                })
            };
            for (a, b) in near_pairs(&(0..count).map(reach).collect::<Vec<_>>(), model.contact()) {
                if !(firm[a] && firm[b]) && touches(model, a, b) {
                    weak_links[a].push(b);
                    weak_links[b].push(a);
                }
            }
        }
        Self { model, holds: vec![Hold::Loose; groups.len()], groups, group_of, weak_links }
    }

    fn state(&self, piece: usize) -> Hold {
        self.holds[self.group_of[piece]]
    }

    fn bears(&self, piece: usize) -> bool {
        self.state(piece) == Hold::Held && is_firm(self.model, piece)
    }

    /// The least and the greatest y of a group.
    fn heights(&self, group: usize) -> [f64; 2] {
        let widen = |[low, high]: [f64; 2], bounds: Aabb| [low.min(bounds.min.y), high.max(bounds.max.y)];
        self.groups[group].iter().map(|&piece| self.model.boxes[piece]).fold([f64::INFINITY, f64::NEG_INFINITY], widen)
    }

    /// The level that the object stands on. That is the lowest, unless `grounded` fails for something that strays below
    /// where most of it stands.
    fn floor(&self) -> f64 {
        let (model, tolerance) = (self.model, GROUND_TOLERANCE * self.model.size);
        if model.ground.abs() <= tolerance {
            return model.ground;
        }
        let area = |group: usize| self.groups[group].iter().map(|&it| model.pieces[it].area).sum::<f64>();
        let seen = (0..self.groups.len()).filter(|&group| !model.faint[self.groups[group][0]]);
        let mut feet: Vec<(f64, f64)> = seen.map(|group| (self.heights(group)[0], area(group))).collect();
        feet.sort_by(|a, b| a.0.total_cmp(&b.0));
        let whole: f64 = feet.iter().map(|(_, area)| area).sum();
        let at_zero = || feet.iter().filter(|(height, _)| height.abs() <= tolerance);
        if let Some((height, _)) = at_zero().next().filter(|_| 2.0 * at_zero().map(|it| it.1).sum::<f64>() > whole) {
            return *height;
        }
        let mut below = 0.0;
        let is_foot = |(_, area): &&(f64, f64)| {
            below += area;
            below >= STRAY * whole
        };
        feet.iter().find(is_foot).map_or(model.ground, |(height, _)| height.max(model.ground))
    }

    /// Marks a group as held, and passes that on.
    fn hold(&mut self, group: usize) {
        self.holds[group] = Hold::Held;
        let mut pending = vec![group];
        while let Some(group) = pending.pop() {
            for &holder in &self.groups[group] {
                for &piece in &self.weak_links[holder] {
                    let (had, offered) = (self.holds[self.group_of[piece]], self.holds[group]);
                    let given = if had < offered { offered.min(grip(self.model, holder, piece)) } else { had };
                    if given > had {
                        self.holds[self.group_of[piece]] = given;
                        pending.push(self.group_of[piece]);
                    }
                }
            }
        }
    }

    /// From the lowest up, since one token rests on another.
    fn hold_captives(&mut self) {
        let is_loose = |&group: &usize| self.holds[group] < Hold::Held && is_firm(self.model, self.groups[group][0]);
        let mut loose: Vec<_> = (0..self.groups.len()).filter(is_loose).map(|it| (self.heights(it)[0], it)).collect();
        loose.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (_, group) in loose.into_iter().take(MAX_FITS) {
            if is_captive(self.model, &self.groups[group], |piece| self.bears(piece)) {
                self.hold(group);
            }
        }
    }

    /// The pieces that are not surely held, with those that touch together.
    fn unheld_clusters(&self) -> Vec<Vec<usize>> {
        let mut clusters = UnionFind::new(self.group_of.len());
        for (piece, others) in self.weak_links.iter().enumerate() {
            clusters.union(self.groups[self.group_of[piece]][0], piece);
            let alike = others.iter().filter(|&&other| self.state(other) == self.state(piece));
            alike.for_each(|&other| clusters.union(piece, other));
        }
        clusters.into_sets().into_iter().filter(|cluster| self.state(cluster[0]) < Hold::Held).collect()
    }
}

/// Whether a piece is too slight to hold up a solid one.
fn is_slight(model: &Model, piece: usize) -> bool {
    model.faint[piece] || sweep(model, piece).is_some()
}

fn is_firm(model: &Model, piece: usize) -> bool {
    !is_slight(model, piece) && !model.perforated[piece] && !model.uncertain[piece]
}

/// The centre and radius of the ball that a sprite fills as it turns to each viewer.
fn sweep(model: &Model, piece: usize) -> Option<(Vec3, f64)> {
    let bounds = model.boxes[piece];
    matches!(model.appearance.surfaces[piece].form, Form::Sprite { .. })
        .then(|| (bounds.centre(), bounds.extents().xy().min() / 2.0))
}

fn touches(model: &Model, a: usize, b: usize) -> bool {
    let sweeps = |sprite, other| {
        sweep(model, sprite).is_some_and(|(at, radius)| model.body(other).is_near(&at, radius + model.contact()))
    };
    model.linked(model.body(a), model.body(b)) || sweeps(a, b) || sweeps(b, a)
}

/// The most that one piece can do for another that it touches.
fn grip(model: &Model, holder: usize, piece: usize) -> Hold {
    let meets_where_drawn = || {
        let (area, body) = (model.pieces[piece].area, model.body(holder));
        let reach = model.contact() + 2.0 * (area / HOLE_SAMPLES as f64).sqrt();
        let points = spread(model.mesh(piece).iter().enumerate(), area, HOLE_SAMPLES);
        let mut drawn = points
            .into_iter()
            .filter(|&(triangle, point)| !model.look(&Spot { piece, triangle, point }).hole)
            .peekable();
        drawn.peek().is_none() || drawn.any(|(_, point)| body.is_near(&point, reach) || body.contains(&point))
    };
    if is_slight(model, piece) {
        Hold::Held
    } else if is_slight(model, holder) {
        Hold::Loose
    } else if !is_firm(model, holder) || model.perforated[piece] && !meets_where_drawn() {
        Hold::Doubtful
    } else {
        Hold::Held
    }
}

fn subject(model: &Model, cluster: &[usize], piece: usize) -> String {
    match cluster.len() - 1 {
        0 => model.describe(piece),
        others => format!("{}, with {} on it,", model.describe(piece), counted(others, "more piece")),
    }
}

fn doubt(model: &Model, cluster: &[usize]) -> Finding {
    let why = "may float: it, or what it touches, is faint, has holes or is not known to be drawn there";
    finding(format!("{} {why}", subject(model, cluster, cluster[0])))
        .about(
            cluster.iter().map(|&piece| model.part_ref(piece)).collect(),
            model.place(model.boxes[cluster[0]].centre()),
        )
        .with_severity(Severity::Unverified)
}

fn fault(model: &Model, cluster: &[usize], supports: &Supports, floor: f64) -> Finding {
    let lowest = cluster.iter().map(|&piece| model.boxes[piece]).min_by(|a, b| a.min.y.total_cmp(&b.min.y));
    let underside = lowest.map_or(Vec3::zeros(), |it| Vec3::new(it.centre().x, it.min.y, it.centre().z));
    let height = (underside.y - floor).abs();
    let (piece, gap, [at, goal], support) = match supports.shortfall(cluster).filter(|it| it.nearest.distance < height)
    {
        Some(it) => (it.loose, it.nearest.distance, it.nearest.points, model.describe(it.held)),
        None => (cluster[0], height, [underside, Vec3::new(underside.x, floor, underside.z)], "the ground".to_owned()),
    };
    let (subject, share) = (subject(model, cluster, piece), percent(gap / model.size));
    finding(format!("{subject} floats {} from {support} ({share} of the object's size)", brief(gap)))
        .about(cluster.iter().map(|&piece| model.part_ref(piece)).collect(), model.place(at))
        .measuring(model.rounded(gap), model.rounded(model.contact()), "units")
        .with_help(format!("move it by {}, or add what holds it", displacement(goal - at)))
}
