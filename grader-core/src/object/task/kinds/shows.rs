//! `shows`: a flat part such as an emblem, or a ring such as a strap, is not sunk in what bears it.

use std::collections::BTreeSet;
use std::f64::consts::TAU;

use serde::Deserialize;

use super::kind::{Kind, Outcome, Question, a_share, at_least};
use crate::geometry::{Aabb, Vec3};
use crate::object::model::{Spot, winding};
use crate::object::wording::percent;

const DEFAULT_SHARE: f64 = 0.7;
/// A ring has nothing within this share of its breadth from its centre.
const EYE: f64 = 0.25;
const SECTORS: f64 = 24.0;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shows {
    shows: String,
    share: Option<f64>,
}

impl Kind for Shows {
    fn subjects(&self) -> Vec<&str> {
        vec![&self.shows]
    }

    fn validate(&self) -> Result<(), String> {
        a_share(self.share)
    }

    fn judge(&self, question: &Question) -> Outcome {
        let (model, [name]) = (question.model, question.names());
        question.each(|item| {
            let (spots, [long, wide, normal]) = (item.samples(), item.axes());
            let least = self.share.unwrap_or(DEFAULT_SHARE);
            let is_buried = |point: Vec3| {
                let is_near = |piece: usize| !Aabb::around([point]).intersection(&model.boxes[piece]).is_empty();
                let mut others = (0..model.pieces.len()).filter(|&it| is_near(it) && !item.has(it) && !model.faint[it]);
                others.any(|piece| winding(model.body(piece), &point) > 0.5)
            };
            if spots.iter().all(|spot| (spot.point - item.centre).norm() > EYE * item.extents()[1]) {
                let sector = |spot: &Spot| {
                    let offset = spot.point - item.centre;
                    (libm::atan2(offset.dot(&wide), offset.dot(&long)) / TAU * SECTORS).floor() as i32
                };
                let open = spots.iter().filter(|spot| !is_buried(spot.point));
                let [open, all] = [BTreeSet::from_iter(open.map(sector)), spots.iter().map(sector).collect()];
                let share = open.len() as f64 / all.len().max(1) as f64;
                return at_least(format!("{name} shows for {} of the way round", percent(share)), share, least);
            }
            let open_share = |side: Vec3| {
                let face: Vec<&Spot> = spots.iter().filter(|spot| model.normal(spot).dot(&side) > 0.5).collect();
                let open = face.iter().filter(|spot| !is_buried(spot.point + side * model.coplanar()));
                open.count() as f64 / face.len().max(1) as f64
            };
            let share = open_share(normal).max(open_share(-normal));
            let statement = format!("{} of the face of {name} shows", percent(share));
            at_least(statement, share, least)
        })
    }
}
