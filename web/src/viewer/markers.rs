//! A dot on the model for each finding. The chosen one has a ring, and a line to where its part belongs.

use std::collections::BTreeMap;

use leptos::prelude::*;

use super::camera::{Vec2, Vec3};
use super::framing::outline;
use super::section::{Section, storey_at};
use super::view::View;
use crate::focus::Chosen;
use crate::wording::tone;

/// More dots for one check would hide the model.
const DOTS_PER_CHECK: usize = 12;
/// A click this many pixels from a dot chooses it.
const DOT_REACH: f32 = 9.0;
/// In a plan, a chosen part is drawn at least this many pixels wide.
const LEAST_WIDTH: f32 = 22.0;

/// The findings that have a marker now, with their places.
fn marked(view: View) -> Vec<(usize, Vec3)> {
    let (layout, explode) = (view.layout.read_value(), view.look.get().explode);
    let placed = |finding: usize| Some((finding, layout.place(finding, explode)?));
    match *view.focus.chosen.read() {
        Chosen::Finding(finding) => return placed(finding).into_iter().collect(),
        Chosen::Item(_) => return Vec::new(),
        Chosen::Nothing | Chosen::Parts(_) => {}
    }
    let is_kept = |section: Section, place| match section.storey {
        Some(storey) => storey_at(&layout, place) == storey,
        None => !section.removes(place),
    };
    let (section, mut counts) = (view.section.get(), BTreeMap::new());
    let admitted = view.focus.filter.read().admitted(&layout.report).into_iter().filter_map(placed);
    let kept = admitted.filter(|(_, place)| section.is_none_or(|section| is_kept(section, *place)));
    kept.filter(|(finding, _)| {
        let count = counts.entry(&layout.report.findings[*finding].check).or_insert(0);
        *count += 1;
        *count <= DOTS_PER_CHECK
    })
    .collect()
}

fn pixel(view: View, place: Vec3) -> Vec2 {
    view.camera.get().project(place, view.size.get())
}

/// The finding whose marker is at a pixel.
pub fn finding_at(view: View, at: Vec2) -> Option<usize> {
    let distances = marked(view).into_iter().map(|(finding, place)| ((pixel(view, place) - at).norm(), finding));
    let near = distances.filter(|(distance, _)| *distance < DOT_REACH);
    near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, finding)| finding)
}

/// From above, a door or a window is a line. So a plan traces a chosen part with a pen that makes up for its width.
fn widened(view: View) -> Option<impl IntoView> {
    if !view.is_plan() {
        return None;
    }
    let (layout, look, chosen) = (view.layout.read_value(), view.look.get(), view.focus.chosen.get());
    let (camera, size) = (view.camera.get(), view.size.get());
    let trace = |part: usize| {
        let triangles = layout.triangles(part, look.explode);
        let (area, length) = outline(&triangles, &camera);
        let pen = Some(LEAST_WIDTH - area / length * camera.scale(size)).filter(|pen| *pen > 0.0)?;
        let mut path = String::new();
        for [a, b, c] in triangles.iter().map(|corners| corners.map(|corner| camera.project(corner, size))) {
            path += &format!("M {} {} L {} {} {} {} Z", a.x, a.y, b.x, b.y, c.x, c.y);
        }
        let [red, green, blue] = look.subject(&layout, &chosen, part).colour;
        Some(view! { <path class="widened" d=path color=format!("rgb({red} {green} {blue})") stroke-width=pen /> })
    };
    Some(layout.cast(&chosen).subjects.into_iter().filter_map(trace).collect_view())
}

#[component]
pub fn Markers(view: View) -> impl IntoView {
    let marker = move |(finding, place): (usize, Vec3)| {
        let tone = tone(view.layout.read_value().report.findings[finding].severity);
        let shape = if view.focus.chosen.get() == Chosen::Finding(finding) { "hollow" } else { "filled" };
        let offset = move || {
            let at = pixel(view, place);
            format!("{}px {}px", at.x, at.y)
        };
        view! { <div class=format!("marker {shape} {tone}") style:translate=offset></div> }
    };
    let way_home = Memo::new(move |_| {
        let (layout, explode) = (view.layout.read_value(), view.look.get().explode);
        let cast = layout.cast(&view.focus.chosen.read());
        let ends = layout.centre_of(&cast.subjects, explode).zip(layout.centre_of(&cast.places, explode));
        ends.filter(|_| cast.subjects.len() == cast.places.len())
    });
    let path = move || {
        let (from, to) = way_home.get().map(|(from, to)| (pixel(view, from), pixel(view, to)))?;
        Some(format!("M {} {} L {} {}", from.x, from.y, to.x, to.y))
    };
    view! {
        <div class="markers" aria-hidden="true">
            <svg>{move || widened(view)}<path class="way-home" d=path /></svg>
            {move || marked(view).into_iter().map(marker).collect_view()}
        </div>
    }
}
