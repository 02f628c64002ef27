//! The pixels of a canvas, and the strings that can still be read in them.

use std::rc::Rc;

use kurbo::{Affine, Point};
use serde::Serialize;
use tiny_skia::{ColorU8, IntSize, Paint, Pixmap, Rect, Transform};

use crate::figure::Figure;

/// About how many places of a string are watched.
const PROBES: usize = 48;
/// The least difference, in steps of a channel, between ink and ground.
const CONTRAST: i32 = 12;
/// A page of small print has fewer strings.
const MAX_STRINGS: usize = 2000;

/// An image.
#[derive(Debug, Clone, Default)]
pub struct Picture {
    /// None, if it has no pixels or too many.
    pixmap: Option<Rc<Pixmap>>,
    strings: Vec<Inked>,
    /// Whether a browser would have painted something else.
    pub inexact: bool,
}

/// A string in a picture.
#[derive(Debug, Clone, Serialize)]
pub struct Writing {
    /// What it says.
    pub text: String,
    /// The start and end of its baseline, and the top of its first capital, as shares of the picture.
    pub corners: [[f64; 2]; 3],
    /// The share of it that still stands out as it did when it was drawn.
    pub intact: f64,
}

#[derive(Debug, Clone)]
struct Inked {
    text: String,
    corners: [Point; 3],
    /// A point of the ink and one of the ground beside it, and how they first differed.
    probes: Vec<([Point; 2], [i32; 4])>,
}

impl Picture {
    pub(crate) fn blank(width: u32, height: u32) -> Self {
        Self { pixmap: Pixmap::new(width, height).map(Rc::new), ..Self::default() }
    }

    pub(crate) fn unknown() -> Self {
        Self { inexact: true, ..Self::default() }
    }

    pub(crate) fn from_rgba(width: u32, height: u32, bytes: &[u8]) -> Self {
        let premultiplied = |&[red, green, blue, alpha]: &[u8; 4]| {
            let colour = ColorU8::from_rgba(red, green, blue, alpha).premultiply();
            [colour.red(), colour.green(), colour.blue(), alpha]
        };
        let pixels: Vec<_> = bytes.as_chunks().0.iter().map(premultiplied).collect();
        let pixmap = IntSize::from_wh(width, height).and_then(|size| Pixmap::from_vec(pixels.into_flattened(), size));
        Self { pixmap: pixmap.map(Rc::new), ..Self::default() }
    }

    pub(crate) fn pixmap(&self) -> Option<&Pixmap> {
        self.pixmap.as_deref()
    }

    pub(crate) fn pixmap_mut(&mut self) -> Option<&mut Pixmap> {
        self.pixmap.as_mut().map(Rc::make_mut)
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        self.pixmap().map_or(&[], Pixmap::data)
    }

    /// Columns and rows.
    pub fn size(&self) -> [u32; 2] {
        self.pixmap().map_or([0; 2], |pixmap| [pixmap.width(), pixmap.height()])
    }

    /// Adds to `bytes` the sRGB and alpha of a rectangle's pixels, row by row. Those outside the picture are clear.
    pub fn read(&self, [left, top]: [i64; 2], [width, height]: [u32; 2], bytes: &mut Vec<u8>) {
        let (start, [columns, rows]) = (bytes.len(), self.size().map(i64::from));
        bytes.resize(start + 4 * width as usize * height as usize, 0);
        let (Some(pixmap), target) = (self.pixmap(), bytes[start..].as_chunks_mut().0) else { return };
        let [from, to] = [left, left + i64::from(width)].map(|column| column.clamp(0, columns));
        for row in (top.max(0)..(top + i64::from(height)).min(rows)).filter(|_| from < to) {
            let pixels = &pixmap.pixels()[(row * columns + from) as usize..(row * columns + to) as usize];
            for (out, pixel) in target[((row - top) * i64::from(width) + from - left) as usize..].iter_mut().zip(pixels)
            {
                let colour = pixel.demultiply();
                *out = [colour.red(), colour.green(), colour.blue(), colour.alpha()];
            }
        }
    }

