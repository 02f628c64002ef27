//! MARB's three gates, which see the run alone.

use std::collections::{BTreeMap, BTreeSet};

use plumbline_report::marb::{Clash, FloatingGate, Gates, InterferenceGate, InventoryGate, LoosePart};
use plumbline_report::number::{counted, grouped, point, round};
use plumbline_report::{Check, Finding, Verdict};

use super::item::{Item, signature, tenths};
use super::labels::{Labels, OTHER};
use crate::assembly::joints::Joints;
use crate::assembly::joints::{BATCH, MAX_LISTED_OVERLAPS};
use crate::assembly::model::{Assembly, Solid};
use crate::geometry::{Aabb, Bvh, near_pairs};

const CLASH_MM3: f64 = 1.0;
const FLOATING_MM: f64 = 5.0;

/// A solid with its index, or a shell, which has no volume.
struct Part {
    item: Item,
    solid: Option<usize>,
}

pub(super) fn run(run: &Assembly, items: &[Item], labels: &Labels, joints: &Joints) -> Gates {
    let counted = |solid: &&Solid| solid.source.in_first_root;
    let solids = items
        .iter()
        .enumerate()
        .filter(|(index, _)| counted(&&run.solids[*index]))
        .map(|(index, item)| (item.bounds, Some(index)));
    let voids = run.solids.iter().filter(counted).flat_map(|solid| solid.shape.voids(&solid.placement));
    let shells =
        voids.chain(run.surfaces.iter().filter(counted).map(Solid::tight_bounds)).filter(|bounds| !bounds.is_empty());
    let (mut parts, mut seen) = (Vec::new(), BTreeSet::new());
    for (bounds, solid) in solids
        .chain(shells.map(|bounds| (bounds, None)))
        .filter(|(bounds, _)| seen.insert(bounds.to_array().map(tenths)))
    {
        let is_belt_section = labels.of(&bounds) == OTHER && signature(bounds.extents())[..2] == [15, 60];
        parts.push(Part {
            item: Item { label: if is_belt_section { "belt" } else { labels.of(&bounds) }.to_owned(), bounds },
            solid,
        });
    }
    let is_accessory = |label: &str| {
        ["v_wheel", "pulley", "idler", "belt"].contains(&label) || label.contains("motor") || label.contains("nema")
    };
    let structure: Vec<&Part> = parts.iter().filter(|part| !is_accessory(&part.item.label)).collect();
    let (inventory, interference, floating) =
        (inventory(&parts, labels), interference(&structure, &run.solids, joints), floating(&structure));
    Gates {
        passed: inventory.passed && interference.passed && floating.passed,
        total_parts: parts.len(),
        inventory,
        interference,
        floating,
    }
}

fn centre(part: &Part) -> [f64; 3] {
    part.item.centre().map(|value| round(value, 4)).into()
}

fn inventory(parts: &[Part], labels: &Labels) -> InventoryGate {
    let mut observed = BTreeMap::<String, usize>::new();
    parts.iter().for_each(|part| *observed.entry(part.item.label.clone()).or_default() += 1);
    let mismatch = |label: &String| {
        let [got, expected] = [&observed, &labels.expected].map(|counts| counts.get(label).copied().unwrap_or(0));
        (got != expected).then(|| format!("{label}: got {got}, expected {expected}"))
    };
    let mismatches: Vec<String> = observed
        .keys()
        .chain(labels.expected.keys())
        .collect::<BTreeSet<_>>()
        .into_iter()
        .filter_map(mismatch)
        .collect();
    InventoryGate { passed: mismatches.is_empty(), expected: labels.expected.clone(), observed, mismatches }
}

