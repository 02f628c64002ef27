//! Takes an assembly apart: a STEP file for each distinct shape, and the poses that put them back together.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use plumbline_report::number::{grouped, round};
use serde_json::{Value, json};

pub mod features;
pub mod leaks;
mod neutral;
mod step;

use self::neutral::neutral_pose;
use self::step::Records;
use crate::assembly::import::import;
use crate::assembly::matching::identity::Kinds;
use crate::assembly::matching::pairing::Latitude;
use crate::assembly::matching::symmetry::Freedom;
use crate::assembly::model::{Library, Solid};
use crate::assembly::rules::AssemblyTask;
use crate::geometry::{Aabb, Rigid, Vec3};
use crate::input::{File, Kit};
use crate::threads;
use crate::trial::{Expect, Trial};
use crate::view::scene::Scene;
use crate::{Error, Input, Task, inspect};

/// A part's file has to read back with its volume within this share.
const SAME_VOLUME: f64 = 2e-3;
/// A planted defect moves a part by this share of the assembly's diagonal.
const PLANTED_MOVE: f64 = 0.05;
const PLANTED_TURN_DEG: f64 = 60.0;

/// An index into the parts, and the motion from that part's file.
type Instance = (usize, Rigid);

/// An assembly's distinct parts, and where each is used.
pub struct Disassembly {
    /// Largest first.
    pub parts: Vec<KitPart>,
    /// Each solid of the key, in its order.
    pub instances: Vec<Instance>,
    /// The key, to draw.
    pub scene: Scene,
}

/// One distinct shape.
pub struct KitPart {
    /// Unique in the kit, and safe as a file name.
    pub name: String,
    /// How many there are.
    pub count: usize,
    /// The sides of its box along its own axes, least first, as a parts list gives them.
    pub size_mm: [f64; 3],
    /// Its volume.
    pub volume_mm3: f64,
    /// Its STEP file, in a neutral pose.
    pub step: String,
    /// Whether any turn of it is a fault.
    has_orientation: bool,
}

/// A shape that is written, and not yet named.
struct Draft<'a> {
    uses: Vec<(usize, &'a Solid<'a>)>,
    kind: usize,
    pose: Rigid,
    records: Records,
}

impl Disassembly {
    pub(crate) fn read(file: &File, kit: &[Input], task: Option<&Task>) -> Result<Self, Error> {
        let rules = AssemblyTask::read(task)?;
        let model = import(file, &Kit::open(kit)?)?;
        let library = Library::new(model).map_err(|cause| file.error(cause))?;
        let assembly = library.assembly(0);
        if let Some(fault) = assembly.solids.iter().find_map(|solid| solid.shape.faults().first()) {
            return Err(file.error(format!("every part of a key has to be measurable, and {fault}")));
        } else if assembly.solids.is_empty() {
            return Err(file.error("it holds no solids"));
        }
        let kinds = Kinds::new(library.shapes(), rules.limits.shape_mm);
        let mut by_kind = BTreeMap::<usize, Vec<_>>::new();
        assembly.solids.iter().enumerate().for_each(|it| by_kind.entry(kinds.of(it.1)).or_default().push(it));

        let unwritable =
            |solid: &Solid| file.error(format!("solid #{} cannot be written as a part", solid.source.entity));
        let drafts = threads::map(by_kind, |(kind, uses)| {
            let pose = neutral_pose(&kinds.shapes[kind]);
            let records = Records::of(&kinds.shapes[kind], &pose).ok_or_else(|| unwritable(uses[0].1))?;
            Ok(Draft { uses, kind, pose, records })
        });
        let mut drafts = drafts.into_iter().collect::<Result<Vec<Draft>, Error>>()?;
        // The key's own order may be the order of assembly.
        let bulk = |draft: &Draft| Reverse((libm::log(kinds.shapes[draft.kind].mass.volume) * 1e3).round() as i64);
        drafts.sort_by(|a, b| (bulk(a), &a.records).cmp(&(bulk(b), &b.records)));

        let (mut parts, mut taken) = (Vec::new(), BTreeSet::new());
        let mut instances = vec![(0, Rigid::IDENTITY); assembly.solids.len()];
        for Draft { uses, kind, pose, records } in drafts {
            for &(index, solid) in &uses {
                instances[index] = (parts.len(), kinds.pose(solid).after(&pose.inverse()));
            }
            // A name that differs between the uses of one shape says where each goes.
            let (shape, first) = (&kinds.shapes[kind], uses[0].1);
            let shared = Some(&first.source.name).filter(|name| uses.iter().all(|it| it.1.source.name == **name));
            let name =
                unique_name(rules.listing(shape).map(|listed| &listed.label).or(shared), parts.len(), &mut taken);
            let mut symmetry = kinds.symmetry(kind).0;
            rules.add_harmless_turns(shape, &mut symmetry);
            parts.push(KitPart {
                step: records.into_file(&name),
                name,
                count: uses.len(),
                size_mm: shape.sorted_size(),
                volume_mm3: shape.mass.volume,
                has_orientation: symmetry.freedom != Freedom::All,
            });
        }
        if let Some(part) = threads::map(&parts, KitPart::reads_back).iter().position(|is_same| !is_same) {
            return Err(unwritable(&assembly.solids[instances.iter().position(|it| it.0 == part).unwrap_or(0)]));
        }
        let names: Vec<String> = instances.iter().map(|(part, _)| parts[*part].name.clone()).collect();
        Ok(Self { scene: assembly.scene(&names), parts, instances })
    }

