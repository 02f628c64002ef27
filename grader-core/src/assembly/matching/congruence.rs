//! Finds the turns that lay one solid on another, from their surfaces alone.
//!
//! Faces and edges play no part, so a part still matches after another tool has split its cylinders or turned its
//! circles into splines. The centroids must meet and the principal axes suggest turns. Where those axes are not unique,
//! as on a gear or a flange, a marked point is followed round the axis. Each suggestion is then checked on every face.

use std::sync::Arc;

use super::registration::{Contact, point_to_plane, quarter_turns};
use crate::assembly::brep::CHORD_ERROR_MM;
use crate::assembly::model::{Direction, Faceting, Level, Shape};
use crate::geometry::{Aabb, Body, Mass, Mat3, Ray, Rigid, Triangle, Vec3, perpendicular};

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
    probes: Vec<Probe>,
    /// How far a surface may be from where it should be.
    pub tolerance: f64,
    faceting: Faceting,
    pub radii: Vec3,
    pub axes: Mat3,
}

/// A point of a solid's mesh.
#[derive(Clone, Copy)]
struct Probe {
    at: Vec3,
    /// The unit normal at a point within a triangle. A vertex has none, and is on the true surface.
    normal: Option<Vec3>,
}

impl Probe {
    fn moved(&self, motion: &Rigid) -> Self {
        Self { at: motion.apply(&self.at), normal: self.normal.map(|normal| motion.rotation * normal) }
    }
}

/// A tolerance is for a part of ordinary size. It grows with the mesh error of a very large one.
pub(super) fn scaled_tolerance(shape: &Shape, tolerance: f64) -> f64 {
    tolerance * shape.chord_error() / CHORD_ERROR_MM
}

impl Form {
    pub fn of(shape: &Shape, tolerance: f64) -> Self {
        Self::of_level(shape, shape.fine(), scaled_tolerance(shape, tolerance))
    }

    /// The form of its rough mesh. It is kept by every turn that keeps the fine one, and may be by others.
    pub fn rough(shape: &Shape, tolerance: f64) -> Self {
        Self::of_level(shape, shape.rough(), scaled_tolerance(shape, tolerance) + 2.0 * shape.roughness())
    }

    fn of_level(shape: &Shape, level: &Level, tolerance: f64) -> Self {
        let (mesh, mut probes) = (level.body.mesh(), Vec::new());
        let step = level.patches().len().div_ceil(5000).max(1);
        for triangles in
            level.patches().iter().step_by(step).map(|patch| &patch.triangles).filter(|range| !range.is_empty())
        {
            let count = (triangles.len() / 32).clamp(3, 64).min(triangles.len());
            for pick in 0..count {
                let triangle = mesh.triangle(triangles.start + pick * triangles.len() / count);
                let centre = Probe { at: triangle.centre(), normal: triangle.scaled_normal().try_normalize(0.0) };
                probes.extend([centre, Probe { at: triangle.0[pick % 3], normal: None }]);
            }
        }
        let probes = (0..61).flat_map(|start| probes.iter().skip(start).step_by(61).copied()).collect();
        let (radii, axes) = shape.mass.principal_axes();
        Self {
            body: level.body.clone(),
            mass: shape.mass,
            directions: shape.directions.clone(),
            probes,
            tolerance,
            faceting: shape.faceting(),
            radii,
            axes,
        }
    }

