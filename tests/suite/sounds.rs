//! What comes out of the mixer for what a game plays.

use crate::allocations::allocations_so_far;
use crate::support::{Folder, Game, TIMEOUT, project};
use moonrail::preferences::Preferences;
use moonrail::sound::{Mixer, OUTPUT_RATE, Output, Scene};

const FRAMES_PER_TICK: usize = OUTPUT_RATE as usize / 60;
const FILE_RATE: u32 = 24_000;

/// In mono, with the level that `level_at` gives for each second of the file.
fn wav(seconds: f32, level_at: impl Fn(f32) -> f32) -> Vec<u8> {
    let times = (0..(seconds * FILE_RATE as f32) as u32).map(|frame| frame as f32 / FILE_RATE as f32);
    let samples: Vec<u8> = times.flat_map(|time| ((level_at(time) * 32768.0) as i16).to_le_bytes()).collect();
    let size = samples.len() as u32;
    let format = [16, 0x0001_0001, FILE_RATE, 2 * FILE_RATE, 0x0010_0002].map(u32::to_le_bytes).concat();
    [b"RIFF", &(size + 36).to_le_bytes()[..], b"WAVEfmt ", &format, b"data", &size.to_le_bytes(), &samples].concat()
}

struct Ears {
    game: Game,
    mixer: Mixer,
    output: Output,
    preferences: Preferences,
    run: u64,
}

impl Ears {
    /// `hum.wav` is a second at 0.2. `ramp.wav` rises by 0.1 a second for 4 seconds, and `long.wav` by 0.01 for 30.
    fn folder(start: &str) -> Folder {
        let folder = Folder::with_game(&format!("events.on('start', function() {start} end)"));
        folder.write("g/hum.wav", wav(1.0, |_| 0.2)).write("g/ramp.wav", wav(4.0, |time| time / 10.0));
        folder.write("g/long.wav", wav(30.0, |time| time / 100.0));
        folder
    }

    fn new(start: &str) -> Self {
        Self::of(Game::open(Self::folder(start), &[]))
    }

    fn of(game: Game) -> Self {
        let (mixer, output) = Mixer::new();
        let mut ears =
            Self { game, mixer, output, preferences: Preferences { volume: 1.0, ..Default::default() }, run: 0 };
        ears.frame(false);
        ears
    }

    /// Returns the last frame of samples in a sixtieth of a second.
    fn frame(&mut self, is_paused: bool) -> [f32; 2] {
        let mut scene = Scene::of(self.game.run().state(), &self.preferences);
        scene.run = self.run;
        scene.is_paused = is_paused;
        scene.started = self.game.session.take_effects().sounds;
        self.mixer.follow(&scene);
        let mut samples = [[0.0; 2]; FRAMES_PER_TICK];
        let allocations = allocations_so_far();
        self.output.fill(samples.as_flattened_mut());
        assert_eq!(allocations_so_far(), allocations, "the callback allocated");
        samples[FRAMES_PER_TICK - 1]
    }

    fn after(&mut self, ticks: u32) -> [f32; 2] {
        let mut last = [0.0; 2];
        for _ in 0..ticks {
            self.game.tick(1);
            last = self.frame(false);
        }
        last
    }

    fn paused(&mut self) -> [f32; 2] {
        [(); 30].map(|()| self.frame(true))[29]
    }

    #[track_caller]
    fn hears(&mut self, ticks: u32, level: f32) {
        let heard = self.after(ticks);
        assert!(heard.iter().all(|side| (side - level).abs() < 0.006), "expected {level}, heard {heard:?}");
    }
}

#[test]
fn two_sounds_of_one_file_have_their_own_handles() {
    let mut ears = Ears::new("a, b = sound.play('hum.wav', {repeats = true}), sound.play('hum.wav', {repeats = true})");
    ears.hears(100, 0.4);
    ears.game.eval("sound.change(a, {volume = 0.5})");
    ears.hears(3, 0.3);
    ears.game.eval("sound.stop(b)");
    ears.hears(3, 0.1);
    assert_eq!(ears.game.eval("sound.is_playing(a) and not sound.is_playing(b)"), "true");
}

