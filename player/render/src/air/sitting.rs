//! One view of the air: what all its passes need to know.

use std::ops::Deref;
use std::rc::Rc;

use backlot_assets::{Atmosphere, LightKind, Sky};
use backlot_timeline::Air;
use glam::{Mat4, UVec2, Vec2, Vec3};

use super::clouds::{MAX_TILES, Volume};
use super::{Hooks, Supplies};
use crate::area::Area;
use crate::bounds::{Bounds, Frustum};
use crate::view::Viewing;
use crate::{Lamp, Setup};

static NO_AIR: Air = Air::NONE;

pub(crate) struct Sitting<'a> {
    pub hooks: Hooks,
    viewing: Viewing<'a>,
    pub(super) supplies: Rc<Supplies>,
    /// Empty in a draft.
    pub(super) air: &'a Air,
    /// How many of the lights, from the first, have shadows.
    pub(super) shadowed: usize,
    pub(super) sun: Sun,
    /// From the farthest to the nearest.
    pub(super) volumes: Vec<Volume<'a>>,
}

/// The one that lights the clouds.
#[derive(Clone, Copy)]
pub(super) struct Sun {
    pub toward: Vec3,
    /// On the level.
    pub lux: Vec3,
    /// Whether it shines through the atmosphere.
    pub is_filtered: bool,
}

impl<'a> Deref for Sitting<'a> {
    type Target = Viewing<'a>;

    fn deref(&self) -> &Viewing<'a> {
        &self.viewing
    }
}

impl<'a> Sitting<'a> {
    pub(super) fn new(viewing: Viewing<'a>, supplies: Rc<Supplies>, lamps: &[Lamp], shadowed: usize) -> Self {
        let Viewing { setup, view, .. } = viewing;
        let air = if setup.is_plain() { &NO_AIR } else { &setup.air };
        let sun = Sun::among(lamps, atmosphere_of(setup), air);
        let mut volumes: Vec<_> = air.clouds.iter().map(Volume::new).collect();
        volumes.sort_by(|a, b| b.remoteness(view.position).total_cmp(&a.remoteness(view.position)));
        let casters = volumes.iter().filter(|volume| volume.cloud.shadow > 0.0 && sun.lux != Vec3::ZERO).count();
        let hooks = Hooks::new(air, casters.min(MAX_TILES), !lamps.is_empty());
        Self { hooks, viewing, supplies, air, shadowed, sun, volumes }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.air.is_empty() && self.atmosphere().is_none()
    }

    pub fn atmosphere(&self) -> Option<&'a Atmosphere> {
        atmosphere_of(self.setup)
    }

    /// The clouds that have a tile of shadow, in the tiles' order.
    pub(super) fn casters(&self) -> impl Iterator<Item = &Volume<'a>> {
        self.volumes.iter().rev().filter(|volume| volume.cloud.shadow > 0.0).take(self.hooks.cloud_tiles)
    }

    /// The side of the square of pixels that shares a ray, so that the picture has about this many rows of them.
    pub(super) fn block(&self, rows: u32) -> u32 {
        ((self.view.size.y + rows / 2) / rows).max(1)
    }

    pub(super) fn blocks(&self, block: u32) -> UVec2 {
        (self.view.size + block - 1) / block
    }

    /// What a box from -1 to 1 covers, if any of it is seen. The far plane does not cut it.
    pub(super) fn area_of(&self, to_world: Mat4) -> Option<Area> {
        let cube = Bounds { min: Vec3::NEG_ONE, max: Vec3::ONE };
        let Vec2 { x, y } = self.view.slopes;
        let to_eye = Mat4::from_rotation_translation(self.view.rotation, self.view.position).inverse();
        let to_clip = Mat4::perspective_infinite_rh(2.0 * y.atan(), x / y, self.view.near) * to_eye * to_world;
        let area = Area::covered(cube.projected(&to_clip), self.view.size).padded(2.0).within(self.view.area());
        (Frustum::new(&to_clip).meets(&cube) && !area.is_empty()).then_some(area)
    }
}

fn atmosphere_of(setup: &Setup) -> Option<&Atmosphere> {
    match &setup.sky {
        Sky::Atmosphere(atmosphere) => Some(atmosphere),
        _ => None,
    }
}

impl Sun {
    /// The brightest at the clouds' height, where the atmosphere's is still up after it has set for the level.
    fn among(lamps: &[Lamp], atmosphere: Option<&Atmosphere>, air: &Air) -> Self {
        let daylight = atmosphere.map(Atmosphere::daylight);
        let own =
            daylight.map(|daylight| Self { toward: daylight.to_sun, lux: daylight.sunlight(0.0), is_filtered: true });
        let is_other = |lamp: &&Lamp| {
            lamp.light.kind == LightKind::Sun && own.is_none_or(|own| own.toward.distance(-lamp.direction) > 1e-3)
        };
        let other = |lamp: &Lamp| Self {
            toward: -lamp.direction,
            lux: lamp.light.color * lamp.light.intensity,
            is_filtered: false,
        };
        let suns = lamps.iter().filter(is_other).map(other).chain(own);
        let height = air.clouds.iter().map(|cloud| Volume::new(cloud).heights()[1]).fold(0.0, f32::max);
        let strength = |sun: &Self| sun.lux_at(height, atmosphere).element_sum();
        let none = Self { toward: Vec3::Y, lux: Vec3::ZERO, is_filtered: false };
        suns.max_by(|a, b| strength(a).total_cmp(&strength(b))).unwrap_or(none)
    }

    pub fn lux_at(&self, height: f32, atmosphere: Option<&Atmosphere>) -> Vec3 {
        atmosphere.filter(|_| self.is_filtered).map_or(self.lux, |atmosphere| atmosphere.daylight().sunlight(height))
    }
}
