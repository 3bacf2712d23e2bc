use backlot_camera_tracks::{
    Aim, Base, Camera, Curve, Ease, Framing, Key, Setup, Sight, Stage, Subject, Target, Tracking, View,
};
use glam::{Vec2, Vec3};
use proptest::prelude::*;

use crate::{assert_near, seeded};

struct Walker<F>(F);

impl<F: Fn(f64) -> Vec3> Stage for Walker<F> {
    fn subject(&self, _: usize, seconds: f64) -> Subject {
        Subject::at(self.0(seconds))
    }
}

fn tracking(damping: f32, look_ahead: f32, stage: &dyn Stage) -> Camera {
    let mut tracking = Tracking::new(Sight::Target(Target::subject(0)));
    (tracking.lag.damping, tracking.lag.look_ahead) = (damping.into(), look_ahead.into());
    let mut setup = Setup::default();
    setup.aim = tracking.into();
    Camera::new(setup, 10.0, stage).unwrap()
}

fn composed(subject: Vec3, screen: Vec2) -> Aim {
    let mut tracking = Tracking::new(Sight::Target(subject.into()));
    tracking.screen = screen.into();
    tracking.into()
}

/// Where the line of sight crosses the plane 10 m down -Z.
fn aimed_x(view: View) -> f32 {
    let forward = view.rotation * Vec3::NEG_Z;
    forward.x / -forward.z * 10.0
}

#[test]
fn damping_follows_the_closed_form_of_a_critically_damped_spring() {
    let stage = Walker(|at: f64| Vec3::new(1.4 * at as f32, 0.0, -10.0));
    let camera = tracking(0.5, 0.0, &stage);
    for at in (0..400).map(|step| f64::from(step) / 97.0) {
        let expected = 1.4 * (at - 0.5 + (0.5 + at) * (-4.0 * at).exp());
        assert_near(aimed_x(camera.view(at, 0.0, &stage)), expected, 5e-4);
    }
}

#[test]
fn look_ahead_tracks_where_the_subject_will_be() {
    let stage = Walker(|at: f64| Vec3::new(at.sin() as f32, 0.0, -10.0));
    assert_near(aimed_x(tracking(0.0, 0.7, &stage).view(2.01, 0.0, &stage)), 2.71_f64.sin(), 1e-4);
}

#[test]
fn a_subject_that_jumps_is_not_chased() {
    let stage = Walker(|at: f64| Vec3::new(if at < 2.005 { -3.0 } else { 4.0 }, 0.0, -10.0));
    let camera = tracking(1.0, 0.5, &stage);
    assert_near(aimed_x(camera.view(2.004, 0.0, &stage)), -3.0, 1e-4);
    assert_near(aimed_x(camera.view(2.005, 0.0, &stage)), 4.0, 1e-4);
}

#[test]
fn a_camera_that_rises_to_look_straight_down_keeps_its_heading() {
    let mut setup = Setup::default();
    setup.rig.base = Base::Position(
        Curve::from_keys([Key::new(0.0, Vec3::new(5.0, 1.0, 0.0)), Key::new(2.0, Vec3::Y * 5.0)]).unwrap(),
    );
    setup.aim = Aim::at(Vec3::ZERO.into());
    let camera = Camera::new(setup, 8.0, &()).unwrap();
    for at in (0..=80).map(|step| f64::from(step) / 10.0) {
        assert!((camera.view(at, 0.0, &()).rotation * Vec3::X).abs_diff_eq(Vec3::NEG_Z, 1e-4), "at {at}");
    }
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn a_subject_lands_where_it_is_composed(
        subject in prop::array::uniform3(-9.0_f32..9.0),
        screen in prop::array::uniform2(0.1_f32..0.9),
        focal_length in 18.0_f32..200.0,
        roll in prop_oneof![Just(0.0_f32), -180.0_f32..180.0],
    ) {
        let (subject, screen, mut setup) = (Vec3::from(subject), Vec2::from(screen), Setup::default());
        setup.aim = composed(subject, screen);
        (setup.optics.focal_length, setup.roll) = (focal_length.into(), roll.into());
        let view = Camera::new(setup, 1.0, &()).unwrap().view(0.5, 0.0, &());
        let landed = Framing::default().picture(16.0 / 9.0, &view.lens).project(view.rotation.inverse() * subject).unwrap();
        prop_assert!(((landed - screen) * Vec2::new(1920.0, 1080.0)).length() < 0.02);
        if roll == 0.0 && subject.normalize().y.abs() < 0.7 {
            prop_assert!((view.rotation * Vec3::X).y.abs() < 1e-5, "the horizon is tilted");
        }
    }

    #[test]
    fn passing_over_or_under_a_subject_turns_gently_and_ends_upright(
        height in prop_oneof![0.3_f32..6.0, -6.0_f32..-0.3],
        miss in prop_oneof![Just(0.0_f32), -0.02_f32..0.02, -0.4_f32..0.4],
        bearing in 0.0_f32..6.3,
        screen in prop_oneof![Just(0.5_f32), Just(1.0 / 3.0)],
    ) {
        let place = |along| glam::Quat::from_rotation_y(bearing) * Vec3::new(along, height, miss);
        let mut setup = Setup::default();
        setup.rig.base = Base::Position(Curve::from_keys([Key::new(0.0, place(-5.6)).with_ease(Ease::Linear), Key::new(8.0, place(5.6))]).unwrap());
        setup.aim = composed(Vec3::ZERO, Vec2::splat(screen));
        let camera = Camera::new(setup, 8.0, &()).unwrap();
        let rotation = |at| camera.view(at, 0.0, &()).rotation;
        for at in (0..8 * 96).map(|step| f64::from(step) / 96.0) {
            let turn = rotation(at).angle_between(rotation(at + 1.0 / 24.0)).to_degrees();
            prop_assert!(turn < 15.0, "it turns {turn} degrees at {at}");
        }
        prop_assert!((rotation(7.0) * Vec3::X).y.abs() < 1e-5 && (rotation(7.0) * Vec3::Y).y > 0.0);
    }
}
