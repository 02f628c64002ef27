//! Made-up houses are sound keys.

use std::collections::BTreeSet;

use plumbline_tasks::house::House;
use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::{grade_text, json_of};

#[test]
fn every_house_is_new_and_has_nothing_to_warn_of() {
    let mut random = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let mut briefs = BTreeSet::new();
    for _ in 0..50 {
        let house = House::draw(&mut |sides| random.next_u32() as usize % sides);
        let scene = house.scene("a test");
        let report = json_of(grade_text(scene.as_bytes(), Some(scene.as_bytes()), None));
        assert!(report["verdict"] == "pass" && report["findings"].as_array().unwrap().is_empty(), "{report:#}");
        assert!(briefs.insert(house.brief()));
    }
}
