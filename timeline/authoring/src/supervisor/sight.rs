//! Whether whoever speaks or is aimed at can be seen, and seen sharply.

use backlot_camera_tracks::{Focus, Mark, Target};
use backlot_timeline::{CameraFrame, Line, Subject};
use glam::Vec3;

use super::Concern;
use super::notebook::{Notebook, Remark};
use super::shoot::{Shoot, is_dark};
use super::stage::{Ball, Contact, Stage};
use super::subtitles::title;

/// Seconds: passing behind a pillar, or a pull of focus, takes less.
const MOMENT: f32 = 0.5;
/// The share of a subject that may still show while it counts as hidden.
const GLIMPSE: f32 = 0.15;
/// The share of what is composed that a screen must keep.
const KEPT: f32 = 0.4;
/// The widest circle of confusion that reads as sharp, as a share of the picture's width: 5 pixels in 1920.
const SHARP: f32 = 0.0026;
/// Cutting to a listener is ordinary, so a speaker need only be in the picture for this share of a line, or a second.
const INTRODUCTION: f32 = 0.25;

pub(super) struct Watch {
    /// For each line, in how many frames its speaker was in the picture, and the camera of the first when not.
    lines: Vec<(i64, Option<usize>)>,
}

/// Someone who should be seen.
struct Wanted {
    role: usize,
    parts: Vec<Ball>,
    is_speaking: bool,
    is_aimed_at: bool,
}

impl Watch {
    pub fn new(shoot: &Shoot) -> Self {
        Self { lines: vec![(0, None); shoot.cutscene.lines().len()] }
    }

    pub fn frame(&mut self, shoot: &Shoot, frame: i64, stage: &Stage, notebook: &mut Notebook) {
        let (camera, time, aimed) = (&stage.frame.camera, stage.frame.time, shoot.aimed_at(stage));
        let mut wanted: Vec<Wanted> = Vec::new();
        for (line, (seen, missed_by)) in shoot.cutscene.lines().iter().zip(&mut self.lines) {
            let Some(role) = speaker_on_screen(shoot, line).filter(|_| (line.at..line.end).contains(&time)) else {
                continue;
            };
            let parts = vec![stage.face(role)];
            let is_framed =
                stage.frame.roles[role].visible && points(&parts, camera).any(|point| shoot.shows(camera, point, None));
            *seen += i64::from(is_framed || is_dark(stage));
            if is_framed {
                let is_aimed_at = aimed.iter().any(|subject| subject.role == role);
                wanted.push(Wanted { role, parts, is_speaking: true, is_aimed_at });
            } else {
                missed_by.get_or_insert(camera.camera);
            }
        }
        if is_dark(stage) {
            return;
        }
        for subject in aimed {
            if wanted.iter().all(|wanted| wanted.role != subject.role) {
                let parts = parts_of(shoot, stage, subject);
                wanted.push(Wanted { role: subject.role, parts, is_speaking: false, is_aimed_at: true });
            }
        }
        wanted.iter().for_each(|wanted| judge(shoot, frame, stage, wanted, notebook));
    }

    pub fn finish(self, shoot: &Shoot, notebook: &mut Notebook) {
        for (index, (line, (seen, missed_by))) in shoot.cutscene.lines().iter().zip(self.lines).enumerate() {
            let frames = shoot.cutscene.frame_rate().frames_in(shoot.cutscene.trim(line.at..line.end));
            let needed = (INTRODUCTION * (frames.end - frames.start) as f32).min(shoot.fps());
            if let Some(camera) = missed_by.filter(|_| (seen as f32) < needed && frames.end <= shoot.frames) {
                let (speaker, name) = (&line.speaker, shoot.cutscene.camera_name(camera));
                let remark = Remark {
                    address: shoot.line_address(line),
                    fault: format!("`{speaker}` says {} outside the picture of camera `{name}`", title(line)),
                    fix: format!("cut to a camera that shows `{speaker}`, or give the line `off_screen = true`"),
                };
                notebook.note(
                    Concern::OutOfFrame.about(camera, line.role).detail(1 + line.source.unwrap_or(index)),
                    frames,
                    remark,
                );
            }
        }
    }
}

