//! Writes surfaces.

use super::curves::{is_rational, knot_lists, weights};
use super::records::{Records, flag, foot, length, ratio, tuple, upright};
use crate::assembly::brep::{SplineSurface, Surface};
use crate::geometry::{Rigid, Vec3};

impl Records {
    /// The record, and whether its normal is the surface's own. `marks` are points round the face, a seam's first.
    pub(super) fn surface(&mut self, surface: &Surface, motion: &Rigid, marks: &[Vec3]) -> Option<(usize, bool)> {
        // Mirrored geometry has left-handed frames, which turn a round surface's normal inwards.
        let placed = |frame: &Rigid| (motion.after(frame), frame.rotation.determinant() > 0.0);
        let (record, same) = match surface {
            Surface::Plane(frame) => {
                let frame = motion.after(frame);
                let normal = frame.axis(0).cross(&frame.axis(1));
                let id = self.frame(&turned_to(normal * normal.dot(&frame.translation), upright(normal), &[]));
                (format!("PLANE('',#{id})"), upright(normal) == normal)
            }
            Surface::Cone { frame, radius, slope } => {
                let (frame, same) = placed(frame);
                (self.cone(&frame, *radius, *slope, marks), same)
            }
            Surface::Sphere { frame, radius } => {
                let (frame, same) = placed(frame);
                let id = self.frame(&Rigid::frame(frame.translation, frame.axis(2), frame.axis(0)));
                (format!("SPHERICAL_SURFACE('',#{id},{})", length(*radius)), same)
            }
            Surface::Torus { frame, major, minor } => {
                let (frame, same) = placed(frame);
                let id = self.frame(&turned_to(frame.translation, upright(frame.axis(2)), marks));
                let shape = format!("'',#{id},{},{}", length(major.abs()), length(*minor));
                match *major < 0.0 {
                    true => (format!("DEGENERATE_TOROIDAL_SURFACE({shape},.F.)"), !same),
                    false => (format!("TOROIDAL_SURFACE({shape})"), same),
                }
            }
            Surface::Spline(spline) => (self.spline_surface(spline, motion), true),
            Surface::Extrusion { profile, direction } => {
                // The profile may have been sketched on one of the assembly's planes.
                let (direction, start) = (motion.rotation * direction, motion.apply(&profile.point(0.0)));
                let slid = Rigid::shift(foot(&start, &direction) - start).after(motion);
                let (profile, vector) = (self.curve(profile, &slid, None)?, self.vector(&direction));
                (format!("SURFACE_OF_LINEAR_EXTRUSION('',#{profile},#{vector})"), true)
            }
            Surface::Revolution { profile, frame } => {
                let frame = motion.after(frame);
                let axis = frame.axis(0).cross(&frame.axis(1));
                let (origin, direction) = (self.point(&foot(&frame.translation, &axis)), self.direction(&axis));
                let axis = self.add(format!("AXIS1_PLACEMENT('',#{origin},#{direction})"));
                (format!("SURFACE_OF_REVOLUTION('',#{},#{axis})", self.curve(profile, motion, None)?), true)
            }
            Surface::Offset { basis, distance } => {
                let (basis, same) = self.surface(basis, motion, marks)?;
                (format!("OFFSET_SURFACE('',#{basis},{},.U.)", length(if same { *distance } else { -distance })), same)
            }
            Surface::Moved(basis, first) => return self.surface(basis, &motion.after(first), marks),
        };
        Some((self.add(record), same))
    }

    /// A cylinder starts where its axis passes the origin, and a cone where its face is widest.
    fn cone(&mut self, frame: &Rigid, radius: f64, slope: f64, marks: &[Vec3]) -> String {
        let axis = frame.axis(2);
        if slope == 0.0 {
            let id = self.frame(&turned_to(foot(&frame.translation, &axis), upright(axis), marks));
            return format!("CYLINDRICAL_SURFACE('',#{id},{})", length(radius));
        }
        let radius_at = |height: f64| radius + slope * height;
        let heights = marks.iter().map(|mark| frame.unapply(mark).z);
        let height = heights.max_by(|a, b| radius_at(*a).abs().total_cmp(&radius_at(*b).abs())).unwrap_or(0.0);
        let widening = if radius_at(height) * slope < 0.0 { -axis } else { axis };
        let id = self.frame(&turned_to(frame.translation + axis * height, widening, marks));
        format!("CONICAL_SURFACE('',#{id},{},{})", length(radius_at(height).abs()), ratio(libm::atan(slope.abs())))
    }

    fn spline_surface(&mut self, SplineSurface { knots: [u, v], points }: &SplineSurface, motion: &Rigid) -> String {
        let rows = || points.chunks(v.values.len() - v.degree - 1);
        let net = tuple(rows().map(|row| self.control_points(row, motion)).collect::<Vec<_>>());
        let shape = format!("{},{},{net},.UNSPECIFIED.,{},{},.U.", u.degree, v.degree, flag(u.closed), flag(v.closed));
        let ([u_counts, u_knots], [v_counts, v_knots]) = (knot_lists(u), knot_lists(v));
        let spacing = format!("{u_counts},{v_counts},{u_knots},{v_knots},.UNSPECIFIED.");
        if !is_rational(points) {
            return format!("B_SPLINE_SURFACE_WITH_KNOTS('',{shape},{spacing})");
        }
        format!(
            "(BOUNDED_SURFACE()B_SPLINE_SURFACE({shape})B_SPLINE_SURFACE_WITH_KNOTS({spacing})\
             GEOMETRIC_REPRESENTATION_ITEM()RATIONAL_B_SPLINE_SURFACE({})REPRESENTATION_ITEM('')SURFACE())",
            tuple(rows().map(weights))
        )
    }
}

/// The frame whose X points at the first mark that is off its axis, or else along the file's X or Y.
fn turned_to(origin: Vec3, z: Vec3, marks: &[Vec3]) -> Rigid {
    let mark = marks.iter().map(|mark| mark - origin).find(|offset| z.cross(offset).norm() > 1e-3);
    Rigid::frame(origin, z, mark.unwrap_or(Vec3::ith(usize::from(z.x.abs() > 0.83), 1.0)))
}
