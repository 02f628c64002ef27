//! Pairs openings and items with the reference's, and judges each pair's place, size and facing.

use plumbline_report::Finding;
use plumbline_report::number::{grouped, round};

use super::Tally;
use super::reference::Rules;
use super::wording::{Element, length, mm, place, sizes, spot};
use crate::geometry::Vec3;
use crate::geometry::assignment::{by_label, pair_nearest};
use crate::house::model::{House, Item, Opening};
use crate::house::plan::raised;

/// The outcome for items.
#[derive(Default)]
pub(super) struct ItemPairs {
    pub tally: Tally,
    /// Reference items that are absent, out of place or the wrong size.
    pub misplaced: usize,
    /// Pairs whose facing is graded.
    pub faced: usize,
    pub misturned: Vec<Finding>,
    /// For each submitted item, the reference item that it stands for.
    pub counterparts: Vec<Option<usize>>,
}

/// Leads from submitted items to the reference, for the checks that can use one and do not need one.
pub(super) struct Counterparts<'a> {
    pub key: &'a House,
    pub rules: &'a Rules,
    pub of_item: &'a [Option<usize>],
}

impl Counterparts<'_> {
    pub fn item(&self, submitted: usize) -> Option<&Item> {
        self.of_item[submitted].map(|index| &self.key.items[index])
    }
}

/// Judges the elements of one kind.
struct Judge<'a> {
    check: &'static str,
    element: fn(usize) -> Element,
    house: &'a House,
    key: &'a House,
    /// The limits on place and on size.
    limits: [f64; 2],
}

/// One pair, measured.
struct Measured<'a> {
    submitted: usize,
    wanted: usize,
    at: Vec3,
    /// From where it should be to where it is.
    offset: Vec3,
    size: &'a [f64],
    wanted_size: &'a [f64],
}

impl Judge<'_> {
    /// Pairs places that have the same label. Returns (submitted, wanted) indices, and tallies the leftovers.
    fn pair<Label: Ord + Copy>(&self, sides: [Vec<(Label, Vec3)>; 2], tally: &mut Tally) -> Vec<(usize, usize)> {
        let groups = by_label(sides.each_ref().map(|marks| marks.iter().map(|mark| mark.0).collect()));
        let mut pairs = Vec::new();
        let mut paired = sides.each_ref().map(|marks| vec![false; marks.len()]);
        for group in groups.values() {
            let [own, wanted] =
                [0, 1].map(|side| group[side].iter().map(|&index| sides[side][index].1 * 1000.0).collect::<Vec<_>>());
            for (a, b) in pair_nearest(&own, &wanted) {
                pairs.push((group[0][a], group[1][b]));
                (paired[0][group[0][a]], paired[1][group[1][b]]) = (true, true);
            }
        }
        let [extra, missing] = paired
            .map(|paired| (0..paired.len()).filter(|&index| !paired[index]).map(self.element).collect::<Vec<_>>());
        let parts = missing.iter().map(|element| (element.wanted(self.key), "the reference's ", "is missing"));
        for (part, whose, fault) in
            parts.chain(extra.iter().map(|element| (element.submitted(self.house), "", "is not in the reference")))
        {
            let (at, message) = (
                part.centre,
                format!("{whose}{}, at {}, {fault}", part.name, place(&(Vec3::from(part.centre) / 1000.0))),
            );
            tally.findings.push(Finding::new(self.check, message).about(vec![part], at));
        }
        (tally.extra, tally.missing) = (extra, missing);
        pairs.sort();
        pairs
    }

    /// A finding about a pair, which opens with the submitted element and its place.
    fn finding(&self, check: &str, pair: &Measured, fault: &str) -> Finding {
        let parts =
            vec![(self.element)(pair.submitted).submitted(self.house), (self.element)(pair.wanted).wanted(self.key)];
        Finding::new(check, format!("{}, at {}, {fault}", parts[0].name, place(&pair.at))).about(parts, spot(&pair.at))
    }

    /// Tallies a pair's place and size, and says whether both are right. `hint` explains a wrong place.
    fn measure(&self, pair: &Measured, hint: Option<String>, tally: &mut Tally) -> bool {
        let (distance, found) = (pair.offset.norm(), tally.findings.len());
        tally.errors.push(((self.element)(pair.submitted), distance));
        if distance > self.limits[0] {
            let fault = format!("is {} from its place at {}", length(distance), place(&(pair.at - pair.offset)));
            let finding = self.finding(self.check, pair, &fault).measuring(mm(distance), mm(self.limits[0]), "mm");
            tally.findings.push(Finding { help: hint, ..finding });
        }
        let error =
            pair.size.iter().zip(pair.wanted_size).fold(0.0, |worst, (have, want)| (have - want).abs().max(worst));
        if error > self.limits[1] {
            let fault = format!("measures {} and should measure {}", sizes(pair.size), sizes(pair.wanted_size));
            tally.findings.push(self.finding(self.check, pair, &fault).measuring(mm(error), mm(self.limits[1]), "mm"));
        }
        tally.findings.len() == found
    }
}

/// The point of an opening that `wanted` fixes: its centre, or with fewer sizes known its sill, or its foot.
fn anchor(house: &House, opening: &Opening, [_, height, sill]: [bool; 3]) -> Vec3 {
    let centre = house.opening_place(opening);
    match (sill, height) {
        (true, true) => centre,
        (true, false) => centre - Vec3::y() * opening.height / 2.0,
        (false, _) => Vec3::new(centre.x, house.walls[opening.wall].floor(), centre.z),
    }
}

