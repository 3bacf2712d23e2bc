//! Moving, turning and scaling.

use std::f32::consts::TAU;

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::*;

const ORIGIN: Vec3 = vec3(0.0, 1.0, 0.0);

fn with_selected(tables: &[&str], name: &str) -> Yard {
    let mut yard = Yard::new(tables);
    yard.session.select([address(name)]);
    yard.draw();
    yard
}

/// Takes the ring about Y at `origin` round by an angle.
fn turn(yard: &mut Yard, origin: Vec3, degrees: f32) {
    yard.key("E");
    let toward = (yard.eye().position - origin).with_y(0.0).normalize();
    let aside = Quat::from_rotation_y(0.1) * toward;
    let radius = (1..400).map(|step| step as f32 * 0.01).find(|&radius| {
        let at = yard.pixel(origin + aside * radius);
        yard.send(Motion::Move, at);
        yard.draw().cursor == backlot_session::canvas::Cursor::Hand && at.distance(yard.pixel(origin)) > 25.0
    });
    let on_ring =
        |share: f32| origin + Quat::from_rotation_y(degrees.to_radians() * share) * aside * (radius.unwrap() + 0.08);
    yard.press(Button::Left, yard.pixel(on_ring(0.0)));
    (1..=40).for_each(|step| yard.send(Motion::Move, yard.pixel(on_ring(step as f32 / 40.0))));
    yard.send(Motion::Release(Button::Left), yard.pixel(on_ring(1.0)));
}

#[test]
fn an_arrow_moves_along_its_axis_in_one_step_and_one_line() {
    let mut yard = with_selected(&[BOX], "actors.box");
    let before = yard.text();
    yard.pull(ORIGIN, Vec3::X, 1.5);
    assert_eq!(yard.text(), before.replace("[0, 1, 0]", "[1.5, 1, 0]"));
    yard.key("Ctrl+Z");
    assert_eq!(yard.text(), before);
}

#[test]
fn escape_gives_a_drag_up_and_a_drag_goes_on_outside_the_panel() {
    let mut yard = with_selected(&[BOX], "actors.box");
    let (before, from) = (yard.text(), yard.handle(Handle::Axis(0)));
    yard.press(Button::Left, from);
    yard.send(Motion::Move, vec2(SIZE.x + 200.0, from.y + 200.0));
    assert!(yard.session.frame().roles[1].transform.translation.x > 5.0);
    yard.key("Escape");
    yard.send(Motion::Release(Button::Left), from);
    assert_eq!((yard.text(), yard.session.undo_label()), (before, None));
    assert_eq!(yard.session.frame().roles[1].transform.translation, ORIGIN);
}

#[test]
fn snapping_lands_on_the_grid_and_ctrl_turns_it_the_other_way() {
    let mut yard = with_selected(&["[actors.box]\nmodel = \"crate.obj\"\nposition = [0.1, 1.03, 0]\n"], "actors.box");
    yard.key("Shift+X");
    yard.pull(vec3(0.1, 1.03, 0.0), Vec3::X, 0.7);
    assert_eq!(yard.vector("actors.box.position"), vec3(0.75, 1.03, 0.0));
    yard.modifiers.control = true;
    yard.pull(vec3(0.75, 1.03, 0.0), Vec3::X, 0.3);
    assert_near(yard.vector("actors.box.position"), vec3(1.05, 1.03, 0.0), 0.002);
}

#[test]
fn a_keyed_position_gets_a_key_at_the_playhead_and_a_key_can_be_dragged() {
    let keys = "position = [{ at = 0, value = [0, 1, 0], ease = \"linear\" }, { at = 2, value = [-4, 1, 0] }]\n";
    let mut yard = with_selected(&["[actors.box]\nmodel = \"crate.obj\"\n", keys], "actors.box");
    yard.seek(1.0);
    yard.pull(vec3(-2.0, 1.0, 0.0), Vec3::Z, 1.0);
    assert_near(yard.vector("actors.box.position[1].value"), vec3(-2.0, 1.0, 1.0), 0.002);
    yard.click(vec3(-4.0, 1.0, 0.0));
    yard.pull(vec3(-4.0, 1.0, 0.0), Vec3::Y, 2.0);
    assert_near(yard.vector("actors.box.position[2].value"), vec3(-4.0, 3.0, 0.0), 0.002);
    assert_eq!(yard.count("actors.box.position"), 3);
}

