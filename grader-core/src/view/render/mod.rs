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
mod subject;
mod view;

pub(crate) use camera::{Camera, bearing, corners};
pub use image::Image;
pub use picture::corner_normals;
use plumbline_report::Lane;
pub use subject::Subject;
pub use view::View;

use crate::threads;

impl Subject<'_> {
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
