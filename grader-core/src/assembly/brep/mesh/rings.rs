//! Lays the loops of a face out in its surface's parameter plane.

use super::chart::{Chart, Located};
use super::domain::{Domain, Pole, on_axis};
use crate::geometry::{Vec2, Vec3, crosses_ray};

/// How many pieces a full turn round a pole is divided into.
const PIECES_ROUND_A_POLE: f64 = 16.0;

/// A vertex of the mesh at one place in the parameter plane. One on a seam or a pole has several.
#[derive(Debug, Clone, Copy)]
pub(super) struct Node {
    pub at: Vec2,
    pub vertex: u32,
}

impl Node {
    pub fn shifted(self, by: Vec2) -> Self {
        Self { at: self.at + by, ..self }
    }
}

/// A loop in the parameter plane, with the face on its left.
#[derive(Debug, Clone, Default)]
pub(super) struct Ring {
    pub nodes: Vec<Node>,
    /// Where the loop ends, seen from where it starts: whole periods if it runs round the surface, else zero.
    pub shift: Vec2,
    /// The first node after the last pole that the loop passes through.
    after_pole: Option<(usize, Pole)>,
}

impl Ring {
    pub fn new(nodes: Vec<Node>, shift: Vec2) -> Self {
        Self { nodes, shift, after_pole: None }
    }

    /// Follows a loop of vertices over the surface. Also returns how far from it the farthest is.
    pub fn trace(chart: &Chart, vertices: &[u32], points: &[Vec3]) -> (Self, f64) {
        let point = |index: usize| points[vertices[index % vertices.len()] as usize];
        let at_pole = |index: usize| chart.poles_at(point(index)).next().is_some();
        let (mut ring, mut worst) = (Self::default(), 0.0f64);
        let Some(start) = (0..vertices.len()).find(|&index| !at_pole(index)) else { return (ring, worst) };
        let (mut previous, mut pole): (Option<(Located, Vec3)>, Option<usize>) = (None, None);
        for index in start..=start + vertices.len() {
            if at_pole(index) {
                pole = pole.or(Some(index));
                continue;
            }
            let mut found = chart.locate(
                &point(index),
                previous.filter(|_| pole.is_none()).map(|(before, from)| (before, (point(index) - from).norm())),
            );
            if let Some((before, _)) = previous {
                found.at = Vec2::from_fn(|axis, _| chart.domain.nearest_copy(axis, found.at[axis], before.at[axis]));
                if let Some(index) = pole.take() {
                    let poles = chart.poles_at(point(index)).map(|pole| Pole {
                        value: chart.domain.nearest_copy(pole.axis, pole.value, before.at[pole.axis]),
                        ..*pole
                    });
                    let nearest = poles.min_by(|a, b| {
                        (a.value - before.at[a.axis]).abs().total_cmp(&(b.value - before.at[b.axis]).abs())
                    });
                    nearest.into_iter().for_each(|pole| {
                        ring.pass_pole(&chart.domain, pole, vertices[index % vertices.len()], before.at, &mut found.at)
                    });
                }
            }
            ring.nodes.push(Node { at: found.at, vertex: vertices[index % vertices.len()] });
            (previous, worst) = (Some((found, point(index))), worst.max(found.miss));
        }
        let travelled = ring.nodes.pop().map_or(Vec2::zeros(), |last| last.at - ring.nodes[0].at);
        ring.shift = Vec2::from_fn(|axis, _| chart.domain.nearest_copy(axis, 0.0, travelled[axis]));
        (ring, worst)
    }

