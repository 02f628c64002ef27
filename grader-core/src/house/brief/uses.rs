//! What each room is for: by the zones that name it, or failing those by its furniture.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;

use crate::house::case::Case;
use crate::house::model::Item;
use crate::house::plan::flat;
use crate::house::rooms::Room;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Use {
    Bedroom,
    Bathroom,
    Kitchen,
    Living,
    Dining,
    Study,
    Utility,
    Hall,
    Garage,
    Storage,
    /// Not a room, but something that a room can open to.
    Outside,
}

/// Each use, what it is called, the words that name it in a zone, and those that show it in an asset's id.
const WORDS: [(Use, &str, &[&str], &[&str]); 11] = [
    (
        Use::Bedroom,
        "bedroom",
        &["bedroom", "bed", "nursery", "guest", "master", "primary"],
        &["bed", "bunkbed", "crib"],
    ),
    (
        Use::Bathroom,
        "bathroom",
        &["bathroom", "bath", "wc", "toilet", "ensuite", "shower", "powder", "cloakroom", "washroom", "restroom"],
        &["toilet", "bathtub", "shower"],
    ),
    (Use::Kitchen, "kitchen", &["kitchen", "kitchenette"], &["kitchen", "stove"]),
    (Use::Living, "living room", &["living", "lounge", "sitting", "family", "great"], &["sofa", "couch"]),
    (Use::Dining, "dining room", &["dining", "diner"], &["dining table"]),
    (Use::Study, "study", &["study", "office", "library"], &["desk", "office table"]),
    (Use::Utility, "utility room", &["utility", "laundry"], &["washing machine"]),
    (
        Use::Hall,
        "hall",
        &["hall", "hallway", "corridor", "landing", "entry", "entrance", "entryway", "foyer", "lobby", "vestibule"],
        &[],
    ),
    (Use::Garage, "garage", &["garage"], &["tesla", "camaro"]),
    (Use::Storage, "store", &["storage", "store", "storeroom", "closet", "pantry", "wardrobe"], &[]),
    (Use::Outside, "outside", &[], &[]),
];

impl Use {
    pub fn noun(self) -> &'static str {
        WORDS[self as usize].1
    }

    /// Whether it needs walls of its own. The others can share an open plan.
    fn is_private(self) -> bool {
        matches!(self, Self::Bedroom | Self::Bathroom | Self::Garage)
    }
}

/// A room that people use.
pub struct Used<'a> {
    pub room: &'a Room,
    pub uses: BTreeSet<Use>,
    pub items: Vec<&'a Item>,
}

fn words(text: &str) -> Vec<String> {
    text.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

/// Whether an asset's id has some words in a row: `double-bed` has `bed`, and `bedside-table` does not.
pub fn has_words(asset: &str, phrase: &str) -> bool {
    let (asset, phrase) = (words(asset), words(phrase));
    !phrase.is_empty() && asset.windows(phrase.len()).any(|run| run == phrase)
}

/// The uses that a label lists. In each phrase the last word that we know decides, as in "master bedroom closet".
fn named(label: &str) -> Vec<Use> {
    let label =
        label.to_lowercase().replace("en-suite", "ensuite").replace("en suite", "ensuite").replace(" and ", "/");
    let of_word = |word: &String| WORDS.iter().find(|(_, _, names, _)| names.contains(&word.as_str())).map(|row| row.0);
    let of_phrase = |phrase: &str| {
        let known: Vec<_> = words(phrase).iter().filter_map(of_word).collect();
        // "Kitchen-diner" and "living dining" are lists too.
        let is_list = known.iter().all(|it| matches!(it, Use::Kitchen | Use::Living | Use::Dining));
        known.iter().copied().skip(if is_list { 0 } else { known.len() - 1 }).collect::<Vec<_>>()
    };
    label.split(['/', '&', '+', ',']).flat_map(of_phrase).collect()
}

fn shown(items: &[&Item]) -> BTreeSet<Use> {
    let shows =
        |phrase: &&str| items.iter().any(|item| !item.attached && !item.is_rug() && has_words(&item.asset, phrase));
    let mut uses: BTreeSet<_> = WORDS.iter().filter(|(.., assets)| assets.iter().any(shows)).map(|row| row.0).collect();
    // A sofa or a desk in a bedroom, or a washing machine in a bathroom or kitchen, makes no second room.
    if uses.iter().any(|it| it.is_private()) {
        uses.retain(|it| it.is_private() || *it == Use::Kitchen);
    } else if uses.len() > 1 {
        uses.retain(|it| !matches!(it, Use::Study | Use::Utility));
    }
    uses
}

/// Every room that people can stand in, by its space.
pub fn rooms<'a>(case: &Case<'a>) -> BTreeMap<usize, Used<'a>> {
    let (survey, house) = (case.survey, case.survey.house);
    let tall = survey.rooms.all.iter().filter(|(_, room)| room.is_tall());
    let mut rooms: BTreeMap<_, _> =
        tall.map(|(&space, room)| (space, Used { room, uses: BTreeSet::new(), items: Vec::new() })).collect();
    for item in &house.items {
        rooms.entry(survey.rooms.space_at(item.level, &flat(&item.centre()))).and_modify(|it| it.items.push(item));
    }
    let mut ways: BTreeMap<usize, usize> = BTreeMap::new();
    let landings = case.access.landings.iter().flatten().flatten();
    case.access.doorways.iter().flatten().chain(landings).for_each(|space| *ways.entry(*space).or_default() += 1);
    let labels = survey.rooms.labels(house);
    for (space, used) in &mut rooms {
        used.uses = labels.get(space).into_iter().flatten().flat_map(|label| named(label)).collect();
        if used.uses.is_empty() {
            used.uses = shown(&used.items);
        }
        if used.uses.is_empty() && ways.get(space).is_some_and(|ways| *ways >= 2) {
            used.uses.insert(Use::Hall);
        }
        // A bed in the kitchen makes no bedroom, and a bed beside a toilet makes neither room.
        if used.uses.iter().filter(|it| !matches!(it, Use::Storage | Use::Study | Use::Utility)).count() > 1 {
            used.uses.retain(|it| !it.is_private());
        } else if used.uses.iter().any(|it| it.is_private()) {
            used.uses.retain(|it| it.is_private());
        }
    }
    rooms
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_names_its_uses_by_its_last_words() {
        assert!(WORDS.iter().enumerate().all(|(index, row)| row.0 as usize == index));
        assert_eq!(named("Bedroom 2"), [Use::Bedroom]);
        assert_eq!(named("Master Bedroom Closet"), [Use::Storage]);
        assert_eq!(named("Master en-suite"), [Use::Bathroom]);
        assert_eq!(named("Kitchen-diner & Lounge"), [Use::Kitchen, Use::Dining, Use::Living]);
        assert_eq!(named("Zone 3"), []);
        assert!(has_words("double-bed", "bed") && !has_words("bedside-table", "bed"));
    }
}
