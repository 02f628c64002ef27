//! Draws a house's sizes and rooms by dice. Lengths are whole centimetres, so that the brief can state them exactly.

use crate::frame::Dice;

/// A point of the plan: x, then z.
pub(super) type Point = [i32; 2];

pub(super) const OUTER_WALL: i32 = 20;
pub(super) const PARTITION: i32 = 10;
pub(super) const DOOR: [i32; 2] = [90, 210];
pub(super) const STAIR_WIDTH: i32 = 100;
/// The hall is this long before the stair and at least as long after it, which leaves room for a door at each end.
const LANDING: i32 = 170;
/// The least side of a room, between centrelines: a bed fits clear of the door's swing.
const LEAST_ROOM: i32 = 300;

/// A room's name, and the id and box of the catalogue's item that stands in it.
type Furnished = (&'static str, &'static str, [i32; 3]);

const LIVING: Furnished = ("Living room", "sofa", [250, 80, 150]);
const KITCHEN: Furnished = ("Kitchen", "kitchen", [250, 110, 100]);
const BEDROOM: Furnished = ("Bedroom", "double-bed", [200, 80, 250]);
const BATHROOM: Furnished = ("Bathroom", "toilet", [100, 90, 100]);
const SPARE: [Furnished; 4] = [
    ("Bedroom", "single-bed", [150, 70, 250]),
    ("Dining room", "dining-table", [250, 80, 100]),
    ("Utility room", "washing-machine", [100, 100, 100]),
    ("Dressing room", "dresser", [150, 80, 100]),
];

/// A house that passes every check of building sense.
pub struct House {
    /// Along X and Z, between the centrelines of its outer walls.
    pub(super) size: Point,
    pub(super) storey_height: i32,
    pub(super) storeys: Vec<Storey>,
    /// The middles of the first and last edges of the stair, if it has two storeys.
    pub(super) stair: Option<[Point; 2]>,
    pub(super) roof: Roof,
}

#[derive(Default)]
pub(super) struct Storey {
    pub walls: Vec<Wall>,
    pub items: Vec<Item>,
}

pub(super) struct Wall {
    pub ends: [Point; 2],
    pub thickness: i32,
    pub openings: Vec<Opening>,
}

pub(super) struct Opening {
    pub is_door: bool,
    /// From the start of its wall to its centre.
    pub along: i32,
    pub size: [i32; 2],
    pub sill: i32,
}

pub(super) struct Item {
    pub room: &'static str,
    pub asset: &'static str,
    pub size: [i32; 3],
    pub centre: Point,
    /// 1 if it faces +X, and −1 if it faces −X.
    pub facing: i32,
}

pub(super) struct Roof {
    pub kind: &'static str,
    pub pitch_deg: i32,
    pub wall_height: i32,
    pub overhang: i32,
}

/// A multiple of ten from `least` to `most`.
fn between(least: i32, most: i32, dice: Dice) -> i32 {
    least + 10 * dice(((most - least) / 10 + 1) as usize) as i32
}

/// The bounds of `count` rooms in a row that is `length` long.
fn divide(length: i32, count: i32, dice: Dice) -> Vec<i32> {
    let mut cuts = vec![0];
    for left in (1..count).rev() {
        cuts.push(between(cuts[cuts.len() - 1] + LEAST_ROOM, length - left * LEAST_ROOM, dice));
    }
    cuts.push(length);
    cuts
}

