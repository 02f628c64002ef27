//! Decides the colour of each part, and whether it is solid, see-through or hidden.

use plumbline_report::drawing::{PARTNER_COLOUR, REFERENCE_COLOUR, Srgb};
use plumbline_report::model::{Part, PartStatus};
use plumbline_report::number::{counted, grouped};
use plumbline_report::{Lane, Severity, Side};

use super::layout::{Cast, Layout};
use crate::focus::Chosen;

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

const CONTEXT: Paint = Paint { layer: Layer::Haze, colour: [140, 150, 166], opacity: 40 };
const PLACE: Paint = Paint { layer: Layer::Behind, colour: REFERENCE_COLOUR, opacity: 70 };
const PARTNER: Paint = Paint { layer: Layer::Veil, colour: PARTNER_COLOUR, opacity: 76 };
const MISSING: Paint = Paint { layer: Layer::Veil, colour: REFERENCE_COLOUR, opacity: 130 };
const GHOST: Paint = Paint { layer: Layer::Veil, colour: REFERENCE_COLOUR, opacity: 36 };
const REMOVED: Paint = Paint { layer: Layer::Veil, colour: PartStatus::Removed.colour(), opacity: 190 };
const OWN: Paint = Paint { layer: Layer::Own, ..Paint::solid([u8::MAX; 3]) };

#[derive(Clone, Copy, PartialEq)]
pub enum Colouring {
    Status,
    Error,
    Authored,
}

/// The parts that are drawn together, in order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    /// See-through, and behind all else wherever it lies.
    Haze,
    /// The same, but in front of the haze.
    Behind,
    Solid,
    /// In an object's own materials.
    Own,
    /// See-through, and over the solids that it lies in front of.
    Veil,
}

/// How one part is drawn.
#[derive(Clone, Copy, PartialEq)]
pub struct Paint {
    pub layer: Layer,
    pub colour: Srgb,
    pub opacity: u8,
}

impl Paint {
    const fn solid(colour: Srgb) -> Self {
        Self { layer: Layer::Solid, colour, opacity: u8::MAX }
    }
}

