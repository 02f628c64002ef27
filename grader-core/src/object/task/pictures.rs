//! Pictures of an object, or of some of its pieces alone, for a vision model.

use std::sync::Arc;

use plumbline_report::Finding;

use super::shape::Shape;
use crate::geometry::{Body, Mesh, Vec3};
use crate::inquiry::{Inquiry, PICTURE_SIDE};
use crate::object::model::Model;
use crate::object::wording::finding;
use crate::view::render::{Image, Subject, View, bearing};
use crate::view::scene::Scene;

pub const NO_SIGHT: &str = "run `plumbline setup` to get the vision model, or in JavaScript pass `sight`";
const GREY: [u8; 3] = [176; 3];

/// A description in the words that the model knows such pictures by.
pub fn caption(description: &str) -> String {
    format!("a 3d render of {description}")
}

/// What is said of a check that has no vision model to ask.
pub fn unseen() -> Finding {
    finding("only the vision model can tell, and it is not here").with_help(NO_SIGHT)
}

/// The scene with all but some sorted pieces emptied, so that the pieces keep their numbers.
pub fn only(model: &Model, pieces: &[usize]) -> Scene {
    let (mut scene, nothing) = (model.scene.clone(), Arc::new(Body::new(Mesh::default())));
    for (piece, shape) in scene.shapes.iter_mut().enumerate() {
        if pieces.binary_search(&piece).is_err() {
            *shape = nothing.clone();
        }
    }
    scene
}

/// The view in which a shape's faces cover most, with a liking for the corner view, which shows depth.
pub fn best_view(shape: &Shape) -> View {
    let views = [
        (View::Iso, bearing(35.0, 27.0) * 1.4),
        (View::Front, Vec3::z()),
        (View::Right, Vec3::x()),
        (View::Top, Vec3::y() * 0.9),
    ];
    let cover = |from: &Vec3| shape.triangles().map(|(_, it)| it.scaled_normal().dot(from).abs()).sum::<f64>();
    views
        .map(|(view, from)| (view, cover(&from)))
        .into_iter()
        .max_by(|a, b| a.1.total_cmp(&b.1))
        .map_or(View::Iso, |it| it.0)
}

#[derive(Clone, Copy)]
pub struct Picture<'a> {
    pub model: &'a Model<'a>,
    /// In order.
    pub pieces: &'a [usize],
    pub view: View,
    /// Whether it is untextured and all one grey, so that only form shows.
    pub grey: bool,
}

impl Picture<'_> {
    /// How well each caption fits, if there is a vision model to say.
    pub fn logits(&self, inquiry: &Inquiry, captions: &[String]) -> Option<Vec<f64>> {
        inquiry.logits(&self.name(), &captions.iter().map(String::as_str).collect::<Vec<_>>(), || self.draw())
    }

    fn name(&self) -> String {
        let runs = self.pieces.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
            [first, .., last] => format!("{first}-{last}"),
            _ => run[0].to_string(),
        });
        format!(
            "{} {} {}",
            self.view.name(),
            if self.grey { "grey" } else { "colour" },
            runs.collect::<Vec<_>>().join(",")
        )
    }

    /// It is drawn at twice the size and then halved, which keeps its edge lines from swamping thin parts.
    fn draw(&self) -> Image {
        let scene = only(self.model, self.pieces);
        let paint = if self.grey { vec![GREY; scene.parts.len()] } else { Vec::new() };
        let side = 2 * PICTURE_SIDE;
        let large = Subject::object(&scene, &self.model.appearance).painted(paint).render(self.view, [side; 2]);
        let mean = |pixel: usize| {
            let corner = 2 * (pixel / PICTURE_SIDE * side + pixel % PICTURE_SIDE);
            let block = [0, 1, side, side + 1].map(|offset| large.pixels[corner + offset]);
            [0, 1, 2].map(|channel| (block.iter().map(|it| u16::from(it[channel])).sum::<u16>() / 4) as u8)
        };
        Image { size: [PICTURE_SIDE; 2], pixels: (0..PICTURE_SIDE * PICTURE_SIDE).map(mean).collect() }
    }
}
