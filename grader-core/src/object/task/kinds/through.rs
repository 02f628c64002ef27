//! `through`: a part passes through the eye of another.

use serde::Deserialize;

use super::kind::{Kind, Outcome, Question, fault, strs};
use crate::geometry::Vec3;
use crate::object::model::winding;
use crate::object::task::relief::Relief;
use crate::object::task::shape::Shape;
use crate::view::render::bearing;

/// How many of a part's pieces, the nearest first, are each tried as the eye.
const MAX_EYES: usize = 12;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Through {
    through: [String; 2],
}

impl Kind for Through {
    fn subjects(&self) -> Vec<&str> {
        strs(&self.through)
    }

    fn needs_contact(&self) -> bool {
        true
    }

    fn judge(&self, question: &Question) -> Outcome {
        let (model, other, [a, b]) = (question.model, question.parts[1], question.names());
        question.each(|item| {
            // The eye may be the whole part, or one link, loop or handle of it.
            let mut pieces = other.whole.pieces.clone();
            pieces.retain(|&piece| model.boxes[piece].gap(&item.bounds) == 0.0);
            let distance = |piece: usize| {
                let centre = model.boxes[piece].centre();
                let nearest = item.pieces.iter().filter_map(|&own| model.body(own).nearest_to(&centre, f64::INFINITY));
                nearest
                    .map(|(_, point)| (point - centre).norm() / model.boxes[piece].extents().norm())
                    .fold(f64::MAX, f64::min)
            };
            pieces.sort_by_cached_key(|&piece| distance(piece).to_bits());
            let singles = pieces.into_iter().take(MAX_EYES).map(|piece| Shape::new(model, vec![piece]));
            if other.items().iter().cloned().chain(singles).any(|eye| (0..3).any(|axis| threads(item, &eye, axis))) {
                Outcome::right(format!("{a} passes through {b}"))
            } else {
                fault(format!("{a} does not pass through an opening of {b}"))
            }
        })
    }
}

/// Whether a thread runs through an eye along one of the eye's axes, counted from its normal. A sleeve's is its longest.
fn threads(thread: &Shape, eye: &Shape, axis: usize) -> bool {
    let ([long, wide, normal], contact) = ([0, 1, 2].map(|it| eye.axes()[(it + 3 - axis) % 3]), eye.model.contact());
    let (middle, [low, high]) = (eye.centre.dot(&normal), thread.span(&normal));
    if low > middle - contact || high < middle + contact {
        return false;
    }
    let relief = Relief::new(eye, normal);
    let holes = relief.holes();
    let closed = holes.iter().any(|&distance| distance > 2);
    if !closed && axis > 0 {
        return false;
    }
    // A clamp grips so tightly that the thread's own surface is sunk in it.
    let hole = (0..holes.len()).max_by_key(|&pixel| holes[pixel]).map(|pixel| relief.camera.point(pixel, 0.0));
    let fills = |point: Vec3| thread.pieces.iter().any(|&piece| winding(eye.model.body(piece), &point) > 0.5);
    if closed && hole.is_some_and(|point| fills(point + normal * (middle - point.dot(&normal)))) {
        return true;
    }
    // An open hook spans its convex hull.
    let sides = (0..12).map(|step| bearing(15.0 * f64::from(step), 0.0)).map(|way| long * way.x + wide * way.z);
    let hull: Vec<(Vec3, [f64; 2])> = sides.map(|way| (way, eye.span(&way))).collect();
    let in_hull = |point: &Vec3| hull.iter().all(|(way, [low, high])| (*low..*high).contains(&point.dot(way)));
    let in_eye = |point: Vec3| {
        relief
            .pixel(&point)
            .is_some_and(|it| if closed { holes[it] > 0 } else { relief.depths[it].is_infinite() && in_hull(&point) })
    };
    thread.triangles().flat_map(|(_, triangle)| triangle.edges()).any(|(from, to)| {
        let [near, far] = [from, to].map(|point| point.dot(&normal) - middle);
        (near < 0.0) != (far < 0.0) && in_eye(from.lerp(&to, near / (near - far)))
    })
}
