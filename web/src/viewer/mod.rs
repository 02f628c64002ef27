//! The 3D view of a report. It needs only the report, its geometry and a signal of what is chosen.

mod camera;
mod coats;
mod controls;
mod gestures;
mod layout;
mod look;
mod markers;
mod painter;
mod view;

use std::sync::Arc;

use leptos::prelude::*;
use leptos::{ev, html};
use plumbline_report::Report;
use plumbline_report::model::Model;
use wasm_bindgen::prelude::*;
use web_sys::{HtmlCanvasElement, ResizeObserver};

use crate::result::Chosen;
use camera::{Angles, Vec2};
use controls::{Legend, Tools, Views};
use gestures::Gesture;
use layout::Layout;
use markers::Markers;
use painter::Painter;
use view::View;

const HELP: &str = "The model. Arrow keys turn it, and with Shift move it. Plus and minus zoom, and F fits it.";

type SharedPainter = RwSignal<Option<Painter>, LocalStorage>;

#[component]
pub fn Viewer(report: Arc<Report>, model: Arc<Model>, chosen: RwSignal<Chosen>) -> impl IntoView {
    let view = View::new(Layout::new(report, model), chosen);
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
            follow_size(&canvas, view);
        }
    });
    keep_drawn(view, painter);
    // A finding that was chosen before the first picture is flown to as well.
    let sized = Memo::new(move |_| view.size.get().min() > 0.0);
    Effect::new(move || {
        if let (true, Chosen::Finding(index)) = (sized.get(), chosen.get()) {
            view.show_finding(index);
        }
    });

    let gesture = StoredValue::new(Gesture::default());
    let release = move |event: ev::PointerEvent| {
        let click = gesture.write_value().release(&event);
        if let Some(at) = click {
            chosen.set(chosen_at(view, painter, at).unwrap_or_default());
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
                <Markers view />
                <Views view />
                <Legend view />
            </div>
            <Tools view />
        </div>
    }
}

fn chosen_at(view: View, painter: SharedPainter, at: Vec2) -> Option<Chosen> {
    if let Some(finding) = markers::finding_at(view, at) {
        return Some(Chosen::Finding(finding));
    }
    let picked = painter.read_untracked().as_ref()?.pick(&view.frame(), at)?;
    let layout = view.layout.read_value();
    let part = layout.model.parts.get(picked)?;
    Some(Chosen::Part { side: part.side, index: part.index, name: part.name.clone() })
}

/// Tracks the canvas's size, and fits the model to the first.
fn follow_size(canvas: &HtmlCanvasElement, view: View) {
    let measured = canvas.clone();
    let measure = Closure::<dyn Fn()>::new(move || {
        let size = Vec2::new(measured.client_width() as f32, measured.client_height() as f32);
        if size.min() > 0.0 && view.size.try_update(|old| std::mem::replace(old, size)) == Some(Vec2::zeros()) {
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
        let paints = look.paints(&layout, &view.chosen.read());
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
