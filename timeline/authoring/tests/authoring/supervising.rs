//! Each fault is flagged on the frames that its geometry gives, and its corrected twin is not.

use std::ops::Range;

use backlot_assets::write_glb;
use backlot_authoring::{Compiler, Document, Problem};
use glam::Vec3;

use crate::stage::{HEADER, Stage, boxed, clean};

pub const DEMO: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/demo");
/// 0.6 m wide, 1.8 m tall and 0.4 m deep, at the origin.
const HERO: &str = "actors.hero.model = 'art/Figure.glb'\n";
const AIMED: &str = "cameras.main = { position = [0, 1, 6], aim = 'hero' }\n";
/// Two who face each other along X, and speak in turn.
const TALK: &str = "actors.a = { model = 'art/Figure.glb', position = [-1, 0, 0], rotation = [0, 90, 0] }
actors.b = { model = 'art/Figure.glb', position = [1, 0, 0], rotation = [0, -90, 0] }
lines = [{ at = 0, speaker = 'a', text = 'Well?', length = 1.9 }, { at = 2, speaker = 'b', text = 'No.', length = 1.9 }]
";

pub fn watch(compiler: &mut Compiler, document: &Document) -> Vec<Problem> {
    clean(compiler.compile(document));
    compiler.check(document).problems
}

/// Four seconds at 30 frames a second. `wall.glb` is 2 m wide and 1 cm thick about the origin; `floor.glb` is at 0.
fn warnings(tables: &str) -> Vec<Problem> {
    let stage = Stage::new();
    let wall = boxed("wall", Vec3::new(-1.0, 0.0, -0.005), Vec3::new(1.0, 3.0, 0.005), false);
    let floor = boxed("floor", Vec3::new(-20.0, -1.0, -20.0), Vec3::new(20.0, 0.0, 20.0), false);
    stage.write("wall.glb", write_glb(&wall).unwrap());
    stage.write("floor.glb", write_glb(&floor).unwrap());
    watch(&mut Compiler::default(), &stage.document(&format!("{HEADER}{}", tables.replace("DEMO", DEMO))))
}

fn found(tables: &str) -> Vec<(&'static str, Range<i64>)> {
    let findings = warnings(tables).into_iter().map(|warning| warning.finding.unwrap());
    findings.map(|finding| (finding.concern.name(), finding.frames)).collect()
}

/// The twin is `faulty` with one text replaced. Returns the warning's line.
#[track_caller]
fn assert_flagged(faulty: &str, [fault, remedy]: [&str; 2], concern: &str, frames: Range<i64>) -> String {
    assert!(faulty.contains(fault));
    assert_eq!(found(faulty), [(concern, frames)], "{:#?}", warnings(faulty));
    assert_eq!(warnings(&faulty.replace(fault, remedy)), []);
    warnings(faulty)[0].to_string()
}

/// Keys that go from one place to another over the whole cutscene, at an even speed.
fn steadily(from: [f32; 3], to: [f32; 3]) -> String {
    format!("[{{ at = 0, value = {from:?}, ease = 'linear' }}, {{ at = 4, value = {to:?} }}]")
}

/// Keys that hold `during` from 1 s to 3 s.
fn for_a_while(usual: &str, during: &str) -> String {
    let key = |at, value| format!("{{ at = {at}, value = {value}, ease = 'step' }}");
    format!("[{}, {}, {}]", key(0, usual), key(1, during), key(3, usual))
}

fn through_the_wall() -> String {
    // A metre a frame, so that no frame is within half a metre of the wall.
    let path = steadily([0.0, 1.0, 31.5], [0.0, 1.0, -88.5]);
    format!("sets.level = {{ model = 'wall.glb', position = [0, 0, 0] }}\ncameras.main.position = {path}\n")
}

#[test]
fn a_camera_that_passes_a_thin_wall_between_frames_is_caught() {
    let line = assert_flagged(&through_the_wall(), ["[0, 0, 0]", "[1.5, 0, 0]"], "collision", 31..33);
    assert!(line.contains("scene.cut.toml:5:"), "{line}");
    assert!(line.contains("camera `main` passes through the set `level` in frames 31-32"), "{line}");
    assert!(line.contains("lead it round [0, 1, 0"), "{line}");
}

