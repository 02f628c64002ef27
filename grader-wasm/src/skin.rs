//! Packs an object's materials and textures for a viewer.

use plumbline_core::appearance::{self, Appearance, Wrap};
use plumbline_core::geometry::{Mesh, Vec2};
use plumbline_core::render::corner_normals;
use plumbline_report::model::{Material, Model, Shape, Texture};

use super::model::{creases, floats, numbers, single};

/// A model that has only materials and textures so far.
pub fn palette(appearance: &Appearance) -> Model {
    let material = |material: &appearance::Material| Material {
        colour: material.colour.push(if material.is_opaque() { 1.0 } else { material.opacity }).into(),
        emission: material.emission.push(1.0 - material.roughness).into(),
        unlit: material.unlit,
        double_sided: material.double_sided,
        cutout: material.cutout,
        offset: material.polygon_offset,
        maps: maps(material),
    };
    let texture = |texture: &appearance::Texture| Texture {
        size: texture.size.map(|side| side as u32),
        texels: texture.texels.as_flattened().to_vec(),
        wrap: texture.wrap.map(|wrap| match wrap {
            Wrap::Clamp => 0x812F,
            Wrap::Repeat => 0x2901,
            Wrap::Mirror => 0x8370,
        }),
    };
    Model {
        materials: appearance.materials.iter().map(material).collect(),
        textures: appearance.textures.iter().map(texture).collect(),
        ..Model::default()
    }
}

fn maps(material: &appearance::Material) -> [Option<usize>; 3] {
    [material.map, material.emission_map, material.alpha_map]
}

/// One part of an object, with three vertices of its own for each triangle.
pub fn pack_surface(mesh: &Mesh, appearance: &Appearance, part: usize) -> Shape {
    let (surface, mut skin) = (&appearance.surfaces[part], Vec::new());
    for (triangle, normals) in corner_normals(mesh).into_iter().enumerate() {
        // A material's first texture lays out all of them.
        let texture = maps(appearance.material(part, triangle)).into_iter().flatten().next();
        for (corner, normal) in normals.into_iter().enumerate() {
            let tint =
                surface.colours.get(triangle).map_or(surface.tint, |own| own[corner].component_mul(&surface.tint));
            let uv = surface.uvs.get(triangle).map_or(Vec2::zeros(), |uvs| uvs[corner].map(f64::from).into());
            let place = texture.map_or(uv, |texture| appearance.textures[texture].place(uv));
            skin.extend(
                single(normal).into_iter().chain(<[f32; 3]>::from(tint)).chain([place.x as f32, place.y as f32]),
            );
        }
    }
    Shape {
        positions: floats(mesh.iter().flat_map(|triangle| triangle.0).flat_map(single)),
        triangles: numbers(0..3 * mesh.triangles.len() as u32),
        edges: numbers(creases(mesh).into_iter()),
        skin: floats(skin.into_iter()),
        coats: surface.materials.chunk_by(|a, b| a == b).map(|run| [run[0], run.len() as u32]).collect(),
    }
}
