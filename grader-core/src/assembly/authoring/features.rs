//! The holes, rounds and flat faces of a part: what a builder who cannot open its file needs to know of it.

use std::collections::BTreeMap;

use crate::assembly::brep::Surface;
use crate::assembly::import::library_of;
use crate::assembly::model::Solid;
use crate::geometry::{Aabb, Vec3};
use crate::input::{File, Kit};
use crate::{Error, Input};

/// Faces lie on one surface if its figures agree to this, in millimetres or parts of a unit vector.
const SAME_SURFACE: f64 = 1e-3;

/// One solid as it lies in its file, in millimetres.
pub struct Features {
    /// The least and greatest corners of its box.
    pub bounds: [[f64; 3]; 2],
    /// Its centre of mass.
    pub centroid: [f64; 3],
    /// The widest first.
    pub cylinders: Vec<Cylinder>,
    /// The largest first.
    pub flats: Vec<Flat>,
}

/// The faces on one cylinder.
pub struct Cylinder {
    /// Whether the material is outside it.
    pub is_hole: bool,
    /// Its diameter.
    pub diameter: f64,
    /// The ends of its axis.
    pub axis: [[f64; 3]; 2],
}

/// A flat face.
pub struct Flat {
    /// The direction out of the material.
    pub normal: [f64; 3],
    /// The least and greatest corners of its box.
    pub bounds: [[f64; 3]; 2],
}

/// The features of each solid in a STEP file.
///
/// # Errors
/// When the file, or a solid in it, cannot be read.
pub fn features(part: Input) -> Result<Vec<Features>, Error> {
    let file = File::open(part)?;
    let library = library_of(&file, &Kit::open(&[])?)?;
    let describe = |solid: &Solid| match solid.shape.faults().first() {
        Some(fault) => Err(file.error(fault.to_string())),
        None => Ok(Features {
            bounds: corners(&solid.tight_bounds()),
            centroid: solid.placement.apply(&solid.shape.mass.centroid).into(),
            cylinders: cylinders(solid),
            flats: flats(solid),
        }),
    };
    library.assembly(0).solids.iter().map(describe).collect()
}

fn corners(bounds: &Aabb) -> [[f64; 3]; 2] {
    [bounds.min.into(), bounds.max.into()]
}

/// The vertices of a face's triangles, in the file's frame.
fn points<'a>(solid: &'a Solid, face: usize) -> impl Iterator<Item = Vec3> + 'a {
    let mesh = solid.shape.body().mesh();
    let triangles = &mesh.triangles[solid.shape.fine().patches()[face].triangles.clone()];
    triangles.iter().flatten().map(|corner| solid.placement.apply(&mesh.vertices[*corner as usize]))
}

fn flats(solid: &Solid) -> Vec<Flat> {
    let (shape, mut flats) = (solid.shape, Vec::new());
    for (index, face) in shape.brep.faces.iter().enumerate() {
        if let Surface::Plane(frame) = &face.surface {
            let normal = solid.source.placement.rotation * frame.axis(2) * if face.outward { 1.0 } else { -1.0 };
            let bounds = corners(&Aabb::around(points(solid, index)));
            flats.push((shape.fine().patches()[index].area(), Flat { normal: normal.into(), bounds }));
        }
    }
    flats.sort_by(|a, b| b.0.total_cmp(&a.0));
    flats.into_iter().map(|(_, flat)| flat).collect()
}

/// Exporters split a hole into two faces or more, so faces are gathered by their cylinder.
fn cylinders(solid: &Solid) -> Vec<Cylinder> {
    let mut found: BTreeMap<_, (Vec3, Vec3, f64, Vec<f64>)> = BTreeMap::new();
    for (index, face) in solid.shape.brep.faces.iter().enumerate() {
        let Surface::Cone { frame, radius, slope: 0.0 } = &face.surface else { continue };
        let frame = solid.source.placement.after(frame);
        let along = frame.axis(2) * frame.axis(2)[frame.axis(2).iamax()].signum();
        let foot = frame.translation - along * along.dot(&frame.translation);
        let figures = [-radius, foot.x, foot.y, foot.z, along.x, along.y, along.z];
        let key = (figures.map(|figure| (figure / SAME_SURFACE).round() as i64), !face.outward);
        let (.., heights) = found.entry(key).or_insert((foot, along, *radius, Vec::new()));
        heights.extend(points(solid, index).map(|point| point.dot(&along)));
    }
    let cylinder = |((_, is_hole), (foot, along, radius, heights)): ((_, bool), (Vec3, Vec3, f64, Vec<f64>))| {
        let ends = [heights.iter().copied().reduce(f64::min)?, heights.iter().copied().reduce(f64::max)?];
        Some(Cylinder { is_hole, diameter: 2.0 * radius, axis: ends.map(|height| (foot + along * height).into()) })
    };
    found.into_iter().filter_map(cylinder).collect()
}
