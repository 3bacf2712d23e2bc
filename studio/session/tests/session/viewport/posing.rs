//! Posing the demo's fox.

use super::*;

const WALKING: &str = "[actors.fox]\nmodel = \"fox.glb\"\nposition = [0, 1, 0]\nrotation = [0, 30, 0]\nscale = 2\n\
                       clips = [{ clip = \"Walk\", length = 4 }]\n";

fn joint(yard: &Yard, name: &str) -> backlot_timeline::Transform {
    let rig = yard.session.cutscene().unwrap().roles()[1].rig();
    yard.session.frame().roles[1].joint_world(rig, rig.joint(name).unwrap_or_else(|| panic!("{:?}", rig.names())))
}

fn posing() -> Yard {
    let mut yard = Yard::new(&[WALKING]);
    yard.session.set_free_camera(looking(vec3(2.0, 2.5, 4.0), vec3(0.0, 2.0, 0.0)));
    yard.seek(0.5);
    yard.double_click(joint(&yard, "head").translation + Vec3::Y * 0.25);
    yard
}

#[test]
fn dragging_a_hand_bends_the_arm_to_it_with_keys_over_the_clip() {
    let mut yard = posing();
    let [shoulder, hand, head] = ["left_arm", "left_hand", "head"].map(|name| joint(&yard, name).translation);
    let to = yard.pixel(hand.lerp(shoulder, 0.35)) + vec2(15.0, 0.0);
    yard.drag_with(Button::Left, yard.pixel(hand), to);
    assert_eq!(yard.session.undo_label(), Some("Pose"));
    assert!(yard.pixel(joint(&yard, "left_hand").translation).distance(to) < 0.5, "{}", yard.text());
    assert_eq!(["left_arm", "head"].map(|name| joint(&yard, name).translation), [shoulder, head]);
    assert_eq!(yard.count("actors.fox.nodes.left_arm.rotation"), 1);
    assert!(!yard.text().contains("left_hand"), "a bone was stretched:\n{}", yard.text());

    yard.seek(1.0);
    let hand = joint(&yard, "left_hand").translation;
    yard.pull(hand, Vec3::Y, 0.1);
    assert_near(joint(&yard, "left_hand").translation, hand + Vec3::Y * 0.1, 0.003);
    assert_eq!(yard.count("actors.fox.nodes.left_arm.rotation"), 2);
}

#[test]
fn the_outer_ring_turns_a_joint_about_the_line_of_sight() {
    let mut yard = posing();
    let before = joint(&yard, "head");
    yard.session.set_free_camera(looking(vec3(2.0, 2.5, 4.0), before.translation));
    yard.click(before.translation);
    assert_eq!(yard.selected(), ["actors.fox.nodes.head"]);
    yard.key("E");
    let (middle, from) = (yard.pixel(before.translation), yard.handle(Handle::View));
    yard.drag_with(Button::Left, from, middle + Vec2::from_angle(-0.5).rotate(from - middle));
    let expected = Quat::from_axis_angle((yard.eye().position - before.translation).normalize(), 0.5) * before.rotation;
    assert!(joint(&yard, "head").rotation.angle_between(expected) < 0.005);
}
