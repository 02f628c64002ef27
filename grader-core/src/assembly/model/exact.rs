//! Settles from the exact surfaces what a rough mesh leaves open, so that a fine one is not needed.
//!
//! A mesh's vertices are on the true surface, however rough it is. Each answer is sure when it is yes: a no may only
//! mean that a surface has no closed form.

use rustc_hash::FxHashSet;

use super::Shape;
use crate::assembly::brep::{CHORD_ERROR_MM, Surface};
use crate::geometry::{Rigid, Triangle};

/// How many triangles stand for a face.
const SAMPLES: usize = 64;
/// Faces are one surface if they agree to this, which is well within what two fine meshes could tell.
const COINCIDENT_MM: f64 = CHORD_ERROR_MM / 4.0;
/// A face leaves a surface, and does not run along it, if the cosine between their normals is under this.
const STEEP: f64 = 0.7;

/// Whether a motion lays a shape on itself to within `tolerance`.
pub(crate) fn is_kept_by(shape: &Shape, motion: &Rigid, tolerance: f64) -> bool {
    let lands = |triangle: Triangle| {
        let moved = triangle.moved(motion);
        let under = shape.rough().body.nearest_to(&moved.centre(), 2.0 * shape.roughness() + tolerance);
        let surface = under.and_then(|(index, _)| shape.surface_under(index));
        surface.is_some_and(|surface| lies_on(&moved.moved(&shape.frame), surface, tolerance))
    };
    (0..shape.brep.faces.len()).flat_map(|face| samples(shape, face)).all(lands)
}

/// Whether two shapes, wherever their rough meshes come within `reach`, are seated on one another and no more.
///
/// `motion` is from the second one's frame to the first one's.
pub(crate) fn are_only_seated([first, second]: [&Shape; 2], motion: &Rigid, reach: f64) -> bool {
    let (own, theirs) = (&first.rough().body, second.rough().body.mesh());
    let mut near = Vec::new();
    for (b, triangle) in theirs.iter().map(|triangle| triangle.moved(motion)).enumerate() {
        let (bounds, is_near) =
            (triangle.bounds(), |a| own.mesh().triangle(a).nearest_pair(&triangle, reach).is_some());
        own.tree().search(|other| other.gap(&bounds) < reach, |a| near.extend(is_near(a).then_some([a, b])));
    }

    // All that follows is in the frame of the first one's records.
    let motions = [first.frame, first.frame.after(motion)];
    let faces: FxHashSet<_> = near.iter().map(|&[a, b]| [first.face_of(a), second.face_of(b)]).collect();
    let seat = |&[a, b]: &[usize; 2]| {
        let surface = &first.brep.faces.get(a)?.surface;
        let is_on = |triangle: Triangle| lies_on(&triangle.moved(&motions[1]), surface, COINCIDENT_MM);
        let outwards = rise(&samples(first, a).next()?.moved(&motions[0]), surface)?.signum();
        // A flat across a bore has its corners on the bore, and so each face is tried on the other's surface.
        let (other, back) = (&second.brep.faces.get(b)?.surface, second.frame.after(&motion.inverse()));
        let is_under = |triangle: Triangle| lies_on(&triangle.moved(&back), other, COINCIDENT_MM);
        (samples(second, b).all(is_on) && samples(first, a).all(is_under)).then_some(Seat {
            faces: [a, b],
            surface,
            outwards,
        })
    };
    let seats: Vec<Seat> = faces.iter().filter_map(seat).collect();
    let keeps_to = |seat: &Seat, pair: &[usize; 2]| {
        [first, second].into_iter().enumerate().all(|(side, shape)| {
            let triangle = shape.rough().body.mesh().triangle(pair[side]).moved(&motions[side]);
            seat.holds_back(side, shape.face_of(pair[side]), &triangle)
        })
    };
    crate::budget::spend(near.len(), 20 * seats.len() as u64)
        && near.iter().all(|pair| seats.iter().any(|seat| keeps_to(seat, pair)))
}

/// A surface that a face of each of two shapes lies in.
struct Seat<'a> {
    faces: [usize; 2],
    surface: &'a Surface,
    /// The sign of heights outside the first shape.
    outwards: f64,
}

impl Seat<'_> {
    /// Whether a triangle of one of the shapes is in the seat and faces the other, or drops steeply away from it.
    fn holds_back(&self, side: usize, face: usize, triangle: &Triangle) -> bool {
        let towards_other = if side == 0 { self.outwards } else { -self.outwards };
        let Some(rise) = rise(triangle, self.surface) else { return false };
        if face == self.faces[side] {
            return rise * towards_other > 0.0;
        }
        let heights = triangle.0.iter().filter_map(|corner| self.surface.height_of(corner));
        let highest = heights.map(|height| height * towards_other).fold(f64::MIN, f64::max);
        rise.abs() < STEEP && highest.abs() <= COINCIDENT_MM
    }
}

/// The cosine between a triangle's normal and the way in which heights over a surface grow.
fn rise(triangle: &Triangle, surface: &Surface) -> Option<f64> {
    let (centre, step) = (triangle.centre(), triangle.scaled_normal().try_normalize(0.0)? * COINCIDENT_MM);
    Some((surface.height_of(&(centre + step))? - surface.height_of(&centre)?) / COINCIDENT_MM)
}

fn lies_on(triangle: &Triangle, surface: &Surface, tolerance: f64) -> bool {
    triangle.0.iter().all(|corner| surface.height_of(corner).is_some_and(|height| height.abs() <= tolerance))
}

/// Triangles from all over a face's rough mesh.
fn samples(shape: &Shape, face: usize) -> impl Iterator<Item = Triangle> {
    let level = shape.rough();
    let triangles = level.patches().get(face).map_or(0..0, |patch| patch.triangles.clone());
    let step = triangles.len().div_ceil(SAMPLES).max(1);
    triangles.step_by(step).map(|index| level.body.mesh().triangle(index))
}
