//! Problems, and exit statuses.

use backlot_tests::shapes::{card, matte, model, skinned};
use glam::Vec3;
use serde_json::Value;

use crate::{CAMERA, Desk, HEADER};

const FAULTY: &str = r#"format = 1
fps = 30
duration = "2s"

[sets.yard]
model = "courtyrd.glb"

[actors.fox]
model = "fox.glb"
clips = [{ at = 0, clip = "Wlak" }]

[actors.puppet]
model = "puppet.glb"

[cameras.wide]
position = [0, 1, 4]
aim = "puppet/jiont0"
focal_lenght = 24

[[shots]]
at = 0
camera = "wdie"
"#;

const EXPECTED: [(u64, u64, &str); 5] =
    [(6, 9, "courtyard.glb"), (10, 27, "Walk"), (17, 7, "joint0"), (18, 1, "focal_length"), (22, 10, "wide")];

fn faulty() -> Desk {
    let desk = Desk::new();
    desk.succeed("new demo.cut.toml --demo");
    desk.model("puppet.glb", skinned(model([(card(Vec3::ZERO, 1.0), matte(Vec3::ONE))]), 1, |_| ([0, 0], 0.0)));
    desk.write("faulty.cut.toml", FAULTY);
    desk
}

#[test]
fn every_command_reports_all_problems_with_their_places_and_nearest_names() {
    let desk = faulty();
    for words in ["check", "eval --at 0", "export -o out.cut", "render -o out.mp4", "inspect", "play"] {
        let messages = desk.fail(&format!("{words} faulty.cut.toml"), 1);
        let errors: Vec<_> = messages.lines().filter(|line| line.starts_with("error:")).collect();
        assert_eq!(errors.len(), EXPECTED.len(), "{messages}");
        for (error, (line, column, nearest)) in errors.iter().zip(EXPECTED) {
            assert!(
                error.contains(&format!("faulty.cut.toml:{line}:{column}:")) && error.contains(&format!("{nearest}`?")),
                "{error}"
            );
        }
    }
}

#[test]
fn problems_as_json_go_to_standard_output() {
    let outcome = faulty().run("check faulty.cut.toml --json");
    assert_eq!((outcome.status, &*outcome.messages), (Some(1), ""));
    let verdict: Value = serde_json::from_str(&outcome.out).unwrap();
    let places = verdict["problems"]
        .as_array()
        .unwrap()
        .iter()
        .map(|problem| (problem["line"].as_u64(), problem["column"].as_u64()));
    assert!(places.eq(EXPECTED.map(|(line, column, _)| (Some(line), Some(column)))), "{verdict}");
}

#[test]
fn a_warning_is_no_failure() {
    let desk = Desk::new();
    desk.write(
        "fast.cut.toml",
        format!("{HEADER}cameras.main.rail = {{ points = [[0, 0, 0], [1, 0, 0]], speed = 5 }}"),
    );
    let outcome = desk.run("check fast.cut.toml");
    assert_eq!((outcome.status, &*outcome.out), (Some(0), ""));
    assert!(outcome.messages.starts_with("warning: fast.cut.toml:4:"), "{}", outcome.messages);
}

#[test]
fn wrong_usage_exits_with_2_and_names_the_flag() {
    let desk = Desk::new();
    desk.write("a.cut.toml", format!("{HEADER}{CAMERA}"));
    for (words, named) in [
        ("eval a.cut.toml", "--at"),
        ("eval a.cut.toml --at 1 --range 0..1", "--range"),
        ("eval a.cut.toml --at soon", "--at"),
        ("eval a.cut.toml --at -1", "--at"),
        ("eval a.cut.toml --range 0..1 --step 0", "--step"),
        ("export a.cut.toml -o a.cut --tolerance -1", "--tolerance"),
        ("export a.cut.toml -o a.cut.toml", "a.cut.toml"),
        ("export a.cut.toml -o other.cut.toml", "name of a source"),
        ("export a.cut.toml -o a.mp4", "backlot render"),
        ("render a.cut.toml -o a.png", "%04d"),
        ("render a.cut.toml -o a.mp4 --size 33x33", "34x34"),
        ("new folder/", "folder.cut.toml"),
        ("render a.cut.toml -o a.mp4 --size 0x10", "--size"),
        ("render a.cut.toml -o a.mp4 --range 5..6", "--range"),
        ("render a.cut.toml -o a.avi", "a.avi"),
        ("new b.cut.toml --actor hero", "--actor"),
    ] {
        let messages = desk.fail(words, 2);
        assert!(messages.contains(named), "{words}: {messages}");
    }
}

#[test]
fn a_file_that_is_missing_or_of_the_wrong_kind_is_named() {
    let desk = Desk::new();
    desk.write("noise.cut.toml", [0xff, 0x00, 0x93, 0x01, 0x02]);
    std::fs::create_dir(desk.path("folder.cut.toml")).unwrap();
    for file in ["gone.cut.toml", "gone.cut", "noise.cut.toml", "folder.cut.toml"] {
        for words in ["check", "eval --at 0", "inspect", "render -o out.png --at 0"] {
            assert!(desk.fail(&format!("{words} {file}"), 1).contains(file));
        }
    }
}

#[test]
fn no_output_replaces_a_file_that_it_is_made_from() {
    let desk = Desk::new();
    desk.painted_wall([255; 4]);
    desk.write("a.cut.toml", format!("{HEADER}{CAMERA}sets.wall.model = 'wall.obj'"));
    desk.succeed("export a.cut.toml -o a.cut");
    let paint = desk.read("paint.png");
    for words in [
        "render a.cut.toml --at 0 -o paint.png",
        "render a.cut --at 0 -o missing/../paint.png",
        "contact-sheet a.cut.toml -o paint.png",
        "view wall.obj -o paint.png",
        "export a.cut.toml -o wall.mtl",
        "job a.cut.toml -o a.mp4 --template wall.obj",
    ] {
        assert!(desk.fail(words, 2).contains("would replace"), "{words}");
    }
    assert_eq!(desk.read("paint.png"), paint);
}

#[test]
fn every_flag_has_help_and_is_in_the_manual() {
    let (desk, manual) = (Desk::new(), include_str!("../../../docs/commands.md"));
    let overview = desk.succeed("--help");
    let listed = overview.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let commands: Vec<_> =
        listed.filter_map(|line| line.split_whitespace().next()).filter(|it| *it != "help").collect();
    assert!(commands.len() > 15, "{overview}");
    for command in commands {
        assert!(manual.contains(&format!("`backlot {command}")), "{command}");
        for line in desk.succeed(&format!("{command} -h")).lines().filter(|line| line.trim().starts_with('-')) {
            let (flag, help) = line.trim().split_once("  ").unwrap_or((line, ""));
            assert!(help.trim().starts_with(|letter: char| letter != '['), "{command} {flag} has no help");
            // The short name, where there is one.
            let name = flag.split([',', ' ']).next().unwrap();
            assert!(name == "-h" || manual.contains(name), "{command} {flag} is not in the manual");
        }
    }
}
