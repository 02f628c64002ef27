//! `deterministic`: the second call builds what the first did.

use plumbline_report::number::counted;

use crate::check::Outcome;
use crate::object::import::Tree;
use crate::object::import::snapshot::{Attribute, Material, Node, Texture};
use crate::object::labels::Trail;
use crate::object::model::describe;
use crate::object::wording::finding;

pub fn deterministic(trees: [Tree; 2], trails: &[Trail]) -> Outcome {
    let [first, second] = trees.map(|tree| &tree.call.nodes);
    let message = if first.len() == second.len() {
        let mut pairs = first.iter().zip(second).zip(trails);
        pairs.find_map(|((a, b), trail)| {
            let subject = if trail.path.is_empty() { "the result".to_owned() } else { describe(trail, &trail.path) };
            Some(format!("two calls differ in the {} of {subject}", difference(trees, [a, b])?))
        })
    } else {
        Some(format!("the first call returns {} and the second {}", counted(first.len(), "object"), second.len()))
    };
    let help = "use a generator that is seeded inside the function, not Math.random or the clock";
    message.map_or(Outcome::right("two calls build the same object"), |it| Outcome::fault(finding(it).with_help(help)))
}

/// Whether two things, one from each tree, have equal keys.
fn same<'a, T, K: PartialEq>(trees: [Tree<'a>; 2], [a, b]: [T; 2], key: impl Fn(Tree<'a>, T) -> K) -> bool {
    key(trees[0], a) == key(trees[1], b)
}

/// An attribute without the number of its array, which depends on what the call shared.
fn content(tree: Tree<'_>, attribute: Option<Attribute>) -> Option<(Attribute, &[u8])> {
    Some((Attribute { array: 0, ..attribute? }, tree.values(attribute?.array)?.bytes))
}

fn difference(trees: [Tree; 2], nodes: [&Node; 2]) -> Option<&'static str> {
    let structure = same(trees, nodes, |_, it| {
        (it.parent, it.visible, it.off_layer, it.distances, it.kind, it.instances, it.repeats, &it.batch, it.grouped)
    });
    let placement = || same(trees, nodes, |tree, it| (it.matrix, it.anchor, content(tree, it.matrices)));
    let shape = || {
        same(trees, nodes, |tree, node| {
            let it = tree.call.geometries.get(node.geometry?)?;
            Some((
                it.range,
                &it.groups,
                [it.position, it.index, it.colour, it.distance].map(|attribute| content(tree, attribute)),
                it.uvs.map(|attribute| content(tree, attribute)),
            ))
        })
    };
    let look = || {
        same(trees, nodes, |tree, node| {
            let materials = node
                .materials
                .iter()
                .map(|material| Some(material_content(tree, tree.call.materials.get((*material)?)?)));
            (content(tree, node.colours), materials.collect::<Vec<_>>())
        })
    };
    match () {
        () if !structure => Some("structure"),
        () if !placement() => Some("placement"),
        () if !shape() => Some("geometry"),
        () if !look() => Some("material"),
        () => None,
    }
}

fn material_content<'a>(tree: Tree<'a>, material: &Material) -> impl PartialEq + use<'a> {
    let texture = move |texture: Option<usize>| {
        let it = tree.call.textures.get(texture?)?;
        let bytes = it.pixels.and_then(|array| tree.values(array)).map(|values| values.bytes);
        Some((Texture { pixels: None, ..it.clone() }, bytes))
    };
    let (name, variables, maps) = Default::default();
    (Material { name, variables, maps, ..material.clone() }, material.maps.map(texture))
}
