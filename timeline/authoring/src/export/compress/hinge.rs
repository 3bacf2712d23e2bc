//! Finds the axes of joints that turn about only one or two, as knees and elbows do, so that the others cost nothing.

use backlot_timeline::acting::packed::{BASIS_UNIT, vector_from_turn};
use glam::{DMat3, DQuat, DVec3};

use super::leverage::outer;

/// With fewer turns than this, a basis costs more than it saves.
const FEWEST_TURNS: usize = 16;
/// An axis is unused when its mean squared turn is below this share of the busiest axis's.
const UNUSED: f64 = 1e-5;

/// The stored basis for a joint's turns from key to key: zero, unless its own axes hide that one is unused.
pub(super) fn basis(turns: &[DVec3]) -> [i32; 3] {
    let spread = turns.iter().fold(DMat3::ZERO, |sum, &turn| sum + outer(turn, turn));
    let Some(first) = busiest(spread).filter(|_| turns.len() >= FEWEST_TURNS) else { return [0; 3] };
    let across = DMat3::IDENTITY - outer(first, first);
    let second = busiest(across * spread * across).and_then(|axis| (across * axis).try_normalize());
    let second = second.unwrap_or_else(|| first.any_orthonormal_vector());
    let axes = [first, second, first.cross(second)];
    let use_of = |axis: DVec3| axis.dot(spread * axis);
    let unused = |axes: [DVec3; 3]| axes.iter().filter(|&&axis| use_of(axis) < UNUSED * use_of(first)).count();
    if unused(axes) <= unused(DVec3::AXES) {
        return [0; 3];
    }
    let turn = DQuat::from_mat3(&DMat3::from_cols(axes[0], axes[1], axes[2])).normalize();
    (vector_from_turn(turn) / BASIS_UNIT).round().as_ivec3().into()
}

/// The leading eigenvector, by repeated squaring.
fn busiest(mut spread: DMat3) -> Option<DVec3> {
    for _ in 0..12 {
        spread *= 1.0 / (spread.x_axis.x + spread.y_axis.y + spread.z_axis.z);
        spread *= spread;
    }
    let columns = [spread.x_axis, spread.y_axis, spread.z_axis];
    columns.into_iter().max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))?.try_normalize()
}
