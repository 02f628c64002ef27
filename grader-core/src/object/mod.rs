//! The object lane: a Three.js module's snapshot, or a glTF file, against the universal checks and a task's own.

mod checks;
mod import;
mod labels;
mod model;
mod task;
mod wording;

use std::borrow::Cow;

use checks::{budgets, deterministic, external_resources, faces_outward, finite, floating, fresh_copy, grounded};
use checks::{imports, loads, returns_group, skipped, z_fighting};
pub(crate) use import::gltf::BareScene;
use import::snapshot::Snapshot;
use import::{Tree, gltf};
use model::Model;
use plumbline_report::number::round;
use plumbline_report::object::ObjectMetrics;
use plumbline_report::{Lane, Metrics, Verdict};
use task::{BindingsFile, Decided, Rules};
use wording::MAX_FINDINGS;

use crate::check::{Imported, Outcome, conclude};
use crate::input::{File, Format, Input, Job, Kit};
use crate::inquiry::Inquiry;
use crate::progress::Stage;
use crate::threads;
use crate::view::appearance::Form;
use crate::view::{Graded, PartOutcome};
use crate::{Error, Profile, Task, sha256};

/// Geometry is still checked at this many times the budgets, and refused past that.
const MAX_EXCESS: [u64; 2] = [50, 5];

/// Every universal check, in the order of the report, and whether it needs a module.
const UNIVERSAL: [(&str, bool); 13] = [
    ("loads", false),
    ("returns-group", false),
    ("imports", true),
    ("no-external-resources", false),
    ("fresh-copy", true),
    ("deterministic", true),
    ("mesh-budget", false),
    ("triangle-budget", false),
    ("finite", false),
    ("grounded", false),
    ("no-floating-parts", false),
    ("no-z-fighting", false),
    ("faces-outward", false),
];

type Outcomes = Vec<(&'static str, Outcome)>;

/// An object as it was read.
struct Object<'a> {
    /// The model, or why there is none.
    model: Result<Model<'a>, &'static str>,
    skipped: Option<Outcome>,
}

impl Imported for Object<'_> {
    const LANE: Lane = Lane::Object;
    const SKIPPED: &'static str = "not-checked";

    fn is_empty(&self) -> bool {
        self.model.is_err()
    }

    fn skipped(&self) -> Option<Outcome> {
        self.skipped.clone()
    }
}

impl Input<'_> {
    /// The paths, from its own folder, of the buffers and images that it keeps in other files, if it is a glTF file.
    pub fn gltf_resources(self) -> Vec<String> {
        let file = File::open(self).ok().filter(|file| file.format() == Format::Gltf);
        file.map(|file| gltf::addresses(&file.content)).unwrap_or_default()
    }
}

fn open<'a>(job: &'a Job) -> Result<(Snapshot, Cow<'a, [u8]>), Error> {
    let content = &job.submission.content;
    let borrowed = |(snapshot, data)| (snapshot, Cow::Borrowed(data));
    let opened = match (job.snapshot, job.submission.format()) {
        (Some(bytes), _) => import::parse(bytes).map(borrowed),
        (None, Format::Snapshot) => import::parse(content).map(borrowed),
        (None, Format::Gltf) => {
            gltf::read(content, &Kit::open(job.kit)?).map(|(snapshot, data)| (snapshot, data.into()))
        }
        (None, _) => {
            Err("a module has to be run before it is graded, and this one came without its snapshot".to_owned())
        }
    };
    opened.map_err(|cause| job.submission.error(cause))
}

fn rules_of(task: &Task) -> Result<Rules, Error> {
    Rules::read(task, &UNIVERSAL.map(|(id, _)| id))
}

/// Every text that a vision model may be asked about under an object's task, so that it can be embedded beforehand.
///
/// # Errors
/// When the task cannot be read.
pub fn captions_of(task: &Task) -> Result<Vec<String>, Error> {
    Ok(rules_of(task)?.captions())
}

