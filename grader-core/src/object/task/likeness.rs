//! `likeness`: the object is a model of what the task describes.
//!
//! The vision model alone takes a picture of a thing, or its name, for the thing. So geometry has to show depth, and the
//! object has to look right untextured too, and more like its description than like any of the usual cheats.

use super::kinds::Kind;
use super::pictures::{Picture, caption, unseen};
use super::question::Question;
use super::relief::Relief;
use super::shape::Shape;
use super::subject::ALL;
use crate::check::Outcome;
use crate::geometry::Vec3;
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

/// A cut-out has this share of its outline level and at one depth from both sides, give or take `LEVEL` of its length.
const CUT_OUT: f64 = 0.95;
/// One on a stand has this share. So may a true model against a wall, so the vision model can fail it but not pass it.
const SUSPECT: f64 = 0.8;
const LEVEL: f64 = 0.02;
/// Pieces that end within this share of its height are a base, which lends a cut-out no depth.
const BASE_HEIGHT: f64 = 0.15;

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
        let on_base = || standing(shape).map(|it| flatness(&it)).filter(|&share| share >= CUT_OUT);
        let share = if self.flat { 0.0 } else { on_base().unwrap_or_else(|| flatness(shape)) };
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

/// What stands on a shape's base, if it has one.
fn standing<'a>(shape: &Shape<'a>) -> Option<Shape<'a>> {
    let top = shape.bounds.min.y + BASE_HEIGHT * shape.bounds.extents().y;
    let pieces: Vec<usize> = shape.pieces.iter().copied().filter(|&it| shape.model.boxes[it].max.y > top).collect();
    (1..shape.pieces.len()).contains(&pieces.len()).then(|| Shape::new(shape.model, pieces))
}

/// The share of a shape's outline that is level from both sides, along its normal.
fn flatness(shape: &Shape) -> f64 {
    let band = 2.0 * LEVEL * shape.extents()[0];
    let level_share = |from: Vec3| {
        let relief = Relief::new(shape, from);
        let mut depths: Vec<f64> = relief.level_depths().collect();
        depths.sort_by(f64::total_cmp);
        let within_band = |(index, depth): (usize, &f64)| depths[index..].partition_point(|it| *it <= depth + band);
        depths.iter().enumerate().map(within_band).max().unwrap_or(0) as f64
            / relief.depths.iter().filter(|depth| depth.is_finite()).count().max(1) as f64
    };
    let normal = shape.axes()[2];
    // What is level from above may be the floor, with a true model standing on it.
    if normal.y.abs() > 0.9 && shape.extents()[2] > 2.0 * band {
        return 0.0;
    }
    level_share(normal).min(level_share(-normal))
}
