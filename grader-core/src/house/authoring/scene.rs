//! Writes a layout as a Pascal scene.

use serde_json::{Map, Value, json};

use crate::geometry::Vec3;
use crate::house::model::{Host, House, Wall};
use crate::house::plan::{across, flat, frame, raised};

/// Pascal's `curveOffset`: the height of the arc above its chord.
fn bow(wall: &Wall) -> f64 {
    let [first, _, ..] = wall.pieces[..] else { return 0.0 };
    // The chords to any point of an arc turn by half of its sweep.
    let (before, after) = (first.to - wall.chord.from, wall.chord.to - first.to);
    libm::tan(libm::atan2(across(&before).dot(&after), before.dot(&after)) / 2.0) * wall.chord.length() / 2.0
}

/// A scene with no slabs or roof.
pub(super) fn of_layout(house: &House) -> Value {
    let triple = |vector: Vec3| [vector.x, vector.y, vector.z];
    let on_level = |level: usize, at: Vec3| triple(at - Vec3::y() * house.levels[level].floor);
    let mut nodes = Map::new();
    let mut add = |kind: &str, index: usize, parent: Option<(&str, usize)>, mut node: Value| {
        let (id, parent) = (format!("{kind}_{index}"), parent.map(|(kind, index)| format!("{kind}_{index}")));
        if let Some(children) = parent.as_ref().and_then(|parent| nodes[parent]["children"].as_array_mut()) {
            children.push(json!(id));
        }
        (node["object"], node["id"], node["type"]) = (json!("node"), json!(id), json!(kind));
        (node["parentId"], node["children"]) = (json!(parent), json!([]));
        nodes.insert(id, node);
    };
    add("site", 0, None, json!({}));
    add("building", 0, Some(("site", 0)), json!({ "position": [0.0, house.ground(), 0.0] }));
    for (index, level) in house.levels.iter().enumerate() {
        let tallest = || house.walls.iter().map(|wall| wall.height).fold(0.0, f64::max);
        let height = house.levels.get(index + 1).map_or_else(tallest, |above| above.floor - level.floor);
        add("level", index, Some(("building", 0)), json!({ "level": index, "height": height }));
    }
    for (index, wall) in house.walls.iter().enumerate() {
        let [start, end] = [wall.chord.from, wall.chord.to].map(|end| [end.x, end.y]);
        let node = json!({ "start": start, "end": end, "thickness": wall.thickness, "height": wall.height, "curveOffset": bow(wall) });
        add("wall", index, Some(("level", wall.level)), node);
    }
    for (index, opening) in house.openings.iter().enumerate() {
        let Host::Wall(host) = opening.host else { unreachable!("a layout has no roof") };
        let wall = &house.walls[host];
        let position = frame(raised(&wall.chord.from, wall.base), &wall.chord.direction()).unapply(&opening.centre);
        let node = json!({ "position": triple(position), "width": opening.width, "height": opening.height });
        add(opening.kind.noun(), index, Some(("wall", host)), node);
    }
    for (index, item) in house.items.iter().enumerate() {
        let asset = json!({ "id": item.asset, "dimensions": triple(item.size) });
        let node = json!({ "position": on_level(item.level, item.place()), "rotation": [0.0, item.yaw(), 0.0], "asset": asset });
        add("item", index, Some(("level", item.level)), node);
    }
    for (index, stair) in house.stairs.iter().enumerate() {
        let (run, rise) = (flat(&(stair.head() - stair.foot())), stair.head().y - stair.base);
        let node = json!({ "position": on_level(stair.level, stair.foot()), "rotation": libm::atan2(run.x, run.y), "totalRise": rise });
        add("stair", index, Some(("level", stair.level)), node);
        let flight =
            json!({ "width": stair.width(), "length": stair.length, "height": rise, "stepCount": stair.treads.len() });
        add("stair-segment", index, Some(("stair", index)), flight);
    }
    json!({ "nodes": nodes, "rootNodeIds": ["site_0"] })
}
