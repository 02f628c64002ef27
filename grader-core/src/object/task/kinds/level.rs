//! `level`: a part is at some height, as a share of the way up another.

use serde::Deserialize;

use super::kind::{Kind, Outcome, Question, in_range, ordered};
use crate::object::wording::percent;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Level {
    level: String,
    #[serde(rename = "in")]
    scale: String,
    /// The point of it that is measured. Its centre, if absent.
    at: Option<End>,
    within: [f64; 2],
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum End {
    Top,
    Bottom,
}

impl Kind for Level {
    fn subjects(&self) -> Vec<&str> {
        vec![&self.level, &self.scale]
    }

    fn validate(&self) -> Result<(), String> {
        ordered(Some(self.within))
    }

    fn needs_contact(&self) -> bool {
        self.at.is_some()
    }

    fn judge(&self, question: &Question) -> Outcome {
        let (scale, [a, b]) = (question.parts[1].whole.bounds, question.names());
        question.each(|item| {
            let (word, height) = match self.at {
                Some(End::Top) => ("top", question.with_fittings(item).bounds.max.y),
                Some(End::Bottom) => ("bottom", item.bounds.min.y),
                None => ("centre", item.centre.y),
            };
            let share = (height - scale.min.y) / scale.extents().y.max(question.model.contact());
            let statement = format!("the {word} of {a} is {} of the way up {b}", percent(share));
            in_range(statement, 100.0 * share, self.within.map(|limit| 100.0 * limit), "%")
        })
    }
}
