//! Makes up frames: blocks on an uneven grid, a random lattice of bars between them, and fittings on the outside.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use crate::prism::{Contour, Placed, Pose, Prism};

/// How many parts a frame may have.
pub const PART_COUNTS: RangeInclusive<usize> = 20..=200;

/// What a builder is told about every frame.
pub const BRIEF: &str = "\
Build the frame in the pictures. It is made of blocks at some points of an uneven grid, and of bars that join some \
neighbouring blocks.

- Every bar butts against the blocks at its two ends, and its outside is flush with theirs.
- Tubes stand upright. Channels lie level, and each opens the way that the pictures show.
- A foot is centred under a block and a cap on top of one. A lug is centred on the side of a block, flat face to flat \
face, and turned as the pictures show.
- A deck lies on two channels. It reaches from block to block along X, and to the middle of the two channels along Y.
";

/// The side of a block, and of every bar's section.
const SIDE: f64 = 40.0;
/// The most bays along X, Y and Z.
const BAYS: [usize; 3] = [4, 3, 3];
/// A bar that closes a loop is this many times as likely as one that reaches a new block.
const LOOP_ODDS: usize = 4;

/// A point of the grid, or the bay of which it is the least corner.
type Node = [usize; 3];

/// A bar, as its lesser end and its axis.
type Bar = (Node, usize);

/// Gives a number below its argument.
pub type Dice<'a> = &'a mut dyn FnMut(usize) -> usize;

/// A frame of exactly `count` parts, one of [`PART_COUNTS`], in which every part touches another and none overlap.
pub fn frame(count: usize, dice: Dice) -> Vec<Placed> {
    let spans = [0, 1, 2].map(|_| [0, 1].map(|_| 160.0 + 20.0 * dice(12) as f64));
    let grid = Grid([0, 1, 2].map(|axis| (0..BAYS[axis]).map(|_| spans[axis][dice(2)]).collect()));
    let mut lattice = Lattice::new([dice(BAYS[0] + 1), dice(BAYS[1] + 1), 0]);
    let mut budget = count * (60 + dice(21)) / 100;
    let mut fittings = loop {
        lattice.grow(budget, dice);
        let fittings = fittings(&grid, &lattice, dice);
        if budget + fittings.iter().filter(|part| part.prism.name != "foot").count() > count {
            break fittings;
        }
        budget += 1;
    };
    let Lattice { nodes, bars } = lattice;

    let block = Prism::new("block", Contour::rectangle(SIDE, SIDE), SIDE);
    let mut parts: Vec<Placed> =
        nodes.iter().map(|&node| Placed { prism: block.clone(), pose: grid.pose(node, unit(2), -0.5, 0) }).collect();
    for (node, axis) in bars {
        let prism = bar(axis, grid.0[axis][node[axis]]);
        parts.push(Placed { prism, pose: grid.pose(node, unit(axis), 0.5, if axis == 2 { 0 } else { dice(4) }) });
    }
    // A frame stands on all of its feet or on none.
    let feet: Vec<Placed> = fittings.extract_if(.., |part| part.prism.name == "foot").collect();
    if parts.len() + feet.len() <= count {
        parts.extend(feet);
    }
    while parts.len() < count {
        parts.push(fittings.swap_remove(dice(fittings.len())));
    }
    parts
}

/// The clear length of each bay along each axis.
struct Grid([Vec<f64>; 3]);

impl Grid {
    /// A part drawn along `direction` from so many blocks' sides past a node, and spun by quarter turns.
    fn pose(&self, node: Node, direction: [f64; 3], sides: f64, spin: usize) -> Pose {
        let centre = |axis: usize| self.0[axis][..node[axis]].iter().map(|span| span + SIDE).sum::<f64>();
        let axis = direction.iter().position(|part| *part != 0.0).unwrap_or(2);
        Pose {
            origin: [0, 1, 2].map(|axis| centre(axis) + direction[axis] * sides * SIDE),
            z: direction,
            x: unit((axis + 1 + spin % 2) % 3).map(|part| if spin < 2 { part } else { -part }),
        }
    }
}

fn unit(axis: usize) -> [f64; 3] {
    [0, 1, 2].map(|index| f64::from(index == axis))
}

fn step(mut node: Node, axis: usize, by: isize) -> Node {
    node[axis] = node[axis].wrapping_add_signed(by);
    node
}

/// Blocks that bars join into one piece.
struct Lattice {
    nodes: BTreeSet<Node>,
    bars: BTreeSet<Bar>,
}

