//! Materials, cameras and lights as glTF JSON. Nulls are removed afterwards.

use glam::{Affine2, Vec3};
use image::ImageFormat;
use serde_json::{Value, json};

use super::push;
use crate::error::Result;
use crate::{Alpha, Camera, Image, Light, LightKind, Map, Material, Model, Wrap};

pub(super) fn camera(camera: &Camera, name: &str) -> Value {
    match *camera {
        Camera::Perspective { vertical_fov, aspect, near, far } => json!({
            "name": name, "type": "perspective",
            "perspective": { "yfov": vertical_fov, "aspectRatio": aspect, "znear": near, "zfar": far },
        }),
        Camera::Orthographic { half_size, near, far } => json!({
            "name": name, "type": "orthographic",
            "orthographic": { "xmag": half_size.x, "ymag": half_size.y, "znear": near, "zfar": far },
        }),
    }
}

pub(super) fn light(light: &Light, name: &str) -> Value {
    let (kind, spot) = match light.kind {
        LightKind::Sun => ("directional", Value::Null),
        LightKind::Point => ("point", Value::Null),
        LightKind::Spot { inner, outer } => {
            ("spot", json!({ "innerConeAngle": inner.min(outer.next_down()), "outerConeAngle": outer }))
        }
    };
    json!({ "name": name, "type": kind, "color": light.color, "intensity": light.intensity, "range": light.range, "spot": spot })
}

/// `store` puts bytes in the binary chunk and returns their buffer view.
pub(super) fn materials(model: &Model, root: &mut Value, mut store: impl FnMut(&[u8]) -> usize) -> Result<()> {
    let mut images = Vec::new();
    for image in &model.images {
        let (kind, stored) = match image.format() {
            Some(ImageFormat::Jpeg) => ("image/jpeg", image.clone()),
            Some(ImageFormat::Png) => ("image/png", image.clone()),
            _ => ("image/png", Image::from_pixels("", &image.decode()?)?),
        };
        images.push(json!({ "name": image.name, "mimeType": kind, "bufferView": store(&stored.encoded) }));
    }
    let mut textures = Textures::default();
    root["materials"] = model.materials.iter().map(|material| textures.material(material)).collect();
    (root["images"], root["textures"]) = (images.into(), textures.textures.into());
    root["samplers"] = textures.samplers.into();
    Ok(())
}

#[derive(Default)]
struct Textures {
    textures: Vec<Value>,
    samplers: Vec<Value>,
}

impl Textures {
    fn material(&mut self, m: &Material) -> Value {
        let strength = m.emissive.max_element().max(1.0);
        let (alpha_mode, cutoff) = match m.alpha {
            Alpha::Opaque => ("OPAQUE", None),
            Alpha::Mask(cutoff) => ("MASK", Some(cutoff)),
            Alpha::Blend => ("BLEND", None),
        };
        let (mut normal, mut occlusion) = (self.map(m.normal_map), self.map(m.occlusion_map));
        if !normal.is_null() {
            normal["scale"] = m.normal_scale.into();
        }
        if !occlusion.is_null() {
            occlusion["strength"] = m.occlusion_strength.into();
        }
        let plain =
            (m.specular, m.specular_color, m.specular_map, m.specular_color_map) == (1.0, Vec3::ONE, None, None);
        let specular = (!plain && !m.unlit).then(|| {
            json!({
                "specularFactor": m.specular, "specularTexture": self.map(m.specular_map),
                "specularColorFactor": m.specular_color, "specularColorTexture": self.map(m.specular_color_map),
            })
        });
        json!({
            "name": m.name, "alphaMode": alpha_mode, "alphaCutoff": cutoff, "doubleSided": m.double_sided,
            "pbrMetallicRoughness": {
                "baseColorFactor": m.base_color, "baseColorTexture": self.map(m.base_color_map),
                "metallicFactor": m.metallic, "roughnessFactor": m.roughness,
                "metallicRoughnessTexture": self.map(m.metallic_roughness_map),
            },
            "normalTexture": normal, "occlusionTexture": occlusion,
            "emissiveFactor": m.emissive / strength, "emissiveTexture": self.map(m.emissive_map),
            "extensions": {
                "KHR_materials_emissive_strength": (strength > 1.0).then(|| json!({ "emissiveStrength": strength })),
                "KHR_materials_specular": specular,
                "KHR_materials_unlit": m.unlit.then(|| json!({})),
            },
        })
    }

    fn map(&mut self, map: Option<Map>) -> Value {
        let Some(map) = map else { return Value::Null };
        let [wrap_s, wrap_t] = map.wrap.map(|wrap| match wrap {
            Wrap::Repeat => 10497,
            Wrap::Mirror => 33648,
            Wrap::Clamp => 33071,
        });
        let filter = if map.nearest { 9728 } else { 9729 };
        let sampler = push(&mut self.samplers, json!({ "wrapS": wrap_s, "wrapT": wrap_t, "magFilter": filter }));
        let index = push(&mut self.textures, json!({ "source": map.image, "sampler": sampler }));
        let transform = (map.uv_transform != Affine2::IDENTITY).then(|| {
            let (axes, offset) = (map.uv_transform.matrix2, map.uv_transform.translation);
            let along = axes.x_axis.normalize_or(glam::Vec2::X);
            let scale = [axes.x_axis.length(), axes.y_axis.dot(along.perp())];
            json!({ "offset": offset, "rotation": -along.to_angle(), "scale": scale })
        });
        json!({ "index": index, "texCoord": map.uv_set, "extensions": { "KHR_texture_transform": transform } })
    }
}
