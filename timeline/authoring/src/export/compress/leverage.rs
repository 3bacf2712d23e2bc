//! How much each lane's rounding shows, once the lanes below it have made up for what they can.
//!
//! The sum of squared displacements is a quadratic form in the lanes' errors. On a tree it factors in one pass from
//! the leaves up, as in Featherstone's articulated-body algorithm, with unit masses at the joints. Rounding then goes
//! from the root down, each lane aiming off by what cancels the error that it inherits. So a hip need be no more
//! precise than its own thigh requires, however far away the toes are.

use std::ops::AddAssign;

use backlot_timeline::Rig;
use glam::{DMat3, DVec3};

use super::gauge::{SHELL, Skeleton};

/// The share of a correction's own squared effect that counts against it. Between keys and in crossfades the pose
/// differs from the one that a correction was made for, so large ones do not hold.
const CAUTION: f64 = 0.01;

/// A small rigid motion in the world: the point `x` moves by `spin × x + shift`.
#[derive(Clone, Copy, Default)]
pub(super) struct Twist {
    pub spin: DVec3,
    pub shift: DVec3,
}

impl Twist {
    pub fn dot(self, other: Self) -> f64 {
        self.spin.dot(other.spin) + self.shift.dot(other.shift)
    }

    pub fn plus(self, other: Self, amount: f64) -> Self {
        Self { spin: self.spin + other.spin * amount, shift: self.shift + other.shift * amount }
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Lever {
    /// What one unit of the lane does.
    pub motion: Twist,
    /// It barely moves, so it is left at its true value rather than made to jitter for others.
    pub stiff: bool,
    /// The squared displacement that one unit of its error leaves.
    pub cost: f64,
    /// Its correction is this, dotted with the error that it inherits.
    pub response: Twist,
}

#[derive(Clone, Copy)]
struct Inertia {
    spin: DMat3,
    mixed: DMat3,
    shift: DMat3,
}

pub(super) fn outer(a: DVec3, b: DVec3) -> DMat3 {
    DMat3::from_cols(a * b.x, a * b.y, a * b.z)
}

impl Inertia {
    fn of_joint(at: DVec3, weight: f64) -> Self {
        Self {
            spin: (DMat3::IDENTITY * (at.length_squared() + SHELL * SHELL) - outer(at, at)) * weight,
            mixed: DMat3::from_cols(at.cross(DVec3::X), at.cross(DVec3::Y), at.cross(DVec3::Z)) * weight,
            shift: DMat3::IDENTITY * weight,
        }
    }

    fn times(&self, Twist { spin, shift }: Twist) -> Twist {
        Twist { spin: self.spin * spin + self.mixed * shift, shift: self.mixed.transpose() * spin + self.shift * shift }
    }
}

impl AddAssign for Inertia {
    fn add_assign(&mut self, other: Self) {
        *self = Self { spin: self.spin + other.spin, mixed: self.mixed + other.mixed, shift: self.shift + other.shift };
    }
}

/// Fills in each lever's cost and response. `lanes` has each joint's lanes in the order that they are rounded, and
/// `weights` how much each joint's displacement counts.
pub(super) fn weigh(rig: &Rig, world: &Skeleton, weights: &[f64], lanes: &[Vec<usize>], levers: &mut [Lever]) {
    let own = world.0.iter().zip(weights).map(|(joint, &weight)| Inertia::of_joint(joint.translation, weight));
    let mut bodies: Vec<[Inertia; 2]> = own.map(|inertia| [inertia; 2]).collect();
    for joint in (0..rig.len()).rev() {
        let [rigid, mut yielding] = bodies[joint];
        for &lane in lanes[joint].iter().rev() {
            let lever = &mut levers[lane];
            let push = yielding.times(lever.motion);
            lever.cost = (push.dot(lever.motion) + CAUTION * rigid.times(lever.motion).dot(lever.motion)).max(1e-30);
            lever.response = Twist::default().plus(push, if lever.stiff { 0.0 } else { -1.0 / lever.cost });
            let Twist { spin, shift } = lever.response;
            yielding += Inertia {
                spin: outer(push.spin, spin),
                mixed: outer(push.spin, shift),
                shift: outer(push.shift, shift),
            };
        }
        if let Some(parent) = rig.parents()[joint] {
            bodies[parent][0] += rigid;
            bodies[parent][1] += yielding;
        }
    }
}