#[test]
fn only_the_live_camera_counts_and_a_cut_passes_through_nothing() {
    let shots = "cameras.behind = { position = [0, 1, -4], rotation = [0, 90, 0] }
        shots = [{ at = 0, camera = 'main' }, { at = 1, camera = 'behind' }]";
    assert_eq!(found(&(through_the_wall() + shots)), []);
}

#[test]
fn a_near_plane_that_grazes_a_wall_is_caught() {
    // The near plane is 10 cm wide, and goes 10 cm a frame from x = -6.
    let path = steadily([-6.0, 1.0, 0.05], [6.0, 1.0, 0.05]);
    let scene = format!("sets.level.model = 'wall.glb'\ncameras.main = {{ position = {path}, near = 0.1 }}");
    assert!(assert_flagged(&scene, ["near = 0.1", "near = 0.03"], "collision", 50..71).contains("near plane"));
}

#[test]
fn an_actor_who_walks_through_the_camera_is_caught() {
    // Its front reaches the near plane at z = -0.3, and its back leaves the camera at z = 0.2.
    let path = steadily([0.0, 0.0, -6.05], [0.0, 0.0, 5.95]);
    let scene = format!("{HERO}actors.hero.position = {path}\ncameras.main = {{ position = [0, 1, 0], near = 0.1 }}");
    assert!(assert_flagged(&scene, ["[0, 1, 0]", "[1, 1, 0]"], "collision", 58..63).contains("the actor `hero`"));
}

#[test]
fn whoever_is_aimed_at_must_not_be_hidden() {
    let visible = for_a_while("false", "true");
    let scene =
        format!("{HERO}{AIMED}sets.screen = {{ model = 'wall.glb', position = [0, 0, 3], visible = {visible} }}");
    let line = assert_flagged(&scene, ["[0, 0, 3]", "[0, 0, -3]"], "hidden", 30..90);
    assert!(line.contains("`hero`, who is aimed at, is hidden from camera `main` by the set `screen`"), "{line}");
}

#[test]
fn a_speaker_must_not_be_hidden_by_the_listener() {
    let scene = format!("{TALK}cameras.main = {{ position = [6, 1.5, 0], aim = [0, 1.5, 0] }}");
    let line = assert_flagged(&scene, ["[6, 1.5, 0]", "[6, 1.5, 4]"], "hidden", 0..57);
    assert!(line.contains("`a`, who is speaking,") && line.contains("by the actor `b`"), "{line}");
}

#[test]
fn whoever_is_aimed_at_must_be_in_focus() {
    // At 85 mm and f/1.4, focused at 2 m, a point at 6 m blurs over 5% of the sensor's width.
    let lens = format!("focal_length = 85, f_stop = 1.4, focus_distance = {}", for_a_while("6", "2"));
    let scene = format!("{HERO}cameras.main = {{ position = [0, 1, 6], aim = 'hero', {lens} }}");
    assert_flagged(&scene, ["value = 2", "value = 6.1"], "out_of_focus", 30..90);
}

#[test]
fn a_speaker_must_be_in_the_picture_unless_the_line_is_off_screen() {
    let line = "lines = [{ at = 1, speaker = 'hero', text = 'Over here.', length = 2 }]";
    let scene = format!("{HERO}cameras.main.position = [8, 1, 3]\n{line}");
    assert_flagged(&scene, ["length = 2", "length = 2, off_screen = true"], "out_of_frame", 30..90);
}

#[test]
fn a_subject_must_stay_in_the_picture_on_each_of_the_screens() {
    // Cropped to 4:3, a 2.39 picture keeps the middle 56% of its width.
    let camera = "cameras.main = { position = [0, 1, 12], aim = 'hero', screen = [0.1, 0.5] }";
    let scene = format!("aspect = 2.39\nfit = 'crop'\nsupervisor.screens = [2.39, '4:3']\n{HERO}{camera}");
    assert!(assert_flagged(&scene, ["[0.1, 0.5]", "[0.33, 0.5]"], "cropped", 0..120).contains("on a 4:3 screen"));
    assert_eq!(found(&scene.replace("'crop'", "'letterbox'")), []);
}

