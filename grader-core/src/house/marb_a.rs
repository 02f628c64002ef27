//! MARB-A's grader v0.1.1, faults included, so that a run can be set beside the published board.
//!
//! It is frozen, and reads the nodes its own way: in file order, with no tree, no defaults of Pascal's and no heights.
//! `spec/house.md` gives the steps.

use std::collections::BTreeMap;

use plumbline_report::marb_a::{
    Asset, Bom, Collisions, Connectivity, Count, Difference, Envelope, Gates, Items, MarbA, Openings, Paired, Scores,
    Walls,
};
use plumbline_report::number::{median, round};
use serde_json::Value;

use crate::geometry::assignment::by_label;
use crate::geometry::{Aabb, Bvh, Vec2, near_pairs};
use crate::house::layout::{Layout, LayoutOpening};
use crate::house::pascal::{self, Graph};
use crate::house::plan::{Segment, flat, raised, visit_near};

const SAMPLES: usize = 9;
/// Footprints must overlap by more than this both ways, in metres.
const LEAST_OVERLAP: f64 = 0.01;
/// The original lists every pair of a heap. We stop here, and say so.
const PAIR_BUDGET: usize = 100_000;

#[derive(Default)]
struct Run<'a> {
    walls: Vec<Segment>,
    doors: Vec<Vec2>,
    windows: Vec<Vec2>,
    items: Vec<Item<'a>>,
}

struct Item<'a> {
    asset: &'a str,
    centre: Vec2,
    /// In degrees, from 0 to 360.
    yaw: f64,
    footprint: Vec2,
}

/// Whether the original finds no nodes in a file that has some.
pub(crate) fn misreads(graph: &Graph) -> bool {
    graph.envelope == pascal::Envelope::OtherObject
}

pub(crate) fn score(graph: &Graph, layout: &Layout) -> MarbA {
    let run = match graph.envelope {
        pascal::Envelope::Array => Err("MARB-A's grader stops at a file whose top level is an array".to_owned()),
        pascal::Envelope::OtherObject => Ok(Run::default()),
        pascal::Envelope::Bare | pascal::Envelope::JsonText => Run::read(graph),
    };
    let mut run = match run {
        Ok(run) => run,
        Err(error) => return MarbA::Unreadable { error },
    };
    let wanted: Vec<_> = layout.walls.iter().map(|wall| wall.chord()).collect();
    let [min_x, min_z, max_x, max_z] = layout.envelope.centerline_bbox.map(|number| number.0);
    let (low, high) = (Vec2::new(min_x, min_z), Vec2::new(max_x, max_z));
    let quarter_turns = run.align(&wanted, (low + high) / 2.0);
    let radius = layout.tolerances.open_match_m.0;
    MarbA::Scores(Box::new(Scores {
        schema_version: "pascal_house_grades.v0.1".to_owned(),
        alignment_rotation_deg: 90 * quarter_turns,
        walls: walls(&wanted, &run.walls, layout.tolerances.wall_match_mm.0),
        openings: Openings {
            doors: openings(&layout.doors, &run.doors, radius),
            windows: openings(&layout.windows, &run.windows, radius),
        },
        items: items(layout, &run.items),
        gates: Gates {
            bom: bom(layout, &run),
            collisions: collisions(&run.items),
            envelope: envelope(&run, high - low, layout.tolerances.envelope_mm.0),
            connectivity: Connectivity { status: "not_gated_v0.1".to_owned() },
        },
    }))
}

