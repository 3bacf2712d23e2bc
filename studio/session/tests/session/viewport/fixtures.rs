//! Clouds, emitters and decals in the viewport.

use super::*;

#[test]
fn a_cloud_an_emitter_and_a_decal_are_picked_by_their_badges_and_moved() {
    for (table, keys) in [("clouds", "shape = 'box'"), ("particles", ""), ("decals", "")] {
        let mut yard = Yard::new(&[STILL, &format!("[{table}.it]\nposition = [0, 2, 0]\n{keys}\n")]);
        let centre = vec3(0.0, 2.0, 0.0);
        yard.click(centre);
        assert_eq!(yard.selected(), [format!("{table}.it")]);
        yard.pull(centre, Vec3::X, 1.5);
        assert_eq!(yard.vector(&format!("{table}.it.position")), vec3(1.5, 2.0, 0.0));
    }
}
