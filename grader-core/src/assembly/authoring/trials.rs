//! Placement lists made from a key, with and without defects.

use std::collections::BTreeSet;

use plumbline_report::number::grouped;
use serde_json::{Value, json};

use super::disassembly::{Disassembly, Instance};
use crate::geometry::{Rigid, Vec3};
use crate::trial::{Expect, Trial};

/// A planted defect moves a part by this share of the assembly's size, which is at least twice the default limit.
const PLANTED_MOVE: f64 = 0.05;
const PLANTED_TURN_DEG: f64 = 60.0;

impl Disassembly {
    /// A placement list over the kit's parts, as JSON.
    pub fn placement_list(&self, instances: &[Instance]) -> String {
        let entry = |(index, (part, pose)): (usize, &Instance)| {
            let (part, translation): (_, [f64; 3]) = (&self.parts[*part], pose.translation.into());
            let transform = json!({ "translate_mm": translation, "rotate_deg": angles(pose) });
            json!({ "id": format!("{}_{index}", part.name), "source_path": part.file(), "transform": transform })
        };
        json!({ "instances": instances.iter().enumerate().map(entry).collect::<Value>() }).to_string()
    }

    /// The parts in a row, so far apart that only the joints inside each are held. `None` if no part has any.
    pub fn laid_out(&self) -> Option<String> {
        let in_row =
            |(index, (part, _)): (usize, &Instance)| (*part, Rigid::shift(Vec3::x() * 2.0 * self.size * index as f64));
        let has_bodies = self.instances.len() < self.part_of.len();
        has_bodies.then(|| self.placement_list(&Vec::from_iter(self.instances.iter().enumerate().map(in_row))))
    }

    /// Defects are planted in the largest part, a middling one and the smallest.
    pub(crate) fn trials(&self) -> Vec<Trial> {
        let trial = |change: String, expect, edit: &dyn Fn(&mut Vec<Instance>)| {
            let mut instances = self.instances.clone();
            edit(&mut instances);
            Trial { change, expect, json: self.placement_list(&instances) }
        };
        let (skew, distance) = (Vec3::new(2.0, 3.0, 6.0) / 7.0, PLANTED_MOVE * self.size);
        let mut trials = vec![trial("the key, rebuilt from the kit's parts".to_owned(), Expect::Perfect, &|_| ())];
        for part in BTreeSet::from([0, self.parts.len() / 2, self.parts.len() - 1]) {
            let (index, name) =
                (self.instances.iter().position(|it| it.0 == part).unwrap_or(0), &self.parts[part].name);
            let moved = format!("`{name}` moved {} mm", grouped(distance, if distance < 1.0 { 2 } else { 1 }));
            trials.push(trial(moved, Expect::Fails, &|all| all[index].1.translation += skew * distance));
            if self.parts[part].has_orientation {
                let turn = Rigid::turn(&skew, PLANTED_TURN_DEG.to_radians());
                let turned = format!("`{name}` turned {PLANTED_TURN_DEG}°");
                trials.push(trial(turned, Expect::Fails, &|all| all[index].1 = all[index].1.after(&turn)));
            }
            trials.push(trial(format!("`{name}` removed"), Expect::Fails, &|all| _ = all.remove(index)));
        }
        let heap = |all: &mut Vec<Instance>| all.iter_mut().for_each(|it| it.1 = Rigid::IDENTITY);
        trials.push(trial("every part at the origin".to_owned(), Expect::ScoresLow, &heap));
        trials
    }
}

/// The turns in degrees about the fixed X, then Y, then Z that make a rotation.
fn angles(pose: &Rigid) -> [f64; 3] {
    let about_z = libm::atan2(pose.rotation.m21, pose.rotation.m11);
    // Taking Z's turn off first keeps the other two sound when X points along Z.
    let rest = Rigid::turn(&Vec3::z(), -about_z).rotation * pose.rotation;
    [libm::atan2(-rest.m23, rest.m22), libm::atan2(-rest.m31, rest.m11), about_z].map(f64::to_degrees)
}
