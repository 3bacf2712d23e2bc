//! Materials with one texture for each property, as MTL and FBX have them, converted to glTF's packed ones.

use std::collections::HashMap;

use glam::Vec3;

use crate::{Alpha, Image, Map, Material, Model, Pixels};

/// Where there is a map it replaces the value, as in the programs that write these files.
pub(crate) struct ClassicMaterial {
    pub name: String,
    pub color: Vec3,
    pub color_map: Option<Map>,
    pub opacity: f32,
    /// Its alpha channel if it has one, else its brightness.
    pub opacity_map: Option<Map>,
    pub roughness: f32,
    pub roughness_map: Option<Map>,
    /// The roughness map holds the opposite.
    pub gloss: bool,
    pub metallic: f32,
    pub metallic_map: Option<Map>,
    /// 0.5 is an ordinary non-metal.
    pub specular: f32,
    pub emissive: Vec3,
    pub emissive_map: Option<Map>,
    pub normal_map: Option<Map>,
    /// Exporters put both normal maps and height maps here.
    pub bump_map: Option<Map>,
    pub normal_scale: f32,
    pub occlusion_map: Option<Map>,
}

impl ClassicMaterial {
    /// Matte grey.
    pub fn named(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            color: Vec3::splat(0.8),
            color_map: None,
            opacity: 1.0,
            opacity_map: None,
            roughness: 1.0,
            roughness_map: None,
            gloss: false,
            metallic: 0.0,
            metallic_map: None,
            specular: 0.0,
            emissive: Vec3::ZERO,
            emissive_map: None,
            normal_map: None,
            bump_map: None,
            normal_scale: 1.0,
            occlusion_map: None,
        }
    }
}

/// An image with colour and opacity, and the way of drawing that suits it.
type Cutout = (usize, Alpha);

/// Remembers the textures that it has packed, which many materials may share.
#[derive(Default)]
pub(crate) struct MaterialConverter {
    cutouts: HashMap<(Option<usize>, usize), Option<Cutout>>,
    metal_roughs: HashMap<([Option<usize>; 2], bool), Option<usize>>,
    normal_maps: HashMap<usize, bool>,
}

impl MaterialConverter {
    /// Adds the material to the model and returns its index.
    pub fn add(&mut self, classic: &ClassicMaterial, model: &mut Model) -> usize {
        let mut material = Material {
            name: classic.name.clone(),
            base_color: if classic.color_map.is_some() { Vec3::ONE } else { classic.color }.extend(classic.opacity),
            base_color_map: classic.color_map,
            metallic: classic.metallic,
            roughness: classic.roughness,
            normal_map: classic
                .normal_map
                .or_else(|| classic.bump_map.filter(|map| self.holds_normals(map.image, model))),
            normal_scale: classic.normal_scale,
            occlusion_map: classic.occlusion_map,
            emissive: classic.emissive,
            emissive_map: classic.emissive_map,
            specular: classic.specular * 2.0,
            alpha: if classic.opacity < 1.0 { Alpha::Blend } else { Alpha::Opaque },
            // Modelling programs show both sides, so artists rely on it.
            double_sided: true,
            ..Material::default()
        };
        if let Some(opacity) = classic.opacity_map {
            let key = (classic.color_map.map(|map| map.image), opacity.image);
            if let Some((image, alpha)) = *self.cutouts.entry(key).or_insert_with(|| cutout(key.0, key.1, model)) {
                material.base_color_map = Some(Map { image, ..classic.color_map.unwrap_or(opacity) });
                if alpha != Alpha::Opaque {
                    (material.alpha, material.base_color) = (alpha, material.base_color.with_w(1.0));
                }
            }
        }
        if let Some(layout) = classic.roughness_map.or(classic.metallic_map) {
            let key =
                ([classic.roughness_map, classic.metallic_map].map(|map| map.map(|map| map.image)), classic.gloss);
            if let Some(image) = *self.metal_roughs.entry(key).or_insert_with(|| metal_rough(key.0, key.1, model)) {
                material.metallic_roughness_map = Some(Map { image, ..layout });
                material.roughness = classic.roughness_map.map_or(classic.roughness, |_| 1.0);
                material.metallic = classic.metallic_map.map_or(classic.metallic, |_| 1.0);
            }
        }
        model.materials.push(material);
        model.materials.len() - 1
    }

