//! Ray queries.

use backlot_assets::RayScene;
use glam::Vec3;

use crate::samples::assert_near;

/// Ten by ten metres of the plane y = height + x / 2, facing up, in squares of a metre.
fn ramp(height: f32) -> impl Iterator<Item = [Vec3; 3]> {
    let at = move |x: u8, z: u8| Vec3::new(x.into(), height + f32::from(x) / 2.0, z.into());
    let square = move |(x, z)| [[at(x, z), at(x, z + 1), at(x + 1, z + 1)], [at(x, z), at(x + 1, z + 1), at(x + 1, z)]];
    (0..100).map(|cell| (cell % 10, cell / 10)).flat_map(square)
}

#[test]
fn the_nearer_surface_is_hit_even_exactly_on_edges_and_corners() {
    let scene = RayScene::new(ramp(-3.0).chain(ramp(0.0)));
    for (x, z) in (0..41 * 41).map(|step| ((step % 41) as f32 / 4.0, (step / 41) as f32 / 4.0)) {
        let hit = scene.closest(Vec3::new(x, 8.0, z), Vec3::NEG_Y * 7.0, f32::INFINITY).unwrap();
        assert_near(hit.point, [x, x / 2.0, z]);
        assert_near(hit.normal * 5f32.sqrt(), [-1.0, 2.0, 0.0]);
        assert!(hit.front && hit.triangle >= 200 && (hit.distance - 8.0 + x / 2.0).abs() < 1e-5);
    }
}

#[test]
fn a_back_face_is_hit_with_its_normal_turned() {
    let hit = RayScene::new(ramp(0.0)).closest(Vec3::new(2.0, 0.0, 2.5), Vec3::Y, 5.0).unwrap();
    assert!(!hit.front && hit.normal.y < 0.0);
}

#[test]
fn nothing_is_hit_beyond_the_reach_behind_or_in_an_empty_scene() {
    let (scene, above) = (RayScene::new(ramp(0.0)), Vec3::new(2.0, 3.0, 2.5));
    assert!(scene.blocked(above, Vec3::NEG_Y, 2.01) && !scene.blocked(above, Vec3::NEG_Y, 1.99));
    assert!(!scene.blocked(above, Vec3::Y, 99.0) && !scene.blocked(above, Vec3::ZERO, 99.0));
    assert_eq!(scene.closest(above, Vec3::NEG_Y, 1.99), None);
    assert_eq!(RayScene::new([[Vec3::NAN; 3], [Vec3::ONE; 3]]).closest(above, Vec3::NEG_Y, 99.0), None);
    assert!(RayScene::new(ramp(0.0).take(1)).blocked(Vec3::new(0.1, 3.0, 0.5), Vec3::NEG_Y, 99.0));
}
