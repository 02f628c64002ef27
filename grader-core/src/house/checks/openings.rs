//! Doors and windows against the reference's.

use plumbline_report::number::grouped;

use crate::geometry::Vec3;
use crate::house::matching::{Judge, Laid, Tally};
use crate::house::model::{Host, House, Kind, Opening};
use crate::house::plan::{flat, raised};

pub fn check(laid: &Laid) -> Tally {
    let (house, key) = (laid.house, &laid.key);
    let judge = Judge { kind: Kind::Opening, laid, limit: laid.rules.tolerance };
    let all_state = [0, 1, 2].map(|what| key.openings.iter().all(|opening| opening.stated[what]));
    let marks = |house: &House| {
        house.openings.iter().map(|opening| (opening.kind, anchor(house, opening, all_state))).collect()
    };
    let (pairs, mut tally) = judge.pair([marks(house), marks(key)]);
    for pair in pairs {
        let (own, other) = (&house.openings[pair.0], &key.openings[pair.1]);
        let pair =
            judge.measured(pair, own.centre, anchor(house, own, other.stated) - anchor(key, other, other.stated));
        let wanted_size = [
            if other.stated[0] { other.width } else { own.width },
            if other.stated[1] { other.height } else { own.height },
        ];
        let hint = hint(house, own, &pair.offset, judge.limit);
        let is_right = judge.place(&pair, hint, &mut tally)
            & judge.size(&pair, &[own.width, own.height], &wanted_size, &mut tally);
        if own.bare != other.bare {
            let (noun, kind) = (own.kind.noun(), if own.bare { own.kind.noun() } else { "opening" });
            let fault = if own.bare {
                format!("is a bare opening and should be a {noun}")
            } else {
                "should be a bare opening".to_owned()
            };
            tally.findings.push(
                judge.finding(&pair, &fault).with_help(format!("give it `openingKind: {kind}`, and leave it visible")),
            );
        }
        tally.right += usize::from(is_right && own.bare == other.bare);
    }
    tally
}

/// The point of an opening that the reference fixes: its centre, or with fewer sizes known its sill, or its foot.
fn anchor(house: &House, opening: &Opening, [_, height, sill]: [bool; 3]) -> Vec3 {
    match (sill, height) {
        (true, true) => opening.place(),
        (true, false) => opening.place() - Vec3::y() * opening.height / 2.0,
        (false, _) => raised(&flat(&opening.centre), house.levels[opening.level].floor),
    }
}

/// Recognises the two usual slips in an opening's `position`.
fn hint(house: &House, opening: &Opening, offset: &Vec3, tolerance: f64) -> Option<String> {
    let Host::Wall(wall) = opening.host else { return None };
    let wall = &house.walls[wall];
    let (along, centre_height) = (wall.chord.local(&flat(&opening.centre)).x, opening.centre.y - wall.base);
    let from_other_end = raised(&(wall.chord.direction() * (2.0 * along - wall.chord.length())), 0.0);
    if (offset + Vec3::y() * opening.height / 2.0).norm() <= tolerance {
        let value = grouped(centre_height + opening.height / 2.0, 3);
        Some(format!("position[1] is the height of its centre, and the sill's was written: write {value}"))
    } else if (offset - from_other_end).norm() <= tolerance {
        let value = grouped(wall.chord.length() - along, 3);
        Some(format!("position[0] counts from the wall's start, and it was measured from the end: write {value}"))
    } else {
        None
    }
}
