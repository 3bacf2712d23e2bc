//! A model made ready for acting, shared by every role that uses it.

use std::any::Any;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use backlot_assets::Model;
use backlot_timeline::acting::{Clip, Part, Performance};
use backlot_timeline::{Rig, RoleKind, Skinning, Transform};
use glam::{Affine3A, Vec3};

use super::humanoid::{Humanoid, Overrides};
use crate::read::Reader;

pub(super) struct Puppet {
    pub model: Arc<Model>,
    /// The model's node for each joint, in increasing order.
    pub nodes: Vec<usize>,
    pub rig: Arc<Rig>,
    pub morphs: Vec<(usize, usize)>,
    pub rest_weights: Vec<f32>,
    pub bounds: [Vec3; 2],
    /// In the model's space.
    pub rest: Vec<Affine3A>,
    /// The error says what was not found.
    pub humanoid: Result<Humanoid, String>,
    overrides: Overrides,
    made: Mutex<Vec<Made>>,
}

/// A recipe, and what was made from it.
type Made = (Box<dyn Any + Send + Sync>, Arc<dyn Any + Send + Sync>);

/// How many clips and other things made for a puppet are kept for the next compilation.
const MOST_KEPT: usize = 256;

impl Puppet {
    /// `nodes` is in increasing order and has the ancestors of each.
    pub fn new(model: Arc<Model>, nodes: Vec<usize>, overrides: Overrides) -> Self {
        let (mut rig, mut morphs, mut rest_weights) = (Rig::default(), Vec::new(), Vec::new());
        for node in nodes.iter().map(|&node| &model.nodes[node]) {
            let parent = node.parent.and_then(|parent| nodes.binary_search(&parent).ok());
            let backlot_assets::Transform { translation, rotation, scale } = node.rest;
            let rest = Transform { translation, rotation: rotation.normalize(), scale };
            let joint = rig.push(node.name.clone(), node.named, parent, rest);
            morphs.extend((0..node.morph_weights.len()).map(|morph| (joint, morph)));
            rest_weights.extend(&node.morph_weights);
        }
        let rest = model_space(&rig, rig.rest());
        let has_mesh: Vec<bool> = nodes.iter().map(|&node| model.nodes[node].mesh.is_some()).collect();
        Self {
            bounds: model.rest_bounds().map_or([Vec3::ZERO; 2], |bounds| [bounds.min, bounds.max]),
            humanoid: Humanoid::find(&rig, &has_mesh, &overrides),
            rig: Arc::new(rig),
            made: Mutex::default(),
            model,
            nodes,
            morphs,
            rest_weights,
            rest,
            overrides,
        }
    }

    pub fn joint_of(&self, node: usize) -> Option<usize> {
        self.nodes.binary_search(&node).ok()
    }

    /// The joint that `name` names. Any other name is reported, with the nearest of the whole model's.
    pub fn joint(&self, name: &str, place: &Reader) -> Option<usize> {
        let joint = self.rig.joint(name);
        if joint.is_none() {
            place.unknown("joint", name, self.model.nodes.iter().map(|node| &node.name));
        }
        joint
    }

    /// The joints in a name or a list of names, in which `*` matches any text.
    pub fn joints(&self, names: &Reader) -> Vec<usize> {
        let mut joints = Vec::new();
        for place in one_or_many(names) {
            let Some(pattern) = place.text() else { continue };
            let (known, all) = (joints.len(), self.rig.names());
            joints.extend((0..all.len()).filter(|&joint| matches(pattern, &all[joint])));
            if joints.len() == known {
                joints.extend(self.joint(pattern, &place));
            }
        }
        joints
    }

    pub fn rest_position(&self, joint: usize) -> Vec3 {
        self.rest[joint].translation.into()
    }

    /// In the model's units, and never zero.
    pub fn height(&self) -> f32 {
        (self.bounds[1].y - self.bounds[0].y).max(1e-6)
    }

