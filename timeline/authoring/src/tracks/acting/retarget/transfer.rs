//! Gives one humanoid another's motion: each bone's turn from the T-pose, and hips and feet scaled by leg length.

use backlot_timeline::acting::Clip;
use backlot_timeline::{Rig, Transform};
use glam::{Affine3A, Quat, Vec3};

use super::girth::arm_spread;
use super::stance::Stance;
use super::{Donor, bake, is_capture, rotation};
use crate::tracks::acting::humanoid::{Humanoid, between, limb};
use crate::tracks::acting::puppet::{Puppet, model_space};

/// A capture's heading is the mean over this many seconds, since its first frame is often a calibration pose.
const OPENING: f32 = 0.5;

/// A joint turns as a mix of two of the donor's.
#[derive(Clone, Copy)]
struct Link {
    donors: [usize; 2],
    share: f32,
}

/// A humanoid's hip joints and ankles, in an upright space.
struct Legs {
    hips: [Vec3; 2],
    ankles: [Vec3; 2],
}

impl Legs {
    fn of(body: &Humanoid, world: &[Affine3A], upright: Quat) -> Self {
        let place =
            |bone: usize| body.sides.each_ref().map(|side| upright * Vec3::from(world[side.leg[bone]].translation));
        Self { hips: place(0), ankles: place(2) }
    }

    fn pelvis(&self) -> Vec3 {
        self.hips[0].midpoint(self.hips[1])
    }

    fn lowest(&self) -> f32 {
        self.ankles[0].y.min(self.ankles[1].y)
    }

    /// On the level of the ankles, under the pelvis.
    fn base(&self) -> Vec3 {
        self.pelvis().with_y(self.lowest())
    }
}

pub(super) fn transfer(donor: &Donor, theirs: &Humanoid, puppet: &Puppet, ours: &Humanoid, from: f32) -> Clip {
    let (source, target) = (Stance::of_donor(donor, theirs), Stance::at_rest(puppet, ours));
    let (rig, links) = (&*puppet.rig, links(&donor.puppet.rig, theirs, &puppet.rig, ours));
    let ratio = ours.leg_length(puppet) / theirs.leg_length(&donor.puppet);
    let (view, origin) = staging(donor, theirs, &source, from);
    let (home, to_model) = (Legs::of(ours, &puppet.rest, target.upright).base(), target.upright.conjugate());
    let legs = ours.sides.each_ref().map(|side| limb(puppet, side.leg, true));
    let limbs = theirs
        .sides
        .iter()
        .zip([Vec3::X, Vec3::NEG_X])
        .flat_map(|(side, out)| [(&side.arm, out), (&side.leg, Vec3::NEG_Y)]);
    let bones: Vec<_> = limbs.flat_map(|(limb, along)| limb.windows(2).map(move |bone| (bone, along))).collect();
    let spread = arm_spread(puppet, ours, target.upright);

    let pose = |seconds: f32| {
        let (world, mut pose) = (donor.world(seconds), rig.rest().to_vec());
        let turned = |joint: usize| {
            let turn = view * rotation(&world[joint]) * source.turns[joint].conjugate();
            // A limb may bend at joints of its own part-way along a bone.
            let Some(&(bone, along)) = bones.iter().find(|(bone, _)| bone[0] == joint) else { return turn };
            let actual = view * Vec3::from(world[bone[1]].translation - world[joint].translation);
            actual
                .try_normalize()
                .map_or(turn, |actual| Quat::from_rotation_arc((turn * along).normalize(), actual) * turn)
        };
        let mut turns: Vec<Quat> = Vec::new();
        for (joint, parent) in rig.parents().iter().enumerate() {
            let parent = parent.map_or(Quat::IDENTITY, |parent| turns[parent]);
            if let Some(Link { donors, share }) = links[joint] {
                let turn = turned(donors[0]).slerp(turned(donors[1]), share);
                pose[joint].rotation = (parent.conjugate() * to_model * turn * target.turns[joint]).normalize();
            }
            turns.push(parent * pose[joint].rotation);
        }

        for (side, outward) in ours.sides.iter().zip([1.0, -1.0]).filter(|_| spread > 0.0) {
            let [shoulder, elbow, _] = side.arm.map(|joint| Vec3::from(rig.model_matrix(&pose, joint).translation));
            let chest = turns[ours.chest] * target.turns[ours.chest].conjugate();
            let hanging = (elbow - shoulder).normalize_or_zero().dot(chest * Vec3::NEG_Y).max(0.0);
            let lift = Quat::from_axis_angle(chest * Vec3::Z, outward * spread * hanging);
            let (upper, turn) = (side.arm[0], turns[side.arm[0]]);
            pose[upper].rotation = (pose[upper].rotation * turn.conjugate() * lift * turn).normalize();
        }

        let (posed, moved) = (model_space(rig, &pose), Legs::of(theirs, &world, view));
        let (stood, scaled) = (Legs::of(ours, &posed, target.upright), |point: Vec3| home + (point - origin) * ratio);
        let goals = [0, 1].map(|index| {
            let wider = stood.hips[index] - stood.pelvis() - (moved.hips[index] - moved.pelvis()) * ratio;
            scaled(moved.ankles[index]) + wider.with_y(0.0)
        });
        // A longer foot would dig its toes in. What both feet rise by, the body does.
        let rises = [0, 1].map(|index| {
            let (foot, Some(toes)) = (ours.sides[index].leg[2], ours.sides[index].toes) else { return 0.0 };
            let dip = Vec3::from(posed[toes].translation - posed[foot].translation);
            ((target.upright * (puppet.rest_position(toes) - dip)).y - goals[index].y).max(0.0)
        });
        let shift = to_model * (scaled(moved.pelvis()) + Vec3::Y * rises[0].min(rises[1]) - stood.pelvis());
        let shift = above(rig, &pose, ours.hips).inverse().transform_vector3(shift);
        pose[ours.hips].translation += shift;
        for (index, (side, leg)) in ours.sides.iter().zip(legs).enumerate() {
            let (Some(leg), foot, goal) = (leg, side.leg[2], goals[index] + Vec3::Y * rises[index]) else { continue };
            leg.reach(rig, &mut pose, to_model * goal);
            pose[foot].rotation = (rotation(&above(rig, &pose, foot)).conjugate() * turns[foot]).normalize();
            if let Some(loose) = side.loose_foot {
                let carried = rig.model_matrix(&pose, foot) * puppet.rest[foot].inverse() * puppet.rest[loose];
                let local = Transform::from_affine(&(above(rig, &pose, loose).inverse() * carried));
                pose[loose] = Transform { scale: pose[loose].scale, ..local };
            }
        }
        pose
    };
    let loose = ours.sides.iter().filter_map(|side| side.loose_foot);
    let joints: Vec<usize> = (0..rig.len()).filter(|&joint| links[joint].is_some()).chain(loose).collect();
    bake(&donor.clip.name, puppet, &donor.times, &joints, pose)
}

