//! The volumes that start a cutscene.

use super::*;

#[test]
fn a_trigger_is_picked_by_its_badge_and_moved_in_the_export() {
    let mut yard = Yard::new(&[STILL, "[triggers.door]\nposition = [0, 2, 0]\n"]);
    let centre = vec3(0.0, 2.0, 0.0);
    yard.click(centre);
    assert_eq!(yard.selected(), ["triggers.door"]);
    yard.pull(centre, Vec3::X, 1.5);
    assert_eq!(yard.vector("triggers.door.position"), vec3(1.5, 2.0, 0.0));
    let is_in = |x: f32| yard.session.cutscene().unwrap().trigger_at(vec3(x, 2.0, 0.0)).is_some();
    assert_eq!([0.4, 0.6, 2.4, 2.6].map(is_in), [false, true, true, false]);
}
