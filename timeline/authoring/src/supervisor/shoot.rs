//! One language's version of the cutscene, with what every check needs to know about it.

use backlot_camera_tracks::{Mark, Target};
use backlot_timeline::compiled::camera::{Anchor, Operator};
use backlot_timeline::{CameraFrame, Cutscene, Line, RoleKind, Subject, Time};
use glam::Vec3;

use super::MOST_FRAMES;
use super::notebook::Patience;
use super::settings::Settings;
use super::shape::Figure;
use super::stage::{Contact, Stage};
use crate::{Address, Document};

pub(super) struct Shoot<'a> {
    /// With its anchors resolved in this language.
    pub document: &'a Document,
    pub cutscene: &'a Cutscene,
    pub figures: &'a [Figure],
    pub settings: &'a Settings,
    /// How many are watched.
    pub frames: i64,
    /// The first frame after each cut, in order.
    pub cuts: Vec<i64>,
}

impl<'a> Shoot<'a> {
    pub fn new(document: &'a Document, cutscene: &'a Cutscene, figures: &'a [Figure], settings: &'a Settings) -> Self {
        let rate = cutscene.frame_rate();
        let frames = rate.frames_in(Time::ZERO..cutscene.duration()).end.min(MOST_FRAMES);
        let mut cuts: Vec<_> = cutscene.cuts().into_iter().map(|cut| rate.frames_in(cut..cut).start).collect();
        cuts.retain(|&cut| cut < frames);
        cuts.dedup();
        Self { document, cutscene, figures, settings, frames, cuts }
    }