impl Lattice {
    fn new(first: Node) -> Self {
        Self { nodes: BTreeSet::from([first]), bars: BTreeSet::new() }
    }

    /// Adds bars, with the blocks that they reach, until it has `budget` parts or one fewer.
    fn grow(&mut self, budget: usize, dice: Dice) {
        while self.nodes.len() + self.bars.len() + 2 <= budget {
            let at = |&node: &Node| (0..3).flat_map(move |axis| [(node, axis), (step(node, axis, -1), axis)]);
            let is_free = |bar: &Bar| bar.0[bar.1] < BAYS[bar.1] && !self.bars.contains(bar);
            let odds = |(node, axis): Bar| {
                let closes_a_loop = self.nodes.contains(&node) && self.nodes.contains(&step(node, axis, 1));
                std::iter::repeat_n((node, axis), if closes_a_loop { LOOP_ODDS / 2 } else { 1 })
            };
            // A bar between two blocks is offered from both.
            let choices: Vec<Bar> = self.nodes.iter().flat_map(at).filter(is_free).flat_map(odds).collect();
            let (node, axis) = choices[dice(choices.len())];
            self.nodes.extend([node, step(node, axis, 1)]);
            self.bars.insert((node, axis));
        }
    }
}

fn bar(axis: usize, length: f64) -> Prism {
    let (outer, inner) = (SIDE / 2.0, SIDE / 2.0 - 4.0);
    if axis == 2 {
        let tube = Prism::new(&format!("tube_{length}"), Contour::rectangle(SIDE, SIDE), length);
        return Prism { holes: vec![Contour::rectangle(2.0 * inner, 2.0 * inner)], ..tube };
    }
    let half = [[outer, -outer], [outer, outer], [inner, outer], [inner, -inner]];
    let section = half.into_iter().chain(half.into_iter().rev().map(|[x, y]| [-x, y])).collect();
    Prism::new(&format!("channel_{length}"), Contour::Polygon(section), length)
}

/// Every fitting that the frame has room for.
fn fittings(grid: &Grid, Lattice { nodes, bars }: &Lattice, dice: Dice) -> Vec<Placed> {
    let foot = Prism::rod("foot", 56.0, 20.0).drilled(10.0, &[[0.0; 2]]);
    let cap = Prism::rod("cap", 32.0, 16.0);
    let outline = Contour::Polygon(vec![[-20.0, -20.0], [20.0, -20.0], [8.0, 60.0], [-8.0, 60.0]]);
    let lug = Prism::new("lug", outline, 8.0).drilled(10.0, &[[0.0, 44.0]]);
    let mut fittings = Vec::new();
    for &node in nodes {
        let mut add = |prism: &Prism, direction, spin| {
            fittings.push(Placed { prism: prism.clone(), pose: grid.pose(node, direction, 0.5, spin) })
        };
        let is_open = |axis, by| !nodes.contains(&step(node, axis, by));
        if node[2] == 0 {
            add(&foot, [0.0, 0.0, -1.0], 0);
        }
        if is_open(2, 1) {
            add(&cap, unit(2), 0);
        }
        for (axis, by) in [(0, -1), (0, 1), (1, -1), (1, 1)].into_iter().filter(|&(axis, by)| is_open(axis, by)) {
            // A lug points up, or out past a corner. Only those on one pair of sides do that, so no two cross.
            let direction = unit(axis).map(|part| part * by as f64);
            let is_clear = |spin: &usize| {
                let tip = grid.pose(node, direction, 0.5, *spin).turn(unit(1));
                tip[2] > 0.0 || tip[2] == 0.0 && axis == 0 && is_open(1, tip[1] as isize)
            };
            let spins: Vec<usize> = (0..4).filter(is_clear).collect();
            add(&lug, direction, spins[dice(spins.len())]);
        }
    }
    let has_twin = |&&(node, axis): &&Bar| axis == 0 && bars.contains(&(step(node, 1, 1), 0));
    for &(bay, _) in bars.iter().filter(has_twin) {
        let (along, across) = (grid.0[0][bay[0]], grid.0[1][bay[1]] + SIDE);
        let prism = Prism::new(&format!("deck_{along}x{across}"), Contour::rectangle(along, across), 6.0);
        let corner = grid.pose(bay, unit(2), 0.5, 0).origin;
        fittings.push(Placed {
            prism,
            pose: Pose::at([corner[0] + (SIDE + along) / 2.0, corner[1] + across / 2.0, corner[2]]),
        });
    }
    fittings
}
