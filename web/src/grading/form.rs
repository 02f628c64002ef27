//! One control for each input, showing what it holds.

use leptos::prelude::*;
use plumbline_report::Lane;
use plumbline_report::number::counted;
use web_sys::{Event, File, HtmlInputElement};

use super::catalogue::{Catalogue, lane_name};
use super::inputs::{Inputs, Task, kit_files};
use super::session::Session;
use crate::host;

/// Passes on the files of a file input, and empties it, so that choosing the same file again is a change too.
pub fn chosen_files(event: &Event, take: impl FnOnce(Vec<File>)) {
    let input: HtmlInputElement = event_target(event);
    let files = input.files().map(|list| host::files_of(&list)).unwrap_or_default();
    input.set_value("");
    if !files.is_empty() {
        take(files);
    }
}

/// An input that holds files.
#[derive(Clone, Copy)]
struct Role {
    id: &'static str,
    label: &'static str,
    hint: &'static str,
    multiple: bool,
    get: fn(&Inputs) -> &[File],
    set: fn(&mut Inputs, Vec<File>),
}

const SUBMISSION: Role = Role {
    id: "submission",
    label: "Submission",
    hint: "Choose a file",
    multiple: false,
    get: |inputs| inputs.submission.as_slice(),
    set: |inputs, mut files| (inputs.submission, inputs.bindings) = (files.pop(), None),
};

const REFERENCE: Role = Role {
    id: "reference",
    label: "Reference",
    hint: "Optional",
    multiple: false,
    get: |inputs| inputs.reference.as_slice(),
    set: |inputs, mut files| inputs.reference = files.pop(),
};

const KIT: Role = Role {
    id: "kit",
    label: "Kit of parts",
    hint: "Optional",
    multiple: true,
    get: |inputs| &inputs.kit,
    // A lone file is passed on whatever it is, so that the grader can say what is wrong with it.
    set: |inputs, files| inputs.kit = if files.len() > 1 { kit_files(files) } else { files },
};

const BINDINGS: Role = Role {
    id: "bindings",
    label: "Bindings",
    hint: "Optional",
    multiple: false,
    get: |inputs| inputs.bindings.as_slice(),
    set: |inputs, mut files| inputs.bindings = files.pop(),
};

#[component]
pub fn Slots(session: Session, catalogue: RwSignal<Catalogue>) -> impl IntoView {
    let swap = move |_| session.change(|inputs| std::mem::swap(&mut inputs.submission, &mut inputs.reference));
    view! {
        <div class="slots">
            <Slot session role=SUBMISSION />
            <button class="icon swap" aria-label="Swap the submission and the reference" title="Swap"
                hidden=move || session.inputs.read().reference.is_none() on:click=swap>"⇄"</button>
            <Slot session role=REFERENCE />
            <Slot session role=KIT />
            <Slot session role=BINDINGS />
            <TaskPicker session catalogue />
        </div>
    }
}

#[component]
fn Slot(session: Session, role: Role) -> impl IntoView {
    let held = Memo::new(move |_| match (role.get)(&session.inputs.read()) {
        [] => None,
        [file] => Some(file.name()),
        files => Some(counted(files.len(), "file")),
    });
    let idle = move || held.read().is_none() && role.id == BINDINGS.id && !session.inputs.read().is_object();
    let choose = move |event| chosen_files(&event, |files| session.supply(|inputs| (role.set)(inputs, files)));
    view! {
        <div class="slot" class:empty=move || held.read().is_none() hidden=idle>
            <label title=held>
                <small>{role.label}</small>
                <span>{move || held.get().unwrap_or_else(|| role.hint.to_owned())}</span>
                <input class="unseen" type="file" multiple=role.multiple data-testid=role.id on:change=choose />
            </label>
            <button class="icon" aria-label=format!("Remove: {}", role.label) hidden=move || held.read().is_none()
                on:click=move |_| session.change(|inputs| (role.set)(inputs, Vec::new()))>"×"</button>
        </div>
    }
}

#[component]
fn TaskPicker(session: Session, catalogue: RwSignal<Catalogue>) -> impl IntoView {
    let chosen = Memo::new(move |_| match &session.inputs.read().task {
        Some(Task::BuiltIn(name)) => (name.clone(), false),
        Some(Task::File(file)) => (file.name(), true),
        None => (String::new(), false),
    });
    let option = move |name: String, text: String, title: Option<String>| {
        let value = name.clone();
        view! { <option value=value title=title prop:selected=move || chosen.read().0 == name>{text}</option> }
    };
    let group = move |lane: Lane| {
        let tasks = catalogue.get().tasks.into_iter().filter(|task| task.lane == Some(lane));
        let options: Vec<_> = tasks.map(|task| option(task.name.clone(), task.name, task.title)).collect();
        (!options.is_empty()).then(|| view! { <optgroup label=lane_name(lane)>{options}</optgroup> })
    };
    let choose = move |event| {
        let name = event_target_value(&event);
        session.change(|inputs| {
            (inputs.task, inputs.bindings) = ((!name.is_empty()).then_some(Task::BuiltIn(name)), None)
        });
    };
    view! {
        <div class="slot" class:empty=move || chosen.read().0.is_empty()>
            <label>
                <small>"Task"</small>
                <select data-testid="task" on:change=choose>
                    {option(String::new(), "None".to_owned(), None)}
                    {move || Some(chosen.get()).filter(|(_, own)| *own).map(|(name, _)| option(name.clone(), name, None))}
                    {move || [Lane::Assembly, Lane::House, Lane::Object].map(group)}
                </select>
            </label>
        </div>
    }
}
