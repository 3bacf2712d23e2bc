use std::fs;

use backlot_timeline::Time;

use super::{SCENE, Studio};

fn edited() -> Studio {
    let mut studio = Studio::new();
    studio.pick("lamp");
    studio.fill("Intensity", "77");
    studio
}

fn with_edit() -> String {
    SCENE.replace("intensity = 10", "intensity = 77")
}

fn change_outside(studio: &mut Studio, name: &str, contents: impl AsRef<[u8]>) {
    fs::write(studio.path(name), contents).unwrap();
    studio.session.files_changed(&[studio.path(name)]);
}

#[test]
fn leaving_asks_before_losing_work() {
    let mut studio = edited();
    for keys in ["Ctrl+Q", "Ctrl+N"] {
        studio.keys(keys);
        studio.click("Cancel");
        assert!(!studio.session.has_quit() && studio.text() == with_edit() && studio.on_disk() == SCENE);
    }
    studio.keys("Ctrl+Q Enter");
    assert!(studio.session.has_quit() && studio.on_disk() == with_edit());

    let mut studio = edited();
    studio.wait(10);
    studio.keys("Ctrl+Q");
    studio.click("Don't save");
    assert!(studio.session.has_quit() && studio.on_disk() == SCENE);
    assert!(studio.restart().session.has_keys(), "work that was given up is not offered again");
}

#[test]
fn work_comes_back_after_a_crash_and_after_another() {
    let mut studio = edited();
    studio.wait(10);
    for _ in 0..2 {
        studio = studio.restart();
        studio.click("Recover");
        assert_eq!((studio.text(), studio.on_disk()), (with_edit(), SCENE.into()));
    }
    studio.keys("Ctrl+S");
    assert!(studio.restart().session.has_keys());
}

#[test]
fn a_failed_write_loses_nothing() {
    let mut studio = edited();
    let mut permissions = studio.path("scene.cut.toml").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(studio.path("scene.cut.toml"), permissions).unwrap();
    studio.keys("Ctrl+Q Enter");
    assert!(studio.shows("was not saved") && !studio.session.has_quit());
    assert_eq!((studio.text(), studio.on_disk()), (with_edit(), SCENE.into()));

    studio.click("Save as…");
    studio.enter("takes/second");
    let saved = with_edit().replace("\"fox.glb", "\"../fox.glb");
    assert_eq!(fs::read_to_string(studio.path("takes/second.cut.toml")).unwrap(), saved);
    studio.keys("Ctrl+Z Ctrl+S");
    assert_eq!(fs::read_to_string(studio.path("takes/second.cut.toml")).unwrap(), saved.replace("77", "10"));
}

#[test]
fn saving_over_another_file_asks_first() {
    let mut studio = edited();
    fs::write(studio.path("other.cut.toml"), "precious").unwrap();
    studio.keys("Ctrl+Shift+S");
    studio.enter("other");
    studio.keys("Escape");
    assert_eq!(fs::read_to_string(studio.path("other.cut.toml")).unwrap(), "precious");
    studio.keys("Enter");
    studio.click("Replace");
    assert_eq!(fs::read_to_string(studio.path("other.cut.toml")).unwrap(), with_edit());
    assert!(studio.session.has_keys());

    studio.click("File");
    studio.click("Open recent");
    studio.click("scene.cut.toml");
    assert_eq!(studio.text(), SCENE);
}

#[test]
fn what_lies_in_the_cache_is_saved_elsewhere_with_the_assets_of_every_language() {
    let line = "[[lines]]\nat = 1\ntext = 'Ding.'\nvoice = { en = 'chime.ogg', fr = 'carillon.ogg' }\n";
    let source = SCENE.replace("fps = 10", "fps = 10\nlanguages = ['en', 'fr']") + line;
    let studio = Studio::of(&source);
    fs::copy(studio.path("chime.ogg"), studio.path("carillon.ogg")).unwrap();
    fs::create_dir_all(studio.path(".cache/demo")).unwrap();
    ["scene.cut.toml", "fox.glb", "chime.ogg", "carillon.ogg"]
        .iter()
        .for_each(|name| fs::rename(studio.path(name), studio.path(".cache/demo").join(name)).unwrap());
    let mut studio = Studio::in_folder(studio.folder, ".cache/demo/scene.cut.toml");
    studio.keys("Ctrl+S");
    studio.enter(&studio.path("mine/scene").display().to_string());
    fs::remove_dir_all(studio.path(".cache")).unwrap();
    let studio = Studio::in_folder(studio.folder, "mine/scene.cut.toml");
    studio.assert_sound();
    assert!(studio.path("mine/carillon.ogg").exists());
    assert_eq!(studio.text().replace('"', "'"), source.replace('"', "'"));
}

#[test]
fn a_changed_source_is_taken_up_at_the_same_playhead_and_a_broken_one_is_not() {
    let mut studio = Studio::new();
    studio.seek(2.0);
    let commented = format!("{}# new\n", with_edit());
    change_outside(&mut studio, "scene.cut.toml", &commented);
    assert_eq!(
        (studio.session.frame().lights[0].intensity, studio.session.playhead()),
        (77.0, Time::from_seconds(2.0))
    );
    change_outside(&mut studio, "scene.cut.toml", "format = ");
    assert!(studio.notice().contains("last good") && studio.text() == commented);
    studio.keys("Ctrl+S");
    assert!(studio.shows("has changed on disk") && studio.on_disk() == "format = ");
}

#[test]
fn a_changed_source_never_replaces_unsaved_work_unasked() {
    let (mut studio, theirs) = (edited(), SCENE.replace("bark", "howl"));
    change_outside(&mut studio, "scene.cut.toml", &theirs);
    assert_eq!(studio.text(), with_edit());
    studio.click("Load the file");
    assert_eq!(studio.text(), theirs);
    studio.keys("Ctrl+Z");
    change_outside(&mut studio, "scene.cut.toml", SCENE);
    studio.click("Keep mine");
    studio.keys("Ctrl+S");
    assert_eq!(studio.on_disk(), with_edit());
}

#[test]
fn a_half_written_model_leaves_the_last_good_version_playing() {
    let mut studio = Studio::new();
    let whole = fs::read(studio.path("fox.glb")).unwrap();
    change_outside(&mut studio, "fox.glb", &whole[..whole.len() / 2]);
    studio.seek(2.0);
    assert!(studio.shows("showing the last good version"));
    assert_eq!(studio.session.frame().roles[0].transform.translation.x, 2.0);
    studio.keys("Ctrl+E");
    assert!(studio.notice().contains("has errors"));
    change_outside(&mut studio, "fox.glb", whole);
    studio.assert_sound();
}