fn interference(structure: &[&Part], solids: &[Solid], joints: &Joints) -> InterferenceGate {
    let boxes: Vec<Aabb> = structure.iter().map(|part| part.item.bounds).collect();
    let reaches_into = |a: usize, b: usize| (0..3).all(|axis| boxes[a].min[axis] < boxes[b].max[axis] - 0.5);
    let mut suspects = near_pairs(&boxes, 0.0).filter(|&(a, b)| reaches_into(a, b) && reaches_into(b, a)).peekable();
    let (mut checked_pairs, mut unmeasured, mut pairs) = (0, 0, Vec::new());
    while suspects.peek().is_some() && pairs.len() < MAX_LISTED_OVERLAPS {
        let batch: Vec<_> = suspects.by_ref().take(BATCH).map(|(a, b)| [structure[a], structure[b]]).collect();
        checked_pairs += batch.len();
        let of_solids = batch.into_iter().filter_map(|parts| Some((parts, (parts[0].solid?, parts[1].solid?))));
        let (sound, unsound): (Vec<_>, Vec<_>) =
            of_solids.partition(|(_, (a, b))| solids[*a].is_sound() && solids[*b].is_sound());
        unmeasured += unsound.len();
        let overlaps = joints.overlaps(solids, &sound.iter().map(|suspect| suspect.1).collect::<Vec<_>>());
        for (([a, b], _), overlap) in sound.into_iter().zip(overlaps) {
            let Some(overlap) = overlap.filter(|overlap| overlap.volume > CLASH_MM3) else { continue };
            let (label_a, label_b) = (a.item.label.clone(), b.item.label.clone());
            pairs.push(Clash {
                label_a,
                label_b,
                center_a: centre(a),
                center_b: centre(b),
                volume_mm3: round(overlap.volume, 1),
            });
        }
    }
    let past_budget = suspects.count();
    let unmeasured_pairs = Some(unmeasured + past_budget).filter(|count| *count > 0);
    InterferenceGate {
        passed: pairs.is_empty() && unmeasured == 0,
        checked_pairs: checked_pairs + past_budget,
        pairs,
        unmeasured_pairs,
    }
}

fn floating(structure: &[&Part]) -> FloatingGate {
    let (strangers, anchors): (Vec<&Part>, Vec<&Part>) = structure.iter().partition(|part| part.item.label == OTHER);
    let tree = Bvh::new(&anchors.iter().map(|anchor| anchor.item.bounds).collect::<Vec<_>>());
    let loose = |part: &&Part| {
        let gap = |bounds: &Aabb| bounds.gap(&part.item.bounds);
        let (_, distance) = tree.least(f64::INFINITY, gap, |anchor| gap(&anchors[anchor].item.bounds))?;
        (distance > FLOATING_MM).then(|| LoosePart {
            label: OTHER.to_owned(),
            center: centre(part),
            nearest_distance_mm: round(distance, 3),
        })
    };
    let parts: Vec<LoosePart> = strangers.iter().filter_map(loose).collect();
    FloatingGate { passed: parts.is_empty(), checked: if anchors.is_empty() { 0 } else { strangers.len() }, parts }
}

/// The gates as the checks of a report.
pub(crate) fn checks(gates: &Gates) -> Vec<Check> {
    let check = |id, faults: usize, passed: bool, what: &str, otherwise: &str| match (faults, passed) {
        (0, true) => Check::new(id, Verdict::Pass, otherwise),
        (0, false) => Check::new(id, Verdict::Unverified, "a part that could not be meshed lies close to another"),
        _ => Check::new(id, Verdict::Fail, counted(faults, what)),
    };
    vec![
        check("inventory", gates.inventory.mismatches.len(), true, "wrong count", "every label has its expected count"),
        check(
            "interference",
            gates.interference.pairs.len(),
            gates.interference.passed,
            "structural overlap",
            "no structural parts overlap",
        ),
        check(
            "floating",
            gates.floating.parts.len(),
            true,
            "unrecognised floating part",
            "no unrecognised part floats",
        ),
    ]
}

/// What the gates found, as the findings of a report.
pub(crate) fn findings(gates: &Gates) -> Vec<Finding> {
    let counts = gates.inventory.mismatches.iter().map(|mismatch| Finding::new("inventory", mismatch));
    let clashes = gates.interference.pairs.iter().map(|clash| {
        let (a, b) = (point(clash.center_a, 0), point(clash.center_b, 0));
        let message = format!(
            "`{}` at {a} and `{}` at {b} overlap by {} mm³",
            clash.label_a,
            clash.label_b,
            grouped(clash.volume_mm3, 1)
        );
        Finding::new("interference", message).about(Vec::new(), clash.center_a).measuring(
            clash.volume_mm3,
            CLASH_MM3,
            "mm3",
        )
    });
    let loose = gates.floating.parts.iter().map(|part| {
        let message = format!(
            "an unrecognised part at {} is {} mm from the structure",
            point(part.center, 0),
            grouped(part.nearest_distance_mm, 1)
        );
        Finding::new("floating", message).about(Vec::new(), part.center).measuring(
            part.nearest_distance_mm,
            FLOATING_MM,
            "mm",
        )
    });
    counts.chain(clashes).chain(loose).collect()
}
