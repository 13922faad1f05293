//! Instances in view, sorted into the calls that draw them.

use super::culling::{ShadowPlane, Viewpoint};
use super::shadow_map::SunView;
use crate::asset::model::{Binding, Blending};
use crate::color::Color;
use crate::mesh::Mesh;
use crate::transform::Transform;
use crate::view::{Appearance, Look, Material, Sprite};
use crate::window::render::image::Image;
use crate::window::render::meshes::{Skinning, Submesh};
use crate::window::render::transforms::transform_point;
use crate::window::render::{Frame, MAX_WINDOWS_COVERED};
use glam::{Vec3, Vec3Swizzles};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::sync::Arc;

/// Drawing near things first saves pixels, but in a larger group sorting costs more than that.
const MAX_SORTED: usize = 512;
/// In one frame. A script can show one large model any number of times.
const MAX_TRIANGLES: usize = 50_000_000;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Instance {
    rotation: [f32; 4],
    position: Vec3,
    scale: Vec3,
    color: Color,
    /// Three bytes are used: the glow, 1 if fog applies, and the flash. It is one integer because bytes that are
    /// written one by one would stall the copy of the whole instance that follows.
    surface: u32,
    /// The corner and the size of what it shows of its image, in texture coordinates.
    cell: [f32; 4],
    /// As in `Skinning`.
    first_bone: f32,
}

/// Instances that share a mesh and a texture, so that each subpass draws them in one call.
#[derive(Default)]
pub struct InstanceGroup {
    pub mesh: Arc<Mesh>,
    /// As in `Submesh`.
    pub is_posed: bool,
    pub bindings: Option<Arc<[Binding]>>,
    pub image: Option<Image>,
    pub material: Option<Arc<Material>>,
    /// Whether its instances show only a part of the image.
    pub is_sheet: bool,
    /// Whether any of its instances does.
    pub flashes: bool,
    pub blending: Blending,
    /// A negative scale has turned its triangles inside out.
    pub mirrored: bool,
    pub double_sided: bool,
    /// As `Submesh::is_closed`.
    pub closed: bool,
    pub opaque: Vec<Instance>,
    /// Light on the surface of opaque instances of another group.
    pub emission: Vec<Instance>,
    pub additive: Vec<Instance>,
    pub casters: Vec<Instance>,
    /// From the eye to the far side of its nearest opaque instance.
    sort_distance: f32,
}

pub struct Translucent {
    pub group: usize,
    pub instance: Instance,
    distance: f32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct GroupKey {
    mesh_id: u64,
    /// 0 for no image.
    image_key: u64,
    /// 0 for no material.
    material_id: u64,
    is_sheet: bool,
    /// The bits of the cutoff if it is masked, and otherwise 0.
    cutoff: u32,
    mirrored: bool,
    double_sided: bool,
}

/// It is quicker to make and to compare than a `GroupKey`, and decides that within one frame.
#[derive(Clone, Copy, PartialEq)]
struct Source {
    submesh_address: usize,
    /// A posed submesh may take the address of an earlier one.
    mesh_id: u64,
    look_address: usize,
    mirrored: bool,
}

#[derive(Clone, Copy)]
struct GroupLookup {
    source: Source,
    index: usize,
}

#[derive(Default)]
pub struct InstanceLists {
    pub viewpoint: Viewpoint,
    pub shadow_plane: Option<ShadowPlane>,
    pub sun_view: Option<SunView>,
    /// Those past `group_indices.len()` are empty, and kept for their memory.
    pub groups: Vec<InstanceGroup>,
    /// Indices into `groups`, nearest first.
    pub order: Vec<usize>,
    /// Farthest first.
    pub translucent: Vec<Translucent>,
    triangles: usize,
    /// What the instances cover, roughly, in square metres at a distance of one metre.
    area: f32,
    /// The window's, in the same unit.
    window_area: f32,
    group_indices: FxHashMap<GroupKey, usize>,
    /// Neighbouring entities tend to look alike, so this saves most lookups.
    last_lookup: Option<GroupLookup>,
}

impl InstanceLists {
    pub fn start(&mut self, frame: &Frame) {
        self.viewpoint = Viewpoint::new(frame);
        self.shadow_plane = ShadowPlane::new(frame);
        self.sun_view = SunView::new(frame, &self.viewpoint);
        self.triangles = 0;
        self.area = 0.0;
        self.window_area = frame.window.element_product() / self.viewpoint.pixels_per_metre.powi(2);
        self.last_lookup = None;
        self.groups.truncate(self.group_indices.len());
        self.group_indices.clear();
        self.translucent.clear();
        for group in &mut self.groups {
            group.opaque.clear();
            group.emission.clear();
            group.additive.clear();
            group.casters.clear();
        }
    }

