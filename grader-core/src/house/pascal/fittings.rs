//! Places doors, windows, items and zones.

use std::f64::consts::{PI, TAU};

use super::assets;
use super::fields::{Fields, Read, required};
use super::placer::{On, Placer, Seat};
use super::walls::{is_bare, leaves};
use crate::geometry::{Rigid, Vec3};
use crate::house::model::{GRID, Host, Item, Mount, Opening, OpeningKind, Zone};
use crate::house::plan::{flat, moved_point};

impl Placer<'_> {
    pub(super) fn opening(&mut self, index: usize, seat: Seat, host: Host) -> Read<()> {
        let node = &self.tree.nodes[index];
        let (fields, kind) = (node.fields, if node.kind == "door" { OpeningKind::Door } else { OpeningKind::Window });
        let [width, height] = kind.default_size();
        let size = [fields.size("width")?.unwrap_or(width), fields.size("height")?.unwrap_or(height)];
        let hole = seat.hole(node.name(), kind, host, fields.triple("position", 0.0)?, size);
        self.house.openings.push(Opening { bare: is_bare(fields), leaves: leaves(kind, fields, size[0])?, ..hole });
        Ok(())
    }

    pub(super) fn item(&mut self, index: usize, seat: Seat, mount: Mount) -> Read<Seat> {
        let node = &self.tree.nodes[index];
        let (fields, asset) = (node.fields, Fields(&node.fields.0["asset"]));
        let id = required("asset.id", asset.text("id"))?;
        let scale = fields.triple("scale", 1.0)?;
        let dimensions = asset.triple("dimensions", 1.0)?;
        let size = dimensions.component_mul(&scale).abs();
        let mut pose = fields.pose()?;
        // Before March 2026 doors and windows were items.
        let old_kind = [OpeningKind::Door, OpeningKind::Window]
            .into_iter()
            .find(|kind| asset.text("category") == Some(kind.noun()));
        if let (Mount::Wall(wall), Some(kind)) = (mount, old_kind) {
            let centre = Vec3::new(pose.translation.x, pose.translation.y + size.y / 2.0, 0.0);
            let hole = seat.hole(node.name(), kind, Host::Wall(wall), centre, [size.x, size.y]);
            self.house.openings.push(Opening { padding: GRID / 2.0, ..hole });
            return Ok(Seat { on: On::Nothing, ..seat });
        }
        // A negative scale draws the model back to front or upside down. Its children keep their frame.
        let flip = |axis: Vec3, scale: f64| if scale < 0.0 { Rigid::turn(&axis, PI) } else { Rigid::IDENTITY };
        let mut model = flip(Vec3::y(), scale.z).after(&flip(Vec3::z(), scale.y));
        let attachment = asset.text("attachTo");
        if attachment == Some("wall-side") && matches!(mount, Mount::Wall(_) | Mount::Roof(_)) {
            model = model.after(&Rigid::shift(Vec3::z() * size.z / 2.0));
            if let Mount::Wall(wall) = mount {
                let side = if fields.text("side") == Some("front") { 1.0 } else { -1.0 };
                pose.translation.z = side * self.house.walls[wall].thickness / 2.0;
            }
        }
        let own = match attachment {
            Some(_) => self.stand_on(index, seat, pose, &[]),
            None => self.stand(index, seat, pose, flat(&size)),
        };
        let written_degrees = Some(fields.angles()?.y).filter(|yaw| yaw.abs() > TAU && yaw % 5.0 == 0.0);
        let carried_turn = if let Mount::Item(parent) = mount { self.house.items[parent].degrees_turn } else { 0.0 };
        let number = self.house.items.len();
        if let Some(reason) = assets::refusal(asset) {
            self.house.refused_assets.entry(id.to_owned()).or_insert((number, reason));
        }
        self.house.items.push(Item {
            name: node.name(),
            asset: id.to_owned(),
            level: seat.level,
            mount,
            pose: own.frame.after(&model),
            size,
            is_padded: flat(&dimensions).iter().all(|side| (side / GRID).fract() == 0.0),
            sized: true,
            lift: own.lift,
            attached: attachment.is_some(),
            written_degrees,
            degrees_turn: carried_turn + written_degrees.map_or(0.0, |yaw| yaw.to_radians() - yaw),
        });
        Ok(Seat { on: On::Mount(Mount::Item(number)), ..own })
    }

    /// A malformed zone labels nothing.
    pub(super) fn zone(&mut self, fields: Fields, seat: Seat) {
        if let (Some(label), Ok(rings)) = (fields.text("name"), fields.rings()) {
            let outline = rings[0].iter().map(|corner| moved_point(&seat.frame, corner)).collect();
            self.house.zones.push(Zone { label: label.to_owned(), level: seat.level, outline });
        }
    }
}

impl Seat {
    /// An opening with no leaves that swing, whose centre is given in this frame.
    fn hole(&self, name: String, kind: OpeningKind, host: Host, centre: Vec3, [width, height]: [f64; 2]) -> Opening {
        Opening {
            name,
            kind,
            bare: false,
            padding: 0.0,
            host,
            level: self.level,
            centre: self.frame.apply(&centre),
            direction: flat(&self.frame.axis(0)),
            lift: self.lift,
            width,
            height,
            stated: [true; 3],
            leaves: Vec::new(),
        }
    }
}
