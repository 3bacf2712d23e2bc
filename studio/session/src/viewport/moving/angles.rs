//! From a turn to the pitch, yaw and roll that the file holds.

use glam::{EulerRot, Quat, Vec3};

/// Degrees. Of the many triples that give `rotation`, the one nearest to `near`: keys are interpolated as numbers, so
/// any other would swing the long way round.
pub(crate) fn degrees_near(rotation: Quat, near: Vec3) -> Vec3 {
    let (yaw, pitch, roll) = rotation.as_dquat().normalize().to_euler(EulerRot::YXZ);
    let plain = Vec3::new(pitch as f32, yaw as f32, roll as f32).map(f32::to_degrees);
    let over_the_top = Vec3::new(180.0 - plain.x, plain.y + 180.0, plain.z + 180.0);
    let [plain, over_the_top] = [plain, over_the_top].map(|angles| angles + ((near - angles) / 360.0).round() * 360.0);
    if plain.distance_squared(near) <= over_the_top.distance_squared(near) { plain } else { over_the_top }
}
