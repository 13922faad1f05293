//! An entity of many sprites, such as a chunk of a tile map, as a few meshes that are made once.

use super::bounds::Bounds;
use super::looks::{sprite_quad, to_xy_plane};
use crate::mesh::Mesh;
use crate::view::{Look, Shape};
use crate::window::render::cache::Cache;
use crate::window::render::image::Image;
use crate::window::render::meshes::Submesh;
use glam::{Vec2, Vec3Swizzles};
use std::sync::Arc;

/// Fewer looks are drawn one by one.
pub const FEWEST_LOOKS: usize = 16;
/// A script may replace an entity's looks in every tick, and each mosaic holds on to its own.
const SWEEP_INTERVAL: u32 = 16;
/// From the top left, clockwise, in the square from -1 to 1 with y down.
const CORNERS: [Vec2; 4] = [Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::ONE, Vec2::new(-1.0, 1.0)];

pub struct Mosaic {
    /// Holding them keeps their address from being used again, and makes an edit copy them.
    looks: Arc<[Look]>,
    /// In the entity's space. None if the looks are not all plain sprites at one z.
    pub bounds: Option<Bounds>,
    /// The entity's frame for which `submeshes` were made.
    frame: Option<u32>,
    submeshes: Vec<Submesh>,
}

/// By the address of their looks.
#[derive(Default)]
pub struct Mosaics(Cache<usize, Mosaic, SWEEP_INTERVAL>);

impl Mosaics {
    pub fn get(&mut self, looks: &Arc<[Look]>) -> &mut Mosaic {
        let make = || Mosaic { looks: looks.clone(), bounds: bounds(looks), frame: None, submeshes: Vec::new() };
        self.0.get_or_insert_with(looks.as_ptr().addr(), make)
    }

    pub fn end_draw(&mut self) {
        self.0.end_draw(|_| {});
    }
}

fn corners(look: &Look) -> Option<[Vec2; 4]> {
    let Shape::Box { size } = look.shape else { return None };
    let quad = sprite_quad(to_xy_plane(&look.local), size.xy());
    Some(CORNERS.map(|corner| quad.transform_point2(corner)))
}

fn bounds(looks: &[Look]) -> Option<Bounds> {
    let mut bounds = Bounds { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };
    for look in looks {
        let is_plain = look.sprite.is_some() && look.material.is_none() && !look.additive;
        if !is_plain || look.local.position.z != looks[0].local.position.z {
            return None;
        }
        for corner in corners(look)? {
            bounds = Bounds { min: bounds.min.min(corner), max: bounds.max.max(corner) };
        }
    }
    Some(bounds)
}

impl Mosaic {
    /// One for each run of looks with the same image. `frame` is the entity's.
    pub fn submeshes(&mut self, frame: u32) -> &[Submesh] {
        if self.frame != Some(frame) {
            self.frame = Some(frame);
            let image_key = |look: &Look| look.sprite.as_ref().map(Image::sprite_key);
            let runs = self.looks.chunk_by(|a, b| image_key(a) == image_key(b));
            self.submeshes = runs.map(|looks| submesh(looks, frame)).collect();
        }
        &self.submeshes
    }
}

fn submesh(looks: &[Look], frame: u32) -> Submesh {
    let mut mesh = Mesh::default();
    for look in looks {
        let Some((sprite, corners)) = look.sprite.as_ref().zip(corners(look)) else { continue };
        let uvs = Bounds::of_cell(sprite, frame).repeated(look.tiles);
        let first = mesh.points.len() as u32;
        mesh.points.extend(corners.map(|corner| corner.extend(0.0)));
        mesh.uvs.extend(CORNERS.map(|corner| Vec2::select(corner.cmplt(Vec2::ZERO), uvs.min, uvs.max)));
        mesh.colors.extend([look.color; 4]);
        mesh.triangles.extend([[first, first + 1, first + 2], [first, first + 2, first + 3]]);
    }
    let mut submesh = Submesh::without_outline(Arc::new(mesh.with_content_id()));
    submesh.image = looks[0].sprite.as_ref().map(Image::of_sprite);
    submesh
}
