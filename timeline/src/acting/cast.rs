//! All of a cutscene's roles, evaluated together.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Role, RoleFrame};
use crate::Clocks;

/// A point that moves with a role: one of its joints, or else the middle of its bounds at rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Subject {
    pub role: usize,
    pub joint: Option<usize>,
}

/// The sets and actors of a cutscene.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cast {
    roles: Vec<Role>,
}

impl Cast {
    pub fn roles(&self) -> &[Role] {
        &self.roles
    }

    /// Fills one frame a role. Allocates only while `frames` grows.
    pub fn evaluate(&self, clocks: Clocks, frames: &mut Vec<RoleFrame>) {
        for role in 0..self.roles.len() {
            self.evaluate_role(role, clocks, frames);
        }
    }

    /// Fills `frames[role]` and the frames of the roles that it depends on, leaving the rest as they were.
    pub fn evaluate_role(&self, role: usize, _clocks: Clocks, frames: &mut Vec<RoleFrame>) {
        frames.resize_with(self.roles.len(), RoleFrame::default);
        let (rig, frame) = (self.roles[role].rig(), &mut frames[role]);
        frame.visible = true;
        rig.rest().clone_into(&mut frame.pose);
        frame.hidden.resize(rig.len(), false);
    }

    /// Where `subject` is in the world, in frames that are already evaluated.
    pub fn locate(&self, subject: Subject, frames: &[RoleFrame]) -> Vec3 {
        let (role, frame) = (&self.roles[subject.role], &frames[subject.role]);
        match subject.joint {
            Some(joint) => frame.joint_matrix(role.rig(), joint).translation.into(),
            None => frame.transform.transform_point(role.middle()),
        }
    }

    /// Whether `subject` names a role, and a joint of it, that exist.
    pub fn contains(&self, subject: Subject) -> bool {
        self.roles.get(subject.role).is_some_and(|role| subject.joint.is_none_or(|joint| joint < role.rig().len()))
    }

    pub(crate) fn validate(&self) -> Result<(), String> {
        self.roles.iter().try_for_each(|role| role.rig().validate())
    }
}
