//! `hollow`: a part has a cavity, or a hole right through it.

use serde::Deserialize;

use super::kind::{Kind, Outcome, Question, Way, a_share, at_least, fault, require};
use crate::geometry::Vec3;
use crate::object::model::VIEWS;
use crate::object::task::relief::Relief;
use crate::object::task::shape::Shape;
use crate::object::wording::percent;

/// How far below its brim a cavity lies, as a share of the part's extent that way.
const DEPTH: f64 = 0.1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hollow {
    hollow: String,
    is: Opening,
    /// The side on which a cavity opens, give or take 45°. Any side, if absent.
    from: Option<Way>,
    /// How much of the outline the cavity takes up.
    share: Option<f64>,
    /// How thick the bottom of a cavity is at least, as a share of the part's extent that way.
    floor: Option<f64>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Opening {
    Cavity,
    Hole,
}

impl Kind for Hollow {
    fn subjects(&self) -> Vec<&str> {
        vec![&self.hollow]
    }

    fn validate(&self) -> Result<(), String> {
        require(self.floor.is_none() || self.from.is_some(), "`floor` needs `from`")?;
        a_share(self.share).and(a_share(self.floor))
    }

    fn judge(&self, question: &Question) -> Outcome {
        let [name] = question.names();
        question.each(|item| {
            let axes = [[Vec3::y(), Vec3::z(), Vec3::x()], item.axes()].concat();
            if self.is == Opening::Hole {
                let wide = |from: &Vec3| {
                    let relief = Relief::new(item, *from);
                    let radius = relief.holes().into_iter().max().unwrap_or(0);
                    radius > 1 && f64::from(radius) * relief.camera.pixel >= 2.0 * question.model.contact()
                };
                // Seen askew, the ends of an open hook overlap and seem to close it.
                let mut largest = item.pieces.clone();
                largest.sort_by(|&a, &b| question.model.pieces[b].area.total_cmp(&question.model.pieces[a].area));
                let own_axes = largest.iter().take(4).flat_map(|&it| Shape::new(question.model, vec![it]).axes());
                let open = axes.iter().copied().chain(own_axes).any(|from| wide(&from));
                return if open {
                    Outcome::right(format!("{name} has a hole through it"))
                } else {
                    fault(format!("{name} has no hole through it"))
                };
            }
            if let Some((least, from)) = self.floor.zip(self.from) {
                let share = floor(item, from.vector());
                return at_least(format!("the bottom of {name} takes up {} of it", percent(share)), share, least);
            }
            let least = self.share.unwrap_or(0.2);
            let sides = axes.iter().flat_map(|axis| [*axis, -axis]).chain(VIEWS.iter().copied());
            let mut best = 0.0;
            for from in sides.filter(|side| self.from.is_none_or(|way| way.vector().dot(side) > 0.7)) {
                best = if best < least { cavity(item, from).max(best) } else { best };
            }
            at_least(format!("a cavity takes up {} of the outline of {name}", percent(best)), best, least)
        })
    }
}

/// The share of a shape's outline that would hold water to some depth.
fn cavity(shape: &Shape, from: Vec3) -> f64 {
    let relief = Relief::new(shape, from);
    let (levels, least) = (relief.water(), DEPTH * shape.extent(&from));
    let within = levels.iter().zip(&relief.depths).filter(|(level, _)| level.is_finite());
    within.clone().filter(|(level, depth)| *depth - *level >= least).count() as f64 / within.count().max(1) as f64
}

/// The share of a shape's extent that lies beyond the first surface on a line through its middle.
fn floor(shape: &Shape, from: Vec3) -> f64 {
    let (relief, [far, near]) = (Relief::new(shape, from), shape.span(&from));
    let hit = relief.pixel(&shape.bounds.centre()).map(|pixel| relief.camera.point(pixel, relief.depths[pixel]));
    hit.map_or(0.0, |point| (point.dot(&from) - far) / (near - far)).max(0.0)
}
