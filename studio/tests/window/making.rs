//! A cutscene made from nothing, by mouse and keyboard.

use backlot_session::Panel;
use backlot_session::canvas::Shape;
use backlot_timeline::{Cutscene, Frame, RoleKind, Time, evaluate};
use glam::{Vec2, vec2};

use crate::User;

/// The middle of the key that is drawn in the curve editor at this distance across the window.
fn key_at(user: &mut User, x: f32) -> Vec2 {
    let (view, place) = (user.view(), user.understudy.place_of(Panel::Curves).unwrap());
    let layer = view.layers.iter().find(|layer| layer.rect == place).unwrap();
    let middles = layer.shapes.iter().filter_map(|shape| match shape {
        Shape::Polygon { points, .. } if points.len() == 4 && points[0].distance(points[2]) < 20.0 => {
            Some((points[0] + points[2]) / 2.0 + layer.origin)
        }
        _ => None,
    });
    middles.filter(|middle| middle.y > place.min.y + 60.0).min_by_key(|middle| (middle.x - x).abs() as i32).unwrap()
}

fn make(user: &mut User) {
    user.keys("Ctrl+N");
    for (kind, file) in [("Set…", "courtyard.glb"), ("Actor…", "fox.glb"), ("Actor…", "fox.glb")] {
        user.click(None, "Add");
        user.click(None, kind);
        user.enter(&format!("FOLDER/{file}"));
    }

    // Idle lasts four seconds, so a wave at three overlaps it.
    user.click(Some(Panel::Outliner), "fox");
    user.keys("A");
    user.click(None, "Idle");
    user.keys(&["Shift+Right"; 9].join(" "));
    user.keys("A");
    user.click(None, "Wave");

    user.keys("Escape Home");
    let stage = user.understudy.place_of(Panel::Viewport).unwrap();
    for step in 0..3u8 {
        let from = stage.min + vec2(120.0 + 10.0 * f32::from(step), 120.0);
        user.drag(from, from + Vec2::X * 80.0);
        user.keys("P");
    }

    user.click(None, "Curves");
    let plot = user.understudy.place_of(Panel::Curves).unwrap().center();
    user.double_click(plot);
    let key = key_at(user, plot.x);
    user.drag(key, key + Vec2::Y * 60.0);

    user.keys(&["Home", &["Shift+Right"; 15].join(" "), "T"].join(" "));
    user.click(None, "main");

    user.keys("Home Ctrl+P");
    user.enter("add point light");
    user.fill("Intensity", "20");
    user.keys("Shift+S End");
    user.fill("Intensity", "60");
    user.fill("Range", "1");
    user.keys("Ctrl+Z Ctrl+Z Ctrl+Shift+Z");
}

#[test]
fn a_cutscene_is_made_saved_reopened_and_exported() {
    let mut user = User::new("format = 1\nfps = 30\nduration = 1\n[cameras.a]\n");
    make(&mut user);
    user.keys("Ctrl+S");
    user.enter("FOLDER/made");
    user.wait_for_title("made.cut.toml");
    user.keys("Ctrl+N Ctrl+O");
    user.enter("FOLDER/made.cut.toml");
    user.keys("Ctrl+E Enter");
    let cutscene = Cutscene::from_bytes(&user.wait_for_file("made.cut")).unwrap();
    let frame_at = |seconds| {
        let mut frame = Frame::default();
        evaluate(&cutscene, Time::from_seconds(seconds), &mut frame);
        frame
    };

    let roles: Vec<_> = cutscene.roles().iter().map(|role| (role.name(), role.kind(), role.model())).collect();
    for role in [
        ("courtyard", RoleKind::Set, "courtyard.glb"),
        ("fox", RoleKind::Actor, "fox.glb"),
        ("fox_2", RoleKind::Actor, "fox.glb"),
    ] {
        assert!(roles.contains(&role), "{roles:?}");
    }

    // Halfway through the overlap, each joint is halfway between the two clips as the model's own sampler has them.
    let (fox, model) =
        (roles.iter().position(|role| role.0 == "fox").unwrap(), backlot_assets::load(&user.path("fox.glb")).unwrap());
    let pose = |name, seconds| model.pose(model.clips.iter().position(|clip| clip.name == name).unwrap(), seconds);
    let (idle, wave, blended) = (pose("Idle", 3.5), pose("Wave", 0.5), frame_at(3.5));
    let mut widest = 0f32;
    for (joint, name) in cutscene.roles()[fox].rig().names().iter().enumerate() {
        let [from, to] = [&idle, &wave].map(|pose| pose.transforms[model.node(name).unwrap()].rotation);
        assert!(blended.roles[fox].pose[joint].rotation.angle_between(from.slerp(to, 0.5)) < 0.02, "{name}");
        widest = widest.max(from.angle_between(to));
    }
    assert!(widest > 0.3, "the clips differ");

    let (rider, still) = (frame_at(4.9).camera.camera, frame_at(5.0).camera.camera);
    assert!(cutscene.camera_name(still) == "main" && rider != still);
    let rider = cutscene.camera(rider).unwrap();
    let speeds: Vec<_> = (1..12).map(|step| rider.speed(Time::from_seconds(f64::from(step) / 2.0)).unwrap()).collect();
    assert!(speeds[5] < 0.8 * speeds[0].min(speeds[10]) && speeds[0] > 0.0, "it slows in the middle: {speeds:?}");

    let lamp = cutscene.lights().iter().position(|light| light.name == "point").unwrap();
    assert_eq!([0.0, 3.0, 6.0].map(|seconds| frame_at(seconds).lights[lamp].intensity), [20.0, 40.0, 60.0]);
    assert_eq!(frame_at(6.0).lights[lamp].range, None, "the last edit stayed undone");
}
