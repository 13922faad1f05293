//! Turns a 3D world's entities into lists of instances, with no OpenGL.

use super::billboards::{Billboard, collect_particles, collect_stars};
use super::culling::{ShadowPlane, Viewpoint};
use crate::view::{Color, Look, Mesh, Placed, Shape, Transform};
use crate::window::render::frame::{Frame, pose};
use crate::window::render::meshes::{Image, Piece, Pieces, cell};
use crate::window::render::primitives::{Primitive, SIDES};
use glam::{Quat, Vec3, Vec3A};
use rustc_hash::FxHashMap;
use std::cell::OnceCell;
use std::sync::Arc;

/// The radii in pixels at which a round shape gets its next level of detail.
const DETAIL_RADII: [f32; SIDES.len() - 1] = [6.0, 26.0, 70.0];
/// Drawing near things first saves pixels, but in a larger group sorting costs more than that.
const MAX_SORTED: usize = 512;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Instance {
    rotation: [f32; 4],
    position: Vec3,
    scale: Vec3,
    color: Color,
    /// Glow from 0 to 255, and 1 for fog.
    surface: [u8; 4],
    /// Column, row, columns and rows.
    cell: [u16; 4],
}

/// Instances that one call can draw, for each pass.
#[derive(Default)]
pub struct Group {
    pub mesh: Arc<Mesh>,
    pub image: Option<Image>,
    /// A negative scale has turned its triangles inside out.
    pub mirrored: bool,
    pub double_sided: bool,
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

/// Reuse one from frame to frame: it keeps its memory and the models that it has decoded.
#[derive(Default)]
pub struct SceneBatch {
    primitives: [[OnceCell<Piece>; SIDES.len()]; Primitive::ALL.len()],
    pieces: Pieces,
    pub(super) lists: Lists,
    pub(super) stars: Vec<Billboard>,
    pub(super) particles: Vec<Billboard>,
}

impl SceneBatch {
    pub fn build(&mut self, frame: &Frame) {
        self.lists.start(frame);
        let blend = frame.list.blend(frame.alpha);
        for entity in frame.list.entities.iter().filter(|entity| entity.visible) {
            let Some(looks) = &entity.looks else { continue };
            let place = pose(entity, blend);
            for look in looks.iter() {
                let place = if look.local == Transform::IDENTITY { place } else { place.then(&look.local) };
                self.add_look(entity, look, &place);
            }
        }
        self.lists.sort();
        collect_stars(&mut self.stars, frame, &self.lists.viewpoint);
        collect_particles(&mut self.particles, frame, &self.lists.viewpoint);
        self.pieces.age();
    }

    /// How many instances are in view, not counting their shadows.
    pub fn instance_count(&self) -> usize {
        let grouped: usize = self.lists.groups.iter().map(|group| group.opaque.len() + group.additive.len()).sum();
        grouped + self.lists.translucent.len()
    }

    #[inline(always)]
    fn add_look(&mut self, entity: &Placed, look: &Look, place: &Transform) {
        let round = |radius: f32, length: f32| Vec3::new(radius, length / 2.0, radius);
        let (primitive, half_size) = match &look.shape {
            Shape::Box { size } => (Primitive::Box, size / 2.0),
            Shape::Ball { radius } => (Primitive::Ball, Vec3::splat(*radius)),
            Shape::Cylinder { radius, length } => (Primitive::Cylinder, round(*radius, *length)),
            Shape::Cone { radius, length } => (Primitive::Cone, round(*radius, *length)),
            Shape::Capsule { radius, length } => (Primitive::Tube, round(*radius, *length)),
            Shape::Mesh(mesh) => return self.lists.add(self.pieces.of_mesh(mesh), entity, look, place),
            Shape::Model(asset) => {
                return self.pieces.of_model(asset).iter().for_each(|piece| self.lists.add(piece, entity, look, place));
            }
        };
        let sized = Transform { scale: place.scale * half_size, ..*place };
        let detail = match primitive {
            Primitive::Box => 0,
            Primitive::Ball => self.detail(place.position, sized.scale.abs().max_element()),
            _ => self.detail(place.position, sized.scale.x.abs().max(sized.scale.z.abs())),
        };
        let piece = |primitive: Primitive| {
            let make = || Piece::closed(Arc::new(primitive.mesh(SIDES[detail])));
            self.primitives[primitive as usize][detail].get_or_init(make)
        };
        self.lists.add(piece(primitive), entity, look, &sized);
        if let Shape::Capsule { radius, length } = look.shape {
            for (end, turn) in [(0.5, Quat::IDENTITY), (-0.5, Quat::from_xyzw(1.0, 0.0, 0.0, 0.0))] {
                let cap = Transform { position: Vec3::Y * length * end, rotation: turn, scale: Vec3::splat(radius) };
                self.lists.add(piece(Primitive::Dome), entity, look, &place.then(&cap));
            }
        }
    }

