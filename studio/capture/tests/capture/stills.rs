use std::fs;

use backlot_capture::{Recorder, Settings};
use tempfile::tempdir;

use crate::oracle::{WithAudio, flat, floats, listing, pixels, record, samples, shown_in, streams};

#[test]
fn a_png_of_odd_size_holds_the_exact_pixels_in_a_new_folder() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("new: folder/é/still.PNG");
    let rgba: Vec<u8> = (0..5 * 3 * 4).map(|index| index * 4).collect();
    record(&file, &Settings::new(5, 3, (24, 1), 7..8), |_| rgba.clone());
    assert_eq!(pixels(&file, "rgb24"), rgba.chunks(4).flat_map(|pixel| pixel[..3].to_vec()).collect::<Vec<_>>());

    let ordinary = folder.path().join("ordinary");
    fs::write(&ordinary, "").unwrap();
    assert_eq!(file.metadata().unwrap().permissions(), ordinary.metadata().unwrap().permissions());
}

#[test]
fn a_jpeg_keeps_a_flat_colour() {
    let (folder, settings) = (tempdir().unwrap(), Settings::new(9, 5, (24, 1), 0..1));
    let file = folder.path().join("still.jpg");
    record(&file, &settings, |_| flat(&settings, [200, 90, 30]));
    let read = pixels(&file, "rgb24");
    assert_eq!(read.len(), 9 * 5 * 3);
    assert!(read.iter().zip([200, 90, 30].into_iter().cycle()).all(|(read, given)| read.abs_diff(given) <= 3));
}

#[test]
fn a_sequence_is_numbered_by_frame() {
    for (pattern, expected) in [
        ("shot_%04d.png", ["shot_0099.png", "shot_0100.png"]),
        ("%d.png", ["99.png", "100.png"]),
        ("my%20dog.%06d.png", ["my%20dog.000099.png", "my%20dog.000100.png"]),
    ] {
        let folder = tempdir().unwrap();
        let settings = Settings::new(2, 2, (24, 1), 99..101);
        record(&folder.path().join(pattern), &settings, |frame| flat(&settings, [frame as u8; 3]));
        assert_eq!(listing(folder.path()).len(), 2);
        assert_eq!(expected.map(|name| image::open(folder.path().join(name)).unwrap().as_bytes()[0]), [99, 100]);
    }
}

#[test]
fn an_interrupted_sequence_keeps_its_frames_as_partial() {
    let folder = tempdir().unwrap();
    let settings = Settings::new(2, 2, (24, 1), 0..9);
    let mut recorder = Recorder::create(folder.path().join("%04d.png"), &settings).unwrap();
    (0..2).for_each(|frame| recorder.write_frame(frame, flat(&settings, [0; 3])).unwrap());
    assert_eq!(recorder.finish_partial().unwrap(), Some(folder.path().join("%04d.partial.png")));
    assert_eq!(shown_in(folder.path()), ["0000.partial.png", "0001.partial.png"]);
}

#[test]
fn an_exr_holds_radiance_unclamped_and_unrounded() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("still.exr");
    let rgba: Vec<f32> = (0..3 * 40 * 4).map(|index| 1e-4 * 1.05_f32.powi(index)).collect();
    let mut recorder = Recorder::create(&file, &Settings::new(3, 40, (24, 1), 0..1)).unwrap();
    recorder.write_linear_frame(0, rgba.clone(), Vec::new()).unwrap();
    recorder.finish().unwrap();
    let plane = |channel: usize| rgba.iter().skip(channel).step_by(4).copied().collect::<Vec<_>>();
    assert_eq!(floats(&pixels(&file, "gbrpf32le")), [plane(1), plane(2), plane(0)].concat());
}

#[test]
fn a_wav_holds_the_mix_padded_to_the_length_of_the_frames() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("mix.wav");
    let mix = vec![[0.5, -0.25], [-3.0, f32::NAN], [1.0, 1.0 / 32768.0]];
    let settings = Settings::new(0, 0, (30000, 1001), 10..15).with_audio(48_000, mix);
    Recorder::create(&file, &settings).unwrap().finish().unwrap();

    assert_eq!(streams(&file)[0]["sample_rate"], "48000");
    let mut expected = vec![0.5, -0.25, -1.0, 0.0, 32767.0 / 32768.0, 1.0 / 32768.0];
    expected.resize(8008 * 2, 0.0);
    assert_eq!(samples(&file), expected);
}
