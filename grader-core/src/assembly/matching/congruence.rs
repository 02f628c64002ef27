//! Finds the turns that lay one solid on another, from their surfaces alone.
//!
//! Faces and edges play no part, so a part still matches after another tool has split its cylinders or turned its
//! circles into splines. The centroids must meet and the principal axes suggest turns. Where those axes are not unique,
//! as on a gear or a flange, a marked point is followed round the axis. Each suggestion is then checked on every face.

use std::sync::Arc;

use nalgebra::{Matrix6, Vector6};

use crate::assembly::brep::CHORD_ERROR_MM;
use crate::assembly::model::{Direction, Shape};
use crate::geometry::{Body, Mass, Mat3, Mesh, Rigid, Vec3, perpendicular};

/// Volumes and areas of one shape agree to this share. Exporters differ by about 0.01%.
pub(super) const SAME_MEASURE: f64 = 0.01;

/// Principal moments closer than this share leave their axes to rounding.
const DISTINCT_MOMENTS: f64 = 0.03;

/// The most turns that are tried on one pair of shapes.
const MAX_SUGGESTIONS: usize = 2000;

/// A solid, ready to be compared.
pub(super) struct Form {
    body: Arc<Body>,
    pub mass: Mass,
    directions: Vec<Direction>,
    /// Points on every face, in an order that soon visits all parts of the solid.
    probes: Vec<Vec3>,
    /// How far a surface may be from where it should be.
    pub tolerance: f64,
    pub radii: Vec3,
    pub axes: Mat3,
}

impl Form {
    /// `tolerance` is for a part of ordinary size. It grows with the mesh error of a very large one.
    pub fn of(shape: &Shape, tolerance: f64) -> Self {
        let (mesh, mut probes) = (shape.body.mesh(), Vec::new());
        let step = shape.patches().len().div_ceil(5000).max(1);
        for triangles in
            shape.patches().iter().step_by(step).map(|patch| &patch.triangles).filter(|range| !range.is_empty())
        {
            let count = (triangles.len() / 32).clamp(3, 64).min(triangles.len());
            for pick in 0..count {
                let triangle = mesh.triangle(triangles.start + pick * triangles.len() / count);
                probes.extend([triangle.centre(), triangle.0[pick % 3]]);
            }
        }
        let probes = (0..61).flat_map(|start| probes.iter().skip(start).step_by(61).copied()).collect();
        let (radii, axes) = shape.mass.principal_axes();
        let tolerance = tolerance * shape.chord_error() / CHORD_ERROR_MM;
        Self {
            body: shape.body.clone(),
            mass: shape.mass,
            directions: shape.directions.clone(),
            probes,
            tolerance,
            radii,
            axes,
        }
    }

    /// A prism lengthened along one of its own axes, given its new area.
    pub fn stretched(&self, axis: usize, factor: f64, area: f64) -> Self {
        let mut scale = Mat3::identity();
        scale[(axis, axis)] = factor;
        let scaled = |points: &[Vec3]| points.iter().map(|point| scale * point).collect();
        let mesh = Mesh { vertices: scaled(&self.body.mesh().vertices), triangles: self.body.mesh().triangles.clone() };
        let mass = Mass {
            volume: self.mass.volume * factor,
            area,
            centroid: scale * self.mass.centroid,
            covariance: scale * self.mass.covariance * scale,
        };
        let (radii, axes) = mass.principal_axes();
        let lengthened = |direction: &Direction| if direction.along[axis].abs() < 0.5 { factor } else { 1.0 };
        let directions = self
            .directions
            .iter()
            .map(|direction| Direction { area: direction.area * lengthened(direction), ..*direction })
            .collect();
        Self {
            body: Arc::new(Body::new(mesh)),
            mass,
            directions,
            probes: scaled(&self.probes),
            tolerance: self.tolerance,
            radii,
            axes,
        }
    }

    /// The motion that takes this solid onto the other, if they are the same shape.
    pub fn motion_onto(&self, other: &Self) -> Option<Rigid> {
        let alike = |a: f64, b: f64| (a - b).abs() <= SAME_MEASURE * a.max(b);
        let same_radii = (self.radii - other.radii).amax() <= self.tolerance;
        (alike(self.mass.volume, other.mass.volume) && alike(self.mass.area, other.mass.area) && same_radii)
            .then_some(())?;
        // On a small part, a turn that is degrees out can still be within the tolerance, so the closest is tried first.
        let mut turns: Vec<(f64, Mat3)> = Vec::new();
        for turn in self.turns_towards(other).take(MAX_SUGGESTIONS) {
            turns.push((self.misfit(other, &turn), turn));
            if turns[turns.len() - 1].0 < 1e-4 * self.radii.z
                && self.lies_on(other, &self.about_centroids(other, &turn))
            {
                break;
            }
        }
        turns.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut motions = turns.iter().filter_map(|(_, turn)| self.settle(other, turn));
        motions.find(|motion| other.lies_on(self, &motion.inverse()))
    }

