//! Reads each level's slabs and walls, and stacks the levels of a building.

use std::ops::Range;

use super::fields::{Fields, Read};
use super::floors::{Floors, read_slab};
use super::tree::Tree;
use super::walls::{DrawnWall, mitre};
use crate::geometry::{Rigid, Vec2, Vec3, near_pairs};
use crate::house::plan::plumb;

/// The height of a storey, or of a wall in an old file, that states none.
const DEFAULT_HEIGHT: f64 = 2.5;
/// Pascal hangs a ceiling this far under what is above it, and an item this far under the ceiling.
pub(super) const CEILING_CLEARANCE: f64 = 0.01;
/// In an old file, a wall or ceiling this near to the top of its level is taken to follow it.
const NEARLY_TOP: f64 = 0.2;
/// The most pairs of slabs on one level that may be near one another: a fixed allowance, and so many more for each.
const SLAB_CROWD_LIMIT: (usize, usize) = (5_000, 20);

/// A level, with its contents in its own frame.
pub(super) struct Level {
    /// Its node. What stands straight on a site or building is given a level that has none.
    pub node: Option<usize>,
    pub ordinal: f64,
    /// The levels of its building.
    pub building: Range<usize>,
    /// From its floor's frame to the site's.
    pub frame: Rigid,
    /// The next level up.
    pub above: Option<usize>,
    /// How far it is to the floor of that level, or else to its own top.
    pub rise: f64,
    /// Whether it was written before July 2026, when levels had no height.
    pub is_old: bool,
    pub floors: Floors,
    pub walls: Vec<DrawnWall>,
    /// Its other children.
    pub others: Vec<usize>,
    base_elevation: f64,
}

/// Every level, building by building. Malformed nodes go to `cut`.
pub(super) fn read_levels(tree: &Tree, cut: &mut Vec<(usize, String)>) -> Vec<Level> {
    let mut levels = Vec::new();
    let mut containers = vec![(&tree.roots, Rigid::IDENTITY)];
    while let Some((children, frame)) = containers.pop() {
        let (first, mut loose) = (levels.len(), Vec::new());
        for &child in children {
            let node = &tree.nodes[child];
            let read = match node.kind {
                "site" => Ok(Some(frame)),
                "building" => building_pose(node.fields).map(|pose| Some(frame.after(&pose))),
                "level" => {
                    Level::read(tree, Some(child), &node.children, cut).map(|level| levels.push(level)).map(|()| None)
                }
                _ => {
                    loose.push(child);
                    Ok(None)
                }
            };
            match read {
                Ok(inner) => containers.extend(inner.map(|inner| (&node.children, inner))),
                Err(reason) => cut.push((child, reason)),
            }
        }
        stack(&mut levels[first..], first, &frame);
        let stacked = levels.len();
        if !loose.is_empty() {
            match Level::read(tree, None, &loose, cut) {
                Ok(level) => levels.push(Level { frame, ..level }),
                Err(reason) => cut.extend(loose.into_iter().map(|node| (node, reason.clone()))),
            }
        }
        levels[first..].iter_mut().for_each(|level| level.building = first..stacked);
    }
    levels
}

fn building_pose(fields: Fields) -> Read<Rigid> {
    let pose = fields.pose()?;
    (pose.axis(1).y > 1.0 - 1e-9).then_some(pose).ok_or_else(|| "its `rotation` tips it over".to_owned())
}

/// Sorts a building's levels, which are numbered from `first`, and sets each on the one below.
fn stack(levels: &mut [Level], first: usize, building: &Rigid) {
    levels.sort_by(|a, b| a.ordinal.total_cmp(&b.ordinal));
    let mut floor = levels.first().map_or(0.0, |level| level.base_elevation);
    for index in 0..levels.len() {
        if let Some(above) = levels.get(index + 1) {
            levels[index].rise += above.base_elevation;
            levels[index].above = Some(first + index + 1);
        }
        levels[index].frame = building.after(&Rigid::shift(Vec3::y() * floor));
        floor += levels[index].rise;
    }
}

