//! From a source's sounds, lines and buses to what is heard. Each file is a level or a ramp, so every sample is known.

use backlot_audio::{Soundtrack, Speakers};
use backlot_authoring::{Compiler, Document};
use backlot_timeline::{Clocks, CueKind, Cues, Cutscene, Frame, Time, evaluate};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use tempfile::TempDir;

const RATE: u32 = 4000;

fn seconds(seconds: f64) -> Time {
    Time::from_seconds(seconds)
}

/// After export and loading. Each file lasts a second: `level` is 0.25, `hush` is silent and `ramp` is half its own time.
fn compiled(tables: &str) -> (Cutscene, Soundtrack) {
    let folder = TempDir::new().unwrap();
    for (name, level, slope) in [("level", 0.25, 0.0), ("hush", 0.0, 0.0), ("ramp", 0.0, 0.5)] {
        let spec = hound::WavSpec {
            channels: 1,
            sample_rate: RATE,
            bits_per_sample: 32,
            sample_format: hound::SampleFormat::Float,
        };
        let mut writer = hound::WavWriter::create(folder.path().join(format!("{name}.wav")), spec).unwrap();
        (0..RATE).for_each(|index| writer.write_sample(level + slope * index as f32 / RATE as f32).unwrap());
    }
    let text = format!("format = 1\nfps = 25\nduration = 8\ncameras.main = {{}}\n{tables}");
    let compilation = Compiler::default().compile(&Document::parse(text, folder.path().join("a.cut.toml")).unwrap());
    assert_eq!(compilation.problems, []);
    let cutscene = Cutscene::from_bytes(&compilation.cutscene.unwrap().to_bytes()).unwrap();
    (cutscene.clone(), Soundtrack::load(&cutscene, folder.path()).unwrap())
}

/// Each row is a time, and the left and the right then.
#[track_caller]
fn assert_heard(tables: &str, expected: &[(f64, f32, f32)]) {
    let mix = compiled(tables).1.mixdown(Time::ZERO..seconds(8.0), RATE);
    for &(time, left, right) in expected {
        let heard = mix[(time * f64::from(RATE)).round() as usize];
        assert!(
            (heard[0] - left).abs().max((heard[1] - right).abs()) < 1e-3,
            "{time}s: {heard:?}, not {left} and {right}"
        );
    }
}

#[track_caller]
fn assert_levels(tables: &str, expected: &[(f64, f32)]) {
    assert_heard(tables, &expected.iter().map(|&(time, level)| (time, level, level)).collect::<Vec<_>>());
}

#[test]
fn a_trimmed_loop_goes_round_its_part_until_its_length() {
    assert_levels(
        "sounds = [{ at = 1, file = 'ramp.wav', from = 0.2, to = 0.6, offset = 0.1, loop = true, length = 2 }]",
        &[(0.99, 0.0), (1.0, 0.15), (1.25, 0.275), (1.35, 0.125), (2.95, 0.125), (3.0, 0.0)],
    );
}

#[test]
fn fades_keys_and_buses_multiply() {
    assert_levels(
        "sounds = [{ at = 0, file = 'level.wav', loop = true, fade_in = 2, fade_out = 2, gain = 2, bus = 'crowd' }]
         buses.crowd.gain = [{ at = 3, value = 1, ease = 'linear' }, { at = 5, value = 0.5 }]",
        &[(0.5, 0.125), (2.5, 0.5), (4.0, 0.375), (7.0, 0.125)],
    );
}

#[test]
fn panning_keeps_the_power() {
    let (near, far) = (0.25 * 1.5f32.sqrt(), 0.25 * 0.5f32.sqrt());
    assert_heard(
        "sounds = [{ at = 0, file = 'level.wav', loop = true, pan = [{ at = 1, value = -1, ease = 'linear' }, { at = 5, value = 1 }] }]",
        &[(0.5, 0.25 * 2f32.sqrt(), 0.0), (2.0, near, far), (3.0, 0.25, 0.25), (4.0, far, near)],
    );
}

#[test]
fn music_is_down_before_speech_starts_and_stays_down_through_a_short_pause() {
    let scene = "lines = [{ at = 2, voice = 'hush.wav' }, { at = 3.5, voice = 'hush.wav' }]
                 sounds = [{ at = 0, file = 'level.wav', loop = true, bus = 'music' }]";
    let under = 0.25 * 0.35;
    let half = (0.25 + under) / 2.0;
    assert_levels(scene, &[(1.7, 0.25), (1.875, half), (2.0, under), (3.25, under), (4.8, half), (5.2, 0.25)]);
    assert_levels(&scene.replace("'music'", "'effects'"), &[(2.5, 0.25)]);
}

#[test]
fn a_sound_on_an_actor_falls_off_and_changes_sides_as_the_camera_hears_it() {
    let model = backlot_tests::demo("flame.glb");
    let keys = "[{ at = 1, value = [0, 0, -6], ease = 'step' }, { at = 2, value = [0, 0, -12], ease = 'step' }, { at = 4, value = [3, 0, 0] }]";
    assert_heard(
        &format!(
            "actors.it = {{ model = '{}', scale = 0.0001, position = {keys} }}\nsounds = [{{ at = 0, file = 'level.wav', loop = true, on = 'it' }}]",
            model.display()
        ),
        &[(1.0, 0.125, 0.125), (3.0, 0.0625, 0.0625), (5.0, 0.25 * 0.1f32.sqrt(), 0.25 * 1.9f32.sqrt())],
    );
}

