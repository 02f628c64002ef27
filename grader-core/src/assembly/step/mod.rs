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

use rustc_hash::FxHashMap;

use self::colours::Colours;
use self::index::Index;
use self::space::{Similarity, Space};
use self::tree::{Content, Group, Item};
use self::units::Units;
use super::cad::{CadModel, CadPart, MAX_PLACEMENTS, Role, too_many_placements};
use crate::Error;
use crate::assembly::brep::{Brep, Catalogue, Fault, Fingerprint};
use crate::geometry::Rigid;
use crate::input::{File, describe, is_step};
use crate::threads;

/// Solids are read this many at a time, so that the copies in a flattened export never pile up in memory.
const BATCH: usize = 32;

/// Reads a STEP file, enlarged by `scale`.
pub(crate) fn read(file: &File, scale: f64) -> Result<CadModel, Error> {
    if !is_step(&file.content) {
        return Err(file.error(format!("this is not a STEP file: {}", describe(&file.content))));
    }
    let index = Index::new(&file.content).map_err(|cause| file.error(cause))?;
    let (roots, strays) = tree::build(&index).map_err(|fault| file.error(fault))?;
    if roots.iter().fold(0u64, |size, root| size.saturating_add(root.size)) > 4 * MAX_PLACEMENTS as u64 {
        return Err(file.error(too_many_placements()));
    }
    let mut placed = Vec::new();
    for (root, group) in roots.iter().filter(|root| root.size > 1).enumerate() {
        place(group, Similarity { scale, ..Similarity::IDENTITY }, "", root == 0, &mut placed);
    }

    // Each item is read once for each size at which it is placed.
    let (mut slots, mut definitions) = (FxHashMap::default(), Vec::new());
    let mut slots_in_order = Vec::with_capacity(placed.len());
    for part in &placed {
        let units = part.item.units.scaled(part.placement.scale);
        let slot = *slots.entry((part.item.id, units.length.to_bits())).or_insert_with(|| {
            definitions.push((part.item, units));
            definitions.len() - 1
        });
        slots_in_order.push(slot);
    }
    let mut catalogue = Catalogue::default();
    let bodies = read_all(&index, &definitions, &mut catalogue);

    let mut parts = Vec::with_capacity(placed.len());
    for (Placed { item, name, placement, in_first_root }, slot) in placed.into_iter().zip(slots_in_order) {
        let role = match item.content {
            Content::Solid => Role::Solid,
            Content::Triangles => Role::SolidIfClosed,
            Content::OpenShell | Content::LooseSurfaces => Role::Surface,
            Content::Unread(_) => Role::Absent,
        };
        for &Body { colour, shape, within } in &bodies[slot] {
            let placement = placement.motion.after(&within);
            parts.push(CadPart {
                name: name.to_owned(),
                entity: item.id,
                shape,
                placement,
                colour,
                role,
                in_first_root,
            });
        }
        if parts.len() > MAX_PLACEMENTS {
            return Err(file.error(too_many_placements()));
        }
    }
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

/// One solid of an item, as a copy of one in the catalogue.
struct Body {
    colour: Option<[u8; 3]>,
    shape: usize,
    /// From that one's frame to the item's.
    within: Rigid,
}

/// Reads items side by side, and files their solids in order.
fn read_all(index: &Index, items: &[(&Item, Units)], catalogue: &mut Catalogue) -> Vec<Vec<Body>> {
    let (colours, mut bodies) = (Colours::new(index), Vec::new());
    for batch in items.chunks(BATCH) {
        let read_item = |&(item, units): &(&Item, Units)| {
            let space = Space { index, units };
            let breps = match &item.content {
                Content::Unread(fault) => vec![Brep::unread(fault.clone())],
                Content::LooseSurfaces => vec![Brep::default()],
                // A sheet is no part. Its edges say where it is, and its faces need no mesh.
                Content::OpenShell => {
                    vec![Brep { faces: Vec::new(), shells: Vec::new(), ..topology::read_solid(space, item.id) }]
                }
                Content::Solid | Content::Triangles => topology::read_bodies(space, item.id),
            };
            let look_up = |brep: Brep| {
                let inner =
                    brep.shells.iter().map(|shell| shell.entity).chain(brep.faces.iter().map(|face| face.entity));
                let (colour, print) = (colours.of([item.id].into_iter().chain(inner)), Fingerprint::of(&brep));
                // A copy of a solid from an earlier batch is dropped at once, while its memory is still in the cache.
                (colour, catalogue.register.find(&print).ok_or((brep, print)))
            };
            breps.into_iter().map(look_up).collect::<Vec<_>>()
        };
        for solids in threads::map(batch, read_item) {
            let filed = solids
                .into_iter()
                .map(|(colour, found)| (colour, found.unwrap_or_else(|(brep, print)| catalogue.add(brep, print))));
            bodies.push(filed.map(|(colour, (shape, within))| Body { colour, shape, within }).collect());
        }
    }
    bodies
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
