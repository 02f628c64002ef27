//! The slabs of one level, and which of them a wall or an item stands on.

use super::fields::{Fields, Read};
use super::tree::{Node, Tree};
use super::walls::DrawnWall;
use crate::geometry::{Aabb, Bvh, Vec2};
use crate::house::model::Slab;
use crate::house::plan::{Block, all_near, plumb};

/// A slab's `elevation` if it states none, and the thickness of a pool's shell.
const DEFAULT_SLAB: f64 = 0.05;
/// A slab whose underside is higher than this over its level is a deck, and keeps the outline that it was drawn with.
const DECK_CLEARANCE: f64 = 0.01;
/// Any other slab runs on under a wall whose face is within this of its edge.
const WALL_ADOPTION: f64 = 0.06;
/// A footprint must be this far over a slab to stand on it.
const FOOTHOLD: f64 = 0.01;

/// Slabs in the frame of their level, each with its node.
pub(super) struct Floors {
    pub all: Vec<(usize, Slab)>,
    tree: Bvh,
}

/// The outline and the holes of a slab or ceiling, less the holes that Pascal cuts anew for stairs on every load.
pub(super) fn read_rings(fields: Fields) -> Read<(Vec<Vec2>, Vec<Vec<Vec2>>)> {
    let mut rings = fields.rings()?;
    let holes = rings.split_off(1).into_iter().enumerate();
    let drawn = holes.filter(|(index, hole)| hole.len() >= 3 && fields.0["holeMetadata"][index]["source"] != "stair");
    Ok((rings.swap_remove(0), drawn.map(|(_, hole)| hole).collect()))
}

pub(super) fn read_slab(node: &Node) -> Read<Slab> {
    let top = node.fields.number("elevation")?.unwrap_or(DEFAULT_SLAB);
    // Slabs had no thickness before July 2026, and reached down to their level.
    let thickness = node.fields.size("thickness")?.unwrap_or(if top < 0.0 { DEFAULT_SLAB } else { top });
    let (outline, holes) = read_rings(node.fields)?;
    Ok(Slab::new(node.name(), 0, outline, holes, [top - thickness, top]))
}

impl Floors {
    pub fn new(all: Vec<(usize, Slab)>) -> Self {
        Self { tree: Bvh::new(&all.iter().map(|(_, slab)| slab.bounds).collect::<Vec<_>>()), all }
    }

    pub fn near(&self, bounds: &Aabb) -> impl Iterator<Item = &(usize, Slab)> + use<'_> {
        all_near(&self.tree, bounds).map(|index| &self.all[index])
    }

    /// The top of the slab that a node with these footprints stands on: the one that it names, or else the highest.
    pub fn lift(&self, tree: &Tree, node: usize, footprints: &[Block]) -> f64 {
        let named = match tree.nodes[node].fields.text("supportSlabId") {
            Some("ground") => return 0.0,
            id => id.and_then(|id| tree.find(id)),
        };
        let under = footprints.iter().flat_map(|footprint| {
            let foot = footprint.inset(Vec2::repeat(FOOTHOLD));
            let near = self.near(&plumb(&foot.centre, foot.half.norm()));
            near.filter(move |(_, slab)| slab.is_under(&foot) && !slab.has_hole_at(&foot.centre))
        });
        let rank = |(node, slab): &&(usize, Slab)| if Some(*node) == named { f64::INFINITY } else { slab.top() };
        under.max_by(|a, b| rank(a).total_cmp(&rank(b))).map_or(0.0, |(_, slab)| slab.top())
    }

    /// Stands a wall on the slab that it names, or else on the one that carries most of it.
    pub fn carry(&self, tree: &Tree, wall: &mut DrawnWall) {
        let near: Vec<_> = self.beside(wall).collect();
        let named = tree.nodes[wall.node].fields.text("supportSlabId").and_then(|id| tree.find(id));
        let mut carriers = Vec::new();
        for (middle, half) in wall.stations() {
            let reaches = |slab: &Slab, face: &Vec2| match slab.underside() > DECK_CLEARANCE {
                true => slab.covers(face),
                false => slab.reaches(&middle, wall.thickness / 2.0 + WALL_ADOPTION) && !slab.has_hole_at(face),
            };
            let faces = [middle + half, middle - half];
            let chosen =
                near.iter().find(|(node, slab)| Some(*node) == named && faces.iter().any(|at| reaches(slab, at)));
            if let Some((_, slab)) = chosen {
                wall.lift = slab.top();
                return;
            }
            // The highest floor at each face, and then the lower of the two.
            let at_faces = faces
                .iter()
                .filter_map(|face| near.iter().map(|(_, slab)| slab).filter(|slab| reaches(slab, face)).max_by(by_top));
            carriers.extend(at_faces.min_by(by_top));
        }
        carriers.sort_by(by_top);
        let Some([slab, ..]) = carriers.chunk_by(|a, b| a.top() == b.top()).max_by_key(|run| run.len()) else { return };
        // Pascal's loader lifts a grounded wall out of a slab that buries its foot.
        if wall.is_grounded && (slab.underside()..slab.top()).contains(&(wall.offset + 1e-3)) {
            (wall.is_grounded, wall.offset) = (false, 0.0);
        }
        wall.lift = if wall.is_grounded { 0.0 } else { slab.top() };
    }

    /// The lowest underside of the slabs that lie over any of a wall of the level below.
    pub fn underside_over(&self, wall: &DrawnWall) -> Option<f64> {
        let stations = wall.stations();
        let is_over = |slab: &&Slab| {
            stations
                .iter()
                .any(|(middle, half)| [middle + half, *middle, middle - half].iter().any(|at| slab.covers(at)))
        };
        // A pool does not lower what is under it.
        let slabs = self.beside(wall).map(|(_, slab)| slab).filter(|slab| slab.top() >= 0.0);
        slabs.filter(is_over).map(Slab::underside).reduce(f64::min)
    }

    fn beside(&self, wall: &DrawnWall) -> impl Iterator<Item = &(usize, Slab)> + use<'_> {
        let reach = wall.thickness / 2.0 + WALL_ADOPTION + wall.bow.abs();
        self.near(&plumb(&wall.chord.from, reach).union(&plumb(&wall.chord.to, reach)))
    }
}

fn by_top(a: &&Slab, b: &&Slab) -> std::cmp::Ordering {
    a.top().total_cmp(&b.top())
}