    /// A prism lengthened along one of its own axes, given its new area. A factor of −1 mirrors any solid.
    pub fn stretched(&self, axis: usize, factor: f64, area: f64) -> Self {
        let mut scale = Mat3::identity();
        scale[(axis, axis)] = factor;
        let mut mesh = self.body.mesh().clone();
        mesh.vertices.iter_mut().for_each(|vertex| vertex[axis] *= factor);
        if factor < 0.0 {
            mesh.triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        }
        let (mirror, factor) = (scale.map(|entry| if entry == 0.0 { 0.0 } else { entry.signum() }), factor.abs());
        let scaled = |probe: &Probe| Probe { at: scale * probe.at, normal: probe.normal.map(|it| mirror * it) };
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
            .map(|direction| Direction {
                along: mirror * direction.along,
                area: direction.area * lengthened(direction),
                ..*direction
            })
            .collect();
        Self {
            body: Arc::new(Body::new(mesh)),
            mass,
            directions,
            probes: self.probes.iter().map(scaled).collect(),
            faceting: Faceting { volume: self.faceting.volume * factor, ..self.faceting },
            tolerance: self.tolerance,
            radii,
            axes,
        }
    }

    /// How far apart this solid's mesh and another's may be, where they stand for one surface.
    pub fn reach(&self, other: &Self) -> f64 {
        self.tolerance + self.faceting.sag + other.faceting.sag
    }

    /// Whether the volumes, areas and moments are those of one shape, as far as faceting lets them be.
    fn measures_as(&self, other: &Self) -> bool {
        let share = SAME_MEASURE + (self.faceting.volume + other.faceting.volume) / self.mass.volume;
        let alike = |a: f64, b: f64| (a - b).abs() <= share * a.max(b);
        alike(self.mass.volume, other.mass.volume)
            && alike(self.mass.area, other.mass.area)
            && (self.radii - other.radii).amax() <= self.reach(other)
    }

    /// Whether the other is the same shape, and this motion takes this solid onto it.
    pub fn coincides(&self, other: &Self, motion: &Rigid) -> bool {
        self.measures_as(other) && self.lies_on(other, motion) && other.lies_on(self, &motion.inverse())
    }

    /// Whether the other is its mirror image.
    pub fn is_mirrored_by(&self, other: &Self) -> bool {
        self.measures_as(other) && self.stretched(0, -1.0, self.mass.area).motion_onto(other).is_some()
    }

