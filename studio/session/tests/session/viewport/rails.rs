//! Editing rails, and laying one from the view.

use backlot_session::canvas::Shape;

use super::*;

const DOLLY: &str = "[cameras.dolly]\naim = [0, 1, -3]\n\n[cameras.dolly.rail]\n";
const LINE: &str = "points = [[-4, 2, 2], [0, 2, 2], [4, 2, 2]]\n";
const PINS: &str = "pins = [{ at = 0, point = 0 }, { at = 1, point = 1 }, { at = 3, point = 2 }]\n";

fn on_rail(tables: &[&str]) -> Yard {
    let mut yard = Yard::new(tables);
    yard.click(vec3(2.0, 2.0, 2.0));
    assert_eq!(yard.selected(), ["cameras.dolly"]);
    yard
}

#[test]
fn a_dragged_point_stays_under_the_pointer_and_keeps_its_pin() {
    let mut yard = on_rail(&[DOLLY, LINE, PINS]);
    let to = yard.pixel(vec3(0.0, 2.0, 2.0)) + vec2(30.0, -80.0);
    yard.drag_with(Button::Left, yard.pixel(vec3(0.0, 2.0, 2.0)), to);
    let point = yard.vector("cameras.dolly.rail.points[1]");
    assert!(yard.pixel(point).distance(to) < 0.2);
    assert_near(yard.shot_at(1.0).position, point, 0.001);
}

#[test]
fn inserting_and_deleting_points_keeps_each_pin_on_its_place() {
    let mut yard = on_rail(&[DOLLY, LINE, PINS]);
    let before = yard.text();
    yard.double_click(vec3(-1.5, 2.0, 2.0));
    assert_eq!(yard.selected(), ["cameras.dolly.rail.points[1]"]);
    assert_near(yard.vector("cameras.dolly.rail.points[1]"), vec3(-1.5, 2.0, 2.0), 0.01);
    assert_near(yard.shot_at(1.0).position, vec3(0.0, 2.0, 2.0), 0.001);
    yard.key("Delete");
    assert_eq!(yard.text(), before);

    yard.seek(0.0);
    yard.click(vec3(0.0, 2.0, 2.0));
    yard.key("Delete");
    assert_eq!((yard.count("cameras.dolly.rail.points"), yard.count("cameras.dolly.rail.pins")), (2, 2));
    assert_near(yard.shot_at(3.0).position, vec3(4.0, 2.0, 2.0), 0.001);
}

#[test]
fn a_pin_on_a_later_lap_stays_on_its_lap() {
    let square = "closed = true\npoints = [[-4, 2, 2], [0, 2, 2], [2, 2, 2], [4, 2, 2], [0, 2, -4]]\n";
    let mut yard = Yard::new(&[DOLLY, square, "pins = [{ at = 0, point = 0 }, { at = 3, point = 8 }]\n"]);
    yard.session.select([address("cameras.dolly.rail.points[1]")]);
    yard.key("Delete");
    assert!(yard.text().contains("point = 6"), "{}", yard.text());
    assert_near(yard.shot_at(3.0).position, vec3(4.0, 2.0, 2.0), 0.001);
}

#[test]
fn the_last_point_cannot_be_deleted() {
    let mut yard = Yard::new(&[DOLLY, "points = [[0, 2, 2]]\n"]);
    yard.session.select([address("cameras.dolly.rail.points[0]")]);
    yard.key("Delete");
    assert!(yard.session.notice().unwrap().is_refusal && yard.count("cameras.dolly.rail.points") == 1);
}

