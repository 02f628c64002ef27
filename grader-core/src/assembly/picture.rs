//! Gives a report the geometry that shows it.

use plumbline_report::Report;
use plumbline_report::model::PartStatus;

use super::case::Case;
use super::checks::culprits;
use super::matching::pair::Likeness;
use super::model::Assembly;
use crate::view::{Change, Graded, PartOutcome};

pub(super) fn graded(report: Report, case: &Case, submission: &Assembly, reference: Option<&Assembly>) -> Graded {
    let outcomes = PartOutcome::from_findings(submission.solids.len(), &culprits(&report));
    let submission = submission.scene(&case.submitted.names);
    let mut graded = Graded { submission, outcomes, ..Graded::without_geometry(report) };
    let Some((key, reference)) = case.key.as_ref().zip(reference) else { return graded };
    graded.reference = Some(reference.scene(&key.parts.names).moved(&key.matching.motion));
    graded.missing.clone_from(&key.matching.missing);
    key.matching.extra.iter().for_each(|&(part, _)| graded.outcomes[part].status = PartStatus::Extra);
    for (pair, off) in key.placings() {
        let (part, reference) = (pair.submitted, pair.reference);
        graded.outcomes[part].error = Some(off.offset.norm());
        if let Likeness::Changed(revision) = &pair.likeness {
            graded.outcomes[part].status = PartStatus::Changed;
            let materials =
                [(PartStatus::Added, &revision.difference.added), (PartStatus::Removed, &revision.difference.removed)];
            let located = materials.into_iter().filter(|(_, material)| !material.places.is_empty());
            graded.changes.extend(located.map(|(status, it)| Change {
                part,
                reference,
                status,
                surface: it.surface.clone(),
            }));
        }
    }
    graded
}
