//! The built-in tasks and the examples, which `assemble.js` lists in `catalogue.json`.

use gloo_net::http::Request;
use leptos::prelude::*;
use leptos::task::spawn_local;
use plumbline_report::Lane;
use serde::Deserialize;

use super::inputs::{Inputs, Task};
use super::session::Session;
use crate::host;

#[derive(Clone, Default, Deserialize)]
pub struct Catalogue {
    pub tasks: Vec<TaskEntry>,
    examples: Vec<Example>,
}

#[derive(Clone, Deserialize)]
pub struct TaskEntry {
    pub name: String,
    pub lane: Option<Lane>,
    pub title: Option<String>,
}

#[derive(Clone, Deserialize)]
struct Example {
    lane: Lane,
    title: String,
    detail: String,
    task: String,
    url: String,
}

impl Catalogue {
    /// Empty until it has arrived. The page grades without it.
    pub fn fetch() -> RwSignal<Self> {
        let catalogue = RwSignal::new(Self::default());
        spawn_local(async move {
            if let Some(fetched) = download("catalogue.json").await.and_then(|json| serde_json::from_slice(&json).ok())
            {
                catalogue.set(fetched);
            }
        });
        catalogue
    }
}

pub fn lane_name(lane: Lane) -> &'static str {
    match lane {
        Lane::Assembly => "Assembly",
        Lane::House => "House",
        Lane::Object => "Object",
    }
}

async fn download(url: &str) -> Option<Vec<u8>> {
    Request::get(url).send().await.ok().filter(|response| response.ok())?.binary().await.ok()
}

async fn open(session: Session, Example { url, task, .. }: Example) {
    let Some(content) = download(&url).await else {
        return session.fail(format!("{url}: cannot download it"));
    };
    let submission = Some(host::new_file(url.rsplit('/').next().unwrap_or(&url), &content));
    let example = Inputs { submission, task: Some(Task::BuiltIn(task)), is_example: true, ..Inputs::default() };
    session.change(|inputs| *inputs = example);
}

#[component]
pub fn Examples(session: Session, catalogue: RwSignal<Catalogue>) -> impl IntoView {
    let card = move |example: Example| {
        let Example { lane, title, detail, .. } = example.clone();
        view! {
            <button data-testid=format!("example-{lane}") on:click=move |_| spawn_local(open(session, example.clone()))>
                <small>{lane_name(lane)}</small>
                <strong>{title}</strong>
                <span>{detail}</span>
            </button>
        }
    };
    view! {
        <section class="examples">
            <h2>"Or try an example"</h2>
            <div>{move || catalogue.get().examples.into_iter().map(card).collect_view()}</div>
        </section>
    }
}
