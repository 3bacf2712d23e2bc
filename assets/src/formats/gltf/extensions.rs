//! Which extensions are read, ignored or refused.

use gltf::json::Root;

use crate::Model;
use crate::error::{Result, unsupported};

const READ: &[&str] = &[
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_animation_pointer",
    "KHR_draco_mesh_compression",
    "KHR_lights_punctual",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_specular",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_texture_transform",
];

pub(super) fn check(root: &Root, model: &mut Model) -> Result<()> {
    let unknown = |name: &&String| !READ.contains(&name.as_str());
    for name in root.extensions_required.iter().filter(unknown) {
        let remedy = match name.as_str() {
            "KHR_texture_basisu" => "convert its KTX2 textures with `npx @gltf-transform/cli ktxdecompress IN OUT.glb`",
            // Without one of these a surface loses a sheen or a coat, and is still worth showing.
            name if name.starts_with("KHR_materials_") => continue,
            _ => "export the model without it",
        };
        return Err(unsupported!("it needs the glTF extension {name}, which is not supported; {remedy}"));
    }
    for name in root.extensions_used.iter().chain(&root.extensions_required).filter(unknown) {
        model.warn(format!("the glTF extension {name} is ignored"));
    }
    Ok(())
}
