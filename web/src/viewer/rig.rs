//! One camera for several viewers.

use leptos::prelude::*;

use super::camera::{Angles, Camera, Vec3};
use super::view::View;

/// Turns, moves and zooms all its viewers together. Each keeps its own scale, since objects come in any unit.
#[derive(Clone, Copy)]
pub struct Rig(RwSignal<Pose>);

/// A camera, in diagonals of the model and from its centre.
#[derive(Clone, Copy)]
struct Pose {
    angles: Angles,
    offset: Vec3,
    reach: f32,
}

impl Default for Rig {
    /// Half a diagonal shows all of a model from any side.
    fn default() -> Self {
        Self(RwSignal::new(Pose { angles: Angles::CORNER, offset: Vec3::zeros(), reach: 0.5 }))
    }
}

impl Rig {
    pub(super) fn attach(self, view: View) {
        let (centre, diagonal) = view.layout.with_value(|layout| (layout.centre(), layout.diagonal()));
        let up = view.camera.get_untracked().up;
        let shared = move || {
            let Pose { angles, offset, reach } = self.0.get();
            Camera { up, angles, target: centre + offset * diagonal, reach: reach * diagonal }
        };
        // A move that came from the rig is not sent back to it.
        let received = StoredValue::new(untrack(shared));
        view.camera.set(received.get_value());
        let follow = move |camera: &Camera, _: Option<&Camera>, _| {
            received.set_value(*camera);
            view.camera.set(*camera);
        };
        let lead = move |camera: &Camera, _: Option<&Camera>, _| {
            if *camera != received.get_value() {
                let offset = (camera.target - centre) / diagonal;
                self.0.set(Pose { angles: camera.angles, offset, reach: camera.reach / diagonal });
            }
        };
        Effect::watch(shared, follow, false);
        Effect::watch(move || view.camera.get(), lead, false);
    }
}
