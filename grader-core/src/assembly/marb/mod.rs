//! MARB v0.9, number for number and faults included. It is frozen: `spec/marb-v0.9.md` says what it gets wrong.

mod gates;
mod item;
mod labels;
mod metrics;

use plumbline_report::marb::MarbScores;

pub(crate) use self::gates::{checks, findings};
use self::item::Item;
pub(crate) use self::labels::Labels;
use crate::assembly::joints::Joints;
use crate::assembly::model::{Assembly, Solid};
use crate::geometry::Aabb;
use crate::threads;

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