pub(crate) fn grade(job: &Job, inquiry: &Inquiry) -> Result<Graded, Error> {
    if let Some(reference) = &job.reference {
        return Err(reference.error("an object is graded against a task's checks, not against a reference"));
    }
    if job.profile == Profile::Marb {
        return Err(job.submission.error("MARB has no method for objects"));
    }
    let rules = job.task.as_ref().map(rules_of).transpose()?;
    let bindings = job.bindings.map(|it| BindingsFile::open(it, &job.submission, job.task.as_ref())).transpose()?;
    let (snapshot, data) = open(job)?;
    job.progress.begin(Stage::Checking);
    let (source, run, is_module) = (snapshot.source.as_ref(), &snapshot.run, job.snapshot.is_some());
    let loads =
        if is_module { loads::loads(&job.submission.text(), source, run) } else { Outcome::right("it is read") };
    let loaded = loads.verdict() == Verdict::Pass;
    let mut outcomes = vec![
        ("loads", loads),
        ("imports", imports::imports(source)),
        ("no-external-resources", external_resources::external_resources(source, run, loaded)),
    ];

    let trees: Vec<Tree> = run.calls.iter().filter(|_| loaded).map(|call| Tree { call, data: &data }).collect();
    let trails = trees.first().map(|tree| labels::trails(tree.call, source)).unwrap_or_default();
    let mut metrics = ObjectMetrics::default();
    let mut skipped = None;
    let mut model = match trees.first() {
        Some(&tree) => examine(
            tree,
            trees.get(usize::from(!run.repeats)).copied(),
            &trails,
            &mut outcomes,
            &mut skipped,
            &mut metrics,
        ),
        None => Err("the module did not load"),
    };
    if let Ok(model) = &model {
        let (support, (flicker, facing)) = threads::join(
            || floating::floating(model),
            || threads::join(|| z_fighting::z_fighting(model), || faces_outward::faces_outward(model)),
        );
        let grounded = grounded::grounded(model);
        outcomes.extend([("grounded", grounded), ("no-floating-parts", support)]);
        outcomes.extend([("no-z-fighting", flicker), ("faces-outward", facing)]);
    }

    let prevented = Outcome::unmeasured(model.as_ref().err().copied().unwrap_or_default());
    let grounded = rules.as_ref().is_none_or(|rules| rules.grounded);
    let applies = |(id, needs_module): &&(&str, bool)| (is_module || !needs_module) && (grounded || *id != "grounded");
    let outcome = |id| outcomes.iter().find(|(known, _)| *known == id).map_or(&prevented, |it| &it.1).clone();
    let mut results: Vec<_> = UNIVERSAL.iter().filter(applies).map(|&(id, _)| (id, outcome(id))).collect();
    let mut questions = Vec::new();
    if let Some(rules) = &rules {
        inquiry.open(&job.submission)?;
        let own = match &mut model {
            Ok(model) => task::judge(rules, bindings.as_ref(), inquiry, model, &mut metrics)?,
            Err(_) => vec![Decided { outcome: prevented, is_question: false }; rules.checks.len()],
        };
        for (Decided { outcome, is_question }, check) in own.into_iter().zip(&rules.checks) {
            questions.extend(is_question.then_some(&check.id));
            results.push((&check.id, outcome));
        }
        metrics.judge = inquiry.judge_name();
        metrics.unchecked.clone_from(&rules.unchecked);
    }

    let results = results.into_iter().map(|(id, outcome)| (id, outcome.abridged(MAX_FINDINGS))).collect();
    let object = Object { model, skipped };
    let mut report = conclude(job, &object, results);
    report.checks.iter_mut().for_each(|check| check.question = questions.contains(&&check.id));
    report.inputs.answers_sha256 = inquiry.answers().map(|file| sha256(file.as_bytes()));
    if !is_module {
        report.notes.push("There is no module, so imports, fresh-copy and deterministic do not apply.".to_owned());
    }
    if rules.is_none() {
        report.notes.push("With no task, nothing says whether this is the object that was asked for.".to_owned());
    } else if !metrics.unchecked.is_empty() {
        report.notes.push(format!("Mood and finish are not graded: {}.", metrics.unchecked.join("; ")));
    }
    report.metrics = Some(Metrics::Object(Box::new(metrics)));
    let (submission, appearance) = object.model.map(|model| (model.scene, Some(model.appearance))).unwrap_or_default();
    let outcomes = PartOutcome::from_findings(submission.parts.len(), &report.findings);
    Ok(Graded { report, submission, appearance, outcomes, reference: None, missing: Vec::new(), changes: Vec::new() })
}

/// Makes the checks that need no geometry, and builds the model or says why there is none.
fn examine<'a>(
    tree: Tree,
    second: Option<Tree>,
    trails: &'a [labels::Trail<'a>],
    outcomes: &mut Outcomes,
    skipped: &mut Option<Outcome>,
    metrics: &mut ObjectMetrics,
) -> Result<Model<'a>, &'static str> {
    if tree.call.nodes.is_empty() {
        outcomes.push(("returns-group", returns_group::returns_group(tree.call, false)));
        return Err("it returned no object");
    }
    if let Some(second) = second {
        outcomes.push(("fresh-copy", fresh_copy::fresh_copy(second)));
        outcomes.push(("deterministic", deterministic::deterministic([tree, second], trails)));
    }
    let census = import::census(tree);
    (metrics.meshes, metrics.triangles) = (Some(census.placements), Some(census.triangles));
    outcomes.push(("mesh-budget", budgets::mesh_budget(&census, trails)));
    outcomes.push(("triangle-budget", budgets::triangle_budget(&census, trails)));
    if census.placements > MAX_EXCESS[0] * budgets::MAX_PLACEMENTS
        || census.drawn > MAX_EXCESS[1] * budgets::MAX_TRIANGLES
    {
        outcomes.push(("returns-group", returns_group::returns_group(tree.call, census.drawn > 0)));
        return Err("it is too far over budget to examine");
    }

    let drawn = import::expand(tree);
    metrics.bbox = (!drawn.bounds.is_empty()).then(|| drawn.bounds.to_array().map(|value| round(value, 6)));
    *skipped = skipped::skipped(&drawn.unknown, trails);
    let draws = drawn.pieces.iter().any(|(.., surface)| surface.form == Form::Mesh);
    if draws || skipped.is_none() {
        outcomes.push(("returns-group", returns_group::returns_group(tree.call, draws)));
    }
    outcomes.push(("finite", finite::finite(&drawn.broken, trails)));
    if !draws {
        return Err("no mesh is drawn");
    }
    if drawn.pieces.iter().any(|(piece, ..)| tree.call.nodes[piece.node].deformed) {
        metrics.bbox = None;
        return Err("a displacement map, skin or morph target moves its vertices, and is not applied");
    }
    if drawn.pieces.len() as u64 > budgets::MAX_TRIANGLES {
        return Err("it has too many separate pieces to examine");
    }
    let model = Model::new(tree, drawn, trails);
    if floating::is_crowded(&model) { Err("too many of its pieces lie together to examine") } else { Ok(model) }
}
