//! The conventions of every picture, whether the software renderer draws it or the site's viewer.

use crate::Lane;
use crate::model::PartStatus;

/// A colour in sRGB.
pub type Srgb = [u8; 3];

/// Parts of the reference: those that the submission lacks, and its ghost.
pub const REFERENCE_COLOUR: Srgb = [64, 140, 240];
/// Sets the other parts of a finding apart from its first.
pub const PARTNER_COLOUR: Srgb = [246, 166, 82];

/// A plan cuts a house this far above its floor: through the doors and windows, and over most furniture.
pub const PLAN_HEIGHT_MM: f64 = 1400.0;

impl PartStatus {
    /// The colour of a part that fared so.
    pub const fn colour(self) -> Srgb {
        match self {
            Self::Right => [206, 212, 221],
            Self::Warning => [244, 200, 92],
            Self::Unverified => [201, 160, 110],
            Self::Wrong => [233, 92, 80],
            Self::Extra => [176, 112, 224],
            Self::Changed => [240, 172, 196],
            Self::Added => [40, 176, 96],
            Self::Removed => [196, 24, 48],
        }
    }
}

impl Lane {
    /// The axis that points up: Z in CAD, Y in Pascal and Three.js.
    pub fn up_axis(self) -> usize {
        match self {
            Self::Assembly => 2,
            Self::House | Self::Object => 1,
        }
    }

    /// The unit of a report's and a picture's lengths. An object keeps the units of its own source.
    pub fn unit(self) -> &'static str {
        match self {
            Self::Assembly | Self::House => "mm",
            Self::Object => "units",
        }
    }
}
