//! Reads B-spline curves and surfaces in all their forms, plain or as complex records.

use super::kind::Kind;
use super::record::{Read, Record};
use super::space::Space;
use crate::assembly::brep::{Knots, SplineCurve, SplineSurface};

/// The types that say how the knots are spaced: listed, Bézier, uniform, quasi-uniform.
const CURVE_FORMS: [Kind; 4] = [Kind::KnottedCurve, Kind::BezierCurve, Kind::UniformCurve, Kind::QuasiUniformCurve];
const SURFACE_FORMS: [Kind; 4] =
    [Kind::KnottedSurface, Kind::BezierSurface, Kind::UniformSurface, Kind::QuasiUniformSurface];

const MALFORMED: &str = "is a B-spline whose degree, knots, points and weights do not fit together";

/// A reader at the degree, if the record is a spline.
fn common_part<'a>(mut record: Record<'a>, supertype: Kind, forms: &[Kind]) -> Read<Option<Record<'a>>> {
    if record.complex {
        return Ok(record.part(&[supertype]));
    }
    if forms.contains(&record.kind) { record.skip(1).map(|record| Some(*record)) } else { Ok(None) }
}

/// The knots of each direction, given its degree and number of points. `common` has been read to its end.
fn knots<const N: usize>(
    whole: Record,
    common: Record,
    forms: &[Kind; 4],
    sizes: [(usize, usize); N],
) -> Read<Vec<Knots>> {
    let form = if whole.complex { whole.part(forms) } else { Some(common) };
    let kind = form.map_or(forms[3], |form| form.kind);
    let mut listed = Vec::new();
    if let Some(mut form) = form.filter(|_| kind == forms[0]) {
        let multiplicities = (0..N).map(|_| form.list(Record::count)).collect::<Read<Vec<_>>>()?;
        for multiplicities in multiplicities {
            listed.push((multiplicities, form.list(Record::real)?));
        }
    }
    let direction = |(axis, (degree, points)): (usize, (usize, usize))| {
        let values: Vec<f64> = match listed.get(axis) {
            Some((multiplicities, values)) => {
                let repeated =
                    values.iter().zip(multiplicities).flat_map(|(&value, &count)| std::iter::repeat_n(value, count));
                repeated.take(2 * points + 2).collect()
            }
            None if degree == 0 || degree >= points => Vec::new(),
            None if kind == forms[1] => (0..=points + degree)
                .map(|at| (at.clamp(1, points + degree - 1) - 1) / degree)
                .map(|knot| knot as f64)
                .collect(),
            None if kind == forms[2] => (0..=points + degree).map(|at| at as f64 - degree as f64).collect(),
            None => (0..=points + degree).map(|at| (at.clamp(degree, points) - degree) as f64).collect(),
        };
        Knots::new(degree, values, points).ok_or_else(|| whole.fault(MALFORMED))
    };
    sizes.into_iter().enumerate().map(direction).collect()
}

impl Space<'_> {
    pub fn spline_curve(&self, whole: Record) -> Read<Option<SplineCurve>> {
        let Some(mut common) = common_part(whole, Kind::SplineCurve, &CURVE_FORMS)? else { return Ok(None) };
        let (degree, points) = (common.count()?, common.list(|record| self.point(record.reference()?))?);
        common.skip(3)?;
        let knots = knots(whole, common, &CURVE_FORMS, [(degree, points.len())])?.remove(0);
        let weights = whole.part(&[Kind::RationalCurve]).map(|mut part| part.list(Record::real)).transpose()?;
        SplineCurve::new(knots, &points, weights.as_deref()).map(Some).ok_or_else(|| whole.fault(MALFORMED))
    }

    pub fn spline_surface(&self, whole: Record) -> Read<Option<SplineSurface>> {
        let Some(mut common) = common_part(whole, Kind::SplineSurface, &SURFACE_FORMS)? else { return Ok(None) };
        let degrees = [common.count()?, common.count()?];
        let rows = common.list(|row| row.list(|record| self.point(record.reference()?)))?;
        common.skip(4)?;
        let sizes = [(degrees[0], rows.len()), (degrees[1], rows.first().map_or(0, Vec::len))];
        let mut knots = knots(whole, common, &SURFACE_FORMS, sizes)?;
        let weights =
            whole.part(&[Kind::RationalSurface]).map(|mut part| part.list(|row| row.list(Record::real))).transpose()?;
        let weights = weights.map(|rows| rows.concat());
        SplineSurface::new([knots.remove(0), knots.remove(0)], &rows.concat(), weights.as_deref())
            .map(Some)
            .ok_or_else(|| whole.fault(MALFORMED))
    }
}
