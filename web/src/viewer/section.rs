//! A plane that cuts part of the model away.

use nalgebra::Vector4;
use plumbline_report::drawing::PLAN_HEIGHT_MM;

use super::camera::Vec3;
use super::layout::Layout;

/// The findings of a storey's slab lie up to this far below its floor, in millimetres.
const UNDER_FLOOR: f32 = 50.0;

#[derive(Clone, Copy, PartialEq)]
pub struct Section {
    pub axis: usize,
    /// Where it crosses that axis.
    pub at: f32,
    /// 1 if what lies above `at` is cut away, and -1 if what lies below.
    pub side: f32,
    /// The storey of a house that it opens, as an index into the model's.
    pub storey: Option<usize>,
}

impl Section {
    pub fn of_storey(layout: &Layout, storey: usize) -> Self {
        let floor = layout.model.storeys.get(storey).map_or(0.0, |storey| storey.floor);
        Self { axis: layout.up_axis(), at: (floor + PLAN_HEIGHT_MM) as f32, side: 1.0, storey: Some(storey) }
    }

    /// Its product with a point `(x, y, z, 1)` is positive where parts are cut away.
    pub fn plane(self) -> Vector4<f32> {
        Vec3::ith(self.axis, 1.0).push(-self.at) * self.side
    }

    pub fn removes(self, point: Vec3) -> bool {
        self.plane().dot(&point.push(1.0)) > 0.0
    }

    pub fn crosses(self, [least, most]: [Vec3; 2]) -> bool {
        self.removes(least) != self.removes(most)
    }

    /// The same plane, through the middle of a box.
    pub fn through(self, [least, most]: [Vec3; 2]) -> Self {
        Self { at: (least[self.axis] + most[self.axis]) / 2.0, ..self }
    }

    /// The same plane, unless it cuts away the middle of a box, or in a plan all of it.
    pub fn showing(self, bounds @ [least, most]: [Vec3; 2]) -> Self {
        let kept = if self.storey.is_some() { least } else { (least + most) / 2.0 };
        if self.removes(kept) { self.through(bounds) } else { self }
    }
}

/// The storey that a point is on, or under.
pub fn storey_at(layout: &Layout, point: Vec3) -> usize {
    let height = f64::from(point[layout.up_axis()] + UNDER_FLOOR);
    layout.model.storeys.iter().rposition(|storey| storey.floor <= height).unwrap_or(0)
}
