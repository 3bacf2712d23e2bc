//! The supervisor's part of `check`, and `first-cut`.

use backlot_tests::demo;
use backlot_tests::shapes::{card, matte, model};
use glam::Vec3;
use serde_json::{Value, json};

use crate::{Desk, HEADER};

#[test]
fn a_warning_has_its_frames_in_json_and_fails_only_when_denied() {
    let desk = Desk::new();
    desk.model("card.glb", model([(card(Vec3::ZERO, 1.0), matte(Vec3::ONE))]));
    let keys = "[{ at = 0, value = [0, 0, 10.5], ease = 'linear' }, { at = 2, value = [0, 0, -49.5] }]";
    let source = format!("{HEADER}sets.wall.model = 'card.glb'\ncameras.main.position = {keys}\n");
    desk.write("a.cut.toml", &source);
    let verdict: Value = serde_json::from_str(&desk.succeed("check a.cut.toml --json")).unwrap();
    let told =
        ["severity", "warning", "camera", "first_frame", "last_frame", "line"].map(|key| &verdict["problems"][0][key]);
    assert_eq!(json!(told), json!(["warning", "collision", "main", 10, 11, 5]));
    assert!(desk.fail("check a.cut.toml --deny-warnings", 1).starts_with("warning: a.cut.toml:5:"));
    assert_eq!(desk.run("check a.cut.toml --deny-warnings --json").status, Some(1));

    desk.write("a.cut.toml", source + "supervisor.silence = [{ at = '10f', length = '2f' }]");
    desk.succeed("check a.cut.toml --deny-warnings");
}

#[test]
fn a_first_cut_passes_the_check_and_a_bad_script_leaves_it_untouched() {
    let desk = Desk::new();
    for file in ["fox.glb", "hare.glb", "courtyard.glb"] {
        std::fs::copy(demo(file), desk.path(file)).unwrap();
    }
    desk.write("talk.txt", "Fox: Good evening.\nHare: Is it?\nFox: It was.\n");
    // What `new` wrote is taken up: its set, its actors and their places.
    desk.succeed("new talk.cut.toml --set courtyard.glb --actor fox=fox.glb");
    desk.succeed("first-cut talk.txt --actor hare=hare.glb --new-marks");
    desk.succeed("check talk.cut.toml --deny-warnings");
    let before = desk.read("talk.cut.toml");
    desk.write("talk.txt", "Fox: Good evening.\nOwl: Who?\n");
    assert!(
        desk.fail("first-cut talk.txt", 1).contains("talk.txt:2:1: unknown speaker `Owl`; the cast is `fox`, `hare`")
    );
    assert_eq!(desk.read("talk.cut.toml"), before);
    for words in ["first-cut talk.txt -o talk.cut", "first-cut talk.cut.toml", "first-cut talk.txt --near 1,2"] {
        desk.fail(words, 2);
    }
}
