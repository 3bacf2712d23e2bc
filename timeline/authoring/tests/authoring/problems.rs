use backlot_authoring::{Compiler, Document, Severity, Value};
use backlot_timeline::Cutscene;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::saving::addresses;
use crate::stage::{FLOURISHES, HEADER, SCENE, Stage, clean, frame_at, seeded, source};

/// Each problem as `line:column: message (help)`.
fn problems(stage: &Stage, text: &str) -> Vec<String> {
    let file = format!("{}:", stage.path("scene.cut.toml").display());
    stage.compile(text).problems.iter().map(|problem| problem.to_string().replace(&file, "")).collect()
}

#[track_caller]
pub fn assert_only(stage: &Stage, text: &str, severity: Severity, words: &str) {
    let compilation = stage.compile(text);
    let found = problems(stage, text);
    assert!(found.len() == 1 && found[0].contains(words), "expected only `{words}`, found {found:#?} in\n{text}");
    assert_eq!(compilation.problems[0].severity, severity, "{found:?}");
    assert_eq!(compilation.cutscene.is_some(), severity == Severity::Warning);
}

#[test]
fn every_kind_of_wrong_name_is_reported_in_one_go_with_its_place_and_the_nearest_name() {
    let text = SCENE
        .replace("art/room.glb", "art/rom.glb")
        .replace("clip = \"Idle\"", "clip = \"Idel\"")
        .replacen("hero/head", "hero/haed", 1)
        .replace("focal_length", "focal_lenght")
        .replace("camera = \"close\"", "camera = \"closeup\"");
    assert_eq!(
        problems(&Stage::new(), &text),
        [
            "7:9: missing file `art/rom.glb` (did you mean `art/room.glb`?)",
            "17:76: unknown clip `Idel` (did you mean `Idle`?)",
            "20:7: unknown joint `haed` (did you mean `head`?)",
            "28:1: unknown key `focal_lenght` (did you mean `focal_length`?)",
            "50:10: unknown camera `closeup` (did you mean `close`?)",
        ]
    );
}

#[test]
fn one_slip_is_one_error() {
    let stage = Stage::new();
    for (right, wrong, words) in [
        ("art/Figure.glb", "atr/Figure.glb", "did you mean `art/Figure.glb`"),
        ("art/Figure.glb", "art/voice.wav", "voice.wav"),
        ("art/Figure.glb", "art", "is a folder"),
        ("model = \"art/Figure", "modle = \"art/Figure", "did you mean `model`"),
        ("[actors.", "[actor.", "did you mean `actors`"),
        ("[cameras.", "[camera.", "did you mean `cameras`"),
        ("[cameras.close", "[camera.close", "did you mean `cameras`"),
        ("[actors.hero]", "[[actors]]", "`[actors.NAME]`"),
        ("[[shots]]", "[[shot]]", "did you mean `shots`"),
        ("[[events]]", "[events]", "start each one with `[[events]]`"),
        ("[lights.key]", "[[lights]]", "start each one with `[lights.NAME]`"),
        ("[lights.key]", "[lights]", "`[lights.NAME]`"),
        ("[actors.hero]", "[actors]", "`[actors.NAME]`"),
        ("duration", "duraton", "did you mean `duration`"),
        ("duration = \"4s\"", "", "has no `duration`"),
        ("fps = 30", "fps = 0", "from 1 to 1000"),
        ("kind = \"spot\"", "kind = \"spotlight\"", "did you mean `spot`"),
        ("\"linear\"", "\"liner\"", "did you mean `linear`"),
        ("value = 20", "vlaue = 20", "did you mean `value`"),
        ("name = \"reveal\"", "name = \"reveal\"\nfps = 24", "above its first table"),
    ] {
        assert_only(&stage, &SCENE.replace(right, wrong), Severity::Error, words);
    }
}

#[test]
fn what_lies_under_a_misspelt_key_is_still_checked() {
    let found = problems(&Stage::new(), &SCENE.replace("clips =", "clps =").replace("\"Walk\"", "\"Wlak\""));
    assert!(found.len() == 2 && found[0].contains("`clips`?") && found[1].contains("`Walk`?"), "{found:?}");
}

