//! Which runs of indices each node draws, and how many placements and triangles that makes.

use std::ops::Range;

use super::snapshot::{Geometry, Kind, Node};
use super::values::Tree;

/// A run of indices and the material that it is drawn with.
pub type Run = (Range<usize>, usize);

/// The size of a tree, hidden placements included, before any instance is expanded.
#[derive(Debug, Clone, Copy, Default)]
pub struct Census {
    pub placements: u64,
    pub triangles: u64,
    /// The triangles that drawing it would make. Groups may draw a triangle many times.
    pub drawn: u64,
    /// The node with most placements, and the one with most triangles, each with its count.
    pub heaviest: [(u64, usize); 2],
}

/// Placements that draw the same indices.
pub struct Batch {
    pub range: Range<usize>,
    pub instances: Option<Range<usize>>,
    pub visible: bool,
}

pub fn batches(tree: Tree, node: &Node, geometry: &Geometry) -> Vec<Batch> {
    let total = tree.items(geometry.index.or(geometry.position)).map_or(0, |items| items.count);
    let range = |start: usize, count: usize| start.min(total)..start.saturating_add(count).min(total);
    if let Some(entries) = &node.batch {
        let batch = |[id, start, count, visible]: [usize; 4]| Batch {
            range: range(start, count),
            instances: Some(id..id.saturating_add(1)),
            visible: visible > 0,
        };
        return entries.iter().map(|entry| batch(entry.map(|it| it.count()))).collect();
    }
    let instances = node.instances.map(|count| 0..count.count());
    let visible = node.repeats.is_none_or(|count| count.count() > 0);
    vec![Batch { range: range(geometry.range[0].count(), geometry.range[1].limit()), instances, visible }]
}

pub fn runs(tree: Tree, node: &Node, geometry: &Geometry, range: &Range<usize>) -> Vec<Run> {
    let run = |start: usize, count: usize, slot: usize| {
        let material = (*node.materials.get(slot)?)?;
        let span = start.max(range.start)..start.saturating_add(count).min(range.end);
        tree.call.materials.get(material)?.is_drawn().then_some((span, material))
    };
    if !node.grouped {
        return run(0, usize::MAX, 0).into_iter().collect();
    }
    geometry.groups.iter().filter_map(|[start, count, slot]| run(start.count(), count.limit(), slot.count())).collect()
}

pub fn geometry<'a>(tree: Tree<'a>, node: &Node) -> Option<&'a Geometry> {
    tree.call.geometries.get(node.geometry?)
}

/// Whether each node and all above it are visible.
pub fn visibility(nodes: &[Node]) -> Vec<bool> {
    let mut visible = Vec::with_capacity(nodes.len());
    for node in nodes {
        visible.push(node.visible && node.parent.is_none_or(|parent| visible.get(parent) == Some(&true)));
    }
    visible
}

pub fn census(tree: Tree) -> Census {
    let (mut census, visible) = (Census::default(), visibility(&tree.call.nodes));
    for (index, node) in tree.call.nodes.iter().enumerate() {
        let Some(geometry) = geometry(tree, node) else { continue };
        let mut own = [0u64; 2];
        for batch in batches(tree, node, geometry) {
            let copies = batch.instances.map_or(1, |ids| ids.len() as u64);
            let indices: u64 = runs(tree, node, geometry, &batch.range).iter().map(|(span, _)| span.len() as u64).sum();
            let drawn = match node.kind {
                Some(Kind::Mesh | Kind::Sprite) | None => indices / 3,
                Some(Kind::Points) => 2 * indices,
                Some(Kind::Segments) => 3 * indices,
                Some(Kind::Line | Kind::Loop) => 6 * indices,
            };
            census.drawn = census.drawn.saturating_add(drawn.max(1).saturating_mul(copies) * u64::from(visible[index]));
            if node.kind == Some(Kind::Mesh) {
                let copies = node.repeats.map_or(copies, |count| count.count() as u64);
                own = [own[0] + copies, own[1].saturating_add(copies * (batch.range.len() as u64 / 3))];
            }
        }
        census.placements += own[0];
        census.triangles = census.triangles.saturating_add(own[1]);
        for (heaviest, count) in census.heaviest.iter_mut().zip(own).filter(|(heaviest, count)| *count > heaviest.0) {
            *heaviest = (count, index);
        }
    }
    census
}