#[test]
fn a_handle_bends_the_rail_and_deleting_it_makes_it_automatic_again() {
    let mut yard = on_rail(&[DOLLY, LINE]);
    let before = yard.text();
    yard.click(vec3(0.0, 2.0, 2.0));
    let tip = vec3(4.0 / 3.0, 2.0, 2.0);
    yard.click(tip);
    assert_eq!(yard.selected(), ["cameras.dolly.rail.points[1].out_handle"]);
    yard.pull(tip, Vec3::Y, 1.0);
    assert_near(yard.vector("cameras.dolly.rail.points[1].out_handle"), vec3(4.0 / 3.0, 1.0, 0.0), 0.003);
    assert!(yard.shot_at(2.5).position.y > 2.2 && yard.shot_at(1.5).position.y < 1.8);
    yard.key("Delete");
    assert_eq!(yard.text(), before);
}

#[test]
fn a_rail_has_a_tick_for_each_frame_and_is_warmer_where_it_is_fast() {
    let speed = "speed = [{ at = 0, value = 4, ease = \"step\" }, { at = 1, value = 2, ease = \"step\" }, { at = 3, value = 0 }]\n";
    let mut yard = on_rail(&[DOLLY, LINE, speed]);
    let drawing = yard.draw();
    let tick_at = |x: f32| {
        let pixel = yard.pixel(vec3(x, 2.0, 2.0));
        drawing.shapes.iter().find_map(|shape| match shape {
            Shape::Line { points, color, .. }
                if points.len() == 2 && points[0].midpoint(points[1]).distance(pixel) < 0.1 =>
            {
                Some(color.0)
            }
            _ => None,
        })
    };
    let place =
        |frame: i32| if frame < 30 { -4.0 + frame as f32 * 4.0 / 30.0 } else { (frame - 30) as f32 * 2.0 / 30.0 };
    assert!((0..90).all(|frame| tick_at(place(frame)).is_some()));
    assert!(tick_at(place(10)).unwrap()[0] > tick_at(place(50)).unwrap()[0]);
    assert!(drawing.texts().any(|(text, _)| text == "4.0 m/s"));
}

#[test]
fn flying_and_pressing_one_key_makes_a_shot_through_every_view() {
    let mut yard = Yard::new(&[STILL]);
    yard.seek(1.0);
    // The last two look across ±180°, and the last is a pan on the spot.
    let views = [
        looking(vec3(4.0, 2.0, 0.0), vec3(0.0, 1.0, 3.0)),
        looking(vec3(0.0, 3.0, -4.0), vec3(-0.5, 1.0, 3.0)),
        looking(vec3(0.0, 3.0, -4.0), vec3(3.0, 1.0, 3.0)),
    ];
    for view in views {
        yard.session.set_free_camera(view);
        yard.key("P");
    }
    assert!(yard.session.problems().is_empty(), "{:?}", yard.session.problems());
    assert_eq!(yard.shot_at(0.9).position, vec3(-2.0, 2.0, 4.0));
    let pin =
        |index| yard.session.document().time(&address(&format!("cameras.camera_1.rail.pins[{index}].at"))).unwrap();
    let times = [0, 1, 2].map(|index| pin(index).seconds());
    assert_eq!([times[0], times[2]], [1.0, 4.0]);
    for (seconds, view) in times.into_iter().zip(views) {
        let shot = yard.shot_at(seconds);
        assert_near(shot.position, view.position, 0.002);
        assert_near(shot.rotation * Vec3::NEG_Z, view.forward(), 0.001);
    }
    assert!((yard.shot_at(times[1].midpoint(4.0)).rotation * Vec3::NEG_Z).z > 0.8, "it turned the long way");

    yard.key("P");
    assert!(yard.session.notice().unwrap().is_refusal && yard.count("cameras.camera_1.rail.points") == 3);
    yard.key("Delete");
    assert_eq!(yard.count("cameras.camera_1.rotation"), 2);
}

#[test]
fn a_file_with_no_camera_says_so_and_gets_its_first_from_the_view() {
    let mut yard = Yard::new(&[]);
    yard.key("3");
    assert!(yard.draw().texts().any(|(text, _)| text == "No camera yet"));
    yard.key("Shift+P");
    assert!(!yard.session.is_piloting());
    yard.seek(1.0);
    yard.key("P");
    assert!(yard.session.problems().is_empty(), "{:?}", yard.session.problems());
    assert_eq!(yard.shot_at(0.0).position, vec3(5.0, 7.0, 10.0));
}

