//! The sets as ground to stand on and walls to keep out of.

use std::sync::OnceLock;

use backlot_assets::{Hit, Pose, RayScene};
use backlot_timeline::{RoleFrame, Time};
use glam::Vec3;

use crate::tracks::acting::Member;

/// The least upward part of a floor's normal: slopes of up to 53° are walked on.
const FLOOR: f32 = 0.6;

/// The sets as they are at time zero. Their triangles are gathered when the first ray is cast.
pub struct Terrain {
    sets: Vec<Member>,
    scene: OnceLock<RayScene>,
}

impl Terrain {
    pub fn new(sets: Vec<Member>) -> Self {
        Self { sets, scene: OnceLock::new() }
    }

    fn scene(&self) -> &RayScene {
        self.scene.get_or_init(|| RayScene::new(self.sets.iter().flat_map(triangles).collect::<Vec<_>>()))
    }

    /// The first floor below a point that is `rise` above `near`, down to `drop` below it.
    pub fn ground(&self, near: Vec3, rise: f32, drop: f32) -> Option<Hit> {
        let hit = self.scene().closest(near + Vec3::Y * rise, Vec3::NEG_Y, rise + drop);
        hit.filter(|hit| hit.normal.y >= FLOOR)
    }

    /// What is in the way and too steep to walk on.
    pub fn wall(&self, from: Vec3, direction: Vec3, reach: f32) -> Option<Hit> {
        self.scene().closest(from, direction, reach).filter(|hit| hit.normal.y < FLOOR)
    }
}

fn triangles(Member { role, puppet }: &Member) -> Vec<[Vec3; 3]> {
    let (model, mut frame) = (&puppet.model, RoleFrame::default());
    role.part().rehearse(Time::ZERO.into(), &mut frame);
    let (mut pose, mut shown): (Pose, _) = (model.rest_pose(), vec![frame.visible; model.nodes.len()]);
    for ((&node, joint), hidden) in puppet.nodes.iter().zip(&frame.pose).zip(&frame.hidden) {
        let backlot_timeline::Transform { translation, rotation, scale } = *joint;
        pose.transforms[node] = backlot_assets::Transform { translation, rotation, scale };
        shown[node] &= !hidden;
    }
    for (index, node) in model.nodes.iter().enumerate() {
        shown[index] &= node.parent.is_none_or(|parent| shown[parent]);
    }
    let place = |triangle: [Vec3; 3]| triangle.map(|corner| frame.transform.transform_point(corner));
    model.triangles(&pose, |node| shown[node]).into_iter().map(place).collect()
}
