//! What a material does to diffuse light: how much it gives back, and how much of its own.

use std::sync::Arc;

use backlot_assets::{Alpha, Map, Material, Model, Pixels, Primitive, Wrap, srgb_to_linear};
use glam::{UVec2, Vec2, Vec3, Vec4};
use rayon::prelude::*;

use crate::plan::Look;

/// Textures are reduced to this many texels a side.
const SIDE: u32 = 128;
/// Light must die away, even between white walls.
const WHITEST: f32 = 0.99;
/// What a non-metal's highlight gives back of even light, when it is smooth and when it is rough.
const SHEEN: [f32; 2] = [0.086, 0.036];

#[derive(Clone, Copy)]
pub struct Colors {
    pub albedo: Vec3,
    pub glow: Vec3,
    /// See [`Look::dimmer`].
    pub dimmer: Option<u8>,
}

/// One for each of a model's images that matters here.
#[derive(Clone)]
pub struct Textures(Arc<[Option<Texture>]>);

struct Texture {
    size: UVec2,
    /// Linear.
    texels: Vec<Vec4>,
}

pub struct Finish {
    pub material: Material,
    dimmer: Option<u8>,
    uvs: [Vec<Vec2>; 2],
    tints: Vec<Vec4>,
    textures: Textures,
}

impl Textures {
    pub fn of(model: &Model) -> Self {
        let maps = model.materials.iter().flat_map(|material| [material.base_color_map, material.emissive_map]);
        let used: Vec<_> = maps.flatten().map(|map| map.image).collect();
        let pixels = |index: usize| model.images[index].decode().unwrap_or_else(|_| Pixels::placeholder());
        let texture = |index| used.contains(&index).then(|| Texture::new(&pixels(index)));
        Self((0..model.images.len()).into_par_iter().map(texture).collect::<Vec<_>>().into())
    }
}

impl Texture {
    fn new(Pixels { width, height, rgba }: &Pixels) -> Self {
        let linear: [f32; 256] = std::array::from_fn(|code| srgb_to_linear(code as f32 / 255.0));
        let size = UVec2::new(*width, *height).min(UVec2::splat(SIDE));
        let mut sums = vec![(Vec4::ZERO, 0.0); size.element_product() as usize];
        for (y, row) in (0..).zip(rgba.as_chunks::<4>().0.chunks(*width as usize)) {
            for (x, &[red, green, blue, alpha]) in (0..).zip(row) {
                let (sum, count) = &mut sums[(y * size.y / height * size.x + x * size.x / width) as usize];
                *sum += Vec3::from([red, green, blue].map(|code| linear[usize::from(code)]))
                    .extend(f32::from(alpha) / 255.0);
                *count += 1.0;
            }
        }
        Self { size, texels: sums.into_iter().map(|(sum, count)| sum / count).collect() }
    }

    fn at(&self, uv: Vec2, wrap: [Wrap; 2]) -> Vec4 {
        let [x, y] = [0, 1].map(|axis| {
            let within = match wrap[axis] {
                Wrap::Mirror => 1.0 - (uv[axis].rem_euclid(2.0) - 1.0).abs(),
                Wrap::Clamp => uv[axis],
                _ => uv[axis].rem_euclid(1.0),
            };
            ((within * self.size[axis] as f32) as u32).min(self.size[axis] - 1)
        });
        self.texels[(y * self.size.x + x) as usize]
    }
}

impl Finish {
    pub fn new(Look { material, dimmer }: Look, primitive: &Primitive, textures: &Textures) -> Self {
        let (uvs, tints) = (primitive.uvs.clone(), primitive.colors.clone());
        Self { material, dimmer, uvs, tints, textures: textures.clone() }
    }

    pub fn glows(&self) -> bool {
        self.material.unlit || self.material.emissive.max_element() > 0.0
    }

    /// Whether all light passes through it.
    pub fn is_clear(&self) -> bool {
        self.material.base_color.w < self.cutoff()
    }

    /// The alpha from which it stops light, as it does for shadows.
    fn cutoff(&self) -> f32 {
        match self.material.alpha {
            Alpha::Opaque => f32::NEG_INFINITY,
            Alpha::Mask(cutoff) => cutoff,
            _ => 0.5,
        }
    }

    /// At the point of which three vertices have these shares. `None` in a hole.
    pub fn colors(&self, vertices: [u32; 3], shares: Vec3) -> Option<Colors> {
        let corners = || vertices.iter().map(|&vertex| vertex as usize).zip(shares.to_array());
        let texel = |map: Option<Map>| {
            let Some((map, texture)) = map.and_then(|map| Some((map, self.textures.0[map.image].as_ref()?))) else {
                return Vec4::ONE;
            };
            let uv = corners().filter_map(|(vertex, share)| Some(*self.uvs[map.uv_set].get(vertex)? * share)).sum();
            texture.at(map.uv_transform.transform_point2(uv), map.wrap)
        };
        let tint: Vec4 = corners().map(|(vertex, share)| *self.tints.get(vertex).unwrap_or(&Vec4::ONE) * share).sum();
        let (material, dimmer) = (&self.material, self.dimmer);
        let base = material.base_color * tint * texel(material.base_color_map);
        if base.w < self.cutoff() {
            return None;
        }
        let base = base.truncate().max(Vec3::ZERO);
        if material.unlit {
            return Some(Colors { albedo: Vec3::ZERO, glow: base, dimmer });
        }
        let sheen = (SHEEN[0] + (SHEEN[1] - SHEEN[0]) * material.roughness) * material.specular;
        let albedo = base.lerp(Vec3::ONE, sheen * (1.0 - material.metallic)).clamp(Vec3::ZERO, Vec3::splat(WHITEST));
        Some(Colors {
            albedo,
            glow: material.emissive.max(Vec3::ZERO) * texel(material.emissive_map).truncate(),
            dimmer,
        })
    }
}
