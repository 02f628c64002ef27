//! Packs an object's materials and textures for a viewer.

use std::collections::BTreeSet;

use plumbline_core::appearance::{self, Appearance, Form, Wrap};
use plumbline_core::geometry::{Mesh, Vec2, Vec3};
use plumbline_core::render::corner_normals;
use plumbline_report::model::{Material, Model, Shape, Texture};

use super::model::{creases, floats, numbers, single};

/// A model that has only materials and textures so far.
pub fn palette(appearance: &Appearance) -> Model {
    let sprites = appearance.surfaces.iter().filter(|surface| matches!(surface.form, Form::Sprite { .. }));
    let of_sprites: BTreeSet<u32> = sprites.map(|surface| surface.materials[0]).collect();
    let material = |(index, material): (u32, &appearance::Material)| Material {
        colour: material.colour.push(material.alpha).into(),
        emission: material.emission.push(if material.wireframe { 0.0 } else { material.clarity }).into(),
        finish: [material.roughness, material.metalness, material.clearcoat],
        blend: material.blend as u8,
        opaque: material.is_opaque(),
        patchy: material.patchy,
        wireframe: material.wireframe,
        sprite: of_sprites.contains(&index),
        unlit: material.unlit,
        double_sided: material.double_sided,
        cutout: material.cutout,
        offset: material.polygon_offset,
        maps: material.maps(),
    };
    let texture = |texture: &appearance::Texture| Texture {
        size: texture.size.map(|side| side as u32),
        srgb: texture.srgb,
        smooth: texture.smooth,
        texels: texture.texels.as_flattened().to_vec(),
        wrap: texture.wrap.map(|wrap| match wrap {
            Wrap::Clamp => 0x812F,
            Wrap::Repeat => 0x2901,
            Wrap::Mirror => 0x8370,
        }),
    };
    Model {
        materials: (0..).zip(&appearance.materials).map(material).collect(),
        textures: appearance.textures.iter().map(texture).collect(),
        ..Model::default()
    }
}

/// One part of an object, with three vertices of its own for each triangle.
pub fn pack_surface(mesh: &Mesh, appearance: &Appearance, part: usize) -> Shape {
    let (surface, mut skin) = (&appearance.surfaces[part], Vec::new());
    for (triangle, normals) in corner_normals(mesh).into_iter().enumerate() {
        // A material's first texture lays out all of them.
        let texture = appearance.material(part, triangle).maps().into_iter().flatten().next();
        let texture = texture.map(|texture| &appearance.textures[texture]);
        for (corner, normal) in normals.into_iter().enumerate() {
            let tint =
                surface.colours.get(triangle).map_or(surface.tint, |own| own[corner].component_mul(&surface.tint));
            let uv = |channel| surface.uv(channel, triangle, Vec3::ith(corner, 1.0));
            let place = texture.map_or(Vec2::zeros(), |texture| texture.place(uv(texture.channel)));
            let direction = match surface.form {
                Form::Sprite { pivot } => mesh.triangle(triangle).0[corner] - pivot,
                Form::Mesh if appearance.material(part, triangle).faceted => {
                    mesh.triangle(triangle).scaled_normal().normalize()
                }
                Form::Mesh | Form::Line => normal,
            };
            skin.extend(
                single(direction).into_iter().chain(<[f32; 4]>::from(tint)).chain([place.x as f32, place.y as f32]),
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
