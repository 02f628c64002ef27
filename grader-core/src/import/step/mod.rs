//! Reads STEP files (ISO 10303-21, in the schemas AP203, AP214 and AP242) into solids and their placements.
//!
//! The text is indexed once, and a record is parsed only when a placed solid leads to it. A fault inside a solid stays
//! with that solid; one in the product tree, which could hide any number of parts, refuses the file.

mod colours;
mod curves;
mod index;
mod kind;
mod lexer;
mod record;
mod space;
mod splines;
mod string;
mod structure;
mod surfaces;
mod tessellated;
mod topology;
mod tree;
mod units;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use self::colours::Colours;
use self::index::Index;
pub(crate) use self::index::is_step;
use self::space::{Similarity, Space};
use self::tree::{Content, Group, Item};
use super::File;
use super::cad::{CadModel, CadPart, MAX_PLACEMENTS, Role};
use crate::Error;
use crate::brep::{Brep, Catalogue, Fault, Fingerprint};
use crate::geometry::Rigid;

/// Solids are read this many at a time, so that the copies in a flattened export never pile up in memory.
const BATCH: usize = 32;

/// Reads a STEP file, enlarged by `scale`.
pub(crate) fn read(file: &File, scale: f64) -> Result<CadModel, Error> {
    if !is_step(&file.content) {
        return Err(file.error(format!("this is not a STEP file: {}", super::describe(&file.content))));
    }
    let index = Index::new(&file.content).map_err(|cause| file.error(cause))?;
    let (roots, strays) = tree::build(&index).map_err(|fault| file.error(fault))?;
    if roots.iter().fold(0u64, |size, root| size.saturating_add(root.size)) > 4 * MAX_PLACEMENTS as u64 {
        return Err(file.error(super::cad::too_many_placements()));
    }
    let mut placed = Vec::new();
    for (root, group) in roots.iter().filter(|root| root.size > 1).enumerate() {
        place(group, Similarity { scale, ..Similarity::IDENTITY }, "", root == 0, &mut placed);
    }
    if placed.len() > MAX_PLACEMENTS {
        return Err(file.error(super::cad::too_many_placements()));
    }

    // Each item is read once for each size at which it is placed.
    let (mut slots, mut definitions) = (FxHashMap::default(), Vec::new());
    let mut slot_of = |part: &Placed| {
        let units = part.item.units.scaled(part.placement.scale);
        *slots.entry((part.item.id, units.length.to_bits())).or_insert_with(|| {
            definitions.push((part.item.id, units, part.item.content.clone()));
            definitions.len() - 1
        })
    };
    let slots: Vec<usize> = placed.iter().map(&mut slot_of).collect();
    let (colours, mut catalogue, mut read) = (Colours::new(&index), Catalogue::default(), Vec::new());
    for batch in definitions.chunks(BATCH) {
        let solids = batch.par_iter().map(|(id, units, content)| {
            let brep = match content {
                Content::Unread(fault) => Brep::unread(fault.clone()),
                Content::LooseSurfaces => Brep::default(),
                _ => topology::read_solid(Space { index: &index, units: *units }, *id),
            };
            let inner = brep.shells.iter().map(|shell| shell.entity).chain(brep.faces.iter().map(|face| face.entity));
            (colours.of([*id].into_iter().chain(inner)), Fingerprint::of(&brep), brep)
        });
        read.extend(
            solids
                .collect::<Vec<_>>()
                .into_iter()
                .map(|(colour, fingerprint, brep)| (colour, catalogue.add(brep, fingerprint))),
        );
    }

    let part = |(placed, slot): (Placed, usize)| {
        let (colour, (shape, within)) = read[slot];
        let role = match placed.item.content {
            Content::Solid => Role::Solid,
            Content::Triangles => Role::SolidIfClosed,
            Content::OpenShell | Content::LooseSurfaces => Role::Surface,
            Content::Unread(_) => Role::Absent,
        };
        let placement = placed.placement.motion.after(&within);
        CadPart {
            name: placed.name.to_owned(),
            entity: placed.item.id,
            shape,
            placement,
            colour,
            role,
            in_first_root: placed.in_first_root,
        }
    };
    let mut parts: Vec<CadPart> = placed.into_iter().zip(slots).map(part).collect();
    for entity in strays {
        let brep = Brep::unread(Fault::new(entity, "is a solid that belongs to no product, so it has no place"));
        let (fingerprint, name) =
            (Fingerprint::of(&brep), index.record(entity).and_then(|mut solid| solid.text()).unwrap_or_default());
        let shape = catalogue.add(brep, fingerprint).0;
        parts.push(CadPart {
            name,
            entity,
            shape,
            placement: Rigid::IDENTITY,
            colour: None,
            role: Role::Absent,
            in_first_root: false,
        });
    }
    Ok(CadModel { catalogue, parts })
}

struct Placed<'a> {
    item: &'a Item,
    name: &'a str,
    placement: Similarity,
    in_first_root: bool,
}

/// Spells out every placement in a group, depth first.
fn place<'a>(
    group: &'a Group,
    placement: Similarity,
    outer_name: &'a str,
    in_first_root: bool,
    placed: &mut Vec<Placed<'a>>,
) {
    let name = if is_telling(&group.name) { &group.name } else { outer_name };
    for child in &group.children {
        let outer_name = if is_telling(&child.name) { &child.name } else { name };
        place(&child.group, placement.after(&child.placement), outer_name, in_first_root, placed);
    }
    for item in &group.items {
        // The bodies of one product are told apart by their own names.
        let own = is_telling(&item.name) && (name.is_empty() || group.items.len() > 1);
        placed.push(Placed { item, name: if own { &item.name } else { name }, placement, in_first_root });
    }
}

/// Whether a person chose this name, as opposed to an exporter filling the field.
fn is_telling(name: &str) -> bool {
    let name = name.trim().to_ascii_lowercase();
    let is_uuid = name.len() >= 36 && name.bytes().take(36).all(|byte| byte.is_ascii_hexdigit() || byte == b'-');
    let stock = ["", "none", "solid", "compound", "shell", "assembly"].contains(&name.as_str());
    !(stock || is_uuid || ["open cascade step translator", "=>", "nauo"].iter().any(|prefix| name.starts_with(prefix)))
}
