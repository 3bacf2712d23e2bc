//! What the coats of one moment make of one material.

use glam::Vec3;

use super::{Coat, Treatment};

impl Treatment {
    /// The coats on a role's material, in the order that they act, each with its index.
    pub fn coats_on(&self, role: usize, material: &str) -> impl Iterator<Item = (usize, &Coat)> {
        let is_named = move |coat: &Coat| coat.names.as_ref().is_none_or(|names| names.iter().any(|it| it == material));
        self.coats.iter().enumerate().filter(move |(_, coat)| coat.roles.contains(&role) && is_named(coat))
    }

    /// The emissive radiance of a material that has `own` in its model.
    pub fn glow(&self, role: usize, material: &str, own: Vec3) -> Vec3 {
        let coats = self.coats_on(role, material);
        coats.fold(own, |glow, (_, coat)| coat.emissive.unwrap_or(glow) * coat.trim.emissive_strength)
    }
}