#[test]
fn a_piece_follows_the_pointer_inside_a_turned_and_scaled_set() {
    let set =
        "[sets.stack]\nposition = [0, 1, 0]\nrotation = [0, 90, 0]\nscale = 2\npieces = [{ model = \"crate.obj\" }]\n";
    let mut yard = Yard::new(&[set]);
    yard.click(vec3(0.0, 3.0, 0.0));
    assert_eq!(yard.selected(), ["sets.stack.pieces[0]"]);
    yard.pull(ORIGIN, Vec3::X, 1.0);
    assert_near(yard.vector("sets.stack.pieces[0].position"), vec3(0.0, 0.0, 0.5), 0.002);
}

#[test]
fn a_held_prop_moves_in_its_holders_hand() {
    let holder = "[actors.holder]\nmodel = \"crate.obj\"\nposition = [0, 1, 0]\nrotation = [0, 90, 0]\n";
    let prop = "[actors.prop]\nmodel = \"crate.obj\"\nattach = [{ to = \"holder\", position = [0, 1, 0] }]\n";
    let mut yard = with_selected(&[holder, prop], "actors.prop");
    yard.pull(vec3(0.0, 2.0, 0.0), Vec3::X, 1.0);
    assert_near(yard.vector("actors.prop.attach[0].position"), vec3(0.0, 1.0, 1.0), 0.002);
}

#[test]
fn two_turns_of_a_ring_are_720_degrees() {
    let mut yard = with_selected(&[BOX], "actors.box");
    turn(&mut yard, ORIGIN, 720.0);
    assert_near(yard.vector("actors.box.rotation"), vec3(0.0, 720.0, 0.0), 0.05);
}

#[test]
fn turning_what_aims_at_a_point_swings_the_point() {
    let spot = "[lights.spot]\nkind = \"spot\"\nposition = [0, 2, 0]\naim = [0, 1, -3]\n";
    let mut yard = with_selected(&[spot], "lights.spot");
    turn(&mut yard, vec3(0.0, 2.0, 0.0), 90.0);
    assert_near(yard.vector("lights.spot.aim"), vec3(-3.0, 1.0, 0.0), 0.01);
    yard.assert_sound();
}

#[test]
fn scaling_one_axis_leaves_the_others_and_the_middle_keeps_one_number() {
    let mut yard = with_selected(&[BOX], "actors.box");
    yard.key("R");
    let middle = yard.pixel(ORIGIN);
    yard.drag_with(Button::Left, middle, middle + vec2(42.0, -42.0));
    assert!(yard.text().contains("scale = 2\n"), "{}", yard.text());
    let from = yard.handle(Handle::Axis(1));
    yard.drag_with(Button::Left, from, middle + (from - middle) * 1.5);
    assert_near(yard.vector("actors.box.scale"), vec3(2.0, 3.0, 2.0), 0.01);
}

#[test]
fn a_camera_on_any_rig_goes_where_it_is_pulled() {
    let turned = "[actors.box]\nmodel = \"crate.obj\"\nposition = [0, 1, 0]\nrotation = [0, 60, 0]\n[cameras.eye]\n";
    for rig in [
        "follow = { target = \"box\", offset = [0, 1, 3] }\n",
        "orbit = { target = \"box\", radius = 3, angle = 380 }\n",
        "mount = \"box\"\nposition = [0, 2, 2]\n",
        "rail = { points = [[1, 3, 2], [-3, 3, 2]] }\n",
        "position = [1, 1, 4]\ncrane = { length = 2 }\n",
        "position = [9, 9, 9]\ntake = \"b\"\ntakes = { b = { position = [1, 3, 2] } }\n",
    ] {
        let mut yard = with_selected(&[turned, rig], "cameras.eye");
        let before = yard.session.frame().camera.position;
        yard.pull(before, Vec3::Y, 0.5);
        yard.pull(before + Vec3::Y * 0.5, Vec3::X, 1.0);
        let after = yard.session.frame().camera.position;
        assert!(after.distance(before + vec3(1.0, 0.5, 0.0)) < 0.01, "{before} went to {after} with {rig}");
    }
}

