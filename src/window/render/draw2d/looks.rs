//! A 2D world's entities and particles.

use super::bounds::Bounds;
use super::commands::box_is_in_view;
use super::contour::Contour;
use super::kept::{PlacedMesh, Placement, SMALLEST_KEPT};
use super::mosaic::{FEWEST_LOOKS, Mosaics};
use super::triangles::{Paint, Style, TRANSPARENT, Triangles, Vertex, premultiplied, snapped};
use crate::color::Color;
use crate::transform::Transform;
use crate::view::{Appearance, Look, Shape, VisibleEntity};
use crate::window::render::Frame;
use crate::window::render::meshes::{Submesh, SubmeshCache};
use crate::window::render::particles::DrawnParticle;
use crate::window::render::transforms::{compose, interpolate};
use glam::{Affine2, Vec2, Vec3, Vec3Swizzles};
use std::sync::Arc;

/// In pixels. A smaller particle would flicker, so it grows dimmer instead.
const MIN_PARTICLE_RADIUS: f32 = 1.3;

pub fn add_entities(
    out: &mut Triangles,
    contour: &mut Contour,
    submeshes: &mut SubmeshCache,
    mosaics: &mut Mosaics,
    frame: &Frame,
) {
    let to_pixels = frame.world_to_pixels();
    let blend = frame.list.blend(frame.alpha);
    let antialias_meshes = frame.options.quality.antialiases_meshes() && !frame.options.snaps;
    for VisibleEntity { appearance: entity, before, now } in frame.list.entities.visible() {
        let Some(looks) = &entity.looks else { continue };
        let entity_to_world = interpolate(&before, &now, blend);
        out.style.flash = entity.flash;
        if looks.len() >= FEWEST_LOOKS && add_mosaic(out, mosaics, entity, looks, &entity_to_world, to_pixels) {
            continue;
        }
        for look in looks.iter() {
            let look_to_world = compose(&entity_to_world, &look.local);
            let color = if entity.tint == Color::WHITE { look.color } else { look.color.tinted(entity.tint) };
            out.set_material(look.material.as_ref());
            out.z = look_to_world.position.z;
            let transform = to_pixels * to_xy_plane(&look_to_world);
            // A plain sprite is by far the most common look, and needs no contour.
            if let Shape::Box { size } = &look.shape
                && let Some(sprite) = &look.sprite
            {
                let uvs = out.set_sprite(sprite, entity.frame).repeated(look.tiles);
                out.textured_quad(sprite_quad(transform, size.xy()), uvs, premultiplied(color, look.additive));
            } else {
                let from_behind = (look_to_world.rotation * Vec3::Z).z * look_to_world.scale.z < 0.0;
                PlacedLook { entity, look, transform, color, antialias_meshes, from_behind }
                    .snapped_if(out.snaps)
                    .add(out, contour, submeshes);
            }
        }
    }
    out.style = Style::default();
    mosaics.end_draw();
}

/// Returns false, and adds nothing, if the looks have to be drawn one by one.
fn add_mosaic(
    out: &mut Triangles,
    mosaics: &mut Mosaics,
    entity: &Appearance,
    looks: &Arc<[Look]>,
    entity_to_world: &Transform,
    to_pixels: Affine2,
) -> bool {
    let Transform { position, rotation, scale } = *entity_to_world;
    // Otherwise it would not move its looks as one flat picture.
    if rotation.x != 0.0 || rotation.y != 0.0 || scale.x != scale.y {
        return false;
    }
    let mosaic = mosaics.get(looks);
    let Some(bounds) = mosaic.bounds else { return false };
    let transform = to_pixels * to_xy_plane(entity_to_world);
    if box_is_in_view(out, transform * Affine2::from_translation(bounds.min.midpoint(bounds.max)), bounds.size() / 2.0)
    {
        out.set_material(None);
        out.z = position.z + looks[0].local.position.z * scale.z;
        let look = &Look { sprite: None, ..looks[0].clone() };
        let placed =
            PlacedLook { entity, look, transform, color: entity.tint, antialias_meshes: false, from_behind: false };
        let placed = placed.snapped_if(out.snaps);
        for submesh in mosaic.submeshes(entity.frame) {
            placed.add_submesh(out, submesh);
        }
    }
    true
}

