//! Materials and their textures.
//!
//! They are read as JSON values, so that core properties and extensions are treated alike whichever features the
//! `gltf` crate was built with.

use std::path::Path;

use glam::{Affine2, Vec2, Vec3, Vec4};
use gltf::json::texture::{MagFilter, WrappingMode};
use gltf::json::validation::Checked;
use serde_json::Value;

use super::buffers::{Buffers, read_uri};
use super::{each, follow};
use crate::error::{Result, damaged, item, place};
use crate::formats::texture_shelf::{Purpose, Source, TextureShelf};
use crate::{Alpha, Image, Map, Material, Model, Wrap};

/// How opaque clear glass is drawn. At 0 its reflections would vanish with it.
const GLASS_OPACITY: f32 = 0.25;

pub(super) fn read_all(buffers: &Buffers, path: &Path, model: &mut Model) -> Result<()> {
    let mut reader = MaterialReader { buffers, path, model, shelf: TextureShelf::default() };
    let read = |material: &gltf::json::Material| {
        let json =
            serde_json::to_value(material).map_err(|_| damaged!("its alphaMode is not one that glTF defines"))?;
        reader.material(&json)
    };
    let materials = each(&buffers.root.materials, "material", |material| &material.name, read)?;
    model.materials = materials;
    Ok(())
}

struct MaterialReader<'a> {
    buffers: &'a Buffers<'a>,
    path: &'a Path,
    model: &'a mut Model,
    shelf: TextureShelf,
}

fn number(value: &Value, default: f32) -> f32 {
    value.as_f64().map_or(default, |number| number as f32)
}

fn numbers<const N: usize>(value: &Value, default: f32) -> [f32; N] {
    std::array::from_fn(|index| number(&value[index], default))
}

