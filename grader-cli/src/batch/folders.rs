//! Searches a folder for the places where runs lie. It opens no file and follows no link.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::names::{self, COMPLETION, REQUEST, RUN_LOG, attempt_number, is_assembly, is_seeded, is_step, name, stem};
use super::store::Store;
use crate::files;

const MAX_DEPTH: usize = 5;

/// Where one run lies.
pub struct Place {
    pub folder: PathBuf,
    pub file: Option<PathBuf>,
    /// Whether the run is the file alone, and not its folder.
    pub is_loose: bool,
    /// Why it cannot be graded.
    pub fault: Option<String>,
}

/// What lies under a folder.
#[derive(Default)]
pub struct Finds {
    pub places: Vec<Place>,
    /// What might have been a run, and why it is none.
    pub left_out: Vec<(PathBuf, &'static str)>,
}

pub struct Search<'a> {
    /// The batch's own output and inputs, which may lie among the runs.
    pub ignored: &'a [PathBuf],
    pub is_task: &'a dyn Fn(&str) -> bool,
}

/// The files of one folder.
struct Contents {
    /// The file with a submission's usual name.
    named: Option<PathBuf>,
    /// Every other file that could be a submission.
    others: Vec<PathBuf>,
    has_record: bool,
}

impl Place {
    fn whole(folder: &Path, file: Option<&PathBuf>, fault: Option<String>) -> Self {
        Self { folder: folder.to_owned(), file: file.cloned(), is_loose: false, fault }
    }

    /// The file or folder that is the run.
    pub fn path(&self) -> &Path {
        self.file.as_deref().filter(|_| self.is_loose).unwrap_or(&self.folder)
    }

    /// Whether its name marks it as a run. A STEP file in a folder of any name may be only a part.
    fn is_marked(&self) -> bool {
        let label = if self.is_loose { stem(self.path()) } else { name(&self.folder) };
        is_seeded(&label) || self.file.as_deref().and_then(names::precedence).is_some()
    }
}

impl Search<'_> {
    /// The runs under a folder that lies `depth` below the source, in the order of their names.
    pub fn folder(&self, folder: &Path, depth: usize) -> Result<Finds> {
        let is_wanted = |path: &PathBuf| !name(path).starts_with('.') && !["kit", "__MACOSX"].contains(&&*name(path));
        let (folders, files): (Vec<_>, Vec<_>) =
            files::list(folder)?.into_iter().filter(is_wanted).partition(|path| path.is_dir());
        let mut finds = Finds::default();
        for inner in folders.into_iter().filter(|inner| !self.ignored.contains(inner)) {
            self.descend(inner, depth + 1, &mut finds);
        }
        let contents = self.contents(folder, files);
        match self.as_one_run(folder, depth, &contents, &finds) {
            Some(place) => finds.make_way_for(place, contents.others),
            None => self.take_loose(folder, depth, contents, &mut finds),
        }
        Ok(finds)
    }

    fn descend(&self, folder: PathBuf, depth: usize, finds: &mut Finds) {
        if folder.is_symlink() {
            finds.left_out.push((folder, "links to folders are not followed"));
        } else if Store::is_output(&folder) {
            finds.left_out.push((folder, "it is the output of a batch"));
        } else if depth > MAX_DEPTH {
            finds.left_out.push((folder, "it lies too deep"));
        } else {
            match self.folder(&folder, depth) {
                Ok(inner) => {
                    finds.places.extend(inner.places);
                    finds.left_out.extend(inner.left_out);
                }
                Err(error) => {
                    let fault = format!("its folder cannot be read: {}", error.root_cause());
                    finds.places.push(Place::whole(&folder, None, Some(fault)));
                }
            }
        }
    }

    fn contents(&self, folder: &Path, files: Vec<PathBuf>) -> Contents {
        let records: &[&str] =
            if attempt_number(&name(folder)).is_some() { &[RUN_LOG, COMPLETION, REQUEST] } else { &[RUN_LOG] };
        let named = files.iter().filter_map(|file| Some((names::precedence(file)?, file))).min();
        let named = named.map(|(_, file)| file.clone());
        let has_record = files.iter().any(|file| records.contains(&&*name(file)));
        // Beside a STEP file, a mesh is its preview.
        let has_step = files.iter().any(|file| is_step(file));
        let is_preview = |file: &Path| has_step && is_assembly(file) && !is_step(file);
        let is_other = |file: &PathBuf| {
            names::is_candidate(file)
                && !is_preview(file)
                && Some(file) != named.as_ref()
                && !self.ignored.contains(file)
        };
        Contents { others: files.into_iter().filter(is_other).collect(), named, has_record }
    }

    /// The folder as a run, if it is exactly one.
    fn as_one_run(&self, folder: &Path, depth: usize, contents: &Contents, inner: &Finds) -> Option<Place> {
        let holds_runs = inner.places.iter().any(Place::is_marked);
        if let Some(file) = &contents.named {
            return (depth > 0 || !holds_runs).then(|| Place::whole(folder, Some(file), None));
        } else if contents.others.iter().filter(|file| is_numbered(file)).count() > 1 {
            return None;
        }
        let assemblies: Vec<_> = contents.others.iter().filter(|file| is_assembly(file)).collect();
        let is_run = if depth > 0 && is_seeded(&name(folder)) {
            contents.has_record || !assemblies.is_empty() || !holds_runs
        } else {
            let may_be_run = depth == 1 || (depth > 1 && (self.is_task)(&name(folder)));
            !holds_runs && ((contents.has_record && assemblies.len() < 2) || (may_be_run && assemblies.len() == 1))
        };
        is_run.then(|| match assemblies[..] {
            [] => Place::whole(folder, contents.others.iter().find(|file| is_numbered(file)), None),
            [only] => Place::whole(folder, Some(only), None),
            _ => Place::whole(
                folder,
                None,
                Some(format!("it has {} assemblies, and none is export.step", assemblies.len())),
            ),
        })
    }

    /// Takes each file that is a run by itself. JSON and YAML files beside runs are far more often notes.
    fn take_loose(&self, folder: &Path, depth: usize, contents: Contents, finds: &mut Finds) {
        let takes_any = depth == 0 && finds.places.iter().all(|place| place.file.is_none());
        let takes_assemblies = depth < 2 || (self.is_task)(&name(folder));
        for file in contents.named.into_iter().chain(contents.others) {
            if takes_any
                || is_numbered(&file)
                || (takes_assemblies && is_assembly(&file))
                || names::precedence(&file).is_some()
            {
                finds.places.push(Place { is_loose: true, ..Place::whole(folder, Some(&file), None) });
            } else {
                finds.left_out.push((file, "it is not named or placed as a run is"));
            }
        }
    }
}

impl Finds {
    /// Makes a folder one run. What else it holds is named only if it could have been meant for grading.
    fn make_way_for(&mut self, run: Place, others: Vec<PathBuf>) {
        let is_rival = |other: &PathBuf| match &run.file {
            Some(file) => other != file && (names::precedence(other).is_some() || (is_step(file) && is_step(other))),
            None => run.fault.is_none(),
        };
        let is_absent = run.file.is_none();
        self.left_out.retain(|_| is_absent);
        let inner = self.places.drain(..).filter(|place| is_absent || place.is_marked());
        self.left_out.extend(inner.map(|place| (place.path().to_owned(), "it lies inside another run")));
        self.left_out.extend(others.into_iter().filter(is_rival).map(|file| (file, "it is not its run's submission")));
        self.places.push(run);
    }
}

fn is_numbered(file: &Path) -> bool {
    attempt_number(&stem(file)).is_some()
}