    pub fn pose(&self, clip: &Clip, seconds: f32) -> Vec<Transform> {
        let (mut pose, mut weights) = (self.rig.rest().to_vec(), self.rest_weights.clone());
        clip.sample(seconds, &mut pose, &mut weights);
        pose
    }

    /// A role that stands at rest.
    pub fn part(&self, name: &str, kind: RoleKind, model: &str) -> Part {
        Part {
            name: name.into(),
            kind,
            model: model.into(),
            morphs: self.morphs.clone(),
            rest_weights: self.rest_weights.clone(),
            skinning: Skinning::Linear,
            bounds: self.bounds,
            performance: Performance::default(),
            rig: self.rig.clone(),
            clips: Vec::new(),
        }
    }

    /// What `make` gave for an equal recipe before, so that roles share their clips and edits do not remake them.
    pub fn cached<R, T>(&self, recipe: R, make: impl FnOnce() -> T) -> Arc<T>
    where
        R: PartialEq + Send + Sync + 'static,
        T: Send + Sync + 'static,
    {
        let made = || self.made.lock().unwrap_or_else(PoisonError::into_inner);
        let known =
            made().iter().find(|(known, _)| known.downcast_ref() == Some(&recipe)).map(|(_, made)| made.clone());
        known.and_then(|known| known.downcast().ok()).unwrap_or_else(|| {
            let result = Arc::new(make());
            let mut made = made();
            if made.len() == MOST_KEPT {
                made.remove(0);
            }
            made.push((Box::new(recipe), result.clone()));
            result
        })
    }
}

/// The puppets that some compiled role still uses.
#[derive(Default)]
pub(super) struct Wardrobe(Mutex<Vec<Weak<Puppet>>>);

impl Wardrobe {
    pub fn puppet(&self, model: &Arc<Model>, nodes: Vec<usize>, overrides: Overrides) -> Arc<Puppet> {
        let mut puppets = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        puppets.retain(|puppet| puppet.strong_count() > 0);
        let fits = |puppet: &Arc<Puppet>| {
            Arc::ptr_eq(&puppet.model, model) && puppet.nodes == nodes && puppet.overrides == overrides
        };
        puppets.iter().filter_map(Weak::upgrade).find(fits).unwrap_or_else(|| {
            let puppet = Arc::new(Puppet::new(model.clone(), nodes, overrides));
            puppets.push(Arc::downgrade(&puppet));
            puppet
        })
    }

    /// A puppet with every node of its model, and the joints that a `bones` table names.
    pub fn whole(&self, model: &Arc<Model>, bones: &Reader) -> Arc<Puppet> {
        self.puppet(model, (0..model.nodes.len()).collect(), Overrides::read(bones, model))
    }
}

/// Each joint's matrix in the model's space.
pub(super) fn model_space(rig: &Rig, pose: &[Transform]) -> Vec<Affine3A> {
    let mut matrices: Vec<Affine3A> = Vec::with_capacity(pose.len());
    for (joint, parent) in pose.iter().zip(rig.parents()) {
        matrices.push(parent.map_or(joint.to_affine(), |parent| matrices[parent] * joint.to_affine()));
    }
    matrices
}

/// A list's items, or else the value itself.
pub(super) fn one_or_many<'a>(reader: &Reader<'a>) -> Vec<Reader<'a>> {
    match reader.value() {
        Some(value) if value.as_list().is_none() => vec![reader.clone()],
        _ => reader.items().collect(),
    }
}

/// Whether `name` fits a pattern in which `*` matches any text.
pub(crate) fn matches(pattern: &str, name: &str) -> bool {
    let Some((head, rest)) = pattern.split_once('*') else { return pattern == name };
    let (middle, tail) = rest.rsplit_once('*').unwrap_or(("", rest));
    let inside = name.strip_prefix(head).and_then(|name| name.strip_suffix(tail));
    inside.and_then(|inside| middle.split('*').try_fold(inside, |rest, part| Some(rest.split_once(part)?.1))).is_some()
}
