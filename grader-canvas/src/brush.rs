//! What a shape is filled with: a CSS colour, a gradient or a pattern.

use color::Srgb;
use kurbo::Affine;
use tiny_skia::{
    Color, FilterQuality, GradientStop, LinearGradient, Pattern, Point, RadialGradient, Shader, SpreadMode,
    SweepGradient, Transform,
};

use crate::path::skia_transform;
use crate::picture::Picture;

pub(crate) enum Brush<'a> {
    Colour(Color),
    /// The numbers that made it tell its kind: three for conic, four for linear and six for radial.
    Gradient(Vec<f32>, Vec<GradientStop>),
    Pattern(&'a Picture, Affine, SpreadMode),
}

pub(crate) fn parse_colour(css: &str) -> Option<Color> {
    let components = color::parse_color(css).ok()?.to_alpha_color::<Srgb>().components;
    let [red, green, blue, alpha] = components.map(|value| value.clamp(0.0, 1.0));
    Color::from_rgba(red, green, blue, alpha)
}

impl Brush<'_> {
    /// Nothing, if it paints nothing.
    pub fn shader(&self, alpha: f32, quality: FilterQuality) -> Option<Shader<'_>> {
        let mut shader = match self {
            Self::Colour(colour) => Shader::SolidColor(*colour),
            Self::Gradient(numbers, stops) => gradient(numbers, stops.clone())?,
            Self::Pattern(picture, placement, spread) => {
                Pattern::new(picture.pixmap()?.as_ref(), *spread, quality, 1.0, skia_transform(*placement))
            }
        };
        shader.apply_opacity(alpha);
        Some(shader)
    }
}

fn gradient(numbers: &[f32], stops: Vec<GradientStop>) -> Option<Shader<'static>> {
    let (at, spread, plain) = (Point::from_xy, SpreadMode::Pad, Transform::identity());
    match *numbers {
        [angle, x, y] => {
            SweepGradient::new(at(x, y), 0.0, 360.0, stops, spread, Transform::from_rotate_at(angle.to_degrees(), x, y))
        }
        [x0, y0, x1, y1] if (x0, y0) != (x1, y1) => LinearGradient::new(at(x0, y0), at(x1, y1), stops, spread, plain),
        [x0, y0, r0, x1, y1, r1] => RadialGradient::new(at(x0, y0), r0, at(x1, y1), r1, stops, spread, plain),
        _ => None,
    }
}
