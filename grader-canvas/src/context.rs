//! Carries out the commands of one canvas.

use std::rc::Rc;

use kurbo::{Affine, BezPath, Shape};
use tiny_skia::{BlendMode, Color, FillRule, GradientStop, Mask, Paint, Rect, SpreadMode, Transform};

use crate::brush::{Brush, parse_colour};
use crate::command::{Command, reply};
use crate::figure::Figure;
use crate::layers;
use crate::path::{Pen, skia_transform, to_skia};
use crate::picture::Picture;
use crate::state::State;

/// `tiny-skia` scans in 16.16 fixed point, and cuts a path to size in single precision.
const MAX_COORDINATE: f32 = 1e6;
/// The most pixels of a canvas: 8,192 by 4,096.
pub(crate) const MAX_PIXELS: f64 = (32 << 20) as f64;

#[derive(Default)]
pub(crate) struct Context {
    pub picture: Picture,
    state: State,
    saved: Vec<State>,
    /// The current path, in pixels.
    path: BezPath,
    /// The `Path2D`s that are being spelt out for the next call, the innermost last.
    given_paths: Vec<BezPath>,
    /// The gradient or pattern of the next call.
    style: Option<Style>,
    /// About how many pixels have been painted.
    pub work: u64,
    /// How many bytes clips have taken.
    pub clip_bytes: usize,
}

enum Style {
    Gradient(Vec<f32>, Vec<GradientStop>),
    Pattern(usize, Affine),
}

impl Context {
    /// `images` are what commands refer to by number. Some commands have a reply.
    pub fn run(&mut self, Command { name, numbers, text }: &Command, images: &[Picture]) -> Vec<u8> {
        let transform = self.state.transform;
        let mut pen = match self.given_paths.last_mut() {
            Some(path) => Pen { path, transform: Affine::IDENTITY },
            None => Pen { path: &mut self.path, transform },
        };
        if pen.follow(name, numbers, text) {
            return Vec::new();
        }
        let rule = if text == "evenodd" { FillRule::EvenOdd } else { FillRule::Winding };
        match (*name, &numbers[..]) {
            ("resize", &[width, height]) => self.resize(width, height),
            ("save", _) => self.saved.push(self.state.clone()),
            ("restore", _) => self.state = self.saved.pop().unwrap_or_else(|| self.state.clone()),
            ("beginPath", _) => self.path.truncate(0),
            ("Path2D", _) => self.given_paths.push(BezPath::new()),
            ("addPath", &[a, b, c, d, e, f]) => {
                if let Some((inner, path)) = self.given_paths.pop().zip(self.given_paths.last_mut()) {
                    inner.iter().for_each(|it| Pen { path, transform: Affine::new([a, b, c, d, e, f]) }.add(it));
                }
            }
            ("gradient", _) => {
                self.style = Some(Style::Gradient(numbers.iter().map(|&it| it as f32).collect(), Vec::new()))
            }
            ("addColorStop", &[offset]) => {
                if let Some((Style::Gradient(_, stops), colour)) = self.style.as_mut().zip(parse_colour(text)) {
                    stops.push(GradientStop::new(offset as f32, colour));
                }
            }
            ("pattern", &[image, a, b, c, d, e, f]) => {
                self.picture.inexact |= text != "repeat";
                self.style = Some(Style::Pattern(image as usize, Affine::new([a, b, c, d, e, f])));
            }
            ("fill", _) => {
                let figure = to_skia(self.take_path()).map(|path| Figure::Fill(path, rule));
                self.paint(figure.as_ref(), self.state.fill_colour, images);
            }
            ("stroke", _) => {
                let figure = to_skia(self.take_path()).map(|path| Figure::Stroke(path, self.state.stroke()));
                self.paint(figure.as_ref(), self.state.stroke_colour, images);
            }
            ("clip", _) => self.clip(rule),
            ("fillRect", &[x, y, width, height]) => {
                self.paint(rectangle([x, y, width, height]).as_ref(), self.state.fill_colour, images);
            }
            ("clearRect", &[x, y, width, height]) => self.clear([x, y, width, height]),
            ("fillText" | "strokeText", &[x, y, max_width]) => {
                self.write(text, [x, y, max_width], *name == "fillText", images)
            }
            ("drawImage", &[image, ref places @ ..]) => {
                if let Some((image, &[from, to])) = images.get(image as usize).zip(places.as_chunks().0.first_chunk()) {
                    self.draw_image(image, from, to);
                }
            }
            ("putImageData", &[image, x, y]) => match images.get(image as usize) {
                Some(image) if !image.inexact => self.picture.put(image, [x, y].map(|it| i64::from(it as i32))),
                _ => self.picture.inexact = true,
            },
            ("measureText", _) => return reply(&self.state.text.measure(text)),
            ("getTransform", _) => return reply(&transform.as_coeffs()),
            ("isPointInPath", &[x, y]) => {
                let winding = (transform * closed(&self.take_path())).winding((x, y).into());
                return reply(&[f64::from(if rule == FillRule::EvenOdd { winding % 2 } else { winding })]);
            }
            _ => self.state.set(name, numbers, text),
        }
        Vec::new()
    }

    fn resize(&mut self, width: f64, height: f64) {
        let picture =
            if width * height <= MAX_PIXELS { Picture::blank(width as u32, height as u32) } else { Picture::unknown() };
        *self = Self { picture, work: self.work, ..Self::default() };
    }

