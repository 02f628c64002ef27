//! Fetches a published run, and has the browser's grader make its geometry or grade it again.

use std::sync::Arc;

use js_sys::{Array, Object, Reflect};
use plumbline_report::board::{Role, Run, Terms};
use plumbline_report::model::{Model, PartStatus};
use plumbline_report::{Report, Severity};
use wasm_bindgen::prelude::*;

use super::fetch::{self, url};
use super::results::REPUBLISHED;
use crate::host::{self, Grader};

thread_local! {
    /// One worker serves every run that is opened.
    static GRADER: Grader = Grader::silent("results");
}

pub async fn record(id: &str) -> Result<Run, String> {
    let absent = "This site has no such run. It may have been withdrawn, or graded again under a new address.";
    if !Run::is_identifier(id) {
        return Err(absent.to_owned());
    }
    fetch::json(&url(&format!("{}/{}", Run::folder(id), Run::RECORD)), absent).await
}

pub async fn report(run: &Run) -> Result<Report, String> {
    fetch::json(&url(&run.report_path()), REPUBLISHED).await
}

/// Stops whatever the grader is doing.
pub fn cancel() {
    GRADER.with(Grader::cancel);
}

/// The geometry that a run's report is about. The grader makes it, so it takes a grade.
pub async fn geometry(run: &Run, report: &Report, is_abandoned: impl Fn() -> bool) -> Result<Arc<Model>, String> {
    if run.files.is_empty() {
        return Err("The submission was not published.".to_owned());
    }
    if !is_by_marb_alone(run) {
        grade(run, is_abandoned).await?;
        return last_model().await.map(Arc::new);
    }
    // MARB's method makes no meshes. Ours does, and its opinion of the parts is left out.
    let mut alone = run.clone();
    alone.terms.conditions.clear();
    alone.files.retain(|file| matches!(file.role, Role::Submission | Role::Kit));
    grade(&alone, is_abandoned).await?;
    let mut model = last_model().await?;
    let faulty = report.findings.iter().filter(|it| it.severity == Severity::Error).flat_map(|it| &it.parts);
    for part in &mut model.parts {
        let is_faulty = faulty.clone().any(|named| (named.side, named.index) == (part.side, part.index));
        part.status = if is_faulty { PartStatus::Wrong } else { PartStatus::Right };
    }
    Ok(Arc::new(model))
}

async fn last_model() -> Result<Model, String> {
    let model = GRADER.with(Grader::clone).call("model", &JsValue::NULL).await?;
    serde_wasm_bindgen::from_value(model).map_err(|error| error.to_string())
}

fn is_by_marb_alone(run: &Run) -> bool {
    run.terms.conditions.iter().any(|condition| condition == Terms::MARB_PROFILE)
}

/// Grades a run's published files, unless the page has been left by the time that they arrive.
pub async fn grade(run: &Run, is_abandoned: impl Fn() -> bool) -> Result<Report, String> {
    let (request, kit, task) = (Object::new(), Array::new(), Array::new());
    let set = |name: &str, value: &JsValue| _ = Reflect::set(&request, &name.into(), value);
    for stored in &run.files {
        let file = host::new_file(&stored.name, &fetch::bytes(&url(&run.path_of(stored)), REPUBLISHED).await?);
        match stored.role {
            Role::Submission => set("submission", &file),
            Role::Reference => set("reference", &file),
            Role::Spec => set("spec", &file),
            Role::Bindings => set("bindings", &file),
            Role::Answers => set("answers", &file),
            Role::Kit => _ = kit.push(&file),
            Role::Task => _ = task.push(&file),
        }
    }
    set("kit", &kit);
    set("task", &task);
    if is_by_marb_alone(run) {
        set("profile", &"marb".into());
    }
    if is_abandoned() {
        return Err(String::new());
    }
    let json = GRADER.with(Grader::clone).call("grade", &request).await?;
    serde_json::from_str(&json.as_string().unwrap_or_default()).map_err(|error| error.to_string())
}
