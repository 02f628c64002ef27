//! Builds a stair's treads in its own frame: flights and landings one after another, or steps round a centre.

use std::f64::consts::{FRAC_PI_2, PI};

use super::fields::{Fields, Read};
use super::tree::Tree;
use crate::geometry::{Rigid, Vec2, Vec3};
use crate::house::model::{Stair, Tread};
use crate::house::plan::{Block, Segment};

/// The most steps in one stair. One storey takes about fifteen.
const MAX_STEPS: f64 = 200.0;
const DEFAULT_STEPS: f64 = 10.0;
const DEFAULT_THICKNESS: f64 = 0.25;

/// A stair as a scene writes it.
pub(super) enum Form {
    Straight(Vec<Flight>),
    Round(Round),
}

/// A flight or a landing. It runs along its +Z from the middle of its first edge.
pub(super) struct Flight {
    /// From its frame to the stair's.
    pub frame: Rigid,
    pub is_landing: bool,
    pub width: f64,
    pub length: f64,
    pub height: f64,
    pub steps: f64,
    /// How thick it is, or `None` if it is filled down to the floor.
    thickness: Option<f64>,
    /// 1 if it leaves the one before to the left, −1 if to the right, and otherwise 0.
    side: f64,
}

/// A curved or spiral stair. It sweeps evenly to either side of its +X.
pub(super) struct Round {
    pub is_spiral: bool,
    pub radii: [f64; 2],
    pub sweep: f64,
    steps: f64,
    thickness: f64,
    is_filled: bool,
    /// The sweep of a spiral's top landing, or 0.
    landing: f64,
}

impl Form {
    pub fn read(tree: &Tree, node: usize) -> Read<Self> {
        let fields = tree.nodes[node].fields;
        let kind = fields.choice("stairType", &["straight", "curved", "spiral"])?;
        let (form, steps) = if kind == "straight" {
            let segments = tree.ordered_children(node).into_iter().map(|child| &tree.nodes[child]);
            let segments = segments.filter(|child| child.kind == "stair-segment");
            let mut flights = segments.map(|child| Flight::read(child.fields)).collect::<Read<Vec<_>>>()?;
            chain(&mut flights);
            let steps = flights.iter().map(|flight| flight.steps).sum();
            (Self::Straight(flights), steps)
        } else {
            let round = Round::read(fields, kind == "spiral")?;
            let steps = round.steps;
            (Self::Round(round), steps)
        };
        match steps {
            0.0 => Err("it has no `stair-segment`".to_owned()),
            ..=MAX_STEPS => Ok(form),
            _ => Err(format!("it has more than the limit of {MAX_STEPS} steps")),
        }
    }

    /// Stretches the flights of a straight stair to climb `rise` together, as Pascal does on every load.
    pub fn fit_rise(&mut self, rise: f64) {
        let Self::Straight(flights) = self else { return };
        let (landings, mut climbing): (Vec<_>, Vec<_>) = flights.iter_mut().partition(|flight| flight.is_landing);
        let wanted = rise - landings.iter().map(|landing| landing.height).sum::<f64>();
        let (drawn, count) = (climbing.iter().map(|flight| flight.height).sum::<f64>(), climbing.len() as f64);
        for flight in climbing.iter_mut().filter(|_| wanted > 0.0) {
            flight.height = wanted * if drawn > 1e-4 { flight.height / drawn } else { 1.0 / count };
        }
        chain(flights);
    }

    /// What it covers in plan, once its frame is moved by `pose`.
    pub fn footprints(&self, pose: &Rigid) -> Vec<Block> {
        let block = |from: Vec2, to: Vec2, width| Segment { from, to }.moved(pose).block(width, [0.0; 2]);
        let treads = self.build(String::new(), 1.0).treads.into_iter();
        treads.map(|tread| block(tread.front.middle(), tread.back.middle(), tread.front.length())).collect()
    }

    /// The stair in its own frame. Only a round one is told its `rise`.
    pub fn build(&self, name: String, rise: f64) -> Stair {
        let (treads, length, gradient) = match self {
            Self::Straight(flights) => {
                let climbing = flights.iter().filter(|flight| !flight.is_landing);
                let gradient = climbing.map(|flight| flight.height / flight.length.max(1e-9)).fold(0.0, f64::max);
                let length = flights.iter().map(|flight| flight.length).sum();
                (flights.iter().flat_map(Flight::treads).collect(), length, gradient)
            }
            Self::Round(round) => {
                let (rise, length) = (rise.max(0.1), round.sweep.abs() * (round.radii[0] + round.radii[1]) / 2.0);
                (round.treads(rise), length, rise / length.max(1e-9))
            }
        };
        Stair { name, level: 0, treads, base: 0.0, lift: 0.0, length, gradient }
    }
}

/// One filled flight that climbs along +Z from the origin, with risers of the usual height.
pub(crate) fn straight_stair(name: String, width: f64, length: f64, height: f64) -> Stair {
    const RISER: f64 = 0.19;
    let (frame, steps) = (Rigid::IDENTITY, (height / RISER).round().clamp(1.0, MAX_STEPS));
    let flight = Flight { frame, is_landing: false, width, length, height, steps, thickness: None, side: 0.0 };
    Form::Straight(vec![flight]).build(name, height)
}

