//! Turns a file's product structure into a tree of groups, each holding items and placed groups.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::index::Index;
use super::kind::Kind;
use super::record::{Read, Record};
use super::space::{Similarity, Space};
use super::structure::{Occurrence, Relationship, Structure, product_name};
use super::units::Units;
use crate::assembly::brep::Fault;

/// The deepest nesting of sub-assemblies. Real products have about ten levels.
pub(crate) const MAX_DEPTH: usize = 200;

/// A product, or a representation that stands alone. It may be placed many times.
#[derive(Default)]
pub(super) struct Group {
    pub name: String,
    pub items: Vec<Item>,
    pub children: Vec<Child>,
    /// Items and groups in all, once every placement is spelled out.
    pub size: u64,
    height: usize,
}

pub(super) struct Child {
    pub name: String,
    pub group: Rc<Group>,
    pub placement: Similarity,
}

/// A piece of geometry.
pub(super) struct Item {
    pub id: u64,
    pub name: String,
    pub units: Units,
    pub content: Content,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Content {
    Solid,
    /// Triangles, which are a solid if they close.
    Triangles,
    OpenShell,
    LooseSurfaces,
    /// Geometry that the file names but that is not there to be read.
    Unread(Fault),
}

/// The top groups of a file, in order, and the solids that none of them reaches.
pub(super) fn build(index: &Index) -> Read<(Vec<Rc<Group>>, Vec<u64>)> {
    let structure = Structure::read(index)?;
    let mut builder = Builder::new(index, &structure);
    let used: FxHashSet<u64> = structure.occurrences.values().flatten().map(|occurrence| occurrence.child).collect();
    let mut roots = Vec::new();
    for &product in &structure.products {
        // Building every product finds the cycles that no root leads to.
        let group = builder.group(product, 0)?;
        if !used.contains(&product) {
            roots.push(group);
        }
    }
    if builder.reached.is_empty() {
        for &shape in &structure.representation_order {
            let joined = builder.joined(&[shape], None);
            let first = !builder.visited.contains(&shape);
            if first && !joined.iter().any(|&shape| builder.is_placed(shape)) {
                roots.push(builder.group(shape, 0)?);
            }
        }
    }
    let strays: Vec<u64> = structure.solids.iter().copied().filter(|solid| !builder.reached.contains(solid)).collect();
    if structure.representations.is_empty() {
        let items: Vec<Item> = strays
            .iter()
            .map(|&id| Item { id, name: String::new(), units: Units::MILLIMETRES, content: Content::Solid })
            .collect();
        return Ok((vec![Rc::new(Group { size: items.len() as u64, items, ..Group::default() })], Vec::new()));
    }
    Ok((roots, strays))
}

struct Builder<'a> {
    index: &'a Index<'a>,
    structure: &'a Structure,
    /// The product that each representation describes.
    owners: FxHashMap<u64, u64>,
    /// Representations that share a frame.
    links: FxHashMap<u64, Vec<u64>>,
    /// Relationships that place one representation in another with no occurrence, by the outer one.
    inner: FxHashMap<u64, Vec<Relationship>>,
    placed_inside: FxHashSet<u64>,
    /// `None` while a group is being built.
    groups: FxHashMap<u64, Option<Rc<Group>>>,
    visited: FxHashSet<u64>,
    reached: FxHashSet<u64>,
}

impl<'a> Builder<'a> {
    fn new(index: &'a Index<'a>, structure: &'a Structure) -> Self {
        let shapes = structure
            .products
            .iter()
            .flat_map(|product| structure.shapes.get(product).into_iter().flatten().map(|&shape| (shape, *product)));
        let (links, inner, placed_inside, groups, visited, reached) = Default::default();
        let mut builder = Self {
            index,
            structure,
            owners: shapes.rev().collect(),
            links,
            inner,
            placed_inside,
            groups,
            visited,
            reached,
        };
        let of_occurrences: FxHashSet<&u64> = structure.placements.values().collect();
        for (_, relationship) in structure.relationships.iter().filter(|(id, _)| !of_occurrences.contains(id)) {
            let [first, second] = relationship.representations;
            if relationship.transform.is_none() {
                builder.links.entry(first).or_default().push(second);
                builder.links.entry(second).or_default().push(first);
            } else if structure.representations.contains_key(&second) {
                builder.inner.entry(second).or_default().push(*relationship);
                builder.placed_inside.insert(first);
            }
        }
        builder
    }

    fn is_placed(&self, shape: u64) -> bool {
        self.structure.mapped.contains(&shape) || self.placed_inside.contains(&shape)
    }

