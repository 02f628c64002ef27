//! Assemblies ready to be measured: meshed shapes that all files of a grade share, and the solids that place them.

mod axes;
mod shape;

use rayon::prelude::*;

pub(crate) use self::axes::Direction;
pub(crate) use self::shape::Shape;
use crate::geometry::{Aabb, Placed, Rigid};
use crate::import::{CadModel, CadPart, Role};
use crate::scene::{Part, Scene};

/// The most triangles in all the distinct shapes of one grade.
const MAX_TRIANGLES: usize = 60_000_000;

/// Shapes are meshed this many at a time, so that the limit is noticed early.
const BATCH: usize = 256;

/// One placed piece of geometry.
#[derive(Debug, Clone)]
pub(crate) struct Solid<'a> {
    pub shape: &'a Shape,
    /// From the shape's own frame to the file's.
    pub placement: Rigid,
    pub source: &'a CadPart,
}

impl Solid<'_> {
    pub fn placed(&self) -> Placed<'_> {
        Placed { body: &self.shape.body, placement: self.placement }
    }

    /// Whether all of it was read and meshed.
    pub fn is_sound(&self) -> bool {
        self.shape.faults().is_empty()
    }

    /// The least box round its exact geometry, in the file's axes.
    pub fn tight_bounds(&self) -> Aabb {
        self.shape.bounds(&self.placement)
    }
}

/// The contents of one file.
#[derive(Debug, Default)]
pub(crate) struct Assembly<'a> {
    /// The parts, those that could not be read included.
    pub solids: Vec<Solid<'a>>,
    /// Open surfaces, which are no parts.
    pub surfaces: Vec<Solid<'a>>,
}

impl Assembly<'_> {
    /// For showing, under the given names.
    pub fn scene(&self, names: &[String]) -> Scene {
        let (mut scene, mut slots) = (Scene::default(), rustc_hash::FxHashMap::default());
        for (solid, name) in self.solids.iter().zip(names) {
            let shape = *slots.entry(solid.shape.id).or_insert_with(|| {
                scene.shapes.push(solid.shape.body.clone());
                scene.shapes.len() - 1
            });
            scene.parts.push(Part {
                name: name.clone(),
                shape,
                placement: solid.placement,
                colour: solid.source.colour,
            });
        }
        scene
    }
}

/// The shapes of several files, each meshed once.
pub(crate) struct Library {
    shapes: Vec<Shape>,
    files: Vec<Vec<CadPart>>,
}

impl Library {
    /// Meshes the distinct solids of some files. The error is the position of the file that passed the limit, and why.
    pub fn new(models: Vec<CadModel>) -> Result<Self, (usize, String)> {
        // For each shape, the file and the record that it was first seen in.
        let (mut all, mut files, mut owners) = (CadModel::default(), Vec::new(), Vec::new());
        for model in models {
            let parts = all.absorb(model);
            owners.resize(all.catalogue.len(), (files.len(), 0));
            for part in parts.iter().rev() {
                if owners[part.shape].0 == files.len() {
                    owners[part.shape].1 = part.entity;
                }
            }
            files.push(parts);
        }
        let (mut breps, mut shapes, mut triangles) =
            (all.catalogue.into_solids().into_iter().enumerate().peekable(), Vec::<Shape>::new(), 0);
        while breps.peek().is_some() {
            let batch: Vec<_> = breps.by_ref().take(BATCH).collect();
            let first = shapes.len();
            shapes
                .par_extend(batch.into_par_iter().with_max_len(1).map(|(id, brep)| Shape::new(id, brep, owners[id].1)));
            triangles += shapes[first..].iter().map(|shape| shape.body.mesh().triangles.len()).sum::<usize>();
            if triangles > MAX_TRIANGLES {
                return Err((
                    owners[shapes.len() - 1].0,
                    format!("its shapes need more than the limit of {} million triangles", MAX_TRIANGLES / 1_000_000),
                ));
            }
        }
        Ok(Self { shapes, files })
    }

    /// The shapes of the files up to and including this one.
    pub fn shapes_up_to(&self, file: usize) -> &[Shape] {
        &self.shapes[..self.files[..=file].iter().flatten().map(|part| part.shape + 1).max().unwrap_or(0)]
    }

    /// The file at this position in the list that the library was made from.
    pub fn assembly(&self, file: usize) -> Assembly<'_> {
        let mut assembly = Assembly::default();
        for source in &self.files[file] {
            let shape = &self.shapes[source.shape];
            let open = source.role == Role::Surface || source.role == Role::SolidIfClosed && shape.is_sheet();
            let solid = Solid { shape, placement: source.placement.after(&shape.frame), source };
            if open { assembly.surfaces.push(solid) } else { assembly.solids.push(solid) }
        }
        assembly
    }
}
