//! Plumbline's site. It shows reports and never grades: `js/worker.js` does that, off the page's thread.
//!
//! `grading` is the first page and `board` the results. `result` and `viewer` show any report, wherever it came from.

mod board;
mod focus;
mod grading;
mod host;
mod result;
mod viewer;
mod wording;

use leptos::prelude::*;

/// Starts the first page.
pub fn grading_page() {
    start(|| grading::GradingPage().into_any());
}

/// Starts the results pages. They are a program of their own, so that the first page loads without them.
pub fn results_page() {
    start(|| board::ResultsPage().into_any());
}

fn start(page: fn() -> AnyView) {
    console_error_panic_hook::set_once();
    leptos::mount::mount_to_body(move || view! { <App page /> });
}

#[component]
fn App(page: fn() -> AnyView) -> impl IntoView {
    view! {
        <header class="masthead">
            <a class="brand" href="./">
                <img src="icon.svg" alt="" width="24" height="24" />
                "Plumbline"
            </a>
            <nav aria-label="Site">
                <a href="grade.html">"Grade"</a>
                <a href="results.html#" data-testid="results">"Results"</a>
            </nav>
            <p>"Your files stay on this device"</p>
        </header>
        <main>{page()}</main>
        <footer>
            {format!("Plumbline {}, scoring method {}", env!("CARGO_PKG_VERSION"), plumbline_report::SCORING_VERSION)}
        </footer>
    }
}
