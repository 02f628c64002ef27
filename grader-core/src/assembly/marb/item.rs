//! A solid as MARB sees it: a box, and a label that follows from the size of that box.

use plumbline_report::number::round;

use crate::geometry::{Aabb, Vec3};

/// All that MARB keeps of a solid.
#[derive(Debug, Clone)]
pub(super) struct Item {
    pub(super) bounds: Aabb,
    pub(super) label: String,
}

impl Item {
    pub(super) fn centre(&self) -> Vec3 {
        self.bounds.centre()
    }
}

/// The extents of a box in tenths of a millimetre, least first.
pub(super) type Signature = [i64; 3];

pub(super) fn tenths(length: f64) -> i64 {
    let scaled = length * 10.0;
    // Only next to a tie does the exact decimal value matter.
    (if (scaled.fract().abs() - 0.5).abs() < 1e-3 { round(length, 1) * 10.0 } else { scaled }).round() as i64
}

pub(super) fn signature(extents: Vec3) -> Signature {
    let mut sides: Signature = extents.map(tenths).into();
    sides.sort();
    sides
}
