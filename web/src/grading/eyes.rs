//! What only an eye can tell of an object: the switch of the vision model, and the task's questions.

use leptos::prelude::*;
use plumbline_report::object::BoundPart;
use plumbline_report::{Lane, Metrics, Report};
use web_sys::File;

use super::catalogue::{Catalogue, SightOffer};
use super::form::chosen_files;
use super::inputs::Reply;
use super::session::Session;
use crate::wording::prose;

const OFFER: &str = "Likeness, and parts with no name, need the vision model. It runs on this device.";
const ABSENT: &str = "This preview has no vision model. `cargo xtask serve --sight` adds it.";

/// Nothing, unless the last grade was of an object for a task. It stays during a regrade, and so does the keyboard.
#[component]
pub fn Eyes(session: Session, catalogue: RwSignal<Catalogue>) -> impl IntoView {
    let is_wanted = Memo::new(move |_| {
        let is_of_object = session.grade.read().as_ref().is_some_and(|grade| grade.report.lane == Lane::Object);
        let job = session.inputs.read();
        is_of_object && job.lane() == Some(Lane::Object) && job.task.is_some() && session.question.read().is_none()
    });
    let questions = move || {
        let (grade, job) = (session.grade.get(), session.inputs.read());
        let checks = grade.iter().flat_map(|grade| &grade.report.checks);
        let asked = checks.filter_map(|check| match job.replies.get(&check.id) {
            Some(reply) => Some((check.id.clone(), reply.question.clone())),
            None => check.question.then(|| (check.id.clone(), check.summary.clone())),
        });
        asked.collect::<Vec<_>>()
    };
    move || {
        is_wanted.get().then(|| view! {
            <section class="eyes" aria-label="Sight and questions">
                <div data-testid="sight">{move || catalogue.get().sight.map_or_else(absent, |offer| switch(session, offer))}</div>
                <For each=questions key=|(id, _)| id.clone() children=move |(id, text)| question(session, id, text) />
            </section>
        })
    }
}

fn absent() -> AnyView {
    view! { <p>{prose(ABSENT)}</p> }.into_any()
}

fn switch(session: Session, SightOffer { megabytes, files, is_served }: SightOffer) -> AnyView {
    let is_on = Memo::new(move |_| session.inputs.read().has_sight);
    let turn = move |weights: Vec<File>, is_on: bool| {
        session.weights.set_value(weights);
        session.change(None, move |job| job.has_sight = is_on);
    };
    let pick = move |event| {
        chosen_files(&event).into_iter().for_each(|files| turn(files.into_iter().map(|it| it.file).collect(), true));
    };
    let words = move || match (is_on.get(), session.grade.get()) {
        (true, Some(grade)) => format!("The vision model is on.{}", sighted(&grade.report)),
        _ => OFFER.to_owned(),
    };
    let action = move || if is_on.get() { "Turn off".to_owned() } else { format!("Download it ({megabytes} MB)") };
    let choice =
        if is_served { "Choose its files…".to_owned() } else { format!("Choose its files ({megabytes} MB)…") };
    let source = (!is_served).then(|| format!(" `plumbline setup` gets {files}, and names their folder."));
    view! {
        <p>{words}<span class="hint" hidden=is_on>{source.as_deref().map(prose)}</span></p>
        <button hidden=move || !is_served && !is_on.get() on:click=move |_| turn(Vec::new(), !is_on.get())>{action}</button>
        <label class="button" title=files hidden=is_on>
            {choice}
            <input class="unseen" type="file" multiple data-testid="weights" on:change=pick />
        </label>
    }
    .into_any()
}

/// Which of the parts that have no name the vision model found, and which it did not.
fn sighted(report: &Report) -> String {
    let Some(Metrics::Object(metrics)) = &report.metrics else { return String::new() };
    let sought = metrics.bound_parts.iter().filter(|part| part.by_sight);
    let (found, lacking): (Vec<_>, Vec<_>) = sought.partition(|part| part.items.iter().flatten().next().is_some());
    let sentence = |start: &str, parts: Vec<&BoundPart>| {
        let names: Vec<_> = parts.iter().map(|part| part.name.as_str()).collect();
        if names.is_empty() { String::new() } else { format!(" {start}: {}.", names.join(", ")) }
    };
    sentence("Found by sight", found) + &sentence("Not seen", lacking)
}

/// A second click on an answer takes it back.
fn question(session: Session, id: String, text: String) -> impl IntoView {
    let asked = StoredValue::new((id, text.clone()));
    let given = Memo::new(move |_| session.inputs.read().replies.get(&asked.read_value().0)?.is_yes);
    let answer = move |(word, is_yes): (&'static str, bool)| {
        let is_given = move || given.get() == Some(is_yes);
        let reply = move |_| {
            let ((id, question), is_retracted) = (asked.get_value(), is_given());
            session.change(None, move |job| {
                job.replies.insert(id, Reply { question, is_yes: (!is_retracted).then_some(is_yes) });
            });
        };
        view! { <button aria-pressed=move || is_given().to_string() on:click=reply>{word}</button> }
    };
    view! {
        <div role="group" aria-label=text.clone() data-testid="asked">
            <p><strong>{prose(&text)}</strong></p>
            <div class="joined">{[("Yes", true), ("No", false)].map(answer)}</div>
        </div>
    }
}
