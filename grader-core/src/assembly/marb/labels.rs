//! MARB's labels, which go by the rounded extents of a solid's box.

use std::collections::BTreeMap;

use plumbline_report::file_name;

use super::item::{Signature, signature};
use crate::geometry::Aabb;

pub(super) const OTHER: &str = "other";

/// The labels that go by a part file's name: every word of an entry must be in it.
const BY_NAME: [(&[&str], &str); 11] = [
    (&["solid v wheel"], "v_wheel"),
    (&["idler"], "idler"),
    (&["pulley"], "pulley"),
    (&["gantry plate xlarge"], "plate_xlarge"),
    (&["gantry plate 20-80"], "plate_2080"),
    (&["gantry plate 20_80"], "plate_2080"),
    (&["c-beam", "linear rail"], "cbeam_4080"),
    (&["20x80"], "vslot_2080"),
    (&["20x40"], "vslot_2040"),
    (&["zpmm"], "spacer_zpmm"),
    (&["shim"], "spacer_flat"),
];

/// What those rules make of MARB's own kit, which lets its reference be labelled with no kit at hand.
const MARB_KIT: [(Signature, &str); 11] = [
    ([400, 800, 10000], "cbeam_4080"),
    ([200, 800, 10000], "vslot_2080"),
    ([200, 400, 10000], "vslot_2040"),
    ([60, 1250, 1250], "plate_xlarge"),
    ([30, 880, 1270], "plate_2080"),
    ([61, 800, 970], "spacer_zpmm"),
    ([60, 400, 800], "spacer_flat"),
    ([102, 239, 239], "v_wheel"),
    ([140, 150, 150], "pulley"),
    ([127, 220, 220], "idler"),
    ([564, 564, 766], "m3_nema23_motor"),
];

/// The label of each signature, and how many of each label a run should have.
#[derive(Debug, Default)]
pub(crate) struct Labels {
    known: BTreeMap<Signature, String>,
    pub(super) expected: BTreeMap<String, usize>,
}

fn is_strap([least, _, greatest]: Signature) -> bool {
    least <= 65 && greatest >= 1500
}

fn by_file_name(file: &str, sides: Signature) -> String {
    let file = file.to_ascii_lowercase();
    let stem = file_name::stem(&file);
    if is_strap(sides) || stem.contains("belt") && sides[2] >= 1500 {
        "belt".to_owned()
    } else if let Some((_, label)) = BY_NAME.iter().find(|(words, _)| words.iter().all(|word| stem.contains(word))) {
        (*label).to_owned()
    } else if sides[2] <= 260 && !stem.contains("motor") && !stem.contains("nema") {
        (if sides[1] >= 180 { "idler" } else { "pulley" }).to_owned()
    } else {
        stem.split(|letter: char| !letter.is_ascii_alphanumeric())
            .filter(|word| !word.is_empty())
            .collect::<Vec<_>>()
            .join("_")
    }
}

impl Labels {
    /// Records the boxes of the solids of a part file, and expects `count` of each.
    pub fn add_part_file(&mut self, file: &str, boxes: &[Aabb], count: usize) {
        for sides in boxes.iter().map(|bounds| signature(bounds.extents())) {
            self.add(sides, by_file_name(file, sides), count);
        }
    }

    /// Records one line of a task's parts list.
    pub fn add_listed(&mut self, label: &str, size: [f64; 3], count: usize) {
        self.add(signature(size.into()), label.to_owned(), count);
    }

    fn add(&mut self, sides: Signature, label: String, count: usize) {
        let label = self.known.entry(sides).or_insert(label);
        if count > 0 {
            *self.expected.entry(label.clone()).or_default() += count;
        }
    }

    /// Whether it knows how many parts a run should have.
    pub fn has_counts(&self) -> bool {
        !self.expected.is_empty()
    }

    /// Takes from the reference what no kit, spec or task gave: a label for each signature, and the counts.
    pub(super) fn learn_from_reference(&mut self, boxes: &[Aabb]) {
        if self.known.is_empty() {
            for sides in boxes.iter().map(|bounds| signature(bounds.extents())) {
                let unnamed = || {
                    by_file_name(
                        &format!(
                            "part {}.step",
                            sides.map(|side| (side as f64 / 10.0).to_string().replace('.', "p")).join("x")
                        ),
                        sides,
                    )
                };
                let published = MARB_KIT.iter().find(|(known, _)| *known == sides);
                self.known
                    .entry(sides)
                    .or_insert_with(|| published.map_or_else(unnamed, |(_, label)| (*label).to_owned()));
            }
        }
        if !self.has_counts() {
            let labels: Vec<String> =
                boxes.iter().map(|bounds| self.of(bounds).to_owned()).filter(|label| label != OTHER).collect();
            labels.into_iter().for_each(|label| *self.expected.entry(label).or_default() += 1);
        }
    }

    pub(super) fn of(&self, bounds: &Aabb) -> &str {
        let sides = signature(bounds.extents());
        self.known.get(&sides).map_or(if is_strap(sides) { "belt" } else { OTHER }, String::as_str)
    }
}