/// What a colour means. Parts that keep their own colours have none.
pub type Key = (String, Option<Srgb>);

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
    /// The paint of each part that is drawn.
    pub fn paints(&self, layout: &Layout, chosen: &Chosen) -> Vec<Option<Paint>> {
        let (cast, worst) = (layout.cast(chosen), worst_error(layout));
        let unchosen = |part: &Part| match (chosen, part.side) {
            _ if cast.subjects.is_empty() => self.usual(layout, part, worst),
            _ if is_material(part) => self.usual(layout, part, worst).filter(|_| is_change_in(layout, &cast, part)),
            _ if self.isolate => None,
            (Chosen::Finding(_), Side::Submission) => Some(CONTEXT),
            (Chosen::Finding(_), Side::Reference) => self.ghost.then_some(Paint { layer: Layer::Behind, ..GHOST }),
            _ => self.usual(layout, part, worst),
        };
        let mut paints: Vec<_> = layout.model.parts.iter().map(unchosen).collect();
        cast.places.iter().for_each(|part| paints[*part] = Some(PLACE));
        cast.partner.iter().for_each(|part| paints[*part] = Some(PARTNER));
        cast.subjects.iter().for_each(|part| paints[*part] = Some(self.subject(layout, chosen, *part)));
        paints
    }

    pub fn subject(&self, layout: &Layout, chosen: &Chosen, part: usize) -> Paint {
        let Chosen::Finding(finding) = chosen else { return Paint::solid(PICKED) };
        match layout.report.findings[*finding].severity {
            _ if layout.model.parts[part].side == Side::Reference => Paint::solid(REFERENCE_COLOUR),
            _ if self.shows_materials(layout) => OWN,
            // In red it would hide the material that it has lost.
            _ if layout.model.parts[part].status == PartStatus::Changed => Paint::solid(PartStatus::Changed.colour()),
            Severity::Error => Paint::solid(WRONG),
            Severity::Unverified => Paint::solid(PartStatus::Unverified.colour()),
            Severity::Warning => Paint::solid(MIDDLING),
        }
    }

    fn usual(&self, layout: &Layout, part: &Part, worst_error: f64) -> Option<Paint> {
        if is_material(part) {
            let paint = if part.status == PartStatus::Added { Paint::solid(part.status.colour()) } else { REMOVED };
            return (self.colouring == Colouring::Status).then_some(paint);
        }
        if part.side == Side::Reference {
            return if is_missing(part) { Some(MISSING) } else { self.ghost.then_some(GHOST) };
        }
        Some(match (self.colouring, part.error) {
            _ if self.shows_materials(layout) => OWN,
            (Colouring::Authored, _) => Paint::solid(part.colour.unwrap_or(PLAIN)),
            (Colouring::Error, Some(error)) => Paint::solid(on_scale(error / worst_error)),
            _ => Paint::solid(status_colour(layout, part.status).or(part.colour).unwrap_or(PLAIN)),
        })
    }

    fn shows_materials(&self, layout: &Layout) -> bool {
        self.colouring == Colouring::Authored && !layout.model.materials.is_empty()
    }

    /// What the colours in use mean.
    pub fn legend(&self, layout: &Layout, chosen: &Chosen) -> Vec<Key> {
        let cast @ Cast { subjects, partner, places } = &layout.cast(chosen);
        let Some(&first) = subjects.first() else { return self.usual_legend(layout) };
        let parts = &layout.model.parts;
        let name = if subjects.len() == 1 { parts[first].name.clone() } else { counted(subjects.len(), "part") };
        let paint = self.subject(layout, chosen, first);
        let name = if parts[first].side == Side::Reference { format!("{name} in the reference") } else { name };
        let mut legend = vec![(name, (paint != OWN).then_some(paint.colour))];
        legend.extend(partner.map(|part| (parts[part].name.clone(), Some(PARTNER.colour))));
        let is_finding = matches!(chosen, Chosen::Finding(_));
        if !places.is_empty() || (is_finding && self.ghost && !self.isolate) {
            legend.push(("Reference".to_owned(), Some(PLACE.colour)));
        }
        if is_finding && self.colouring == Colouring::Status {
            legend.extend(statuses(layout, |part| is_material(part) && is_change_in(layout, cast, part)));
        }
        match (self.isolate, is_finding) {
            (true, _) => {}
            (false, true) => legend.push(("Other parts".to_owned(), Some(PLAIN))),
            (false, false) => legend.extend(self.usual_legend(layout)),
        }
        legend
    }

    fn usual_legend(&self, layout: &Layout) -> Vec<Key> {
        let parts = &layout.model.parts;
        let on_scale = |share: f64| {
            let error = grouped(share * worst_error(layout), 1);
            (format!("{error} {}", layout.report.lane.unit()), Some(on_scale(share)))
        };
        let mut legend = Vec::new();
        if self.colouring == Colouring::Error {
            legend.extend([0.0, 0.25, 1.0].map(on_scale));
        }
        let is_by_status = |part: &Part| match self.colouring {
            Colouring::Status => part.side == Side::Submission || is_material(part),
            Colouring::Error => part.side == Side::Submission && part.error.is_none(),
            Colouring::Authored => false,
        };
        legend.extend(statuses(layout, is_by_status));
        if self.ghost || parts.iter().any(is_missing) {
            legend.push((if self.ghost { "Reference" } else { "Missing" }.to_owned(), Some(REFERENCE_COLOUR)));
        }
        legend
    }
}

/// The keys of the statuses that some parts have.
fn statuses(layout: &Layout, counts: impl Fn(&Part) -> bool) -> Vec<Key> {
    let occurs = |status| layout.model.parts.iter().any(|part| part.status == status && counts(part));
    let in_use = STATUSES.into_iter().filter(|(status, _)| occurs(*status));
    in_use.map(|(status, name)| (name.to_owned(), status_colour(layout, status))).collect()
}

/// What is right in a house keeps its own muted colour, so that doors, windows and furniture can be told from walls.
fn status_colour(layout: &Layout, status: PartStatus) -> Option<Srgb> {
    (status != PartStatus::Right || layout.report.lane != Lane::House).then_some(status.colour())
}

/// The colour of an error that is some share of the worst.
fn on_scale(share: f64) -> Srgb {
    let along = 2.0 * share.sqrt();
    let (from, to, share) = if along < 1.0 { (PLAIN, MIDDLING, along) } else { (MIDDLING, WRONG, along - 1.0) };
    std::array::from_fn(|band| (f64::from(from[band]) * (1.0 - share) + f64::from(to[band]) * share) as u8)
}

/// Whether it is what a changed part has gained or lost.
fn is_material(part: &Part) -> bool {
    matches!(part.status, PartStatus::Added | PartStatus::Removed)
}

/// Whether some material is the difference from a reference part that a choice is about.
fn is_change_in(layout: &Layout, cast: &Cast, material: &Part) -> bool {
    cast.places.iter().any(|place| layout.model.parts[*place].index == material.index)
}

fn is_missing(part: &Part) -> bool {
    part.side == Side::Reference && part.status == PartStatus::Wrong
}

/// The top of the colour scale: at least a millimetre, so that rounding noise is not painted red.
fn worst_error(layout: &Layout) -> f64 {
    layout.model.parts.iter().filter_map(|part| part.error).fold(1.0, f64::max)
}
