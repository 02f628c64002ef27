//! `angle`: two parts lie at some angle to each other.

use plumbline_report::number::grouped;
use serde::Deserialize;

use super::kind::{Kind, Outcome, Question, in_range, ordered, strs};
use crate::object::task::shape::degrees_off;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Angle {
    angle: [String; 2],
    between: Lines,
    degrees: [f64; 2],
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Lines {
    Axes,
    Normals,
}

impl Kind for Angle {
    fn subjects(&self) -> Vec<&str> {
        strs(&self.angle)
    }

    fn validate(&self) -> Result<(), String> {
        ordered(Some(self.degrees))
    }

    fn judge(&self, question: &Question) -> Outcome {
        let [a, b] = question.names();
        let line = match self.between {
            Lines::Axes => 0,
            Lines::Normals => 2,
        };
        question.each(|item| {
            let angle = degrees_off(&item.axes()[line], &question.parts[1].whole.axes()[line]);
            in_range(format!("{a} is at {}° to {b}", grouped(angle, 0)), angle, self.degrees, "deg")
        })
    }
}
