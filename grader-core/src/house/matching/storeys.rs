//! Pairs the storeys of two houses, so that one wrong level height is one fault and not one for all that stands on it.

use crate::house::model::House;

/// Where the two have different numbers of storeys, those farther apart than this, in metres, are not paired.
const FARTHEST_SLIP: f64 = 1.2;

/// A storey that is at the wrong height.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Slip {
    /// The lowest submitted level that is off by this much. Those above it only follow.
    pub level: usize,
    /// How much too high it is.
    pub rise: f64,
}

impl Slip {
    /// The id of its finding.
    pub fn id(&self) -> String {
        format!("storey_height/{}", self.level)
    }
}

/// The height of each storey that has walls above the lowest, with a level that is at it.
fn storeys(house: &House, tolerance: f64) -> Vec<(f64, usize)> {
    let ground = house.ground();
    let mut storeys: Vec<_> = house.walls.iter().map(|wall| (wall.floor - ground, wall.level)).collect();
    storeys.sort_by(|a, b| a.0.total_cmp(&b.0));
    storeys.dedup_by(|above, below| above.0 - below.0 <= tolerance);
    storeys
}

/// For each level of the reference, how far its counterpart is off. A level with no walls follows the storey below.
pub fn slips(key: &House, house: &House, tolerance: f64) -> Vec<Option<Slip>> {
    let (wanted, built) = (storeys(key, tolerance), storeys(house, tolerance));
    let mut slips: Vec<Option<Slip>> = Vec::new();
    for (rank, (height, _)) in wanted.iter().enumerate() {
        let off = |(built, _): &&(f64, usize)| (built - height).abs();
        let nearest = || built.iter().min_by(|a, b| off(a).total_cmp(&off(b))).filter(|it| off(it) <= FARTHEST_SLIP);
        let partner = if wanted.len() == built.len() { built.get(rank) } else { nearest() };
        let slip = partner.filter(|it| off(it) > tolerance).map(|&(built, level)| Slip { level, rise: built - height });
        let below = slips.last().copied().flatten();
        slips.push(slip.map(|slip| below.filter(|below| (below.rise - slip.rise).abs() <= 1e-6).unwrap_or(slip)));
    }
    let ground = key.ground();
    let storey = |floor: f64| wanted.partition_point(|(height, _)| *height <= floor - ground + 1e-9).checked_sub(1);
    key.levels.iter().map(|level| storey(level.floor).and_then(|storey| slips[storey])).collect()
}
