//! The path methods of a canvas and of `Path2D`, after the HTML standard's "Building paths".

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use kurbo::{Affine, Arc, BezPath, PathEl, Point, Vec2};
use svgtypes::{SimplePathSegment, SimplifyingPathParser};
use tiny_skia::{PathBuilder, Transform};

/// How far the curves that stand for an arc may stray from it, as a share of its radius.
const ARC_ERROR: f64 = 1e-4;

/// Adds to a path, through a transform.
pub(crate) struct Pen<'a> {
    pub path: &'a mut BezPath,
    pub transform: Affine,
}

impl Pen<'_> {
    /// Carries out a call, if it is one of a path's.
    pub fn follow(&mut self, name: &str, numbers: &[f64], text: &str) -> bool {
        match (name, numbers) {
            ("moveTo", &[x, y]) => self.add(PathEl::MoveTo((x, y).into())),
            ("lineTo", &[x, y]) => self.add(PathEl::LineTo((x, y).into())),
            ("quadraticCurveTo", &[a, b, x, y]) => self.add(PathEl::QuadTo((a, b).into(), (x, y).into())),
            ("bezierCurveTo", &[a, b, c, d, x, y]) => {
                self.add(PathEl::CurveTo((a, b).into(), (c, d).into(), (x, y).into()));
            }
            ("closePath", _) => self.add(PathEl::ClosePath),
            ("rect", &[x, y, width, height]) => self.round_rect([x, y, width, height], &[0.0; 8]),
            ("roundRect", &[x, y, width, height, ref radii @ ..]) if radii.len() == 8 => {
                self.round_rect([x, y, width, height], radii);
            }
            ("ellipse", &[x, y, across, down, tilt, start, end, anticlockwise]) => {
                self.arc(Arc::new((x, y), (across, down), start, sweep(start, end, anticlockwise != 0.0), tilt));
            }
            ("arcTo", &[a, b, x, y, radius]) => self.arc_to((a, b).into(), (x, y).into(), radius),
            ("svg", _) => SimplifyingPathParser::from(text).map_while(Result::ok).for_each(|it| self.add(element(it))),
            _ => return false,
        }
        true
    }

    pub fn add(&mut self, element: PathEl) {
        let element = self.transform * element;
        match element {
            _ if !self.path.elements().is_empty() => {}
            PathEl::ClosePath => return,
            PathEl::MoveTo(_) => {}
            PathEl::LineTo(first) => return self.path.move_to(first),
            PathEl::QuadTo(first, _) | PathEl::CurveTo(first, ..) => self.path.move_to(first),
        }
        self.path.push(element);
    }

    fn arc(&mut self, arc: Arc) {
        let (sin, cos) = arc.start_angle.sin_cos();
        let offset = Affine::rotate(arc.x_rotation) * Point::new(arc.radii.x * cos, arc.radii.y * sin);
        self.add(PathEl::LineTo(arc.center + offset.to_vec2()));
        let radius = arc.radii.x.max(arc.radii.y);
        if radius > 0.0 {
            arc.append_iter(ARC_ERROR * radius).for_each(|element| self.add(element));
        }
    }

    fn arc_to(&mut self, corner: Point, toward: Point, radius: f64) {
        let from = self.path.current_position().map_or(corner, |point| self.transform.inverse() * point);
        let (back, ahead) = ((from - corner).normalize(), (toward - corner).normalize());
        let turn = back.cross(ahead);
        if !turn.is_finite() || turn.abs() < 1e-9 {
            return self.add(PathEl::LineTo(corner));
        }
        let angle = turn.abs().atan2(back.dot(ahead));
        let centre = corner + (back + ahead).normalize() * (radius / (angle / 2.0).sin());
        let start = corner + back * (radius / (angle / 2.0).tan());
        self.arc(Arc::new(centre, (radius, radius), (start - centre).atan2(), (angle - PI) * turn.signum(), 0.0));
    }

    /// `radii` are across and down for each corner, clockwise from the first.
    fn round_rect(&mut self, [x, y, width, height]: [f64; 4], radii: &[f64]) {
        let size = Vec2::new(width.abs(), height.abs());
        let sides = [(size.x, 0, 2), (size.y, 3, 5), (size.x, 4, 6), (size.y, 7, 1)];
        let fit = sides.map(|(side, a, b)| side / (radii[a] + radii[b])).into_iter().fold(1.0, f64::min);
        let transform = self.transform * Affine::new([width.signum(), 0.0, 0.0, height.signum(), x, y]);
        let mut pen = Pen { path: self.path, transform };
        pen.add(PathEl::MoveTo((radii[0] * fit, 0.0).into()));
        for (corner, right, below) in [(1, true, false), (2, true, true), (3, false, true), (0, false, false)] {
            let radius = Vec2::new(radii[2 * corner], radii[2 * corner + 1]) * fit;
            let across = if right { size.x - radius.x } else { radius.x };
            let down = if below { size.y - radius.y } else { radius.y };
            pen.arc(Arc::new((across, down), radius, PI + corner as f64 * FRAC_PI_2, FRAC_PI_2, 0.0));
        }
        pen.add(PathEl::ClosePath);
        pen.add(PathEl::MoveTo(Point::ZERO));
    }
}