pub(super) fn speaker_on_screen(shoot: &Shoot, line: &Line) -> Option<usize> {
    line.role.filter(|&role| !line.off_screen && shoot.is_actor(role))
}

fn parts_of(shoot: &Shoot, stage: &Stage, Subject { role, joint }: Subject) -> Vec<Ball> {
    match joint {
        None => stage.body(role),
        Some(_) if joint == shoot.figures[role].landmarks.head => vec![stage.face(role)],
        Some(joint) => {
            let centre = stage.frame.roles[role].joint_matrix(shoot.cutscene.roles()[role].rig(), joint).translation;
            vec![Ball { centre: centre.into(), radius: 0.05 * stage.height(role) }]
        }
    }
}

/// Five points over each part, as the camera sees it.
fn points<'a>(parts: &'a [Ball], camera: &CameraFrame) -> impl Iterator<Item = Vec3> + use<'a> {
    let offsets = [Vec3::ZERO, Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y].map(|way| camera.rotation * way * 0.6);
    offsets.into_iter().flat_map(move |offset| parts.iter().map(move |ball| ball.centre + offset * ball.radius))
}

fn judge(shoot: &Shoot, frame: i64, stage: &Stage, wanted: &Wanted, notebook: &mut Notebook) {
    let (camera, role) = (&stage.frame.camera, wanted.role);
    let (actor, name) = (shoot.name(role), shoot.cutscene.camera_name(camera.camera));
    let who = || format!("`{actor}`, who is {},", if wanted.is_speaking { "speaking" } else { "aimed at" });
    let mut flag = |concern: Concern, detail: usize, how_bad: f32, words: &dyn Fn() -> [String; 2]| {
        let topic = concern.about(camera.camera, role).detail(detail);
        notebook.flag(topic, frame..frame + 1, shoot.patience(MOMENT, 0.1), how_bad, || {
            let [fault, fix] = words();
            Remark { address: shoot.camera_address(camera.camera), fault, fix }
        });
    };
    let shown: Vec<_> = points(&wanted.parts, camera).filter(|&point| shoot.shows(camera, point, None)).collect();
    if shown.is_empty() {
        if !wanted.parts.is_empty() && !looks_aside(shoot, stage) && !fills_picture(shoot, stage, role) {
            let fix = "lower its `damping`, or widen its lens";
            flag(Concern::OutOfFrame, 0, 0.0, &|| {
                [format!("{} is outside the picture of camera `{name}`", who()), fix.into()]
            });
        }
        return;
    }
    if let Some(blocker) = blocker(stage, role, &shown) {
        return flag(Concern::Hidden, 0, 0.0, &|| {
            let fault = format!("{} is hidden from camera `{name}` by {}", who(), shoot.describe(&blocker));
            [fault, way_to_see(stage, role, &shown)]
        });
    }
    for (index, (label, aspect)) in shoot.settings.screens.iter().enumerate() {
        let kept = shown.iter().filter(|&&point| shoot.shows(camera, point, Some(*aspect))).count();
        if (kept as f32) < KEPT * shown.len() as f32 {
            flag(Concern::Cropped, index, 0.0, &|| {
                let fix = "frame them nearer the middle, or set an `aspect` with `fit = \"letterbox\"` or `\"expand\"`";
                [format!("{} is lost from camera `{name}` on a {label} screen", who()), fix.into()]
            });
        }
    }
    let (blur, depth) = blur(camera, &wanted.parts);
    if blur > SHARP && !is_meant_soft(shoot, stage, wanted) {
        flag(Concern::OutOfFocus, 0, blur, &|| {
            let focus = camera.lens.focus_distance;
            let fault =
                format!("{} is out of focus, {depth:.1} m from camera `{name}` with its focus at {focus:.1} m,", who());
            [fault, format!("give it `focus = \"{actor}\"`, or a higher `f_stop`")]
        });
    }
}

/// An `aim_offset` may leave the subject out on purpose, as in a tilt down from the sky.
fn looks_aside(shoot: &Shoot, stage: &Stage) -> bool {
    shoot.operator(stage.frame.camera.camera).is_some_and(|operator| {
        let tracking = operator.camera.setup().aim.tracking();
        tracking.is_some_and(|tracking| tracking.offset.sample(shoot.seconds(operator, stage.frame.time)) != Vec3::ZERO)
    })
}

