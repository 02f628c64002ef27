//! MARB-A's reference layout, with optional keys of our own for sizes, storeys, arcs and stairs. `docs/house-tasks.md` lists them.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::Error;
use crate::geometry::{Rigid, Vec2, Vec3};
use crate::house::model::{Host, House, Item, Level, Mount, Opening, OpeningKind, Stair, Wall};
use crate::house::pascal::{MAX_NUMBER, straight_stair};
use crate::house::plan::{Segment, across, frame, raised};
use crate::input::{File, from_yaml};

const SCHEMA: &str = "pascal_house_reference.v0.1";

/// A number that a layout may hold. The YAML reader adds the line to a refusal.
#[derive(Debug, Clone, Copy, Default, Deserialize)]
#[serde(try_from = "f64")]
pub(crate) struct Number(pub f64);

/// A number that is not negative.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
pub(crate) struct Size(pub f64);

/// A whole number, however it is spelled.
#[derive(Debug, Clone, Copy, Default, Deserialize)]
#[serde(try_from = "f64")]
pub(crate) struct Count(pub usize);

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(try_from = "Vec<Number>")]
pub(crate) struct Point(pub Vec2);

#[derive(Debug, Deserialize)]
pub(crate) struct Layout {
    schema_version: String,
    #[serde(default)]
    pub unofficial: bool,
    pub envelope: Footprint,
    #[serde(default)]
    pub tolerances: Radii,
    pub walls: Vec<LayoutWall>,
    #[serde(default)]
    pub doors: Vec<LayoutOpening>,
    #[serde(default)]
    pub windows: Vec<LayoutOpening>,
    #[serde(default)]
    pub items: Vec<LayoutItem>,
    #[serde(default)]
    stairs: Vec<LayoutStair>,
    #[serde(default)]
    pub orientation: Orientation,
    pub bom: Option<Bom>,
}

#[derive(Debug, Deserialize)]
pub(crate) struct Footprint {
    pub centerline_bbox: [Number; 4],
    wall_thickness: Option<Size>,
    wall_height: Option<Size>,
}

/// The limits of MARB-A's method. Its own values are unpublished.
#[derive(Debug, Deserialize)]
#[serde(default)]
pub(crate) struct Radii {
    pub wall_match_mm: Size,
    pub open_match_m: Size,
    pub item_match_m: Size,
    pub envelope_mm: Size,
}

#[derive(Debug, Deserialize)]
pub(crate) struct LayoutWall {
    id: String,
    start: Point,
    end: Point,
    thickness: Option<Size>,
    height: Option<Size>,
    #[serde(default)]
    elevation: Number,
    #[serde(default)]
    curve_offset: Number,
}

#[derive(Debug, Deserialize)]
pub(crate) struct LayoutOpening {
    id: Option<String>,
    wall: String,
    pub center: Point,
    width: Option<Size>,
    height: Option<Size>,
    sill: Option<Number>,
}

#[derive(Debug, Deserialize)]
pub(crate) struct LayoutItem {
    pub asset: String,
    pub center: Point,
    pub yaw_deg: Number,
    dims: Option<[Size; 3]>,
    #[serde(default)]
    elevation: Number,
}

/// One straight flight.
#[derive(Debug, Deserialize)]
struct LayoutStair {
    id: String,
    start: Point,
    end: Point,
    width: Size,
    rise: Size,
    #[serde(default)]
    elevation: Number,
}

/// How facings are judged.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Orientation {
    yaw_tolerance_deg: Option<Size>,
    skip: Vec<String>,
    symmetry_mod_deg: BTreeMap<String, Size>,
    yaw_offset_deg: BTreeMap<String, Number>,
    /// A layout may have other keys, as MARB's does. A task may not.
    #[serde(flatten)]
    unknown: BTreeMap<String, IgnoredAny>,
}

#[derive(Debug, Clone, Default, Deserialize)]
pub(crate) struct Bom {
    pub doors: Count,
    pub windows: Count,
    pub items: BTreeMap<String, Count>,
}

impl Layout {
    pub fn read(file: &File) -> Result<Self, Error> {
        let layout: Self = from_yaml(file)?;
        layout.validate().map_err(|cause| file.error(cause))?;
        Ok(layout)
    }

