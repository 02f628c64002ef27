//! Reads STEP files (ISO 10303-21, in the schemas AP203, AP214 and AP242) into solids and their placements.
//!
//! The text is indexed once, and a record is parsed only when a placed solid leads to it. A fault inside a solid stays
//! with that solid; one in the product tree, which could hide any number of parts, refuses the file.

mod colours;
mod curves;
mod group;
mod index;
mod kind;
mod lexer;
mod placed;
mod record;
mod space;
mod splines;
mod string;
mod structure;
mod surfaces;
mod tessellated;
mod topology;
mod tree;
mod twins;
mod units;

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use self::colours::Colours;
use self::group::{Content, Item};
use self::index::Index;
use self::placed::{Placed, spell_out};
use self::space::Space;
use self::units::Units;
use super::cad::{CadModel, CadPart, Graft, MAX_PLACEMENTS, Role, too_many_placements};
use crate::Error;
use crate::assembly::brep::{Brep, Catalogue, Fault, Fingerprint};
use crate::geometry::Rigid;
use crate::input::{File, Input, Kit, describe, is_step};
use crate::threads;

/// Solids are read this many at a time, so that the copies in a flattened export never pile up in memory.
const BATCH: usize = 32;

/// The most files in a chain of which each holds a sub-assembly of the one before.
const MAX_FILE_DEPTH: usize = 32;

/// Reads a STEP file, enlarged by `scale`. Parts that it keeps in other files are sought in `kit`.
pub(crate) fn read(file: &File, kit: &Kit, scale: f64) -> Result<CadModel, Error> {
    let mut reader = Reader { kit, model: CadModel::default(), external: FxHashMap::default() };
    let parts = reader.parts(file, scale, 0)?;
    Ok(CadModel { parts, ..reader.model })
}

/// The names of the files in which a STEP file keeps parts.
pub(crate) fn external_files(content: &[u8]) -> Vec<String> {
    // Searching is several times as fast as indexing, and hardly any file has one.
    let index = memchr::memmem::find(content, b"DOCUMENT_FILE").and_then(|_| Index::new(content).ok());
    let structure = index.and_then(|index| structure::Structure::read(&index).ok());
    structure.into_iter().flat_map(|structure| structure.external_files.into_values()).collect()
}

/// Reads a file, and those that it names, into one catalogue.
struct Reader<'a> {
    kit: &'a Kit<'a>,
    model: CadModel,
    /// The parts of each other file, by its name and the bits of its scale.
    external: FxHashMap<(&'a str, u64), Rc<[CadPart]>>,
}

impl<'a> Reader<'a> {
    fn external(&mut self, input: Input<'a>, scale: f64, depth: usize) -> Result<Rc<[CadPart]>, Error> {
        if depth > MAX_FILE_DEPTH {
            return Err(Error::new(
                input.name,
                format!("it names itself, or is in a chain of more than {MAX_FILE_DEPTH} files"),
            ));
        }
        let key = (input.name, scale.to_bits());
        if !self.external.contains_key(&key) {
            let parts = self.parts(&File::open(input)?, scale, depth)?;
            if parts.is_empty() {
                return Err(Error::new(input.name, "it holds no solids"));
            }
            self.external.insert(key, parts.into());
        }
        Ok(self.external[&key].clone())
    }

    fn parts(&mut self, file: &File, scale: f64, depth: usize) -> Result<Vec<CadPart>, Error> {
        if !is_step(&file.content) {
            return Err(file.error(format!("this is not a STEP file: {}", describe(&file.content))));
        }
        let index = Index::new(&file.content).map_err(|cause| file.error(cause))?;
        let (roots, strays) = tree::build(&index).map_err(|fault| file.error(fault))?;
        if roots.iter().fold(0u64, |size, root| size.saturating_add(root.size)) > 4 * MAX_PLACEMENTS as u64 {
            return Err(file.error(too_many_placements()));
        }
        let placed = spell_out(&roots, scale);

        let source = |item: &Item| match &item.content {
            Content::External(name) => self.kit.find(name),
            _ => None,
        };
        let sources: Vec<_> = placed.iter().map(|part| source(part.item)).collect();

        // Each item is read once for each size at which it is placed.
        let definition = |part: &Placed| (part.item.id, part.item.units.scaled(part.placement.scale).length.to_bits());
        let mut definitions = IndexMap::new();
        for (part, _) in placed.iter().zip(&sources).filter(|(_, source)| source.is_none()) {
            definitions.entry(definition(part)).or_insert((part.item, part.item.units.scaled(part.placement.scale)));
        }
        let bodies = read_all(&index, &Vec::from_iter(definitions.values().copied()), &mut self.model.catalogue);

        let mut parts = Vec::with_capacity(placed.len());
        for (part, source) in placed.iter().zip(sources) {
            match source {
                Some(source) => {
                    let inner = self.external(source, part.placement.scale, depth + 1)?;
                    let mut graft = Graft::onto(part.occurrence.clone());
                    parts.extend(inner.iter().map(|own| part.holding(own, inner.len() == 1, &mut graft)));
                }
                None => {
                    let slot = definitions.get_index_of(&definition(part)).expect("it was read");
                    parts.extend(bodies[slot].iter().map(|body| part.of(body)));
                }
            }
            if parts.len() > MAX_PLACEMENTS {
                return Err(file.error(too_many_placements()));
            }
        }
        parts.extend(strays.into_iter().map(|entity| stray(&index, entity, &mut self.model.catalogue)));
        Ok(parts)
    }
}

/// A solid that no product reaches.
fn stray(index: &Index, entity: u64, catalogue: &mut Catalogue) -> CadPart {
    let brep = Brep::unread(Fault::new(entity, "is a solid that belongs to no product, so it has no place"));
    let fingerprint = Fingerprint::of(&brep);
    CadPart {
        name: index.record(entity).and_then(|mut solid| solid.text()).unwrap_or_default(),
        occurrence: None,
        entity,
        shape: catalogue.add(brep, fingerprint).0,
        placement: Rigid::IDENTITY,
        colour: None,
        role: Role::Absent,
        in_first_root: false,
    }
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
                Content::External(file) => {
                    let problem =
                        format!("keeps its geometry in another file, {file}, which was not found; give it in the kit");
                    vec![Brep::unread(Fault::new(item.id, problem))]
                }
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

impl Placed<'_> {
    /// The part that one of its item's solids makes.
    fn of(&self, body: &Body) -> CadPart {
        let role = match self.item.content {
            Content::Solid => Role::Solid,
            Content::Triangles => Role::SolidIfClosed,
            Content::OpenShell | Content::LooseSurfaces => Role::Surface,
            Content::External(_) | Content::Unread(_) => Role::Absent,
        };
        CadPart {
            name: self.name.clone(),
            occurrence: self.occurrence.clone(),
            entity: self.item.id,
            shape: body.shape,
            placement: self.placement.motion.after(&body.within),
            colour: body.colour,
            role,
            in_first_root: self.in_first_root,
        }
    }

    /// A part of the file that its item names, in its place here.
    fn holding(&self, inner: &CadPart, is_alone: bool, graft: &mut Graft) -> CadPart {
        CadPart {
            name: if inner.name.is_empty() || is_alone && !self.name.is_empty() { &self.name } else { &inner.name }
                .clone(),
            occurrence: graft.copy(inner.occurrence.as_ref()),
            placement: self.placement.motion.after(&inner.placement),
            in_first_root: self.in_first_root,
            ..inner.clone()
        }
    }
}
