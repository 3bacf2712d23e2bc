use backlot_session::canvas::Shape;
use glam::{Vec2, vec2};

use super::desk::{ALT, CONTROL, Desk, SCENE, SHIFT, assert_near};

fn lamp() -> Desk {
    let mut desk = Desk::new().plotting("lights.lamp");
    let key = desk.on_plot(4.0, 4.0);
    desk.click(key);
    desk
}

fn intensity(desk: &Desk, seconds: f64) -> f64 {
    desk.frame(seconds).lights[0].intensity.into()
}

/// Just before the middle key, and just after.
fn slopes(desk: &Desk) -> [f64; 2] {
    [-0.01, 0.01].map(|step| (intensity(desk, 4.0 + step) - 4.0) / step)
}

/// The far ends of the two handles that are drawn.
fn handles(desk: &mut Desk) -> Vec<Vec2> {
    let key = desk.on_plot(4.0, 4.0);
    let end = |shape: &Shape| match shape {
        Shape::Line { points, .. } if points.len() == 2 && points[0].distance(key) < 2.0 => Some(points[1]),
        _ => None,
    };
    desk.draw().shapes.iter().filter_map(end).collect()
}

fn drag_out_handle(desk: &mut Desk, seconds: f64, value: f64) {
    let (from, to) = (handles(desk)[1], desk.on_plot(seconds, value));
    desk.drag(from, to);
}

#[test]
fn a_key_is_dragged_in_time_and_value_on_one_line() {
    let mut desk = lamp();
    let (from, to) = (desk.on_plot(4.0, 4.0), desk.on_plot(5.5, 9.0));
    desk.drag(from, to);
    assert_near(intensity(&desk, 5.5), 9.0, 0.05);
    assert_eq!((desk.new_lines().len(), desk.times("lights.lamp.intensity", "at")), (1, vec![2.0, 5.5, 8.0]));
    desk.key("Ctrl+Z");
    assert_eq!(desk.text(), SCENE);
}

#[test]
fn shift_keeps_to_one_direction_and_a_value_stops_at_its_limit() {
    let mut desk = lamp();
    let from = desk.on_plot(4.0, 4.0);
    desk.modifiers = SHIFT;
    desk.drag(from, from + vec2(40.0, 900.0));
    assert_eq!(desk.new_lines(), [r#"{ at = "4s", value = 0 },"#]);
}

#[test]
fn one_component_of_a_vector_moves_alone() {
    let mut desk = Desk::new().plotting("actors.fox.position");
    let (from, to) = (desk.on_plot(0.0, -4.0), desk.on_plot(0.0, -1.0));
    desk.drag(from, to);
    let position = desk.frame(0.0).roles[0].transform.translation;
    assert_eq!(position.truncate(), Vec2::ZERO);
    assert_near(position.z, -1.0, 0.02);

    let y = desk.find("Y").center();
    desk.click(y);
    let (from, to) = (desk.on_plot(5.0, 0.0), desk.on_plot(5.0, 0.5));
    desk.drag(from, to);
    assert_near(desk.frame(5.0).roles[0].transform.translation.distance(glam::vec3(0.0, 0.5, 0.0)), 0.0, 0.01);
}

#[test]
fn a_handle_turns_both_sides_until_it_is_broken() {
    let mut desk = lamp();
    drag_out_handle(&mut desk, 5.0, 9.0);
    slopes(&desk).into_iter().for_each(|slope| assert_near(slope, 5.0, 0.15));
    desk.modifiers = ALT;
    drag_out_handle(&mut desk, 5.0, 3.0);
    assert_near(slopes(&desk)[0], 5.0, 0.15);
    assert_near(slopes(&desk)[1], -1.0, 0.1);

    desk.key("2");
    slopes(&desk).into_iter().for_each(|slope| assert_near(slope, 0.0, 0.05));
    assert_eq!(desk.new_lines(), [r#"{ at = "4s", value = 4, tangent = "flat" },"#]);
    desk.key("1");
    assert_eq!(desk.text(), SCENE);
}

#[test]
fn a_weighted_handle_is_the_control_point_of_a_bezier() {
    let mut desk = lamp();
    desk.modifiers = CONTROL;
    drag_out_handle(&mut desk, 7.0, 4.0);
    let wanted = desk.on_plot(7.0, 4.0);
    assert_near(handles(&mut desk)[1].distance(wanted), 0.0, 2.0);
    // The Bézier (4, 4), (7, 4), (8 - 4/3, 12), (8, 12), half way along.
    assert_near(intensity(&desk, (4.0 + 3.0 * 7.0 + 3.0 * (8.0 - 4.0 / 3.0) + 8.0) / 8.0), 8.0, 0.1);
}

#[test]
fn linear_and_stepped_sides_have_no_handle() {
    let mut desk = lamp();
    desk.key("5");
    assert_near(intensity(&desk, 5.0), 6.0, 1e-5);
    assert_eq!(handles(&mut desk).len(), 1);
    desk.key("6");
    assert_eq!(intensity(&desk, 7.95), 4.0);
}

#[test]
fn a_double_click_adds_a_key_and_a_box_gathers_keys_to_raise_together() {
    let mut desk = lamp();
    let (before, at) = (intensity(&desk, 6.0), desk.on_plot(6.0, 2.0));
    desk.double_click(at);
    assert_near(desk.number("lights.lamp.intensity[2].value"), before, 1e-3);

    let (from, to) = (desk.on_plot(1.0, 5.0), desk.on_plot(5.0, -1.0));
    desk.drag(from, to);
    let (from, to) = (desk.on_plot(2.0, 0.0), desk.on_plot(2.0, 2.0));
    desk.drag(from, to);
    for (seconds, wanted) in [(2.0, 2.0), (4.0, 6.0), (8.0, 12.0)] {
        assert_near(intensity(&desk, seconds), wanted, 0.05);
    }
}
