//! One distinct solid, meshed and set in its own frame.
//!
//! A large, round solid starts with a rough mesh, and gets its fine one only if something asks for [`Shape::body`].

use std::sync::{Arc, OnceLock};

use super::axes::{Direction, directions, own_axes, turning_axes};
use super::faceting::Faceting;
use super::holes::{Hole, holes};
use super::profile::Profile;
use crate::assembly::brep::{Brep, Detail, Fault, Patch, Surface, Tessellation, afford_triangles, tessellate};
use crate::budget::{self, Allowance};
use crate::geometry::{Aabb, Body, Mass, Mesh, Rigid, Vec3};
use crate::threads;

/// A fine mesh may serve many grades, so it is made on an allowance of its own, of five million triangles.
const FINE_MESH: Allowance = Allowance { steps: 1_500_000_000, bytes: 400_000_000 };

/// A solid in its own frame: along its own axes, with the middle of its box at the origin.
#[derive(Debug)]
pub(crate) struct Shape {
    /// Its position in the library.
    pub id: usize,
    pub mass: Mass,
    /// The sides of its exact box.
    pub size: Vec3,
    pub directions: Vec<Direction>,
    /// From its own frame to the one that its records are in.
    pub frame: Rigid,
    pub brep: Brep,
    /// The record to blame for a fault of the whole solid.
    entity: u64,
    first: Level,
    fine: OnceLock<Option<Level>>,
    faceting: OnceLock<Faceting>,
    holes: OnceLock<Vec<Hole>>,
    profile: OnceLock<Option<Profile>>,
}

/// One mesh of a shape.
#[derive(Debug)]
pub(crate) struct Level {
    pub body: Arc<Body>,
    /// In the records' frame. Its triangles have moved to `body`.
    meshed: Tessellation,
}

impl Level {
    fn new(mut meshed: Tessellation, frame: &Rigid) -> Self {
        let vertices = meshed.mesh.vertices.iter().map(|vertex| frame.unapply(vertex)).collect();
        let triangles = std::mem::take(&mut meshed.mesh.triangles);
        Self { body: Arc::new(Body::new(Mesh { vertices, triangles })), meshed }
    }

    pub fn patches(&self) -> &[Patch] {
        &self.meshed.patches
    }
}

impl Shape {
    pub(super) fn new(id: usize, brep: Brep, entity: u64, detail: Detail) -> Self {
        let meshed = tessellate(&brep, entity, detail);
        let mut directions = directions(&brep, &meshed);
        let axes = own_axes(&directions, &meshed);
        let bounds = Some(brep.bounds(&meshed, &axes.rotation.transpose())).filter(|bounds| !bounds.is_empty());
        let frame = Rigid { translation: axes.apply(&bounds.map_or(Vec3::zeros(), |bounds| bounds.centre())), ..axes };
        directions.iter_mut().for_each(|direction| direction.along = axes.unapply(&direction.along));
        let covariance = axes.rotation.transpose() * meshed.mass.covariance * axes.rotation;
        let mass = Mass { centroid: frame.unapply(&meshed.mass.centroid), covariance, ..meshed.mass };
        Self {
            id,
            mass,
            size: bounds.map_or(Vec3::zeros(), |bounds| bounds.extents()),
            directions,
            frame,
            brep,
            entity,
            first: Level::new(meshed, &frame),
            fine: OnceLock::new(),
            faceting: OnceLock::new(),
            holes: OnceLock::new(),
            profile: OnceLock::new(),
        }
    }

    /// The mesh that it has from the start, which may be [`roughness`](Self::roughness) farther off than the fine one.
    pub fn rough(&self) -> &Level {
        &self.first
    }

    /// 0 if it has only one mesh.
    pub fn roughness(&self) -> f64 {
        self.first.meshed.finer.map_or(0.0, |_| self.first.meshed.chord_error)
    }

    /// The mesh for contacts. If that cannot be had, the budget is spent, and the rough one stands in.
    pub fn fine(&self) -> &Level {
        if self.first.meshed.finer.is_none() || !budget::is_left() {
            return &self.first;
        }
        let mesh = || FINE_MESH.cover(|| tessellate(&self.brep, self.entity, Detail::Contacts)).ok();
        let sound = || mesh().filter(|meshed| meshed.faults.is_empty()).map(|meshed| Level::new(meshed, &self.frame));
        let Some(fine) = threads::remember(&self.fine, sound) else {
            budget::exhaust();
            return &self.first;
        };
        if budget::is_first_use(self.id) {
            afford_triangles(fine.body.mesh().triangles.len());
        }
        fine
    }

    pub fn body(&self) -> &Arc<Body> {
        &self.fine().body
    }

