//! The 2D canvas of the HTML standard, painted with `tiny-skia` in the DejaVu fonts.
//!
//! A script records its calls as commands, and a [`Gallery`] paints them when pixels are wanted. Whatever it cannot paint
//! as a browser would makes a picture inexact, which graders treat as unknown.
//!
//! ```
//! let mut gallery = plumbline_canvas::Gallery::default();
//! let commands = r#"[["resize", [2, 1]], ["fillStyle", [], "red"], ["fillRect", [1, 0, 1, 1]]]"#;
//! let pixels = gallery.serve(&format!(r#"[0, {commands}, ["getImageData", [0, 0, 2, 1]]]"#), &[]);
//! assert_eq!(pixels, [0, 0, 0, 0, 255, 0, 0, 255]);
//! ```

mod brush;
mod command;
mod context;
mod figure;
mod font;
mod gallery;
mod layers;
mod path;
mod picture;
mod state;
mod text;

pub use font::{Family, Font, Lettering};
pub use gallery::Gallery;
pub use picture::{Picture, Writing};
