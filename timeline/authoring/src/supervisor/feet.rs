//! Whether feet stay on the ground: not under it, and not sliding over it.

use backlot_timeline::RoleKind;
use glam::Vec3;

use super::Concern;
use super::notebook::{Notebook, Remark};
use super::shape::Piece;
use super::shoot::{Shoot, is_dark};
use super::stage::Stage;

/// Shares of an actor's height: how far a sole may be above the ground and still be down, or below it unnoticed,
const CONTACT: f32 = 0.03;
/// how deep under a floor it is looked for,
const DEEPEST: f32 = 0.6;
/// and how far in a second the actor must go to be travelling, and a foot must slip to be seen to.
const TRAVEL: f32 = 0.05;
const SLIP: f32 = 0.1;
/// The share of the body's speed at which the stiller foot may slip. A cycle that is roughly matched stays under it.
const GRIP: f32 = 0.5;
/// Seconds to either side over which slipping is averaged: about a step in all.
const STEP: f32 = 0.25;

pub(super) struct Watch {
    walkers: Vec<Walker>,
    /// With no sets, the ground is level with each actor's origin.
    has_sets: bool,
}

struct Walker {
    role: usize,
    steps: Vec<Option<Step>>,
}

/// In the actor's heights a second, over whatever is underfoot.
#[derive(Clone, Copy)]
struct Step {
    speed: f32,
    /// Of the stillest part that is down.
    slip: f32,
    /// Metres.
    height: f32,
}

impl Watch {
    pub fn new(shoot: &Shoot) -> Self {
        let roles = shoot.cutscene.roles();
        let walks = |role: &usize| {
            !shoot.figures[*role].landmarks.feet.is_empty() && roles[*role].part().performance.grips.is_empty()
        };
        let walkers = shoot.principals().filter(walks).map(|role| Walker { role, steps: Vec::new() }).collect();
        Self { walkers, has_sets: roles.iter().any(|role| role.kind() == RoleKind::Set) }
    }

    pub fn frame(&mut self, shoot: &Shoot, frame: i64, before: Option<&Stage>, stage: &Stage, notebook: &mut Notebook) {
        for Walker { role, steps } in &mut self.walkers {
            let (role, shows) = (*role, stage.frame.roles[*role].visible && !is_dark(stage));
            steps.push(before.filter(|_| shows).and_then(|before| step(shoot, before, stage, role, self.has_sets)));
            let heels = soles(shoot, stage, role).step_by(2).filter(|_| shows);
            let sunk = heels
                .filter_map(|heel| depth(shoot, stage, heel, stage.height(role)))
                .max_by(|a, b| a.0.total_cmp(&b.0));
            if let Some((metres, ground)) = sunk.filter(|_| shoot.sees(stage, role)) {
                let topic = Concern::FeetSink.about(None, role);
                notebook.flag(topic, frame..frame + 1, shoot.patience(0.5, 0.15), metres, || Remark {
                    address: shoot.actor_address(role),
                    fault: format!(
                        "the feet of `{}` sink {:.0} cm into {}",
                        shoot.name(role),
                        metres * 100.0,
                        shoot.describe(&ground)
                    ),
                    fix: format!("raise it by {metres:.2} m, or give it `ground = true`"),
                });
            }
        }
    }

    pub fn finish(self, shoot: &Shoot, notebook: &mut Notebook) {
        let reach = shoot.frames_in(STEP) as usize;
        for Walker { role, steps } in self.walkers {
            for (frame, step) in steps.iter().enumerate().filter_map(|(frame, step)| Some((frame, (*step)?))) {
                let around = steps[frame.saturating_sub(reach)..steps.len().min(frame + reach + 1)].iter().flatten();
                let (count, speed, slip) =
                    around.fold((0.0, 0.0, 0.0), |sum, step| (sum.0 + 1.0, sum.1 + step.speed, sum.2 + step.slip));
                let (speed, slip, frame): (f32, f32, _) = (speed / count, slip / count, frame as i64);
                if slip > SLIP.max(GRIP * speed) {
                    let topic = Concern::FeetSlide.about(None, role);
                    notebook.flag(topic, frame..frame + 1, shoot.patience(0.6, 0.35), slip, || {
                        let (name, [speed, slip]) = (shoot.name(role), [speed, slip].map(|share| share * step.height));
                        Remark {
                            address: shoot.actor_address(role),
                            fault: format!(
                                "the feet of `{name}` slide at {slip:.1} m/s while it goes at {speed:.1} m/s"
                            ),
                            fix: way_to_grip(shoot, role).into(),
                        }
                    });
                }
            }
        }
    }
}

