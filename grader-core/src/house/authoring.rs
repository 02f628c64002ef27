//! A house's key as an inventory, and as scenes with known defects.

use std::collections::BTreeMap;

use plumbline_report::house::Elements;
use plumbline_report::number::round;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::geometry::{Aabb, Rigid, Vec3};
use crate::house::model::{House, Wall};
use crate::house::pascal::{Graph, Layout, Orientation, place};
use crate::house::plan::{across, flat, frame, raised};
use crate::input::File;
use crate::trial::{Expect, Trial};
use crate::{Error, Task};

const PLANTED_MOVE_M: f64 = 0.5;
const PLANTED_TURN_DEG: f64 = 40.0;

/// The walls, openings and items of a key.
pub struct HouseKey {
    /// Whether it came as a layout, which cannot itself be submitted.
    pub is_layout: bool,
    house: House,
    orientation: Orientation,
}

/// The items of one asset and size.
pub struct Furnishing {
    /// Its id in Pascal's catalogue.
    pub asset: String,
    /// Width, height and depth in metres.
    pub size: [f64; 3],
    /// How many there are.
    pub count: usize,
}

impl HouseKey {
    pub(crate) fn read(file: &File, is_layout: bool, task: Option<&Task>) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Rules {
            orientation: Option<Orientation>,
        }
        let layout = is_layout.then(|| Layout::read(file)).transpose()?;
        let house = match &layout {
            Some(layout) => layout.house(),
            None => place(&Graph::read(file)?).map_err(|cause| file.error(cause))?,
        };
        if house.elements().total() == 0 {
            return Err(file.error("it has no wall or item to grade against"));
        }
        let own = task.map(Task::rules::<Rules>).transpose()?.and_then(|rules| rules.orientation);
        Ok(Self { is_layout, house, orientation: own.or(layout.map(|it| it.orientation)).unwrap_or_default() })
    }

    /// How many walls, openings and items it has.
    pub fn elements(&self) -> Elements {
        self.house.elements()
    }

    /// The sides of the box round the centrelines of its walls, in metres along X and Z.
    pub fn footprint(&self) -> Option<[f64; 2]> {
        let ends = self.house.walls.iter().flat_map(|wall| &wall.pieces).flat_map(|piece| [piece.from, piece.to]);
        let bounds = Aabb::around(ends.map(|end| raised(&end, 0.0)));
        (!bounds.is_empty()).then(|| flat(&bounds.extents()).map(|side| round(side, 3)).into())
    }

    /// Its items, by asset.
    pub fn furnishings(&self) -> Vec<Furnishing> {
        let mut lines = BTreeMap::new();
        for item in &self.house.items {
            let size: [f64; 3] = item.size.map(|side| round(side, 3)).into();
            let line = lines.entry((&item.asset, size.map(f64::to_bits)));
            line.or_insert(Furnishing { asset: item.asset.clone(), size, count: 0 }).count += 1;
        }
        lines.into_values().collect()
    }

    /// Its walls, openings and items as a Pascal scene.
    pub fn scene(&self) -> String {
        scene(&self.house)
    }

    /// Defects are planted in the longest wall, the first opening, and the largest item whose facing is graded.
    pub(crate) fn trials(&self) -> Vec<Trial> {
        let mut trials = Vec::new();
        let mut add = |change: String, expect, edit: &dyn Fn(&mut House)| {
            let mut house = self.house.clone();
            edit(&mut house);
            trials.push(Trial { change, expect, json: scene(&house) });
        };
        add("the key's walls, openings and items, as a new scene".to_owned(), Expect::Perfect, &|_| ());
        let (House { walls, openings, items, .. }, turn) =
            (&self.house, Rigid::turn(&Vec3::y(), PLANTED_TURN_DEG.to_radians()));
        let (moved, turned) = (format!("moved {PLANTED_MOVE_M} m"), format!("turned {PLANTED_TURN_DEG}°"));

        if let Some((index, wall)) = walls.iter().enumerate().max_by(|a, b| a.1.length().total_cmp(&b.1.length())) {
            let aside = Rigid::shift(raised(&across(&wall.chord.direction()), 0.0) * PLANTED_MOVE_M);
            let about = Rigid::shift(wall.centre()).after(&turn).after(&Rigid::shift(-wall.centre()));
            add(format!("{} {moved}", wall.name), Expect::Fails, &|house| move_wall(house, index, &aside));
            add(format!("{} {turned}", wall.name), Expect::Fails, &|house| move_wall(house, index, &about));
            add(format!("{} removed", wall.name), Expect::Fails, &|house| {
                house.walls.remove(index);
                house.openings.retain(|opening| opening.wall != index);
                house.openings.iter_mut().for_each(|opening| opening.wall -= usize::from(opening.wall > index));
            });
        }
        if let Some(opening) = openings.first() {
            let along = raised(&walls[opening.wall].chord.direction(), 0.0) * PLANTED_MOVE_M;
            add(format!("{} {moved}", opening.name), Expect::Fails, &|house| house.openings[0].centre += along);
            add(format!("{} removed", opening.name), Expect::Fails, &|house| _ = house.openings.remove(0));
        }
        let has_facing =
            |asset: &str| self.orientation.grades(asset) && self.orientation.error(asset, PLANTED_TURN_DEG) > 1.0;
        let rank = |index: &usize| (has_facing(&items[*index].asset), (items[*index].size.product() * 1e6) as u64);
        if let Some((index, item)) = (0..items.len()).max_by_key(rank).map(|index| (index, &items[index])) {
            add(format!("{} {moved}", item.name), Expect::Fails, &|house| {
                house.items[index].pose.translation.x += PLANTED_MOVE_M
            });
            if has_facing(&item.asset) {
                add(format!("{} {turned}", item.name), Expect::Fails, &|house| {
                    house.items[index].pose = item.pose.after(&turn)
                });
            }
            add(format!("{} removed", item.name), Expect::Fails, &|house| _ = house.items.remove(index));
        }
        add("every wall and item at the origin".to_owned(), Expect::ScoresLow, &|house| {
            for (index, wall) in walls.iter().enumerate() {
                move_wall(house, index, &frame(raised(&wall.chord.from, 0.0), &wall.chord.direction()).inverse());
            }
            house.items.iter_mut().for_each(|item| item.pose = Rigid::IDENTITY);
        });
        trials
    }
}

