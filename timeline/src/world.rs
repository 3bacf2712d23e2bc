//! Parallel worlds, and the camera's passages through portals.

use serde::{Deserialize, Serialize};

use crate::look::SkyTrack;
use crate::vista::Locus;
use crate::{CameraFrame, Cutscene, LightFrame, RoleFrame, Time};

/// The worlds that something is in, a bit each. With none, it is in all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Membership(pub u32);

impl Membership {
    pub fn includes(self, world: usize) -> bool {
        self.0 == 0 || self.0 >> world & 1 == 1
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Worlds {
    pub names: Vec<String>,
    /// One a world: its own sky, if it has one.
    pub skies: Vec<Option<SkyTrack>>,
    /// By index among the cutscene's own roles and lights. What is past the end is in every world.
    pub roles: Vec<Membership>,
    pub lights: Vec<Membership>,
    /// The world before the first switch.
    pub first: usize,
    /// On the playhead's clock, in order. So are the passages.
    pub switches: Vec<(Time, usize)>,
    pub passages: Vec<Passage>,
}

/// The camera has gone through a portal.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Passage {
    pub at: Time,
    /// The next cut.
    pub until: Time,
    /// From where the camera's own track has it to where it is.
    pub carry: Locus,
}

impl Worlds {
    pub const MOST: usize = u32::BITS as usize;

    pub fn exist(&self) -> bool {
        !self.names.is_empty()
    }

    pub fn at(&self, time: Time) -> usize {
        self.switches[..self.switches.partition_point(|(at, _)| *at <= time)].last().map_or(self.first, |last| last.1)
    }

    pub(crate) fn sky(&self, world: Option<usize>) -> Option<&SkyTrack> {
        self.skies.get(world?)?.as_ref()
    }

    pub(crate) fn hide_absent(&self, world: usize, roles: &mut [RoleFrame]) {
        roles.iter_mut().zip(&self.roles).for_each(|(role, worlds)| role.visible &= worlds.includes(world));
    }

    pub(crate) fn darken_absent(&self, world: usize, lights: &mut [LightFrame]) {
        let absent = lights.iter_mut().zip(&self.lights).filter(|(_, worlds)| !worlds.includes(world));
        absent.for_each(|(light, _)| light.intensity = 0.0);
    }

    /// Takes the camera through the portals that it has entered since the last cut.
    pub(crate) fn carry(&self, time: Time, camera: &mut CameraFrame) {
        let passed = &self.passages[..self.passages.partition_point(|passage| passage.at <= time)];
        if let Some(passage) = passed.last().filter(|passage| time < passage.until) {
            let place = passage.carry.holding(Locus { position: camera.position, rotation: camera.rotation });
            (camera.position, camera.rotation) = (place.position, place.rotation);
        }
    }

    pub(crate) fn validate(&self) -> Result<(), String> {
        self.skies.iter().flatten().try_for_each(SkyTrack::validate)?;
        let exists = |world: usize| world < self.names.len().max(1);
        let is_sound = |Passage { at, carry, .. }: &Passage| {
            at.is_within_limit() && carry.position.is_finite() && carry.rotation.is_normalized()
        };
        let is_valid = self.names.len() <= Self::MOST
            && exists(self.first)
            && self.switches.iter().all(|&(at, world)| at.is_within_limit() && exists(world))
            && self.switches.is_sorted_by_key(|(at, _)| *at)
            && self.passages.iter().all(is_sound)
            && self.passages.is_sorted_by_key(|passage| passage.at);
        is_valid.then_some(()).ok_or_else(|| "the worlds are out of range or out of order".into())
    }
}

impl Cutscene {
    /// The names for a [`Frame::world`](crate::Frame::world).
    pub fn worlds(&self) -> &[String] {
        &self.parts().worlds.names
    }

    /// The path of the panorama that is the sky in a [`Frame::world`](crate::Frame::world), if it is one.
    #[doc(hidden)]
    pub fn hdri(&self, world: Option<usize>) -> Option<&str> {
        let parts = self.parts();
        let SkyTrack::Hdri { file, .. } = parts.worlds.sky(world).unwrap_or(&parts.sky) else { return None };
        Some(file)
    }
}
