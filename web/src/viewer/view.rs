//! The viewer's state, and the moves of its camera.

use leptos::prelude::*;
use plumbline_report::Lane;

use super::camera::{Angles, Camera, Vec2, Vec3};
use super::framing::Framing;
use super::layout::Layout;
use super::look::{Colouring, Look};
use super::painter::Frame;
use super::section::{Section, storey_at};
use crate::focus::{Chosen, Focus};

const FLIGHT_MS: f64 = 380.0;
/// A plan comes no closer than this share of the whole house, so that the rooms can still be told.
const CLOSEST_PLAN: f32 = 0.6;

/// All that the user has set in a viewer, for the next one to take up.
#[derive(Clone, Copy)]
pub struct Viewpoint {
    camera: Camera,
    look: Look,
    section: Option<Section>,
}

#[derive(Clone, Copy)]
pub struct View {
    pub layout: StoredValue<Layout>,
    pub focus: Focus,
    pub look: RwSignal<Look>,
    pub section: RwSignal<Option<Section>>,
    pub camera: RwSignal<Camera>,
    /// The canvas, in CSS pixels.
    pub size: RwSignal<Vec2>,
    /// Counts the camera's moves, so that a new one ends a flight.
    moves: StoredValue<u32>,
}

impl View {
    pub fn new(layout: Layout, focus: Focus, earlier: Option<Viewpoint>) -> Self {
        let colouring = if layout.report.lane == Lane::Object { Colouring::Authored } else { Colouring::Status };
        let up = Vec3::ith(layout.up_axis(), 1.0);
        let Viewpoint { camera, look, section } = earlier.unwrap_or(Viewpoint {
            camera: Camera { up, angles: Angles::CORNER, target: layout.centre(), reach: layout.diagonal() },
            look: Look { colouring, ghost: false, isolate: false, explode: 0.0 },
            section: None,
        });
        Self {
            layout: StoredValue::new(layout),
            focus,
            look: RwSignal::new(look),
            section: RwSignal::new(section),
            camera: RwSignal::new(camera),
            size: RwSignal::new(Vec2::zeros()),
            moves: StoredValue::new(0),
        }
    }

    pub fn viewpoint(self) -> Viewpoint {
        Viewpoint { camera: self.camera.get(), look: self.look.get(), section: self.section.get() }
    }

