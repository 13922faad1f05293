//! Encodes pictures as an animated GIF, on a thread of its own.
//!
//! A frame holds only the pixels that changed, with a palette for just those. A still background therefore costs
//! nothing and does not flicker.

use color_quant::NeuQuant;
use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use glam::UVec2;
use image::{Rgba, RgbaImage, imageops};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread::JoinHandle;

/// How long each frame shows, in hundredths of a second.
pub const FRAME_HUNDREDTHS: u16 = 5;
/// The palette's last entry, which leaves a pixel as it was.
const UNCHANGED: u8 = 255;
/// How many pixels a palette is chosen from.
const SAMPLES: usize = 24_000;
/// A pixel is left alone while no channel has moved by more than this.
const TOLERANCE: u8 = 2;

pub struct GifWriter {
    pictures: SyncSender<RgbaImage>,
    thread: JoinHandle<Result<Vec<u8>, EncodingError>>,
}

impl GifWriter {
    /// The GIF has the shape of `window`, and fits in a square whose side is `width`.
    pub fn start(window: UVec2, width: u32) -> Self {
        let size = (window * width / window.max_element()).clamp(UVec2::ONE, window);
        let (pictures, waiting) = sync_channel(2);
        Self { pictures, thread: std::thread::spawn(move || encode(&waiting, size)) }
    }

    pub fn add(&self, picture: RgbaImage) {
        // If the thread has failed, `finish` says why.
        self.pictures.send(picture).ok();
    }

    pub fn finish(self) -> Result<Vec<u8>, String> {
        drop(self.pictures);
        self.thread.join().expect("encoding does not panic").map_err(|error| error.to_string())
    }
}

fn encode(pictures: &Receiver<RgbaImage>, size: UVec2) -> Result<Vec<u8>, EncodingError> {
    let mut encoder = Encoder::new(Vec::new(), size.x as u16, size.y as u16, &[])?;
    encoder.set_repeat(Repeat::Infinite)?;
    // It starts clear, so every pixel of the first frame differs from it.
    let mut shown = RgbaImage::new(size.x, size.y);
    for picture in pictures {
        let picture = imageops::thumbnail(&picture, size.x, size.y);
        encoder.write_frame(&next_frame(&mut shown, &picture))?;
    }
    encoder.into_inner()
}

/// The frame that turns `shown` into `picture`. It updates `shown`.
fn next_frame(shown: &mut RgbaImage, picture: &RgbaImage) -> Frame<'static> {
    let mut places = Vec::new();
    let mut colors = Vec::new();
    for (place, (old, &Rgba([red, green, blue, _]))) in shown.pixels_mut().zip(picture.pixels()).enumerate() {
        let new = [red, green, blue, u8::MAX];
        if old.0.iter().zip(new).any(|(old, new)| old.abs_diff(new) > TOLERANCE) {
            *old = Rgba(new);
            places.push(place);
            colors.push(new);
        }
    }
    let mut indices = vec![UNCHANGED; (picture.width() * picture.height()) as usize];
    let mut palette = Vec::new();
    if !colors.is_empty() {
        let samples: Vec<u8> = (0..SAMPLES).flat_map(|sample| colors[sample * colors.len() / SAMPLES]).collect();
        let quantizer = NeuQuant::new(1, UNCHANGED.into(), &samples);
        for (place, color) in places.into_iter().zip(&colors) {
            indices[place] = quantizer.index_of(color) as u8;
        }
        palette = quantizer.color_map_rgb();
    }
    palette.resize(256 * 3, 0);
    Frame {
        delay: FRAME_HUNDREDTHS,
        dispose: DisposalMethod::Keep,
        transparent: Some(UNCHANGED),
        width: picture.width() as u16,
        height: picture.height() as u16,
        palette: Some(palette),
        buffer: indices.into(),
        ..Frame::default()
    }
}