    fn about_centroids(&self, other: &Self, turn: &Mat3) -> Rigid {
        Rigid { rotation: *turn, translation: other.mass.centroid - turn * self.mass.centroid }
    }

    /// The mean distance of some probes from the other solid after a turn, counting none as more than the tolerance.
    fn misfit(&self, other: &Self, turn: &Mat3) -> f64 {
        let (motion, probes) = (self.about_centroids(other, turn), &self.probes[..self.probes.len().min(192)]);
        let distance = |probe: Vec3| {
            other.body.nearest_to(&probe, self.tolerance).map_or(self.tolerance, |(_, foot)| (foot - probe).norm())
        };
        probes.iter().map(|probe| distance(motion.apply(probe))).sum::<f64>() / probes.len().max(1) as f64
    }

    fn lies_on(&self, other: &Self, motion: &Rigid) -> bool {
        self.probes.iter().all(|probe| other.body.is_near(&motion.apply(probe), self.tolerance))
    }

    /// Whether a turn about the centroid lays the solid on itself.
    pub fn is_kept_by(&self, turn: &Mat3) -> bool {
        self.lies_on(self, &self.about_centroids(self, turn))
    }

    /// A motion close to this turn that lays the solid on the other, if there is one.
    pub fn settle(&self, other: &Self, turn: &Mat3) -> Option<Rigid> {
        let mut motion = self.about_centroids(other, turn);
        if self.lies_on(other, &motion) {
            return Some(motion);
        }
        // The suggestion may be a fraction of a degree out. Point-to-plane steps remove that (Chen and Medioni, 1992).
        let (centre, reach) = (other.mass.centroid, self.tolerance + 0.005 * self.body.bounds().extents().norm());
        for _ in 0..3 {
            let (mut system, mut target) = (Matrix6::zeros(), Vector6::zeros());
            for probe in self.probes.iter().take(128).map(|probe| motion.apply(probe)) {
                let (triangle, foot) = other.body.nearest_to(&probe, reach)?;
                let normal =
                    other.body.mesh().triangle(triangle).scaled_normal().try_normalize(0.0).unwrap_or_default();
                let lever = (probe - centre).cross(&normal) / self.radii.z;
                let row = Vector6::new(lever.x, lever.y, lever.z, normal.x, normal.y, normal.z);
                system += row * row.transpose();
                target += row * (foot - probe).dot(&normal);
            }
            let step = (system + Matrix6::identity() * 0.5).cholesky()?.solve(&target);
            let (spin, slide): (Vec3, Vec3) = (step.fixed_rows::<3>(0) / self.radii.z, step.fixed_rows::<3>(3).into());
            let turn = Rigid::turn(&spin.try_normalize(0.0).unwrap_or(Vec3::z()), spin.norm());
            motion = Rigid::shift(centre + slide).after(&turn).after(&Rigid::shift(-centre)).after(&motion);
        }
        let centred = (motion.apply(&self.mass.centroid) - centre).norm() <= self.tolerance / 2.0;
        (centred && self.lies_on(other, &motion)).then_some(motion)
    }

    fn is_distinct(&self, low: usize, high: usize) -> bool {
        let [low, high] = [self.radii[low], self.radii[high]];
        high * high - low * low > DISTINCT_MOMENTS * high * high
    }

    /// The principal axis that stands out most from the other two.
    fn lone_axis(&self) -> usize {
        if self.radii.y * self.radii.y > self.radii.x * self.radii.z { 0 } else { 2 }
    }

    /// The axes that the solid could be turned about without its moments changing.
    pub fn turning_axes(&self) -> Vec<Vec3> {
        let is_loose = |low: usize| {
            !self.is_distinct(low, low + 1) || self.radii[low + 1] - self.radii[low] < self.tolerance / 2.0
        };
        if !self.is_distinct(0, 2) && !self.directions.is_empty() {
            let heaviest = self.directions.iter().map(|direction| direction.area).fold(0.0, f64::max);
            let leading = self.directions.iter().filter(|direction| direction.area > 0.9 * heaviest);
            leading.map(|direction| direction.along).chain([self.axes.column(self.lone_axis()).into()]).collect()
        } else if is_loose(0) || is_loose(1) {
            vec![self.axes.column(self.lone_axis()).into()]
        } else {
            Vec::new()
        }
    }

