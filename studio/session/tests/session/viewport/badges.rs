//! What has a place and no model: clouds, emitters, decals, triggers, mirrors, water and portals.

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
