//! Gathers what a file says about its products and representations, as it stands. `tree` makes sense of it.

use std::collections::BTreeMap;
use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};

use super::index::Index;
use super::kind::Kind;
use super::record::{Read, Record};
use super::units::Units;

/// A set of geometric items with their units.
pub(super) struct Representation {
    pub name: String,
    pub items: Vec<u64>,
    pub units: Units,
}

/// One use of a product inside another.
pub(super) struct Occurrence {
    pub id: u64,
    pub name: String,
    pub child: u64,
}

/// A link between two representations, and the record that says how one lies in the other.
#[derive(Clone, Copy)]
pub(super) struct Relationship {
    pub representations: [u64; 2],
    pub transform: Option<u64>,
}

/// The product structure of a file. Everything is keyed by record id, and lists are in file order.
#[derive(Default)]
pub(super) struct Structure {
    pub products: Vec<u64>,
    pub representation_order: Vec<u64>,
    pub representations: FxHashMap<u64, Representation>,
    /// The representations of each product, and of the occurrences that have their own.
    pub shapes: FxHashMap<u64, Vec<u64>>,
    /// The representations of features of each product's shape.
    pub aspects: FxHashMap<u64, Vec<u64>>,
    /// The occurrences inside each product.
    pub occurrences: FxHashMap<u64, Vec<Occurrence>>,
    pub relationships: BTreeMap<u64, Relationship>,
    /// The relationship that places each occurrence.
    pub placements: FxHashMap<u64, u64>,
    /// The name of the file that holds each product's geometry, where that is another file.
    pub external_files: FxHashMap<u64, String>,
    pub solids: Vec<u64>,
    /// The representations that a mapped item of a shape places.
    pub mapped: FxHashSet<u64>,
    /// Each representation with each of its items.
    members: FxHashSet<(u64, u64)>,
    /// The units of each context, and of representations that have none.
    contexts: FxHashMap<Option<u64>, Units>,
    /// The records that others use as representations, and that may not have been read as such yet.
    named: Vec<u64>,
    /// Each product with a document that it refers to.
    documented: Vec<(u64, u64)>,
    /// The version of a product that each document is managed as.
    managed_as: FxHashMap<u64, u64>,
    /// The definition of each version that has files.
    with_files: FxHashMap<u64, u64>,
}

impl Structure {
    pub fn read(index: &Index) -> Read<Self> {
        let mut structure = Self::default();
        for &id in &index.listed {
            structure.add(index, index.record(id)?)?;
        }
        while let Some(id) = structure.named.pop() {
            if !structure.representations.contains_key(&id) {
                structure.add_unknown(index, index.record(id)?);
            }
        }
        structure.follow_managed_documents();
        Ok(structure)
    }

    /// AP242 may manage a document as a product of its own, which holds the file and is no part of the assembly.
    fn follow_managed_documents(&mut self) {
        let mut holders = FxHashSet::default();
        for (product, document) in std::mem::take(&mut self.documented) {
            let holder = self.managed_as.get(&document).and_then(|version| self.with_files.get(version));
            if let Some(&holder) = holder.filter(|holder| **holder != product) {
                self.external_files.insert(product, self.external_files[&holder].clone());
                holders.insert(holder);
            }
        }
        self.products.retain(|product| !holders.contains(product));
    }

    /// A representation of a type that the reader does not know may still list geometry.
    fn add_unknown(&mut self, index: &Index, whole: Record) {
        let is_read = !whole.is_annotation()
            && self.add_representation(index, whole.part(&[Kind::Supertype]).unwrap_or(whole)).is_ok();
        if !is_read {
            // As an item of itself, it is passed over or reported as any other would be.
            let itself = Representation { name: String::new(), items: vec![whole.id], units: Units::MILLIMETRES };
            self.representations.insert(whole.id, itself);
        }
    }

