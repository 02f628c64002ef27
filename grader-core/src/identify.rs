//! Says what a file holds before it has a role, by the detector that grading uses.

use plumbline_report::Kind;

use crate::assembly::files_named_by;
use crate::error::Error;
use crate::input::{File, Format, Input, Kit, Task, documents_in, file_name, has_step_extension, is_zip, recognise};

/// What a file holds.
///
/// # Errors
/// When it is too large or damaged, or is a task file with a mistake, or is named as STEP and is not.
pub fn identify(input: Input) -> Result<Kind, Error> {
    let file = match File::open_submission(input) {
        Err(_) if is_zip(input) && !has_step_extension(input.name) => return Kit::open(&[input]).map(|_| Kind::Kit),
        file => file?,
    };
    Ok(match file.format() {
        Format::Step | Format::Stl | Format::Obj | Format::ThreeMf => Kind::Solids,
        Format::PlacementList => {
            let paths = files_named_by(input, &[]);
            Kind::PlacementList(paths.iter().map(|places| file_name(&places[0]).to_owned()).collect())
        }
        Format::Manifest => Kind::Kit,
        Format::Scene if documents_in(&file.text()).is_empty() => Kind::Other("it holds no Pascal scene".to_owned()),
        Format::Scene => Kind::Scene,
        Format::Layout => Kind::Layout,
        Format::Module => Kind::Module,
        Format::Gltf | Format::Snapshot => {
            Kind::Object(input.gltf_resources().iter().map(|path| file_name(path).to_owned()).collect())
        }
        Format::Bindings => Kind::Bindings,
        Format::Answers => Kind::Answers,
        Format::Task => Kind::Task(Task::read(input, &[])?.entry()),
        Format::Unknown => {
            let clause = recognise(&file.content).unwrap_or("it is no assembly, house, object or task");
            if has_step_extension(input.name) {
                return Err(file.error(format!("this is not a STEP file: {clause}")));
            }
            Kind::Other(clause.to_owned())
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn kind(name: &str, text: &str) -> Result<Kind, Error> {
        identify(Input { name, bytes: text.as_bytes() })
    }

    #[test]
    fn content_decides_and_a_misleading_name_does_not() {
        let list = "instances:\n- {id: a, source_path: 'kit\\Wheel.STEP'}";
        let cases = [
            ("ISO-10303-21;", Kind::Solids),
            (list, Kind::PlacementList(vec!["Wheel.STEP".to_owned()])),
            ("components:\n- {id: a, source_path: a.step}", Kind::Kit),
            (r#"{"nodes": {"a": {"name": "export default"}}}"#, Kind::Scene),
            ("Here:\n```json\n{\"nodes\": {}}\n```", Kind::Scene),
            ("envelope: {centerline_bbox: [0, 0, 1, 1]}", Kind::Layout),
            ("export default () => new THREE.Group();", Kind::Module),
            (r#"{"asset_sha256": "", "task_sha256": "", "parts": {}}"#, Kind::Bindings),
            (r#"{"schema": "plumbline.answers/1", "asset_sha256": ""}"#, Kind::Answers),
        ];
        for (text, wanted) in cases {
            for name in ["reference.txt", "task.yaml", "bindings.json"] {
                assert_eq!(kind(name, text).unwrap(), wanted, "{name}: {text}");
            }
        }
    }

    #[test]
    fn a_task_names_its_key_and_a_log_that_names_a_task_is_none() {
        for text in [
            "task: a\nkey: {file: k.step}",
            r#"{"schema": "plumbline.task/1", "task": "a", "key": {"file": "k.step"}}"#,
        ] {
            let Ok(Kind::Task(entry)) = kind("rules", text) else { panic!("{text}") };
            assert_eq!((entry.name.as_str(), entry.key_file.as_deref()), ("a", Some("k.step")));
        }
        for text in ["task: a\nmodel: b", r#"{"task": "a"}"#, "see you at ten", ""] {
            assert!(matches!(kind("log.yaml", text), Ok(Kind::Other(_))), "{text}");
        }
        assert!(kind("run.step", "version https://git-lfs").unwrap_err().cause.contains("Git LFS"));
    }
}
