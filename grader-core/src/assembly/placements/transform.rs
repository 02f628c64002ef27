//! How an instance of a placement list is moved.

use serde::Deserialize;

use crate::geometry::{Rigid, Vec3};

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Transform {
    pub translate_mm: [f64; 3],
    pub rotate_deg: [f64; 3],
    pub source_origin_mm: [f64; 3],
    pub scale: Option<f64>,
}

/// The motion of a part once it has been scaled about its file's origin, and that scale.
pub(super) type Placement = (Rigid, f64);

impl Transform {
    /// `None` if a number is out of range.
    pub fn placement(&self) -> Option<Placement> {
        let scale = self.scale.unwrap_or(1.0);
        let numbers = [self.translate_mm, self.rotate_deg, self.source_origin_mm].concat();
        ((1e-6..1e6).contains(&scale) && numbers.iter().all(|number| number.abs() < 1e9)).then_some(())?;
        let turn = |axis: usize| Rigid::turn(&Vec3::ith(axis, 1.0), self.rotate_deg[axis].to_radians()).snapped();
        let turned =
            turn(2).after(&turn(1)).after(&turn(0)).after(&Rigid::shift(-Vec3::from(self.source_origin_mm) * scale));
        Some((Rigid::shift(self.translate_mm.into()).after(&turned), scale))
    }
}
