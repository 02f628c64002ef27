//! What a STEP file holds, without any judgement.

use serde::{Deserialize, Serialize};

/// The solids of a STEP file, and what could not be read.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Inspection {
    /// One entry per placed solid, in file order.
    pub solids: Vec<Solid>,
    /// What could not be read or measured, and why.
    pub unverified: Vec<Unread>,
}

/// A placed solid, in world millimetres. A measure that could not be taken is null.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Solid {
    /// The name of its product, or failing that its own.
    pub name: String,
    /// The id of its STEP record.
    pub entity: u64,
    /// Its colour as authored, in sRGB.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub colour: Option<[u8; 3]>,
    /// Least x, y and z, then greatest.
    pub bbox: Option<[f64; 6]>,
    /// In mm³.
    pub volume: Option<f64>,
    /// In mm².
    pub area: Option<f64>,
    /// The centre of its volume.
    pub centroid: Option<[f64; 3]>,
}

/// Something in a file that could not be read or measured.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Unread {
    /// The name of the part concerned.
    pub name: String,
    /// The id of the STEP record at fault.
    pub entity: u64,
    /// The cause.
    pub reason: String,
}
