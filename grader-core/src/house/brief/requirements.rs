//! The `requirements` block of a task file. `docs/house-tasks.md` describes it.

use serde::Deserialize;

use super::uses::Use;
use crate::house::layout::Size;

/// The most rooms that a brief may ask for.
const MAX_ROOMS: usize = 200;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Brief {
    pub storeys: Option<usize>,
    /// The least and the most, of all rooms together.
    pub floor_area_m2: Option<[Size; 2]>,
    /// Whether it must have a roof, and a slab under every room.
    #[serde(default)]
    pub roof: bool,
    #[serde(default)]
    pub floors: bool,
    #[serde(default)]
    pub rooms: Vec<Wanted>,
}

/// Some rooms of one kind. A list of kinds is met by any one of them.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wanted {
    pub kind: Use,
    #[serde(default = "one")]
    pub count: usize,
    /// Whether the house may have further rooms of this kind.
    #[serde(default)]
    pub or_more: bool,
    pub min_area_m2: Option<Size>,
    pub max_area_m2: Option<Size>,
    /// The storey that meets the street is 0.
    pub storey: Option<i64>,
    #[serde(default)]
    pub opens_to: Vec<Use>,
    #[serde(default)]
    pub never_opens_to: Vec<Use>,
    #[serde(default)]
    pub next_to: Vec<Use>,
    #[serde(default)]
    pub window: bool,
    /// For each, an item whose asset has these words in its id.
    #[serde(default)]
    pub items: Vec<String>,
}

fn one() -> usize {
    1
}

impl Brief {
    pub fn validate(&self) -> Result<(), String> {
        let is_reversed = |least: Option<Size>, most: Option<Size>| least.zip(most).is_some_and(|(a, b)| a.0 > b.0);
        if self.rooms.iter().map(|wanted| wanted.count.min(MAX_ROOMS + 1)).sum::<usize>() > MAX_ROOMS
            || self.rooms.len() > MAX_ROOMS
        {
            return Err(format!("`requirements.rooms` asks for more than the limit of {MAX_ROOMS} rooms"));
        }
        if self.rooms.is_empty() {
            return Err("`requirements.rooms` is missing or empty".to_owned());
        }
        if self.floor_area_m2.is_some_and(|[least, most]| least.0 > most.0) {
            return Err("`requirements.floor_area_m2` is the least and then the most".to_owned());
        }
        for (index, wanted) in self.rooms.iter().enumerate() {
            if wanted.kind == Use::Outside {
                return Err(format!("`requirements.rooms[{index}].kind`: `outside` is not a room"));
            }
            if is_reversed(wanted.min_area_m2, wanted.max_area_m2) {
                return Err(format!("`requirements.rooms[{index}]`: its `min_area_m2` is over its `max_area_m2`"));
            }
        }
        Ok(())
    }
}
