//! Real assemblies, rebuilt from their kits with one fault at a time.

use std::fs;

use plumbline_core::authoring::{AnswerKey, Disassembly};
use plumbline_core::geometry::{Mesh, Rigid, Vec3};
use plumbline_core::report::{Fix, Report, Side, Verdict};
use plumbline_core::scene::Scene;
use plumbline_core::{Graded, Input, Memo, Request};

use crate::shapes::stl;
use crate::{file, metrics};

/// Every file of the STEP corpus that has four solids or more, all of them valid.
const MACHINES: [&str; 24] = [
    "framework/expansioncard_selftapping",
    "low-cost-robot/arm",
    "macad/importsolid",
    "marbastlib/rot_skyloong_hs",
    "marbastlib/seeeduino_xiao_rp2040",
    "nist-smstestbed/nist_mtc_crada_plate",
    "occt-import-js/as1_pe_203",
    "occt-import-js/as1_tu_203",
    "occt-import-js/dm1_pe_214",
    "openbuilds/smooth_idler",
    "openbuilds/v_slot_belt_and_pinion_actuator_500mm",
    "openbuilds/xtreme_v_wheel",
    "pyansys/twocars",
    "sparkfun/2x10_2_0mm_socket_smd_pegs_1_0mm_22815",
    "sparkfun/apa102_2020",
    "sparkfun/de9_male",
    "sparkfun/inductor_7_3x6_6mm",
    "sparkfun/jst_smd_1_0mm_3_vertical",
    "sparkfun/push_smd_6_2x6_2mm_h7_0mm",
    "sparkfun/push_smd_ra_4_5x3_4mm",
    "sparkfun/sot_583_3",
    "stepcode/as1_oc_214",
    "stepcode/dm1_id_214",
    "trimesh/box_sides",
];

type Instances = Vec<(usize, Rigid)>;

struct Machine<'a> {
    key: Input<'a>,
    parts: Disassembly,
    memo: Memo,
    /// The state of a linear congruential generator.
    dice: u64,
}

/// A submission, and the instances that are to blame for it.
struct Seeded {
    what: &'static str,
    instances: Instances,
    culprits: Vec<usize>,
    /// The file that stands in for the first culprit's.
    other_hand: Option<String>,
}

