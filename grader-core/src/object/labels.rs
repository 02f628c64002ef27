//! What the source calls each mesh: names, variables, functions and comments, the most telling first.
//!
//! A label tells more the fewer meshes it covers. So `handle` beats the group `axe` around it, and the comment "rungs"
//! beats `beam`, the helper that made the rungs and everything else. A label on every mesh tells nothing,
//! unless it is the mesh's own name.

use rustc_hash::FxHashMap;

use super::import::snapshot::{Call, LabelKind, Source};

/// Only the nearest groups above a mesh are asked.
const MAX_ANCESTORS: usize = 16;
/// A path has no more steps than this, so that a chain of nodes does not cost its length squared.
const MAX_DEPTH: usize = 256;
/// Blender allows a name no more.
const MAX_NAME_BYTES: usize = 63;

/// Where a label was found, from the most trusted to the least.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Origin {
    Name,
    Variable,
    Word,
    Geometry,
    Function,
    Comment,
    Material,
}

#[derive(Debug, Clone, Copy)]
pub struct Label<'a> {
    pub text: &'a str,
    pub origin: Origin,
    /// The mesh, or the group above it, that bears the label.
    pub node: usize,
}

impl<'a> Label<'a> {
    pub fn key(&self) -> (&'a str, Origin) {
        (self.text, self.origin)
    }
}

/// What is known of one mesh.
#[derive(Debug, Clone, Default)]
pub struct Trail<'a> {
    pub labels: Vec<Label<'a>>,
    /// The line of the source that has most to do with it.
    pub line: Option<u32>,
    /// The child indices that lead to it.
    pub path: String,
}

/// A node and those above it, nearest first.
fn ancestry(call: &Call, node: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(node), |&node| call.nodes[node].parent.filter(|&parent| parent < node))
}

/// A trail for each node, which is empty for those that draw nothing.
pub fn trails<'a>(call: &'a Call, source: Option<&'a Source>) -> Vec<Trail<'a>> {
    let meshes: Vec<usize> = (0..call.nodes.len())
        .filter(|&node| call.nodes[node].kind.is_some() || call.nodes[node].unknown.is_some())
        .collect();
    let lines = |mesh: usize| source.into_iter().flat_map(move |it| it.frames(&call.nodes[mesh].stack)).map(|it| it.0);
    let mut trails = vec![Trail::default(); call.nodes.len()];
    let (mut coverage, mut line_uses) = (FxHashMap::default(), FxHashMap::default());
    for &mesh in &meshes {
        trails[mesh].labels = labels(call, source, mesh);
        for label in &trails[mesh].labels {
            let (count, last) = coverage.entry(label.key()).or_insert((0usize, None));
            *count += usize::from(last.replace(mesh) != Some(mesh));
        }
        lines(mesh).for_each(|line| *line_uses.entry(line).or_insert(0usize) += 1);
    }
    for &mesh in &meshes {
        let trail = &mut trails[mesh];
        let is_own_name = |label: &Label| label.origin == Origin::Name && label.node == mesh;
        trail.labels.retain(|label| is_own_name(label) || coverage[&label.key()].0 < meshes.len());
        trail.labels.sort_by_key(|label| {
            (!is_own_name(label), label.origin == Origin::Material, coverage[&label.key()].0, label.origin)
        });
        trail.line = lines(mesh).min_by_key(|line| line_uses[line]);
        let steps = ancestry(call, mesh).take(MAX_DEPTH).filter(|&node| call.nodes[node].parent.is_some());
        let steps: Vec<_> = steps.map(|node| call.nodes[node].child.to_string()).collect();
        trail.path = steps.into_iter().rev().collect::<Vec<_>>().join("/");
    }
    trails
}

fn labels<'a>(call: &'a Call, source: Option<&'a Source>, mesh: usize) -> Vec<Label<'a>> {
    let mut labels = Vec::new();
    let mut add =
        |text: &'a String, origin, node| labels.extend((!text.is_empty()).then_some(Label { text, origin, node }));
    for node in ancestry(call, mesh).take(MAX_ANCESTORS) {
        add(&call.nodes[node].name, Origin::Name, node);
        call.nodes[node].variables.iter().for_each(|name| add(name, Origin::Variable, node));
        let Some(source) = source else { continue };
        let in_force = source.frames(&call.nodes[node].stack).flat_map(|(_, labels)| labels.iter().rev());
        for label in in_force.filter_map(|&label| source.labels.get(label)) {
            let origin = match label.kind {
                LabelKind::Word => Origin::Word,
                LabelKind::Function => Origin::Function,
                LabelKind::Comment => Origin::Comment,
            };
            add(&label.text, origin, node);
        }
    }
    let own = &call.nodes[mesh];
    let geometry = own.geometry.and_then(|geometry| call.geometries.get(geometry));
    geometry.iter().flat_map(|it| &it.variables).for_each(|name| add(name, Origin::Geometry, mesh));
    for material in own.materials.iter().filter_map(|material| call.materials.get((*material)?)).take(6) {
        [&material.name].into_iter().chain(&material.variables).for_each(|name| add(name, Origin::Material, mesh));
    }
    labels
}

impl Trail<'_> {
    /// What to call the mesh in a message.
    pub fn name(&self) -> &str {
        let telling = |label: &&Label| !["mesh", "group", "obj", "object", "part", "node"].contains(&label.text);
        let Some(label) = self.labels.iter().find(telling) else { return "mesh" };
        let head = match label.origin {
            Origin::Comment => label.text.split([':', ',', '(', ';']).flat_map(|it| it.split(". ")).next(),
            _ => None,
        };
        let head = head.unwrap_or(label.text).trim();
        &head[..head.floor_char_boundary(MAX_NAME_BYTES)]
    }
}
