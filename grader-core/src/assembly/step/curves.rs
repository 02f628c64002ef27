//! Reads curves.

use std::f64::consts::TAU;

use super::kind::Kind;
use super::record::{Read, Record};
use super::space::Space;
use super::units::Units;
use crate::assembly::brep::{Curve, Surface};
use crate::geometry::Vec3;

/// Curves and surfaces defined through more others than this are defined through themselves.
pub(super) const MAX_DEFINITION_DEPTH: usize = 16;

/// A curve, and whether the record runs the same way.
pub(super) type Directed = (Curve, bool);

impl Space<'_> {
    pub fn curve(&self, id: u64, depth: usize) -> Read<Directed> {
        let mut record = self.index.record(id)?;
        if depth > MAX_DEFINITION_DEPTH {
            return Err(record.fault("is defined through itself"));
        }
        if let Some(spline) = self.spline_curve(record)? {
            return Ok((Curve::Spline(Box::new(spline)), true));
        }
        let whole = record;
        if record.complex {
            record = record
                .part(&[Kind::SurfaceCurve, Kind::TrimmedCurve, Kind::Pcurve])
                .ok_or_else(|| whole.unsupported("curve"))?;
        } else {
            record.skip(1)?;
        }
        let curve = match record.kind {
            Kind::Line => {
                let origin = self.point(record.reference()?)?;
                Curve::Line { origin, direction: self.vector(record.reference()?)?.0 }
            }
            Kind::Circle | Kind::Ellipse | Kind::Hyperbola | Kind::Parabola => {
                let (frame, a) = (self.frame(record.reference()?)?, self.length(&mut record)?);
                match record.kind {
                    Kind::Circle => Curve::Ellipse { frame, a, b: a },
                    Kind::Ellipse => Curve::Ellipse { frame, a, b: self.length(&mut record)? },
                    Kind::Hyperbola => Curve::Hyperbola { frame, a, b: self.length(&mut record)? },
                    _ => Curve::Parabola { frame, focal: a },
                }
            }
            Kind::Polyline => Curve::polyline(record.list(|record| self.point(record.reference()?))?)
                .ok_or_else(|| whole.fault("has too few points"))?,
            Kind::SurfaceCurve => return self.curve(record.reference()?, depth + 1),
            Kind::TrimmedCurve => {
                let (basis, forward) = self.curve(record.reference()?, depth + 1)?;
                return Ok((basis, forward == record.skip(2)?.flag()?));
            }
            Kind::CompositeCurve if depth < 4 => self.composite(&mut record, depth)?,
            Kind::OffsetCurve => {
                let (basis, forward) = self.curve(record.reference()?, depth + 4)?;
                let distance =
                    self.length(&mut record)? * if forward { 1.0 } else { -1.0 } * self.units.length.signum();
                let normal = self.direction(record.skip(1)?.reference()?)?;
                return Ok((Curve::Offset { basis: Box::new(basis), distance, normal }, forward));
            }
            Kind::CurveReplica => {
                let parent = record.reference()?;
                let (space, motion) = self.replica(record.reference()?)?;
                let (basis, forward) = space.curve(parent, depth + 1)?;
                return Ok((Curve::Moved(Box::new(basis), motion), forward));
            }
            Kind::Pcurve => return self.curve_on_surface(&mut record, depth),
            _ => return Err(whole.unsupported("curve")),
        };
        Ok((curve, true))
    }

    /// Whether a curve is straight, which is all that an edge needs to know about a line.
    #[inline]
    pub fn is_line(&self, id: u64) -> Read<bool> {
        let mut record = self.index.record(id)?;
        if record.kind == Kind::SurfaceCurve && !record.complex {
            record = self.index.record(record.skip(1)?.reference()?)?;
        }
        Ok(record.kind == Kind::Line)
    }

    fn curve_on_surface(&self, record: &mut Record, depth: usize) -> Read<Directed> {
        let (surface, _) = self.surface(record.reference()?, depth + 4)?;
        let path = self.named(record.reference()?, Kind::Definitional, "p-curve")?.list(Record::reference)?;
        let path = *path.first().ok_or_else(|| record.fault("has no curve"))?;
        let (path, forward) = Space { units: Units::MILLIMETRES, ..*self }.curve(path, depth + 4)?;
        let (length, angle) = (self.units.length.abs(), self.units.angle);
        let scale = match surface {
            Surface::Plane(_) => [length, length],
            Surface::Cone { .. } => [angle, length],
            Surface::Sphere { .. } | Surface::Torus { .. } => [angle, angle],
            Surface::Spline(_) => [1.0, 1.0],
            _ => return Err(record.fault("is a p-curve on a swept or offset surface with no curve in space beside it")),
        };
        Ok((Curve::OnSurface { surface: Box::new(surface), path: Box::new(path), scale: scale.into() }, forward))
    }

    fn composite(&self, record: &mut Record, depth: usize) -> Read<Curve> {
        let mut pieces = Vec::new();
        for segment in record.list(Record::reference)? {
            let mut segment = self.index.record(segment)?;
            let (same_sense, parent) = (segment.skip(1)?.flag()?, segment.reference()?);
            let (curve, forward) = self.curve(parent, depth + 4)?;
            let [from, to] = self.extent(parent, &curve, forward)?;
            pieces.push((curve, if same_sense { [from, to] } else { [to, from] }));
        }
        if pieces.is_empty() { Err(record.fault("has no segments")) } else { Ok(Curve::Chain(pieces)) }
    }

    /// The parameters at which a bounded curve starts and ends.
    fn extent(&self, id: u64, curve: &Curve, forward: bool) -> Read<[f64; 2]> {
        let Ok(mut trimmed) = self.named(id, Kind::TrimmedCurve, "") else {
            return curve
                .range()
                .ok_or_else(|| crate::assembly::brep::Fault::new(id, "is an unbounded segment of a composite curve"));
        };
        let mut basis = self.index.record(trimmed.reference()?)?;
        let scale = match basis.kind {
            Kind::Line => self.vector(basis.skip(2)?.reference()?)?.1,
            _ if curve.period() == Some(TAU) => self.units.angle,
            _ => 1.0,
        };
        let mut end = || -> Read<Vec3> {
            let mut point = None;
            trimmed.each(|trim| {
                if trim.at_reference() {
                    point = Some(self.point(trim.reference()?)?);
                } else if let Some(parameter) = trim.measure()? {
                    point.get_or_insert(curve.point(parameter * scale));
                }
                Ok(())
            })?;
            point.ok_or_else(|| trimmed.fault("is not trimmed"))
        };
        Ok(curve.span(&end()?, &end()?, forward))
    }
}
