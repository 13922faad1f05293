//! Mixing, on the device's thread.

use crate::asset::audio::Stream;
use crate::view::{MAX_LOOPS, Sound};
use glam::Vec2;
use std::collections::BTreeMap;

pub const OUTPUT_RATE: u32 = 48_000;
pub const MAX_ONE_SHOTS: usize = 32;
/// The share of the way to a new volume or pitch that is gone in each frame. The time constant is 20 ms, so that
/// a change does not click.
const SMOOTHING: f32 = 1.0 / (0.02 * OUTPUT_RATE as f32);
const INAUDIBLE: f32 = 1e-3;
/// Source frames per output frame. It bounds the decoding that one voice can ask for.
const MAX_STEP: f32 = 16.0;
const CHUNK_FRAMES: usize = 512;

/// What has changed since the device last asked.
#[derive(Default)]
pub struct Requests {
    pub one_shots: Vec<Sound>,
    pub loops: Option<BTreeMap<String, Sound>>,
    pub volume: Option<f32>,
}

pub struct Voices {
    /// Oldest first.
    playing: Vec<Voice>,
    volume: f32,
    target_volume: f32,
}

impl Default for Voices {
    fn default() -> Self {
        Self { playing: Vec::new(), volume: 0.0, target_volume: 1.0 }
    }
}

impl Voices {
    pub fn apply(&mut self, requests: Requests) {
        if let Some(volume) = requests.volume {
            self.target_volume = clamp_or_zero(volume, 0.0, 1.0);
        }
        if let Some(loops) = requests.loops {
            self.set_loops(loops);
        }
        self.playing.extend(requests.one_shots.iter().filter_map(|sound| Voice::new(sound, Role::OneShot)));
        self.fade_oldest_one_shots();
        self.cut_excess_voices();
    }

    fn fade_oldest_one_shots(&mut self) {
        let newest_first = self.playing.iter_mut().rev().filter(|voice| voice.role == Role::OneShot);
        for voice in newest_first.skip(MAX_ONE_SHOTS) {
            voice.role = Role::Fading;
        }
    }

    /// Fading takes time, in which a flood of sounds could pile up. The oldest fading voices stop at once.
    fn cut_excess_voices(&mut self) {
        let mut excess = self.playing.len().saturating_sub(MAX_ONE_SHOTS + 2 * MAX_LOOPS);
        self.playing.retain(|voice| {
            let is_cut = excess > 0 && voice.role == Role::Fading;
            if is_cut {
                excess -= 1;
            }
            !is_cut
        });
    }

    fn set_loops(&mut self, mut loops: BTreeMap<String, Sound>) {
        for voice in &mut self.playing {
            let Role::Loop(name) = &voice.role else { continue };
            match loops.get(name).filter(|sound| sound.asset.hash == voice.asset_hash) {
                Some(sound) => {
                    voice.target = Levels::of(sound, &voice.stream);
                    loops.remove(name);
                }
                None => voice.role = Role::Fading,
            }
        }
        self.playing.extend(loops.into_iter().filter_map(|(name, sound)| Voice::new(&sound, Role::Loop(name))));
    }

    pub fn mix(&mut self, output: &mut [[f32; 2]]) {
        output.fill([0.0; 2]);
        self.playing.retain_mut(|voice| voice.add_to(output));
        for frame in output {
            self.volume = smooth_toward(self.volume, self.target_volume);
            *frame = frame.map(|sample| soft_clip(sample * self.volume));
        }
    }
}

#[derive(PartialEq)]
enum Role {
    OneShot,
    Loop(String),
    Fading,
}

#[derive(Clone, Copy)]
struct Levels {
    /// Left and right.
    gain: Vec2,
    /// Source frames per output frame, which sets the pitch.
    step: f32,
}

impl Levels {
    fn of(sound: &Sound, stream: &Stream) -> Self {
        let pan = clamp_or_zero(sound.pan, -1.0, 1.0);
        let step = sound.pitch * stream.sample_rate as f32 / OUTPUT_RATE as f32;
        let gain = Vec2::new(1.0 - pan, 1.0 + pan).min(Vec2::ONE) * clamp_or_zero(sound.volume, 0.0, 8.0);
        Self { gain, step: clamp_or_zero(step, 0.001, MAX_STEP) }
    }
}

struct Voice {
    role: Role,
    asset_hash: u64,
    stream: Stream,
    /// Decoded frames, and the index of the next one to play.
    chunk: Vec<[f32; 2]>,
    next_in_chunk: usize,
    /// The output lies between these two source frames, `fraction` of the way from the first.
    earlier_frame: Vec2,
    later_frame: Vec2,
    fraction: f32,
    levels: Levels,
    target: Levels,
}

impl Voice {
    fn new(sound: &Sound, role: Role) -> Option<Self> {
        let stream = Stream::open(sound.asset.bytes.clone())?;
        let target = Levels::of(sound, &stream);
        // A loop fades in; a one-shot keeps its attack.
        let levels = if role == Role::OneShot { target } else { Levels { gain: Vec2::ZERO, ..target } };
        Some(Self {
            role,
            asset_hash: sound.asset.hash,
            stream,
            chunk: Vec::new(),
            next_in_chunk: 0,
            earlier_frame: Vec2::ZERO,
            later_frame: Vec2::ZERO,
            fraction: 1.0,
            levels,
            target,
        })
    }

