//! The settings of the whole game that mods have changed, so that each change can go with its mod.

use super::Presentation;
use crate::view::{Camera, Cursor, Environment};
use crate::world::World;
use crate::world::physics::Settings;
use glam::Vec3;

#[derive(Clone, Copy, PartialEq)]
enum Setting {
    Speed(f32),
    Gravity(Vec3),
    Solver { substeps: u32, iterations: u32, warm_joints: bool },
    CameraPosition(Vec3),
    CameraTarget(Vec3),
    CameraRoll(f32),
    FieldOfView(f32),
    CameraHeight(f32),
    Scene(Environment),
    Cursor(Cursor),
}

impl Setting {
    fn all(world: &World, presentation: &Presentation) -> [Self; 10] {
        let Settings { gravity, substeps, iterations, warm_joints, .. } = world.settings();
        let Camera { position, target, roll, fov, height } = presentation.camera;
        [
            Self::Speed(world.speed),
            Self::Gravity(gravity),
            Self::Solver { substeps, iterations, warm_joints },
            Self::CameraPosition(position),
            Self::CameraTarget(target),
            Self::CameraRoll(roll),
            Self::FieldOfView(fov),
            Self::CameraHeight(height),
            Self::Scene(presentation.environment),
            Self::Cursor(presentation.cursor),
        ]
    }

    fn apply(self, world: &mut World, presentation: &mut Presentation) {
        let physics = world.settings();
        match self {
            Self::Speed(speed) => world.speed = speed,
            Self::Gravity(gravity) => world.configure(Settings { gravity, ..physics }),
            Self::Solver { substeps, iterations, warm_joints } => {
                world.configure(Settings { substeps, iterations, warm_joints, ..physics });
            }
            Self::CameraPosition(position) => presentation.camera.position = position,
            Self::CameraTarget(target) => presentation.camera.target = target,
            Self::CameraRoll(roll) => presentation.camera.roll = roll,
            Self::FieldOfView(fov) => presentation.camera.fov = fov,
            Self::CameraHeight(height) => presentation.camera.height = height,
            Self::Scene(environment) => presentation.environment = environment,
            Self::Cursor(cursor) => presentation.cursor = cursor,
        }
    }
}

#[derive(Clone)]
struct Override {
    by: String,
    /// As others had set it.
    before: Setting,
    value: Setting,
}

#[derive(Clone, Default)]
pub struct Overrides {
    settings: Vec<Override>,
}

impl Overrides {
    /// Makes a change, and notes it if it is a mod's.
    pub fn make(
        &mut self,
        by: Option<&str>,
        world: &mut World,
        presentation: &mut Presentation,
        change: impl FnOnce(&mut World, &mut Presentation),
    ) {
        let Some(by) = by else { return change(world, presentation) };
        let earlier = Setting::all(world, presentation);
        change(world, presentation);
        for (was, value) in earlier.into_iter().zip(Setting::all(world, presentation)).filter(|(was, now)| was != now) {
            let is_same_setting = |own: &Override| std::mem::discriminant(&own.value) == std::mem::discriminant(&value);
            let own = self.settings.extract_if(.., |own| own.by == by && is_same_setting(own)).next();
            let before = own.filter(|own| own.value == was).map_or(was, |own| own.before);
            self.settings.push(Override { by: by.into(), before, value });
        }
    }

    /// Puts back what a mod was the last to set. Returns whether it had changed anything.
    pub fn undo(&mut self, id: &str, world: &mut World, presentation: &mut Presentation) -> bool {
        let own: Vec<Override> = self.settings.extract_if(.., |own| own.by == id).collect();
        for undone in &own {
            if Setting::all(world, presentation).contains(&undone.value) {
                undone.before.apply(world, presentation);
            }
            for later in self.settings.iter_mut().filter(|later| later.before == undone.value) {
                later.before = undone.before;
            }
        }
        !own.is_empty()
    }
}
