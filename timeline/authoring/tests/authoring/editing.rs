use backlot_authoring::schema::Kind;
use backlot_authoring::{Compiler, Document, EditError, History, Value};
use backlot_timeline::Time;
use proptest::prelude::*;

use crate::saving::{addresses, at, edits};
use crate::stage::{SCENE, Stage, clean, frame_at, seeded, source};

fn scene() -> Document {
    Document::parse(SCENE, "scene.cut.toml").unwrap()
}

#[test]
fn an_address_reads_back_from_its_text() {
    let mut document = scene();
    document.set(&at("lights").key("a.b[0] \"c\"").key("kind"), "sun").unwrap();
    for address in addresses(document.root()) {
        assert_eq!(at(&address.to_string()), address);
    }
    assert!("shots[x]".parse::<backlot_authoring::Address>().is_err());
}

#[test]
fn an_edit_that_fails_changes_nothing() {
    let mut document = scene();
    assert_eq!(document.set(&at("new.list[3].at"), 1.0), Err(EditError::Missing(at("new.list[3].at"))));
    assert_eq!(document.insert(&at("shots[3]"), 1.0), Err(EditError::Missing(at("shots[3]"))));
    assert_eq!(document.insert(&at("fps"), 1.0), Err(EditError::Taken(at("fps"))));
    assert_eq!(document.remove(&at("lights.none.kind")), Err(EditError::Missing(at("lights.none.kind"))));
    assert_eq!(document.rename(&at("actors.hero"), "room"), Err(EditError::Taken(at("sets.room"))));
    assert_eq!(document.rename(&at("actors.hero"), "a/b"), Err(EditError::BadName("a/b".into())));
    assert!(document.insert_time(Time::ZERO, Time::LIMIT).is_err());
    assert_eq!(document, scene());
}

#[test]
fn the_schema_is_found_for_any_address() {
    let document = scene();
    let kind = |address| document.slot(&at(address)).map(|slot| *slot.kind(document.get(&at(address))));
    assert_eq!(kind("actors.hero.position[1].value"), Some(Kind::Vec3));
    assert_eq!(kind("actors.hero.position[1].at"), Some(Kind::Time));
    assert_eq!(kind("cameras.close.position[2]"), Some(Kind::Number));
    assert_eq!(kind("lights.not_yet.color"), Some(Kind::Color));
    assert_eq!(kind("lights.key.colour"), None);
    let angle = document.slot(&at("lights.key.outer_angle")).unwrap();
    assert_eq!((angle.is_keyable(), angle.property().unit, angle.property().limits.most), (true, "°", Some(90.0)));
}

#[test]
fn a_rename_carries_references_along_and_nothing_else() {
    let text = SCENE.replace("arrived", "hero").replace("\"reveal", "\"crane");
    let mut document = Document::parse(&*text, "scene.cut.toml").unwrap();
    document.rename(&at("actors.hero"), "the lead").unwrap();
    document.rename(&at("cameras.crane"), "jib").unwrap();
    let expected = (text.replace("actors.hero", "actors.\"the lead\"").replace("aim = \"hero", "aim = \"the lead"))
        .replace("cameras.crane", "cameras.jib")
        .replace("camera = \"crane", "camera = \"jib");
    assert_eq!(document.edited_text(), expected);
}

#[test]
fn a_label_a_take_and_a_lights_shot_follow_their_renames() {
    let stage = Stage::new();
    let text = source(
        "actors.hero.model = 'art/Figure.glb'
        lines = [{ at = 0, speaker = 'hero', text = 'Hm.' }]
        subtitles.speakers.hero = 'Sir'
        cameras.near = { take = 'first', takes.first.focal_length = 80 }
        shots = [{ camera = 'near', name = 'opening' }, { at = 2, camera = 'main' }]
        lights.key = { kind = 'point', shots = ['opening'] }",
    );
    let mut history = History::new(stage.document(&text));
    let rename = |document: &mut Document| {
        document.rename(&at("actors.hero"), "knight")?;
        document.rename(&at("cameras.near.takes.first"), "tight")?;
        document.set(&at("shots[0].name"), "dawn")
    };
    history.edit("Rename", rename).unwrap();
    let cutscene = clean(Compiler::default().compile(history.document()));
    assert_eq!(cutscene.lines()[0].subtitle(), "Sir: Hm.");
    assert_eq!(frame_at(&cutscene, 1.0).camera.lens.focal_length, 80.0);
    assert_eq!([1.0, 3.0].map(|seconds| frame_at(&cutscene, seconds).lights[0].intensity), [1.0, 0.0]);
}

#[test]
fn renaming_a_set_carries_references_to_its_pieces() {
    let stage = Stage::new();
    let text = SCENE.replace("model = \"art/room.glb\"", "pieces = [{ name = \"west\", model = \"art/room.glb\" }]");
    let mut document = stage.document(&text.replace("aim = \"hero\"", "aim = \"room.west\""));
    document.rename(&at("sets.room"), "hall").unwrap();
    assert_eq!(clean(Compiler::default().compile(&document)).roles()[0].name(), "hall.west");
}

