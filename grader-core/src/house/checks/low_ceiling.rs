//! Ceilings that one cannot stand under.

use crate::check::Outcome;
use crate::house::case::Case;
use crate::house::limits::HEADROOM;
use crate::house::model::{Element, Kind, Slab};
use crate::house::plan::flat;
use crate::house::wording::{counting, finding, length, measuring};

pub(super) fn check(case: &Case) -> Outcome {
    let (survey, house) = (case.survey, case.survey.house);
    let low = |(index, ceiling): (usize, &Slab)| {
        let height = Some(ceiling.top() - house.levels[ceiling.level].floor).filter(|height| *height < HEADROOM)?;
        // A crawl space or a cupboard may be as low as it likes.
        let at = ceiling.bounds.centre();
        survey.rooms.room_at(ceiling.level, &flat(&at)).filter(|room| survey.is_proper(room))?;
        let message = format!("{} is only {} above its level", ceiling.name, length(height));
        Some(measuring(finding(house, &[Element(Kind::Ceiling, index)], &at, message), height, HEADROOM))
    };
    counting("ceilings too low to stand under", house.ceilings.iter().enumerate().filter_map(low))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::house::sample::*;

    #[test]
    fn a_room_s_ceiling_is_over_one_s_head() {
        let at = |height: f64| {
            let lid = json!({"type": "ceiling", "parentId": "ground", "polygon": [[0, 0], [4, 0], [4, 6], [0, 6]], "height": height});
            found(super::check, json!({"lid": lid}))
        };
        assert_eq!([at(2.1), at(1.2)], [vec![], vec![Error]]);
    }
}
