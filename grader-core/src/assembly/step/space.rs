//! Reads points, directions and placements, in millimetres.

use super::index::Index;
use super::kind::Kind;
use super::record::{Read, Record};
use super::units::Units;
use crate::geometry::{Mat3, Rigid, Vec3};

/// A thousand kilometres. Beyond it, doubles no longer resolve the tolerances that the checks use.
const FARTHEST_MM: f64 = 1e9;

/// A file's records, seen in the units of one representation.
#[derive(Clone, Copy)]
pub(super) struct Space<'a> {
    pub index: &'a Index<'a>,
    pub units: Units,
}

/// A placement that may also scale: `p` goes to `motion(scale · p)`. A mirror is a turn with a negative scale.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Similarity {
    pub motion: Rigid,
    pub scale: f64,
}

impl Similarity {
    pub const IDENTITY: Self = Self { motion: Rigid::IDENTITY, scale: 1.0 };

    pub fn after(&self, first: &Self) -> Self {
        let scaled = Rigid { translation: first.motion.translation * self.scale, ..first.motion };
        Self { motion: self.motion.after(&scaled), scale: self.scale * first.scale }
    }

    pub fn inverse(&self) -> Self {
        let undone = self.motion.inverse();
        Self { motion: Rigid { translation: undone.translation / self.scale, ..undone }, scale: 1.0 / self.scale }
    }
}

/// Up to three numbers in a list; those left out are 0.
#[inline]
pub(super) fn triple(record: &mut Record) -> Read<Vec3> {
    let (mut values, mut count) = ([0.0; 3], 0);
    record.each(|record| {
        *values.get_mut(count).ok_or_else(|| record.fault("has more than three coordinates"))? = record.real()?;
        count += 1;
        Ok(())
    })?;
    Ok(values.into())
}

impl<'a> Space<'a> {
    /// A record of the given type, past its name.
    #[inline]
    pub fn named(&self, id: u64, kind: Kind, role: &str) -> Read<Record<'a>> {
        let mut record = self.index.record(id)?;
        if record.kind != kind || record.complex {
            return record.part(&[kind]).ok_or_else(|| record.unsupported(role));
        }
        record.skip(1)?;
        Ok(record)
    }

    /// Coordinates, in millimetres.
    #[inline]
    pub fn coordinates(&self, record: &mut Record) -> Read<Vec3> {
        let point = triple(record)? * self.units.length;
        if point.amax() < FARTHEST_MM {
            Ok(point)
        } else {
            Err(record.fault("lies more than 1,000 km from the origin"))
        }
    }

    #[inline]
    pub fn point(&self, id: u64) -> Read<Vec3> {
        self.coordinates(&mut self.named(id, Kind::Point, "point")?)
    }

    /// A size, which may be given with either sign.
    pub fn length(&self, record: &mut Record) -> Read<f64> {
        let length = record.real()? * self.units.length.abs();
        if length.abs() < FARTHEST_MM { Ok(length) } else { Err(record.fault("has a size of more than 1,000 km")) }
    }

    /// A unit vector, as written.
    fn unit_vector(&self, id: u64) -> Read<Vec3> {
        let mut record = self.named(id, Kind::Direction, "direction")?;
        triple(&mut record)?.try_normalize(0.0).ok_or_else(|| record.fault("is a direction of no length"))
    }

    pub fn direction(&self, id: u64) -> Read<Vec3> {
        Ok(self.unit_vector(id)? * self.units.length.signum())
    }

    /// A vector's direction, and its length in millimetres.
    pub fn vector(&self, id: u64) -> Read<(Vec3, f64)> {
        let mut record = self.named(id, Kind::Vector, "vector")?;
        Ok((self.direction(record.reference()?)?, self.length(&mut record)?))
    }

    /// An axis placement of any kind, with the defaults of ISO 10303-42. It is left-handed in mirrored geometry.
    pub fn frame(&self, id: u64) -> Read<Rigid> {
        let mut record = self.index.record(id)?;
        let kind = record.kind;
        if !matches!(kind, Kind::Frame | Kind::Frame2d | Kind::Axis) {
            return Err(record.unsupported("placement"));
        }
        let origin = self.point(record.skip(1)?.reference()?)?;
        let mut axis = |present: bool| {
            if present { record.optional_reference()?.map(|id| self.unit_vector(id)).transpose() } else { Ok(None) }
        };
        let z = axis(kind != Kind::Frame2d)?.unwrap_or(Vec3::z());
        let default = if z.y == 0.0 && z.z == 0.0 { Vec3::y() } else { Vec3::x() };
        let frame = Rigid::frame(origin, z, axis(kind != Kind::Axis)?.unwrap_or(default));
        Ok(Rigid { rotation: frame.rotation * self.units.length.signum(), ..frame })
    }

    /// An axis placement or a transformation operator.
    pub fn placement(&self, id: u64) -> Read<Similarity> {
        let mut record = self.index.record(id)?;
        if record.kind != Kind::Operator {
            return Ok(Similarity { motion: self.frame(id)?, scale: 1.0 });
        }
        // One to three names come first, depending on the edition of the schema. Five parameters follow them.
        let (mut probe, mut count) = (record, 0usize);
        while !probe.at_end() {
            probe.skip(1)?;
            count += 1;
        }
        record.skip(count.saturating_sub(5))?;
        let axis = |record: &mut Record| record.optional_reference()?.map(|id| self.unit_vector(id)).transpose();
        let (x, y, origin) = (axis(&mut record)?, axis(&mut record)?, self.point(record.reference()?)?);
        let scale = record.measure()?.unwrap_or(1.0);
        if !(1e-9..1e9).contains(&scale) {
            return Err(record.fault("has a scale that is not a usable positive number"));
        }
        let frame = Rigid::frame(origin, axis(&mut record)?.unwrap_or(Vec3::z()), x.unwrap_or(Vec3::x()));
        Ok(if y.is_some_and(|y| y.dot(&frame.axis(1)) < 0.0) {
            let half_turn = Mat3::from_diagonal(&Vec3::new(-1.0, 1.0, -1.0));
            Similarity { motion: Rigid { rotation: frame.rotation * half_turn, ..frame }, scale: -scale }
        } else {
            Similarity { motion: frame, scale }
        })
    }

    /// The space in which a replica's parent is read, and the motion that then puts it in place.
    pub fn replica(&self, operator: u64) -> Read<(Self, Rigid)> {
        let Similarity { motion, scale } = self.placement(operator)?;
        Ok((Self { units: self.units.scaled(scale), ..*self }, motion))
    }
}
