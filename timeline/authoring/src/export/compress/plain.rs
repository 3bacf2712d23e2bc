//! Rounds constants, scales, morph weights and cubic channels, each lane on its own.
//!
//! Steps are powers of two, so a scale or a weight of 0 or 1 stays exact.

use backlot_timeline::acting::packed::{Lane, PackedBlock, Runner, distance, step_size, vector_from_turn};
use backlot_timeline::acting::{Block, Interpolation, Part, Property};
use glam::{DAffine3, DQuat, DVec3, DVec4, Vec4};

use super::gauge::{SHELL, Skeleton};

/// How many metres one unit of each channel moves things, in the rest pose.
pub(super) struct Reach {
    /// For each joint: to its furthest descendant, its parent's scale, and its own.
    joints: Vec<[f64; 3]>,
    size: f64,
}

impl Reach {
    pub fn new(part: &Part, scale: f64) -> Self {
        let (rig, mut rest) = (&part.rig, Skeleton::default());
        rest.place(DAffine3::from_scale(DVec3::splat(scale)), rig, rig.rest());
        let size_of = |joint: usize| (0..3).map(|axis| rest.0[joint].matrix3.col(axis).length()).fold(0.0, f64::max);
        let own = |joint: usize| f64::from(rig.rest()[joint].scale.abs().min_element());
        // What is scaled to nothing at rest is there to be scaled up.
        let or_full = |size: f64, full: f64| if size > 1e-6 * full { size } else { full };
        let above = |joint: usize| or_full(rig.parents()[joint].map_or(scale, size_of), scale);
        let mut joints: Vec<_> = (0..rig.len()).map(|joint| [SHELL, above(joint), or_full(own(joint), 1.0)]).collect();
        for (joint, parent) in rig.parents().iter().enumerate().rev() {
            if let Some(parent) = *parent {
                let bone = rest.0[joint].translation.distance(rest.0[parent].translation);
                joints[parent][0] = joints[parent][0].max(joints[joint][0] + bone);
            }
        }
        Self { joints, size: f64::from(part.bounds[0].distance(part.bounds[1])) * scale }
    }

    pub fn of(&self, property: Property, target: usize) -> f64 {
        match property {
            Property::Rotation => 2.0 * self.joints[target][0],
            Property::Translation => self.joints[target][1],
            // No joint says how large the mesh is that a leaf scales, or that a morph moves.
            Property::Scale => self.joints[target][0].max(self.size / 2.0) / self.joints[target][2],
            Property::MorphWeight => self.size.max(SHELL),
        }
    }
}

/// The distances along a runner's lanes that take it to `value`.
pub(super) fn way_to(runner: &Runner, value: Vec4) -> DVec4 {
    match runner {
        Runner::Turn { value: from, basis } => {
            let turn = from.conjugate() * DQuat::from_vec4(value.as_dvec4()).normalize();
            (basis.transpose() * vector_from_turn(turn)).extend(0.0)
        }
        Runner::Plain { value: from, .. } => value.as_dvec4() - *from,
    }
}

/// No lane's step moves anything by more than `step` metres.
pub(super) fn round(block: &Block, part: &Part, reach: &Reach, step: f64) -> Option<PackedBlock> {
    let (keys, cubic) = (block.times.len(), block.interpolation == Interpolation::Cubic);
    let bases = vec![[0; 3]; block.targets[0].len()];
    let mut runners = Runner::for_block(block.interpolation, &block.targets, &bases, &part.rig)?;
    let longest = block.times.windows(2).map(|pair| f64::from(pair[1] - pair[0])).fold(1e-3, f64::max);
    let (columns, mut lanes): (Vec<_>, _) = (block.columns().collect(), Vec::new());
    let width = runners.len();
    for (index, runner) in runners.iter_mut().enumerate() {
        let (property, target) = columns[index % columns.len()];
        let effect = match runner {
            Runner::Turn { .. } => 2.0,
            // A tangent moves the curve by at most 4/27 of its span.
            _ if cubic && index / columns.len() != 1 => longest / 4.0,
            _ => 1.0,
        };
        let grade = 8 * (step / (effect * reach.of(property, target))).log2().floor().clamp(-40.0, 20.0) as i32;
        let mut own = vec![Lane { grade, ..Lane::default() }; runner.lanes()];
        for key in 0..keys {
            let way = way_to(runner, block.values[key * width + index]) / f64::from(step_size(grade));
            let moves = way.round().as_ivec4().to_array();
            runner.advance(&moves.map(|moved| distance(moved, step_size(grade), 1.0)));
            own.iter_mut().zip(moves).for_each(|(lane, moved)| lane.moves.push(moved));
        }
        lanes.extend(own);
    }
    let Block { interpolation, times, targets, .. } = block.clone();
    Some(PackedBlock { interpolation, times, targets, bases, grades: vec![0; keys], lanes })
}