const CUT: &str = "shots = [{ at = 0, camera = 'one' }, { at = 2, camera = 'two', blend = 0 }]\n";

#[test]
fn a_cut_must_keep_to_one_side_of_the_line() {
    let cameras =
        "cameras.one = { position = [3, 1.6, 2], aim = 'a' }\ncameras.two = { position = [-3, 1.6, -2], aim = 'b' }";
    let line = assert_flagged(&format!("{TALK}{CUT}{cameras}"), ["1.6, -2]", "1.6, 2]"], "crossed_line", 60..61);
    assert!(line.contains("from camera `one` to `two` crosses the line between `a` and `b`"), "{line}");
}

#[test]
fn a_cut_must_change_the_angle_or_the_size() {
    let cameras =
        "cameras.one = { position = [0, 1, 6], aim = 'hero' }\ncameras.two = { position = [1, 1, 6], aim = 'hero' }";
    let scene = format!("{HERO}{CUT}{cameras}");
    for remedy in [["[1, 1, 6]", "[4, 1, 4.5]"], ["[1, 1, 6]", "[0.5, 1, 3]"], ["blend = 0", "blend = 1"]] {
        assert!(assert_flagged(&scene, remedy, "jump_cut", 60..61).contains("9° round"));
    }
}

#[test]
fn a_camera_that_stops_dead_jolts() {
    let keys = "[{ at = 0, value = [-6, 1, 5], ease = 'linear' }, { at = 2, value = [2, 1, 5] }]";
    assert_flagged(&format!("cameras.main.position = {keys}"), ["'linear'", "'smooth'"], "jolt", 60..61);
}

#[test]
fn a_turn_of_300_degrees_a_second_whips() {
    let keys = "[{ at = 1, value = [0, 0, 0], ease = 'linear' }, { at = 1.5, value = [0, 150, 0] }]";
    let remedy = [", ease = 'linear' }, { at = 1.5", " }, { at = 3.5"];
    assert!(assert_flagged(&format!("cameras.main.rotation = {keys}"), remedy, "whip", 30..46).contains("300°"));
}

#[test]
fn handheld_shake_and_impacts_are_meant() {
    let shake = "handheld = { angle = 1.5 }, impacts = [{ at = 1, length = 0.5 }]";
    assert_eq!(found(&format!("{HERO}cameras.main = {{ position = [0, 1, 6], aim = 'hero', {shake} }}")), []);
}

const FOX: &str = "sets.ground.model = 'floor.glb'\nactors.fox.model = 'DEMO/fox.glb'
cameras.main = { position = [8, 1, 0], aim = [0, 1, 0] }\n";

#[test]
fn clips_that_meet_with_no_crossfade_pop() {
    let clips = "[{ at = 0, clip = 'Wave', length = '30f' }, { at = 1, clip = 'Idle', length = 3 }]";
    let line = assert_flagged(&format!("{FOX}actors.fox.clips = {clips}"), ["'30f'", "'40f'"], "pop", 30..31);
    assert!(line.contains("from the clip `Wave` to `Idle`"), "{line}");
}

#[test]
fn feet_slide_unless_the_clip_matches_the_move() {
    // Her walk was made to cover 0.8 m a second.
    let path = steadily([0.0, 0.0, -1.6], [0.0, 0.0, 1.6]);
    let scene = format!("{FOX}actors.fox.position = {path}\nactors.fox.clips = [{{ clip = 'Idle', length = 4 }}]");
    assert!(assert_flagged(&scene, ["'Idle'", "'Walk'"], "feet_slide", 1..120).contains("at 0.8 m/s"));
    let covered = warnings(&format!("{scene}\nactors.fox.gaits = true"))[0].to_string();
    assert!(covered.contains("a clip plays over its gaits"), "{covered}");
}

#[test]
fn feet_must_not_sink() {
    let scene = format!("{FOX}actors.fox.position = {}", for_a_while("[0, 0, 0]", "[0, -0.2, 0]"));
    assert!(assert_flagged(&scene, ["-0.2", "-0.01"], "feet_sink", 30..90).contains("sink 20 cm into"));
}