impl<'a> Run<'a> {
    fn read(graph: &'a Graph) -> Result<Self, String> {
        let malformed = |id: &str| format!("MARB-A's grader stops at the malformed numbers of node `{id}`");
        let of_type = |kind: &'static str| graph.nodes.iter().filter(move |(_, node)| node["type"] == kind);
        let mut run = Self::default();
        let (mut by_id, mut by_child) = (BTreeMap::new(), BTreeMap::new());
        for (id, node) in of_type("wall").filter(|(_, node)| !node["start"].is_null() && !node["end"].is_null()) {
            let ends = pick(&node["start"], [0, 1], 0.0).zip(pick(&node["end"], [0, 1], 0.0));
            let wall = ends.map(|(from, to)| Segment { from, to }).ok_or_else(|| malformed(id))?;
            by_id.insert(id.as_str(), wall);
            for child in node["children"].as_array().into_iter().flatten().filter_map(Value::as_str) {
                by_child.entry(child).or_insert(wall);
            }
            run.walls.push(wall);
        }
        for (kind, centres) in [("door", &mut run.doors), ("window", &mut run.windows)] {
            for (id, node) in of_type(kind) {
                let named = node["wallId"].as_str().and_then(|wall| by_id.get(wall));
                let Some(wall) = named.or(by_child.get(id.as_str())) else { continue };
                let stated = pick(&node["position"], [0, 0], 0.0).ok_or_else(|| malformed(id))?.x;
                let along =
                    number(&node["wallT"]).filter(|_| stated == 0.0).map_or(stated, |share| share * wall.length());
                centres.push(if wall.length() == 0.0 { wall.from } else { wall.at(along) });
            }
        }
        for (id, node) in of_type("item").filter(|(_, node)| node["wallId"].as_str().is_none_or(str::is_empty)) {
            let item = || {
                Some(Item {
                    asset: node["asset"]["id"].as_str().unwrap_or("unknown"),
                    centre: pick(&node["position"], [0, 2], 0.0)?,
                    yaw: pick(&node["rotation"], [1, 1], 0.0)?.x.to_degrees().rem_euclid(360.0),
                    footprint: pick(&node["asset"]["dimensions"], [0, 2], 0.5)?,
                })
            };
            run.items.push(item().ok_or_else(|| malformed(id))?);
        }
        Ok(run)
    }

    fn wall_box(&self) -> Aabb {
        self.walls.iter().fold(Aabb::EMPTY, |bounds, wall| bounds.union(&wall.bounds(0.0)))
    }

    /// Centres the walls' box on `centre`, applies the best quarter turn about it, and returns how many that was.
    fn align(&mut self, wanted: &[Segment], centre: Vec2) -> u32 {
        if self.walls.is_empty() {
            return 0;
        }
        let own_centre = flat(&self.wall_box().centre());
        let moved =
            |point: Vec2, turns: u32| centre + (0..turns).fold(point - own_centre, |at, _| Vec2::new(-at.y, at.x));
        let middles: Vec<_> = wanted.iter().map(|wall| Segment { from: wall.middle(), to: wall.middle() }).collect();
        let nearest = nearest_of(&middles);
        let sums =
            [0, 1, 2, 3].map(|turns| self.walls.iter().map(|wall| nearest(moved(wall.middle(), turns))).sum::<f64>());
        let least = sums.into_iter().fold(f64::INFINITY, f64::min);
        let turns = sums.iter().position(|sum| *sum <= least + 1e-9).unwrap_or(0) as u32;

        let ends = self.walls.iter_mut().flat_map(|wall| [&mut wall.from, &mut wall.to]);
        ends.chain(&mut self.doors).chain(&mut self.windows).for_each(|point| *point = moved(*point, turns));
        for item in &mut self.items {
            (item.centre, item.yaw) =
                (moved(item.centre, turns), (item.yaw - 90.0 * f64::from(turns)).rem_euclid(360.0));
        }
        turns
    }
}

/// Squares of larger numbers would overflow.
fn number(value: &Value) -> Option<f64> {
    value.as_f64().filter(|number| number.abs() < 1e100)
}

/// Two entries of a list of numbers, or `default` twice if there is no list.
fn pick(list: &Value, [a, b]: [usize; 2], default: f64) -> Option<Vec2> {
    if list.is_null() { Some(Vec2::repeat(default)) } else { Some(Vec2::new(number(&list[a])?, number(&list[b])?)) }
}

