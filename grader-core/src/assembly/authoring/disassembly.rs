//! Takes an assembly apart: a STEP file for each distinct part, and the poses that put them back together.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use indexmap::IndexMap;

use super::neutral::neutral_pose;
use super::step::Records;
use super::units::{Uses, shared_name, units};
use crate::assembly::import::library_of;
use crate::assembly::inspect::inspect;
use crate::assembly::matching::identity::Kinds;
use crate::assembly::matching::kind::Kind;
use crate::assembly::matching::symmetry::Freedom;
use crate::assembly::model::Solid;
use crate::assembly::names::as_label;
use crate::assembly::parts_list::Tally;
use crate::assembly::rules::AssemblyTask;
use crate::geometry::{Aabb, Rigid};
use crate::input::{File, Kit};
use crate::threads;
use crate::view::scene::Scene;
use crate::{Error, Input, Task};

/// A part's file has to read back with its volume within this share.
const SAME_VOLUME: f64 = 2e-3;

/// An index into the parts, and the motion from that part's file.
pub type Instance = (usize, Rigid);

/// An assembly's distinct parts, and where each is used.
pub struct Disassembly {
    /// Largest first.
    pub parts: Vec<KitPart>,
    /// Each use of a part, in the key's order.
    pub instances: Vec<Instance>,
    /// The distinct solids, which a parts list counts.
    pub shapes: Vec<ListedShape>,
    /// For each solid of the key, an index into `parts`.
    pub part_of: Vec<usize>,
    /// For each solid of the key, an index into `shapes`.
    pub shape_of: Vec<usize>,
    /// The key, to draw.
    pub scene: Scene,
    /// What its default limits go by.
    pub(super) size: f64,
}

/// One distinct part: a solid, or a product of several bodies.
pub struct KitPart {
    /// Unique in the kit, and safe as a file name.
    pub name: String,
    /// How many there are.
    pub count: usize,
    /// The sides of its box, least first.
    pub size_mm: [f64; 3],
    /// Its volume.
    pub volume_mm3: f64,
    /// Its STEP file, in a neutral pose.
    pub step: String,
    /// Whether any turn of it is a fault.
    pub(super) has_orientation: bool,
}

/// One distinct solid, as a line of a parts list.
pub struct ListedShape {
    /// Unique in the list.
    pub label: String,
    /// How many there are.
    pub count: usize,
    /// The sides of its box along its own axes, least first.
    pub size_mm: [f64; 3],
    /// Its volume.
    pub volume_mm3: f64,
}

/// A part that is written, and not yet named.
struct Draft {
    uses: Uses,
    /// From the frame of its largest body's kind to that of its file.
    pose: Rigid,
    bounds: Aabb,
    volume: f64,
    records: Records,
}

impl Draft {
    fn new(uses: Uses, solids: &[Solid], kinds: &Kinds) -> Option<Self> {
        let shape = |body: usize| &*kinds.shapes[kinds.of(&solids[body])];
        let (first, neutral) = (uses[0][0], neutral_pose(shape(uses[0][0])));
        let from_key = neutral.after(&kinds.pose(&solids[first]).inverse());
        let pose = |body: usize| if body == first { neutral } else { from_key.after(&kinds.pose(&solids[body])) };
        let bounds = uses[0].iter().fold(Aabb::EMPTY, |all, &body| all.union(&shape(body).bounds(&pose(body))));
        let centring = Rigid::shift(-bounds.centre());
        let records = Records::of(uses[0].iter().map(|&body| (shape(body), centring.after(&pose(body)))))?;
        let volume = uses[0].iter().map(|&body| shape(body).mass.volume).sum();
        Some(Self { pose: centring.after(&neutral), bounds, volume, records, uses })
    }
}

