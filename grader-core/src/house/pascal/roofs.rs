//! Builds a roof segment's shells in its own frame, from the sizes and ratios that a scene gives.

use std::f64::consts::{FRAC_PI_2, PI};

use super::fields::{Fields, Read};
use crate::geometry::{Rigid, Vec2, Vec3};
use crate::house::model::{Roof, Shell, Tier};
use crate::house::plan::{Segment, flat};

/// Pascal keeps the eaves of a roof's walls and deck at least this far above its base.
const LEAST_EAVES: f64 = 0.01;
const DEFAULT_PITCH_DEG: f64 = 40.0;
const STEEPEST_PITCH_DEG: f64 = 85.0;

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Flat,
    Shed,
    Gable,
    Hip,
    Gambrel,
    Mansard,
    Dutch,
}

/// A segment as a scene writes it.
struct Form {
    shape: Shape,
    /// Width and depth, between the centrelines of its walls.
    size: Vec2,
    /// How far the lowest slope runs in plan, and what share of the whole rise it takes.
    run: f64,
    rise_share: f64,
    /// The tangent of that slope's pitch.
    gradient: f64,
    wall_height: f64,
    wall_thickness: f64,
    deck: f64,
    shingles: f64,
    overhang: f64,
    /// How long a Dutch roof's gablets are, as a share of its waist, and how far they oversail.
    gablet: [f64; 2],
}

/// A `roof-segment` in its own frame.
pub(super) fn segment(name: String, fields: Fields) -> Read<Roof> {
    if !fields.0["arc"].is_null() || !fields.list("shedFootprintPieces").is_empty() {
        return Err("a curved or cut-out lean-to is not modelled".to_owned());
    }
    let size = Vec2::new(fields.size("width")?.unwrap_or(8.0), fields.size("depth")?.unwrap_or(6.0));
    let form = Form::read(fields, size, fields.size("roofHeight")?)?;
    Ok(Roof { trims: trims(Fields(&fields.0["trim"]), &size)?, ..form.build(name) })
}

/// A `roof` of the kind that had no segments. Pascal makes it an even gable.
pub(super) fn old_roof(name: String, fields: Fields) -> Read<Roof> {
    let depth = fields.size("leftWidth")?.unwrap_or(2.2) + fields.size("rightWidth")?.unwrap_or(2.2);
    let size = Vec2::new(fields.size("length")?.unwrap_or(8.0), depth);
    Ok(Form::read(Fields(&serde_json::Value::Null), size, fields.size("height")?.or(Some(2.5)))?.build(name))
}

/// The frame of one of a roof's four walls, in the roof's: like a wall's, with +Z outwards.
pub(super) fn face_frame(roof: &Roof, face: &str) -> Option<Rigid> {
    let half = roof.walls.eaves().max;
    let (yaw, along, out) = match face {
        "front" => (0.0, half.x, half.y),
        "back" => (PI, half.x, half.y),
        "right" => (FRAC_PI_2, half.y, half.x),
        "left" => (-FRAC_PI_2, half.y, half.x),
        _ => return None,
    };
    Some(Rigid::turn(&Vec3::y(), yaw).after(&Rigid::shift(Vec3::new(-along, 0.0, out - roof.wall_thickness / 2.0))))
}

impl Form {
    /// Older files give the `rise` of the slopes and no pitch.
    fn read(fields: Fields, size: Vec2, rise: Option<f64>) -> Read<Self> {
        let number = |key, default| Ok::<_, String>(fields.size(key)?.unwrap_or(default));
        let ratio = |key, default| number(key, default).map(|ratio| ratio.clamp(0.05, 0.9));
        let types = ["gable", "hip", "shed", "gambrel", "dutch", "mansard", "flat"];
        let (shape, run, rise_share) = match fields.choice("roofType", &types)? {
            "gable" => (Shape::Gable, size.y / 2.0, 1.0),
            "hip" => (Shape::Hip, size.min() / 2.0, 1.0),
            "shed" => (Shape::Shed, size.y, 1.0),
            "gambrel" => (
                Shape::Gambrel,
                size.y / 2.0 * ratio("gambrelLowerWidthRatio", 0.5)?,
                ratio("gambrelLowerHeightRatio", 0.6)?,
            ),
            "dutch" => {
                (Shape::Dutch, size.min() * ratio("dutchHipWidthRatio", 0.25)?, ratio("dutchHipHeightRatio", 0.5)?)
            }
            "mansard" => (
                Shape::Mansard,
                size.min() * ratio("mansardSteepWidthRatio", 0.15)?,
                ratio("mansardSteepHeightRatio", 0.7)?,
            ),
            _ => (Shape::Flat, 0.0, 1.0),
        };
        let gradient = match (fields.size("pitch")?.filter(|pitch| *pitch > 0.0), rise.filter(|rise| *rise > 0.0)) {
            _ if run == 0.0 => 0.0,
            (Some(pitch), _) if pitch > STEEPEST_PITCH_DEG => {
                return Err(format!("its `pitch` is over {STEEPEST_PITCH_DEG}°"));
            }
            (None, Some(rise)) => rise * rise_share / run.max(LEAST_EAVES),
            (pitch, _) => libm::tan(pitch.unwrap_or(DEFAULT_PITCH_DEG).to_radians()),
        };
        Ok(Self {
            shape,
            size,
            run,
            rise_share,
            gradient,
            wall_height: number("wallHeight", 0.5)?,
            wall_thickness: number("wallThickness", 0.1)?,
            deck: number("deckThickness", 0.1)?,
            shingles: number("shingleThickness", 0.05)?,
            overhang: number("overhang", 0.3)?,
            gablet: [number("dutchWaistLengthRatio", 0.98)?.min(1.0), number("dutchGabletRake", 0.48)?],
        })
    }