impl Level {
    /// Reads a level, or with no `node` the loose `children` of something else.
    fn read(tree: &Tree, node: Option<usize>, children: &[usize], cut: &mut Vec<(usize, String)>) -> Read<Self> {
        let own = node.map_or(Fields(&serde_json::Value::Null), |node| tree.nodes[node].fields);
        let ordinal = own.number("level")?.unwrap_or(0.0);
        let base_elevation = own.number("baseElevation")?.unwrap_or(0.0);
        let stated_height = own.size("height")?;
        let (mut slabs, mut walls, mut others) = (Vec::new(), Vec::new(), Vec::new());
        for &child in children {
            let node = &tree.nodes[child];
            let read = match node.kind {
                "slab" => read_slab(node).map(|slab| slabs.push((child, slab))),
                "wall" => DrawnWall::read(child, node.fields).map(|wall| walls.push(wall)),
                _ => {
                    others.push(child);
                    Ok(())
                }
            };
            cut.extend(read.err().map(|reason| (child, reason)));
        }
        let boxes: Vec<_> = slabs.iter().map(|(_, slab)| slab.bounds).collect();
        let limit = SLAB_CROWD_LIMIT.0 + SLAB_CROWD_LIMIT.1 * boxes.len();
        if near_pairs(&boxes, 0.0).nth(limit).is_some() {
            return Err(format!("its slabs lie in a heap: more than the limit of {limit} pairs of them touch"));
        }
        mitre(&mut walls);
        let floors = Floors::new(slabs);
        walls.iter_mut().for_each(|wall| floors.carry(tree, wall));
        Ok(Self {
            node,
            ordinal,
            building: 0..0,
            frame: Rigid::IDENTITY,
            above: None,
            rise: stated_height.unwrap_or_else(|| migrate_heights(tree, &mut walls, &others)),
            is_old: stated_height.is_none(),
            floors,
            walls,
            others,
            base_elevation,
        })
    }

    /// Where a wall that states no height ends: at the floor above, or under a slab that hangs below that.
    pub fn plane_over(&self, wall: &DrawnWall, above: Option<&Self>) -> f64 {
        self.rise
            + above.and_then(|above| above.floors.underside_over(wall)).map_or(0.0, |underside| underside.min(0.0))
    }

    /// The height of a ceiling on this level.
    pub fn ceiling_height(&self, ceiling: Fields, outline: &[Vec2], above: Option<&Self>) -> Read<f64> {
        let middle = outline.iter().sum::<Vec2>() / outline.len() as f64;
        let mut highest = self.rise - CEILING_CLEARANCE;
        for (above, point) in
            above.into_iter().flat_map(|above| outline.iter().chain([&middle]).map(move |at| (above, at)))
        {
            for (_, slab) in
                above.floors.near(&plumb(point, 0.0)).filter(|(_, slab)| slab.top() >= 0.0 && slab.covers(point))
            {
                highest = highest.min(self.rise + slab.underside() - CEILING_CLEARANCE);
            }
        }
        let follows = |height: &f64| {
            self.is_old && (ceiling.flag("autoFromWalls", false) || (height - highest).abs() < NEARLY_TOP)
        };
        Ok(ceiling.size("height")?.filter(|height| !follows(height)).unwrap_or(highest))
    }
}

/// Gives an old level the height of its contents, and has the walls that nearly reach that follow it.
fn migrate_heights(tree: &Tree, walls: &mut [DrawnWall], others: &[usize]) -> f64 {
    let ceilings = others.iter().map(|&node| &tree.nodes[node]).filter(|node| node.kind == "ceiling");
    let ceilings = ceilings.filter_map(|node| Some(node.fields.size("height").ok()?.unwrap_or(DEFAULT_HEIGHT)));
    let tops = walls.iter().map(|wall| wall.top(DEFAULT_HEIGHT)).chain(ceilings);
    let plane = tops.filter(|top| *top > 0.0).reduce(f64::max).unwrap_or(DEFAULT_HEIGHT);
    for wall in walls {
        let height = wall.height.unwrap_or(DEFAULT_HEIGHT);
        wall.height = Some(height).filter(|height| (plane - wall.lift.max(0.0) - height).abs() >= NEARLY_TOP);
    }
    plane
}
