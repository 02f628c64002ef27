//! The named views.

use std::str::FromStr;

use plumbline_report::Lane;

use super::bearing;
use crate::geometry::Vec3;

/// Where a picture is taken from. The front is −Y for assemblies, and +Z for houses and objects.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum View {
    /// From the front right, above.
    Iso,
    /// From the back left, above.
    Rear,
    /// From the front.
    Front,
    /// From behind.
    Back,
    /// From the left.
    Left,
    /// From the right.
    Right,
    /// From above.
    Top,
    /// From below.
    Bottom,
    /// From above, cut through a house's lowest storey, or through the middle of anything else.
    Plan,
    /// Six views in one picture.
    Sheet,
}

impl View {
    /// Every view with its name.
    pub const ALL: &[(&str, Self)] = &[
        ("iso", Self::Iso),
        ("rear", Self::Rear),
        ("front", Self::Front),
        ("back", Self::Back),
        ("left", Self::Left),
        ("right", Self::Right),
        ("top", Self::Top),
        ("bottom", Self::Bottom),
        ("plan", Self::Plan),
        ("sheet", Self::Sheet),
    ];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        Self::ALL.iter().find(|(_, view)| *view == self).map_or("", |(name, _)| name)
    }

    /// The direction of the viewer, and the one that points up the picture.
    pub(super) fn directions(self, lane: Lane) -> [Vec3; 2] {
        let upright = match self {
            Self::Iso | Self::Sheet => [bearing(35.0, 27.0), Vec3::y()],
            Self::Rear => [bearing(215.0, 27.0), Vec3::y()],
            Self::Front => [Vec3::z(), Vec3::y()],
            Self::Back => [-Vec3::z(), Vec3::y()],
            Self::Left => [-Vec3::x(), Vec3::y()],
            Self::Right => [Vec3::x(), Vec3::y()],
            Self::Top | Self::Plan => [Vec3::y(), -Vec3::z()],
            Self::Bottom => [-Vec3::y(), Vec3::z()],
        };
        upright.map(|it| if lane.up_axis() == 2 { Vec3::new(it.x, -it.z, it.y) } else { it })
    }
}

impl FromStr for View {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let known = Self::ALL.iter().find(|(known, _)| *known == name);
        known.map(|&(_, view)| view).ok_or_else(|| format!("there is no view called {name:?}"))
    }
}
