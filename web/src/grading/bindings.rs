//! The bindings editor: the user says which meshes of an object are which parts of its task.

use std::sync::Arc;

use leptos::html;
use leptos::prelude::*;
use plumbline_report::model::{Model, Part};
use plumbline_report::object::{Bindings, BoundPart};
use plumbline_report::{Kind, Metrics, Report, to_json};

use super::inputs::Held;
use super::session::Session;
use crate::focus::Chosen;
use crate::host;

const FILE_NAME: &str = "bindings.json";

/// A part of the task and its items, each a list of the model's parts. With no list it is unbound; with an empty one,
/// absent.
#[derive(Clone)]
struct Draft {
    name: String,
    by_sight: bool,
    items: Option<Vec<Vec<usize>>>,
}

/// Where the user is in the editor, which a regrade does not change.
#[derive(Clone, Copy, Default)]
pub struct Editing {
    is_open: StoredValue<bool>,
    /// Whether the keyboard was in the editor that the next one replaces.
    has_focus: StoredValue<bool>,
    active: RwSignal<Option<(usize, usize)>>,
    by_piece: RwSignal<bool>,
}

impl Editing {
    pub fn reset(self) {
        self.is_open.set_value(false);
        self.active.set(None);
    }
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
        self.drafts.read().get(part)?.items.as_ref()?.get(item).cloned()
    }

    /// Puts a mesh into the active item, or takes it out. One mesh can be two parts, but not two items of one.
    fn toggle(self, piece: usize) {
        let (Some((part, item)), Some(members)) = (self.active.get_untracked(), untrack(|| self.members())) else {
            return;
        };
        let model = self.model.read_value();
        let selector = model.parts[piece].selector.as_str();
        let pieces: Vec<_> =
            selected(&model, if self.by_piece.get_untracked() { selector } else { mesh_of(selector) }).collect();
        let mut drafts = self.drafts.write();
        let Some(items) = &mut drafts[part].items else { return };
        for other in items.iter_mut() {
            other.retain(|own| pieces.binary_search(own).is_err());
        }
        if !members.contains(&piece) {
            items[item].extend(pieces);
        }
    }

    /// The active item's place once empty items are left out, as they are from the file.
    fn active_when_saved(self) -> Option<(usize, usize)> {
        let ((part, item), drafts) = (self.active.get_untracked()?, self.drafts.read_untracked());
        let items = drafts.get(part)?.items.as_ref()?;
        let before = items.iter().take(item).filter(|item| !item.is_empty()).count();
        (!items.get(item)?.is_empty()).then_some((part, before))
    }

    fn file(self, report: &Report) -> String {
        let model = self.model.read_value();
        let selectors = |item: &Vec<usize>| item.iter().map(|piece| model.parts[*piece].selector.clone()).collect();
        let entry = |Draft { name, items, .. }| {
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
    editing: Editing,
) -> impl IntoView {
    let Some(Metrics::Object(metrics)) = &report.metrics else { return None };
    let bound = Some(&metrics.bound_parts).filter(|bound| !bound.is_empty() && !model.parts.is_empty())?;
    let pieces = |item: &Vec<String>| item.iter().flat_map(|selector| selected(&model, selector)).collect();
    let draft = |BoundPart { name, items, by_sight, .. }: &BoundPart| Draft {
        name: name.clone(),
        by_sight: *by_sight,
        items: items.as_ref().map(|items| items.iter().map(pieces).collect()),
    };
    let editor = Editor {
        drafts: RwSignal::new(bound.iter().map(draft).collect()),
        model: StoredValue::new(model.clone()),
        active: editing.active,
        by_piece: editing.by_piece,
    };
    follow_clicks(editor, chosen);

    let found = bound.iter().filter(|part| part.items.as_ref().is_some_and(|items| !items.is_empty())).count();
    let found = format!("{found} of {} found", bound.len());
    let rows = (0..bound.len()).map(|part| row(editor, part)).collect_view();
    let report = StoredValue::new(report.clone());
    let file = move || editor.file(&report.read_value());
    let regrade = move |_| {
        let bindings = Held::loose(host::new_file(FILE_NAME, file().as_bytes()), Kind::Bindings);
        editor.active.set(editor.active_when_saved());
        editing.has_focus.set_value(true);
        session.change(None, |job| job.bindings = Some(bindings));
    };
    let button = NodeRef::<html::Button>::new();
    if std::mem::take(&mut *editing.has_focus.write_value()) {
        button.on_load(|button| drop(button.focus()));
    }
    let toggle = move |event: web_sys::Event| {
        let is_open = event_target::<web_sys::Element>(&event).has_attribute("open");
        editing.is_open.set_value(is_open);
        editor.active.update(|active| *active = active.filter(|_| is_open));
    };
    Some(view! {
        <details class="bindings" data-testid="bindings-editor" open=editing.is_open.get_value() on:toggle=toggle>
            <summary class="check">
                <span class="words"><strong>"Parts of the task"</strong></span>
                <span class="count">{found}</span>
            </summary>
            <p>"Choose an item of a part, then click meshes in the view to add or remove them. A mesh can be in several parts."</p>
            <ul>{rows}</ul>
            <MeshList editor />
            <div class="row">
                <button class="primary" node_ref=button on:click=regrade>"Regrade"</button>
                <button data-testid="download-bindings" on:click=move |_| host::save(FILE_NAME, &file())>"Download bindings"</button>
            </div>
        </details>
    })
}

/// While an item is active the view shows its meshes, and a click there changes them.
fn follow_clicks(editor: Editor, chosen: RwSignal<Chosen>) {
    Effect::new(move || match editor.members() {
        Some(members) => chosen.set(Chosen::Item(members)),
        None if matches!(*chosen.read_untracked(), Chosen::Item(_)) => chosen.set(Chosen::Nothing),
        None => {}
    });
    Effect::new(move || match (chosen.get(), editor.active.get_untracked()) {
        (Chosen::Parts(parts), Some(_)) => parts.indices.into_iter().for_each(|piece| editor.toggle(piece)),
        (Chosen::Nothing | Chosen::Finding(_), Some(_)) => editor.active.set(None),
        _ => {}
    });
}

fn row(editor: Editor, part: usize) -> impl IntoView {
    let Draft { name, by_sight, .. } = editor.drafts.read_untracked()[part].clone();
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
            <span><strong>{name.clone()}</strong>{by_sight.then(|| view! { " "<small>"by sight"</small> })}</span>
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
    let listed = Memo::new(move |_| {
        let (model, by_piece) = (editor.model.read_value(), editor.by_piece.get());
        let mut pieces: Vec<_> = (0..model.parts.len()).collect();
        pieces.dedup_by_key(|piece| (by_piece.then_some(*piece), mesh_of(&model.parts[*piece].selector)));
        pieces
    });
    let (menu, members) = (NodeRef::<html::Select>::new(), Memo::new(move |_| editor.members().unwrap_or_default()));
    let option = move |piece: usize| {
        let text = move || {
            let Part { name, selector, .. } = &editor.model.read_value().parts[piece];
            format!("{}{name} ({selector})", if members.read().contains(&piece) { "✓ " } else { "" })
        };
        view! { <option value=piece.to_string()>{text}</option> }
    };
    // The menu alone knows which mesh it shows.
    let toggle =
        move |_| menu.get().and_then(|menu| menu.value().parse().ok()).into_iter().for_each(|it| editor.toggle(it));
    view! {
        <div class="row" hidden=move || editor.active.get().is_none()>
            <select node_ref=menu aria-label="Mesh"><For each=move || listed.get() key=|piece| *piece children=option /></select>
            <button on:click=toggle>"Add or remove"</button>
            <label>
                <input type="checkbox" prop:checked=editor.by_piece
                    on:change=move |event| editor.by_piece.set(event_target_checked(&event)) />
                " Single pieces"
            </label>
        </div>
    }
}
