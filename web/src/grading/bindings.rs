//! The bindings editor: the user says which meshes of an object are which parts of its task.

use std::sync::Arc;

use leptos::prelude::*;
use plumbline_report::model::Model;
use plumbline_report::object::{Bindings, BoundPart};
use plumbline_report::{Metrics, Report, to_json};

use super::session::Session;
use crate::host;
use crate::result::Chosen;

const FILE_NAME: &str = "bindings.json";

/// A part of the task and its items, each a list of the model's parts. With no list it is unbound; with an empty one,
/// absent.
#[derive(Clone)]
struct Draft {
    name: String,
    items: Option<Vec<Vec<usize>>>,
}

#[derive(Clone, Copy)]
struct Editor {
    model: StoredValue<Arc<Model>>,
    drafts: RwSignal<Vec<Draft>>,
    /// The part, and the item of it, that clicks add to.
    active: RwSignal<Option<(usize, usize)>>,
    /// Whether a click takes one connected piece of a mesh, and not all of it.
    by_piece: RwSignal<bool>,
}

/// The model's parts that a selector names: itself and all beneath it.
fn selected<'a>(model: &'a Model, selector: &'a str) -> impl Iterator<Item = usize> + 'a {
    let is_within = move |own: &str| {
        own.strip_prefix(selector).is_some_and(|rest| rest.is_empty() || rest.starts_with(['/', '#', '.']))
    };
    (0..model.parts.len()).filter(move |part| is_within(&model.parts[*part].selector))
}

fn mesh_of(selector: &str) -> &str {
    selector.split('.').next().unwrap_or(selector)
}

impl Editor {
    fn members(self) -> Option<Vec<usize>> {
        let (part, item) = self.active.get()?;
        self.drafts.read()[part].items.as_ref()?.get(item).cloned()
    }

    /// Moves a mesh into the active item from wherever it was, or out of it if it was there.
    fn toggle(self, piece: usize) {
        let (Some((part, item)), Some(members)) = (self.active.get_untracked(), untrack(|| self.members())) else {
            return;
        };
        let model = self.model.read_value();
        let selector = model.parts[piece].selector.as_str();
        let pieces: Vec<_> =
            selected(&model, if self.by_piece.get_untracked() { selector } else { mesh_of(selector) }).collect();
        self.drafts.update(|drafts| {
            for other in drafts.iter_mut().flat_map(|draft| draft.items.iter_mut().flatten()) {
                other.retain(|own| pieces.binary_search(own).is_err());
            }
            if let Some(items) = drafts[part].items.as_mut().filter(|_| !members.contains(&piece)) {
                items[item].extend(pieces);
            }
        });
    }

    fn file(self, report: &Report) -> String {
        let model = self.model.read_value();
        let selectors = |item: &Vec<usize>| item.iter().map(|piece| model.parts[*piece].selector.clone()).collect();
        let entry = |Draft { name, items }| {
            let items: Vec<Vec<usize>> = items?;
            let filled: Vec<_> = items.iter().filter(|item| !item.is_empty()).map(selectors).collect();
            // Only the user's word makes a part absent: emptying its items leaves it unbound.
            (items.is_empty() || !filled.is_empty()).then_some((name, filled))
        };
        to_json(&Bindings {
            asset_sha256: report.inputs.submission.sha256.clone(),
            task_sha256: report.inputs.task.as_ref().map(|task| task.sha256.clone()).unwrap_or_default(),
            made_by: "the site's bindings editor".to_owned(),
            parts: self.drafts.get_untracked().into_iter().filter_map(entry).collect(),
        })
    }
}

