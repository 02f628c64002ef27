//! A chart of the checks that runs failed.

use leptos::prelude::*;
use plumbline_report::board::{Cohort, Failure, in_words};
use plumbline_report::number::{counted, grouped};

use super::glossary::Term;
use super::page::link;
use super::route::Route;

/// The longest bars come first. Each leads to the runs of `list` that failed.
pub fn chart(title: &'static str, cohort: &Cohort, mut failures: Vec<Failure>, list: &Route) -> AnyView {
    failures.sort_by(|a, b| share(b).total_cmp(&share(a)).then(b.failed.cmp(&a.failed)));
    let bar = |failure: &Failure| {
        let tally = format!(" {} of {}", grouped(failure.failed as f64, 0), counted(failure.of, "run"));
        view! {
            <li>
                {link(list.with("failed", &failure.check).href(), in_words(&failure.check))}
                <span class="track"><span style:width=format!("{}%", share(failure))></span></span>
                <span><strong>{format!("{:.0}%", share(failure))}</strong><small>{tally}</small></span>
            </li>
        }
    };
    let lead = match failures[..] {
        [] => "No run is recorded as failing a check.",
        _ => "The share of runs that failed each check, of those that it applied to. Lower is better.",
    };
    view! {
        <section class="card padded">
            <h2>{Term::checks(title, cohort.terms.lane).shown()}</h2>
            <p class="lead">{lead}</p>
            <ol class="bars" data-testid="failures">{failures.iter().map(bar).collect_view()}</ol>
        </section>
    }
    .into_any()
}

fn share(failure: &Failure) -> f64 {
    100.0 * failure.failed as f64 / failure.of as f64
}
