//! Meshes for the built-in shapes. Each fills the cube from -1 to 1.

use crate::mesh::Mesh;
use glam::{Vec2, Vec3};
use std::f32::consts::{FRAC_PI_2, PI, TAU};

#[derive(Clone, Copy)]
pub enum Primitive {
    Box,
    Ball,
    Cylinder,
    Cone,
    /// A capsule is a tube between two domes, so that one set of meshes serves every length.
    Tube,
    /// Only the upper half of the cube.
    Dome,
}

/// How many sides a round shape has at each level of detail.
pub const SIDES: [usize; 4] = [8, 16, 32, 72];

impl Primitive {
    pub const ALL: [Self; 6] = [Self::Box, Self::Ball, Self::Cylinder, Self::Cone, Self::Tube, Self::Dome];

    pub fn mesh(self, sides: usize) -> Mesh {
        let ring = |radius, y, normal| ProfilePoint { point: Vec2::new(radius, y), normal };
        let wall = [ring(1.0, -1.0, Vec2::X), ring(1.0, 1.0, Vec2::X)];
        let bottom = [ring(0.0, -1.0, Vec2::NEG_Y), ring(1.0, -1.0, Vec2::NEG_Y)];
        let arc = |from: f32, span: f32, steps: usize| -> Vec<ProfilePoint> {
            (0..=steps).map(|step| ProfilePoint::on_sphere(from + span * step as f32 / steps as f32)).collect()
        };
        match self {
            Self::Box => cube(),
            Self::Ball => lathe(&[&arc(-FRAC_PI_2, PI, sides / 2)], sides),
            Self::Dome => lathe(&[&arc(0.0, FRAC_PI_2, sides / 4)], sides),
            Self::Tube => lathe(&[&wall], sides),
            Self::Cylinder => lathe(&[&bottom, &wall, &[ring(1.0, 1.0, Vec2::Y), ring(0.0, 1.0, Vec2::Y)]], sides),
            Self::Cone => {
                let normal = Vec2::new(2.0, 1.0).normalize();
                lathe(&[&bottom, &[ring(1.0, -1.0, normal), ring(0.0, 1.0, normal)]], sides)
            }
        }
    }
}

/// A point of a profile: x is the distance from the axis.
pub struct ProfilePoint {
    point: Vec2,
    normal: Vec2,
}

impl ProfilePoint {
    pub fn on_sphere(latitude: f32) -> Self {
        let point = Vec2::from_angle(latitude);
        Self { point, normal: point }
    }
}

/// Turns profiles, each from the bottom up, about the y axis. Edges between profiles are sharp.
pub fn lathe(profiles: &[&[ProfilePoint]], sides: usize) -> Mesh {
    let mut mesh = Mesh::default();
    let stride = sides as u32 + 1;
    let on_axis = |ring: &ProfilePoint| ring.point.x < 1e-5;
    for profile in profiles {
        let first = mesh.points.len() as u32;
        for (row, ring) in profile.iter().enumerate() {
            for side in 0..=sides {
                // The seam is at the back, so that the middle of a texture faces +z.
                let (sin, cos) = (TAU * (side % sides) as f32 / sides as f32 + PI).sin_cos();
                let revolve = |vector: Vec2| Vec3::new(vector.x * sin, vector.y, vector.x * cos);
                mesh.points.push(revolve(ring.point));
                mesh.normals.push(revolve(ring.normal));
                mesh.uvs.push(Vec2::new(side as f32 / sides as f32, 1.0 - row as f32 / (profile.len() - 1) as f32));
            }
        }
        for (row, pair) in profile.windows(2).enumerate() {
            for low in (0..sides as u32).map(|side| first + row as u32 * stride + side) {
                let high = low + stride;
                // A triangle with two corners on the axis would have no area.
                if !on_axis(&pair[0]) {
                    mesh.triangles.push([low, low + 1, high + 1]);
                }
                if !on_axis(&pair[1]) {
                    mesh.triangles.push([low, high + 1, high]);
                }
            }
        }
    }
    mesh.with_content_id()
}

fn cube() -> Mesh {
    let mut mesh = Mesh::default();
    let walls = [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z].map(|normal| (normal, Vec3::Y));
    for (normal, up) in walls.into_iter().chain([(Vec3::Y, Vec3::NEG_Z), (Vec3::NEG_Y, Vec3::Z)]) {
        let first = mesh.points.len() as u32;
        for (x, y) in [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)] {
            mesh.points.push(normal + up.cross(normal) * x + up * y);
            mesh.normals.push(normal);
            mesh.uvs.push(Vec2::new(1.0 + x, 1.0 - y) / 2.0);
        }
        mesh.triangles.extend([[first, first + 1, first + 2], [first, first + 2, first + 3]]);
    }
    mesh.with_content_id()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn closed_shapes_face_outward_and_have_their_volume() {
        let volumes =
            [(Primitive::Box, 8.0), (Primitive::Ball, 4.19), (Primitive::Cylinder, TAU), (Primitive::Cone, 2.09)];
        for (primitive, expected) in volumes {
            let mesh = primitive.mesh(72);
            let corners = mesh.triangles.iter().map(|corners| corners.map(|at| mesh.points[at as usize]));
            let volume: f32 = corners.map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum();
            assert!((volume - expected).abs() < 0.02, "{volume} is not {expected}");
        }
    }
}
