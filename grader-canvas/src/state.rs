//! What `save` keeps of a context.

use std::rc::Rc;

use kurbo::Affine;
use tiny_skia::{BlendMode, Color, FilterQuality, LineCap, LineJoin, Mask, Stroke, StrokeDash};

use crate::brush::parse_colour;
use crate::text::TextStyle;

const OPERATIONS: [(&str, BlendMode); 26] = [
    ("source-over", BlendMode::SourceOver),
    ("source-in", BlendMode::SourceIn),
    ("source-out", BlendMode::SourceOut),
    ("source-atop", BlendMode::SourceAtop),
    ("destination-over", BlendMode::DestinationOver),
    ("destination-in", BlendMode::DestinationIn),
    ("destination-out", BlendMode::DestinationOut),
    ("destination-atop", BlendMode::DestinationAtop),
    ("lighter", BlendMode::Plus),
    ("copy", BlendMode::Source),
    ("xor", BlendMode::Xor),
    ("multiply", BlendMode::Multiply),
    ("screen", BlendMode::Screen),
    ("overlay", BlendMode::Overlay),
    ("darken", BlendMode::Darken),
    ("lighten", BlendMode::Lighten),
    ("color-dodge", BlendMode::ColorDodge),
    ("color-burn", BlendMode::ColorBurn),
    ("hard-light", BlendMode::HardLight),
    ("soft-light", BlendMode::SoftLight),
    ("difference", BlendMode::Difference),
    ("exclusion", BlendMode::Exclusion),
    ("hue", BlendMode::Hue),
    ("saturation", BlendMode::Saturation),
    ("color", BlendMode::Color),
    ("luminosity", BlendMode::Luminosity),
];

#[derive(Debug, Clone)]
pub(crate) struct State {
    pub transform: Affine,
    pub clip: Option<Rc<Mask>>,
    pub fill_colour: Color,
    pub stroke_colour: Color,
    pub alpha: f32,
    pub blend: BlendMode,
    pub quality: FilterQuality,
    pub shadow: Shadow,
    /// The standard deviation of the `filter`'s blur. None, for any other filter.
    pub blur: Option<f32>,
    pub text: TextStyle,
    line: Stroke,
    dashes: Vec<f32>,
    dash_offset: f32,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Shadow {
    pub colour: Color,
    pub offset: [f32; 2],
    /// The standard deviation.
    pub blur: f32,
}

impl Shadow {
    pub fn shows(&self) -> bool {
        self.colour.alpha() > 0.0 && (self.blur > 0.0 || self.offset != [0.0; 2])
    }
}

impl Default for State {
    fn default() -> Self {
        Self {
            transform: Affine::IDENTITY,
            clip: None,
            fill_colour: Color::BLACK,
            stroke_colour: Color::BLACK,
            alpha: 1.0,
            blend: BlendMode::SourceOver,
            quality: FilterQuality::Bilinear,
            shadow: Shadow { colour: Color::TRANSPARENT, offset: [0.0; 2], blur: 0.0 },
            blur: Some(0.0),
            text: TextStyle::default(),
            line: Stroke { miter_limit: 10.0, ..Stroke::default() },
            dashes: Vec::new(),
            dash_offset: 0.0,
        }
    }
}

impl State {
    /// Sets a property. As in a browser, a value that is not valid changes nothing.
    pub fn set(&mut self, name: &str, numbers: &[f64], text: &str) {
        let colour_or = |kept| parse_colour(text).unwrap_or(kept);
        match (name, numbers, text) {
            ("transform", &[a, b, c, d, e, f], _) => self.transform *= Affine::new([a, b, c, d, e, f]),
            ("setTransform", &[a, b, c, d, e, f], _) => self.transform = Affine::new([a, b, c, d, e, f]),
            ("fillStyle", ..) => self.fill_colour = colour_or(self.fill_colour),
            ("strokeStyle", ..) => self.stroke_colour = colour_or(self.stroke_colour),
            ("globalAlpha", &[alpha @ 0.0..=1.0], _) => self.alpha = alpha as f32,
            ("globalCompositeOperation", ..) => {
                self.blend = OPERATIONS.iter().find(|(known, _)| *known == text).map_or(self.blend, |it| it.1);
            }
            ("imageSmoothingEnabled", &[0.0], _) => self.quality = FilterQuality::Nearest,
            ("imageSmoothingEnabled", ..) => self.quality = FilterQuality::Bilinear,
            ("shadowColor", ..) => self.shadow.colour = colour_or(self.shadow.colour),
            ("shadowBlur", &[blur], _) if blur >= 0.0 => self.shadow.blur = blur as f32 / 2.0,
            ("shadowOffsetX", &[x], _) => self.shadow.offset[0] = x as f32,
            ("shadowOffsetY", &[y], _) => self.shadow.offset[1] = y as f32,
            ("filter", _, "none" | "") => self.blur = Some(0.0),
            ("filter", ..) => {
                self.blur = text.strip_prefix("blur(").and_then(|it| it.strip_suffix("px)")?.parse().ok())
            }
            ("lineWidth", &[width], _) if width > 0.0 => self.line.width = width as f32,
            ("miterLimit", &[limit], _) if limit > 0.0 => self.line.miter_limit = limit as f32,
            ("lineCap", _, "butt") => self.line.line_cap = LineCap::Butt,
            ("lineCap", _, "round") => self.line.line_cap = LineCap::Round,
            ("lineCap", _, "square") => self.line.line_cap = LineCap::Square,
            ("lineJoin", _, "miter") => self.line.line_join = LineJoin::Miter,
            ("lineJoin", _, "round") => self.line.line_join = LineJoin::Round,
            ("lineJoin", _, "bevel") => self.line.line_join = LineJoin::Bevel,
            ("setLineDash", ..) => self.dashes = numbers.iter().map(|&length| length as f32).collect(),
            ("lineDashOffset", &[offset], _) => self.dash_offset = offset as f32,
            _ => self.text.set(name, text),
        }
    }

    pub fn stroke(&self) -> Stroke {
        Stroke { dash: StrokeDash::new(self.dashes.clone(), self.dash_offset), ..self.line.clone() }
    }
}
