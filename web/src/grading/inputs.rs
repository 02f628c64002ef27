//! The files to grade, and which of several dropped files plays which role.

use js_sys::{Array, Object, Reflect};
use wasm_bindgen::prelude::*;
use web_sys::File;

/// Words in a file's name that mark it as an answer key.
const KEY_WORDS: [&str; 6] = ["ref", "reference", "key", "answer", "truth", "golden"];

#[derive(Clone, Default)]
pub struct Inputs {
    pub submission: Option<File>,
    pub reference: Option<File>,
    pub kit: Vec<File>,
    pub task: Option<Task>,
    pub bindings: Option<File>,
    pub is_example: bool,
}

#[derive(Clone)]
pub enum Task {
    BuiltIn(String),
    File(File),
}

/// What a file's name says of its content.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// STEP, or a mesh that only the assembly lane reads.
    Solids,
    Json,
    Yaml,
    Zip,
    Object,
    Other,
}

fn kind(file: &File) -> Kind {
    match file.name().to_ascii_lowercase().trim_end_matches(".gz").rsplit('.').next() {
        Some("step" | "stp" | "stpz" | "p21" | "stl" | "obj" | "3mf") => Kind::Solids,
        Some("json") => Kind::Json,
        Some("yaml" | "yml") => Kind::Yaml,
        Some("zip") => Kind::Zip,
        Some("ts" | "mts" | "js" | "mjs" | "glb" | "gltf") => Kind::Object,
        _ => Kind::Other,
    }
}

fn is_named(file: &File, words: &[&str]) -> bool {
    file.name()
        .to_ascii_lowercase()
        .split(|letter: char| !letter.is_ascii_alphabetic())
        .any(|word| words.contains(&word))
}

/// The files that a kit can use: a folder of parts often holds a licence or a picture too.
pub fn kit_files(mut files: Vec<File>) -> Vec<File> {
    files.retain(|file| matches!(kind(file), Kind::Solids | Kind::Zip) && !file.name().starts_with('.'));
    files
}

impl Inputs {
    /// Sorts files into roles by their names. An error says that they cannot be told apart.
    pub fn from_dropped(mut loose: Vec<File>, in_folders: Vec<File>) -> Result<Self, String> {
        let several = loose.len() > 1;
        let mut take = |wanted: &dyn Fn(&File) -> bool| loose.iter().position(wanted).map(|index| loose.remove(index));
        let task = take(&|file| kind(file) == Kind::Yaml && is_named(file, &["task"])).map(Task::File);
        let bindings = take(&|file| kind(file) == Kind::Json && is_named(file, &["bindings"]));
        let archive = take(&|file| kind(file) == Kind::Zip && is_named(file, &["kit", "parts"]));
        // Pascal's own downloads are called `layout_<date>.json`.
        let reference =
            take(&|file| is_named(file, &KEY_WORDS) || kind(file) == Kind::Yaml && is_named(file, &["layout"]));
        let mut kit = kit_files(in_folders);
        kit.extend(archive);

        if loose.iter().any(|file| file.name().to_ascii_lowercase().ends_with(".gltf")) {
            kit.extend(loose.extract_if(.., |file| kind(file) == Kind::Other));
        }
        let is_list = |file: &File| kind(file) == Kind::Yaml;
        if several && loose.iter().any(is_list) && !loose.iter().any(|file| kind(file) == Kind::Json) {
            kit.extend(loose.extract_if(.., |file| matches!(kind(file), Kind::Solids | Kind::Zip)));
        }
        // Beside a scene, YAML is the layout to grade against.
        loose.sort_by_key(is_list);
        let mut rest = loose.into_iter();
        let (submission, reference) = (rest.next(), reference.or_else(|| rest.next()));
        if let Some(spare) = rest.next() {
            return Err(format!(
                "{}: cannot tell what it is for; drop one submission and one reference, and a kit as a folder or a ZIP archive",
                spare.name()
            ));
        }
        if submission.is_none() && reference.is_none() && task.is_none() && bindings.is_none() && kit.is_empty() {
            return Err(
                "There is no file to grade in what was dropped. A folder is read as a kit of STEP parts.".into()
            );
        }
        Ok(Self { submission, reference, kit, task, bindings, is_example: false })
    }

    /// Adds what was dropped. Work of another kind starts a new job; another try at the same one keeps its key.
    pub fn merge(&mut self, dropped: Self) {
        if matches!((&self.submission, &dropped.submission), (Some(old), Some(new)) if kind(old) != kind(new)) {
            *self = Self::default();
        }
        // Bindings belong to one version of a submission.
        self.bindings = dropped.bindings.or(self.bindings.take().filter(|_| dropped.submission.is_none()));
        self.submission = dropped.submission.or(self.submission.take());
        self.reference = dropped.reference.or(self.reference.take());
        self.task = dropped.task.or(self.task.take());
        if !dropped.kit.is_empty() {
            self.kit = dropped.kit;
        }
    }

    pub fn is_object(&self) -> bool {
        self.submission.as_ref().is_some_and(|file| kind(file) == Kind::Object)
    }

    /// The argument of the worker's `grade`, once there is a submission.
    pub fn for_worker(&self) -> Option<JsValue> {
        let task = match &self.task {
            Some(Task::BuiltIn(name)) => JsValue::from(name),
            Some(Task::File(file)) => [file].into_iter().chain(&self.reference).collect::<Array>().into(),
            None => Array::new().into(),
        };
        let request = Object::new();
        for (name, value) in [
            ("submission", self.submission.clone()?.into()),
            ("reference", self.reference.clone().into()),
            ("kit", self.kit.iter().collect::<Array>().into()),
            ("task", task),
            ("bindings", self.bindings.clone().into()),
        ] {
            Reflect::set(&request, &name.into(), &value).ok()?;
        }
        Some(request.into())
    }
}
