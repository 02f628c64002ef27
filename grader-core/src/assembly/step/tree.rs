//! Turns a file's product structure into a tree of groups. Whatever a shape lists is in the tree, if only as unread.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::group::{Child, Content, Group, Item};
use super::index::Index;
use super::kind::{ItemKind, Kind};
use super::record::{Read, Record};
use super::space::{Similarity, Space};
use super::structure::{Occurrence, Relationship, Structure, product_name};
use super::units::Units;
use super::{topology, twins};
use crate::assembly::brep::Fault;

/// The deepest nesting of sub-assemblies. Real products have about ten levels.
pub(crate) const MAX_DEPTH: usize = 200;
/// The most members of all sets together, counted each time that a set is listed.
const MAX_SET_MEMBERS: usize = 5_000_000;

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
    if let Some(&first) = strays.first().filter(|_| structure.representations.is_empty()) {
        let (mut bare, space) = (Group::default(), Space { index, units: Units::of_file(index, first)? });
        strays.iter().try_for_each(|&id| builder.add_item(&mut bare, id, space, 0))?;
        twins::remove(index, &mut bare.items);
        return Ok((vec![bare.finished()], Vec::new()));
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
    members_left: usize,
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
            members_left: MAX_SET_MEMBERS,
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
        let shapes = match self.structure.representations.get(&id) {
            Some(shape) => {
                group.name.clone_from(&shape.name);
                self.joined(&[id], None)
            }
            None => {
                group.name = product_name(self.index, id).unwrap_or_default();
                self.shapes_of(id)
            }
        };
        let mut seen = FxHashSet::default();
        for shape in shapes {
            self.add_shape(&mut group, shape, &mut seen, depth)?;
        }
        let mut features = Group::default();
        for &shape in self.structure.aspects.get(&id).into_iter().flatten() {
            self.add_shape(&mut features, shape, &mut seen, depth)?;
        }
        // A feature's faces repeat the solid's own, or mark a place on it.
        features.items.retain(|item| !matches!(item.content, Content::OpenShell | Content::LooseSurfaces));
        group.items.extend(features.items);
        group.children.extend(features.children);
        let mapped = group.children.len();
        for occurrence in self.structure.occurrences.get(&id).into_iter().flatten() {
            self.add_occurrence(&mut group, mapped, id, occurrence, depth)?;
        }
        twins::remove(self.index, &mut group.items);
        if let Some(file) =
            self.structure.external_files.get(&id).filter(|_| group.items.is_empty() && group.children.is_empty())
        {
            let content = Content::External(file.clone());
            group.items.push(Item { id, name: String::new(), units: Units::MILLIMETRES, content });
            self.reached.insert(id);
        }
        let group = group.finished();
        if group.height > MAX_DEPTH {
            return Err(too_deep());
        }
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
        let mut push = |name: String, content| {
            self.reached.insert(id);
            group.items.push(Item { id, name, units: space.units, content });
            Ok(())
        };
        let whole = match self.index.record(id) {
            Ok(record) => record,
            Err(fault) => return push(String::new(), Content::Unread(fault)),
        };
        let kind = whole.parts().map(|part| part.kind.as_item()).max().unwrap_or(ItemKind::Unknown);
        let mut record = whole;
        let name = if whole.complex { String::new() } else { record.text()? };
        match kind {
            ItemKind::Bodiless => Ok(()),
            ItemKind::Surface => push(name, Content::LooseSurfaces),
            ItemKind::Solid => push(name, Content::Solid),
            ItemKind::Triangles => push(name, Content::Triangles),
            ItemKind::Shell if whole.kind == Kind::ClosedShell || topology::closes(space, id) => {
                push(name, Content::Solid)
            }
            ItemKind::Shell => push(name, Content::OpenShell),
            ItemKind::Unknown if whole.is_annotation() => Ok(()),
            ItemKind::Unknown => push(name, Content::Unread(whole.unsupported("shape"))),
            _ if whole.complex => push(name, Content::Unread(whole.unsupported("shape"))),
            _ if depth > MAX_DEPTH => Err(whole.fault("contains itself")),
            ItemKind::Set => self.add_members(group, record, name, space, depth),
            ItemKind::Replica => {
                let (parent, placement) = (record.reference()?, space.placement(record.reference()?)?);
                let mut copy = Group::default();
                self.add_item(&mut copy, parent, space, depth + 1)?;
                group.children.push(Child { name, group: copy.finished(), placement });
                Ok(())
            }
            ItemKind::Mapped => {
                let mut map = self.index.record(record.reference()?)?;
                let (origin, shape) = (map.reference()?, map.reference()?);
                if !self.structure.representations.contains_key(&shape) {
                    return push(name, Content::Unread(whole.fault("is a mapped item in a place where none is read")));
                }
                let placement =
                    space.placement(record.reference()?)?.after(&self.space(shape).placement(origin)?.inverse());
                group.children.push(Child { name, group: self.group(shape, depth + 1)?, placement });
                Ok(())
            }
        }
    }

    /// Adds the members of a set, under its name. Its loose surfaces count as one.
    fn add_members(
        &mut self,
        group: &mut Group,
        mut set: Record,
        name: String,
        space: Space,
        depth: usize,
    ) -> Read<()> {
        let mut members = Group::default();
        for member in set.list(Record::optional_reference)?.into_iter().flatten() {
            // Sets that each list the next one twice would double the work at every level.
            self.members_left = self
                .members_left
                .checked_sub(1)
                .ok_or_else(|| set.fault("is among sets that list one another too often"))?;
            self.add_item(&mut members, member, space, depth + 1)?;
        }
        let (loose, bodies): (Vec<_>, Vec<_>) =
            members.items.into_iter().partition(|item| item.content == Content::LooseSurfaces);
        let loose = loose.into_iter().next().map(|first| Item { id: set.id, ..first });
        group.items.extend(bodies.into_iter().chain(loose).map(|item| Item { name: name.clone(), ..item }));
        group.children.extend(members.children);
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
            let maps_it = own.children.iter().position(|other| other.group.holds_the_same_as(&child));
            let placement = maps_it.map_or(Similarity::IDENTITY, |at| own.children.remove(at).placement);
            group.items.extend(own.items);
            group.children.extend(own.children);
            placement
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