#[test]
fn a_column_counts_characters() {
    let text = format!("{HEADER}events = [{{ name = \"門を開く\", at = 1, essentail = true }}]\n[cameras.main]");
    assert!(problems(&Stage::new(), &text)[0].starts_with("4:36: unknown key"));
}

#[test]
fn a_newer_format_is_the_only_thing_reported() {
    let text = SCENE.replace("format = 1", "format = 2\nweather = \"rain\"");
    assert_only(&Stage::new(), &text, Severity::Error, "2:10: this file has format 2, which is newer");
}

#[test]
fn impossible_values_are_named() {
    let stage = Stage::new();
    for (line, words) in [
        ("intensity = nan", "`lights.a.intensity` must be a finite number, not nan"),
        ("intensity = -1", "must be at least 0, not -1"),
        ("intensity = \"3\"", "leave the quotes out"),
        ("intensity = []", "has no keys"),
        ("intensity = { at = 0, value = 1 }", "keys go in a list"),
        ("intensity = [{ at = 0 }]", "has no `value`"),
        ("intensity = [{ at = inf, value = 1 }]", "must be a time"),
        ("intensity = [{ at = \"25:00:00:00\", value = 1 }]", "24 hours"),
        ("intensity = [{ at = 0, value = 1, tangent = [1, 2, 3] }]", "as many as the key's value"),
        ("position = [0, -inf, 0]", "finite"),
        ("position = [0, 1e39, 0]", "must be at most 1000000000"),
        ("position = [0, 1]", "must be three numbers, not a list of 2"),
        ("position = [0, \"1\", 0]", "one is the text \"1\""),
        ("color = \"#fff\"", "#rrggbb"),
        ("color = [1, -1, 1]", "at least 0"),
        ("range = 1e-60", "must be above 0"),
        ("outer_angle = 120", "at most 90"),
        ("mount = [{ at = 0, value = \"a\" }]", "cannot be keyed"),
        ("aim = [0, 0, 1]\nrotation = [0, 0, 0]", "not both"),
        ("aim = \"nobody\"", "unknown actor `nobody`"),
    ] {
        assert_only(&stage, &source(&format!("[lights.a]\nkind = \"spot\"\n{line}")), Severity::Error, words);
    }
    for (duration, words) in [("0", "above 0s"), ("\"-1s\"", "above 0s"), ("1e300", "24 hours"), ("nan", "nan")] {
        assert_only(&stage, &source("").replace("\"4s\"", duration), Severity::Error, words);
    }
    assert_only(&stage, &source("[lights.\"a/b\"]\nkind = \"sun\""), Severity::Error, "cannot be a name");
    let twice = "markers = [{ at = 0, name = \"a\" }, { at = 1, name = \"a\" }]";
    assert_only(&stage, &source(twice), Severity::Error, "already a marker");
}

#[test]
fn what_plays_but_looks_unmeant_is_a_warning() {
    let stage = Stage::new();
    for (tables, words) in [
        ("[look]\nexposure = [{ at = 2, value = 1 }, { at = 1, value = 0 }]", "keys out of order"),
        ("[look]\nexposure = [{ at = 1, value = 1 }, { at = \"30f\", value = 0 }]", "the same time, 1s"),
        ("[[events]]\nat = 5\nname = \"late\"", "never fires"),
        ("[[events]]\nat = -1\nname = \"early\"", "never fires"),
        ("[sky]\ncolor = [1, 1, 1]", "no effect"),
        ("[lights.a]\nkind = \"sun\"\nrange = 3", "no effect"),
        ("[lights.a]\nkind = \"sun\"\naim = [0, 0, 0]", "its own position"),
    ] {
        assert_only(&stage, &source(tables), Severity::Warning, words);
    }
}

#[test]
fn a_sound_that_cannot_be_decoded_is_an_error() {
    let stage = Stage::new();
    stage.write("art/voice.wav", "not sound");
    let found = stage.compile(SCENE).problems;
    assert!(found.len() == 1 && found[0].message.contains("voice.wav`: it is") && found[0].line == 55, "{found:?}");
}

