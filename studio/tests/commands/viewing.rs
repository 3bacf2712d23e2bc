//! `view`.

use backlot_tests::shapes::{matte, model, sphere};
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
