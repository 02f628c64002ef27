//! A small scene cannot ask for unbounded work or memory.

use serde_json::json;

use crate::grade_text;
use crate::scene::Scene;

#[test]
fn metadata_is_never_parsed_and_another_huge_field_is_refused() {
    let with_field = |key: &str| {
        let text =
            String::from_utf8(Scene::right().each("building", |node| node[key] = json!("HUGE")).bytes()).unwrap();
        grade_text(text.replace("\"HUGE\"", &format!("[{}0]", "{},".repeat(2_000_000))).as_bytes(), None, None)
    };
    assert_eq!(with_field("metadata").unwrap().report.verdict, plumbline_core::report::Verdict::Pass);
    assert!(with_field("other").unwrap_err().cause.contains("more than the limit"));
}

#[test]
fn thousands_of_wide_arcs_are_refused_and_a_hundred_are_graded() {
    let arcs = |count: usize| {
        let arc = |x| json!({"type": "wall", "start": [x * 200, 0], "end": [x * 200 + 100, 0], "curveOffset": 50});
        let nodes: serde_json::Map<_, _> = (0..count).map(|index| (format!("wall_{index}"), arc(index))).collect();
        grade_text(json!({ "nodes": nodes }).to_string().as_bytes(), None, None)
    };
    assert_eq!(arcs(100).unwrap().submission.parts.len(), 100);
    assert!(arcs(30_000).unwrap_err().cause.contains("more than the limit"));
}
