//! The report, in every format.

use std::sync::Arc;

use leptos::prelude::*;
use leptos::task::spawn_local;

use super::session::{Grade, Session};
use crate::host;

/// The label, the grader's name and the file ending of each format but JSON.
const FORMATS: [(&str, &str, &str); 4] =
    [("HTML", "html", "html"), ("Markdown", "markdown", "md"), ("JUnit", "junit", "xml"), ("Text", "text", "txt")];

#[component]
pub fn Downloads(session: Session, grade: Arc<Grade>) -> impl IntoView {
    let name = &grade.report.inputs.submission.name;
    let stem = name.trim_end_matches(".gz").rsplit_once('.').map_or(name.as_str(), |(stem, _)| stem).to_owned();
    let url = host::text_url(&grade.json);
    let href = url.clone();
    on_cleanup(move || drop(web_sys::Url::revoke_object_url(&url)));

    let trouble = RwSignal::new(None);
    let button = |(label, format, ending): (&'static str, &'static str, &str)| {
        let name = format!("{stem}.report.{ending}");
        let download = move |_| {
            let name = name.clone();
            spawn_local(async move {
                trouble.try_set(session.render(format).await.map(|text| host::save(&name, &text)).err());
            });
        };
        view! { <button data-testid=format!("download-{format}") on:click=download>{label}</button> }
    };
    view! {
        <div class="downloads" role="group" aria-label="Download the report">
            <small>"Download"</small>
            <div class="joined">
                <a class="button" data-testid="download-report" href=href download=format!("{stem}.report.json")>"JSON"</a>
                {FORMATS.map(button)}
            </div>
            {move || trouble.get().map(|message| view! { <p role="alert">{message}</p> })}
        </div>
    }
}
