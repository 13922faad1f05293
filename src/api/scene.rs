//! `camera` and `scene`

use super::canvases::CanvasIndex;
use super::*;
use crate::color::Color;
use crate::view::{Camera, Environment, Fog, Shadows, Sky, Sun};
use glam::{Vec2, Vec3};

options! {
    /// The settings for `camera.set`. A field that is left out keeps its present value.
    struct View {
        /// Where the camera is, in metres; `vec(0, 0, 20)` at first. In 2D it is the point shown in the middle of the
        /// canvas.
        position: Vec3,
        /// 3D: the point that it looks at, in metres; the origin at first.
        target: Vec3,
        /// Turns the camera counter-clockwise about its line of sight, in radians; 0 at first.
        roll: f32,
        /// 3D: the vertical field of view, in radians from 0.01 to 3.1; 1 at first.
        fov: FieldOfView,
        /// 2D: how many metres fit between the top and the bottom of the canvas; 20 at first.
        height: Positive,
        /// Makes this one change show at once. By default the picture glides from the last tick's view.
        cut: bool,
    }
}

impl View {
    fn applied_to(&self, camera: Camera) -> Camera {
        Camera {
            position: self.position.unwrap_or(camera.position),
            target: self.target.unwrap_or(camera.target),
            roll: self.roll.unwrap_or(camera.roll),
            fov: self.fov.map_or(camera.fov, f32::from),
            height: self.height.map_or(camera.height, f32::from),
        }
    }
}

module! {
    /// The camera decides which part of the world is shown. In 3D it sees what is between 0.3 m and 8 km away.
    ///
    /// ```lua
    /// events.on("start", function()
    ///   camera.set({ position = vec(0, 5), height = 30 })
    /// end)
    ///
    /// events.on("tick", function()
    ///   local under_pointer = camera.to_world(input.pointer())
    ///   world.spawn({ position = under_pointer, look = { size = 0.2 }, lifetime = 1 })
    /// end)
    /// ```
    CAMERA = "camera" {
        /// Moves, turns or zooms the camera.
        play set([world, presentation, overrides, content], view: View), lua -> () {
            let camera = view.applied_to(presentation.camera);
            overrides.make(calling_mod(lua, content), world, presentation, |_, shown| shown.camera = camera);
            if view.cut == Some(true) {
                presentation.camera_before = presentation.camera;
            }
            Ok(())
        }

        /// Shows the world on a canvas from `draw.new_canvas`, through a camera of its own, or with nil ends that.
        play show_on([presentation], canvas: CanvasIndex, view: Option<View>) -> () {
            let earlier = presentation.canvases.all()[canvas.0].camera.map(|camera| camera.now);
            let camera = view.as_ref().map(|view| view.applied_to(earlier.unwrap_or_default()));
            let cuts = view.is_some_and(|view| view.cut == Some(true));
            presentation.canvases.set_camera(canvas.0, camera, cuts)
        }

        /// Returns where the camera is, in metres.
        fn position([presentation]) -> Vec3 {
            Ok(presentation.camera.position)
        }

        /// Converts a point on the canvas to the point in the world that is shown there. In 3D that point is just in
        /// front of the camera. Pass it and `direction` to `physics.raycast` to find what lies behind it.
        fn to_world([world, input, presentation], point: Vec2) -> (Vec3, Vec3) as "vector point; vector direction" {
            let is_3d = world.is_three_dimensional();
            let clip = (point / input.canvas * 2.0 - 1.0) * Vec2::new(1.0, -1.0);
            let clip_to_world = presentation.camera.matrix(is_3d, input.canvas).inverse();
            let near = clip_to_world.project_point3(clip.extend(if is_3d { -1.0 } else { 0.0 }));
            let far = if is_3d { clip_to_world.project_point3(clip.extend(0.999)) } else { near - Vec3::Z };
            Ok((near, (far - near).normalize_or_zero()))
        }

        /// Converts a point in the world to its place on the canvas. In 3D, `in_front` is false for a point behind the
        /// camera, whose place means nothing.
        fn to_screen([input, presentation, world], point: Vec3) -> (Vec2, bool) as "vector point; boolean in_front" {
            let canvas = input.canvas;
            let clip = presentation.camera.matrix(world.is_three_dimensional(), canvas) * point.extend(1.0);
            let on_canvas = (Vec2::new(clip.x, -clip.y) / clip.w + 1.0) * canvas / 2.0;
            let is_in_front = clip.w > 0.0;
            Ok((on_canvas, is_in_front))
        }
    }
}

options! {
    /// A light that comes from one direction.
    impl Sun for Sun {
        /// The direction in which the light travels; `vec(-0.4, -1, -0.5)` by default.
        direction: Vec3,
        /// The light's colour and brightness; `"#c8beaa"` by default.
        color: Color,
    }
}

options! {
    /// A gradient from the horizon upward, behind everything else.
    impl Sky for Sky {
        /// The colour straight up; white by default.
        zenith: Color,
        /// The colour about 12° above the horizon. By default it is a blend of the other two.
        middle: Color,
        /// The colour at the horizon and below it; white by default.
        horizon: Color,
        /// How bright the stars are, from 0 (none, the default) to 1.
        stars: Fraction,
    }
}

options! {
    /// Fades things into one colour as they get further from the camera.
    impl Fog for Fog {
        /// The fog's colour; white by default.
        color: Color,
        /// The distance at which it begins, in metres; 0 by default.
        near: Amount,
        /// The distance at which it hides everything, in metres. It is 0 by default, so always give it.
        far: Amount,
    }
}

options! {
    /// The sun's shadows. They fall on everything. With a `height` or a `color` they are flat instead: they lie only on
    /// one level plane, and cost far less.
    impl Shadows for Shadows {
        /// How far from the camera shadows that are not flat reach, in metres; 60 by default. A shorter distance makes
        /// them sharper.
        distance: Positive,
        /// The y of the ground for flat shadows, in metres; 0 by default.
        height: f32,
        /// The colour of flat shadows, whose alpha says how dark they are; `"#0a0a1e6e"` by default.
        color: Color,
    }
}

options! {
    /// The settings for `scene.set`. A 2D game uses only `background`.
    impl Environment for Environment {
        /// The colour behind everything; `"#121420"` by default.
        background: Color,
        /// The light that reaches every side of a shape; `"#696e82"` by default.
        ambient: Color,
        /// The direct light. By default it is a warm white from above.
        sun: Sun,
        /// A sky, which covers the background; none by default.
        sky: Sky,
        /// Fog that hides what is far away; none by default.
        fog: Fog,
        /// The sun's shadows; none by default. `{}` turns them on.
        shadows: Shadows,
    }
}

module! {
    /// The background and, in 3D, the light, the sky, fog and shadows.
    ///
    /// ```lua
    /// events.on("start", function()
    ///   scene.set({
    ///     sky = { zenith = "#102050", horizon = "#f0a060", stars = 0.5 },
    ///     fog = { color = "#f0a060", near = 50, far = 400 },
    ///   })
    /// end)
    /// ```
    SCENE = "scene" {
        /// Replaces all the settings. A field that is left out goes back to its default.
        play set([world, presentation, overrides, content], environment: Environment), lua -> () {
            overrides.make(calling_mod(lua, content), world, presentation, |_, shown| shown.environment = environment);
            Ok(())
        }
    }
}