    /// A box round it in its own frame.
    pub fn own_bounds(&self) -> Aabb {
        if self.roughness() > 0.0 { self.bounds(&Rigid::IDENTITY) } else { self.first.body.bounds() }
    }

    /// The surface, in the records' frame, that a triangle of the rough mesh stands for.
    pub fn surface_under(&self, triangle: usize) -> Option<&Surface> {
        self.brep.faces.get(self.face_of(triangle)).map(|face| &face.surface)
    }

    /// The face that a triangle of the rough mesh belongs to.
    pub fn face_of(&self, triangle: usize) -> usize {
        self.first.patches().partition_point(|patch| patch.triangles.end <= triangle)
    }

    /// Why it is not all there.
    pub fn faults(&self) -> &[Fault] {
        &self.first.meshed.faults
    }

    /// Whether it was read in full and still does not close.
    pub fn is_sheet(&self) -> bool {
        self.first.meshed.is_open
    }

    /// Whether all its records were read, so that its edges at least give its box.
    pub fn was_read(&self) -> bool {
        self.brep.faults.is_empty() && !self.first.body.bounds().is_empty()
    }

    /// Of the fine mesh.
    pub fn chord_error(&self) -> f64 {
        self.first.meshed.finer.unwrap_or(self.first.meshed.chord_error)
    }

    /// What its facets may hide. Only a mesh stands for a curved surface: a B-rep's flat faces are meant, and at most
    /// its volume is forgiven.
    pub fn faceting(&self) -> Faceting {
        *self.faceting.get_or_init(|| {
            let is_flat = self.brep.faces.iter().all(|face| matches!(face.surface, Surface::Plane(_)));
            let found =
                if is_flat { Faceting::of(self.first.body.mesh(), self.size.norm()) } else { Faceting::default() };
            if self.brep.facets.is_empty() { Faceting { sag: 0.0, ..found } } else { found }
        })
    }

    /// How far its mesh may be from the surface that was designed.
    pub fn mesh_error(&self) -> f64 {
        self.chord_error() + if self.brep.facets.is_empty() { 0.0 } else { self.faceting().sag }
    }

    /// The volume of its mesh, which is what overlaps are measured on.
    pub fn mesh_volume(&self) -> f64 {
        self.body().mesh().mass().volume
    }

    pub fn holes(&self) -> &[Hole] {
        /// Holes are sought along the axes of round faces, and along this many of the leading directions.
        const LEADING: usize = 6;
        let directions = self.directions.iter().enumerate().filter(|(rank, it)| *rank < LEADING || it.round_area > 0.0);
        let find = |body: &Body| holes(body.mesh(), directions.map(|(_, direction)| direction.along));
        self.found_once(&self.holes, find).map_or(&[], Vec::as_slice)
    }

    /// Its profile, if it is round apart from what tightens it.
    pub fn profile(&self) -> Option<&Profile> {
        let axes = Some(turning_axes(&self.directions, &self.mass)).filter(|axes| !axes.is_empty())?;
        self.found_once(&self.profile, |body| Profile::of(body, &self.mass, axes.into_iter()))?.as_ref()
    }

    /// What is found from the fine mesh and kept for later grades.
    fn found_once<'a, T>(&self, slot: &'a OnceLock<T>, find: impl FnOnce(&Body) -> T) -> Option<&'a T> {
        let body = self.body();
        budget::is_left().then(|| slot.get_or_init(|| budget::exempt(|| find(body))))
    }

    pub fn fastener(&self) -> Option<&Profile> {
        /// A screw with the widest head fills 0.07 of its box. Anything emptier needs no fine mesh to be ruled out.
        const LEAST_FILL: f64 = 0.05;
        if self.mass.volume < LEAST_FILL * self.size.product() {
            return None;
        }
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

    /// The least box round each shell after the first, once it is placed.
    pub fn voids(&self, placement: &Rigid) -> impl Iterator<Item = Aabb> {
        let Rigid { rotation, translation } = placement.snapped().after(&self.frame.inverse());
        let bounds = move |shell| self.brep.shell_bounds(shell, &self.first.meshed, &rotation);
        self.brep.shells.iter().skip(1).map(move |shell| bounds(shell).moved(&Rigid::shift(translation)))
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
        if self.first.body.bounds().is_empty() {
            Aabb::EMPTY
        } else if placement.rotation.iter().all(|entry| entry.fract() == 0.0)
            || !budget::spend(self.first.meshed.mesh.vertices.len(), 2)
        {
            Aabb { min: -self.size / 2.0, max: self.size / 2.0 }.moved(&placement)
        } else {
            let from_records = placement.after(&self.frame.inverse());
            self.brep.bounds(&self.first.meshed, &from_records.rotation).moved(&Rigid::shift(from_records.translation))
        }
    }
}