    fn add_representation(&mut self, index: &Index, mut record: Record) -> Read<()> {
        let name = record.text()?;
        let items: Vec<u64> = record.list(Record::optional_reference)?.into_iter().flatten().collect();
        let context = record.optional_reference()?;
        let units = match self.contexts.entry(context) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(new) => *new.insert(match context {
                Some(context) => Units::of_context(index, context)?,
                None => Units::of_file(index, record.id)?,
            }),
        };
        for mut item in items.iter().filter_map(|&id| index.record(id).ok()) {
            if item.kind == Kind::MappedItem && !item.complex {
                let mapped = index.record(item.skip(1)?.reference()?)?.skip(1)?.reference()?;
                self.mapped.insert(mapped);
                self.named.push(mapped);
            }
        }
        self.members.extend(items.iter().map(|&item| (record.id, item)));
        self.representations.insert(record.id, Representation { name, items, units });
        Ok(())
    }

    /// Whether a representation has this item.
    pub fn lists(&self, representation: u64, item: u64) -> bool {
        self.members.contains(&(representation, item))
    }

    fn add(&mut self, index: &Index, mut record: Record) -> Read<()> {
        let (id, whole) = (record.id, record);
        if whole.complex {
            let has = |kind| whole.part(&[kind]);
            let carrier = [
                (Kind::Relationship, Kind::ShapeRelationship),
                (Kind::Relationship, Kind::Transformed),
                (Kind::Supertype, Kind::Representation),
                (Kind::ProductRelationship, Kind::Occurrence),
                (Kind::Solid, Kind::Solid),
            ];
            let Some((part, kind)) =
                carrier.into_iter().find_map(|(holder, kind)| has(kind).and(has(holder)).zip(Some(kind)))
            else {
                return Ok(());
            };
            record = part;
            record.kind = if kind == Kind::Transformed { Kind::ShapeRelationship } else { kind };
        }
        match record.kind {
            Kind::Solid | Kind::SolidWithVoids | Kind::TessellatedSolid | Kind::ProceduralSolid => self.solids.push(id),
            Kind::Product => self.products.push(id),
            Kind::Representation => {
                self.add_representation(index, record)?;
                self.representation_order.push(id);
            }
            Kind::Occurrence => {
                let (name, parent, child) =
                    (record.skip(1)?.text()?, record.skip(1)?.reference()?, record.reference()?);
                index.record(parent).and(index.record(child))?;
                self.occurrences.entry(parent).or_default().push(Occurrence { id, name, child });
            }
            Kind::ShapeDefinition => {
                let (Some(definition), Some(representation)) =
                    (record.optional_reference()?, record.optional_reference()?)
                else {
                    return Ok(());
                };
                self.named.push(representation);
                match subject(index, definition)? {
                    Some(mut aspect) if aspect.kind == Kind::ShapeAspect => {
                        if let Some(product) = subject(index, aspect.skip(2)?.reference()?)? {
                            self.aspects.entry(product.id).or_default().push(representation);
                        }
                    }
                    Some(owner) => self.shapes.entry(owner.id).or_default().push(representation),
                    None => {}
                }
            }
            Kind::OccurrenceShape => {
                let relationship = index.record(record.reference()?)?.id;
                if let Some(occurrence) = subject(index, record.reference()?)? {
                    self.placements.insert(occurrence.id, relationship);
                }
            }
            Kind::ShapeRelationship => {
                if let (Some(first), Some(second)) =
                    (record.skip(2)?.optional_reference()?, record.optional_reference()?)
                {
                    self.named.extend([first, second]);
                    let transform = whole.part(&[Kind::Transformed]).map(|mut part| part.reference()).transpose()?;
                    self.relationships.insert(id, Relationship { representations: [first, second], transform });
                }
            }
            Kind::DocumentReference => {
                if let Ok(mut document) = index.record(record.reference()?) {
                    let products = record.skip(1)?.list(Record::reference)?.into_iter();
                    if document.kind == Kind::DocumentFile {
                        let name = document.text()?;
                        self.external_files.extend(products.map(|product| (product, name.clone())));
                    } else {
                        self.documented.extend(products.map(|product| (product, document.id)));
                    }
                }
            }
            Kind::DocumentEquivalence => {
                self.managed_as.insert(record.skip(2)?.reference()?, record.reference()?);
            }
            // These count where a shape lists them, or give it a colour.
            Kind::MappedItem | Kind::StyledItem => {}
            // Supertypes that stand alone describe properties, and not shapes.
            Kind::Supertype | Kind::ProductRelationship | Kind::Relationship => {}
            other => debug_assert!(!other.is_listed(false), "{other:?} is listed and not read"),
        }
        // AP203 lists a product's documents after its four inherited parameters.
        if record.kind == Kind::Product
            && !record.skip(4)?.at_end()
            && let Some(mut file) = record.list(Record::reference)?.first().and_then(|&file| index.record(file).ok())
        {
            self.external_files.insert(id, file.text()?);
            self.with_files.insert(index.record(id)?.skip(2)?.reference()?, id);
        }
        Ok(())
    }
}

/// What a shape or property is the shape or property of.
fn subject<'a>(index: &Index<'a>, definition: u64) -> Read<Option<Record<'a>>> {
    let mut record = index.record(definition)?;
    if record.kind != Kind::ProductShape || record.complex {
        return Ok(None);
    }
    record.skip(2)?.optional_reference()?.map(|id| index.record(id)).transpose()
}

/// A product's name, or failing that its part number.
pub(super) fn product_name(index: &Index, definition: u64) -> Read<String> {
    let formation = index.record(definition)?.skip(2)?.reference()?;
    let mut product = index.record(index.record(formation)?.skip(2)?.reference()?)?;
    let (number, name) = (product.text()?, product.text()?);
    Ok(if name.trim().is_empty() { number } else { name })
}
