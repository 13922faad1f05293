//! A 2D world's entities and particles.

use super::commands::shows_box;
use super::contour::Contour;
use super::triangles::{CLEAR, Paint, Triangles, Vertex, premultiplied};
use crate::view::{Appearance, Color, Look, Shape, Transform};
use crate::window::render::Frame;
use crate::window::render::meshes::{Submesh, SubmeshCache, valid_triangles};
use crate::window::render::particles::DrawnParticle;
use crate::window::render::pose::{placed_in, pose};
use glam::{Affine2, Vec2, Vec3Swizzles};

/// In pixels. A smaller particle would flicker, so it grows dimmer instead.
const MIN_PARTICLE_RADIUS: f32 = 1.3;

pub fn add_entities(out: &mut Triangles, contour: &mut Contour, submeshes: &mut SubmeshCache, frame: &Frame) {
    let (to_pixels, blend) = (frame.world_to_pixels(), frame.list.blend(frame.alpha));
    let antialias_meshes = frame.options.quality.antialiases_meshes();
    for (entity, (before, now)) in frame.list.entities.visible() {
        let Some(looks) = &entity.looks else { continue };
        let place = pose(&before, &now, blend);
        for look in looks.iter() {
            let place = placed_in(&place, &look.local);
            let color = if entity.tint == Color::WHITE { look.color } else { look.color.tinted(entity.tint) };
            out.z = place.position.z;
            let place = to_pixels * flattened(&place);
            if let (Shape::Box { size }, Some(sprite)) = (&look.shape, &look.sprite) {
                let uvs = out.paint_sprite(sprite, entity.frame);
                let (right, down) = (place.matrix2.x_axis * (size.x / 2.0), place.matrix2.y_axis * (size.y / -2.0));
                out.picture(
                    Affine2::from_cols(right, down, place.translation),
                    uvs,
                    premultiplied(color, look.additive),
                );
            } else {
                PlacedLook { entity, look, place, color, antialias_meshes }.add(out, contour, submeshes);
            }
        }
    }
}

/// What is left of a transform in the xy plane.
#[inline]
fn flattened(place: &Transform) -> Affine2 {
    let [x, y, z, w] = place.rotation.to_array();
    let right = Vec2::new(1.0 - 2.0 * (y * y + z * z), 2.0 * (x * y + w * z));
    let up = Vec2::new(2.0 * (x * y - w * z), 1.0 - 2.0 * (x * x + z * z));
    Affine2::from_cols(right * place.scale.x, up * place.scale.y, place.position.xy())
}

struct PlacedLook<'a> {
    entity: &'a Appearance,
    look: &'a Look,
    /// To pixels.
    place: Affine2,
    color: Color,
    antialias_meshes: bool,
}

