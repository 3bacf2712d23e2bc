//! Performances written as glTF, judged by gltf-validator and three.js.

use std::path::Path;
use std::process::Command;

use backlot_authoring::{Compiler, export_performance};
use glam::Vec3;
use serde_json::Value;

use crate::company::COMPANY;
use crate::stage::{KNIGHT, Stage, assert_near, shared};

fn node(arguments: &[&str]) -> Value {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/oracles");
    let output = Command::new("node").current_dir(folder).args(arguments).output().expect("node is installed");
    assert!(
        output.status.success(),
        "was `npm install` run in tests/oracles?\n{}",
        String::from_utf8_lossy(&output.stderr)
    );
    serde_json::from_slice(&output.stdout).unwrap()
}

/// Over 1,000 keys, each moment at which three.js is sampled falls on one.
fn assert_plays_the_same(body: &str, actor: &str, within: f32) {
    let stage = Stage::new();
    let (play, file) = (stage.play(1000.0 / 60.0, body), stage.folder().join("performance.glb"));
    std::fs::write(&file, export_performance(&mut Compiler::default(), &play.0, stage.folder(), actor).unwrap())
        .unwrap();
    let validate = "const bytes = new Uint8Array((await import('node:fs')).readFileSync(process.argv[1]));
                    const { issues } = await (await import('gltf-validator')).validateBytes(bytes);
                    console.log(JSON.stringify(issues.messages.filter((issue) => issue.severity === 0)));";
    assert_eq!(node(&["--input-type=module", "-e", validate, file.to_str().unwrap()]), Value::Array(Vec::new()));

    let samples = node(&["model_poses.js", file.to_str().unwrap()]);
    let samples = &samples.as_array().unwrap()[1..];
    assert_eq!(samples.len(), 5);
    for sample in samples {
        for joint in play.0.roles()[play.index(actor)].rig().names() {
            let theirs: Vec3 = serde_json::from_value(sample["nodes"][joint].clone()).unwrap();
            assert_near(theirs, play.place(&format!("{actor}/{joint}"), sample["time"].as_f64().unwrap()), within);
        }
    }
}

#[test]
fn a_performance_is_valid_gltf_and_plays_the_same_in_three_js() {
    assert_plays_the_same(COMPANY, "walker", 1e-4);
    assert_plays_the_same(
        "[actors.a]\nmodel = 'machine.glb'\nposition = [1, 2, 3]\nclips = [{ clip = 'swing' }, { at = 1, clip = 'grin' }]",
        "a",
        1e-5,
    );
}

#[test]
fn an_unknown_actor_is_refused_with_the_nearest_name() {
    let stage = Stage::new();
    let refusal =
        export_performance(&mut Compiler::default(), &stage.play(2.0, COMPANY).0, stage.folder(), "waker").unwrap_err();
    assert!(refusal.to_string().contains("`walker`"), "{refusal}");
}

#[test]
#[ignore = "needs BACKLOT_SHARED"]
fn a_skinned_retargeted_performance_plays_the_same_in_three_js() {
    let (knight, take) = (shared(KNIGHT), shared("corpus/bvh/cmu_jumping_jacks.bvh"));
    let body = format!(
        "[actors.a]\nmodel = '{knight}'\nhide = '*Shield'\nrotation = [0, 40, 0]\nclips = [{{ file = '{take}' }}]"
    );
    assert_plays_the_same(&body, "a", 1e-4);
}