    /// These representations and all that share their frame, short of another product's.
    fn joined(&self, start: &[u64], product: Option<u64>) -> Vec<u64> {
        let mut seen = FxHashSet::default();
        let mut found: Vec<u64> = start.iter().copied().filter(|&shape| seen.insert(shape)).collect();
        let mut next = 0;
        while let Some(&shape) = found.get(next) {
            let linked = self.links.get(&shape).into_iter().flatten().copied();
            found.extend(linked.filter(|other| {
                self.owners.get(other).is_none_or(|owner| Some(*owner) == product) && seen.insert(*other)
            }));
            next += 1;
        }
        found
    }

    fn shapes_of(&self, product: u64) -> Vec<u64> {
        self.joined(self.structure.shapes.get(&product).map_or(&[], Vec::as_slice), Some(product))
    }

    fn space(&self, shape: u64) -> Space<'a> {
        Space {
            index: self.index,
            units: self.structure.representations.get(&shape).map_or(Units::MILLIMETRES, |shape| shape.units),
        }
    }

    /// The group of a product or a representation.
    fn group(&mut self, id: u64, depth: usize) -> Read<Rc<Group>> {
        let too_deep = || Fault::new(id, format!("is nested deeper than the limit of {MAX_DEPTH} levels"));
        let id =
            self.owners.get(&id).copied().filter(|owner| !matches!(self.groups.get(owner), Some(None))).unwrap_or(id);
        match self.groups.get(&id) {
            Some(Some(group)) => return Ok(group.clone()),
            Some(None) => return Err(Fault::new(id, "contains itself: the product tree has a cycle")),
            None if depth > MAX_DEPTH => return Err(too_deep()),
            None => self.groups.insert(id, None),
        };
        let mut group = Group::default();
        let mut shapes = match self.structure.representations.get(&id) {
            Some(shape) => {
                group.name.clone_from(&shape.name);
                self.joined(&[id], None)
            }
            None => {
                group.name = product_name(self.index, id).unwrap_or_default();
                self.shapes_of(id)
            }
        };
        let own_shapes = shapes.len();
        shapes.extend(self.structure.aspects.get(&id).into_iter().flatten());
        let mut seen = FxHashSet::default();
        for (position, &shape) in shapes.iter().enumerate() {
            let before = (group.items.len(), group.children.len());
            self.add_shape(&mut group, shape, &mut seen, depth)?;
            if position >= own_shapes {
                // A feature's faces repeat the solid's own.
                let added = group.items.split_off(before.0);
                group.children.truncate(before.1);
                group.items.extend(added.into_iter().filter(|item| item.content == Content::Solid));
            }
        }
        let mapped = group.children.len();
        for occurrence in self.structure.occurrences.get(&id).into_iter().flatten() {
            self.add_occurrence(&mut group, mapped, id, occurrence, depth)?;
        }
        // Triangles beside a B-rep are the same body again, for viewers.
        if group.items.iter().any(|item| item.content == Content::Solid) {
            group.items.retain(|item| item.content != Content::Triangles);
        }
        if let Some(file) =
            self.structure.external_files.get(&id).filter(|_| group.items.is_empty() && group.children.is_empty())
        {
            let content = Content::Unread(Fault::new(
                id,
                format!("keeps its geometry in another file, {file}, which was not supplied"),
            ));
            group.items.push(Item { id, name: String::new(), units: Units::MILLIMETRES, content });
            self.reached.insert(id);
        }
        group.size = group
            .children
            .iter()
            .fold(group.items.len() as u64 + 1, |size, child| size.saturating_add(child.group.size));
        group.height = group.children.iter().map(|child| child.group.height + 1).max().unwrap_or(0);
        if group.height > MAX_DEPTH {
            return Err(too_deep());
        }
        let group = Rc::new(group);
        self.groups.insert(id, Some(group.clone()));
        Ok(group)
    }

    fn add_shape(&mut self, group: &mut Group, shape: u64, seen: &mut FxHashSet<u64>, depth: usize) -> Read<()> {
        let Some(representation) = self.structure.representations.get(&shape) else { return Ok(()) };
        self.visited.insert(shape);
        for &id in representation.items.iter().filter(|&&id| seen.insert(id)) {
            self.add_item(group, id, self.space(shape), depth)?;
        }
        for relationship in self.inner.get(&shape).cloned().unwrap_or_default() {
            let placement = self.placement(&relationship, 0)?;
            group.children.push(Child {
                name: String::new(),
                group: self.group(relationship.representations[0], depth + 1)?,
                placement,
            });
        }
        Ok(())
    }

    fn add_item(&mut self, group: &mut Group, id: u64, space: Space, depth: usize) -> Read<()> {
        let mut push = |id, name: &str, content| {
            self.reached.insert(id);
            group.items.push(Item { id, name: name.to_owned(), units: space.units, content });
        };
        let whole = match self.index.record(id) {
            Ok(record) => record,
            Err(fault) => {
                push(id, "", Content::Unread(fault));
                return Ok(());
            }
        };
        if whole.complex && whole.part(&[Kind::Solid]).is_some() {
            push(id, "", Content::Solid);
        }
        if whole.complex || whole.kind == Kind::Frame {
            return Ok(());
        }
        let mut record = whole;
        let name = record.text()?;
        match record.kind {
            Kind::Solid | Kind::SolidWithVoids => push(id, &name, Content::Solid),
            Kind::TessellatedSolid | Kind::TessellatedShell | Kind::TriangulatedSet | Kind::StripSet => {
                push(id, &name, Content::Triangles)
            }
            Kind::ProceduralSolid => push(id, &name, Content::Unread(whole.unsupported("solid"))),
            Kind::SurfaceModel => {
                for shell in record.list(Record::reference)? {
                    match self.index.record(shell) {
                        Ok(record) => push(
                            shell,
                            &name,
                            if record.kind == Kind::ClosedShell { Content::Solid } else { Content::OpenShell },
                        ),
                        Err(fault) => push(shell, &name, Content::Unread(fault)),
                    }
                }
            }
            Kind::GeometricSet => {
                let members = record
                    .list(Record::optional_reference)?
                    .into_iter()
                    .flatten()
                    .filter_map(|id| self.index.record(id).ok());
                if members
                    .into_iter()
                    .any(|member| (Kind::OffsetSurface..=Kind::RationalSurface).contains(&member.kind))
                {
                    push(id, &name, Content::LooseSurfaces);
                }
            }
            Kind::Face => push(id, &name, Content::LooseSurfaces),
            Kind::SolidReplica if depth < MAX_DEPTH => {
                let (parent, placement) = (record.reference()?, space.placement(record.reference()?)?);
                let mut copy = Group::default();
                self.add_item(&mut copy, parent, space, depth + 1)?;
                copy.size = 2;
                group.children.push(Child { name, group: Rc::new(copy), placement });
            }
            Kind::SolidReplica => return Err(whole.fault("is a copy of itself")),
            Kind::MappedItem => {
                let mut map = self.index.record(record.reference()?)?;
                let (origin, shape) = (map.reference()?, self.index.record(map.reference()?)?.id);
                if self.structure.representations.contains_key(&shape) {
                    let placement =
                        space.placement(record.reference()?)?.after(&self.space(shape).placement(origin)?.inverse());
                    group.children.push(Child { name, group: self.group(shape, depth + 1)?, placement });
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// The first `mapped` children of the group come from its mapped items, which may place this occurrence too.
    fn add_occurrence(
        &mut self,
        group: &mut Group,
        mapped: usize,
        parent: u64,
        occurrence: &Occurrence,
        depth: usize,
    ) -> Read<()> {
        let child = self.group(occurrence.child, depth + 1)?;
        let relationship =
            self.structure.placements.get(&occurrence.id).and_then(|id| self.structure.relationships.get(id));
        let mut also_mapped = group.children[..mapped].iter().filter(|other| Rc::ptr_eq(&other.group, &child));
        let placement = if let Some(relationship) = relationship {
            let [first, second] = relationship.representations.map(|shape| self.owners.get(&shape).copied());
            let reversed =
                (first == Some(parent) || second == Some(occurrence.child)) && first != Some(occurrence.child);
            let placement = self.placement(relationship, usize::from(reversed))?;
            if also_mapped.any(|other| other.placement == placement) {
                return Ok(());
            }
            placement
        } else if also_mapped.next().is_some() {
            return Ok(());
        } else {
            // The occurrence may have a shape of its own, which maps the product's.
            let mut own = Group::default();
            for shape in self.shapes_of(occurrence.id) {
                self.add_shape(&mut own, shape, &mut FxHashSet::default(), depth)?;
            }
            own.children.first().map_or(Similarity::IDENTITY, |child| child.placement)
        };
        group.children.push(Child { name: occurrence.name.clone(), group: child, placement });
        Ok(())
    }

    /// How the relationship's representation number `inner` lies in the other.
    fn placement(&self, relationship: &Relationship, inner: usize) -> Read<Similarity> {
        let Some(transform) = relationship.transform else { return Ok(Similarity::IDENTITY) };
        let (shapes, mut record) = (relationship.representations, self.index.record(transform)?);
        let forward = if record.kind == Kind::ItemTransform {
            let mut items = [record.skip(2)?.reference()?, record.reference()?];
            let lists = |shape: usize, item: usize| self.structure.lists(shapes[shape], items[item]);
            // Some exporters give the two placements in the other order than the two representations.
            if !(lists(0, 0) && lists(1, 1)) && lists(0, 1) && lists(1, 0) {
                items.reverse();
            }
            self.space(shapes[1]).placement(items[1])?.after(&self.space(shapes[0]).placement(items[0])?.inverse())
        } else {
            self.space(shapes[1]).placement(transform)?
        };
        Ok(if inner == 0 { forward } else { forward.inverse() })
    }
}
