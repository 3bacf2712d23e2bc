//! Lambert, Phong and the physical materials of Maya, 3ds Max and Blender.

use std::collections::HashMap;
use std::path::Path;

use glam::{Affine2, Vec3};
use ufbx::{MaterialMap, ShaderType, WrapMode};

use crate::formats::classic_material::{ClassicMaterial, MaterialConverter};
use crate::formats::texture_shelf::{Purpose, Source, TextureShelf, read_image};
use crate::{Image, Map, Model, Wrap};

pub(super) struct Materials<'a> {
    path: &'a Path,
    shelf: TextureShelf,
    converter: MaterialConverter,
    /// Textures name their UV set, so the name of the mesh's second set is part of the key.
    made: HashMap<(Option<u32>, Option<String>), usize>,
}

fn scalar(map: &MaterialMap, default: f32) -> f32 {
    if map.has_value { map.value_vec4.x as f32 } else { default }
}

fn color(map: &MaterialMap, default: f32) -> Vec3 {
    let v = map.value_vec4;
    if map.has_value { Vec3::new(v.x as f32, v.y as f32, v.z as f32) } else { Vec3::splat(default) }
}

fn brightness(map: &MaterialMap, default: f32) -> f32 {
    color(map, default).element_sum() / 3.0
}

impl<'a> Materials<'a> {
    pub fn new(path: &'a Path) -> Self {
        Self { path, shelf: TextureShelf::default(), converter: MaterialConverter::default(), made: HashMap::new() }
    }

    /// The material's index in the model, as used on this mesh.
    pub fn index(&mut self, material: Option<&ufbx::Material>, mesh: &ufbx::Mesh, model: &mut Model) -> usize {
        let used = |name: &&str| material.is_some_and(|m| m.textures.iter().any(|used| used.texture.uv_set == *name));
        let second_set = mesh.uv_sets.get(1).map(|set| &*set.name).filter(|name| !name.is_empty()).filter(used);
        let key = (material.map(|material| material.element.typed_id), second_set.map(str::to_owned));
        if let Some(&index) = self.made.get(&key) {
            return index;
        }
        let classic = material.map_or(ClassicMaterial::named("default"), |m| self.classic(m, second_set, model));
        let index = self.converter.add(&classic, model);
        self.made.insert(key, index);
        index
    }

    fn classic(&mut self, material: &ufbx::Material, second_set: Option<&str>, model: &mut Model) -> ClassicMaterial {
        let (pbr, fbx) = (&material.pbr, &material.fbx);
        let physical = material.features.pbr.enabled && material.shader_type != ShaderType::BlenderPhong;
        let mut map = |slots: &[&MaterialMap], purpose| {
            let texture = slots.iter().find_map(|slot| slot.texture.as_deref().filter(|_| slot.texture_enabled))?;
            self.map(texture, purpose, second_set, model)
        };
        let emissive_map = map(&[&pbr.emission_color], Purpose::Other);
        let emissive = if emissive_map.is_some() { Vec3::ONE } else { color(&pbr.emission_color, 0.0) };
        let specular = match material.shader_type {
            _ if physical => scalar(&pbr.specular_factor, 1.0) / 2.0,
            ShaderType::BlenderPhong => scalar(&fbx.specular_factor, 0.25) * 2.0,
            ShaderType::FbxLambert => 0.0,
            _ => brightness(&fbx.specular_color, 0.0) * scalar(&fbx.specular_factor, 1.0),
        };
        ClassicMaterial {
            // Importers agree to ignore the diffuse factor of the old materials, which is 0.8 unless touched.
            color: color(&pbr.base_color, 0.8) * if physical { scalar(&pbr.base_factor, 1.0) } else { 1.0 },
            color_map: map(&[&pbr.base_color, &fbx.diffuse_color], Purpose::BaseColor),
            opacity: opacity(material, physical),
            opacity_map: map(&[&pbr.opacity, &fbx.transparency_color, &fbx.transparency_factor], Purpose::Other),
            roughness: scalar(&pbr.roughness, 1.0),
            roughness_map: map(&[&pbr.roughness, &pbr.glossiness], Purpose::Other),
            gloss: pbr.roughness.texture.is_none() || material.shader_type == ShaderType::FbxPhong,
            metallic: scalar(&pbr.metalness, 0.0),
            metallic_map: map(&[&pbr.metalness], Purpose::Other),
            specular,
            emissive: emissive * scalar(&pbr.emission_factor, 1.0),
            emissive_map,
            normal_map: map(&[&fbx.normal_map], Purpose::Other),
            bump_map: map(&[&pbr.normal_map, &fbx.bump], Purpose::Other),
            occlusion_map: map(&[&pbr.ambient_occlusion], Purpose::Other),
            ..ClassicMaterial::named(&material.element.name)
        }
    }

    fn map(
        &mut self,
        used: &ufbx::Texture,
        purpose: Purpose,
        second_set: Option<&str>,
        model: &mut Model,
    ) -> Option<Map> {
        // A layered texture or a shader node gives its first file.
        let texture = used.file_textures.first().map_or(used, |file| file);
        let names = [&*texture.relative_filename, &*texture.absolute_filename, &*texture.filename];
        let names: Vec<_> = names.into_iter().filter(|name| !name.is_empty()).collect();
        let path = self.path;
        let source = match (texture.content.is_empty(), texture.has_file) {
            (true, _) => Source::File((*names.first()?).to_owned()),
            (false, true) => Source::Embedded(texture.file_index as usize),
            (false, false) => Source::Embedded(usize::MAX - texture.element.typed_id as usize),
        };
        let image = self.shelf.image(model, source, purpose, |model| {
            if texture.content.is_empty() {
                return read_image(model, path, &names);
            }
            let name = names.first().and_then(|name| name.rsplit(['/', '\\']).next()).unwrap_or(&texture.element.name);
            Ok(Image::new(name, &*texture.content))
        })?;
        let wrap = [texture.wrap_u, texture.wrap_v]
            .map(|mode| if mode == WrapMode::Clamp { Wrap::Clamp } else { Wrap::Repeat });
        let map = Map { wrap, uv_set: usize::from(second_set == Some(&*texture.uv_set)), ..Map::new(image) };
        // Despite its name this is the tiling and offset as the artist typed them, which apply to the UVs.
        let m = &texture.texture_to_uv;
        let upright = Affine2::from_cols_array(&[m.m00, m.m10, m.m01, m.m11, m.m03, m.m13].map(|number| number as f32));
        Some(if texture.has_uv_transform { map.with_upright_transform(upright) } else { map })
    }
}

fn opacity(material: &ufbx::Material, physical: bool) -> f32 {
    let (pbr, fbx) = (&material.pbr, &material.fbx);
    if physical {
        return scalar(&pbr.opacity, 1.0) * (1.0 - scalar(&pbr.transmission_factor, 0.0) * 0.75);
    }
    let stated = material.element.props.find_prop("Opacity");
    let derived = || 1.0 - scalar(&fbx.transparency_factor, 0.0) * brightness(&fbx.transparency_color, 1.0);
    let opacity = if pbr.opacity.has_value {
        scalar(&pbr.opacity, 1.0)
    } else {
        stated.map_or_else(derived, |prop| prop.value_vec4.x as f32)
    };
    // Exporters disagree on which way transparency runs, and none means an invisible surface.
    if opacity > 0.0 { opacity } else { 1.0 }
}