#[test]
fn pitch_shortens_a_sound_and_pan_moves_it() {
    let mut ears = Ears::new("hum = sound.play('hum.wav', {pitch = 2, pan = 1})");
    let [left, right] = ears.after(28);
    assert!(left == 0.0 && right >= 0.2, "{left} {right}");
    assert_eq!(ears.game.eval("sound.is_playing(hum)"), "true");
    ears.hears(3, 0.0);
    assert_eq!(ears.game.eval("sound.is_playing(hum)"), "false");
}

#[test]
fn a_file_repeats_once_however_often_it_is_asked_for_and_fades_in_and_out() {
    let mut ears = Ears::new(
        "wants = events.on('tick', function() if not over then sound.repeating('hum.wav', {fade = 2}) end end)",
    );
    ears.hears(61, 0.1);
    ears.hears(70, 0.2);
    ears.game.eval("over = true sound.stop('hum.wav', 2)");
    ears.hears(60, 0.1);
    ears.hears(64, 0.0);
    assert_eq!(ears.game.run().state().presentation.sounds.iter().count(), 0);
}

#[test]
fn a_single_sound_can_be_stopped_even_before_it_is_heard() {
    let mut ears = Ears::new("sound.stop(sound.play('hum.wav')) hum = sound.play('hum.wav')");
    ears.hears(3, 0.2);
    ears.game.eval("sound.stop(hum)");
    ears.hears(3, 0.0);
    ears.hears(40, 0.0);
}

#[test]
fn music_and_effects_have_their_own_volumes() {
    let mut ears = Ears::new("sound.repeating('hum.wav', {music = true, volume = 2}) sound.play('hum.wav')");
    ears.preferences.music_volume = 0.5;
    ears.hears(3, 0.4);
    ears.preferences.effects_volume = 0.0;
    ears.hears(3, 0.2);
    ears.preferences.volume = 0.5;
    ears.hears(3, 0.1);
}

#[test]
fn a_sound_follows_its_entity_past_the_camera_and_ends_with_it() {
    let mut ears =
        Ears::new("car = world.spawn({}) sound.play('hum.wav', {repeats = true, position = car, range = 20})");
    ears.hears(3, 0.2);
    ears.game.eval("car:set_position(vec(0, 10, 5))");
    ears.hears(3, 0.05);
    ears.game.eval("car:set_position(vec(-8, 0))");
    let [left, right] = ears.after(3);
    assert!(left > 1.3 * right && right > 0.0, "{left} {right}");
    ears.game.eval("car:set_position(vec(21, 0))");
    ears.hears(3, 0.0);
    ears.game.eval("car:set_position(vec(0, 0))");
    ears.hears(3, 0.2);
    ears.game.eval("car:destroy()");
    ears.hears(3, 0.0);
}

