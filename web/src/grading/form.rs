//! One control for each input, showing what it holds.

use leptos::prelude::*;
use plumbline_report::number::counted;
use plumbline_report::{Kind, Lane};
use web_sys::{Event, HtmlInputElement};

use super::catalogue::{Catalogue, lane_name};
use super::inputs::{Held, Inputs, Task};
use super::intake::{add, identify};
use super::session::Session;
use super::sorting::refusal;
use crate::host::{self, Dropped};

/// The files of a file input, if any. It is emptied, so that choosing the same file again is a change too.
pub fn chosen_files(event: &Event) -> Option<Vec<Dropped>> {
    let input: HtmlInputElement = event_target(event);
    let files = host::files_of(&input.files()?);
    input.set_value("");
    Some(files).filter(|files| !files.is_empty())
}

/// An input that holds files.
#[derive(Clone, Copy)]
struct Role {
    id: &'static str,
    label: &'static str,
    /// What it says while it is empty.
    hint: fn(&Inputs) -> &'static str,
    multiple: bool,
    takes: fn(&Kind) -> bool,
    get: fn(&Inputs) -> &[Held],
    set: fn(&mut Inputs, Vec<Held>),
}

const SUBMISSION: Role = Role {
    id: "submission",
    label: "Submission",
    hint: |_| "Choose a file",
    multiple: false,
    takes: Kind::can_be_submission,
    get: |inputs| inputs.submission.as_slice(),
    set: |inputs, mut files| inputs.submit(files.pop()),
};

const REFERENCE: Role = Role {
    id: "reference",
    label: "Reference",
    hint: |inputs| if inputs.key_name().is_some() { "The task's own" } else { "Optional" },
    multiple: false,
    takes: Kind::can_be_reference,
    get: |inputs| inputs.reference.as_slice(),
    set: |inputs, mut files| inputs.reference = files.pop(),
};

const KIT: Role = Role {
    id: "kit",
    label: "Kit of parts",
    hint: |_| "Optional",
    multiple: true,
    takes: |kind| matches!(kind, Kind::Solids | Kind::Kit),
    get: |inputs| &inputs.kit,
    set: |inputs, files| inputs.kit = files,
};

const BINDINGS: Role = Role {
    id: "bindings",
    label: "Bindings",
    hint: |_| "Optional",
    multiple: false,
    takes: |kind| *kind == Kind::Bindings,
    get: |inputs| inputs.bindings.as_slice(),
    set: |inputs, mut files| inputs.bindings = files.pop(),
};

const ANSWERS: Role = Role {
    id: "answers",
    label: "Answers",
    hint: |_| "Optional",
    multiple: false,
    takes: |kind| *kind == Kind::Answers,
    get: |inputs| inputs.answers.as_slice(),
    set: |inputs, mut files| inputs.answers = files.pop(),
};

#[component]
pub fn Slots(session: Session, catalogue: RwSignal<Catalogue>) -> impl IntoView {
    let swap = move |_| session.change(None, |job| std::mem::swap(&mut job.submission, &mut job.reference));
    let can_swap = move || match &*session.inputs.read() {
        Inputs { reference: Some(held), .. } => held.kind.can_be_submission(),
        job => job.key_name().is_none() && job.submission.as_ref().is_some_and(|held| held.kind.can_be_reference()),
    };
    // Slots that the job's lane has no use for make way.
    let lane = Memo::new(move |_| session.inputs.read().lane());
    let in_lanes = move |lanes: &'static [Option<Lane>]| Signal::derive(move || lanes.contains(&lane.get()));
    view! {
        <div class="slots">
            <div class="pair">
                <Slot session role=SUBMISSION shown=true />
                <button class="icon swap" aria-label="Swap the submission and the reference" title="Swap"
                    hidden=move || !can_swap() on:click=swap>"⇄"</button>
                <Slot session role=REFERENCE shown=in_lanes(&[None, Some(Lane::Assembly), Some(Lane::House)]) />
                <Slot session role=BINDINGS shown=in_lanes(&[Some(Lane::Object)]) />
            </div>
            <Slot session role=ANSWERS shown=false />
            <Slot session role=KIT shown=in_lanes(&[None, Some(Lane::Assembly)]) />
            <TaskPicker session catalogue />
        </div>
    }
}