#[test]
fn renaming_a_nested_cutscene_carries_references_into_it() {
    let stage = Stage::new();
    stage.write("inner.cut.toml", SCENE);
    let text =
        SCENE.replace("aim = \"hero\"", "aim = \"duel/hero/head\"").replace("camera = \"crane", "cutscene = \"duel");
    let mut document = stage.document(&(text + "[cutscenes.duel]\nfile = \"inner.cut.toml\"\n"));
    document.rename(&at("cutscenes.duel"), "fight").unwrap();
    assert_eq!(document.edited_text(), document.text().replace("duel", "fight"));
    clean(Compiler::default().compile(&document));
}

#[test]
fn inserting_time_moves_everything_after_it_in_its_own_notation() {
    let mut history = History::new(scene());
    history
        .edit("Insert time", |document| document.insert_time(Time::from_seconds(1.0), Time::from_seconds(2.0)))
        .unwrap();
    let moves = [
        ("duration = \"4s", "duration = \"6s"),
        ("60f", "120f"),
        ("1.8s", "3.8s"),
        ("at = \"3s", "at = \"5s"),
        ("at = \"2s", "at = \"4s"),
        ("at = \"1s", "at = \"3s"),
        ("at = 1,", "at = 3,"),
        ("00:00:04:00", "00:00:06:00"),
    ];
    assert_eq!(
        history.document().edited_text(),
        moves.iter().fold(SCENE.to_owned(), |text, (old, new)| text.replace(old, new))
    );
    assert!(history.undo() && !history.undo());
    assert_eq!(history.document().edited_text(), SCENE);
}

#[test]
fn inserting_time_at_the_start_delays_the_whole_performance() {
    let stage = Stage::new();
    let mut document = stage.document(&SCENE.replace("at = 0, clip", "clip"));
    let before = clean(Compiler::default().compile(&document));
    document.insert_time(Time::ZERO, before.frame_rate().time_of(10)).unwrap();
    assert_eq!(document.get(&at("shots[1].at")), Some(&Value::from("70f")));
    let after = clean(Compiler::default().compile(&document));
    assert_eq!(frame_at(&after, 0.25 + 1.0 / 3.0).roles[1].pose, frame_at(&before, 0.25).roles[1].pose);
}

#[test]
fn a_relocated_document_still_finds_its_files() {
    let stage = Stage::new();
    let mut document = stage.document(SCENE);
    document.relocate(stage.path("act1/scene.cut.toml"));
    document.save().unwrap();
    let reopened = Document::open(stage.path("act1/scene.cut.toml")).unwrap();
    assert_eq!(reopened.text(), SCENE.replace("art/", "../art/"));
    clean(Compiler::default().compile(&reopened));
}

#[test]
fn a_relocated_document_keeps_the_shaders_that_it_has_by_name() {
    let stage = Stage::new();
    for file in ["shaders/heat.glsl", "color_fringe.glsl"] {
        stage.write(file, "vec3 effect(vec2 uv) { return scene(uv); }");
    }
    let effects = "effects = { a.shader = 'heat', b.shader = 'color_fringe', c.shader = 'black_hole' }";
    let mut document = stage.document(&source(effects));
    document.relocate(stage.write("act1/scene.cut.toml", ""));
    let shader = |effect| document.get(&at("effects").key(effect).key("shader")).and_then(Value::as_text).unwrap();
    assert_eq!(["a", "b", "c"].map(shader), ["../shaders/heat.glsl", "../color_fringe.glsl", "black_hole"]);
    clean(Compiler::default().compile(&document));
}

#[test]
fn a_drag_is_one_step_and_can_be_cancelled() {
    let stage = Stage::new();
    let (mut history, marker) = (History::new(stage.document(SCENE)), at("markers[0].at"));
    let drag = |history: &mut History| {
        for seconds in [0.1, 0.3, 0.5] {
            let moved = |document: &mut Document| {
                document.set_time(&marker, document.time(&marker).unwrap() + Time::from_seconds(seconds))
            };
            history.preview(moved).unwrap();
        }
    };
    drag(&mut history);
    history.cancel();
    assert_eq!((history.document().edited_text(), history.undo_label()), (SCENE.into(), None));
    drag(&mut history);
    history.commit("Move marker");
    assert_eq!(history.document().get(&marker), Some(&Value::from("2.5s")));
    history.edit("Nothing", |document| document.set(&marker, "2.5s")).unwrap();
    assert_eq!((history.undo_label(), history.is_modified()), (Some("Move marker"), true));
    history.save().unwrap();
    assert!(!history.is_modified() && history.undo() && history.is_modified());
    assert_eq!(history.redo_label(), Some("Move marker"));
}

proptest! {
    #![proptest_config(seeded(2))]

    #[test]
    fn a_thousand_edits_undo_to_the_original_bytes_and_redo_to_the_last(edits in prop::collection::vec(edits(), 1000)) {
        let mut history = History::new(scene());
        let applied = edits.iter().filter(|edit| history.edit("Edit", |document| edit.apply(document)).is_ok()).count();
        let last = history.document().to_bytes();
        prop_assert!(applied > 300 && last != SCENE.as_bytes());
        while history.undo() {}
        prop_assert_eq!(history.document().to_bytes(), SCENE.as_bytes());
        while history.redo() {}
        prop_assert_eq!(history.document().to_bytes(), last);
    }
}
