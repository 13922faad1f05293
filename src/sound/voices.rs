//! Mixing, on the device's thread.

use super::Stream;
use crate::view::{MAX_LOOPS, Sound};
use glam::Vec2;
use std::collections::BTreeMap;

pub const OUTPUT_RATE: u32 = 48_000;
pub const MAX_ONE_SHOTS: usize = 32;
/// The share of the way to a new volume or pitch that one frame goes: most of it in 20 ms, which does not click.
const GLIDE: f32 = 1.0 / (0.02 * OUTPUT_RATE as f32);
const INAUDIBLE: f32 = 1e-3;
/// Source frames per output frame. It bounds the decoding that one voice can ask for.
const MAX_STEP: f32 = 16.0;
const CHUNK: usize = 512;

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
    wanted_volume: f32,
}

impl Default for Voices {
    fn default() -> Self {
        Self { playing: Vec::new(), volume: 0.0, wanted_volume: 1.0 }
    }
}

impl Voices {
    pub fn apply(&mut self, requests: Requests) {
        self.wanted_volume = requests.volume.map_or(self.wanted_volume, |volume| within(volume, 0.0, 1.0));
        if let Some(loops) = requests.loops {
            self.set_loops(loops);
        }
        self.playing.extend(requests.one_shots.iter().filter_map(|sound| Voice::new(sound, Role::Once)));
        let mut one_shots = 0;
        for voice in self.playing.iter_mut().rev().filter(|voice| voice.role == Role::Once) {
            one_shots += 1;
            if one_shots > MAX_ONE_SHOTS {
                voice.role = Role::Fading;
            }
        }
        // Fading takes time, in which a flood of sounds could pile up.
        let mut excess = self.playing.len().saturating_sub(MAX_ONE_SHOTS + 2 * MAX_LOOPS);
        self.playing.retain(|voice| {
            let cut = excess > 0 && voice.role == Role::Fading;
            excess -= usize::from(cut);
            !cut
        });
    }

    fn set_loops(&mut self, mut loops: BTreeMap<String, Sound>) {
        for voice in &mut self.playing {
            let Role::Loop(name) = &voice.role else { continue };
            match loops.get(name).filter(|sound| sound.asset.hash == voice.hash) {
                Some(sound) => {
                    voice.wanted = Levels::of(sound, &voice.stream);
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
            self.volume = glide(self.volume, self.wanted_volume);
            *frame = frame.map(|sample| limit(sample * self.volume));
        }
    }
}

#[derive(PartialEq)]
enum Role {
    Once,
    Loop(String),
    Fading,
}

#[derive(Clone, Copy)]
struct Levels {
    /// Left and right.
    gain: Vec2,
    step: f32,
}

impl Levels {
    fn of(sound: &Sound, stream: &Stream) -> Self {
        let pan = within(sound.pan, -1.0, 1.0);
        let step = sound.pitch * stream.frames_per_second as f32 / OUTPUT_RATE as f32;
        let gain = Vec2::new(1.0 - pan, 1.0 + pan).min(Vec2::ONE) * within(sound.volume, 0.0, 8.0);
        Self { gain, step: within(step, 0.001, MAX_STEP) }
    }
}

struct Voice {
    role: Role,
    hash: u64,
    stream: Stream,
    chunk: Vec<[f32; 2]>,
    next: usize,
    /// The two source frames that the output lies between, and how far along.
    between: [Vec2; 2],
    phase: f32,
    levels: Levels,
    wanted: Levels,
}

impl Voice {
    fn new(sound: &Sound, role: Role) -> Option<Self> {
        let stream = Stream::open(sound.asset.bytes.clone())?;
        let wanted = Levels::of(sound, &stream);
        // A loop fades in; a one-shot keeps its attack.
        let levels = if role == Role::Once { wanted } else { Levels { gain: Vec2::ZERO, ..wanted } };
        let (hash, between) = (sound.asset.hash, [Vec2::ZERO; 2]);
        Some(Self { role, hash, stream, chunk: Vec::new(), next: 0, between, phase: 1.0, levels, wanted })
    }

    /// Returns whether there is more to play.
    fn add_to(&mut self, output: &mut [[f32; 2]]) -> bool {
        let fading = self.role == Role::Fading;
        let wanted_gain = if fading { Vec2::ZERO } else { self.wanted.gain };
        for frame in output {
            while self.phase >= 1.0 {
                let Some(next) = self.next_frame() else { return false };
                (self.between, self.phase) = ([self.between[1], next], self.phase - 1.0);
            }
            let Levels { gain, step } = self.levels;
            *frame = (Vec2::from(*frame) + self.between[0].lerp(self.between[1], self.phase) * gain).into();
            self.phase += step;
            let gain = Vec2::new(glide(gain.x, wanted_gain.x), glide(gain.y, wanted_gain.y));
            self.levels = Levels { gain, step: glide(step, self.wanted.step) };
        }
        !fading || self.levels.gain.max_element() > INAUDIBLE
    }

    fn next_frame(&mut self) -> Option<Vec2> {
        if self.next == self.chunk.len() {
            self.chunk.resize(CHUNK, [0.0; 2]);
            let mut filled = self.stream.read(&mut self.chunk);
            if filled == 0 && self.role != Role::Once {
                self.stream.rewind();
                filled = self.stream.read(&mut self.chunk);
            }
            self.chunk.truncate(filled);
            self.next = 0;
        }
        let frame = *self.chunk.get(self.next)?;
        self.next += 1;
        Some(frame.into())
    }
}

/// It lands on `to`, since creeping toward zero ends in denormal numbers, which are slow.
fn glide(from: f32, to: f32) -> f32 {
    if (to - from).abs() < 1e-4 { to } else { from + (to - from) * GLIDE }
}

fn within(value: f32, low: f32, high: f32) -> f32 {
    if value.is_nan() { 0.0 } else { value }.clamp(low, high)
}

/// Rounds off peaks, where clipping them would crackle.
fn limit(sample: f32) -> f32 {
    const KNEE: f32 = 0.8;
    let sample = within(sample, -100.0, 100.0);
    let over = (sample.abs() - KNEE) / (1.0 - KNEE);
    if over <= 0.0 { sample } else { (KNEE + (1.0 - KNEE) * over / (1.0 + over)).copysign(sample) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Asset;
    use std::sync::Arc;

    /// A tenth of a second at a constant level, in mono at half the output's rate.
    fn steady(level: f32) -> Sound {
        let samples = [(level * 32768.0) as i16; 2400];
        let format: [u32; 5] = [16, 0x0001_0001, 24_000, 48_000, 0x0010_0002];
        let (size, data_size) = (4836_u32.to_le_bytes(), 4800_u32.to_le_bytes());
        let (format, samples) = (bytemuck::cast_slice(&format), bytemuck::cast_slice(&samples));
        let bytes = [b"RIFF".as_slice(), &size, b"WAVEfmt ", format, b"data", &data_size, samples].concat();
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
        assert_eq!(crate::sound::probe(&steady(0.5).asset.bytes), Ok(()));
        assert!(crate::sound::probe(b"RIFF, but no more").is_err() && crate::sound::probe(&[]).is_err());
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
        assert!(fade[100][0] > 0.2 && fade[23_999] == [0.0; 2] && voices.playing.is_empty());
    }

    #[test]
    fn a_flood_of_sounds_is_capped() {
        let mut voices = Voices::default();
        voices.apply(Requests { one_shots: vec![steady(0.5); 500], ..Requests::default() });
        assert_eq!(voices.playing.len(), 64);
    }
}
