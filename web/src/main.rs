//! Plumbline's site. It shows reports and never grades: `js/worker.js` does that, off the page's thread.
//!
//! `grading` is the first page. `result` and `viewer` show any report, wherever it came from.

mod grading;
mod host;
mod result;
mod viewer;

use leptos::prelude::*;

fn main() {
    console_error_panic_hook::set_once();
    leptos::mount::mount_to_body(App);
}

#[component]
fn App() -> impl IntoView {
    view! {
        <header class="masthead">
            <a class="brand" href="./">
                <img src="icon.svg" alt="" width="24" height="24" />
                "Plumbline"
            </a>
            <p>"Your files stay on this device"</p>
        </header>
        <main>
            <grading::GradingPage />
        </main>
        <footer>
            {format!("Plumbline {}, scoring method {}", env!("CARGO_PKG_VERSION"), plumbline_report::SCORING_VERSION)}
        </footer>
    }
}