    /// Runs along a pole's line, the way that keeps the face on the left, and moves `next` to the copy it arrives at.
    fn pass_pole(&mut self, domain: &Domain, pole: Pole, vertex: u32, before: Vec2, next: &mut Vec2) {
        let along = 1 - pole.axis;
        if let Some(period) = domain.periods[along] {
            let way = if (pole.value < before[pole.axis]) == (along == 0) { 1.0 } else { -1.0 };
            let turn = ((next[along] - before[along]) * way).rem_euclid(period);
            next[along] = before[along] + way * if turn < 1e-4 * period { turn + period } else { turn };
        }
        self.nodes.extend(pole_line(domain, &pole, vertex, before[along], next[along]));
        self.after_pole = Some((self.nodes.len(), pole));
    }

    /// Closes a ring that passes through a pole by going the other way round it.
    pub fn close_at_pole(&mut self, domain: &Domain) {
        let Some((after, pole)) = self.after_pole.filter(|(_, pole)| self.shift[pole.axis] == 0.0) else { return };
        let (vertex, along) = (self.nodes[after - 1].vertex, 1 - pole.axis);
        let tail: Vec<Node> = self.nodes.drain(after..).map(|node| node.shifted(-self.shift)).collect();
        self.nodes.truncate(self.nodes.iter().rposition(|node| node.vertex != vertex).map_or(1, |last| last + 1));
        let (from, to) = (self.nodes[self.nodes.len() - 1], *tail.first().unwrap_or(&self.nodes[0]));
        self.nodes.extend(pole_line(domain, &pole, vertex, from.at[along], to.at[along]).chain(tail));
        self.shift = Vec2::zeros();
    }

    pub fn winds(&self) -> bool {
        self.shift != Vec2::zeros()
    }

    /// The node at any position, counting on round the surface past the end.
    pub fn node(&self, index: usize) -> Node {
        self.nodes[index % self.nodes.len()].shifted(self.shift * (index / self.nodes.len()) as f64)
    }

    pub fn segments(&self) -> impl Iterator<Item = [Node; 2]> {
        let last = [self.nodes[self.nodes.len() - 1], self.nodes[0].shifted(self.shift)];
        self.nodes.windows(2).map(|pair| [pair[0], pair[1]]).chain([last])
    }

    /// The area that it encloses: positive when it runs anticlockwise.
    pub fn area(&self) -> f64 {
        let origin = self.nodes[0].at;
        self.segments().map(|[from, to]| (from.at - origin).perp(&(to.at - origin))).sum::<f64>() / 2.0
    }

    /// Its least and greatest value of one parameter.
    pub fn extent(&self, axis: usize) -> [f64; 2] {
        self.nodes
            .iter()
            .fold([f64::MAX, f64::MIN], |[low, high], node| [low.min(node.at[axis]), high.max(node.at[axis])])
    }

    pub fn middle(&self, axis: usize) -> f64 {
        self.extent(axis).iter().sum::<f64>() / 2.0
    }

    pub fn encloses(&self, point: Vec2) -> bool {
        self.segments().filter(|[a, b]| crosses_ray(&a.at, &b.at, &point)).count() % 2 == 1
    }

    pub fn reverse(&mut self) {
        self.nodes.reverse();
        self.shift = -self.shift;
    }

    pub fn translate(&mut self, by: Vec2) {
        self.nodes.iter_mut().for_each(|node| node.at += by);
    }
}

/// Nodes along a pole's line, both ends included.
pub(super) fn pole_line(
    domain: &Domain,
    pole: &Pole,
    vertex: u32,
    from: f64,
    to: f64,
) -> impl Iterator<Item = Node> + use<> {
    let (along, pole) = (1 - pole.axis, *pole);
    let whole = domain.periods[along].unwrap_or_else(|| 2.0 * (domain.range(along)[1] - domain.range(along)[0]));
    let pieces =
        ((to - from).abs() / whole * PIECES_ROUND_A_POLE - 1e-3).ceil().clamp(1.0, 4.0 * PIECES_ROUND_A_POLE) as u32;
    (0..=pieces).map(move |step| Node {
        at: on_axis(pole.axis, pole.value, from + (to - from) * f64::from(step) / f64::from(pieces)),
        vertex,
    })
}
