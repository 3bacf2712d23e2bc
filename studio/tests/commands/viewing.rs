//! `view`.

use backlot_assets::Morph;
use backlot_tests::shapes::{card, matte, model, sphere, unlit};
use backlot_tests::{Running, Screen, eventually};
use glam::Vec3;

use crate::Desk;

#[test]
fn a_still_frames_a_model_of_any_size_anywhere() {
    for (radius, place) in [(0.002, Vec3::ZERO), (900.0, Vec3::splat(5000.0))] {
        let (desk, mut ball) = (Desk::new(), model([(sphere(), matte(Vec3::X))]));
        (ball.nodes[0].rest.scale, ball.nodes[0].rest.translation) = (Vec3::splat(radius), place);
        desk.model("ball.glb", ball);
        desk.succeed("view ball.glb -o ball.png --size 160x90");
        let picture = desk.picture("ball.png");
        let is_red = |pixel: Vec3| pixel.x > 2.0 * pixel.y;
        assert!(picture.centroid(is_red).distance(picture.size() / 2.0) < 1.0);
        assert!((900..5000).contains(&picture.places(is_red).len()), "{}", picture.places(is_red).len());
    }
}

#[test]
fn material_channels_show_their_plain_values() {
    let (desk, mut material) = (Desk::new(), matte(Vec3::X));
    (material.roughness, material.metallic) = (0.25, 0.75);
    desk.model("ball.glb", model([(sphere(), material)]));
    for (channel, value) in [("base-color", Vec3::X), ("roughness", Vec3::splat(0.25)), ("metallic", Vec3::splat(0.75))]
    {
        desk.succeed(&format!("view ball.glb -o ball.png --size 64x64 --show {channel}"));
        assert!(desk.picture("ball.png").centre().abs_diff_eq(value, 0.005), "{channel}");
    }
}

#[test]
fn motion_capture_shows_as_a_skeleton_in_the_pose_asked_for() {
    let desk = Desk::new();
    let hierarchy = "HIERARCHY\nROOT hip\n{\nOFFSET 0 0 0\nCHANNELS 3 Zrotation Xrotation Yrotation\nEnd Site\n{\nOFFSET 0 10 0\n}\n}\n";
    desk.write("stick.bvh", format!("{hierarchy}MOTION\nFrames: 2\nFrame Time: 1\n0 0 0\n90 0 0\n"));
    let is_upright = |seconds: &str| {
        desk.succeed(&format!("view stick.bvh -o stick.png --size 128x128 --at {seconds}"));
        let bone = desk.picture("stick.png").places(|pixel| pixel.x > pixel.z + 0.1);
        let extent = bone.iter().copied().reduce(glam::Vec2::max).unwrap()
            - bone.iter().copied().reduce(glam::Vec2::min).unwrap();
        extent.y > extent.x
    };
    assert!(is_upright("0") && !is_upright("1"));
    assert!(desk.fail("view stick.bvh -o stick.png --clip dance", 1).contains("no clip `dance`"));
}

#[test]
fn the_window_orbits_slides_morphs_and_follows_its_file() {
    let (desk, screen) = (Desk::new(), Screen::new(690, 500));
    let save = |color: Vec3| {
        let (mut card, mut vanish) = (card(Vec3::ZERO, 1.0), Morph::default());
        vanish.positions = card.positions.iter().map(|position| -*position).collect();
        card.morphs.push(vanish);
        desk.model("card.glb", model([(card, unlit(color))]));
    };
    let wait_for = |what: &str, color: Vec3, seen: bool| {
        eventually(what, || (screen.grab().at(0.29, 0.5).abs_diff_eq(color, 0.2) == seen).then_some(()));
    };
    save(Vec3::X);
    let mut viewer = Running::start(screen.show(&mut desk.command("view card.glb --size 690x500")));
    wait_for("the card shows", Vec3::X, true);
    save(Vec3::Y);
    wait_for("the new file shows", Vec3::Y, true);

    screen.xdotool("mousemove 500 390 mousedown 1 mousemove 689 390 mouseup 1");
    wait_for("the morph shrinks it to nothing", Vec3::Y, false);
    screen.xdotool("mousemove 500 390 mousedown 1 mousemove 300 390 mouseup 1");
    wait_for("it is back", Vec3::Y, true);
    screen.xdotool("mousemove 390 250 mousedown 1 mousemove 5 250 mouseup 1");
    wait_for("its back, which is not drawn, faces us", Vec3::Y, false);

    screen.focus("Backlot");
    screen.xdotool("key Escape");
    assert_eq!(viewer.end(), Some(0));
}
