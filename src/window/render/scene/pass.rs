//! Submits a `SceneBatch`.

use super::SceneBatch;
use super::billboards::Billboard;
use super::bones::BoneTexture;
use super::lists::{Instance, InstanceGroup};
use super::pipelines::{
    BillboardUniforms, Features, PipelineKey, Pipelines, SceneUniforms, Side, Subpass, set_raw_state,
};
use super::shadow_map::{CASCADE_SIDE, CASCADES, ShadowMap};
use super::sky;
use crate::asset::model::Blending;
use crate::color::Color;
use crate::view::Environment;
use crate::window::render::cache::{Cache, SHORT_LIVED};
use crate::window::render::custom::{self, WithMaterial};
use crate::window::render::geometry::Geometry;
use crate::window::render::gpu::{Gl, Gpu};
use crate::window::render::{Frame, Quality};
use glam::{Mat4, Vec2, Vec3, Vec4};
use macroquad::miniquad::{PassAction, TextureId, UniformsSource};
use rustc_hash::FxHashMap;

/// Texels with less alpha than this are discarded.
const OPAQUE_ALPHA_CUTOFF: f32 = 0.5;
const BLENDED_ALPHA_CUTOFF: f32 = 0.004;

pub struct ScenePass {
    pipelines: Pipelines,
    meshes: Cache<u64, Geometry, SHORT_LIVED>,
    /// A shadow needs no normals, so its mesh has a fraction of the vertices.
    casters: Cache<u64, Geometry, SHORT_LIVED>,
    /// Those of this frame alone.
    posed: FxHashMap<u64, Geometry>,
    bones: BoneTexture,
    dome: Geometry,
    quad: Geometry,
    /// For the materials of the current frame.
    frame_uniform: Vec4,
    /// Scratch space for translucent instances of one group that follow each other in depth.
    translucent_run: Vec<Instance>,
    /// The same for particles with one image.
    particle_run: Vec<Billboard>,
    /// Made when first needed.
    shadow_map: Option<ShadowMap>,
    /// How the current frame is lit.
    lighting: Features,
}

impl ScenePass {
    pub fn new(gl: &mut Gl) -> Self {
        let corners: [[f32; 2]; 4] = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
        Self {
            pipelines: Pipelines::default(),
            meshes: Cache::default(),
            casters: Cache::default(),
            posed: FxHashMap::default(),
            bones: BoneTexture::new(gl),
            dome: Geometry::of_mesh(gl, &sky::dome()),
            quad: Geometry::new(gl, &corners, &[0, 1, 2, 0, 2, 3]),
            frame_uniform: Vec4::ZERO,
            translucent_run: Vec::new(),
            particle_run: Vec::new(),
            shadow_map: None,
            lighting: Features::default(),
        }
    }

    /// Does what comes before the scene's own render pass: it loads the textures, and draws the shadow map.
    pub fn prepare(&mut self, gl: &mut Gl, gpu: &mut Gpu, batch: &SceneBatch, frame: &Frame) {
        let lists = &batch.lists;
        let groups = || lists.order.iter().map(|&index| &lists.groups[index]);
        gpu.load_textures(gl, groups().filter_map(|group| group.image.as_ref()));
        if !batch.submeshes.bones.is_empty() {
            self.bones.upload(gl, &batch.submeshes.bones);
        }
        let shadowed = lists.sun_view.is_some();
        let per_pixel = shadowed || batch.lights.count() > 0 || frame.options.quality == Quality::High;
        self.lighting = Features { per_pixel, shadowed, ..Features::default() };

        let Some(sun_view) = &lists.sun_view else { return };
        let pass = self.shadow_map.get_or_insert_with(|| ShadowMap::new(gl)).pass;
        gl.begin_pass(Some(pass), PassAction::Clear { color: None, depth: Some(1.0), stencil: None });
        let mut uniforms = scene_uniforms(frame.list.environment, batch);
        for (place, cascade) in (0..).zip(&sun_view.cascades) {
            gl.apply_viewport(place * CASCADE_SIDE, 0, CASCADE_SIDE, CASCADE_SIDE);
            uniforms.world_to_clip = cascade.to_clip;
            for group in groups() {
                self.draw_group(gl, gpu, Subpass::Depth, &uniforms, group, &group.casters);
            }
        }
        gl.end_render_pass();
    }