    fn validate(&self) -> Result<(), String> {
        if self.schema_version != SCHEMA {
            return Err(format!("`schema_version` is {:?}, and {SCHEMA:?} was expected", self.schema_version));
        }
        if self.walls.is_empty() {
            return Err("`walls` is empty".to_owned());
        }
        let ids = self.wall_ids();
        for (index, wall) in self.walls.iter().enumerate() {
            if ids[wall.id.as_str()] != index {
                return Err(format!("`walls[{index}].id`: two walls are called {:?}", wall.id));
            }
            if wall.start.0 == wall.end.0 {
                return Err(format!("`walls[{index}]`: {:?} has the same `start` and `end`", wall.id));
            }
        }
        for (key, openings) in [("doors", &self.doors), ("windows", &self.windows)] {
            if let Some(index) = openings.iter().position(|opening| !ids.contains_key(opening.wall.as_str())) {
                return Err(format!("`{key}[{index}].wall`: no wall is called {:?}", openings[index].wall));
            }
        }
        // Unknown keys are ignored, so a misspelt list would otherwise read as an empty one.
        let bom = self.bill();
        let items = bom.items.values().map(|count| count.0).max().unwrap_or(0);
        let lists = [
            ("doors", self.doors.len(), bom.doors.0),
            ("windows", self.windows.len(), bom.windows.0),
            ("items", self.items.len(), items),
        ];
        match lists.into_iter().find(|&(_, listed, wanted)| listed == 0 && wanted > 0) {
            Some((key, ..)) => Err(format!("`{key}` is missing or empty, though `bom.{key}` asks for some")),
            None => self.orientation.validate(),
        }
    }

    fn wall_ids(&self) -> BTreeMap<&str, usize> {
        self.walls.iter().enumerate().rev().map(|(index, wall)| (wall.id.as_str(), index)).collect()
    }

    /// Its bill of materials, or else the counts of its lists.
    pub fn bill(&self) -> Bom {
        self.bom.clone().unwrap_or_else(|| {
            let mut bom = Bom { doors: Count(self.doors.len()), windows: Count(self.windows.len()), ..Bom::default() };
            self.items.iter().for_each(|item| bom.items.entry(item.asset.clone()).or_default().0 += 1);
            bom
        })
    }

    /// The house that it describes. A size that it leaves open is drawn at Pascal's default and is not graded.
    pub fn house(&self) -> House {
        let mut floors: Vec<_> = self.walls.iter().map(|wall| wall.elevation.0).collect();
        floors.sort_by(f64::total_cmp);
        floors.dedup();
        let level = |&floor: &f64| Level {
            name: format!("the storey at {floor} m"),
            building: 0,
            floor,
            is_upstairs: floor > floors[0],
        };
        let levels: Vec<_> = floors.iter().map(level).collect();
        let walls: Vec<_> = self.walls.iter().map(|wall| wall.build(&self.envelope, &levels)).collect();
        let ids = self.wall_ids();
        let mut openings = Vec::new();
        for (kind, list) in [(OpeningKind::Door, &self.doors), (OpeningKind::Window, &self.windows)] {
            openings.extend(list.iter().map(|opening| opening.build(kind, ids[opening.wall.as_str()], &walls)));
        }
        let items = self.items.iter().map(|item| item.build(&self.orientation, &levels)).collect();
        let stairs = self.stairs.iter().map(|stair| stair.build(&levels)).collect();
        House { levels, walls, openings, items, stairs, ..House::default() }
    }
}

/// The highest level that is not above a height, or else the lowest.
fn level_at(levels: &[Level], height: f64) -> usize {
    levels.partition_point(|level| level.floor <= height).saturating_sub(1)
}

impl LayoutStair {
    fn build(&self, levels: &[Level]) -> Stair {
        let run = Segment { from: self.start.0, to: self.end.0 };
        let mut stair = straight_stair(format!("stair `{}`", self.id), self.width.0, run.length(), self.rise.0);
        stair.shift(&frame(raised(&run.from, self.elevation.0), &-across(&run.direction())));
        Stair { level: level_at(levels, self.elevation.0), ..stair }
    }
}

impl LayoutWall {
    pub fn chord(&self) -> Segment {
        Segment { from: self.start.0, to: self.end.0 }
    }

    fn build(&self, all: &Footprint, levels: &[Level]) -> Wall {
        let (thickness, height) = (self.thickness.or(all.wall_thickness), self.height.or(all.wall_height));
        Wall {
            name: format!("wall `{}`", self.id),
            level: level_at(levels, self.elevation.0),
            floor: self.elevation.0,
            chord: self.chord(),
            pieces: self.chord().bowed(self.curve_offset.0),
            base: self.elevation.0,
            lift: 0.0,
            thickness: thickness.map_or(0.1, |size| size.0),
            height: height.map_or(2.5, |size| size.0),
            follows_level: false,
            stated: [thickness.is_some(), height.is_some()],
        }
    }
}