    fn holds_normals(&mut self, image: usize, model: &mut Model) -> bool {
        *self.normal_maps.entry(image).or_insert_with(|| {
            let Some(pixels) = decode(image, model) else { return false };
            let bluish = pixels.rgba.chunks_exact(4).filter(|p| p[2] > p[0].min(p[1]).saturating_add(16)).count();
            let normals = bluish * 8 > pixels.rgba.len();
            if !normals {
                model.warn(format!(
                    "{} is a height map, which is ignored; bake it to a normal map",
                    model.images[image].name
                ));
            }
            normals
        })
    }
}

fn decode(image: usize, model: &mut Model) -> Option<Pixels> {
    model.images[image].decode().inspect_err(|error| model.warn(format!("texture {error}; it is left out"))).ok()
}

fn cutout(color: Option<usize>, opacity: usize, model: &mut Model) -> Option<Cutout> {
    let mask = decode(opacity, model)?;
    let has_alpha = mask.rgba.chunks_exact(4).any(|pixel| pixel[3] < 255);
    let channel = if has_alpha || color == Some(opacity) { 3 } else { 1 };
    let count = |keep: fn(u8) -> bool| mask.rgba.chunks_exact(4).filter(|pixel| keep(pixel[channel])).count();
    let (clear, partial) = (count(|alpha| alpha < 16), count(|alpha| (16..240).contains(&alpha)));
    // Leaves and fences are partly clear only along their edges, and a cutoff needs no sorting.
    let alpha = match (clear, partial) {
        (0, 0) => Alpha::Opaque,
        _ if partial * 2 < clear => Alpha::Mask(0.5),
        _ => Alpha::Blend,
    };
    if color == Some(opacity) {
        return Some((opacity, alpha));
    }
    let color = color.and_then(|color| decode(color, model));
    let name = format!("{} as opacity", model.images[opacity].name);
    Some((pack(name, [color.as_ref(), Some(&mask)], model, |[c, m]| [c[0], c[1], c[2], m[channel]])?, alpha))
}

fn metal_rough(images: [Option<usize>; 2], gloss: bool, model: &mut Model) -> Option<usize> {
    let name = format!("{} as roughness and metalness", model.images[images[0].or(images[1])?].name);
    let [roughness, metallic] = images.map(|image| image.and_then(|image| decode(image, model)));
    let flip = if gloss && roughness.is_some() { 255 } else { 0 };
    // Green and blue suit both grey images and one that is already packed as glTF's are.
    pack(name, [roughness.as_ref(), metallic.as_ref()], model, |[r, m]| [255, r[1] ^ flip, m[2], 255])
}

/// Combines two images at the size of the larger. One that is absent is white.
fn pack(
    name: String,
    sources: [Option<&Pixels>; 2],
    model: &mut Model,
    mix: impl Fn([&[u8]; 2]) -> [u8; 4],
) -> Option<usize> {
    let &Pixels { width, height, .. } = sources.into_iter().flatten().max_by_key(|pixels| pixels.rgba.len())?;
    let mut rgba = Vec::with_capacity(width as usize * height as usize * 4);
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        rgba.extend(mix(sources.map(|source| match source {
            Some(p) => &p.rgba[((y * p.height / height * p.width + x * p.width / width) * 4) as usize..][..4],
            None => &[255; 4][..],
        })));
    }
    model.images.push(Image::from_pixels(name, &Pixels { width, height, rgba }).ok()?);
    Some(model.images.len() - 1)
}
