//! The viewer's state, and the moves of its camera.

use leptos::prelude::*;
use plumbline_report::Lane;
use plumbline_report::drawing::PLAN_HEIGHT_MM;

use super::camera::{Angles, Camera, Vec2, Vec3};
use super::layout::Layout;
use super::look::{Colouring, Look, Paint};
use super::painter::Frame;
use crate::result::Chosen;

const FLIGHT_MS: f64 = 380.0;
/// A cutting plane: its axis, and its place as a share of the model's extent.
#[derive(Clone, Copy, PartialEq)]
pub struct Section {
    pub axis: usize,
    pub share: f32,
}

#[derive(Clone, Copy)]
pub struct View {
    pub layout: StoredValue<Layout>,
    pub chosen: RwSignal<Chosen>,
    pub look: RwSignal<Look>,
    pub section: RwSignal<Option<Section>>,
    pub camera: RwSignal<Camera>,
    /// The canvas, in CSS pixels.
    pub size: RwSignal<Vec2>,
    /// Counts the camera's moves, so that a new one ends a flight.
    moves: StoredValue<u32>,
}

impl View {
    pub fn new(layout: Layout, chosen: RwSignal<Chosen>) -> Self {
        let colouring = if layout.report.lane == Lane::Object { Colouring::Authored } else { Colouring::Status };
        let up = Vec3::ith(layout.up_axis(), 1.0);
        Self {
            camera: RwSignal::new(Camera {
                up,
                angles: Angles::CORNER,
                target: layout.centre(),
                reach: layout.diagonal(),
            }),
            layout: StoredValue::new(layout),
            chosen,
            look: RwSignal::new(Look { colouring, ghost: false, isolate: false, explode: 0.0 }),
            section: RwSignal::new(None),
            size: RwSignal::new(Vec2::zeros()),
            moves: StoredValue::new(0),
        }
    }

    pub fn frame(self) -> Frame {
        let layout = self.layout.read_value();
        let [least, most] = layout.bounds;
        let place = |Section { axis, share }| (axis, least[axis] + (most[axis] - least[axis]) * share);
        Frame {
            camera: self.camera.get(),
            size: self.size.get(),
            sphere: (layout.centre(), layout.diagonal() * (0.6 + self.look.get().explode)),
            section: self.section.get().map(place),
        }
    }

    /// Moves the camera at once, unless that would zoom until the model is lost.
    pub fn steer(self, change: impl FnOnce(&mut Camera, Vec2)) {
        *self.moves.write_value() += 1;
        let mut camera = self.camera.get_untracked();
        change(&mut camera, self.size.get_untracked());
        if (1e-6..20.0).contains(&(camera.reach / self.layout.read_value().diagonal())) {
            self.camera.set(camera);
        }
    }

    /// The camera that shows, from some direction, every part that is drawn.
    pub fn overview(self, angles: Angles) -> Camera {
        let (layout, look) = (self.layout.read_value(), self.look.get_untracked());
        let paints = look.paints(&layout, &self.chosen.read_untracked());
        let shown = (0..paints.len()).filter(|part| paints[*part] != Paint::Hidden);
        let camera = Camera { angles, ..self.camera.get_untracked() };
        camera.fitted(shown.flat_map(|part| layout.corners(part, look.explode)), self.size.get_untracked())
    }

    pub fn fit(self) {
        self.fly(self.overview(self.camera.get_untracked().angles));
    }

    /// Looks straight down on a house, cut through the storey of the chosen finding or else the lowest.
    pub fn show_plan(self) {
        let layout = self.layout.read_value();
        let (axis, [least, most]) = (layout.up_axis(), layout.bounds);
        let floors = layout
            .parts_of(&self.chosen.read_untracked())
            .into_iter()
            .map(|part| layout.model.parts[part].bounds[0][axis]);
        let floor = floors.reduce(f32::min).unwrap_or(least[axis]);
        let share = ((floor + PLAN_HEIGHT_MM as f32 - least[axis]) / (most[axis] - least[axis])).min(1.0);
        self.section.set(Some(Section { axis, share }));
        self.fly(self.overview(Angles::TOP));
    }

    /// Closes in on a finding, with enough around it to see where that is.
    pub fn show_finding(self, finding: usize) {
        let (layout, explode) = (self.layout.read_value(), self.look.get_untracked().explode);
        let (parts, place) = (layout.parts_of(&Chosen::Finding(finding)), layout.place(finding, explode));
        let now = self.camera.get_untracked();
        let reach =
            |part: &usize| now.fitted(layout.corners(*part, explode).into_iter(), self.size.get_untracked()).reach;
        let all = now.fitted(
            parts.iter().flat_map(|part| layout.corners(*part, explode)).chain(place),
            self.size.get_untracked(),
        );
        let whole = self.overview(now.angles);
        // A screw in a long beam is seen at the screw's scale.
        let near = parts.iter().map(reach).fold(f32::INFINITY, f32::min) * 4.0;
        let goal = match place {
            _ if parts.is_empty() => Camera { target: place.unwrap_or(whole.target), ..whole },
            Some(target) if near < all.reach && parts.len() == 2 => Camera { target, reach: near, ..all },
            _ => Camera { reach: all.reach * 1.25, ..all },
        };
        self.fly(Camera { reach: goal.reach.max(whole.reach / 3.0), ..goal });
    }

    /// Moves the camera smoothly, unless the user prefers no motion.
    pub fn fly(self, goal: Camera) {
        let still = window()
            .match_media("(prefers-reduced-motion: reduce)")
            .ok()
            .flatten()
            .is_some_and(|query| query.matches());
        *self.moves.write_value() += 1;
        let start = if still { f64::NEG_INFINITY } else { js_sys::Date::now() };
        self.continue_flight(self.moves.get_value(), self.camera.get_untracked(), goal, start);
    }

    fn continue_flight(self, flight: u32, from: Camera, goal: Camera, start: f64) {
        if self.moves.try_get_value() != Some(flight) {
            return;
        }
        let time = ((js_sys::Date::now() - start) / FLIGHT_MS).min(1.0) as f32;
        self.camera.set(from.towards(&goal, time * time * (3.0 - 2.0 * time)));
        if time < 1.0 {
            request_animation_frame(move || self.continue_flight(flight, from, goal, start));
        }
    }
}
