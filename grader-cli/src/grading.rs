//! Grades a path in any lane. Every command that grades goes through [`Grader`].

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use plumbline_core::inquiry::Inquiry;
use plumbline_core::{Graded, Memo, Profile, Progress, Request, Task};
use plumbline_report::board::Role;
use plumbline_report::{Inputs, Lane};

use crate::eyes::{EyeOptions, Eyes};
use crate::files::{self, Loaded};
use crate::{output, sandbox, spinner, three};

// What to grade against. Clap would show a doc comment as the summary of each command that has these.
#[derive(clap::Args, Clone, Default)]
pub struct Options {
    /// A built-in task, a task folder or a task file
    #[arg(long, value_name = "NAME|PATH")]
    pub task: Option<PathBuf>,
    /// The answer key. Without one, only the checks that need no key run
    #[arg(long = "ref", value_name = "FILE")]
    pub reference: Option<PathBuf>,
    /// The part files of an assembly: for MARB's labels, and for a placement list
    #[arg(long, value_name = "DIR|ZIP")]
    pub kit: Option<PathBuf>,
    /// MARB's assembly spec, from which its gates take their expected counts
    #[arg(long, value_name = "FILE")]
    pub spec: Option<PathBuf>,
    /// Which meshes are which parts of an object's task; `plumbline bind` writes such a file
    #[arg(long, value_name = "FILE")]
    pub bindings: Option<PathBuf>,
    /// What a vision model or a judge said of this object before; only what it leaves open is asked
    #[arg(long, value_name = "FILE")]
    pub answers: Option<PathBuf>,
    /// Write the answers that the grade rests on here, so that `--answers` can repeat it with no model
    #[arg(long, value_name = "OUT")]
    pub save_answers: Option<PathBuf>,
    #[command(flatten)]
    pub eyes: EyeOptions,
    /// `marb` computes only the published scores, whose gates then decide the verdict
    #[arg(long, default_value = "exact", value_parser = PossibleValuesParser::new(Profile::ALL.map(|(name, _)| name))
        .try_map(|name| name.parse::<Profile>()))]
    pub profile: Profile,
    /// A copy of Three.js 0.184.0 to run objects against, instead of the cached one
    #[arg(long, env = three::VARIABLE, value_name = "PATH")]
    pub three: Option<PathBuf>,
}

impl Options {
    pub fn refuse_link_to_key(&self, path: &Path) -> Result<()> {
        let is_key =
            |key: &PathBuf| key.canonicalize().is_ok_and(|key| path.canonicalize().is_ok_and(|real| real == key));
        let links_to_key = path.is_symlink() && self.reference.iter().filter(|key| *key != path).any(is_key);
        ensure!(!links_to_key, "{}: it is a link to the answer key", path.display());
        Ok(())
    }
}

/// A grade, and the answers file that it rests on if it is of an object.
pub type Answered = (Graded, Option<String>);

/// The files that [`Options`] name, read once for any number of submissions.
pub struct Grader {
    options: Options,
    task: Vec<Loaded>,
    reference: Option<Loaded>,
    kit: Vec<Loaded>,
    spec: Option<Loaded>,
    /// These belong to one submission.
    pub bindings: Option<Loaded>,
    answers: Option<Loaded>,
    pub eyes: Eyes,
    memo: Memo,
}

impl Grader {
    pub fn new(options: &Options) -> Result<Self> {
        Self::with_held(options, Vec::new())
    }

    /// The same where some of the files are in memory, at most one for each role.
    pub fn with_held(options: &Options, mut files: Vec<(Role, Loaded)>) -> Result<Self> {
        let mut held = |role| files.extract_if(.., |(its, _)| *its == role).next().map(|(_, file)| file);
        let read = |path: &Option<PathBuf>| path.as_deref().map(Loaded::read).transpose();
        options.three.iter().for_each(|three| files::protect(three));
        let reference = read(&options.reference)?.or(held(Role::Reference));
        let spec = read(&options.spec)?.or(held(Role::Spec));
        let mut kit = options.kit.as_deref().map(files::kit).transpose()?.unwrap_or_default();
        kit.extend(held(Role::Kit));
        for list in reference.iter().chain(&spec) {
            kit.extend(list.parts_beside(&kit)?);
        }
        Ok(Self {
            task: options.task.as_deref().map(files::task).transpose()?.unwrap_or(Vec::from_iter(held(Role::Task))),
            reference,
            kit,
            spec,
            bindings: read(&options.bindings)?.or(held(Role::Bindings)),
            answers: read(&options.answers)?,
            eyes: Eyes::new(&options.eyes)?,
            options: options.clone(),
            memo: Memo::default(),
        })
    }