    /// Whether there is more than a frame may have, so that the rest is left out.
    #[inline(always)]
    pub fn is_cut_short(&self) -> bool {
        self.triangles > MAX_TRIANGLES || self.area > MAX_WINDOWS_COVERED * self.window_area
    }

    #[inline(always)]
    pub fn add(
        &mut self,
        submesh: &Submesh,
        skinning: Option<&Skinning>,
        entity: &Appearance,
        look: &Look,
        transform: &Transform,
    ) {
        let center = transform_point(transform, skinning.map_or(submesh.center, |own| own.bounds.center));
        let half_size = skinning.map_or(submesh.half_size, |own| own.bounds.half_size) * transform.scale.abs();
        // A closure, since the centre is usually in view, and then this square root is not needed.
        let radius = || half_size.length();
        let offset = center - self.viewpoint.eye;
        let color = if entity.tint == Color::WHITE { look.color } else { look.color.tinted(entity.tint) };
        let alpha = color.alpha();

        let seen = alpha > 0 && (self.viewpoint.sees(offset, 0.0) || self.viewpoint.sees(offset, radius()));
        // A shadow is all or nothing, so what is mostly clear has none.
        let is_light = submesh.blending.is_light();
        let may_cast = look.casts_shadow && !look.additive && alpha >= 128 && !is_light;
        let casts = may_cast
            && if let Some(plane) = &self.shadow_plane {
                let top = || center.y + (transform.rotation.conjugate() * Vec3::Y).abs().dot(half_size);
                (center.y > plane.height || top() > plane.height)
                    && plane.shadow_is_in_view(&self.viewpoint, center, radius())
            } else {
                self.sun_view.as_ref().is_some_and(|sun| sun.sees(offset, radius()))
            };
        if !seen && !casts || self.is_cut_short() {
            return;
        }
        self.triangles += submesh.mesh.triangles.len();
        let mean_silhouette = 2.0 * half_size.dot(half_size.yzx());
        let weight = look.material.as_ref().map_or(1.0, |material| material.weight());
        self.area += (mean_silhouette / offset.length_squared()).min(self.window_area) * weight;

        let sprite = look.sprite.as_ref().filter(|_| !is_light);
        let instance = || Instance {
            rotation: transform.rotation.to_array(),
            position: transform.position,
            scale: transform.scale,
            color,
            surface: u32::from_ne_bytes([
                (look.glow.max(submesh.glow) * 255.0) as u8,
                look.fogged.into(),
                entity.flash,
                0,
            ]),
            cell: match sprite {
                None => [0.0, 0.0, 1.0, 1.0],
                Some(sprite) if sprite.is_whole_image() => [0.0, 0.0, look.tiles.x, look.tiles.y],
                Some(sprite) => {
                    let cell = sprite.cell(entity.frame);
                    let texel = sprite.image_size().recip();
                    bytemuck::cast([cell.corner * texel, cell.size * texel])
                }
            },
            first_bone: skinning.map_or(0.0, |own| own.first_bone as f32),
        };
        let mirrored = transform.scale.element_product() < 0.0;
        let index = self.group_of(submesh, look, sprite, mirrored);
        let group = &mut self.groups[index];
        group.flashes |= entity.flash > 0;
        if casts {
            group.casters.push(instance());
        }
        if !seen {
            return;
        }
        if submesh.blending == Blending::Emission && alpha == 255 && !look.additive {
            group.emission.push(instance());
        } else if look.additive || is_light {
            group.additive.push(instance());
        } else if alpha < 255 || submesh.blending == Blending::Translucent {
            self.translucent.push(Translucent { group: index, instance: instance(), distance: offset.length() });
        } else {
            if group.opaque.len() < MAX_SORTED {
                group.sort_distance = group.sort_distance.min(offset.length() + radius());
            }
            group.opaque.push(instance());
        }
    }