fn way_to_grip(shoot: &Shoot, role: usize) -> &'static str {
    let performance = &shoot.cutscene.roles()[role].part().performance;
    match performance.gait {
        None => "let `gaits = true` pace its steps, or match the clip's `speed` to the move",
        // With gaits, an actor's own clips are its first layer.
        Some(_) if !performance.layers.is_empty() => "a clip plays over its gaits: end that clip before it sets off",
        Some(_) => "slow it down, or give its `gaits` a cycle for this speed",
    }
}

/// The points under the heel and the toes of each foot in turn, where they touch the ground at rest.
fn soles<'a>(shoot: &'a Shoot, stage: &'a Stage, role: usize) -> impl Iterator<Item = Vec3> + 'a {
    let part = &shoot.cutscene.roles()[role];
    shoot.figures[role].landmarks.feet.iter().flatten().map(move |&joint| {
        let rest = Vec3::from(part.rig().model_matrix(part.rig().rest(), joint).translation);
        stage.carry(role, Some(joint)).transform_point3(rest.with_y(part.bounds()[0].y))
    })
}

/// `None` unless the actor travels with a foot down and in the picture. One that stays on its mark plays its clips
/// as they were made, even a walk.
fn step(shoot: &Shoot, before: &Stage, stage: &Stage, role: usize, has_sets: bool) -> Option<Step> {
    let (height, [start, end]) =
        (stage.height(role), [before, stage].map(|stage| stage.frame.roles[role].transform.translation));
    let rate = |moved: Vec3| moved.with_y(0.0).length() * shoot.fps() / height;
    // Further than its own height in a frame, it has been put on another mark.
    if rate(end - start) < TRAVEL || start.distance(end) > height {
        return None;
    }
    let of = |(then, now): (Vec3, Vec3)| {
        let (above, below) = (now + Vec3::Y * 0.2 * height, now - Vec3::Y * CONTACT * height);
        let drift = match stage.touch(above, below, |other, _| other != role) {
            Some(ground) => stage.drift(before, &ground),
            None if !has_sets && below.y < end.y => Vec3::ZERO,
            None => return None,
        };
        Some(Step { speed: rate(end - start - drift), slip: rate(now - then - drift), height })
    };
    let camera = &stage.frame.camera;
    let is_seen = |sole: Vec3| shoot.shows(camera, sole + Vec3::Y * 0.15 * height, None);
    let steps = soles(shoot, before, role).zip(soles(shoot, stage, role)).filter_map(of);
    let stillest = steps.min_by(|a, b| a.slip.total_cmp(&b.slip))?;
    (stillest.speed >= TRAVEL && soles(shoot, stage, role).any(is_seen) && shoot.sees(stage, role)).then_some(stillest)
}

/// How far a point is under a floor, and the floor.
fn depth(shoot: &Shoot, stage: &Stage, sole: Vec3, height: f32) -> Option<(f32, super::stage::Contact)> {
    let is_solid = |role: usize, piece: &Piece| !shoot.is_actor(role) && !piece.build.is_sheer;
    let [low, high] = [CONTACT, DEEPEST].map(|share| sole + Vec3::Y * share * height);
    let over = stage.touch(low, high, is_solid).filter(|over| over.normal.y < -0.6)?;
    // An underside is a table's if there is a floor below, and otherwise that of the floor itself.
    let floor = match over.is_front {
        false => over,
        true if stage.touch(low, sole - Vec3::Y * DEEPEST * height, is_solid).is_some() => return None,
        true => stage.touch(high, low, is_solid)?,
    };
    Some((floor.point.y - sole.y, floor))
}
