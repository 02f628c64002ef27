//! The pieces that every page is made of.

use leptos::prelude::*;
use leptos::task::spawn_local;
use plumbline_report::board::Row;
use plumbline_report::number::counted;

use super::route::Route;

/// Shows something once it has arrived, or else why it has not.
pub fn when_loaded<T: Clone + Send + Sync + 'static>(
    loading: impl Future<Output = Result<T, String>> + 'static,
    show: impl Fn(T) -> AnyView + Send + 'static,
) -> AnyView {
    let loaded = RwSignal::new(None);
    spawn_local(async move { drop(loaded.try_set(Some(loading.await))) });
    let shown = move || match loaded.get() {
        None => view! { <p class="lead" role="status">"Loading…"</p> }.into_any(),
        Some(Err(message)) => problem(message),
        Some(Ok(value)) => show(value),
    };
    shown.into_any()
}

pub fn problem(message: String) -> AnyView {
    view! { <p class="notice" role="alert" data-testid="error">{message}" "<a href="#">"All results"</a></p> }
        .into_any()
}

pub fn notice(text: &str) -> AnyView {
    view! { <p class="notice" data-testid="notice">{text.to_owned()}</p> }.into_any()
}

pub fn set_title(title: &str) {
    document().set_title(&format!("{title} · Plumbline"));
}

/// A page's title, under the text and address of each page that leads to it.
pub fn heading(trail: Vec<(String, String)>, title: String) -> AnyView {
    set_title(&title);
    let crumbs = trail.into_iter().map(|(text, href)| view! { " / "<a href=href>{text}</a> }).collect_view();
    view! { <nav class="crumbs" aria-label="Breadcrumbs"><a href="#">"Results"</a>{crumbs}</nav> <h1>{title}</h1> }
        .into_any()
}

pub fn card(title: impl Into<String>, content: AnyView) -> AnyView {
    view! { <section class="card padded"><h2>{title.into()}</h2>{content}</section> }.into_any()
}

/// A table that scrolls sideways under its first column.
pub fn table(id: &'static str, headings: Vec<AnyView>, rows: Vec<AnyView>) -> AnyView {
    view! {
        <div class="card scroll" tabindex="0">
            <table class=id data-testid=id><thead><tr>{headings}</tr></thead><tbody>{rows}</tbody></table>
        </div>
    }
    .into_any()
}

pub fn column(heading: impl IntoAny) -> AnyView {
    view! { <th scope="col">{heading.into_any()}</th> }.into_any()
}

pub fn line(heading: impl IntoAny, cells: Vec<AnyView>) -> AnyView {
    let cells = cells.into_iter().map(|cell| view! { <td>{cell}</td> }).collect_view();
    view! { <tr><th scope="row">{heading.into_any()}</th>{cells}</tr> }.into_any()
}

pub fn link(href: String, text: impl Into<String>) -> AnyView {
    view! { <a href=href>{text.into()}</a> }.into_any()
}

/// A row's name, which leads to its page unless it draws on several cohorts.
pub fn model_link(row: &Row) -> AnyView {
    row_link(row, row.model().to_owned())
}

pub fn row_link(row: &Row, name: String) -> AnyView {
    if row.cohort.is_empty() { name.into_any() } else { link(Route::of_model(&row.cohort, &row.cell).href(), name) }
}

/// A count of runs that agrees with a list of them, which also has those that the provider did not answer.
pub fn runs_in_words(runs: usize, no_reply: usize) -> String {
    let unanswered = if no_reply > 0 { format!(" ({no_reply} with no reply)") } else { String::new() };
    counted(runs + no_reply, "run") + &unanswered
}
