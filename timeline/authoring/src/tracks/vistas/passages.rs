//! Finds when the camera goes through a portal, so that evaluating a frame needs no history.

use std::sync::Arc;

use backlot_timeline::compiled::{Locus, Parts, Passage, Shows, VistaFrame, VistaKind};
use backlot_timeline::{Cutscene, Frame, Time, evaluate_in};
use glam::Vec3;

/// Seconds between the moments that are tried. A camera that is in and out again within one is not noticed.
const STEP: f64 = 0.125;
/// These bound the work on a very long cutscene, and between portals that face each other.
const MOST_STEPS: f64 = 20_000.0;
const MOST_PASSAGES: usize = 1000;

/// Follows the camera through a cutscene that has no passages yet.
struct Scout {
    cutscene: Cutscene,
    portals: Vec<usize>,
    frame: Frame,
    carry: Locus,
    world: usize,
}

pub(super) fn find(parts: &mut Parts) {
    let is_passable =
        |index: &usize| matches!(parts.vistas[*index].track.kind, VistaKind::Portal { passable: true, .. });
    let portals: Vec<_> = (0..parts.vistas.len()).filter(is_passable).collect();
    if portals.is_empty() {
        return;
    }
    let cutscene = Cutscene::from_parts(parts.clone());
    let cuts = cutscene.cuts();
    let mut scout = Scout { cutscene, portals, frame: Frame::default(), carry: Locus::default(), world: 0 };
    let step = Time::from_seconds(STEP.max(parts.duration.seconds() / MOST_STEPS));
    let (worlds, mut start) = (Arc::make_mut(&mut parts.worlds), Time::ZERO);

    for until in cuts.into_iter().chain([Time::LIMIT]) {
        let (mut time, end) = (start, (until - Time::from_ticks(1)).min(parts.duration));
        scout.carry = Locus::default();
        while time < end && worlds.passages.len() < MOST_PASSAGES {
            scout.world = worlds.at(time);
            let next = (time + step).min(end);
            let Some((at, portal)) = scout.first_crossing(time, next) else {
                time = next;
                continue;
            };
            scout.carry = portal.carry().holding(scout.carry);
            worlds.passages.push(Passage { at, until, carry: scout.carry });
            if let Shows::Portal { world: Some(world), .. } = portal.shows {
                worlds.switches.insert(worlds.switches.partition_point(|switch| switch.0 <= at), (at, world));
            }
            // Clear of the far side's own surface.
            time = at + Time::from_seconds(0.001);
        }
        start = until.max(start);
    }
}

impl Scout {
    fn show(&mut self, time: Time) {
        if self.frame.time != time || self.frame.world.unwrap_or(0) != self.world || self.frame.vistas.is_empty() {
            evaluate_in(&self.cutscene, time.into(), Some(self.world), &mut self.frame);
        }
    }

    /// The camera in a portal's own space.
    fn seen_from(&self, portal: usize) -> Vec3 {
        self.frame.vistas[portal].place.inverse().point(self.carry.point(self.frame.camera.position))
    }

    fn sides(&mut self, time: Time) -> Vec<bool> {
        self.show(time);
        self.portals.iter().map(|&portal| self.seen_from(portal).z > 0.0).collect()
    }

    /// The first tick at which the camera is past a portal, and that portal then.
    fn first_crossing(&mut self, from: Time, to: Time) -> Option<(Time, VistaFrame)> {
        let (before, after) = (self.sides(from), self.sides(to));
        let changed = (0..before.len()).filter(|&index| before[index] != after[index]);
        let crossing = |index: usize| {
            let (mut early, mut late) = (from.ticks(), to.ticks());
            while late - early > 1 {
                let middle = early.midpoint(late);
                *if self.sides(Time::from_ticks(middle))[index] == before[index] { &mut early } else { &mut late } =
                    middle;
            }
            self.show(Time::from_ticks(late));
            let (portal, place) = (self.frame.vistas[self.portals[index]], self.seen_from(self.portals[index]));
            let is_open = before[index] || matches!(portal.shows, Shows::Portal { exit: None, .. });
            (portal.visible && is_open && portal.covers(place.truncate())).then_some((Time::from_ticks(late), portal))
        };
        changed.filter_map(crossing).min_by_key(|(at, _)| *at)
    }
}
