use std::path::Path;

use backlot_authoring::{DEFAULT_TOLERANCE, EvalLine, Export, ExportError, Summary, export};
use backlot_timeline::compiled::{pack, unpack};
use backlot_timeline::{Cutscene, Frame, Time, evaluate};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::json;

use crate::evaluating::nesting;
use crate::stage::{FLOURISHES, SCENE, Stage, frame_at, seeded, source};

fn beside(cutscene: &Cutscene) -> Export {
    export(cutscene, Path::new(""), Path::new("."), DEFAULT_TOLERANCE).unwrap()
}

/// Between frames too, every joint is within the tolerance and the rest is as good as equal.
pub fn assert_export_agrees(source: &Cutscene) {
    let exported = Cutscene::from_bytes(&beside(source).bytes).unwrap();
    assert_eq!((source.duration(), source.frame_rate()), (exported.duration(), exported.frame_rate()));
    assert_eq!(
        (source.events(), source.markers(), source.shots()),
        (exported.events(), exported.markers(), exported.shots())
    );
    for step in 0..=173 {
        let seconds = source.duration().seconds() * f64::from(step) / 173.0;
        let (a, b) = (frame_at(source, seconds), frame_at(&exported, seconds));
        assert_eq!(
            (a.sky, a.look, a.camera.camera, a.camera.lens.focal_length),
            (b.sky, b.look, b.camera.camera, b.camera.lens.focal_length)
        );
        assert!(
            a.camera.position.distance(b.camera.position) < 1e-4
                && a.camera.rotation.abs_diff_eq(b.camera.rotation, 1e-4)
        );
        for (a, b) in a.lights.iter().zip(&b.lights) {
            assert!((a.color, a.intensity) == (b.color, b.intensity) && a.rotation.abs_diff_eq(b.rotation, 1e-4));
        }
        for (role, (a, b)) in source.roles().iter().zip(a.roles.iter().zip(&b.roles)) {
            for joint in 0..role.rig().len() {
                let [a, b] = [a, b].map(|frame| frame.joint_world(role.rig(), joint).translation);
                assert!(
                    a.distance(b) <= DEFAULT_TOLERANCE,
                    "{}, joint {joint}, at {seconds}: {a} and {b}",
                    role.name()
                );
            }
        }
    }
}

#[test]
fn source_and_export_agree() {
    assert_export_agrees(&nesting(&Stage::new(), ""));
}

#[test]
fn the_same_source_gives_the_same_bytes_wherever_it_lies() {
    let [first, second] = [Stage::new(), Stage::new()].map(|stage| {
        export(&nesting(&stage, FLOURISHES), stage.folder(), &stage.path("out"), DEFAULT_TOLERANCE).unwrap().bytes
    });
    assert_eq!(first, second);
}

#[test]
fn paths_lead_from_the_output_to_the_same_files() {
    let stage = Stage::new();
    let absolute = stage.path("art/room.glb").display().to_string().replace('\\', "/");
    let cutscene = stage.cutscene(&SCENE.replace("art/room.glb", &absolute));
    for (folder, figure) in [("", "art/Figure.glb"), ("art", "Figure.glb"), ("not/yet/../made", "../../art/Figure.glb")]
    {
        let bytes = export(&cutscene, stage.folder(), &stage.path(folder), DEFAULT_TOLERANCE).unwrap().bytes;
        let exported = Cutscene::from_bytes(&bytes).unwrap();
        assert_eq!([exported.roles()[0].model(), exported.roles()[1].model()], [&absolute, figure]);
        assert_eq!(exported.sounds()[0].file, figure.replace("Figure.glb", "voice.wav"));
    }
}

#[test]
#[cfg(unix)]
fn paths_hold_when_the_output_is_reached_through_a_link() {
    let stage = Stage::new();
    stage.write("deep/down/here/keep", "");
    std::os::unix::fs::symlink(stage.path("deep/down/here"), stage.path("link")).unwrap();
    let bytes = export(&stage.cutscene(SCENE), stage.folder(), &stage.path("link"), DEFAULT_TOLERANCE).unwrap().bytes;
    assert!(stage.path("link").join(Cutscene::from_bytes(&bytes).unwrap().roles()[0].model()).is_file());
}

#[test]
fn an_impossible_tolerance_is_refused() {
    let stage = Stage::new();
    for tolerance in [-1.0, f32::NAN, f32::INFINITY] {
        let refusal = export(&stage.cutscene(SCENE), stage.folder(), stage.folder(), tolerance).unwrap_err();
        assert!(matches!(refusal, ExportError::Tolerance(_)));
    }
}