impl Machine<'_> {
    fn draw(&mut self) -> f64 {
        self.dice = self.dice.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.dice >> 11) as f64 / (1u64 << 53) as f64
    }

    fn pick(&mut self, count: usize) -> usize {
        (self.draw() * count as f64) as usize
    }

    fn direction(&mut self) -> Vec3 {
        Vec3::from_fn(|_, _| self.draw() - 0.5).normalize()
    }

    fn grade(&self, instances: &Instances, other_hand: Option<(usize, &str)>) -> Graded {
        let mut list: serde_json::Value = serde_json::from_str(&self.parts.placement_list(instances)).unwrap();
        let names: Vec<_> = self.parts.parts.iter().map(|part| part.file()).collect();
        let mut kit: Vec<_> = names.iter().zip(&self.parts.parts).map(|(name, part)| file(name, &part.step)).collect();
        if let Some((instance, mesh)) = other_hand {
            list["instances"][instance]["source_path"] = "other.stl".into();
            kit.push(file("other.stl", mesh));
        }
        let (list, reference) = (list.to_string(), Some(self.key));
        let request = Request {
            submission: file("list.json", &list),
            reference,
            kit,
            memo: Some(&self.memo),
            ..Request::default()
        };
        plumbline_core::grade(&request).unwrap()
    }

    /// The mirror image of an instance in its file's frame, if it is one solid and that shows.
    fn mirror_image(&self, built: &Scene, instance: usize, least: f64) -> Option<String> {
        let [solid] = solids_of(built, instance)[..] else { return None };
        let (placed, pose) = (built.placed(solid), self.parts.instances[instance].1);
        let to_file = pose.inverse().after(&placed.placement);
        let mirror = |vertex: &Vec3| to_file.apply(vertex).component_mul(&Vec3::new(-1.0, 1.0, 1.0));
        let image =
            Mesh { vertices: placed.body.mesh().vertices.iter().map(mirror).collect(), ..placed.body.mesh().clone() };
        let shows = image.vertices.iter().any(|vertex| !placed.body.is_near(&to_file.unapply(vertex), least));
        shows.then(|| stl(&[image]))
    }

    fn faults(&mut self, right: &Graded) -> Vec<Seeded> {
        let (all, size) = (self.parts.instances.clone(), Vec3::from(self.parts.size_mm()).norm());
        let seeded = |what, culprits: Vec<usize>, edit: &dyn Fn(&mut Instances)| {
            let mut instances = all.clone();
            edit(&mut instances);
            Seeded { what, instances, culprits, other_hand: None }
        };
        let mut faults = Vec::new();
        for _ in 0..2 {
            let (part, shift) = (self.pick(all.len()), self.direction() * size * (0.06 + 0.1 * self.draw()));
            faults.push(seeded("moved", vec![part], &|all| all[part].1.translation += shift));
            let (part, turn) = (self.pick(all.len()), Rigid::turn(&self.direction(), 0.5 + self.draw()));
            faults.push(seeded("turned", vec![part], &|all| all[part].1 = all[part].1.after(&turn)));
        }
        let part = self.pick(all.len());
        faults.push(seeded("removed", vec![part], &|all| _ = all.remove(part)));

        let are_unlike = |&[a, b]: &[usize; 2]| {
            all[a].0 != all[b].0 && (all[a].1.translation - all[b].1.translation).norm() > 0.06 * size
        };
        let swap = (0..50).map(|_| [0; 2].map(|_| self.pick(all.len()))).find(are_unlike);
        faults.extend(swap.map(|[a, b]| {
            seeded("swapped", vec![a, b], &|it| {
                (it[a].1.translation, it[b].1.translation) = (all[b].1.translation, all[a].1.translation)
            })
        }));

        let first = self.pick(all.len());
        let image = |part| Some((part, self.mirror_image(&right.submission, part, (0.01 * size).min(1.0))?));
        let mirrored = (0..all.len()).map(|step| (first + step) % all.len()).find_map(image);
        faults.extend(
            mirrored.map(|(part, mesh)| Seeded { other_hand: Some(mesh), ..seeded("mirrored", vec![part], &|_| ()) }),
        );

        let groups = subassemblies(right, all.len());
        if !groups.is_empty() {
            let (group, shift) = (&groups[self.pick(groups.len())], self.direction() * size * 0.1);
            let edit = |all: &mut Instances| group.iter().for_each(|&part| all[part].1.translation += shift);
            faults.push(seeded("moved sub-assembly", group.clone(), &edit));
        }
        faults
    }
}

/// The instance that a part of a placement list is a solid of. Its id ends in its number.
fn instance_of(name: &str) -> usize {
    name.split('/').next().unwrap().rsplit('_').next().unwrap().parse().unwrap()
}

fn solids_of(built: &Scene, instance: usize) -> Vec<usize> {
    (0..built.parts.len()).filter(|&solid| instance_of(&built.parts[solid].name) == instance).collect()
}

/// The instance of the right build that stands where a solid of the key does.
fn instance_at(right: &Graded, solid: usize) -> usize {
    let key = right.reference.as_ref().unwrap();
    let mass = |scene: &Scene, part: usize| {
        let mass = scene.placed(part).body.mesh().mass();
        scene.parts[part].placement.apply(&mass.centroid).push(mass.area.sqrt())
    };
    let distance = |part: &usize| (mass(&right.submission, *part) - mass(key, solid)).norm();
    let near =
        |part: &usize| !right.submission.placed(*part).bounds().intersection(&key.placed(solid).bounds()).is_empty();
    let nearest = (0..right.submission.parts.len()).filter(near).min_by(|a, b| distance(a).total_cmp(&distance(b)));
    instance_of(&right.submission.parts[nearest.unwrap()].name)
}

