//! Finds the scene graph in whatever Pascal, its MCP server or a host wrapped it in.

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::Value;

use super::json::Unparsed;
use crate::Error;
use crate::input::File;

/// The keys under which an envelope holds the next one in.
const WRAPPERS: [&str; 7] = ["json", "graph", "structuredContent", "content", "contents", "text", "result"];
/// The deepest envelope, a whole tool result, takes six steps.
const MAX_STEPS: usize = 10;
const MAX_NODES: usize = 200_000;
const MAX_LEVELS: usize = 5_000;
const KNOWN_TYPES: [&str; 7] = ["site", "building", "level", "wall", "door", "window", "item"];

/// A scene's nodes as the file has them.
#[derive(Debug)]
pub(crate) struct Graph {
    /// By id, in file order.
    pub nodes: IndexMap<String, Value>,
    pub roots: Vec<String>,
    pub envelope: Envelope,
}

/// What was round a graph.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Envelope {
    Bare,
    /// An object whose only key, `json`, holds the graph as text.
    JsonText,
    OtherObject,
    Array,
}

impl Graph {
    pub fn read(file: &File) -> Result<Self, Error> {
        let text = file.text();
        let search = || {
            let whole = serde_json::from_str(&text).map_err(|error| format!("it is not valid JSON: {error}"))?;
            unwrap(whole, MAX_STEPS)
        };
        // The editor's own download takes one pass, where the search takes three. Serde would also read it from an array.
        let download = text.trim_start().starts_with('{').then(|| serde_json::from_str(&text).ok()).flatten();
        let plain = |Download { nodes, roots }| bare(nodes, Some(roots));
        let graph = download.map_or_else(search, plain).map_err(|cause| file.error(cause))?;
        let is_known = |node: &Value| node["type"].as_str().is_some_and(|kind| KNOWN_TYPES.contains(&kind));
        match graph {
            Some(graph) if graph.nodes.values().filter(|node| node["type"] == "level").count() > MAX_LEVELS => {
                Err(file.error(format!("it has more than the limit of {MAX_LEVELS} levels")))
            }
            Some(graph) if graph.nodes.values().any(is_known) => Ok(graph),
            Some(_) => Err(file.error(
                "it holds no Pascal scene: \"nodes\" was expected to have a site, building, level, wall or item",
            )),
            None => Err(file.error(
                "it holds no Pascal scene: expected an object with \"nodes\" and \"rootNodeIds\", either bare, \
                 in an MCP result or in a saved scene's \"graph\"",
            )),
        }
    }
}

#[derive(Deserialize)]
struct Download<'a> {
    #[serde(borrow)]
    nodes: IndexMap<String, Unparsed<'a>>,
    #[serde(borrow, rename = "rootNodeIds")]
    roots: Unparsed<'a>,
}

/// The first graph in a JSON value.
fn unwrap(json: Unparsed, steps: usize) -> Result<Option<Graph>, String> {
    let Some(steps) = steps.checked_sub(1) else { return Ok(None) };
    match json.0.as_bytes()[0] {
        b'"' => {
            let text: String = json.parse()?;
            match serde_json::from_str(&text) {
                Ok(inner) => unwrap(inner, steps),
                Err(error) if text.trim_start().starts_with('{') => {
                    Err(format!("the scene text inside it is not valid JSON: {error}"))
                }
                Err(_) => Ok(None),
            }
        }
        b'[' => {
            let graph = first_graph(json.parse::<Vec<Unparsed>>()?.into_iter(), steps)?;
            Ok(graph.map(|graph| Graph { envelope: Envelope::Array, ..graph }))
        }
        b'{' => {
            let object: IndexMap<String, Unparsed> = json.parse()?;
            if let Some(&nodes) = object.get("nodes") {
                return by_id(nodes)?.map_or(Ok(None), |nodes| bare(nodes, object.get("rootNodeIds").copied()));
            }
            let only_text = object.len() == 1 && object.get("json").is_some_and(|text| text.0.starts_with('"'));
            let graph = first_graph(WRAPPERS.iter().filter_map(|key| object.get(*key).copied()), steps)?;
            Ok(graph.map(|graph| match graph.envelope {
                Envelope::Bare if only_text => Graph { envelope: Envelope::JsonText, ..graph },
                _ => Graph { envelope: Envelope::OtherObject, ..graph },
            }))
        }
        _ => Ok(None),
    }
}

/// A host may cut one half of a result short and keep the other, so a fault counts only if no value has a graph.
fn first_graph<'a>(values: impl Iterator<Item = Unparsed<'a>>, steps: usize) -> Result<Option<Graph>, String> {
    let mut outcome = Ok(None);
    for value in values {
        match unwrap(value, steps) {
            Ok(Some(graph)) => return Ok(Some(graph)),
            other => outcome = outcome.and(other),
        }
    }
    outcome
}

/// The nodes of an object or an array.
fn by_id(nodes: Unparsed<'_>) -> Result<Option<IndexMap<String, Unparsed<'_>>>, String> {
    #[derive(Deserialize)]
    struct Named {
        id: String,
    }
    let entry = |(index, node): (usize, _)| {
        (Unparsed::parse::<Named>(node).map_or_else(|_| format!("nodes[{index}]"), |named| named.id), node)
    };
    match nodes.0.as_bytes()[0] {
        b'{' => nodes.parse().map(Some),
        b'[' => Ok(Some(within_limit(nodes.parse::<Vec<_>>()?)?.enumerate().map(entry).collect())),
        _ => Ok(None),
    }
}

fn within_limit<Nodes: ExactSizeIterator>(nodes: impl IntoIterator<IntoIter = Nodes>) -> Result<Nodes, String> {
    let nodes = nodes.into_iter();
    match nodes.len() {
        ..=MAX_NODES => Ok(nodes),
        count => Err(format!("it has {count} nodes, and the limit is {MAX_NODES}")),
    }
}

fn bare(nodes: IndexMap<String, Unparsed>, roots: Option<Unparsed>) -> Result<Option<Graph>, String> {
    let nodes = within_limit(nodes)?.map(|(id, node)| Ok((id, node.node()?))).collect::<Result<_, String>>()?;
    let roots = roots.map_or(Ok(None), Unparsed::parse_whole::<Option<Vec<String>>>);
    let roots = roots.map_err(|_| "\"rootNodeIds\" is not a list of ids")?.unwrap_or_default();
    Ok(Some(Graph { nodes, roots, envelope: Envelope::Bare }))
}