    pub fn frame(self) -> Frame {
        let layout = self.layout.read_value();
        Frame {
            camera: self.camera.get(),
            size: self.size.get(),
            sphere: (layout.centre(), layout.diagonal() * (0.6 + self.look.get().explode)),
            section: self.section.get(),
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

    /// The parts that are drawn.
    fn shown(self) -> Vec<usize> {
        let paints = self.look.get().paints(&self.layout.read_value(), &self.focus.chosen.read());
        (0..paints.len()).filter(|part| paints[*part].is_some()).collect()
    }

    /// A box round the parts that are drawn.
    pub fn shown_bounds(self) -> [Vec3; 2] {
        let layout = self.layout.read_value();
        layout.bounds_of(&self.shown(), self.look.get().explode).unwrap_or(layout.bounds)
    }

    /// A box round the parts that the user has chosen, or else the chosen finding's place.
    fn chosen_bounds(self) -> Option<[Vec3; 2]> {
        let (layout, chosen) = (self.layout.read_value(), self.focus.chosen.read_untracked());
        let explode = self.look.get_untracked().explode;
        let place = if let Chosen::Finding(finding) = *chosen { layout.place(finding, explode) } else { None };
        layout.bounds_of(&layout.cast(&chosen).subjects, explode).or(place.map(|place| [place; 2]))
    }

    /// The camera that shows, from some direction, every part that is drawn.
    pub fn overview(self, angles: Angles) -> Camera {
        let (layout, explode) = (self.layout.read_value(), self.look.get_untracked().explode);
        let corners = untrack(|| self.shown()).into_iter().flat_map(|part| layout.corners(part, explode));
        Camera { angles, ..self.camera.get_untracked() }.fitted(corners, self.size.get_untracked())
    }

    pub fn fit(self) {
        self.fly(self.overview(self.camera.get_untracked().angles));
    }

    /// Cuts through the middle of what is chosen, or else of the model, and takes away the side that faces the eye.
    pub fn cut(self, axis: usize) {
        let side = if self.camera.get_untracked().eye()[axis] < 0.0 { -1.0 } else { 1.0 };
        let bounds = self.chosen_bounds().unwrap_or_else(|| untrack(|| self.shown_bounds()));
        self.section.set(Some(Section { axis, at: 0.0, side, storey: None }.through(bounds)));
    }

    /// Moves the section, if it would hide what is chosen or pass by what is isolated.
    pub fn keep_chosen_in_section(self) {
        let (Some(section), Some(bounds)) = (self.section.get_untracked(), self.chosen_bounds()) else { return };
        let moved = match section.storey.and(self.chosen_storey()) {
            Some(storey) => Section::of_storey(&self.layout.read_value(), storey).showing(bounds),
            None if self.look.get_untracked().isolate && !section.crosses(bounds) => section.through(bounds),
            None => section.showing(bounds),
        };
        self.section.set(Some(moved));
    }

    fn chosen_storey(self) -> Option<usize> {
        let layout = self.layout.read_value();
        let subjects = layout.cast(&self.focus.chosen.read_untracked()).subjects;
        let own =
            layout.model.storeys.iter().position(|it| subjects.first().is_some_and(|part| it.parts.contains(part)));
        own.or_else(|| self.chosen_bounds().map(|[least, most]| storey_at(&layout, (least + most) / 2.0)))
    }

    /// Looks straight down on a house, cut through the storey of what is chosen, or the open one, or else the lowest.
    pub fn show_plan(self) {
        let open = self.section.get_untracked().and_then(|section| section.storey);
        self.section.set(Some(Section::of_storey(&self.layout.read_value(), open.unwrap_or(0))));
        self.keep_chosen_in_section();
        self.fly(self.overview(Angles::TOP));
    }

    /// Whether it looks straight down on an open storey.
    pub fn is_plan(self) -> bool {
        self.camera.get().angles.1 == Angles::TOP.1 && self.section.get().is_some_and(|it| it.storey.is_some())
    }

    /// Closes in on a finding.
    pub fn show_finding(self, finding: usize) {
        let (layout, explode) = (self.layout.read_value(), self.look.get_untracked().explode);
        let (cast, place) = (layout.cast(&Chosen::Finding(finding)), layout.place(finding, explode));
        let framing = Framing { layout: &layout, cast: &cast, place, explode, size: self.size.get_untracked() };
        let now = self.camera.get_untracked();
        let is_plan = untrack(|| self.is_plan());
        let angles = if is_plan { now.angles } else { framing.direction(now) };
        let corners = (0..layout.model.parts.len()).flat_map(|part| layout.corners(part, explode));
        let whole = Camera { angles, ..now }.fitted(corners, framing.size);
        let goal = framing.close_up(whole);
        if !is_plan || goal.reach >= CLOSEST_PLAN * whole.reach {
            return self.fly(goal);
        }
        // Zooming about the finding, and not centring it, keeps the view full of the house.
        self.fly(Camera {
            reach: CLOSEST_PLAN * whole.reach,
            target: goal.target.lerp(&whole.target, CLOSEST_PLAN),
            ..goal
        });
    }

    /// Moves the camera smoothly, unless the user prefers no motion.
    pub fn fly(self, goal: Camera) {
        let query = window().match_media("(prefers-reduced-motion: reduce)");
        let still = query.ok().flatten().is_some_and(|query| query.matches());
        *self.moves.write_value() += 1;
        let start = if still { f64::NEG_INFINITY } else { js_sys::Date::now() };
        self.continue_flight(self.moves.get_value(), self.camera.get_untracked(), goal, start);
    }

    fn continue_flight(self, flight: u32, from: Camera, goal: Camera, start: f64) {
        if self.moves.try_get_value() != Some(flight) {
            return;
        }
        let time = ((js_sys::Date::now() - start) / FLIGHT_MS) as f32;
        if time >= 1.0 {
            return self.camera.set(goal);
        }
        self.camera.set(from.towards(&goal, time * time * (3.0 - 2.0 * time)));
        request_animation_frame(move || self.continue_flight(flight, from, goal, start));
    }
}
