//! What a model may have that has no effect on the picture.

use super::document::{Document, KNOWN_EXTENSIONS};
use gltf::json::mesh::Mode;
use gltf::json::validation::Checked::Valid;
use std::collections::BTreeSet;

/// A sentence for each kind of thing.
pub fn in_document(document: &Document) -> BTreeSet<String> {
    let root = &document.root;
    let materials = || root.materials.iter();
    let mut primitives = root.meshes.iter().flat_map(|mesh| &mesh.primitives);
    let is_filled = |mode| matches!(mode, Valid(Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan));
    let kinds = [
        (!root.cameras.is_empty(), "cameras"),
        (primitives.any(|primitive| !is_filled(primitive.mode)), "points and lines"),
        (materials().any(|material| material.normal_texture.is_some()), "normal maps"),
        (materials().any(|material| material.occlusion_texture.is_some()), "occlusion maps"),
        (
            materials().any(|material| material.pbr_metallic_roughness.metallic_roughness_texture.is_some()),
            "metallic-roughness maps",
        ),
    ];
    let found = kinds.into_iter().filter(|(is_there, _)| *is_there).map(|(_, what)| format!("its {what} are ignored"));
    let extensions = root.extensions_used.iter().filter(|name| !KNOWN_EXTENSIONS.contains(&name.as_str()));
    found.chain(extensions.map(|name| format!("the extension {name} is ignored"))).collect()
}