/// Moves a wall in plan, with its openings.
fn move_wall(house: &mut House, index: usize, motion: &Rigid) {
    let wall = &mut house.walls[index];
    wall.chord = wall.chord.moved(motion);
    wall.pieces.iter_mut().for_each(|piece| *piece = piece.moved(motion));
    let openings = house.openings.iter_mut().filter(|opening| opening.wall == index);
    openings.for_each(|opening| opening.centre = motion.apply(&opening.centre));
}

/// Pascal's `curveOffset`: the height of the arc above its chord.
fn bow(wall: &Wall) -> f64 {
    let [first, _, ..] = wall.pieces[..] else { return 0.0 };
    // The chords to any point of an arc turn by half of its sweep.
    let (before, after) = (first.to - wall.chord.from, wall.chord.to - first.to);
    libm::tan(libm::atan2(across(&before).dot(&after), before.dot(&after)) / 2.0) * wall.chord.length() / 2.0
}

/// A scene with a level for each height at which walls stand, and no slabs.
fn scene(house: &House) -> String {
    let mut floors: Vec<f64> = house.walls.iter().map(Wall::floor).chain([house.ground]).collect();
    floors.sort_by(f64::total_cmp);
    floors.dedup_by(|above, below| *above - *below < 1e-3);
    let level_at = |height: f64| floors.iter().rposition(|floor| *floor <= height + 1e-3).unwrap_or(0);
    let triple = |vector: Vec3| [vector.x, vector.y, vector.z];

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
    add("building", 0, Some(("site", 0)), json!({ "position": [0.0, floors[0], 0.0] }));
    for (level, floor) in floors.iter().enumerate() {
        let tallest = || house.walls.iter().map(|wall| wall.height).fold(2.5, f64::max);
        let height = floors.get(level + 1).map_or_else(tallest, |above| above - floor);
        add("level", level, Some(("building", 0)), json!({ "level": level, "height": height }));
    }
    for (index, wall) in house.walls.iter().enumerate() {
        let [start, end] = [wall.chord.from, wall.chord.to].map(|end| [end.x, end.y]);
        let node = json!({ "start": start, "end": end, "thickness": wall.thickness, "height": wall.height, "curveOffset": bow(wall) });
        add("wall", index, Some(("level", level_at(wall.floor()))), node);
    }
    for (index, opening) in house.openings.iter().enumerate() {
        let wall = &house.walls[opening.wall];
        let position = frame(raised(&wall.chord.from, wall.base), &wall.chord.direction()).unapply(&opening.centre);
        let node = json!({ "position": triple(position), "width": opening.width, "height": opening.height });
        add(opening.kind.noun(), index, Some(("wall", opening.wall)), node);
    }
    for (index, item) in house.items.iter().enumerate() {
        let (level, turn) = (level_at(item.place().y), item.pose.rotation);
        // Three.js turns about X, then the new Y, then the new Z.
        let about_x = if turn.m13.abs() > 1.0 - 1e-9 { 0.0 } else { libm::atan(-turn.m23 / turn.m33) };
        let rest = Rigid::turn(&Vec3::x(), -about_x).rotation * turn;
        let rotation = [about_x, libm::atan2(rest.m13, rest.m33), libm::atan2(rest.m21, rest.m22)];
        let asset = json!({ "id": item.asset, "dimensions": triple(item.size) });
        let position = triple(item.place() - Vec3::y() * floors[level]);
        add(
            "item",
            index,
            Some(("level", level)),
            json!({ "position": position, "rotation": rotation, "asset": asset }),
        );
    }
    json!({ "nodes": nodes, "rootNodeIds": ["site_0"] }).to_string()
}
