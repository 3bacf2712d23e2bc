//! What hangs in the air, and what is painted on the set: stars, clouds, fog, particles and decals.

mod clouds;
mod daytime;
mod decals;
mod emitter;
mod fog;
mod luck;
mod stars;

use std::sync::Arc;

use backlot_camera_tracks::{Curve, Value};
use serde::{Deserialize, Serialize};

pub use clouds::{Cloud, CloudForm, CloudShape, CloudTrack};
pub use daytime::{Daytime, DaytimeTrack};
pub use decals::{Decal, DecalTrack};
pub use emitter::{Burst, Emitter, Flight, Particle, ParticleKind};
pub use fog::{Fog, FogTrack};
pub use luck::Luck;
pub use stars::{Stars, StarsTrack};

use crate::cutscene::Parts;
use crate::world::Membership;
use crate::{Clocks, Cutscene, Frame, Sky, Transform};

/// The weather, the particles and the decals of one moment. What would not show is left out.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Air {
    pub stars: Option<Stars>,
    pub clouds: Vec<Cloud>,
    pub fog: Option<Fog>,
    /// These two include those of nested cutscenes. Later decals lie over earlier ones.
    pub particles: Vec<Particle>,
    pub decals: Vec<Decal>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct AirTracks {
    /// Of these two, a world has the first that is in it.
    pub stars: InWorlds<StarsTrack>,
    pub fog: InWorlds<FogTrack>,
    pub clouds: InWorlds<CloudTrack>,
    pub emitters: InWorlds<Emitter>,
    pub decals: InWorlds<DecalTrack>,
}

type InWorlds<T> = Vec<(Membership, Arc<T>)>;

fn within<T>(tracks: &InWorlds<T>, world: usize) -> impl Iterator<Item = &T> {
    tracks.iter().filter(move |(worlds, _)| worlds.includes(world)).map(|(_, track)| &**track)
}

fn all<T>(tracks: &InWorlds<T>) -> impl Iterator<Item = &T> {
    tracks.iter().map(|(_, track)| &**track)
}

/// After the frame's lights and sky.
pub(crate) fn evaluate(cutscene: &Cutscene, clocks: Clocks, world: usize, frame: &mut Frame) {
    if let Sky::Atmosphere(daytime) = &mut frame.sky {
        daytime.find_sun(cutscene.lights(), &frame.lights);
    }
    let (parts, air) = (cutscene.parts(), &mut frame.air);
    let (tracks, action) = (&parts.air, parts.coverage.action(clocks));
    air.stars = within(&tracks.stars, world).next().and_then(|stars| stars.evaluate(action));
    air.fog = within(&tracks.fog, world).next().and_then(|fog| fog.evaluate(action.playhead.seconds()));
    air.clouds.clear();
    air.clouds.reserve(tracks.clouds.len());
    air.clouds.extend(within(&tracks.clouds, world).filter_map(|cloud| cloud.evaluate(action, parts.duration)));
    air.particles.clear();
    air.decals.clear();
    let (particles, decals) = most_at_once(parts);
    air.particles.reserve(particles.min(Emitter::MOST_IN_ALL));
    air.decals.reserve(decals);
    air.scatter(parts, action, world);
}

impl Air {
    #[doc(hidden)]
    pub const NONE: Self =
        Self { stars: None, clouds: Vec::new(), fog: None, particles: Vec::new(), decals: Vec::new() };

    pub fn is_empty(&self) -> bool {
        *self == Self::NONE
    }

    /// `action` is the clocks after slow motion.
    fn scatter(&mut self, parts: &Parts, action: Clocks, world: usize) {
        within(&parts.air.emitters, world).for_each(|emitter| emitter.evaluate(action, &mut self.particles));
        self.decals.extend(within(&parts.air.decals, world).filter_map(|it| it.evaluate(action.playhead.seconds())));
        for nested in parts.nested.iter().filter(|nested| nested.placement.is_active(action)) {
            let (inner, clocks) = (nested.cutscene.parts(), nested.placement.clocks(action));
            self.scatter(inner, inner.coverage.action(clocks), inner.worlds.at(clocks.playhead));
        }
    }

    /// Moves it from the cutscene's space to the world's, for a cutscene that is played at another origin.
    pub(crate) fn move_to(&mut self, origin: &Transform) {
        if let Some(fog) = &mut self.fog {
            fog.height += origin.translation.y;
        }
        for cloud in &mut self.clouds {
            cloud.position = origin.transform_point(cloud.position);
            cloud.rotation = origin.rotation * cloud.rotation;
        }
        for particle in &mut self.particles {
            particle.position = origin.transform_point(particle.position);
            particle.velocity = origin.rotation * particle.velocity;
        }
        for Decal { transform, .. } in &mut self.decals {
            *transform = origin.holding(transform);
        }
    }
}

/// Particles and decals.
fn most_at_once(parts: &Parts) -> (usize, usize) {
    let own = (all(&parts.air.emitters).map(Emitter::most_alive).sum(), parts.air.decals.len());
    let nested = parts.nested.iter().map(|nested| most_at_once(nested.cutscene.parts()));
    nested.fold(own, |sum, more| (sum.0 + more.0, sum.1 + more.1))
}

impl AirTracks {
    pub const MOST_CLOUDS: usize = 16;

    pub fn is_empty(&self) -> bool {
        self.stars.len() + self.fog.len() + self.clouds.len() + self.emitters.len() + self.decals.len() == 0
    }

    pub(crate) fn rebase(&mut self, change: &dyn Fn(&str) -> String) {
        let of_emitters = self.emitters.iter_mut().flat_map(|(_, emitter)| &mut Arc::make_mut(emitter).image);
        for image in of_emitters.chain(self.decals.iter_mut().flat_map(|(_, decal)| &mut Arc::make_mut(decal).image)) {
            *image = change(image).into();
        }
    }

    pub(crate) fn validate(&self) -> Result<(), String> {
        let checks = [
            ("the stars are", all(&self.stars).all(StarsTrack::is_valid)),
            ("a cloud is", self.clouds.len() <= Self::MOST_CLOUDS && all(&self.clouds).all(CloudTrack::is_valid)),
            ("the fog is", all(&self.fog).all(FogTrack::is_valid)),
            ("some particles are", all(&self.emitters).all(Emitter::is_valid)),
            ("a decal is", all(&self.decals).all(DecalTrack::is_valid)),
        ];
        checks.iter().find(|(_, is_valid)| !is_valid).map_or(Ok(()), |(what, _)| Err(format!("{what} out of range")))
    }
}

impl Cutscene {
    /// The paths of the particles' and decals' images, those of nested cutscenes included.
    #[doc(hidden)]
    pub fn air_images(&self) -> Vec<&str> {
        let Parts { air, nested, .. } = self.parts();
        let own = all(&air.emitters).map(|emitter| &emitter.image).chain(all(&air.decals).map(|decal| &decal.image));
        own.filter_map(Option::as_deref).chain(nested.iter().flat_map(|nested| nested.cutscene.air_images())).collect()
    }
}

fn are_valid<'a, T: Value + 'a>(curves: impl IntoIterator<Item = &'a Curve<T>>) -> bool {
    curves.into_iter().all(|curve| curve.validate().is_ok())
}

/// From 0 to 1, whatever its curve overshoots to.
fn share(curve: &Curve<f32>, seconds: f64) -> f32 {
    curve.sample(seconds).clamp(0.0, 1.0)
}
