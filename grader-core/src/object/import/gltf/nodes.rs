//! The scene of a glTF file as a tree of nodes.

use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked;
use gltf::json::{self, Index, Root, Value};
use nalgebra::{Matrix4, Quaternion, UnitQuaternion};
use rustc_hash::FxHashMap;

use super::accessors::Store;
use super::document::{damaged, entry};
use super::materials::{Palette, Usage};
use super::pose::{self, accessor_of};
use crate::geometry::Vec3;
use crate::object::import::pieces::vertex;
use crate::object::import::snapshot::{Attribute, Geometry, Kind, Node, Number};

const MAX_NODES: usize = 200_000;
const NO_TURN: [f64; 4] = [0.0, 0.0, 0.0, 1.0];

/// One use of one of the file's nodes.
pub struct Visit<'a> {
    index: usize,
    pub node: &'a json::Node,
    /// The visit above it.
    pub parent: Option<usize>,
    child: usize,
    pub world: Matrix4<f64>,
}

/// What a node does to each of its primitives.
struct Placing<'a> {
    world: Matrix4<f64>,
    weights: &'a [f32],
    bones: Vec<Matrix4<f64>>,
    matrices: Option<Attribute>,
    colours: Option<Attribute>,
}

fn compose(shift: [f64; 3], turn: [f64; 4], scale: [f64; 3]) -> Matrix4<f64> {
    let turn = UnitQuaternion::new_normalize(Quaternion::from(turn)).to_homogeneous();
    turn.prepend_nonuniform_scaling(&scale.into()).append_translation(&Vec3::from(shift))
}

pub fn extension<'a>(node: &'a json::Node, name: &str) -> &'a Value {
    node.extensions.as_ref().and_then(|it| it.others.get(name)).unwrap_or(&Value::Null)
}

/// The nodes of the scene that is shown, parents first.
pub fn visits(root: &Root) -> Result<Vec<Visit<'_>>, String> {
    let scene = root.scene.map_or(Ok(root.scenes.first()), |scene| entry(root, scene).map(Some))?;
    let mut pending: Vec<_> =
        scene.iter().flat_map(|it| it.nodes.iter().enumerate().rev()).map(|it| (None, it)).collect();
    let mut visits: Vec<Visit> = Vec::new();
    while let Some((parent, (child, &index))) = pending.pop() {
        let node: &json::Node = entry(root, index)?;
        let [shift, scale] =
            [node.translation.unwrap_or([0.0; 3]), node.scale.unwrap_or([1.0; 3])].map(|it| it.map(f64::from));
        let local = match node.matrix {
            Some(matrix) => Matrix4::from_column_slice(&matrix.map(f64::from)),
            None => compose(shift, node.rotation.map_or(NO_TURN, |turn| turn.0.map(f64::from)), scale),
        };
        let world = parent.map_or(local, |parent: usize| visits[parent].world * local);
        pending.extend(
            node.children.as_deref().unwrap_or_default().iter().enumerate().rev().map(|it| (Some(visits.len()), it)),
        );
        visits.push(Visit { index: index.value(), node, parent, child, world });
        if visits.len() + pending.len() > MAX_NODES {
            return Err(format!("it has more than {MAX_NODES} nodes, or a node that holds itself"));
        }
    }
    Ok(visits)
}

pub fn read(store: &mut Store, palette: &mut Palette) -> Result<(), String> {
    let (root, visits) = (store.root, visits(store.root)?);
    let worlds: FxHashMap<_, _> = visits.iter().map(|visit| (visit.index, visit.world)).collect();
    // Three.js does not know this extension, so it hides nothing unless the file insists.
    let may_hide = root.extensions_required.iter().any(|name| name == "KHR_node_visibility");
    store.call.nodes.push(Node { visible: true, ..Node::default() });
    // For each visit: its node in the snapshot, and how many of that one's children are its primitives.
    let mut made: Vec<(usize, usize)> = Vec::new();
    for visit in &visits {
        let mesh = visit.node.mesh.map(|mesh| entry(root, mesh)).transpose()?;
        let placing = placing(store, visit, mesh, &worlds)?;
        let primitives =
            mesh.iter().flat_map(|mesh| &mesh.primitives).map(|it| primitive(store, palette, it, &placing));
        let mut parts = primitives.collect::<Result<Vec<Node>, _>>()?;
        let own = if parts.len() == 1 { parts.remove(0) } else { Node::default() };
        let (parent, first_child) = visit.parent.map_or((0, 0), |parent| made[parent]);
        let name = visit.node.name.clone().or_else(|| mesh?.name.clone()).unwrap_or_default();
        let visible = !may_hide || extension(visit.node, "KHR_node_visibility")["visible"] != false;
        let (nodes, index) = (&mut store.call.nodes, made.len());
        made.push((nodes.len(), parts.len()));
        nodes.push(Node { parent: Some(parent), child: first_child + visit.child, name, visible, ..own });
        let parent = Some(made[index].0);
        nodes.extend(parts.into_iter().enumerate().map(|(child, part)| Node { parent, child, visible: true, ..part }));
        if nodes.len() > MAX_NODES {
            return Err(format!("it has more than {MAX_NODES} nodes and primitives"));
        }
    }
    Ok(())
}

