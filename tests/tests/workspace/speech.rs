//! Lines as a game meets them.

use std::sync::Arc;

use backlot_authoring::{DEFAULT_TOLERANCE, export};
use backlot_player::{Cutscene, Library, Player, Staging};
use backlot_tests::demo;

use crate::world::{DT, World, reel};

const TALK: &str = r#"cameras.main = {}
actors.fox.model = "fox.glb"
holds = [{ at = "ask.end" }, { at = "answer + 0.25s" }]
lines = [
  { at = 0, name = "ask", length = 0.5, text = { en = "Well?", de = "Nun?" }, voice.de = "chime.ogg" },
  { at = "ask.end", name = "answer", speaker = "fox", length = 1, text = "Aaaaaaaa" },
]"#;

/// What is drawn, which must be what the game is handed too.
fn shown(player: &Player) -> Option<&str> {
    let drawn = player.setup().overlays.first().and_then(|overlay| overlay.words());
    assert_eq!(drawn, player.lines().next().map(|line| &*line.text));
    drawn
}

#[test]
fn a_hold_keeps_the_last_line_on_the_screen_and_the_mouth_shut() {
    let mut world = World::new();
    let mut player = world.start(&reel(&TALK.replace(", voice.de = \"chime.ogg\"", "")), &Staging::default());
    let is_open = |player: &Player| player.frame().roles[0].morph_weights.iter().any(|weight| *weight > 0.5);
    for seconds in [0.25, 0.25, 1.0] {
        world.run(&mut player, seconds);
        assert_eq!(shown(&player), Some("Well?"));
    }
    player.release();
    world.run(&mut player, 0.125);
    assert_eq!((shown(&player), is_open(&player)), (Some("Aaaaaaaa"), true));
    world.run(&mut player, 1.0);
    assert_eq!((shown(&player), is_open(&player)), (Some("Aaaaaaaa"), false));

    player.show_subtitles(Some(false));
    world.run(&mut player, 0.125);
    assert_eq!((player.setup().overlays.len(), player.lines().count()), (0, 1));
    player.skip();
    world.run(&mut player, 0.125);
    assert_eq!(player.lines().count(), 0);
}

#[test]
fn a_library_reads_only_its_languages_voices_and_falls_back_on_the_first() {
    let cutscene = crate::compile(&demo(""), &format!("format = 1\nfps = 32\nduration = 'answer.end'\n{TALK}"));
    for (language, words, is_silent) in [("de_CH", "Nun?", false), ("fr", "Well?", true)] {
        let mut library = Library::default();
        library.set_language(language);
        let reel = library.prepare(cutscene.clone(), demo("")).unwrap();
        let player = World::new().start(&reel, &Staging::default());
        assert_eq!((shown(&player), reel.soundtrack().is_empty()), (Some(words), is_silent));
    }
}

#[test]
fn a_change_of_language_in_mid_scene_or_in_a_saved_game_keeps_the_line_the_hold_and_each_event() {
    let source = "format = 1\nfps = 32\nduration = 2\ncameras.main = {}\nlanguages = ['en', 'de']
        lines = [
          { at = 0, name = 'ask', length = { en = 0.5, de = 1 }, text = { en = 'Well?', de = 'Nun?' } },
          { at = 'ask.end + 2f', name = 'answer', length = 0.25, text = 'No.' },
        ]
        events = [{ at = 'answer', name = 'give' }, { at = 0.75, name = 'bell' }]
        holds = [{ at = 'answer + 0.5s', name = 'choice' }]";
    let cutscene = crate::compile(&demo(""), source);
    let [english, german] = ["en", "de"].map(|language| {
        let mut library = Library::default();
        library.set_language(language);
        library.prepare(cutscene.clone(), demo("")).unwrap()
    });
    let hold = |player: &Player| player.hold().map(|hold| hold.name.clone());
    let answers = |player: &Player| player.cutscene().lines_at(player.transport().time()).any(|it| it.name == "answer");
    for (from, to, is_saved) in [(&english, &german, false), (&german, &english, false), (&german, &english, true)] {
        for frames in 0..54 {
            let mut world = World::new();
            let mut player = world.start(from, &Staging::default());
            world.run(&mut player, frames as f32 * DT);
            let before = (hold(&player), answers(&player));
            if is_saved {
                let saved = player.save();
                player.remove(&mut world.scene.graph);
                player = world.start(to, &Staging::default());
                player.restore(&saved).unwrap();
            } else {
                player.replace(to.clone(), &mut world.scene.graph);
            }
            assert_eq!(hold(&player), before.0, "after {frames} frames");
            assert!(answers(&player) || !before.1, "after {frames} frames");
            world.finish(&mut player);
            let mut events = world.events();
            events.sort_unstable();
            assert_eq!(events, ["bell", "give"], "after {frames} frames");
        }
    }
}

#[test]
fn an_exports_languages_share_the_clips_that_they_play_alike() {
    let source = "format = 1\nfps = 32\nduration = 4\ncameras.main = {}\nlanguages = ['en', 'de']
        lines = [{ at = 0, name = 'ask', length = { en = 0.25, de = 0.5 }, text = { en = 'Well?', de = 'Nun?' } }]
        actors.fox = { model = 'fox.glb', clips = [{ at = 'ask.end', clip = 'Wave' }] }
        actors.hare = { model = 'hare.glb', clips = [{ at = 0, clip = 'Idle', length = 'ask.end' }] }";
    let bytes = export(&crate::compile(&demo(""), source), &demo(""), &demo(""), DEFAULT_TOLERANCE).unwrap().bytes;
    let english = Cutscene::from_bytes(&bytes).unwrap();
    let german = english.in_language("de").unwrap();
    let is_shared = |role: usize| {
        let [ours, theirs] = [&english, &german].map(|version| &version.roles()[role].part().clips[0]);
        Arc::ptr_eq(ours, theirs)
    };
    // The hare plays more of his clip in German.
    assert_eq!([0, 1].map(is_shared), [true, false]);
    assert_eq!(english.to_bytes(), bytes);
}