/// A function from a point to its distance from the nearest segment.
fn nearest_of(segments: &[Segment]) -> impl Fn(Vec2) -> f64 {
    let tree = Bvh::new(&segments.iter().map(|segment| segment.bounds(0.0)).collect::<Vec<_>>());
    move |point| {
        let spot = Aabb::around([raised(&point, 0.0)]);
        let found = tree.least(f64::INFINITY, |bounds| bounds.gap(&spot), |index| segments[index].distance(&point));
        found.map_or(f64::INFINITY, |(_, distance)| distance)
    }
}

fn walls(wanted: &[Segment], run: &[Segment], limit_mm: f64) -> Walls {
    let sampled = |walls: &[Segment], others: &[Segment]| -> Vec<f64> {
        let nearest = nearest_of(others);
        let point =
            |wall: &Segment, step: usize| wall.from + (wall.to - wall.from) * (step as f64 / (SAMPLES - 1) as f64);
        walls.iter().flat_map(|wall| (0..SAMPLES).map(|step| nearest(point(wall, step)) * 1000.0)).collect()
    };
    let far = |distances: &[f64]| distances.iter().filter(|distance| **distance > limit_mm).count();
    let distances = sampled(wanted, run);
    let strays = sampled(run, wanted);
    let extra =
        run.iter().zip(strays.chunks(SAMPLES)).map(|(wall, own)| wall.length() * far(own) as f64 / SAMPLES as f64);
    Walls {
        median_mm: median(&distances).filter(|_| !run.is_empty()),
        covered: distances.chunks(SAMPLES).filter(|own| far(own) == 0).count(),
        ref_total: wanted.len(),
        run_total: run.len(),
        extra_length_m: round(extra.sum(), 2),
    }
}

/// Takes the nearest free pair again and again. Returns each pair's distance in millimetres, and its indices.
fn greedy_pairs(wanted: &[Vec2], run: &[Vec2], radius: f64) -> Vec<(f64, usize, usize)> {
    let spot = |point: &Vec2| Aabb::around([raised(point, 0.0)]);
    let tree = Bvh::new(&run.iter().map(spot).collect::<Vec<_>>());
    let mut pairs = Vec::new();
    for (a, point) in wanted.iter().enumerate() {
        visit_near(&tree, &spot(point).grown(radius + 1e-6), |b| pairs.push(((run[b] - point).norm(), a, b)));
    }
    pairs.sort_by(|a, b| a.0.total_cmp(&b.0).then((a.1, a.2).cmp(&(b.1, b.2))));
    let (mut wanted_taken, mut run_taken) = (vec![false; wanted.len()], vec![false; run.len()]);
    pairs.retain(|&(distance, a, b)| {
        let accepted = distance <= radius && !wanted_taken[a] && !run_taken[b];
        wanted_taken[a] |= accepted;
        run_taken[b] |= accepted;
        accepted
    });
    pairs.into_iter().map(|(distance, a, b)| (distance * 1000.0, a, b)).collect()
}

fn openings(wanted: &[LayoutOpening], run: &[Vec2], radius: f64) -> Paired {
    let centres: Vec<_> = wanted.iter().map(|opening| opening.center.0).collect();
    let distances: Vec<_> = greedy_pairs(&centres, run, radius).iter().map(|pair| pair.0).collect();
    Paired { median_mm: median(&distances), matched: distances.len(), ref_total: wanted.len(), run_total: run.len() }
}