fn placing<'a>(
    store: &mut Store,
    &Visit { node, world, .. }: &Visit<'a>,
    mesh: Option<&'a json::Mesh>,
    worlds: &FxHashMap<usize, Matrix4<f64>>,
) -> Result<Placing<'a>, String> {
    let mut bones = Vec::new();
    if let Some(skin) = node.skin.map(|skin| entry(store.root, skin)).transpose()? {
        store.reserve(skin.joints.len() as u64)?;
        let unbind = store.attribute(skin.inverse_bind_matrices)?;
        let to_own = world.try_inverse().unwrap_or_default();
        for (at, joint) in skin.joints.iter().enumerate() {
            let posed = worlds.get(&joint.value()).ok_or_else(|| damaged("a joint is not in the scene"))?;
            let unbind =
                store.items(unbind).map_or(Matrix4::identity(), |it| Matrix4::from_column_slice(&it.get::<16>(at)));
            bones.push(to_own * posed * unbind);
        }
    }

    let copies = &extension(node, "EXT_mesh_gpu_instancing")["attributes"];
    let mut attribute = |name: &str| store.attribute(copies[name].as_u64().map(|index| Index::new(index as u32)));
    let (given, colours) =
        ([attribute("TRANSLATION")?, attribute("ROTATION")?, attribute("SCALE")?], attribute("_COLOR_0")?);
    let count = given.iter().flatten().next().map(|first| first.count.count());
    store.reserve(16 * count.unwrap_or(0) as u64)?;
    let [shift, turn, scale] = given.map(|attribute| store.items(attribute));
    let matrix = |at| {
        let [shift, scale] =
            [(shift, 0.0), (scale, 1.0)].map(|(items, it)| items.map_or([it; 3], |items| items.get(at)));
        <[[f64; 4]; 4]>::from(compose(shift, turn.map_or(NO_TURN, |items| items.get(at)), scale))
    };
    let values = count.map(|count| (0..count).flat_map(matrix).flatten().collect::<Vec<_>>());
    let matrices = values.map(|values| store.add_items(16, &values));
    let weights = node.weights.as_deref().or_else(|| mesh?.weights.as_deref()).unwrap_or_default();
    Ok(Placing { world, weights, bones, matrices, colours })
}

fn primitive(store: &mut Store, palette: &mut Palette, source: &Primitive, placing: &Placing) -> Result<Node, String> {
    let Checked::Valid(mode) = source.mode else { return Err(damaged("a primitive has no known mode")) };
    let (kind, class) = match mode {
        Mode::Points => (Kind::Points, Some("PointsMaterial")),
        Mode::Lines => (Kind::Segments, Some("LineBasicMaterial")),
        Mode::LineLoop => (Kind::Loop, Some("LineBasicMaterial")),
        Mode::LineStrip => (Kind::Line, Some("LineBasicMaterial")),
        Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan => (Kind::Mesh, None),
    };
    let position = pose::positions(store, source, placing.weights, &placing.bones)?;
    let mut index = store.attribute(source.indices)?;
    if matches!(mode, Mode::TriangleStrip | Mode::TriangleFan) {
        let count = store.items(index.or(position)).map_or(0, |items| items.count);
        store.reserve(3 * count as u64)?;
        let corners = |last: usize| match mode {
            Mode::TriangleStrip => [last - 2 + last % 2, last - 1 - last % 2, last],
            _ => [0, last - 1, last],
        };
        let given = store.items(index);
        let unrolled: Vec<_> = (2..count).flat_map(corners).map(|place| vertex(given, place) as f64).collect();
        index = Some(store.add_items(1, &unrolled));
    }
    let (colour, mut uvs) = (store.attribute(accessor_of(source, Semantic::Colors(0)))?, [None; 4]);
    for (channel, uv) in (0..).zip(&mut uvs) {
        *uv = store.attribute(accessor_of(source, Semantic::TexCoords(channel)))?;
    }
    let range = [Number(0.0), Number(f64::NAN)];
    store.call.geometries.push(Geometry { position, colour, uvs, index, range, ..Geometry::default() });
    let geometry = Some(store.call.geometries.len() - 1);
    let (has_colours, has_normals) = (colour.is_some(), accessor_of(source, Semantic::Normals).is_some());
    let usage = Usage { material: source.material.map(|it| it.value()), class, has_colours, has_normals };
    let is_packed = source.extensions.as_ref().is_some_and(|it| it.others.contains_key("KHR_draco_mesh_compression"));
    let matrices = placing.matrices.filter(|_| kind == Kind::Mesh);
    Ok(Node {
        kind: Some(kind),
        matrix: std::array::from_fn(|at| Number(placing.world[at])),
        geometry,
        materials: vec![Some(palette.material(store, usage)?)],
        instances: matrices.map(|matrices| matrices.count),
        matrices,
        colours: placing.colours.filter(|_| matrices.is_some()),
        unknown: is_packed.then(|| "is packed with KHR_draco_mesh_compression, which is not read".to_owned()),
        ..Node::default()
    })
}
