//! The nodes of a model that a role can move.

use glam::Affine3A;
use serde::{Deserialize, Serialize};

use super::Transform;

/// A hierarchy of joints. Every list has one entry a joint, and parents come before their children.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rig {
    names: Vec<String>,
    named: Vec<bool>,
    parents: Vec<Option<usize>>,
    rest: Vec<Transform>,
}

impl Rig {
    /// Adds a joint and returns its index.
    #[doc(hidden)]
    pub fn push(&mut self, name: String, named: bool, parent: Option<usize>, rest: Transform) -> usize {
        self.names.push(name);
        self.named.push(named);
        self.parents.push(parent);
        self.rest.push(rest);
        self.names.len() - 1
    }

    /// How many joints it has.
    pub fn len(&self) -> usize {
        self.names.len()
    }

    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    /// Unique within the rig.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// False where the model gave no name and one was made up.
    #[doc(hidden)]
    pub fn named(&self) -> &[bool] {
        &self.named
    }

    pub fn parents(&self) -> &[Option<usize>] {
        &self.parents
    }

    /// Relative to each joint's parent.
    pub fn rest(&self) -> &[Transform] {
        &self.rest
    }

    /// The index of the joint with this name.
    pub fn joint(&self, name: &str) -> Option<usize> {
        self.names.iter().position(|other| other == name)
    }

    /// The joint itself, then its parent, and so on up to its root.
    #[doc(hidden)]
    pub fn ancestry(&self, joint: usize) -> impl Iterator<Item = usize> + '_ {
        std::iter::successors(Some(joint), |&joint| self.parents[joint])
    }

    /// From a joint's space to the model's, in `pose`.
    ///
    /// # Panics
    ///
    /// If the rig or the pose has no such joint.
    pub fn model_matrix(&self, pose: &[Transform], joint: usize) -> Affine3A {
        self.ancestry(joint).fold(Affine3A::IDENTITY, |below, joint| pose[joint].to_affine() * below)
    }

    pub(crate) fn validate(&self) -> Result<(), String> {
        if [self.named.len(), self.parents.len(), self.rest.len()] != [self.len(); 3] {
            return Err("a rig's lists differ in length".into());
        }
        if self.parents.iter().enumerate().any(|(joint, parent)| parent.is_some_and(|parent| parent >= joint)) {
            return Err("a joint comes before its parent".into());
        }
        if !self.rest.iter().all(Transform::is_finite) {
            return Err("a rest pose is not finite".into());
        }
        Ok(())
    }
}
