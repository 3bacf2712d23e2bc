//! Watching someone walk into a cutscene's triggers.

use glam::{Affine3A, Quat, Vec3};

use crate::{Cutscene, Trigger};

/// Metres. A longer step is a teleport, which crosses nothing on its way.
const LONGEST_STEP: f32 = 5.0;
/// Metres. Physics lets feet sink a little into the floor that a trigger stands on.
const LIFT: f32 = 0.05;

/// Says when a moving point enters one of a cutscene's triggers. Keep one for each cutscene.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tripwire {
    to_cutscene: Affine3A,
    last: Option<Vec3>,
    spent: bool,
}

impl Tripwire {
    /// For a cutscene that plays with its origin here.
    pub fn at(position: impl Into<Vec3>, rotation: impl Into<Quat>) -> Self {
        let origin = Affine3A::from_rotation_translation(rotation.into().normalize(), position.into());
        Self { to_cutscene: origin.inverse(), ..Self::default() }
    }

    /// The trigger that the point has entered, or passed right through, since the last call. Staying inside is no entry.
    pub fn step<'a>(&mut self, cutscene: &'a Cutscene, point: impl Into<Vec3>) -> Option<&'a Trigger> {
        let point = self.to_cutscene.transform_point3(point.into() + Vec3::Y * LIFT);
        let last = self.last.replace(point);
        if self.spent || last.is_some_and(|last| cutscene.trigger_at(last).is_some()) {
            return None;
        }
        let from = last.filter(|last| last.distance(point) <= LONGEST_STEP).unwrap_or(point);
        let entered = cutscene.triggers().iter().find(|trigger| trigger.is_crossed(from, point))?;
        self.spent = cutscene.playback().once;
        Some(entered)
    }

    /// Whether it has started a cutscene that plays only once. A saved game should hold this.
    pub fn is_spent(&self) -> bool {
        self.spent
    }

    pub fn set_spent(&mut self, spent: bool) {
        self.spent = spent;
    }
}
