//! Checks materials, cameras and lights, and keeps their numbers in the ranges that shaders expect.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Vec3, Vec4};

use super::finite;
use crate::error::{Result, item, require};
use crate::{Alpha, Camera, Image, Light, LightKind, Material};

pub(super) fn material(material: &mut Material, images: &[Image]) -> Result<()> {
    let m = material;
    let cutoff = if let Alpha::Mask(cutoff) = m.alpha { cutoff } else { 0.0 };
    finite(&[m.metallic, m.roughness, m.normal_scale, m.occlusion_strength, m.specular, cutoff], "a factor")?;
    for color in [m.base_color, m.emissive.extend(0.0), m.specular_color.extend(0.0)] {
        finite(&color.to_array(), "a colour")?;
    }
    for factor in [&mut m.metallic, &mut m.roughness, &mut m.occlusion_strength, &mut m.specular] {
        *factor = factor.clamp(0.0, 1.0);
    }
    m.base_color = m.base_color.clamp(Vec4::ZERO, Vec4::ONE);
    m.emissive = m.emissive.max(Vec3::ZERO);
    m.specular_color = m.specular_color.max(Vec3::ZERO);
    let maps = [m.base_color_map, m.metallic_roughness_map, m.normal_map, m.occlusion_map, m.emissive_map];
    for map in maps.into_iter().chain([m.specular_map, m.specular_color_map]).flatten() {
        item(images, map.image, "image")?;
        item(&[(); 2], map.uv_set, "UV set")?;
        finite(&map.uv_transform.to_cols_array(), "a texture transform")?;
    }
    Ok(())
}

pub(super) fn camera(camera: &Camera) -> Result<()> {
    match *camera {
        Camera::Perspective { vertical_fov, aspect, near, far } => {
            finite(&[vertical_fov, aspect.unwrap_or(1.0), near, far.unwrap_or(1.0)], "a number of its camera")?;
            require!(vertical_fov > 0.0 && vertical_fov < PI, "its camera's field of view is {vertical_fov} radians");
            Ok(())
        }
        Camera::Orthographic { half_size, near, far } => {
            finite(&[half_size.x, half_size.y, near, far], "a number of its camera")
        }
    }
}

pub(super) fn light(light: &mut Light) -> Result<()> {
    finite(&light.color.to_array(), "its light's colour")?;
    finite(&[light.intensity, light.range.unwrap_or(1.0)], "its light's intensity or range")?;
    light.color = light.color.max(Vec3::ZERO);
    light.intensity = light.intensity.max(0.0);
    light.range = light.range.filter(|range| *range > 0.0);
    if let LightKind::Spot { inner, outer } = &mut light.kind {
        finite(&[*inner, *outer], "its light's cone")?;
        *outer = outer.clamp(1e-3, FRAC_PI_2);
        *inner = inner.clamp(0.0, *outer);
    }
    Ok(())
}
