use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::{Value, json};

use crate::Input;

fn read<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    Input { name: "file.yaml", bytes: text.as_bytes() }.yaml().map_err(|error| error.cause)
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
struct Part {
    label: String,
    size: [f64; 2],
    stock: Option<Stock>,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Stock {
    Cut,
}

#[test]
fn unquoted_scalars_follow_yaml_1_2() {
    let numbers = read("[12, -3, +4, 1_000, 0x1F, 0o17, 0b11, 1., -.5, 1e3, 2.5E-1, !!int '7']");
    assert_eq!(numbers, Ok(json!([12, -3, 4, 1000, 31, 15, 3, 1.0, -0.5, 1e3, 0.25, 7])));
    let texts = ["y", "no", "nan", "inf", "1_", "1__0", "0x", "0x+1", "++1", ".", "1:30", "2027-01-02", "0é"];
    assert_eq!(read(&format!("[{}]", texts.join(", "))), Ok(json!(texts)));
    let others = read("[true, False, ~, NULL, '1', \"null\", !!str 2]");
    assert_eq!(others, Ok(json!([true, false, null, null, "1", "null", "2"])));
    assert_eq!(read("[.inf, -.INF]"), Ok([f64::INFINITY, f64::NEG_INFINITY]));
    assert!(read::<Value>("limit: .inf").is_err());
}

#[test]
fn a_name_that_looks_like_a_number_keeps_its_spelling() {
    for label in ["608", "1.10", "007", "true"] {
        let part = read(&format!("{{label: {label}, size: [1, 2.5], stock: cut}}"));
        assert_eq!(part, Ok(Part { label: label.to_owned(), size: [1.0, 2.5], stock: Some(Stock::Cut) }));
    }
}

#[test]
fn aliases_repeat_and_merge_keys_fill_in() {
    let text = "a: &a {x: 1, y: 1}\nb: &b {<<: *a, y: 2, z: 2}\nc: {x: 3, <<: [*b, {z: 4, w: 4}]}\nd: *a\ne: {'<<': 5}";
    let merged = json!({
        "a": {"x": 1, "y": 1}, "b": {"x": 1, "y": 2, "z": 2}, "c": {"x": 3, "y": 2, "z": 2, "w": 4},
        "d": {"x": 1, "y": 1}, "e": {"<<": 5},
    });
    assert_eq!(read(text), Ok(merged));
}

#[test]
fn empty_documents_do_not_count() {
    assert_eq!(read("---\n---\na: 1\n---\n# the end\n"), Ok(json!({"a": 1})));
    assert_eq!(read::<Value>("a: 1\n---\na: 2"), Err("it holds 2 YAML documents, and one was expected".to_owned()));
}

#[test]
fn one_anchor_may_serve_a_long_list() {
    let text = "- &part {label: a, size: [1, 2]}\n".to_owned() + &"- {<<: *part, label: b}\n".repeat(60_000);
    assert_eq!(read::<Vec<Part>>(&text).map(|parts| parts.len()), Ok(60_001));
}

#[test]
fn other_tags_are_ignored() {
    let part = read("!part {label: !name a, size: !mm [1, !mm 2], stock: cut}");
    assert_eq!(part, Ok(Part { label: "a".to_owned(), size: [1.0, 2.0], stock: Some(Stock::Cut) }));
}

#[test]
fn a_mistake_names_its_cause_and_place() {
    let mistakes = [
        ("size: [1, far]", "invalid floating point at line 2, column 11"),
        ("size: [1, '2']", "invalid floating point at line 2, column 11"),
        ("size: [1, 2, 3]", "invalid length 3, expected a tuple of size 2 at line 2"),
        ("size:", "expected sequence start at line 2"),
        ("stock: cut", "missing field `size` at line 1, column 1"),
        ("stock: bar", "unknown variant `bar`, expected `cut` at line 2, column 8"),
        ("sise: 1", "unknown field `sise`, expected one of `label`, `size`, `stock` at line 2, column 1"),
        ("label: b", "duplicate mapping key `label` is not allowed here at line 2, column 1"),
        ("<<: 1", "merge value must be mapping or sequence of mappings at line 2, column 5"),
        ("size: &a [*a]", "Recursive reference not allowed here at line 2, column 11"),
        ("size: *a", "reference to unknown value at line 2, column 7"),
        ("size: [1, 2", "at line 2, column 7"),
    ];
    for (line, wanted) in mistakes {
        let message = read::<Part>(&format!("label: a\n{line}")).unwrap_err();
        assert!(message.contains(wanted), "{line}: {message}");
    }
}

#[test]
fn nesting_and_repetition_have_limits() {
    let nested = |levels| "[".repeat(levels) + &"]".repeat(levels);
    assert!(read::<Value>(&nested(64)).is_ok());
    let chain = |copies: usize, links: usize| -> String {
        let link = |index: usize| format!("- &a{} [{}]\n", index + 1, format!("*a{index}, ").repeat(copies));
        "- &a0 x\n".to_owned() + &(0..links).map(link).collect::<String>()
    };
    let long_text = format!("- &a {}\n{}", "x".repeat(1 << 20), "- *a\n".repeat(200));
    let refused = [
        (nested(65), "depth: 65"),
        ("- ".repeat(100_000), "depth: 65"),
        (nested(100_000), "limit"),
        (chain(1, 100), "depth: 65"),
        (chain(10, 12), "limit of 8000000"),
        (long_text, "ScalarBytes"),
    ];
    for (text, limit) in refused {
        let message = read::<IgnoredAny>(&text).unwrap_err();
        assert!(message.contains(limit), "{text:.40}: {message}");
    }
}
