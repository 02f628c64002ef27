//! Assemblies ready to be measured: meshed shapes that all files of a grade share, and the solids that place them.

mod adjacency;
mod axes;
pub(crate) mod exact;
mod faceting;
pub(crate) mod hierarchy;
mod holes;
mod profile;
mod shape;

use std::sync::Arc;

use rustc_hash::FxHashMap;

pub(crate) use self::axes::Direction;
pub(crate) use self::faceting::Faceting;
pub(crate) use self::holes::Hole;
pub(crate) use self::shape::{Level, Shape};
use crate::assembly::brep::{Catalogue, Detail, Register};
use crate::assembly::cad::{CadModel, CadPart, Role};
use crate::geometry::{Aabb, Placed, Rigid, Vec3};
use crate::threads;
use crate::view::scene::{Part, Scene};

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
        Placed { body: self.shape.body(), placement: self.placement }
    }

    /// A box round it, which is loose if it is turned off the axes.
    pub fn loose_bounds(&self) -> Aabb {
        self.shape.own_bounds().moved(&self.placement)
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
    /// The diameter of a ball about its centre of mass that holds it, which is the same in any frame.
    pub fn size(&self) -> f64 {
        let sound = || self.solids.iter().filter(|solid| solid.is_sound());
        let moment: Vec3 = sound().map(|it| it.placement.apply(&it.shape.mass.centroid) * it.shape.mass.volume).sum();
        let centre = moment / sound().map(|solid| solid.shape.mass.volume).sum::<f64>();
        let across = |solid: &Solid| 2.0 * (solid.placement.translation - centre).norm() + solid.shape.size.norm();
        sound().map(across).reduce(f64::max).unwrap_or(f64::INFINITY)
    }

    /// For showing, under the given names.
    pub fn scene(&self, names: &[String]) -> Scene {
        let (mut scene, mut slots) = (Scene::default(), FxHashMap::default());
        for (solid, name) in self.solids.iter().zip(names) {
            let shape = *slots.entry(solid.shape.id).or_insert_with(|| {
                scene.shapes.push(solid.shape.rough().body.clone());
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

/// The shapes of one file or more, each meshed once.
#[derive(Default, Clone)]
pub(crate) struct Library {
    register: Register,
    shapes: Vec<Arc<Shape>>,
    files: Vec<Arc<[CadPart]>>,
    detail: Detail,
}

impl Library {
    /// Meshes the distinct solids of a file.
    pub fn new(model: CadModel) -> Self {
        Self::default().extended(model)
    }

    /// As [`new`](Self::new), with meshes that serve only for boxes and mass properties.
    pub fn for_measuring(model: CadModel) -> Self {
        Self { detail: Detail::Measures, ..Self::default() }.extended(model)
    }

    /// This library and one more file, of which only the shapes that are new get meshed.
    pub fn extended(&self, model: CadModel) -> Self {
        let mut all = CadModel {
            catalogue: Catalogue { register: self.register.clone(), solids: Vec::new() },
            parts: Vec::new(),
        };
        let parts = all.absorb(model);
        let entities: FxHashMap<usize, u64> = parts.iter().rev().map(|part| (part.shape, part.entity)).collect();
        let mut library = Self { register: all.catalogue.register, ..self.clone() };
        let mesh = |(id, brep)| Arc::new(Shape::new(id, brep, entities[&id], self.detail));
        library.shapes.extend(threads::map((self.shapes.len()..).zip(all.catalogue.solids), mesh));
        library.files.push(parts.into());
        library
    }

    /// Each shape, by its id.
    pub fn shapes(&self) -> &[Arc<Shape>] {
        &self.shapes
    }

    /// One of its files, counted in the order that they were added.
    pub fn assembly(&self, file: usize) -> Assembly<'_> {
        let mut assembly = Assembly::default();
        for source in self.files[file].iter() {
            let shape = &self.shapes[source.shape];
            let open = source.role == Role::Surface || source.role == Role::SolidIfClosed && shape.is_sheet();
            let solid = Solid { shape, placement: source.placement.after(&shape.frame), source };
            if open { assembly.surfaces.push(solid) } else { assembly.solids.push(solid) }
        }
        assembly
    }
}
