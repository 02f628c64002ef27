//! Makes plane polygons of a face's rings, cutting a seam where the face runs round its surface.
//!
//! A seam joins existing vertices, so the neighbouring faces need not know of it.

use super::builder::{Builder, Problem};
use super::domain::{Pole, on_axis};
use super::rings::{Node, Ring, pole_line};
use crate::geometry::Vec2;

/// How many ends are tried for one stretch of a seam.
const MAX_SEAM_TRIALS: usize = 200;

impl Builder<'_> {
    /// Closed polygons with the face on their left, in one copy of the parameter plane.
    pub(super) fn polygons(&mut self, mut rings: Vec<Ring>) -> Result<Vec<Ring>, Problem> {
        if rings.iter().filter(|ring| ring.winds()).count() == 1 {
            rings.iter_mut().filter(|ring| ring.winds()).for_each(|ring| ring.close_at_pole(&self.chart.domain));
        }
        let (bands, mut islands): (Vec<Ring>, Vec<Ring>) = rings.into_iter().partition(Ring::winds);
        let largest = (0..islands.len()).max_by(|&a, &b| islands[a].area().abs().total_cmp(&islands[b].area().abs()));
        let whole = if bands.is_empty() && largest.is_none_or(|largest| self.is_hole(&islands[largest])) {
            self.whole_surface(&islands)
        } else {
            None
        };
        let outer = if let Some(sides) = whole {
            self.cut_open(sides, &mut islands)?
        } else if bands.is_empty() {
            let mut outer = islands.remove(largest.ok_or("it has no boundary")?);
            if outer.area() < 0.0 {
                outer.reverse();
                islands.iter_mut().for_each(Ring::reverse);
            }
            outer
        } else {
            let sides = self.sides(bands)?;
            self.cut_open(sides, &mut islands)?
        };
        for island in &mut islands {
            let periodic = self.chart.domain.periods.iter().any(Option::is_some);
            if (periodic || island.area() > 0.0) && self.move_inside(island, &outer) == (island.area() > 0.0) {
                island.reverse();
            }
        }
        islands.insert(0, outer);
        Ok(islands)
    }

    /// Whether a ring runs clockwise or encloses nothing, short of framing a whole torus the wrong way round.
    fn is_hole(&self, ring: &Ring) -> bool {
        let [width, height] = [0, 1].map(|axis| ring.extent(axis)[1] - ring.extent(axis)[0]);
        let wraps = [width, height]
            .iter()
            .zip(self.chart.domain.periods)
            .any(|(side, period)| period.is_some_and(|period| *side > 0.999 * period));
        ring.area() <= 1e-9 * (width * width + height * height) && !wraps
    }

    /// Moves a ring by whole periods into `outer`, and says whether it is inside.
    fn move_inside(&self, ring: &mut Ring, outer: &Ring) -> bool {
        let copies = |axis: usize| match self.chart.domain.periods[axis] {
            Some(period) => {
                let [low, high] = outer.extent(axis).map(|side| ((side - ring.middle(axis)) / period).round() as i32);
                (low..=high.min(low + 1000)).map(|turns| f64::from(turns) * period).collect()
            }
            None => vec![0.0],
        };
        // A hole may touch the outer boundary, so its nodes vote.
        let probes = [0, 1, 2]
            .map(|third| third * ring.nodes.len() / 3)
            .map(|index| (ring.node(index).at + ring.node(index + 1).at) / 2.0);
        let shifts = copies(0).into_iter().flat_map(|u| copies(1).into_iter().map(move |v| Vec2::new(u, v)));
        let inside =
            shifts.into_iter().find(|shift| probes.iter().filter(|probe| outer.encloses(*probe + shift)).count() >= 2);
        inside.map(|shift| ring.translate(shift)).is_some()
    }

    /// The ring along a pole, once round the surface.
    fn pole_ring(&mut self, pole: Pole, start: f64, turn: f64) -> Ring {
        let vertex = self.add(pole.point);
        let mut nodes: Vec<Node> = pole_line(&self.chart.domain, &pole, vertex, start, start + turn).collect();
        nodes.pop();
        Ring::new(nodes, Vec2::ith(1 - pole.axis, turn))
    }

    /// The lower and upper side of a closed surface that no ring runs round.
    fn whole_surface(&mut self, holes: &[Ring]) -> Option<[Ring; 2]> {
        let domain = &self.chart.domain;
        if let [low, .., high] = domain.poles[..]
            && low.axis == high.axis
        {
            let turn = domain.periods[1 - low.axis]? * rising_way(1 - low.axis);
            return Some([self.pole_ring(low, 0.0, turn), self.pole_ring(high, 0.0, -turn)]);
        }
        let periods = [domain.periods[0]?, domain.periods[1]?];
        let lines = [1, 0]
            .into_iter()
            .flat_map(|across| (0..64).map(move |step| (across, periods[across] * f64::from(step) / 64.0)));
        let misses = |hole: &Ring, across: usize, value: f64| {
            let ([low, high], value) = (hole.extent(across), domain.nearest_copy(across, value, hole.middle(across)));
            value < low - 1e-3 * periods[across] || value > high + 1e-3 * periods[across]
        };
        let (across, value) =
            lines.into_iter().find(|&(across, value)| holes.iter().all(|hole| misses(hole, across, value)))?;
        let shift = Vec2::ith(1 - across, periods[1 - across] * rising_way(1 - across));
        let at = on_axis(across, value, 0.0);
        let start = Node { at, vertex: self.add(self.chart.surface.evaluate(&at).0) };
        let lower = Ring::new([vec![start], self.divide(start, start.shifted(shift))].concat(), shift);
        let mut upper = lower.clone();
        upper.reverse();
        upper.translate(Vec2::ith(across, periods[across]));
        Some([lower, upper])
    }

    /// The lower and upper side of a face that runs round its surface, each directed with the face on its left.
    fn sides(&mut self, mut bands: Vec<Ring>) -> Result<[Ring; 2], Problem> {
        let along = bands[0].shift.iamax();
        let (across, period) = (1 - along, self.chart.domain.periods[along].unwrap_or_default());
        if bands.len() > 2
            || bands.iter().any(|ring| ring.shift[across] != 0.0 || ring.shift[along].abs() > 1.5 * period)
        {
            return Err("its boundary winds round its surface in a way that encloses nothing");
        }
        let is_lower = |ring: &Ring| ring.shift[along] * rising_way(along) > 0.0;
        let (level, side) = (bands[0].middle(across), if is_lower(&bands[0]) { 1.0 } else { -1.0 });
        // How far a value is from the first ring, on the face's side of it where the surface wraps round.
        let wrap = self.chart.domain.periods[across];
        let ahead = |value: f64| {
            wrap.map_or((value - level) * side, |wrap| {
                wrap - ((level - value) * side + 1e-9 * wrap).rem_euclid(wrap) + 1e-9 * wrap
            })
        };
        if bands.len() == 1 {
            let poles = self.chart.domain.poles.iter().filter(|pole| pole.axis == across);
            let rank = |pole: &Pole| (ahead(pole.value) < 0.0, ahead(pole.value).abs());
            let pole = poles.min_by(|a, b| rank(a).partial_cmp(&rank(b)).unwrap_or(std::cmp::Ordering::Equal));
            let pole = *pole.ok_or("it runs round its surface and has no second side")?;
            let (start, turn) = (bands[0].nodes[0].at[along], -bands[0].shift[along]);
            bands.push(self.pole_ring(pole, start, turn));
        }
        let middle = bands[1].middle(across);
        if wrap.is_some() {
            let shift = self.chart.domain.nearest_copy(across, 0.0, level + ahead(middle) * side - middle);
            bands[1].translate(Vec2::ith(across, shift));
        }
        bands.sort_by(|a, b| a.middle(across).total_cmp(&b.middle(across)));
        for (ring, lower) in bands.iter_mut().zip([true, false]) {
            if is_lower(ring) != lower {
                ring.reverse();
            }
        }
        Ok([bands.remove(0), bands.remove(0)])
    }

    /// Joins the two sides by a seam, which passes through any holes in its way, and returns the polygon.
    fn cut_open(&mut self, [lower, upper]: [Ring; 2], holes: &mut Vec<Ring>) -> Result<Ring, Problem> {
        let (turn, along) = (lower.shift, lower.shift.iamax());
        let across = 1 - along;
        let band_middle = (lower.middle(across) + upper.middle(across)) / 2.0;
        for hole in holes.iter_mut() {
            hole.translate(Vec2::ith(
                across,
                self.chart.domain.nearest_copy(across, 0.0, band_middle - hole.middle(across)),
            ));
            if hole.area() > 0.0 {
                hole.reverse();
            }
        }
        let top = |ring: &Ring| {
            (0..ring.nodes.len())
                .reduce(
                    |best, next| {
                        if ring.nodes[next].at[across] > ring.nodes[best].at[across] + 1e-7 { next } else { best }
                    },
                )
                .unwrap_or(0)
        };
        let walls: Vec<[Node; 2]> = [&lower, &upper].into_iter().chain(holes.iter()).flat_map(Ring::segments).collect();

        let start = top(&lower);
        let mut polygon: Vec<Node> = (start..=start + lower.nodes.len()).map(|index| lower.node(index)).collect();
        // The way back down the seam's other copy, from the bottom up.
        let (mut descent, mut from) = (Vec::new(), lower.nodes[start]);
        loop {
            let (ring, entry, shift) =
                self.next_stop(from, along, &upper, holes, &walls).ok_or("no seam can be cut through it")?;
            let mut reached = ring.map_or_else(|| upper.clone(), |hole| holes.remove(hole));
            reached.translate(shift);
            let (count, inner) = (reached.nodes.len(), self.divide(from, reached.nodes[entry]));
            polygon.extend(inner.iter().map(|node| node.shifted(turn)));
            descent.extend(inner);
            let exit = if ring.is_some() { entry + (top(&reached) + count - entry) % count } else { entry + count };
            polygon.extend((entry..=exit).map(|index| reached.node(index).shifted(turn)));
            if ring.is_none() {
                polygon.extend(descent.into_iter().rev());
                return Ok(Ring::new(polygon, Vec2::zeros()));
            }
            descent.extend((exit..=entry + count).rev().map(|index| reached.node(index)));
            from = reached.node(exit);
        }
    }

    /// A node above `from` that it can see: which hole it is on (or the upper side), its index and the shift to its copy.
    fn next_stop(
        &self,
        from: Node,
        along: usize,
        upper: &Ring,
        holes: &[Ring],
        walls: &[[Node; 2]],
    ) -> Option<(Option<usize>, usize, Vec2)> {
        let (domain, across) = (&self.chart.domain, 1 - along);
        let period = domain.periods[along]?;
        let beside = |at: Vec2| Vec2::ith(along, domain.nearest_copy(along, 0.0, from.at[along] - at[along]));
        let rings =
            std::iter::once((None, upper)).chain(holes.iter().enumerate().map(|(hole, ring)| (Some(hole), ring)));
        let stops = rings
            .flat_map(|(which, ring)| ring.nodes.iter().enumerate().map(move |(index, node)| (which, index, node.at)));
        let mut stops: Vec<_> = stops
            .filter(|stop| stop.2[across] > from.at[across])
            .map(|(which, index, at)| (which, index, beside(at), at + beside(at)))
            .collect();
        // Straight up is best, and of the rest, the nearest.
        let height = (upper.extent(across)[1] - from.at[across]).max(f64::MIN_POSITIVE);
        let cost = |which: Option<usize>, to: Vec2| {
            let aside = (to[along] - from.at[along]).abs() / period;
            if which.is_none() && aside < 0.04 { aside - 1.0 } else { aside + (to[across] - from.at[across]) / height }
        };
        stops.sort_by(|a, b| cost(a.0, a.3).total_cmp(&cost(b.0, b.3)));
        let is_clear = |to: Vec2| {
            walls.iter().all(|[a, b]| {
                let shift = Vec2::ith(
                    along,
                    domain.nearest_copy(along, 0.0, (from.at[along] + to[along] - a.at[along] - b.at[along]) / 2.0),
                );
                !blocks([a.at + shift, b.at + shift], [from.at, to])
            })
        };
        stops
            .into_iter()
            .take(MAX_SEAM_TRIALS)
            .find(|stop| is_clear(stop.3))
            .map(|(which, index, shift, _)| (which, index, shift))
    }
}

/// The direction in which a ring runs along this axis when the face lies at greater values of the other.
fn rising_way(along: usize) -> f64 {
    if along == 0 { 1.0 } else { -1.0 }
}

/// Whether a wall crosses or grazes a seam anywhere but at the seam's ends.
fn blocks([a, b]: [Vec2; 2], [from, to]: [Vec2; 2]) -> bool {
    let (wall, seam) = (b - a, to - from);
    let [on_seam, on_wall] = [wall, seam].map(|other| (a - from).perp(&other) / seam.perp(&wall));
    (1e-6..1.0 - 1e-6).contains(&on_seam) && (-1e-3..1.0 + 1e-3).contains(&on_wall)
}
