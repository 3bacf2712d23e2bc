//! A point that an actor looks at or reaches for.

use backlot_camera_tracks::{Curve, Ease};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Cast, RoleFrame, Subject};
use crate::Time;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Goal {
    Point(Curve<Vec3>),
    /// In order of time, and never empty.
    Marks(Vec<Mark>),
}

/// One key of a goal that may move with a role.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    pub at: Time,
    /// The way to the next mark.
    pub ease: Ease,
    pub subject: Option<Subject>,
    /// Metres along the subject's axes, or a point in the world when there is no subject.
    pub offset: Vec3,
}

impl Mark {
    fn locate(&self, cast: &Cast, frames: &[RoleFrame]) -> Vec3 {
        let Some(subject) = self.subject else { return self.offset };
        cast.locate(subject, frames) + cast.anchor(subject, frames).rotation * self.offset
    }
}

impl Goal {
    /// The two points in the world that the goal is between, and how far it has come.
    pub(super) fn span(&self, time: Time, cast: &Cast, frames: &[RoleFrame]) -> ([Vec3; 2], f32) {
        let marks = match self {
            Self::Point(curve) => return ([curve.sample(time.seconds()); 2], 0.0),
            Self::Marks(marks) => marks,
        };
        let next = marks.partition_point(|mark| mark.at <= time);
        let from = &marks[next.saturating_sub(1)];
        match marks.get(next).filter(|_| next > 0) {
            None => ([from.locate(cast, frames); 2], 0.0),
            Some(to) => {
                let share = from.ease.apply((time - from.at).seconds() / (to.at - from.at).seconds());
                ([from, to].map(|mark| mark.locate(cast, frames)), share as f32)
            }
        }
    }

    pub fn locate(&self, time: Time, cast: &Cast, frames: &[RoleFrame]) -> Vec3 {
        let ([from, to], share) = self.span(time, cast, frames);
        from.lerp(to, share)
    }

    pub fn subjects(&self) -> impl Iterator<Item = Subject> + '_ {
        let marks = if let Self::Marks(marks) = self { marks.as_slice() } else { &[] };
        marks.iter().filter_map(|mark| mark.subject)
    }

    pub(super) fn is_valid(&self) -> bool {
        match self {
            Self::Point(curve) => curve.validate().is_ok(),
            Self::Marks(marks) => {
                !marks.is_empty()
                    && marks.is_sorted_by_key(|mark| mark.at)
                    && marks.iter().all(|mark| mark.offset.is_finite())
            }
        }
    }
}
