//! What a recording is for: parts of the edit, render farms, editors and compositors.

use std::process::{Command, Stdio};

use backlot_tests::shapes::{card, matte, model, unlit};
use backlot_tests::{Running, eventually};
use glam::Vec3;
use serde_json::{Value, json};

use crate::recording::{frames_in, tool};
use crate::{Desk, Outcome, files_in};

const SMALL: &str = "--size 32x18 --quality draft";

/// Twenty frames at 29.97 fps: red, from frame 7 blue, and from frame 15 red again. A green dot crosses the red.
fn desk_with_edit() -> Desk {
    let desk = Desk::new();
    let cards = [(card(Vec3::ZERO, 9.0), unlit(Vec3::X)), (card(Vec3::X * 50.0, 9.0), unlit(Vec3::Z))];
    desk.model("cards.glb", model(cards));
    desk.model("dot.glb", model([(card(Vec3::Z, 0.4), unlit(Vec3::Y))]));
    tool(&desk, "ffmpeg -f lavfi -i sine=440:d=1:r=48000 tone.wav");
    desk.write(
        "edit.cut.toml",
        "format = 1\nfps = 29.97\nduration = '20f'\nsets.cards.model = 'cards.glb'\n\
         actors.dot = { model = 'dot.glb', position = [{ at = 0, value = [-1, 0.6, 0] }, { at = 1, value = [2, 0.6, 0] }] }\n\
         cameras = { red.position = [0, 0, 4], blue.position = [50, 0, 4] }\n\
         shots = [{ at = 0, camera = 'red' }, { at = '7f', camera = 'blue', name = 'sea' }, { at = '15f', camera = 'red' }]\n\
         sounds = [{ at = 0, file = 'tone.wav' }]\n",
    );
    desk
}

/// A letter for the colour in the middle of each frame.
fn colors_of(desk: &Desk, video: &str) -> String {
    let pixels = tool(desk, &format!("ffmpeg -i {video} -vsync passthrough -vf crop=2:2 -f rawvideo -pix_fmt rgb24 -"));
    pixels.chunks(12).map(|pixel| if pixel[0] > pixel[2] { 'r' } else { 'b' }).collect()
}

#[test]
fn one_shot_or_one_camera_can_be_recorded() {
    let desk = desk_with_edit();
    desk.succeed(&format!("render edit.cut.toml {SMALL} --shot sea -o shot/%02d.png"));
    assert_eq!(files_in(&desk.path("shot")), Vec::from_iter((7..15).map(|frame| format!("{frame:02}.png"))));
    desk.succeed(&format!("render edit.cut.toml {SMALL} --shot 3 --camera blue -o blue.webm"));
    assert_eq!(colors_of(&desk, "blue.webm"), "bbbbb");
    for (flags, cause) in [
        ("--shot red -o a.mp4", "one of 1 red, 3 red"),
        ("--shot 4 -o a.mp4", "no shot `4`"),
        ("--camera green -o a.mp4", "only red, blue"),
        ("--codec vp9 -o a.mp4", "cannot hold VP9"),
        ("--shard 0/2 -o a.mp4", "from 1 to N"),
        ("--subtitles track -o a.gif", "holds a track"),
        ("--language fr -o a.mp4", "not in `fr`"),
        ("--passes depth -o a.mp4", ".exr"),
    ] {
        assert!(desk.fail(&format!("render edit.cut.toml {flags}"), 2).contains(cause), "{flags}");
    }
}

#[test]
fn the_shutter_angle_sets_the_length_of_a_streak() {
    let desk = Desk::new();
    desk.model("dot.glb", model([(card(Vec3::ZERO, 0.25), unlit(Vec3::ONE))]));
    // Two metres a frame, and 32 pixels a metre.
    let keys = "[{ at = 0, value = [-60, 0, 0], ease = 'linear' }, { at = 2, value = [60, 0, 0] }]";
    let scene =
        format!("{}look.shutter_angle = 90\nactors.dot = {{ model = 'dot.glb', position = {keys} }}", crate::CAMERA);
    for (flag, degrees) in [("", 90.0), ("--shutter 0", 0.0), ("--shutter 360", 360.0_f32)] {
        let streak =
            desk.render(&scene, &format!("--at 1 --size 128x1 --quality final --samples 64 {flag}"), "out.exr");
        let (length, light) = (streak.places(|pixel| pixel.x > 0.0).len(), streak.pixels().sum::<Vec3>().x);
        assert!((length as f32 - (8.0 + 64.0 * degrees / 360.0)).abs() <= 2.0, "{length} pixels at {degrees} degrees");
        assert!((light - 8.0).abs() < 0.3, "{light} at {degrees} degrees");
    }
}