    /// The path that a call is about, before the transform.
    fn take_path(&mut self) -> BezPath {
        self.given_paths.pop().unwrap_or_else(|| self.state.transform.inverse() * &self.path)
    }

    fn paint(&mut self, figure: Option<&Figure>, colour: Color, images: &[Picture]) {
        let brush = match self.style.take() {
            None => Brush::Colour(colour),
            Some(Style::Gradient(numbers, stops)) => Brush::Gradient(numbers, stops),
            Some(Style::Pattern(image, placement)) => {
                let Some(image) = images.get(image) else { return };
                self.picture.inexact |= image.inexact;
                Brush::Pattern(image, placement, SpreadMode::Repeat)
            }
        };
        self.paint_with(figure, &brush);
    }

    fn paint_with(&mut self, figure: Option<&Figure>, brush: &Brush) {
        let Some((figure, shader)) = figure.zip(brush.shader(self.state.alpha, self.state.quality)) else { return };
        let fits = self.fits(figure);
        self.picture.inexact |= self.state.blur.is_none();
        if let Some(target) = self.picture.pixmap_mut().filter(|_| fits) {
            self.work += layers::draw(target, &self.state, figure, shader);
        }
    }

    /// Whether a figure is small enough to paint. If not, the picture is inexact.
    fn fits(&mut self, figure: &Figure) -> bool {
        let sides = figure
            .bounds(skia_transform(self.state.transform))
            .map(|it| [it.left(), it.top(), it.right(), it.bottom()]);
        let is_huge = sides.is_some_and(|sides| sides.iter().any(|side| side.abs() > MAX_COORDINATE));
        self.picture.inexact |= is_huge;
        sides.is_some() && !is_huge
    }

    fn clear(&mut self, sides: [f64; 4]) {
        let figure = rectangle(sides).filter(|figure| self.fits(figure));
        if let Some((figure, target)) = figure.zip(self.picture.pixmap_mut()) {
            let eraser = Paint { blend_mode: BlendMode::DestinationOut, ..Paint::default() };
            figure.paint(target, &eraser, skia_transform(self.state.transform), self.state.clip.as_deref());
            self.work += (sides[2] * sides[3]).abs().min(target.pixels().len() as f64) as u64;
        }
    }

    fn clip(&mut self, rule: FillRule) {
        let (path, [width, height]) = (to_skia(self.state.transform * self.take_path()), self.picture.size());
        let Some(mut mask) = Mask::new(width, height) else { return };
        if let Some(path) = path {
            mask.fill_path(&path, rule, true, Transform::identity());
        }
        for (inside, outer) in mask.data_mut().iter_mut().zip(self.state.clip.as_deref().map_or(&[][..], Mask::data)) {
            *inside = (u16::from(*inside) * u16::from(*outer) / 255) as u8;
        }
        self.work += mask.data().len() as u64;
        self.clip_bytes = mask.data().len() * (1 + self.saved.iter().filter(|state| state.clip.is_some()).count());
        self.state.clip = Some(Rc::new(mask));
    }

    fn write(&mut self, text: &str, [x, y, max_width]: [f64; 3], filled: bool, images: &[Picture]) {
        let placed = self.state.text.place(text, (x, y).into(), max_width);
        self.picture.inexact |= !placed.complete;
        let figure = to_skia(placed.outline).map(|path| match filled {
            true => Figure::Fill(path, FillRule::Winding),
            false => Figure::Stroke(path, self.state.stroke()),
        });
        self.paint(figure.as_ref(), if filled { self.state.fill_colour } else { self.state.stroke_colour }, images);
        if let Some(figure) = figure.filter(|figure| self.fits(figure)) {
            let transform = self.state.transform;
            self.picture.note(text, placed.corners.map(|it| transform * it), &figure, skia_transform(transform));
        }
    }

    /// `from` and `to` are a corner, a width and a height.
    fn draw_image(&mut self, image: &Picture, from: [f64; 4], to: [f64; 4]) {
        let [from, to] = [from, to].map(|[x, y, width, height]| kurbo::Rect::new(x, y, x + width, y + height).abs());
        let scale = Affine::scale_non_uniform(to.width() / from.width(), to.height() / from.height());
        let placement = Affine::translate(to.origin().to_vec2()) * scale * Affine::translate(-from.origin().to_vec2());
        let [width, height] = image.size().map(f64::from);
        let shown = placement.transform_rect_bbox(from.intersect(kurbo::Rect::new(0.0, 0.0, width, height)));
        let figure = rectangle([shown.x0, shown.y0, shown.width(), shown.height()]);
        self.paint_with(figure.as_ref(), &Brush::Pattern(image, placement, SpreadMode::Pad));
        self.picture.inherit(image, self.state.transform * placement);
    }
}

fn rectangle([x, y, width, height]: [f64; 4]) -> Option<Figure> {
    let rect = kurbo::Rect::new(x, y, x + width, y + height).abs();
    let rect = Rect::from_ltrb(rect.x0 as f32, rect.y0 as f32, rect.x1 as f32, rect.y1 as f32)?;
    (rect.width() > 0.0 && rect.height() > 0.0).then_some(Figure::Rect(rect))
}

/// A path with each of its subpaths closed, as filling has it.
fn closed(path: &BezPath) -> BezPath {
    let subpaths = path.elements().chunk_by(|_, next| !matches!(next, kurbo::PathEl::MoveTo(_)));
    subpaths.flat_map(|subpath| subpath.iter().copied().chain([kurbo::PathEl::ClosePath])).collect()
}
