//! `shows`: the face of a flat part, such as an emblem, is not sunk in what bears it.

use serde::Deserialize;

use super::kind::{Kind, Outcome, Question, a_share, at_least};
use crate::geometry::{Aabb, Vec3};
use crate::object::model::{Spot, winding};
use crate::object::wording::percent;

const DEFAULT_SHARE: f64 = 0.7;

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
            let (spots, normal) = (item.samples(), item.axes()[2]);
            let is_buried = |point: Vec3| {
                let is_near = |piece: usize| !Aabb::around([point]).intersection(&model.boxes[piece]).is_empty();
                let mut others = (0..model.pieces.len()).filter(|&it| is_near(it) && !item.has(it) && !model.faint[it]);
                others.any(|piece| winding(model.body(piece), &point) > 0.5)
            };
            let open_share = |side: Vec3| {
                let face: Vec<&Spot> = spots.iter().filter(|spot| model.normal(spot).dot(&side) > 0.5).collect();
                let open = face.iter().filter(|spot| !is_buried(spot.point + side * model.coplanar()));
                open.count() as f64 / face.len().max(1) as f64
            };
            let share = open_share(normal).max(open_share(-normal));
            let statement = format!("{} of the face of {name} shows", percent(share));
            at_least(statement, share, self.share.unwrap_or(DEFAULT_SHARE))
        })
    }
}
