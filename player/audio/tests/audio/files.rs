use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use backlot_audio::Waveform;
use tempfile::tempdir;

use crate::signals::{seconds, sine, soundtrack, wav, worst_error};

/// Rising tones, so that no shift in time looks like the original.
fn sweep(time: f64) -> [f32; 2] {
    [sine(200.0 + 900.0 * time, time), sine(500.0 + 400.0 * time, time)]
}

fn convert(from: &Path, to: PathBuf, options: &[&str]) -> PathBuf {
    let status = Command::new("ffmpeg").args(["-v", "error", "-i"]).arg(from).args(options).arg(&to).status();
    assert!(status.expect("ffmpeg is installed").success());
    to
}

#[test]
fn every_format_decodes_in_place_and_at_its_true_length() {
    let folder = tempdir().unwrap();
    let source = wav(folder.path().join("source.wav"), 44_100, 1.5, sweep);
    let formats: [(&str, &[&str], f32); 6] = [
        ("8.wav", &["-c:a", "pcm_u8"], 0.01),
        ("16.wav", &[], 1e-4),
        ("24.wav", &["-c:a", "pcm_s24le"], 1e-6),
        ("a.flac", &[], 1e-6),
        ("a.ogg", &["-c:a", "libvorbis", "-q:a", "9"], 0.012),
        ("a.mp3", &["-b:a", "320k"], 0.012),
    ];
    for (name, options, tolerance) in formats {
        let file = convert(&source, folder.path().join(name), options);
        let mix = soundtrack(&[(0.0, &file)], 2.0).mixdown(seconds(0.0)..seconds(1.5), 44_100);
        // A slip of one sample would be off by 0.16.
        let error = worst_error(&mix, 44_100, (0.05, 1.45), sweep);
        assert!(error < tolerance, "{name} is off by {error}");
        let length = Waveform::read(&file).unwrap().length().seconds();
        assert!((length - 1.5).abs() < 1e-4, "{name} lasts {length} s");
    }
}

#[test]
fn surround_sound_folds_down_with_the_centre_on_both_sides() {
    let folder = tempdir().unwrap();
    let file = wav(folder.path().join("5.1.wav"), 8000, 0.1, |_| [0.1, 0.0, 0.2, 0.9, 0.0, 0.4]);
    let mix = soundtrack(&[(0.0, &file)], 1.0).mixdown(seconds(0.0)..seconds(0.1), 8000);
    let half_power = 0.5_f32.sqrt();
    assert!(worst_error(&mix, 8000, (0.0, 0.1), |_| [0.1 + 0.2 * half_power, 0.6 * half_power]) < 1e-6);
}

#[test]
fn samples_that_are_not_numbers_become_silence() {
    let folder = tempdir().unwrap();
    let file = wav(folder.path().join("nan.wav"), 8000, 0.1, |_| [f32::NAN, 0.5]);
    assert_eq!(soundtrack(&[(0.0, &file)], 1.0).mixdown(seconds(0.0)..seconds(0.1), 8000), [[0.0, 0.5]; 800]);
}

#[test]
fn a_file_that_cannot_be_played_is_named_with_the_cause() {
    let folder = tempdir().unwrap();
    let path = |name| folder.path().join(name);
    let source = wav(path("source.wav"), 48_000, 0.1, sweep);
    let mut no_rate = fs::read(&source).unwrap();
    no_rate[24..28].fill(0);
    fs::write(path("rate.wav"), no_rate).unwrap();
    fs::write(path("text.wav"), "not a sound").unwrap();
    fs::write(path("pointer.wav"), "version https://git-lfs.github.com/spec/v1\n").unwrap();
    fs::create_dir(path("folder.wav")).unwrap();
    convert(&source, path("opus.ogg"), &["-c:a", "libopus"]);
    for (name, cause) in [
        ("missing.wav", "no such file"),
        ("rate.wav", "sample rate is 0"),
        ("text.wav", "not WAV, Ogg Vorbis, MP3 or FLAC"),
        ("opus.ogg", "not WAV, Ogg Vorbis, MP3 or FLAC"),
        ("folder.wav", "not a file"),
        ("pointer.wav", "Git LFS pointer"),
    ] {
        let message = Waveform::read(path(name)).unwrap_err().to_string();
        assert!(message.contains(name) && message.contains(cause), "{message}");
    }
}

#[test]
fn a_damaged_header_or_a_cut_gives_an_error_or_a_sound_but_no_panic() {
    let folder = tempdir().unwrap();
    let source = wav(folder.path().join("source.wav"), 8000, 0.05, sweep);
    for name in ["a.wav", "a.flac", "a.ogg", "a.mp3"] {
        let file = convert(&source, folder.path().join(name), &[]);
        let whole = fs::read(&file).unwrap();
        let mut refused = 0;
        for at in 0..64 {
            let with = |value| [&whole[..at], &[value], &whole[at + 1..]].concat();
            for damaged in [with(0x00), with(0xff), whole[..whole.len() * at / 64].to_vec()] {
                fs::write(&file, damaged).unwrap();
                refused += usize::from(Waveform::read(&file).is_err());
            }
        }
        assert!(refused > 0, "no damage to {name} was noticed");
    }
}

#[test]
#[ignore = "needs BACKLOT_SHARED"]
fn real_files_decode_as_ffmpeg_decodes_them() {
    let folder = Path::new(&std::env::var("BACKLOT_SHARED").expect("BACKLOT_SHARED is set")).join("corpus/audio");
    let files: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!files.is_empty());
    let scratch = tempdir().unwrap();
    for (index, file) in files.iter().enumerate() {
        let theirs = convert(file, scratch.path().join(format!("{index}.wav")), &["-t", "2", "-c:a", "pcm_f32le"]);
        let rate = hound::WavReader::open(&theirs).unwrap().spec().sample_rate;
        let whole = seconds(0.0)..Waveform::read(&theirs).unwrap().length();
        let [ours, theirs] = [file, &theirs].map(|file| soundtrack(&[(0.0, file)], 9.0).mixdown(whole.clone(), rate));
        let differences = ours.as_flattened().iter().zip(theirs.as_flattened()).map(|(a, b)| (a - b).abs());
        let error = differences.reduce(f32::max).unwrap();
        assert!(error < 1e-4, "{} is off by {error}", file.display());
    }
}
