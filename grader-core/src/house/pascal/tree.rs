//! Repairs a graph's parent links as Pascal's loader does. The result is a forest, so no walk can loop.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value;

use super::envelope::Graph;
use super::fields::Fields;
use crate::input::abridged;

/// Pascal discards a childless wall that is no longer than this, in metres.
const NO_LENGTH: f64 = 1e-6;

/// The types that hold other nodes, or that annotate a drawing.
const BODILESS_TYPES: [&str; 10] = [
    "site",
    "building",
    "level",
    "zone",
    "guide",
    "measurement",
    "construction-dimension",
    "structural-grid",
    "spawn",
    "drawing-sheet",
];

/// The bodies that `visible: false` does not remove. A door or window loses its leaf or pane, and still cuts its wall.
const ALWAYS_DRAWN_TYPES: [&str; 5] = ["ceiling", "roof-segment", "stair-segment", "door", "window"];

pub(super) struct Node<'a> {
    pub id: &'a str,
    pub kind: &'a str,
    pub fields: Fields<'a>,
    /// In order of id.
    pub children: Vec<usize>,
}

pub(super) struct Tree<'a> {
    /// In order of id, so that the order of a file's keys changes nothing.
    pub nodes: Vec<Node<'a>>,
    pub roots: Vec<usize>,
    /// The top of each branch that Pascal discards, and why.
    pub cut: Vec<(usize, String)>,
    /// The top of each branch that is there and is not drawn.
    pub hidden: Vec<usize>,
    by_id: FxHashMap<&'a str, usize>,
}

impl<'a> Node<'a> {
    /// What findings call it: what it is, and an id to search the file for.
    pub fn name(&self) -> String {
        let what = Fields(&self.fields.0["asset"]).text("id").unwrap_or(self.kind);
        format!("{} `{}`", if what.is_empty() { "node" } else { abridged(what) }, abridged(self.id))
    }

    /// The ids in its `children`, in their order there.
    pub fn listed(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.fields.list("children").iter().filter_map(|child| child.as_str().or(child["id"].as_str()))
    }

    /// Whether it stands for something that could be built: not a container, a label or a wall of no length.
    pub fn is_body(&self) -> bool {
        !BODILESS_TYPES.contains(&self.kind) && !self.is_empty_wall()
    }

    fn is_hidden(&self) -> bool {
        !self.fields.flag("visible", true) && self.is_body() && !ALWAYS_DRAWN_TYPES.contains(&self.kind)
    }

    fn is_empty_wall(&self) -> bool {
        let length = || Some((self.fields.point("end").ok()? - self.fields.point("start").ok()?).norm());
        self.kind == "wall" && self.listed().next().is_none() && length().is_some_and(|length| length <= NO_LENGTH)
    }
}

impl<'a> Tree<'a> {
    pub fn repair(graph: &'a Graph) -> Self {
        let nodes: Vec<_> = all_nodes(graph)
            .into_iter()
            .map(|(id, value)| (id, Fields(value)))
            .map(|(id, fields)| Node { id, kind: fields.text("type").unwrap_or(""), fields, children: Vec::new() })
            .collect();
        let by_id = nodes.iter().enumerate().map(|(index, node)| (node.id, index)).collect();
        let mut tree = Self { nodes, roots: Vec::new(), cut: Vec::new(), hidden: Vec::new(), by_id };

        let mut listers = vec![None; tree.nodes.len()];
        let mut listings = FxHashSet::default();
        for (index, node) in tree.nodes.iter().enumerate() {
            for child in node.listed().filter_map(|id| tree.find(id)) {
                listers[child].get_or_insert(index);
                listings.insert((index, child));
            }
        }
        let mut is_root = vec![false; tree.nodes.len()];
        graph.roots.iter().filter_map(|id| tree.find(id)).for_each(|root| is_root[root] = true);

        for index in 0..tree.nodes.len() {
            let node = &tree.nodes[index];
            let parent = match node.fields.text("parentId") {
                _ if node.kind.is_empty() => Err("it has no `type`".to_owned()),
                _ if node.is_empty_wall() => Err("it has no length".to_owned()),
                Some(id) => match tree.find(id) {
                    Some(parent) if listings.contains(&(parent, index)) => Ok(Some(parent)),
                    Some(_) => {
                        Err(format!("its parent, `{id}`, does not list it in `children`, so Pascal does not draw it"))
                    }
                    None => Err(format!("its parent, `{id}`, is not in the file")),
                },
                None => Ok(listers[index]),
            };
            match parent {
                Err(reason) => tree.cut.push((index, reason)),
                Ok(Some(parent)) => tree.nodes[parent].children.push(index),
                Ok(None) if is_root[index] || graph.roots.is_empty() => tree.roots.push(index),
                Ok(None) => tree.cut.push((index, "it has no parent and is not a root".to_owned())),
            }
        }
        tree.cut_cycles();
        tree.set_hidden_aside();
        tree
    }

    pub fn find(&self, id: &str) -> Option<usize> {
        self.by_id.get(id).copied()
    }

    /// A node and all below it.
    pub fn branch(&self, top: usize) -> Vec<usize> {
        let (mut branch, mut next) = (vec![top], 0);
        while let Some(&node) = branch.get(next) {
            branch.extend(&self.nodes[node].children);
            next += 1;
        }
        branch
    }

    fn set_hidden_aside(&mut self) {
        let is_hidden: Vec<_> = self.nodes.iter().map(Node::is_hidden).collect();
        for children in self.nodes.iter_mut().map(|node| &mut node.children).chain([&mut self.roots]) {
            self.hidden.extend(children.extract_if(.., |child| is_hidden[*child]));
        }
    }

    /// A node's children in the order in which it lists them.
    pub fn ordered_children(&self, parent: usize) -> Vec<usize> {
        let (node, mut seen) = (&self.nodes[parent], FxHashSet::default());
        let listed = node.listed().filter_map(|id| self.find(id));
        listed.filter(|child| node.children.binary_search(child).is_ok() && seen.insert(*child)).collect()
    }

    fn cut_cycles(&mut self) {
        let mut reached = vec![false; self.nodes.len()];
        let tops = self.roots.iter().chain(self.cut.iter().map(|(top, _)| top));
        tops.flat_map(|&top| self.branch(top)).for_each(|node| reached[node] = true);
        for node in (0..reached.len()).filter(|&node| !reached[node]) {
            self.nodes[node].children.clear();
            self.cut.push((node, "its parents form a loop that no root reaches".to_owned()));
        }
    }
}

/// The graph's nodes, and those that an old file embeds in a list of children and has nowhere else.
fn all_nodes(graph: &Graph) -> BTreeMap<&str, &Value> {
    let mut nodes: BTreeMap<_, _> = graph.nodes.iter().map(|(id, node)| (id.as_str(), node)).collect();
    let mut unread: Vec<&Value> = nodes.values().copied().collect();
    while let Some(node) = unread.pop() {
        for child in Fields(node).list("children") {
            if let Some(id) = child["id"].as_str().filter(|id| !nodes.contains_key(id)) {
                nodes.insert(id, child);
                unread.push(child);
            }
        }
    }
    nodes
}
