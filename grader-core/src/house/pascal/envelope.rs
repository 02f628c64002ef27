//! Finds the scene graph in whatever Pascal, its MCP server or a host wrapped it in.

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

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
        let search = |_| {
            let whole = serde_json::from_str(&text).map_err(|error| format!("it is not valid JSON: {error}"))?;
            unwrap(whole, MAX_STEPS)
        };
        // The editor's own download takes one pass, where the search takes three.
        let plain = serde_json::from_str::<Download>(&text).map(Download::into_graph);
        let graph = plain.or_else(search).map_err(|cause| file.error(cause))?;
        let is_known = |node: &Value| node["type"].as_str().is_some_and(|kind| KNOWN_TYPES.contains(&kind));
        match graph {
            Some(graph) if graph.nodes.len() > MAX_NODES => {
                Err(file.error(format!("it has {} nodes, and the limit is {MAX_NODES}", graph.nodes.len())))
            }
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
struct Download {
    nodes: IndexMap<String, Value>,
    #[serde(rename = "rootNodeIds")]
    roots: Vec<String>,
}

impl Download {
    fn into_graph(self) -> Option<Graph> {
        Some(Graph { nodes: self.nodes, roots: self.roots, envelope: Envelope::Bare })
    }
}

/// The first graph in a JSON value.
fn unwrap(json: &RawValue, steps: usize) -> Result<Option<Graph>, String> {
    let Some(steps) = steps.checked_sub(1) else { return Ok(None) };
    let json = json.get();
    match json.as_bytes()[0] {
        b'"' => {
            let text: String = parse(json)?;
            match serde_json::from_str(&text) {
                Ok(inner) => unwrap(inner, steps),
                Err(error) if text.trim_start().starts_with('{') => {
                    Err(format!("the scene text inside it is not valid JSON: {error}"))
                }
                Err(_) => Ok(None),
            }
        }
        b'[' => {
            let graph = first_graph(parse::<Vec<&RawValue>>(json)?.into_iter(), steps)?;
            Ok(graph.map(|graph| Graph { envelope: Envelope::Array, ..graph }))
        }
        b'{' => {
            let object: IndexMap<String, &RawValue> = parse(json)?;
            if let Some(nodes) = object.get("nodes") {
                return bare(nodes.get(), object.get("rootNodeIds").copied());
            }
            let only_text = object.len() == 1 && object.get("json").is_some_and(|text| text.get().starts_with('"'));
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
fn first_graph<'a>(values: impl Iterator<Item = &'a RawValue>, steps: usize) -> Result<Option<Graph>, String> {
    let mut outcome = Ok(None);
    for value in values {
        match unwrap(value, steps) {
            Ok(Some(graph)) => return Ok(Some(graph)),
            other => outcome = outcome.and(other),
        }
    }
    outcome
}

fn bare(nodes: &str, roots: Option<&RawValue>) -> Result<Option<Graph>, String> {
    let nodes = match nodes.as_bytes()[0] {
        b'{' => parse(nodes)?,
        b'[' => {
            let id = |index: usize, node: &Value| node["id"].as_str().map_or(format!("nodes[{index}]"), str::to_owned);
            parse::<Vec<Value>>(nodes)?.into_iter().enumerate().map(|(index, node)| (id(index, &node), node)).collect()
        }
        _ => return Ok(None),
    };
    let roots = roots.map_or(Ok(None), |roots| serde_json::from_str::<Option<Vec<String>>>(roots.get()));
    let roots = roots.map_err(|_| "\"rootNodeIds\" is not a list of ids")?.unwrap_or_default();
    Ok(Some(Graph { nodes, roots, envelope: Envelope::Bare }))
}

fn parse<'a, T: Deserialize<'a>>(json: &'a str) -> Result<T, String> {
    serde_json::from_str(json).map_err(|error| format!("a value in it cannot be read: {error} of that value"))
}
