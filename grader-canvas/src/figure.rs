//! The shapes that a canvas paints.

use tiny_skia::{FillRule, Mask, Paint, Path, Pixmap, Rect, Stroke, Transform};

/// Something to paint, before the transform.
pub(crate) enum Figure {
    Rect(Rect),
    Fill(Path, FillRule),
    Stroke(Path, Stroke),
}

impl Figure {
    /// A box round it after a transform.
    pub fn bounds(&self, transform: Transform) -> Option<Rect> {
        let own = match self {
            Self::Rect(rect) => *rect,
            Self::Fill(path, _) => path.bounds(),
            Self::Stroke(path, stroke) => path.bounds().outset(2.0 * stroke.width, 2.0 * stroke.width)?,
        };
        own.transform(transform)
    }

    pub fn paint(&self, target: &mut Pixmap, paint: &Paint, transform: Transform, clip: Option<&Mask>) {
        match self {
            Self::Rect(rect) => target.fill_rect(*rect, paint, transform, clip),
            Self::Fill(path, rule) => target.fill_path(path, paint, *rule, transform, clip),
            Self::Stroke(path, stroke) => target.stroke_path(path, paint, stroke, transform, clip),
        }
    }
}
