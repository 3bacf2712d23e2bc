//! The views that one picture needs. They are drawn from the last to the first.

use std::borrow::Cow;

use backlot_timeline::compiled::Shows;
use glam::{Vec2, Vec3};

use super::Vista;
use super::window::Sight;
use crate::area::Area;
use crate::view::View;
use crate::{Setup, Stations};

/// A surface that is seen through this many others shows a flat colour. So do any past the most.
const DEEPEST: u32 = 2;
const MOST_SECOND_VIEWS: usize = 6;
/// Metres before a portal's exit from which reflections are surveyed. The view's own camera may be inside a wall.
const DOORSTEP: f32 = 0.5;

pub(crate) struct Viewpoint<'a> {
    /// That of the world which it sees.
    pub setup: Cow<'a, Setup>,
    pub view: View,
    pub stations: Stations,
    /// The viewpoint whose shadows it has. Water shares those of the view that it is in.
    pub shadowed_as: usize,
    pub panes: Vec<Pane>,
}

/// A vista that a view sees.
pub(crate) struct Pane {
    pub vista: Vista,
    pub extent: Area,
    /// The viewpoint that is seen in it, and what that one draws.
    pub beyond: Option<(usize, Area)>,
}

/// The camera's own comes first, and each comes before those that are seen in it.
pub(crate) fn plan(setup: &Setup, view: View) -> Vec<Viewpoint<'_>> {
    let stations = setup.stations.or_at(view.position);
    let mut all = vec![Viewpoint { setup: Cow::Borrowed(setup), view, stations, shadowed_as: 0, panes: Vec::new() }];
    let mut index = 0;
    while let Some(outer) = all.get(index) {
        let seen = |vista: &Vista| Some((vista.clone(), Sight::of(&vista.frame, &outer.view)?));
        let mut sights: Vec<_> =
            outer.setup.vistas.iter().filter(|vista| vista.frame.visible).filter_map(seen).collect();
        sights.sort_by_key(|(_, sight)| -(sight.extent.max - sight.extent.min).element_product() as i64);
        for (vista, sight) in sights {
            let is_drawn = !setup.is_plain() && sight.window.depth <= DEEPEST && all.len() <= MOST_SECOND_VIEWS;
            let beyond = is_drawn.then_some((all.len(), sight.window.area));
            if is_drawn {
                all.push(all[index].looking_into(&vista, &sight, setup, all.len()));
            }
            all[index].panes.push(Pane { vista, extent: sight.extent, beyond });
        }
        index += 1;
    }
    all
}

impl Viewpoint<'_> {
    /// `own` is the camera's setup, and `index` the new viewpoint's.
    fn looking_into(&self, vista: &Vista, sight: &Sight, own: &Setup, index: usize) -> Self {
        let (position, rotation) = (sight.camera.position, sight.camera.rotation);
        let (world, exit) = match vista.frame.shows {
            Shows::Portal { world, exit, .. } => (world, exit),
            _ => (self.setup.world, None),
        };
        let there = own.other_worlds.iter().find(|other| other.world == world).unwrap_or(own);
        let Setup { lens, framing, exposure, quality, channel, .. } = *own;
        let setup = Setup { position, rotation, lens, framing, exposure, quality, channel, ..there.clone() };
        let flips = sight.window.is_flipped != self.view.window.is_some_and(|outer| outer.is_flipped);
        let jitter = self.view.jitter * Vec2::new(if flips { -1.0 } else { 1.0 }, 1.0);
        Self {
            setup: Cow::Owned(setup),
            view: View { position, rotation, jitter, window: Some(sight.window), ..self.view },
            stations: exit.map_or(self.stations, |exit| Stations::at(position, exit.point(Vec3::Z * DOORSTEP))),
            shadowed_as: if vista.is_water() { self.shadowed_as } else { index },
            panes: Vec::new(),
        }
    }
}
