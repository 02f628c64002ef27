//! The buttons and sliders on the view, and its legend.

use leptos::prelude::*;
use plumbline_report::Lane;

use super::camera::Angles;
use super::look::{Colouring, Look};
use super::view::{Section, View};
use crate::result::Chosen;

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

#[component]
pub fn Legend(view: View) -> impl IntoView {
    let entry = |(name, [red, green, blue]): (String, [u8; 3])| {
        view! { <li><span style:background=format!("rgb({red} {green} {blue})")></span>{name}</li> }
    };
    let entries = move || view.look.get().legend(&view.layout.read_value()).into_iter().map(entry).collect_view();
    view! { <ul class="legend" aria-label="Colours">{entries}</ul> }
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
                disabled=move || needs_choice && *view.chosen.read() == Chosen::Nothing>{name}</button>
        }
    };
    let number = |event| event_target_value(&event).parse::<f32>().unwrap_or_default();
    let axis = move || view.section.get().map(|section| section.axis);
    let cut =
        move |event| view.section.set(event_target_value(&event).parse().ok().map(|axis| Section { axis, share: 0.5 }));
    let plane = |(name, value): (&'static str, Option<usize>)| {
        view! { <option value=value.map(|axis| axis.to_string()) prop:selected=move || axis() == value>{name}</option> }
    };
    view! {
        <div class="tools">
            <select aria-label="Colour the parts" on:change=recolour>{colourings.map(colouring).collect_view()}</select>
            {layout.has_reference().then(|| toggle("Reference", |look| &mut look.ghost, false))}
            {toggle("Isolate", |look| &mut look.isolate, true)}
            <label>
                "Explode"
                <input type="range" min="0" max="1.5" step="0.01" value="0"
                    on:input=move |event| view.look.write().explode = number(event) on:change=move |_| view.fit() />
            </label>
            <div>
                <select aria-label="Section plane" on:change=cut>
                    {[("No section", None), ("Section X", Some(0)), ("Section Y", Some(1)), ("Section Z", Some(2))].map(plane)}
                </select>
                <input type="range" min="0" max="1" step="0.002" aria-label="Place of the section" hidden=move || axis().is_none()
                    prop:value=move || view.section.get().map_or(0.5, |section| section.share)
                    on:input=move |event| view.section.set(axis().map(|axis| Section { axis, share: number(event) })) />
            </div>
        </div>
    }
}