/// The instances under each top sub-assembly of the key, by the paths of its solids.
fn subassemblies(right: &Graded, count: usize) -> Vec<Vec<usize>> {
    let key = &right.reference.as_ref().unwrap().parts;
    let top = |solid: &usize| key[*solid].name.split_once('/').map(|path| path.0);
    let solids: Vec<usize> = (0..key.len()).collect();
    let instances = |run: &[usize]| {
        Vec::from_iter(std::collections::BTreeSet::from_iter(run.iter().map(|&it| instance_at(right, it))))
    };
    let runs = solids.chunk_by(|a, b| top(a).is_some() && top(a) == top(b)).filter(|run| run.len() > 1);
    runs.map(instances).filter(|group| (2..count - 1).contains(&group.len())).collect()
}

fn names_a_culprit(report: &Report, right: &Graded, fault: &Seeded) -> bool {
    let Some(part) = report.findings.first().and_then(|finding| finding.parts.first()) else { return false };
    let named = match part.side {
        Side::Submission if fault.what == "removed" => return false,
        Side::Submission => instance_of(&part.name),
        Side::Reference => instance_at(right, part.index),
    };
    report.verdict == Verdict::Fail && fault.culprits.contains(&named)
}

/// Does what the first finding says, and nothing else.
fn mended(graded: &Graded, mut instances: Instances) -> Instances {
    let Some(Fix { parts, turn_deg, axis, through, move_mm }) = &graded.report.findings[0].fix else {
        return instances;
    };
    let (turn, through) = (Rigid::turn(&Vec3::from(*axis).normalize(), turn_deg.to_radians()), Vec3::from(*through));
    let motion = Rigid::shift(through + Vec3::from(*move_mm)).after(&turn).after(&Rigid::shift(-through));
    for instance in
        std::collections::BTreeSet::from_iter(parts.iter().map(|&it| instance_of(&graded.submission.parts[it].name)))
    {
        instances[instance].1 = motion.after(&instances[instance].1);
    }
    instances
}

#[test]
#[ignore = "needs ../shared"]
fn seeded_faults_are_named_first_and_their_advice_mends_them() {
    let (mut seeded, mut missed, mut advised, mut unmended) = (0, Vec::new(), 0, Vec::new());
    for name in MACHINES {
        let bytes = fs::read(super::corpus(&format!("step/{name}.step.gz"))).unwrap();
        let key = file("key.step.gz", &bytes);
        let Ok(AnswerKey::Assembly(parts)) = AnswerKey::read(key, &[], None) else { panic!("{name} gives no kit") };
        let mut machine = Machine { key, parts, memo: Memo::default(), dice: bytes.len() as u64 };
        let right = machine.grade(&machine.parts.instances, None);
        assert_eq!(metrics(&right.report).gap.as_ref().unwrap().held_pct, 100.0, "{name}: {:?}", right.report.findings);
        for fault in machine.faults(&right) {
            let graded = machine.grade(&fault.instances, fault.other_hand.as_deref().map(|it| (fault.culprits[0], it)));
            let told = || {
                format!(
                    "{name}, {} {:?}: {:?}",
                    fault.what,
                    fault.culprits,
                    graded.report.findings.first().map(|it| &it.message)
                )
            };
            seeded += 1;
            if !names_a_culprit(&graded.report, &right, &fault) {
                missed.push(told());
            } else if ["moved", "turned", "moved sub-assembly"].contains(&fault.what) {
                advised += 1;
                let after = machine.grade(&mended(&graded, fault.instances.clone()), None).report;
                unmended.extend((after.verdict != Verdict::Pass).then(told));
            }
        }
    }
    println!(
        "{} of {seeded} faults named first; {} of {advised} mended",
        seeded - missed.len(),
        advised - unmended.len()
    );
    println!("missed: {missed:#?}\nnot mended: {unmended:#?}");
    assert!(50 * missed.len() <= seeded && unmended.is_empty());
}
