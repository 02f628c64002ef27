//! `around`: a part is spread on every side of another.

use plumbline_report::number::grouped;
use serde::Deserialize;

use super::kind::{Kind, Outcome, Question, in_range, strs};
use crate::geometry::Vec3;

/// With a wider gap, all of it lies to one side. Three things set evenly leave 120°.
const WIDEST_GAP_DEGREES: f64 = 190.0;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Around {
    around: [String; 2],
}

impl Kind for Around {
    fn subjects(&self) -> Vec<&str> {
        strs(&self.around)
    }

    fn judge(&self, question: &Question) -> Outcome {
        let (ring, middle, [a, b]) = (&question.parts[0].whole, &question.parts[1].whole, question.names());
        let offsets: Vec<Vec3> = ring.samples().iter().map(|spot| spot.point - middle.centre).collect();
        let widest_gap = |[across, along]: [Vec3; 2]| {
            let bearing = |offset: &Vec3| libm::atan2(offset.dot(&along), offset.dot(&across)).to_degrees();
            let mut bearings: Vec<f64> = offsets.iter().map(bearing).collect();
            bearings.sort_by(f64::total_cmp);
            bearings.extend(bearings.first().map(|first| first + 360.0));
            bearings.windows(2).map(|pair| pair[1] - pair[0]).fold(0.0, f64::max)
        };
        // Candles may be taller than their ring is wide, so the plane of what they surround is tried too.
        let gap = [ring.axes(), middle.axes()]
            .map(|[long, wide, _]| widest_gap([long, wide]))
            .into_iter()
            .fold(360.0, f64::min);
        let statement = format!("{a} goes round {b}, leaving a gap of {}°", grouped(gap, 0));
        question.placed(ring, in_range(statement, gap, [0.0, WIDEST_GAP_DEGREES], "deg"))
    }
}
