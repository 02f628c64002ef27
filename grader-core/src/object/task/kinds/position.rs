//! `position`: one part lies to some side of another.

use serde::Deserialize;

use super::kind::{Kind, Outcome, Question, Way, fault, finding, require};
use crate::geometry::Aabb;
use crate::object::task::shape::Shape;
use crate::object::wording::brief;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Position {
    position: String,
    above: Option<String>,
    below: Option<String>,
    front: Option<String>,
    behind: Option<String>,
    left: Option<String>,
    right: Option<String>,
    beside: Option<String>,
    /// The axes on which the two boxes have to overlap.
    #[serde(default)]
    over: Vec<Axis>,
    by: Option<By>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Axis {
    X,
    Y,
    Z,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum By {
    Centre,
}

impl Position {
    fn relations(&self) -> impl Iterator<Item = (&str, &'static str, Option<Way>)> {
        let all = [
            (&self.above, "above", Some(Way::Up)),
            (&self.below, "below", Some(Way::Down)),
            (&self.front, "in front of", Some(Way::Front)),
            (&self.behind, "behind", Some(Way::Back)),
            (&self.left, "left of", Some(Way::Left)),
            (&self.right, "right of", Some(Way::Right)),
            (&self.beside, "beside", None),
        ];
        all.into_iter().filter_map(|(other, word, way)| Some((other.as_deref()?, word, way)))
    }
}

impl Kind for Position {
    fn subjects(&self) -> Vec<&str> {
        [self.position.as_str()].into_iter().chain(self.relations().map(|it| it.0)).collect()
    }

    fn validate(&self) -> Result<(), String> {
        require(self.relations().count() == 1, "it needs one of above, below, front, behind, left, right and beside")
    }

    fn judge(&self, question: &Question) -> Outcome {
        let (model, [a, b]) = (question.model, question.names());
        let (_, word, way) = self.relations().next().expect("it was validated");
        let other = question.parts[1].items().iter().flat_map(|item| item.pieces.clone());
        question.each(|item| {
            let lines_up = |&piece: &usize| {
                let shared = model.boxes[piece].grown(model.contact()).intersection(&item.bounds).extents();
                self.over.iter().all(|&axis| shared[axis as usize] >= 0.0)
            };
            let facing = Shape::new(model, other.clone().filter(lines_up).collect());
            if facing.pieces.is_empty() {
                return fault(format!("{a} is off to one side of {b}, not {word} it"));
            }
            let Some(way) = way.map(Way::vector) else {
                let covers = |over: &Shape, under: &Shape| {
                    over.bounds.intersection(&Aabb::around([under.centre])).extents().xz().min() >= 0.0
                };
                let stacked = covers(item, &facing) && covers(&facing, item)
                    || covers(&facing, item) && item.bounds.min.y > facing.centre.y;
                return if stacked {
                    fault(format!("{a} is over {b}, not beside it"))
                } else {
                    Outcome::right(format!("{a} is beside {b}"))
                };
            };
            let edge = if self.by.is_some() { facing.centre.dot(&way) } else { facing.span(&way)[1] };
            let margin = model.rounded(item.centre.dot(&way) - edge);
            if margin > 0.0 {
                return Outcome::right(format!("{a} is {word} {b}"));
            }
            let message = format!("{a} is not {word} {b}: its centre falls short by {}", brief(-margin));
            Outcome::fault(finding(message).measuring(margin, 0.0, "units"))
        })
    }
}
