//! Fyrox's materials as a model's, by the names that its standard shaders use.

use std::collections::HashMap;

use backlot_assets::{Alpha, Image, Map, Material, Model, Pixels, Wrap};
use backlot_render::StockMaterial;
use fyrox::asset::manager::ResourceManager;
use fyrox::material::MaterialResource;
use fyrox::resource::texture::{TexturePixelKind, TextureResource, TextureWrapMode};
use glam::{Affine2, Vec3};

use super::project::Project;

pub(super) struct Materials<'a> {
    resources: &'a ResourceManager,
    project: &'a Project,
    made: Model,
    materials: HashMap<u64, Option<usize>>,
    images: HashMap<u64, Option<usize>>,
}

impl<'a> Materials<'a> {
    pub fn new(resources: &'a ResourceManager, project: &'a Project) -> Self {
        Self { resources, project, made: Model::default(), materials: HashMap::new(), images: HashMap::new() }
    }

    pub fn move_into(self, model: &mut Model) {
        (model.materials, model.images) = (self.made.materials, self.made.images);
        model.warnings.extend(self.made.warnings);
    }

    /// `None` for one that did not load.
    pub fn index_of(&mut self, resource: &MaterialResource) -> Option<usize> {
        if let Some(&known) = self.materials.get(&resource.key()) {
            return known;
        }
        let stock = resource.state().data_ref().map(StockMaterial::of);
        let material = stock.map(|stock| self.convert(&stock));
        let index = material.is_some().then_some(self.made.materials.len());
        self.made.materials.extend(material);
        *self.materials.entry(resource.key()).or_insert(index)
    }

    fn convert(&mut self, stock: &StockMaterial) -> Material {
        let mut map = |texture: &Option<TextureResource>| {
            let texture = texture.as_ref()?;
            self.image_of(texture).map(|image| map_of(image, texture, stock))
        };
        let mut material = Material::default();
        (material.base_color_map, material.normal_map) = (map(&stock.color_map), map(&stock.normal_map));
        (material.occlusion_map, material.emissive_map) = (map(&stock.occlusion_map), map(&stock.emission_map));
        (material.base_color, material.specular, material.double_sided) = (stock.color, 1.0, stock.double_sided);
        material.emissive = material.emissive_map.map_or(Vec3::ZERO, |_| stock.emission);
        material.alpha = material.base_color_map.map_or(Alpha::Opaque, |_| Alpha::Mask(0.5));
        if let Some((image, texture)) = packed(stock).zip(stock.metallic_map.as_ref().or(stock.roughness_map.as_ref()))
        {
            (material.metallic, material.metallic_roughness_map) =
                (1.0, Some(map_of(self.made.images.len(), texture, stock)));
            self.made.images.push(image);
        }
        material
    }

    fn image_of(&mut self, texture: &TextureResource) -> Option<usize> {
        if let Some(&known) = self.images.get(&texture.key()) {
            return known;
        }
        let path = self.resources.resource_path(texture);
        let name = path.as_ref().map_or("an embedded texture".into(), |path| path.display().to_string());
        let file =
            path.and_then(|path| std::fs::read(self.project.locate(&path)).ok()).map(|bytes| Image::new(&name, bytes));
        let image =
            file.filter(|image| image.size().is_ok()).or_else(|| Image::from_pixels(&name, &pixels(texture)?).ok());
        if image.is_none() && texture.is_ok() {
            self.made
                .warnings
                .push(format!("{name} is compressed or has more than 8 bits, and is left out; save it as a PNG"));
        }
        let index = image.is_some().then_some(self.made.images.len());
        self.made.images.extend(image);
        *self.images.entry(texture.key()).or_insert(index)
    }
}

fn map_of(image: usize, texture: &TextureResource, stock: &StockMaterial) -> Map {
    let mut map = Map::new(image);
    map.uv_transform = Affine2::from_scale(stock.uv_scale);
    if let Some(texture) = texture.state().data_ref() {
        map.wrap = [texture.s_wrap_mode(), texture.t_wrap_mode()].map(|mode| match mode {
            TextureWrapMode::Repeat => Wrap::Repeat,
            TextureWrapMode::MirroredRepeat => Wrap::Mirror,
            _ => Wrap::Clamp,
        });
    }
    map
}

/// Fyrox has a texture each for metalness and roughness, where glTF has one for both.
fn packed(stock: &StockMaterial) -> Option<Image> {
    let [metallic, roughness] = [&stock.metallic_map, &stock.roughness_map].map(|map| pixels(map.as_ref()?));
    let Pixels { width, height, .. } = *metallic.iter().chain(&roughness).max_by_key(|pixels| pixels.rgba.len())?;
    let red = |pixels: &Option<Pixels>, x: u32, y: u32| {
        let pixels = pixels.as_ref()?;
        pixels.rgba.get(4 * (y * pixels.height / height * pixels.width + x * pixels.width / width) as usize).copied()
    };
    let texel = |x, y| [0, red(&roughness, x, y).unwrap_or(255), red(&metallic, x, y).unwrap_or(0), 255];
    let rgba = (0..height).flat_map(|y| (0..width).flat_map(move |x| texel(x, y))).collect();
    Image::from_pixels("metalness and roughness", &Pixels { width, height, rgba }).ok()
}

fn pixels(texture: &TextureResource) -> Option<Pixels> {
    let state = texture.state();
    let texture = state.data_ref()?;
    let size = texture.kind().rectangle_size()?;
    type Widen = fn(&[u8]) -> [u8; 4];
    let (channels, widen): (usize, Widen) = match texture.pixel_kind() {
        TexturePixelKind::RGBA8 | TexturePixelKind::SRGBA8 => (4, |texel| [texel[0], texel[1], texel[2], texel[3]]),
        TexturePixelKind::RGB8 | TexturePixelKind::SRGB8 => (3, |texel| [texel[0], texel[1], texel[2], 255]),
        TexturePixelKind::LuminanceAlpha8 => (2, |texel| [texel[0], texel[0], texel[0], texel[1]]),
        TexturePixelKind::R8 | TexturePixelKind::Luminance8 => (1, |texel| [texel[0], texel[0], texel[0], 255]),
        _ => return None,
    };
    let texels = texture.data().chunks_exact(channels).take(size.x as usize * size.y as usize);
    Some(Pixels { width: size.x, height: size.y, rgba: texels.flat_map(widen).collect() })
}