    /// `pixels` is the size of the target, which may be smaller than the window.
    pub fn draw(&mut self, gl: &mut Gl, gpu: &mut Gpu, batch: &SceneBatch, frame: &Frame, pixels: Vec2) {
        self.frame_uniform = custom::frame_uniform(frame, pixels);
        let lists = &batch.lists;
        let environment = frame.list.environment;
        let groups = || lists.order.iter().map(|&index| &lists.groups[index]);
        let uniforms = scene_uniforms(environment, batch);
        let pixel_size = frame.window.y / pixels.y / lists.viewpoint.pixels_per_metre;
        let for_billboards =
            BillboardUniforms { world_to_clip: uniforms.world_to_clip, pixel_size: Vec4::splat(pixel_size) };

        for group in groups() {
            self.draw_group(gl, gpu, Subpass::Opaque, &uniforms, group, &group.opaque);
        }
        let blending = SceneUniforms { blending: Vec4::new(1.0, BLENDED_ALPHA_CUTOFF, 0.0, 0.0), ..uniforms };
        // What is additive fades to black in fog, since the fog's own colour is already behind it.
        let additive = SceneUniforms { fog_color: Vec4::ZERO, ..blending };
        for group in groups() {
            self.draw_group(gl, gpu, Subpass::Emission, &additive, group, &group.emission);
        }
        if lists.shadow_plane.is_some() {
            for group in groups() {
                self.draw_group(gl, gpu, Subpass::Shadow, &uniforms, group, &group.casters);
            }
        }
        // Drawn this late, the sky costs only the pixels that show it, and covers shadows that missed the ground.
        if frame.options.clear && (environment.sky.is_some() || lists.shadow_plane.is_some()) {
            self.pipelines.apply(gl, PipelineKey::plain(Subpass::Sky), None);
            gl.apply_bindings_from_slice(&[self.dome.vertices], self.dome.indices, &[]);
            gl.apply_uniforms(UniformsSource::table(&sky::uniforms(uniforms.world_to_clip, environment)));
            gpu.draw(gl, 0..self.dome.index_count, 1);
        }
        self.draw_billboards(gl, gpu, &for_billboards, &batch.stars, None);

        let mut run = std::mem::take(&mut self.translucent_run);
        for items in lists.translucent.chunk_by(|a, b| a.group == b.group) {
            run.clear();
            run.extend(items.iter().map(|item| item.instance));
            self.draw_group(gl, gpu, Subpass::Translucent, &blending, &lists.groups[items[0].group], &run);
        }
        self.translucent_run = run;
        for group in groups() {
            self.draw_group(gl, gpu, Subpass::Additive, &additive, group, &group.additive);
        }
        let mut run = std::mem::take(&mut self.particle_run);
        for particles in batch.particles.list.chunk_by(|a, b| a.image == b.image) {
            run.clear();
            run.extend(particles.iter().map(|particle| particle.billboard));
            let image = particles[0].image.map(|key| gpu.texture(gl, &batch.particles.images[&key]));
            self.draw_billboards(gl, gpu, &for_billboards, &run, image);
        }
        self.particle_run = run;

        set_raw_state(gl, Subpass::Opaque);
        for (_, geometry) in self.posed.drain() {
            geometry.delete(gl);
        }
        self.casters.end_draw(|geometry| geometry.delete(gl));
        self.meshes.end_draw(|geometry| geometry.delete(gl));
    }

