//! Reads the submission, the reference and the kit of one grade.

use std::sync::OnceLock;

use plumbline_report::number::counted;

use super::rules::AssemblyTask;
use super::{meshes, solids};
use crate::assembly::import::{import, library_of, on_own_budget};
use crate::assembly::marb::Labels;
use crate::assembly::matching::identity::Kinds;
use crate::assembly::model::{Assembly, Library, Solid};
use crate::assembly::placements::Spec;
use crate::geometry::Aabb;
use crate::input::{File, Job, Kit};
use crate::{Error, Input, Stage, budget, threads};

/// All that does not depend on the submission.
pub(crate) struct Prepared {
    /// The reference alone, or nothing.
    library: Library,
    /// The part files that MARB takes its labels from, in order, or why it cannot.
    part_files: Result<Vec<PartFile>, Error>,
}

#[derive(Clone)]
struct PartFile {
    name: String,
    boxes: Vec<Aabb>,
    /// How many of it MARB's spec asks for.
    count: usize,
}

pub(super) struct Files<'a> {
    /// The reference if there is one, then the submission.
    library: Library,
    names: Vec<&'a str>,
    prepared: &'a Prepared,
    /// What a submitted mesh was enlarged by, to be in the reference's unit.
    unit_factor: Option<f64>,
}

impl Prepared {
    fn new(job: &Job, kit: &Kit) -> Result<Self, Error> {
        let mesh = |file: &File| library_of(file, kit);
        let (library, part_files) =
            threads::join(|| job.reference.as_ref().map(mesh).transpose(), || part_files(kit, job.spec));
        Ok(Self { library: library?.unwrap_or_default(), part_files: part_files? })
    }
}

/// The outer error refuses the grade. The inner one only leaves MARB's scores out.
fn part_files(kit: &Kit, spec: Option<Input>) -> Result<Result<Vec<PartFile>, Error>, Error> {
    let measure = |input: &Input| {
        let file = File::open(*input)?;
        let library = on_own_budget(&file, kit, || Ok(Library::new(import(&file, kit)?.outlined())))?;
        let solids = library.assembly(0).solids;
        let file =
            PartFile { name: input.name.to_owned(), boxes: solids.iter().map(Solid::tight_bounds).collect(), count: 0 };
        Ok(unread_solid(input.name, &solids).map_or(Ok(file), Err))
    };
    let measured: Vec<Result<_, Error>> = threads::map(&kit.step_files(), measure);
    let files: Result<Vec<PartFile>, Error> = measured.into_iter().collect::<Result<_, _>>()?;
    let (Some(spec), Ok(known)) = (spec, &files) else { return Ok(files) };
    let spec = File::open(spec)?;
    let instance = |path: String| {
        Some(PartFile {
            count: 1,
            ..known.iter().find(|file| kit.find(&path).is_some_and(|found| found.name == file.name))?.clone()
        })
    };
    let instances: Vec<PartFile> = Spec::read(&spec)?.part_files(kit)?.into_iter().filter_map(instance).collect();
    if instances.is_empty() { Err(spec.error("none of its part files is in the kit")) } else { Ok(Ok(instances)) }
}

/// A solid that has no known box. MARB has no way to say so, and would give a wrong score.
fn unread_solid(file: &str, solids: &[Solid]) -> Option<Error> {
    solids
        .iter()
        .filter(|solid| !solid.shape.was_read())
        .find_map(|solid| Some(Error::new(file, solid.shape.faults().first()?)))
}

impl<'a> Files<'a> {
    pub fn read(job: &'a Job, prepared: &'a OnceLock<Prepared>) -> Result<Self, Error> {
        let kit = Kit::open(job.kit)?;
        let read = || import(&job.submission, &kit).inspect(|_| job.progress.begin(Stage::Meshing));
        let (model, prepared) = threads::join(read, || threads::recall(prepared, || Prepared::new(job, &kit)));
        let (mut model, prepared) = (model?, prepared?);
        let largest = prepared.library.shapes().iter().map(|shape| shape.mass.area).reduce(f64::max);
        let unit_factor = largest.and_then(|area| meshes::unit_factor(&job.submission, &model, area));
        if let Some(factor) = unit_factor {
            model = solids::read(&job.submission, &kit, factor)?;
        }
        let library = prepared.library.extended(model);
        budget::is_left().then_some(()).ok_or_else(|| job.submission.error(budget::SPENT))?;
        Ok(Self {
            library,
            names: job.reference.iter().chain([&job.submission]).map(|file| file.input.name).collect(),
            prepared,
            unit_factor,
        })
    }

    pub fn unit_note(&self) -> Option<String> {
        let note = |factor| {
            format!("The mesh is in another unit than the reference, so its lengths were multiplied by {factor}.")
        };
        self.unit_factor.map(note)
    }

    /// The reference's shapes come first, so that they are the ones that others are compared with.
    pub fn kinds(&self, tolerance: f64) -> Kinds<'_> {
        Kinds::new(self.library.shapes(), self.prepared.library.shapes().len(), tolerance)
    }

    fn with_solids(&self, file: usize) -> Result<Assembly<'_>, Error> {
        let assembly = self.library.assembly(file);
        match (assembly.solids.len(), assembly.surfaces.len()) {
            (0, 0) => Err(Error::new(self.names[file], "it holds no solids")),
            (0, surfaces) => Err(Error::new(
                self.names[file],
                format!("it holds no solids, only {}", counted(surfaces, "open surface")),
            )),
            _ => Ok(assembly),
        }
    }

    pub fn submission(&self) -> Result<Assembly<'_>, Error> {
        self.with_solids(self.names.len() - 1)
    }

    pub fn reference(&self) -> Result<Option<Assembly<'_>>, Error> {
        (self.names.len() > 1).then(|| self.with_solids(0)).transpose()
    }

    /// MARB's labels, from the spec, the kit or the task's parts list. The reference supplies what they leave out.
    ///
    /// The error says why MARB's method cannot be applied.
    pub fn marb_labels(&self, rules: &AssemblyTask) -> Result<Labels, Error> {
        self.names
            .iter()
            .enumerate()
            .find_map(|(file, name)| unread_solid(name, &self.library.assembly(file).solids))
            .map_or(Ok(()), Err)?;
        let (mut labels, has_reference) = (Labels::default(), self.names.len() > 1);
        for file in self.prepared.part_files.as_ref().map_err(Error::clone)? {
            labels.add_part_file(&file.name, &file.boxes, file.count);
        }
        if !labels.has_counts() {
            for listed in &rules.parts {
                labels.add_listed(&listed.label, listed.size_mm, if has_reference { 0 } else { listed.count });
            }
        }
        let needs = "MARB's method needs a reference, a spec or a task with a parts list to grade it against";
        if has_reference || labels.has_counts() { Ok(labels) } else { Err(Error::new(self.names[0], needs)) }
    }
}
