//! Shows and plays what the application has: its session, and the preview behind it.

use super::render::{AutoQuality, DrawOptions, ParticleSystem, Quality, Renderer};
use crate::app::{App, FrameEffects, Transport};
use crate::history::Run;
use crate::preferences;
use crate::session::Session;
use crate::sound::{Scene, Speakers};
use crate::time::DT;
use crate::view::{DrawList, Particles, Sound};

/// Going more ticks than this in one frame is a jump, after which the old particles would be out of place.
const MAX_TICKS_PER_FRAME: u64 = 32;

pub struct Presenter {
    renderer: Renderer,
    auto_quality: AutoQuality,
    speakers: Speakers,
    has_drawn: bool,
    particles: ParticleSystem,
    preview_particles: ParticleSystem,
    /// The `App::runs` that `particles` belong to.
    shown_run: u64,
    /// The game that `preview_particles` belong to.
    shown_preview: Option<String>,
    shown_tick: u64,
}

/// The session's run, unless it is paused or halted.
fn playing_run<'a>(session: &'a Session, transport: &Transport) -> Option<&'a Run> {
    if transport.paused || session.halted.is_some() { None } else { session.run() }
}

/// Emits the new bursts, and moves the particles on by one frame.
fn update_particles(
    system: &mut ParticleSystem,
    bursts: &[Particles],
    session: &Session,
    transport: &Transport,
    seconds: f32,
) {
    for burst in bursts {
        system.emit(burst);
    }
    if let Some(run) = playing_run(session, transport) {
        let list = run.state().draw_list();
        system.advance(&list, transport.alpha(), seconds * transport.speed * list.speed);
    }
}

impl Presenter {
    pub fn new() -> Result<Self, String> {
        let renderer = Renderer::new()?;
        Ok(Self {
            auto_quality: AutoQuality::new(renderer.is_software()),
            renderer,
            speakers: Speakers::default(),
            has_drawn: false,
            particles: ParticleSystem::default(),
            preview_particles: ParticleSystem::default(),
            shown_run: 0,
            shown_preview: None,
            shown_tick: 0,
        })
    }

    /// Draws a list over what the frame has so far.
    pub fn draw_overlay(&mut self, list: &DrawList) {
        if list.commands.is_empty() {
            return;
        }
        self.renderer.draw(list, 1.0, DrawOptions { clear: false, ..DrawOptions::default() });
    }

    /// Whether anything has been left out of a frame since the last call.
    pub fn take_cut_short(&mut self) -> bool {
        self.renderer.take_cut_short()
    }

    pub fn pause_sounds(&mut self) {
        self.speakers.follow(None);
    }

    /// `alpha` is how far between the last two ticks to show the session.
    pub fn present(&mut self, app: &App, effects: &FrameEffects, seconds: f32, alpha: f32) {
        self.auto_quality.observe(seconds);
        self.drop_particles_of_other_runs(app);
        self.follow_seek(app);
        self.draw(app, effects, seconds, alpha);
        self.play_sounds(app, &effects.session.sounds);
    }

    /// Draws the session's present tick for a GIF, in silence. `bursts` are the particles since the last frame.
    pub fn present_for_gif(&mut self, app: &App, bursts: Vec<Particles>, seconds: f32) {
        let mut effects = FrameEffects::default();
        effects.session.particles = bursts;
        self.pause_sounds();
        self.follow_seek(app);
        self.draw(app, &effects, seconds, 1.0);
    }

    fn drop_particles_of_other_runs(&mut self, app: &App) {
        let preview = app.preview.as_ref().map(|preview| preview.session.game());
        if self.shown_run != app.runs || self.shown_preview.as_deref() != preview {
            self.shown_run = app.runs;
            self.shown_preview = preview.map(str::to_owned);
            self.particles.clear();
            self.preview_particles.clear();
        }
    }

    /// Drops the particles after a jump in time, and moves them on when a paused run is stepped forward.
    fn follow_seek(&mut self, app: &App) {
        let previous_tick = self.shown_tick;
        self.shown_tick = app.session.tick();
        if self.shown_tick < previous_tick || self.shown_tick - previous_tick > MAX_TICKS_PER_FRAME {
            self.particles.clear();
            return;
        }
        let ticks = self.shown_tick - previous_tick;
        if ticks > 0
            && app.transport.paused
            && let Some(run) = app.session.run()
        {
            let list = run.state().draw_list();
            self.particles.advance(&list, 1.0, ticks as f32 * DT * list.speed);
        }
    }

    fn draw(&mut self, app: &App, effects: &FrameEffects, seconds: f32, alpha: f32) {
        let quality = match app.choices.preferences.quality {
            preferences::Quality::Auto => self.auto_quality.quality(),
            preferences::Quality::Low => Quality::Low,
            preferences::Quality::Medium => Quality::Medium,
            preferences::Quality::High => Quality::High,
        };
        let mut clear = true;
        if let Some(preview) = &app.preview {
            let system = &mut self.preview_particles;
            update_particles(system, &effects.preview.particles, &preview.session, &preview.transport, seconds);
            if let Some(run) = preview.session.run() {
                let options = DrawOptions {
                    quality,
                    screen_layer: false,
                    clear,
                    particles: Some(system),
                    ..DrawOptions::default()
                };
                self.renderer.draw(&run.state().draw_list(), preview.transport.alpha(), options);
                clear = false;
            }
        }
        update_particles(&mut self.particles, &effects.session.particles, &app.session, &app.transport, seconds);
        match app.session.run() {
            Some(run) => {
                let options =
                    DrawOptions { quality, clear, particles: Some(&self.particles), ..DrawOptions::default() };
                self.renderer.draw(&run.state().draw_list(), alpha, options);
            }
            None => macroquad::window::clear_background(macroquad::color::BLACK),
        }
    }

    fn play_sounds(&mut self, app: &App, sounds: &[Sound]) {
        // Loading the system's sound libraries would hold up the first frame.
        if self.has_drawn {
            self.speakers.start();
        }
        self.has_drawn = true;
        let is_seeking = app.transport.seeking.is_some() || app.session.redo_progress().is_some();
        let scene = app.session.run().map(|run| {
            let mut scene = Scene::of(run.state(), &app.choices.preferences);
            scene.run = app.runs;
            scene.is_paused = is_seeking || playing_run(&app.session, &app.transport).is_none();
            scene.started = sounds.to_vec();
            scene
        });
        self.speakers.follow(scene);
    }
}
