//! `material`: a part glows, or is metal, glossy or clear.

use serde::Deserialize;

use super::kind::{Kind, Outcome, Question, a_share, at_least, finding};
use crate::object::wording::percent;
use crate::view::appearance::{Look, Material, Rgb};

/// The luminance from which emission reads as a light. Orange at an intensity of 0.4 has 0.15; a tint to lift a shadow
/// has under 0.05.
const GLOW: f32 = 0.1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Finish {
    material: String,
    is: Quality,
    share: Option<f64>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Quality {
    Emissive,
    Metal,
    Glossy,
    Clear,
}

impl Quality {
    fn is_in(self, material: &Material, look: &Look) -> bool {
        let bright = |colour: &Rgb| colour.dot(&Rgb::new(0.2126, 0.7152, 0.0722)) >= GLOW;
        match self {
            Self::Emissive => bright(&look.emission) || material.unlit && bright(&look.colour),
            Self::Metal => look.metalness >= 0.5,
            Self::Glossy => look.roughness <= 0.35 || material.clearcoat >= 0.5,
            Self::Clear => !look.is_opaque(),
        }
    }
}

impl Kind for Finish {
    fn subjects(&self) -> Vec<&str> {
        vec![&self.material]
    }

    fn validate(&self) -> Result<(), String> {
        a_share(self.share)
    }

    fn judge(&self, question: &Question) -> Outcome {
        let (shape, [name]) = (&question.parts[0].whole, question.names());
        let (model, spots) = (question.model, shape.seen(shape.samples()));
        let share = |has: &dyn Fn(&Material, &Look) -> bool| {
            spots.iter().filter(|it| has(model.material(it), &model.look(it))).count() as f64
                / spots.len().max(1) as f64
        };
        let (known, least) =
            (share(&|material, look| look.known && self.is.is_in(material, look)), self.share.unwrap_or(0.5));
        let word = ["emissive", "metal", "glossy", "clear"][self.is as usize];
        let outcome = if known < least && known + share(&|_, look| !look.known) >= least {
            Outcome::doubt(finding(format!(
                "the look of {name} comes from a shader, or from a texture that was not read"
            )))
        } else {
            at_least(format!("{} of {name} is {word}", percent(known)), known, least)
        };
        question.placed(shape, outcome)
    }
}
