//! Decoding sounds, with miniaudio.

use maudio_sys::ffi;
use std::ptr::NonNull;
use std::sync::Arc;

/// A rate beyond these is a damaged file's, and would hold up the mixer.
const SAMPLE_RATES: std::ops::RangeInclusive<u32> = 1..=384_000;

/// Checks that the start of a file can be decoded, and returns its length in milliseconds. A file that is damaged
/// further on plays up to the damage.
pub fn probe(bytes: &Arc<[u8]>) -> Result<u32, String> {
    let mut stream = Stream::open(bytes.clone()).ok_or("not a WAV, Ogg Vorbis, MP3 or FLAC sound")?;
    let frames_read = stream.read(&mut [[0.0; 2]; 256]);
    if frames_read == 0 {
        return Err("the sound is empty".into());
    }
    Ok((stream.seconds() * 1000.0).ceil() as u32)
}

/// A file that is decoded piece by piece, in stereo.
pub struct Stream {
    /// A box that miniaudio has initialised. It points into itself and into `_bytes`, so neither may move.
    decoder: NonNull<ffi::ma_decoder>,
    _bytes: Arc<[u8]>,
    pub sample_rate: u32,
    pub frames: usize,
}

// SAFETY: a decoder belongs to no thread, and only `&mut self` reaches it.
unsafe impl Send for Stream {}

impl Drop for Stream {
    fn drop(&mut self) {
        // SAFETY: it came from a box, and is not used again.
        unsafe {
            ffi::ma_decoder_uninit(self.decoder.as_ptr());
            drop(Box::from_raw(self.decoder.as_ptr()));
        }
    }
}

impl Stream {
    pub fn open(bytes: Arc<[u8]>) -> Option<Self> {
        const ITS_OWN_RATE: u32 = 0;
        let room = Box::into_raw(Box::<ffi::ma_decoder>::new_uninit());
        let decoder = NonNull::new(room)?.cast::<ffi::ma_decoder>();
        let mut frames = 0;
        // SAFETY: the decoder is read only once it is initialised, and the stream keeps it and the bytes alive.
        let sample_rate = unsafe {
            let config = ffi::ma_decoder_config_init(ffi::ma_format_ma_format_f32, 2, ITS_OWN_RATE);
            let result = ffi::ma_decoder_init_memory(bytes.as_ptr().cast(), bytes.len(), &config, decoder.as_ptr());
            if result != ffi::ma_result_MA_SUCCESS {
                drop(Box::from_raw(room));
                return None;
            }
            ffi::ma_decoder_get_length_in_pcm_frames(decoder.as_ptr(), &mut frames);
            (*decoder.as_ptr()).outputSampleRate
        };
        let mut stream = Self { decoder, _bytes: bytes, sample_rate, frames: frames as usize };
        if !SAMPLE_RATES.contains(&sample_rate) {
            return None;
        }
        if frames == 0 {
            stream.count_frames();
        }
        Some(stream)
    }

    /// A file that was written to a pipe does not state its length.
    fn count_frames(&mut self) {
        let mut chunk = [[0.0; 2]; 1024];
        while let read @ 1.. = self.read(&mut chunk) {
            self.frames += read;
        }
        self.seek(0);
    }

    pub fn seconds(&self) -> f64 {
        self.frames as f64 / f64::from(self.sample_rate)
    }

    /// Returns how many frames it filled: none at the end.
    pub fn read(&mut self, frames: &mut [[f32; 2]]) -> usize {
        let mut filled = 0;
        // SAFETY: it writes at most that many frames, each of two `f32`.
        unsafe {
            ffi::ma_decoder_read_pcm_frames(
                self.decoder.as_ptr(),
                frames.as_mut_ptr().cast(),
                frames.len() as u64,
                &mut filled,
            );
        }
        filled as usize
    }

    pub fn seek(&mut self, frame: usize) {
        // SAFETY: any frame may be asked for. A failure shows as an empty read.
        unsafe { ffi::ma_decoder_seek_to_pcm_frame(self.decoder.as_ptr(), frame as u64) };
    }
}
