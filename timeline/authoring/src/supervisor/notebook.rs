//! Gathers the frames in which one thing is wrong into one note.

use std::collections::HashMap;
use std::ops::Range;

use super::shoot::Shoot;
use super::{Concern, Finding};
use crate::{Address, Problem};

/// What tells one fault from another.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Topic {
    pub concern: Concern,
    pub camera: Option<usize>,
    pub role: Option<usize>,
    /// Such as the line, the cut or the screen.
    pub detail: usize,
}

impl Concern {
    pub(super) fn about(self, camera: impl Into<Option<usize>>, role: impl Into<Option<usize>>) -> Topic {
        Topic { concern: self, camera: camera.into(), role: role.into(), detail: 0 }
    }
}

impl Topic {
    pub fn detail(self, detail: usize) -> Self {
        Self { detail, ..self }
    }
}

#[derive(Clone)]
pub(super) struct Remark {
    pub address: Address,
    /// A sentence that the frames can follow.
    pub fault: String,
    pub fix: String,
}

#[derive(Clone)]
pub(super) struct Note {
    pub topic: Topic,
    pub frames: Range<i64>,
    remark: Remark,
    worst: f32,
    patience: Patience,
}

/// In frames.
#[derive(Clone, Copy, Default)]
pub(super) struct Patience {
    /// A fault that is over sooner is not worth a note.
    pub least: i64,
    /// A fault that returns within this many is the same one.
    pub lull: i64,
}

#[derive(Default)]
pub(super) struct Notebook {
    notes: Vec<Note>,
    latest: HashMap<Topic, usize>,
}

impl Notebook {
    /// A topic's frames must come in order. The note keeps the remark of its worst moment, by `how_bad`.
    pub fn flag(
        &mut self,
        topic: Topic,
        frames: Range<i64>,
        patience: Patience,
        how_bad: f32,
        remark: impl FnOnce() -> Remark,
    ) {
        let open = self.latest.get(&topic).map(|&index| &mut self.notes[index]);
        if let Some(note) = open.filter(|note| frames.start <= note.frames.end + patience.lull) {
            note.frames.end = note.frames.end.max(frames.end);
            if how_bad > note.worst {
                (note.worst, note.remark) = (how_bad, remark());
            }
        } else {
            self.latest.insert(topic, self.notes.len());
            self.notes.push(Note { topic, frames, remark: remark(), worst: how_bad, patience });
        }
    }

    /// A fault that is known whole.
    pub fn note(&mut self, topic: Topic, frames: Range<i64>, remark: Remark) {
        let frames = frames.start..frames.end.max(frames.start + 1);
        self.notes.push(Note { topic, frames, remark, worst: 0.0, patience: Patience::default() });
    }

    pub fn into_notes(mut self) -> Vec<Note> {
        self.notes.retain(|note| note.frames.end - note.frames.start >= note.patience.least);
        self.notes
    }
}

impl Note {
    pub fn into_problem(self, shoot: &Shoot, language: Option<&str>) -> Problem {
        let (Self { topic, frames, remark, .. }, cutscene) = (self, shoot.cutscene);
        let (first, last, start) = (frames.start, frames.end - 1, shoot.time_of(frames.start));
        let when = match first == last {
            true => format!("at frame {first} ({start})"),
            false => format!("in frames {first}-{last} ({start} to {})", shoot.time_of(frames.end)),
        };
        let version = language.map(|language| format!(" of the `{language}` version")).unwrap_or_default();
        let finding = Finding {
            concern: topic.concern,
            frames,
            camera: topic.camera.map(|camera| cutscene.camera_name(camera).into()),
            actor: topic.role.filter(|&role| shoot.is_actor(role)).map(|role| cutscene.roles()[role].name().into()),
            language: language.map(str::to_owned),
        };
        let problem = Problem::warning(format!("{} {when}{version} [{}]", remark.fault, topic.concern.name()));
        Problem { address: remark.address, finding: Some(finding.into()), ..problem.with_help(remark.fix) }
    }
}
