//! One distinct solid, meshed and set in its own frame.

use std::ops::Range;
use std::sync::Arc;

use super::axes::{Direction, directions, own_axes};
use crate::assembly::brep::{Brep, Detail, Fault, Patch, Tessellation, tessellate};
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
