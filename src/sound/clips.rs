//! Sound files as kira plays them: a short one from memory, and a long one as a thread of kira's decodes it.

use crate::asset::Asset;
use crate::asset::audio::Stream;
use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle};
use kira::sound::streaming::{Decoder, StreamingSoundData, StreamingSoundHandle};
use kira::sound::{PlaybackState, Region};
use kira::track::MainTrackHandle;
use kira::{Decibels, Frame, Panning, PlaybackRate, StartTime, Tween};
use std::collections::HashMap;
use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

/// About ten seconds, and 4 MB.
const MOST_FRAMES_OF_A_CLIP: usize = 500_000;
const MOST_FRAMES_KEPT: usize = 16 * MOST_FRAMES_OF_A_CLIP;
const CHUNK_FRAMES: usize = 2048;
/// A change takes this long, so that it does not click.
pub const SMOOTHLY: Duration = Duration::from_millis(20);

fn over(duration: Duration) -> Tween {
    Tween { duration, ..Tween::default() }
}

#[derive(Clone, Copy, PartialEq)]
pub struct Levels {
    pub volume: f32,
    pub pitch: f32,
    pub pan: f32,
}

impl Levels {
    fn decibels(self) -> Decibels {
        Decibels((20.0 * self.volume.log10()).max(Decibels::SILENCE.0))
    }
}

pub struct Start {
    pub levels: Levels,
    pub repeats: bool,
    /// Seconds of the file to skip, through all its repeats.
    pub played: f64,
    pub time: StartTime,
}

/// kira has two kinds of handle, with the same methods and no trait for them.
pub enum Playback {
    Clip(StaticSoundHandle),
    Stream(StreamingSoundHandle<Infallible>),
}

macro_rules! with_handle {
    ($playback:expr, $handle:ident => $body:expr) => {
        match $playback {
            Playback::Clip($handle) => $body,
            Playback::Stream($handle) => $body,
        }
    };
}

impl Playback {
    pub fn set_levels(&mut self, levels: Levels) {
        with_handle!(self, handle => {
            handle.set_volume(levels.decibels(), over(SMOOTHLY));
            handle.set_playback_rate(PlaybackRate(levels.pitch.into()), over(SMOOTHLY));
            handle.set_panning(Panning(levels.pan), over(SMOOTHLY));
        });
    }

    pub fn set_paused(&mut self, is_paused: bool) {
        with_handle!(self, handle => if is_paused { handle.pause(over(SMOOTHLY)) } else { handle.resume(over(SMOOTHLY)) });
    }

    pub fn stop(mut self, fade: Duration) {
        with_handle!(&mut self, handle => handle.stop(over(fade)));
    }

    pub fn has_ended(&self) -> bool {
        with_handle!(self, handle => handle.state() == PlaybackState::Stopped)
    }
}

/// What a damaged file lacks is silence, and so is a sample that is no number.
fn read_frames(stream: &mut Stream, count: usize) -> Vec<Frame> {
    let mut samples = vec![[0.0; 2]; count];
    stream.read(&mut samples);
    let sane = |sample: f32| if sample.is_nan() { 0.0 } else { sample.clamp(-16.0, 16.0) };
    samples.into_iter().map(|[left, right]| Frame::new(sane(left), sane(right))).collect()
}

struct Streamed(Stream);

impl Decoder for Streamed {
    type Error = Infallible;

    fn sample_rate(&self) -> u32 {
        self.0.sample_rate
    }

    fn num_frames(&self) -> usize {
        self.0.frames
    }

    fn decode(&mut self) -> Result<Vec<Frame>, Infallible> {
        Ok(read_frames(&mut self.0, CHUNK_FRAMES))
    }

    fn seek(&mut self, frame: usize) -> Result<usize, Infallible> {
        self.0.seek(frame);
        Ok(frame)
    }
}

/// Gives either kind of kira's sound data its settings, and plays it.
macro_rules! start {
    ($track:expr, $data:expr, $start:expr) => {{
        let data = $data;
        let Start { levels, repeats, played, time } = $start;
        let seconds = data.duration().as_secs_f64();
        if played >= seconds && !repeats {
            return None;
        }
        // Only a single sound that plays from its start keeps its attack.
        let fade_in = (repeats || played > 0.0).then(|| Tween { start_time: time, ..over(SMOOTHLY) });
        let data = data
            .start_time(time)
            .start_position(played % seconds)
            .loop_region(repeats.then(|| Region::from(..)))
            .volume(levels.decibels())
            .playback_rate(PlaybackRate(levels.pitch.into()))
            .panning(Panning(levels.pan))
            .fade_in_tween(fade_in);
        $track.play(data).ok()
    }};
}

/// The short files that have been decoded, by their hashes.
#[derive(Default)]
pub struct Clips(HashMap<u64, StaticSoundData>);

impl Clips {
    /// None if there is nothing to play, or no room for it.
    pub fn play(&mut self, asset: &Asset, start: Start, track: &mut MainTrackHandle) -> Option<Playback> {
        if !self.0.contains_key(&asset.hash) {
            let stream = Stream::open(asset.bytes.clone()).filter(|stream| stream.frames > 0)?;
            if stream.frames > MOST_FRAMES_OF_A_CLIP {
                return start!(track, StreamingSoundData::from_decoder(Streamed(stream)), start).map(Playback::Stream);
            }
            self.decode(asset.hash, stream);
        }
        start!(track, &self.0[&asset.hash], start).map(Playback::Clip)
    }

    fn decode(&mut self, hash: u64, mut stream: Stream) {
        let count = stream.frames;
        if self.0.values().map(StaticSoundData::num_frames).sum::<usize>() + count > MOST_FRAMES_KEPT {
            self.0.clear();
        }
        let frames: Arc<[Frame]> = read_frames(&mut stream, count).into();
        let clip =
            StaticSoundData { sample_rate: stream.sample_rate, frames, settings: Default::default(), slice: None };
        self.0.insert(hash, clip);
    }
}