/// The signed angle from one to another. Whole turns apart, they make a circle, as in every browser.
fn sweep(start: f64, end: f64, anticlockwise: bool) -> f64 {
    let sign = if anticlockwise { -1.0 } else { 1.0 };
    let asked = sign * (end - start);
    sign * if asked >= 0.0 { asked.min(TAU) } else { TAU - (-asked) % TAU }
}

fn element(segment: SimplePathSegment) -> PathEl {
    match segment {
        SimplePathSegment::MoveTo { x, y } => PathEl::MoveTo((x, y).into()),
        SimplePathSegment::LineTo { x, y } => PathEl::LineTo((x, y).into()),
        SimplePathSegment::Quadratic { x1, y1, x, y } => PathEl::QuadTo((x1, y1).into(), (x, y).into()),
        SimplePathSegment::CurveTo { x1, y1, x2, y2, x, y } => {
            PathEl::CurveTo((x1, y1).into(), (x2, y2).into(), (x, y).into())
        }
        SimplePathSegment::ClosePath => PathEl::ClosePath,
    }
}

/// Nothing, if the path is empty or not finite.
pub(crate) fn to_skia(elements: impl IntoIterator<Item = PathEl>) -> Option<tiny_skia::Path> {
    let mut path = PathBuilder::new();
    for element in elements {
        match element {
            PathEl::MoveTo(to) => path.move_to(to.x as f32, to.y as f32),
            PathEl::LineTo(to) => path.line_to(to.x as f32, to.y as f32),
            PathEl::QuadTo(a, to) => path.quad_to(a.x as f32, a.y as f32, to.x as f32, to.y as f32),
            PathEl::CurveTo(a, b, to) => {
                path.cubic_to(a.x as f32, a.y as f32, b.x as f32, b.y as f32, to.x as f32, to.y as f32);
            }
            PathEl::ClosePath => path.close(),
        }
    }
    path.finish()
}

pub(crate) fn skia_transform(transform: Affine) -> Transform {
    let [a, b, c, d, e, f] = transform.as_coeffs().map(|value| value as f32);
    Transform::from_row(a, b, c, d, e, f)
}

#[cfg(test)]
mod tests {
    use kurbo::Shape;

    use super::*;

    fn area(calls: &[(&str, &[f64])]) -> f64 {
        let mut path = BezPath::new();
        for (name, numbers) in calls {
            assert!(Pen { path: &mut path, transform: Affine::scale(2.0) }.follow(name, numbers, ""));
        }
        path.area() / 4.0
    }

    #[test]
    fn rounded_corners_take_off_the_same_area_either_way() {
        let wanted = 60.0 - (4.0 - PI);
        let by_radii = area(&[("roundRect", &[0.0, 0.0, 10.0, 6.0, 0.0, 0.0, 2.0, 2.0, 0.0, 0.0, 0.0, 0.0])]);
        let by_arc = area(&[
            ("moveTo", &[0.0, 0.0]),
            ("arcTo", &[10.0, 0.0, 10.0, 6.0, 2.0]),
            ("lineTo", &[10.0, 6.0]),
            ("lineTo", &[0.0, 6.0]),
            ("closePath", &[]),
        ]);
        assert!((by_radii - wanted).abs() < 0.01 && (by_arc - wanted).abs() < 0.01, "{by_radii} {by_arc}");
    }

    #[test]
    fn a_whole_turn_is_a_circle_in_either_direction() {
        for (anticlockwise, sign) in [(0.0, 1.0), (1.0, -1.0)] {
            assert!(
                (area(&[("ellipse", &[0.0, 0.0, 1.0, 1.0, 0.0, 0.0, TAU, anticlockwise])]) - sign * PI).abs() < 0.01
            );
        }
    }
}
