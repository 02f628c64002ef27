//! MARB v0.9, number for number and faults included. It is frozen: `spec/marb-v0.9.md` says what it gets wrong.

mod gates;
mod labels;
mod metrics;

use plumbline_report::marb::MarbScores;
use plumbline_report::number::round;

pub(crate) use self::gates::{checks, findings};
pub(crate) use self::labels::Labels;
use crate::assembly::joints::Joints;
use crate::assembly::model::{Assembly, Solid};
use crate::geometry::{Aabb, Vec3};
use crate::threads;

/// All that MARB keeps of a solid.
#[derive(Debug, Clone)]
struct Item {
    bounds: Aabb,
    label: String,
}

impl Item {
    fn centre(&self) -> Vec3 {
        self.bounds.centre()
    }
}

/// The extents of a box in tenths of a millimetre, least first.
type Signature = [i64; 3];

fn tenths(length: f64) -> i64 {
    let scaled = length * 10.0;
    // Only next to a tie does the exact decimal value matter.
    (if (scaled.fract().abs() - 0.5).abs() < 1e-3 { round(length, 1) * 10.0 } else { scaled }).round() as i64
}

fn signature(extents: Vec3) -> Signature {
    let mut sides: Signature = extents.map(tenths).into();
    sides.sort();
    sides
}

fn boxes(solids: &[Solid]) -> Vec<Aabb> {
    threads::map(solids, Solid::tight_bounds)
}

/// Scores a run. Every solid of both files must have been read.
pub(crate) fn score(run: &Assembly, reference: Option<&Assembly>, mut labels: Labels, joints: &Joints) -> MarbScores {
    let reference = reference.map(|reference| boxes(&reference.solids));
    reference.iter().for_each(|boxes| labels.learn_from_reference(boxes));
    let items = |boxes: Vec<Aabb>| {
        boxes.into_iter().map(|bounds| Item { label: labels.of(&bounds).to_owned(), bounds }).collect::<Vec<_>>()
    };
    let (reference, own) = (reference.map(items), items(boxes(&run.solids)));
    let gates = gates::run(run, &own, &labels, joints);
    let mut scores = MarbScores { position: None, gap: None, orientation: None, error: None, gates };
    if let Some(reference) = reference {
        match metrics::Comparison::new(&own, &reference) {
            Some(compared) => {
                (scores.position, scores.gap, scores.orientation) =
                    (Some(compared.position()), Some(compared.gap()), Some(compared.orientation()))
            }
            None => scores.error = Some("no solid of the run has a label that the reference has".to_owned()),
        }
    }
    scores
}