#[test]
fn in_3d_a_sound_changes_sides_when_the_camera_turns_round() {
    let folder =
        Ears::folder("sound.repeating('hum.wav', {position = vec(5, 0, 0)}) camera.set({position = vec(0, 0, 3)})");
    folder.manifest("g", r#""kind": "game", "dimensions": 3"#);
    let mut ears = Ears::of(Game::open(folder, &[]));
    let [left, right] = ears.after(3);
    assert!(right > 2.0 * left, "{left} {right}");
    ears.game.eval("camera.set({position = vec(0, 0, -3)})");
    let [left, right] = ears.after(3);
    assert!(left > 2.0 * right, "{left} {right}");
}

#[test]
fn a_pause_holds_a_sound_and_a_seek_finds_its_place_in_it() {
    let mut ears = Ears::new("sound.play('ramp.wav')");
    ears.hears(120, 0.2);
    assert_eq!(ears.paused(), [0.0; 2]);
    ears.hears(60, 0.3);
    ears.hears(100, 0.0);
    assert!(ears.game.session.seek(54, TIMEOUT));
    assert_eq!(ears.paused(), [0.0; 2]);
    ears.hears(6, 0.1);
    assert!(ears.game.session.seek(174, TIMEOUT));
    ears.hears(6, 0.3);
}

#[test]
fn a_rewind_takes_back_a_sound_that_had_not_started() {
    let mut ears = Ears::new("timer.after(1, function() sound.play('ramp.wav') sound.repeating('hum.wav') end)");
    ears.hears(120, 0.3);
    assert!(ears.game.session.seek(10, TIMEOUT));
    ears.hears(3, 0.0);
    ears.hears(107, 0.3);
}

#[test]
fn a_long_file_is_streamed_from_where_a_seek_lands() {
    let mut ears = Ears::new("sound.repeating('long.wav')");
    ears.game.tick(50 * 60);
    let began = std::time::Instant::now();
    // The decoder has a thread of its own, which may be late.
    while (ears.frame(false)[0] - 0.2).abs() > 0.005 {
        assert!(began.elapsed() < TIMEOUT);
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    assert!(ears.frame(false)[0] < 0.21);
    assert_eq!(ears.game.eval("sound.is_playing('long.wav')"), "true");
}

#[test]
fn a_reload_leaves_sounds_playing_and_an_edited_file_takes_over() {
    let mut ears = Ears::new("sound.repeating('hum.wav') sound.play('ramp.wav')");
    ears.hears(30, 0.25);
    ears.game.touch();
    ears.hears(30, 0.3);
    ears.game.folder.write("g/hum.wav", wav(1.0, |_| 0.4));
    ears.game.reloaded();
    ears.hears(30, 0.55);
}

#[test]
fn music_goes_on_through_a_restart_and_other_sounds_do_not() {
    let mut ears =
        Ears::new("sound.repeating('ramp.wav') sound.play('long.wav', {volume = 0}) sound.repeating('hum.wav')");
    ears.hears(60, 0.3);
    ears.game = Game::open(Ears::folder("sound.repeating('ramp.wav')"), &[]);
    ears.run += 1;
    ears.hears(60, 0.2);
}

#[test]
fn repeating_sounds_of_one_tick_start_on_the_same_sample() {
    let folder = Ears::folder("sound.repeating('left.wav', {pan = -1}) sound.repeating('right.wav', {pan = 1})");
    let wave = wav(5.0, |time| (time * 3000.0).sin() / 4.0);
    folder.write("g/left.wav", &wave).write("g/right.wav", [&wave[..], b"more"].concat());
    let game = Game::open(folder, &[]);
    let (mut mixer, mut output) = Mixer::new();
    // As a device does, it takes samples while the files are being decoded.
    let device = std::thread::spawn(move || {
        let mut samples = [[0.0; 2]; 64];
        let began = std::time::Instant::now();
        while samples.as_flattened().iter().all(|sample: &f32| sample.abs() < 0.2) && began.elapsed() < TIMEOUT {
            output.fill(samples.as_flattened_mut());
        }
        samples
    });
    mixer.follow(&Scene::of(game.run().state(), &Preferences::default()));
    let samples = device.join().unwrap();
    assert!(samples.iter().all(|[left, right]| left == right) && samples[0] != [0.0; 2], "{samples:?}");
}

#[test]
fn a_flood_of_sounds_neither_clips_nor_drives_out_the_music() {
    let mut ears = Ears::new(
        "sound.play('ramp.wav', {music = true})
         for i = 1, 900 do sound.play('hum.wav', {repeats = true, position = vec(100 + i, 0)}) end
         events.on('tick', function() for i = 1, game.tick() < 60 and 500 or 0 do sound.play('hum.wav') end end)",
    );
    let [flood, _] = ears.after(50);
    assert!(flood > 0.3 && flood < 1.0, "{flood}");
    ears.hears(130, 0.3);
}

#[test]
fn an_ogg_file_has_its_length() {
    let folder = Ears::folder("theme = sound.play('theme.ogg')");
    folder.write("g/theme.ogg", std::fs::read(project("scripts/space_cowboy/assets/sounds/theme.ogg")).unwrap());
    let mut game = Game::open(folder, &[]);
    assert_eq!(game.tick(300).eval("sound.is_playing(theme)"), "true");
    assert_eq!(game.tick(3 * 3600).eval("sound.is_playing(theme)"), "false");
}