    fn build(&self, name: String) -> Roof {
        let cos = 1.0 / libm::hypot(1.0, self.gradient);
        // The overhang is measured along the slope, and the deck across it.
        let (walls, reach) = (self.wall_thickness / 2.0, self.wall_thickness / 2.0 + self.overhang * cos);
        let eaves_at = |reach: f64| self.wall_height - reach * self.gradient;
        let deck_top = eaves_at(reach) + self.deck / cos;
        let top = self.shell(reach, deck_top + self.shingles * cos, self.shingles * self.gradient * cos);
        Roof {
            name,
            level: 0,
            pose: Rigid::IDENTITY,
            walls: self.shell(walls, eaves_at(walls).max(LEAST_EAVES), 0.0),
            wall_thickness: self.wall_thickness,
            has_walls: self.shape != Shape::Shed,
            underside: self.shell(reach, eaves_at(reach).max(LEAST_EAVES).min(deck_top), 0.0),
            top,
            trims: Vec::new(),
        }
    }

    /// The slopes, carried on `reach` past the walls' centrelines all round, and `lip` further at the eaves.
    fn shell(&self, reach: f64, eaves: f64, lip: f64) -> Shell {
        let is_hipped = matches!(self.shape, Shape::Hip | Shape::Mansard | Shape::Dutch);
        let half = self.size / 2.0 + Vec2::new(reach + if is_hipped { lip } else { 0.0 }, reach + lip);
        let spread = if self.shape == Shape::Shed { 2.0 * reach } else { reach };
        let rise = (self.run / self.rise_share + spread + lip) * self.gradient;
        let tier = |half: Vec2, rise: f64| Tier { min: -half, max: half, height: eaves + rise };
        let inset = |by: f64| half.map(|side| (side - by).max(0.0));
        let (gable, hip) = (tier(Vec2::x() * half.x, rise), tier(inset(half.min()), rise));
        let low = tier(half, 0.0);
        Shell(match self.shape {
            Shape::Flat => vec![low],
            Shape::Gable => vec![low, gable],
            Shape::Hip => vec![low, hip],
            Shape::Shed => {
                let min = Vec2::new(-half.x, lip - half.y);
                vec![Tier { min, ..low }, Tier { min, max: Vec2::new(half.x, min.y), height: eaves + rise }]
            }
            Shape::Gambrel => vec![low, tier(Vec2::new(half.x, self.run), (half.y - self.run) * self.gradient), gable],
            Shape::Mansard => vec![low, tier(inset(self.run), self.run * self.gradient), hip],
            Shape::Dutch => {
                let (long, mut waist, mut ridge) = (usize::from(half.x < half.y), inset(self.run), Vec2::zeros());
                waist[long] *= self.gablet[0];
                // The boards along each gablet carry the upper slopes on over the lower.
                waist[long] += self.gablet[1].min(0.98 * (half[long] - waist[long]));
                ridge[long] = waist[long];
                vec![low, tier(waist, rise * self.rise_share), tier(ridge, rise)]
            }
        })
    }
}

/// The cuts along a segment's sides and across its corners.
fn trims(trim: Fields, size: &Vec2) -> Read<Vec<Segment>> {
    let length = |key: &str| Ok::<_, String>(trim.size(key)?.unwrap_or(0.0));
    // Each cut keeps the side that the middle of what is left is on.
    let low = Vec2::new(length("left")?, length("back")?) - size / 2.0;
    let high = size / 2.0 - Vec2::new(length("right")?, length("front")?);
    let mut cuts = Vec::new();
    let mut cut = |from: Vec2, to: Vec2| {
        let is_turned = Segment { from, to }.local(&((low + high) / 2.0)).y < 0.0;
        cuts.push(if is_turned { Segment { from: to, to: from } } else { Segment { from, to } });
    };
    let corners = Tier { min: low, max: high, height: 0.0 }.corners().map(|corner| flat(&corner));
    for (index, side) in ["left", "front", "right", "back"].into_iter().enumerate() {
        if length(side)? > 0.0 {
            cut(corners[index], corners[(index + 1) % 4]);
        }
    }
    for (corner, key) in corners.into_iter().zip(["backLeft", "frontLeft", "frontRight", "backRight"]) {
        let legs = Vec2::new(length(&format!("{key}X"))?, length(&format!("{key}Z"))?);
        let legs = if legs == Vec2::zeros() { Vec2::repeat(length(key)?) } else { legs };
        if legs.min() > 0.0 {
            let inwards = ((low + high) / 2.0 - corner).map(f64::signum).component_mul(&legs);
            cut(corner + Vec2::x() * inwards.x, corner + Vec2::y() * inwards.y);
        }
    }
    Ok(cuts)
}
