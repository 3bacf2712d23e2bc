//! Lines, languages and anchors on the timeline.

use backlot_session::canvas::Modifiers;
use backlot_session::{Cargo, Panel};

use super::desk::{Desk, address, demo_folder};

const TALK: &str = r#"format = 1
fps = 25
duration = "10s"

[cameras.wide]

[[lines]]
at = "1s"
name = "greet"
speaker = "ann"
text = { en = "Who is it?", de = "Wer ist denn da?" }
length = { en = "2s", de = "3s" }

[[lines]]
at = "greet.end + 1s"
name = "reply"
speaker = "bob"
text = { en = "Me." }
length = "2s"

[[events]]
at = "8s"
name = "gate"
"#;

#[test]
fn dragging_keeps_an_anchor_and_takes_along_what_hangs_on_it() {
    let mut desk = Desk::with(TALK);
    desk.drag_in("bob", 5.0, 5.4);
    assert_eq!(desk.text(), TALK.replace("greet.end + 1s", "greet.end + 1.4s"));
    desk.drag_in("ann", 2.0, 3.0);
    assert_eq!(desk.times("lines", "at"), [2.0, 5.4]);

    // Moved together, the second moves once and not twice.
    desk.modifiers = Modifiers { shift: true, ..Modifiers::default() };
    desk.click_in("bob", 6.4);
    desk.modifiers = Modifiers::default();
    desk.drag_in("bob", 6.4, 5.4);
    assert_eq!(desk.text(), TALK.replace("greet.end + 1s", "greet.end + 1.4s"));
}

#[test]
fn another_language_is_shown_and_trimmed_on_its_own() {
    let mut desk = Desk::with(TALK);
    assert!(desk.shows("Who is it?"));
    desk.session.run("play.language");
    desk.choose(&["de"]);
    assert!(desk.shows("Wer ist denn da?") && desk.shows("Me."));
    assert_eq!(desk.session.cutscene().unwrap().lines()[1].at.seconds(), 5.0);
    desk.drag_in("ann", 3.98, 4.38);
    assert_eq!(desk.text(), TALK.replace("de = \"3s\"", "de = \"3.4s\""));
    desk.key("Ctrl+Z");
    assert_eq!((desk.text(), desk.session.document().language()), (TALK.into(), "de"));
}

#[test]
fn the_menu_anchors_an_item_where_it_stands_and_refuses_a_cycle() {
    let mut desk = Desk::with(TALK);
    let event = desk.at("Events", 8.0);
    desk.right_click(event);
    desk.choose(&["Anchor to", "reply.end"]);
    let anchored = TALK.replace("\"8s\"", "\"reply.end + 2s\"");
    assert_eq!(desk.text(), anchored);
    let line = desk.at("ann", 2.0);
    desk.right_click(line);
    desk.choose(&["Anchor to", "reply"]);
    assert_eq!(desk.text(), anchored);
    assert!(!desk.notice().is_empty());
}

#[test]
fn muting_renaming_or_deleting_a_line_leaves_the_next_in_its_place() {
    let mut desk = Desk::with(TALK);
    desk.press_button("ann", "Mute");
    let starts =
        |desk: &Desk| desk.session.cutscene().unwrap().lines().iter().map(|line| line.at.seconds()).collect::<Vec<_>>();
    assert_eq!(starts(&desk), [4.0]);
    desk.press_button("ann", "Mute");
    let line = desk.at("ann", 2.0);
    desk.right_click(line);
    desk.choose(&["Rename…"]);
    desk.answer("hail");
    assert_eq!(desk.text(), TALK.replace("greet", "hail"));
    desk.key("Delete");
    assert_eq!((starts(&desk), desk.session.problems()), (vec![4.0], &[][..]));
}

#[test]
fn a_double_click_writes_a_line_for_the_rows_speaker() {
    let mut desk = Desk::with(TALK);
    let place = desk.at("ann", 7.0);
    desk.double_click(place);
    desk.answer("Come in, then.");
    let line = desk.session.document().get(&address("lines[2]")).unwrap();
    let said = [line.get("name"), line.get("speaker"), line.get("text").unwrap().get("en")];
    assert_eq!(said.map(|value| value.unwrap().as_text().unwrap()), ["come_in_then", "ann", "Come in, then."]);
    assert_eq!(desk.session.document().anchor(&address("lines[2].at")), None);
    assert_eq!(desk.session.playhead().seconds(), 7.0);
}

#[test]
fn a_sound_dropped_on_a_line_is_its_voice_in_the_language_in_view() {
    let mut desk = Desk::with(TALK);
    desk.session.set_language("de");
    let (voice, line) = (Cargo::Sound(demo_folder().join("voice-who.ogg")), desk.at("bob", 6.0));
    assert_eq!(desk.session.offer(&voice, Panel::Timeline, line), Ok(true));
    assert_eq!(desk.session.cutscene().unwrap().lines()[1].voice.as_deref(), Some("voice-who.ogg"));
    desk.session.set_language("en");
    assert_eq!(desk.session.cutscene().unwrap().lines()[1].voice, None);
}

#[test]
fn a_trimmed_or_split_sound_plays_the_rest_at_the_same_moments() {
    let mut desk = Desk::with(&format!("{TALK}\n[[sounds]]\nat = \"1s\"\nfile = \"music.ogg\"\nlength = \"6s\"\n"));
    desk.drag_in("music.ogg", 1.02, 2.02);
    desk.scrub_to(5.0);
    desk.key("Ctrl+K");
    let sounds = desk.session.cutscene().unwrap().sounds().iter();
    let parts: Vec<_> = sounds.map(|sound| [sound.at, sound.offset, sound.length].map(|time| time.seconds())).collect();
    assert_eq!(parts, [[2.0, 1.0, 3.0], [5.0, 4.0, 2.0]]);
}
