//! `direction`: a part points, faces or slopes some way.

use plumbline_report::number::grouped;
use serde::Deserialize;

use super::{Kind, Outcome, Question, Way, fault, in_range, ordered, require};
use crate::geometry::Vec3;
use crate::object::task::shape::{Shape, degrees_between, degrees_off};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Direction {
    direction: String,
    /// What its longest axis is measured against.
    axis: Option<Way>,
    /// What its shortest axis is measured against.
    normal: Option<Way>,
    /// The way in which its top descends.
    slope: Option<Way>,
    /// Another part, the line to whose centre is measured against `along`.
    toward: Option<String>,
    along: Option<Way>,
    degrees: [f64; 2],
}

impl Kind for Direction {
    fn subjects(&self) -> Vec<&str> {
        [&self.direction].into_iter().chain(&self.toward).map(String::as_str).collect()
    }

    fn validate(&self) -> Result<(), String> {
        let ways = [self.axis, self.normal, self.slope, self.along].into_iter().flatten().count();
        let paired = self.toward.is_some() == self.along.is_some();
        require(ways == 1 && paired, "it needs one of `axis`, `normal`, `slope`, and `toward` with `along`")?;
        ordered(Some(self.degrees))
    }

    fn judge(&self, question: &Question) -> Outcome {
        let [name] = question.names();
        let way = self.axis.or(self.normal).or(self.slope).or(self.along).expect("it was validated");
        question.each(|item| {
            let (angle, what) = if self.toward.is_some() {
                let [_, other] = question.names();
                let line = question.parts[1].whole.centre - item.centre;
                (degrees_between(&line, &way.vector()), format!("the line from {name} to {other}"))
            } else if self.slope.is_some() {
                let Some(top) = top_normal(item) else { return fault(format!("{name} has no surface that faces up")) };
                let angle = libm::atan2(top.dot(&way.vector()), top.y).to_degrees();
                let verb = if angle < 0.0 { "rises" } else { "descends" };
                let statement = format!("{name} {verb} {}° towards {}", grouped(angle.abs(), 0), way.name());
                return in_range(statement, angle, self.degrees, "deg");
            } else {
                let (axis, word) = if self.axis.is_some() { (0, "axis") } else { (2, "normal") };
                (degrees_off(&item.axes()[axis], &way.vector()), format!("the {word} of {name}"))
            };
            in_range(format!("{what} is {}° from {}", grouped(angle, 0), way.name()), angle, self.degrees, "deg")
        })
    }
}

/// The area-weighted sum of the normals that point upwards.
fn top_normal(shape: &Shape) -> Option<Vec3> {
    let upward = shape.triangles().filter_map(|((piece, index), triangle)| {
        let normal = triangle.scaled_normal();
        let normal =
            if normal.y < 0.0 && shape.model.appearance.material(piece, index).double_sided { -normal } else { normal };
        (normal.y > 0.2 * normal.norm()).then_some(normal)
    });
    upward.reduce(|sum, normal| sum + normal)
}
