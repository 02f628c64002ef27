//! Faults of a whole model that explain many findings at once. Each is named only when the evidence shows it.

use plumbline_report::Finding;
use plumbline_report::number::counted;

use crate::assembly::case::{Case, Key};
use crate::assembly::matching::alignment::{Aligner, Piece};
use crate::assembly::matching::symmetry::Symmetry;
use crate::assembly::model::Solid;
use crate::assembly::wording::place;
use crate::geometry::{Aabb, Mat3, Vec3};

/// The ids of the findings.
pub(super) const WRONG_UNIT: &str = "wrong-unit";
pub(super) const FUSED: &str = "fused";
pub(super) const MIRRORED: &str = "mirrored";

/// The factors by which a mistaken unit enlarges a model, with the unit meant and the unit declared.
const UNIT_MISTAKES: [(f64, &str, &str); 5] = [
    (25.4, "millimetres", "inches"),
    (1000.0, "millimetres", "metres"),
    (10.0, "millimetres", "centimetres"),
    (100.0, "centimetres", "metres"),
    (304.8, "millimetres", "feet"),
];

fn about_the_whole(case: &Case, check: &str, message: String) -> Finding {
    let bounds = case.submitted.boxes.iter().fold(Aabb::EMPTY, |all, one| all.union(one));
    Finding::new(check, message)
        .about(Vec::new(), place(if bounds.is_empty() { Vec3::zeros() } else { bounds.centre() }))
}

/// The sizes of the wanted parts, least side first, in order and each once.
fn wanted_sizes(case: &Case) -> Vec<[f64; 3]> {
    let mut sizes: Vec<[f64; 3]> = match &case.key {
        Some(key) => key.parts.solids.iter().map(|solid| solid.shape.sorted_size()).collect(),
        None => case.rules.parts.iter().map(|listed| listed.sorted_size()).collect(),
    };
    sizes.sort_by(|a, b| a[2].total_cmp(&b[2]));
    sizes.dedup();
    sizes
}

/// Most parts are wanted ones at the scale of another unit.
pub(crate) fn wrong_unit(case: &Case, matched: usize) -> Option<Finding> {
    let (sizes, solids) = (wanted_sizes(case), case.submitted.solids);
    let fits = |solid: &Solid, factor: f64| {
        let own = solid.shape.sorted_size().map(|side| side / factor);
        let alike = sizes[sizes.partition_point(|size| size[2] < 0.99 * own[2])..]
            .iter()
            .take_while(|size| size[2] <= 1.01 * own[2]);
        alike.into_iter().any(|size| (0..2).all(|side| (size[side] - own[side]).abs() <= 0.01 * size[side]))
    };
    let mistakes = UNIT_MISTAKES.into_iter().flat_map(|(factor, small, large)| {
        [(factor, factor, "large", small, large), (1.0 / factor, factor, "small", large, small)]
    });
    let (scale, factor, way, meant, declared) = mistakes.into_iter().find(|mistake| {
        let explained = solids.iter().filter(|solid| fits(solid, mistake.0)).count();
        2 * explained > solids.len() && explained > matched
    })?;
    let finding = about_the_whole(case, "inventory", format!("the unit is wrong: everything is {factor}× too {way}"));
    Some(finding.with_id(WRONG_UNIT).measuring(scale, 1.0, "scale").with_help(format!(
        "numbers meant as {meant} were probably exported as {declared}; correct the unit and export again"
    )))
}

/// One unwanted solid has most of the volume of several missing parts.
pub(crate) fn fused(case: &Case, missing: usize) -> Option<Finding> {
    let volume = |solid: &Solid| solid.shape.mass.volume;
    let (strangers, lacking): (Vec<usize>, Vec<f64>) = match (&case.key, &case.tally) {
        (Some(key), _) => (
            key.matching.extra.iter().map(|extra| extra.0).collect(),
            key.matching.missing.iter().map(|&part| volume(&key.parts.solids[part])).collect(),
        ),
        (None, tally) => {
            let tally = tally.as_ref()?;
            let each = case.rules.parts.iter().zip(&tally.short).flat_map(|(listed, &short)| {
                std::iter::repeat_n(listed.volume_mm3.unwrap_or(listed.size_mm.iter().product::<f64>() / 2.0), short)
            });
            ((0..tally.claims.len()).filter(|&part| tally.claims[part].is_none()).collect(), each.collect())
        }
    };
    let largest = strangers
        .iter()
        .copied()
        .max_by(|&a, &b| volume(&case.submitted.solids[a]).total_cmp(&volume(&case.submitted.solids[b])))?;
    let (own, total) = (volume(&case.submitted.solids[largest]), lacking.iter().sum::<f64>());
    let explains = missing > strangers.len()
        && (0.4..2.0).contains(&(own / total))
        && lacking.iter().all(|single| own > 1.02 * single);
    let predicate = format!(
        "looks like many parts fused into one solid: it has {:.0}% of the volume of the {}",
        100.0 * own / total,
        counted(missing, "missing part")
    );
    explains.then(|| {
        case.submitted
            .finding("inventory", largest, &predicate)
            .with_id(FUSED)
            .with_help("export each part as a solid of its own: add them to an assembly or compound, with no union")
    })
}

/// The mirror image of the submission has nearly every part in place, and more than the submission itself has.
pub(crate) fn mirrored(case: &Case, key: &Key, in_place: usize) -> Option<Finding> {
    // A part and its own mirror image have the same volume, so that is all that sorts them here.
    let mut volumes: Vec<f64> = key.parts.solids.iter().map(|solid| solid.shape.mass.volume).collect();
    volumes.sort_by(f64::total_cmp);
    volumes.dedup_by(|next, kept| *next < 1.002 * *kept);
    let symmetry = Symmetry::none();
    let piece = |solid: &Solid, centre: Vec3| {
        let volume = solid.shape.mass.volume;
        let group = volumes.partition_point(|known| *known < volume / 1.003);
        volumes.get(group).filter(|known| **known <= 1.001 * volume).map(|_| Piece {
            group,
            centre,
            rotation: Mat3::identity(),
            symmetry: &symmetry,
        })
    };
    let places: Vec<Piece> =
        key.parts.solids.iter().zip(&key.parts.centres).filter_map(|(solid, centre)| piece(solid, *centre)).collect();
    let limits = case.limits;
    let placed = |sign: f64| {
        let pieces: Vec<Piece> = case
            .submitted
            .solids
            .iter()
            .zip(&case.submitted.centres)
            .filter_map(|(solid, centre)| piece(solid, centre * sign))
            .collect();
        Aligner::new(&pieces, &places, limits.position_mm, 180.0).most_centres_placed()
    };
    let (reflected, total) = (placed(-1.0), key.parts.solids.len());
    (10 * reflected >= 9 * total && reflected > in_place && reflected > placed(1.0)).then(|| {
        let message = format!(
            "the machine is mirrored: its mirror image has {reflected} of {total} parts in place, and it has {in_place}"
        );
        about_the_whole(case, "position", message)
            .with_id(MIRRORED)
            .with_help("one axis runs the wrong way: check the sign of X, Y or Z in the placements")
    })
}