    #[inline(always)]
    fn group_of(&mut self, submesh: &Submesh, look: &Look, sprite: Option<&Sprite>, mirrored: bool) -> usize {
        let source = Source {
            submesh_address: std::ptr::from_ref(submesh).addr(),
            mesh_id: submesh.mesh.id,
            look_address: std::ptr::from_ref(look).addr(),
            mirrored,
        };
        match self.last_lookup {
            Some(last) if last.source == source => last.index,
            _ => {
                let index = self.look_up_group(submesh, look, sprite, mirrored);
                self.last_lookup = Some(GroupLookup { source, index });
                index
            }
        }
    }

    fn look_up_group(&mut self, submesh: &Submesh, look: &Look, sprite: Option<&Sprite>, mirrored: bool) -> usize {
        let image = sprite.map(Image::sprite_key).or_else(|| submesh.image.as_ref().map(Image::key));
        let key = GroupKey {
            mesh_id: submesh.mesh.id,
            image_key: image.unwrap_or(0),
            material_id: look.material.as_ref().map_or(0, |material| material.id),
            is_sheet: sprite.is_some_and(|sprite| !sprite.is_whole_image()),
            cutoff: if let Blending::Masked { cutoff } = submesh.blending { cutoff.to_bits() } else { 0 },
            mirrored,
            double_sided: submesh.double_sided,
        };
        match self.group_indices.get(&key) {
            Some(&index) => index,
            None => self.open_group(key, submesh, look, sprite),
        }
    }

    #[cold]
    fn open_group(&mut self, key: GroupKey, submesh: &Submesh, look: &Look, sprite: Option<&Sprite>) -> usize {
        let index = self.group_indices.len();
        self.group_indices.insert(key, index);
        if index == self.groups.len() {
            self.groups.push(InstanceGroup::default());
        }
        let group = &mut self.groups[index];
        group.mesh = submesh.mesh.clone();
        group.material = look.material.clone();
        group.is_posed = submesh.is_posed;
        group.bindings = submesh.bindings.clone();
        group.flashes = false;
        group.is_sheet = key.is_sheet;
        group.blending = submesh.blending;
        group.image = sprite.map(Image::of_sprite).or_else(|| submesh.image.clone());
        group.mirrored = key.mirrored;
        group.double_sided = key.double_sided;
        // Finding out is slow, and only shadows need to know.
        group.closed = self.shadow_plane.is_some() && look.casts_shadow && submesh.is_closed();
        group.sort_distance = f32::INFINITY;
        index
    }

    /// Distances are compared by their bits, which for positive floats are in the same order as their values.
    pub fn sort(&mut self) {
        let eye = self.viewpoint.eye;
        for group in self.groups.iter_mut().filter(|group| group.opaque.len() <= MAX_SORTED) {
            // Adding the size puts a ground, which is under everything, last.
            let sort_key =
                |instance: &Instance| instance.position.distance_squared(eye) + instance.scale.length_squared();
            group.opaque.sort_unstable_by_key(|instance| sort_key(instance).to_bits());
        }
        self.order.clear();
        self.order.extend(0..self.group_indices.len());
        self.order.sort_unstable_by_key(|&index| self.groups[index].sort_distance.to_bits());
        self.translucent.sort_by_key(|item| Reverse(item.distance.to_bits()));
    }
}
