use backlot_audio::Soundtrack;
use backlot_camera_tracks::{Curve, Ease, Key};
use backlot_timeline::Sound;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use tempfile::tempdir;

use crate::signals::{cutscene, seconds, sine, soundtrack, wav, worst_error};

#[test]
fn a_sound_starts_on_the_nearest_sample_and_passes_unchanged() {
    let folder = tempdir().unwrap();
    let signal = |time| [0.25 + sine(700.0, time), sine(900.0, time)];
    let file = wav(folder.path().join("a.wav"), 48_000, 0.01, signal);
    // Frame 1 at 29.97 fps is sample 1601.6.
    let mix = soundtrack(&[(1001.0 / 30000.0, &file)], 1.0).mixdown(seconds(0.0)..seconds(0.1), 48_000);

    let mut expected = vec![[0.0; 2]; 4800];
    for index in 0..480 {
        expected[1602 + index] = signal(index as f64 / 48_000.0);
    }
    assert_eq!(mix, expected);
}

#[test]
fn overlapping_sounds_add_up_to_full_scale_and_stop_with_the_cutscene() {
    let folder = tempdir().unwrap();
    let file = wav(folder.path().join("level.wav"), 8000, 1.0, |_| [0.375]);
    let mix = soundtrack(&[(0.0, &file), (0.1, &file), (0.2, &file)], 0.3).mixdown(seconds(0.0)..seconds(0.4), 8000);
    let levels = [799, 800, 1599, 1600, 2399, 2400].map(|index| mix[index]);
    assert_eq!(levels, [0.375, 0.75, 0.75, 1.0, 1.0, 0.0].map(|level| [level; 2]));
}

#[test]
fn any_rate_keeps_its_pitch_and_phase() {
    let folder = tempdir().unwrap();
    for (from, to) in [(8000, 48_000), (22_050, 48_000), (44_100, 48_000), (96_000, 48_000), (48_000, 44_100)] {
        let file = wav(folder.path().join("tone.wav"), from, 0.1, |time| [sine(2500.0, time)]);
        let mix = soundtrack(&[(0.5, &file)], 1.0).mixdown(seconds(0.5)..seconds(0.6), to);
        let error = worst_error(&mix, to, (0.01, 0.09), |time| [sine(2500.0, time); 2]);
        assert!(error < 2e-4, "{from} Hz to {to} Hz is off by {error}");
    }
}

#[test]
fn what_the_output_rate_cannot_carry_does_not_fold_back() {
    let folder = tempdir().unwrap();
    let file = wav(folder.path().join("bat.wav"), 96_000, 0.1, |time| [sine(40_000.0, time)]);
    let mix = soundtrack(&[(0.0, &file)], 1.0).mixdown(seconds(0.0)..seconds(0.1), 48_000);
    assert!(worst_error(&mix, 48_000, (0.01, 0.09), |_| [0.0; 2]) < 2e-4);
}

#[test]
fn any_split_of_a_range_joins_into_the_same_samples() {
    let folder = tempdir().unwrap();
    let voice = wav(folder.path().join("voice.wav"), 16_000, 0.06, |time| [sine(440.0, time)]);
    let music = wav(folder.path().join("music.wav"), 44_100, 0.2, |time| [sine(300.0, time), sine(500.0, time)]);
    let soundtrack = soundtrack(&[(-0.05, &music), (0.01234, &voice)], 0.1);
    let mix = |from, to| soundtrack.mixdown(seconds(from)..seconds(to), 48_000);
    let whole = mix(0.0, 0.1);
    assert!(worst_error(&whole, 48_000, (0.0, 0.012), |t| [sine(300.0, t + 0.05), sine(500.0, t + 0.05)]) < 2e-4);

    let config = Config { cases: 16, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    let joins = |split| {
        prop_assert!([mix(0.0, split), mix(split, 0.1)].concat() == whole);
        Ok(())
    };
    TestRunner::new(config).run(&(0.0..0.1), joins).unwrap();
    assert!(mix(0.1, 0.0).is_empty());
}

#[test]
fn a_keyed_gain_fades_sample_by_sample() {
    let folder = tempdir().unwrap();
    wav(folder.path().join("level.wav"), 8000, 1.0, |_| [0.5]);
    let fade = Curve::from_keys([Key::new(1.0, 0.0).with_ease(Ease::Linear), Key::new(1.5, 2.0)]).unwrap();
    let cutscene = cutscene([Sound::new(seconds(1.0), "level.wav".into(), fade)], 2.0);
    let mix = Soundtrack::load(&cutscene, folder.path()).unwrap().mixdown(seconds(1.0)..seconds(1.5), 8000);
    assert!(worst_error(&mix, 8000, (0.0, 0.5), |time| [2.0 * time as f32; 2]) < 1e-6);
}

#[test]
fn reloading_picks_up_a_file_that_has_changed() {
    let folder = tempdir().unwrap();
    let cutscene = cutscene([Sound::new(seconds(0.0), "take.wav".into(), Curve::constant(1.0))], 1.0);
    let mut soundtrack = Soundtrack::default();
    for (length, level) in [(0.1, 0.25), (0.2, 0.5)] {
        wav(folder.path().join("take.wav"), 8000, length, |_| [level]);
        soundtrack = soundtrack.reload(&cutscene, folder.path()).unwrap();
        assert_eq!(soundtrack.mixdown(seconds(0.0)..seconds(0.01), 8000), [[level; 2]; 80]);
    }
}