fn items(layout: &Layout, run: &[Item]) -> Items {
    let wanted_assets = layout.items.iter().map(|item| item.asset.as_str()).collect();
    let assets = by_label([wanted_assets, run.iter().map(|item| item.asset).collect()]);
    let orientation = &layout.orientation;
    let (mut all_distances, mut per_asset, mut all_right, mut gradeable) = (Vec::new(), BTreeMap::new(), 0, 0);
    for (asset, [wanted, found]) in assets.into_iter().filter(|(_, [wanted, _])| !wanted.is_empty()) {
        let places: Vec<Vec2> = wanted.iter().map(|&item| layout.items[item].center.0).collect();
        let centres: Vec<Vec2> = found.iter().map(|&item| run[item].centre).collect();
        let pairs = greedy_pairs(&places, &centres, layout.tolerances.item_match_m.0);
        let distances: Vec<_> = pairs.iter().map(|pair| pair.0).collect();
        let orient = orientation.grades(asset).then(|| {
            let turns = pairs.iter().map(|&(_, a, b)| run[found[b]].yaw - layout.items[wanted[a]].yaw_deg.0);
            let errors = turns.map(|turn| orientation.error(asset, turn - orientation.offset(asset)));
            let right = errors.filter(|error| *error <= orientation.tolerance()).count();
            (all_right, gradeable) = (all_right + right, gradeable + pairs.len());
            format!("{right}/{}", pairs.len())
        });
        let median_mm = median(&distances);
        per_asset.insert(
            asset.to_owned(),
            Asset { matched: pairs.len(), reference: wanted.len(), run: found.len(), median_mm, orient },
        );
        all_distances.extend(distances);
    }
    Items {
        pos_median_mm: median(&all_distances),
        matched: all_distances.len(),
        ref_total: layout.items.len(),
        orient_pct: (gradeable > 0).then(|| 100.0 * all_right as f64 / gradeable as f64),
        orient_gradeable: gradeable,
        per_asset,
    }
}

fn bom(layout: &Layout, run: &Run) -> Bom {
    let bill = layout.bill();
    let mut item_diffs: BTreeMap<_, _> =
        bill.items.into_iter().map(|(asset, want)| (asset, Difference { want: want.0, have: 0 })).collect();
    for item in &run.items {
        item_diffs.entry(item.asset.to_owned()).or_insert(Difference { want: 0, have: 0 }).have += 1;
    }
    item_diffs.retain(|_, counts| counts.want != counts.have);
    let count = |want: usize, have: usize| Count { want, have, ok: want == have };
    let (doors, windows) = (count(bill.doors.0, run.doors.len()), count(bill.windows.0, run.windows.len()));
    Bom { items_match: item_diffs.is_empty(), item_diffs, doors, windows }
}

fn collisions(items: &[Item]) -> Collisions {
    let footprint = |item: &Item| {
        let swapped = (item.yaw / 90.0).round_ties_even() % 2.0 == 1.0;
        let half = if swapped { item.footprint.yx() } else { item.footprint } / 2.0;
        Aabb { min: raised(&(item.centre - half), 0.0), max: raised(&(item.centre + half), 0.0) }
    };
    let boxes: Vec<_> = items.iter().map(footprint).collect();
    let overlap = |(a, b): (usize, usize)| {
        let least = flat(&boxes[a].intersection(&boxes[b]).extents()).min();
        (least > LEAST_OVERLAP).then(|| (items[a].asset.to_owned(), items[b].asset.to_owned(), round(least, 3)))
    };
    let mut found = near_pairs(&boxes, 0.0).filter_map(overlap);
    let pairs: Vec<_> = found.by_ref().take(PAIR_BUDGET).collect();
    Collisions { count: pairs.len(), truncated: found.next().is_some(), pairs }
}

fn envelope(run: &Run, wanted: Vec2, limit_mm: f64) -> Envelope {
    if run.walls.is_empty() {
        return Envelope { ok: false, dx_mm: None, dz_mm: None, reason: Some("no walls".to_owned()) };
    }
    let error = (flat(&run.wall_box().extents()) - wanted).abs() * 1000.0;
    Envelope {
        ok: error.max() <= limit_mm,
        dx_mm: Some(round(error.x, 1)),
        dz_mm: Some(round(error.y, 1)),
        reason: None,
    }
}
