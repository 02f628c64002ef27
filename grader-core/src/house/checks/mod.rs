//! The checks of a house, one to a file.

mod blocked_door_swing;
mod blocked_doorway;
mod collision;
mod columns;
mod degrees_as_radians;
mod door_to_drop;
mod dropped_node;
mod duplicate_wall;
mod facing;
mod free_wall_end;
mod house_scale;
mod item_in_stair;
mod item_in_structure;
mod item_in_wall;
mod item_outside;
mod item_support;
mod items;
mod loose_structure;
mod low_ceiling;
mod no_entrance;
mod opening_outside_wall;
mod openings;
mod overlapping_openings;
mod refused_asset;
mod roof_cover;
mod roof_support;
mod stair_arrival;
mod stair_headroom;
mod stair_in_wall;
mod stair_pitch;
mod stairs;
mod storey_height;
mod storey_support;
mod surfaces;
mod unreachable_room;
mod unreachable_storey;
mod walls;

use super::case::Case;
use crate::check::Outcome;

pub(super) use collision::check as collision;
pub(super) use columns::check as columns;
pub(super) use facing::check as facing;
pub(super) use house_scale::WHOLE as WRONG_UNIT;
pub(super) use items::check as items;
pub(super) use openings::check as openings;
pub(super) use stairs::check as stairs;
pub(super) use storey_height::check as storey_height;
pub(super) use surfaces::{ceilings, roofs, slabs};
pub(super) use walls::check as walls;

pub(super) type Sense = fn(&Case) -> Outcome;

/// The checks that need no key, by id: what any builder would object to.
pub(super) const SENSE: &[(&str, Sense)] = &[
    ("house_scale", house_scale::check),
    ("opening_outside_wall", opening_outside_wall::check),
    ("overlapping_openings", overlapping_openings::check),
    ("blocked_doorway", blocked_doorway::check),
    ("door_to_drop", door_to_drop::check),
    ("duplicate_wall", duplicate_wall::check),
    ("storey_support", storey_support::check),
    ("loose_structure", loose_structure::check),
    ("low_ceiling", low_ceiling::check),
    ("roof_support", roof_support::check),
    ("roof_cover", roof_cover::check),
    ("stair_arrival", stair_arrival::check),
    ("stair_pitch", stair_pitch::check),
    ("stair_headroom", stair_headroom::check),
    ("stair_in_wall", stair_in_wall::check),
    ("item_in_wall", item_in_wall::check),
    ("item_in_stair", item_in_stair::check),
    ("item_in_structure", item_in_structure::check),
    ("item_support", item_support::check),
    ("free_wall_end", free_wall_end::check),
    ("item_outside", item_outside::check),
    ("no_entrance", no_entrance::check),
    ("unreachable_storey", unreachable_storey::check),
    ("unreachable_room", unreachable_room::check),
    ("blocked_door_swing", blocked_door_swing::check),
    ("degrees_as_radians", degrees_as_radians::check),
    ("refused_asset", refused_asset::check),
    ("dropped_node", dropped_node::check),
];
