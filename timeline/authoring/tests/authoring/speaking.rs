//! Lines, their languages and the mouths that say them.

use std::f64::consts::TAU;

use backlot_assets::{Node, write_glb};
use backlot_authoring::{DEFAULT_TOLERANCE, export};
use backlot_timeline::compiled::{pack, unpack};
use backlot_timeline::{Cues, Cutscene, Time};
use glam::{Quat, Vec3};

use crate::stage::{SCENE, Stage, figure, frame_at, source, wav};

/// A vowel from 0.2 to 0.5 s and from 0.9 to 1.2 s, over mains hum.
fn syllables(time: f64) -> f64 {
    let is_voiced = (0.2..0.5).contains(&time) || (0.9..1.2).contains(&time);
    0.02 * (TAU * 50.0 * time).sin() + if is_voiced { 0.2 * (TAU * 700.0 * time).sin() } else { 0.0 }
}

#[test]
fn a_jaw_drops_while_the_voice_sounds_whichever_way_its_axes_point() {
    let stage = Stage::new();
    let (mut model, mut jaw) = (figure(1.0), Node::default());
    (jaw.name, jaw.named, jaw.parent) = ("DEF-Jaw".into(), true, Some(2));
    jaw.rest.rotation = Quat::from_euler(glam::EulerRot::YXZ, 2.0, 0.7, -1.0);
    let chin = jaw.rest.rotation.inverse() * Vec3::Z;
    model.nodes.push(jaw);
    stage.write("talker.glb", write_glb(&model).unwrap());
    stage.write("hello.wav", wav(1.5, syllables));
    let cutscene = stage.cutscene(&source(
        "actors.ann.model = 'talker.glb'\nlines = [{ at = 1, speaker = 'ann', voice = 'hello.wav' }]",
    ));
    let cutscene = Cutscene::from_bytes(&cutscene.to_bytes()).unwrap();
    let rig = cutscene.roles()[0].rig();
    for (seconds, degrees) in [(0.5, 0.0), (1.1, 0.0), (1.35, 14.0), (1.75, 0.0), (2.05, 14.0), (2.45, 0.0), (3.0, 0.0)]
    {
        let toward =
            frame_at(&cutscene, seconds).roles[0].joint_world(rig, rig.joint("DEF-Jaw").unwrap()).rotation * chin;
        assert!((-toward.y.asin().to_degrees() - degrees).abs() < 0.5 && toward.x.abs() < 1e-4, "{seconds}s: {toward}");
    }
}

