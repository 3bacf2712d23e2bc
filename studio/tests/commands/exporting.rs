//! `eval`, `export` and `inspect`.

use glam::Vec3;
use serde_json::{Value, json};

use crate::{CAMERA, Desk, HEADER};

fn lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn position(of: &Value) -> Vec3 {
    Vec3::from_array(serde_json::from_value(of["position"].clone()).unwrap())
}

fn exported_demo() -> Desk {
    let desk = Desk::new();
    desk.succeed("new film/demo.cut.toml --demo");
    desk.succeed("export film/lesson.cut.toml -o game/data/demo.cut");
    desk
}

#[test]
fn eval_prints_a_line_a_step_with_its_events_and_stops_at_the_end() {
    let desk = Desk::new();
    let events = "events = [{ at = 1.6, name = 'b' }, { at = 1.6, name = 'a' }, { at = 1, name = 'first' }]";
    desk.write("a.cut.toml", format!("{HEADER}{CAMERA}{events}"));
    let lines = lines(&desk.succeed("eval a.cut.toml --range 1s..9s --step 15f"));
    let column = |key: &str| Value::from_iter(lines.iter().map(|line| line[key].clone()));
    assert_eq!(
        [column("time"), column("frame"), column("events")],
        [json!([1.0, 1.5]), json!([30, 45]), json!([["first"], ["b", "a"]])]
    );
    let camera = &lines[0]["camera"];
    assert_eq!(
        (&camera["name"], position(camera), &camera["focal_length"]),
        (&json!("main"), Vec3::Z * 4.0, &json!(36.0))
    );
}

#[test]
fn eval_prints_payloads_and_values_and_passes_through_holds() {
    let desk = Desk::new();
    let tables = "holds = [{ at = 0.5 }]
        events = [{ at = 1, name = 'bare' }, { at = 1, name = 'give', payload = { item = 'key', count = 2.5 } }]
        values = { hud = false, tension = [{ at = 0, value = 0, ease = 'linear' }, { at = 2, value = 1 }] }";
    desk.write("a.cut.toml", format!("{HEADER}{CAMERA}{tables}"));
    let line = &lines(&desk.succeed("eval a.cut.toml --at 1"))[0];
    assert_eq!(line["payloads"], json!([{}, { "item": "key", "count": 2.5 }]));
    assert_eq!(line["values"], json!({ "hud": false, "tension": 0.5 }));
}

#[test]
fn a_range_past_the_end_prints_nothing_and_says_why() {
    let desk = Desk::new();
    desk.write("a.cut.toml", format!("{HEADER}{CAMERA}"));
    let outcome = desk.run("eval a.cut.toml --range 30..60");
    assert_eq!((outcome.status, &*outcome.out), (Some(0), ""));
    assert!(outcome.messages.starts_with("warning:") && outcome.messages.contains("0s to 2s"), "{}", outcome.messages);
}

#[test]
fn a_moment_alone_is_the_same_line_as_in_a_run() {
    let desk = exported_demo();
    let run = desk.succeed("eval film/lesson.cut.toml --range 0..200f --joints");
    for frame in [199, 0, 131, 77] {
        assert_eq!(
            desk.succeed(&format!("eval film/lesson.cut.toml --at {frame}f --joints")).trim(),
            run.lines().nth(frame).unwrap()
        );
    }
}

#[test]
fn an_export_agrees_with_its_source_within_the_tolerance_between_frames_too() {
    let desk = exported_demo();
    let [source, export] = ["film/lesson.cut.toml", "game/data/demo.cut"]
        .map(|file| lines(&desk.succeed(&format!("eval {file} --range 0..99 --step 0.037 --joints"))));
    assert!(source.len() > 200 && source.len() == export.len());
    for (source, export) in source.iter().zip(&export) {
        assert_eq!(source["events"], export["events"]);
        assert!(position(&source["camera"]).distance(position(&export["camera"])) <= 1e-4);
        for (name, joint) in source["actors"]["fox"]["joints"].as_object().unwrap() {
            let error = position(joint).distance(position(&export["actors"]["fox"]["joints"][name]));
            assert!(error <= 1e-4, "{name} is {error} m off at {}", source["time"]);
        }
    }
}

