//! What the page says while it has no verdict, and about the files that it was last given.

use leptos::prelude::*;

use super::session::{Receipt, Session};

/// How many names a line lists.
const LISTED: usize = 4;

#[component]
pub fn Progress(session: Session) -> impl IntoView {
    let percent = move || session.stage.read().share.map(|share| (100.0 * share).round() as u32);
    view! {
        <section class="notice" class:slim=move || session.grade.read().is_some() data-testid="progress">
            <h2>{move || session.stage.get().words}"…"</h2>
            <div class="bar" role="progressbar" aria-label="Grading" aria-valuenow=percent>
                <span style:width=move || percent().map(|percent| format!("{percent}%"))></span>
            </div>
            <button data-testid="cancel" on:click=move |_| session.cancel()>"Cancel"</button>
        </section>
    }
}

#[component]
pub fn Stopped(session: Session, title: &'static str, message: Option<String>) -> impl IntoView {
    let failed = message.is_some();
    view! {
        <section class="notice" class:failed=failed>
            <h2>{title}</h2>
            {message.map(|message| view! { <p role="alert" data-testid="error">{message}</p> })}
            <button on:click=move |_| session.change(None, |_| ())>"Grade again"</button>
        </section>
    }
}

#[component]
pub fn Receipts(session: Session) -> impl IntoView {
    move || {
        match session.receipt.get() {
        Receipt::Refused(message) => Some(view! {
            <p class="receipt fail" role="alert">
                <span><strong>"Not taken. "</strong><span data-testid="error">{message}</span></span>
                <button class="icon" aria-label="Dismiss" on:click=move |_| session.receipt.set(Receipt::Nothing)>"×"</button>
            </p>
        }.into_any()),
        Receipt::Taken { displaced, left_out } if !displaced.is_empty() || !left_out.is_empty() => Some(view! {
            <p class="receipt" role="status" data-testid="receipt">
                <span>{listed("Set aside", &displaced)}{listed("Not used", &left_out)}</span>
                <button class="link" hidden=displaced.is_empty() on:click=move |_| session.undo()>"Undo"</button>
            </p>
        }.into_any()),
        Receipt::Taken { .. } | Receipt::Nothing => None,
    }
    }
}

fn listed(label: &str, names: &[String]) -> Option<String> {
    let (shown, rest) = names.split_at(names.len().min(LISTED));
    let rest = if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
    (!shown.is_empty()).then(|| format!("{label}: {}{rest}. ", shown.join(", ")))
}
