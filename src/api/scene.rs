//! `camera` and `scene`

use super::*;
use crate::color::Color;
use crate::view::{Camera, Environment, Fog, Shadows, Sky, Sun};
use glam::{Vec2, Vec3};

options! {
    /// What is left out stays as it is.
    struct View {
        /// In 2D, the point in the middle of the canvas.
        position: Vec3,
        /// 3D: the point to look at.
        target: Vec3,
        /// Radians about the line of sight.
        roll: f32,
        /// 3D: the vertical field of view; 1 radian at first.
        fov: FieldOfView,
        /// 2D: the metres from the top of the canvas to the bottom; 20 at first.
        height: Positive,
        /// Jumps there with no glide.
        cut: bool,
    }
}

module! {
    /// The camera. In 3D it sees from 0.3 m to 8 km.
    CAMERA = "camera" {
        play set([presentation], view: View) -> () {
            let now = presentation.camera;
            presentation.camera = Camera {
                position: view.position.unwrap_or(now.position),
                target: view.target.unwrap_or(now.target),
                roll: view.roll.unwrap_or(now.roll),
                fov: view.fov.map_or(now.fov, f32::from),
                height: view.height.map_or(now.height, f32::from),
            };
            if view.cut == Some(true) {
                presentation.camera_before = presentation.camera;
            }
            Ok(())
        }

        fn position([presentation]) -> Vec3 {
            Ok(presentation.camera.position)
        }

        /// The world point under a canvas point. In 3D it is just in front of the camera, and the second result is
        /// the direction of the ray from there.
        fn to_world([world, input, presentation], point: Vec2) -> (Vec3, Vec3) {
            let is_3d = world.is_three_dimensional();
            let clip = (point / input.canvas * 2.0 - 1.0) * Vec2::new(1.0, -1.0);
            let clip_to_world = presentation.camera.matrix(is_3d, input.canvas).inverse();
            let near = clip_to_world.project_point3(clip.extend(if is_3d { -1.0 } else { 0.0 }));
            let far = if is_3d { clip_to_world.project_point3(clip.extend(0.999)) } else { near - Vec3::Z };
            Ok((near, (far - near).normalize_or_zero()))
        }

        /// Where a world point is on the canvas, and whether it is in front of the camera.
        fn to_screen([input, presentation, world], point: Vec3) -> (Vec2, bool) {
            let canvas = input.canvas;
            let clip = presentation.camera.matrix(world.is_three_dimensional(), canvas) * point.extend(1.0);
            let on_canvas = (Vec2::new(clip.x, -clip.y) / clip.w + 1.0) * canvas / 2.0;
            let is_in_front = clip.w > 0.0;
            Ok((on_canvas, is_in_front))
        }
    }
}

options! {
    impl Sun for Sun {
        /// The way that the light travels.
        direction: Vec3,
        color: Color,
    }
}

options! {
    /// A gradient at infinity.
    impl Sky for Sky {
        zenith: Color,
        /// The colour about 12° up.
        middle: Color,
        horizon: Color,
        /// How bright they are.
        stars: Fraction,
    }
}

options! {
    impl Fog for Fog {
        color: Color,
        /// The distance at which it begins.
        near: Amount,
        /// The distance at which it hides everything.
        far: Amount,
    }
}

options! {
    /// The sun's shadows. They fall on level ground, not on other shapes.
    impl Shadows for Shadows {
        /// The ground's y.
        height: f32,
        /// Its alpha is their strength.
        color: Color,
    }
}

options! {
    /// All but `background` are for 3D.
    impl Environment for Environment {
        background: Color,
        /// The light that reaches every side.
        ambient: Color,
        sun: Sun,
        sky: Sky,
        fog: Fog,
        shadows: Shadows,
    }
}

module! {
    /// Light, sky and fog.
    SCENE = "scene" {
        /// What is left out returns to its default.
        play set([presentation], environment: Environment) -> () {
            presentation.environment = environment;
            Ok(())
        }
    }
}
