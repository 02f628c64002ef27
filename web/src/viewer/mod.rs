//! The 3D view of a report. It needs only the report, its geometry and what the user is looking at.

mod camera;
mod coats;
mod controls;
mod framing;
mod gestures;
mod layout;
mod look;
mod markers;
mod painter;
mod rig;
mod section;
mod view;

use std::sync::Arc;

use leptos::prelude::*;
use leptos::{ev, html};
use plumbline_report::Report;
use plumbline_report::model::Model;
use wasm_bindgen::prelude::*;
use web_sys::{HtmlCanvasElement, ResizeObserver};

use crate::focus::{Chosen, Focus, Namesakes};
use camera::{Angles, Vec2};
use controls::{Caption, Tools, Views};
use gestures::Gesture;
use layout::Layout;
use markers::Markers;
use painter::Painter;
pub use rig::Rig;
use view::View;
pub use view::Viewpoint;

const HELP: &str = "The model. Arrow keys turn it, and with Shift move it. Plus and minus zoom, and F fits it.";

type SharedPainter = RwSignal<Option<Painter>, LocalStorage>;

#[component]
pub fn Viewer(
    report: Arc<Report>,
    model: Arc<Model>,
    #[prop(optional)] focus: Focus,
    /// Where to start, if not with the whole model. It is kept up to date.
    #[prop(optional)]
    viewpoint: StoredValue<Option<Viewpoint>>,
    /// A camera to share with other viewers. It then shows the model alone, with no markers or tools.
    #[prop(optional)]
    rig: Option<Rig>,
) -> impl IntoView {
    let earlier = viewpoint.get_value();
    let view = View::new(Layout::new(report, model), focus, earlier);
    if let Some(rig) = rig {
        rig.attach(view);
    }
    let (canvas, painter) = (NodeRef::<html::Canvas>::new(), RwSignal::new_local(None));
    let unavailable = RwSignal::new(false);
    let connect = move || {
        let connected = canvas.get_untracked().and_then(|canvas| Painter::new(canvas, &view.layout.read_value().model));
        unavailable.set(connected.is_none());
        painter.set(connected);
    };
    Effect::new(move || {
        if let Some(canvas) = canvas.get() {
            connect();
            follow_size(&canvas, view, earlier.is_none() && rig.is_none());
        }
    });
    keep_drawn(view, painter);
    let sized = Memo::new(move |_| view.size.get().min() > 0.0);
    Effect::new(move || viewpoint.set_value(sized.get().then(|| view.viewpoint()).or(earlier)));
    // A finding that was chosen before the first picture is flown to as well.
    Effect::new(move || {
        if let (true, Chosen::Finding(index), Some(canvas)) = (sized.get(), focus.chosen.get(), canvas.get()) {
            view.show_finding(index);
            bring_on_screen(&canvas);
        }
    });
    let isolated = Memo::new(move |_| view.look.get().isolate);
    Effect::watch(move || (focus.chosen.get(), isolated.get()), move |_, _, _| view.keep_chosen_in_section(), false);

    let gesture = StoredValue::new(Gesture::default());
    let release = move |event: ev::PointerEvent| {
        let click = gesture.write_value().release(&event);
        if let Some(at) = click.filter(|_| rig.is_none()) {
            choose_at(view, painter, at);
        }
    };
    view! {
        <p class="no-view" data-testid="no-webgl" hidden=move || !unavailable.get()>
            "The 3D view needs WebGL 2, which this browser does not offer now. The findings and scores are complete without it."
        </p>
        <div class="viewer" hidden=unavailable>
            <div class="picture">
                <canvas node_ref=canvas data-testid="viewer" tabindex="0" role="application" aria-label=HELP
                    on:pointerdown=move |event| gesture.write_value().press(&event)
                    on:pointermove=move |event| gesture.write_value().drag(&event, view)
                    on:pointerup=release
                    on:pointercancel=move |_| gesture.set_value(Gesture::default())
                    on:wheel=move |event| gestures::wheel(&event, view)
                    on:keydown=move |event| gestures::key(&event, view)
                    on:contextmenu=|event| event.prevent_default()
                    on:webglcontextlost=move |_: ev::Event| { unavailable.try_set(true); }
                ></canvas>
                {rig.is_none().then(|| view! { <Markers view /> <Views view /> })}
            </div>
            {rig.is_none().then(|| view! { <Caption view /> <Tools view /> })}
        </div>
    }
}

/// Chooses the finding or the part at a pixel. A click beside the model lets go of all but an item that is being edited.
fn choose_at(view: View, painter: SharedPainter, at: Vec2) {
    let part = || {
        let picked = painter.read_untracked().as_ref()?.pick(&view.frame(), at)?;
        let layout = view.layout.read_value();
        let part = layout.model.parts.get(picked)?;
        Some(Chosen::Parts(Namesakes { name: part.name.clone(), side: part.side, indices: vec![part.index] }))
    };
    let hit = markers::finding_at(view, at).map(Chosen::Finding).or_else(part);
    if hit.is_some() || !matches!(*view.focus.chosen.read_untracked(), Chosen::Item(_)) {
        view.focus.chosen.set(hit.unwrap_or_default());
    }
}

/// Scrolls the page to the top of the picture, unless all of it shows. On a phone the findings are below it.
fn bring_on_screen(canvas: &HtmlCanvasElement) {
    let place = canvas.get_bounding_client_rect();
    let height = window().inner_height().ok().and_then(|height| height.as_f64()).unwrap_or_default();
    if place.top() < 0.0 || place.bottom() > height {
        canvas.scroll_into_view();
    }
}

/// Tracks the canvas's size. With `fit`, the model is fitted to the first.
fn follow_size(canvas: &HtmlCanvasElement, view: View, fit: bool) {
    let measured = canvas.clone();
    let measure = Closure::<dyn Fn()>::new(move || {
        let size = Vec2::new(measured.client_width() as f32, measured.client_height() as f32);
        if size.min() > 0.0 && view.size.try_update(|old| std::mem::replace(old, size)) == Some(Vec2::zeros()) && fit {
            view.camera.set(view.overview(Angles::CORNER));
        }
    });
    let observer = ResizeObserver::new(measure.into_js_value().unchecked_ref()).unwrap_throw();
    observer.observe(canvas);
    let observer = StoredValue::new_local(observer);
    on_cleanup(move || observer.with_value(ResizeObserver::disconnect));
}

/// Redraws whenever something changes, at most once a frame.
fn keep_drawn(view: View, painter: SharedPainter) {
    let connected = Memo::new(move |_| painter.read().is_some());
    Effect::new(move || {
        let (layout, look) = (view.layout.read_value(), view.look.get());
        let paints = look.paints(&layout, &view.focus.chosen.read());
        if connected.get() {
            painter.update(|painter| {
                painter.iter_mut().for_each(|painter| painter.arrange(&layout, &paints, look.explode))
            });
        }
    });
    let next_frame = StoredValue::new(None);
    let draw = move || {
        if let Some(frame) = next_frame.try_update_value(Option::take).flatten()
            && let Some(painter) = &*painter.read_untracked()
        {
            painter.draw(&frame, window().device_pixel_ratio().clamp(2.0, 3.0) as f32);
        }
    };
    Effect::new(move || {
        painter.track();
        let frame = view.frame();
        if frame.size.min() > 0.0 && next_frame.write_value().replace(frame).is_none() {
            request_animation_frame(draw);
        }
    });
}