#[test]
fn an_exr_holds_depth_and_normals_on_request() {
    let desk = Desk::new();
    desk.model("card.glb", model([(card(Vec3::ZERO, 1.0), unlit(Vec3::ONE))]));
    let scene =
        format!("{}actors.card = {{ model = 'card.glb', position = [0, 0, 1], rotation = [0, 30, 0] }}", crate::CAMERA);
    desk.render(&scene, "--at 0 --size 33x33 --passes depth,normals", "out.exr");
    let image = exr::prelude::read_first_flat_layer_from_file(desk.path("out.exr")).unwrap();
    let value = |name: &str, at: usize| {
        let channel = image.layer_data.channel_data.list.iter().find(|channel| channel.name == *name).unwrap();
        channel.sample_data.value_by_flat_index(at).to_f32()
    };
    for (name, middle, corner) in
        [("R", 1.0, 0.0), ("Z", 3.0, f32::INFINITY), ("N.X", 0.5, 0.0), ("N.Y", 0.0, 0.0), ("N.Z", 0.866, 0.0)]
    {
        assert!((value(name, 33 * 33 / 2) - middle).abs() < 0.003, "{name} is {}", value(name, 33 * 33 / 2));
        assert_eq!(value(name, 0), corner, "{name}");
    }
}

#[test]
fn sharded_and_resumed_sequences_equal_a_single_run() {
    let desk = desk_with_edit();
    let render = "render edit.cut.toml --size 96x54 --quality final --samples 3";
    desk.succeed(&format!("{render} -o single/%02d.png"));
    ["2/2", "1/2"].iter().for_each(|shard| _ = desk.succeed(&format!("{render} --shard {shard} -o shards/%02d.png")));

    let mut killed = Running::start(desk.command(&format!("{render} -o resumed/%02d.png")).stderr(Stdio::null()));
    let has_frames =
        || desk.path("resumed").exists() && files_in(&desk.path("resumed")).iter().any(|file| file.ends_with("01.png"));
    eventually("frames are written", || has_frames().then_some(()));
    killed.0.kill().unwrap();
    killed.end();
    desk.succeed(&format!("{render} --resume -o resumed/%02d.png"));

    let frames =
        |folder: &str| files_in(&desk.path(folder)).iter().map(|file| desk.read(&format!("{folder}/{file}"))).collect();
    let [single, shards, resumed]: [Vec<_>; 3] = ["single", "shards", "resumed"].map(frames);
    assert!(single.len() == 20 && single[1] != single[2]);
    assert!(shards == single && resumed == single);
}

#[test]
fn a_part_of_another_version_of_an_asset_is_refused() {
    let desk = desk_with_edit();
    desk.succeed(&format!("render edit.cut.toml {SMALL} --shard 1/2 -o film.mp4"));
    assert!(desk.fail("join -o film.mp4", 1).contains("missing: 2/2"));
    desk.model("dot.glb", model([(card(Vec3::Z, 0.5), unlit(Vec3::Y))]));
    desk.succeed(&format!("render edit.cut.toml {SMALL} --shard 2/2 -o film.mp4"));
    assert!(desk.fail("join -o film.mp4", 1).contains("`cutscene and assets`"));
}

