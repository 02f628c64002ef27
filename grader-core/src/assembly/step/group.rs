//! The tree of a file's geometry: groups, each holding items and placed groups.

use std::rc::Rc;

use super::space::Similarity;
use super::units::Units;
use crate::assembly::brep::Fault;

/// A product, or a representation that stands alone. It may be placed many times.
#[derive(Default)]
pub(super) struct Group {
    pub name: String,
    pub items: Vec<Item>,
    pub children: Vec<Child>,
    /// Items and groups in all, once every placement is spelled out.
    pub size: u64,
    /// The levels of groups below it.
    pub height: usize,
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
    /// The name of the file that holds it.
    External(String),
    /// Geometry that the file names but that is not there to be read.
    Unread(Fault),
}

impl Group {
    /// Whether both are the group of one shape, reached through its product or through a representation.
    pub fn holds_the_same_as(&self, other: &Self) -> bool {
        self.size == other.size && self.items.iter().map(|item| item.id).eq(other.items.iter().map(|item| item.id))
    }

    /// The same with its size and height summed up from what it holds.
    pub fn finished(mut self) -> Rc<Self> {
        let inner = self.children.iter().map(|child| &child.group);
        self.size = inner.clone().fold(self.items.len() as u64 + 1, |size, inner| size.saturating_add(inner.size));
        self.height = inner.map(|inner| inner.height + 1).max().unwrap_or(0);
        Rc::new(self)
    }
}
