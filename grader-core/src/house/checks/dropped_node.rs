//! Nodes that are in the file and that Pascal does not draw.

use plumbline_report::Finding;

use crate::check::Outcome;
use crate::house::case::Case;
use crate::house::wording::{counting, warning};

pub(super) fn check(case: &Case) -> Outcome {
    let dropped = case.survey.house.dropped.iter();
    counting(
        "nodes dropped on import",
        dropped.map(|(name, reason)| warning(Finding::new("", format!("{name} is dropped: {reason}")))),
    )
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::house::sample::*;

    #[test]
    fn a_hidden_wall_is_not_drawn_but_a_hidden_level_is() {
        let found = |change| found(super::check, change);
        assert_eq!(found(json!({"east": {"visible": false}})), [Warning]);
        assert_eq!(found(json!({"upper": {"visible": false}})), []);
    }
}