impl LayoutOpening {
    fn build(&self, kind: OpeningKind, wall: usize, walls: &[Wall]) -> Opening {
        let [width, height] = kind.default_size();
        let (width, height) = (self.width.map_or(width, |size| size.0), self.height.map_or(height, |size| size.0));
        let sill = self.sill.map_or(if kind == OpeningKind::Door { 0.0 } else { 0.8 }, |sill| sill.0);
        Opening {
            name: self.id.as_ref().map_or(kind.noun().to_owned(), |id| format!("{} `{id}`", kind.noun())),
            kind,
            bare: false,
            padding: 0.0,
            host: Host::Wall(wall),
            level: walls[wall].level,
            direction: walls[wall].chord.direction(),
            lift: 0.0,
            centre: raised(&self.center.0, walls[wall].base + sill + height / 2.0),
            width,
            height,
            stated: [self.width.is_some(), self.height.is_some(), self.sill.is_some()],
            leaves: Vec::new(),
        }
    }
}

impl LayoutItem {
    fn build(&self, orientation: &Orientation, levels: &[Level]) -> Item {
        let turn = Rigid::turn(&Vec3::y(), (self.yaw_deg.0 + orientation.offset(&self.asset)).to_radians());
        Item {
            name: self.asset.clone(),
            asset: self.asset.clone(),
            level: level_at(levels, self.elevation.0),
            mount: Mount::Floor,
            pose: Rigid { translation: raised(&self.center.0, self.elevation.0), ..turn },
            size: self.dims.map_or(Vec3::repeat(0.5), |dims| dims.map(|size| size.0).into()),
            is_padded: true,
            sized: self.dims.is_some(),
            lift: 0.0,
            attached: false,
            written_degrees: None,
            degrees_turn: 0.0,
        }
    }
}

impl Orientation {
    pub fn validate_strictly(&self) -> Result<(), String> {
        self.unknown.keys().next().map_or_else(|| self.validate(), |key| Err(format!("`orientation.{key}` is unknown")))
    }

    fn validate(&self) -> Result<(), String> {
        match self.symmetry_mod_deg.iter().find(|(_, period)| period.0 == 0.0) {
            Some((asset, _)) => {
                Err(format!("`orientation.symmetry_mod_deg.{asset}` is 0; list the asset in `skip` instead"))
            }
            None => Ok(()),
        }
    }

    /// The most that a right facing may be off, in degrees.
    pub fn tolerance(&self) -> f64 {
        self.yaw_tolerance_deg.map_or(15.0, |tolerance| tolerance.0)
    }

    /// What an asset's model adds to the yaw that a layout gives, in degrees.
    pub fn offset(&self, asset: &str) -> f64 {
        self.yaw_offset_deg.get(asset).map_or(0.0, |offset| offset.0)
    }

    pub fn grades(&self, asset: &str) -> bool {
        !self.skip.iter().any(|skipped| skipped == asset)
    }

    /// How far off an asset faces, in degrees and allowing for its symmetry, when it is turned by `turn` degrees.
    pub fn error(&self, asset: &str, turn: f64) -> f64 {
        let period = self.symmetry_mod_deg.get(asset).map_or(360.0, |period| period.0);
        let rest = turn.rem_euclid(period);
        rest.min(period - rest)
    }
}

impl Default for Radii {
    fn default() -> Self {
        Self { wall_match_mm: Size(100.0), open_match_m: Size(0.75), item_match_m: Size(1.5), envelope_mm: Size(100.0) }
    }
}

impl TryFrom<f64> for Number {
    type Error = String;

    fn try_from(value: f64) -> Result<Self, String> {
        (value.abs() <= MAX_NUMBER).then_some(Self(value + 0.0)).ok_or_else(|| format!("{value:e} is not within ±1e8"))
    }
}

impl TryFrom<f64> for Size {
    type Error = String;

    fn try_from(value: f64) -> Result<Self, String> {
        let Number(value) = value.try_into()?;
        (value >= 0.0).then_some(Self(value)).ok_or_else(|| format!("a size or tolerance cannot be {value}"))
    }
}

impl TryFrom<f64> for Count {
    type Error = String;

    fn try_from(value: f64) -> Result<Self, String> {
        let whole = (0.0..=MAX_NUMBER).contains(&value) && value.fract() == 0.0;
        whole.then_some(Self(value as usize)).ok_or_else(|| format!("a count cannot be {value}"))
    }
}

impl TryFrom<Vec<Number>> for Point {
    type Error = String;

    fn try_from(numbers: Vec<Number>) -> Result<Self, String> {
        match numbers[..] {
            [x, z] => Ok(Self(Vec2::new(x.0, z.0))),
            _ => Err(format!("a point is [x, z], and this one has {} numbers", numbers.len())),
        }
    }
}
