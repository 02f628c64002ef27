//! All the canvases of one script, and the images that it takes of them.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};
use serde_json::value::RawValue;

use crate::brush::parse_colour;
use crate::command::{Command, reply};
use crate::context::{Context, MAX_PIXELS};
use crate::picture::Picture;

/// What all bitmaps and commands may hold. Past this, pictures are unknown.
const MAX_BYTES: usize = 512 << 20;
/// So they are after this many pixels are painted, which takes some ten seconds.
const MAX_WORK: u64 = 4 << 30;

/// Paints canvases as a script asks. Equal histories are painted once, so that building an object again costs nothing.
#[derive(Default)]
pub struct Gallery {
    canvases: FxHashMap<u32, Canvas>,
    images: Vec<Picture>,
    /// The number of each history that an image was taken of, and of that image.
    histories: FxHashMap<History, (usize, usize)>,
    /// The images by whether the script supplied them, and by the hash of their pixels.
    by_content: FxHashMap<(bool, u64), usize>,
    bytes: usize,
    work: u64,
    guessed: bool,
}

/// An earlier history, and the commands since.
type History = (Option<usize>, String);

#[derive(Default)]
struct Canvas {
    context: Context,
    history: History,
    /// The image of the earlier history.
    image: Option<usize>,
    /// Lists of commands that have not been run yet.
    backlog: Vec<String>,
}

impl Gallery {
    /// Takes a JSON array of a canvas's number, its commands since the last request, and a question, whose answer it
    /// returns. A command is an array of a name, an array of numbers and perhaps a string.
    ///
    /// | Question | Answer |
    /// |---|---|
    /// | `image` | The number of an image of the canvas, as it is now |
    /// | `ImageData`, with a width and a height | The number of an image of `pixels` |
    /// | `colour`, with CSS | Its four bytes, or none |
    /// | `getImageData` | The bytes of that rectangle |
    /// | `measureText`, `getTransform`, `isPointInPath` | Numbers |
    pub fn serve(&mut self, request: &str, pixels: &[u8]) -> Vec<u8> {
        let Ok((id, commands, question)) = serde_json::from_str::<(u32, &RawValue, Command)>(request) else {
            self.guessed = true;
            return Vec::new();
        };
        let mut canvas = self.canvases.remove(&id).unwrap_or_default();
        if commands.get() != "[]" && self.has_room() {
            canvas.history.1 += commands.get();
            canvas.backlog.push(commands.get().to_owned());
            self.bytes += 2 * commands.get().len();
        }
        let answer = self.answer(&mut canvas, &question, pixels);
        self.canvases.insert(id, canvas);
        answer
    }

    /// An image by its number.
    pub fn image(&self, number: usize) -> Option<&Picture> {
        self.images.get(number)
    }

    /// Whether the script was given pixels that a browser would have painted otherwise.
    pub fn has_guessed(&self) -> bool {
        self.guessed
    }

    fn has_room(&self) -> bool {
        self.bytes <= MAX_BYTES && self.work <= MAX_WORK
    }

    fn answer(&mut self, canvas: &mut Canvas, question: &Command, pixels: &[u8]) -> Vec<u8> {
        match (question.name, &question.numbers[..]) {
            ("image", _) => reply(&[self.image_of(canvas) as f64]),
            ("ImageData", &[width, height]) => {
                reply(&[self.keep(Picture::from_rgba(width as u32, height as u32, pixels), true) as f64])
            }
            ("colour", _) => parse_colour(&question.text).map_or(Vec::new(), |colour| {
                let colour = colour.to_color_u8();
                vec![colour.red(), colour.green(), colour.blue(), colour.alpha()]
            }),
            ("getImageData", &[x, y, width, height]) if width.max(height).max(width * height) <= MAX_PIXELS => {
                self.catch_up(canvas);
                self.guessed |= canvas.context.picture.inexact;
                let (corner, mut bytes) = ([x, y].map(|it| i64::from(it as i32)), Vec::new());
                canvas.context.picture.read(corner, [width as u32, height as u32], &mut bytes);
                bytes
            }
            _ => {
                self.catch_up(canvas);
                canvas.context.run(question, &self.images)
            }
        }
    }

