//! How much of each baked layer a frame has.

use std::sync::Arc;

use backlot_assets::bounce::{Bake, Driver, SkyMap, Stance};
use backlot_render::{Bounce, Sky};
use backlot_timeline::{Cutscene, Frame};
use fyrox::core::parking_lot::Mutex;
use glam::Vec3;

use crate::Reel;
use crate::bound::physical;

/// One for each world that a frame may show, and the two sides of a dissolve.
const MOST_SKIES: usize = 4;

pub(crate) struct Mixer {
    bake: Arc<Bake>,
    /// The last skies' mean and stance, which take some thousand directions to find.
    skies: Mutex<Vec<(Sky, Vec3, Stance)>>,
}

impl Reel {
    #[doc(hidden)]
    #[must_use]
    pub fn with_bounce(self, bake: Option<Arc<Bake>>) -> Self {
        Self { bounce: bake.map(|bake| Arc::new(Mixer { bake, skies: Mutex::default() })), ..self }
    }
}

impl Mixer {
    pub fn bounce(&self, cutscene: &Cutscene, frame: &Frame, sky: &Sky) -> Option<Bounce> {
        let roles = || cutscene.roles().iter().zip(&frame.roles);
        let is_shown = |set: &str| roles().any(|(role, now)| now.visible && role.name() == set);
        let volume = self.bake.volume(is_shown).filter(|_| frame.look.gi)?;
        let (origin, to_cutscene) = (frame.origin.to_affine(), frame.origin.to_affine().inverse());
        let weights = volume.weigh(|driver| match driver {
            Driver::Steady => Some((Vec3::ONE, Stance::default())),
            Driver::Sky => Some(self.sky(sky)),
            Driver::Light(name) => {
                let (light, now) =
                    cutscene.lights().iter().zip(&frame.lights).find(|(light, _)| light.name == *name)?;
                let position = to_cutscene.transform_point3(now.position);
                let direction = to_cutscene.transform_vector3(now.rotation * Vec3::NEG_Z);
                Some((now.color * now.intensity, Stance::of_light(&physical(light.kind, now), position, direction)))
            }
            Driver::Glow { set, material, own } => {
                let role = cutscene.roles().iter().position(|role| role.name() == set)?;
                Some((frame.treatment.glow(role, material, *own), Stance::default()))
            }
        });
        Some(Bounce { volume: volume.clone(), weights, origin })
    }

    fn sky(&self, sky: &Sky) -> (Vec3, Stance) {
        let mut skies = self.skies.lock();
        if let Some((_, mean, stance)) = skies.iter().find(|(known, ..)| known == sky) {
            return (*mean, *stance);
        }
        let SkyMap { mean, stance, .. } = SkyMap::new(|direction| sky.radiance(direction));
        skies.truncate(MOST_SKIES - 1);
        skies.insert(0, (sky.clone(), mean, stance));
        (mean, stance)
    }
}
