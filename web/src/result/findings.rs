//! The checks, each folded over its findings.

use std::collections::BTreeSet;
use std::sync::Arc;

use leptos::html;
use leptos::prelude::*;
use plumbline_report::number::{counted, grouped};
use plumbline_report::{Cause, Finding, Report, Severity, Side};
use web_sys::Element;

use crate::focus::{Chosen, Filter, Focus, Namesakes};
use crate::wording::{prose, tone};

/// How many findings a check shows at first, and how many more each request adds.
const FIRST_PAGE: usize = 5;
const NEXT_PAGE: usize = 100;
/// How many of the names of a finding's parts are listed.
const NAMED_PARTS: usize = 12;

/// A check and those of its findings that follow from no other, as indices into the report's.
struct Group {
    id: String,
    tone: &'static str,
    summary: String,
    findings: Vec<usize>,
}

/// The groups, worst first.
fn groups(report: &Report) -> Vec<Group> {
    let group =
        |id: &str, tone, summary: &str| Group { id: id.into(), tone, summary: summary.into(), findings: Vec::new() };
    let mut groups: Vec<_> =
        report.checks.iter().map(|check| group(&check.id, check.verdict.as_str(), &check.summary)).collect();
    for Cause { index, finding, .. } in report.causes() {
        let position = groups.iter().position(|group| group.id == finding.check).unwrap_or_else(|| {
            groups.push(group(&finding.check, tone(finding.severity), ""));
            groups.len() - 1
        });
        let group = &mut groups[position];
        group.findings.push(index);
        if group.tone == "pass" && finding.severity == Severity::Warning {
            group.tone = "warning";
        }
    }
    groups.sort_by_key(|group| ["fail", "unverified", "warning", "pass"].iter().position(|tone| *tone == group.tone));
    groups
}

/// What every row of the list needs.
#[derive(Clone, Copy)]
struct List {
    report: StoredValue<Arc<Report>>,
    chosen: RwSignal<Chosen>,
    filter: RwSignal<Filter>,
    admitted: Memo<BTreeSet<usize>>,
    /// The finding that is unfolded. It stays so while the user goes through its parts.
    open: Memo<Option<usize>>,
}

#[component]
pub fn Findings(report: Arc<Report>, focus: Focus) -> impl IntoView {
    let Focus { chosen, filter } = focus;
    let stored = StoredValue::new(report.clone());
    let admitted = Memo::new(move |_| filter.read().admitted(&stored.read_value()));
    let open = Memo::new(move |before: Option<&Option<usize>>| match *chosen.read() {
        Chosen::Finding(index) => Some(index),
        Chosen::Parts(_) => before.copied().flatten(),
        Chosen::Nothing | Chosen::Item(_) => None,
    });
    let list = List { report: stored, chosen, filter, admitted, open };
    // A part keeps narrowing the list while the user goes through its findings.
    Effect::new(move || match chosen.get() {
        Chosen::Nothing | Chosen::Item(_) => filter.write().parts = None,
        Chosen::Parts(parts) => filter.set(Filter { words: String::new(), parts: Some(parts) }),
        Chosen::Finding(index) if !admitted.read_untracked().contains(&index) => {
            filter.set(Filter::default());
        }
        Chosen::Finding(_) => {}
    });
    let narrowed = move || {
        let filter = filter.get();
        let count = admitted.read().len();
        (filter != Filter::default()).then(|| view! {
            <p class="narrowed" data-testid="narrowed">
                <span>{counted(count, "finding")}{filter.parts.map(|Namesakes { name, .. }| view! { " for "<strong>{prose(&name)}</strong> })}</span>
                <button class="link" on:click=move |_| focus.clear()>"Show all"</button>
            </p>
        })
    };
    view! {
        <section class="findings" aria-labelledby="findings-title">
            <header>
                <h3 id="findings-title">"Findings "<span class="count">{grouped(report.causes().len() as f64, 0)}</span></h3>
                <input type="search" placeholder="Filter" aria-label="Filter the findings" hidden=report.findings.is_empty()
                    prop:value=move || filter.read().words.clone()
                    on:input=move |event| filter.write().words = event_target_value(&event) />
            </header>
            {narrowed}
            <div class="checks" role="group" aria-label="Checks" tabindex="0">
                {report.notes.iter().map(|note| view! { <p class="note">{prose(note)}</p> }).collect_view()}
                {groups(&report).into_iter().map(|group| check(list, group)).collect_view()}
            </div>
        </section>
    }
}

