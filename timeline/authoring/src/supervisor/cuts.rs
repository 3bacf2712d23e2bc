//! The grammar of a cut: the line between two speakers, and how much the view must change.

use backlot_timeline::{CameraFrame, Line, Time};
use glam::Vec3;

use super::Concern;
use super::notebook::{Notebook, Remark};
use super::shoot::{Shoot, is_dark};
use super::sight::speaker_on_screen;
use super::stage::Stage;

/// Degrees round the subject, and the factor in its size, either of which makes a new shot.
pub(crate) const LEAST_TURN: f32 = 30.0;
pub(crate) const LEAST_RESIZE: f32 = 1.3;
/// The sine of the angle within which a camera is on the line, from where it may go to either side.
const NEUTRAL: f32 = 0.07;
/// Seconds of silence that end an exchange.
const LULL: f64 = 5.0;
/// The share of the picture's width by which a view may move and still be the same view.
const SEAMLESS: f32 = 0.005;

/// How far to the left of the line from `a` to `b` an eye is, as the sine of the angle from the line's middle.
pub(crate) fn side(a: Vec3, b: Vec3, eye: Vec3) -> f32 {
    let [along, out] = [b - a, eye - a.midpoint(b)].map(|way| way.with_y(0.0).normalize_or_zero());
    along.cross(out).y
}

/// Between two views of a point, each an eye and a focal length: the degrees round it, and the factor in its size.
pub(crate) fn change(subject: Vec3, views: [(Vec3, f32); 2]) -> (f32, f32) {
    let [before, after] = views.map(|(eye, focal_length)| focal_length / eye.distance(subject));
    ((views[0].0 - subject).angle_between(views[1].0 - subject).to_degrees(), (after / before).max(before / after))
}

pub(super) fn check(shoot: &Shoot, notebook: &mut Notebook) {
    for (number, &frame) in shoot.cuts.iter().enumerate() {
        let time = shoot.time_of(frame);
        let stages = [shoot.stage(shoot.time_of(frame - 1)), shoot.stage(time)];
        // A dissolve or a wipe starts afresh, as a fade does.
        if stages.iter().any(is_dark) || shoot.is_blending(&stages[1]) {
            continue;
        }
        let [from, to] = stages.each_ref().map(|stage| shoot.cutscene.camera_name(stage.frame.camera.camera));
        let camera = stages[1].frame.camera.camera;
        let mut note = |concern: Concern, role, fault: String, fix| {
            let fault = format!("the cut from camera `{from}` to `{to}` {fault}");
            let remark = Remark { address: shoot.shot_address(camera, time), fault, fix };
            notebook.note(concern.about(camera, role).detail(number), frame..frame + 1, remark);
        };
        if let Some(pair) = speakers(shoot, time).filter(|&pair| crosses(shoot, &stages, pair)) {
            let [a, b] = pair.map(|role| shoot.name(role));
            let fix = format!("move `{to}` to the side that `{from}` is on, or blend to it");
            note(Concern::CrossedLine, Some(pair[1]), format!("crosses the line between `{a}` and `{b}`"), fix);
        } else if let Some((role, turn, resize)) = jump(shoot, &stages) {
            let subject = role.map_or("the set".into(), |role| format!("`{}`", shoot.name(role)));
            let fault =
                format!("is a jump cut on {subject}, {turn:.0}° round and {:.0}% in size,", (resize - 1.0) * 100.0);
            let fix = format!(
                "move `{to}` {LEAST_TURN}° round, change the size by {:.0}%, or blend to it",
                (LEAST_RESIZE - 1.0) * 100.0
            );
            note(Concern::JumpCut, role, fault, fix);
        }
    }
}

