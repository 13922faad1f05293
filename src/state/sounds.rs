//! The sounds that are playing. They are part of the state, so that a rewind brings back each as it was, and the
//! speakers only follow.

use crate::asset::Asset;
use crate::time::{DT, TICKS_PER_SECOND};
use crate::view::{Sound, SoundId};
use crate::world::{Entity, World};
use std::sync::Arc;

const MAX_REPEATING: usize = 1_000;
/// Of those that go by their file.
const MAX_SHARED: usize = 32;
/// Beyond this the oldest is forgotten, and plays to its end as it is.
const MAX_SINGLE: usize = 64;
/// A stopped sound stays in silence for this long, or the speakers could take it for one that has played to its end.
const TICKS_KEPT_SILENT: u32 = 32;

#[derive(Clone, Copy)]
struct Fade {
    to: f32,
    ticks_left: u32,
}

#[derive(Clone)]
pub struct Playing {
    pub sound: Sound,
    /// What `Sound::position` follows.
    pub entity: Option<Entity>,
    /// Whether calls that name its file mean this one.
    pub is_shared: bool,
    /// The mod that started it.
    owner: Option<String>,
    fade: Option<Fade>,
    /// Set once it is stopped.
    ticks_to_live: Option<u32>,
}

fn ticks_in(seconds: f32) -> u32 {
    (seconds * TICKS_PER_SECOND as f32).round() as u32
}

impl Playing {
    /// A fade that is on its way to `volume` goes on as it is, so that a script can ask for it in every tick.
    pub fn fade_to(&mut self, volume: f32, seconds: f32) {
        let ticks_left = ticks_in(seconds);
        if ticks_left == 0 {
            self.sound.volume = volume;
            self.fade = None;
        } else if self.fade.is_none_or(|fade| fade.to != volume || fade.ticks_left > ticks_left) {
            self.fade = Some(Fade { to: volume, ticks_left });
        }
    }

    pub fn stop(&mut self, seconds: f32) {
        self.fade_to(0.0, seconds);
        self.is_shared = false;
        let silence = if self.sound.repeats { 0 } else { TICKS_KEPT_SILENT };
        self.ticks_to_live = Some(self.fade.map_or(0, |fade| fade.ticks_left) + silence);
    }

    pub fn is_stopped(&self) -> bool {
        self.ticks_to_live.is_some()
    }

    /// Returns whether it goes on.
    fn advance(&mut self) -> bool {
        self.sound.played += f64::from(DT * self.sound.pitch);
        if let Some(Fade { to, ticks_left }) = self.fade {
            let gap = to - self.sound.volume;
            self.sound.volume = if ticks_left == 1 { to } else { self.sound.volume + gap / ticks_left as f32 };
            self.fade = (ticks_left > 1).then_some(Fade { to, ticks_left: ticks_left - 1 });
        }
        if let Some(ticks) = &mut self.ticks_to_live {
            *ticks = ticks.saturating_sub(1);
        }
        self.ticks_to_live != Some(0) && (self.sound.repeats || self.sound.played < self.sound.asset.seconds())
    }

    fn follow_entity(&mut self, world: &World) {
        let Some(entity) = self.entity else { return };
        if let Ok(slot) = world.slot(entity) {
            self.sound.position = Some(world.global(slot).position);
            return;
        }
        self.entity = None;
        if self.sound.repeats && !self.is_stopped() {
            self.stop(0.0);
        }
    }
}

#[derive(Clone, Default)]
pub struct Sounds {
    /// In the order of their handles.
    playing: Vec<Playing>,
    last_handle: u64,
}

impl Sounds {
    pub fn iter(&self) -> impl Iterator<Item = &Sound> {
        self.playing.iter().map(|playing| &playing.sound)
    }

    pub fn start(
        &mut self,
        asset: Arc<Asset>,
        repeats: bool,
        tick: u64,
        owner: Option<&str>,
    ) -> Result<&mut Playing, String> {
        if repeats {
            self.playing.retain(|playing| playing.ticks_to_live != Some(0));
            if self.iter().filter(|sound| sound.repeats).count() == MAX_REPEATING {
                return Err(format!("past the limit of {MAX_REPEATING} sounds that repeat"));
            }
        } else if self.iter().filter(|sound| !sound.repeats).count() == MAX_SINGLE {
            self.forget_a_single_sound();
        }
        self.last_handle += 1;
        let sound = Sound { repeats, ..Sound::new(SoundId { handle: self.last_handle, first_tick: tick }, asset) };
        let owner = owner.map(String::from);
        Ok(self.playing.push_mut(Playing {
            sound,
            entity: None,
            is_shared: false,
            owner,
            fade: None,
            ticks_to_live: None,
        }))
    }

    /// The oldest, but music and a sound that is being stopped last.
    fn forget_a_single_sound(&mut self) {
        let singles = self.playing.iter().enumerate().filter(|(_, playing)| !playing.sound.repeats);
        let least_missed = singles.min_by_key(|(_, playing)| (playing.sound.is_music, playing.is_stopped()));
        if let Some((index, _)) = least_missed {
            self.playing.remove(index);
        }
    }

    pub fn check_room_to_share(&self) -> Result<(), String> {
        if self.playing.iter().filter(|playing| playing.is_shared).count() == MAX_SHARED {
            return Err(format!("past the limit of {MAX_SHARED} repeating sounds that go by their file"));
        }
        Ok(())
    }

    pub fn find(&mut self, handle: u64) -> Option<&mut Playing> {
        let index = self.playing.binary_search_by_key(&handle, |playing| playing.sound.id.handle).ok()?;
        Some(&mut self.playing[index])
    }

    pub fn find_shared(&mut self, file: &Asset) -> Option<&mut Playing> {
        self.playing.iter_mut().find(|playing| playing.is_shared && playing.sound.asset.name == file.name)
    }

    pub fn begin_tick(&mut self) {
        self.playing.retain_mut(Playing::advance);
    }

    /// A sound that repeats ends with its entity. Any other stays where that was.
    pub fn follow_entities(&mut self, world: &World) {
        for playing in &mut self.playing {
            playing.follow_entity(world);
        }
    }

    /// Returns whether the mod had any that repeat.
    pub fn stop_those_of(&mut self, owner: &str) -> bool {
        let mut had_repeating = false;
        for playing in self.playing.iter_mut().filter(|playing| playing.owner.as_deref() == Some(owner)) {
            had_repeating |= playing.sound.repeats && !playing.is_stopped();
            playing.stop(0.0);
        }
        had_repeating
    }

    /// Swaps each file for what `current` gives, and stops a sound whose file is gone.
    pub fn renew_assets(&mut self, current: &dyn Fn(&Asset) -> Option<Arc<Asset>>) {
        for playing in &mut self.playing {
            match current(&playing.sound.asset) {
                Some(asset) => playing.sound.asset = asset,
                None => playing.stop(0.0),
            }
        }
    }
}
