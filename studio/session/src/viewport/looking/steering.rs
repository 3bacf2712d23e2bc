//! Moving the free view, or a piloted camera, by mouse, keys and gamepad.

use std::time::Duration;

use backlot_timeline::Lens;
use glam::{Quat, Vec2, Vec3};

use crate::canvas::Modifiers;
use crate::viewport::gestures::{Gesture, Roam, Way};
use crate::viewport::{FreeCamera, Layout, Pane, PaneKind};
use crate::{Action, Chord, Session};

/// Seconds in which the speed comes most of the way to what is asked for.
const INERTIA: f32 = 0.09;
/// Radians a second, with the stick right over.
const TURNING: f32 = 1.8;
const HURRY: f32 = 3.0;
/// Tablets and remote desktops report positions as raw motion, and those are larger than any flick of a mouse.
const LONGEST_FLICK: f32 = 400.0;
/// What still answers to its key with the right button held.
const WHILE_FLYING: [&str; 4] = ["camera.add_point", "camera.record", "camera.keep", "play.toggle"];

/// What a held key asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heading {
    Ahead,
    Back,
    Left,
    Right,
    Up,
    Down,
    Faster,
}

/// A gamepad's sticks, from -1 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sticks {
    /// Right, up and ahead.
    pub travel: Vec3,
    /// Right and up.
    pub look: Vec2,
    pub zoom: f32,
}

pub(crate) struct Helm {
    held: Vec<Heading>,
    /// Metres a second.
    pub speed: f32,
    velocity: Vec3,
    was_moving: bool,
}

impl Default for Helm {
    fn default() -> Self {
        Self { held: Vec::new(), speed: 4.0, velocity: Vec3::ZERO, was_moving: false }
    }
}

impl Session {
    /// Whether the keys steer the view: with the right button held, or while a take is recorded.
    pub fn is_flying(&self) -> bool {
        self.is_recording() || matches!(&self.viewport.gesture, Some(Gesture::Roam(roam)) if roam.way == Way::Fly)
    }

    /// While raw motion turns the view the pointer should be hidden, and afterwards put back here, where it was pressed.
    pub fn held_pointer(&self) -> Option<Vec2> {
        match &self.viewport.gesture {
            Some(Gesture::Roam(roam)) if roam.is_raw => Some(roam.from),
            _ => None,
        }
    }

    /// Says whether the key was taken, which it is only while flying.
    pub fn hold(&mut self, heading: Heading, is_down: bool) -> bool {
        let is_taken = is_down && self.is_flying();
        self.viewport.helm.held.retain(|held| *held != heading);
        self.viewport.helm.held.extend(is_taken.then_some(heading));
        is_taken
    }

    /// Other keys wait for a drag to end. Says whether this was one of the few that work in flight.
    pub(crate) fn press_in_flight(&mut self, chord: &Chord) -> bool {
        let is_bound = |id: &&str| Action::find(id).is_some_and(|action| self.keymap().chords(action).contains(chord));
        let Some(id) = WHILE_FLYING.into_iter().find(is_bound).filter(|_| self.is_flying()) else { return false };
        self.steered(|_| {});
        self.run(id)
    }

    /// Motion straight from the mouse, which goes on at the screen's edge.
    pub fn mouse_moved(&mut self, motion: Vec2) {
        let turns = |gesture: &mut Gesture| matches!(gesture, Gesture::Roam(roam) if roam.way != Way::Pan && roam.before.is_some());
        if motion.length() < LONGEST_FLICK
            && let Some(Gesture::Roam(mut roam)) = self.viewport.gesture.take_if(turns)
        {
            roam.is_raw = true;
            self.roam(&mut roam, motion);
            self.viewport.gesture = Some(Gesture::Roam(roam));
        }
    }

    /// Lets time pass for the held keys, the sticks and a take being recorded. Says whether the view is on the move.
    pub fn steer(&mut self, elapsed: Duration, sticks: Sticks) -> bool {
        if !self.is_flying() {
            self.viewport.helm.held.clear();
        }
        let helm = &mut self.viewport.helm;
        let axis = |more, less| f32::from(helm.held.contains(&more)) - f32::from(helm.held.contains(&less));
        let keys = Vec3::new(
            axis(Heading::Right, Heading::Left),
            axis(Heading::Up, Heading::Down),
            axis(Heading::Ahead, Heading::Back),
        );
        let speed = helm.speed * if helm.held.contains(&Heading::Faster) { HURRY } else { 1.0 };
        let wanted = (keys + sticks.travel).clamp_length_max(1.0) * speed;
        let is_moving =
            wanted != Vec3::ZERO || sticks != Sticks::default() || helm.velocity.length() > helm.speed / 100.0;
        // The time before a move began was spent at rest.
        let seconds =
            if std::mem::replace(&mut helm.was_moving, is_moving) { elapsed.as_secs_f32().min(0.5) } else { 0.0 };
        let left = (-seconds / INERTIA).exp();
        let travel = wanted * seconds + (helm.velocity - wanted) * INERTIA * (1.0 - left);
        helm.velocity = if is_moving { wanted.lerp(helm.velocity, left) } else { Vec3::ZERO };
        if is_moving {
            self.steered(|camera| {
                camera.fly(travel);
                camera.turn(sticks.look * Vec2::new(-1.0, 1.0) * TURNING * seconds * steadiness(camera));
                zoom(camera, sticks.zoom * seconds * 8.0);
            });
        }
        self.follow_flight();
        is_moving
    }