#[test]
fn a_voice_times_its_line_when_its_windows_path_reads_as_an_escape() {
    let stage = Stage::new();
    stage.write("voices/take.wav", wav(3.0, |_| 0.25));
    let cutscene = stage.cutscene(&source(r#"lines = [{ at = 0, voice = "voices\take.wav" }]"#));
    assert_eq!(cutscene.lines()[0].end, Time::from_seconds(3.0));
}

#[test]
fn a_language_takes_what_it_lacks_from_the_first() {
    let cutscene = Stage::new().cutscene(&source(
        r#"lines = [
  { at = 0, speaker = "old_man", text = { en = "One.", ru = "Раз." }, voice = { en = "art/voice.wav" } },
  { at = 2, text = { en = "Two." }, length = { en = 0.5, ru = 1.5 } },
  { at = 2, text = "Три.", only = ["ru"] },
]
subtitles.speakers.old_man = { en = "Old man", ru = "Старик" }"#,
    ));
    let said = |language| {
        let cutscene = cutscene.in_language(language).unwrap();
        let lines = cutscene.lines().iter().map(|line| format!("{} {}..{}", line.subtitle(), line.at, line.end));
        (lines.collect::<Vec<_>>().join(" | "), cutscene.sounds().len())
    };
    assert_eq!(said("en"), ("Old man: One. 0s..1s | Two. 2s..2.5s".into(), 1));
    assert_eq!(said("RU"), ("Старик: Раз. 0s..1s | Two. 2s..3.5s | Три. 2s..3.2s".into(), 1));
    assert!(cutscene.in_language("fr").is_none());
}

#[test]
fn one_export_serves_its_languages_and_holds_the_clips_once() {
    let stage = Stage::new();
    let exported = |languages: &str| {
        let line = "[[lines]]\nat = 1\ntext = 'Hm.'\n";
        let cutscene = stage.cutscene(&format!("languages = [{languages}]\n{SCENE}{line}"));
        export(&cutscene, stage.folder(), &stage.path("out"), DEFAULT_TOLERANCE).unwrap().bytes
    };
    let (one, three) = (exported("'en'"), exported("'en', 'ja', 'pt-BR'"));
    assert!(three.len() < one.len() + 300, "{} bytes against {}", three.len(), one.len());
    let cutscene = Cutscene::from_bytes(&three).unwrap();
    assert_eq!(cutscene.languages().collect::<Vec<_>>(), ["en", "ja", "pt-BR"]);
    let last = cutscene.in_language("pt").unwrap();
    assert_eq!((last.language(), &*last.sounds()[0].file), ("pt-BR", "../art/voice.wav"));
    assert_eq!(frame_at(&last, 1.3), frame_at(&cutscene, 1.3));
}

#[test]
fn a_nested_cutscene_speaks_the_outer_ones_language_within_its_trim() {
    let stage = Stage::new();
    let lines = "lines = [{ at = 0.5, speaker = 'ann', text = { en = 'Yes.', de = 'Ja.' }, length = 2 }]";
    stage.write("inner.cut.toml", source(&format!("actors.ann.model = 'art/Figure.glb'\n{lines}")));
    let outer = "languages = ['de']\nactors.bob.model = 'art/Figure.glb'\ncutscenes.in = { file = 'inner.cut.toml', at = 2, offset = 1 }";
    let cutscene = Cutscene::from_bytes(&stage.cutscene(&source(outer)).to_bytes()).unwrap();
    let line = &cutscene.lines()[0];
    assert_eq!((&*line.text, line.at..line.end), ("Ja.", Time::from_seconds(2.0)..Time::from_seconds(3.5)));
    assert_eq!(cutscene.roles()[line.role.unwrap()].name(), "in/ann");
}

#[test]
fn a_built_in_bus_is_the_same_in_any_letter_case() {
    let tables = "sounds = [{ at = 0, file = 'art/voice.wav', bus = 'Music' }]\nbuses.Music.gain = 0.5";
    let [upper, lower] = [tables.to_owned(), tables.to_lowercase()].map(|text| Stage::new().cutscene(&source(&text)));
    assert!(upper.to_bytes() == lower.to_bytes());
}

#[test]
fn slips_in_dialogue_and_sound_are_named() {
    let stage = Stage::new();
    for (tables, words) in [
        ("actors.hero = { model = 'art/Figure.glb', mouth.jaw = 'haed' }", "did you mean `head`?"),
        ("actors.hero = { model = 'art/Figure.glb', mouth.morph = 'open' }", "unknown morph `open`"),
        ("actors.hero.model = 'art/Figure.glb'\nlines = [{ at = 0, speaker = 'heor' }]", "did you mean `hero`?"),
        ("lines = [{ at = 0, name = 'a' }, { at = 2, name = 'a' }]", "already a line called `a`"),
        (
            "lines = [{ at = 0, voice = { en = 'art/voice.wav', fr = 'art/voix.wav' } }]",
            "in `fr`, missing file `art/voix.wav`",
        ),
        ("languages = ['en', 'EN']", "listed twice"),
        ("subtitles.font = 'art/voice.wav'", "is not a TrueType or OpenType font"),
        ("sounds = [{ at = 0, file = 'art/voice.wav', bus = 'musik' }]", "did you mean `music`?"),
        ("sounds = [{ at = 0, file = 'art/voice.wav', offset = 2 }]", "nothing is left of a file of 1s"),
    ] {
        let problems = stage.compile(&source(tables)).problems;
        assert!(problems.len() == 1 && problems[0].to_string().contains(words), "{tables}: {problems:#?}");
    }
}

#[test]
fn a_mouth_is_found_among_the_morphs_and_mimes_a_line_that_has_no_voice() {
    let fox = concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/demo/fox.glb");
    let line = "lines = [{ at = 1, speaker = 'fox', text = 'Aaaaaaa mmmmmmm' }]";
    let cutscene = Stage::new().cutscene(&source(&format!("actors.fox.model = '{fox}'\n{line}")));
    let weights = |seconds| frame_at(&cutscene, seconds).roles[0].morph_weights.iter().sum::<f32>();
    assert_eq!([0.9, 1.3, 1.9, 3.0].map(weights), [0.0, 1.0, 0.0, 0.0]);
}

#[test]
fn damaged_dialogue_and_sound_are_refused_or_play_without_a_panic() {
    let tables = "actors.ann = { model = 'art/Figure.glb', mouth.jaw = 'head' }
        lines = [{ at = 0.5, speaker = 'ann', text = { en = 'Yes.', de = 'Ja.' }, length = { en = 0.2, de = 0.3 } }]
        sounds = [{ at = 0, file = 'art/voice.wav', on = 'ann/head', loop = true, bus = 'music' }, { at = 0.4, file = 'art/voice.wav', bus = 'voice' }]";
    let (bytes, mut refused) = (Stage::new().cutscene(&source(tables)).to_bytes(), 0);
    let mut sections = unpack(&bytes).unwrap();
    for name in ["lines", "sounds", "buses", "languages"] {
        let section = sections.iter().position(|section| section.name == name).unwrap();
        for place in 0..sections[section].data.len() {
            let flip = [0x01, 0x7f, 0xff][place % 3];
            sections[section].data[place] ^= flip;
            let read = Cutscene::from_bytes(&pack(&sections));
            sections[section].data[place] ^= flip;
            refused += usize::from(read.is_err());
            for version in read.iter().flat_map(Cutscene::versions) {
                let frame = frame_at(version, 0.6);
                Cues::default().follow(version, &frame, frame.time.into(), 0.6, 1.0);
            }
        }
    }
    assert!(refused > 50, "only {refused} were refused");
}
