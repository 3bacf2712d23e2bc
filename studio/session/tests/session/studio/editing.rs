//! What goes wrong with editing in other tools.

use std::process::Command;
use std::time::Duration;

use backlot_session::canvas::{Button, Motion};
use backlot_session::{Panel, actions};
use backlot_timeline::Time;
use glam::vec2;

use super::{SCENE, Studio, WINDOW};

#[test]
fn scrubbing_playing_and_saving_change_no_byte() {
    let source = SCENE.replace('\n', "\r\n");
    let mut studio = Studio::of(&source);
    studio.pick("wide");
    studio.keys("Shift+S Right Shift+Right Space");
    studio.session.advance(Duration::from_secs(3));
    studio.keys("K J K End Home 0 0 Ctrl+S");
    assert!(studio.notice().starts_with("Saved"));
    assert_eq!((studio.on_disk(), studio.session.undo_label()), (source, None));
}

#[test]
fn a_scrub_keeps_the_pointer_when_it_leaves_the_ruler_and_the_window() {
    let mut studio = Studio::new();
    let ruler = studio.find_in(Panel::Timeline, "2s");
    studio.press(Button::Left, ruler);
    studio.send(Motion::Move, vec2(WINDOW.x + 500.0, -300.0));
    assert_eq!(studio.session.playhead(), Time::from_seconds(8.0));
}

#[test]
fn renaming_carries_references_and_refuses_a_name_in_use() {
    let mut studio = Studio::new();
    for (old, new) in [("fox", "vixen"), ("close", "tight")] {
        studio.pick(old);
        studio.keys("F2");
        studio.enter(new);
    }
    let renamed = SCENE.replace("actors.fox", "actors.vixen").replace("fox/", "vixen/").replace("close", "tight");
    assert_eq!(studio.text(), renamed);
    studio.keys("F2");
    studio.enter("wide");
    assert!(studio.notice().contains("already exists") && studio.text() == renamed);
}

#[test]
fn moving_one_key_changes_one_line_and_edits_to_two_tracks_merge_in_git() {
    let (mut ours, mut theirs) = (Studio::new(), Studio::new());
    ours.select(&["actors.fox.position[1]"]);
    ours.find_in(Panel::Inspector, "Key 1");
    ours.fill("At", "4.5s");
    ours.keys("Ctrl+S");
    assert_eq!(ours.on_disk(), SCENE.replace("\"4s\", value", "\"4.5s\", value"));
    theirs.pick("lamp");
    theirs.click_end("Intensity");
    theirs.keys("Ctrl+S");
    std::fs::write(ours.path("base"), SCENE).unwrap();
    let files = [ours.path("scene.cut.toml"), ours.path("base"), theirs.path("scene.cut.toml")];
    assert!(Command::new("git").arg("merge-file").args(files).status().unwrap().success());
    let merged = ours.restart();
    assert_eq!(merged.get("actors.fox.position[1].at"), Some("4.5s".into()));
    assert_eq!(merged.get("lights.lamp.intensity[0].value"), Some(10.0.into()));
}

#[test]
fn a_thousand_edits_by_a_random_hand_undo_to_the_original_bytes() {
    let (mut studio, mut seed, mut edits) = (Studio::new(), 7u64, 0);
    let mut below = |limit: usize| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (seed >> 33) as usize % limit
    };
    let is_safe = |id: &str| {
        !["file.", "window.", "edit.undo", "edit.redo", "add.crowd"].iter().any(|start| id.starts_with(start))
    };
    let ids: Vec<_> = actions().map(|action| action.id).filter(|id| is_safe(id)).collect();
    let places =
        ["actors.fox", "actors.fox.position[0]", "actors.fox.clips[0]", "cameras.wide", "lights.lamp", "shots[1]"];
    while edits < 1000 {
        let before = studio.session.document().clone();
        studio.select(&[places[below(places.len())]]);
        studio.seek(below(80) as f64 / 10.0);
        match below(8) {
            0 => {
                let from = vec2(1270.0 + below(330) as f32, 90.0 + below(500) as f32);
                studio.drag(from, from + vec2(below(2) as f32 * 40.0, 0.0));
            }
            1 | 2 => _ = studio.session.run(ids[below(ids.len())]),
            3 => _ = studio.session.run("edit.key"),
            _ => _ = studio.session.set(&super::address("lights.lamp.intensity"), below(1000) as f64),
        }
        while studio.session.take_request().is_some() {}
        while !studio.session.has_keys() {
            studio.keys("Escape");
        }
        edits += usize::from(*studio.session.document() != before);
        // Now and then back to the start, which keeps the scene small and its things in it.
        if edits % 50 == 0 {
            let furthest = studio.text();
            let steps = std::iter::from_fn(|| studio.session.run("edit.undo").then_some(())).count();
            assert_eq!(studio.text(), SCENE);
            (0..steps).for_each(|_| _ = studio.session.run("edit.redo"));
            assert_eq!(studio.text(), furthest);
            while studio.session.run("edit.undo") {}
        }
    }
}
