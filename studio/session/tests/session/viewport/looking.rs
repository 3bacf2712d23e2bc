//! Moving the view, and what it shows.

use backlot_session::Request;
use backlot_session::canvas::{Rect, Shape};
use backlot_session::viewport::{Heading, Mode};

use super::*;

const LAMP: &str = "[lights.lamp]\nkind = \"point\"\nposition = [2, 3, 0]\n\n";

#[test]
fn the_eye_agrees_with_the_lens() {
    let mut yard = Yard::new(&[STILL]);
    yard.key("2");
    // 35 mm on a 36 mm sensor sees 36 m across at 35 m.
    let screen = yard.pane().screen;
    assert!(yard.pixel(vec3(-2.0 + 18.0, 2.0, 4.0 - 35.0)).distance(vec2(screen.max.x, screen.center().y)) < 0.5);
    assert!((screen.width() / screen.height() - 16.0 / 9.0).abs() < 0.005);
}

#[test]
fn a_click_selects_the_nearest_thing_under_it() {
    let mut yard = Yard::new(&[BOX, STILL, LAMP]);
    for (point, name) in [
        (vec3(0.0, 1.8, 0.5), "actors.box"),
        (vec3(-3.0, 1.0, -2.0), "sets.yard"),
        (vec3(2.0, 3.0, 0.0), "lights.lamp"),
        (vec3(-2.0, 2.0, 4.0), "cameras.still"),
    ] {
        yard.click(point);
        assert_eq!(yard.selected(), [name]);
    }
    yard.modifiers.shift = true;
    yard.click(vec3(2.0, 3.0, 0.0));
    assert_eq!(yard.selected(), ["cameras.still", "lights.lamp"]);
    yard.modifiers.shift = false;
    yard.click(vec3(0.0, 1.0, -14.0));
    assert!(yard.selected().is_empty());
}

#[test]
fn a_click_finds_an_actor_where_it_is_now_and_not_when_hidden() {
    let keys = "position = [{ at = 0, value = [0, 1, 0] }, { at = 2, value = [-4, 1, 0] }]\n";
    let shown = "visible = [{ at = 0, value = true }, { at = 3, value = false }]\n";
    let mut yard = Yard::new(&["[actors.box]\nmodel = \"crate.obj\"\n", keys, shown]);
    for (seconds, x, name) in [(2.0, -4.0, "actors.box"), (2.0, 0.0, "sets.yard"), (3.0, -4.0, "sets.yard")] {
        yard.session.select([]);
        yard.seek(seconds);
        yard.click(vec3(x, 1.8, 0.5));
        assert_eq!(yard.selected(), [name], "at {seconds} s");
    }
}

#[test]
fn an_orbit_keeps_its_pivot_and_a_level_horizon() {
    let mut yard = Yard::new(&[BOX]);
    let before = yard.session.free_camera();
    yard.drag_with(Button::Left, vec2(200.0, 200.0), vec2(500.0, 230.0));
    let after = yard.session.free_camera();
    assert!(after.position.distance(before.position) > 5.0);
    assert_near(after.pivot(), vec3(0.0, 1.0, 0.0), 0.01);
    assert!((after.rotation() * Vec3::X).y.abs() < 1e-6);
    assert!(yard.selected().is_empty());
}

#[test]
fn a_pan_and_the_wheel_keep_the_floor_under_the_pointer() {
    let (mut yard, spot) = (Yard::new(&[]), vec3(-3.0, 1.0, -4.0));
    let from = yard.pixel(spot);
    let to = from + vec2(140.0, 60.0);
    yard.drag_with(Button::Middle, from, to);
    assert!(yard.pixel(spot).distance(to) < 0.5);
    let distance = yard.eye().position.distance(spot);
    yard.send(Motion::Wheel(Vec2::Y * 3.0), to);
    assert!(yard.pixel(spot).distance(to) < 0.5);
    assert!(yard.eye().position.distance(spot) < distance * 0.7);
}

#[test]
fn keys_fly_only_with_the_right_button_and_as_far_at_any_frame_rate() {
    for pictures in [5, 120] {
        let mut yard = Yard::new(&[]);
        let before = yard.session.free_camera();
        assert!(!yard.session.hold(Heading::Ahead, true));
        yard.press(Button::Right, SIZE / 2.0);
        assert!(yard.session.hold(Heading::Ahead, true));
        // However long the window slept before the key.
        yard.pass(60.0, Sticks::default());
        (0..pictures).for_each(|_| yard.pass(1.0 / f64::from(pictures), Sticks::default()));
        yard.send(Motion::Release(Button::Right), SIZE / 2.0);
        (0..pictures).for_each(|_| yard.pass(1.0 / f64::from(pictures), Sticks::default()));
        assert_near(yard.eye().position, before.position + before.forward() * 4.0, 0.01);
        assert!(yard.session.take_request().is_none(), "a flight is not a click");
    }
}

