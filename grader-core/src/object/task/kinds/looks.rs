//! `looks`: the vision model takes a part for one thing sooner than for some others.

use plumbline_report::number::round;
use serde::Deserialize;

use super::kind::{Kind, Outcome, Question, finding, require};
use crate::object::task::pictures::{Picture, best_view, caption, unseen};

/// The model is sure of a rival that leads by this many logits.
const SURE: f64 = 3.0;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Looks {
    looks: String,
    like: String,
    unlike: Vec<String>,
}

impl Kind for Looks {
    fn subjects(&self) -> Vec<&str> {
        vec![&self.looks]
    }

    fn validate(&self) -> Result<(), String> {
        require(!self.unlike.is_empty(), "`unlike` needs a description")
    }

    fn captions(&self) -> Vec<String> {
        [&self.like].into_iter().chain(&self.unlike).map(|description| caption(description)).collect()
    }

    fn question(&self) -> Option<String> {
        Some(format!("Does the object show {}?", self.like))
    }

    fn judge(&self, question: &Question) -> Outcome {
        let (shape, [name]) = (&question.parts[0].whole, question.names());
        let picture = Picture { model: question.model, pieces: &shape.pieces, view: best_view(shape), grey: false };
        let Some(logits) = picture.logits(question.inquiry, &self.captions()) else { return Outcome::doubt(unseen()) };
        let (rival, logit) =
            self.unlike.iter().zip(&logits[1..]).max_by(|a, b| a.1.total_cmp(b.1)).expect("it was validated");
        let lead = round(logits[0] - logit, 1);
        let found =
            finding(format!("{name} looks more like {rival} than like {}", self.like)).measuring(lead, 0.0, "logit");
        let outcome = match lead {
            0.0.. => Outcome::right(format!("{name} looks like {}", self.like)),
            _ if lead > -SURE => Outcome::doubt(found),
            _ => Outcome::fault(found),
        };
        question.placed(shape, outcome)
    }
}