    /// The turns that take the principal axes onto those of the other, where their radii agree.
    pub fn axis_turns<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Mat3> + 'a {
        let orders = [[0, 1, 2], [1, 0, 2], [0, 2, 1], [2, 1, 0], [1, 2, 0], [2, 0, 1]].into_iter();
        let orders = orders
            .filter(|order| (0..3).all(|axis| (self.radii[axis] - other.radii[order[axis]]).abs() <= self.tolerance));
        orders.flat_map(move |order| {
            [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]].map(|signs| {
                let [x, y]: [Vec3; 2] = [0, 1].map(|axis| other.axes.column(order[axis]) * signs[axis]);
                Mat3::from_columns(&[x, y, x.cross(&y)]) * self.axes.transpose()
            })
        })
    }

    /// Every turn that might lay this solid on the other.
    pub fn turns_towards<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Mat3> + 'a {
        let own = self.turning_axes().first().copied();
        let mut theirs = other.turning_axes();
        if !self.is_distinct(0, 2) {
            theirs.extend(other.directions.iter().map(|direction| direction.along).take(12));
        } else if theirs.is_empty() {
            theirs.push(other.axes.column(self.lone_axis()).into());
        }
        let about_axes = own.into_iter().flat_map(move |own| {
            let (mark, theirs) = (self.mark(&own), theirs.clone());
            theirs
                .into_iter()
                .flat_map(|axis| [axis, -axis])
                .flat_map(move |axis| self.turns_about(&own, mark, other, &axis))
        });
        self.axis_turns(other).chain(about_axes)
    }

    /// The point, from the centroid, and normal of the triangle that would show a turn about an axis best.
    fn mark(&self, axis: &Vec3) -> (Vec3, Vec3) {
        let scored = self.body.mesh().iter().filter_map(|triangle| {
            let (offset, normal) =
                (triangle.centre() - self.mass.centroid, triangle.scaled_normal().try_normalize(0.0)?);
            let heading = axis.cross(&offset);
            let (facing, width) =
                (normal.dot(&heading) / heading.norm(), triangle.area() / triangle.bounds().extents().norm());
            Some((facing * facing * facing * facing * heading.norm() * width.min(self.tolerance * 4.0), offset, normal))
        });
        let best = scored.filter(|scored| scored.0.is_finite()).max_by(|a, b| a.0.total_cmp(&b.0));
        best.map_or((perpendicular(axis), *axis), |(_, offset, normal)| (offset, normal))
    }

    /// The turns that take one axis onto the other solid's and put the mark on its surface, facing the same way.
    fn turns_about(&self, own: &Vec3, (offset, normal): (Vec3, Vec3), other: &Self, axis: &Vec3) -> Vec<Mat3> {
        let from = Rigid::frame(Vec3::zeros(), *own, offset).rotation.transpose();
        let (height, radius) = (offset.dot(own), own.cross(&offset).norm());
        let turn_to = |point: Vec3| Rigid::frame(Vec3::zeros(), *axis, point).rotation * from;
        let mut turns = vec![turn_to(perpendicular(axis))];
        for triangle in other.body.mesh().iter() {
            // Where the triangle crosses the plane of the mark's circle, as seen from the circle's centre.
            let crossing = |(a, b): (Vec3, Vec3)| {
                let [a, b] = [a, b].map(|corner| corner - other.mass.centroid - axis * height);
                ((a.dot(axis) < 0.0) != (b.dot(axis) < 0.0)).then(|| a.lerp(&b, a.dot(axis) / (a - b).dot(axis)))
            };
            let mut ends = triangle.edges().into_iter().filter_map(crossing);
            let Some((start, along)) = ends.next().zip(ends.next()).map(|(a, b)| (a, b - a)) else { continue };
            let nearest = -start.dot(&along) / along.norm_squared();
            let half_chord =
                ((radius * radius - (start + along * nearest).norm_squared()) / along.norm_squared()).sqrt();
            for share in [nearest - half_chord, nearest + half_chord]
                .into_iter()
                .filter(|share| (-1e-9..=1.0 + 1e-9).contains(share))
            {
                let turn = turn_to(start + along * share);
                turns.extend(((turn * normal).dot(&triangle.scaled_normal()) > 1.6 * triangle.area()).then_some(turn));
            }
        }
        turns
    }
}
