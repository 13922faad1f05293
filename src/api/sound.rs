//! `sound`

use super::assets::SoundFile;
use super::*;
use crate::state::{Playing, Sounds};
use crate::view::Sound;
use crate::world::Entity;
use glam::Vec3;

const MAX_SOUNDS: usize = 1_000;
const LOWEST_PITCH: f32 = 0.01;

/// What `sound.play` returned.
struct Handle(u64);

from_lua!(Handle, "integer", |value, _| {
    let number = value.number().filter(|number| *number >= 1.0 && number.fract() == 0.0);
    number.map(|number| Self(number as u64)).ok_or_else(|| expected("a handle from sound.play", value))
});

enum HandleOrFile {
    Handle(Handle),
    File(SoundFile),
}

from_lua!(HandleOrFile, "integer|string", |value, state| match value.bytes() {
    Some(_) => SoundFile::from_lua(value, state).map(Self::File),
    None => Handle::from_lua(value, state).map(Self::Handle),
});

impl HandleOrFile {
    fn find<'a>(&self, sounds: &'a mut Sounds) -> Option<&'a mut Playing> {
        match self {
            Self::Handle(Handle(handle)) => sounds.find(*handle),
            Self::File(SoundFile(file)) => sounds.find_shared(file),
        }
    }
}

pub enum Source {
    Point(Vec3),
    Entity { entity: Entity, position: Vec3 },
}

from_lua!(Source, "Point|Entity", |value, state| {
    let Some(entity) = value.handle().map(Entity) else { return Vec3::from_lua(value, state).map(Self::Point) };
    let world = &state.simulation.world;
    Ok(Self::Entity { entity, position: world.global(world.slot(entity)?).position })
});

options! {
    /// How a sound is played.
    struct SoundStyle {
        /// Multiplies its loudness, from 0 to 16; 1 by default.
        volume: Rate,
        /// Multiplies its speed and pitch, up to 16; 1 by default. 2 is an octave up.
        pitch: Rate,
        /// Where it is heard, from -1 (left) to 1 (right); 0 by default.
        pan: f32,
        /// Seconds over which its volume goes to `volume`, from silence for a new sound; 0 by default.
        fade: Amount,
        /// A point in the world, or an entity for it to follow. The camera hears it from that side, and more faintly
        /// from afar. A sound that repeats stops when its entity is destroyed. By default it has no place.
        position: Source,
        /// The distance from the camera at which a sound with a `position` falls silent, in metres; 50 by default.
        range: Positive,
        /// Whether the player's volume for music applies to it, and not that for effects; false by default.
        music: bool,
        /// For `sound.play`: plays it over and over, until `sound.stop`; false by default.
        repeats: bool,
    }
}

impl SoundStyle {
    /// Changes only what it names.
    fn apply(&self, playing: &mut Playing) {
        if let Some(Rate(volume)) = self.volume {
            playing.fade_to(volume, self.fade.map_or(0.0, f32::from));
        }
        let sound = &mut playing.sound;
        sound.pitch = self.pitch.map_or(sound.pitch, f32::from).max(LOWEST_PITCH);
        sound.pan = self.pan.unwrap_or(sound.pan).clamp(-1.0, 1.0);
        sound.range = self.range.map_or(sound.range, f32::from);
        sound.is_music = self.music.unwrap_or(sound.is_music);
        match self.position {
            Some(Source::Point(position)) => {
                sound.position = Some(position);
                playing.entity = None;
            }
            Some(Source::Entity { entity, position }) => {
                sound.position = Some(position);
                playing.entity = Some(entity);
            }
            None => {}
        }
    }

    /// What it does not name goes to its default. The volume goes there from what it is.
    fn apply_over_defaults(self, playing: &mut Playing) {
        let Sound { id, ref asset, repeats, volume, played, .. } = playing.sound;
        playing.sound = Sound { repeats, volume, played, ..Sound::new(id, asset.clone()) };
        playing.entity = None;
        Self { volume: self.volume.or(Some(Rate(1.0))), ..self }.apply(playing);
    }

    fn apply_to_new(self, playing: &mut Playing) {
        playing.sound.volume = 0.0;
        self.apply_over_defaults(playing);
    }
}

module! {
    /// Sounds and music, from WAV, Ogg Vorbis, MP3 or FLAC files. A machine with no sound device plays in silence.
    /// `docs/sound.md` has more examples.
    ///
    /// ```lua
    /// events.on("tick", function()
    ///   if input.pressed("jump") then
    ///     sound.play("assets/jump.wav", { volume = 0.5, pitch = 1.2 })
    ///   end
    /// end)
    /// ```
    MODULE = "sound" {
        /// Plays a sound, once unless its style `repeats`. Returns a handle, by which it can be changed or stopped.
        play play([presentation, effects, content, tick], file: SoundFile, style: Option<SoundStyle>), lua -> u64 {
            if effects.sounds.len() == MAX_SOUNDS {
                return Err(format!("past the limit of {MAX_SOUNDS} sounds a tick"));
            }
            let style = style.unwrap_or_default();
            let repeats = style.repeats.unwrap_or(false);
            let playing = presentation.sounds.start(file.0, repeats, tick, calling_mod(lua, content))?;
            style.apply_to_new(playing);
            effects.sounds.push(playing.sound.clone());
            Ok(playing.sound.id.handle)
        }

        /// Plays a sound over and over, until `sound.stop`, and returns its handle. Another call with the same file
        /// replaces the style, and does not start the sound again.
        play repeating([presentation, content, tick], file: SoundFile, style: Option<SoundStyle>), lua -> u64 {
            let style = style.unwrap_or_default();
            if style.repeats == Some(false) {
                return Err("repeats cannot be false here (sound.play plays a sound once)".into());
            }
            let sounds = &mut presentation.sounds;
            if let Some(playing) = sounds.find_shared(&file.0) {
                style.apply_over_defaults(playing);
                return Ok(playing.sound.id.handle);
            }
            sounds.check_room_to_share()?;
            let playing = sounds.start(file.0, true, tick, calling_mod(lua, content))?;
            playing.is_shared = true;
            style.apply_to_new(playing);
            Ok(playing.sound.id.handle)
        }

        /// Changes what `style` names of a sound, and leaves the rest. `sound` is a handle, or a file that was given to
        /// `sound.repeating`. Nothing happens if the sound has ended or was stopped.
        play change([presentation], sound: HandleOrFile, style: SoundStyle) -> () {
            let Some(playing) = sound.find(&mut presentation.sounds).filter(|playing| !playing.is_stopped()) else {
                return Ok(());
            };
            if style.repeats.is_some_and(|repeats| repeats != playing.sound.repeats) {
                return Err("repeats cannot change once a sound has started".into());
            }
            style.apply(playing);
            Ok(())
        }

        /// Stops a sound, at once or after it has faded out for `fade` seconds. `sound` is a handle, or a file that was
        /// given to `sound.repeating`. Nothing happens if the sound has ended.
        play stop([presentation], sound: HandleOrFile, fade: Option<Amount>) -> () {
            if let Some(playing) = sound.find(&mut presentation.sounds) {
                playing.stop(fade.map_or(0.0, f32::from));
            }
            Ok(())
        }

        /// Returns whether a sound has neither ended nor been stopped. It goes by ticks, so it is the same with no sound
        /// device.
        play is_playing([presentation], sound: HandleOrFile) -> bool {
            Ok(sound.find(&mut presentation.sounds).is_some_and(|playing| !playing.is_stopped()))
        }
    }
}
