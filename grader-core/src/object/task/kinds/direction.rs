//! `direction`: a part points, faces or slopes some way.

use std::collections::BTreeMap;

use plumbline_report::number::grouped;
use serde::Deserialize;

use super::kind::{Kind, Outcome, Question, Way, fault, in_range, ordered, require};
use crate::geometry::Vec3;
use crate::object::task::contact::mean;
use crate::object::task::oklab::names_of;
use crate::object::task::shape::{Shape, degrees_between, degrees_off, principal_axes};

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
    /// What the line through the middles of its colours is measured against.
    layers: Option<Way>,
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
        let ways = [self.axis, self.normal, self.slope, self.layers, self.along].into_iter().flatten().count();
        let paired = self.toward.is_some() == self.along.is_some();
        require(ways == 1 && paired, "it needs one of `axis`, `normal`, `slope`, `layers`, and `toward` with `along`")?;
        ordered(Some(self.degrees))
    }

    fn judge(&self, question: &Question) -> Outcome {
        let [name] = question.names();
        let way = self.axis.or(self.normal).or(self.slope).or(self.layers).or(self.along).expect("it was validated");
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
            } else if self.layers.is_some() {
                let Some(line) = across_layers(item) else { return fault(format!("{name} is all of one colour")) };
                (degrees_off(&line, &way.vector()), format!("the line across the layers of {name}"))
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

/// The line along which the middles of a shape's colours are most spread, if it has two.
fn across_layers(shape: &Shape) -> Option<Vec3> {
    let mut by_colour = BTreeMap::<_, Vec<Vec3>>::new();
    for spot in shape.samples() {
        by_colour.entry(names_of(shape.model.look(&spot).colour).first().copied()).or_default().push(spot.point);
    }
    let scatter = |points: &Vec<Vec3>| {
        let offset = mean(points.iter().copied()) - shape.centre;
        offset * offset.transpose() * points.len() as f64
    };
    (by_colour.len() > 1).then(|| principal_axes(by_colour.values().map(scatter).sum())[0])
}
