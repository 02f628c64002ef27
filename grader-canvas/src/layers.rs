//! Puts one shape on a bitmap, by the HTML standard's "Drawing model": filter, shadow, compositing and clip.

use tiny_skia::{BlendMode, IntRect, Paint, Pixmap, PixmapPaint, Rect, Shader, Transform};

use crate::figure::Figure;
use crate::path::skia_transform;
use crate::state::State;

/// A blur reaches this many standard deviations.
const BLUR_REACH: f32 = 3.0;
/// A blur is no wider than this, so that its layer stays near the size of the canvas.
const MAX_BLUR: f32 = 200.0;

/// Draws a figure, and returns about how many pixels that took.
pub(crate) fn draw(target: &mut Pixmap, state: &State, figure: &Figure, shader: Shader) -> u64 {
    let (transform, blur) = (skia_transform(state.transform), state.blur.unwrap_or(0.0));
    let Some(bounds) = figure.bounds(transform) else { return 0 };
    let paint = Paint { shader, ..Paint::default() };
    let whole = IntRect::from_xywh(0, 0, target.width(), target.height()).expect("a pixmap is not empty");
    // The figure alone, moved and blurred, with its place on the target.
    let layer = |[x, y]: [f32; 2], deviation: f32| {
        let deviation = deviation.clamp(0.0, MAX_BLUR);
        let reach = BLUR_REACH * deviation + 1.0;
        let moved = bounds.transform(Transform::from_translate(x, y))?.outset(reach, reach)?;
        let place = moved.intersect(&whole.to_rect().outset(reach, reach)?)?.round_out()?;
        let mut pixmap = Pixmap::new(place.width(), place.height())?;
        figure.paint(&mut pixmap, &paint, transform.post_translate(x - place.x() as f32, y - place.y() as f32), None);
        gaussian_blur(&mut pixmap, deviation);
        Some((pixmap, place))
    };

    let mut work = 0;
    let shadow = Some(state.shadow).filter(|shadow| shadow.shows());
    if let Some((mut pixmap, place)) = shadow.and_then(|it| layer(it.offset, it.blur.hypot(blur))) {
        let tint = Paint {
            shader: Shader::SolidColor(state.shadow.colour),
            blend_mode: BlendMode::SourceIn,
            ..Paint::default()
        };
        let all = Rect::from_xywh(0.0, 0.0, place.width() as f32, place.height() as f32).expect("it has pixels");
        pixmap.fill_rect(all, &tint, Transform::identity(), None);
        work += composite(target, state, &pixmap, place);
    }
    if blur > 0.0 || is_unbounded(state.blend) {
        let nothing = || Some((Pixmap::new(1, 1)?, whole));
        let drawn = layer([0.0; 2], blur).or_else(nothing);
        return work + drawn.map_or(0, |(pixmap, place)| composite(target, state, &pixmap, place));
    }
    figure.paint(target, &Paint { blend_mode: state.blend, ..paint }, transform, state.clip.as_deref());
    let covered = bounds.intersect(&whole.to_rect()).map_or(0.0, |it| match figure {
        Figure::Stroke(_, stroke) => (it.width() + it.height()) * stroke.width.min(it.height()),
        Figure::Rect(_) | Figure::Fill(..) => it.width() * it.height(),
    });
    work + covered as u64
}

/// Whether an operation changes the pixels that the figure does not cover.
fn is_unbounded(blend: BlendMode) -> bool {
    use BlendMode::{DestinationAtop, DestinationIn, Source, SourceIn, SourceOut};
    matches!(blend, Source | SourceIn | SourceOut | DestinationIn | DestinationAtop)
}

fn composite(target: &mut Pixmap, state: &State, layer: &Pixmap, place: IntRect) -> u64 {
    /// A pixel of a layer is painted, blurred six times and blended.
    const PASSES: u64 = 8;
    let (paint, plain) = (PixmapPaint { blend_mode: state.blend, ..PixmapPaint::default() }, Transform::identity());
    let area = |pixmap: &Pixmap| PASSES * pixmap.pixels().len() as u64;
    if !is_unbounded(state.blend) {
        target.draw_pixmap(place.x(), place.y(), layer.as_ref(), &paint, plain, state.clip.as_deref());
        return area(layer);
    }
    let mut source = Pixmap::new(target.width(), target.height()).expect("the target has that size");
    source.draw_pixmap(place.x(), place.y(), layer.as_ref(), &PixmapPaint::default(), plain, None);
    // `tiny-skia` applies a mask to the source, and these operations would then clear what lies outside it.
    let before = state.clip.as_ref().map(|clip| (target.clone(), clip));
    target.draw_pixmap(0, 0, source.as_ref(), &paint, plain, None);
    if let Some((before, clip)) = before {
        for (index, (new, old)) in target.data_mut().iter_mut().zip(before.data()).enumerate() {
            let inside = u16::from(clip.data()[index / 4]);
            *new = ((u16::from(*new) * inside + u16::from(*old) * (255 - inside)) / 255) as u8;
        }
    }
    area(target)
}

/// Three box blurs along each axis, as Filter Effects 1 has it for `feGaussianBlur`.
fn gaussian_blur(pixmap: &mut Pixmap, deviation: f32) {
    let box_width = (deviation * 0.75 * std::f32::consts::TAU.sqrt() + 0.5) as usize;
    let (columns, rows) = (pixmap.width() as usize, pixmap.height() as usize);
    let (pixels, mut sums) = (pixmap.data_mut().as_chunks_mut::<4>().0, Vec::new());
    for radius in [box_width.saturating_sub(1) / 2, box_width / 2, box_width / 2].into_iter().filter(|it| *it > 0) {
        let across = (0..rows).map(|row| (row * columns, 1, columns));
        for (first, step, count) in across.chain((0..columns).map(|column| (column, columns, rows))) {
            sums.clear();
            sums.push([0.0_f32; 4]);
            for at in 0..count {
                sums.push(std::array::from_fn(|channel| {
                    sums[at][channel] + f32::from(pixels[first + at * step][channel])
                }));
            }
            let share = 1.0 / (2 * radius + 1) as f32;
            for at in 0..count {
                let (low, high) = (sums[at.saturating_sub(radius)], sums[(at + radius + 1).min(count)]);
                pixels[first + at * step] =
                    std::array::from_fn(|channel| ((high[channel] - low[channel]) * share + 0.5) as u8);
            }
        }
    }
}
