//! Puts any humanoid in the same T-pose, upright and facing +Z, so that two rigs' turns can be compared.

use backlot_timeline::Rig;
use glam::{Affine3A, Mat3, Quat, Vec3, Vec4};

use super::{Donor, rotation};
use crate::tracks::acting::humanoid::{Humanoid, between};
use crate::tracks::acting::puppet::{Puppet, model_space};

/// A turn this near to lining up with the axes is taken to be meant so.
const SNAP_DEGREES: f32 = 30.0;
/// How many poses of a clip are looked at.
const SURVEYED: usize = 200;

pub(super) struct Stance {
    /// From the model's space to one that is Y up.
    pub upright: Quat,
    /// Each joint's orientation in the T-pose.
    pub turns: Vec<Quat>,
    /// False where the rest pose is no pose at all, as in captures that lay every bone along one axis.
    pub stands_at_rest: bool,
}

/// Joints in a space of their own, to be turned with all that they carry.
struct Figure<'a> {
    rig: &'a Rig,
    places: Vec<Vec3>,
    turns: Vec<Quat>,
}

impl Stance {
    pub fn at_rest(puppet: &Puppet, body: &Humanoid) -> Self {
        let mut figure = Figure::new(&puppet.rig, &puppet.rest);
        let [left, right] = body.sides.each_ref().map(|side| side.leg);
        let up = figure.places[body.head] - figure.places[left[2]].midpoint(figure.places[right[2]]);
        let upright = snapped(frame(figure.bone(right[0], left[0]), up).conjugate());
        figure.turn(None, upright);
        for side in &body.sides {
            // The sole is level when the leg as a whole hangs straight down, however the knee is bent.
            let hanging = arc(figure.bone(side.leg[0], side.leg[2]), Vec3::NEG_Y);
            let foot = hanging * figure.turns[side.leg[2]];
            figure.straighten(side.leg, Vec3::NEG_Y);
            figure.orient(side.leg[2], foot);
        }
        figure.spread_arms(body);
        Self { upright, turns: figure.turns, stands_at_rest: true }
    }

    pub fn of_donor(donor: &Donor, body: &Humanoid) -> Self {
        let (puppet, [left, right]) = (&donor.puppet, &body.sides);
        let bone = |from, to| (puppet.rest_position(to) - puppet.rest_position(from)).normalize_or_zero();
        let stands =
            body.sides.iter().all(|side| bone(side.leg[0], side.leg[2]).dot(bone(body.hips, body.head)) < -0.7)
                && bone(right.arm[0], left.arm[0]).dot(bone(right.leg[0], left.leg[0])) > 0.7;
        if stands { Self::at_rest(puppet, body) } else { Self::from_motion(donor, body) }
    }

    /// Starts from the clip's mean pose, in which elbows and knees show which way they bend.
    fn from_motion(donor: &Donor, body: &Humanoid) -> Self {
        let (rig, [left, right]) = (&*donor.puppet.rig, &body.sides);
        let times = donor.times.iter().step_by(donor.times.len().div_ceil(SURVEYED));
        let poses: Vec<_> = times.map(|&seconds| donor.puppet.pose(&donor.clip, seconds)).collect();
        let worlds: Vec<_> = poses.iter().map(|pose| model_space(rig, pose)).collect();
        let spine = |world: &Vec<Affine3A>| Vec3::from(world[body.head].translation - world[body.hips].translation);
        let upright = arc(nearest_axis(worlds.iter().map(spine).sum()), Vec3::Y);
        let mut mean = poses[0].clone();
        for (index, joint) in mean.iter_mut().enumerate() {
            let turns = poses.iter().map(|pose| Vec4::from(pose[index].rotation));
            let sum: Vec4 = turns.map(|turn| turn * turn.dot(joint.rotation.into()).signum()).sum();
            joint.rotation = Quat::from_vec4(sum.normalize_or(Vec4::W));
        }

        let mut figure = Figure::new(rig, &model_space(rig, &mean));
        let up = figure.places[body.chest] - figure.places[left.leg[0]].midpoint(figure.places[right.leg[0]]);
        figure.turn(None, frame(figure.bone(right.leg[0], left.leg[0]), up).conjugate());
        let trunk = [body.hips].into_iter().chain(between(rig, body.hips, body.head)).chain([body.head]);
        for joint in trunk.chain(body.sides.iter().filter_map(|side| side.shoulder)) {
            figure.orient(joint, snapped(figure.turns[joint]));
        }
        for (side, outward) in body.sides.iter().zip([Vec3::X, Vec3::NEG_X]) {
            figure.unfold(side.arm, outward, Vec3::Z);
            figure.orient(side.arm[2], snapped(figure.turns[side.arm[2]]));
            figure.unfold(side.leg, Vec3::NEG_Y, Vec3::NEG_Z);
            // The foot is flat in the poses where the ankle is lowest.
            let (foot, mut low) = (side.leg[2], worlds.iter().collect::<Vec<_>>());
            let height = |world: &Vec<Affine3A>| (upright * Vec3::from(world[foot].translation)).y;
            low.sort_by(|a, b| height(a).total_cmp(&height(b)));
            low.truncate(low.len().div_ceil(3));
            let sky: Vec3 = low.iter().map(|world| (upright * rotation(&world[foot])).conjugate() * Vec3::Y).sum();
            figure.turn(Some(foot), arc(figure.turns[foot] * sky, Vec3::Y));
        }
        figure.spread_arms(body);
        Self { upright, turns: figure.turns, stands_at_rest: false }
    }
}

