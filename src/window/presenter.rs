//! Shows and plays what the application has: its session, and the preview behind it.

use super::render::{AutoQuality, DrawOptions, ParticleSystem, Quality, Renderer};
use crate::app::{App, Transport};
use crate::session::Session;
use crate::sim::DT;
use crate::sound::Mixer;
use crate::store;
use crate::view::{Command, DrawList, Environment, Particles};
use glam::Vec2;
use std::collections::BTreeMap;

/// More ticks than this in one frame are a jump, which the particles in the air do not belong after.
const LONGEST_STRIDE: u64 = 32;

pub struct Presenter {
    renderer: Renderer,
    automatic: AutoQuality,
    mixer: Mixer,
    has_drawn: bool,
    particles: ParticleSystem,
    preview_particles: ParticleSystem,
    /// The run that `particles` belong to, and the game that `preview_particles` do.
    shown: (u64, Option<String>),
    shown_tick: u64,
}

fn stir(system: &mut ParticleSystem, bursts: &mut Vec<Particles>, session: &Session, time: &Transport, seconds: f32) {
    bursts.drain(..).for_each(|burst| system.emit(&burst));
    if let Some(run) = session.run.as_ref().filter(|_| !time.paused && session.halted.is_none()) {
        let list = run.state().draw_list();
        system.advance(&list, time.alpha(), seconds * time.speed * list.speed);
    }
}

impl Presenter {
    pub fn new() -> Result<Self, String> {
        let renderer = Renderer::new()?;
        let automatic = AutoQuality::new(renderer.is_software());
        let (mixer, has_drawn, particles, preview_particles, shown, shown_tick) = Default::default();
        Ok(Self { renderer, automatic, mixer, has_drawn, particles, preview_particles, shown, shown_tick })
    }

    /// Draws commands over what the frame has so far.
    pub fn overlay(&mut self, canvas: Vec2, commands: &[Command]) {
        if commands.is_empty() {
            return;
        }
        let (camera, environment) = (Default::default(), &Environment::default());
        let list = DrawList {
            three_dimensional: false,
            canvas,
            camera_before: camera,
            camera,
            environment,
            entities: &Default::default(),
            speed: 1.0,
            phase: 0.0,
            commands,
        };
        self.renderer.draw(&list, 1.0, DrawOptions { clear: false, ..DrawOptions::default() });
    }

    /// `alpha` is how far between the last two ticks to show the session.
    pub fn present(&mut self, app: &mut App, seconds: f32, alpha: f32) {
        self.automatic.observe(seconds);
        let quality = match app.choices.preferences.quality {
            store::Quality::Auto => self.automatic.quality(),
            store::Quality::Low => Quality::Low,
            store::Quality::Medium => Quality::Medium,
            store::Quality::High => Quality::High,
        };
        let shown = (app.runs, app.preview.as_ref().map(|preview| preview.session.game().to_owned()));
        if std::mem::replace(&mut self.shown, shown) != self.shown {
            self.particles.clear();
            self.preview_particles.clear();
        }
        let tick = app.session.tick();
        match (tick.checked_sub(std::mem::replace(&mut self.shown_tick, tick)), &app.session.run) {
            (Some(stride @ 1..=LONGEST_STRIDE), Some(run)) if app.transport.paused => {
                let list = run.state().draw_list();
                self.particles.advance(&list, 1.0, stride as f32 * DT * list.speed);
            }
            (Some(..=LONGEST_STRIDE), _) => {}
            _ => self.particles.clear(),
        }

        let mut clear = true;
        if let Some(preview) = &mut app.preview {
            stir(&mut self.preview_particles, &mut preview.particles, &preview.session, &preview.transport, seconds);
            if let Some(run) = &preview.session.run {
                let options =
                    DrawOptions { quality, screen_layer: false, clear, particles: Some(&self.preview_particles) };
                self.renderer.draw(&run.state().draw_list(), preview.transport.alpha(), options);
                clear = false;
            }
        }
        stir(&mut self.particles, &mut app.effects.particles, &app.session, &app.transport, seconds);
        match &app.session.run {
            Some(run) => {
                let options = DrawOptions { quality, screen_layer: true, clear, particles: Some(&self.particles) };
                self.renderer.draw(&run.state().draw_list(), alpha, options);
            }
            None => macroquad::window::clear_background(macroquad::color::BLACK),
        }

        // Loading the system's sound libraries would hold up the first frame.
        if std::mem::replace(&mut self.has_drawn, true) {
            self.mixer.start();
        }
        self.mixer.set_volume(app.choices.preferences.volume.clamp(0.0, 1.0));
        std::mem::take(&mut app.effects).sounds.iter().for_each(|sound| self.mixer.play(sound));
        let running = app.session.run.as_ref().filter(|_| !app.transport.paused && app.session.halted.is_none());
        self.mixer.set_loops(running.map_or(&BTreeMap::new(), |run| &run.state().loops));
    }
}