/// From the square from -1 to 1, with y down, to a sprite of this size.
#[inline]
pub fn sprite_quad(transform: Affine2, size: Vec2) -> Affine2 {
    let right = transform.matrix2.x_axis * (size.x / 2.0);
    let down = transform.matrix2.y_axis * (size.y / -2.0);
    Affine2::from_cols(right, down, transform.translation)
}

/// What is left of a transform in the xy plane.
#[inline]
pub fn to_xy_plane(transform: &Transform) -> Affine2 {
    let [x, y, z, w] = transform.rotation.to_array();
    let right = Vec2::new(1.0 - 2.0 * (y * y + z * z), 2.0 * (x * y + w * z));
    let up = Vec2::new(2.0 * (x * y - w * z), 1.0 - 2.0 * (x * x + z * z));
    Affine2::from_cols(right * transform.scale.x, up * transform.scale.y, transform.position.xy())
}

struct PlacedLook<'a> {
    entity: &'a Appearance,
    look: &'a Look,
    /// From the look's own space to pixels.
    transform: Affine2,
    color: Color,
    antialias_meshes: bool,
    /// Whether it has been turned around, so that its own -z faces the viewer.
    from_behind: bool,
}

impl PlacedLook<'_> {
    fn snapped_if(mut self, snaps: bool) -> Self {
        if snaps {
            self.transform.translation = snapped(self.transform.translation);
        }
        self
    }

    fn add(&self, out: &mut Triangles, contour: &mut Contour, submeshes: &mut SubmeshCache) {
        let (half_size, radius) = match &self.look.shape {
            Shape::Box { size } => (size.xy() / 2.0, 0.0),
            Shape::Ball { radius } => (Vec2::splat(*radius), *radius),
            Shape::Capsule { radius, length } => (Vec2::new(*radius, length / 2.0 + radius), *radius),
            Shape::Cylinder { radius, length } | Shape::Cone { radius, length } => {
                (Vec2::new(*radius, length / 2.0), 0.0)
            }
            Shape::Mesh(mesh) => return self.add_submesh(out, submeshes.of_mesh(mesh)),
            Shape::Light(_) => return,
            Shape::Model(asset) => {
                let pose = self.look.pose.as_ref();
                let posed = pose.and_then(|pose| submeshes.of_flat_posed_model(asset, pose, self.from_behind));
                for submesh in posed.as_deref().unwrap_or_else(|| submeshes.of_flat_model(asset, self.from_behind)) {
                    self.add_submesh(out, submesh);
                }
                return;
            }
        };
        if !box_is_in_view(out, self.transform, half_size) {
            return;
        }
        if let Shape::Cone { .. } = self.look.shape {
            let corners = [Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::Y];
            contour.set_polygon(corners.into_iter().map(|corner| self.transform.transform_point2(corner * half_size)));
        } else {
            contour.set_box(self.transform, half_size, radius);
        }
        let color = premultiplied(self.color, self.look.additive);
        let cell = match &self.look.sprite {
            Some(sprite) => Some(out.set_sprite(sprite, self.entity.frame).repeated(self.look.tiles)),
            None => {
                out.set_paint(Paint::Color);
                // A shader may want texture coordinates even with no image.
                self.look.material.as_ref().map(|_| Bounds::WHOLE_TEXTURE)
            }
        };
        if let Some(cell) = cell {
            let to_local = self.transform.inverse();
            let uv = |position| planar_uv(cell, to_local.transform_point2(position) / half_size);
            contour.fill(out, |position| Vertex { position, uv: uv(position), color });
        } else {
            contour.fill(out, |position| Vertex::untextured(position, color));
        }
    }

    fn add_submesh(&self, out: &mut Triangles, submesh: &Submesh) {
        let mesh = &submesh.mesh;
        let center = submesh.center.xy();
        let half_size = submesh.half_size.xy();
        if !box_is_in_view(out, self.transform * Affine2::from_translation(center), half_size) {
            return;
        }
        let is_light = submesh.blending.is_light();
        let mut cell = Bounds::WHOLE_TEXTURE;
        if let Some(sprite) = self.look.sprite.as_ref().filter(|_| !is_light) {
            cell = out.set_sprite(sprite, self.entity.frame).repeated(self.look.tiles);
        } else if let Some(image) = &submesh.image {
            out.set_image(image);
        } else {
            out.set_paint(Paint::Color);
        }
        let additive = self.look.additive || is_light;
        if mesh.points.len() >= SMALLEST_KEPT
            && let Some(kept) = submesh.kept()
        {
            let uniforms = Placement::new(self.transform, cell, self.color, additive);
            let placed = PlacedMesh { mesh: kept.clone(), has_fringe: self.antialias_meshes, uniforms };
            if out.try_place(placed, kept.area * self.transform.matrix2.determinant().abs()) {
                return;
            }
        }
        let first = out.next_index();
        out.vertices.extend(mesh.points.iter().enumerate().map(|(index, point)| {
            let uv = cell.min + cell.size() * submesh.flat_uv(index);
            let color = mesh.colors.get(index).map_or(self.color, |own| own.tinted(self.color));
            Vertex { position: self.transform.transform_point2(point.xy()), uv, color: premultiplied(color, additive) }
        }));
        let window = out.window;
        let vertices = &out.vertices[first as usize..];
        for corners in mesh.valid_triangles() {
            let [a, b, c] = corners.map(|corner| outcode(vertices[corner as usize].position, window));
            if a & b & c == 0 {
                out.indices.extend_from_slice(&corners.map(|corner| first + corner));
            }
        }
        if self.antialias_meshes {
            self.add_fringe(out, submesh, first);
        }
    }

    /// Fades a submesh's outline over one pixel. Its vertices begin at `first`.
    fn add_fringe(&self, out: &mut Triangles, submesh: &Submesh, first: u32) {
        let handedness = self.transform.matrix2.determinant().signum();
        for edge in submesh.outline_edges() {
            let [from, to] = edge.map(|end| out.vertices[(first + end) as usize]);
            if outcode(from.position, out.window) & outcode(to.position, out.window) != 0 {
                continue;
            }
            let outward = (from.position - to.position).normalize_or_zero().perp() * handedness;
            let faded = |vertex: Vertex| Vertex { position: vertex.position + outward, color: TRANSPARENT, ..vertex };
            out.quad([from, to, faded(to), faded(from)]);
        }
    }
}

