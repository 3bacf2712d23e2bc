//! The committed demo keeps the promises that its comments and docs/demo.md make.

use std::fs;
use std::path::{Path, PathBuf};

use backlot_authoring::{Compiler, Document};
use backlot_timeline::{Cutscene, Frame, Time, evaluate};
use glam::Vec3;

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../assets/demo")
}

fn compile(name: &str) -> Cutscene {
    let compilation = Compiler::default().compile(&Document::open(folder().join(name)).unwrap());
    assert!(compilation.problems.is_empty(), "{:#?}", compilation.problems);
    compilation.cutscene.unwrap()
}

#[test]
fn the_demo_is_small_enough_to_embed() {
    let bytes: u64 = fs::read_dir(folder()).unwrap().map(|entry| entry.unwrap().metadata().unwrap().len()).sum();
    assert!(bytes < 6_000_000, "the demo takes {bytes} bytes");
}

#[test]
fn the_film_is_long_enough_and_in_two_languages() {
    let film = compile("demo.cut.toml");
    assert!((30.0..=45.0).contains(&film.duration().seconds()) && film.shots().len() >= 6);
    assert!(film.lines().iter().all(|line| line.voice.is_some()));
    let french = film.in_language("fr").unwrap();
    assert!(film.lines().iter().zip(french.lines()).all(|(english, french)| english.text != french.text));
}

#[test]
fn the_foxs_heel_then_toe_stay_put_through_each_step() {
    const CYCLE: f64 = 20.0 / 24.0;
    // From the ankle to each end of the sole, and the part of the cycle for which that end is down.
    const CONTACTS: [(Vec3, f64, f64); 2] =
        [(Vec3::new(0.0, -0.08, -0.06), 0.0, 0.33), (Vec3::new(0.0, -0.08, 0.13), 0.15, 0.55)];
    let (demo, mut frame) = (compile("lesson.cut.toml"), Frame::default());
    let fox = demo.roles().iter().position(|role| role.name() == "fox").unwrap();
    let rig = demo.roles()[fox].rig();
    for step in 0..11 {
        let foot = rig.joint(["left_foot", "right_foot"][step % 2]).unwrap();
        for (offset, down, up) in CONTACTS {
            let mut contact = |share: f64| {
                let phase = step as f64 / 2.0 + down + (up - down) * share;
                evaluate(&demo, Time::from_seconds(phase * CYCLE), &mut frame);
                frame.roles[fox].joint_matrix(rig, foot).transform_point3(offset)
            };
            let planted = contact(0.0).with_y(0.0);
            let slide = (0..=30).map(|at| contact(f64::from(at) / 30.0).distance(planted)).fold(0.0, f32::max);
            assert!(slide < 0.002, "step {step} slides by {slide} m");
        }
    }
}
