//! A published report beside its model, and a button that grades the published files again in the browser.

use std::sync::Arc;

use leptos::prelude::*;
use leptos::task::spawn_local;
use plumbline_report::Report;
use plumbline_report::board::{Run, Status};

use super::worker;
use crate::result::{Geometry, ResultView};

#[component]
pub fn Regradable(run: Arc<Run>, report: Arc<Report>) -> impl IntoView {
    let (model, regraded) = (RwSignal::<Geometry>::new(None), RwSignal::new(None::<Arc<Report>>));
    let message = RwSignal::new(String::new());
    let (has_files, run, published) = (!run.files.is_empty(), StoredValue::new(run), StoredValue::new(report));
    // The number of the job in hand. One that was cancelled finds another there, or none.
    let (job, jobs) = (RwSignal::new(None), StoredValue::new(0));
    let begin = move || {
        *jobs.write_value() += 1;
        let own = Some(jobs.get_value());
        job.set(own);
        move || job.try_get_untracked() != Some(own)
    };
    on_cleanup(worker::cancel);

    if run.read_value().status == Status::Graded {
        let (run, report, is_abandoned) = (run.get_value(), published.get_value(), begin());
        spawn_local(async move {
            let geometry = worker::geometry(&run, &report, is_abandoned).await;
            if !is_abandoned() {
                model.set(Some(geometry));
                job.set(None);
            }
        });
    } else {
        let reason = run.read_value().reason.clone();
        let reason = reason.or_else(|| Some(published.read_value().findings.first()?.message.clone()));
        model.set(Some(Err(format!("It will not load: {}", reason.unwrap_or_default()))));
    }
    let regrade = move |_| {
        let (run, published, is_abandoned) = (run.get_value(), published.get_value(), begin());
        message.set("Grading…".to_owned());
        spawn_local(async move {
            let report = worker::grade(&run, is_abandoned).await;
            if is_abandoned() {
                return;
            }
            message.set(report.as_ref().map_or_else(String::clone, |report| comparison(report, &published).to_owned()));
            if let Some(report) = report.ok().filter(|report| *report != *published) {
                regraded.set(Some(Arc::new(report)));
            }
            job.set(None);
        });
    };
    let cancel = move |_| {
        job.set(None);
        worker::cancel();
        message.set("Cancelled.".to_owned());
        if model.read_untracked().is_none() {
            model.set(Some(Err("The view was cancelled. Reload the page to see it.".to_owned())));
        }
    };
    let is_busy = move || job.get().is_some();
    move || {
        let earlier = regraded.with(Option::is_some).then(|| published.get_value());
        view! {
            <ResultView report=regraded.get().unwrap_or_else(|| published.get_value()) earlier model>
                <span role="status" data-testid="regraded">{message}</span>
                <button hidden=move || !is_busy() on:click=cancel>"Cancel"</button>
                <button class="primary" data-testid="regrade" hidden=!has_files disabled=is_busy on:click=regrade>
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