#[test]
fn dropping_rests_on_what_is_below_or_climbs_out_of_it() {
    let other = "[actors.other]\nmodel = \"crate.obj\"\nposition = [-4, 1, 0]\n";
    for (from, to) in [([0.0, 6.0], 1.0), ([5.0, 6.0], 1.4), ([5.0, 0.2], 1.4), ([-4.0, 6.0], 2.0), ([20.0, 6.0], 0.0)]
    {
        let dropped = format!("[actors.box]\nmodel = \"crate.obj\"\nposition = [{}, {}, 0]\n", from[0], from[1]);
        let mut yard = with_selected(&[&dropped, other], "actors.box");
        yard.key("D");
        assert_eq!(yard.vector("actors.box.position"), vec3(from[0], to, 0.0));
    }
}

#[test]
fn a_selected_actor_slides_over_the_floor_and_up_a_step() {
    let mut yard = with_selected(&[BOX], "actors.box");
    yard.drag(vec3(-0.4, 2.0, -0.4), vec3(4.6, 2.0, 0.6));
    assert_near(yard.vector("actors.box.position"), vec3(5.0, 1.4, 1.0), 0.01);
}

#[test]
fn a_model_that_is_let_go_stands_on_the_floor_under_the_pointer() {
    let mut yard = Yard::new(&[]);
    let fox = backlot_session::Cargo::Model(yard.session.document().folder().join("fox.glb"));
    assert_eq!(yard.session.offer(&fox, Panel::Viewport, yard.pixel(vec3(4.0, 1.4, -2.0))), Ok(true));
    assert_near(yard.vector("actors.fox.position"), vec3(4.0, 1.4, -2.0), 0.01);
}

#[test]
fn a_thousand_random_gestures_undo_to_the_original_bytes() {
    let rail = "[cameras.dolly]\naim = [0, 1, 0]\nrail = { points = [[-3, 2, 3], [0, 3, 4], [3, 2, 3]], pins = [{ at = 1, point = 1 }] }\n";
    let mut yard = Yard::new(&[BOX, STILL, rail, "[actors.fox]\nmodel = \"fox.glb\"\nposition = [2, 1, 0]\n"]);
    let (before, view) = (yard.text(), yard.session.free_camera());
    let things = [
        "actors.box",
        "actors.fox.nodes.head",
        "cameras.still",
        "cameras.dolly",
        "cameras.dolly.aim",
        "cameras.dolly.rail.points[1]",
    ];
    let keys = ["W", "E", "R", "X", "Shift+X", "Shift+S", "D", "C", "P", "Delete", "Right", "B"];
    let gesture = (0..things.len(), 0..keys.len(), 0..7usize, 0.0..TAU, 0.0f32..120.0, any::<bool>());
    let mut runner = TestRunner::new(Config { rng_seed: RngSeed::Fixed(6), ..Config::default() });
    for _ in 0..1000 {
        let (thing, key, handle, angle, pixels, gives_up) = gesture.new_tree(&mut runner).unwrap().current();
        yard.session.select([address(things[thing])]);
        yard.session.set_free_camera(FreeCamera { yaw: view.yaw + (angle - 3.0) / 20.0, ..view });
        yard.key(keys[if yard.text().len() > 4000 { key % 7 } else { key }]);
        let handle = [Handle::Axis(handle), Handle::Plane(handle % 3), Handle::View][handle / 3];
        if let Some(from) = yard.session.handle_position(PaneKind::Free, handle) {
            yard.press(Button::Left, from);
            yard.send(Motion::Move, from + Vec2::from_angle(angle) * pixels);
            if gives_up {
                yard.key("Escape");
            }
            yard.send(Motion::Release(Button::Left), from);
        }
        yard.assert_sound();
    }
    let steps = std::iter::from_fn(|| yard.session.run("edit.undo").then_some(())).count();
    assert!(steps > 100, "only {steps} of the gestures were edits");
    assert_eq!(yard.text(), before);
}
