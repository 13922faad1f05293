//! Looks and colliders, as scripts describe them.

use super::assets::{ImageFile, ModelFile};
use super::*;
use crate::color::Color;
use crate::mesh::{Mesh, triangulate};
use crate::transform::Transform;
use crate::view::{self, Shape, Sprite};
use crate::world::{Layers, OneOrMany, physics};
use glam::{Quat, UVec2, Vec2, Vec3};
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
            pub fn take_geometry(&mut self, colors: Vec<Color>) -> Result<(Shape, Transform), String> {
                let size = self.size.take().map_or(Vec3::ONE, Vec3::from);
                let radius = self.radius.map_or(0.5, f32::from);
                let length = self.length.map_or(1.0, f32::from);
                let shape = match self.shape.unwrap_or(ShapeKind::Box) {
                    ShapeKind::Polygon => polygon(self.points.take().unwrap_or_default(), colors)?,
                    ShapeKind::Mesh => {
                        let corners = self.triangles.take().unwrap_or_default();
                        mesh(self.points.take().unwrap_or_default(), &corners, colors)?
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

fn check_points(points: &[Vec3], colors: &[Color], most: usize) -> Result<(), String> {
    if !(3..=most).contains(&points.len()) {
        return Err(format!("points: expected 3 to {most} of them, got {}", points.len()));
    }
    if !colors.is_empty() && colors.len() != points.len() {
        return Err(format!("colors: expected one for each of the {} points, got {}", points.len(), colors.len()));
    }
    Ok(())
}

fn polygon(points: Vec<Vec3>, colors: Vec<Color>) -> Result<Shape, String> {
    check_points(&points, &colors, MAX_POLYGON_POINTS)?;
    let triangles = triangulate(points.iter().map(|point| point.truncate()));
    Ok(Shape::Mesh(Arc::new(Mesh::new(points, triangles, colors))))
}

/// `corners` are indices into `points`, from 1, and three make a triangle.
fn mesh(points: Vec<Vec3>, corners: &[Count], colors: Vec<Color>) -> Result<Shape, String> {
    check_points(&points, &colors, MAX_MESH_POINTS)?;
    let (threes, left_over) = corners.as_chunks::<3>();
    if !left_over.is_empty() || corners.iter().any(|corner| corner.0 as usize > points.len()) {
        return Err(format!("triangles: expected threes of numbers from 1 to {}", points.len()));
    }
    let triangles = threes.iter().map(|three| three.map(|corner| corner.0 - 1)).collect();
    Ok(Shape::Mesh(Arc::new(Mesh::new(points, triangles, colors))))
}

shaped! {
    /// A shape for `physics.sweep` and `physics.overlap`.
    struct Volume {}
}

shaped! {
    /// One visible part of an entity. In 2D, a part with a higher z is drawn in front of one with a lower z.
    struct Look {
        /// Its colour, which also multiplies that of its image or model; white by default.
        color: Color,
        /// A colour for each of `points`, blended across the triangles. In 2D, the triangles of one mesh should not
        /// overlap.
        colors: Vec<Color>,
        /// A glTF file to draw in place of the shape.
        model: ModelFile,
        /// A PNG or JPEG file to stretch over the shape.
        image: ImageFile,
        /// Makes the image a sprite sheet with this many columns (x) and rows (y); 1 by 1 by default.
        grid: Vec2,
        /// Which cell of the sheet to show, counted along the rows from the top left; 1 by default.
        frame: Count,
        /// Draws the image's pixels as sharp squares, with no smoothing; false by default.
        pixelated: bool,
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

#[inline]
pub fn sprite(image: ImageFile, grid: Option<Vec2>, frame: Option<Count>, pixelated: Option<bool>) -> Sprite {
    let grid = grid.map_or(UVec2::ONE, |grid| grid.as_uvec2().clamp(UVec2::ONE, UVec2::splat(4096)));
    let frame = frame.map_or(0, |frame| frame.0 - 1);
    Sprite { image: image.0, grid, frame, pixelated: pixelated == Some(true) }
}

impl FromLua<'_> for view::Look {
    fn from_lua(value: Value, state: &mut State) -> Result<Self, BadValue> {
        let mut look = Look::from_lua(value, state)?;
        let colors = look.colors.take().unwrap_or_default();
        let (shape, local) = look.take_geometry(colors)?;
        let additive = look.additive == Some(true);
        Ok(Self {
            shape: look.model.map_or(shape, |model| Shape::Model(model.0)),
            local,
            color: look.color.unwrap_or_default(),
            sprite: look.image.map(|image| sprite(image, look.grid, look.frame, look.pixelated)),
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
        /// Makes a polygon or a mesh collide with its exact shape. By default its convex hull is used, which fills in
        /// any hollows.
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

impl FromLua<'_> for physics::Collider {
    fn from_lua(value: Value, state: &mut State) -> Result<Self, BadValue> {
        let mut collider = Collider::from_lua(value, state)?;
        let (shape, local) = collider.take_geometry(Vec::new())?;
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