    fn draw_group(
        &mut self,
        gl: &mut Gl,
        gpu: &mut Gpu,
        subpass: Subpass,
        uniforms: &SceneUniforms,
        group: &InstanceGroup,
        instances: &[Instance],
    ) {
        if instances.is_empty() {
            return;
        }
        let geometry = *match subpass {
            _ if group.is_posed => {
                self.posed.entry(group.mesh.id).or_insert_with(|| Geometry::of_mesh(gl, &group.mesh))
            }
            _ if let Some(bindings) = &group.bindings => {
                self.meshes.get_or_insert_with(group.mesh.id, || Geometry::of_skinned_mesh(gl, &group.mesh, bindings))
            }
            Subpass::Shadow => {
                self.casters.get_or_insert_with(group.mesh.id, || Geometry::of_mesh(gl, &group.mesh.welded()))
            }
            _ => self.meshes.get_or_insert_with(group.mesh.id, || Geometry::of_mesh(gl, &group.mesh)),
        };
        let image = match &group.image {
            Some(image) if subpass != Subpass::Shadow => Some(gpu.texture(gl, image)),
            _ => None,
        };
        let double_sided = match subpass {
            Subpass::Depth => true,
            Subpass::Shadow => !group.closed,
            _ => group.double_sided,
        };
        let side = if double_sided {
            Side::Both
        } else if group.mirrored {
            Side::Back
        } else {
            Side::Front
        };
        let buffers = [geometry.vertices, gpu.vertices.upload(gl, instances)];
        let mut features = if matches!(subpass, Subpass::Opaque | Subpass::Translucent | Subpass::Additive) {
            Features { flash: group.flashes, ..self.lighting }
        } else {
            Features::default()
        };
        features.skinned = group.bindings.is_some();
        let material = group.material.as_ref().filter(|_| !matches!(subpass, Subpass::Depth | Subpass::Shadow));
        let mut uniforms = *uniforms;
        uniforms.material.y = group.mirrored.into();
        if subpass != Subpass::Shadow {
            features.textured = image.is_some() || material.is_some();
            features.sheet = group.is_sheet;
            if let Blending::Masked { cutoff } = group.blending {
                features.masked = true;
                uniforms.material.x = cutoff;
            }
        }
        let shadow_map = self.shadow_map.filter(|_| features.shadowed).map(|map| map.depth);
        self.pipelines.apply(gl, PipelineKey { subpass, side, features }, material.map(|material| &*material.shader));
        let textures = [image, shadow_map, features.skinned.then_some(self.bones.texture)]
            .map(|texture| texture.unwrap_or(gpu.white));
        if let Some(material) = material {
            let textures = custom::textures(gl, gpu, &textures, material);
            gl.apply_bindings_from_slice(&buffers, geometry.indices, &textures);
            gl.apply_uniforms(UniformsSource::table(&WithMaterial::new(uniforms, self.frame_uniform, material)));
        } else {
            gl.apply_bindings_from_slice(&buffers, geometry.indices, &textures);
            gl.apply_uniforms(UniformsSource::table(&uniforms));
        }
        gpu.draw(gl, 0..geometry.index_count, instances.len());
    }

    fn draw_billboards(
        &mut self,
        gl: &mut Gl,
        gpu: &mut Gpu,
        uniforms: &BillboardUniforms,
        billboards: &[Billboard],
        image: Option<TextureId>,
    ) {
        if billboards.is_empty() {
            return;
        }
        let buffers = [self.quad.vertices, gpu.vertices.upload(gl, billboards)];
        let mut key = PipelineKey::plain(Subpass::Billboard);
        key.features.textured = image.is_some();
        self.pipelines.apply(gl, key, None);
        gl.apply_bindings_from_slice(&buffers, self.quad.indices, &[image.unwrap_or(gpu.white)]);
        gl.apply_uniforms(UniformsSource::table(uniforms));
        gpu.draw(gl, 0..self.quad.index_count, billboards.len());
    }
}

fn scene_uniforms(environment: &Environment, batch: &SceneBatch) -> SceneUniforms {
    let lists = &batch.lists;
    let floats = |color: Color| Vec4::from(color.to_floats());
    let fog = environment.fog.map_or(Vec4::ZERO, |fog| {
        let density = (fog.far - fog.near).max(0.01).recip();
        Vec4::new(density, fog.near.max(0.0) * density, 0.0, 0.0)
    });
    SceneUniforms {
        world_to_clip: lists.viewpoint.to_clip,
        eye: lists.viewpoint.eye.extend(0.0),
        to_sun: -environment.sun.direction.normalize_or(Vec3::NEG_Y).extend(0.0),
        sunlight: floats(environment.sun.color),
        ambient: floats(environment.ambient),
        fog_color: floats(environment.fog.unwrap_or_default().color),
        fog,
        shadow_color: lists.shadow_plane.map_or(Vec4::ZERO, |plane| floats(plane.color)),
        shadow: lists.shadow_plane.map_or(Vec4::ZERO, |plane| plane.slant.with_y(plane.height).extend(0.0)),
        blending: Vec4::new(0.0, OPAQUE_ALPHA_CUTOFF, 0.0, 0.0),
        material: Vec4::Z * batch.lights.count() as f32,
        cascade_sizes: lists.sun_view.map_or(Vec4::ZERO, |sun_view| {
            let [near, far] = sun_view.cascades;
            Vec4::new(near.reach, far.reach, near.texel(), far.texel())
        }),
        cascades: lists.sun_view.map_or([Mat4::ZERO; CASCADES], |sun_view| sun_view.cascades.map(|one| one.to_clip)),
        lights: batch.lights.uniforms(),
    }
}
