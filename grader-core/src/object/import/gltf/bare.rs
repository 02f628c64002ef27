//! The triangles and the tree of a glTF file, without its looks, for the assembly lane.

use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked;
use nalgebra::Matrix4;

use super::accessors::Store;
use super::document::{self, entry};
use super::nodes::{Visit, extension, visits};
use super::{buffers, pose};
use crate::geometry::{Mesh, Vec3};
use crate::input::Kit;
use crate::object::import::pieces::vertex;

pub struct BareScene {
    /// The primitives of each mesh. Their corners have not been checked.
    pub meshes: Vec<Vec<Mesh>>,
    /// Parents first.
    pub nodes: Vec<BareNode>,
}

pub struct BareNode {
    pub parent: Option<usize>,
    /// Its own, then its mesh's.
    pub names: [String; 2],
    pub mesh: Option<usize>,
    pub world: Matrix4<f64>,
}

impl BareScene {
    /// `beside` has the files that it names.
    pub fn read(bytes: &[u8], beside: &Kit) -> Result<Self, String> {
        let (root, binary) = document::open(bytes)?;
        let mut store = Store::new(&root, buffers::load(&root, binary.as_deref(), beside)?);
        let node = |Visit { node, parent, world, .. }| {
            let mesh = node.mesh.map(|mesh| entry(&root, mesh)).transpose()?;
            let weights = node.weights.as_deref().or_else(|| mesh?.weights.as_deref()).unwrap_or_default();
            if node.skin.is_some() || weights.iter().any(|weight| *weight != 0.0) {
                return Err("it has a skinned or morphed mesh: apply the pose before exporting".to_owned());
            } else if !extension(node, "EXT_mesh_gpu_instancing").is_null() {
                return Err("it uses GPU instancing, which an assembly may not: export a node for each part".to_owned());
            }
            let names = [node.name.clone(), mesh.and_then(|mesh| mesh.name.clone())].map(Option::unwrap_or_default);
            Ok(BareNode { parent, names, mesh: node.mesh.map(|mesh| mesh.value()), world })
        };
        let nodes = visits(&root)?.into_iter().map(node).collect::<Result<_, _>>()?;
        let meshes =
            root.meshes.iter().map(|mesh| mesh.primitives.iter().map(|it| triangles(&mut store, it)).collect());
        Ok(Self { meshes: meshes.collect::<Result<_, _>>()?, nodes })
    }
}

fn triangles(store: &mut Store, source: &Primitive) -> Result<Mesh, String> {
    match source.mode {
        Checked::Valid(Mode::Triangles) => {}
        Checked::Valid(Mode::Points | Mode::Lines | Mode::LineLoop | Mode::LineStrip) => return Ok(Mesh::default()),
        _ => return Err("it has strips or fans, which an assembly may not: export plain triangles".to_owned()),
    }
    let (positions, indices) =
        (store.attribute(pose::accessor_of(source, Semantic::Positions))?, store.attribute(source.indices)?);
    let [vertex_count, corner_count] =
        [positions, indices.or(positions)].map(|it| store.items(it).map_or(0, |it| it.count));
    store.reserve(3 * vertex_count as u64 + corner_count as u64)?;
    let (positions, indices) = (store.items(positions), store.items(indices));
    let vertices =
        positions.iter().flat_map(|items| (0..items.count).map(|at| Vec3::from(items.get::<3>(at)))).collect();
    let corners = |triangle: usize| [0, 1, 2].map(|corner| vertex(indices, 3 * triangle + corner) as u32);
    Ok(Mesh { vertices, triangles: (0..corner_count / 3).map(corners).collect() })
}
