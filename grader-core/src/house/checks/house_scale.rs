//! Sizes that are not those of a house, as when millimetres are typed for metres.

use plumbline_report::Finding;
use plumbline_report::number::median;

use crate::check::Outcome;
use crate::geometry::Vec3;
use crate::house::case::Case;
use crate::house::model::{Element, House, Kind, OpeningKind, Wall};
use crate::house::wording::{counting, finding, length, measuring, spot};

/// Units that are typed by mistake, in metres.
const UNITS: [(&str, f64); 5] =
    [("millimetres", 0.001), ("centimetres", 0.01), ("inches", 0.0254), ("feet", 0.3048), ("kilometres", 1000.0)];
/// No one wall is thicker than the first of these, in metres, and no wall, item or column is higher or wider than the second.
const THICKEST_WALL: f64 = 1.5;
const LARGEST_THING: f64 = 30.0;
/// The same for a slab, a ceiling or a roof. A slab may pave a whole garden.
const LARGEST_SHEET: f64 = 300.0;

/// The id of the finding about the whole house, from which all others follow.
pub const WHOLE: &str = "house_scale";

pub(super) fn check(case: &Case) -> Outcome {
    let house = case.survey.house;
    let what = "sizes that are not those of a house";
    if let Some(found) = whole_house(house) {
        return counting(what, [found.with_id(WHOLE)]);
    }
    let oversized = |element: Element, size: f64, limit: f64, usual: f64, word: &str| {
        let (name, _, at) = Some(house.describe(element)).filter(|_| size > limit)?;
        let found = finding(house, &[element], &at, format!("{name} is {} {word}", length(size)));
        Some(measuring(found, size, limit).with_help(unit_help(size, usual)))
    };
    let walls = house.walls.iter().enumerate().filter_map(|(index, wall)| {
        let element = Element(Kind::Wall, index);
        oversized(element, wall.thickness, THICKEST_WALL, 0.2, "thick")
            .or_else(|| oversized(element, wall.height, LARGEST_THING, 2.5, "high"))
    });
    let items = house.items.iter().enumerate();
    let items = items.filter_map(|(index, item)| {
        oversized(Element(Kind::Item, index), item.size.max(), LARGEST_THING, 1.5, "across")
    });
    let columns = house.columns.iter().enumerate();
    let columns = columns
        .filter_map(|(index, it)| oversized(Element(Kind::Column, index), it.size.max(), LARGEST_THING, 2.5, "across"));
    let sheets =
        [(Kind::Slab, &house.slabs), (Kind::Ceiling, &house.ceilings)].into_iter().flat_map(|(kind, slabs)| {
            slabs.iter().enumerate().map(move |(index, slab)| (Element(kind, index), slab.bounds))
        });
    let sheets =
        sheets.chain(house.roofs.iter().enumerate().map(|(index, roof)| (Element(Kind::Roof, index), roof.bounds())));
    let sheets = sheets
        .filter_map(|(element, bounds)| oversized(element, bounds.extents().max(), LARGEST_SHEET, 10.0, "across"));
    counting(what, walls.chain(items).chain(columns).chain(sheets))
}

/// Judges by medians, so that one barn door or cat flap says nothing.
fn whole_house(house: &House) -> Option<Finding> {
    let doors = house.openings.iter().filter(|opening| opening.kind == OpeningKind::Door);
    let longest = house.walls.iter().map(Wall::length).reduce(f64::max).filter(|_| house.walls.len() >= 4);
    let measures = [
        ("its doors are", "high", median(&doors.map(|door| door.height).collect::<Vec<_>>()), 2.1, 0.5..=5.0),
        (
            "its walls are",
            "high",
            median(&house.walls.iter().map(|wall| wall.height).collect::<Vec<_>>()),
            2.6,
            0.0..=7.5,
        ),
        ("its walls are", "long", median(&house.walls.iter().map(Wall::length).collect::<Vec<_>>()), 5.0, 0.0..=100.0),
        ("its longest wall is", "long", longest, 8.0, 0.5..=f64::MAX),
    ];
    measures.into_iter().find_map(|(what, word, size, usual, range)| {
        let size = size.filter(|size| !range.contains(size))?;
        let at = house.walls.first().map_or(Vec3::zeros(), Wall::centre);
        let found = Finding::new("", format!("this is not the size of a house: {what} {} {word}", length(size)));
        let limit = size.clamp(*range.start(), *range.end());
        Some(measuring(found.about(Vec::new(), spot(&at)), size, limit).with_help(unit_help(size, usual)))
    })
}

/// Names the unit in which a size would be nearest to the usual one.
fn unit_help(size: f64, usual: f64) -> String {
    let misfit = |metres: f64| (size * metres / usual).max(usual / (size * metres));
    match UNITS
        .into_iter()
        .min_by(|a, b| misfit(a.1).total_cmp(&misfit(b.1)))
        .filter(|(_, metres)| misfit(*metres) < 3.0)
    {
        Some((unit, metres)) => format!("Pascal reads metres, and this looks like {unit}: multiply by {metres}"),
        None => "Pascal reads metres".to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::house::sample::*;

    #[test]
    fn a_size_in_another_unit_is_named() {
        let found = |change| found(super::check, change);
        assert_eq!(found(json!({"south": {"thickness": 200}})), [Error]);
        assert_eq!(found(json!({"front": {"height": 2100}, "inner": {"height": 2100}})), [Error]);
        assert_eq!(found(json!({"front": {"height": 4}})), []);
        for (height, unit) in [(2100.0, "millimetres"), (210.0, "centimetres"), (80.0, "inches"), (6.8, "feet")] {
            assert!(super::unit_help(height, 2.1).contains(unit));
        }
    }
}