    pub(crate) fn roam(&mut self, roam: &mut Roam, motion: Vec2) {
        let Some(before) = self.take_helm(roam.pane.kind) else { return };
        if roam.before.replace(roam.before.unwrap_or(before)).is_none() && roam.way != Way::Fly {
            self.pivot_on_scenery(
                &roam.pane,
                if roam.way == Way::Pan { roam.last } else { roam.pane.screen.center() },
                roam.way,
            );
        }
        let (way, width) = (roam.way, roam.pane.composed().width());
        self.move_view(|camera| match way {
            Way::Orbit => camera.orbit(motion),
            Way::Pan => camera.pan(motion, width),
            Way::Fly => camera.look(motion * 0.6 * steadiness(camera)),
        });
    }

    /// Puts the view back, if the gesture was given up.
    pub(crate) fn end_roam(&mut self, back_to: Option<FreeCamera>) {
        back_to.into_iter().for_each(|before| self.move_view(|camera| *camera = before));
    }

    /// Dollies toward what is under the pointer; in flight sets the speed; with Ctrl zooms.
    pub(crate) fn wheel(&mut self, pixel: Vec2, notches: f32, modifiers: Modifiers) {
        if self.is_flying() && !modifiers.control {
            self.change_speed(notches);
            return self.steered(|_| {});
        }
        let Some(pane) = self.pane_at(pixel).filter(|_| self.viewport.gesture.is_none() || modifiers.control) else {
            return;
        };
        let Some(camera) = self.take_helm(pane.kind) else { return };
        if modifiers.control {
            return self.move_view(|camera| zoom(camera, notches));
        }
        let (eye, ray) = (pane.eye(), pane.eye().ray(pixel));
        let met = self.stage().and_then(|stage| stage.cast(ray, |_, _| true)).map(|(_, point)| eye.depth(point));
        // A wall that is reached can still be passed through.
        let depth = met.map_or(camera.distance, |depth| depth.max(camera.distance.min(1.0)));
        self.move_view(|camera| {
            camera.distance = depth;
            camera.dolly_toward(ray.at(depth / ray.direction.dot(eye.forward())), notches);
        });
    }

    pub(crate) fn change_speed(&mut self, notches: f32) {
        self.viewport.helm.speed = (self.viewport.helm.speed * 1.25f32.powf(notches)).clamp(0.05, 500.0);
        self.say(format!("Flying at {:.2} m/s", self.viewport.helm.speed));
    }

    /// So that a pan keeps the floor under the pointer, and an orbit does not circle a point behind a wall.
    fn pivot_on_scenery(&mut self, pane: &Pane, pixel: Vec2, way: Way) {
        let met = self.stage().and_then(|stage| stage.cast_on_sets(pane.eye().ray(pixel)));
        if let Some(depth) = met.map(|point| pane.eye().depth(point)) {
            self.move_view(|camera| camera.distance = if way == Way::Pan { depth } else { depth.min(camera.distance) });
        }
    }

    /// The camera that moving a pane moves. Moving the shot view on its own leaves the shot for the free view, from
    /// the same place; beside the free view it does nothing.
    fn take_helm(&mut self, kind: PaneKind) -> Option<FreeCamera> {
        match (&self.viewport.pilot, kind, self.viewport.choices.layout) {
            (Some(pilot), ..) => return Some(pilot.body),
            (None, PaneKind::Shot, Layout::Both) => {
                self.say(format!("This is the shot. To move its camera, pilot it ({})", self.keys_of("camera.pilot")));
                return None;
            }
            (None, _, Layout::Shot) => {
                self.viewport.free = self.shot_as_free()?;
                self.viewport.choices.layout = Layout::Free;
            }
            _ => {}
        }
        Some(self.viewport.free)
    }

    pub(crate) fn shot_as_free(&self) -> Option<FreeCamera> {
        self.pane(PaneKind::Shot).map(|pane| standing_in(pane.position, pane.rotation, &pane.lens))
    }

    /// Moves whichever view the keys and the gamepad steer. A press of the right button is no click after that.
    fn steered(&mut self, change: impl FnOnce(&mut FreeCamera)) {
        let kind = match &self.viewport.gesture {
            Some(Gesture::Roam(roam)) => roam.pane.kind,
            _ => PaneKind::Free,
        };
        let Some(before) = self.take_helm(kind) else { return };
        if let Some(Gesture::Roam(roam)) = &mut self.viewport.gesture {
            roam.before.get_or_insert(before);
        }
        self.move_view(change);
    }

    fn move_view(&mut self, change: impl FnOnce(&mut FreeCamera)) {
        let viewport = &mut self.viewport;
        change(viewport.pilot.as_mut().map_or(&mut viewport.free, |pilot| &mut pilot.body));
        viewport.is_placed = true;
        self.touch();
    }

    /// The first keys of the action with this id.
    pub(crate) fn keys_of(&self, id: &str) -> String {
        Action::find(id).map(|action| self.keymap().describe(action)).unwrap_or_default()
    }
}

/// A free camera that sees what another does, but for its roll.
pub(crate) fn standing_in(position: Vec3, rotation: Quat, lens: &Lens) -> FreeCamera {
    let free = FreeCamera::at(position, rotation, lens.focus_distance);
    FreeCamera { focal_length: lens.focal_length * free.lens().sensor_width / lens.sensor_width, ..free }
}

/// A long lens turns more slowly, so that the picture moves at one pace.
fn steadiness(camera: &FreeCamera) -> f32 {
    (28.0 / camera.focal_length).min(1.0)
}

fn zoom(camera: &mut FreeCamera, notches: f32) {
    camera.focal_length = (camera.focal_length * 1.08f32.powf(notches)).clamp(6.0, 600.0);
}
