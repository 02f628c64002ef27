//! The thresholds of the checks. Those that a task leaves out shrink with a small assembly.

use plumbline_report::number::significant;
use serde::Deserialize;

/// A measurement this little over its limit is at it, as far as rounding can tell.
pub(crate) const ROUNDING: f64 = 1e-5;
/// An assembly of this size or more has the full defaults. Its `position_mm` is then a fortieth of it.
const FULL_SIZE_MM: f64 = 200.0;
/// No default length is under this: two meshes of one contact can be 0.04 mm apart.
const FINEST_DEFAULT_MM: f64 = 0.05;
/// Two meshes of one surface differ by 0.02 mm, so a finer `shape_mm` than this would fail right parts.
pub(super) const FINEST_SHAPE_MM: f64 = 0.03;
/// By default, an overlap of this share of the smaller part counts, however little it is.
const BURIED_SHARE: f64 = 0.05;

/// The thresholds of the checks. A length or volume that is left out shrinks for an assembly under 200 mm across.
#[derive(Debug, Clone, Copy, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(super) struct TaskLimits {
    /// Reference parts this near form an interface: 5 by default.
    pub interface_mm: Option<f64>,
    /// An interface is held while its distance, its holes and its seats change by at most this: 0.5.
    pub gap_mm: Option<f64>,
    /// A part farther than this from its place is misplaced: 5.
    pub position_mm: Option<f64>,
    /// A part turned by more than this is misrotated: 5.
    pub angle_deg: Option<f64>,
    /// Overlaps up to this volume count as none: 1.
    pub overlap_mm3: Option<f64>,
    /// Gaps up to this link parts: 5.
    pub floating_mm: Option<f64>,
    /// Surfaces this near are the same, in finding shapes and their symmetries: 0.1, and at least 0.03.
    pub shape_mm: Option<f64>,
}

/// The thresholds of one grade, as [`TaskLimits`] describes them.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Limits {
    pub interface_mm: f64,
    pub gap_mm: f64,
    pub position_mm: f64,
    pub angle_deg: f64,
    pub overlap_mm3: f64,
    pub floating_mm: f64,
    pub shape_mm: f64,
    /// An overlap of more than this share of the smaller part counts too.
    pub overlap_share: f64,
}

impl TaskLimits {
    /// For an assembly so many millimetres across.
    pub fn for_size(&self, size: f64) -> Limits {
        let scale = (size / FULL_SIZE_MM).min(1.0);
        let length =
            |given: Option<f64>, full: f64| given.unwrap_or(significant(full * scale, 2).max(FINEST_DEFAULT_MM));
        Limits {
            interface_mm: length(self.interface_mm, 5.0),
            gap_mm: length(self.gap_mm, 0.5),
            position_mm: length(self.position_mm, 5.0),
            angle_deg: self.angle_deg.unwrap_or(5.0),
            overlap_mm3: self.overlap_mm3.unwrap_or(significant(scale * scale * scale, 2)),
            floating_mm: length(self.floating_mm, 5.0),
            shape_mm: length(self.shape_mm, 0.1),
            overlap_share: if self.overlap_mm3.is_some() { f64::INFINITY } else { BURIED_SHARE },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn defaults_shrink_and_never_grow_and_a_task_s_own_limits_stay() {
        let of = |size| TaskLimits { floating_mm: Some(3.0), ..TaskLimits::default() }.for_size(size);
        assert_eq!(of(200.0), of(5000.0));
        let (full, watch) = (of(200.0), of(40.0));
        assert_eq!([full.position_mm, full.gap_mm, full.overlap_mm3, full.shape_mm], [5.0, 0.5, 1.0, 0.1]);
        assert_eq!([watch.position_mm, watch.gap_mm, watch.overlap_mm3, watch.shape_mm], [1.0, 0.1, 0.008, 0.05]);
        assert_eq!(watch.floating_mm, 3.0);
    }
}
