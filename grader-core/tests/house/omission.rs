//! Nothing can be added to a right house without being noticed.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use serde_json::json;

use crate::scene::item;
use crate::structure::key;

/// Pascal's types of node that have a body, and one from a plugin.
const BODIES: &str = "block box-vent cabinet cabinet-module ceiling chimney column cupola door dormer downspout duct-fitting \
    duct-segment duct-terminal elevator eyebrow-vent fence gutter hvac-equipment item lean-to-extension lineset \
    liquid-line pipe-fitting pipe-segment pipe-trap ridge-vent roof roof-segment scan shelf skylight slab solar-panel \
    stair stair-segment turbine-vent wall window trees:tree";
const MODELLED: &str = "ceiling column door item roof roof-segment slab stair stair-segment wall window";
const PARENTS: &str = "site_main building_main level_0 level_1 level_2 slab_0 ceiling_1 wall_outer-0-0 door_front \
    item_sofa-1 roof_main rseg_main stair_main sseg_main column_1";

fn one_of(words: &'static str) -> impl Strategy<Value = &'static str> {
    select(words.split(' ').collect::<Vec<_>>())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(19), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_house_with_one_more_body_does_not_pass(
        kind in prop_oneof![one_of(BODIES), one_of(MODELLED)],
        parent in prop_oneof![one_of(PARENTS), one_of("level_0 level_1 roof_main stair_main wall_outer-0-0")],
        [x, z] in [-3.0..12.0, -3.0..9.0],
        size in prop_oneof![0.06..0.3, 0.3..9.0],
    ) {
        let mut node = item("box", [size; 3], [x, 0.0, z]);
        let fields = json!({
            "type": kind, "start": [x, z], "end": [x + size, z], "polygon": [[x, z], [x + size, z], [x, z + size]],
            "width": size, "depth": size, "length": size, "stairType": "spiral",
        });
        node.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        prop_assert_ne!(&key().with("added", parent, node).against(&key())["verdict"], "pass");
    }
}

#[test]
fn nor_does_one_with_a_copy_of_one_of_its_own() {
    assert_eq!(key().against(&key())["verdict"], "pass");
    for id in
        ["slab_0", "ceiling_1", "rseg_main", "sseg_main", "column_1", "wall_bathroom", "door_front", "item_sofa-1"]
    {
        let node = key().nodes()[id].clone();
        let copied = key().with("copy", node["parentId"].as_str().unwrap(), node.clone());
        assert_eq!(copied.against(&key())["verdict"], "fail", "{id}");
    }
}
