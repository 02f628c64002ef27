//! `touches`: two parts meet, or one is all of a piece.

use plumbline_report::number::counted;
use serde::Deserialize;

use super::kind::{Kind, Names, Outcome, Question, fault, require, strs};
use crate::object::task::contact::{apart, touch};
use crate::object::task::shape::Shape;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Touches {
    touches: Names,
    /// Parts that may stand between the two.
    #[serde(default)]
    via: Vec<String>,
}

impl Kind for Touches {
    fn subjects(&self) -> Vec<&str> {
        [self.touches.all(), strs(&self.via)].concat()
    }

    fn needed(&self) -> usize {
        self.touches.all().len()
    }

    fn validate(&self) -> Result<(), String> {
        require(
            self.needed() == 2 || self.subjects().len() == 1 && self.via.is_empty(),
            "it takes two parts, or one with no `via`",
        )
    }

    fn needs_contact(&self) -> bool {
        true
    }

    fn judge(&self, question: &Question) -> Outcome {
        let [first, rest @ ..] = &question.parts[..] else { unreachable!("a check has a subject") };
        let Some((target, between)) = rest.split_first() else {
            let ([name], clusters) = (question.names(), first.clusters().len());
            if clusters == 1 {
                return Outcome::right(format!("{name} is all connected"));
            }
            return question
                .placed(&first.whole, fault(format!("{name} is in {}", counted(clusters, "separate cluster"))));
        };
        let mut links: Vec<Shape> =
            between.iter().flat_map(|it| it.clusters()).map(|it| Shape::new(question.model, it)).collect();
        let mut reached = if links.is_empty() { target.whole.clone() } else { question.with_fittings(&target.whole) };
        while let Some(next) = links.iter().position(|link| touch(link, &reached)) {
            reached = Shape::new(question.model, [reached.pieces, links.remove(next).pieces].concat());
        }
        let names = question.names();
        question.each(|item| {
            if touch(item, &reached) || touch(&question.with_fittings(item), &reached) {
                Outcome::right(format!("{} is joined to {}", names[0], names[1]))
            } else {
                apart(item, &reached, &names, question.model.contact())
            }
        })
    }
}
