//! Finds the camera from which a finding's subject is large in the view.

use std::f32::consts::FRAC_PI_2;

use plumbline_report::model::PartStatus;

use super::camera::{Angles, Camera, Vec2, Vec3, extent};
use super::layout::{Cast, Layout, vector_area};

/// The share of the view to give the subject. Areas here are upper bounds, so this leaves room above the 1% promised.
const SHARE: f32 = 0.03;
/// A changed part gets more, since what matters is a detail of it.
const CHANGED_SHARE: f32 = 0.15;
/// The camera keeps its direction while the subject looks at least this large a share of its largest.
const LARGE_ENOUGH: f32 = 0.5;
/// Where it can, the view is this many times as wide as the subject, to show what is around it.
const SURROUNDINGS: f32 = 2.2;

pub struct Framing<'a> {
    pub layout: &'a Layout,
    pub cast: &'a Cast,
    /// Where the fault is.
    pub place: Option<Vec3>,
    pub explode: f32,
    /// The view's, in pixels.
    pub size: Vec2,
}

impl Framing<'_> {
    /// The present direction, unless the subject is seen edge-on from there.
    pub fn direction(&self, now: Camera) -> Angles {
        let Some(lead) = self.lead() else { return now.angles };
        let triangles = self.layout.triangles(lead, self.explode);
        let corners = [0.0, -1.0, 1.0, 2.0].map(|turns| Angles(Angles::CORNER.0 + turns * FRAC_PI_2, Angles::CORNER.1));
        let choices = [now.angles].into_iter().chain(corners).chain([Angles::TOP]);
        let areas: Vec<_> = choices.map(|angles| (angles, outline(&triangles, &Camera { angles, ..now }).0)).collect();
        let largest = areas.iter().map(|(_, area)| *area).fold(0.0, f32::max);
        areas.into_iter().find(|(_, area)| *area >= LARGE_ENOUGH * largest).map_or(now.angles, |(angles, _)| angles)
    }

    /// All of the finding if that leaves its subject large; else one subject, or as much of it as is near the fault.
    ///
    /// `whole` shows the whole model, from the direction to keep.
    pub fn close_up(&self, whole: Camera) -> Camera {
        let Self { layout, cast, place, explode, size } = *self;
        let Some(lead) = self.lead() else { return Camera { target: place.unwrap_or(whole.target), ..whole } };
        let corners =
            |parts: &[usize]| parts.iter().flat_map(|part| layout.corners(*part, explode)).collect::<Vec<_>>();
        let triangles = layout.triangles(lead, explode);
        let (area, length) = outline(&triangles, &whole);
        let others = cast.subjects.iter().filter(|part| **part != lead).map(|part| self.box_area(*part, &whole));
        let share = if layout.model.parts[lead].status == PartStatus::Changed { CHANGED_SHARE } else { SHARE };
        // The view's area is 4 × reach² × aspect.
        let density = 4.0 * share * size.max() / size.min();

        let points = corners(&cast.subjects).into_iter().chain(corners(&cast.places)).chain(place);
        let all = whole.fitted(points, size);
        // What runs out of the view shows only a strip, as long as the view and as wide as itself.
        let strip = 2.0 * area / length / density;
        let farthest = ((area + others.sum::<f32>()) / density).sqrt();
        if all.reach <= farthest {
            return Camera { reach: (SURROUNDINGS * all.reach).min(farthest).min(whole.reach).max(all.reach), ..all };
        }
        let alone = whole.fitted(triangles.iter().flatten().copied(), size);
        let reach = (area / density).sqrt().min(strip);
        match reach {
            _ if area == 0.0 => all,
            // The view leans towards what it cannot hold.
            _ if alone.reach <= reach => Camera {
                reach,
                target: alone.target + (all.target - alone.target).cap_magnitude(reach - alone.reach),
                ..alone
            },
            _ => Camera { reach, target: nearest_on_edges(&triangles, place.unwrap_or(alone.target)), ..alone },
        }
    }

    /// The subject that is nearest the fault.
    fn lead(&self) -> Option<usize> {
        let distance = |part: usize| {
            let centre = self.layout.centre_of(&[part], self.explode);
            centre.zip(self.place).map_or(0.0, |(centre, place)| (centre - place).norm())
        };
        self.cast.subjects.iter().copied().min_by(|a, b| distance(*a).total_cmp(&distance(*b)))
    }

    fn box_area(&self, part: usize, camera: &Camera) -> f32 {
        let [least, .., most] = self.layout.corners(part, self.explode);
        let sides = most - least;
        camera.eye().abs().dot(&sides.yzx().component_mul(&sides.zxy()))
    }
}

/// The area and the length of what a camera sees of some triangles.
///
/// The area is the lesser of two upper bounds: half of what the faces project to, which is exact for a convex solid
/// (Cauchy), and a rectangle round them that lies along their longest edge, which suits a grooved extrusion.
pub fn outline(triangles: &[[Vec3; 3]], camera: &Camera) -> (f32, f32) {
    let eye = camera.eye();
    let faces = triangles.iter().map(|triangle| vector_area(triangle).dot(&eye).abs()).sum::<f32>() / 2.0;
    let edges = triangles.iter().flat_map(|[a, b, c]| [b - a, c - b, a - c]).map(|edge| edge.cross(&eye));
    let longest = edges.max_by(|a, b| a.norm_squared().total_cmp(&b.norm_squared()));
    let Some(across) = longest.and_then(|across| across.try_normalize(0.0)) else { return (0.0, 0.0) };
    let along = eye.cross(&across);
    let flat = triangles.iter().flatten().map(|point| Vec3::new(point.dot(&along), point.dot(&across), 0.0));
    let sides = extent(flat).map(|[least, most]| most - least).unwrap_or_default();
    (faces.min(sides.x * sides.y), sides.max())
}

/// The point on the edges of some triangles that is nearest another.
fn nearest_on_edges(triangles: &[[Vec3; 3]], point: Vec3) -> Vec3 {
    let nearest = |(from, to): (Vec3, Vec3)| {
        let share = (point - from).dot(&(to - from)) / (to - from).norm_squared().max(f32::MIN_POSITIVE);
        from.lerp(&to, share.clamp(0.0, 1.0))
    };
    let candidates = triangles.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]).map(nearest);
    candidates.min_by(|a, b| (a - point).norm_squared().total_cmp(&(b - point).norm_squared())).unwrap_or(point)
}