#[test]
fn a_point_can_be_added_in_mid_flight_and_a_timed_rail_keeps_its_aim() {
    let mut yard = on_rail(&[DOLLY, LINE, "speed = 1\n"]);
    yard.press(Button::Right, SIZE / 2.0);
    assert!(yard.key("P"));
    yard.send(Motion::Release(Button::Right), SIZE / 2.0);
    assert_eq!(yard.vector("cameras.dolly.rail.points[3]"), vec3(5.0, 7.0, 10.0));
    assert!(
        !yard.text().contains("rotation") && !yard.text().contains("pins") && yard.session.take_request().is_none()
    );
}

#[test]
fn deleting_a_point_that_the_camera_waits_at_takes_both_of_its_views() {
    let views = "[cameras.dolly]\nrotation = [{ at = 0, value = [0, 0, 0] }, { at = 1, value = [0, 50, 0] }, \
                 { at = 2, value = [0, 60, 0] }, { at = 3, value = [0, 10, 0] }]\n[cameras.dolly.rail]\n";
    let pins = "pins = [{ at = 0, point = 0 }, { at = 1, point = 1 }, { at = 2, point = 1 }, { at = 3, point = 2 }]\n";
    let mut yard = Yard::new(&[views, LINE, pins]);
    yard.session.select([address("cameras.dolly.rail.points[1]")]);
    yard.key("Delete");
    assert_eq!((yard.count("cameras.dolly.rail.pins"), yard.count("cameras.dolly.rotation")), (2, 2));
    assert_eq!(yard.vector("cameras.dolly.rotation[1].value"), vec3(0.0, 10.0, 0.0));
}

#[test]
fn framing_a_point_twice_or_from_on_it_shows_its_whole_rail() {
    let mut yard = Yard::new(&[DOLLY, LINE]);
    let (end, middle) = (vec3(4.0, 2.0, 2.0), vec3(0.0, 2.0, 2.0));
    yard.session.select([address("cameras.dolly.rail.points[2]")]);
    yard.key("F");
    assert_near(yard.session.free_camera().pivot(), end, 0.01);
    yard.key("F");
    assert_near(yard.session.free_camera().pivot(), middle, 1.0);
    yard.session.set_free_camera(looking(end, Vec3::ZERO));
    yard.key("F");
    assert_near(yard.session.free_camera().pivot(), middle, 1.0);
}

#[test]
fn an_actors_rail_is_shown_where_its_offset_puts_it() {
    let mut yard = Yard::new(&[BOX, "[actors.box.rail]\npoints = [[-4, 0, 2], [0, 0, 2]]\n"]);
    yard.session.select([address("actors.box")]);
    yard.click(vec3(0.0, 1.0, 2.0));
    assert_eq!(yard.selected(), ["actors.box.rail.points[1]"]);
}

#[test]
fn a_point_of_an_actors_rail_slides_over_the_floor_and_up_a_step() {
    let mut yard = Yard::new(&["[actors.box]\nmodel = 'crate.obj'\nrail.points = [[-4, 1, 2], [0, 1, 2]]\n"]);
    yard.session.select([address("actors.box")]);
    yard.drag(vec3(0.0, 1.0, 2.0), vec3(5.0, 1.0, -3.0));
    assert_near(yard.vector("actors.box.rail.points[1]"), vec3(5.0, 1.4, -3.0), 0.01);
    // It now has the gizmo, whose ring is wider than the point.
    let ring = yard.pixel(vec3(5.0, 1.4, -3.0)) + vec2(-7.0, 0.0);
    yard.drag_with(Button::Left, ring, yard.pixel(vec3(-2.0, 1.4, 0.0)) + vec2(-7.0, 0.0));
    assert_near(yard.vector("actors.box.rail.points[1]"), vec3(-2.0, 1.0, 0.0), 0.1);
}
