//! Finds the turn and shift that lay the reference on the submission.
//!
//! Each candidate lays one long reference wall along one submitted wall, end to end. It is scored by the wall length
//! that then coincides, so walls that are stray or wrong cannot pull the right ones out of place.

use crate::geometry::{Aabb, Bvh, Mat3, Rigid, UnionFind, Vec2, Vec3, near_pairs};
use crate::house::model::{House, Opening, OpeningKind};
use crate::house::pieces::Pieces;
use crate::house::plan::{Segment, across, find_near, flat, frame, raised, total_length, unite};
use crate::house::rules::Rules;

/// How many of the reference's longest walls are tried.
const ANCHORS: usize = 12;
/// How many submitted walls each is tried against, by each of two measures of likeness.
const PARTNERS: usize = 10;
/// How many walls across an anchor are tried as its other bearing.
const CROSSING: usize = 3;
/// Nearer than this, in metres, is exact.
const EXACT: f64 = 0.001;
/// Pieces of one wall that was drawn in parts stray at most this far from a line, in metres.
const IN_LINE: f64 = 0.01;
/// How far a fit may slide to take in one more wall, in metres.
const SLIDE: f64 = 1.0;

pub struct Fit {
    /// From the reference's frame to the submission's. It is never a mirror.
    pub motion: Rigid,
    /// Whether a mirror would have fitted better.
    pub mirrored: bool,
}

/// In order of weight: wall length within tolerance, openings in place, items in place, wall length that is exact.
type Score = [f64; 4];

/// Scores this close are equal. A wrong wall grazes the reference for a few centimetres, which must not pick the fit.
const TIES: Score = [0.1, 0.0, 0.0, EXACT];

/// A straight run of walls, or the chord of an arc.
struct Guide {
    line: Segment,
    /// Its floor's height above the ground floor.
    storey: f64,
    /// Its distance from the middle of the house, which tells the like walls of a terrace apart.
    radius: f64,
}

struct Search<'a> {
    key: &'a House,
    house: &'a House,
    rules: &'a Rules,
    /// The reference's pieces with their floors, longest first.
    wanted: Vec<(Segment, f64)>,
    wanted_length: f64,
    pieces: Pieces<'a>,
    openings: Marks<OpeningKind>,
    items: Marks<&'a str>,
    /// The reference's, then the submission's.
    guides: [Vec<Guide>; 2],
    grounds: [f64; 2],
}

pub fn fit(key: &House, house: &House, rules: &Rules) -> Fit {
    let search = Search::new(key, house, rules);
    let unmoved = Rigid::shift(Vec3::y() * (search.grounds[1] - search.grounds[0]));
    let mut best = (unmoved, search.score(&unmoved, 0.0).unwrap_or_default());
    search.improve(&mut best, &Rigid::IDENTITY);

    let mut rival = best;
    search.improve(&mut rival, &Rigid { rotation: Mat3::from_diagonal(&Vec3::new(1.0, 1.0, -1.0)), ..Rigid::IDENTITY });
    // Some mirror of one house nearly always fits an unrelated one a little better.
    let ([walls, openings, items, _], own) = (rival.1, best.1);
    let convincing =
        walls >= 0.75 * search.wanted_length && openings + items >= own[1] + own[2] && beats(&rival.1[..3], &own[..3]);
    Fit { motion: best.0, mirrored: convincing && rival.0.rotation.determinant() < 0.0 }
}

fn beats(score: &[f64], other: &[f64]) -> bool {
    let mut leads = score.iter().zip(other).map(|(a, b)| a - b).zip(TIES);
    leads.find(|(lead, tie)| lead.abs() > *tie).is_some_and(|(lead, _)| lead > 0.0)
}

impl<'a> Search<'a> {
    fn new(key: &'a House, house: &'a House, rules: &'a Rules) -> Self {
        let mut wanted: Vec<_> =
            key.walls.iter().flat_map(|wall| wall.pieces.iter().map(|piece| (*piece, wall.floor))).collect();
        wanted.sort_by(|a, b| b.0.length().total_cmp(&a.0.length()));
        Self {
            key,
            house,
            rules,
            wanted_length: key.walls.iter().map(|wall| wall.length()).sum(),
            wanted,
            pieces: Pieces::by_floor(house),
            openings: Marks::new(opening_marks(house)),
            items: Marks::new(item_marks(house)),
            guides: [guides(key), guides(house)],
            grounds: [key.ground(), house.ground()],
        }
    }