impl MaterialReader<'_> {
    fn material(&mut self, json: &Value) -> Result<Material> {
        let (pbr, extensions) = (&json["pbrMetallicRoughness"], &json["extensions"]);
        let specular = &extensions["KHR_materials_specular"];
        let strength = number(&extensions["KHR_materials_emissive_strength"]["emissiveStrength"], 1.0);
        let ior = number(&extensions["KHR_materials_ior"]["ior"], 1.5).max(0.0);
        let reflectance = ((ior - 1.0) / (ior + 1.0) / 0.2).powi(2);
        let mut material = Material {
            name: json["name"].as_str().unwrap_or_default().to_owned(),
            base_color: numbers::<4>(&pbr["baseColorFactor"], 1.0).into(),
            base_color_map: self.map(&pbr["baseColorTexture"], Purpose::BaseColor)?,
            metallic: number(&pbr["metallicFactor"], 1.0),
            roughness: number(&pbr["roughnessFactor"], 1.0),
            metallic_roughness_map: self.map(&pbr["metallicRoughnessTexture"], Purpose::Other)?,
            normal_map: self.map(&json["normalTexture"], Purpose::Other)?,
            normal_scale: number(&json["normalTexture"]["scale"], 1.0),
            occlusion_map: self.map(&json["occlusionTexture"], Purpose::Other)?,
            occlusion_strength: number(&json["occlusionTexture"]["strength"], 1.0),
            emissive: Vec3::from(numbers(&json["emissiveFactor"], 0.0)) * strength,
            emissive_map: self.map(&json["emissiveTexture"], Purpose::Other)?,
            specular: number(&specular["specularFactor"], 1.0),
            specular_map: self.map(&specular["specularTexture"], Purpose::Other)?,
            specular_color: Vec3::from(numbers(&specular["specularColorFactor"], 1.0)) * reflectance,
            specular_color_map: self.map(&specular["specularColorTexture"], Purpose::Other)?,
            alpha: match json["alphaMode"].as_str() {
                Some("MASK") => Alpha::Mask(number(&json["alphaCutoff"], 0.5)),
                Some("BLEND") => Alpha::Blend,
                _ => Alpha::Opaque,
            },
            double_sided: json["doubleSided"] == true,
            unlit: !extensions["KHR_materials_unlit"].is_null(),
        };
        // These factors are 1 only to let their texture through. Alone they would make a lamp or a mirror.
        if material.emissive_map.is_none() && !json["emissiveTexture"].is_null() {
            material.emissive = Vec3::ZERO;
        }
        if material.metallic_roughness_map.is_none() && !pbr["metallicRoughnessTexture"].is_null() {
            material.metallic = 0.0;
        }
        self.specular_glossiness(&extensions["KHR_materials_pbrSpecularGlossiness"], &mut material)?;
        let transmission = number(&extensions["KHR_materials_transmission"]["transmissionFactor"], 0.0);
        if transmission > 0.0 {
            material.base_color.w *= 1.0 - transmission.min(1.0) * (1.0 - GLASS_OPACITY);
            material.alpha = Alpha::Blend;
            self.model.warn("KHR_materials_transmission is approximated by blending, with no refraction".into());
        }
        Ok(material)
    }

    fn specular_glossiness(&mut self, json: &Value, material: &mut Material) -> Result<()> {
        if json.is_null() {
            return Ok(());
        }
        material.base_color = Vec4::from(numbers(&json["diffuseFactor"], 1.0));
        material.base_color_map = self.map(&json["diffuseTexture"], Purpose::BaseColor)?;
        (material.metallic, material.metallic_roughness_map) = (0.0, None);
        if json["specularGlossinessTexture"].is_null() {
            material.roughness = 1.0 - number(&json["glossinessFactor"], 1.0);
            material.specular_color = Vec3::from(numbers(&json["specularFactor"], 1.0)) / 0.04;
        } else {
            material.roughness = 1.0 - number(&json["glossinessFactor"], 1.0) / 2.0;
            self.model.warn("KHR_materials_pbrSpecularGlossiness is approximated without its gloss texture".into());
        }
        Ok(())
    }

    fn map(&mut self, info: &Value, purpose: Purpose) -> Result<Option<Map>> {
        let root = self.buffers.root;
        let Some(index) = info["index"].as_u64() else { return Ok(None) };
        let texture = item(&root.textures, index as usize, "texture")?;
        let webp = texture.extensions.as_ref().and_then(|e| e.others.get("EXT_texture_webp")?["source"].as_u64());
        let source = webp.map_or(texture.source.value(), |source| source as usize);
        // The crate's mark for a texture with no source.
        if source == u32::MAX as usize {
            self.model.warn(format!("texture {index} has no image in a format that is read, and is left out"));
            return Ok(None);
        }
        let Some(image) = self.image(source, purpose)? else { return Ok(None) };
        let transform = &info["extensions"]["KHR_texture_transform"];
        let uv_set = transform["texCoord"].as_u64().or(info["texCoord"].as_u64()).unwrap_or(0);
        if uv_set > 1 {
            self.model.warn(format!("only two UV sets are read, so a texture on TEXCOORD_{uv_set} uses the first"));
        }
        let mut map = Map {
            uv_set: usize::from(uv_set == 1),
            uv_transform: Affine2::from_scale_angle_translation(
                Vec2::from(numbers(&transform["scale"], 1.0)),
                // glTF's angle is counter-clockwise as seen, and V points down.
                -number(&transform["rotation"], 0.0),
                Vec2::from(numbers(&transform["offset"], 0.0)),
            ),
            ..Map::new(image)
        };
        if let Some(sampler) = texture.sampler {
            let sampler = follow(&root.samplers, sampler, "sampler")?;
            map.nearest = sampler.mag_filter == Some(Checked::Valid(MagFilter::Nearest));
            map.wrap = [sampler.wrap_s, sampler.wrap_t].map(|mode| match mode {
                Checked::Valid(WrappingMode::ClampToEdge) => Wrap::Clamp,
                Checked::Valid(WrappingMode::MirroredRepeat) => Wrap::Mirror,
                _ => Wrap::Repeat,
            });
        }
        Ok(Some(map))
    }

    fn image(&mut self, index: usize, purpose: Purpose) -> Result<Option<usize>> {
        let (buffers, path) = (self.buffers, self.path);
        let image = item(&buffers.root.images, index, "image")?;
        let name = place("image", index, image.name.as_deref().unwrap_or_default());
        let source = match &image.uri {
            Some(uri) if !uri.starts_with("data:") => Source::File(uri.clone()),
            _ => Source::Embedded(index),
        };
        Ok(self.shelf.image(self.model, source, purpose, |model| match (&image.uri, image.buffer_view) {
            (_, Some(view)) => {
                let (bytes, _) = buffers.view(view.value()).map_err(|error| error.at(&name))?;
                buffers.budget.spend(bytes.len(), 1)?;
                Ok(Image::new(name, bytes))
            }
            (Some(uri), _) => read_uri(uri, path, model).map(|(file, bytes)| Image::new(file.unwrap_or(name), bytes)),
            _ => Err(damaged!("{name} has no data")),
        }))
    }
}