fn above(rig: &Rig, pose: &[Transform], joint: usize) -> Affine3A {
    rig.parents()[joint].map_or(Affine3A::IDENTITY, |parent| rig.model_matrix(pose, parent))
}

/// The turn from the donor's space to the actor's, and the point there that stands on the actor's mark.
///
/// A clip that was made around its rig's origin stays there. A capture may start anywhere on its stage, facing any way.
fn staging(donor: &Donor, body: &Humanoid, stance: &Stance, from: f32) -> (Quat, Vec3) {
    let legs_at = |seconds: f32, view| Legs::of(body, &donor.world(seconds), view);
    let rest = Legs::of(body, &donor.puppet.rest, stance.upright).base();
    let strayed = (legs_at(from, stance.upright).pelvis() - rest).with_y(0.0).length();
    let stands_on_ground = rest.y > -0.1 * body.leg_length(&donor.puppet);
    if stance.stands_at_rest
        && stands_on_ground
        && !is_capture(&donor.puppet.model)
        && strayed < body.leg_length(&donor.puppet)
    {
        return (stance.upright, rest);
    }
    let opening = (0..=10).map(|step| legs_at(from + OPENING * step as f32 / 10.0, stance.upright));
    let left: Vec3 = opening.map(|legs| legs.hips[0] - legs.hips[1]).sum();
    let view = Quat::from_rotation_y(left.z.atan2(left.x)) * stance.upright;
    let times = donor.times.iter().step_by(donor.times.len().div_ceil(400));
    let mut heights: Vec<f32> = times.map(|&seconds| legs_at(seconds, view).lowest()).collect();
    heights.sort_by(f32::total_cmp);
    (view, legs_at(from, view).pelvis().with_y(heights[heights.len() / 5]))
}

/// For each of our joints, what it follows.
fn links(their_rig: &Rig, theirs: &Humanoid, our_rig: &Rig, ours: &Humanoid) -> Vec<Option<Link>> {
    let mut links = vec![None; our_rig.len()];
    let mut chain = |from: &[usize], to: &[usize]| {
        for (index, &joint) in to.iter().enumerate().filter(|_| !from.is_empty()) {
            let along = (index * (from.len() - 1)) as f32 / (to.len() - 1).max(1) as f32;
            let donors = [from[along as usize], from[along.ceil() as usize]];
            links[joint] = Some(Link { donors, share: along.fract() });
        }
    };
    let through = |rig, top, bottom| [vec![top], between(rig, top, bottom), vec![bottom]].concat();
    chain(&through(their_rig, theirs.chest, theirs.head), &through(our_rig, ours.chest, ours.head));
    chain(&through(their_rig, theirs.hips, theirs.chest), &through(our_rig, ours.hips, ours.chest));
    for (from, to) in theirs.sides.iter().zip(&ours.sides) {
        chain(&from.arm, &to.arm);
        chain(&from.leg, &to.leg);
        for (from, to) in [(from.shoulder, to.shoulder), (from.toes, to.toes), (from.eye, to.eye)] {
            chain(from.as_slice(), to.as_slice());
        }
        from.fingers.iter().zip(&to.fingers).for_each(|(from, to)| chain(from, to));
    }
    links
}
