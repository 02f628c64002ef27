//! Assets for which Pascal refuses to load a file. Their items are graded all the same.

use crate::check::Outcome;
use crate::house::case::Case;
use crate::house::model::{Element, Kind};
use crate::house::wording::{counting, finding, warning};

pub(super) fn check(case: &Case) -> Outcome {
    let house = case.survey.house;
    let refused = house.refused_assets.iter().map(|(asset, (item, reason))| {
        let message = format!(
            "Pascal refuses to load the asset `{asset}`, because {reason}; it is in {}",
            house.items[*item].name
        );
        let found = finding(house, &[Element(Kind::Item, *item)], &house.items[*item].centre(), message);
        warning(found).with_help("copy the whole asset from Pascal's catalogue")
    });
    counting("assets that Pascal refuses", refused)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::house::sample::*;

    #[test]
    fn an_asset_needs_its_fields_and_a_source_that_pascal_allows() {
        let found = |change| found(super::check, change);
        assert_eq!(found(json!({"sofa": {"asset": {"id": "sofa"}}})), [Warning]);
        let from = |source: &str| json!({"sofa": {"asset": {"id": "a", "name": "a", "category": "a", "thumbnail": "", "src": source}}});
        assert_eq!(found(from("sofa.glb")), [Warning]);
        assert_eq!(found(from("/sofa.glb")), []);
    }
}
