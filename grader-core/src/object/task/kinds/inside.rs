//! `inside`: a part lies within the convex hull of another.

use serde::Deserialize;

use super::kind::{Kind, Outcome, Question, a_share, in_range, strs};
use crate::geometry::Vec3;
use crate::object::model::VIEWS;
use crate::object::wording::percent;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Inside {
    inside: [String; 2],
    share: Option<f64>,
    /// The greatest share, for a thing that has to stand out.
    most: Option<f64>,
}

impl Kind for Inside {
    fn subjects(&self) -> Vec<&str> {
        strs(&self.inside)
    }

    fn validate(&self) -> Result<(), String> {
        a_share(self.share).and(a_share(self.most))
    }

    fn judge(&self, question: &Question) -> Outcome {
        let (other, [a, b], slack) = (&question.parts[1].whole, question.names(), question.model.contact());
        // The hull is taken as slabs in 39 directions, which is exact for a box and 8% generous for a drum.
        let ways = [Vec3::x(), Vec3::z(), Vec3::y()].into_iter().chain(other.axes()).chain(VIEWS.iter().copied());
        let slabs: Vec<_> = ways.map(|way| (way, other.span(&way))).collect();
        let holds = |point: &Vec3| {
            slabs.iter().all(|(way, [low, high])| (low - slack..=high + slack).contains(&point.dot(way)))
        };
        question.each(|item| {
            let spots = item.samples();
            let share = spots.iter().filter(|spot| holds(&spot.point)).count() as f64 / spots.len().max(1) as f64;
            let wanted = [self.share.unwrap_or(0.5), self.most.unwrap_or(1.0)].map(|limit| 100.0 * limit);
            in_range(format!("{} of {a} is inside {b}", percent(share)), 100.0 * share, wanted, "%")
        })
    }
}