pub(super) fn openings(house: &House, key: &House, rules: &Rules) -> Tally {
    let judge = Judge { check: "openings", element: Element::Opening, house, key, limits: [rules.tolerance; 2] };
    let all_state = [0, 1, 2].map(|what| key.openings.iter().all(|opening| opening.stated[what]));
    let marks = |house: &House| {
        house.openings.iter().map(|opening| (opening.kind, anchor(house, opening, all_state))).collect()
    };
    let mut tally = Tally::default();
    for (submitted, wanted) in judge.pair([marks(house), marks(key)], &mut tally) {
        let (own, other) = (&house.openings[submitted], &key.openings[wanted]);
        let offset = anchor(house, own, other.stated) - anchor(key, other, other.stated);
        let wanted_size = [
            if other.stated[0] { other.width } else { own.width },
            if other.stated[1] { other.height } else { own.height },
        ];
        let pair = Measured {
            submitted,
            wanted,
            at: own.centre,
            offset,
            size: &[own.width, own.height],
            wanted_size: &wanted_size,
        };
        let right = judge.measure(&pair, opening_hint(house, own, &offset, rules.tolerance), &mut tally);
        tally.right += usize::from(right);
    }
    tally
}

/// Recognises the two usual slips in an opening's `position`.
fn opening_hint(house: &House, opening: &Opening, offset: &Vec3, tolerance: f64) -> Option<String> {
    let wall = &house.walls[opening.wall];
    let [from, to] = opening.span(wall);
    let (along, centre_height) = ((from + to) / 2.0, opening.centre.y - wall.base);
    let from_other_end = raised(&(wall.chord.direction() * (2.0 * along - wall.chord.length())), 0.0);
    if (offset + Vec3::y() * opening.height / 2.0).norm() <= tolerance {
        let value = grouped(centre_height + opening.height / 2.0, 3);
        Some(format!("position[1] is the height of its centre, and the sill's was written: write {value}"))
    } else if (offset - from_other_end).norm() <= tolerance {
        let value = grouped(wall.chord.length() - along, 3);
        Some(format!("position[0] counts from the wall's start, and it was measured from the end: write {value}"))
    } else {
        None
    }
}

pub(super) fn items(house: &House, key: &House, rules: &Rules) -> ItemPairs {
    let judge =
        Judge { check: "items", element: Element::Item, house, key, limits: [rules.item_tolerance, rules.tolerance] };
    let marks = [house, key].map(|house| house.items.iter().map(|item| (item.asset.as_str(), item.place())).collect());
    let mut outcome =
        ItemPairs { counterparts: vec![None; house.items.len()], misplaced: key.items.len(), ..ItemPairs::default() };
    for (submitted, wanted) in judge.pair(marks, &mut outcome.tally) {
        outcome.counterparts[submitted] = Some(wanted);
        let (own, other) = (&house.items[submitted], &key.items[wanted]);
        let (size, wanted_size) =
            (own.size.as_slice(), if other.sized { other.size.as_slice() } else { own.size.as_slice() });
        let pair = Measured {
            submitted,
            wanted,
            at: own.pose.translation,
            offset: own.place() - other.place(),
            size,
            wanted_size,
        };
        let in_place = judge.measure(&pair, None, &mut outcome.tally);
        let error = facing_error(own, 0.0, other, rules);
        let misturned = error.filter(|error| *error > rules.orientation.tolerance());
        if let Some(error) = misturned {
            let limit = rules.orientation.tolerance();
            let fault = format!("faces {}° from the right way (limit {}°)", grouped(error, 1), grouped(limit, 1));
            let finding = judge.finding("facing", &pair, &fault).measuring(round(error, 1), limit, "deg");
            outcome.misturned.push(Finding { help: degrees_help(own, Some((other, rules))), ..finding });
        }
        outcome.faced += usize::from(error.is_some());
        outcome.misplaced -= usize::from(in_place);
        outcome.tally.right += usize::from(in_place && misturned.is_none());
    }
    outcome
}

/// How far off an item would face after a further `turn`, in degrees, if its facing is graded. Leaning counts too.
fn facing_error(item: &Item, turn: f64, wanted: &Item, rules: &Rules) -> Option<f64> {
    let yaw = rules.orientation.error(&item.asset, (item.yaw() + turn - wanted.yaw()).to_degrees());
    let error = yaw.max((item.tilt() - wanted.tilt()).abs().to_degrees());
    // Rounding must not fail a facing that is exactly at the limit.
    rules.orientation.grades(&item.asset).then_some((error * 1e6).round() / 1e6)
}

/// What to write instead, if an item's yaw looks like degrees.
pub(super) fn degrees_help(item: &Item, wanted: Option<(&Item, &Rules)>) -> Option<String> {
    let degrees = item.written_degrees?;
    let right = wanted.and_then(|(wanted, rules)| {
        Some(facing_error(item, item.degrees_turn, wanted, rules)? <= rules.orientation.tolerance())
    });
    let radians = round(degrees.to_radians(), 4);
    Some(match right {
        Some(true) => format!(
            "its rotation is {degrees}, which would be right in degrees; Pascal reads radians, so write {radians}"
        ),
        Some(false) => format!(
            "its rotation is {degrees}, which would be wrong in degrees too; Pascal reads radians, and {degrees}° is {radians}"
        ),
        None => format!("Pascal reads radians: for {degrees} degrees, write {radians}"),
    })
}
