//! The scene's rail is 20 m long and straight, with a point at 4 m.

use backlot_session::Panel;
use backlot_session::canvas::Motion;
use glam::{Vec2, vec2};

use super::desk::{Desk, SCENE, address, assert_near};

fn crane() -> Desk {
    Desk::new().plotting("cameras.crane")
}

fn metres(desk: &Desk, seconds: f64) -> f64 {
    let camera = desk.session.cutscene().unwrap().camera(0).unwrap();
    camera.distance(backlot_timeline::Time::from_seconds(seconds)).unwrap()
}

fn station(desk: &mut Desk, point: &str) -> Vec2 {
    desk.find(point).center()
}

#[test]
fn the_rails_points_stand_where_an_even_move_passes_them() {
    let mut desk = crane();
    for (point, seconds) in [("0", 0.0), ("1", 2.0), ("2", 10.0)] {
        assert_near(station(&mut desk, point).x, desk.x(seconds).into(), 1.5);
    }
    let middle = station(&mut desk, "1");
    desk.click(middle);
    assert_eq!((desk.selected(), desk.text()), (vec!["cameras.crane.rail.points[1]".into()], SCENE.into()));
}

#[test]
fn pointing_at_the_graph_marks_that_place_on_the_rail() {
    let mut desk = crane();
    let at = desk.on_plot(6.0, 1.0);
    desk.send(Motion::Move, at);
    let (rail, along) = desk.session.rail_probe().unwrap();
    assert_eq!(rail, address("cameras.crane.rail"));
    assert_near(along, 12.0, 0.05);
    assert!(desk.shows("2.00 m/s"));
    desk.send(Motion::Leave, at);
    assert_eq!(desk.session.rail_probe(), None);
}

#[test]
fn dragging_a_point_pins_it_and_pins_do_not_cross() {
    let mut desk = crane();
    for (point, seconds) in [("2", 8.0), ("1", 5.0), ("1", 5.5)] {
        let from = station(&mut desk, point);
        let to = vec2(desk.x(seconds), from.y);
        desk.drag(from, to);
    }
    assert_near(metres(&desk, 5.5), 4.0, 1e-3);
    assert_near(metres(&desk, 8.0), 20.0, 1e-3);
    assert!(metres(&desk, 3.0) > 0.5, "the camera still sets off at the start");

    let from = station(&mut desk, "1");
    desk.drag(from, from + vec2(900.0, 0.0));
    assert_eq!(desk.times("cameras.crane.rail.pins", "at").last_chunk(), Some(&[7.95, 8.0]));
}

#[test]
fn a_move_that_is_pinned_within_the_cutscene_is_given_keys_that_rest_at_its_pins() {
    let pins = "[cameras.crane.rail]\npins = [{ at = 1, point = 0 }, { at = 6, point = 2 }]";
    let mut desk = Desk::with(&SCENE.replace("[cameras.crane.rail]", pins)).plotting("cameras.crane");
    let at = desk.on_plot(3.0, 2.0);
    desk.double_click(at);
    assert_eq!(desk.times("cameras.crane.rail.speed", "at"), [1.0, 1.5, 3.0, 5.5, 6.0]);
    // Each ease covers half of what 4 m/s would, so the rest is faster by a ninth.
    assert_near(metres(&desk, 5.0) - metres(&desk, 4.0), 4.0 / 0.9, 0.05);
    assert_near(metres(&desk, 1.0), 0.0, 0.001);
    assert_near(metres(&desk, 6.0), 20.0, 0.001);
    assert!(desk.session.problems().is_empty(), "{:?}", desk.session.problems());
}

#[test]
fn an_even_speed_is_given_keys_unchanged_then_bent_and_fitted_to_the_rail() {
    let mut desk = crane();
    let at = desk.on_plot(5.0, 2.0);
    desk.double_click(at);
    assert_eq!(desk.times("cameras.crane.rail.speed", "at"), [0.0, 5.0, 10.0]);
    assert_near(metres(&desk, 7.0), 14.0, 0.01);

    let (from, to) = (desk.on_plot(5.0, 2.0), desk.on_plot(5.0, 1.0));
    desk.drag(from, to);
    // Each half is a smoothstep between 2 and 1 m/s, whose mean is 1.5.
    assert_near(metres(&desk, 10.0), 15.0, 0.05);
    assert!(desk.shows("m short"));
    desk.session.run("curves.fit_speed");
    assert_near(metres(&desk, 5.0), 10.0, 0.01);
    assert!(desk.shows("all covered") && desk.session.problems().is_empty());
}

#[test]
fn a_cutscene_shorter_than_a_frame_has_a_speed_graph() {
    let brief = "format = 1\nfps = 20\nduration = 0.00001\ncameras.crane.rail.points = [[0, 0, 0], [1, 0, 0]]\n";
    assert!(Desk::with(brief).plotting("cameras.crane").shows("m of rail"));
}

#[test]
fn a_pin_takes_its_view_along_in_either_panel_unless_that_is_locked() {
    let pins = "pins = [{ at = 0, point = 0 }, { at = 4, point = 1 }, { at = 8, point = 2 }]";
    let views =
        "rotation = [{ at = 0, value = [0, 0, 0] }, { at = 4, value = [0, 30, 0] }, { at = 9, value = [0, 9, 0] }]";
    let scene = SCENE
        .replace("aim = [0, 1, -20]", views)
        .replace("[cameras.crane.rail]", &format!("[cameras.crane.rail]\n{pins}"));
    let times =
        |desk: &Desk| ["rail.pins", "rotation"].map(|list| desk.times(&format!("cameras.crane.{list}"), "at")[1]);
    let mut desk = Desk::with(&scene).plotting("cameras.crane");
    let from = station(&mut desk, "1");
    let to = vec2(desk.x(2.5), from.y);
    desk.drag(from, to);
    assert_eq!((times(&desk), desk.selected()), ([2.5; 2], vec!["cameras.crane.rail.pins[1]".into()]));

    desk.panel = Panel::Timeline;
    desk.drag_in("Rail · Pins", 2.5, 3.5);
    assert_eq!(times(&desk), [3.5; 2]);
    desk.press_button("Rotation", "Lock");
    desk.drag_in("Rail · Pins", 3.5, 4.5);
    assert_eq!(times(&desk), [4.5, 3.5]);
}
