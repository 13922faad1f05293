//! Looks and colliders, as scripts describe them.

use super::assets::{ImageFile, ModelFile};
use super::shading::Shading;
use super::sprites::{Sheet, Source, Spacing};
use super::*;
use crate::color::Color;
use crate::mesh::{Mesh, triangulate};
use crate::transform::Transform;
use crate::view::{self, Light, Shape};
use crate::world::{Layers, OneOrMany, physics};
use glam::{Quat, Vec2, Vec3};
use std::sync::Arc;

#[derive(Clone, Copy)]
pub enum ShapeKind {
    Box,
    Ball,
    Capsule,
    Cylinder,
    Cone,
    Polygon,
    Mesh,
}

choices!(ShapeKind, "shape" {
    "box" => Box, "ball" => Ball, "capsule" => Capsule, "cylinder" => Cylinder, "cone" => Cone,
    "polygon" => Polygon, "mesh" => Mesh,
});

/// Like `options!`, for a table that has the fields of a shape before its own.
macro_rules! shaped {
    ($(#[doc = $doc:literal])* struct $name:ident { $($more:tt)* }) => {
        options! {
            $(#[doc = $doc])*
            struct $name {
                /// `"box"` by default. Shapes are centred on `position`, and a capsule, cylinder or cone stands along
                /// y. In 2D a shape is its outline as seen along z.
                shape: ShapeKind,
                /// A box's sides, in metres: one number for all, or one for each axis; 1 by default.
                size: Extent,
                /// The radius of a ball, a capsule, a cylinder or a cone, in metres; 0.5 by default.
                radius: Positive,
                /// The length of a cylinder or a cone, or of a capsule without its two caps, in metres; 1 by default.
                length: Positive,
                /// The corners of a polygon, in order around it in the xy plane, or the vertices of a mesh. In metres.
                points: Vec<Vec3>,
                /// A mesh's triangles, as one flat list with three indices into `points` for each. Indices count from
                /// 1, and go counter-clockwise as seen from outside.
                triangles: Vec<Count>,
                /// Metres from the entity's origin or, in a query, from the world's; zero by default.
                position: Vec3,
                /// Radians: an angle about z, or a vector of pitch, yaw and roll; 0 by default.
                rotation: Quat,
                /// Multiplies its size: one factor, or one for each axis; 1 by default.
                scale: Extent,
                $($more)*
            }
        }

        impl $name {
            pub fn take_geometry(&mut self, surface: Surface) -> Result<(Shape, Transform), String> {
                let size = self.size.take().map_or(Vec3::ONE, Vec3::from);
                let radius = self.radius.map_or(0.5, f32::from);
                let length = self.length.map_or(1.0, f32::from);
                let shape = match self.shape.unwrap_or(ShapeKind::Box) {
                    ShapeKind::Polygon => polygon(self.points.take().unwrap_or_default(), surface)?,
                    ShapeKind::Mesh => {
                        let corners = self.triangles.take().unwrap_or_default();
                        mesh(self.points.take().unwrap_or_default(), &corners, surface)?
                    }
                    _ if self.points.is_some() => return Err("points need shape = \"polygon\" or \"mesh\"".into()),
                    ShapeKind::Box if self.radius.is_some() => return Err("a box has a size, not a radius".into()),
                    ShapeKind::Box if size.min_element() > 0.0 => Shape::Box { size },
                    ShapeKind::Box => return Err(format!("size: expected sides above 0, got {size}")),
                    _ if size != Vec3::ONE => return Err("only a box has a size (use radius, length or scale)".into()),
                    ShapeKind::Ball => Shape::Ball { radius },
                    ShapeKind::Capsule => Shape::Capsule { radius, length },
                    ShapeKind::Cylinder => Shape::Cylinder { radius, length },
                    ShapeKind::Cone => Shape::Cone { radius, length },
                };
                let transform = Transform {
                    position: self.position.unwrap_or_default(),
                    rotation: self.rotation.unwrap_or_default(),
                    scale: self.scale.take().map_or(Vec3::ONE, Vec3::from),
                };
                Ok((shape, transform))
            }
        }
    };
}

pub const MAX_POLYGON_POINTS: usize = 10_000;
const MAX_MESH_POINTS: usize = 200_000;

/// What a look may give for each of its points.
#[derive(Default)]
pub struct Surface {
    colors: Vec<Color>,
    uvs: Vec<Vec2>,
}

impl Surface {
    fn check(&self, points: &[Vec3], most: usize) -> Result<(), String> {
        if !(3..=most).contains(&points.len()) {
            return Err(format!("points: expected 3 to {most} of them, got {}", points.len()));
        }
        for (field, count) in [("colors", self.colors.len()), ("uvs", self.uvs.len())] {
            if count != 0 && count != points.len() {
                return Err(format!("{field}: expected one for each of the {} points, got {count}", points.len()));
            }
        }
        Ok(())
    }

    fn over(self, points: Vec<Vec3>, triangles: Vec<[u32; 3]>) -> Shape {
        let mesh = Mesh { points, triangles, colors: self.colors, uvs: self.uvs, ..Mesh::default() };
        Shape::Mesh(Arc::new(mesh.with_content_id()))
    }
}

fn polygon(points: Vec<Vec3>, surface: Surface) -> Result<Shape, String> {
    surface.check(&points, MAX_POLYGON_POINTS)?;
    let triangles = triangulate(points.iter().map(|point| point.truncate()));
    Ok(surface.over(points, triangles))
}

/// `corners` are indices into `points`, from 1, and three make a triangle.
fn mesh(points: Vec<Vec3>, corners: &[Count], surface: Surface) -> Result<Shape, String> {
    surface.check(&points, MAX_MESH_POINTS)?;
    let (threes, left_over) = corners.as_chunks::<3>();
    if !left_over.is_empty() || corners.iter().any(|corner| corner.0 as usize > points.len()) {
        return Err(format!("triangles: expected threes of numbers from 1 to {}", points.len()));
    }
    let triangles = threes.iter().map(|three| three.map(|corner| corner.0 - 1)).collect();
    Ok(surface.over(points, triangles))
}

shaped! {
    /// A shape for `physics.sweep` and `physics.overlap`.
    struct Volume {}
}

options! {
    /// A light that shines from one point, in the colour of its look. It casts no shadows.
    impl Light for Light {
        /// The distance at which it has faded to nothing, in metres; 10 by default.
        range: Positive,
        /// Multiplies its brightness, from 0 to 16; 1 by default.
        intensity: Rate,
        /// Makes it a spot light, with this many radians from the middle of its beam to the edge. By default it shines
        /// all around.
        angle: FieldOfView,
        /// Where a spot light points, before the look and the entity turn it; `vec(0, -1, 0)` by default.
        direction: Vec3,
        /// The share of `angle` over which the beam's edge fades, from 0 to 1; 0.25 by default.
        softness: Fraction,
    }
}

shaped! {
    /// One visible part of an entity. In 2D, a part with a higher z is drawn in front of one with a lower z.
    struct Look {
        /// Its colour, which also multiplies that of its image or model; white by default.
        color: Color,
        /// A colour for each of `points`, blended across the triangles. In 2D, the triangles of one mesh should not
        /// overlap.
        colors: Vec<Color>,
        /// The place in the image of each of `points`, from `vec(0, 0)` at its top left to `vec(1, 1)`. Beyond that a
        /// whole image repeats. By default the image covers each side of the shape, as on a box.
        uvs: Vec<Vec2>,
        /// 3D: a light in place of the shape.
        light: Arc<Light>,
        /// A glTF file to draw in place of the shape.
        model: ModelFile,
        /// A PNG or JPEG file to stretch over the shape.
        image: ImageFile,
        /// Repeats the whole image this many times over the shape: one number, or one for across and one for down; 1 by
        /// default.
        tiles: Extent,
        /// The part of the image to use, as `{x, y, width, height}` in pixels from its top left; all of it by default.
        source: Source,
        /// The pixels between the cells of a sheet; 0 by default.
        spacing: Spacing,
        /// Makes the image a sprite sheet with this many columns (x) and rows (y); 1 by 1 by default.
        grid: Vec2,
        /// Which cell of the sheet to show, counted along the rows from the top left; 1 by default.
        frame: Count,
        /// Draws the image's pixels as sharp squares, with no smoothing; false by default.
        pixelated: bool,
        /// A GLSL file that decides the colour of each of its pixels: a path, or a table of the path and the shader's
        /// uniforms, as in `{ file = "assets/dissolve.glsl", amount = 0.5 }`.
        shader: Shading,
        /// 3D: how far it ignores the light, from 0 (the default) to 1. At 1 it shows its own colour in any light.
        glow: Fraction,
        /// Adds its colour to what is behind it, as light does; false by default.
        additive: bool,
        /// 3D: whether it casts a shadow. By default it does, unless it is `additive`.
        shadow: bool,
        /// 3D: whether fog hides it; true by default.
        fog: bool,
    }
}

impl FromLua<'_> for view::Look {
    fn from_lua(value: Value, state: &mut State) -> Result<Self, BadValue> {
        let mut look = Look::from_lua(value, state)?;
        let surface =
            Surface { colors: look.colors.take().unwrap_or_default(), uvs: look.uvs.take().unwrap_or_default() };
        if !surface.uvs.is_empty() && look.points.is_none() {
            return Err("uvs need points".into());
        }
        let repeats =
            look.tiles.is_some() || surface.uvs.iter().any(|uv| uv.min_element() < 0.0 || uv.max_element() > 1.0);
        let (shape, local) = look.take_geometry(surface)?;
        let sheet = Sheet {
            source: look.source,
            spacing: look.spacing,
            grid: look.grid,
            frame: look.frame,
            pixelated: look.pixelated,
            repeats,
        };
        let additive = look.additive == Some(true);
        Ok(Self {
            shape: match (look.model, look.light) {
                (Some(_), Some(_)) => return Err("a look is a model or a light (give the entity two looks)".into()),
                (Some(model), None) => Shape::Model(model.0),
                (None, Some(light)) => Shape::Light(light),
                (None, None) => shape,
            },
            local,
            color: look.color.unwrap_or_default(),
            sprite: look.image.map(|image| sheet.sprite(image)).transpose()?,
            tiles: look.tiles.map_or(Vec2::ONE, |tiles| tiles.0.truncate()),
            pose: None,
            material: look.shader.map(|shader| shader.0),
            glow: look.glow.map_or(0.0, f32::from),
            additive,
            casts_shadow: look.shadow.unwrap_or(!additive),
            fogged: look.fog.unwrap_or(true),
        })
    }

    fn describe(types: &mut Types) -> String {
        Look::describe(types)
    }
}

/// One collision layer's name or a list of them, as bits.
#[derive(Clone, Copy)]
pub struct LayerSet(pub u32);

from_lua!(LayerSet, "string|string[]", |value, state| {
    let mut bits = 0;
    for name in OneOrMany::<&str>::from_lua(value, state)? {
        bits |= state.simulation.world.layers.bit(name)?;
    }
    Ok(Self(bits))
});

shaped! {
    /// One solid part of an entity. It keeps the scale that the entity had when it was spawned. Balls, capsules and
    /// boxes are the fastest shapes.
    struct Collider {
        /// A glTF file whose triangles it has in place of the shape, as a mesh would.
        model: ModelFile,
        /// Makes a polygon, a mesh or a model collide with its exact shape. By default its convex hull is used, which
        /// fills in any hollows.
        concave: bool,
        /// Gives it its mass, in kg/m³, or kg/m² in 2D; 1 by default.
        density: Amount,
        /// Its mass in kilograms. If this is given, `density` is ignored.
        mass: Amount,
        /// Its coefficient of friction; 0.5 by default. Where two colliders touch, the mean of their values applies.
        friction: Amount,
        /// The share of its speed that a body keeps when it rebounds, from 0 (the default) to 1. Where two colliders
        /// meet, the higher value applies.
        bounce: Fraction,
        /// Lets everything pass through it, and sends the `contact` and `separate` events; false by default.
        sensor: bool,
        /// Sends `contact` and `separate` for a solid collider too; false by default.
        events: bool,
        /// The collision layer that it is on, or a list of them. Any name will do; `"default"` by default.
        layer: LayerSet,
        /// The layers that it collides with; all by default. Two colliders touch only if each is on a layer that the
        /// other hits.
        hits: LayerSet,
    }
}

fn solid(model: &ModelFile, state: &mut State) -> Result<Shape, String> {
    let mesh = model.0.solid()?;
    if !(3..=MAX_MESH_POINTS).contains(&mesh.points.len()) {
        return Err(format!("expected 3 to {MAX_MESH_POINTS} points, got {}", mesh.points.len()));
    }
    state.quotas.charge_values(mesh.points.len() + mesh.triangles.len())?;
    Ok(Shape::Mesh(mesh))
}

impl FromLua<'_> for physics::Collider {
    fn from_lua(value: Value, state: &mut State) -> Result<Self, BadValue> {
        let mut collider = Collider::from_lua(value, state)?;
        let (mut shape, local) = collider.take_geometry(Surface::default())?;
        if let Some(model) = &collider.model {
            shape = solid(model, state).map_err(|cause| format!("model: {}: {cause}", model.0.name))?;
        }
        Ok(Self {
            shape,
            concave: collider.concave == Some(true),
            local,
            density: collider.density.map_or(1.0, f32::from),
            mass: collider.mass.map(f32::from),
            friction: collider.friction.map_or(0.5, f32::from),
            bounce: collider.bounce.map_or(0.0, f32::from),
            sensor: collider.sensor == Some(true),
            events: collider.events == Some(true),
            layer: collider.layer.map_or(Layers::DEFAULT, |layer| layer.0),
            hits: collider.hits.map_or(u32::MAX, |hits| hits.0),
        })
    }

    fn describe(types: &mut Types) -> String {
        Collider::describe(types)
    }
}