/// The two who are talking to each other: whoever speaks at that time or next, and whoever else speaks nearest to it.
fn speakers(shoot: &Shoot, time: Time) -> Option<[usize; 2]> {
    let lines = shoot.cutscene.lines();
    let spoken = || lines.iter().filter_map(|line| Some((line, speaker_on_screen(shoot, line)?)));
    let away = |line: &Line| (line.at - time).max(time - line.end).max(Time::ZERO);
    let (line, speaker) = spoken().min_by_key(|(line, _)| away(line))?;
    let (answer, other) = spoken().filter(|(_, role)| *role != speaker).min_by_key(|(line, _)| away(line))?;
    // A speech of many lines is still addressed to whoever spoke before or after it.
    let (start, end) = (line.end.min(answer.end), line.at.max(answer.at));
    let between = lines.iter().map(|line| (line.end.min(end) - line.at.max(start)).max(Time::ZERO).seconds());
    let silence = (end - start).seconds() - between.sum::<f64>();
    (away(line).seconds() < LULL && silence < LULL).then_some(if answer.at < line.at {
        [other, speaker]
    } else {
        [speaker, other]
    })
}

fn crosses(shoot: &Shoot, stages: &[Stage; 2], [a, b]: [usize; 2]) -> bool {
    let [before, after] =
        stages.each_ref().map(|stage| side(stage.face(a).centre, stage.face(b).centre, stage.frame.camera.position));
    let shows_either = |stage: &Stage| shoot.sees(stage, a) || shoot.sees(stage, b);
    before * after < 0.0 && before.abs().min(after.abs()) > NEUTRAL && stages.iter().all(shows_either)
}

/// The subject of a jump cut, and how little it changes.
fn jump(shoot: &Shoot, stages: &[Stage; 2]) -> Option<(Option<usize>, f32, f32)> {
    let [before, after] = stages.each_ref().map(|stage| &stage.frame.camera);
    let [role, next] = stages.each_ref().map(|stage| main_actor(shoot, stage));
    let point = match role {
        _ if role != next => return None,
        Some(role) => stages[1].face(role).centre,
        None => stages[1].sight(after.position, after.position + forward(after) * after.lens.far, None)?.point,
    };
    // A subject that is moved on the cut takes its point of view along.
    let moved = role.map_or(Vec3::ZERO, |role| point - stages[0].face(role).centre);
    let zoom = |camera: &CameraFrame| camera.lens.half_width().recip();
    let (turn, resize) = change(point, [(before.position + moved, zoom(before)), (after.position, zoom(after))]);
    let is_alike = forward(before).angle_between(forward(after)).to_degrees() < LEAST_TURN
        && (role.is_some() || shoot.shows(before, point, None));
    (is_alike && turn < LEAST_TURN && resize < LEAST_RESIZE && !is_seamless(shoot, stages[1].frame.time, point))
        .then_some((role, turn, resize))
}

/// Whether the new shot takes up the very view that the old one leaves, so that there is no cut to see.
pub(super) fn is_seamless(shoot: &Shoot, time: Time, point: Vec3) -> bool {
    let cut = shoot.cutscene.cuts().into_iter().rfind(|&cut| cut <= time).unwrap_or(time);
    let [before, after] = [cut - Time::from_ticks(1), cut].map(|time| shoot.stage(time).frame.camera);
    let depth = point.distance(after.position) * after.lens.half_width();
    let turn = (before.rotation * Vec3::Z).distance(after.rotation * Vec3::Z) / after.lens.half_width();
    let zoom = (before.lens.half_width() / after.lens.half_width() - 1.0).abs();
    (before.position.distance(after.position) / depth).max(turn).max(zoom) < 2.0 * SEAMLESS
}

fn forward(camera: &CameraFrame) -> Vec3 {
    camera.rotation * Vec3::NEG_Z
}

/// Whom the camera is aimed at, or else whoever is largest and nearest the middle of the picture.
fn main_actor(shoot: &Shoot, stage: &Stage) -> Option<usize> {
    let camera = &stage.frame.camera;
    if let [subject] = shoot.aimed_at(stage)[..] {
        return Some(subject.role);
    }
    let prominence = |role: usize| {
        let way = stage.face(role).centre - camera.position;
        stage.height(role)
            / way.length()
            / (1.0 + way.angle_between(forward(camera)) / camera.lens.horizontal_fov() * 4.0)
    };
    let mut actors: Vec<_> =
        (0..shoot.figures.len()).filter(|&role| shoot.is_actor(role)).map(|role| (prominence(role), role)).collect();
    actors.sort_by(|a, b| b.0.total_cmp(&a.0));
    actors.into_iter().map(|(_, role)| role).find(|&role| shoot.sees(stage, role))
}