    fn catch_up(&mut self, Canvas { context, backlog, .. }: &mut Canvas) {
        let held = |context: &Context| context.picture.bytes().len() + context.clip_bytes;
        for list in backlog.drain(..) {
            for command in serde_json::from_str::<Vec<&RawValue>>(&list).unwrap_or_default() {
                if let Some(command) = serde_json::from_str(command.get()).ok().filter(|_| self.has_room()) {
                    self.bytes -= held(context);
                    context.run(&command, &self.images);
                    self.bytes += held(context);
                    self.work += std::mem::take(&mut context.work);
                }
            }
        }
        context.picture.inexact |= !self.has_room();
    }

    fn image_of(&mut self, canvas: &mut Canvas) -> usize {
        if let Some(image) = canvas.image.filter(|_| canvas.history.1.is_empty() && self.has_room()) {
            return image;
        }
        let history = std::mem::take(&mut canvas.history);
        let (number, image) = self.histories.get(&history).copied().filter(|_| self.has_room()).unwrap_or_else(|| {
            self.catch_up(canvas);
            let known = (self.histories.len(), self.keep(canvas.context.picture.clone(), false));
            *self.histories.entry(history).insert_entry(known).get()
        });
        (canvas.history.0, canvas.image) = (Some(number), Some(image));
        image
    }

    /// The number of an image, which is that of an earlier one with the same pixels.
    fn keep(&mut self, picture: Picture, supplied: bool) -> usize {
        let picture = if self.has_room() { picture } else { Picture::unknown() };
        let key = (supplied, FxBuildHasher.hash_one(picture.bytes()));
        let is_same = |known: &Picture| (known.pixmap(), known.inexact) == (picture.pixmap(), picture.inexact);
        if let Some(&known) = self.by_content.get(&key).filter(|&&known| is_same(&self.images[known])) {
            return known;
        }
        self.bytes += picture.bytes().len() + size_of::<Picture>();
        self.by_content.insert(key, self.images.len());
        self.images.push(picture);
        self.images.len() - 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn image(gallery: &mut Gallery, canvas: u32, commands: &str) -> usize {
        let answer = gallery.serve(&format!(r#"[{canvas}, [["resize", [120, 40]], {commands}], ["image", []]]"#), &[]);
        f64::from_le_bytes(answer.try_into().unwrap()) as usize
    }

    #[test]
    fn a_string_is_intact_until_it_is_painted_over() {
        let intact = |after: &str| {
            let mut gallery = Gallery::default();
            let written = r#"["font", [], "bold 30px serif"], ["fillText", [4, 30, 1e9], "SHOP"]"#;
            let number = image(&mut gallery, 0, &format!("{written}, {after}"));
            gallery.image(number).unwrap().writing()[0].intact
        };
        assert_eq!(intact(r##"["fillStyle", [], "#f004"], ["fillRect", [0, 0, 120, 40]]"##), 1.0);
        assert_eq!(intact(r#"["fillRect", [0, 0, 120, 40]]"#), 0.0);
        assert!(intact(r#"["clearRect", [0, 0, 120, 40]], ["fillText", [4, 30, 1e9], "EXIT"]"#) < 0.5);
    }

    #[test]
    fn equal_pixels_are_one_image_and_what_is_not_painted_is_owned_up_to() {
        let mut gallery = Gallery::default();
        let fill = r#"["fillRect", [0, 0, 9, 9]]"#;
        let ignored = format!(r#"["fillRect", [0, null, 99, 99]], ["fillStyle", [], "ff0000"], {fill}"#);
        assert_eq!([fill, fill, &ignored].map(|commands| image(&mut gallery, commands.len() as u32, commands)), [0; 3]);
        let filtered = image(&mut gallery, 1, &format!(r#"["filter", [], "sepia(1)"], {fill}"#));
        assert!(gallery.image(filtered).unwrap().inexact && !gallery.has_guessed());
        gallery.serve(r#"[1, [], ["getImageData", [-1, -1, 3, 3]]]"#, &[]);
        assert!(gallery.has_guessed());
    }
}
