//! An assembly as read from a file: its distinct solids, not yet meshed, and where each is placed.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::assembly::brep::{Brep, Catalogue};
use crate::geometry::Rigid;

/// The most placed solids in one assembly.
pub(crate) const MAX_PLACEMENTS: usize = 200_000;

#[derive(Default)]
pub(crate) struct CadModel {
    pub catalogue: Catalogue,
    pub parts: Vec<CadPart>,
}

impl CadModel {
    /// The same model, good for nothing but its solids' boxes: see [`Brep::outline`].
    pub fn outlined(mut self) -> Self {
        self.catalogue.solids.iter_mut().for_each(Brep::outline);
        self
    }

    /// Takes in another model's solids, and returns its parts as they now refer to this one's.
    pub fn absorb(&mut self, Self { catalogue, mut parts }: Self) -> Vec<CadPart> {
        let filed = self.catalogue.absorb(catalogue);
        for part in &mut parts {
            let (shape, motion) = filed[part.shape];
            (part.shape, part.placement) = (shape, part.placement.after(&motion));
        }
        parts
    }
}

#[derive(Debug, Clone)]
pub(crate) struct CadPart {
    /// Empty when the file gives no name that a person chose.
    pub name: String,
    /// The use of a product that it is a body of. `None` at the top of the file.
    pub occurrence: Option<Arc<Occurrence>>,
    /// The id of its STEP record.
    pub entity: u64,
    /// An index into the catalogue.
    pub shape: usize,
    pub placement: Rigid,
    pub colour: Option<[u8; 3]>,
    pub role: Role,
    /// MARB's gates see only the first top-level product.
    pub in_first_root: bool,
}

/// One use of a product: a part, or a sub-assembly. Two are the same only if they are one allocation.
#[derive(Debug)]
pub(crate) struct Occurrence {
    /// Its own name, or else its product's. Either is empty when no person chose it.
    pub name: String,
    pub product: String,
    pub parent: Option<Arc<Occurrence>>,
}

/// Copies the occurrences of another file's parts into one use of that file.
pub(super) struct Graft {
    stock: Option<Arc<Occurrence>>,
    copies: FxHashMap<*const Occurrence, Arc<Occurrence>>,
}

impl Graft {
    pub fn onto(stock: Option<Arc<Occurrence>>) -> Self {
        Self { stock, copies: FxHashMap::default() }
    }

    pub fn copy(&mut self, original: Option<&Arc<Occurrence>>) -> Option<Arc<Occurrence>> {
        let Some(original) = original else { return self.stock.clone() };
        if !self.copies.contains_key(&Arc::as_ptr(original)) {
            let (name, product) = (original.name.clone(), original.product.clone());
            let copy = Occurrence { name, product, parent: self.copy(original.parent.as_ref()) };
            self.copies.insert(Arc::as_ptr(original), Arc::new(copy));
        }
        self.copies.get(&Arc::as_ptr(original)).cloned()
    }
}

/// What a file says that a piece of geometry is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Solid,
    /// Triangles, which may bound a solid or be a sheet.
    SolidIfClosed,
    /// An open surface, which is no part.
    Surface,
    /// A part whose geometry or place is not in the file.
    Absent,
}

pub(super) fn too_many_placements() -> String {
    format!("it places more solids than the limit of {}", plumbline_report::number::grouped(MAX_PLACEMENTS as f64, 0))
}