impl PlacedLook<'_> {
    fn add(&self, out: &mut Triangles, contour: &mut Contour, submeshes: &mut SubmeshCache) {
        let (half_size, radius) = match &self.look.shape {
            Shape::Box { size } => (size.xy() / 2.0, 0.0),
            Shape::Ball { radius } => (Vec2::splat(*radius), *radius),
            Shape::Capsule { radius, length } => (Vec2::new(*radius, length / 2.0 + radius), *radius),
            Shape::Cylinder { radius, length } | Shape::Cone { radius, length } => {
                (Vec2::new(*radius, length / 2.0), 0.0)
            }
            Shape::Mesh(mesh) => return self.add_submesh(out, submeshes.of_mesh(mesh)),
            Shape::Model(asset) => {
                return submeshes.of_model(asset).iter().for_each(|submesh| self.add_submesh(out, submesh));
            }
        };
        if !shows_box(out, self.place, half_size) {
            return;
        }
        if let Shape::Cone { .. } = self.look.shape {
            let corners = [Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::Y];
            contour.set_polygon(corners.into_iter().map(|corner| self.place.transform_point2(corner * half_size)));
        } else {
            contour.set_box(self.place, half_size, radius);
        }
        let color = premultiplied(self.color, self.look.additive);
        if let Some(sprite) = &self.look.sprite {
            let (cell, to_local) = (out.paint_sprite(sprite, self.entity.frame), self.place.inverse());
            let uv = |position| stretched_over(cell, to_local.transform_point2(position) / half_size);
            contour.fill(out, |position| Vertex { position, uv: uv(position), color });
        } else {
            out.paint(Paint::Color);
            contour.fill(out, |position| Vertex::plain(position, color));
        }
    }

    fn add_submesh(&self, out: &mut Triangles, submesh: &Submesh) {
        let (mesh, center, half_size) = (&submesh.mesh, submesh.center.xy(), submesh.half_size.xy());
        if !shows_box(out, self.place * Affine2::from_translation(center), half_size) {
            return;
        }
        let mut cell = [Vec2::ZERO, Vec2::ONE];
        match (&self.look.sprite, &submesh.image) {
            (Some(sprite), _) => cell = out.paint_sprite(sprite, self.entity.frame),
            (None, Some(image)) => out.paint_image(image),
            (None, None) => _ = out.paint(Paint::Color),
        }
        let first = out.next_index();
        out.vertices.extend(mesh.points.iter().enumerate().map(|(at, point)| Vertex {
            position: self.place.transform_point2(point.xy()),
            uv: match mesh.uvs.get(at) {
                Some(uv) => cell[0] + (cell[1] - cell[0]) * uv,
                None => stretched_over(cell, (point.xy() - center) / half_size),
            },
            color: premultiplied(
                mesh.colors.get(at).map_or(self.color, |own| own.tinted(self.color)),
                self.look.additive,
            ),
        }));
        let Triangles { vertices, indices, window, .. } = out;
        let (vertices, limit) = (&vertices[first as usize..], *window + 1.0);
        // A bit for each side of the window that a point lies beyond.
        let beyond = |at: Vec2| at.cmplt(Vec2::NEG_ONE).bitmask() | at.cmpgt(limit).bitmask() << 2;
        let may_show = |&[a, b, c]: &[u32; 3]| {
            [a, b, c].iter().fold(!0, |sides, &at| sides & beyond(vertices[at as usize].position)) == 0
        };
        for corners in valid_triangles(mesh).filter(may_show) {
            indices.extend_from_slice(&corners.map(|corner| first + corner));
        }
        if !self.antialias_meshes {
            return;
        }

        let handedness = self.place.matrix2.determinant().signum();
        for edge in submesh.outline_edges() {
            let [from, to] = edge.map(|at| out.vertices[(first + at) as usize]);
            if beyond(from.position) & beyond(to.position) != 0 {
                continue;
            }
            let outward = (from.position - to.position).normalize_or_zero().perp() * handedness;
            let faded = |vertex: Vertex| Vertex { position: vertex.position + outward, color: CLEAR, ..vertex };
            out.quad([from, to, faded(to), faded(from)]);
        }
    }
}

/// The texture coordinates of a point in the square from -1 to 1, with y up.
fn stretched_over([low, high]: [Vec2; 2], point: Vec2) -> Vec2 {
    low + (high - low) * Vec2::new(1.0 + point.x, 1.0 - point.y) / 2.0
}

pub fn add_particle(out: &mut Triangles, to_pixels: Affine2, particle: &DrawnParticle) {
    let exact = particle.radius * to_pixels.matrix2.y_axis.length();
    let radius = exact.max(MIN_PARTICLE_RADIUS);
    let streak = to_pixels.transform_vector2(particle.streak.xy());
    let along = streak.normalize_or(Vec2::X) * radius;
    let place =
        Affine2::from_cols(along + streak / 2.0, along.perp(), to_pixels.transform_point2(particle.center.xy()));
    out.z = particle.layer;
    out.paint(Paint::Particle);
    out.picture(place, [Vec2::NEG_ONE, Vec2::ONE], Color::from_floats((particle.color * (exact / radius)).into()));
}
