//! A set piece or an actor, and where it is in one frame.

use std::sync::Arc;

use glam::{Affine3A, Vec3};
use serde::{Deserialize, Serialize};

use super::blend::Scratch;
use super::{Clip, Performance, Rig, Transform};
use crate::Clocks;

/// Which of the source's tables a role comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum RoleKind {
    /// A set, or one of its pieces.
    Set,
    Actor,
}

/// How a skinned mesh mixes the joints that hold each vertex.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Skinning {
    #[default]
    Linear,
    /// Keeps the volume of twisted and bent limbs.
    DualQuaternion,
}

/// One model placed in the cutscene. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct Role(Arc<Part>);

impl PartialEq for Role {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0 == other.0
    }
}

/// What a [`Role`] holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Part {
    pub name: String,
    pub kind: RoleKind,
    pub model: String,
    pub morphs: Vec<(usize, usize)>,
    /// One for each of `morphs`.
    pub rest_weights: Vec<f32>,
    pub skinning: Skinning,
    pub bounds: [Vec3; 2],
    pub performance: Performance,
    /// Roles share rigs and clips, so a file stores those apart.
    #[serde(skip)]
    pub rig: Arc<Rig>,
    #[serde(skip)]
    pub clips: Vec<Arc<Clip>>,
}

impl Part {
    /// Poses the role on its own: without look-at, reaching or being held.
    pub fn rehearse(&self, clocks: Clocks, frame: &mut RoleFrame) {
        let mut scratch = std::mem::take(&mut frame.scratch);
        self.performance.pose(self, clocks, frame, &mut scratch);
        frame.scratch = scratch;
    }
}

impl From<Part> for Role {
    fn from(part: Part) -> Self {
        Self(Arc::new(part))
    }
}

impl Role {
    /// Unique within the cutscene. A piece of a set is `set.piece`.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    pub fn kind(&self) -> RoleKind {
        self.0.kind
    }

    /// Written with `/`; absolute, or relative to the folder of the file that the cutscene came from.
    pub fn model(&self) -> &str {
        &self.0.model
    }

    /// An actor's has every node of its model; a set's only the nodes that it touches and their ancestors.
    pub fn rig(&self) -> &Rig {
        &self.0.rig
    }

    /// For each of [`RoleFrame::morph_weights`], the joint that holds the mesh and the morph's index in that mesh.
    pub fn morphs(&self) -> &[(usize, usize)] {
        &self.0.morphs
    }

    pub fn skinning(&self) -> Skinning {
        self.0.skinning
    }

    /// The least and greatest corners of the model at rest, in the model's space.
    pub fn bounds(&self) -> [Vec3; 2] {
        self.0.bounds
    }

    /// The middle of [`Role::bounds`].
    #[doc(hidden)]
    pub fn middle(&self) -> Vec3 {
        self.0.bounds[0].midpoint(self.0.bounds[1])
    }

    /// The names of the clips that it plays.
    pub fn clips(&self) -> impl Iterator<Item = &str> {
        self.0.clips.iter().map(|clip| clip.name.as_str())
    }

    #[doc(hidden)]
    pub fn part(&self) -> &Part {
        &self.0
    }

    pub(super) fn part_mut(&mut self) -> &mut Part {
        Arc::make_mut(&mut self.0)
    }

    pub(crate) fn renamed(&self, name: String) -> Self {
        Part { name, ..self.part().clone() }.into()
    }
}

/// A role at one moment.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct RoleFrame {
    /// From the model's space to the world's.
    pub transform: Transform,
    pub visible: bool,
    /// One a joint of the rig, relative to its parent.
    pub pose: Vec<Transform>,
    /// One a joint. A hidden joint hides everything below it too.
    pub hidden: Vec<bool>,
    /// One for each of [`Role::morphs`], 1 being the full shape.
    pub morph_weights: Vec<f32>,
    pub(super) scratch: Scratch,
}

impl RoleFrame {
    /// From a joint's space to the world's. `rig` is that of the role which this frame shows.
    ///
    /// # Panics
    ///
    /// If the rig has no such joint, or is another role's.
    pub fn joint_matrix(&self, rig: &Rig, joint: usize) -> Affine3A {
        self.transform.to_affine() * rig.model_matrix(&self.pose, joint)
    }

    /// A joint's place, turn and size in the world, from [`joint_matrix`](Self::joint_matrix).
    pub fn joint_world(&self, rig: &Rig, joint: usize) -> Transform {
        Transform::from_affine(&self.joint_matrix(rig, joint))
    }
}
