//! The `font`, `textAlign`, `textBaseline` and `letterSpacing` of a canvas, and where they put a string.

use kurbo::{Affine, BezPath, Point, Shape};
use svgtypes::{FontFamily, FontShorthand, Length, LengthUnit, parse_font_families};

use crate::font::{Family, Font};

/// The height of DejaVu's capitals, in ems.
const CAP_HEIGHT: f64 = 0.73;
/// Where Chromium puts the hanging baseline of a font that has none, as a share of its ascent.
const HANGING: f64 = 0.8;
/// Words in the names of well-known fonts. Any other name is passed over, as a font that is not installed is.
const KNOWN: [(Family, &[&str]); 3] = [
    (Family::Mono, &["mono", "courier", "consolas", "menlo"]),
    (Family::Sans, &["sans", "arial", "helvetica", "verdana", "tahoma", "system-ui"]),
    (Family::Serif, &["serif", "times"]),
];

#[derive(Debug, Clone)]
pub(crate) struct TextStyle {
    font: Font,
    size: f64,
    /// The share of its width by which a string starts to the left of its place.
    align: f64,
    baseline: Baseline,
    spacing: Length,
}

#[derive(Debug, Clone, Copy)]
enum Baseline {
    Top,
    Hanging,
    Middle,
    Alphabetic,
    Ideographic,
    Bottom,
}

/// A string in its place.
pub(crate) struct Placed {
    pub outline: BezPath,
    /// The start and end of its baseline, and the top of its first capital.
    pub corners: [Point; 3],
    pub complete: bool,
}

impl Default for TextStyle {
    fn default() -> Self {
        Self { font: Font::default(), size: 10.0, align: 0.0, baseline: Baseline::Alphabetic, spacing: Length::zero() }
    }
}

impl TextStyle {
    /// Sets a property. As in a browser, a value that is not valid changes nothing.
    pub fn set(&mut self, property: &str, value: &str) {
        match (property, value) {
            ("font", _) => (self.font, self.size) = parse_font(value).unwrap_or((self.font, self.size)),
            ("letterSpacing", _) => self.spacing = value.parse().unwrap_or(self.spacing),
            ("textAlign", "left" | "start") => self.align = 0.0,
            ("textAlign", "center") => self.align = 0.5,
            ("textAlign", "right" | "end") => self.align = 1.0,
            ("textBaseline", "top") => self.baseline = Baseline::Top,
            ("textBaseline", "hanging") => self.baseline = Baseline::Hanging,
            ("textBaseline", "middle") => self.baseline = Baseline::Middle,
            ("textBaseline", "alphabetic") => self.baseline = Baseline::Alphabetic,
            ("textBaseline", "ideographic") => self.baseline = Baseline::Ideographic,
            ("textBaseline", "bottom") => self.baseline = Baseline::Bottom,
            _ => {}
        }
    }

    pub fn place(&self, text: &str, at: Point, max_width: f64) -> Placed {
        let heights = self.font.heights();
        let drop = match self.baseline {
            Baseline::Top => heights.em_top,
            Baseline::Hanging => HANGING * heights.ascent,
            Baseline::Middle => heights.em_top - 0.5,
            Baseline::Alphabetic => 0.0,
            Baseline::Ideographic => heights.descent,
            Baseline::Bottom => heights.em_top - 1.0,
        };
        let line = self.font.set(text, pixels(self.spacing, self.size).unwrap_or(0.0) / self.size);
        let across = self.size.min(max_width.max(0.0) / line.advance);
        let start = (at.x - self.align * line.advance * across, at.y + drop * self.size);
        let placement = Affine::new([across, 0.0, 0.0, self.size, start.0, start.1]);
        let corners = [(0.0, 0.0), (line.advance, 0.0), (0.0, -CAP_HEIGHT)].map(|it| placement * Point::from(it));
        Placed { outline: placement * line.outline, corners, complete: line.complete }
    }

    /// The width; how far the ink reaches left, right, up and down; and how far the font reaches up and down.
    pub fn measure(&self, text: &str) -> [f64; 7] {
        let Placed { outline, corners: [start, end, _], .. } = self.place(text, Point::ZERO, f64::INFINITY);
        let (ink, heights) = (outline.bounding_box(), self.font.heights());
        let [ascent, descent] = [heights.ascent, heights.descent].map(|it| (it * self.size).round() - start.y);
        [end.x - start.x, -ink.x0, ink.x1, -ink.y0, ink.y1, ascent, -descent]
    }
}

fn pixels(length: Length, em: f64) -> Option<f64> {
    let unit = match length.unit {
        LengthUnit::Px => 1.0,
        LengthUnit::Pt => 4.0 / 3.0,
        LengthUnit::Pc => 16.0,
        LengthUnit::In => 96.0,
        LengthUnit::Cm => 96.0 / 2.54,
        LengthUnit::Mm => 9.6 / 2.54,
        LengthUnit::Em => em,
        LengthUnit::Ex => em / 2.0,
        LengthUnit::Percent => em / 100.0,
        LengthUnit::None => return None,
    };
    Some(length.number * unit)
}

fn parse_font(css: &str) -> Option<(Font, f64)> {
    let css = css.to_ascii_lowercase();
    let shorthand = FontShorthand::from_str(&css).ok()?;
    let family = |named: &FontFamily| match named {
        FontFamily::SansSerif | FontFamily::Cursive | FontFamily::Fantasy => Some(Family::Sans),
        FontFamily::Serif => Some(Family::Serif),
        FontFamily::Monospace => Some(Family::Mono),
        FontFamily::Named(name) => KNOWN.iter().find(|it| it.1.iter().any(|word| name.contains(word))).map(|it| it.0),
    };
    let font = Font {
        family: parse_font_families(shorthand.font_family).ok()?.iter().find_map(family).unwrap_or(Family::Serif),
        bold: matches!(shorthand.font_weight, Some("bold" | "bolder" | "600" | "700" | "800" | "900")),
        italic: shorthand.font_style.is_some(),
    };
    Some((font, pixels(shorthand.font_size.parse().ok()?, TextStyle::default().size).filter(|size| *size > 0.0)?))
}
