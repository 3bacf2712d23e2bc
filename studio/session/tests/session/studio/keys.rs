use std::collections::HashSet;

use backlot_session::{Chord, actions};

use super::{SCENE, Studio};

#[test]
fn no_two_actions_share_an_id_or_a_key_in_one_panel() {
    let (mut ids, mut chords) = (HashSet::new(), HashSet::new());
    for action in actions() {
        assert!(ids.insert(action.id), "{}", action.id);
        for keys in action.keys {
            assert!(chords.insert((keys.parse::<Chord>().unwrap(), action.within)), "{keys} of {}", action.id);
        }
    }
}

#[test]
fn no_key_acts_while_text_is_typed_or_a_dialog_is_open() {
    for opening in ["F2", "Ctrl+F", "Ctrl+P", "Ctrl+O"] {
        let mut studio = Studio::new();
        studio.pick("lamp");
        studio.keys(opening);
        studio.keys("Space S M L Delete Right Ctrl+D Escape");
        assert!(studio.session.has_keys() && !studio.session.is_playing(), "{opening}");
        assert_eq!((studio.text(), studio.session.playhead().ticks()), (SCENE.into(), 0));
    }
}

#[test]
fn a_remapped_key_is_taken_from_its_old_action_and_remembered() {
    let mut studio = Studio::new();
    studio.wait(1);
    assert!(!studio.path(".config").exists());
    studio.keys("F1");
    studio.session.window_text("play or pause");
    studio.click("Space");
    studio.keys("M Escape");
    let mut studio = studio.restart();
    studio.keys("Space");
    assert!(!studio.session.is_playing());
    studio.keys("M");
    assert!(studio.session.is_playing() && studio.text() == SCENE);
}

#[test]
fn a_mistake_in_the_keymap_is_named_and_the_rest_is_used() {
    let studio = Studio::new();
    std::fs::create_dir(studio.path(".config")).unwrap();
    std::fs::write(studio.path(".config/keymap.json"), r#"{"edit.undo": ["Hyper+Z"], "play.end": ["f9"]}"#).unwrap();
    let mut studio = studio.restart();
    assert!(studio.notice().contains("keymap.json: `Hyper`"), "{}", studio.notice());
    studio.keys("F9");
    assert_eq!(studio.session.playhead(), studio.session.duration());
}

#[test]
fn changing_a_key_keeps_what_could_not_be_read_in_the_keymap() {
    for (written, is_changed) in [(r#"{"edit.undo": ["Hyper+Z"]}"#, true), (r#"{"edit.undo": ["Hyper+Z"],}"#, false)] {
        let studio = Studio::new();
        std::fs::create_dir(studio.path(".config")).unwrap();
        std::fs::write(studio.path(".config/keymap.json"), written).unwrap();
        let mut studio = studio.restart();
        studio.keys("F1");
        studio.session.window_text("play or pause");
        studio.click("Space");
        studio.keys("F9");
        let kept = std::fs::read_to_string(studio.path(".config/keymap.json")).unwrap();
        assert!(kept.contains("Hyper+Z") && kept.contains("F9") == is_changed, "{kept}");
    }
}

#[test]
fn the_manual_lists_every_default_key() {
    let row = |action: &backlot_session::Action| {
        let keys: Vec<_> = action.keys.iter().map(|keys| format!("`{keys}`")).collect();
        let place = action.within.map(|panel| format!("{panel:?}")).unwrap_or_default();
        format!("| {} | {} | {place} | `{}` |\n", keys.join(", "), action.full_label().trim_end_matches('…'), action.id)
    };
    const HEAD: &str = "| Keys | Action | Only over | Id |\n|---|---|---|---|\n";
    let table: String = actions().filter(|action| !action.keys.is_empty()).map(row).collect();
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/studio.md");
    let manual = std::fs::read_to_string(path).unwrap();
    let wanted = format!("{}{HEAD}{table}", manual.split(HEAD).next().unwrap());
    if std::env::var_os("BACKLOT_UPDATE").is_some() {
        return std::fs::write(path, wanted).unwrap();
    }
    assert!(manual == wanted, "docs/studio.md is stale: run this test with BACKLOT_UPDATE=1");
}

#[test]
fn typing_in_a_menu_goes_to_the_row_that_starts_so() {
    // In the menu, Cheer comes before Conjure and Walk before Wave.
    for (letters, clip) in [("W", "Walk"), ("W A V", "Wave"), ("C C", "Conjure"), ("T Q", "Talk"), ("W S", "Shrug")] {
        let mut studio = Studio::of("format = 1\nfps = 30\nduration = 4\nactors.fox.model = 'fox.glb'\n");
        studio.select(&["actors.fox"]);
        studio.keys(&format!("A {letters} Enter"));
        assert_eq!(studio.get("actors.fox.clips[0].clip"), Some(clip.into()), "{letters}");
    }
}
