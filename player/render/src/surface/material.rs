//! Our metallic-roughness material, kept in a Fyrox material.
//!
//! It is Fyrox's standard material, set as near as that goes so that stock shading draws it too, with the exact values
//! in a property group that the standard shader ignores. A standard material without that group is read as it stands.

use backlot_assets::{Alpha, Map, Material};
use bytemuck::{Pod, Zeroable};
use fyrox::core::algebra::{Vector3, Vector4};
use fyrox::core::color::Color;
use fyrox::material::{Material as FyroxMaterial, MaterialResource};
use fyrox::resource::texture::TextureResource;
use glam::{Affine2, Vec3, Vec4};

use super::dress::Dress;
use super::{Features, StockMaterial};
use crate::reflection::{ROUGHEST_GLOSS, ROUGHEST_POLISH};

pub(super) const MAP_COUNT: usize = 8;
const GROUP: &str = "backlot";

pub(super) struct Slot {
    /// What the shaders test for.
    pub define: &'static str,
    /// The material's binding.
    name: &'static str,
}

pub(super) const SLOTS: [Slot; MAP_COUNT] = [
    Slot { define: "BASE_COLOR_MAP", name: "diffuseTexture" },
    Slot { define: "METALLIC_MAP", name: "backlotMetallicRoughness" },
    Slot { define: "ROUGHNESS_MAP", name: "backlotRoughness" },
    Slot { define: "NORMAL_MAP", name: "normalTexture" },
    Slot { define: "OCCLUSION_MAP", name: "aoTexture" },
    Slot { define: "EMISSIVE_MAP", name: "backlotEmissive" },
    Slot { define: "SPECULAR_MAP", name: "backlotSpecular" },
    Slot { define: "SPECULAR_COLOR_MAP", name: "backlotSpecularColor" },
];

/// `Umaterial` in blocks.glsl.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct MaterialBlock {
    pub base_color: Vec4,
    pub surface: Vec4,
    pub emissive: Vec4,
    specular: Vec4,
    pub uv_rows: [[Vec4; 2]; MAP_COUNT],
}

/// A material as one frame draws it.
pub(super) struct Finish {
    pub block: MaterialBlock,
    pub features: Features,
    pub maps: [Option<TextureResource>; MAP_COUNT],
    /// The [`name_code`] of its name in the model.
    pub name: Option<u32>,
    pub dress: Dress,
}