    /// The same for the checks that need no key. The task's parts list and limits still apply.
    pub fn without_key(self) -> Result<Self> {
        let task = Task::open(&files::inputs(&self.task))?.map(|task| plumbline_core::authoring::without_key(&task));
        let task = task.transpose()?.map(|rules| Loaded::new(files::TASK_FILE, rules.into_bytes()));
        Ok(Self { task: task.into_iter().collect(), reference: None, spec: None, ..self })
    }

    /// The same with these part files.
    pub fn with_kit(self, kit: Vec<Loaded>) -> Self {
        Self { kit, ..self }
    }

    /// Grades a file, which is first run in the sandbox if it is a Three.js module.
    pub fn grade(&self, submission: &Loaded) -> Result<Graded> {
        let inquiry = self.eyes.inquiry(self.answers.as_ref())?;
        let (graded, answers) = self.grade_with(submission, &self.own_parts(submission)?, inquiry)?;
        if let Some((path, answers)) = self.options.save_answers.as_deref().zip(answers) {
            output::emit(&answers, Some(path))?;
        }
        Ok(graded)
    }

    /// The same, given the part files that it brings with it and whom to ask.
    pub fn grade_with(&self, submission: &Loaded, own_parts: &[Loaded], inquiry: Inquiry) -> Result<Answered> {
        let grade = |snapshot: Option<&[u8]>| self.grade_snapshot(submission, own_parts, snapshot, &inquiry);
        let graded = match plumbline_core::asset_source(submission.input())? {
            Some(text) => sandbox::graded(&text, self.options.three.as_deref(), |snapshot| grade(Some(snapshot))),
            None => grade(None),
        };
        Ok((graded?, inquiry.finish().map_err(anyhow::Error::msg)?))
    }

    fn grade_snapshot(
        &self,
        submission: &Loaded,
        own_parts: &[Loaded],
        snapshot: Option<&[u8]>,
        inquiry: &Inquiry,
    ) -> Result<Graded> {
        let graded = plumbline_core::grade(&Request {
            submission: submission.input(),
            snapshot,
            reference: self.reference.as_ref().map(Loaded::input),
            bindings: self.bindings.as_ref().map(Loaded::input),
            inquiry: Some(inquiry),
            task: files::inputs(&self.task),
            profile: self.options.profile,
            kit: [files::inputs(&self.kit), files::inputs(own_parts)].concat(),
            spec: self.spec.as_ref().map(Loaded::input),
            memo: own_parts.is_empty().then_some(&self.memo),
            submission_sha256: submission.known_sha256(),
            reference_sha256: self.reference.as_ref().and_then(Loaded::known_sha256),
            progress: Progress(&|stage| spinner::announce(stage.label())),
        });
        self.files()
            .map(|(_, file)| file)
            .chain(own_parts)
            .chain([submission])
            .try_for_each(Loaded::ensure_unchanged)?;
        Ok(graded?)
    }
}

/// What a batch records of a grader.
impl Grader {
    /// Its files, each with the part that it plays.
    pub fn files(&self) -> impl Iterator<Item = (Role, &Loaded)> {
        let groups = [
            (Role::Task, self.task.as_slice()),
            (Role::Reference, self.reference.as_slice()),
            (Role::Kit, self.kit.as_slice()),
            (Role::Spec, self.spec.as_slice()),
            (Role::Bindings, self.bindings.as_slice()),
        ];
        groups.into_iter().flat_map(|(role, files)| files.iter().map(move |file| (role, file)))
    }

    /// What its reports say of the task and the key, and the lane that the task asks for.
    pub fn terms(&self) -> Result<(Inputs, Option<Lane>)> {
        let reference = self.reference.as_ref().map(Loaded::input);
        let reference_sha256 = self.reference.as_ref().map(Loaded::sha256);
        let request = Request { task: files::inputs(&self.task), reference, reference_sha256, ..Request::default() };
        Ok((plumbline_core::inputs_of(&request)?, Task::open(&request.task)?.and_then(|task| task.header.lane)))
    }

    pub fn kit(&self) -> &[Loaded] {
        &self.kit
    }

    /// The part files that a submission brings with it.
    pub fn own_parts(&self, submission: &Loaded) -> Result<Vec<Loaded>> {
        let folder = submission.path().and_then(|path| Path::new(".").join(path).parent()?.canonicalize().ok());
        folder.map_or(Ok(Vec::new()), |folder| submission.parts_within(&self.kit, &folder))
    }
}

/// Grades the file at a path.
pub fn grade_path(path: &Path, options: &Options) -> Result<Graded> {
    options.refuse_link_to_key(path)?;
    files::map_large_files();
    let bytes = path.metadata().map_or(0, |file| file.len() as usize);
    let (submission, grader) = plumbline_core::join_if_large(bytes, || Loaded::read(path), || Grader::new(options));
    let (submission, grader) = (submission?, grader?);
    spinner::during(|| grader.grade(&submission))
}
