//! Items against the reference's, by place and size.

use crate::house::matching::{Judge, Laid, Tally};
use crate::house::model::Kind;

/// The tally, and each submitted item's counterpart with whether it is in its place and of its size.
pub fn check(laid: &Laid) -> (Tally, Vec<Option<(usize, bool)>>) {
    let (house, key) = (laid.house, &laid.key);
    let judge = Judge { kind: Kind::Item, laid, limit: laid.rules.item_tolerance };
    let marks = [house, key].map(|house| house.items.iter().map(|item| (item.asset.as_str(), item.place())).collect());
    let (pairs, mut tally) = judge.pair(marks);
    let mut counterparts = vec![None; house.items.len()];
    for pair in pairs {
        let (own, other) = (&house.items[pair.0], &key.items[pair.1]);
        let pair = judge.measured(pair, own.pose.translation, own.place() - other.place());
        let wanted_size = if other.sized { other.size } else { own.size };
        let is_right = judge.place(&pair, None, &mut tally)
            & judge.size(&pair, own.size.as_slice(), wanted_size.as_slice(), &mut tally);
        tally.right += usize::from(is_right);
        counterparts[pair.submitted] = Some((pair.wanted, is_right));
    }
    (tally, counterparts)
}
