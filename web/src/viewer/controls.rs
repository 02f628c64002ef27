//! The buttons and sliders on the view, and its caption.

use leptos::prelude::*;
use plumbline_report::Lane;
use plumbline_report::house::Storey;

use super::camera::Angles;
use super::look::{Colouring, Key, Look};
use super::section::Section;
use super::view::View;
use crate::focus::Chosen;
use crate::wording::{prose, tone};

const VIEWS: [(&str, Angles); 4] =
    [("3D", Angles::CORNER), ("Front", Angles::FRONT), ("Side", Angles::SIDE), ("Top", Angles::TOP)];

const COLOURINGS: [(&str, Colouring); 3] =
    [("By status", Colouring::Status), ("By error", Colouring::Error), ("As authored", Colouring::Authored)];

#[component]
pub fn Views(view: View) -> impl IntoView {
    let is_house = view.layout.read_value().report.lane == Lane::House;
    let named = |(name, angles)| view! { <button on:click=move |_| view.fly(view.overview(angles))>{name}</button> };
    view! {
        <div class="views joined" role="group" aria-label="Views">
            {VIEWS.map(named)}
            {is_house.then(|| view! { <button on:click=move |_| view.show_plan()>"Plan"</button> })}
            <button on:click=move |_| view.fit()>"Fit"</button>
        </div>
    }
}

/// The open storey, the chosen finding's measurement, and the legend. They stand under the picture, to hide none of it.
#[component]
pub fn Caption(view: View) -> impl IntoView {
    let storey = move || {
        let name = name_of(view.layout.read_value().model.storeys.get(view.section.get()?.storey?)?);
        Some(view! { <strong data-testid="storey">{name}</strong> })
    };
    let measurement = move || {
        let Chosen::Finding(index) = view.focus.chosen.get() else { return None };
        let layout = view.layout.read_value();
        let finding = &layout.report.findings[index];
        let text = finding.measurement().map_or(finding.check.clone(), |size| format!("{}: {size}", finding.check));
        Some(view! { <strong class=tone(finding.severity) data-testid="callout">{text}</strong> })
    };
    let key = |(name, colour): Key| {
        let colour = colour.map(|[red, green, blue]| format!("rgb({red} {green} {blue})"));
        view! { <li><span class="swatch" style:background=colour></span>{prose(&name)}</li> }
    };
    let legend = move || view.look.get().legend(&view.layout.read_value(), &view.focus.chosen.read());
    view! {
        <div class="caption">
            {storey}
            {measurement}
            <ul class="legend" aria-label="Colours">{move || legend().into_iter().map(key).collect_view()}</ul>
        </div>
    }
}

#[component]
pub fn Tools(view: View) -> impl IntoView {
    let layout = view.layout.read_value();
    let has_errors = layout.model.parts.iter().any(|part| part.error.is_some());
    let colourings = COLOURINGS.into_iter().filter(|(_, colouring)| has_errors || *colouring != Colouring::Error);
    let colouring =
        |(name, colouring)| view! { <option selected=view.look.get_untracked().colouring == colouring>{name}</option> };
    let recolour = move |event| {
        if let Some((_, colouring)) = COLOURINGS.into_iter().find(|(name, _)| *name == event_target_value(&event)) {
            view.look.write().colouring = colouring;
        }
    };
    let toggle = move |name: &'static str, flag: fn(&mut Look) -> &mut bool, needs_choice: bool| {
        let flip = move |_| view.look.update(|look| *flag(look) ^= true);
        view! {
            <button aria-pressed=move || flag(&mut view.look.get()).to_string() on:click=flip
                disabled=move || needs_choice && *view.focus.chosen.read() == Chosen::Nothing>{name}</button>
        }
    };
    view! {
        <div class="tools">
            {(!layout.model.storeys.is_empty()).then(|| view! { <StoreyPicker view /> })}
            <select aria-label="Colour the parts" on:change=recolour>{colourings.map(colouring).collect_view()}</select>
            {layout.has_reference().then(|| toggle("Reference", |look| &mut look.ghost, false))}
            {toggle("Isolate", |look| &mut look.isolate, true)}
            <label>
                "Explode"
                <input type="range" min="0" max="1.5" step="0.01" prop:value=move || view.look.get().explode
                    on:input=move |event| view.look.write().explode = number(&event) on:change=move |_| view.fit() />
            </label>
            <SectionTools view />
        </div>
    }
}

/// Its own name, without the kind that a message puts before it.
fn name_of(storey: &Storey) -> String {
    storey.name.split('`').nth(1).unwrap_or(&storey.name).to_owned()
}

fn number(event: &web_sys::Event) -> f32 {
    event_target_value(event).parse().unwrap_or_default()
}

/// The option of a menu that stands for an index, or for none.
fn option(name: String, value: Option<usize>, chosen: Memo<Option<usize>>) -> impl IntoView {
    let index = value.map(|index| index.to_string()).unwrap_or_default();
    view! { <option value=index prop:selected=move || chosen.get() == value>{name}</option> }
}

#[component]
fn StoreyPicker(view: View) -> impl IntoView {
    let open = Memo::new(move |_| view.section.get()?.storey);
    let choose = move |event| {
        let storey = event_target_value(&event).parse().ok();
        view.section.set(storey.map(|storey| Section::of_storey(&view.layout.read_value(), storey)));
    };
    let layout = view.layout.read_value();
    let storeys = layout.model.storeys.iter().enumerate().map(|(index, it)| option(name_of(it), Some(index), open));
    view! {
        <select aria-label="Storey" on:change=choose>
            {option("Whole house".to_owned(), None, open)}
            {storeys.collect_view()}
        </select>
    }
}

#[component]
fn SectionTools(view: View) -> impl IntoView {
    let axis = Memo::new(move |_| view.section.get().filter(|section| section.storey.is_none()).map(|it| it.axis));
    let cut = move |event| match event_target_value(&event).parse() {
        Ok(axis) => view.cut(axis),
        Err(_) => view.section.set(None),
    };
    // The slider runs over what is drawn, so that it is as fine on an isolated screw as on the whole.
    let span = Memo::new(move |_| axis.get().map_or([0.0, 1.0], |axis| view.shown_bounds().map(|corner| corner[axis])));
    let share = move || {
        let [from, to] = span.get();
        view.section.get().map_or(0.5, |section| (section.at - from) / (to - from))
    };
    let slide = move |event| {
        let [from, to] = span.get();
        view.section.update(|section| section.iter_mut().for_each(|it| it.at = from + (to - from) * number(&event)));
    };
    let flip = move |_| view.section.update(|section| section.iter_mut().for_each(|it| it.side *= -1.0));
    let planes = [("No section", None), ("Section X", Some(0)), ("Section Y", Some(1)), ("Section Z", Some(2))];
    view! {
        <div>
            <select aria-label="Section plane" on:change=cut>
                {planes.map(|(name, value)| option(name.to_owned(), value, axis))}
            </select>
            <input type="range" min="0" max="1" step="0.002" aria-label="Place of the section"
                hidden=move || axis.get().is_none() prop:value=share on:input=slide />
            <button title="Keep the other side" hidden=move || axis.get().is_none() on:click=flip>"Flip"</button>
        </div>
    }
}
