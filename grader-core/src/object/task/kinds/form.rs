//! `form`: a part is built of boxes, has curved faces, or is round in outline.

use serde::Deserialize;

use super::kind::{Kind, Outcome, Question, Way, a_share, at_least, in_range};
use crate::geometry::{Vec3, perpendicular};
use crate::object::task::shape::Shape;
use crate::object::wording::{brief, percent};
use crate::view::render::bearing;

/// The cosine of the angle, about 3°, within which two faces are parallel.
const PARALLEL: f64 = 0.9985;
/// The most that a round outline's width varies. An octagon's does by 1.08, and a hexagon's by 1.15.
const ROUND: f64 = 1.12;
/// A piece with faces in no more directions than this, either way, is a box, a wedge or a gable.
const FEW_FACES: usize = 4;
const SAMPLES_PER_PIECE: usize = 60;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Form {
    form: String,
    is: Figure,
    /// How much of its area is blocky or rounded.
    share: Option<f64>,
    /// The side from which it is round. Along any of its axes, if absent.
    from: Option<Way>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Figure {
    Blocky,
    Rounded,
    Round,
}

impl Kind for Form {
    fn subjects(&self) -> Vec<&str> {
        vec![&self.form]
    }

    fn validate(&self) -> Result<(), String> {
        a_share(self.share)
    }

    fn judge(&self, question: &Question) -> Outcome {
        let [name] = question.names();
        question.each(|item| match self.is {
            Figure::Blocky => {
                let share = share_of_area(item, square_share);
                at_least(format!("{} of {name} is square-faced", percent(share)), share, self.share.unwrap_or(0.85))
            }
            Figure::Rounded => {
                let share = share_of_area(item, curved_share);
                at_least(format!("{} of {name} is curved", percent(share)), share, self.share.unwrap_or(0.1))
            }
            Figure::Round => {
                // A drum has a neck, and a base a switch.
                let area = |piece: &&usize| item.model.pieces[**piece].area.to_bits();
                let main = Shape::new(item.model, item.pieces.iter().max_by_key(area).into_iter().copied().collect());
                let ratios = [item, &main].into_iter().flat_map(|shape| {
                    let axes = self.from.map_or(shape.axes().into(), |way| vec![way.vector()]);
                    axes.into_iter().map(|axis| unevenness(shape, &axis))
                });
                let ratio = ratios.fold(f64::MAX, f64::min);
                in_range(
                    format!("the outline of {name} is {} times as wide one way as another", brief(ratio)),
                    ratio,
                    [1.0, ROUND],
                    "times",
                )
            }
        })
    }
}

/// The mean, by area, of a measure of the normals of each piece.
fn share_of_area(shape: &Shape, measure: fn(&[Vec3]) -> f64) -> f64 {
    let of_piece = |&piece: &usize| {
        let own = Shape::new(shape.model, vec![piece]);
        own.area
            * measure(&own.spots(SAMPLES_PER_PIECE).iter().map(|spot| shape.model.normal(spot)).collect::<Vec<_>>())
    };
    shape.pieces.iter().map(of_piece).sum::<f64>() / shape.area
}

/// Each direction that some normals take, either way, with the share that do, the commonest first.
fn directions(normals: &[Vec3]) -> Vec<(Vec3, f64)> {
    let mut directions: Vec<(Vec3, f64)> = Vec::new();
    for normal in normals {
        match directions.iter_mut().find(|(known, _)| known.dot(normal).abs() >= PARALLEL) {
            Some((_, share)) => *share += 1.0 / normals.len() as f64,
            None => directions.push((*normal, 1.0 / normals.len() as f64)),
        }
    }
    directions.sort_by(|a, b| b.1.total_cmp(&a.1));
    directions
}

/// The share of normals along three axes at right angles.
fn square_share(normals: &[Vec3]) -> f64 {
    let mut axes: Vec<(Vec3, f64)> = Vec::new();
    for (direction, share) in directions(normals) {
        if axes.iter().all(|(axis, _)| axis.cross(&direction).norm() >= PARALLEL) {
            axes.push((direction, share));
        }
    }
    axes.iter().map(|(_, share)| share).sum()
}

/// The share of normals outside the few commonest directions.
fn curved_share(normals: &[Vec3]) -> f64 {
    directions(normals).iter().skip(FEW_FACES).map(|(_, share)| share).sum()
}

/// The greatest width of a shape seen along an axis, over its least.
fn unevenness(shape: &Shape, axis: &Vec3) -> f64 {
    let (first, second) = (perpendicular(axis), axis.cross(&perpendicular(axis)));
    let ways = (0..12).map(|step| bearing(15.0 * f64::from(step), 0.0));
    let widths: Vec<f64> = ways.map(|way| shape.extent(&(first * way.x + second * way.z))).collect();
    widths.iter().copied().fold(0.0, f64::max)
        / widths.iter().copied().fold(f64::MAX, f64::min).max(shape.model.coplanar())
}
