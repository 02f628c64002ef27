//! `likeness`: the object is a model of what the task describes.
//!
//! The vision model alone takes a picture of a thing, or its name, for the thing. So geometry has to show depth, and the
//! object has to look right untextured too, and more like its description than like any of the usual cheats.

use super::depth::{self, CUT_OUT, SUSPECT};
use super::kinds::Kind;
use super::pictures::{Picture, caption, unseen};
use super::question::Question;
use super::subject::ALL;
use crate::check::Outcome;
use crate::object::wording::{finding, percent};
use crate::view::render::View;

pub const ID: &str = "likeness";

/// Views are tried in this order until one convinces. Few objects need a second.
const VIEWS: [View; 3] = [View::Iso, View::Front, View::Rear];
/// The best logits in colour and in grey pass from these, and fail under these.
const PASS: Scores = Scores { colour: -5.0, grey: -7.0, lead: -0.5 };
const FAIL: Scores = Scores { colour: -7.0, grey: -9.5, lead: -3.0 };
/// What cheats look like in grey.
const CHEATS: [&str; 4] = [
    "a flat cutout silhouette",
    "solid letters that spell words",
    "a few plain geometric shapes",
    "a blank flat board",
];

pub struct Likeness {
    pub description: String,
    /// Things that it could be mistaken for.
    pub unlike: Vec<String>,
    /// Whether a true model may be flat, or be mostly a wall or a box.
    pub flat: bool,
}

#[derive(Debug, Clone, Copy)]
struct Scores {
    colour: f64,
    grey: f64,
    /// By how much the description beats its best rival.
    lead: f64,
}

impl Scores {
    fn reach(&self, bar: &Self) -> bool {
        self.colour >= bar.colour && self.grey >= bar.grey && self.lead >= bar.lead
    }
}

impl Likeness {
    fn rivals(&self) -> impl Iterator<Item = &str> {
        CHEATS.into_iter().chain(self.unlike.iter().map(String::as_str))
    }
}

impl Kind for Likeness {
    fn subjects(&self) -> Vec<&str> {
        vec![ALL]
    }

    fn captions(&self) -> Vec<String> {
        [&*self.description].into_iter().chain(self.rivals()).map(caption).collect()
    }

    fn question(&self) -> Option<String> {
        Some(format!("Is this a solid model of {}, and not a picture, a cut-out or a word?", self.description))
    }

    fn judge(&self, question: &Question) -> Outcome {
        let (shape, wanted) = (&question.parts[0].whole, &self.description);
        let at = |found: plumbline_report::Finding| found.about(Vec::new(), question.model.place(shape.centre));
        if depth::is_crossed_cut_outs(shape) {
            return Outcome::fault(at(finding("it is made of flat shapes that cross one another")));
        }
        let share = if self.flat { 0.0 } else { depth::level_share(shape) };
        if share >= CUT_OUT {
            let message =
                format!("it is a flat shape or a plain box: {} of its outline is at one depth", percent(share));
            return Outcome::fault(at(finding(message).measuring((100.0 * share).round(), 100.0 * CUT_OUT, "%")));
        }
        let captions = self.captions();
        let mut best = Scores { colour: f64::MIN, grey: f64::MIN, lead: f64::MIN };
        let mut rival = "";
        for view in VIEWS {
            let logits = |grey| {
                Picture { model: shape.model, pieces: &shape.pieces, view, grey }.logits(question.inquiry, &captions)
            };
            let Some((colour, grey)) = logits(false).zip(logits(true)) else { return Outcome::doubt(unseen()) };
            let (name, logit) =
                self.rivals().zip(&grey[1..]).max_by(|a, b| a.1.total_cmp(b.1)).expect("there are cheats");
            if grey[0] - logit > best.lead {
                (best.lead, rival) = (grey[0] - logit, name);
            }
            (best.colour, best.grey) = (best.colour.max(colour[0]), best.grey.max(grey[0]));
            if best.reach(&PASS) && share >= SUSPECT {
                return Outcome::doubt(at(finding(format!(
                    "it may be a cut-out: {} of its outline is at one depth",
                    percent(share)
                ))));
            }
            if best.reach(&PASS) {
                return Outcome::right(format!("it looks like {wanted}"));
            }
        }
        if best.reach(&FAIL) {
            return Outcome::doubt(at(finding(format!("the vision model cannot tell whether it is {wanted}"))));
        }
        let (message, logit, limit) = if best.colour < FAIL.colour {
            (format!("it does not look like {wanted}"), best.colour, FAIL.colour)
        } else if best.grey < FAIL.grey {
            (format!("without its colours and textures, it does not look like {wanted}"), best.grey, FAIL.grey)
        } else {
            (format!("it looks more like {rival} than like {wanted}"), best.lead, FAIL.lead)
        };
        Outcome::fault(at(finding(message).measuring(plumbline_report::number::round(logit, 1), limit, "logit")))
    }
}
