//! Turns the mouse, fingers and keys into moves of the camera.

use leptos::prelude::*;
use web_sys::{Element, KeyboardEvent, MouseEvent, PointerEvent, WheelEvent};

use super::camera::Vec2;
use super::view::View;
use crate::focus::Chosen;

/// A press that travels fewer pixels than this is a click.
const CLICK_TRAVEL: f32 = 5.0;
const KEY_STEP: f32 = 24.0;

/// The pointers that are down.
#[derive(Default)]
pub struct Gesture {
    pointers: Vec<(i32, Vec2)>,
    travel: f32,
}

fn position(event: &MouseEvent) -> Vec2 {
    Vec2::new(event.offset_x() as f32, event.offset_y() as f32)
}

impl Gesture {
    pub fn press(&mut self, event: &PointerEvent) {
        // Without the capture a drag merely ends at the canvas's edge.
        let _ = event_target::<Element>(event).set_pointer_capture(event.pointer_id());
        self.travel = if self.pointers.is_empty() && event.button() == 0 { 0.0 } else { CLICK_TRAVEL };
        self.pointers.push((event.pointer_id(), position(event)));
    }

    /// One pointer orbits, or pans with Shift or another button. Two pan and zoom.
    pub fn drag(&mut self, event: &PointerEvent, view: View) {
        let Some(moved) = self.pointers.iter().position(|(id, _)| *id == event.pointer_id()) else { return };
        let to = position(event);
        let from = std::mem::replace(&mut self.pointers[moved].1, to);
        self.travel += (to - from).norm();
        let other = self.pointers.iter().find(|(id, _)| *id != event.pointer_id());
        view.steer(|camera, size| match other {
            Some((_, still)) => {
                camera.pan((to - from) / 2.0, size);
                camera.zoom((to - still).norm().max(1.0) / (from - still).norm().max(1.0), (to + still) / 2.0, size);
            }
            None if event.shift_key() || event.buttons() != 1 => camera.pan(to - from, size),
            None => camera.orbit(to - from),
        });
    }

    /// Where the user clicked, if this ends a click.
    pub fn release(&mut self, event: &PointerEvent) -> Option<Vec2> {
        let pressed = self.pointers.iter().position(|(id, _)| *id == event.pointer_id())?;
        self.pointers.remove(pressed);
        (self.travel < CLICK_TRAVEL).then(|| position(event))
    }
}

pub fn wheel(event: &WheelEvent, view: View) {
    event.prevent_default();
    let pixels = event.delta_y() * if event.delta_mode() == WheelEvent::DOM_DELTA_PIXEL { 1.0 } else { 30.0 };
    view.steer(|camera, size| camera.zoom((-pixels as f32 / 500.0).exp(), position(event), size));
}

pub fn key(event: &KeyboardEvent, view: View) {
    if event.ctrl_key() || event.meta_key() || event.alt_key() {
        return;
    }
    let arrow = |x: f32, y: f32| {
        let drag = Vec2::new(x, y) * KEY_STEP;
        view.steer(|camera, size| if event.shift_key() { camera.pan(drag, size) } else { camera.orbit(drag) });
    };
    let zoom = |factor| view.steer(|camera, size| camera.zoom(factor, size / 2.0, size));
    match event.key().as_str() {
        "ArrowLeft" => arrow(-1.0, 0.0),
        "ArrowRight" => arrow(1.0, 0.0),
        "ArrowUp" => arrow(0.0, -1.0),
        "ArrowDown" => arrow(0.0, 1.0),
        "+" | "=" => zoom(1.25),
        "-" => zoom(0.8),
        "f" | "F" => view.fit(),
        "Escape" => view.focus.chosen.set(Chosen::Nothing),
        _ => return,
    }
    event.prevent_default();
}