#[test]
fn openjd_runs_the_job_on_paths_with_spaces_and_quotes() {
    let desk = desk_with_edit();
    let (source, folder) = ("the \"final\" $edit's.cut.toml", "Bob's \"out\" folder");
    std::fs::rename(desk.path("edit.cut.toml"), desk.path(source)).unwrap();
    // The source is outside the template's folder, and the video within it.
    let (template, video) = (format!("{folder}/job.json"), format!("{folder}/a film; v'2.mp4"));
    let mut job = desk.command(&format!("job {SMALL} --range 2f.. --burn-in --shards 2"));
    let written = Outcome::of(job.args([source, "-o", &video, "--template", &template]));
    assert_eq!(written.status, Some(0), "{}", written.messages);

    let mut farm = Command::new("openjd");
    farm.arg("run").arg(desk.path(&template)).env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
    let ran = Outcome::of(farm.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY"));
    assert!(ran.status == Some(0) && ran.out.contains("openjd_progress: 100"), "{}{}", ran.out, ran.messages);
    assert_eq!(files_in(&desk.path(folder)), ["a film; v'2.mp4", "job.json"]);
    std::fs::rename(desk.path(&video), desk.path("film.mp4")).unwrap();
    assert_eq!(colors_of(&desk, "film.mp4"), "rrrrrbbbbbbbbrrrrr");

    // Sample for sample, the joined sound is that of a single run.
    assert_eq!(
        Outcome::of(desk.command(&format!("render {SMALL} --range 2f.. -o single.mp4")).arg(source)).status,
        Some(0)
    );
    let [joined, single] = ["film", "single"].map(|name| tool(&desk, &format!("ffmpeg -i {name}.mp4 -f s16le -")));
    assert!(joined == single && joined.iter().any(|&byte| byte != 0));
}

#[test]
fn opentimelineio_reads_the_edit_back_with_the_same_frames() {
    let desk = desk_with_edit();
    let written = Outcome::of(desk.command(&format!("otio edit.cut.toml {SMALL}")).args(["-o", "cut #1/é.otio"]));
    assert_eq!(written.status, Some(0), "{}", written.messages);
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/oracles/read_otio.py");
    let read = Outcome::of(Command::new("python3").arg(script).arg(desk.path("cut #1/é.otio")));
    let clips: Vec<Value> = read.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let placed: Vec<_> = clips.iter().map(|clip| json!([clip["track"], clip["name"], clip["frames"]])).collect();
    let expected = json!([
        ["Video", "1 red", [0, 7]],
        ["Video", "2 sea", [7, 15]],
        ["Video", "3 red", [15, 20]],
        ["Audio", "Mix", [0, 20]]
    ]);
    assert_eq!(json!(placed), expected, "{}", read.messages);
    for (clip, colors) in clips.iter().zip(["rrrrrrr", "bbbbbbbb", "rrrrr"]) {
        std::fs::copy(clip["file"].as_str().unwrap(), desk.path("shot.mp4")).unwrap();
        assert_eq!((clip["rate"].as_f64(), &*colors_of(&desk, "shot.mp4")), (Some(30000.0 / 1001.0), colors));
        assert_eq!(frames_in(&desk, "shot.mp4"), colors.len());
    }
}

#[test]
fn the_edits_mix_does_not_replace_a_sound_that_it_is_made_from() {
    let desk = Desk::new();
    std::fs::create_dir(desk.path("a_media")).unwrap();
    tool(&desk, "ffmpeg -f lavfi -i sine=440:d=1 a_media/mix.wav");
    let sounds = "sounds = [{ at = 0, file = 'a_media/mix.wav' }]";
    desk.write("a.cut.toml", format!("{}{}{sounds}", crate::HEADER, crate::CAMERA));
    assert!(desk.fail(&format!("otio a.cut.toml {SMALL} -o a.otio"), 2).contains("would replace"));
}

#[test]
fn a_contact_sheet_shows_the_shots_in_order_over_their_captions() {
    let desk = desk_with_edit();
    desk.succeed("contact-sheet edit.cut.toml --size 160x90 --quality draft --columns 2 -o sheet.png");
    let sheet = desk.picture("sheet.png");
    let places = [(0.25, 0.3), (0.75, 0.3), (0.25, 0.75), (0.75, 0.75)];
    let [first, second, third, empty] = places.map(|(x, y)| sheet.at(x, y));
    assert!(first.x > 0.8 && second.z > 0.8 && third.x > 0.8 && empty.max_element() < 0.2);
    let lettering = sheet.places(|pixel| pixel.min_element() > 0.4);
    assert!(lettering.len() > 50 && lettering.iter().all(|place| (place.y - 10.0) % 130.0 > 90.0));
}

#[test]
fn text_is_burnt_in_or_becomes_a_track_in_the_language_asked_for() {
    let desk = Desk::new();
    let lines = "languages = ['en', 'de']\n\
                 lines = [{ at = 0.5, length = 1, text = { en = 'Open the gate', de = 'Öffne das Tor' } }]";
    let ink = |flags: &str| {
        let flags = format!("--at 1 --size 320x180 --quality draft {flags}");
        let places = desk.render(&format!("{}{lines}", crate::CAMERA), &flags, "out.png").places(|pixel| pixel.x > 0.5);
        let any_in = |right: bool, low: bool| places.iter().any(|at| (at.x > 160.0, at.y > 90.0) == (right, low));
        [any_in(false, false), any_in(true, false), any_in(false, true)]
    };
    assert_eq!(ink(""), [false, false, true]);
    assert_eq!(ink("--subtitles off --burn-in"), [true, true, false]);

    desk.succeed(&format!("render scene.cut.toml {SMALL} --range 6f.. --subtitles track --language de -o de.mp4"));
    let track = String::from_utf8(tool(&desk, "ffmpeg -i de.mp4 -f srt -")).unwrap();
    assert!(track.contains("00:00:00,300 --> 00:00:01,300") && track.contains("Öffne das Tor"), "{track}");
    assert_eq!(
        tool(&desk, "ffprobe -select_streams s -show_entries stream_tags=language -of csv=p=0 de.mp4"),
        b"ger\n"
    );
    assert!(tool(&desk, "ffmpeg -i de.mp4 -f rawvideo -pix_fmt gray -").iter().all(|&value| value < 4));
}

#[test]
fn at_any_rate_each_blurred_frame_belongs_to_one_shot() {
    let desk = desk_with_edit();
    let edit = String::from_utf8(desk.read("edit.cut.toml")).unwrap().replace("'7f'", "0.051").replace("'15f'", "0.3");
    for fps in [24.0, 30.0, 60.0, 144.0_f64] {
        desk.write("rate.cut.toml", edit.replace("29.97", &fps.to_string()).replace("'20f'", "0.4"));
        let flags = "--size 8x8 --quality final --samples 4 --shutter 360 --range 0..0.12";
        desk.succeed(&format!("render rate.cut.toml {flags} -o {fps}/%d.exr"));
        for frame in 0..(0.12 * fps).ceil() as u32 {
            let color = if f64::from(frame) / fps < 0.051 { Vec3::X } else { Vec3::Z };
            assert_eq!(desk.picture(&format!("{fps}/{frame}.exr")).at(0.9, 0.9), color, "frame {frame} at {fps}");
        }
    }
}

#[test]
fn sleeping_at_odd_moments_changes_no_pixel() {
    let desk = Desk::new();
    desk.succeed("new demo.cut.toml --demo");
    let render = "render lesson.cut.toml --size 96x54 --range 50f..58f -o";
    desk.succeed(&format!("{render} steady/%d.png"));
    let mut halting = Running::start(desk.command(&format!("{render} halting/%d.png")).stderr(Stdio::null()));
    let mut naps = [0.003, 0.05, 0.011, 0.09, 0.027].into_iter().cycle();
    while halting.0.try_wait().unwrap().is_none() {
        let (id, nap) = (halting.0.id(), naps.next().unwrap());
        let halt = format!("kill -STOP {id}; sleep {nap}; kill -CONT {id}; sleep 0.06");
        Command::new("sh").args(["-c", &halt]).status().unwrap();
    }
    for frame in 50..58 {
        assert!(desk.read(&format!("halting/{frame}.png")) == desk.read(&format!("steady/{frame}.png")), "{frame}");
    }
}

#[test]
fn a_far_shadow_is_up_to_date_after_its_caster_moved_in_a_close_shot() {
    let desk = Desk::new();
    desk.model("wall.glb", model([(card(Vec3::ZERO, 80.0), matte(Vec3::ONE))]));
    desk.model("card.glb", model([(card(Vec3::Z, 1.5), matte(Vec3::X))]));
    let scene = "sets.wall.model = 'wall.glb'\nlights.sun = { kind = 'sun', position = [0, 1, 1], aim = [0, 0, 0] }\n\
         actors.card = { model = 'card.glb', position = [{ at = 0, value = [0, 0, 0] }, { at = '1f', value = [0, 2, 0] }] }\n\
         cameras = { near.position = [0, 0, 3], far = { position = [34, 0, 3.5], aim = [0, 0, 0] } }\n\
         shots = [{ at = 0, camera = 'near' }, { at = '3f', camera = 'far' }]";
    let alone = desk.render(scene, "--size 480x60 --at 3f", "alone.exr");
    desk.succeed("render scene.cut.toml --size 480x60 --range 0f..4f -o run/%d.exr");
    assert!(alone == desk.picture("run/3.exr"));
    assert!(
        alone != desk.render(&scene.replace("'sun',", "'sun', shadows = false,"), "--size 480x60 --at 3f", "bare.exr")
    );
}