#[test]
fn through_a_hold_a_loop_plays_on_and_the_rest_waits() {
    let (_, soundtrack) = compiled(
        "sounds = [{ at = 0, file = 'ramp.wav', loop = true, pan = -1, bus = 'music' }, { at = 0, file = 'ramp.wav', pan = 1 }]",
    );
    let (mut speakers, mut line_out) = Speakers::offline(RATE);
    let mut clocks = Clocks::default();
    let mut pass = |speakers: &mut Speakers, frames: usize, is_holding: bool| {
        let mut samples = [[0.0; 2]; RATE as usize / 50];
        for _ in 0..frames {
            speakers.follow(&soundtrack, clocks, 1.0);
            line_out.fill(&mut samples);
            *(if is_holding { &mut clocks.held } else { &mut clocks.playhead }) += seconds(0.02);
        }
        // How far into its file each side is, in hundredths of a second.
        samples[samples.len() - 1].map(|level| (level * 2f32.sqrt() * 100.0).round())
    };
    assert_eq!(pass(&mut speakers, 10, false), [20.0, 20.0]);
    assert_eq!(pass(&mut speakers, 15, true), [50.0, 0.0]);
    assert_eq!(pass(&mut speakers, 10, false), [70.0, 40.0]);
    speakers.set_bus_gain("music", 0.5);
    assert_eq!(pass(&mut speakers, 5, false), [40.0, 50.0]);
}

#[test]
fn a_loop_plays_on_through_a_hold_at_the_very_end() {
    let (cutscene, soundtrack) =
        compiled("holds = [{ at = 8 }]\nsounds = [{ at = 0, file = 'level.wav', loop = true }]");
    let (mut speakers, mut line_out) = Speakers::offline(RATE);
    let (mut cues, frame, mut samples) = (Cues::default(), Frame::default(), [[0.0; 2]; RATE as usize / 50]);
    let waited = |frames: i64| Clocks::new(seconds(8.0), seconds(0.02) * frames);
    let kinds = [1, 2, 3].map(|frames| {
        speakers.follow(&soundtrack, waited(frames), 1.0);
        line_out.fill(&mut samples);
        cues.follow(&cutscene, &frame, waited(frames), 0.02, 1.0).first().map(|cue| cue.kind)
    });
    assert_eq!(kinds, [CueKind::Start, CueKind::Update, CueKind::Update].map(Some));
    assert!(samples.as_flattened().iter().all(|level| (level - 0.25).abs() < 1e-3));
    assert_eq!(cues.follow(&cutscene, &frame, waited(3), 0.02, 1.0)[0].kind, CueKind::Stop);
}

#[test]
fn cues_keep_a_games_own_audio_in_step_through_seeks_pauses_and_dropped_frames() {
    let (cutscene, _) = compiled(
        "sounds = [{ at = 0.5, file = 'ramp.wav', loop = true, length = 5 }, { at = 1, file = 'ramp.wav', offset = 0.25 }]
         lines = [{ at = 3, voice = 'level.wav' }]",
    );
    // Each sound's start, end and offset, in hundredths of a second.
    let model = [(50, 550, 0), (100, 175, 25), (300, 400, 0)];
    let steps =
        prop::collection::vec((0..80i64, prop::option::weighted(0.15, 0..800i64), prop::bool::weighted(0.15)), 1..60);
    let config = Config { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() };
    let outcome = TestRunner::new(config).run(&steps, |steps| {
        let (mut cues, mut frame, mut now, mut voices) = (Cues::default(), Frame::default(), 0, [None::<i64>; 3]);
        for (step, seek, is_paused) in steps {
            let passed = if is_paused { 0 } else { step };
            now = seek.unwrap_or(now + passed).min(800);
            voices.iter_mut().flatten().for_each(|position| *position += passed);
            let clocks = Clocks::from(seconds(now as f64 / 100.0));
            evaluate(&cutscene, clocks, &mut frame);
            for cue in cues.follow(&cutscene, &frame, clocks, step as f32 / 100.0, if is_paused { 0.0 } else { 1.0 }) {
                prop_assert_eq!(voices[cue.sound].is_none(), cue.kind == CueKind::Start);
                match cue.kind {
                    CueKind::Start => voices[cue.sound] = Some((cue.position.seconds() * 100.0).round() as i64),
                    CueKind::Stop => voices[cue.sound] = None,
                    _ => {}
                }
            }
            for ((start, end, offset), voice) in model.into_iter().zip(voices) {
                prop_assert_eq!(voice.is_some(), !is_paused && (start..end).contains(&now));
                // A seek of less than two frames passes for jitter.
                let lag = voice.map_or(0, |position| (now - start + offset - position + 50).rem_euclid(100) - 50);
                prop_assert!(lag.abs() <= 3, "{lag}");
            }
        }
        prop_assert_eq!(cues.stop().len(), voices.iter().flatten().count());
        Ok(())
    });
    outcome.unwrap();
}
