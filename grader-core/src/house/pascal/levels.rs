//! Reads each level's slabs and walls, and stacks the levels of a building.

use super::fields::{Fields, Read};
use super::tree::Tree;
use super::walls::{DrawnWall, mitre};
use crate::geometry::{Aabb, Bvh, Rigid, Vec2, Vec3};
use crate::house::model::Slab;
use crate::house::plan::{raised, visit_near};

/// The height of a storey, or of a wall in an old file, that states none.
const DEFAULT_HEIGHT: f64 = 2.5;
/// Pascal hangs a ceiling this far under what is above it, and an item this far under the ceiling.
pub(super) const CEILING_CLEARANCE: f64 = 0.01;

/// A level, with its contents in its own frame.
pub(super) struct Level {
    /// Its node. What stands straight on a site or building is given a level that has none.
    pub node: Option<usize>,
    pub ordinal: f64,
    /// From its floor's frame to the site's.
    pub frame: Rigid,
    pub height: f64,
    pub slabs: Vec<(usize, Slab)>,
    pub walls: Vec<DrawnWall>,
    /// Its other children.
    pub others: Vec<usize>,
    base_elevation: f64,
    slab_tree: Bvh,
}

impl Level {
    /// Reads a level, or with no `node` the loose `children` of something else. Malformed children go to `cut`.
    pub fn read(tree: &Tree, node: Option<usize>, children: &[usize], cut: &mut Vec<(usize, String)>) -> Read<Self> {
        let own = node.map_or(Fields(&serde_json::Value::Null), |node| tree.nodes[node].fields);
        let (ordinal, base_elevation) =
            (own.number("level")?.unwrap_or(0.0), own.number("baseElevation")?.unwrap_or(0.0));
        let stated_height = own.size("height")?;
        let (mut slabs, mut walls, mut others) = (Vec::new(), Vec::new(), Vec::new());
        for &child in children {
            let fields = tree.nodes[child].fields;
            let read = match tree.nodes[child].kind {
                "slab" => read_slab(tree.nodes[child].name(), fields).map(|slab| slabs.push((child, slab))),
                "wall" => DrawnWall::read(child, fields).map(|wall| walls.push(wall)),
                _ => {
                    others.push(child);
                    Ok(())
                }
            };
            cut.extend(read.err().map(|reason| (child, reason)));
        }
        mitre(&mut walls);

        let bounds = |(_, slab): &(usize, Slab)| Aabb::around(slab.rings[0].iter().map(|corner| raised(corner, 0.0)));
        let slab_tree = Bvh::new(&slabs.iter().map(bounds).collect::<Vec<_>>());
        let frame = Rigid::IDENTITY;
        let mut level =
            Self { node, ordinal, frame, height: 0.0, slabs, walls: Vec::new(), others, base_elevation, slab_tree };
        for wall in &mut walls {
            wall.lift = level.lift(tree, wall.node, &wall.middle(), wall.thickness / 2.0);
        }
        level.walls = walls;
        level.height = stated_height.unwrap_or_else(|| level.height_of_contents(tree));
        Ok(level)
    }

    /// Levels had no height before July 2026.
    fn height_of_contents(&self, tree: &Tree) -> f64 {
        let wall_tops = self.walls.iter().map(|wall| wall.lift + wall.height.unwrap_or(DEFAULT_HEIGHT));
        let ceilings = self.others.iter().map(|&node| &tree.nodes[node]).filter(|node| node.kind == "ceiling");
        let ceilings = ceilings.filter_map(|node| Some(node.fields.size("height").ok()?.unwrap_or(DEFAULT_HEIGHT)));
        wall_tops.chain(ceilings).reduce(f64::max).unwrap_or(DEFAULT_HEIGHT)
    }

    /// The slabs that come within `margin` of a point, with their nodes.
    fn slabs_at(&self, point: &Vec2, margin: f64) -> Vec<&(usize, Slab)> {
        let mut slabs = Vec::new();
        visit_near(&self.slab_tree, &Aabb::around([raised(point, 0.0)]).grown(margin), |slab| {
            slabs.push(&self.slabs[slab])
        });
        slabs.retain(|(_, slab)| slab.reaches(point, margin));
        slabs
    }

    /// The top of the slab that a node at `point` stands on: the one that it names, or else the highest.
    pub fn lift(&self, tree: &Tree, node: usize, point: &Vec2, margin: f64) -> f64 {
        let slabs = self.slabs_at(point, margin);
        let named = match tree.nodes[node].fields.text("supportSlabId") {
            Some("ground") => return 0.0,
            id => id.and_then(|id| tree.find(id)),
        };
        let named = slabs.iter().find(|(node, _)| Some(*node) == named).map(|(_, slab)| slab.top);
        named.or_else(|| slabs.iter().map(|(_, slab)| slab.top).reduce(f64::max)).unwrap_or(0.0)
    }

    /// The height of a ceiling on this level.
    pub fn ceiling_height(&self, ceiling: Fields, above: Option<&Self>) -> Read<f64> {
        let outline = ceiling.rings()?.swap_remove(0);
        let middle = outline.iter().sum::<Vec2>() / outline.len().max(1) as f64;
        let undersides = above.into_iter().flat_map(|above| {
            let floor = self.height + above.base_elevation;
            above.slabs_at(&middle, 0.0).into_iter().map(move |(_, slab)| floor + slab.top - slab.thickness)
        });
        Ok(ceiling.size("height")?.unwrap_or(undersides.fold(self.height, f64::min) - CEILING_CLEARANCE))
    }
}

/// Sorts a building's levels and sets each on the one below.
pub(super) fn stack(levels: &mut [Level], building: &Rigid) {
    levels.sort_by(|a, b| a.ordinal.total_cmp(&b.ordinal));
    let mut top = 0.0;
    for level in levels {
        let floor = top + level.base_elevation;
        level.frame = building.after(&Rigid::shift(Vec3::y() * floor));
        top = floor + level.height;
    }
}

fn read_slab(name: String, fields: Fields) -> Read<Slab> {
    let (top, thickness) = (fields.number("elevation")?.unwrap_or(0.05), fields.size("thickness")?.unwrap_or(0.05));
    Ok(Slab { name, rings: fields.rings()?, top, thickness })
}