#[test]
fn a_subtitle_needs_time_to_be_read() {
    let line = "lines = [{ at = 1, text = 'Forty-two letters take two seconds to read', length = 1.5 }]";
    let scene = format!("cameras.main = {{}}\n{line}");
    assert!(assert_flagged(&scene, ["1.5", "2"], "fast_subtitle", 30..75).contains("42 characters in 1.50s"));
    assert_eq!(found(&format!("supervisor.reading_speed = 30\n{scene}")), []);
}

#[test]
fn subtitles_must_not_overlap() {
    let lines = "lines = [{ at = 0, text = 'One.', length = 2 }, { at = 1.5, text = 'Two.', length = 2 }]";
    assert_flagged(&format!("cameras.main = {{}}\n{lines}"), ["1.5", "2"], "subtitle_overlap", 45..60);
}

#[test]
fn every_language_needs_every_line() {
    let scene = "languages = ['en', 'de']\ncameras.main = {}\nlines = [{ at = 1, text = { en = 'Yes.' }, length = 1 }]";
    let line = assert_flagged(scene, ["'Yes.'", "'Yes.', de = 'Ja.'"], "missing_line", 30..60);
    assert!(line.contains("the language `de` has no text"), "{line}");
}

#[test]
fn a_fault_that_only_a_longer_translation_brings_is_found_in_its_version() {
    let lines = "lines = [{ name = 'ask', at = 0, text = 'Well?', length = { en = 0.5, de = 1.5 } }]
        cameras.safe = { position = [9, 1, 0], rotation = [0, -90, 0] }
        shots = [{ at = 0, camera = 'main' }, { at = 'ask.end', camera = 'safe' }]";
    let warnings = warnings(&format!("languages = ['en', 'de']\n{}{lines}", through_the_wall()));
    let [Problem { finding: Some(finding), .. }] = &warnings[..] else { panic!("{warnings:#?}") };
    assert_eq!((finding.language.as_deref(), finding.frames.clone()), (Some("de"), 31..33));
}

#[test]
fn a_silence_takes_out_only_its_own_frames_kind_and_camera() {
    let scene =
        format!("{HERO}{AIMED}cameras.spare = {{}}\nsets.screen = {{ model = 'wall.glb', position = [0, 0, 3] }}\n");
    let with = |silence: &str| found(&format!("{scene}supervisor.silence = [{{ {silence} }}]"));
    assert_eq!(with("warning = 'hidden', at = 1, length = 1"), [("hidden", 0..30), ("hidden", 60..120)]);
    assert_eq!(with("warning = ['jolt', 'hidden'], actor = 'hero', camera = 'main'"), []);
    assert_eq!(with("at = 'end - 1s'"), [("hidden", 0..90)]);
    assert_eq!(with("warning = 'jolt'"), [("hidden", 0..120)]);
    assert_eq!(with("camera = 'spare'"), [("hidden", 0..120)]);
}

#[test]
fn a_silence_with_a_wrong_name_is_an_error() {
    let source =
        format!("{HEADER}{HERO}{AIMED}supervisor.silence = [{{ warning = 'hiden', camera = 'mian', actor = 'her' }}]");
    let helps: Vec<_> = Stage::new().compile(&source).problems.into_iter().filter_map(|problem| problem.help).collect();
    assert_eq!(helps, ["hidden", "main", "hero"].map(|name| format!("did you mean `{name}`?")));
}

#[test]
fn the_lesson_has_no_warnings() {
    assert_eq!(watch(&mut Compiler::default(), &Document::open(format!("{DEMO}/lesson.cut.toml")).unwrap()), []);
}

#[test]
fn a_camera_that_a_portal_carries_past_a_wall_neither_jolts_nor_collides() {
    let scene = format!(
        "sets.wall.model = 'wall.glb'\ncameras.main.position = {}\n\
         portals.near = {{ partner = 'far', position = [0, 1, 1], passable = true }}\n\
         portals.far = {{ position = [0, 1, -5], rotation = [0, 180, 0] }}",
        steadily([0.0, 1.0, 3.05], [0.0, 1.0, -0.95])
    );
    assert_eq!(warnings(&scene), []);
    assert_eq!(found(&scene.replace("passable = true", "passable = false"))[0].0, "collision");
}
