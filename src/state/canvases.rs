//! The canvases of a run, and their limits.

use crate::asset::{Asset, CANVAS_MARK};
use crate::color::Color;
use crate::suggest::unknown;
use crate::view::{Camera, Canvas, Command, Environment, Item, Layer, SecondCamera};
use glam::UVec2;
use std::sync::Arc;

const MAX_CANVASES: usize = 32;
/// Each draws the whole world once more in every frame.
const MAX_CAMERAS: usize = 4;

#[derive(Clone, Default)]
pub struct Canvases {
    /// In the order in which they were made.
    list: Vec<Canvas>,
    /// The indices of those that this tick draws on.
    begun: Vec<u8>,
}

impl Canvases {
    pub fn all(&self) -> &[Canvas] {
        &self.list
    }

    /// Makes a canvas, or changes the one of that name. Returns the name of its image.
    pub fn define(
        &mut self,
        owner: &str,
        name: &str,
        size: UVec2,
        background: Color,
        environment: Option<Environment>,
    ) -> Result<String, String> {
        let name = format!("{CANVAS_MARK}{owner}/{name}");
        let image = Arc::new(Asset::of_canvas(name.clone(), size.into()));
        let blank = Canvas { image, size, background, environment, camera: None, commands: Arc::default() };
        if let Some(known) = self.list.iter_mut().find(|canvas| canvas.image.name == name) {
            *known = Canvas { camera: known.camera, commands: known.commands.clone(), ..blank };
        } else if self.list.len() < MAX_CANVASES {
            self.list.push(blank);
        } else {
            return Err(format!("past the limit of {MAX_CANVASES} canvases"));
        }
        Ok(name)
    }

    pub fn index_of(&self, name: &str) -> Result<usize, String> {
        let names = || self.list.iter().map(|canvas| &canvas.image.name);
        if !name.starts_with(CANVAS_MARK) {
            return Err(format!("expected what draw.new_canvas returned, got {name:?}"));
        }
        names().position(|known| known == name).ok_or_else(|| unknown("canvas", name, names()))
    }

    /// With `cuts`, the picture does not glide there.
    pub fn set_camera(&mut self, index: usize, camera: Option<Camera>, cuts: bool) -> Result<(), String> {
        let earlier = self.list[index].camera;
        let cameras = self.list.iter().filter(|canvas| canvas.camera.is_some()).count();
        if camera.is_some() && earlier.is_none() && cameras == MAX_CAMERAS {
            return Err(format!("past the limit of {MAX_CAMERAS} canvases with a camera"));
        }
        let before = earlier.filter(|_| !cuts).map(|earlier| earlier.before);
        self.list[index].camera = camera.map(|now| SecondCamera { before: before.unwrap_or(now), now });
        Ok(())
    }

    pub fn begin_tick(&mut self) {
        for camera in self.list.iter_mut().filter_map(|canvas| canvas.camera.as_mut()) {
            camera.before = camera.now;
        }
    }

    /// Returns the layer whose commands will replace the canvas's.
    pub fn begin_drawing(&mut self, index: usize) -> Layer {
        let index = index as u8;
        if !self.begun.contains(&index) {
            self.begun.push(index);
        }
        Layer::Canvas(index)
    }

    /// Moves a tick's commands for canvases to those.
    pub fn take_commands(&mut self, commands: &mut Vec<Command>) {
        if self.begun.is_empty() {
            return;
        }
        let is_for_every_layer = |command: &Command| matches!(command.item, Item::Transform(_) | Item::Shader(_));
        for index in self.begun.drain(..) {
            let own = commands.iter().filter(|one| one.layer == Layer::Canvas(index) || is_for_every_layer(one));
            let on_screen = own.map(|command| Command { layer: Layer::Screen, item: command.item.clone() });
            self.list[usize::from(index)].commands = on_screen.collect();
        }
        commands.retain(|command| !matches!(command.layer, Layer::Canvas(_)) || is_for_every_layer(command));
    }

    /// Takes what a later copy of itself has had drawn on it, and nothing that a script could notice.
    pub fn take_drawings(&mut self, later: Self) {
        for (canvas, later) in self.list.iter_mut().zip(later.list) {
            canvas.commands = later.commands;
        }
    }

    /// A package's canvases go with it.
    pub fn keep_those_of(&mut self, is_loaded: impl Fn(&str) -> bool) {
        self.list.retain(|canvas| {
            let owner = canvas.image.name[CANVAS_MARK.len()..].split('/').next();
            owner.is_some_and(&is_loaded)
        });
    }

    pub fn renew_assets(&mut self, current: &dyn Fn(&Asset) -> Option<Arc<Asset>>) {
        for canvas in &mut self.list {
            let mut commands = canvas.commands.to_vec();
            for command in &mut commands {
                command.renew_assets(|asset| *asset = current(asset).unwrap_or_else(|| asset.clone()));
            }
            canvas.commands = commands.into();
        }
    }

    /// Roughly. Checkpoints share the commands of a canvas that was not drawn on between them.
    pub fn size_in_bytes(&self) -> usize {
        self.list.iter().map(|canvas| size_of_val(&canvas.commands[..])).sum()
    }
}
