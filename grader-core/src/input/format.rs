//! The one place that tells a file's format, and says what a file is when it is not what was expected.

use plumbline_report::Lane;
use plumbline_report::file_name::unzipped;

use super::file::{File, Input};

/// The `schema_version` of a placement list.
pub(crate) const PLACEMENTS_SCHEMA: &str = "assembly_spec.v0.1";

/// How much of a file's start is searched for its first word, past any comments.
const HEAD_BYTES: usize = 1 << 16;

/// Besides its name, a task file has one of these. A run's log names a task too.
const TASK_KEYS: [&str; 4] = ["lane", "key", "parts", "checks"];

const MODULE_WORDS: [&str; 3] = ["export default", "from \"three\"", "from 'three'"];

/// What a file holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Format {
    Step,
    /// MARB's assembly spec: part files, each with a transform.
    PlacementList,
    /// The part files that a placement list may cite by id.
    Manifest,
    /// A Pascal scene.
    Scene,
    /// MARB-A's reference for a house.
    Layout,
    /// TypeScript or JavaScript.
    Module,
    /// Binary or text.
    Gltf,
    Stl,
    Obj,
    ThreeMf,
    /// What running a module gave.
    Snapshot,
    Bindings,
    Answers,
    Task,
    Unknown,
}

impl Format {
    /// Goes by the content, except for OBJ, which has no signature, and for whatever is named as a module.
    pub(super) fn of(file: &File) -> Self {
        Self::by_signature(file).unwrap_or_else(|| Self::of_text(&file.text(), file.input.name))
    }

    /// The formats that are not YAML or JSON documents.
    pub fn by_signature(file: &File) -> Option<Self> {
        match &*file.content {
            _ if is_module(file.input) => Some(Self::Module),
            [b'g', b'l', b'T', b'F', ..] => Some(Self::Gltf),
            content if content.starts_with(b"PLUMBSN") => Some(Self::Snapshot),
            content if is_step(content) => Some(Self::Step),
            // No other archive is left packed.
            [b'P', b'K', 3, 4, ..] => Some(Self::ThreeMf),
            content if is_binary_stl(content) || is_text_stl(content) => Some(Self::Stl),
            _ if has_extension(file.input.name, &[".obj"]) => Some(Self::Obj),
            content => (has_extension(file.input.name, &[".stl"]) && content.contains(&0)).then_some(Self::Stl),
        }
    }

    /// YAML and JSON documents are told apart by words that no other has.
    fn of_text(text: &str, name: &str) -> Self {
        let has_key =
            |key: &str| text.lines().any(|line| line.strip_prefix(key).is_some_and(|rest| rest.starts_with(':')));
        let is_json = text.trim_start().starts_with(['{', '[']);
        if has_extension(name, &[".gltf"]) || text.contains("\"accessors\"") && text.contains("\"bufferViews\"") {
            Self::Gltf
        } else if is_placement_list(text) {
            Self::PlacementList
        } else if has_key("components") && text.contains("source_path") {
            Self::Manifest
        } else if text.contains("plumbline.task/") || has_key("task") && TASK_KEYS.into_iter().any(has_key) {
            Self::Task
        } else if ["asset_sha256", "task_sha256"].iter().all(|key| text.contains(key)) {
            Self::Bindings
        } else if is_json && text.contains("plumbline.answers/") {
            Self::Answers
        } else if text.contains("centerline_bbox") {
            Self::Layout
        } else if !is_json && MODULE_WORDS.iter().any(|words| text.contains(words)) {
            Self::Module
        } else if is_json || name.to_ascii_lowercase().ends_with(".json") {
            Self::Scene
        } else {
            Self::Unknown
        }
    }

    /// The lane that reads it.
    pub fn lane(self) -> Option<Lane> {
        match self {
            Self::Step | Self::PlacementList | Self::Stl | Self::Obj | Self::ThreeMf => Some(Lane::Assembly),
            Self::Scene | Self::Layout => Some(Lane::House),
            Self::Module | Self::Gltf | Self::Snapshot => Some(Lane::Object),
            Self::Manifest | Self::Bindings | Self::Answers | Self::Task | Self::Unknown => None,
        }
    }
}

