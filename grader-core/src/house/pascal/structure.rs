//! Places ceilings, roofs, stairs, columns and lifts.

use super::fields::Read;
use super::floors::read_rings;
use super::levels::CEILING_CLEARANCE;
use super::placer::{On, Placer, Seat};
use super::roofs;
use super::stairs::Form;
use super::stairwells::Stairwell;
use crate::geometry::{Rigid, Vec2, Vec3};
use crate::house::model::{Column, Lift, Mount, Roof, Slab, Stair};
use crate::house::plan::{flat, raised};

impl Placer<'_> {
    pub(super) fn ceiling(&mut self, index: usize, seat: Seat) -> Read<Seat> {
        let (node, level) = (&self.tree.nodes[index], &self.levels[seat.level]);
        let (outline, holes) = read_rings(node.fields)?;
        let height = level.ceiling_height(node.fields, &outline, level.above.map(|above| &self.levels[above]))?;
        let on = On::Mount(Mount::Ceiling(self.house.ceilings.len()));
        let height = height - CEILING_CLEARANCE;
        self.house.ceilings.push(Slab::new(node.name(), seat.level, outline, holes, [height; 2]).moved(&seat.frame));
        Ok(Seat { frame: seat.frame.after(&Rigid::shift(Vec3::y() * height)), on, ..seat })
    }

    pub(super) fn roof(&mut self, index: usize, seat: Seat) -> Read<Seat> {
        let node = &self.tree.nodes[index];
        let group = Seat { frame: seat.frame.after(&node.fields.upright_pose()?), on: On::RoofGroup, ..seat };
        if node.fields.0.get("children").is_none() {
            self.roof_segment(roofs::old_roof(node.name(), node.fields)?, group, &Rigid::IDENTITY);
        }
        Ok(group)
    }

    pub(super) fn roof_segment(&mut self, roof: Roof, seat: Seat, pose: &Rigid) -> Seat {
        let (frame, on) = (seat.frame.after(pose), On::Mount(Mount::Roof(self.house.roofs.len())));
        self.house.roofs.push(Roof { level: seat.level, pose: frame, ..roof });
        Seat { frame, on, ..seat }
    }

    pub(super) fn stair(&mut self, index: usize, seat: Seat) -> Read<Seat> {
        let (node, level) = (&self.tree.nodes[index], &self.levels[seat.level]);
        let (fields, mut form) = (node.fields, Form::read(self.tree, index)?);
        let pose = fields.upright_pose()?;
        let own = self.stand_on(index, seat, pose, &form.footprints(&pose));

        // Old files wrote 2.5 for "up to the next level".
        let stated = fields.size("totalRise")?.filter(|rise| !(level.is_old && *rise == 2.5));
        let deck = fields.text("deckSlabId").and_then(|id| self.tree.find(id));
        let deck = level.floors.all.iter().find(|(node, _)| Some(*node) == deck);
        let to_deck = deck.map(|(_, slab)| slab.top() - own.lift - pose.translation.y);
        let rise = stated.or(to_deck).unwrap_or(level.rise);
        if stated.is_none() || to_deck.is_some() {
            form.fit_rise(rise);
        }

        let mut stair = form.build(node.name(), rise);
        stair.shift(&own.frame);
        self.treads += stair.treads.len();
        self.house.stairs.push(Stair { level: seat.level, lift: own.lift, ..stair });
        if fields.text("slabOpeningMode") == Some("destination") {
            let from = self.named_level(fields, "fromLevelId", seat).unwrap_or(seat.level);
            let to = self.named_level(fields, "toLevelId", seat).filter(|to| *to != from).or(self.levels[from].above);
            let to = to.unwrap_or(from);
            self.stairwells.push(Stairwell {
                form,
                frame: seat.frame.after(&pose),
                levels: from.min(to)..from.max(to),
                margin: fields.number("openingOffset")?.unwrap_or(0.0).max(0.0),
                riser: rise / fields.size("stepCount")?.unwrap_or(10.0).max(1.0),
            });
        }
        Ok(Seat { on: On::Stair, ..own })
    }

    pub(super) fn column(&mut self, index: usize, seat: Seat) -> Read<()> {
        let node = &self.tree.nodes[index];
        let fields = node.fields;
        let (width, depth) = (fields.size("width")?.unwrap_or(0.44), fields.size("depth")?.unwrap_or(0.44));
        let is_round = !matches!(fields.text("crossSection"), Some("square" | "rectangular"));
        let section =
            if is_round { Vec2::repeat(2.0 * fields.size("radius")?.unwrap_or(0.22)) } else { Vec2::new(width, depth) };
        let size = raised(&section, fields.size("height")?.unwrap_or(2.5));
        let Seat { frame: pose, level, lift, .. } = self.stand(index, seat, fields.upright_pose()?, section);
        self.house.columns.push(Column { name: node.name(), level, pose, size, is_round, lift });
        Ok(())
    }

    /// A lift that names no levels serves its whole building.
    pub(super) fn lift(&mut self, index: usize, seat: Seat) -> Read<()> {
        let (fields, building) = (self.tree.nodes[index].fields, &self.levels[seat.level].building);
        let from = self.named_level(fields, "fromLevelId", seat).unwrap_or(building.start);
        let to = self.named_level(fields, "toLevelId", seat).unwrap_or(building.end.saturating_sub(1));
        let levels = from.min(to).max(building.start)..(from.max(to) + 1).min(building.end);
        self.house.lifts.push(Lift { at: flat(&seat.frame.apply(&fields.triple("position", 0.0)?)), levels });
        Ok(())
    }
}
