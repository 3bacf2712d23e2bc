//! From a script to a cutscene, and again once both have changed.

use std::path::PathBuf;

use backlot_authoring::{Address, Compiler, Document, FirstCut, FirstCutReport, Marks, Problem, Screenplay, Value};
use backlot_timeline::{Cutscene, Time};
use glam::Vec3;

use crate::stage::{Stage, clean, frame_at};
use crate::supervising::{DEMO, watch};

const SCRIPT: &str = "FOX: You are late.
HARE: The road was longer than it looked.
FOX: It always is.
HARE: Did you keep the lantern lit?
FOX: All night.
HARE: Then they will find the way.
";

const FOUNTAIN: &str = "Title: The Lantern
Author: Nobody

EXT. COURTYARD - DUSK

Two figures wait. /* They used to be three.

OWL
Who? */

FOX
(waving)
You are *late*,
you know.

@hare
The road was long. [[Check this.]]

NARRATOR (V.O.)
It was not.

> CUT TO: <

INT. HALL - NIGHT

FOX (CONT'D)
Come in.
";

/// Of 12 speeches, in which A, B and C stand for names.
const FOR_THREE: &str = "A: You said that the gate would be open by nightfall.
B: It was. Then somebody closed it.
A: Somebody?
C: I closed it. There was a draught.
B: A draught! We have an army at our heels, C.
C: Then it is just as well that the gate is shut.
A: We are on the wrong side of it.
C: Ah. That had not been explained to me.
B: Can you open it again?
C: Certainly. The key is just inside.
A: Inside.
B: I will get the ladder.
";

struct Job {
    stage: Stage,
    compiler: Compiler,
    document: Document,
    order: FirstCut,
}

fn address(text: &str) -> Address {
    text.parse().unwrap()
}

impl Job {
    fn new(set: Option<PathBuf>, cast: &[(&str, PathBuf)]) -> Self {
        let (stage, mut order) = (Stage::new(), FirstCut::default());
        order.sets.extend(set);
        order.cast = cast.iter().map(|(name, model)| ((*name).into(), model.clone())).collect();
        let document = FirstCut::blank(stage.path("scene.cut.toml")).unwrap();
        Self { stage, compiler: Compiler::default(), document, order }
    }

    /// The fox and the hare, on no set.
    fn bare() -> Self {
        Self::new(None, &["fox", "hare"].map(|name| (name, format!("{DEMO}/{name}.glb").into())))
    }

    /// Goes through the disk, as the command does.
    fn try_cut(&mut self, script: impl AsRef<[u8]>) -> Result<FirstCutReport, Problem> {
        let screenplay = Screenplay::open(self.stage.write("scene.txt", script))?;
        let report = self.order.make(&screenplay, &mut self.document, &mut self.compiler)?;
        self.document.save().unwrap();
        self.document = Document::open(self.document.path()).unwrap();
        Ok(report)
    }

    #[track_caller]
    fn cut(&mut self, script: impl AsRef<[u8]>) -> Cutscene {
        self.try_cut(script).unwrap();
        clean(self.compiler.compile(&self.document))
    }

    fn edit(&mut self, place: &str, value: impl Into<Value>) {
        self.document.set(&address(place), value).unwrap();
    }

    fn get(&self, place: &str) -> Option<Value> {
        self.document.get(&address(place)).cloned()
    }

    fn warnings(&mut self) -> Vec<String> {
        watch(&mut self.compiler, &self.document).iter().map(ToString::to_string).collect()
    }
}

fn said(cutscene: &Cutscene) -> Vec<String> {
    cutscene.lines().iter().map(|line| format!("{}: {}", line.speaker, line.text)).collect()
}

fn script_for(names: &[&str]) -> String {
    let named = |text: &str| text.replace("A:", &format!("{}:", names[0])).replace("B:", &format!("{}:", names[1]));
    match names {
        [_, _, third] => named(FOR_THREE).replace("C:", &format!("{third}:")).replace(" C.", &format!(" {third}.")),
        _ => named(&FOR_THREE.replace("C:", "B:").replace("B: A d", "A: A d").replace("B: Can", "A: Can")),
    }
}

#[test]
fn two_stand_face_to_face_and_are_covered_from_one_side() {
    let mut job = Job::bare();
    let cutscene = job.cut(SCRIPT);
    assert_eq!(said(&cutscene), SCRIPT.replace("FOX", "fox").replace("HARE", "hare").lines().collect::<Vec<_>>());
    let [fox, hare] = [0, 1].map(|role| frame_at(&cutscene, 0.0).roles[role].transform);
    let line = (hare.translation - fox.translation).normalize();
    assert!((fox.rotation * Vec3::Z).dot(line) > 0.9 && (hare.rotation * Vec3::Z).dot(line) < -0.9);

    let views: Vec<_> =
        cutscene.shots().iter().map(|shot| frame_at(&cutscene, shot.at.seconds() + 0.01).camera).collect();
    let sides: Vec<_> = views.iter().map(|view| line.cross(view.position - fox.translation).y > 0.0).collect();
    assert!(sides.iter().all(|side| *side == sides[0]), "{sides:?}");
    let names: Vec<_> = views.iter().map(|view| cutscene.camera_name(view.camera)).collect();
    for kind in ["establishing", "_over_", "_close"] {
        assert!(names.iter().any(|name| name.contains(kind)), "{names:?}");
    }
    assert!(job.get("cameras.two_shot").is_some());
    assert!(frame_at(&cutscene, 3.0).camera.position.distance(views[0].position) > 1.0);
    assert_eq!(job.warnings(), [""; 0]);
}

#[test]
fn a_longer_line_moves_the_cuts_after_it() {
    let mut job = Job::bare();
    let before = job.cut(SCRIPT);
    let (first, later) = (&before.lines()[0], Time::from_seconds(2.0));
    job.edit("lines[0].length", (first.end - first.at + later).seconds());
    let after = clean(job.compiler.compile(&job.document));
    assert!(before.shots().iter().zip(after.shots()).skip(1).all(|(old, new)| new.at == old.at + later));
    assert_eq!(after.duration(), before.duration() + later);
}

#[test]
fn fountain_gives_its_dialogue_and_nothing_else() {
    let expected =
        ["fox: You are late, you know.", "hare: The road was long.", "NARRATOR: It was not.", "fox: Come in."];
    let utf16 = [0xfeff].into_iter().chain(FOUNTAIN.replace('\n', "\r\n").encode_utf16().collect::<Vec<_>>());
    for bytes in [FOUNTAIN.as_bytes().to_vec(), utf16.flat_map(u16::to_le_bytes).collect()] {
        let mut job = Job::bare();
        let cutscene = job.cut(bytes);
        assert_eq!(said(&cutscene), expected);
        assert_eq!(
            cutscene.lines().iter().map(|line| line.off_screen).collect::<Vec<_>>(),
            [false, false, true, false]
        );
        assert_eq!(cutscene.markers()[0].name, "Scene 2: INT. HALL - NIGHT");
        assert_eq!(job.get("actors.fox.clips[1].clip"), Some("Wave".into()));
    }
}

#[test]
fn plain_text_may_go_straight_on_from_its_title() {
    let cutscene = Job::bare().cut("Title: Late\nFOX: You are late.\n\nHARE: Am I?\nFOX: Yes.");
    assert_eq!(said(&cutscene), ["fox: You are late.", "hare: Am I?", "fox: Yes."]);
}

#[test]
fn a_long_speech_is_split_into_subtitles_at_its_sentences() {
    let sentences =
        ["I have been thinking about what you said at the gate.", "It was not kind, but I dare say it was true."];
    let cutscene = Job::bare().cut(format!("FOX: {}\nHARE: Yes.", sentences.join(" ")));
    assert_eq!(said(&cutscene)[..2], sentences.map(|sentence| format!("fox: {sentence}")));
}

#[test]
fn an_unknown_speaker_is_an_error_that_lists_the_cast_and_changes_nothing() {
    let mut job = Job::bare();
    for cue in ["BADGER", "HAER (O.S.)"] {
        let error = job.try_cut(format!("FOX: Hello.\n  {cue}: Who, me?")).unwrap_err().to_string();
        assert!(
            error.contains("scene.txt:2:3: unknown speaker") && error.contains("the cast is `fox`, `hare`"),
            "{error}"
        );
    }
    assert_eq!(job.get("actors"), None);
}

#[test]
fn a_script_that_cannot_be_read_says_why() {
    let cases: [(&[u8], _); 3] =
        [(b"Just prose.", "no dialogue"), (b"%PDF-1.7", "not plain text"), (b"FOX: Hi.\n/* oops", "scene.txt:2:1")];
    for (bytes, why) in cases {
        let error = Job::bare().try_cut(bytes).unwrap_err().to_string();
        assert!(error.contains(why) && error.contains("scene.txt"), "{error}");
    }
}

#[test]
fn running_it_again_changes_nothing() {
    let mut job = Job::new(Some(format!("{DEMO}/courtyard.glb").into()), &[]);
    job.order.cast = Job::bare().order.cast;
    job.cut(SCRIPT);
    let first = job.document.text().to_owned();
    assert_eq!(job.try_cut(SCRIPT).unwrap().kept, 0);
    job.order = FirstCut::default();
    job.cut(SCRIPT);
    assert_eq!(job.document.text(), first);
}

#[test]
fn the_designers_edits_outlast_a_change_of_script() {
    let mut job = Job::bare();
    job.cut(SCRIPT);
    let event = |at: &str, name: &str| Value::table([("at", at.into()), ("name", name.into())]);
    let edits = [
        ("cameras.fox_close.focal_length", 90.0.into()),
        ("lights.sun.intensity", 7.0.into()),
        ("actors.hare.position[2]", 0.1.into()),
        ("lines[1].text.en", "The road was long.".into()),
        ("shots[1].camera", "two_shot".into()),
    ];
    edits.iter().cloned().for_each(|(place, value): (_, Value)| job.edit(place, value));
    job.edit("lines[3].at", "fox_it_always_is.end + 2s");
    job.edit("events", Value::list([event("hare_did_you_keep + 1s", "kept"), event("fox_all_night + 0.5s", "orphan")]));
    job.document.remove(&address("cameras.wide")).unwrap();
    let last = job.get("shots").unwrap().as_list().unwrap().len() - 1;
    job.document.remove(&address("shots").index(last)).unwrap();

    let script = SCRIPT.replace("FOX: All night.\n", "").replace("the lantern lit", "the old lantern lit");
    let script = script.replace("It always is.\n", "It always is.\nFOX: Sit down.\n");
    let report = job.try_cut(&script).unwrap();
    let cutscene = clean(job.compiler.compile(&job.document));
    edits.into_iter().for_each(|(place, value)| assert_eq!(job.get(place), Some(value), "{place}"));
    assert_eq!(job.get("cameras.wide"), None);
    let [.., sit, ask, last] = cutscene.lines() else { panic!() };
    assert_eq!(
        [&sit.text, &ask.text, &last.text],
        ["Sit down.", "Did you keep the old lantern lit?", "Then they will find the way."]
    );
    assert_eq!(ask.at - sit.end, Time::from_seconds(2.0));
    let events: Vec<_> = cutscene.events().iter().map(|event| event.at).collect();
    assert_eq!(events, [ask.at + Time::from_seconds(1.0), ask.end + Time::from_seconds(0.5)]);
    assert!(report.notes.iter().any(|note| note.contains("`fox_all_night` has left")), "{report:?}");

    let text = job.document.text().to_owned();
    job.cut(&script);
    assert_eq!(job.document.text(), text);
}

#[test]
fn cameras_follow_an_actor_who_is_moved_and_a_newcomer_is_found_a_mark() {
    let mut job = Job::bare();
    job.cut(SCRIPT);
    job.edit("actors.hare.position", Vec3::new(1.5, 0.0, 1.0));
    job.order.cast.push(("kit".into(), format!("{DEMO}/fox.glb").into()));
    let frame = frame_at(&job.cut(format!("{SCRIPT}KIT: Am I late too?\nFOX: You are.")), 0.0);
    assert_eq!(frame.roles[1].transform.translation, Vec3::new(1.5, 0.0, 1.0));
    assert!(
        frame.roles[..2]
            .iter()
            .all(|other| other.transform.translation.distance(frame.roles[2].transform.translation) > 0.6)
    );
    assert_eq!(job.warnings(), [""; 0]);
}

#[test]
fn a_part_that_is_recast_with_no_clips_borrows_anothers() {
    let (mut job, mut hare) = (Job::bare(), backlot_assets::load(&PathBuf::from(DEMO).join("hare.glb")).unwrap());
    job.cut(SCRIPT);
    hare.clips.clear();
    job.order.cast[1].1 = job.stage.write("hare.glb", backlot_assets::write_glb(&hare).unwrap());
    assert_eq!(job.cut(SCRIPT).roles()[1].clips().next(), Some("Idle"));
    assert_eq!(job.get("actors.hare.clips[0].file"), job.get("actors.fox.model"));
}

#[test]
fn a_model_that_is_written_in_another_case_is_not_taken_for_a_recasting() {
    let mut job = Job::bare();
    job.cut(SCRIPT);
    let model = job.get("actors.fox.model").unwrap().as_text().unwrap().replace("fox.glb", "FOX.glb");
    job.edit("actors.fox.model", model);
    job.edit("actors.fox.mouth.weight", 0.5);
    job.cut(SCRIPT);
    assert_eq!(job.get("actors.fox.mouth.weight"), Some(0.5.into()));
}

#[test]
fn an_edited_ending_outlasts_the_last_line() {
    let mut job = Job::bare();
    job.cut(SCRIPT);
    job.edit("duration", "hare_then_they_will.end + 5s");
    job.cut(SCRIPT.replace("HARE: Then they will find the way.\n", ""));
    assert_eq!(job.get("duration"), Some("fox_all_night.end + 5s".into()));
}

#[test]
fn the_scripts_language_is_remembered() {
    let mut job = Job::bare();
    job.edit("languages", Value::list(["en"]));
    job.order.language = Some("de".into());
    job.try_cut("FOX: Guten Abend.").unwrap();
    job.order.language = None;
    job.try_cut("FOX: Guten Abend.\nHARE: Wirklich?").unwrap();
    assert_eq!(job.get("lines[1].text"), Some(Value::table([("de", "Wirklich?".into())])));
    job.order.language = Some("fr".into());
    assert!(job.try_cut("FOX: Bonsoir.").unwrap_err().message.contains("a script in `de`, not `fr`"));
}

/// Silence, as 16-bit mono at 8 kHz.
fn wav(seconds: u32) -> Vec<u8> {
    let size = seconds * 16_000;
    let format = [16, 0x1_0001, 8000, 16_000, 0x10_0002].map(u32::to_le_bytes).concat();
    let head = [&b"RIFF"[..], &(size + 36).to_le_bytes(), b"WAVEfmt ", &format, b"data", &size.to_le_bytes()];
    [head.concat(), vec![0; size as usize]].concat()
}

#[test]
fn voices_are_found_by_number_name_or_note_and_time_their_lines() {
    let mut job = Job::bare();
    for (name, seconds) in [("001.wav", 2), ("Hare_1.wav", 3), ("fox_it_always_is.wav", 4), ("take7.wav", 5)] {
        job.stage.write(&format!("vo/{name}"), wav(seconds));
    }
    job.order.voices = Some(job.stage.path("vo"));
    let script = SCRIPT.replace("lit?", "lit? [[voice: take7.wav]]");
    let lengths = |cutscene: Cutscene| {
        cutscene
            .lines()
            .iter()
            .filter(|line| line.voice.is_some())
            .map(|line| (line.end - line.at).seconds())
            .collect::<Vec<_>>()
    };
    assert_eq!(lengths(job.cut(&script)), [2.0, 3.0, 4.0, 5.0]);
    // A new first line takes no number from those that were recorded.
    job.order = FirstCut::default();
    let cutscene = job.cut(format!("HARE: Hello.\n{script}"));
    assert_eq!(cutscene.lines()[0].voice, None);
    assert_eq!(lengths(cutscene), [2.0, 3.0, 4.0, 5.0]);
}

#[test]
fn the_scene_is_staged_near_a_point_or_refused_where_there_is_no_floor() {
    let mut job = Job::bare();
    job.order.sets.push(job.stage.path("art/room.glb"));
    job.order.marks = Marks::Near(Vec3::new(30.0, 0.0, 0.0));
    assert!(job.try_cut(SCRIPT).unwrap_err().message.contains("no level floor"));
    job.order.marks = Marks::Near(Vec3::new(-1.5, 0.0, 2.0));
    let frame = frame_at(&job.cut(SCRIPT), 0.0);
    let middle = frame.roles[1].transform.translation.midpoint(frame.roles[2].transform.translation);
    assert!(middle.distance(Vec3::new(-1.5, 0.0, 2.0)) < 1.0, "{middle}");
    assert_eq!(job.warnings(), [""; 0]);
}

#[test]
fn three_in_the_courtyard_pass_the_check() {
    let cast = [("fox", "fox"), ("hare", "hare"), ("kit", "fox")]
        .map(|(name, model)| (name, format!("{DEMO}/{model}.glb").into()));
    let mut job = Job::new(Some(format!("{DEMO}/courtyard.glb").into()), &cast);
    job.cut(script_for(&["FOX", "HARE", "KIT"]));
    assert_eq!(job.warnings(), [""; 0]);
}

#[test]
#[ignore = "needs BACKLOT_SHARED"]
fn two_and_three_real_actors_in_real_levels_pass_the_check() {
    let corpus = PathBuf::from(std::env::var_os("BACKLOT_SHARED").expect("BACKLOT_SHARED is set")).join("corpus");
    let mut cast = [
        ("knight", "kaykit/Knight.glb"),
        ("mannequin", "quaternius_mannequin/AnimationLibrary_Godot_Standard.gltf"),
        ("robot", "RobotExpressive.glb"),
    ]
    .map(|(name, model)| (name, corpus.join("characters").join(model)));
    let mut compiler = Compiler::default();
    for level in ["levels/zdm2/zdm2.glb", "levels/living_room/living_room.glb", &format!("{DEMO}/courtyard.glb")] {
        cast.rotate_left(1);
        for cast in [&cast[..2], &cast] {
            let mut job = Job { compiler, ..Job::new(Some(corpus.join(level)), cast) };
            job.cut(script_for(&cast.iter().map(|(name, _)| *name).collect::<Vec<_>>()));
            assert_eq!(job.warnings(), [""; 0], "{level}, {}", cast.len());
            compiler = job.compiler;
        }
    }
}
