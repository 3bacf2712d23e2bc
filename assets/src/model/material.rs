//! glTF's metallic-roughness material, which every other format is converted to.

use glam::{Affine2, Vec2, Vec3, Vec4};

/// Colours are linear. A map multiplies the factor of the same name.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Material {
    pub name: String,
    pub base_color: Vec4,
    /// sRGB, with linear alpha.
    pub base_color_map: Option<Map>,
    pub metallic: f32,
    pub roughness: f32,
    /// Roughness in green, metalness in blue.
    pub metallic_roughness_map: Option<Map>,
    pub normal_map: Option<Map>,
    pub normal_scale: f32,
    /// In red.
    pub occlusion_map: Option<Map>,
    pub occlusion_strength: f32,
    /// Radiance, the file's emissive strength included.
    pub emissive: Vec3,
    /// sRGB.
    pub emissive_map: Option<Map>,
    /// Strength of a non-metal's reflection; 0 makes it Lambertian.
    pub specular: f32,
    /// In alpha.
    pub specular_map: Option<Map>,
    /// Scales a non-metal's reflectance of 0.04 at normal incidence.
    pub specular_color: Vec3,
    /// sRGB.
    pub specular_color_map: Option<Map>,
    pub alpha: Alpha,
    pub double_sided: bool,
    pub unlit: bool,
}

/// Matte grey, as Blender shows a surface that has no material.
impl Default for Material {
    fn default() -> Self {
        Self {
            name: String::new(),
            base_color: Vec4::new(0.8, 0.8, 0.8, 1.0),
            base_color_map: None,
            metallic: 0.0,
            roughness: 1.0,
            metallic_roughness_map: None,
            normal_map: None,
            normal_scale: 1.0,
            occlusion_map: None,
            occlusion_strength: 1.0,
            emissive: Vec3::ZERO,
            emissive_map: None,
            specular: 0.0,
            specular_map: None,
            specular_color: Vec3::ONE,
            specular_color_map: None,
            alpha: Alpha::Opaque,
            double_sided: false,
            unlit: false,
        }
    }
}

/// What the base colour's alpha does.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Alpha {
    Opaque,
    /// Drawn where alpha reaches the cutoff.
    Mask(f32),
    Blend,
}

/// One use of an image by a material.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Map {
    /// Index into the model's images.
    pub image: usize,
    /// 0 or 1.
    pub uv_set: usize,
    pub uv_transform: Affine2,
    /// Along U and V.
    pub wrap: [Wrap; 2],
    /// Magnify without filtering, for pixel art.
    pub nearest: bool,
}

impl Map {
    /// On the first UV set, repeating and filtered.
    pub fn new(image: usize) -> Self {
        Self { image, uv_set: 0, uv_transform: Affine2::IDENTITY, wrap: [Wrap::Repeat; 2], nearest: false }
    }

    /// From a transform of UVs whose origin is the bottom left corner.
    pub(crate) fn with_upright_transform(self, upright: Affine2) -> Self {
        let flip = Affine2::from_cols(Vec2::X, Vec2::NEG_Y, Vec2::Y);
        Self { uv_transform: flip * upright * flip, ..self }
    }
}

/// What a texture shows beyond its edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Wrap {
    Repeat,
    Mirror,
    Clamp,
}
