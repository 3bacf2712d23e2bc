//! Looking through a camera, flying it, and recording takes.

use backlot_session::viewport::{Heading, Pad, PadAxis, PadButton, PadEvent};

use super::*;

const CRANE: &str = "[cameras.crane]  # a keeper\naim = \"box\"\nroll = 5\nsensor = \"super35\"\ncrane = { length = 2 }\n\
                     rail = { points = [[-4, 2, 6], [4, 2, 6]] }\n";

#[test]
fn looking_through_a_camera_flying_it_and_leaving_changes_nothing() {
    let mut yard = Yard::new(&[BOX, STILL, CRANE]);
    let (before, free) = (yard.text(), yard.session.free_camera());
    yard.session.select([address("cameras.crane")]);
    yard.key("0");
    assert_eq!(yard.session.panes()[1].position, vec3(-4.0, 3.5, 4.0));
    yard.key("Shift+P");
    assert_eq!((yard.pane().position, yard.pane().lens.focal_length.round()), (vec3(-4.0, 3.5, 4.0), 35.0));
    yard.drag_with(Button::Middle, SIZE / 2.0, SIZE / 3.0);
    assert_ne!(yard.pane().position, vec3(-4.0, 3.5, 4.0));
    yard.key("Space");
    yard.pass(1.0, Sticks::default());
    yard.key("Escape");
    assert!(!yard.session.is_piloting());
    assert_eq!((yard.text(), yard.session.undo_label(), yard.session.free_camera()), (before, None, free));
}

#[test]
fn keeping_a_view_puts_the_camera_there_or_says_why_not() {
    let mut yard = Yard::new(&[BOX, STILL, CRANE]);
    yard.key("Shift+P");
    yard.drag_with(Button::Left, SIZE / 2.0, SIZE / 3.0);
    let flown = yard.pane();
    yard.key("Enter");
    yard.key("Escape");
    assert_near(yard.shot_at(0.0).position, flown.position, 0.001);
    assert!(yard.shot_at(0.0).rotation.angle_between(flown.rotation) < 0.002);

    let before = yard.text();
    yard.session.select([address("cameras.crane")]);
    yard.key("Shift+P");
    yard.key("Enter");
    assert!(yard.session.notice().unwrap().is_refusal && yard.text() == before);
}

#[test]
fn a_take_plays_back_what_was_flown_from_a_few_keys() {
    let mut yard = Yard::new(&[BOX, CRANE]);
    let before = yard.text();
    yard.key("Shift+R");
    let mut flown = Vec::new();
    // Uneven pictures, as on a loaded machine.
    for step in (0..).map(|index| [0.011, 0.05, 0.023][index % 3]) {
        let seconds = yard.session.playhead().seconds() as f32;
        yard.pass(step, Sticks { travel: Vec3::Z * 0.4, look: Vec2::X * (seconds * 1.5).sin() * 0.4, zoom: 0.0 });
        if !yard.session.is_recording() {
            break;
        }
        flown.push((yard.session.playhead().seconds(), yard.pane()));
    }
    assert!(yard.session.problems().is_empty(), "{:?}", yard.session.problems());
    assert!(yard.text().starts_with(&before[..before.len() - 1]) && !yard.session.is_piloting());
    for track in ["position", "rotation"] {
        let keys = yard.count(&format!("cameras.crane.takes.take_1.{track}"));
        assert!((3..=14).contains(&keys), "{keys} keys for the 121 frames of {track}");
    }
    for (seconds, pane) in flown {
        let shot = yard.shot_at(seconds);
        assert_near(shot.position, pane.position, 0.08);
        assert!(shot.rotation.angle_between(pane.rotation).to_degrees() < 1.0, "at {seconds} s");
        assert_eq!(shot.lens.focal_length, 35.0);
    }
    yard.key("Ctrl+Z");
    assert_eq!(yard.text(), before);
}

#[test]
fn smoothing_takes_out_a_tremor() {
    let mut yard = Yard::new(&[STILL]);
    yard.key("Shift+R");
    for step in 0..240 {
        let tremor = if step / 3 % 2 == 0 { 0.3 } else { -0.3 };
        yard.pass(1.0 / 60.0, Sticks { look: Vec2::Y * tremor, travel: Vec3::X * 0.1, zoom: 0.0 });
    }
    yard.pass(1.0, Sticks::default());
    let pitches: Vec<_> =
        (30..90).map(|frame| (yard.shot_at(f64::from(frame) / 30.0).rotation * Vec3::NEG_Z).y.to_degrees()).collect();
    // It was flown with steps of a degree from frame to frame.
    assert!(pitches.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.1), "{pitches:?}");
    assert!(yard.shot_at(4.0).position.x > -0.6);
}

#[test]
fn flying_across_180_degrees_turns_the_short_way() {
    let mut yard = Yard::new(&["[cameras.back]\nposition = [0, 2, 0]\nrotation = [0, 170, 0]\n"]);
    yard.key("Shift+R");
    (0..30).for_each(|_| yard.pass(1.0 / 30.0, Sticks { look: Vec2::X * -0.3, ..Sticks::default() }));
    yard.key("Shift+R");
    assert!((0..30).all(|frame| (yard.shot_at(f64::from(frame) / 30.0).rotation * Vec3::NEG_Z).z > 0.9));
    yard.seek(1.0);
    assert!(yard.vector("cameras.back.takes.take_1.rotation").y > 190.0);
}

#[test]
fn escape_throws_a_take_away_and_a_second_take_keeps_the_first() {
    let mut yard = Yard::new(&[STILL]);
    let before = yard.text();
    for ending in ["Escape", "Shift+R", "Space"] {
        yard.key("Shift+R");
        assert!(yard.session.hold(Heading::Ahead, true));
        (0..10).for_each(|_| yard.pass(0.1, Sticks::default()));
        yard.key(ending);
        yard.pass(0.1, Sticks::default());
        assert!(!yard.session.is_recording() && !yard.session.is_playing() && yard.session.playhead() == Time::ZERO);
        assert_eq!(yard.text() == before, ending == "Escape");
    }
    assert!(yard.text().contains("take = \"take_2\"") && yard.count("cameras.still.takes.take_1.position") > 1);
}

#[test]
fn a_gamepad_pilots_and_stops_when_it_is_pulled_out() {
    let (mut yard, mut pad) = (Yard::new(&[STILL]), Pad::default());
    pad.take(&mut yard.session, PadEvent::Pressed(PadButton::North));
    pad.take(&mut yard.session, PadEvent::Moved(PadAxis::Pan, 0.05));
    assert_eq!(pad.sticks(), Sticks::default(), "a stick at rest drifts");
    pad.take(&mut yard.session, PadEvent::Moved(PadAxis::Ahead, 1.0));
    (0..11).for_each(|_| yard.pass(0.1, pad.sticks()));
    pad.take(&mut yard.session, PadEvent::Disconnected);
    (0..20).for_each(|_| yard.pass(0.1, pad.sticks()));
    assert!(!yard.session.steer(Duration::from_secs(1), pad.sticks()));
    pad.take(&mut yard.session, PadEvent::Pressed(PadButton::West));
    assert_near(yard.vector("cameras.still.position"), vec3(-2.0, 2.0, 0.0), 0.01);
}
