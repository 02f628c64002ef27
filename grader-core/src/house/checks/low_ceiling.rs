//! Ceilings, and floors of the storey above, that one cannot stand under.

use crate::check::Outcome;
use crate::house::case::Case;
use crate::house::limits::HEADROOM;
use crate::house::model::{Element, Kind, Slab};
use crate::house::plan::flat;
use crate::house::wording::{counting, finding, length, measuring};

pub(super) fn check(case: &Case) -> Outcome {
    let (survey, house) = (case.survey, case.survey.house);
    let low = |element: Element, lid: &Slab, level: usize| {
        let height = Some(lid.underside() - house.levels[level].floor).filter(|height| *height < HEADROOM)?;
        // A crawl space or a cupboard may be as low as it likes.
        let at = lid.bounds.centre();
        survey.rooms.room_at(level, &flat(&at)).filter(|room| survey.is_proper(room) && lid.covers(&flat(&at)))?;
        let message = format!("{} is only {} above {}", lid.name, length(height), house.levels[level].name);
        Some(measuring(finding(house, &[element], &at, message), height, HEADROOM))
    };
    let ceilings =
        house.ceilings.iter().enumerate().filter_map(|(index, it)| low(Element(Kind::Ceiling, index), it, it.level));
    let slabs = house.slabs.iter().enumerate().filter_map(|(index, slab)| {
        let below = survey.levels_near(slab.level).find(|level| level + 1 == slab.level)?;
        low(Element(Kind::Slab, index), slab, below)
    });
    counting("ceilings too low to stand under", ceilings.chain(slabs))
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
        assert_eq!(found(super::check, json!({"upper-floor": {"elevation": -1.4}})), [Error]);
    }
}
