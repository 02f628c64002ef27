//! A software rasteriser: pictures of any lane's work, and the instrument of the object lane's visibility checks.
//!
//! Equal scenes give equal pixels on every platform.
//!
//! ```
//! use plumbline_core::render::{Subject, View};
//! use plumbline_core::{report::Lane, scene::Scene};
//!
//! let png = Subject::scene(&Scene::default(), Lane::Assembly).render(View::Iso, [320, 240]).png();
//! assert!(png.starts_with(b"\x89PNG"));
//! ```

mod camera;
mod illustrate;
mod image;
mod picture;
pub(crate) mod raster;
mod studio;
mod view;

pub(crate) use camera::{Camera, bearing, corners};
pub use image::Image;
pub use picture::corner_normals;
use plumbline_report::{Lane, Severity};
pub use view::View;

use crate::geometry::{Placed, Vec3};
use crate::threads;
use crate::view::Graded;
use crate::view::appearance::Appearance;
use crate::view::scene::Scene;

/// What to draw.
#[derive(Debug, Clone)]
pub struct Subject<'a> {
    scene: &'a Scene,
    /// Decides which way is up: Z for assemblies, Y for houses and objects.
    lane: Lane,
    appearance: Option<&'a Appearance>,
    /// A colour for each part that takes the place of its own. Empty for none.
    paint: Vec<[u8; 3]>,
    /// Parts that are drawn faintly: those missing from the submission.
    ghosts: Vec<Placed<'a>>,
    /// Places to ring, which show through what is in front.
    markers: Vec<Vec3>,
    /// Parts that are drawn as a haze, and may run off the picture.
    context: Vec<Placed<'a>>,
    /// Further points that the picture must hold.
    surroundings: Vec<Vec3>,
}

/// More rings than this hide the picture.
const MAX_MARKERS: usize = 40;

impl<'a> Subject<'a> {
    /// A scene in its parts' own colours.
    pub fn scene(scene: &'a Scene, lane: Lane) -> Self {
        Self {
            scene,
            lane,
            appearance: None,
            paint: Vec::new(),
            ghosts: Vec::new(),
            markers: Vec::new(),
            context: Vec::new(),
            surroundings: Vec::new(),
        }
    }

    /// A submission as it was made, with its textures.
    pub fn submission(graded: &'a Graded) -> Self {
        Self { appearance: graded.appearance.as_ref(), ..Self::scene(&graded.submission, graded.report.lane) }
    }

    /// Some of an object that is being graded.
    pub(crate) fn object(scene: &'a Scene, appearance: &'a Appearance) -> Self {
        Self { appearance: Some(appearance), ..Self::scene(scene, Lane::Object) }
    }

    /// A submission in grey, with wrong parts red, extra ones purple, doubtful ones amber, missing ones a faint blue,
    /// and a ring at each error.
    pub fn findings(graded: &'a Graded) -> Self {
        let errors = graded.report.findings.iter().filter(|finding| finding.severity == Severity::Error);
        let missing = |reference: &'a Scene| graded.missing.iter().map(|&part| reference.placed(part));
        Self {
            ghosts: graded.reference.iter().flat_map(missing).collect(),
            markers: errors.filter_map(|finding| finding.at.map(Vec3::from)).take(MAX_MARKERS).collect(),
            ..Self::submission(graded).painted(graded.outcomes.iter().map(|outcome| outcome.status.colour()).collect())
        }
    }

    /// The same with one sRGB colour for each part.
    pub fn painted(self, paint: Vec<[u8; 3]>) -> Self {
        Self { paint, ..self }
    }

    /// One view with no caption, so that a report's pictures need no font.
    fn picture(&self, view: View, size: [usize; 2]) -> Image {
        picture::draw(self, view, size)
    }

    /// A shaded, antialiased picture with edges, of so many columns and rows.
    pub fn render(&self, view: View, size: [usize; 2]) -> Image {
        let size = size.map(|count| count.max(6));
        if view != View::Sheet {
            return picture::draw(self, view, size);
        }
        let above = if self.lane == Lane::House { View::Plan } else { View::Top };
        let views = [View::Iso, View::Front, View::Right, View::Rear, View::Back, above];
        let cell = [size[0] / 3, size[1] / 2];
        let cells: Vec<_> = threads::map(views, |view| picture::draw(self, view, cell).captioned(view.name()));
        Image::tiled(&cells, 3, size)
    }
}