    /// Returns whether there is more to play.
    fn add_to(&mut self, output: &mut [[f32; 2]]) -> bool {
        let fading = self.role == Role::Fading;
        let target_gain = if fading { Vec2::ZERO } else { self.target.gain };
        for frame in output {
            while self.fraction >= 1.0 {
                let Some(next) = self.next_frame() else { return false };
                self.earlier_frame = self.later_frame;
                self.later_frame = next;
                self.fraction -= 1.0;
            }
            let Levels { gain, step } = self.levels;
            let resampled = self.earlier_frame.lerp(self.later_frame, self.fraction);
            *frame = (Vec2::from(*frame) + resampled * gain).into();
            self.fraction += step;
            let gain = Vec2::new(smooth_toward(gain.x, target_gain.x), smooth_toward(gain.y, target_gain.y));
            self.levels = Levels { gain, step: smooth_toward(step, self.target.step) };
        }
        !fading || self.levels.gain.max_element() > INAUDIBLE
    }

    fn next_frame(&mut self) -> Option<Vec2> {
        if self.next_in_chunk == self.chunk.len() {
            self.chunk.resize(CHUNK_FRAMES, [0.0; 2]);
            let mut filled = self.stream.read(&mut self.chunk);
            if filled == 0 && self.role != Role::OneShot {
                self.stream.rewind();
                filled = self.stream.read(&mut self.chunk);
            }
            self.chunk.truncate(filled);
            self.next_in_chunk = 0;
        }
        let frame = *self.chunk.get(self.next_in_chunk)?;
        self.next_in_chunk += 1;
        Some(frame.into())
    }
}

/// One frame of smoothing. It snaps to `to` at the end, since creeping toward zero gives denormals, which are slow.
fn smooth_toward(from: f32, to: f32) -> f32 {
    if (to - from).abs() < 1e-4 { to } else { from + (to - from) * SMOOTHING }
}

/// Clamps, taking NaN for zero.
fn clamp_or_zero(value: f32, low: f32, high: f32) -> f32 {
    let number = if value.is_nan() { 0.0 } else { value };
    number.clamp(low, high)
}

/// Rounds off peaks, where clipping them would crackle.
fn soft_clip(sample: f32) -> f32 {
    const KNEE: f32 = 0.8;
    let sample = clamp_or_zero(sample, -100.0, 100.0);
    let over = (sample.abs() - KNEE) / (1.0 - KNEE);
    if over <= 0.0 { sample } else { (KNEE + (1.0 - KNEE) * over / (1.0 + over)).copysign(sample) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::asset::Asset;
    use std::sync::Arc;

    /// A tenth of a second at a constant level, in mono at half the output's rate.
    fn steady(level: f32) -> Sound {
        let samples = [(level * 32768.0) as i16; 2400];
        let format: [u32; 5] = [16, 0x0001_0001, 24_000, 48_000, 0x0010_0002];
        let file_size = 4836_u32.to_le_bytes();
        let data_size = 4800_u32.to_le_bytes();
        let header = [b"RIFF".as_slice(), &file_size, b"WAVEfmt ", bytemuck::cast_slice(&format)].concat();
        let bytes = [header.as_slice(), b"data", &data_size, bytemuck::cast_slice(&samples)].concat();
        Sound { asset: Arc::new(Asset::new("a/b.wav".into(), bytes.into())), volume: 1.0, pitch: 1.0, pan: 0.0 }
    }

    fn half_a_second(voices: &mut Voices, requests: Requests) -> Vec<[f32; 2]> {
        let mut output = vec![[0.0; 2]; 24_000];
        voices.apply(requests);
        voices.mix(&mut output);
        output
    }

    fn looping(sound: Option<Sound>) -> Requests {
        Requests { loops: Some(sound.into_iter().map(|sound| ("hum".into(), sound)).collect()), ..Requests::default() }
    }

    #[test]
    fn only_a_sound_passes_the_probe() {
        assert_eq!(crate::asset::audio::probe(&steady(0.5).asset.bytes), Ok(()));
        assert!(crate::asset::audio::probe(b"RIFF, but no more").is_err());
        assert!(crate::asset::audio::probe(&[]).is_err());
    }

    #[test]
    fn pitch_shortens_a_sound_and_pan_moves_it() {
        let one_shots = vec![Sound { pitch: 2.0, pan: 1.0, ..steady(0.5) }];
        let output = half_a_second(&mut Voices::default(), Requests { one_shots, ..Requests::default() });
        assert_eq!(output.iter().rposition(|frame| frame[1] != 0.0), Some(2399));
        assert!(output.iter().all(|frame| frame[0] == 0.0));
    }

    #[test]
    fn a_loop_follows_its_file_and_fades_when_dropped() {
        let mut voices = Voices::default();
        assert_eq!(half_a_second(&mut voices, looping(Some(steady(0.5))))[23_999], [0.5; 2]);
        assert_eq!(half_a_second(&mut voices, looping(Some(steady(0.25))))[23_999], [0.25; 2]);
        let fade = half_a_second(&mut voices, looping(None));
        assert!(fade[100][0] > 0.2);
        assert_eq!(fade[23_999], [0.0; 2]);
        assert!(voices.playing.is_empty());
    }

    #[test]
    fn a_flood_of_sounds_is_capped() {
        let mut voices = Voices::default();
        voices.apply(Requests { one_shots: vec![steady(0.5); 500], ..Requests::default() });
        assert_eq!(voices.playing.len(), 64);
    }
}
