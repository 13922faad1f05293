//! Decoding sounds.

use maudio::data_source::sources::decoder::{Decoder, DecoderBuilder, DecoderOps, Owned};
use std::sync::Arc;

/// Checks that the start of a file can be decoded. A file that is damaged further on plays up to the damage.
pub fn probe(bytes: &[u8]) -> Result<(), String> {
    let mut stream = Stream::open(bytes.into()).ok_or("not a WAV, Ogg Vorbis, MP3 or FLAC sound")?;
    let frames_read = stream.read(&mut [[0.0; 2]; 256]);
    if frames_read == 0 {
        return Err("the sound is empty".into());
    }
    Ok(())
}

/// A file that is decoded as it plays, so that long music costs neither memory nor a pause.
pub struct Stream {
    decoder: Decoder<f32, Owned>,
    pub sample_rate: u32,
}

impl Stream {
    pub fn open(bytes: Arc<[u8]>) -> Option<Self> {
        let decoder = DecoderBuilder::new_f32().channels(2).copy_memory(bytes).ok()?;
        let sample_rate = DecoderOps::data_format(&decoder).ok()?.sample_rate.into();
        Some(Self { decoder, sample_rate })
    }

    /// Returns how many frames it filled: none at the end.
    pub fn read(&mut self, frames: &mut [[f32; 2]]) -> usize {
        self.decoder.read_pcm_frames_into(frames.as_flattened_mut()).unwrap_or(0)
    }

    pub fn rewind(&mut self) {
        // A failure shows as an empty read.
        let _ = self.decoder.seek_to_pcm_frame(0);
    }
}