#[test]
fn raw_motion_turns_the_view_past_the_screens_edge_and_escape_puts_it_back() {
    let mut yard = Yard::new(&[]);
    let before = yard.session.free_camera();
    yard.press(Button::Right, SIZE / 2.0);
    yard.send(Motion::Move, SIZE / 2.0 + 5.0);
    (0..30).for_each(|_| yard.session.mouse_moved(vec2(100.0, 0.0)));
    let turned = yard.session.free_camera();
    assert!(yard.session.held_pointer() == Some(SIZE / 2.0) && before.yaw - turned.yaw > std::f32::consts::TAU);
    yard.send(Motion::Move, SIZE);
    assert_eq!(yard.session.free_camera(), turned, "the pointer's motion was counted twice");
    yard.key("Escape");
    assert!(yard.session.free_camera() == before && yard.session.held_pointer().is_none());
}

#[test]
fn a_right_click_selects_and_opens_a_menu() {
    let mut yard = Yard::new(&[STILL]);
    let at = yard.pixel(vec3(-2.0, 2.0, 4.0));
    yard.drag_with(Button::Right, at, at + 1.0);
    let Some(Request::Menu { items, .. }) = yard.session.take_request() else { panic!("no menu") };
    assert!(items.iter().any(|item| item.label.starts_with("Pilot")) && yard.selected() == ["cameras.still"]);
}

#[test]
fn framing_fills_the_view_with_the_selection() {
    let mut yard = Yard::new(&["[actors.box]\nmodel = \"crate.obj\"\nposition = [-6, 1, 5]\nscale = 2\n"]);
    yard.session.select([address("actors.box")]);
    yard.key("F");
    let corners = (0..8)
        .map(|bits| vec3(-7.0, 1.0, 4.0) + vec3((bits & 1) as f32, (bits >> 1 & 1) as f32, (bits >> 2) as f32) * 2.0);
    let pixels: Vec<_> = corners.map(|corner| yard.pixel(corner)).collect();
    assert!(pixels.iter().all(|&pixel| yard.pane().screen.contains(pixel)));
    assert!(pixels.iter().any(|pixel| pixel.distance(pixels[0]) > SIZE.y / 2.0));
}

#[test]
fn framing_goes_round_what_is_in_the_way() {
    let mut yard =
        Yard::new(&[BOX, "[sets.wall]\nmodel = \"crate.obj\"\nposition = [0, 1, 1.2]\nscale = [1, 3, 0.2]\n"]);
    yard.session.set_free_camera(looking(vec3(0.0, 2.0, 9.0), vec3(0.0, 1.5, 0.0)));
    yard.session.select([address("actors.box")]);
    yard.key("F");
    assert!(yard.eye().position.distance(vec3(0.0, 1.5, 0.0)) > 2.0);
    yard.session.select([]);
    yard.click(vec3(0.0, 1.5, 0.0));
    assert_eq!(yard.selected(), ["actors.box"]);
}

#[test]
fn moving_the_shot_view_leaves_the_shot_and_not_the_camera() {
    let mut yard = Yard::new(&[STILL]);
    let before = yard.text();
    yard.key("2");
    yard.drag_with(Button::Right, SIZE / 2.0, SIZE / 2.0 + 40.0);
    assert_eq!((yard.pane().kind, yard.eye().position), (PaneKind::Free, vec3(-2.0, 2.0, 4.0)));
    assert_eq!(yard.text(), before);
}

#[test]
fn thirds_divide_the_picture_between_its_bars() {
    let mut yard = Yard::new(&[STILL]);
    yard.session.set(&address("aspect"), 2.0).unwrap();
    yard.key("2");
    yard.key("Shift+G");
    let screen = yard.pane().screen;
    assert_eq!(screen.size(), vec2(1200.0, 600.0));
    let line = Rect::new(0.0, screen.min.y + 200.0, 1200.0, 1.0);
    assert!(yard.draw().shapes.iter().any(|shape| matches!(shape, Shape::Rect { rect, .. } if *rect == line)));
}

#[test]
fn every_size_of_panel_draws_finite_shapes() {
    let mut yard = Yard::new(&[BOX, STILL, LAMP]);
    yard.key("3");
    yard.session.select([address("cameras.still"), address("actors.box")]);
    for size in [Vec2::ZERO, Vec2::ONE, vec2(3000.0, 31.0), vec2(20.0, 2000.0), vec2(90.0, 90.0)] {
        let shapes = format!("{:?}", yard.session.draw(Panel::Viewport, size).shapes);
        assert!(!shapes.contains("NaN") && !shapes.contains("inf"), "at {size}");
    }
}

#[test]
fn the_palette_finds_each_view_mode() {
    let mut yard = Yard::new(&[STILL]);
    for (search, mode) in [
        ("direct light", Mode::Direct),
        ("mode bounce", Mode::Bounce),
        ("albedo", Mode::Albedo),
        ("normals", Mode::Normals),
        ("false-colour", Mode::FalseColor),
        ("mode lit", Mode::Lit),
    ] {
        yard.session.run("window.commands");
        yard.session.view(SIZE);
        yard.session.window_text(search);
        yard.session.window_key(&"Enter".parse().unwrap(), false);
        assert_eq!(yard.session.view_mode(), mode);
    }
}
