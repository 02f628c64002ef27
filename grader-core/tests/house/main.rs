//! The house lane, driven through `grade`.

mod briefs;
mod corpus;
mod faults;
mod generated;
mod inputs;
mod limits;
mod omission;
mod pascal;
mod right;
mod scene;
mod structure;

use plumbline_core::{Error, Graded, Input, Request, grade};
use serde_json::Value;

/// Grades the text of a scene against a reference, a built-in task, or neither.
fn grade_text(scene: &[u8], reference: Option<&[u8]>, task: Option<&str>) -> Result<Graded, Error> {
    let mut files = task.map(|task| plumbline_tasks::files(task).unwrap()).unwrap_or_default();
    files.sort_by_key(|(name, _)| *name != "task.yaml");
    grade(&Request {
        submission: Input { name: "scene.json", bytes: scene },
        reference: reference.map(|bytes| Input { name: "key", bytes }),
        task: files.into_iter().map(|(name, bytes)| Input { name, bytes }).collect(),
        ..Request::default()
    })
}

fn json_of(graded: Result<Graded, Error>) -> Value {
    serde_json::to_value(graded.unwrap().report).unwrap()
}

fn own_file(path: &str) -> String {
    std::fs::read_to_string(format!("{}/../tasks/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// Asserts that two JSON values are equal, with numbers within 1e-6.
#[track_caller]
fn assert_close(found: &Value, wanted: &Value, path: &str) {
    match (found, wanted) {
        (Value::Number(a), Value::Number(b)) => {
            assert!((a.as_f64().unwrap() - b.as_f64().unwrap()).abs() <= 1e-6, "{path}: {a} is not {b}");
        }
        (Value::Array(a), Value::Array(b)) if a.len() == b.len() => {
            a.iter().zip(b).for_each(|(a, b)| assert_close(a, b, path));
        }
        (Value::Object(a), Value::Object(b)) if a.len() == b.len() => {
            b.iter().for_each(|(key, b)| assert_close(&a[key], b, &format!("{path}.{key}")));
        }
        _ => assert_eq!(found, wanted, "{path}"),
    }
}