impl House {
    /// A new house.
    pub fn draw(dice: Dice) -> Self {
        let west = between(380, 520, dice);
        let hall = [west, west + between(220, 280, dice)];
        let size = [hall[1] + between(380, 520, dice), between(760, 1200, dice)];
        let (count, stair_side) = (1 + usize::from(dice(4) > 0), dice(2));
        let stair_x = hall[stair_side] + [1, -1][stair_side] * (STAIR_WIDTH / 2 + PARTITION);
        let stair = (count > 1).then(|| [[stair_x, LANDING], [stair_x, LANDING + between(340, 420, dice)]]);
        let kind = ["gable", "hip", "gambrel", "mansard", "flat"][dice(5)];
        let pitch_deg = 5 * dice(4) as i32 + if ["gambrel", "mansard"].contains(&kind) { 45 } else { 25 };
        let roof = Roof { kind, pitch_deg, wall_height: between(50, 80, dice), overhang: between(20, 50, dice) };
        let mut house = Self { size, storey_height: between(260, 310, dice), storeys: Vec::new(), stair, roof };
        for number in 0..count {
            let needed: &[_] = match (number, count) {
                (0, 1) => &[LIVING, KITCHEN, BEDROOM, BATHROOM],
                (0, _) => &[LIVING, KITCHEN],
                _ => &[BEDROOM, BATHROOM],
            };
            let storey = house.storey(hall, stair.map(|_| stair_side), needed, number == 0, dice);
            house.storeys.push(storey);
        }
        house
    }

    fn storey(
        &self,
        hall: [i32; 2],
        stair_side: Option<usize>,
        needed: &[Furnished],
        is_ground: bool,
        dice: Dice,
    ) -> Storey {
        let [width, depth] = self.size;
        // Beside the stair, doors fit only at the two ends of the hall.
        let most = |side| if stair_side == Some(side) { 2 } else { (depth / LEAST_ROOM).min(3) };
        let cuts = [0, 1].map(|side| {
            let count = 2 + dice(most(side) as usize - 1) as i32;
            divide(depth, count, dice)
        });
        let mut uses = needed.to_vec();
        uses.extend((needed.len()..cuts[0].len() + cuts[1].len() - 2).map(|_| SPARE[dice(SPARE.len())]));

        let window = |along, dice: Dice| Opening {
            is_door: false,
            along,
            size: [between(80, 160, dice), 120],
            sill: between(80, 100, dice),
        };
        let door = |along| Opening { is_door: true, along, size: DOOR, sill: 0 };
        let wall = |from, to, thickness, openings| Wall { ends: [from, to], thickness, openings };
        let middle = (hall[0] + hall[1]) / 2;
        let (front, back) = (if is_ground { door(middle) } else { window(middle, dice) }, window(middle, dice));
        let mut storey = Storey::default();
        storey.walls.push(wall([0, 0], [width, 0], OUTER_WALL, vec![front]));
        storey.walls.push(wall([0, depth], [width, depth], OUTER_WALL, vec![back]));
        for (side, (outer, facing)) in [(0, 1), (width, -1)].into_iter().enumerate() {
            let (mut doors, mut windows) = (Vec::new(), Vec::new());
            for (from, to) in cuts[side].windows(2).map(|pair| (pair[0], pair[1])) {
                doors.push(door(match stair_side == Some(side) {
                    true if from == 0 => between(70, 110, dice),
                    true => depth - between(70, 110, dice),
                    false => between(from + 70, to - 70, dice),
                }));
                windows.push(window(between(from + 110, to - 110, dice), dice));
                let (room, asset, size) = uses.swap_remove(dice(uses.len()));
                let margin = (size[0] / 2 + OUTER_WALL + 5) / 10 * 10;
                let centre = [outer + facing * (OUTER_WALL + size[2]) / 2, between(from + margin, to - margin, dice)];
                storey.items.push(Item { room, asset, size, centre, facing });
                if from > 0 {
                    storey.walls.push(wall([outer, from], [hall[side], from], PARTITION, Vec::new()));
                }
            }
            storey.walls.push(wall([outer, 0], [outer, depth], OUTER_WALL, windows));
            storey.walls.push(wall([hall[side], 0], [hall[side], depth], PARTITION, doors));
        }
        storey
    }

    /// The corners of its floors.
    pub(super) fn outline(&self) -> [Point; 4] {
        [[0, 0], [self.size[0], 0], self.size, [0, self.size[1]]]
    }
}

impl Wall {
    /// The point so far along it. Every wall runs along X or Z.
    pub(super) fn at(&self, along: i32) -> Point {
        let [from, to] = self.ends;
        [0, 1].map(|axis| from[axis] + along * (to[axis] - from[axis]).signum())
    }
}

pub(super) fn metres(centimetres: i32) -> f64 {
    f64::from(centimetres) / 100.0
}
