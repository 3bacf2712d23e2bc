//! A selected camera's focus. The camera stands at (-2, 2, 4) and looks down -Z.

use backlot_session::canvas::Shape;

use super::*;

fn focused(on: &str) -> Yard {
    let mut yard = Yard::new(&[BOX, STILL, on]);
    yard.session.select([address("cameras.still")]);
    yard
}

#[test]
fn a_point_of_focus_is_picked_by_its_marker_and_moved() {
    let (mut yard, point) = (focused("focus = [-3, 3, -1]\n"), vec3(-3.0, 3.0, -1.0));
    yard.click(point);
    assert_eq!(yard.selected(), ["cameras.still.focus"]);
    yard.pull(point, Vec3::Z, -2.0);
    assert!((yard.session.frame().camera.lens.focus_distance - 7.0).abs() < 0.01, "{}", yard.text());
}

#[test]
fn a_distance_of_focus_is_pulled_along_the_cameras_axis_in_the_take_that_has_it() {
    let mut yard = focused("focus = 'box'\ntake = 'b'\ntakes.b.focus_distance = 5\n");
    let point = vec3(-2.0, 2.0, -1.0);
    yard.click(point);
    assert_eq!(yard.selected(), ["cameras.still.takes.b.focus_distance"]);
    yard.pull(point, Vec3::Z, 1.5);
    assert!((yard.session.frame().camera.lens.focus_distance - 3.5).abs() < 0.01, "{}", yard.text());
}

#[test]
fn the_sharp_plane_is_drawn_through_the_actor_in_focus() {
    let mut yard = focused("focus = 'box'\nfocal_length = 72\n");
    // The box is 4 m ahead, where 72 mm takes in 2 m by 1.125 m.
    let corner = yard.pixel(vec3(-1.0, 2.5625, 0.0));
    let passes = |shape: &Shape| matches!(shape, Shape::Line { points, .. } if points.iter().any(|it| it.distance(corner) < 0.5));
    assert!(yard.draw().shapes.iter().any(passes));
}
