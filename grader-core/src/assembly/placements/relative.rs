//! `place_relative_to`: an instance is seated on another by a named point of each, as the `cadclaw` package defines.
//!
//! The points are the origins of the frames in a connector file. The frames' axes play no part.

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::transform::{Placement, Transform};
use crate::Error;
use crate::geometry::Vec3;
use crate::input::{File, file_name, from_yaml};

const CONNECTORS_SCHEMA: &str = "connector_metadata.v0.1";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Relative {
    /// The id of the instance that this one is seated on.
    #[serde(rename = "ref")]
    pub parent: String,
    pub parent_frame: String,
    pub frame: String,
    /// The assembly's axis along which `offset_mm` runs.
    axis: Axis,
    #[serde(default)]
    side: Side,
    #[serde(default)]
    offset_mm: f64,
    #[serde(default)]
    lock: Lock,
    #[serde(default)]
    rotate_deg: [f64; 3],
    scale: Option<f64>,
    #[serde(default)]
    source_origin_mm: [f64; 3],
    #[serde(default, rename = "notes")]
    _notes: IgnoredAny,
}

#[derive(Clone, Copy, Deserialize)]
enum Axis {
    #[serde(alias = "x")]
    X,
    #[serde(alias = "y")]
    Y,
    #[serde(alias = "z")]
    Z,
}

#[derive(Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Side {
    #[default]
    Positive,
    Negative,
}

#[derive(Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Lock {
    /// The two points meet.
    #[default]
    Frame,
    /// They meet along `axis` only, and the instance's own transform gives the rest.
    Axis,
}

impl Relative {
    /// The instance's placement, given its own `transform`, its point in its file and its parent's in the assembly.
    pub fn placement(&self, own: Option<Transform>, point: Vec3, seat: Vec3) -> Result<Placement, &'static str> {
        let Self { rotate_deg, scale, source_origin_mm, .. } = *self;
        let given = Transform { rotate_deg, scale, source_origin_mm, ..Transform::default() };
        let is_stated =
            |it: Transform| Transform { scale: it.scale.filter(|it| *it != 1.0), ..it } != Transform::default();
        let transform = match self.lock {
            Lock::Frame if own.is_some_and(is_stated) => return Err("has a transform too, which needs `lock: axis`"),
            Lock::Axis if is_stated(given) => {
                return Err("has `lock: axis`, so its turn and scale go in its transform");
            }
            Lock::Frame => given,
            Lock::Axis => own.unwrap_or_default(),
        };
        let in_range =
            transform.placement().filter(|_| [self.offset_mm, point.sum(), seat.sum()].iter().all(|it| it.abs() < 1e9));
        let (mut motion, scale) = in_range.ok_or("is placed with a number that is out of range")?;
        let along = Vec3::ith(self.axis as usize, if self.side == Side::Positive { 1.0 } else { -1.0 });
        let shift = seat + along * self.offset_mm - motion.apply(&(point * scale));
        motion.translation += if self.lock == Lock::Frame { shift } else { along * along.dot(&shift) };
        Ok((motion, scale))
    }
}

/// A connector file.
#[derive(Deserialize)]
pub(super) struct Connectors {
    schema_version: Option<String>,
    #[serde(default)]
    components: Vec<Component>,
}

#[derive(Deserialize)]
struct Component {
    id: String,
    component_id: Option<String>,
    source_path: Option<String>,
    #[serde(default)]
    frames: Vec<Frame>,
}

#[derive(Deserialize)]
struct Frame {
    id: String,
    #[serde(default)]
    origin_mm: [f64; 3],
}

impl Connectors {
    pub fn read(file: &File) -> Result<Self, Error> {
        let connectors: Self = from_yaml(file)?;
        match connectors.schema_version.as_deref() {
            Some(other) if other != CONNECTORS_SCHEMA => {
                Err(file.error(format!("its schema_version is {other:?}, and Plumbline reads {CONNECTORS_SCHEMA:?}")))
            }
            _ => Ok(connectors),
        }
    }

    /// The origin of a frame of a component, which is known by its id, or else by the name of its file.
    pub fn origin(&self, id: Option<&str>, path: Option<&str>, frame: &str) -> Option<Vec3> {
        let find = |is_it: &dyn Fn(&Component) -> bool| self.components.iter().rfind(|it| is_it(it));
        let by_id = id.and_then(|id| find(&|it| it.id == id || it.component_id.as_deref() == Some(id)));
        let by_path = |name: fn(&str) -> &str| {
            find(&|it| path.is_some() && it.source_path.as_deref().map(name) == path.map(name))
        };
        let component = by_id.or_else(|| by_path(|path| path)).or_else(|| by_path(file_name))?;
        component.frames.iter().find(|known| known.id == frame).map(|frame| frame.origin_mm.into())
    }
}