/// Sets each flight at the end or the side of the one before.
fn chain(flights: &mut [Flight]) {
    for index in 1..flights.len() {
        let (before, side) = (&flights[index - 1], flights[index].side);
        let along = if side == 0.0 { before.length } else { before.length / 2.0 };
        let joint = Rigid::shift(Vec3::new(side * before.width / 2.0, before.height, along));
        flights[index].frame = before.frame.after(&joint).after(&Rigid::turn(&Vec3::y(), side * FRAC_PI_2));
    }
}

impl Flight {
    fn read(fields: Fields) -> Read<Self> {
        let is_landing = fields.choice("segmentType", &["stair", "landing"])? == "landing";
        let thickness = fields.size("thickness")?.unwrap_or(DEFAULT_THICKNESS);
        Ok(Self {
            frame: Rigid::IDENTITY,
            is_landing,
            width: fields.size("width")?.unwrap_or(1.0),
            length: fields.size("length")?.unwrap_or(3.0),
            height: fields.size("height")?.unwrap_or(2.5),
            steps: if is_landing { 1.0 } else { fields.size("stepCount")?.unwrap_or(DEFAULT_STEPS).ceil().max(1.0) },
            thickness: Some(thickness).filter(|_| !fields.flag("fillToFloor", true)),
            side: match fields.text("attachmentSide") {
                Some("left") => 1.0,
                Some("right") => -1.0,
                _ => 0.0,
            },
        })
    }

    /// The line across it, so far along, in the stair's plan.
    pub fn edge(&self, along: f64) -> Segment {
        let half = self.width / 2.0;
        Segment { from: Vec2::new(-half, along), to: Vec2::new(half, along) }.moved(&self.frame)
    }

    fn treads(&self) -> impl Iterator<Item = Tread> {
        let (going, riser) = (self.length / self.steps, if self.is_landing { 0.0 } else { self.height / self.steps });
        // An open flight has a sloping soffit, which is taken at the middle of each tread.
        let depth = self.thickness.map(|thickness| thickness * libm::hypot(1.0, riser / going.max(1e-9)) + riser / 2.0);
        (0..self.steps as u32).map(f64::from).map(move |step| {
            let top = self.frame.translation.y + riser * (step + 1.0);
            let bottom = depth.map_or(0.0, |depth| if top > 0.0 { (top - depth).max(0.0) } else { -depth });
            Tread { front: self.edge(going * step), back: self.edge(going * (step + 1.0)), bottom, top }
        })
    }
}

impl Round {
    /// Pascal raises each size to a least value of its own.
    fn read(fields: Fields, is_spiral: bool) -> Read<Self> {
        let inner = fields.size("innerRadius")?.unwrap_or(0.9).max(if is_spiral { 0.05 } else { 0.2 });
        let width = fields.size("width")?.unwrap_or(1.0).max(0.4);
        let sweep = fields.number("sweepAngle")?.unwrap_or(FRAC_PI_2);
        let landing_depth = fields.size("topLandingDepth")?.unwrap_or(0.9).max(0.3);
        let landing = (landing_depth / (inner + width / 2.0)).min(0.75 * PI).copysign(sweep);
        Ok(Self {
            is_spiral,
            radii: [inner, inner + width],
            sweep,
            steps: fields.size("stepCount")?.unwrap_or(DEFAULT_STEPS).round().max(2.0),
            thickness: fields.size("thickness")?.unwrap_or(DEFAULT_THICKNESS).max(0.02),
            is_filled: fields.flag("fillToFloor", true),
            landing: if is_spiral && fields.text("topLandingMode") == Some("integrated") { landing } else { 0.0 },
        })
    }

    fn treads(&self, rise: f64) -> Vec<Tread> {
        let edge = |angle: f64| {
            let [from, to] = self.radii.map(|radius| polar(radius, angle));
            Segment { from, to }
        };
        let (turn, riser) = (self.sweep / self.steps, rise / self.steps);
        let tread = |step: f64| {
            let (start, nominal) = (turn * step - self.sweep / 2.0, riser * (step + 1.0));
            let bottom = match (self.is_spiral, self.is_filled) {
                (true, _) => nominal - riser,
                (false, true) => 0.0,
                (false, false) => (nominal - self.thickness).max(0.0),
            };
            let top =
                if self.is_filled && !self.is_spiral { nominal.max(self.thickness) } else { bottom + self.thickness };
            Tread { front: edge(start), back: edge(start + turn), bottom, top }
        };
        let mut treads: Vec<_> = (0..self.steps as u32).map(f64::from).map(tread).collect();
        if self.landing != 0.0 {
            let Tread { back, top, .. } = treads[treads.len() - 1];
            treads.push(Tread {
                front: back,
                back: edge(self.sweep / 2.0 + self.landing),
                bottom: top,
                top: rise.max(top + 0.02),
            });
        }
        treads
    }
}

pub(super) fn polar(radius: f64, angle: f64) -> Vec2 {
    let (sin, cos) = libm::sincos(angle);
    Vec2::new(cos, sin) * radius
}