    /// Replaces some pixels by those of another picture.
    pub(crate) fn put(&mut self, source: &Self, [left, top]: [i64; 2]) {
        let ([columns, rows], [width, height]) = (self.size().map(i64::from), source.size().map(i64::from));
        let Some((target, source)) = self.pixmap_mut().zip(source.pixmap()) else { return };
        let [from, to] = [left, left + width].map(|column| column.clamp(0, columns));
        for row in (top.max(0)..(top + height).min(rows)).filter(|_| from < to) {
            let pixels = &source.pixels()[((row - top) * width + from - left) as usize..][..(to - from) as usize];
            target.pixels_mut()[(row * columns + from) as usize..][..pixels.len()].copy_from_slice(pixels);
        }
    }

    fn difference(&self, points: [Point; 2]) -> Option<[i32; 4]> {
        let pixmap = self.pixmap()?;
        let [ink, ground] = points.map(|at| {
            let inside = (0.0..pixmap.width().into()).contains(&at.x) && at.y >= 0.0;
            let pixel = pixmap.pixel(at.x as u32, at.y as u32).filter(|_| inside)?;
            Some([pixel.red(), pixel.green(), pixel.blue(), pixel.alpha()].map(i32::from))
        });
        let (ink, ground) = (ink?, ground?);
        Some(std::array::from_fn(|channel| ink[channel] - ground[channel]))
    }

    /// Notes a string that has just been painted as `figure`.
    pub(crate) fn note(&mut self, text: &str, corners: [Point; 3], figure: &Figure, transform: Transform) {
        if self.strings.len() < MAX_STRINGS {
            let edges = edges(figure, transform, self.size()).unwrap_or_default();
            let chosen = edges.iter().step_by(edges.len() / PROBES + 1);
            let probes = chosen.filter_map(|&points| Some((points, self.difference(points)?))).collect();
            self.strings.push(Inked { text: text.to_owned(), corners, probes });
        }
    }

    /// Takes over the strings of a picture that has just been painted into this one.
    pub(crate) fn inherit(&mut self, source: &Self, placement: Affine) {
        self.inexact |= source.inexact;
        let moved = source.strings.iter().map(|inked| Inked {
            text: inked.text.clone(),
            corners: inked.corners.map(|corner| placement * corner),
            probes: inked.probes.iter().map(|(points, first)| (points.map(|it| placement * it), *first)).collect(),
        });
        self.strings.extend(moved.take(MAX_STRINGS.saturating_sub(self.strings.len())));
    }

    /// The strings that were drawn, in order.
    pub fn writing(&self) -> Vec<Writing> {
        let [width, height] = self.size().map(f64::from);
        let stands_out = |(points, first): &&([Point; 2], [i32; 4])| {
            self.difference(*points).is_some_and(|now| {
                let agreement: i32 = now.iter().zip(first).map(|(now, first)| now * first).sum();
                agreement > 0 && now.iter().any(|step| step.abs() >= CONTRAST)
            })
        };
        let writing = |inked: &Inked| Writing {
            text: inked.text.clone(),
            corners: inked.corners.map(|corner| [corner.x / width, corner.y / height]),
            intact: inked.probes.iter().filter(stands_out).count() as f64 / inked.probes.len().max(1) as f64,
        };
        self.strings.iter().filter(|it| it.corners.iter().all(|corner| corner.is_finite())).map(writing).collect()
    }
}

/// For each run of ink along a row of pixels, its middle and a point of the ground just past its end.
fn edges(figure: &Figure, transform: Transform, [width, height]: [u32; 2]) -> Option<Vec<[Point; 2]>> {
    let whole = Rect::from_xywh(0.0, 0.0, width as f32, height as f32)?;
    let place = figure.bounds(transform)?.outset(3.0, 3.0)?.intersect(&whole)?.round_out()?;
    let mut alone = Pixmap::new(place.width(), place.height())?;
    figure.paint(&mut alone, &Paint::default(), transform.post_translate(-place.x() as f32, -place.y() as f32), None);
    let mut edges = Vec::new();
    for (row, pixels) in alone.pixels().chunks(place.width() as usize).enumerate() {
        let at = |column: usize| {
            Point::new(f64::from(place.x()) + column as f64 + 0.5, f64::from(place.y()) + row as f64 + 0.5)
        };
        let mut start = 0;
        for run in pixels.chunk_by(|a, b| (a.alpha() > 0) == (b.alpha() > 0)) {
            let (middle, past) = (start + run.len() / 2, start + run.len() + 1);
            if pixels[middle].alpha() > 127 && pixels.get(past).is_some_and(|pixel| pixel.alpha() == 0) {
                edges.push([at(middle), at(past)]);
            }
            start += run.len();
        }
    }
    Some(edges)
}
