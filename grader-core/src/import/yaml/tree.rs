//! A YAML document as a tree, with its aliases and merge keys resolved.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::rc::Rc;

use granit_parser::{Event, Marker, Parser, StrInput, Tag};
use serde::de::Error as _;

use super::scalar::is_null;
use super::{Mistake, Place};

const MAX_DEPTH: u8 = 64;
/// Enough for a placement list of the most solids allowed.
const MAX_VALUES: usize = 8_000_000;
/// The most that aliases may repeat, counting [`VALUE_BYTES`] and its text for each value.
const MAX_REPEATED_BYTES: usize = 128 << 20;
const VALUE_BYTES: usize = 64;

#[derive(Clone)]
pub(super) struct Node<'a> {
    pub content: Content<'a>,
    place: Place,
    /// Its size and its levels of nesting, were its aliases written out.
    bytes: usize,
    height: u8,
}

#[derive(Clone)]
pub(super) enum Content<'a> {
    Null,
    /// An unquoted scalar, which is text, a number or a truth value as its reader needs.
    Plain(Cow<'a, str>),
    Text(Cow<'a, str>),
    List(Rc<[Node<'a>]>),
    /// Keys and values by turns.
    Map(Rc<[Node<'a>]>),
}

impl Node<'_> {
    pub fn locate<T>(&self, result: Result<T, Mistake>) -> Result<T, Mistake> {
        result.map_err(|mistake| mistake.at(self.place))
    }

    pub fn text(&self) -> Option<&str> {
        if let Content::Plain(text) | Content::Text(text) = &self.content { Some(text) } else { None }
    }

    fn refusal(&self, cause: &str) -> Mistake {
        Mistake::custom(cause).at(self.place)
    }
}

/// The one document of a text. Empty documents, as a stray `---` makes, do not count, and none at all is an empty map.
pub(super) fn parse(text: &str) -> Result<Node<'_>, Mistake> {
    let mut builder = Builder { events: Parser::new_from_str(text), anchored: Vec::new(), values: 0, repeated: 0 };
    let mut documents = builder.nodes(0)?.into_iter().filter(|document| !matches!(document.content, Content::Null));
    let root = documents.next().unwrap_or_else(|| collection(Vec::new(), Content::Map, [1, 1]));
    documents
        .next()
        .map_or(Ok(root), |second| Err(second.refusal("one YAML document was expected, and a second starts")))
}

struct Builder<'a> {
    events: Parser<'a, StrInput<'a>>,
    /// By the parser's number of each anchor.
    anchored: Vec<Option<Node<'a>>>,
    values: usize,
    repeated: usize,
}

impl<'a> Builder<'a> {
    /// The nodes up to the end of the open list, map or stream.
    fn nodes(&mut self, depth: u8) -> Result<Vec<Node<'a>>, Mistake> {
        let mut nodes = Vec::new();
        while let Some(event) = self.events.next_event() {
            let (event, span) = event.map_err(|error| Mistake::custom(error.info()).at(place_of(error.marker())))?;
            let (place, anchor) = (place_of(&span.start), event.anchor_id());
            let refusal = |cause: &str| Mistake::custom(cause).at(place);
            let too_deep = || refusal(&format!("it is nested deeper than the limit of {MAX_DEPTH} levels"));
            let node = match event {
                Event::SequenceEnd { .. } | Event::MappingEnd { .. } => break,
                Event::Scalar { value, style, tag, .. } => scalar(value, style.is_plain(), tag.as_deref(), place),
                Event::SequenceStart { .. } | Event::MappingStart { .. } if depth == MAX_DEPTH => Err(too_deep())?,
                Event::SequenceStart { .. } => collection(self.nodes(depth + 1)?, Content::List, place),
                Event::MappingStart { .. } => collection(merged(self.nodes(depth + 1)?)?, Content::Map, place),
                Event::Alias { anchor_id, .. } => {
                    let node = self.anchored.get(anchor_id).cloned().flatten();
                    let node = node.ok_or_else(|| refusal("an alias is inside the value that it repeats"))?;
                    self.repeated += node.bytes;
                    node
                }
                _ => continue,
            };
            self.values += 1;
            if depth + node.height > MAX_DEPTH {
                return Err(too_deep());
            } else if self.values > MAX_VALUES {
                return Err(refusal(&format!("it passes the limit of {MAX_VALUES} values")));
            } else if self.repeated > MAX_REPEATED_BYTES {
                return Err(refusal(&format!("its aliases repeat over the limit of {} MiB", MAX_REPEATED_BYTES >> 20)));
            }
            if let Some(anchor) = anchor {
                self.anchored.resize(self.anchored.len().max(anchor + 1), None);
                self.anchored[anchor] = Some(node.clone());
            }
            nodes.push(node);
        }
        Ok(nodes)
    }
}

fn place_of(marker: &Marker) -> Place {
    [marker.line() as u32, marker.col() as u32 + 1]
}

fn scalar<'a>(text: Cow<'a, str>, unquoted: bool, tag: Option<&Tag>, place: Place) -> Node<'a> {
    let bytes = VALUE_BYTES + text.len();
    let is_plain = tag.and_then(Tag::core_suffix).map_or(unquoted, |kind| kind != "str");
    let content = match is_plain {
        true if is_null(&text) => Content::Null,
        true => Content::Plain(text),
        false => Content::Text(text),
    };
    Node { content, place, bytes, height: 0 }
}

fn collection<'a>(members: Vec<Node<'a>>, kind: fn(Rc<[Node<'a>]>) -> Content<'a>, place: Place) -> Node<'a> {
    let bytes = VALUE_BYTES + members.iter().map(|member| member.bytes).sum::<usize>();
    let height = 1 + members.iter().map(|member| member.height).max().unwrap_or(0);
    Node { content: kind(members.into()), place, bytes, height }
}

/// A map's keys and values, with each `<<` replaced by the entries that it names and that the map lacks so far.
fn merged(written: Vec<Node>) -> Result<Vec<Node>, Mistake> {
    let is_merge = |key: &Node| matches!(&key.content, Content::Plain(text) if text == "<<");
    let (mut keys, mut sources) = (BTreeSet::new(), Vec::new());
    for [key, value] in written.as_chunks().0 {
        if is_merge(key) {
            sources.push(value);
        } else if let Some(name) = key.text().filter(|&name| !keys.insert(name)) {
            return Err(key.refusal(&format!("the key `{name}` is given twice")));
        }
    }
    if sources.is_empty() {
        return Ok(written);
    }
    let mut entries: Vec<_> = written.chunks(2).filter(|entry| !is_merge(&entry[0])).flatten().cloned().collect();
    for source in sources {
        let maps = if let Content::List(maps) = &source.content { maps } else { std::slice::from_ref(source) };
        for map in maps.iter().filter(|map| !matches!(map.content, Content::Null)) {
            let Content::Map(offered) = &map.content else { return Err(map.refusal("`<<` can only merge maps")) };
            for entry in offered.chunks(2).filter(|entry| entry[0].text().is_none_or(|name| keys.insert(name))) {
                entries.extend_from_slice(entry);
            }
        }
    }
    Ok(entries)
}
