//! The sets' materials as the cutscene changes them.

use backlot_assets::bounce::Driver;
use backlot_assets::{Alpha, Material};
use backlot_timeline::treatment::AlphaMode;
use glam::Vec3;

use super::Look;
use super::survey::Arrangement;

/// Further keyed glows are baked as they first are.
const MOST_DIMMERS: usize = 16;

/// Materials share one when they have the same coats and the same glow of their own.
#[derive(Default)]
pub struct Dimmers(Vec<((Vec<usize>, Vec3), Driver)>);

impl Dimmers {
    /// All but a glow is taken as it is at the arrangement's first moment.
    pub fn look(&mut self, arrangement: &Arrangement, (role, set): (usize, &str), mut material: Material) -> Look {
        let (treatment, name, own) = (&arrangement.first.treatment, material.name.clone(), material.emissive);
        let mut coats = Vec::new();
        for (index, coat) in treatment.coats_on(role, &name) {
            let color = coat.color.unwrap_or(material.base_color.truncate());
            material.base_color = color.extend(coat.opacity.unwrap_or(material.base_color.w));
            material.roughness = coat.roughness.unwrap_or(material.roughness);
            material.metallic = coat.metallic.unwrap_or(material.metallic);
            material.unlit = coat.unlit.unwrap_or(material.unlit);
            material.alpha = match (coat.alpha, material.alpha) {
                (AlphaMode::Opaque, _) => Alpha::Opaque,
                (AlphaMode::Blend, _) => Alpha::Blend,
                (AlphaMode::Mask, Alpha::Opaque | Alpha::Blend) => Alpha::Mask(0.5),
                (AlphaMode::Auto, _) if coat.opacity.is_some_and(|opacity| opacity < 1.0) => Alpha::Blend,
                (_, alpha) => alpha,
            };
            coats.push(index);
        }
        let is_keyed = !material.unlit && coats.iter().any(|&coat| arrangement.is_dimmed[coat]);
        let driver = Driver::Glow { set: set.into(), material: name.clone(), own };
        let dimmer = is_keyed.then(|| self.number((coats, own), driver)).flatten();
        material.emissive = if dimmer.is_some() { Vec3::ONE } else { treatment.glow(role, &name, own) };
        Look { material, dimmer }
    }

    fn number(&mut self, key: (Vec<usize>, Vec3), driver: Driver) -> Option<u8> {
        let number = self.0.iter().position(|(known, _)| *known == key).unwrap_or(self.0.len());
        if number == self.0.len() && number < MOST_DIMMERS {
            self.0.push((key, driver));
        }
        (number < MOST_DIMMERS).then_some(number as u8)
    }

    /// In the order of their numbers.
    pub fn drivers(self) -> impl Iterator<Item = Driver> {
        self.0.into_iter().map(|(_, driver)| driver)
    }
}
