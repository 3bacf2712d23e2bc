//! A set piece or an actor, and where it is in one frame.

use std::sync::Arc;

use glam::{Affine3A, Vec3};
use serde::{Deserialize, Serialize};

use super::{Rig, Transform};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum RoleKind {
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

/// One model placed in the cutscene.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Role {
    name: String,
    kind: RoleKind,
    model: String,
    rig: Arc<Rig>,
    morphs: Vec<(usize, usize)>,
    skinning: Skinning,
    middle: Vec3,
}

impl Role {
    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn kind(&self) -> RoleKind {
        self.kind
    }

    /// Written with `/`; absolute, or relative to the folder of the file that the cutscene came from.
    pub fn model(&self) -> &str {
        &self.model
    }

    /// An actor's has every node of its model; a set's only the nodes that it touches and their ancestors.
    pub fn rig(&self) -> &Rig {
        &self.rig
    }

    /// For each of [`RoleFrame::morph_weights`], the joint that holds the mesh and the morph's index in that mesh.
    pub fn morphs(&self) -> &[(usize, usize)] {
        &self.morphs
    }

    pub fn skinning(&self) -> Skinning {
        self.skinning
    }

    /// The middle of the model's bounds at rest, in the model's space.
    pub fn middle(&self) -> Vec3 {
        self.middle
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
}

impl RoleFrame {
    /// From a joint's space to the world's. `rig` is that of the role which this frame shows.
    pub fn joint_matrix(&self, rig: &Rig, joint: usize) -> Affine3A {
        self.transform.to_affine() * rig.model_matrix(&self.pose, joint)
    }

    /// A joint's place, turn and size in the world.
    pub fn joint_world(&self, rig: &Rig, joint: usize) -> Transform {
        Transform::from_affine(&self.joint_matrix(rig, joint))
    }
}
