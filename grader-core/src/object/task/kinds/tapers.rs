//! `tapers`: a part narrows to a point or a ridge, as an arrow, a roof or a heap does.

use serde::Deserialize;

use super::kind::{Kind, Outcome, Question, Way, fault, in_range};
use crate::geometry::{Vec3, perpendicular};
use crate::object::task::shape::Shape;
use crate::object::wording::percent;
use crate::view::render::bearing;

/// An end is this share of the length.
const END: f64 = 0.03;
/// A tip has at most this share of the greatest width. An A-frame's has 0.2, and a box's 1.
const TIP: f64 = 0.5;
/// An end that is this many times as wide as the other is the tail, like an arrow's shaft.
const TAIL: f64 = 1.5;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tapers {
    tapers: String,
    /// The way that it points. Either way along its axis, if absent.
    toward: Option<Way>,
}

impl Kind for Tapers {
    fn subjects(&self) -> Vec<&str> {
        vec![&self.tapers]
    }

    fn judge(&self, question: &Question) -> Outcome {
        let [name] = question.names();
        question.each(|item| {
            let way = self.toward.map_or(item.axes()[0], Way::vector);
            let [ahead, behind] = [way, -way].map(|way| end_width(item, &way));
            if let Some(toward) = self.toward.filter(|_| behind < TIP && ahead > TAIL * behind.max(END * 4.0)) {
                return fault(format!("{name} points away from {}", toward.name()));
            }
            let tip = if self.toward.is_some() { ahead } else { ahead.min(behind) };
            let end = self.toward.map_or("its end".to_owned(), |way| format!("its end toward {}", way.name()));
            in_range(
                format!("{name} keeps {} of its width at {end}", percent(tip)),
                100.0 * tip,
                [0.0, 100.0 * TIP],
                "%",
            )
        })
    }
}

/// The width of a shape's end as a share of its whole width, seen from the side that makes it least.
fn end_width(shape: &Shape, way: &Vec3) -> f64 {
    let [low, high] = shape.span(way);
    let level = high - END * (high - low);
    let beyond = |(from, to): (Vec3, Vec3)| {
        let [near, far] = [from, to].map(|point| point.dot(way) - level);
        let crossing = ((near < 0.0) != (far < 0.0)).then(|| from.lerp(&to, near / (near - far)));
        crossing.into_iter().chain((near >= 0.0).then_some(from))
    };
    let end: Vec<Vec3> = shape.triangles().flat_map(|(_, triangle)| triangle.edges()).flat_map(beyond).collect();
    let (first, second) = (perpendicular(way), way.cross(&perpendicular(way)));
    let turns = (0..12).map(|step| bearing(15.0 * f64::from(step), 0.0)).map(|turn| first * turn.x + second * turn.z);
    let own = shape.axes().into_iter().filter_map(|axis| axis.cross(way).try_normalize(0.1));
    let share = |across: Vec3| {
        let places = || end.iter().map(|point| point.dot(&across));
        let width = places().fold(f64::MIN, f64::max) - places().fold(f64::MAX, f64::min);
        // A flat thing has no width to lose across its thickness.
        Some(shape.extent(&across)).filter(|&whole| whole > shape.model.contact()).map_or(1.0, |whole| width / whole)
    };
    turns.chain(own).map(share).fold(1.0, f64::min)
}