async fn fill(session: Session, role: Role, files: Vec<Dropped>) -> Result<(), String> {
    let held = identify(session, files).await?;
    let (taken, others): (Vec<_>, Vec<_>) = held.into_iter().partition(|held| (role.takes)(&held.kind));
    let Some(first) = taken.first() else { return Err(refusal(&others[0], &format!("the {}", role.id))) };
    let mut job = session.job_for(first.kind.lane());
    (role.set)(&mut job, taken);
    session.replace(job, others.iter().map(Held::name).collect());
    Ok(())
}

#[component]
fn Slot(session: Session, role: Role, #[prop(into)] shown: Signal<bool>) -> impl IntoView {
    let held = Memo::new(move |_| match (role.get)(&session.inputs.read()) {
        [] => None,
        [file] => Some(file.name()),
        files => Some(counted(files.len(), "file")),
    });
    let choose =
        move |event| chosen_files(&event).into_iter().for_each(|files| session.act(fill(session, role, files)));
    view! {
        <div class="slot" class:empty=move || held.read().is_none() hidden=move || !shown.get() && held.read().is_none()>
            <label title=held>
                <small>{role.label}</small>
                <span>{move || held.get().unwrap_or_else(|| (role.hint)(&session.inputs.read()).to_owned())}</span>
                <input class="unseen" type="file" multiple=role.multiple data-testid=role.id on:change=choose />
            </label>
            <button class="icon" aria-label=format!("Remove: {}", role.label) hidden=move || held.read().is_none()
                on:click=move |_| session.change(None, move |job| (role.set)(job, Vec::new()))>"×"</button>
        </div>
    }
}

/// Takes a task file, with any files that it names.
async fn open_task(session: Session, files: Vec<Dropped>) -> Result<(), String> {
    let held = identify(session, files).await?;
    if !held.iter().any(|held| matches!(held.kind, Kind::Task(_))) {
        return Err(refusal(&held[0], "the task"));
    }
    add(session, held, false)
}

/// The value of the option that stands for the user's own task file. No built-in task has such a name.
const OWN_TASK: &str = "/";

#[component]
fn TaskPicker(session: Session, catalogue: RwSignal<Catalogue>) -> impl IntoView {
    let chosen = move || match &session.inputs.read().task {
        Some(Task { file: Some(_), .. }) => OWN_TASK.to_owned(),
        Some(Task { entry, file: None }) => entry.name.clone(),
        None => String::new(),
    };
    let option = move |name: String, text: String, title: Option<String>| {
        let value = name.clone();
        view! { <option value=value title=title prop:selected=move || chosen() == name>{text}</option> }
    };
    let own = move || {
        let name = session.inputs.read().task.as_ref().filter(|task| task.file.is_some())?.entry.name.clone();
        Some(option(OWN_TASK.to_owned(), name, None))
    };
    let group = move |lane: Lane| {
        let tasks = catalogue.get().tasks.into_iter().filter(|task| task.lane == Some(lane));
        let options: Vec<_> = tasks.map(|task| option(task.name.clone(), task.name, task.title)).collect();
        (!options.is_empty()).then(|| view! { <optgroup label=lane_name(lane)>{options}</optgroup> })
    };
    let choose = move |event| {
        let task = catalogue.read_untracked().task(&event_target_value(&event));
        session.change(task.as_ref().and_then(|task| task.entry.lane), |job| job.assign(task));
    };
    let open = move |event| chosen_files(&event).into_iter().for_each(|files| session.act(open_task(session, files)));
    view! {
        <div class="slot" class:empty=move || chosen().is_empty()>
            <label>
                <small>"Task"</small>
                <select data-testid="task" on:change=choose>
                    {option(String::new(), "None".to_owned(), None)}
                    {own}
                    {move || [Lane::Assembly, Lane::House, Lane::Object].map(group)}
                </select>
            </label>
            <label class="own" title="Choose a task file, with its key">
                "File…"
                <input class="unseen" type="file" multiple aria-label="Task file" data-testid="task-file" on:change=open />
            </label>
        </div>
    }
}
