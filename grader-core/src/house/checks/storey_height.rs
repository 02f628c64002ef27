//! Storeys that are not at the reference's heights. All that stands on one is then off, and names it as its cause.

use plumbline_report::Finding;

use crate::check::Outcome;
use crate::geometry::Vec3;
use crate::house::matching::{Laid, Slip};
use crate::house::wording::{counting, length, measuring, spot, too_high};

pub fn check(laid: &Laid) -> Outcome {
    let house = laid.house;
    let mut slips: Vec<Slip> = laid.slips.iter().flatten().copied().collect();
    slips.sort_by_key(|slip| slip.level);
    slips.dedup();
    let mut below = 0.0;
    let found = slips.into_iter().map(|slip| {
        let (level, own) = (&house.levels[slip.level], slip.rise - std::mem::replace(&mut below, slip.rise));
        let at = house.walls.iter().find(|wall| wall.level == slip.level).map_or(Vec3::zeros(), |wall| wall.centre());
        let message = format!("{} is {}, with all that stands on it", level.name, too_high(slip.rise));
        let under =
            slip.level.checked_sub(1).map(|under| &house.levels[under]).filter(|it| it.building == level.building);
        let help = under.map(|under| {
            let rise = level.floor - under.floor;
            format!(
                "it is {} above {}, and should be {}: that level's `height` sets this",
                length(rise),
                under.name,
                length(rise - own)
            )
        });
        let found = Finding { help, ..Finding::new("", message).about(Vec::new(), spot(&at)) };
        measuring(found, slip.rise.abs(), laid.rules.tolerance).with_id(slip.id())
    });
    counting("storeys at the wrong height", found)
}