/// A bit for each side of the window that a point is more than a pixel beyond. If the corners of a shape share a
/// bit, none of it is in view.
#[inline]
fn outcode(point: Vec2, window: Vec2) -> u32 {
    let left_and_top = point.cmplt(Vec2::NEG_ONE).bitmask();
    let right_and_bottom = point.cmpgt(window + 1.0).bitmask();
    left_and_top | (right_and_bottom << 2)
}

/// The texture coordinates of a point, when `cell` is stretched over the square from -1 to 1, with y up.
fn planar_uv(cell: Bounds, point: Vec2) -> Vec2 {
    cell.min + cell.size() * Vec2::new(1.0 + point.x, 1.0 - point.y) / 2.0
}

pub fn add_particle(out: &mut Triangles, to_pixels: Affine2, particle: &DrawnParticle) {
    let true_radius = particle.radius * to_pixels.matrix2.y_axis.length();
    let radius = true_radius.max(MIN_PARTICLE_RADIUS);
    let streak = to_pixels.transform_vector2(particle.streak.xy());
    let center = to_pixels.transform_point2(particle.center.xy());
    let color = Color::from_floats((particle.color * (true_radius / radius)).into());
    // An image's top leads the way.
    let along = streak.normalize_or(Vec2::NEG_Y) * radius;
    let transform = Affine2::from_cols(along.perp(), -along - streak / 2.0, center);
    out.z = particle.z_order;
    if let Some(sprite) = particle.sprite {
        let uvs = out.set_sprite(sprite, particle.frame);
        out.textured_quad(transform, uvs, color);
    } else {
        out.set_paint(Paint::Particle);
        // The shader takes these texture coordinates for the offset from the centre.
        out.textured_quad(transform, Bounds { min: Vec2::NEG_ONE, max: Vec2::ONE }, color);
    }
}
