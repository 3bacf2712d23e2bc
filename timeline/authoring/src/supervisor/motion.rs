//! Whether the picture moves smoothly. Speeds are in picture widths a second, so that they hold for any lens and scale.

use backlot_timeline::CameraFrame;
use glam::Vec3;

use super::Concern;
use super::notebook::{Notebook, Remark};
use super::shoot::{Shoot, is_dark};
use super::stage::Stage;

/// Degrees a second at which a pan smears the picture.
const WHIP: f32 = 170.0;
/// A change of speed that is this large and takes no longer than `INSTANT` seconds is a jolt,
const JOLT: f32 = 0.4;
const INSTANT: f32 = 1.0 / 15.0;
/// if it is this many times the changes around it. An eased move and handheld shake are not.
const ABRUPT: f32 = 4.0;
/// Metres to what a camera looks at, when it looks at nothing.
const USUAL_DEPTH: f32 = 5.0;

#[derive(Default)]
pub(super) struct Watch {
    views: Vec<View>,
}

struct View {
    camera: CameraFrame,
    /// Metres to what it looks at.
    depth: f32,
    follows_cut: bool,
    /// In the dark or in an impact, where any movement will do.
    is_excused: bool,
    is_blending: bool,
}

impl Watch {
    pub fn frame(&mut self, shoot: &Shoot, stage: &Stage, follows_cut: bool) {
        let camera = stage.frame.camera;
        let ahead = camera.position + camera.rotation * Vec3::NEG_Z * camera.lens.far;
        let aimed =
            shoot.aimed_at(stage).first().map(|subject| stage.face(subject.role).centre.distance(camera.position));
        let depth = aimed.or_else(|| Some(stage.sight(camera.position, ahead, None)?.distance));
        let is_shaken = shoot.operator(camera.camera).is_some_and(|operator| {
            let seconds = shoot.seconds(operator, stage.frame.time);
            operator
                .camera
                .setup()
                .shake
                .impacts
                .iter()
                .any(|impact| (impact.at..=impact.at + impact.length).contains(&seconds))
        });
        self.views.push(View {
            camera,
            depth: depth.unwrap_or(USUAL_DEPTH).max(1e-3),
            follows_cut,
            is_excused: is_shaken || is_dark(stage),
            is_blending: shoot.is_blending(stage),
        });
    }

    pub fn finish(self, shoot: &Shoot, notebook: &mut Notebook) {
        let mut first = 0;
        for views in self.views.chunk_by(|_, next| !next.follows_cut) {
            check_shot(shoot, first, views, notebook);
            first += views.len() as i64;
        }
    }
}

fn check_shot(shoot: &Shoot, first: i64, views: &[View], notebook: &mut Notebook) {
    // Metres and radians a second, from each frame to the next.
    let speed = |pair: &[View]| {
        let turn = pair[1].camera.rotation * pair[0].camera.rotation.conjugate();
        let turn = if turn.w < 0.0 { -turn } else { turn };
        let angle = turn.xyz().normalize_or_zero() * 2.0 * turn.xyz().length().atan2(turn.w);
        [pair[1].camera.position - pair[0].camera.position, angle].map(|change| change * shoot.fps())
    };
    let speeds: Vec<_> = views.windows(2).map(speed).collect();
    let lag = shoot.frames_in(INSTANT).max(2) as usize;
    let change = |step: usize| {
        let ([travel, turn], [next_travel, next_turn]) = (*speeds.get(step)?, *speeds.get(step + lag)?);
        let (around, width) = (&views[step..=step + lag + 1], 2.0 * views[step].camera.lens.half_width());
        let depth = around.iter().map(|view| view.depth).fold(0.0, f32::max);
        Some((travel.distance(next_travel) / depth).max(turn.distance(next_turn)) / width)
    };
    let is_fast = |step: usize| speeds.get(step).is_some_and(|[_, turn]| turn.length().to_degrees() > WHIP);
    let whips = |step: usize| is_fast(step) && (is_fast(step + 1) || is_fast(step.wrapping_sub(1)));
    let mut flag =
        |concern: Concern, steps: std::ops::Range<usize>, how_bad: f32, fault: &dyn Fn() -> String, fix: &str| {
            let (view, frames) = (&views[steps.start], first + steps.start as i64..first + steps.end as i64);
            notebook.flag(concern.about(view.camera.camera, None), frames, shoot.patience(0.0, 0.1), how_bad, || {
                let name = shoot.cutscene.camera_name(view.camera.camera);
                let (address, fault, fix) = match view.is_blending {
                    true => (
                        shoot.shot_address(view.camera.camera, shoot.cutscene.shots()[view.camera.shot].at),
                        format!("the blend to camera `{name}` {}", fault()),
                        "make the `blend` longer and eased, or cut",
                    ),
                    false => (shoot.camera_address(view.camera.camera), format!("camera `{name}` {}", fault()), fix),
                };
                Remark { address, fault, fix: fix.into() }
            });
        };
    for step in 0..speeds.len() {
        if whips(step) && !views[step].is_excused && !views[step + 1].is_excused {
            let degrees = speeds[step][1].length().to_degrees();
            let fix = "give the turn more time, or keep the camera further from what it follows";
            flag(Concern::Whip, step..step + 2, degrees, &|| format!("whips round at {degrees:.0}° a second"), fix);
        }
        let Some(size) = change(step).filter(|&size| size > JOLT) else { continue };
        let others = (lag + 2..=2 * lag + 2).flat_map(|away| [step + away, step.wrapping_sub(away)]);
        let usual = others.filter_map(change).fold(0.0, f32::max);
        let around = step..step + lag + 2;
        let is_excused = views[around.clone()].iter().any(|view| view.is_excused) || around.clone().any(whips);
        // Of the frames within the window, the one at which the speed changes most.
        let kink = |frame: &usize| {
            let [[travel, turn], [next_travel, next_turn]] = [speeds[frame - 1], speeds[*frame]];
            (travel.distance(next_travel) / views[*frame].depth).max(turn.distance(next_turn))
        };
        let worst = (step + 1..=step + lag).max_by(|a, b| kink(a).total_cmp(&kink(b))).unwrap_or(step);
        if size > ABRUPT * usual && !is_excused {
            let fix = "ease the key or the speed curve there, or add `damping`; a jump that is meant should be a shot";
            flag(Concern::Jolt, worst..worst + 1, size, &|| "jolts".into(), fix);
        }
    }
}
