//! Columns against the reference's, by place, size and section.

use crate::house::matching::{Judge, Laid, Tally};
use crate::house::model::{Column, House, Kind};
use crate::house::plan::across;

pub fn check(laid: &Laid) -> Tally {
    let judge = Judge { kind: Kind::Column, laid, limit: laid.rules.tolerance };
    let marks = |house: &House| house.columns.iter().map(|column| ((), column.place())).collect();
    let (pairs, mut tally) = judge.pair([marks(laid.house), marks(&laid.key)]);
    for pair in pairs {
        let (own, other) = (&laid.house.columns[pair.0], &laid.key.columns[pair.1]);
        let (pair, axis) =
            (judge.measured(pair, own.pose.translation, own.place() - other.place()), other.block().axis);
        let size = |column: &Column| [column.width_along(&axis), column.size.y, column.width_along(&across(&axis))];
        let is_right = judge.place(&pair, None, &mut tally) & judge.size(&pair, &size(own), &size(other), &mut tally);
        if own.is_round != other.is_round {
            let fault = if own.is_round { "is round and should have flat sides" } else { "should be round" };
            tally.findings.push(judge.finding(&pair, fault));
        }
        tally.right += usize::from(is_right && own.is_round == other.is_round);
    }
    tally
}
