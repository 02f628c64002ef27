//! Items whose boxes enter a wall.
//!
//! A scene has no models, and a box is often larger than what is in it. So it is an error only when the item surely
//! meets the wall, and otherwise a warning.

use crate::check::Outcome;
use crate::geometry::Vec2;
use crate::house::case::Case;
use crate::house::limits::{BUILD_UP, LEAST_DEPTH};
use crate::house::model::{Element, Item, Kind, Opening};
use crate::house::pieces::Piece;
use crate::house::plan::{Block, across, raised};
use crate::house::survey::Survey;
use crate::house::wording::{counting, finding, length, too_deep, warning};

pub(super) fn check(case: &Case) -> Outcome {
    let (survey, house) = (case.survey, case.survey.house);
    let entering = |(index, item): (usize, &Item)| {
        let block = item.block();
        let entered = survey.plan.around(item.level, &block.centre, block.half.norm()).filter_map(|piece| {
            let depth = block.depth(&house.walls[piece.wall].block(&piece.segment), LEAST_DEPTH)?;
            Some((surely_meets(survey, item, piece), depth, piece))
        });
        let (is_sure, depth, piece) = entered.max_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)))?;
        let corners = block.corners().map(|corner| piece.segment.nearest(&corner));
        let at = corners.into_iter().min_by(|a, b| block.distance(a).total_cmp(&block.distance(b)))?;
        let whose = if is_sure { "" } else { "the box of " };
        let message = format!("{whose}{} is {} into {}", item.name, length(depth), house.walls[piece.wall].name);
        let parts = [Element(Kind::Item, index), Element(Kind::Wall, piece.wall)];
        let found = too_deep(finding(house, &parts, &raised(&at, item.centre().y), message), depth);
        Some(if is_sure {
            found
        } else {
            warning(found).with_help("the model may be smaller than its box, and stand clear")
        })
    };
    let standing = house.items.iter().enumerate().filter(|(_, item)| !item.attached);
    counting("items that enter a wall", standing.filter_map(entering))
}

fn surely_meets(survey: &Survey, item: &Item, piece: &Piece) -> bool {
    let (wall, core) = (&survey.house.walls[piece.wall], item.core());
    // The editor snaps a box to the grid line that a wall is drawn on.
    let passes_centreline =
        item.block().depth(&piece.segment.block(0.0, [wall.base, wall.top()]), LEAST_DEPTH).is_some();
    // A model need not fill the corners of its box, so that reaches only as far as the ellipse inside it.
    let normal = across(&piece.segment.direction());
    let ellipse = Vec2::new(core.axis.dot(&normal), core.axis.perp(&normal)).component_mul(&core.half).norm();
    let rounded = Block { half: core.half * ellipse / core.reach(&normal).max(1e-9), ..core };
    let stands_in = |opening: &Opening| {
        let ([from, to], [sill, head]) = (opening.span(&wall.chord), opening.heights());
        let (along, reach) = (wall.chord.local(&core.centre).x, core.reach(&wall.chord.direction()));
        from <= along - reach && along + reach <= to && sill <= core.heights[0] + BUILD_UP && core.heights[1] <= head
    };
    passes_centreline
        && !item.is_rug()
        && rounded.depth(&wall.block(&piece.segment), LEAST_DEPTH).is_some()
        && !survey.openings[piece.wall].iter().any(|&opening| stands_in(&survey.house.openings[opening]))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::house::sample::*;

    #[test]
    fn only_an_item_that_surely_meets_a_wall_is_an_error() {
        let found = |change| found(super::check, change);
        let near_partition = |side: f64, x: f64| found(json!({"it": item("ground", [side, 0.9, side], [x, 0.0, 2.0])}));
        assert_eq!(near_partition(1.0, 3.9), []);
        assert_eq!(near_partition(1.0, 4.0), [Warning]);
        assert_eq!(near_partition(1.0, 4.1), [Warning]);
        assert_eq!(near_partition(1.0, 4.2), [Error]);
        assert_eq!(near_partition(0.8, 4.1), [Warning]);
        assert_eq!(near_partition(0.8, 4.2), [Error]);
        assert_eq!(found(json!({"it": item("ground", [0.4; 3], [4.5, 0.0, 5.2])})), [Warning]);
    }
}
