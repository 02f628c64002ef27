//! Reads surfaces.

use super::curves::MAX_DEFINITION_DEPTH;
use super::kind::Kind;
use super::record::Read;
use super::space::Space;
use crate::assembly::brep::Surface;

impl Space<'_> {
    /// A surface, and whether the record's normal is the surface's own.
    pub fn surface(&self, id: u64, depth: usize) -> Read<(Surface, bool)> {
        let whole = self.index.record(id)?;
        if depth > MAX_DEFINITION_DEPTH {
            return Err(whole.fault("is defined through itself"));
        }
        if let Some(spline) = self.spline_surface(whole)? {
            return Ok((Surface::Spline(spline.into()), true));
        }
        let mut record = whole;
        record.skip(1)?;
        let surface = match record.kind {
            _ if record.complex => return Err(whole.unsupported("surface")),
            Kind::Plane => Surface::Plane(self.frame(record.reference()?)?),
            Kind::Cylinder | Kind::Cone => {
                let (frame, radius) = (self.frame(record.reference()?)?, self.length(&mut record)?);
                let slope = if record.kind == Kind::Cone { libm::tan(record.real()? * self.units.angle) } else { 0.0 };
                Surface::Cone { frame, radius: radius.abs(), slope }
            }
            Kind::Sphere => {
                Surface::Sphere { frame: self.frame(record.reference()?)?, radius: self.length(&mut record)?.abs() }
            }
            Kind::Torus => {
                let (frame, major, minor) =
                    (self.frame(record.reference()?)?, self.length(&mut record)?, self.length(&mut record)?);
                // Parasolid writes the inner sheet of a spindle torus with a negative major radius.
                let outer = record.at_end() || record.flag()?;
                return Ok((
                    Surface::Torus { frame, major: if outer { major } else { -major }, minor: minor.abs() },
                    outer,
                ));
            }
            Kind::Extrusion => {
                let (profile, forward) = self.curve(record.reference()?, depth + 1)?;
                return Ok((
                    Surface::Extrusion { profile: Box::new(profile), direction: self.vector(record.reference()?)?.0 },
                    forward,
                ));
            }
            Kind::Revolution => {
                let (profile, forward) = self.curve(record.reference()?, depth + 1)?;
                return Ok((
                    Surface::Revolution { profile: Box::new(profile), frame: self.frame(record.reference()?)? },
                    forward,
                ));
            }
            Kind::OffsetSurface => {
                let (basis, same) = self.surface(record.reference()?, depth + 4)?;
                let distance = self.length(&mut record)? * if same { 1.0 } else { -1.0 } * self.units.length.signum();
                return Ok((Surface::Offset { basis: Box::new(basis), distance }, same));
            }
            Kind::TrimmedSurface => {
                let (basis, same) = self.surface(record.reference()?, depth + 1)?;
                return Ok((basis, same == (record.skip(4)?.flag()? == record.flag()?)));
            }
            Kind::CurveBoundedSurface => return self.surface(record.reference()?, depth + 1),
            Kind::SurfaceReplica => {
                let parent = record.reference()?;
                let (space, motion) = self.replica(record.reference()?)?;
                let (basis, same) = space.surface(parent, depth + 1)?;
                return Ok((Surface::Moved(Box::new(basis), motion), same));
            }
            _ => return Err(whole.unsupported("surface")),
        };
        Ok((surface, true))
    }
}
