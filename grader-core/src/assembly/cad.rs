//! An assembly as read from a file: its distinct solids, not yet meshed, and where each is placed.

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