fn check(list: List, Group { id, tone, summary, findings }: Group) -> AnyView {
    let is_repeated =
        findings.first().is_some_and(|first| list.report.read_value().findings[*first].message == summary);
    let heading = view! {
        <span class=format!("mark {tone}") role="img" aria-label=tone></span>
        <span class="words"><strong>{id}</strong><span hidden=is_repeated>{prose(&summary)}</span></span>
    };
    if findings.is_empty() {
        return view! { <div class="check" hidden=move || *list.filter.read() != Filter::default()>{heading}</div> }
            .into_any();
    }
    let admitted = Memo::new(move |_| {
        let admitted = list.admitted.read();
        findings.iter().copied().filter(|index| admitted.contains(index)).collect::<Vec<_>>()
    });
    let page = RwSignal::new(FIRST_PAGE);
    // A finding chosen on the model is listed even when it is past the page.
    let shown = Memo::new(move |_| {
        let (admitted, page) = (admitted.read(), page.get());
        let chosen = admitted.iter().skip(page).find(|index| list.open.get() == Some(**index));
        admitted.iter().take(page).chain(chosen).copied().collect::<Vec<_>>()
    });
    let left_out = move || admitted.read().len().saturating_sub(page.get());
    // The button may go, so the keyboard moves on to the first finding that it adds.
    let first_added = StoredValue::new(None);
    let show_more = move |_| {
        first_added.set_value(admitted.read().get(page.get()).copied());
        *page.write() += NEXT_PAGE;
    };
    let row = move |index| finding(list, index, first_added.get_value() == Some(index));
    view! {
        <details open hidden=move || admitted.read().is_empty()>
            <summary class="check">{heading}<span class="count">{move || admitted.read().len()}</span></summary>
            <ul><For each=move || shown.get() key=|index| *index children=row /></ul>
            <button class="link more" hidden=move || left_out() == 0 on:click=show_more>
                {move || format!("Show {} more", left_out().min(NEXT_PAGE))}
            </button>
        </details>
    }
    .into_any()
}

fn finding(list: List, index: usize, takes_focus: bool) -> impl IntoView {
    let finding = list.report.read_value().findings[index].clone();
    let (message, tone) = (prose(&finding.message), tone(finding.severity));
    let is_chosen = Memo::new(move |_| *list.chosen.read() == Chosen::Finding(index));
    let toggle = move |_| list.chosen.set(if is_chosen.get() { Chosen::Nothing } else { Chosen::Finding(index) });
    let is_open = Memo::new(move |_| list.open.get() == Some(index));
    let (item, button) = (NodeRef::<html::Li>::new(), NodeRef::<html::Button>::new());
    if takes_focus {
        button.on_load(|button| drop(button.focus()));
    }
    Effect::new(move || {
        if let (true, Some(item)) = (is_chosen.get(), item.get()) {
            reveal(&item);
        }
    });
    view! {
        <li node_ref=item class=format!("finding {tone}") class:chosen=is_open>
            <button node_ref=button data-testid="finding" aria-expanded=move || is_open.get().to_string() on:click=toggle>{message}</button>
            {move || is_open.get().then(|| detail(list, index, &finding))}
        </li>
    }
}

/// Unfolds the list and scrolls it, but not the page, to a finding.
fn reveal(item: &Element) -> Option<()> {
    item.closest("details").ok()??.set_attribute("open", "").ok()?;
    let list = item.closest(".checks").ok()??;
    let (inner, outer) = (item.get_bounding_client_rect(), list.get_bounding_client_rect());
    list.scroll_by_with_x_and_y(0.0, (inner.bottom() - outer.bottom()).max(0.0).min(inner.top() - outer.top()));
    Some(())
}

fn detail(list: List, index: usize, finding: &Finding) -> impl IntoView + use<> {
    let report = list.report.get_value();
    let consequences = report.causes().iter().find(|cause| cause.index == index).and_then(Cause::consequences);
    let names = by_name(finding);
    let unnamed = names.len().saturating_sub(NAMED_PARTS);
    view! {
        <div class="detail" data-testid="finding-detail">
            {finding.measurement().map(|text| view! { <p class="measured">{text}</p> })}
            {finding.help.as_deref().map(prose).map(|help| view! { <p>{help}</p> })}
            {consequences.map(|line| view! { <p>{line}</p> })}
            <div class="chips">
                {names.into_iter().take(NAMED_PARTS).map(|parts| chip(list, index, parts)).collect_view()}
                {(unnamed > 0).then(|| format!("and {unnamed} more"))}
            </div>
        </div>
    }
}

/// A finding's parts, with those of one name together.
fn by_name(finding: &Finding) -> Vec<Namesakes> {
    let mut names: Vec<Namesakes> = Vec::new();
    for part in &finding.parts {
        match names.iter_mut().find(|known| known.side == part.side && known.name == part.name) {
            Some(known) => known.indices.push(part.index),
            None => names.push(Namesakes { name: part.name.clone(), side: part.side, indices: vec![part.index] }),
        }
    }
    names
}

/// A button that turns from a finding to some of its parts, and back.
fn chip(list: List, finding: usize, parts: Namesakes) -> impl IntoView {
    let count = (parts.indices.len() > 1).then(|| format!(" × {}", parts.indices.len()));
    let side = (parts.side == Side::Reference).then_some(" (reference)");
    let (name, own) = (prose(&parts.name), StoredValue::new(Chosen::Parts(parts)));
    let is_chosen = move || *list.chosen.read() == *own.read_value();
    let toggle = move |_| list.chosen.set(if is_chosen() { Chosen::Finding(finding) } else { own.get_value() });
    view! { <button class="chip" aria-pressed=move || is_chosen().to_string() on:click=toggle>{name}{count}{side}</button> }
}
