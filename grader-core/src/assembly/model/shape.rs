//! One distinct solid, meshed and set in its own frame.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::axes::{Direction, directions, own_axes, turning_axes};
use super::faceting::Faceting;
use super::holes::{Hole, holes};
use super::profile::Profile;
use crate::assembly::brep::{Brep, Detail, Fault, Patch, Surface, Tessellation, tessellate};
use crate::geometry::{Aabb, Body, Mass, Mesh, Rigid, Vec3};

/// A solid in its own frame: along its own axes, with the middle of its box at the origin.
#[derive(Debug)]
pub(crate) struct Shape {
    /// Its position in the library.
    pub id: usize,
    pub body: Arc<Body>,
    pub mass: Mass,
    /// The sides of its exact box.
    pub size: Vec3,
    pub directions: Vec<Direction>,
    /// From its own frame to the one that its records are in.
    pub frame: Rigid,
    pub brep: Brep,
    /// In the records' frame. Its triangles have moved to `body`.
    meshed: Tessellation,
    faceting: OnceLock<Faceting>,
    holes: OnceLock<Vec<Hole>>,
    profile: OnceLock<Option<Profile>>,
}

impl Shape {
    /// `entity` is the record to blame for a fault of the whole solid.
    pub(super) fn new(id: usize, brep: Brep, entity: u64, detail: Detail) -> Self {
        let mut meshed = tessellate(&brep, entity, detail);
        let mut directions = directions(&brep, &meshed);
        let axes = own_axes(&directions, &meshed);
        let bounds = Some(brep.bounds(&meshed, &axes.rotation.transpose())).filter(|bounds| !bounds.is_empty());
        let frame = Rigid { translation: axes.apply(&bounds.map_or(Vec3::zeros(), |bounds| bounds.centre())), ..axes };
        directions.iter_mut().for_each(|direction| direction.along = axes.unapply(&direction.along));
        let vertices = meshed.mesh.vertices.iter().map(|vertex| frame.unapply(vertex)).collect();
        let body = Arc::new(Body::new(Mesh { vertices, triangles: std::mem::take(&mut meshed.mesh.triangles) }));
        let covariance = axes.rotation.transpose() * meshed.mass.covariance * axes.rotation;
        let mass = Mass { centroid: frame.unapply(&meshed.mass.centroid), covariance, ..meshed.mass };
        Self {
            id,
            body,
            mass,
            size: bounds.map_or(Vec3::zeros(), |bounds| bounds.extents()),
            directions,
            frame,
            brep,
            meshed,
            faceting: OnceLock::new(),
            holes: OnceLock::new(),
            profile: OnceLock::new(),
        }
    }

    /// Why it is not all there.
    pub fn faults(&self) -> &[Fault] {
        &self.meshed.faults
    }

    /// Whether it was read in full and still does not close.
    pub fn is_sheet(&self) -> bool {
        self.meshed.is_open
    }

    /// Whether all its records were read, so that its edges at least give its box.
    pub fn was_read(&self) -> bool {
        self.brep.faults.is_empty() && !self.body.bounds().is_empty()
    }

    pub fn chord_error(&self) -> f64 {
        self.meshed.chord_error
    }

    /// What its facets may hide. Only a mesh stands for a curved surface: a B-rep's flat faces are meant, and at most
    /// its volume is forgiven.
    pub fn faceting(&self) -> Faceting {
        *self.faceting.get_or_init(|| {
            let is_flat = self.brep.faces.iter().all(|face| matches!(face.surface, Surface::Plane(_)));
            let found = if is_flat { Faceting::of(self.body.mesh(), self.size.norm()) } else { Faceting::default() };
            if self.brep.facets.is_empty() { Faceting { sag: 0.0, ..found } } else { found }
        })
    }

    /// How far its mesh may be from the surface that was designed.
    pub fn mesh_error(&self) -> f64 {
        self.chord_error() + if self.brep.facets.is_empty() { 0.0 } else { self.faceting().sag }
    }

    /// The volume of its mesh, which is what overlaps are measured on.
    pub fn mesh_volume(&self) -> f64 {
        self.body.mesh().mass().volume
    }

    pub fn holes(&self) -> &[Hole] {
        /// Holes are sought along the axes of round faces, and along this many of the leading directions.
        const LEADING: usize = 6;
        let directions = self.directions.iter().enumerate().filter(|(rank, it)| *rank < LEADING || it.round_area > 0.0);
        self.holes.get_or_init(|| holes(self.body.mesh(), directions.map(|(_, direction)| direction.along)))
    }

    /// Its profile, if it is round apart from what tightens it.
    pub fn profile(&self) -> Option<&Profile> {
        let find = || Profile::of(&self.body, &self.mass, turning_axes(&self.directions, &self.mass).into_iter());
        self.profile.get_or_init(find).as_ref()
    }

    pub fn fastener(&self) -> Option<&Profile> {
        self.profile().filter(|profile| profile.is_fastener)
    }

    /// The axis of its round faces, or else of its widest hole, or else its length.
    pub fn spin_axis(&self) -> Vec3 {
        let round = self.directions.iter().filter(|direction| direction.round_area > 0.0);
        let roundest = round.max_by(|a, b| a.round_area.total_cmp(&b.round_area)).map(|direction| direction.along);
        let of_hole = || self.holes().iter().max_by(|a, b| a.radius.total_cmp(&b.radius)).map(|hole| hole.axis);
        let of_moments = || turning_axes(&self.directions, &self.mass).first().copied();
        roundest.or_else(of_hole).or_else(of_moments).unwrap_or(Vec3::ith(self.size.imax(), 1.0))
    }

    pub fn patches(&self) -> &[Patch] {
        &self.meshed.patches
    }

    /// The triangles of each shell after the first.
    pub fn voids(&self) -> impl Iterator<Item = Range<usize>> {
        let patches = self.brep.shells.iter().skip(1).filter_map(|shell| self.patches().get(shell.faces.clone()));
        patches.filter_map(|patches| Some(patches.first()?.triangles.start..patches.last()?.triangles.end))
    }

    /// The sides of its box, least first.
    pub fn sorted_size(&self) -> [f64; 3] {
        let mut sides: [f64; 3] = self.size.into();
        sides.sort_by(f64::total_cmp);
        sides
    }

    /// The least box round its exact geometry once it is placed.
    pub fn bounds(&self, placement: &Rigid) -> Aabb {
        let placement = placement.snapped();
        if self.body.bounds().is_empty() {
            Aabb::EMPTY
        } else if placement.rotation.iter().all(|entry| entry.fract() == 0.0) {
            Aabb { min: -self.size / 2.0, max: self.size / 2.0 }.moved(&placement)
        } else {
            let from_records = placement.after(&self.frame.inverse());
            self.brep.bounds(&self.meshed, &from_records.rotation).moved(&Rigid::shift(from_records.translation))
        }
    }
}