    /// Tries every candidate that applies `mirror` first, and keeps the best.
    fn improve(&self, best: &mut (Rigid, Score), mirror: &Rigid) {
        let [wanted, drawn] = &self.guides;
        for anchor in wanted.iter().take(ANCHORS) {
            let crosses = |guide: &&Guide| guide.line.direction().perp(&anchor.line.direction()).abs() > 0.5;
            let crossing: Vec<_> = wanted.iter().filter(crosses).take(CROSSING).collect();
            for partner in partners(anchor, drawn) {
                for target in [partner, Segment { from: partner.to, to: partner.from }] {
                    let own = anchor.line.moved(mirror);
                    for (from, to) in [(own.from, target.from), (own.to, target.to)] {
                        let onto = frame(raised(&to, self.grounds[1]), &target.direction());
                        let off = frame(raised(&from, self.grounds[0]), &own.direction()).inverse();
                        let motion = onto.after(&off).after(mirror);
                        self.consider(best, motion);
                        // Where the lengths differ, both ends may be wrong; the walls that cross it then fix the place.
                        if (target.length() - own.length()).abs() > EXACT && !self.is_perfect(&best.1) {
                            crossing.iter().for_each(|guide| self.slide(best, &motion, guide, &target.direction()));
                        }
                    }
                }
            }
        }
        // The best offsets along the two main directions need not meet at the end of any wall.
        for guide in wanted.iter().take(ANCHORS).cycle().take(2 * ANCHORS) {
            let (motion, main) = (best.0, wanted[0].line.moved(&best.0).direction());
            let crosses = guide.line.moved(&motion).direction().perp(&main).abs() > 0.5;
            self.slide(best, &motion, guide, &if crosses { main } else { across(&main) });
        }
        // With no walls to go by, furniture is all there is.
        if let Some(wanted) = self.key.items.first().filter(|_| wanted.is_empty()) {
            for item in self.house.items.iter().filter(|item| item.asset == wanted.asset).take(PARTNERS * ANCHORS) {
                let mut motion = Rigid::turn(&Vec3::y(), item.yaw() - wanted.yaw());
                motion.translation = item.pose.translation - motion.apply(&wanted.pose.translation);
                motion.translation.y = self.grounds[1] - self.grounds[0];
                self.consider(best, motion);
            }
        }
    }

    /// Tries sliding a fit along `way` until a reference wall lies on each submitted wall beside it.
    fn slide(&self, best: &mut (Rigid, Score), motion: &Rigid, guide: &Guide, way: &Vec2) {
        let (line, mut offsets) = (guide.line.moved(motion), Vec::new());
        self.pieces.beside(&line, self.grounds[1] + guide.storey, SLIDE, |piece| {
            let chord = self.house.walls[piece.wall].chord;
            offsets.extend(line.stretch(&chord, SLIDE).map(|_| line.local(&chord.middle()).y));
        });
        offsets.retain(|offset| offset.abs() > EXACT);
        offsets.sort_by(|a, b| a.abs().total_cmp(&b.abs()));
        offsets.dedup_by(|a, b| (*a - *b).abs() <= EXACT);
        for offset in offsets.into_iter().take(PARTNERS) {
            let shift = way * offset / line.direction().perp(way);
            self.consider(best, Rigid::shift(raised(&shift, 0.0)).after(motion));
        }
    }

    fn is_perfect(&self, score: &Score) -> bool {
        let (openings, items) = (self.key.openings.len() as f64, self.key.items.len() as f64);
        !beats(&[self.wanted_length, openings, items, self.wanted_length], score)
    }

    fn consider(&self, best: &mut (Rigid, Score), motion: Rigid) {
        let same = (motion.rotation - best.0.rotation).amax() < 1e-9
            && (motion.translation - best.0.translation).amax() < 1e-6;
        if !same
            && !self.is_perfect(&best.1)
            && let Some(score) = self.score(&motion, best.1[0]).filter(|score| beats(score, &best.1))
        {
            *best = (motion, score);
        }
    }

    /// Gives up as soon as the wall length cannot reach `least`.
    fn score(&self, motion: &Rigid, least: f64) -> Option<Score> {
        let (mut possible, mut exact, mut stretches) = (self.wanted_length, 0.0, Vec::new());
        let mut uncovered = |segment: &Segment, floor: f64, band: f64| {
            stretches.clear();
            self.pieces.beside(segment, floor, self.rules.tolerance, |piece| {
                stretches.extend(segment.stretch(&piece.segment, band))
            });
            // Reaching on by the band makes fits that differ only within it tie.
            stretches
                .iter_mut()
                .for_each(|[from, to]| (*from, *to) = ((*from - band).max(0.0), (*to + band).min(segment.length())));
            unite(&mut stretches, 0.0);
            segment.length() - total_length(&stretches)
        };
        let moved = self.wanted.iter().map(|(segment, floor)| (segment.moved(motion), floor + motion.translation.y));
        for (segment, floor) in moved.clone() {
            possible -= uncovered(&segment, floor, self.rules.tolerance);
            if possible < least - TIES[0] {
                return None;
            }
        }
        moved.for_each(|(segment, floor)| exact += segment.length() - uncovered(&segment, floor, EXACT));
        let openings = self.openings.hits(opening_marks(self.key), motion, self.rules.tolerance);
        Some([possible, openings, self.items.hits(item_marks(self.key), motion, self.rules.item_tolerance), exact])
    }
}