    /// The motion that takes this solid onto the other, if they are the same shape.
    pub fn motion_onto(&self, other: &Self) -> Option<Rigid> {
        self.measures_as(other).then_some(())?;
        // Faceting shifts the centroid and the principal axes, and leaves flat faces where they were.
        if self.faceting.sag + other.faceting.sag > 0.0 {
            let by_boxes = quarter_turns().map(|rotation| Rigid { rotation, ..Rigid::IDENTITY });
            let mut found: Vec<_> = by_boxes.map(|motion| (self.vertex_misfit(other, &motion), motion)).collect();
            found.sort_by(|a, b| a.0.total_cmp(&b.0));
            let mut close = found.into_iter().take_while(|it| it.0 <= self.tolerance).map(|it| it.1);
            if let Some(motion) = close.find(|motion| self.coincides(other, motion)) {
                return Some(motion);
            }
        }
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

    pub fn about_centroids(&self, other: &Self, turn: &Mat3) -> Rigid {
        Rigid { rotation: *turn, translation: other.mass.centroid - turn * self.mass.centroid }
    }

    /// The mean distance of some probes from the other solid after a turn, counting none as more than the tolerance.
    fn misfit(&self, other: &Self, turn: &Mat3) -> f64 {
        let (motion, probes) = (self.about_centroids(other, turn), &self.probes[..self.probes.len().min(192)]);
        let distance = |probe: Vec3| {
            other.body.nearest_to(&probe, self.tolerance).map_or(self.tolerance, |(_, foot)| (foot - probe).norm())
        };
        probes.iter().map(|probe| distance(motion.apply(&probe.at))).sum::<f64>() / probes.len().max(1) as f64
    }

    /// The mean distance of the coarser solid's vertices from the other. It is infinite if their boxes differ.
    fn vertex_misfit(&self, other: &Self, motion: &Rigid) -> f64 {
        let reach = self.reach(other);
        if (self.body.bounds().moved(motion).extents() - other.body.bounds().extents()).amax() > 2.0 * reach {
            return f64::INFINITY;
        } else if other.faceting.sag > self.faceting.sag {
            return other.vertex_misfit(self, &motion.inverse());
        }
        let vertices = self.probes.iter().filter(|it| it.normal.is_none()).take(96).map(|it| motion.apply(&it.at));
        let distance = |at: Vec3| other.body.nearest_to(&at, 4.0 * reach).map_or(4.0 * reach, |it| (it.1 - at).norm());
        vertices.clone().map(distance).sum::<f64>() / vertices.count().max(1) as f64
    }

    fn lies_on(&self, other: &Self, motion: &Rigid) -> bool {
        self.probes.iter().all(|probe| self.is_on(&probe.moved(motion), other))
    }

    /// Whether one of this solid's probes, moved to the other's frame, is on the other's surface.
    ///
    /// Every point in a thin wall is near a surface. So a face that crosses the wall, as that of a hole in a shim does,
    /// has to find one that faces its own way.
    fn is_on(&self, probe: &Probe, other: &Self) -> bool {
        /// Faces agree if the cosine between their normals is over this.
        const AGREEING: f64 = 0.3;
        let Some(normal) = probe.normal else {
            return other.body.is_near(&probe.at, self.tolerance + other.faceting.sag);
        };
        let (reach, mesh) = (self.reach(other), other.body.mesh());
        let (spot, agreed) = (Aabb::around([probe.at]), std::cell::Cell::new(false));
        let reaches = |bounds: &Aabb| !agreed.get() && bounds.gap_squared(&spot) <= reach * reach;
        let mut crossed = None;
        other.body.tree().search(reaches, |index| {
            let triangle = mesh.triangle(index);
            let foot = reaches(&triangle.bounds()).then(|| triangle.nearest_to(&probe.at));
            if let Some(foot) = foot.filter(|foot| (foot - probe.at).norm_squared() <= reach * reach) {
                let facing = triangle.scaled_normal().try_normalize(0.0).unwrap_or(normal);
                agreed.set(facing.dot(&normal) > AGREEING);
                crossed = Some((foot, facing));
            }
        });
        let is_thick = |(foot, facing): (Vec3, Vec3)| {
            let mut is_thick = true;
            Ray::new(foot - facing * 1e-6, -facing).cross(&other.body, |far| is_thick &= far.distance > 3.0 * reach);
            is_thick || facing.dot(&normal).abs() > AGREEING
        };
        agreed.get() || crossed.is_some_and(is_thick)
    }

    /// Whether a triangle of this solid, moved to the other's frame, is off the other's surface.
    pub fn leaves(&self, triangle: &Triangle, other: &Self) -> bool {
        let (centre, normal) = (triangle.centre(), triangle.scaled_normal().try_normalize(0.0));
        let is_off = |at: Vec3| !self.is_on(&Probe { at, normal }, other);
        // A large face may merely have its middle over a hole in the other solid.
        let corners = || triangle.0.iter().filter(|corner| is_off(centre.lerp(corner, 0.7))).count();
        normal.is_some() && is_off(centre) && corners() >= 2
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
        // The suggestion may be a fraction of a degree out.
        let (centre, reach) = (other.mass.centroid, self.reach(other) + 0.005 * self.body.bounds().extents().norm());
        for _ in 0..3 {
            let contact = |probe: &Probe| Some((Contact::new(&other.body, motion.apply(&probe.at), reach)?, 1.0));
            let contacts: Vec<_> = self.probes.iter().take(128).map(contact).collect::<Option<_>>()?;
            motion = point_to_plane(contacts.into_iter(), centre, self.radii.z, 0.5).after(&motion);
        }
        let centred = (motion.apply(&self.mass.centroid) - centre).norm() <= self.reach(other) / 2.0;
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
        let orders = orders.filter(|order| {
            (0..3).all(|axis| (self.radii[axis] - other.radii[order[axis]]).abs() <= self.reach(other))
        });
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
