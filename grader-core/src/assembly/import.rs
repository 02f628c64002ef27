//! Chooses the reader for an assembly's file, and says which other files that needs.

use std::collections::BTreeSet;

use super::cad::CadModel;
use super::model::Library;
use super::placements::{self, Spec};
use super::{solids, step};
use crate::budget::Allowance;
use crate::error::Error;
use crate::input::{File, Format, Input, Kit, file_name, has_step_extension};

/// A STEP file that keeps its parts in others holds little itself. Unpacking a large one only to search it would add a
/// third to its grade.
const MAX_SEARCHED_BYTES: usize = 1 << 20;

/// Reads a STEP file, a mesh file, or a placement list over a kit.
pub(crate) fn import(file: &File, kit: &Kit) -> Result<CadModel, Error> {
    if file.format() == Format::PlacementList { placements::read(file, kit) } else { solids::read(file, kit, 1.0) }
}

/// Reads and meshes a file that is not the submission.
pub(crate) fn library_of(file: &File, kit: &Kit) -> Result<Library, Error> {
    on_own_budget(file, kit, || import(file, kit).map(Library::new))
}

/// Does work on a file that may serve many grades, and so is charged to none.
pub(crate) fn on_own_budget<T>(file: &File, kit: &Kit, work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    let bytes = file.content.len() + kit.inputs().map(|part| part.bytes.len()).sum::<usize>();
    Allowance::for_input(bytes).cover(work).map_err(|cause| file.error(cause))?
}

/// The files that a placement list or a STEP file names: for each, the paths to try from its folder, in order.
///
/// `known` are the files found so far, which may name further ones, so ask again after adding any. Any other input
/// names none.
pub fn files_named_by(input: Input, known: &[Input]) -> Vec<Vec<String>> {
    if has_step_extension(input.name) && input.bytes.len() > MAX_SEARCHED_BYTES {
        return Vec::new();
    }
    let Ok(file) = File::open_submission(input) else { return Vec::new() };
    let (spec, mut unread) = match file.format() {
        Format::PlacementList => (Spec::read(&file).ok(), Vec::new()),
        Format::Step => (None, step::external_files(&file.content)),
        _ => return Vec::new(),
    };
    let kit = (spec.is_some() || !unread.is_empty()).then(|| Kit::open(known));
    let Some(Ok(kit)) = kit else { return Vec::new() };
    let mut lacking = spec.map(|spec| spec.lacking(&kit)).unwrap_or_default();
    let mut seen = BTreeSet::new();
    while let Some(path) = unread.pop() {
        if seen.insert(path.clone()) {
            match kit.find(&path).map(File::open) {
                Some(inner) => unread.extend(inner.iter().flat_map(|inner| step::external_files(&inner.content))),
                None => lacking.push(vec![path.replace('\\', "/"), file_name(&path).to_owned()]),
            }
        }
    }
    lacking.sort();
    lacking
}
