//! Turns glTF accessors into a snapshot's attributes.

use std::ops::Range;

use gltf::json::accessor::{ComponentType, sparse::Sparse};
use gltf::json::validation::Checked;
use gltf::json::{Accessor, Index, Root, buffer::View};
use rustc_hash::FxHashMap;

use super::buffers::{Buffers, MAX_ADDED_BYTES, TOO_LARGE};
use super::document::{damaged, entry};
use crate::object::import::snapshot::{Array, Attribute, Call};
use crate::object::import::values::{Items, Tree};

/// The snapshot that is being made of a file.
pub struct Store<'a> {
    pub root: &'a Root,
    pub call: Call,
    pub data: Vec<u8>,
    views: Vec<Option<Range<usize>>>,
    /// How many more numbers may be computed.
    room: usize,
    known: FxHashMap<usize, Attribute>,
}

/// Where and how some items lie in a view.
struct Layout {
    view: Index<View>,
    offset: u64,
    component: ComponentType,
    size: usize,
    count: u64,
    normalized: bool,
}

impl<'a> Store<'a> {
    pub fn new(root: &'a Root, Buffers { data, views }: Buffers) -> Self {
        let call = Call { returned: "Group".to_owned(), group: true, ..Call::default() };
        Self { root, call, data, views, room: MAX_ADDED_BYTES / size_of::<f64>(), known: FxHashMap::default() }
    }

    pub fn items(&self, attribute: Option<Attribute>) -> Option<Items<'_>> {
        Tree { call: &self.call, data: &self.data }.items(attribute)
    }

    pub fn view(&self, view: Index<View>) -> Option<Range<usize>> {
        self.views.get(view.value())?.clone()
    }

    /// Takes the room for so many numbers, before they are computed.
    pub fn reserve(&mut self, count: u64) -> Result<(), String> {
        self.room = usize::try_from(count).ok().and_then(|count| self.room.checked_sub(count)).ok_or(TOO_LARGE)?;
        Ok(())
    }

    pub fn add_array(&mut self, kind: &str, bytes: impl IntoIterator<Item = u8>) -> usize {
        let start = self.data.len();
        self.data.extend(bytes);
        self.call.arrays.push(Array { kind: kind.to_owned(), start, length: self.data.len() - start });
        self.call.arrays.len() - 1
    }

    /// An attribute of computed items, each of `size` numbers.
    pub fn add_items(&mut self, size: usize, values: &[f64]) -> Attribute {
        let array = self.add_array("Float64Array", values.iter().flat_map(|value| value.to_le_bytes()));
        let count = (values.len() / size).into();
        Attribute { array, size: size.into(), stride: size.into(), count, ..Attribute::default() }
    }

    pub fn attribute(&mut self, index: Option<Index<Accessor>>) -> Result<Option<Attribute>, String> {
        let Some(index) = index else { return Ok(None) };
        if let Some(known) = self.known.get(&index.value()) {
            return Ok(Some(*known));
        }
        let (accessor, damage) = (entry(self.root, index)?, || damaged(format!("accessor {index}")));
        let (Checked::Valid(component), Checked::Valid(shape)) = (accessor.component_type, accessor.type_) else {
            return Err(damage());
        };
        let (size, count, normalized) = (shape.multiplicity(), accessor.count.0, accessor.normalized);
        let layout = |view, offset| Layout { view, offset, component: component.0, size, count, normalized };
        let dense = accessor.buffer_view.map(|view| layout(view, accessor.byte_offset.map_or(0, |it| it.0)));
        let dense = dense.map(|layout| self.laid_out(layout).ok_or_else(damage)).transpose()?;
        let attribute = match (dense, &accessor.sparse) {
            (Some(dense), None) => dense,
            (_, sparse) => {
                self.reserve(count.saturating_mul(size as u64))?;
                let base = self.items(dense);
                let item = |at| base.map_or([0.0; 16], |items| items.get(at)).into_iter().take(size);
                let mut values: Vec<f64> = (0..count as usize).flat_map(item).collect();
                if let Some(sparse) = sparse {
                    let replacements = layout(sparse.values.buffer_view, sparse.values.byte_offset.0);
                    self.substitute(sparse, replacements, &mut values).ok_or_else(damage)?;
                }
                self.add_items(size, &values)
            }
        };
        self.known.insert(index.value(), attribute);
        Ok(Some(attribute))
    }

    fn substitute(&mut self, sparse: &Sparse, replacements: Layout, values: &mut [f64]) -> Option<()> {
        let (indices, count, size) = (&sparse.indices, sparse.count.0, replacements.size);
        let Checked::Valid(component) = indices.component_type else { return None };
        let (view, offset) = (indices.buffer_view, indices.byte_offset.0);
        let places = self.laid_out(Layout { view, offset, component: component.0, size: 1, count, normalized: false });
        let replacements = self.laid_out(Layout { count, ..replacements });
        let (places, replacements) = (self.items(places)?, self.items(replacements)?);
        for at in 0..places.count {
            let item = values.chunks_exact_mut(size).nth(places.get::<1>(at)[0] as usize)?;
            item.copy_from_slice(&replacements.get::<16>(at)[..size]);
        }
        Some(())
    }

    /// Nothing, if the items do not fit their view.
    fn laid_out(&mut self, Layout { view, offset, component, size, count, normalized }: Layout) -> Option<Attribute> {
        let (range, width) = (self.view(view)?, component.size());
        let stride = self.root.get(view)?.byte_stride.map_or(size * width, |stride| stride.0);
        let end = count
            .saturating_sub(1)
            .checked_mul(stride as u64)?
            .checked_add(offset)?
            .checked_add((size * width) as u64)?;
        if end > range.len() as u64 || stride < size * width || !stride.is_multiple_of(width) {
            return None;
        }
        let kind = match component {
            ComponentType::I8 => "Int8Array",
            ComponentType::U8 => "Uint8Array",
            ComponentType::I16 => "Int16Array",
            ComponentType::U16 => "Uint16Array",
            ComponentType::U32 => "Uint32Array",
            ComponentType::F32 => "Float32Array",
        };
        let (start, length) = (range.start + offset as usize, (end - offset) as usize);
        self.call.arrays.push(Array { kind: kind.to_owned(), start, length });
        let [size, stride, count] = [size, stride / width, count as usize].map(Into::into);
        Some(Attribute { array: self.call.arrays.len() - 1, size, stride, count, normalized, ..Attribute::default() })
    }
}
