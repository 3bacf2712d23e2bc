//! What a camera aims at, follows or focuses on.

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use crate::error::in_range;
use crate::{Curve, Dolly, Ease, Error};

/// Something that a camera can film or ride on, at one moment, in world space.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Subject {
    pub position: Vec3,
    /// A subject faces +Z.
    pub rotation: Quat,
    /// Metres around `position` that a group shot keeps in the picture.
    pub radius: f32,
}

impl Subject {
    /// A point that faces +Z and has no size.
    pub fn at(position: Vec3) -> Self {
        Self { position, ..Self::default() }
    }
}

/// The subjects that a camera names by number. `()` is an empty stage.
pub trait Stage {
    /// [`Camera::new`](crate::Camera::new) asks about any time, but [`Camera::view`](crate::Camera::view) only about
    /// the time that it was given.
    fn subject(&self, index: usize, seconds: f64) -> Subject;
}

impl Stage for () {
    fn subject(&self, _: usize, _: f64) -> Subject {
        Subject::default()
    }
}

/// A place that may move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Target {
    Point(Curve<Vec3>),
    /// One cue, or several in order of time to change from one mark to another.
    Cues(Vec<Cue>),
    /// A point that rides a rail of its own.
    Rail(Box<Dolly>),
    /// The middle of several subjects.
    Group(Vec<usize>),
}

/// A key whose value is a mark.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Cue {
    /// Seconds.
    pub at: f64,
    pub mark: Mark,
    /// The way to the next cue.
    pub ease: Ease,
}

impl Cue {
    /// Be on `mark` at this many seconds, and leave it by `ease`.
    pub fn new(at: f64, mark: Mark, ease: Ease) -> Self {
        Self { at, mark, ease }
    }
}

/// A place that a [`Cue`] names.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Mark {
    Point(Vec3),
    /// By its number on the [`Stage`].
    Subject(usize),
}

/// Where a target is: at `from`, or on its way to another mark. Each user has its own way of mixing the two.
pub(crate) struct Found {
    pub from: Subject,
    pub change: Option<Change>,
}

pub(crate) struct Change {
    pub to: Subject,
    pub share: f32,
    /// The cue that is being left.
    pub cue: usize,
}

impl Found {
    /// Mixed along a straight line.
    pub fn subject(&self) -> Subject {
        self.change.as_ref().map_or(self.from, |change| Subject {
            position: self.from.position.lerp(change.to.position, change.share),
            rotation: self.from.rotation.slerp(change.to.rotation, change.share),
            ..self.from
        })
    }
}

impl Target {
    /// Stays on one subject of the [`Stage`].
    pub fn subject(index: usize) -> Self {
        Self::Cues(vec![Cue::new(0.0, Mark::Subject(index), Ease::Step)])
    }

    pub(crate) fn find(&self, seconds: f64, stage: &dyn Stage) -> Found {
        let from = match self {
            Self::Point(curve) => Subject::at(curve.sample(seconds)),
            Self::Rail(dolly) => Subject::at(dolly.position(seconds)),
            Self::Group(members) => {
                let members = members.iter().map(|&member| stage.subject(member, seconds));
                let (low, high) = members.fold((Vec3::MAX, Vec3::MIN), |(low, high), member| {
                    (low.min(member.position - member.radius), high.max(member.position + member.radius))
                });
                Subject::at(low.midpoint(high))
            }
            Self::Cues(cues) => {
                let place = |cue: &Cue| match cue.mark {
                    Mark::Point(position) => Subject::at(position),
                    Mark::Subject(index) => stage.subject(index, seconds),
                };
                let cue = cues.partition_point(|cue| cue.at <= seconds).saturating_sub(1);
                let Some(from) = cues.get(cue) else { return Found { from: Subject::default(), change: None } };
                let changing = |to: &&Cue| from.at < seconds && from.ease != Ease::Step && from.mark != to.mark;
                let change = cues.get(cue + 1).filter(changing).map(|to| {
                    let share = from.ease.apply((seconds - from.at) / (to.at - from.at)) as f32;
                    Change { to: place(to), share, cue }
                });
                return Found { from: place(from), change };
            }
        };
        Found { from, change: None }
    }

    pub(crate) fn validate(&self) -> Result<(), Error> {
        match self {
            Self::Point(curve) => curve.validate(),
            Self::Cues(cues) if cues.is_empty() => Err(Error::Empty("a target's list of cues")),
            Self::Cues(cues) if !cues.is_sorted_by(|a, b| a.at <= b.at) => Err(Error::OutOfOrder("a target's cues")),
            Self::Cues(cues) => cues.iter().try_for_each(|cue| {
                in_range(cue.at.is_finite(), "a cue's time")?;
                in_range(!matches!(cue.mark, Mark::Point(point) if !point.is_finite()), "a cue's point")
            }),
            Self::Group(members) if members.is_empty() => Err(Error::Empty("a group")),
            Self::Group(_) | Self::Rail(_) => Ok(()),
        }
    }
}

impl From<Vec3> for Target {
    fn from(point: Vec3) -> Self {
        Self::Point(point.into())
    }
}
