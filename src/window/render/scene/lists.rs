//! Instances in view, sorted into the calls that draw them.

use super::culling::{ShadowPlane, Viewpoint};
use crate::view::{Appearance, Color, Look, Mesh, Transform};
use crate::window::render::Frame;
use crate::window::render::meshes::{Image, Submesh, cell};
use crate::window::render::pose::point_in;
use glam::Vec3;
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// Drawing near things first saves pixels, but in a larger group sorting costs more than that.
const MAX_SORTED: usize = 512;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Instance {
    rotation: [f32; 4],
    position: Vec3,
    scale: Vec3,
    color: Color,
    /// Four bytes: glow from 0 to 255, and 1 for fog. Written one by one, they would stall the copy that follows.
    surface: u32,
    /// Column, row, columns and rows.
    cell: [u16; 4],
}

/// Instances that one call can draw, for each pass.
#[derive(Default)]
pub struct InstanceGroup {
    pub mesh: Arc<Mesh>,
    pub image: Option<Image>,
    /// A negative scale has turned its triangles inside out.
    pub mirrored: bool,
    pub double_sided: bool,
    /// As `Submesh::is_closed`.
    pub closed: bool,
    pub opaque: Vec<Instance>,
    pub additive: Vec<Instance>,
    pub casters: Vec<Instance>,
    /// How far from the eye its nearest instance ends.
    reach: f32,
}

pub struct Translucent {
    pub group: usize,
    pub instance: Instance,
    distance: f32,
}

/// A mesh's id, an image's key, and whether it is mirrored and double-sided.
type GroupKey = (u64, u64, bool, bool);

#[derive(Default)]
pub struct InstanceLists {
    pub viewpoint: Viewpoint,
    pub shadow_plane: Option<ShadowPlane>,
    /// Those past `places.len()` are empty, and kept for their memory.
    pub groups: Vec<InstanceGroup>,
    /// Places in `groups`, nearest first.
    pub order: Vec<usize>,
    /// Farthest first.
    pub translucent: Vec<Translucent>,
    places: FxHashMap<GroupKey, usize>,
    /// Neighbouring entities tend to look alike.
    last: Option<(GroupKey, usize)>,
}

impl InstanceLists {
    pub fn start(&mut self, frame: &Frame) {
        (self.viewpoint, self.shadow_plane, self.last) = (Viewpoint::new(frame), ShadowPlane::new(frame), None);
        self.groups.truncate(self.places.len());
        self.places.clear();
        self.translucent.clear();
        for group in &mut self.groups {
            [&mut group.opaque, &mut group.additive, &mut group.casters].into_iter().for_each(Vec::clear);
        }
    }

    #[inline(always)]
    pub fn add(&mut self, submesh: &Submesh, entity: &Appearance, look: &Look, place: &Transform) {
        let center = point_in(place, submesh.center);
        let half_size = submesh.half_size * place.scale.abs();
        // Mostly the centre is in view, and this root is never needed.
        let radius = || half_size.length();
        let offset = center - self.viewpoint.eye;
        let color = if entity.tint == Color::WHITE { look.color } else { look.color.tinted(entity.tint) };
        let alpha = color.0[3];

        let seen = alpha > 0 && (self.viewpoint.sees(offset, 0.0) || self.viewpoint.sees(offset, radius()));
        // A shadow is all or nothing, so what is mostly clear has none.
        let may_cast = look.casts_shadow && !look.additive && alpha >= 128;
        let casts = self.shadow_plane.as_ref().filter(|_| may_cast).is_some_and(|plane| {
            let top = || center.y + (place.rotation.conjugate() * Vec3::Y).abs().dot(half_size);
            (center.y > plane.height || top() > plane.height) && plane.shows(&self.viewpoint, center, radius())
        });
        if !seen && !casts {
            return;
        }

        let instance = || Instance {
            rotation: place.rotation.to_array(),
            position: place.position,
            scale: place.scale,
            color,
            surface: u32::from_ne_bytes([(look.glow.max(submesh.glow) * 255.0) as u8, look.fogged.into(), 0, 0]),
            cell: look.sprite.as_ref().map_or([0, 0, 1, 1], |sprite| {
                let (at, grid) = cell(sprite, entity.frame);
                [at.x as u16, at.y as u16, grid.x as u16, grid.y as u16]
            }),
        };
        let mirrored = place.scale.element_product() < 0.0;
        let index = self.group_of(submesh, look, mirrored);
        let group = &mut self.groups[index];
        if casts {
            group.casters.push(instance());
        }
        if !seen {
            return;
        }
        if look.additive {
            group.additive.push(instance());
        } else if alpha < 255 || submesh.translucent {
            self.translucent.push(Translucent { group: index, instance: instance(), distance: offset.length() });
        } else {
            if group.opaque.len() < MAX_SORTED {
                group.reach = group.reach.min(offset.length() + radius());
            }
            group.opaque.push(instance());
        }
    }

    #[inline(always)]
    fn group_of(&mut self, submesh: &Submesh, look: &Look, mirrored: bool) -> usize {
        let image = look.sprite.as_ref().map(Image::sprite_key).or_else(|| submesh.image.as_ref().map(Image::key));
        let key = (submesh.mesh.id, image.unwrap_or(0), mirrored, submesh.double_sided);
        let index = match self.last {
            Some((last, index)) if last == key => return index,
            _ => self.places.get(&key).copied().unwrap_or_else(|| self.open_group(key, submesh, look)),
        };
        self.last = Some((key, index));
        index
    }

    #[cold]
    fn open_group(&mut self, key: GroupKey, submesh: &Submesh, look: &Look) -> usize {
        let index = self.places.len();
        self.places.insert(key, index);
        if index == self.groups.len() {
            self.groups.push(InstanceGroup::default());
        }
        let group = &mut self.groups[index];
        group.mesh = submesh.mesh.clone();
        group.image = look.sprite.as_ref().map(Image::of_sprite).or_else(|| submesh.image.clone());
        (_, _, group.mirrored, group.double_sided) = key;
        (group.closed, group.reach) =
            (self.shadow_plane.is_some() && look.casts_shadow && submesh.is_closed(), f32::INFINITY);
        index
    }

    pub fn sort(&mut self) {
        let eye = self.viewpoint.eye;
        for group in self.groups.iter_mut().filter(|group| group.opaque.len() <= MAX_SORTED) {
            // Adding the size puts a ground, which is under everything, last.
            let reach = |instance: &Instance| instance.position.distance_squared(eye) + instance.scale.length_squared();
            group.opaque.sort_unstable_by_key(|instance| reach(instance).to_bits());
        }
        self.order.clear();
        self.order.extend(0..self.places.len());
        self.order.sort_unstable_by_key(|&index| self.groups[index].reach.to_bits());
        self.translucent.sort_by_key(|item| !item.distance.to_bits());
    }
}