    /// The sides of the box round the whole.
    pub fn size_mm(&self) -> [f64; 3] {
        self.scene.boxes().iter().fold(Aabb::EMPTY, |all, part| all.union(part)).extents().into()
    }

    fn placement_list(&self, instances: &[(usize, Rigid)]) -> String {
        let entry = |(index, (part, pose)): (usize, &(usize, Rigid))| {
            let (part, translation): (_, [f64; 3]) = (&self.parts[*part], pose.translation.into());
            let transform = json!({ "translate_mm": translation, "rotate_deg": angles(pose) });
            json!({ "id": format!("{}_{index}", part.name), "source_path": part.file(), "transform": transform })
        };
        json!({ "instances": instances.iter().enumerate().map(entry).collect::<Value>() }).to_string()
    }

    /// Defects are planted in the largest part, a middling one and the smallest.
    pub(crate) fn trials(&self) -> Vec<Trial> {
        let trial = |change: String, expect, edit: &dyn Fn(&mut Vec<Instance>)| {
            let mut instances = self.instances.clone();
            edit(&mut instances);
            Trial { change, expect, json: self.placement_list(&instances) }
        };
        let (skew, distance) = (Vec3::new(2.0, 3.0, 6.0) / 7.0, PLANTED_MOVE * Vec3::from(self.size_mm()).norm());
        let mut trials = vec![trial("the key, rebuilt from the kit's parts".to_owned(), Expect::Perfect, &|_| ())];
        for part in BTreeSet::from([0, self.parts.len() / 2, self.parts.len() - 1]) {
            let (index, name) =
                (self.instances.iter().position(|it| it.0 == part).unwrap_or(0), &self.parts[part].name);
            let moved = format!("`{name}` moved {} mm", grouped(round(distance, 1), 1));
            trials.push(trial(moved, Expect::Fails, &|all| all[index].1.translation += skew * distance));
            if self.parts[part].has_orientation {
                let turn = Rigid::turn(&skew, PLANTED_TURN_DEG.to_radians());
                let turned = format!("`{name}` turned {PLANTED_TURN_DEG}°");
                trials.push(trial(turned, Expect::Fails, &|all| all[index].1 = all[index].1.after(&turn)));
            }
            trials.push(trial(format!("`{name}` removed"), Expect::Fails, &|all| _ = all.remove(index)));
        }
        let heap = |all: &mut Vec<(usize, Rigid)>| all.iter_mut().for_each(|it| it.1 = Rigid::IDENTITY);
        trials.push(trial("every part at the origin".to_owned(), Expect::ScoresLow, &heap));
        trials
    }
}

impl KitPart {
    /// The name of its file.
    pub fn file(&self) -> String {
        format!("{}.step", self.name)
    }

    fn reads_back(&self) -> bool {
        let solids = inspect(Input { name: &self.name, bytes: self.step.as_bytes() }).map(|read| read.solids);
        let is_same = |volume: f64| (volume - self.volume_mm3).abs() <= SAME_VOLUME * self.volume_mm3;
        matches!(solids.as_deref(), Ok([only]) if only.volume.is_some_and(is_same))
    }
}

/// Lower-case letters and digits, joined by `_`, and numbered if need be.
fn unique_name(wanted: Option<&String>, index: usize, taken: &mut BTreeSet<String>) -> String {
    let wanted = wanted.map(|name| name.to_ascii_lowercase()).unwrap_or_default();
    let words: Vec<&str> = wanted.split(|it: char| !it.is_ascii_alphanumeric()).filter(|it| !it.is_empty()).collect();
    let stem = if words.is_empty() { format!("part_{:02}", index + 1) } else { format!("{:.60}", words.join("_")) };
    let mut names = [stem.clone()].into_iter().chain((2..).map(|number| format!("{stem}_{number}")));
    names.find(|name| taken.insert(name.clone())).expect("the numbers do not run out")
}

/// The turns in degrees about the fixed X, then Y, then Z that make a rotation.
fn angles(pose: &Rigid) -> [f64; 3] {
    let about_z = libm::atan2(pose.rotation.m21, pose.rotation.m11);
    // Taking Z's turn off first keeps the other two sound when X points along Z.
    let rest = Rigid::turn(&Vec3::z(), -about_z).rotation * pose.rotation;
    [libm::atan2(-rest.m23, rest.m22), libm::atan2(-rest.m31, rest.m11), about_z].map(f64::to_degrees)
}
