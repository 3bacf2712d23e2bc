//! Mirrors, water and portals.

use super::*;

#[test]
fn water_is_picked_by_its_badge_and_moved() {
    let mut yard = Yard::new(&[STILL, "[water.pond]\nposition = [0, 2, 0]\n"]);
    let centre = vec3(0.0, 2.0, 0.0);
    yard.click(centre);
    assert_eq!(yard.selected(), ["water.pond"]);
    yard.pull(centre, Vec3::X, 1.5);
    assert_eq!(yard.session.frame().vistas[0].place.position, vec3(1.5, 2.0, 0.0));
}

#[test]
fn a_mirror_and_a_pair_of_portals_are_added_facing_the_view() {
    let mut yard = Yard::new(&[STILL]);
    assert!(yard.session.run("add.mirror") && yard.session.run("add.portals"));
    yard.assert_sound();
    let (vistas, view) = (&yard.session.frame().vistas, yard.session.free_camera());
    assert_eq!(vistas.len(), 3);
    assert!(vistas.iter().all(|vista| (vista.place.rotation * Vec3::Z).dot(view.forward()) < 0.0));
}
