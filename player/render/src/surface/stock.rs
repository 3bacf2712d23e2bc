//! Reading Fyrox's standard material.

use fyrox::core::color::Color;
use fyrox::material::shader::{ShaderResource, ShaderResourceExtension};
use fyrox::material::{Material, MaterialProperty};
use fyrox::resource::gltf::material::GLTF_SHADER;
use fyrox::resource::texture::TextureResource;
use glam::{Vec2, Vec3, Vec4};

/// What a Fyrox material has under the names of the standard shader, with that shader's defaults for the rest.
pub struct StockMaterial {
    /// Whether the shader really is a standard one.
    pub(crate) is_standard: bool,
    pub double_sided: bool,
    /// Linear.
    pub color: Vec4,
    /// Multiplies the emission map; with no map there is no emission.
    pub emission: Vec3,
    pub uv_scale: Vec2,
    pub color_map: Option<TextureResource>,
    /// These two are read from red.
    pub metallic_map: Option<TextureResource>,
    pub roughness_map: Option<TextureResource>,
    pub normal_map: Option<TextureResource>,
    pub occlusion_map: Option<TextureResource>,
    pub emission_map: Option<TextureResource>,
    /// For a material from Fyrox's glTF loader: its metalness and roughness, and the map that multiplies them.
    pub(crate) gltf: Option<(Vec2, Option<TextureResource>)>,
}

impl StockMaterial {
    pub fn of(material: &Material) -> Self {
        let property = |name: &str| material.property_group_ref("properties")?.property_ref(name);
        let color = property("diffuseColor").and_then(MaterialProperty::as_color).unwrap_or(Color::WHITE).as_frgba();
        let double_sided = *material.shader() == ShaderResource::standard_twosides();
        let factor = |name| property(name).and_then(MaterialProperty::as_float).unwrap_or(1.0);
        let gltf = (*material.shader() == GLTF_SHADER.resource).then(|| {
            let factors = Vec2::new(factor("metallicFactor"), factor("roughnessFactor"));
            (factors, material.texture("metallicRoughnessTexture"))
        });
        // That loader stores the file's linear colour as it is.
        let gamma = if gltf.is_some() { 1.0 } else { 2.2 };
        Self {
            is_standard: double_sided || gltf.is_some() || *material.shader() == ShaderResource::standard(),
            double_sided,
            color: Vec3::from(color.xyz()).powf(gamma).extend(color.w),
            emission: property("emissionStrength")
                .and_then(MaterialProperty::as_vector3)
                .map_or(Vec3::splat(2.0), Vec3::from),
            uv_scale: property("texCoordScale").and_then(MaterialProperty::as_vector2).map_or(Vec2::ONE, Vec2::from),
            color_map: material.texture("diffuseTexture"),
            metallic_map: material.texture("metallicTexture"),
            roughness_map: material.texture("roughnessTexture"),
            normal_map: material.texture("normalTexture"),
            occlusion_map: material.texture("aoTexture"),
            emission_map: material.texture("emissionTexture"),
            gltf,
        }
    }
}