/// A very close shot may have none of a subject's points in it, and still show nothing else.
fn fills_picture(shoot: &Shoot, stage: &Stage, role: usize) -> bool {
    let camera = &stage.frame.camera;
    let middle = stage.frame.roles[role].transform.transform_point(shoot.cutscene.roles()[role].middle());
    let ahead = camera.position + camera.rotation * Vec3::NEG_Z * camera.lens.far;
    shoot.shows(camera, middle, None) || stage.touch(camera.position, ahead, |other, _| other == role).is_some()
}

/// What hides the first point that is hidden, if nearly all are.
fn blocker(stage: &Stage, role: usize, points: &[Vec3]) -> Option<Contact> {
    let (eye, mut first, mut clear) = (stage.frame.camera.position, None, 0.0);
    for &point in points {
        // Short of the point, which may lie on the floor.
        let contact = stage.sight(eye, point.lerp(eye, 0.01), Some(role));
        clear += f32::from(contact.is_none());
        first = first.or(contact);
        if clear > GLIMPSE * points.len() as f32 {
            return None;
        }
    }
    first
}

/// The least move of the camera that shows most of the points.
fn way_to_see(stage: &Stage, role: usize, points: &[Vec3]) -> String {
    let camera = &stage.frame.camera;
    let (eye, right) = (camera.position, camera.rotation * Vec3::X);
    let ways =
        [("to its right", right), ("to its left", -right), ("up", Vec3::Y), ("closer", camera.rotation * Vec3::NEG_Z)];
    let moves = [0.25, 0.5, 1.0, 1.5, 2.0, 3.0].into_iter().flat_map(|metres| ways.map(|way| (metres, way)));
    let mut clear = moves.filter(|(metres, (_, way))| {
        let moved = eye + *way * *metres;
        let hidden = points.iter().filter(|point| stage.sight(moved, point.lerp(moved, 0.01), Some(role)).is_some());
        *metres < eye.distance(points[0])
            && stage.touch(eye, moved, |_, _| true).is_none()
            && hidden.count() * 4 <= points.len()
    });
    match clear.next() {
        Some((metres, (words, _))) => format!("move the camera {metres} m {words}"),
        None => "move the camera to the actor's side of it, or cut to another".into(),
    }
}

/// The thin-lens circle of confusion of the sharpest part, as a share of the picture's width, and that part's depth.
fn blur(camera: &CameraFrame, parts: &[Ball]) -> (f32, f32) {
    let (lens, forward) = (&camera.lens, camera.rotation * Vec3::NEG_Z);
    let Some(f_stop) = lens.f_stop else { return (0.0, 0.0) };
    let (focal, focus) = (lens.focal_length / 1000.0, lens.focus_distance);
    let at_infinity = focal * lens.focal_length / (f_stop * (focus - focal).max(1e-3) * lens.sensor_width);
    let of = |ball: &Ball| {
        let depth = (ball.centre - camera.position).dot(forward).max(lens.near);
        (at_infinity * ((depth - focus).abs() - ball.radius).max(0.0) / depth, depth)
    };
    parts.iter().map(of).min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default()
}

/// A speaker who is seen from behind, over the shoulder, or a silent one whom the focus is pulled to or from.
fn is_meant_soft(shoot: &Shoot, stage: &Stage, wanted: &Wanted) -> bool {
    let (camera, role) = (&stage.frame.camera, wanted.role);
    if wanted.is_speaking {
        let facing = stage.carry(role, shoot.figures[role].landmarks.head).transform_vector3(Vec3::Z);
        return !wanted.is_aimed_at && facing.dot(camera.position - wanted.parts[0].centre) < 0.0;
    }
    shoot.operator(camera.camera).is_some_and(|operator| {
        let Focus::Target(Target::Cues(cues)) = &operator.camera.setup().optics.focus else { return false };
        let is_them =
            |mark| matches!(mark, Mark::Subject(number) if shoot.subject(&operator.anchors[number]).role == role);
        cues.iter().any(|cue| is_them(cue.mark))
    })
}
