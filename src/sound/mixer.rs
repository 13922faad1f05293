//! Starts, changes and stops kira's sounds, so that they are those of the latest scene.

use super::Scene;
use super::clips::{Clips, Levels, Playback, SMOOTHLY, Start};
use crate::view::{Sound, SoundId};
use kira::backend::{Backend, Renderer};
use kira::clock::{ClockHandle, ClockSpeed};
use kira::effect::compressor::CompressorBuilder;
use kira::track::MainTrackBuilder;
use kira::{AudioManager, AudioManagerSettings, Capacities, StartTime};
use std::cell::RefCell;
use std::convert::Infallible;
use std::rc::Rc;
use std::time::Duration;

pub const OUTPUT_RATE: u32 = 48_000;
/// Of sounds that play once, the oldest gives way. Of those that repeat, the loudest are heard.
const MOST_OF_EACH_KIND: usize = 32;
/// With room for those that are fading out.
const CAPACITY: usize = 6 * MOST_OF_EACH_KIND;
/// Going more ticks than this from one scene to the next is a jump.
const MAX_TICKS_PER_SCENE: u64 = 32;
/// The sounds of a run that has ended fade for this long, so that the click which ended it is heard.
const AFTER_A_RUN: Duration = Duration::from_secs(1);
/// Sounds that start together wait this many seconds, in which the decoder of each gets ready.
const COUNT_IN: f64 = 0.02;

/// The mixer's other half, for the device's callback. It opens, allocates and locks nothing.
pub struct Output(Renderer);

impl Output {
    /// Left and right take turns in `samples`.
    pub fn fill(&mut self, samples: &mut [f32]) {
        self.0.on_start_processing();
        self.0.process(samples, 2);
    }
}

/// kira's own backend needs ALSA's headers to build. This one only hands over the renderer.
struct Handover(Option<Renderer>);

impl Backend for Handover {
    type Settings = ();
    type Error = Infallible;

    fn setup((): (), _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(None), OUTPUT_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}

type SharedClock = Rc<RefCell<ClockHandle>>;

struct Voice {
    /// As a scene last had it.
    sound: Sound,
    levels: Levels,
    playback: Playback,
    /// What it starts by, together with others. Without this it would never start.
    _clock: Option<SharedClock>,
}

impl Voice {
    fn plays(&self, sound: &Sound) -> bool {
        self.sound.id == sound.id && self.sound.asset.hash == sound.asset.hash
    }
}

impl Scene {
    fn levels(&self, sound: &Sound) -> Levels {
        let heard = self.listener.hear(sound);
        let players_volume = if sound.is_music { self.music_volume } else { self.effects_volume };
        Levels { volume: heard.volume * players_volume, pitch: sound.pitch, pan: heard.pan }
    }

    fn find(&self, id: SoundId) -> Option<&Sound> {
        self.playing.iter().find(|sound| sound.id == id)
    }

    fn is_out_of_range(&self, sound: &Sound) -> bool {
        self.listener.hear(&Sound { volume: 1.0, ..sound.clone() }).volume == 0.0
    }

    fn loudest_repeating(&self) -> Vec<&Sound> {
        let mut sounds: Vec<&Sound> = self.playing.iter().filter(|sound| sound.repeats).collect();
        if sounds.len() > MOST_OF_EACH_KIND {
            sounds.sort_by(|one, other| self.levels(other).volume.total_cmp(&self.levels(one).volume));
            sounds.truncate(MOST_OF_EACH_KIND);
        }
        sounds
    }
}

pub struct Mixer {
    manager: AudioManager<Handover>,
    clips: Clips,
    /// Oldest first.
    voices: Vec<Voice>,
    /// Of the last scene.
    run: u64,
    tick: u64,
    is_paused: bool,
    /// Time has jumped, and the sounds that were under way at the new tick have yet to start.
    has_jumped: bool,
}

impl Mixer {
    pub fn new() -> (Self, Output) {
        // Many sounds at once are turned down, where clipping them would crackle.
        let limiter = CompressorBuilder::new().threshold(-2.0).ratio(20.0).attack_duration(Duration::from_micros(100));
        let Ok(mut manager) = AudioManager::<Handover>::new(AudioManagerSettings {
            capacities: Capacities { clock_capacity: CAPACITY, ..Capacities::default() },
            main_track_builder: MainTrackBuilder::new().sound_capacity(CAPACITY).with_effect(limiter),
            internal_buffer_size: 128,
            backend_settings: (),
        });
        let renderer = manager.backend_mut().0.take().expect("a manager starts its backend");
        let mixer = Self {
            manager,
            clips: Clips::default(),
            voices: Vec::new(),
            run: 0,
            tick: 0,
            is_paused: false,
            has_jumped: false,
        };
        (mixer, Output(renderer))
    }

