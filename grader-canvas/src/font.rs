//! Outline fonts: DejaVu Sans, Serif and Sans Mono, which a browser on Debian or Ubuntu falls back on too.

use kurbo::{Affine, BezPath, Point, Shape};
use tiny_skia::{FillRule, Mask, Transform};
use ttf_parser::{Face, GlyphId, OutlineBuilder};

use crate::path::to_skia;

/// The slant of DejaVu's oblique faces: the tangent of 11°.
const SLANT: f64 = 0.194;
/// The height in ems that stays in place as their letters lean.
const SLANT_PIVOT: f64 = 0.36;

/// A kind of typeface.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Family {
    /// Without serifs.
    #[default]
    Sans,
    /// With them.
    Serif,
    /// Of even width.
    Mono,
}

/// A typeface.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Font {
    /// Its kind.
    pub family: Family,
    /// Whether it is bold.
    pub bold: bool,
    /// Whether it is slanted.
    pub italic: bool,
}

/// A string in black and white.
#[derive(Debug, Clone, Default)]
pub struct Lettering {
    /// The columns and rows of the box round its ink.
    pub size: [usize; 2],
    /// How much of each pixel is ink, row by row.
    pub coverage: Vec<u8>,
}

/// A string set in ems, from the origin along a baseline, with y down.
pub(crate) struct Line {
    pub outline: BezPath,
    pub advance: f64,
    /// Whether the fonts have all of its characters.
    pub complete: bool,
}

/// Heights above the baseline, in ems.
pub(crate) struct Heights {
    pub ascent: f64,
    pub descent: f64,
    pub em_top: f64,
}

impl Font {
    fn face(self) -> Face<'static> {
        let bytes = match (self.family, self.bold) {
            (Family::Sans, false) => dejavu::sans::regular(),
            (Family::Sans, true) => dejavu::sans::bold(),
            (Family::Serif, false) if self.italic => dejavu::serif::italic(),
            (Family::Serif, true) if self.italic => dejavu::serif::bold_italic(),
            (Family::Serif, false) => dejavu::serif::regular(),
            (Family::Serif, true) => dejavu::serif::bold(),
            (Family::Mono, false) => dejavu::sans_mono::regular(),
            (Family::Mono, true) => dejavu::sans_mono::bold(),
        };
        Face::parse(bytes, 0).expect("the built-in fonts are whole")
    }

    pub(crate) fn heights(self) -> Heights {
        let face = self.face();
        let [ascent, descent] = [face.ascender(), face.descender()].map(f64::from);
        let [top, bottom] = [face.typographic_ascender(), face.typographic_descender()].map(|it| it.map(f64::from));
        let (top, bottom, em) = (top.unwrap_or(ascent), bottom.unwrap_or(descent), f64::from(face.units_per_em()));
        Heights { ascent: ascent / em, descent: descent / em, em_top: top / (top - bottom) }
    }

    /// Sets a string with kerning and no ligatures. `spacing` is added after each character, in ems.
    pub(crate) fn set(self, text: &str, spacing: f64) -> Line {
        // The sans has the most characters.
        let faces = [self.face(), Self { family: Family::Sans, ..self }.face()];
        let mut line = Line { outline: BezPath::new(), advance: 0.0, complete: true };
        let mut previous = None;
        for letter in text.chars().map(|letter| if letter.is_ascii_whitespace() { ' ' } else { letter }) {
            let found = faces.iter().enumerate().find_map(|(index, face)| Some((index, face.glyph_index(letter)?)));
            line.complete &= found.is_some();
            let (index, glyph) = found.unwrap_or((0, GlyphId(0)));
            let (face, em) = (&faces[index], f64::from(faces[index].units_per_em()));
            if let Some((_, left)) = previous.replace((index, glyph)).filter(|(before, _)| *before == index) {
                let mut tables = face.tables().kern.into_iter().flat_map(|kern| kern.subtables);
                line.advance += f64::from(tables.find_map(|it| it.glyphs_kerning(left, glyph)).unwrap_or(0)) / em;
            }
            // The other oblique faces are the upright ones, sheared.
            let slant = if self.italic && !face.is_italic() { SLANT } else { 0.0 };
            let placement =
                Affine::new([1.0 / em, 0.0, slant / em, -1.0 / em, line.advance - slant * SLANT_PIVOT, 0.0]);
            face.outline_glyph(glyph, &mut Tracer { path: &mut line.outline, placement });
            line.advance += f64::from(face.glyph_hor_advance(glyph).unwrap_or(0)) / em + spacing;
        }
        line
    }

    /// A string at so many pixels to the em. Every platform gives the same pixels.
    pub fn lettering(self, text: &str, size: f64) -> Lettering {
        let outline = Affine::scale(size) * self.set(text, 0.0).outline;
        let bounds = outline.control_box().expand();
        let draw = || {
            let mut mask = Mask::new(bounds.width() as u32, bounds.height() as u32)?;
            let corner = Transform::from_translate(-bounds.x0 as f32, -bounds.y0 as f32);
            mask.fill_path(&to_skia(outline.path_elements(0.0))?, FillRule::Winding, true, corner);
            Some(Lettering { size: [mask.width(), mask.height()].map(|side| side as usize), coverage: mask.take() })
        };
        draw().unwrap_or_default()
    }
}

struct Tracer<'a> {
    path: &'a mut BezPath,
    placement: Affine,
}

impl Tracer<'_> {
    fn at(&self, x: f32, y: f32) -> Point {
        self.placement * Point::new(x.into(), y.into())
    }
}

impl OutlineBuilder for Tracer<'_> {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.at(x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.at(x, y));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quad_to(self.at(x1, y1), self.at(x, y));
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path.curve_to(self.at(x1, y1), self.at(x2, y2), self.at(x, y));
    }

    fn close(&mut self) {
        self.path.close_path();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_accent_stands_above_its_letter_and_pairs_are_kerned() {
        let [plain, accented] = ["e", "è"].map(|text| Font::default().lettering(text, 40.0).size);
        assert!(accented[0] == plain[0] && accented[1] > plain[1] + 5);
        let advance = |text| Font::default().set(text, 0.0).advance;
        assert!(advance("AV") < advance("A") + advance("V") - 0.03);
        assert!(!Font::default().set("寿", 0.0).complete);
    }
}
