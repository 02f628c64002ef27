//! The page of one run: its grade, and where it came from.

use std::sync::Arc;

use leptos::prelude::*;
use plumbline_report::board::{Cohort, Provenance, Run, Stored};
use plumbline_report::totals::Metric;
use plumbline_report::{Outcome, Report};

use super::regrade::Regradable;
use super::route::Route;
use super::{fetch, mark, outcome, problem, set_title, url, when_fetched};

pub fn page(id: &str, cohort: Option<Cohort>) -> AnyView {
    window().scroll_to_with_x_and_y(0.0, 0.0);
    if !Run::is_identifier(id) {
        return problem("This board has no such run.".to_owned());
    }
    when_fetched(fetch::<Run>(&format!("{}/{}", Run::folder(id), Run::RECORD)), move |run| {
        let title = format!("{}, run {}", run.cell, run.seed);
        set_title(&title);
        let crumbs = cohort.as_ref().map(|cohort| {
            let route = Route::of_cohort(&cohort.id);
            let cell = route.view("runs").with("cell", &run.cell);
            view! { " / "<a href=route.href()>{cohort.title.clone()}</a>" / "<a href=cell.href()>{run.cell.clone()}</a> }
        });
        let grade = if run.has_report() && !run.redacted {
            let run = run.clone();
            when_fetched(fetch::<Report>(&run.report_path()), move |report| {
                view! { <Regradable run=run.clone() report /> }.into_any()
            })
        } else {
            outline(&run)
        };
        view! {
            <p class="crumbs"><a href="#">"Results"</a>{crumbs}</p>
            <h1>{title}</h1>
            {grade}
            {provenance(&run)}
        }
        .into_any()
    })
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
    let check = |check: &Outcome| view! { <li class="marks">{mark(Some(check.verdict))}{check.id.clone()}</li> };
    let scores = || Metric::all().filter(|metric| !Metric::EFFORT.contains(metric));
    let own = scores().filter_map(|metric| Some((metric.label.to_owned(), metric.show(*run.values.get(metric.name)?))));
    let of_cell = scores().filter_map(|metric| {
        let values: Vec<_> = run.cell_values.get(metric.name)?.iter().map(|value| value.to_string()).collect();
        Some((metric.label.to_owned(), values.join("; ") + metric.unit))
    });
    let tone = run.verdict.map_or("none", |verdict| verdict.as_str());
    view! {
        <section class="summary" aria-label="Verdict">
            <h2 class=format!("verdict {tone}") data-testid="verdict">{outcome(run.status, run.verdict)}</h2>
            <p><strong>{run.reason.clone()}</strong><span>{why}</span></p>
        </section>
        {(!run.checks.is_empty()).then(|| view! { <ul class="card padded row verdicts">{run.checks.iter().map(check).collect_view()}</ul> })}
        {facts("Scores", own.collect(), ().into_any())}
        {facts("The cell's values, which are not published by run", of_cell.collect(), ().into_any())}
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

    let link = |path: String, name: &str| view! { <a class="button" href=url(&path) download=name.to_owned()>{name.to_owned()}</a> };
    let record = link(format!("{}/{}", Run::folder(&run.id), Run::RECORD), Run::RECORD);
    let report = run.has_report().then(|| link(run.report_path(), Run::REPORT));
    let files = run.files.iter().map(|file: &Stored| link(run.path_of(file), &file.name)).collect_view();
    let links = view! { <p class="row">{record}{report}{files}</p> }.into_any();
    view! { <div data-testid="provenance">{facts("Provenance", run.details.clone().into_iter().chain(known).collect(), links)}</div> }.into_any()
}

fn facts(title: &'static str, facts: Vec<(String, String)>, below: AnyView) -> Option<AnyView> {
    let facts: Vec<_> = facts.into_iter().map(|(label, value)| view! { <dt>{label}</dt><dd>{value}</dd> }).collect();
    (!facts.is_empty()).then(|| {
        view! { <section class="card padded"><h2>{title}</h2><dl class="facts">{facts}</dl>{below}</section> }
            .into_any()
    })
}
