//! All of a cutscene's roles, evaluated together.

use std::collections::HashSet;
use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{ClipError, Goal, Role, RoleFrame, Transform, grip};
use crate::Clocks;

/// A point that moves with a role: one of its joints, or else the middle of its bounds at rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Subject {
    pub role: usize,
    pub joint: Option<usize>,
}

/// The sets and actors of a cutscene.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cast {
    roles: Vec<Role>,
    /// Roles that hold, watch or reach for one another are a troupe. This has the lowest index in each role's.
    leaders: Vec<usize>,
    /// Every role, in order of troupe.
    order: Vec<usize>,
    clip_error: Option<ClipError>,
}

impl Cast {
    pub fn new(roles: Vec<Role>) -> Self {
        fn root(leaders: &mut [usize], mut role: usize) -> usize {
            while leaders[role] != role {
                leaders[role] = leaders[leaders[role]];
                role = leaders[role];
            }
            role
        }
        let mut order: Vec<usize> = (0..roles.len()).collect();
        let mut leaders = order.clone();
        for (index, role) in roles.iter().enumerate() {
            for subject in role.part().performance.subjects().filter(|subject| subject.role < roles.len()) {
                let (a, b) = (root(&mut leaders, index), root(&mut leaders, subject.role));
                leaders[a.max(b)] = a.min(b);
            }
        }
        for role in 0..roles.len() {
            leaders[role] = root(&mut leaders, role);
        }
        order.sort_by_key(|&role| leaders[role]);
        Self { roles, leaders, order, clip_error: None }
    }

    pub fn with_clip_error(self, clip_error: Option<ClipError>) -> Self {
        Self { clip_error, ..self }
    }

    /// `None` unless it was exported with clips.
    pub fn clip_error(&self) -> Option<&ClipError> {
        self.clip_error.as_ref()
    }

    pub fn roles(&self) -> &[Role] {
        &self.roles
    }

    /// Fills `frames`, which has one entry a role. Allocates only while they grow.
    pub fn evaluate(&self, clocks: Clocks, frames: &mut [RoleFrame]) {
        self.perform(&self.order, clocks, frames);
    }

    /// Fills `frames[role]` and the frames of the roles that it depends on, leaving the rest as they were.
    pub fn evaluate_role(&self, role: usize, clocks: Clocks, frames: &mut Vec<RoleFrame>) {
        if frames.len() < self.roles.len() {
            frames.resize_with(self.roles.len(), RoleFrame::default);
        }
        self.perform(self.troupe(role), clocks, frames);
    }

    /// The roles that must be evaluated together with `role`, itself included, lowest first.
    pub fn troupe(&self, role: usize) -> &[usize] {
        let rest = &self.order[self.order.partition_point(|&other| self.leaders[other] < self.leaders[role])..];
        &rest[..rest.partition_point(|&other| self.leaders[other] == self.leaders[role])]
    }

    /// Goals are found in the poses as they stand, so two actors may look at and reach for each other.
    fn perform(&self, roles: &[usize], clocks: Clocks, frames: &mut [RoleFrame]) {
        let Some(&first) = roles.first() else { return };
        let mut scratch = std::mem::take(&mut frames[first].scratch);
        let mut related = false;
        for &role in roles {
            let part = self.roles[role].part();
            let performance = &part.performance;
            performance.pose(part, clocks, &mut frames[role], &mut scratch);
            related |= !performance.reaches.is_empty() || performance.gaze.is_some() || !performance.grips.is_empty();
        }
        frames[first].scratch = scratch;
        if !related {
            return;
        }

        let time = clocks.playhead;
        let seat = |role: usize, goal: &Goal, frames: &mut [RoleFrame]| {
            let involved = goal.subjects().map(|subject| subject.role).chain([role]);
            involved.for_each(|role| grip::seat(role, time, self, frames));
        };
        for &role in roles {
            for reach in &self.roles[role].part().performance.reaches {
                reach.goals().for_each(|goal| seat(role, goal, frames));
                reach.apply(role, time, self, frames);
            }
        }
        for &role in roles {
            if let Some(gaze) = &self.roles[role].part().performance.gaze {
                seat(role, &gaze.goal, frames);
                gaze.apply(role, time, self, frames);
            }
        }
        roles.iter().for_each(|&role| grip::seat(role, time, self, frames));
    }

    /// Where `subject` is in the world, in frames that are already evaluated.
    pub fn locate(&self, subject: Subject, frames: &[RoleFrame]) -> Vec3 {
        let (role, frame) = (&self.roles[subject.role], &frames[subject.role]);
        match subject.joint {
            Some(joint) => frame.joint_matrix(role.rig(), joint).translation.into(),
            None => frame.transform.transform_point(role.middle()),
        }
    }

    /// The world transform of the subject's joint, or else of its role's origin.
    pub fn anchor(&self, subject: Subject, frames: &[RoleFrame]) -> Transform {
        let frame = &frames[subject.role];
        subject.joint.map_or(frame.transform, |joint| frame.joint_world(self.roles[subject.role].rig(), joint))
    }

    /// Whether `subject` names a role, and a joint of it, that exist.
    pub fn contains(&self, subject: Subject) -> bool {
        self.roles.get(subject.role).is_some_and(|role| subject.joint.is_none_or(|joint| joint < role.rig().len()))
    }

    pub(crate) fn rebase(&mut self, change: &dyn Fn(&str) -> String) {
        for role in &mut self.roles {
            role.part_mut().model = change(role.model());
        }
    }

    /// Rigs were checked as they were read.
    pub(crate) fn validate(&self) -> Result<(), String> {
        let mut checked = HashSet::new();
        for part in self.roles.iter().map(Role::part) {
            let (joints, morphs) = (part.rig.len(), part.morphs.len());
            for clip in part.clips.iter().filter(|clip| checked.insert((Arc::as_ptr(clip), joints, morphs))) {
                clip.validate(joints, morphs)?;
            }
            let valid = part.bounds.iter().all(|corner| corner.is_finite())
                && part.rest_weights.len() == morphs
                && part.rest_weights.iter().all(|weight| weight.is_finite())
                && part.morphs.iter().all(|&(joint, _)| joint < joints)
                && part.performance.is_valid(part)
                && part.performance.subjects().all(|subject| self.contains(subject));
            if !valid {
                return Err(format!("the role `{}` is out of range", part.name.escape_debug()));
            }
        }
        let holders =
            |role: &Role| role.part().performance.grips.iter().filter_map(|grip| Some(grip.holder?.role)).collect();
        match grip::tangled(&self.roles.iter().map(holders).collect::<Vec<_>>()) {
            Some(role) => Err(format!("the role `{}` is attached in a circle", self.roles[role].name().escape_debug())),
            None => Ok(()),
        }
    }
}