#[test]
fn an_export_in_another_folder_finds_its_assets_and_looks_like_its_source() {
    let desk = exported_demo();
    desk.succeed("render film/lesson.cut.toml --at 7 --size 160x90 -o source.png");
    desk.succeed("render game/data/demo.cut --at 7 --size 160x90 -o export.png");
    assert!(desk.picture("source.png").distance(&desk.picture("export.png")) < 0.001);
    assert!(desk.succeed("inspect game/data/demo.cut --json").contains("../../film/fox.glb"));
}

#[test]
fn the_edits_camera_goes_out_as_gltf_and_comes_back_as_keys() {
    let desk = exported_demo();
    desk.succeed("export film/lesson.cut.toml -o camera.glb");
    desk.write("other.cut.toml", "# Mine.\nformat = 1\nfps = 24\nduration = 12\n");
    assert_eq!(desk.succeed("import-camera other.cut.toml camera.glb --at 1s").lines().count(), 1);
    assert!(desk.read("other.cut.toml").starts_with(b"# Mine.\n"));
    let original = lines(&desk.succeed("eval film/lesson.cut.toml --range 0..10"));
    let imported = lines(&desk.succeed("eval other.cut.toml --range 1..11"));
    assert_eq!((original.len(), imported.len()), (240, 240));
    for (original, imported) in original.iter().zip(&imported) {
        assert!(position(&original["camera"]).distance(position(&imported["camera"])) < 0.002, "{}", original["frame"]);
    }
}

#[test]
fn an_actors_performance_goes_out_as_a_clip_that_plays_the_same() {
    let desk = exported_demo();
    desk.succeed("export film/lesson.cut.toml --actor fox -o played.glb");
    desk.write(
        "other.cut.toml",
        format!("{HEADER}{CAMERA}actors.fox = {{ model = 'played.glb', clips = [{{ at = 0, clip = 0 }}] }}"),
    );
    let [original, played] = ["film/lesson.cut.toml", "other.cut.toml"]
        .map(|file| lines(&desk.succeed(&format!("eval {file} --at 1.5 --joints"))).remove(0));
    for (name, joint) in original["actors"]["fox"]["joints"].as_object().unwrap() {
        assert!(position(joint).distance(position(&played["actors"]["fox"]["joints"][name])) < 0.001, "{name}");
    }
    assert!(desk.fail("export film/lesson.cut.toml --actor fix -o played.glb", 1).contains("fox"));
}

#[test]
fn a_truncated_damaged_or_newer_export_is_refused_and_says_which() {
    let desk = exported_demo();
    let whole = desk.read("game/data/demo.cut");
    let changed = |at: usize| {
        whole.iter().enumerate().map(|(index, byte)| byte ^ (0x40 * u8::from(index == at))).collect::<Vec<_>>()
    };
    // The version follows eight bytes of signature.
    for (bytes, cause) in
        [(whole[..whole.len() / 2].to_vec(), "truncated"), (changed(whole.len() / 2), "damaged"), (changed(8), "newer")]
    {
        desk.write("bad.cut", bytes);
        for words in ["eval --at 0", "inspect", "render -o out.mp4", "play"] {
            let messages = desk.fail(&format!("{words} bad.cut"), 1);
            assert!(messages.contains("bad.cut") && messages.contains(cause), "{messages}");
        }
    }
}

#[test]
fn a_failed_command_leaves_an_existing_output_untouched() {
    let desk = exported_demo();
    std::fs::remove_file(desk.path("film/fox.glb")).unwrap();
    for (words, output) in [
        ("export film/lesson.cut.toml", "out.cut"),
        ("render game/data/demo.cut", "out.mp4"),
        ("view film/fox.glb", "out.png"),
    ] {
        desk.write(output, "precious");
        assert!(desk.fail(&format!("{words} -o {output}"), 1).contains("fox.glb"));
        assert_eq!(desk.read(output), b"precious");
    }
}