    pub fn follow(&mut self, scene: &Scene) {
        self.voices.retain(|voice| !voice.playback.has_ended());
        let is_new_run = scene.run != self.run;
        let most_ticks = if scene.is_paused { 0 } else { MAX_TICKS_PER_SCENE };
        if !is_new_run && !(self.tick..=self.tick + most_ticks).contains(&scene.tick) {
            self.stop_voices(SMOOTHLY, |_| true);
            self.has_jumped = true;
        }
        self.run = scene.run;
        self.tick = scene.tick;
        if is_new_run {
            self.leave_run(scene);
        }
        self.set_paused(scene.is_paused);
        if scene.is_paused {
            return;
        }
        self.start_single_sounds(scene, is_new_run);
        self.follow_repeating_sounds(scene);
        for voice in &mut self.voices {
            // A single sound that the scene has dropped is at its end, and rings out.
            if let Some(sound) = scene.find(voice.sound.id) {
                voice.sound = sound.clone();
            }
            let levels = scene.levels(&voice.sound);
            if voice.levels != levels {
                voice.levels = levels;
                voice.playback.set_levels(levels);
            }
        }
    }

    pub fn set_paused(&mut self, is_paused: bool) {
        if self.is_paused != is_paused {
            self.is_paused = is_paused;
            for voice in &mut self.voices {
                voice.playback.set_paused(is_paused);
            }
        }
    }

    /// A file that repeats in both runs goes on without a break, as a game's music does through a restart.
    fn leave_run(&mut self, scene: &Scene) {
        self.has_jumped = false;
        self.stop_voices(AFTER_A_RUN, |voice| !voice.sound.repeats);
        let mut heirs = scene.loudest_repeating();
        for mut voice in std::mem::take(&mut self.voices) {
            match heirs.iter().position(|heir| heir.asset.hash == voice.sound.asset.hash) {
                Some(index) => {
                    voice.sound = heirs.remove(index).clone();
                    self.voices.push(voice);
                }
                None => voice.playback.stop(SMOOTHLY),
            }
        }
    }

    fn start_single_sounds(&mut self, scene: &Scene, is_new_run: bool) {
        let is_new = |sound: &Sound| scene.started.iter().any(|new| new.id == sound.id);
        let has_jumped = std::mem::take(&mut self.has_jumped);
        for sound in scene.playing.iter().filter(|sound| !sound.repeats && !is_new(sound)) {
            let is_edited = |voice: &Voice| voice.sound.id == sound.id && !voice.plays(sound);
            if has_jumped || self.voices.iter().any(is_edited) {
                self.stop_voices(SMOOTHLY, is_edited);
                self.start(scene, sound, sound.played, None);
            }
        }
        let audible: Vec<&Sound> =
            scene.started.iter().filter(|new| !new.repeats && !scene.is_out_of_range(new)).collect();
        for &new in &audible[audible.len().saturating_sub(MOST_OF_EACH_KIND)..] {
            let current = scene.find(new.id).filter(|current| current.asset.name == new.asset.name);
            self.start(scene, current.unwrap_or(new), 0.0, None);
        }
        if is_new_run {
            // These were started in the last frame of the run before.
            self.stop_voices(AFTER_A_RUN, |voice| !scene.playing.iter().any(|sound| voice.plays(sound)));
        }
        let is_effect = |voice: &Voice| !voice.sound.repeats && !voice.sound.is_music;
        while self.voices.iter().filter(|voice| !voice.sound.repeats).count() > MOST_OF_EACH_KIND {
            let oldest_single = self.voices.iter().position(|voice| !voice.sound.repeats);
            let Some(index) = self.voices.iter().position(is_effect).or(oldest_single) else { break };
            self.voices.remove(index).playback.stop(SMOOTHLY);
        }
    }

    fn follow_repeating_sounds(&mut self, scene: &Scene) {
        let wanted = scene.loudest_repeating();
        self.stop_voices(SMOOTHLY, |voice| voice.sound.repeats && !wanted.iter().any(|sound| voice.plays(sound)));
        let is_new = |sound: &&Sound| !self.voices.iter().any(|voice| voice.plays(sound));
        let new: Vec<&Sound> = wanted.into_iter().filter(is_new).collect();
        // The parts of a piece of music must start on the same sample, however long each takes to open.
        let clock =
            if new.len() > 1 { self.manager.add_clock(ClockSpeed::SecondsPerTick(COUNT_IN)).ok() } else { None };
        let clock = clock.map(|clock| Rc::new(RefCell::new(clock)));
        for sound in new {
            self.start(scene, sound, sound.played, clock.clone());
        }
        if let Some(clock) = clock {
            clock.borrow_mut().start();
        }
    }

    fn start(&mut self, scene: &Scene, sound: &Sound, played: f64, clock: Option<SharedClock>) {
        let levels = scene.levels(sound);
        let time = clock.as_ref().map_or(StartTime::Immediate, |clock| (clock.borrow().time() + 1).into());
        let start = Start { levels, repeats: sound.repeats, played, time };
        if let Some(playback) = self.clips.play(&sound.asset, start, self.manager.main_track()) {
            self.voices.push(Voice { sound: sound.clone(), levels, playback, _clock: clock });
        }
    }

    fn stop_voices(&mut self, fade: Duration, is_meant: impl Fn(&Voice) -> bool) {
        for voice in self.voices.extract_if(.., |voice| is_meant(voice)) {
            voice.playback.stop(fade);
        }
    }
}
