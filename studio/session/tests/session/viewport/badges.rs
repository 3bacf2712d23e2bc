//! What has a place and no model: lights, clouds, emitters, decals, triggers, mirrors, water and portals.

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

#[test]
fn a_new_light_is_in_the_picture_however_close_or_long_the_view() {
    let middle = vec3(0.0, 1.5, 0.0);
    for (layout, metres, focal_length) in [("1", 20.0, 28.0), ("1", 1.2, 28.0), ("1", 8.0, 135.0), ("2", 20.0, 28.0)] {
        for id in ["add.point", "add.spot", "add.sun"] {
            let mut yard = Yard::new(&[BOX, STILL]);
            yard.session.set_free_camera(FreeCamera { focal_length, ..looking(middle + Vec3::Z * metres, middle) });
            yard.key(layout);
            yard.session.run(id);
            let light = &yard.session.frame().lights[0];
            assert!(yard.pane().screen.contains(yard.pixel(light.position)), "{id} from {metres} m in view {layout}");
            assert!(id != "add.sun" || (light.rotation * Vec3::NEG_Z).y < -0.8, "the sun stays high");
        }
    }
}

#[test]
fn with_the_shot_alone_new_things_go_before_its_camera_wherever_the_free_view_looks() {
    let mut yard = Yard::new(&["[cameras.down]\nposition = [-2, 3, 4]\nrotation = [-45, 0, 0]\n"]);
    yard.session.set_free_camera(looking(vec3(0.0, 3.0, 6.0), vec3(0.0, 1.0, 9.0)));
    yard.key("2");
    yard.session.run("add.decal");
    assert_near(yard.vector("decals.decal.position"), vec3(-2.0, 1.0, 2.0), 0.01);
}
