//! The report, in every format.

use std::sync::Arc;

use leptos::prelude::*;
use leptos::task::spawn_local;

use plumbline_report::file_name;

use super::session::{Grade, Session};
use crate::host;

/// The label, the grader's name and the file ending of each format but JSON.
const FORMATS: [(&str, &str, &str); 4] = [
    ("HTML", "html", "report.html"),
    ("Markdown", "markdown", "report.md"),
    ("JUnit", "junit", "report.xml"),
    ("Text", "text", "report.txt"),
];
/// What the vision model and the user said of an object, which `plumbline grade --answers` takes.
const ANSWERS: (&str, &str, &str) = ("Answers", "answers", "answers.json");

#[component]
pub fn Downloads(session: Session, grade: Arc<Grade>) -> impl IntoView {
    let stem = file_name::stem(&grade.report.inputs.submission.name).to_owned();
    let url = host::text_url(&grade.json);
    let href = url.clone();
    on_cleanup(move || drop(web_sys::Url::revoke_object_url(&url)));

    let trouble = RwSignal::new(None);
    let writing = RwSignal::new(0_u32);
    let answers = grade.report.inputs.answers_sha256.is_some().then_some(ANSWERS);
    let button = |(label, format, ending): (&'static str, &'static str, &str)| {
        let name = format!("{stem}.{ending}");
        let download = move |_| {
            let name = name.clone();
            *writing.write() += 1;
            spawn_local(async move {
                trouble.try_set(session.render(format).await.map(|text| host::save(&name, &text)).err());
                writing.try_update(|count| *count -= 1);
            });
        };
        view! { <button data-testid=format!("download-{format}") on:click=download>{label}</button> }
    };
    view! {
        <div class="downloads" role="group" aria-label="Download the report">
            <small>"Download"</small>
            <div class="joined">
                <a class="button" data-testid="download-report" href=href download=format!("{stem}.report.json")>"JSON"</a>
                {FORMATS.into_iter().chain(answers).map(button).collect_view()}
            </div>
            <div class="writing" hidden=move || writing.get() == 0>
                <div class="bar" role="progressbar" aria-label="Writing the report"><span></span></div>
                <button class="link" on:click=move |_| session.cancel()>"Cancel"</button>
            </div>
            {move || trouble.get().map(|message| view! { <p role="alert">{message}</p> })}
        </div>
    }
}