/// FNV-1a, since a Fyrox material holds no text.
pub(super) fn name_code(name: &str) -> u32 {
    name.bytes().fold(0x811c_9dc5, |code, byte| (code ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

/// A material's maps, in the order of [`SLOTS`].
pub(crate) fn maps_of(material: &Material) -> [Option<Map>; MAP_COUNT] {
    let m = material;
    [
        m.base_color_map,
        m.metallic_roughness_map,
        None,
        m.normal_map,
        m.occlusion_map,
        m.emissive_map,
        m.specular_map,
        m.specular_color_map,
    ]
}

fn uv_rows(transform: Affine2, uv_set: usize) -> [Vec4; 2] {
    let [x, y, shift] = transform.to_cols_array_2d();
    [Vec4::new(x[0], y[0], shift[0], uv_set as f32), Vec4::new(x[1], y[1], shift[1], 0.0)]
}

/// `texture` gives a map's texture, and `swatch` one of a single colour. `features` are the geometry's own.
pub(crate) fn build(
    material: &Material,
    mut features: Features,
    texture: impl Fn(&Map) -> Option<TextureResource>,
    swatch: impl Fn(Vec3) -> Option<TextureResource>,
) -> MaterialResource {
    let mut built = if material.double_sided { FyroxMaterial::standard_two_sides() } else { FyroxMaterial::standard() };
    let maps = maps_of(material);
    for (slot, map) in SLOTS.iter().zip(&maps) {
        built.bind(slot.name, map.as_ref().and_then(&texture));
    }

    // The standard shader takes these as textures alone, and reads metalness and roughness from red.
    let metallic = if material.metallic_roughness_map.is_some() { 0.0 } else { material.metallic };
    built.bind("metallicTexture", swatch(Vec3::splat(metallic)));
    built.bind("roughnessTexture", swatch(Vec3::splat(material.roughness)));
    built.bind("emissionTexture", material.emissive_map.as_ref().map_or_else(|| swatch(Vec3::ONE), &texture));
    built.set_property("emissionStrength", Vector3::from(material.emissive));
    let [red, green, blue] =
        material.base_color.truncate().powf(1.0 / 2.2).to_array().map(|c| (c * 255.0).round() as u8);
    built.set_property("diffuseColor", Color::opaque(red, green, blue));

    let cutoff = if let Alpha::Mask(cutoff) = material.alpha { cutoff } else { 0.0 };
    let block = MaterialBlock {
        base_color: material.base_color,
        surface: Vec4::new(material.metallic, material.roughness, material.normal_scale, material.occlusion_strength),
        emissive: material.emissive.extend(cutoff),
        specular: material.specular_color.extend(material.specular),
        uv_rows: maps.map(|map| map.map_or([Vec4::ZERO; 2], |map| uv_rows(map.uv_transform, map.uv_set))),
    };
    features.insert(Features::PACKED_MAPS, true);
    features.insert(Features::MASKED, matches!(material.alpha, Alpha::Mask(_)));
    features.insert(Features::BLENDED, material.alpha == Alpha::Blend);
    features.insert(Features::DOUBLE_SIDED, material.double_sided);
    features.insert(Features::UNLIT, material.unlit);
    features.insert(Features::MATTE, material.specular == 0.0 && material.metallic == 0.0);
    let values: &[Vec4] = bytemuck::cast_slice(std::slice::from_ref(&block));
    let group = built.try_get_or_insert_property_group(GROUP);
    group.set_property("values", values.iter().map(|&value| Vector4::from(value)).collect::<Vec<_>>());
    group.set_property("features", features.bits());
    group.set_property("name", name_code(&material.name));
    MaterialResource::new_embedded(built)
}

impl Finish {
    /// `None` for a material with some other shader, or one that has not loaded.
    pub fn of(material: &MaterialResource) -> Option<Self> {
        let state = material.state();
        let material = state.data_ref()?;
        Self::ours(material).or_else(|| Self::stock(material))
    }

    /// Which reflections are worth their cost on a surface with these features.
    pub fn gloss(&self, features: Features) -> Features {
        let is_mapped = features.has(Features::ROUGHNESS_MAPS);
        let (metallic, smoothest) = (self.block.surface.x, if is_mapped { 0.0 } else { self.block.surface.y });
        let (mut gloss, shines) = (Features::default(), !features.has(Features::MATTE | Features::UNLIT));
        gloss.insert(Features::GLOSSY, shines && (metallic > 0.0 || smoothest < ROUGHEST_GLOSS));
        gloss.insert(Features::POLISHED, shines && smoothest < ROUGHEST_POLISH && !features.has(Features::BLENDED));
        gloss
    }

    fn ours(material: &FyroxMaterial) -> Option<Self> {
        let group = material.property_group_ref(GROUP)?;
        let values: Vec<Vec4> = group.property_ref("values")?.as_vector4_array()?.iter().map(|&v| v.into()).collect();
        Some(Self {
            block: *bytemuck::try_cast_slice(&values).ok()?.first()?,
            features: Features::from_bits(group.property_ref("features")?.as_uint()?),
            maps: SLOTS.map(|slot| material.texture(slot.name)),
            name: group.property_ref("name").and_then(|name| name.as_uint()),
            dress: Dress::default(),
        })
    }

    fn stock(material: &FyroxMaterial) -> Option<Self> {
        let mut stock = Some(StockMaterial::of(material)).filter(|stock| stock.is_standard)?;
        let mut block = MaterialBlock {
            base_color: stock.color,
            surface: Vec4::new(f32::from(stock.metallic_map.is_some()), 1.0, 1.0, 1.0),
            emissive: stock.emission_map.as_ref().map_or(Vec3::ZERO, |_| stock.emission).extend(0.5),
            specular: Vec4::ONE,
            uv_rows: [uv_rows(Affine2::from_scale(stock.uv_scale), 0); MAP_COUNT],
        };
        let mut features = Features::MASKED;
        features.insert(Features::DOUBLE_SIDED, stock.double_sided);
        if let Some((factors, map)) = stock.gltf.take() {
            (block.surface, block.emissive) = (factors.extend(1.0).extend(1.0), stock.emission.extend(0.5));
            stock.metallic_map = map;
            features.insert(Features::PACKED_MAPS, true);
        }
        let StockMaterial { color_map, metallic_map, roughness_map, normal_map, occlusion_map, emission_map, .. } =
            stock;
        let maps = [color_map, metallic_map, roughness_map, normal_map, occlusion_map, emission_map, None, None];
        Some(Self { block, features, maps, name: None, dress: Dress::default() })
    }
}
