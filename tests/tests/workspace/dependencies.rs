//! The layers, as Cargo itself reports them.

use std::collections::BTreeSet;
use std::process::Command;

/// Each package in a tree, as `name version features`.
fn tree(arguments: &str) -> BTreeSet<String> {
    let output = Command::new(env!("CARGO"))
        .args(["tree", "--locked", "--offline", "--prefix", "none", "--format", "{p} {f}"])
        .args(arguments.split(' '))
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let lines = String::from_utf8(output.stdout).unwrap();
    lines.lines().map(|line| line.trim_end_matches("(*)").trim().to_owned()).filter(|line| !line.is_empty()).collect()
}

fn links(package: &str, crates: &[&str]) -> BTreeSet<String> {
    let names = tree(&format!("--edges normal,build --all-features --package {package}")).into_iter();
    let names = names.filter_map(|line| line.split(' ').next().map(String::from));
    names.filter(|name| crates.iter().any(|wanted| name == wanted || name.starts_with(&format!("{wanted}-")))).collect()
}

const ENGINE: [&str; 3] = ["fyrox", "winit", "glow"];
const STUDIO: [&str; 6] =
    ["ffmpeg", "backlot-authoring", "backlot-capture", "backlot-session", "fyroxed", "fyroxed_base"];

#[test]
fn the_engine_free_crates_have_no_engine() {
    for package in ["timeline", "camera-tracks", "assets", "authoring", "audio", "text", "bake", "capture", "session"] {
        assert_eq!(links(&format!("backlot-{package}"), &ENGINE), BTreeSet::new(), "{package}");
    }
    assert!(links("backlot-player", &ENGINE).contains("fyrox"), "the check can see an engine");
}

#[test]
fn the_timeline_reads_no_models_and_plays_no_sound() {
    assert_eq!(links("backlot-timeline", &["backlot-assets", "gltf", "image", "kira", "toml_edit"]), BTreeSet::new());
}

#[test]
fn a_game_gets_no_ffmpeg_authoring_or_editor() {
    assert_eq!(links("backlot-player", &STUDIO), BTreeSet::new());
    assert_eq!(links("backlot-player", &["backlot"]).get("backlot"), None);
    assert!(links("backlot", &STUDIO).is_superset(&["ffmpeg-next".into(), "backlot-authoring".into()].into()));
}

#[test]
fn installing_and_testing_share_one_build_of_fyrox() {
    let package = |line: &String| line.split(' ').take(2).collect::<Vec<_>>().join(" ");
    let engine: BTreeSet<_> = tree("--edges normal,build --package fyrox").iter().map(package).collect();
    let under_fyrox = |lines: BTreeSet<String>| {
        lines.into_iter().filter(|line| engine.contains(&package(line))).collect::<BTreeSet<_>>()
    };
    let (installed, tested) =
        (under_fyrox(tree("--edges normal,build --package backlot")), under_fyrox(tree("--workspace")));
    assert!(installed.len() > 100);
    let differing: Vec<_> = installed.symmetric_difference(&tested).collect();
    assert!(differing.is_empty(), "turn these features on in studio/Cargo.toml too: {differing:#?}");
}
