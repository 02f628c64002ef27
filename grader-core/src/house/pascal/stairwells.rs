//! The holes that Pascal cuts in the floors and ceilings over a stair whose `slabOpeningMode` is `destination`.

use std::f64::consts::TAU;
use std::ops::Range;

use super::stairs::{Flight, Form, Round, polar};
use crate::geometry::{Bvh, Rigid, Vec2};
use crate::house::model::{House, Slab};
use crate::house::plan::{across, all_near, flat, moved_point, plumb};

/// The share of a flight, from its top, that is left open at the least.
const OPEN_SHARE: f64 = 0.8;
/// A straight flight is also open for this many treads, and for this many metres.
const OPEN_TREADS: f64 = 10.0;
const OPEN_LENGTH: f64 = 3.0;
/// How many sides the arcs of a hole have.
const ARC_SIDES: u32 = 48;

/// A stair that asks for holes.
pub(super) struct Stairwell {
    pub form: Form,
    /// From the stair's frame to the site's, before any slab lifts it.
    pub frame: Rigid,
    /// The levels whose ceilings it passes. It passes the floor above each.
    pub levels: Range<usize>,
    /// Its `openingOffset`: how much wider the holes are on every side.
    pub margin: f64,
    /// Its rise over its own `stepCount`.
    pub riser: f64,
}

/// Cuts the holes, unless the slabs and ceilings would then have over `limit` corners.
pub(super) fn cut(wells: &[Stairwell], house: &mut House, limit: usize) -> Result<(), String> {
    let mut corners: usize = house.slabs.iter().chain(&house.ceilings).map(|slab| slab.edges().count()).sum();
    for (slabs, above) in [(&mut house.slabs, 1), (&mut house.ceilings, 0)] {
        let tree = Bvh::new(&slabs.iter().map(|slab| slab.bounds).collect::<Vec<_>>());
        for well in wells {
            for index in all_near(&tree, &plumb(&flat(&well.frame.translation), well.reach())) {
                if corners <= limit
                    && (well.levels.start + above..well.levels.end + above).contains(&slabs[index].level)
                {
                    corners += well.pierce(&mut slabs[index]);
                }
            }
        }
    }
    if corners > limit {
        Err(format!("its slabs and ceilings have more than the limit of {limit} corners"))
    } else {
        Ok(())
    }
}

impl Stairwell {
    /// No hole is farther than this from the stair's origin.
    fn reach(&self) -> f64 {
        2.0 * self.margin
            + match &self.form {
                Form::Straight(flights) => flights.iter().map(|flight| flight.length + flight.width).sum(),
                Form::Round(round) => round.radii[1],
            }
    }

    /// Returns how many corners that adds.
    fn pierce(&self, slab: &mut Slab) -> usize {
        let mut holes = self.holes(slab.top() - self.frame.translation.y);
        holes.iter_mut().flatten().for_each(|corner| *corner = moved_point(&self.frame, corner));
        let corners = holes.iter().map(Vec::len).sum();
        slab.holes.extend(holes);
        corners
    }

    /// The holes, in the stair's frame, in a floor that is `height` above its foot.
    fn holes(&self, height: f64) -> Vec<Vec<Vec2>> {
        match &self.form {
            Form::Straight(flights) => self.over_flights(flights, height),
            Form::Round(round) => vec![self.over_round(round)],
        }
    }

    /// Only the flights and landings that end near the floor are opened, or failing those all of the last flight.
    fn over_flights(&self, flights: &[Flight], height: f64) -> Vec<Vec<Vec2>> {
        let ends_near = |flight: &&Flight| {
            let top = flight.frame.translation.y + if flight.is_landing { 0.0 } else { flight.height };
            (top - height).abs() <= (2.0 * self.riser).max(0.35)
        };
        let open_part = |flight: &Flight| {
            let going = (flight.length / flight.steps).max(0.2);
            let open = (OPEN_TREADS * going).max(OPEN_SHARE * flight.length).max(OPEN_LENGTH);
            rectangle(flight, (flight.length - open).max(0.0), self.margin)
        };
        let holes: Vec<_> = flights.iter().filter(ends_near).map(open_part).collect();
        let last = flights.iter().rfind(|flight| !flight.is_landing).or(flights.last());
        if holes.is_empty() { last.map(|flight| rectangle(flight, 0.0, 0.0)).into_iter().collect() } else { holes }
    }

    fn over_round(&self, round: &Round) -> Vec<Vec2> {
        let (inner, outer) = ((round.radii[0] - self.margin).max(0.01), round.radii[1] + self.margin);
        let arc = |radius: f64, sweep: f64| {
            (0..=ARC_SIDES)
                .map(move |side| polar(radius, round.sweep / 2.0 - sweep * f64::from(side) / f64::from(ARC_SIDES)))
        };
        if round.is_spiral {
            return arc(outer, TAU).skip(1).collect();
        }
        let sweep = (OPEN_SHARE * round.sweep.abs() + 2.0 * self.margin / inner.max(0.1)).min(round.sweep.abs());
        arc(outer, sweep.copysign(round.sweep)).chain(arc(inner, sweep.copysign(round.sweep)).rev()).collect()
    }
}

/// The part of a flight from `start` to its end, grown by `margin`.
fn rectangle(flight: &Flight, start: f64, margin: f64) -> Vec<Vec2> {
    let (front, back) = (flight.edge(start), flight.edge(flight.length));
    let (side, along) = (front.direction() * margin, across(&front.direction()) * margin);
    vec![front.from - side - along, front.to + side - along, back.to + side + along, back.from - side + along]
}