    fn detail(&self, position: Vec3, radius: f32) -> usize {
        let viewpoint = &self.lists.viewpoint;
        let pixels = radius * viewpoint.pixels_per_metre / viewpoint.eye.distance(position.into());
        DETAIL_RADII.iter().filter(|&&threshold| pixels > threshold).count()
    }
}

/// A mesh's id, an image's key, and whether it is mirrored and double-sided.
type GroupKey = (u64, u64, [bool; 2]);

#[derive(Default)]
pub struct Lists {
    pub viewpoint: Viewpoint,
    pub shadow_plane: Option<ShadowPlane>,
    /// Those past `places.len()` are empty, and kept for their memory.
    pub groups: Vec<Group>,
    /// Places in `groups`, nearest first.
    pub order: Vec<usize>,
    /// Farthest first.
    pub translucent: Vec<Translucent>,
    places: FxHashMap<GroupKey, usize>,
    /// Neighbouring entities tend to look alike.
    last: Option<(GroupKey, usize)>,
}

impl Lists {
    fn start(&mut self, frame: &Frame) {
        (self.viewpoint, self.shadow_plane, self.last) = (Viewpoint::new(frame), ShadowPlane::new(frame), None);
        self.groups.truncate(self.places.len());
        self.places.clear();
        self.translucent.clear();
        for group in &mut self.groups {
            [&mut group.opaque, &mut group.additive, &mut group.casters].into_iter().for_each(Vec::clear);
        }
    }

    #[inline(always)]
    fn add(&mut self, piece: &Piece, entity: &Placed, look: &Look, place: &Transform) {
        let scale = Vec3A::from(place.scale);
        let mut center = Vec3A::from(place.position);
        if piece.center != Vec3A::ZERO {
            center += place.rotation * (piece.center * scale);
        }
        let half_size = piece.half_size * scale.abs();
        let radius = half_size.length();
        let offset = center - self.viewpoint.eye;
        let color = if entity.tint == Color::WHITE { look.color } else { look.color.tinted(entity.tint) };
        let alpha = color.0[3];

        let seen = alpha > 0 && self.viewpoint.sees(offset, radius);
        // A shadow is all or nothing, so what is mostly clear has none.
        let may_cast = look.casts_shadow && !look.additive && alpha >= 128;
        let casts = self.shadow_plane.as_ref().filter(|_| may_cast).is_some_and(|plane| {
            let top = || center.y + (place.rotation.conjugate() * Vec3A::Y).abs().dot(half_size);
            (center.y > plane.height || top() > plane.height) && plane.shows(&self.viewpoint, center, radius)
        });
        if !seen && !casts {
            return;
        }

        let instance = Instance {
            rotation: place.rotation.to_array(),
            position: place.position,
            scale: place.scale,
            color,
            surface: [(look.glow.max(piece.glow) * 255.0) as u8, look.fogged.into(), 0, 0],
            cell: look.sprite.as_ref().map_or([0, 0, 1, 1], |sprite| {
                let (at, grid) = cell(sprite, entity.frame);
                [at.x as u16, at.y as u16, grid.x as u16, grid.y as u16]
            }),
        };
        let index = self.group_of(piece, look, place.scale.element_product() < 0.0);
        let group = &mut self.groups[index];
        if casts {
            group.casters.push(instance);
        }
        if !seen {
            return;
        }
        if look.additive {
            group.additive.push(instance);
        } else if alpha < 255 || piece.translucent {
            self.translucent.push(Translucent { group: index, instance, distance: offset.length() });
        } else {
            if group.opaque.len() < MAX_SORTED {
                group.reach = group.reach.min(offset.length() + radius);
            }
            group.opaque.push(instance);
        }
    }

    #[inline(always)]
    fn group_of(&mut self, piece: &Piece, look: &Look, mirrored: bool) -> usize {
        let image = look.sprite.as_ref().map(Image::sprite_key).or_else(|| piece.image.as_ref().map(Image::key));
        let key = (piece.mesh.id, image.unwrap_or(0), [mirrored, piece.double_sided]);
        let index = match self.last {
            Some((last, index)) if last == key => return index,
            _ => self.places.get(&key).copied().unwrap_or_else(|| self.open_group(key, piece, look)),
        };
        self.last = Some((key, index));
        index
    }

    #[cold]
    fn open_group(&mut self, key: GroupKey, piece: &Piece, look: &Look) -> usize {
        let index = self.places.len();
        self.places.insert(key, index);
        if index == self.groups.len() {
            self.groups.push(Group::default());
        }
        let group = &mut self.groups[index];
        group.mesh = piece.mesh.clone();
        group.image = look.sprite.as_ref().map(Image::of_sprite).or_else(|| piece.image.clone());
        [group.mirrored, group.double_sided] = key.2;
        (group.closed, group.reach) = (piece.closed, f32::INFINITY);
        index
    }

    fn sort(&mut self) {
        let eye = Vec3::from(self.viewpoint.eye);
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