/// Nothing, unless the report is of an object whose task names parts.
#[component]
pub fn BindingsEditor(
    session: Session,
    report: Arc<Report>,
    model: Arc<Model>,
    chosen: RwSignal<Chosen>,
) -> impl IntoView {
    let Some(Metrics::Object(metrics)) = &report.metrics else { return None };
    let bound = Some(&metrics.bound_parts).filter(|bound| !bound.is_empty() && !model.parts.is_empty())?;
    let pieces = |item: &Vec<String>| item.iter().flat_map(|selector| selected(&model, selector)).collect();
    let draft = |BoundPart { name, items, .. }: &BoundPart| Draft {
        name: name.clone(),
        items: items.as_ref().map(|items| items.iter().map(pieces).collect()),
    };
    let editor = Editor {
        drafts: RwSignal::new(bound.iter().map(draft).collect()),
        model: StoredValue::new(model.clone()),
        active: RwSignal::new(None),
        by_piece: RwSignal::new(false),
    };
    follow_clicks(editor, chosen);

    let found = format!("{} of {} found", bound.iter().filter(|part| part.items.is_some()).count(), bound.len());
    let rows = (0..bound.len()).map(|part| row(editor, part)).collect_view();
    let report = StoredValue::new(report.clone());
    let file = move || editor.file(&report.read_value());
    let regrade = move |_| {
        let bindings = host::new_file(FILE_NAME, file().as_bytes());
        session.change(|inputs| inputs.bindings = Some(bindings));
    };
    Some(view! {
        <details class="bindings" data-testid="bindings-editor">
            <summary class="check" on:click=move |_| editor.active.set(None)>
                <span class="words"><strong>"Parts of the task"</strong></span>
                <span class="count">{found}</span>
            </summary>
            <p>"Choose an item of a part, then click meshes in the view to add or remove them."</p>
            <ul>{rows}</ul>
            <MeshList editor />
            <div class="row">
                <button class="primary" on:click=regrade>"Regrade"</button>
                <button data-testid="download-bindings" on:click=move |_| host::save(FILE_NAME, &file())>"Download bindings"</button>
            </div>
        </details>
    })
}

/// While an item is active the view shows its meshes, and a click there changes them.
fn follow_clicks(editor: Editor, chosen: RwSignal<Chosen>) {
    Effect::new(move || match editor.members() {
        Some(members) => chosen.set(Chosen::Group(members)),
        None if matches!(*chosen.read_untracked(), Chosen::Group(_)) => chosen.set(Chosen::Nothing),
        None => {}
    });
    Effect::new(move || match (chosen.get(), editor.active.get_untracked()) {
        (Chosen::Part { index, .. }, Some(_)) => editor.toggle(index),
        (Chosen::Nothing | Chosen::Finding(_), Some(_)) => editor.active.set(None),
        _ => {}
    });
}

fn row(editor: Editor, part: usize) -> impl IntoView {
    let name = editor.drafts.read_untracked()[part].name.clone();
    let count = Memo::new(move |_| editor.drafts.read()[part].items.as_ref().map(Vec::len));
    let item = move |item: usize| {
        let is_active = move || editor.active.get() == Some((part, item));
        view! {
            <button class="chip" aria-pressed=move || is_active().to_string()
                on:click=move |_| editor.active.set((!is_active()).then_some((part, item)))>{format!("Item {}", item + 1)}</button>
        }
    };
    let add = move |_| {
        editor.active.set(Some((part, count.get().unwrap_or(0))));
        editor.drafts.write()[part].items.get_or_insert_default().push(Vec::new());
    };
    let is_absent = move || count.get() == Some(0);
    let toggle_absent = move |_| {
        let items = (!is_absent()).then(Vec::new);
        editor.active.set(None);
        editor.drafts.write()[part].items = items;
    };
    view! {
        <li>
            <strong>{name.clone()}</strong>
            <div class="chips" role="group" aria-label=name>
                {move || (0..count.get().unwrap_or(0)).map(item).collect_view()}
                <button class="chip" on:click=add>"+ Item"</button>
                <button class="chip" aria-pressed=move || is_absent().to_string() on:click=toggle_absent>"Absent"</button>
            </div>
        </li>
    }
}

/// Does what a click does, for the keyboard and for meshes that others hide.
#[component]
fn MeshList(editor: Editor) -> impl IntoView {
    let options = move || {
        let (model, members, by_piece) = (editor.model.read_value(), editor.members()?, editor.by_piece.get());
        let mut pieces: Vec<_> = model.parts.iter().enumerate().collect();
        pieces.dedup_by(|(_, a), (_, b)| !by_piece && mesh_of(&a.selector) == mesh_of(&b.selector));
        let option = |(index, part): (usize, &plumbline_report::model::Part)| {
            let text = format!("{}{} ({})", if members.contains(&index) { "✓ " } else { "" }, part.name, part.selector);
            view! { <option value=index.to_string()>{text}</option> }
        };
        Some(pieces.into_iter().map(option).collect_view())
    };
    let piece = RwSignal::new(0);
    view! {
        <div class="row" hidden=move || editor.active.get().is_none()>
            <select aria-label="Mesh" on:change=move |event| piece.set(event_target_value(&event).parse().unwrap_or(0))>{options}</select>
            <button on:click=move |_| editor.toggle(piece.get())>"Add or remove"</button>
            <label><input type="checkbox" on:change=move |event| editor.by_piece.set(event_target_checked(&event)) />" Single pieces"</label>
        </div>
    }
}
