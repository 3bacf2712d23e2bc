//! Ties a camera's subjects to the roles of a cutscene.

use std::cell::RefCell;

use backlot_camera_tracks::{Stage, Subject};
use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use super::ActionClock;
use crate::nested::Nested;
use crate::{Cast, Clocks, Frame, Role, RoleFrame, Time, evaluate};

/// A point on a role.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Anchor {
    /// The nested cutscene whose role it is.
    pub nested: Option<usize>,
    pub role: usize,
    pub joint: Option<usize>,
    /// In the joint's space, or else the model's.
    pub offset: Vec3,
    /// From the model's axes to the joint's at rest, so that any joint faces +Z as its actor does. `None` when
    /// nothing needs the rotation.
    pub upright: Option<Quat>,
    /// In the model's units.
    pub radius: f32,
}

impl Anchor {
    pub fn role<'a>(&self, cast: &'a Cast, nested: &'a [Nested]) -> Option<&'a Role> {
        match self.nested {
            Some(index) => nested.get(index)?.cutscene.roles().get(self.role),
            None => cast.roles().get(self.role),
        }
    }

    pub(super) fn validate(&self, cast: &Cast, nested: &[Nested]) -> Result<(), String> {
        let role = self.role(cast, nested).filter(|role| self.joint.is_none_or(|joint| joint < role.rig().len()));
        role.map(|_| ()).ok_or_else(|| "a camera films a role or joint that does not exist".into())
    }

    fn subject(&self, role: &Role, frame: &RoleFrame) -> Subject {
        let matrix =
            self.joint.map_or_else(|| frame.transform.to_affine(), |joint| frame.joint_matrix(role.rig(), joint));
        let rotation = self.upright.map_or(Quat::IDENTITY, |upright| {
            let turn = |rotation, joint: usize| frame.pose[joint].rotation * rotation;
            let in_model = self.joint.into_iter().flat_map(|joint| role.rig().ancestry(joint)).fold(upright, turn);
            frame.transform.rotation * in_model
        });
        let mut subject = Subject::at(matrix.transform_point3(self.offset));
        (subject.rotation, subject.radius) = (rotation, self.radius * frame.transform.scale.abs().max_element());
        subject
    }
}

/// The roles as they stand in the frame that is being evaluated.
pub(super) struct Live<'a> {
    pub anchors: &'a [Anchor],
    pub cast: &'a Cast,
    pub nested: &'a [Nested],
    pub roles: &'a [RoleFrame],
}

impl Stage for Live<'_> {
    fn subject(&self, index: usize, _: f64) -> Subject {
        let found = self.anchors.get(index).and_then(|anchor| {
            let role = anchor.role(self.cast, self.nested)?;
            let first = anchor.nested.map_or(0, |nested| self.nested[nested].first_role);
            let frame = self.roles.get(first + anchor.role).filter(|frame| frame.pose.len() == role.rig().len())?;
            Some(anchor.subject(role, frame))
        });
        found.unwrap_or_default()
    }
}

/// The roles at any time, for the compiler. Only the role that is asked about is evaluated.
pub struct AnchorStage<'a> {
    anchors: &'a [Anchor],
    cast: &'a Cast,
    nested: &'a [Nested],
    /// From the camera's clock to the action's.
    clock: &'a ActionClock,
    scratch: RefCell<Scratch>,
}

#[derive(Default)]
struct Scratch {
    frame: Frame,
    /// What `frame` holds: a camera asks about one role several times in a row.
    holds: Option<(Option<usize>, usize, Clocks)>,
}

impl<'a> AnchorStage<'a> {
    pub fn new(anchors: &'a [Anchor], cast: &'a Cast, nested: &'a [Nested], clock: &'a ActionClock) -> Self {
        Self { anchors, cast, nested, clock, scratch: RefCell::default() }
    }
}

impl Stage for AnchorStage<'_> {
    fn subject(&self, index: usize, seconds: f64) -> Subject {
        let Some((anchor, role)) =
            self.anchors.get(index).and_then(|anchor| Some((anchor, anchor.role(self.cast, self.nested)?)))
        else {
            return Subject::default();
        };
        let action = self.clock.action(Time::from_seconds(seconds).into());
        let Scratch { frame, holds } = &mut *self.scratch.borrow_mut();
        let wanted = Some((anchor.nested, anchor.role, action));
        if *holds != wanted {
            *holds = wanted;
            match anchor.nested.map(|nested| &self.nested[nested]) {
                Some(nested) => evaluate(&nested.cutscene, nested.placement.clocks(action), frame),
                None => {
                    frame.roles.resize_with(self.cast.roles().len(), RoleFrame::default);
                    self.cast.evaluate_role(anchor.role, action, &mut frame.roles);
                }
            }
        }
        anchor.subject(role, &frame.roles[anchor.role])
    }
}