#[test]
fn a_file_that_is_no_source_is_refused_by_name() {
    let stage = Stage::new();
    let refusal = |bytes: &[u8]| Document::open(stage.write("intro.cut.toml", bytes)).unwrap_err().to_string();
    assert!(refusal(b"format = 1\nfps = 30\nfps = 24\n").ends_with("intro.cut.toml:3:1: `fps` is given twice"));
    assert!(refusal(b"format = 1\nduration = 4s\n").contains("intro.cut.toml:2:12: this is not valid TOML"));
    assert!(refusal(&stage.cutscene(SCENE).to_bytes()).contains("it is an export"));
    assert!(refusal(b"{\"asset\": {}}").contains("this is JSON"));
    for (pasted, cause) in [
        ("fps =\u{a0}30", "special space (U+00A0)"),
        ("fps\u{a0}= 30", "special space (U+00A0)"),
        ("fps = 30\u{200b}", "invisible character (U+200B)"),
        ("duration = “4s”", "curly quote (U+201C)"),
        ("position = [0, −1, 0]", "dash (U+2212)"),
    ] {
        let said = refusal(pasted.as_bytes());
        assert!(said.contains(cause), "{said}");
    }
    assert!(refusal(b"glTF\x02\0\0\0").contains("not a text file"));
    assert!(refusal(b"\xff\xfef\0o").contains("cut short"));
    assert!(refusal(format!("a = {}", "[".repeat(100_000)).as_bytes()).contains("not valid TOML"));
    assert!(refusal(format!("{}a = 1", "a.".repeat(100_000)).as_bytes()).contains("not valid TOML"));
    assert!(Document::open(stage.folder()).unwrap_err().message.contains("a folder"));
    assert!(Document::open(stage.path("intr.cut.toml")).unwrap_err().help.unwrap().contains("intro.cut.toml"));
}

#[test]
fn a_flood_of_problems_is_cut_short() {
    let keys: String = (0..5000).map(|index| format!("key_{index} = 1\n")).collect();
    let found = problems(&Stage::new(), &source(&keys));
    assert_eq!(found.len(), 1001);
    assert!(found[1000].contains("only the first 1000"));
}

#[test]
fn a_cutscene_cannot_be_placed_inside_itself() {
    let stage = Stage::new();
    let placing = |file| source(&format!("[cutscenes.inner]\nfile = \"{file}\""));
    stage.write("scene.cut.toml", placing("other.cut.toml"));
    stage.write("other.cut.toml", placing("scene.cut.toml"));
    assert_only(&stage, &placing("other.cut.toml"), Severity::Error, "inside itself");
}

fn odd_values() -> impl Strategy<Value = Value> {
    let numbers =
        select(vec![f64::NAN, f64::INFINITY, -1.0, 0.0, 1e-30, 0.5, 3.0, 1e9, -1e9, 1e300]).prop_map(Value::from);
    let texts =
        select(vec!["", "hero", "hero/", "/", "1e9f", "-3s", "#", "step", "art/room.glb"]).prop_map(Value::from);
    prop_oneof![3 => numbers, 1 => texts, 1 => any::<bool>().prop_map(Value::from)].prop_recursive(2, 6, 3, |inner| {
        let entry = (select(vec!["at", "value", "points"]), inner.clone());
        prop_oneof![
            prop::collection::vec(inner, 0..4).prop_map(Value::list),
            prop::collection::vec(entry, 0..3).prop_map(Value::table),
        ]
    })
}

#[test]
fn any_value_anywhere_is_refused_or_plays() {
    let stage = Stage::new();
    let (document, compiler) =
        (stage.document(&[SCENE, FLOURISHES].concat()), std::cell::RefCell::new(Compiler::default()));
    clean(compiler.borrow_mut().compile(&document));
    let places = addresses(document.root());
    proptest!(seeded(1500), |(place: Index, value in odd_values())| {
        let mut document = document.clone();
        document.set(place.get(&places), value).unwrap();
        let compilation = compiler.borrow_mut().compile(&document);
        prop_assert!(compilation.problems.iter().all(|problem| problem.line > 0));
        if let Some(cutscene) = compilation.cutscene {
            let loaded = Cutscene::from_bytes(&cutscene.to_bytes()).unwrap();
            let frame = frame_at(&loaded, 2.2);
            prop_assert!(frame.camera.rotation.is_finite() && frame.lights.iter().all(|light| light.rotation.is_finite()));
        }
    });
}