#[test]
fn the_summary_accounts_for_every_byte_and_names_what_is_needed() {
    let stage = Stage::new();
    let Export { bytes, report, .. } = beside(&stage.cutscene(SCENE));
    assert_eq!(report.size.sections.iter().map(|section| section.bytes).sum::<usize>(), bytes.len());
    std::fs::remove_file(stage.path("art/room.glb")).unwrap();
    let summary = Summary::new(&Cutscene::from_bytes(&bytes).unwrap(), stage.folder(), Some(&bytes));
    let data = json!(summary);
    assert_eq!(
        json!([data["frames"], data["size"]["bytes"], data["cameras"]]),
        json!([120, bytes.len(), ["crane", "close"]])
    );
    assert_eq!(
        json!([data["roles"][1]["clips"], data["roles"][1]["joints"]]),
        json!([["Walk", "Idle"], ["body", "spine", "head"]])
    );
    for line in ["art/room.glb (missing)", "art/voice.wav (16044 bytes)", "actor hero", "2.000s  close", "key (spot)"] {
        assert!(summary.to_string().contains(line), "{line} in\n{summary}");
    }
}

#[test]
fn the_summary_names_panoramas_and_masks_too() {
    let art = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/gallery/art");
    let (stage, files) = (Stage::new(), ["stage.hdr", "ink.png"].map(|file| format!("{art}/{file}")));
    let tables = format!("sky = {{ kind = 'hdri', file = '{}' }}\nmirrors.glass.mask = '{}'", files[0], files[1]);
    let summary = json!(Summary::new(&stage.cutscene(&source(&tables)), stage.folder(), None));
    let paths: Vec<_> = summary["assets"].as_array().unwrap().iter().map(|asset| &asset["path"]).collect();
    assert_eq!(json!(paths), json!(files));
}

/// Uses all of whatever loads.
fn play(bytes: &[u8]) -> bool {
    let Ok(cutscene) = Cutscene::from_bytes(bytes) else { return false };
    let mut frame = Frame::default();
    for time in [0.0, 0.7, 1.9, 2.2, 3.0].map(Time::from_seconds).into_iter().chain([cutscene.duration()]) {
        evaluate(&cutscene, time, &mut frame);
        serde_json::to_string(&EvalLine::new(&cutscene, &frame, time..time, true)).unwrap();
    }
    !Summary::new(&cutscene, Path::new(""), Some(bytes)).to_string().is_empty()
}

/// Bytes that make large counts, small indices, NaN and infinity likely.
fn damage() -> impl Strategy<Value = Vec<u8>> {
    let telling =
        vec![vec![0xff; 9], vec![0, 0, 0x80, 0x7f], vec![0xff, 0xff, 0x7f, 0x7f], vec![0; 4], vec![0xff, 0xff, 0x03]];
    prop_oneof![any::<u8>().prop_map(|byte| vec![byte]), (0..5u8).prop_map(|byte| vec![byte]), select(telling)]
}

/// Overwrites, or else inserts.
fn damaged(bytes: &mut Vec<u8>, at: Index, with: Vec<u8>, overwrite: bool) {
    let start = at.index(bytes.len());
    bytes.splice(start..if overwrite { bytes.len().min(start + with.len()) } else { start + 1 }, with);
}

#[test]
fn no_change_of_bytes_gets_past_the_checksum() {
    let file = beside(&nesting(&Stage::new(), "")).bytes;
    proptest!(seeded(2000), |(at: Index, with in damage(), overwrite: bool)| {
        let mut changed = file.clone();
        damaged(&mut changed, at, with, overwrite);
        prop_assert_eq!(play(&changed), changed == file);
    });
}

#[test]
fn no_change_beneath_the_checksum_and_compression_panics() {
    let (stage, played) = (Stage::new(), std::cell::Cell::new(0));
    let cutscene = nesting(&stage, FLOURISHES);
    let files = [beside(&cutscene).bytes, cutscene.to_bytes()].map(|file| unpack(&file).unwrap());
    let changes = prop::collection::vec((any::<Index>(), any::<Index>(), damage(), prop::bool::weighted(0.8)), 1..3);
    proptest!(seeded(4000), |(exact: bool, changes in changes)| {
        let mut sections = files[usize::from(exact)].clone();
        for (section, at, with, overwrite) in changes {
            // The larger sections hold most of the indices.
            let weighted: Vec<_> = (0..sections.len()).flat_map(|index| vec![index; sections[index].data.len().isqrt()]).collect();
            damaged(&mut sections[*section.get(&weighted)].data, at, with, overwrite);
        }
        played.set(played.get() + usize::from(play(&pack(&sections))));
    });
    assert!(played.get() > 200, "only {} changed files were still valid, so little was evaluated", played.get());
}
