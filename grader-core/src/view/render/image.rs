//! Finished pictures.

use plumbline_canvas::{Font, Lettering};

const CAPTION: [u8; 3] = [110, 116, 126];
pub(super) const BACKGROUND: [u8; 3] = [246, 247, 249];

/// A picture in sRGB.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Image {
    /// Columns and rows.
    pub size: [usize; 2],
    /// Row by row, from the top.
    pub pixels: Vec<[u8; 3]>,
}

impl Image {
    /// The picture as a PNG file.
    pub fn png(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.size[0] as u32, self.size[1] as u32);
        encoder.set_color(png::ColorType::Rgb);
        let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(self.pixels.as_flattened()));
        written.expect("the pixels match the size, and memory takes any write");
        bytes
    }

    pub(super) fn captioned(self, caption: &str) -> Self {
        let margin = (self.size[1] / 36).max(7);
        self.labelled(caption, margin, 1.4 * margin as f64, CAPTION)
    }

    /// The same with a large blue number in its corner.
    pub(crate) fn numbered(self, number: usize) -> Self {
        let height = self.size[1] as f64 / 6.0;
        self.labelled(&number.to_string(), 4, height, [0, 40, 200])
    }

    fn labelled(mut self, caption: &str, margin: usize, height: f64, ink: [u8; 3]) -> Self {
        let Lettering { size, coverage } = Font::default().lettering(&caption.to_ascii_uppercase(), height);
        for (row, shares) in self.pixels.chunks_mut(self.size[0]).skip(margin).zip(coverage.chunks(size[0].max(1))) {
            for (pixel, &share) in row.iter_mut().skip(margin).zip(shares) {
                let mix =
                    |old: u8, ink: u8| (u16::from(old) * u16::from(!share) + u16::from(ink) * u16::from(share)) / 255;
                *pixel = [0, 1, 2].map(|channel| mix(pixel[channel], ink[channel]) as u8);
            }
        }
        self
    }

    /// Equal cells in rows of `across`, with a rule between them.
    pub(crate) fn tiled(cells: &[Self], across: usize, size: [usize; 2]) -> Self {
        let [width, height] = cells[0].size;
        let pixel = |index: usize| {
            let (x, y) = (index % size[0], index / size[0]);
            match cells.get(y / height * across + x / width).filter(|_| x / width < across) {
                Some(_) if x > 0 && x % width == 0 || y > 0 && y % height == 0 => [216, 219, 224],
                Some(cell) => cell.pixels[y % height * width + x % width],
                None => BACKGROUND,
            }
        };
        Self { size, pixels: (0..size[0] * size[1]).map(pixel).collect() }
    }
}
