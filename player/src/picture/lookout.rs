//! What a picture needs from beyond its own frame: where the camera is before and after, and the other worlds.

use backlot_render::{Setup, Stations};
use backlot_timeline::compiled::Shows;
use backlot_timeline::{Clocks, Cutscene, Frame, RoleKind, Time};
use glam::Vec3;

use super::{describe, evaluate};
use crate::Player;

/// Between the stations from which reflections are surveyed.
const STRIDE: Time = Time::from_ticks(Time::TICKS_PER_SECOND / 2);

#[derive(Default)]
pub(crate) struct Lookout {
    frame: Frame,
    /// When the camera jumps, in order.
    jumps: Vec<Time>,
    /// The camera at the two stations that were last used.
    stations: Vec<(Time, Vec3)>,
    /// The last transition's id, and the cutscene without it.
    leaving: Option<(usize, Cutscene)>,
}

impl Lookout {
    pub fn new(cutscene: &Cutscene) -> Self {
        let passages = cutscene.parts().worlds.passages.iter().map(|passage| passage.at);
        let mut jumps: Vec<_> = cutscene.cuts().into_iter().chain(passages).collect();
        jumps.sort_unstable();
        Self { jumps, ..Self::default() }
    }
}

impl Player {
    /// Completes the setup, which describes the frame at these clocks.
    pub(crate) fn look_around(&mut self, clocks: Clocks) {
        let roles = self.reel.cutscene.roles().iter().zip(&self.roles);
        self.setup.scenery.movers.clear();
        self.setup
            .scenery
            .movers
            .extend(roles.filter(|(role, _)| role.kind() == RoleKind::Actor).map(|it| it.1.root()));
        self.setup.stations = self.stations(clocks.playhead);

        let mut others = Vec::<Setup>::new();
        while let Some(world) = unseen_world(&self.setup, &others) {
            self.glance(clocks, Some(world));
            let mut setup = self.glimpsed();
            setup.world = Some(world);
            others.push(setup);
        }
        self.setup.other_worlds = others;
        self.setup.styling.outgoing = None;
        self.setup.styling.outgoing = self.outgoing(clocks).map(Box::new);
    }

    /// The setup of the shot that a dissolve or a wipe is leaving.
    fn outgoing(&mut self, clocks: Clocks) -> Option<Setup> {
        let id = self.frame.treatment.transition.as_ref()?.id;
        let kept = self.lookout.leaving.take().filter(|(known, _)| *known == id);
        let (_, leaving) =
            self.lookout.leaving.insert(kept.unwrap_or_else(|| (id, self.reel.cutscene.before_transition(clocks))));
        evaluate(leaving, clocks, None, &self.staging.origin, &mut self.lookout.frame);
        let mut setup = self.glimpsed();
        setup.styling.clone_from(&self.setup.styling);
        setup.other_worlds = self.setup.other_worlds.iter().chain([&self.setup]).cloned().collect();
        Some(setup)
    }

    /// The setup of the lookout's frame, which the graph is not showing.
    fn glimpsed(&self) -> Setup {
        let (frame, mut setup) = (&self.lookout.frame, Setup::default());
        describe(&self.reel, frame, &mut setup);
        let scenery = &mut setup.scenery;
        scenery.movers.clone_from(&self.setup.scenery.movers);
        scenery.shown.extend(self.roles.iter().zip(&frame.roles).map(|(role, state)| (role.root(), state.visible)));
        scenery.lamps.extend(self.lights.iter().zip(&frame.lights).map(|(light, state)| light.lamp(state)));
        setup
    }

    fn glance(&mut self, clocks: Clocks, world: Option<usize>) {
        evaluate(&self.reel.cutscene, clocks, world, &self.staging.origin, &mut self.lookout.frame);
    }

    fn stations(&mut self, now: Time) -> Stations {
        let (jumps, last) = (&self.lookout.jumps, now - Time::from_ticks(now.ticks().rem_euclid(STRIDE.ticks())));
        let (before, after) = jumps.split_at(jumps.partition_point(|&jump| jump <= now));
        let start = before.last().map_or(last, |&jump| jump.max(last));
        let end = after.first().map_or(last + STRIDE, |&jump| (jump - Time::from_ticks(1)).min(last + STRIDE));
        let stations = [start, end].map(|time| {
            self.lookout.stations.iter().copied().find(|(known, _)| *known == time).unwrap_or_else(|| {
                self.glance(time.into(), None);
                (time, self.lookout.frame.camera.position)
            })
        });
        self.lookout.stations.clear();
        self.lookout.stations.extend(stations);
        let share = (now - start).ticks() as f32 / (end - start).ticks().max(1) as f32;
        Stations { camera: self.frame.camera.position, places: stations.map(|(_, place)| place), share }
    }
}

/// A world that a portal in one of these leads to, and that none of them is of.
fn unseen_world(own: &Setup, others: &[Setup]) -> Option<usize> {
    let all = [own].into_iter().chain(others);
    let open = all.clone().flat_map(|setup| &setup.vistas).filter(|vista| vista.frame.visible);
    let mut beyond = open.filter_map(|it| if let Shows::Portal { world, .. } = it.frame.shows { world } else { None });
    beyond.find(|&world| all.clone().all(|setup| setup.world != Some(world)))
}
