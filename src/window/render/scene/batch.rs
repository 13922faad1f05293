//! Turns a 3D world's entities into lists of instances, with no OpenGL.

use super::billboards::{Billboard, VisibleParticles, collect_particles, collect_stars};
use super::lights::Lights;
use super::lists::InstanceLists;
use crate::asset::Asset;
use crate::mesh::Mesh;
use crate::transform::Transform;
use crate::view::{Appearance, Look, Shape, VisibleEntity};
use crate::window::render::Frame;
use crate::window::render::meshes::{Submesh, SubmeshCache};
use crate::window::render::primitives::{Primitive, SIDES};
use crate::window::render::transforms::{compose, interpolate};
use glam::{Quat, Vec3};
use std::cell::OnceCell;
use std::sync::Arc;

/// The radii in pixels at which a round shape gets its next level of detail.
const DETAIL_RADII: [f32; SIDES.len() - 1] = [6.0, 26.0, 70.0];

/// Reuse one from frame to frame: it keeps its memory and the models that it has decoded.
#[derive(Default)]
pub struct SceneBatch {
    /// By primitive and level of detail, each made when first needed.
    primitives: [[OnceCell<Submesh>; SIDES.len()]; Primitive::ALL.len()],
    pub(super) submeshes: SubmeshCache,
    pub(super) lists: InstanceLists,
    pub(super) lights: Lights,
    pub(super) stars: Vec<Billboard>,
    pub(super) particles: VisibleParticles,
}

impl SceneBatch {
    pub fn build(&mut self, frame: &Frame) {
        self.lists.start(frame);
        self.lights.clear();
        self.submeshes.bones.clear();
        let blend = frame.list.blend(frame.alpha);
        for VisibleEntity { appearance: entity, before, now } in frame.list.entities.visible() {
            let Some(looks) = &entity.looks else { continue };
            let transform = interpolate(&before, &now, blend);
            for look in looks.iter() {
                self.add_look(entity, look, &compose(&transform, &look.local));
            }
        }
        self.lists.sort();
        self.lights.keep_the_nearest();
        collect_stars(&mut self.stars, frame, &self.lists.viewpoint);
        collect_particles(&mut self.particles, frame, &self.lists.viewpoint);
        self.submeshes.end_draw();
    }

    pub fn is_cut_short(&self) -> bool {
        self.lists.is_cut_short()
    }

    /// How many instances are in view, not counting their shadows.
    pub fn instance_count(&self) -> usize {
        let grouped: usize = self.lists.groups.iter().map(|group| group.opaque.len() + group.additive.len()).sum();
        grouped + self.lists.translucent.len()
    }

    #[inline(always)]
    fn add_look(&mut self, entity: &Appearance, look: &Look, transform: &Transform) {
        let round = |radius: f32, length: f32| Vec3::new(radius, length / 2.0, radius);
        let (primitive, half_size) = match &look.shape {
            Shape::Box { size } => (Primitive::Box, size / 2.0),
            Shape::Ball { radius } => (Primitive::Ball, Vec3::splat(*radius)),
            Shape::Cylinder { radius, length } => (Primitive::Cylinder, round(*radius, *length)),
            Shape::Cone { radius, length } => (Primitive::Cone, round(*radius, *length)),
            Shape::Capsule { radius, length } => (Primitive::Tube, round(*radius, *length)),
            Shape::Mesh(mesh) => return self.add_mesh(mesh, entity, look, transform),
            Shape::Light(light) => {
                return self.lights.add(light, look.color.tinted(entity.tint), transform, &self.lists.viewpoint);
            }
            Shape::Model(asset) => return self.add_model(asset, entity, look, transform),
        };
        let sized = Transform { scale: transform.scale * half_size, ..*transform };
        let detail = match primitive {
            Primitive::Box => 0,
            Primitive::Ball => self.level_of_detail(transform.position, sized.scale.abs().max_element()),
            _ => self.level_of_detail(transform.position, sized.scale.x.abs().max(sized.scale.z.abs())),
        };
        let submesh = |primitive: Primitive| {
            let make = || Submesh::closed(Arc::new(primitive.mesh(SIDES[detail])));
            self.primitives[primitive as usize][detail].get_or_init(make)
        };
        self.lists.add(submesh(primitive), None, entity, look, &sized);
        if let Shape::Capsule { radius, length } = look.shape {
            let upside_down = Quat::from_xyzw(1.0, 0.0, 0.0, 0.0);
            for (end, rotation) in [(0.5, Quat::IDENTITY), (-0.5, upside_down)] {
                let cap = Transform { position: Vec3::Y * length * end, rotation, scale: Vec3::splat(radius) };
                self.lists.add(submesh(Primitive::Dome), None, entity, look, &compose(transform, &cap));
            }
        }
    }

    fn add_mesh(&mut self, mesh: &Arc<Mesh>, entity: &Appearance, look: &Look, transform: &Transform) {
        self.lists.add(self.submeshes.of_mesh(mesh), None, entity, look, transform);
    }

    fn add_model(&mut self, asset: &Asset, entity: &Appearance, look: &Look, transform: &Transform) {
        if let Some(pose) = &look.pose
            && let Some((submeshes, skinning)) = self.submeshes.of_skinned_model(asset, pose)
        {
            for submesh in submeshes {
                self.lists.add(submesh, Some(&skinning), entity, look, transform);
            }
            return;
        }
        let posed = look.pose.as_ref().and_then(|pose| self.submeshes.of_posed_model(asset, pose));
        for submesh in posed.as_deref().unwrap_or_else(|| self.submeshes.of_model(asset)) {
            self.lists.add(submesh, None, entity, look, transform);
        }
    }

    #[inline(always)]
    fn level_of_detail(&self, position: Vec3, radius: f32) -> usize {
        let viewpoint = &self.lists.viewpoint;
        let pixels = radius * viewpoint.pixels_per_metre / viewpoint.eye.distance(position);
        DETAIL_RADII.iter().filter(|&&threshold| pixels > threshold).count()
    }
}
