//! The picture of a run.

use leptos::prelude::*;
use plumbline_report::board::{Entry, IndexedTask, Status};

use super::marks::outcome;
use super::results::Results;
use super::route::Route;

/// A task's runs of the model in one row.
pub fn attempts(task: &IndexedTask, row: usize) -> &[Entry] {
    let [start, end] = [row, row + 1].map(|row| task.runs.partition_point(|entry| entry.row < row));
    &task.runs[start..end]
}

/// It leads to the run. One with no picture says why.
pub fn thumbnail(results: &Results, entry: Option<&Entry>) -> AnyView {
    let Some(entry) = entry else { return view! { <span class="thumbnail">"Not attempted"</span> }.into_any() };
    let content = match entry.status {
        _ if entry.picture => {
            let text = format!("Run {}: {}", entry.seed, outcome(entry.status, entry.verdict));
            view! { <img class="drawing" loading="lazy" src=results.picture(&entry.id) alt=text /> }.into_any()
        }
        Status::Graded => "Graded without a picture".into_any(),
        Status::Unloadable => "Its file will not load".into_any(),
        Status::Absent => "It left no file".into_any(),
        Status::NoReply => "The provider did not reply".into_any(),
    };
    view! { <a class="thumbnail" href=Route::of("run", &entry.id).href()>{content}</a> }.into_any()
}
