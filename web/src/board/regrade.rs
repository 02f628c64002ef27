//! A published report beside its model, and a button that grades the published files again in the browser.

use std::sync::Arc;

use js_sys::{Array, Object, Reflect};
use leptos::prelude::*;
use leptos::task::spawn_local;
use plumbline_report::Report;
use plumbline_report::board::{Role, Run, Terms};
use wasm_bindgen::prelude::*;

use super::download;
use crate::host::{self, Grader};
use crate::result::{Geometry, ResultView};

thread_local! {
    /// One worker serves every run that is opened.
    static GRADER: Grader = Grader::new(&Closure::<dyn Fn()>::new(|| ()).into_js_value());
}

#[component]
pub fn Regradable(run: Arc<Run>, report: Arc<Report>) -> impl IntoView {
    let (model, regraded) = (RwSignal::<Geometry>::new(None), RwSignal::new(None::<Arc<Report>>));
    let (message, busy) = (RwSignal::new(String::new()), RwSignal::new(true));
    let (has_files, run, published) = (!run.files.is_empty(), StoredValue::new(run), StoredValue::new(report));
    on_cleanup(|| GRADER.with(Grader::cancel));

    // The grader makes the geometry, so the view needs a grade too.
    let first = run.get_value();
    spawn_local(async move {
        let geometry = async {
            grade(&first, move || model.is_disposed()).await?;
            let model = GRADER.with(Grader::clone).call("model", &JsValue::NULL).await?;
            serde_wasm_bindgen::from_value(model).map(Arc::new).map_err(|error| error.to_string())
        };
        model.try_set(Some(if has_files {
            geometry.await
        } else {
            Err("The submission was not published.".to_owned())
        }));
        busy.try_set(false);
    });
    let regrade = move |_| {
        let (run, published) = (run.get_value(), published.get_value());
        busy.set(true);
        message.set("Grading…".to_owned());
        spawn_local(async move {
            let report = grade(&run, move || model.is_disposed()).await;
            message.try_set(
                report.as_ref().map_or_else(String::clone, |report| comparison(report, &published).to_owned()),
            );
            if let Some(report) = report.ok().filter(|report| *report != *published) {
                regraded.try_set(Some(Arc::new(report)));
            }
            busy.try_set(false);
        });
    };
    move || {
        let earlier = regraded.with(Option::is_some).then(|| published.get_value());
        view! {
            <ResultView report=regraded.get().unwrap_or_else(|| published.get_value()) earlier model>
                <span role="status" data-testid="regraded">{message}</span>
                <button class="primary" data-testid="regrade" hidden=!has_files disabled=busy on:click=regrade>
                    "Regrade in this browser"
                </button>
            </ResultView>
        }
    }
}

fn comparison(regraded: &Report, published: &Report) -> &'static str {
    if regraded == published {
        "Reproduced: the report is identical."
    } else if regraded.redacted() == published.redacted() {
        "Reproduced: the verdicts and scores are the same."
    } else {
        "Not reproduced: this browser's grade is shown, and differs from the published one."
    }
}

/// Grades a run's published files, unless the page has been left by the time that they arrive.
async fn grade(run: &Run, is_abandoned: impl Fn() -> bool) -> Result<Report, String> {
    let (request, kit, task) = (Object::new(), Array::new(), Array::new());
    let set = |name: &str, value: &JsValue| _ = Reflect::set(&request, &name.into(), value);
    for stored in &run.files {
        let file = host::new_file(&stored.name, &download(&run.path_of(stored)).await?);
        match stored.role {
            Role::Submission => set("submission", &file),
            Role::Reference => set("reference", &file),
            Role::Spec => set("spec", &file),
            Role::Bindings => set("bindings", &file),
            Role::Kit => _ = kit.push(&file),
            Role::Task => _ = task.push(&file),
        }
    }
    set("kit", &kit);
    set("task", &task);
    if run.terms.conditions.iter().any(|condition| condition == Terms::MARB_PROFILE) {
        set("profile", &"marb".into());
    }
    if is_abandoned() {
        return Err(String::new());
    }
    let json = GRADER.with(Grader::clone).call("grade", &request).await?;
    serde_json::from_str(&json.as_string().unwrap_or_default()).map_err(|error| error.to_string())
}
