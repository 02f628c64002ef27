//! Chooses the reader for an assembly's file.

use super::cad::CadModel;
use super::{placements, step};
use crate::error::Error;
use crate::input::{File, Format, Kit};

/// Reads a STEP file, or a placement list over a kit.
pub(crate) fn import(file: &File, kit: &Kit) -> Result<CadModel, Error> {
    if Format::of(file) == Format::PlacementList { placements::read(file, kit) } else { step::read(file, 1.0) }
}
