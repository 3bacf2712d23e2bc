use backlot_camera_tracks::{
    Aim, Base, Camera, Crane, Cue, Curve, Ease, Error, Follow, Handheld, Impact, Key, Mark, Orbit, Setup, Tangent,
    Target, View,
};
use glam::{Quat, Vec3};

fn view(at: f64, change: impl FnOnce(&mut Setup)) -> View {
    let mut setup = Setup::default();
    change(&mut setup);
    Camera::new(setup, 4.0, &()).unwrap().view(at, 0.0, &())
}

#[test]
fn new_rigs_stand_where_their_docs_say() {
    let place = |base, crane| view(1.0, |setup| (setup.rig.base, setup.rig.crane) = (base, crane)).position;
    assert_eq!(place(Base::Follow(Follow::new(Vec3::X.into())), None), Vec3::new(1.0, 1.0, -4.0));
    assert_eq!(place(Base::Orbit(Orbit::new(Vec3::X.into())), None), Vec3::new(1.0, 0.0, 4.0));
    assert_eq!(place(Base::default(), Some(Crane::default())), Vec3::new(0.0, 1.5, -4.0));
}

#[test]
fn new_shakes_move_the_camera_and_an_impact_ends() {
    assert_ne!(view(1.0, |setup| setup.shake.handheld = Some(Handheld::default())).rotation, Quat::IDENTITY);
    let struck = |at| view(at, |setup| setup.shake.impacts.push(Impact::new(1.0))) != View::default();
    assert_eq!([0.9, 1.1, 1.5, 1.7].map(struck), [false, true, true, false]);
}

#[test]
fn a_cue_on_no_point_is_refused() {
    let mut setup = Setup::default();
    setup.aim = Aim::at(Target::Cues(vec![Cue::new(0.0, Mark::Point(Vec3::NAN), Ease::Step)]));
    assert_eq!(Camera::new(setup, 1.0, &()), Err(Error::OutOfRange("a cue's point")));
}

#[test]
fn a_stop_that_overshoots_every_number_leaves_the_view_finite() {
    let steep = Key::new(0.0, 2.0).with_tangents(Tangent::AUTO, Tangent::sloped(f32::MAX));
    let stops = Curve::from_keys([steep, Key::new(100.0, 2.0)]).ok();
    assert!(view(30.0, |setup| setup.optics.f_stop = stops).lens.f_stop.is_none_or(f32::is_finite));
}
