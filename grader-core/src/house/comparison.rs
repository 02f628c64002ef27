//! Runs the checks that need a reference, and sums up what they found.

use plumbline_report::Finding;
use plumbline_report::house::{Comparison, Elements};
use plumbline_report::model::PartStatus;
use plumbline_report::number::round;

use super::checks;
use super::matching::{Laid, Tally};
use crate::check::Outcome;
use crate::view::PartOutcome;

pub(super) struct Compared {
    pub metrics: Comparison,
    /// For each submitted item, the reference item that it stands for.
    pub of_item: Vec<Option<usize>>,
    tallies: Vec<Tally>,
}

impl Compared {
    /// Adds each check's outcome to `outcomes`.
    pub fn new(laid: &Laid, is_layout: bool, outcomes: &mut Vec<(&'static str, Outcome)>) -> Self {
        outcomes.extend(whole_house(laid));
        let (walls, extra_length) = checks::walls(laid);
        let openings = checks::openings(laid);
        let (items, pairs) = checks::items(laid);
        let of_item: Vec<_> = pairs.iter().map(|pair| pair.map(|(wanted, _)| wanted)).collect();
        let (facing, misturned) = checks::facing(laid, &of_item);
        outcomes.extend([
            ("walls", walls.outcome()),
            ("openings", openings.outcome()),
            ("items", items.outcome()),
            ("facing", facing),
        ]);
        let structure = structure(laid, is_layout, outcomes);

        let only_misturned =
            misturned.iter().filter(|&&item| pairs[item].is_some_and(|(_, is_placed)| is_placed)).count();
        let [slabs, ceilings, roofs, stairs, columns] = structure.each_ref().map(|tally| tally.right);
        let right = Elements {
            walls: walls.right,
            openings: openings.right,
            items: items.right - only_misturned,
            slabs,
            ceilings,
            roofs,
            stairs,
            columns,
        };
        let (reference, structure_extra) = (laid.key.elements(), structure.iter().map(|tally| tally.extra.len()).sum());
        let judged = reference.total() + walls.extra.len() + openings.extra.len() + items.extra.len() + structure_extra;
        let worst = |tally: &Tally| {
            (tally.errors.iter().fold(0.0, |worst, (_, error)| error.max(worst)) * 1000.0).round() as u64
        };
        let metrics = Comparison {
            right_pct: 100.0 * right.total() as f64 / judged as f64,
            reference,
            right,
            walls_wrong: reference.walls - right.walls,
            walls_extra: walls.extra.len(),
            wall_extra_m: round(extra_length, 3),
            openings_wrong: reference.openings - right.openings,
            openings_extra: openings.extra.len(),
            items_misplaced: reference.items - items.right,
            items_misturned: misturned.len(),
            items_extra: items.extra.len(),
            structure_wrong: reference.structure() - right.structure(),
            structure_extra,
            worst_opening_mm: worst(&openings),
            worst_item_mm: worst(&items),
            mirrored: laid.mirrored,
        };
        Self { metrics, of_item, tallies: [walls, openings, items].into_iter().chain(structure).collect() }
    }

    /// Marks the submitted parts that are extra or off their places. Returns the reference's parts that are missing.
    pub fn mark(&self, laid: &Laid, parts: &mut [PartOutcome]) -> Vec<usize> {
        for tally in &self.tallies {
            tally.extra.iter().for_each(|element| parts[laid.house.part(*element)].status = PartStatus::Extra);
            tally
                .errors
                .iter()
                .for_each(|(element, error)| parts[laid.house.part(*element)].error = Some(error * 1000.0));
        }
        self.tallies.iter().flat_map(|tally| &tally.missing).map(|element| laid.key.part(*element)).collect()
    }
}

/// The checks that a report has only when they have something to say.
fn whole_house(laid: &Laid) -> impl Iterator<Item = (&'static str, Outcome)> {
    let unmodelled: Vec<_> = laid.key.unmodelled.keys().map(String::as_str).collect();
    let unread = (!unmodelled.is_empty()).then(|| {
        Outcome::unmeasured(format!(
            "the reference has nodes that are not modelled, and so were not looked for: {}",
            unmodelled.join(", ")
        ))
    });
    let mirrored = laid.mirrored.then(|| {
        let help = "Pascal's plan view calls −Z north, and a brief may call +Z north: follow the brief's coordinates";
        let finding = Finding::new("", "the house is the mirror image of the reference").with_help(help);
        Outcome::measured("the mirror image of the reference fits better than the reference", vec![finding])
    });
    let slipped = laid.slips.iter().any(Option::is_some).then(|| checks::storey_height(laid));
    let outcomes = [("reference", unread), ("mirrored", mirrored), ("storey_height", slipped)];
    outcomes.into_iter().filter_map(|(id, outcome)| Some((id, outcome?)))
}

/// The tallies of slabs, ceilings, roofs, stairs and columns. A kind that neither house has gets no check.
///
/// A layout leaves open the kinds that it does not list, except columns, which stand in a room as furniture does.
fn structure(laid: &Laid, is_layout: bool, outcomes: &mut Vec<(&'static str, Outcome)>) -> [Tally; 5] {
    let (built, wanted) = (laid.house.elements(), laid.key.elements());
    let mut run = |id, built: usize, wanted: usize, check: fn(&Laid) -> Option<Tally>| {
        if wanted == 0 && (built == 0 || is_layout && id != "columns") {
            return Tally::default();
        }
        let tally = check(laid);
        outcomes.push((
            id,
            tally.as_ref().map_or_else(|| Outcome::unmeasured("their edges lie in a heap"), Tally::outcome),
        ));
        tally.unwrap_or_default()
    };
    [
        run("slabs", built.slabs, wanted.slabs, checks::slabs),
        run("ceilings", built.ceilings, wanted.ceilings, checks::ceilings),
        run("roofs", built.roofs, wanted.roofs, checks::roofs),
        run("stairs", built.stairs, wanted.stairs, |laid| Some(checks::stairs(laid))),
        run("columns", built.columns, wanted.columns, |laid| Some(checks::columns(laid))),
    ]
}
