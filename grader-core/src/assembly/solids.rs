//! Reads a file that holds solids itself.

use super::cad::CadModel;
use super::{meshes, step};
use crate::Error;
use crate::input::{File, Kit};

/// Reads it enlarged by `scale`. The STEP reader says what a file of no known format is.
pub(super) fn read(file: &File, kit: &Kit, scale: f64) -> Result<CadModel, Error> {
    meshes::read(file, kit, scale).unwrap_or_else(|| step::read(file, kit, scale))
}