    pub fn stage(&self, time: Time) -> Stage<'a> {
        Stage::new(self.cutscene, self.figures, time)
    }

    pub fn time_of(&self, frame: i64) -> Time {
        self.cutscene.frame_rate().time_of(frame)
    }

    pub fn fps(&self) -> f32 {
        self.cutscene.frame_rate().fps() as f32
    }

    /// At least one.
    pub fn frames_in(&self, seconds: f32) -> i64 {
        ((seconds * self.fps()).round() as i64).max(1)
    }

    pub fn patience(&self, least: f32, lull: f32) -> Patience {
        Patience { least: self.frames_in(least), lull: self.frames_in(lull) }
    }

    pub fn cuts_to(&self, frame: i64) -> bool {
        self.cuts.binary_search(&frame).is_ok()
    }

    /// Whether a portal has carried the camera since the frame before, which moves it but not the picture.
    pub fn passes_portal(&self, frame: i64) -> bool {
        let passages = &self.cutscene.parts().worlds.passages;
        passages.iter().any(|passage| self.time_of(frame - 1) < passage.at && passage.at <= self.time_of(frame))
    }

    pub fn is_actor(&self, role: usize) -> bool {
        self.cutscene.roles()[role].kind() == RoleKind::Actor
    }

    pub fn name(&self, role: usize) -> &str {
        self.cutscene.roles()[role].name()
    }

    /// The roles under `[actors]`, and so no extras and nobody of a nested cutscene.
    pub fn principals(&self) -> impl Iterator<Item = usize> {
        (0..self.figures.len()).filter(|&role| self.document.get(&self.actor_address(role)).is_some())
    }

    pub fn is_blending(&self, stage: &Stage) -> bool {
        let shot = &self.cutscene.shots()[stage.frame.camera.shot];
        stage.frame.time < shot.at + shot.blend
    }

    /// `None` for the camera of a nested cutscene.
    pub fn operator(&self, camera: usize) -> Option<&'a Operator> {
        self.cutscene.parts().coverage.operators.get(camera).map(|operator| &**operator)
    }

    /// A time on an operator's own clock.
    pub fn seconds(&self, operator: &Operator, time: Time) -> f64 {
        if operator.with_action { self.cutscene.parts().coverage.action(time.into()).playhead } else { time }.seconds()
    }

    pub fn subject(&self, anchor: &Anchor) -> Subject {
        let parts = self.cutscene.parts();
        let before = |index| parts.nested[..index].iter().map(|nested| nested.cutscene.roles().len()).sum::<usize>();
        let first = anchor.nested.map_or(0, |index| parts.cast.roles().len() + before(index));
        Subject { role: first + anchor.role, joint: anchor.joint }
    }

    /// The actors that the live camera is aimed at. There are none in a blend, or in a pan from one to another.
    pub fn aimed_at(&self, stage: &Stage) -> Vec<Subject> {
        let Some(operator) = self.operator(stage.frame.camera.camera).filter(|_| !self.is_blending(stage)) else {
            return Vec::new();
        };
        let seconds = self.seconds(operator, stage.frame.time);
        let numbers = match operator.camera.setup().aim.tracking().and_then(|tracking| tracking.sight.target()) {
            Some(Target::Group(members)) => members.clone(),
            Some(Target::Cues(cues)) => {
                let last = cues.partition_point(|cue| cue.at <= seconds).saturating_sub(1);
                let (cue, next) = (&cues[last], cues.get(last + 1));
                let stays = cue.ease == backlot_camera_tracks::Ease::Step || seconds <= cue.at;
                match cue.mark {
                    Mark::Subject(number) if stays || next.is_none_or(|next| next.mark == cue.mark) => vec![number],
                    _ => Vec::new(),
                }
            }
            _ => Vec::new(),
        };
        let subjects = numbers.into_iter().map(|number| self.subject(&operator.anchors[number]));
        subjects.filter(|subject| self.is_actor(subject.role) && stage.frame.roles[subject.role].visible).collect()
    }

    /// Whether a point is in the picture on a screen of this shape, or else in the composed picture.
    pub fn shows(&self, camera: &CameraFrame, point: Vec3, screen: Option<f32>) -> bool {
        let framing = self.cutscene.framing();
        let picture = framing.picture(screen.unwrap_or(framing.composed_aspect()), &camera.lens);
        let seen = camera.rotation.conjugate() * (point - camera.position);
        let is_within = |place: glam::Vec2| (place - 0.5).abs().cmple(picture.size / 2.0).all();
        -seen.z <= camera.lens.far && picture.project(seen).is_some_and(is_within)
    }

    /// Whether any of an actor is in the picture, with nothing in front of it.
    pub fn sees(&self, stage: &Stage, role: usize) -> bool {
        let camera = &stage.frame.camera;
        let is_seen =
            |point| self.shows(camera, point, None) && stage.sight(camera.position, point, Some(role)).is_none();
        let parts = || stage.body(role).into_iter().map(|ball| ball.centre);
        stage.frame.roles[role].visible && !is_dark(stage) && (is_seen(stage.face(role).centre) || parts().any(is_seen))
    }

    /// As in "the set `level` (`door`)".
    pub fn describe(&self, contact: &Contact) -> String {
        let (name, nodes) = (self.name(contact.role), &self.figures[contact.role].model.nodes);
        let is_telling = |node: &&backlot_assets::Node| node.named && nodes.len() > 1 && node.name != name;
        match nodes.get(contact.node).filter(is_telling) {
            _ if self.is_actor(contact.role) => format!("the actor `{name}`"),
            Some(node) => format!("`{}` of the set `{name}`", node.name),
            None => format!("the set `{name}`"),
        }
    }

    pub fn camera_address(&self, camera: usize) -> Address {
        let name = self.cutscene.camera_name(camera);
        match name.split_once('/') {
            Some((cutscene, _)) => Address::default().key("cutscenes").key(cutscene),
            None => Address::default().key("cameras").key(name),
        }
    }

    pub fn actor_address(&self, role: usize) -> Address {
        Address::default().key("actors").key(self.name(role))
    }

    pub fn line_address(&self, line: &Line) -> Address {
        line.source.map_or(Address::default().key("cutscenes"), |index| Address::default().key("lines").index(index))
    }

    /// The entry of `[[shots]]` that cuts to a camera nearest to a time, or else the camera.
    pub fn shot_address(&self, camera: usize, time: Time) -> Address {
        let (name, shots) = (self.cutscene.camera_name(camera), Address::default().key("shots"));
        let written =
            self.document.get(&shots).and_then(|shots| shots.as_list()).unwrap_or_default().iter().enumerate();
        let own = written.filter(|(_, shot)| shot.get("camera").and_then(|camera| camera.as_text()) == Some(name));
        let at = |shot: &crate::Value| crate::document::read_time(shot.get("at")?, self.cutscene.frame_rate());
        let nearest = own.min_by_key(|(_, shot)| (at(shot).unwrap_or_default() - time).ticks().abs());
        nearest.map_or_else(|| self.camera_address(camera), |(index, _)| shots.index(index))
    }
}

/// Whether a fade covers the picture, so that nothing can be seen to be wrong.
pub(super) fn is_dark(stage: &Stage) -> bool {
    stage.frame.camera.fade.w > 0.98
}
