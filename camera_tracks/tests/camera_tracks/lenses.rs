use backlot_camera_tracks::{Lens, View, euler_degrees};
use glam::{Quat, Vec3};

use crate::assert_near;

fn view(pitch: f32, yaw: f32, lens: Lens) -> View {
    View::new(Vec3::ZERO, euler_degrees(Vec3::new(pitch, yaw, 0.0)), lens)
}

#[test]
fn an_eighteen_millimetre_lens_on_full_frame_sees_a_right_angle() {
    let mut lens = Lens::default();
    lens.focal_length = 18.0;
    assert_near(lens.horizontal_fov().to_degrees(), 90.0, 1e-4);
}

#[test]
fn a_blend_between_level_views_stays_level() {
    let (from, to) = (view(-40.0, 0.0, Lens::default()), view(-30.0, 120.0, Lens::default()));
    for step in 0..=10 {
        assert_near((from.blend(&to, step as f32 / 10.0, Quat::IDENTITY).rotation * Vec3::X).y, 0.0, 1e-5);
    }
    assert!(from.blend(&to, 1.0, Quat::IDENTITY).rotation.abs_diff_eq(to.rotation, 1e-5));
}

#[test]
fn depth_of_field_blends_in_from_a_pinhole() {
    let [mut near, mut far] = [Lens::default(); 2];
    (near.f_stop, near.focus_distance, far.focus_distance) = (Some(2.0), 1.0, 4.0);
    let lens = view(0.0, 0.0, far).blend(&view(0.0, 0.0, near), 0.5, Quat::IDENTITY).lens;
    assert_near(lens.f_stop.unwrap(), 4.0, 1e-5);
    assert_near(lens.focus_distance, 1.6, 1e-5);
}