impl<'a> Figure<'a> {
    fn new(rig: &'a Rig, world: &[Affine3A]) -> Self {
        let places = world.iter().map(|joint| joint.translation.into()).collect();
        Self { rig, places, turns: world.iter().map(rotation).collect() }
    }

    fn bone(&self, from: usize, to: usize) -> Vec3 {
        self.places[to] - self.places[from]
    }

    /// Turns one joint about its own place, or the whole figure about the origin.
    fn turn(&mut self, joint: Option<usize>, turn: Quat) {
        let pivot = joint.map_or(Vec3::ZERO, |joint| self.places[joint]);
        for moved in 0..self.rig.len() {
            if joint.is_none_or(|joint| self.rig.ancestry(moved).any(|above| above == joint)) {
                self.places[moved] = pivot + turn * (self.places[moved] - pivot);
                self.turns[moved] = turn * self.turns[moved];
            }
        }
    }

    fn orient(&mut self, joint: usize, orientation: Quat) {
        self.turn(Some(joint), (orientation * self.turns[joint].conjugate()).normalize());
    }

    fn straighten<const N: usize>(&mut self, chain: [usize; N], along: Vec3) {
        for pair in chain.windows(2) {
            self.turn(Some(pair[0]), arc(self.bone(pair[0], pair[1]), along));
        }
    }

    /// Straightens a limb that is first twisted to bend towards `fold`.
    fn unfold(&mut self, limb: [usize; 3], along: Vec3, fold: Vec3) {
        self.straighten([limb[0], limb[1]], along);
        let bend = self.bone(limb[1], limb[2]).normalize_or_zero().reject_from_normalized(along);
        if bend.length() > 0.05 {
            self.turn(Some(limb[0]), Quat::from_axis_angle(along, bend.cross(fold).dot(along).atan2(bend.dot(fold))));
        }
        self.straighten(limb, along);
    }

    fn spread_arms(&mut self, body: &Humanoid) {
        for (side, outward) in body.sides.iter().zip([Vec3::X, Vec3::NEG_X]) {
            self.straighten(side.arm, outward);
            for pair in side.fingers[1..].iter().flat_map(|finger| finger.windows(2)) {
                self.straighten([pair[0], pair[1]], outward);
            }
        }
    }
}

/// The turn that takes X to `left` and Y as near to `up` as it then can.
fn frame(left: Vec3, up: Vec3) -> Quat {
    let left = left.normalize_or(Vec3::X);
    let forward = left.cross(up).normalize_or(left.any_orthonormal_vector());
    Quat::from_mat3(&Mat3::from_cols(left, forward.cross(left), forward)).normalize()
}

fn nearest_axis(direction: Vec3) -> Vec3 {
    let axis = direction.abs().max_position();
    Vec3::AXES[axis] * direction[axis].signum()
}

fn snapped(turn: Quat) -> Quat {
    let square = frame(nearest_axis(turn * Vec3::X), nearest_axis(turn * Vec3::Y));
    if square.angle_between(turn) < SNAP_DEGREES.to_radians() { square } else { turn }
}

fn arc(from: Vec3, to: Vec3) -> Quat {
    from.try_normalize().map_or(Quat::IDENTITY, |from| Quat::from_rotation_arc(from, to))
}
