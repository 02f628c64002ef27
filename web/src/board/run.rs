//! The page of one run: its grade, and where it came from.

use std::sync::Arc;

use leptos::prelude::*;
use plumbline_report::board::{Provenance, Run, Stored, in_words};
use plumbline_report::totals::Metric;
use plumbline_report::{Lane, Outcome};

use super::fetch::url;
use super::glossary::metric_heading;
use super::marks::{mark, outcome};
use super::page::{card, heading, when_loaded};
use super::regrade::Regradable;
use super::results::Results;
use super::route::Route;
use super::worker;

pub fn page(results: &'static Results, id: String) -> AnyView {
    let loading = async move {
        let run = worker::record(&id).await?;
        let report = if run.has_report() && !run.redacted { Some(Arc::new(worker::report(&run).await?)) } else { None };
        Ok((Arc::new(run), report))
    };
    when_loaded(loading, move |(run, report)| {
        let grade = match report {
            Some(report) => view! { <Regradable run=run.clone() report /> }.into_any(),
            None => outline(&run),
        };
        view! { {title(results, &run)}{grade}{provenance(&run)} }.into_any()
    })
}

fn title(results: &Results, run: &Run) -> AnyView {
    let task = run.terms.task.as_deref().filter(|_| run.terms.lane == Lane::Object);
    let mut trail = Vec::new();
    if let Some(cohort) = results.board.cohort_of(run) {
        let compare = |task| Route::of_view(&cohort.id, "compare").with("task", task).href();
        trail.push((results.board.heading(cohort), Route::of("cohort", &cohort.id).href()));
        trail.extend(task.map(|task| (results.task_title(task), compare(task))));
        trail.push((run.model().to_owned(), Route::of_model(&cohort.id, &run.cell).href()));
    }
    let subject = task.map(|task| format!("{}: ", results.task_title(task))).unwrap_or_default();
    heading(trail, format!("{subject}{}, run {}", run.model(), run.seed))
}

/// All that is known of a run with no findings to show.
fn outline(run: &Arc<Run>) -> AnyView {
    let why = match run.provenance {
        Provenance::Imported => "Imported from published figures. It was not graded here.",
        _ if run.redacted && run.has_report() => {
            "The answer key is held out, so the findings and the submission are not published."
        }
        _ => "There was nothing to grade.",
    };
    let check = |check: &Outcome| view! { <li class="marks">{mark(Some(check.verdict))}{in_words(&check.id)}</li> };
    let scores = || Metric::all().filter(|metric| !Metric::EFFORT.contains(metric));
    let own = scores().filter_map(|metric| Some((metric_heading(metric), metric.show(*run.values.get(metric.name)?))));
    let of_cell = scores().filter_map(|metric| {
        let values: Vec<_> = run.cell_values.get(metric.name)?.iter().map(|value| value.to_string()).collect();
        Some((metric_heading(metric), values.join("; ") + metric.unit))
    });
    let tone = run.verdict.map_or("none", |verdict| verdict.as_str());
    view! {
        <section class="summary" aria-label="Verdict">
            <h2 class=format!("verdict {tone}") data-testid="verdict">{outcome(run.status, run.verdict)}</h2>
            <p><strong>{run.reason.clone()}</strong><span>{why}</span></p>
        </section>
        {(!run.checks.is_empty()).then(|| view! { <ul class="card padded row verdicts">{run.checks.iter().map(check).collect_view()}</ul> })}
        {facts("Scores", own.collect(), ().into_any())}
        {facts("The model's values, which are not published by run", of_cell.collect(), ().into_any())}
    }
    .into_any()
}

fn provenance(run: &Run) -> AnyView {
    let terms = run.terms.clone();
    let known = [
        ("Graded", Some(run.provenance.as_str().to_owned())),
        ("Origin", Some(run.origin.clone())),
        ("Task", terms.task),
        ("Kit version", terms.kit_version),
        ("Prompt", terms.prompt_variant),
        ("Conditions", Some(terms.conditions.join(", ")).filter(|all| !all.is_empty())),
        ("Scoring version", Some(terms.scoring_version)),
        ("Submission SHA-256", run.submission_sha256.clone()),
        (if terms.imported { "Key" } else { "Key SHA-256" }, terms.key),
        ("Task SHA-256", terms.task_sha256),
        ("Prompt SHA-256", terms.prompt_sha256),
    ];
    let effort = Metric::EFFORT
        .iter()
        .map(|metric| (metric.label, run.values.get(metric.name).map(|value| metric.show(*value))));
    let known = effort.chain(known).filter_map(|(label, value)| Some((label.to_owned(), value?)));
    let known = run.details.clone().into_iter().chain(known).map(|(label, value)| (label.into_any(), value));

    let link = |path: String, name: &str| view! { <a class="button" href=url(&path) download=name.to_owned()>{name.to_owned()}</a> };
    let record = link(format!("{}/{}", Run::folder(&run.id), Run::RECORD), Run::RECORD);
    let report = run.has_report().then(|| link(run.report_path(), Run::REPORT));
    let files = run.files.iter().map(|file: &Stored| link(run.path_of(file), &file.name)).collect_view();
    let links = view! { <p class="row">{record}{report}{files}</p> }.into_any();
    view! { <div data-testid="provenance">{facts("Provenance", known.collect(), links)}</div> }.into_any()
}

fn facts(title: &'static str, facts: Vec<(AnyView, String)>, below: AnyView) -> Option<AnyView> {
    let facts: Vec<_> = facts.into_iter().map(|(label, value)| view! { <dt>{label}</dt><dd>{value}</dd> }).collect();
    (!facts.is_empty()).then(|| card(title, view! { <dl class="facts">{facts}</dl>{below} }.into_any()))
}