impl Disassembly {
    pub(crate) fn read(file: &File, kit: &[Input], task: Option<&Task>) -> Result<Self, Error> {
        let rules = AssemblyTask::read(task)?;
        let library = library_of(file, &Kit::open(kit)?)?;
        let assembly = library.assembly(0);
        let (solids, size) = (&assembly.solids, assembly.size());
        if let Some(fault) = solids.iter().find_map(|solid| solid.shape.faults().first()) {
            return Err(file.error(format!("every part of a key has to be measurable, and {fault}")));
        } else if solids.is_empty() {
            return Err(file.error("it holds no solids"));
        }
        let kinds = Kinds::new(library.shapes(), library.shapes().len(), rules.limits.for_size(size).shape_mm);
        let unwritable =
            |solid: usize| file.error(format!("solid #{} cannot be written as a part", solids[solid].source.entity));
        let draft = |uses: Uses| {
            let first = uses[0][0];
            Draft::new(uses, solids, &kinds).ok_or_else(|| unwritable(first))
        };
        let mut drafts = threads::map(units(solids, &kinds), draft).into_iter().collect::<Result<Vec<_>, _>>()?;
        // The key's own order may be the order of assembly.
        let bulk = |draft: &Draft| Reverse((libm::log(draft.volume) * 1e3).round() as i64);
        drafts.sort_by(|a, b| (bulk(a), &a.records).cmp(&(bulk(b), &b.records)));

        let mut taken = BTreeSet::new();
        let (shapes, shape_of) = list_shapes(&drafts, solids, &kinds, &rules, &mut taken);
        let (mut parts, mut part_of, mut instances) = (Vec::new(), vec![0; solids.len()], Vec::new());
        for (index, Draft { uses, pose, bounds, volume, records }) in drafts.into_iter().enumerate() {
            uses.iter().flatten().for_each(|&solid| part_of[solid] = index);
            let to_key = |bodies: &Vec<usize>| kinds.pose(&solids[bodies[0]]).after(&pose.inverse());
            instances.extend(uses.iter().map(|bodies| (bodies.iter().min().copied(), (index, to_key(bodies)))));
            let (name, has_orientation) = match uses[0][..] {
                [only] => {
                    let freedom = Kind::new(&kinds, kinds.of(&solids[only]), &rules).symmetry.freedom;
                    (shapes[shape_of[only]].label.clone(), freedom != Freedom::All)
                }
                _ => (unique_name(&shared_name(uses.iter().map(|it| &solids[it[0]]), true), index, &mut taken), true),
            };
            let mut size_mm: [f64; 3] = bounds.extents().into();
            size_mm.sort_by(f64::total_cmp);
            let step = records.into_file(&name);
            parts.push(KitPart { name, count: uses.len(), size_mm, volume_mm3: volume, step, has_orientation });
        }
        if let Some(part) = threads::map(&parts, KitPart::reads_back).iter().position(|is_same| !is_same) {
            return Err(unwritable(part_of.iter().position(|it| *it == part).unwrap_or(0)));
        }
        instances.sort_by_key(|(first, _)| *first);
        let instances = instances.into_iter().map(|(_, instance)| instance).collect();
        let scene = assembly.scene(&Vec::from_iter(part_of.iter().map(|&part| parts[part].name.clone())));
        Ok(Self { parts, instances, shapes, part_of, shape_of, scene, size })
    }

    /// The sides of the box round the whole.
    pub fn size_mm(&self) -> [f64; 3] {
        self.scene.boxes().iter().fold(Aabb::EMPTY, |all, part| all.union(part)).extents().into()
    }
}

/// The distinct solids in the order of the drafts, under the task's labels or the key's names, and which each solid is.
fn list_shapes(
    drafts: &[Draft],
    solids: &[Solid],
    kinds: &Kinds,
    rules: &AssemblyTask,
    taken: &mut BTreeSet<String>,
) -> (Vec<ListedShape>, Vec<usize>) {
    let mut by_kind = IndexMap::<usize, Vec<&Solid>>::new();
    for solid in drafts.iter().flat_map(|draft| draft.uses.iter().flatten()).map(|&solid| &solids[solid]) {
        by_kind.entry(kinds.of(solid)).or_default().push(solid);
    }
    let mut lines =
        Tally::exact(rules, kinds, &Vec::from_iter(by_kind.values().flatten().copied())).lines().into_iter();
    let listed = |(index, (&kind, uses)): (usize, (&usize, &Vec<&Solid>))| {
        let (shape, own_lines) = (&kinds.shapes[kind], Vec::from_iter(lines.by_ref().take(uses.len())));
        let wanted =
            own_lines[0].map_or_else(|| shared_name(uses.iter().copied(), false), |line| as_label(&line.label));
        let label = unique_name(&wanted, index, taken);
        ListedShape { label, count: uses.len(), size_mm: shape.sorted_size(), volume_mm3: shape.mass.volume }
    };
    let shapes = by_kind.iter().enumerate().map(listed).collect();
    (shapes, solids.iter().filter_map(|solid| by_kind.get_index_of(&kinds.of(solid))).collect())
}

impl KitPart {
    /// The name of its file.
    pub fn file(&self) -> String {
        format!("{}.step", self.name)
    }

    fn reads_back(&self) -> bool {
        let file = File::open(Input { name: &self.name, bytes: self.step.as_bytes() });
        let solids = file.and_then(|file| inspect(&file)).map(|read| read.solids);
        let volume = solids.ok().and_then(|solids| solids.iter().map(|solid| solid.volume).sum::<Option<f64>>());
        volume.is_some_and(|volume| (volume - self.volume_mm3).abs() <= SAME_VOLUME * self.volume_mm3)
    }
}

/// A label, numbered if need be. One that says nothing is replaced by the part's number.
fn unique_name(wanted: &str, index: usize, taken: &mut BTreeSet<String>) -> String {
    let stem = if wanted.is_empty() { format!("part_{:02}", index + 1) } else { wanted.to_owned() };
    let mut names = [stem.clone()].into_iter().chain((2..).map(|number| format!("{stem}_{number}")));
    names.find(|name| taken.insert(name.clone())).expect("the numbers do not run out")
}
