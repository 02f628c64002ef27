//! Stairs against the reference's, by where they start and end, their width and their length. Steps are not counted.

use crate::geometry::Vec3;
use crate::house::limits::BUILD_UP;
use crate::house::matching::{Judge, Laid, Measured, Slip, Tally};
use crate::house::model::{House, Kind, Stair};

pub fn check(laid: &Laid) -> Tally {
    let judge = Judge { kind: Kind::Stair, laid, limit: laid.rules.tolerance };
    let marks = |house: &House| house.stairs.iter().map(|stair| ((), stair.foot() + stair.head())).collect();
    let (pairs, mut tally) = judge.pair([marks(laid.house), marks(&laid.key)]);
    for pair in pairs {
        let (own, other) = (&laid.house.stairs[pair.0], &laid.key.stairs[pair.1]);
        let offset = |end: fn(&Stair) -> Vec3, rise: f64| {
            let offset = end(own) - end(other) - Vec3::y() * (own.lift - other.lift + rise);
            // The floors at its two ends may be built up differently.
            Vec3::new(offset.x, if offset.y.abs() <= BUILD_UP { 0.0 } else { offset.y }, offset.z)
        };
        let foot = judge.measured(pair, own.foot(), offset(Stair::foot, 0.0));
        // Pascal stretches a stair to the storey above, wherever that is.
        let (slip, rise) = (laid.slip_above(other.level), |slip: Option<Slip>| slip.map_or(0.0, |slip| slip.rise));
        let head = Measured { at: own.head(), offset: offset(Stair::head, rise(slip) - rise(foot.slip)), slip, ..foot };
        let is_right = judge.place(&foot, None, &mut tally)
            && judge.place(&head, None, &mut tally)
            && judge.size(&foot, &[own.width(), own.length], &[other.width(), other.length], &mut tally);
        tally.right += usize::from(is_right);
    }
    tally
}