impl Input<'_> {
    /// The lane that reads it, if it can be opened and is of a known format.
    pub fn lane(&self) -> Option<Lane> {
        Format::of(&File::open(*self).ok()?).lane()
    }
}

pub(super) fn is_placement_list(text: &str) -> bool {
    text.contains("instances")
        && [PLACEMENTS_SCHEMA, "source_path", "component_id"].iter().any(|word| text.contains(word))
}

/// Any text may be a model's reply, so the name can tell a module that the content cannot.
fn is_module(file: Input) -> bool {
    has_extension(file.name, &[".ts", ".mts", ".js", ".mjs"])
}

/// Whether a file's name says that it is STEP.
pub fn has_step_extension(name: &str) -> bool {
    has_extension(name, &[".step", ".stp", ".stpz", ".p21"])
}

/// Whether a file's name says that it is STEP, or a mesh that only the assembly lane reads.
pub fn has_assembly_extension(name: &str) -> bool {
    has_step_extension(name) || has_extension(name, &[".stl", ".obj", ".3mf"])
}

/// It has no signature, but its size follows from the count of triangles after its header.
pub(crate) fn is_binary_stl(content: &[u8]) -> bool {
    let count = content.get(80..).and_then(|rest| rest.first_chunk()).map(|count| u32::from_le_bytes(*count));
    count.is_some_and(|count| 84 + 50 * u64::from(count) == content.len() as u64)
}

fn is_text_stl(content: &[u8]) -> bool {
    let head = &content[..content.len().min(HEAD_BYTES)];
    let start = head.strip_prefix(b"\xef\xbb\xbf").unwrap_or(head).trim_ascii_start();
    start.starts_with(b"solid")
        && [&b"facet"[..], b"endsolid"].iter().any(|word| memchr::memmem::find(head, word).is_some())
}

fn has_extension(name: &str, extensions: &[&str]) -> bool {
    let name = name.to_ascii_lowercase();
    extensions.iter().any(|extension| unzipped(&name).ends_with(extension))
}

/// Whether the text starts as a STEP file does. There, case is free, and line ends mean nothing anywhere.
pub fn is_step(content: &[u8]) -> bool {
    let content = content.strip_prefix(b"\xef\xbb\xbf").unwrap_or(content);
    let mut printed = content.iter().take(HEAD_BYTES).filter(|byte| **byte > b' ').peekable();
    while printed.next_if_eq(&&b'/').is_some() && printed.next() == Some(&b'*') {
        while printed.any(|byte| *byte == b'*') && printed.next_if_eq(&&b'/').is_none() {}
    }
    b"ISO-10303-21".iter().all(|wanted| printed.next().is_some_and(|byte| byte.eq_ignore_ascii_case(wanted)))
}

/// A guess at what these bytes are, to finish the sentence "this is not a STEP file: …".
pub(crate) fn describe(content: &[u8]) -> &'static str {
    recognise(content).unwrap_or("it does not start with ISO-10303-21")
}

/// What these bytes are, if they are something that is often handed in by mistake.
pub(crate) fn recognise(content: &[u8]) -> Option<&'static str> {
    let head = content[..content.len().min(4096)].trim_ascii_start();
    let starts = |prefixes: &[&[u8]]| prefixes.iter().any(|prefix| head.starts_with(prefix));
    Some(if content.trim_ascii().is_empty() {
        "it is empty"
    } else if starts(&[b"version https://git-lfs"]) {
        "it is a Git LFS pointer; fetch the real file with `git lfs pull`"
    } else if starts(&[b"\x89PNG", b"\xff\xd8\xff", b"GIF8"]) {
        "it is a picture"
    } else if starts(&[b"<"]) {
        "it is a web page or XML"
    } else if starts(&[b"\xff\xfe", b"\xfe\xff"]) {
        "it is UTF-16 text, which ISO 10303-21 does not allow; save it as UTF-8"
    } else {
        return None;
    })
}
