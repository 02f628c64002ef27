//! Decides the colour of each part, and whether it is solid, see-through or hidden.

use plumbline_report::Side;
use plumbline_report::drawing::{PARTNER_COLOUR, REFERENCE_COLOUR, Srgb};
use plumbline_report::model::{Part, PartStatus};
use plumbline_report::number::grouped;

use super::layout::Layout;
use crate::result::Chosen;

const PLAIN: Srgb = PartStatus::Right.colour();
const WRONG: Srgb = PartStatus::Wrong.colour();
const MIDDLING: Srgb = PartStatus::Warning.colour();
const PICKED: Srgb = [52, 196, 190];

const STATUSES: [(PartStatus, &str); 8] = [
    (PartStatus::Right, "No finding"),
    (PartStatus::Warning, "Warning"),
    (PartStatus::Unverified, "Unverified"),
    (PartStatus::Wrong, "Wrong"),
    (PartStatus::Extra, "Extra"),
    (PartStatus::Changed, "Changed"),
    (PartStatus::Added, "Material added"),
    (PartStatus::Removed, "Material removed"),
];

pub const SOLID: u8 = 255;
const REMOVED: u8 = 190;
const MISSING: u8 = 84;
const GHOST: u8 = 30;
const CONTEXT: u8 = 18;

#[derive(Clone, Copy, PartialEq)]
pub enum Colouring {
    Status,
    Error,
    Authored,
}

/// How one part is drawn.
#[derive(Clone, Copy, PartialEq)]
pub enum Paint {
    Hidden,
    /// One colour, and its opacity.
    Plain(Srgb, u8),
    /// An object's own materials.
    Own,
}

/// The user's settings for the parts.
#[derive(Clone, Copy, PartialEq)]
pub struct Look {
    pub colouring: Colouring,
    /// Whether the whole reference shows, and not only the parts that the submission lacks.
    pub ghost: bool,
    /// Whether only the chosen parts show.
    pub isolate: bool,
    pub explode: f32,
}

impl Look {
    pub fn paints(&self, layout: &Layout, chosen: &Chosen) -> Vec<Paint> {
        let (parts, focus, worst) = (&layout.model.parts, layout.parts_of(chosen), worst_error(layout));
        let is_finding = matches!(chosen, Chosen::Finding(_));
        let usual = |part: &Part| match part.side {
            Side::Submission if self.colouring == Colouring::Authored && !layout.model.materials.is_empty() => {
                Paint::Own
            }
            Side::Submission => Paint::Plain(self.colour(part, worst), SOLID),
            Side::Reference if is_material(part) && self.colouring != Colouring::Status => Paint::Hidden,
            Side::Reference if part.status == PartStatus::Added => Paint::Plain(part.status.colour(), SOLID),
            Side::Reference if part.status == PartStatus::Removed => Paint::Plain(part.status.colour(), REMOVED),
            Side::Reference if is_missing(part) => Paint::Plain(REFERENCE_COLOUR, MISSING),
            Side::Reference if self.ghost => Paint::Plain(REFERENCE_COLOUR, GHOST),
            Side::Reference => Paint::Hidden,
        };
        let is_chosen =
            |place: usize| focus.iter().any(|&it| (parts[it].side, parts[it].index) == (Side::Reference, place));
        let unchosen = |part: &Part| match usual(part) {
            paint if is_material(part) && is_chosen(part.index) => paint,
            paint if focus.is_empty() || paint == Paint::Hidden => paint,
            _ if self.isolate => Paint::Hidden,
            _ if is_finding => {
                Paint::Plain(if part.side == Side::Submission { PLAIN } else { REFERENCE_COLOUR }, CONTEXT)
            }
            paint => paint,
        };
        let mut paints: Vec<_> = parts.iter().map(unchosen).collect();
        for (rank, &index) in focus.iter().enumerate() {
            paints[index] = match (parts[index].side, self.colouring) {
                // What has changed says more than a ghost that would hide it.
                (Side::Reference, Colouring::Status) if rank > 0 && parts[focus[0]].status == PartStatus::Changed => {
                    Paint::Hidden
                }
                (Side::Reference, _) => Paint::Plain(REFERENCE_COLOUR, MISSING),
                _ if !is_finding => Paint::Plain(PICKED, SOLID),
                (_, Colouring::Status) if rank == 1 && focus.len() == 2 => Paint::Plain(PARTNER_COLOUR, SOLID),
                _ => usual(&parts[index]),
            };
        }
        paints
    }

    /// What the colours in use mean.
    pub fn legend(&self, layout: &Layout) -> Vec<(String, Srgb)> {
        let parts = &layout.model.parts;
        let occurs = |status| {
            parts.iter().any(|part| part.status == status && (part.side == Side::Submission || is_material(part)))
        };
        let mut legend: Vec<_> = match self.colouring {
            Colouring::Status => STATUSES
                .iter()
                .filter(|entry| occurs(entry.0))
                .map(|&(status, name)| (name.to_owned(), status.colour()))
                .collect(),
            Colouring::Error => [(0.0, PLAIN), (0.25, MIDDLING), (1.0, WRONG)]
                .map(|(share, colour)| {
                    (format!("{} {}", grouped(share * worst_error(layout), 1), layout.report.lane.unit()), colour)
                })
                .into(),
            Colouring::Authored => Vec::new(),
        };
        if self.ghost || parts.iter().any(is_missing) {
            legend.push((if self.ghost { "Reference" } else { "Missing" }.to_owned(), REFERENCE_COLOUR));
        }
        legend
    }

    fn colour(&self, part: &Part, worst_error: f64) -> Srgb {
        match (self.colouring, part.error) {
            (Colouring::Authored, _) => part.colour.unwrap_or(PLAIN),
            (Colouring::Error, Some(error)) => {
                let along = 2.0 * (error / worst_error).sqrt();
                let (from, to, share) =
                    if along < 1.0 { (PLAIN, MIDDLING, along) } else { (MIDDLING, WRONG, along - 1.0) };
                std::array::from_fn(|band| (f64::from(from[band]) * (1.0 - share) + f64::from(to[band]) * share) as u8)
            }
            _ => part.status.colour(),
        }
    }
}

/// Whether it is what a changed part has gained or lost.
fn is_material(part: &Part) -> bool {
    matches!(part.status, PartStatus::Added | PartStatus::Removed)
}

fn is_missing(part: &Part) -> bool {
    part.side == Side::Reference && part.status == PartStatus::Wrong
}

/// The top of the colour scale: at least a millimetre, so that rounding noise is not painted red.
fn worst_error(layout: &Layout) -> f64 {
    layout.model.parts.iter().filter_map(|part| part.error).fold(1.0, f64::max)
}
