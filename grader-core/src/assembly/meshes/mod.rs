//! Reads STL, OBJ, 3MF and glTF files as assemblies. Each closed shell is a part.

mod bodies;
mod document;
mod gltf;
mod obj;
mod stl;
mod three_mf;

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use self::document::{Document, NamedMesh, Use};
use super::brep::{Brep, Catalogue, Fingerprint};
use super::cad::{CadModel, CadPart, MAX_PLACEMENTS, Role, too_many_placements};
use super::names::{chosen, of_body};
use crate::Error;
use crate::geometry::{Mat3, Mesh, Rigid, Vec3};
use crate::input::{File, Format, Kit};

/// The most triangles that a file may come to, once each mesh is counted for each size at which it is used.
const MAX_TRIANGLES: usize = 20_000_000;
/// Transforms in single precision agree to this.
const SAME_STRETCH: f64 = 1e-5;

/// Reads a mesh file, enlarged by `scale`. `None` for any other format.
pub(super) fn read(file: &File, kit: &Kit, scale: f64) -> Option<Result<CadModel, Error>> {
    let document = match file.format() {
        Format::Stl => stl::read(file),
        Format::Obj => obj::read(file),
        Format::ThreeMf => three_mf::read(file),
        Format::Gltf => gltf::read(file, kit),
        _ => return None,
    };
    Some(document.and_then(|document| model(&document, scale)).map_err(|cause| file.error(cause)))
}

/// One solid of a mesh, as a copy of one in the catalogue.
struct Filed<'a> {
    name: Option<&'a str>,
    shape: usize,
    within: Rigid,
}

fn model(document: &Document, scale: f64) -> Result<CadModel, String> {
    let (mut model, mut filed, mut triangles) = (CadModel::default(), FxHashMap::default(), 0);
    for Use { mesh, matrix, occurrence } in &document.uses {
        let linear: Mat3 = matrix.fixed_view::<3, 3>(0, 0) * scale;
        let origin: Vec3 = matrix.fixed_view::<3, 1>(0, 3) * scale;
        let z = linear.column(2).try_normalize(0.0).filter(|_| linear.abs().sum() + origin.abs().sum() < 1e12);
        let placement = Rigid::frame(origin, z.ok_or("a transform is flat, or out of range")?, linear.column(0).into());
        // What is not rigid in a transform goes into the shape.
        let stretch = placement.rotation.transpose() * linear;
        let key = (
            *mesh,
            (stretch / stretch.m33).map(|it| (it / SAME_STRETCH).round() as i64),
            (libm::log(stretch.m33) / SAME_STRETCH).round() as i64,
        );
        let bodies = match filed.entry(key) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                triangles += document.meshes[*mesh].mesh.triangles.len();
                if triangles > MAX_TRIANGLES {
                    return Err(format!(
                        "it has more than the limit of {} million triangles",
                        MAX_TRIANGLES / 1_000_000
                    ));
                }
                new.insert(file_bodies(&document.meshes[*mesh], &stretch, &mut model.catalogue))
            }
        };
        let holder = occurrence.as_ref().and_then(|it| chosen(&it.name)).unwrap_or_default();
        for (index, &Filed { name, shape, within }) in bodies.iter().enumerate() {
            model.parts.push(CadPart {
                name: of_body(holder, name, index, bodies.len()),
                occurrence: occurrence.clone(),
                entity: model.parts.len() as u64 + 1,
                shape,
                placement: placement.snapped().after(&within),
                colour: None,
                role: Role::SolidIfClosed,
                in_first_root: true,
            });
        }
        if model.parts.len() > MAX_PLACEMENTS {
            return Err(too_many_placements());
        }
    }
    Ok(model)
}

fn file_bodies<'a>(source: &'a NamedMesh, stretch: &Mat3, catalogue: &mut Catalogue) -> Vec<Filed<'a>> {
    let file = |(first, Mesh { vertices, triangles }): (usize, Mesh)| {
        let vertices = vertices.iter().map(|vertex| stretch * vertex).collect();
        let brep = Brep { vertices, facets: triangles, ..Brep::default() };
        let print = Fingerprint::of(&brep);
        let (shape, within) = catalogue.add(brep, print);
        Filed { name: chosen(source.name_of(first)), shape, within }
    };
    bodies::split(&source.mesh).into_iter().map(file).collect()
}

/// The factor by which to enlarge a mesh file so that its largest solid is about as large as the reference's.
///
/// STL and OBJ have no unit, and many programs write millimetres into glTF. `None` if its unit stands.
pub(super) fn unit_factor(file: &File, model: &CadModel, largest_wanted_area: f64) -> Option<f64> {
    /// From metres, inches and centimetres, and from millimetres that were taken for metres.
    const FACTORS: [f64; 4] = [1000.0, 25.4, 10.0, 0.001];
    const WITHIN: std::ops::Range<f64> = 0.7..1.4;
    matches!(file.format(), Format::Stl | Format::Obj | Format::Gltf).then_some(())?;
    let area = |brep: &Brep| -> f64 {
        let corners = |facet: &[u32; 3]| facet.map(|corner| brep.vertices[corner as usize]);
        brep.facets.iter().map(|facet| crate::geometry::Triangle(corners(facet)).area()).sum()
    };
    let ratio = (model.catalogue.solids.iter().map(area).fold(0.0, f64::max) / largest_wanted_area).sqrt();
    FACTORS.into_iter().find(|factor| WITHIN.contains(&(factor * ratio)))
}
