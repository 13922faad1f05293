//! Shows and plays what the application has: its session, and the preview behind it.

use super::render::{AutoQuality, DrawOptions, ParticleSystem, Quality, Renderer};
use crate::app::{App, Transport};
use crate::session::Session;
use crate::sound::Mixer;
use crate::store;
use crate::view::Particles;
use std::collections::BTreeMap;

pub struct Stage {
    renderer: Renderer,
    automatic: AutoQuality,
    mixer: Mixer,
    particles: ParticleSystem,
    preview_particles: ParticleSystem,
    /// The run that `particles` belong to, and the game that `preview_particles` do.
    shown: (u64, Option<String>),
}

fn stir(system: &mut ParticleSystem, bursts: &mut Vec<Particles>, session: &Session, time: &Transport, seconds: f32) {
    bursts.drain(..).for_each(|burst| system.emit(&burst));
    if let Some(run) = session.run.as_ref().filter(|_| !time.paused && session.halted.is_none()) {
        let list = run.state().draw_list();
        system.advance(&list, time.alpha(), seconds * time.speed * list.speed);
    }
}

impl Stage {
    pub fn new() -> Result<Self, String> {
        let renderer = Renderer::new()?;
        let automatic = AutoQuality::new(renderer.device_name());
        let (particles, preview_particles, shown) = Default::default();
        Ok(Self { renderer, automatic, mixer: Mixer::new(), particles, preview_particles, shown })
    }

    pub fn present(&mut self, app: &mut App, seconds: f32) {
        self.automatic.observe(seconds);
        let quality = match app.choices.preferences.quality {
            store::Quality::Auto => self.automatic.quality(),
            store::Quality::Low => Quality::Low,
            store::Quality::Medium => Quality::Medium,
            store::Quality::High => Quality::High,
        };
        let shown = (app.runs, app.preview.as_ref().map(|preview| preview.session.game().to_owned()));
        if std::mem::replace(&mut self.shown, shown) != self.shown || app.transport.seeking.is_some() {
            self.particles.clear();
            self.preview_particles.clear();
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
                self.renderer.draw(&run.state().draw_list(), app.transport.alpha(), options);
            }
            None => macroquad::window::clear_background(macroquad::color::BLACK),
        }

        self.mixer.set_volume(app.choices.preferences.volume.clamp(0.0, 1.0));
        std::mem::take(&mut app.effects).sounds.iter().for_each(|sound| self.mixer.play(sound));
        let running = app.session.run.as_ref().filter(|_| !app.transport.paused && app.session.halted.is_none());
        self.mixer.set_loops(running.map_or(&BTreeMap::new(), |run| &run.state().loops));
    }
}
