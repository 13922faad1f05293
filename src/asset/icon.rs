//! A game's icon, in the sizes that systems ask for.

use image::imageops::{self, FilterType};
use image::{ImageFormat, ImageResult, RgbaImage};
use std::io::Cursor;

/// Those that Windows shows in Explorer.
const ICO_SIDES: [u32; 4] = [16, 32, 48, 256];

pub struct Icon {
    square: RgbaImage,
}

impl Icon {
    /// An image that is not square gets clear margins.
    pub fn new(image: RgbaImage) -> Self {
        let side = image.width().max(image.height());
        let mut square = RgbaImage::new(side, side);
        let [left, top] = [image.width(), image.height()].map(|length| i64::from(side - length) / 2);
        imageops::replace(&mut square, &image, left, top);
        Self { square }
    }

    /// Pixel art stays sharp when it is enlarged.
    pub fn sized(&self, side: u32) -> RgbaImage {
        let filter = if side > self.square.width() { FilterType::Nearest } else { FilterType::Triangle };
        imageops::resize(&self.square, side, side, filter)
    }

    /// As an `.ico` file: a directory of six bytes, an entry of sixteen for each size, and then their PNGs.
    pub fn to_ico(&self) -> ImageResult<Vec<u8>> {
        let mut directory = vec![0, 0, 1, 0, ICO_SIDES.len() as u8, 0];
        let mut pictures = Vec::new();
        for side in ICO_SIDES {
            let mut png = Cursor::new(Vec::new());
            self.sized(side).write_to(&mut png, ImageFormat::Png)?;
            let offset = 6 + 16 * ICO_SIDES.len() + pictures.len();
            // A side of 256 is written as 0. There is no palette, one plane, and 32 bits for a pixel.
            directory.extend([side as u8, side as u8, 0, 0, 1, 0, 32, 0]);
            directory.extend((png.get_ref().len() as u32).to_le_bytes());
            directory.extend((offset as u32).to_le_bytes());
            pictures.extend(png.into_inner());
        }
        Ok([directory, pictures].concat())
    }
}
