//! The built-in tasks, the examples and the vision model, which `assemble.js` lists in `catalogue.json`.

use gloo_net::http::Request;
use leptos::prelude::*;
use leptos::task::spawn_local;
use plumbline_report::{Lane, TaskEntry};
use serde::Deserialize;

use super::inputs::{Inputs, Task};
use super::intake::identify;
use super::session::Session;
use crate::host::{self, Dropped};

#[derive(Clone, Default, Deserialize)]
pub struct Catalogue {
    pub tasks: Vec<TaskEntry>,
    examples: Vec<Example>,
    /// A preview may be built without the vision model.
    pub sight: Option<SightOffer>,
}

/// What running the vision model takes.
#[derive(Clone, Deserialize)]
pub struct SightOffer {
    pub megabytes: u32,
    /// The names of its files, in words.
    pub files: String,
    /// Whether this site has them.
    pub is_served: bool,
}

#[derive(Clone, Deserialize)]
struct Example {
    lane: Lane,
    title: String,
    detail: String,
    task: String,
    url: String,
    picture: String,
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

    pub fn task(&self, name: &str) -> Option<Task> {
        self.tasks.iter().find(|entry| entry.name == name).map(|entry| Task { entry: entry.clone(), file: None })
    }
}

/// Chooses the task in an address such as `grade.html#task=practice`, by which a task's page leads here.
pub fn choose_linked_task(session: Session, catalogue: RwSignal<Catalogue>) {
    let fragment = location().hash().unwrap_or_default();
    Effect::new(move || {
        if let Some(task) = fragment.strip_prefix("#task=").and_then(|name| catalogue.read().task(name)) {
            untrack(|| session.change(task.entry.lane, |job| job.assign(Some(task))));
        }
    });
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

async fn open(session: Session, url: String, task: Option<Task>) -> Result<(), String> {
    let content = download(&url).await.ok_or("The example cannot be downloaded. Reconnect, then try again.")?;
    let file = host::new_file(url.rsplit('/').next().unwrap_or(&url), &content);
    let submission = identify(session, vec![Dropped { file, folder: None }]).await?.pop();
    session.replace(Inputs { submission, task, ..Inputs::default() }, Vec::new());
    Ok(())
}

#[component]
pub fn Examples(session: Session, catalogue: RwSignal<Catalogue>) -> impl IntoView {
    let card = move |Example { lane, title, detail, task, url, picture }| {
        let choose = move |_| session.act(open(session, url.clone(), catalogue.read_untracked().task(&task)));
        view! {
            <button class="choice" data-testid=format!("example-{lane}") on:click=choose>
                <img class="preview" src=picture alt="" />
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
