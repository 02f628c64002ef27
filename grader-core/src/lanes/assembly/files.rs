//! Reads the submission, the reference and the kit of one grade into one library of shapes.

use std::ops::Range;

use plumbline_report::number::counted;
use rayon::prelude::*;

use super::rules::AssemblyTask;
use crate::import::placements::Spec;
use crate::import::{CadModel, File, Kit};
use crate::lanes::Job;
use crate::model::{Assembly, Library, Shape};
use crate::published::marb_v0_9::Labels;
use crate::{Error, Input};

pub(super) struct Files {
    library: Library,
    /// The reference if there is one, then the submission, then the kit's part files.
    names: Vec<String>,
    submission: usize,
    kit: Range<usize>,
    /// The part file of each instance in MARB's spec, as a position among the names.
    instances: Option<Vec<usize>>,
}

impl Files {
    pub fn read(job: &Job) -> Result<Self, Error> {
        let kit = Kit::open(&job.request.kit)?;
        let parts = kit.step_files();
        // The reference comes first, so that its shapes are the ones that others are compared with.
        let main: Vec<&File> = job.reference.iter().chain([&job.submission]).collect();
        let read_part = |part: &Input| CadModel::read(&File::open(*part)?, &kit);
        let models: Vec<_> = main
            .par_iter()
            .map(|file| CadModel::read(file, &kit))
            .chain(parts.par_iter().map(read_part))
            .with_max_len(1)
            .collect();
        let names: Vec<String> = main
            .iter()
            .map(|file| file.input.name)
            .chain(parts.iter().map(|part| part.name))
            .map(str::to_owned)
            .collect();
        let library = Library::new(models.into_iter().collect::<Result<_, _>>()?)
            .map_err(|(file, cause)| Error::new(&names[file], cause))?;

        let position = |file: String| {
            Some(
                main.len()
                    + parts.iter().position(|part| Some(part.name) == kit.find(&file).map(|found| found.name))?,
            )
        };
        let instances = |spec: Input| {
            let file = File::open(spec)?;
            let found: Vec<usize> = Spec::read(&file)?.part_files(&kit)?.into_iter().filter_map(position).collect();
            if found.is_empty() { Err(file.error("none of its part files is in the kit")) } else { Ok(found) }
        };
        let instances = job.request.spec.map(instances).transpose()?;
        Ok(Self { library, submission: main.len() - 1, kit: main.len()..names.len(), names, instances })
    }

    /// The shapes of the submission and the reference.
    pub fn shapes(&self) -> &[Shape] {
        self.library.shapes_up_to(self.submission)
    }

    fn with_solids(&self, file: usize) -> Result<Assembly<'_>, Error> {
        let assembly = self.library.assembly(file);
        match (assembly.solids.len(), assembly.surfaces.len()) {
            (0, 0) => Err(Error::new(&self.names[file], "it holds no solids")),
            (0, surfaces) => Err(Error::new(
                &self.names[file],
                format!("it holds no solids, only {}", counted(surfaces, "open surface")),
            )),
            _ => Ok(assembly),
        }
    }

    pub fn submission(&self) -> Result<Assembly<'_>, Error> {
        self.with_solids(self.submission)
    }

    pub fn reference(&self) -> Result<Option<Assembly<'_>>, Error> {
        self.submission.checked_sub(1).map(|file| self.with_solids(file)).transpose()
    }

    /// A solid that has no known box. MARB has no way to say so, and would give a wrong score.
    pub fn marb_obstacle(&self) -> Option<Error> {
        (0..self.names.len()).find_map(|file| {
            let assembly = self.library.assembly(file);
            let unread = assembly.solids.iter().find(|solid| !solid.shape.was_read())?;
            Some(Error::new(&self.names[file], unread.shape.faults().first()?))
        })
    }

    /// MARB's labels, from the spec, the kit or the task's parts list. The reference supplies what they leave out.
    pub fn marb_labels(&self, rules: &AssemblyTask) -> Result<Labels, Error> {
        let (mut labels, has_reference) = (Labels::default(), self.submission > 0);
        let files = self.instances.clone().unwrap_or_else(|| self.kit.clone().collect());
        files.into_iter().for_each(|file| {
            labels.add_part_file(
                &self.names[file],
                &self.library.assembly(file).solids,
                usize::from(self.instances.is_some()),
            )
        });
        if self.instances.is_none() {
            rules.parts.iter().for_each(|listed| {
                labels.add_listed(&listed.label, listed.size_mm, if has_reference { 0 } else { listed.count })
            });
        }
        let needs = "MARB's method needs a reference, a spec or a task with a parts list to grade it against";
        if has_reference || labels.has_counts() {
            Ok(labels)
        } else {
            Err(Error::new(&self.names[self.submission], needs))
        }
    }
}