/// A house's guides, longest first, and among equals the outermost.
fn guides(house: &House) -> Vec<Guide> {
    let (walls, ground) = (&house.walls, house.ground());
    let boxes: Vec<_> = walls.iter().map(|wall| wall.chord.bounds(wall.floor)).collect();
    let mut runs = UnionFind::new(walls.len());
    for (a, b) in near_pairs(&boxes, IN_LINE) {
        let in_line =
            [walls[b].chord.from, walls[b].chord.to].iter().all(|end| walls[a].chord.local(end).y.abs() <= IN_LINE);
        if in_line
            && walls[a].pieces.len() == 1
            && walls[b].pieces.len() == 1
            && walls[a].chord.is_parallel(&walls[b].chord)
        {
            runs.union(a, b);
        }
    }
    let weight: f64 = walls.iter().map(|wall| wall.chord.length()).sum();
    let middle = walls.iter().map(|wall| wall.chord.middle() * wall.chord.length()).sum::<Vec2>() / weight;
    let guide = |run: Vec<usize>| {
        let first = &walls[run[0]];
        let mut ends: Vec<_> = run.iter().flat_map(|&wall| [walls[wall].chord.from, walls[wall].chord.to]).collect();
        ends.sort_by(|a, b| first.chord.local(a).x.total_cmp(&first.chord.local(b).x));
        let line = Segment { from: ends[0], to: ends[ends.len() - 1] };
        Guide { line, storey: first.floor - ground, radius: (line.middle() - middle).norm() }
    };
    let mut guides: Vec<_> =
        runs.into_sets().into_iter().map(guide).filter(|guide| guide.line.length() > IN_LINE).collect();
    guides.sort_by_key(|guide| {
        std::cmp::Reverse([guide.line.length(), guide.radius].map(|value| (value / EXACT).round() as i64))
    });
    guides
}

/// The submitted lines most like a reference one: in length and storey, and then also in distance from the middle.
fn partners(anchor: &Guide, drawn: &[Guide]) -> Vec<Segment> {
    let mut chosen = Vec::new();
    for weight in [1.0, 0.0] {
        let unlikeness = |guide: &Guide| {
            let radius = weight * (guide.radius - anchor.radius).abs();
            (guide.line.length() - anchor.line.length()).abs() + (guide.storey - anchor.storey).abs() + radius
        };
        let mut ranked: Vec<_> =
            drawn.iter().map(|guide| (unlikeness(guide) / EXACT).round() as i64).zip(0..).collect();
        ranked.sort();
        let fresh: Vec<usize> =
            ranked.iter().take(PARTNERS).map(|entry| entry.1).filter(|index| !chosen.contains(index)).collect();
        chosen.extend(fresh);
    }
    chosen.into_iter().map(|index| drawn[index].line).collect()
}

fn opening_marks(house: &House) -> impl Iterator<Item = (OpeningKind, Vec3)> {
    let foot = |opening: &Opening| raised(&flat(&opening.centre), house.levels[opening.level].floor);
    house.openings.iter().map(move |opening| (opening.kind, foot(opening)))
}

fn item_marks(house: &House) -> impl Iterator<Item = (&str, Vec3)> {
    house.items.iter().map(|item| (item.asset.as_str(), item.place()))
}

/// Labelled points that can be searched.
struct Marks<Label> {
    all: Vec<(Label, Vec3)>,
    tree: Bvh,
}

impl<Label: PartialEq> Marks<Label> {
    fn new(marks: impl Iterator<Item = (Label, Vec3)>) -> Self {
        let all: Vec<_> = marks.collect();
        Self { tree: Bvh::new(&all.iter().map(|(_, at)| Aabb::around([*at])).collect::<Vec<_>>()), all }
    }

    /// How many of `wanted` land within `radius` of a mark with their label.
    fn hits(&self, wanted: impl Iterator<Item = (Label, Vec3)>, motion: &Rigid, radius: f64) -> f64 {
        let hit = |(label, at): (Label, Vec3)| {
            let at = motion.apply(&at);
            let is_it =
                |index: usize| (self.all[index].0 == label && (self.all[index].1 - at).norm() <= radius).then_some(());
            find_near(&self.tree, &Aabb::around([at]).grown(radius), is_it)
        };
        wanted.filter_map(hit).count() as f64
    }
}
