//! Typed access to a node's fields. An absent or null field takes its default; a malformed one is named.

use serde_json::Value;

use crate::geometry::{Rigid, Vec2, Vec3};

/// No length or angle may be larger. It leaves room for survey coordinates, which still resolve a micrometre.
pub(crate) const MAX_NUMBER: f64 = 1e8;
/// The most corners of one slab, ceiling or zone. A floor along several curved walls has a few hundred.
const MAX_CORNERS: usize = 2_000;

/// A value, or why its node has to be dropped.
pub(super) type Read<T> = Result<T, String>;

#[derive(Debug, Clone, Copy)]
pub(super) struct Fields<'a>(pub &'a Value);

impl<'a> Fields<'a> {
    pub fn text(self, key: &str) -> Option<&'a str> {
        self.0[key].as_str().filter(|text| !text.is_empty())
    }

    pub fn list(self, key: &str) -> &'a [Value] {
        self.0[key].as_array().map_or(&[], Vec::as_slice)
    }

    fn read<T>(self, key: &str, expected: &str, convert: impl Fn(&Value) -> Option<T>) -> Read<Option<T>> {
        match &self.0[key] {
            Value::Null => Ok(None),
            value => convert(value).map(Some).ok_or_else(|| format!("its `{key}` is not {expected}")),
        }
    }

    pub fn number(self, key: &str) -> Read<Option<f64>> {
        self.read(key, "a number within ±1e8", number)
    }

    pub fn size(self, key: &str) -> Read<Option<f64>> {
        self.read(key, "a number from 0 to 1e8", |value| number(value).filter(|size| *size >= 0.0))
    }

    pub fn triple(self, key: &str, default: f64) -> Read<Vec3> {
        Ok(self.read(key, "three numbers within ±1e8", numbers)?.map_or(Vec3::repeat(default), Vec3::from))
    }

    pub fn point(self, key: &str) -> Read<Vec2> {
        required(key, self.read(key, "two numbers within ±1e8", numbers)?).map(Vec2::from)
    }

    /// `polygon`, then each of `holes`.
    pub fn rings(self) -> Read<Vec<Vec<Vec2>>> {
        let outline = required("polygon", self.read("polygon", "a list of points", ring)?)?;
        let holes = self.read("holes", "a list of polygons", |holes| holes.as_array()?.iter().map(ring).collect())?;
        let rings = [vec![outline], holes.unwrap_or_default()].concat();
        match rings.iter().map(Vec::len).sum::<usize>() {
            _ if rings[0].len() < 3 => Err("its `polygon` has fewer than three corners".to_owned()),
            ..=MAX_CORNERS => Ok(rings),
            count => Err(format!("it has {count} corners, and the limit is {MAX_CORNERS}")),
        }
    }

    pub fn flag(self, key: &str, default: bool) -> bool {
        self.0[key].as_bool().unwrap_or(default)
    }

    /// One of `choices`. The first is the default.
    pub fn choice(self, key: &str, choices: &[&'static str]) -> Read<&'static str> {
        let known = |value: &Value| choices.iter().copied().find(|choice| value == choice);
        Ok(self.read(key, &format!("one of {}", choices.join(", ")), known)?.unwrap_or(choices[0]))
    }

    /// The XYZ Euler angles in `rotation`. Some types of node write only the yaw.
    pub fn angles(self) -> Read<Vec3> {
        number(&self.0["rotation"]).map_or_else(|| self.triple("rotation", 0.0), |yaw| Ok(Vec3::y() * yaw))
    }

    /// From the node's frame to its parent's, for a type that turns only about the vertical.
    pub fn upright_pose(self) -> Read<Rigid> {
        Ok(Rigid::shift(self.triple("position", 0.0)?).after(&Rigid::turn(&Vec3::y(), self.angles()?.y)))
    }

    /// From the node's frame to its parent's.
    pub fn pose(self) -> Read<Rigid> {
        let angles = self.angles()?;
        let turns =
            (0..3).filter(|&axis| angles[axis] != 0.0).map(|axis| Rigid::turn(&Vec3::ith(axis, 1.0), angles[axis]));
        Ok(turns.fold(Rigid::shift(self.triple("position", 0.0)?), |pose, turn| pose.after(&turn)))
    }
}

pub(super) fn required<T>(key: &str, value: Option<T>) -> Read<T> {
    value.ok_or_else(|| format!("it has no `{key}`"))
}

fn number(value: &Value) -> Option<f64> {
    // Adding zero makes `-0.0` and `0` the same number.
    value.as_f64().filter(|number| number.abs() <= MAX_NUMBER).map(|number| number + 0.0)
}

fn numbers<const N: usize>(value: &Value) -> Option<[f64; N]> {
    value.as_array()?.iter().map(number).collect::<Option<Vec<_>>>()?.try_into().ok()
}

fn ring(value: &Value) -> Option<Vec<Vec2>> {
    value.as_array()?.iter().map(|point| numbers::<2>(point).map(Vec2::from)).collect()
}
