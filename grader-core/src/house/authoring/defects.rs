//! Plants known defects in a scene.

use indexmap::IndexMap;
use serde_json::{Value, json};

use crate::geometry::Vec2;
use crate::house::layout::Orientation;
use crate::house::model::{Element, House, Kind};
use crate::house::pascal::{Graph, place};
use crate::house::plan::{Segment, across};
use crate::trial::{Expect, Trial};

const MOVE_M: f64 = 0.5;
const TURN_DEG: f64 = 40.0;

type Nodes = IndexMap<String, Value>;
/// A change to one node, in words and in deed.
type Defect = (String, fn(&mut Value));

/// The text of a scene after some change.
pub(super) fn edited(graph: &Graph, edit: impl FnOnce(&mut Nodes)) -> String {
    let mut nodes = graph.nodes.clone();
    edit(&mut nodes);
    json!({ "nodes": nodes, "rootNodeIds": graph.roots }).to_string()
}

/// Defects are planted in the longest wall, the largest item whose facing is graded, and the first of each other kind.
pub(super) fn trials(graph: &Graph, orientation: &Orientation) -> Vec<Trial> {
    let house = place(graph).unwrap_or_default();
    let trial = |change: &str, expect, json| Trial { change: change.to_owned(), expect, json };
    let mut trials = vec![trial("the key, as a new scene", Expect::Perfect, edited(graph, |_| ()))];
    for (element, defects) in victims(&house, orientation) {
        let name = house.describe(element).0;
        // An element's name ends with the id of its node.
        let Some(id) = graph.nodes.keys().find(|id| name.ends_with(&format!(" `{id}`"))) else { continue };
        for (change, plant) in defects {
            trials.push(trial(
                &format!("{name} {change}"),
                Expect::Fails,
                edited(graph, |nodes| plant(&mut nodes[id])),
            ));
        }
        trials.push(trial(
            &format!("{name} removed"),
            Expect::Fails,
            edited(graph, |nodes| _ = nodes.shift_remove(id)),
        ));
    }
    trials.push(trial("every wall and item at the origin, and nothing else", Expect::ScoresLow, edited(graph, heap)));
    trials
}

fn victims(house: &House, orientation: &Orientation) -> Vec<(Element, Vec<Defect>)> {
    let moved = |plant: fn(&mut Value)| (format!("moved {MOVE_M} m"), plant);
    let turned = |plant: fn(&mut Value)| (format!("turned {TURN_DEG}°"), plant);
    let longest = (0..house.walls.len()).max_by(|&a, &b| house.walls[a].length().total_cmp(&house.walls[b].length()));
    let has_facing = |item: usize| {
        let asset = &house.items[item].asset;
        orientation.grades(asset) && orientation.error(asset, TURN_DEG) > 1.0
    };
    let largest =
        (0..house.items.len()).max_by_key(|&item| (has_facing(item), (house.items[item].size.product() * 1e6) as u64));
    let victim = |element @ Element(kind, index)| {
        let defects = match kind {
            Kind::Wall => (Some(index) == longest).then(|| vec![moved(shift_wall), turned(turn_wall)]),
            Kind::Item if has_facing(index) => (Some(index) == largest).then(|| vec![moved(shift), turned(turn_item)]),
            Kind::Item => (Some(index) == largest).then(|| vec![moved(shift)]),
            Kind::Opening | Kind::Roof | Kind::Stair | Kind::Column => (index == 0).then(|| vec![moved(shift)]),
            Kind::Slab | Kind::Ceiling => (index == 0).then(Vec::new),
        };
        Some((element, defects?))
    };
    house.all().filter_map(victim).collect()
}

fn numbers<const N: usize>(list: &Value) -> [f64; N] {
    std::array::from_fn(|index| list[index].as_f64().unwrap_or(0.0))
}

fn shift(node: &mut Value) {
    let [x, y, z] = numbers(&node["position"]);
    node["position"] = json!([x + MOVE_M, y, z]);
}

fn turn_item(node: &mut Value) {
    let [x, yaw, z] = numbers(&node["rotation"]);
    node["rotation"] = json!([x, yaw + TURN_DEG.to_radians(), z]);
}

fn redraw(wall: &mut Value, end_at: impl Fn(&Segment, Vec2) -> Vec2) {
    let line = Segment { from: numbers(&wall["start"]).into(), to: numbers(&wall["end"]).into() };
    for (key, end) in [("start", line.from), ("end", line.to)] {
        wall[key] = json!(<[f64; 2]>::from(end_at(&line, end)));
    }
}

fn shift_wall(wall: &mut Value) {
    redraw(wall, |line, end| end + across(&line.direction()) * MOVE_M);
}

fn turn_wall(wall: &mut Value) {
    let (sin, cos) = libm::sincos(TURN_DEG.to_radians());
    redraw(wall, |line, end| line.middle() + (end - line.middle()) * cos + across(&(end - line.middle())) * sin);
}

fn heap(nodes: &mut Nodes) {
    nodes.retain(|_, node| !["slab", "ceiling", "roof", "stair", "column"].iter().any(|kind| node["type"] == *kind));
    for node in nodes.values_mut() {
        if node["type"] == "wall" {
            redraw(node, |line, end| line.local(&end));
        } else if node["type"] == "item" {
            (node["position"], node["rotation"]) = (json!([0, 0, 0]), json!([0, 0, 0]));
        }
    }
}
