//! Exports keep to their tolerance, and are small.

use crate::stage::{Stage, shared};

/// Each with its scale, its length in seconds, and the bytes that ACL 2.1 takes for it at 0.1 mm.
const REFERENCE_CLIPS: [(&str, &str, f64, f64, usize); 8] = [
    ("corpus/gltf/Fox/Fox.glb", "'Survey'", 0.01, 3.42, 6510),
    ("corpus/gltf/Fox/Fox.glb", "'Walk'", 0.01, 0.71, 2656),
    ("corpus/gltf/Fox/Fox.glb", "'Run'", 0.01, 1.16, 3977),
    ("corpus/gltf/CesiumMan/CesiumMan.glb", "0", 1.0, 2.0, 5680),
    ("corpus/characters/kaykit/Knight.glb", "'Walking_A'", 1.0, 1.07, 5329),
    ("corpus/characters/kaykit/Knight.glb", "'2H_Melee_Attack_Spin'", 1.0, 2.41, 10855),
    ("reference/cmu_01_01.glb", "0", 1.0, 22.91, 75229),
    ("reference/cmu_10_03.glb", "0", 1.0, 2.98, 8030),
];

#[test]
#[ignore = "needs BACKLOT_SHARED"]
fn the_reference_clips_take_under_half_of_acls_bytes_within_a_tenth_of_a_millimetre() {
    let (stage, mut ours, mut theirs) = (Stage::with(&[]), 0, 0);
    for (model, clip, scale, seconds, acl) in REFERENCE_CLIPS {
        let actor = format!("[actors.a]\nmodel = '{}'\nscale = {scale}\n", shared(model));
        let source = stage.play(seconds, &format!("{actor}clips = [{{ clip = {clip} }}]"));
        let (played, export) = source.export(1e-4);
        let bytes = export.bytes.len() - stage.play(seconds, &actor).export(1e-4).1.bytes.len();
        let error = source.furthest_from(&played, 71.0);
        println!("{model} {clip}: {bytes} bytes, {error} m; reported {}", export.report.worst_error.unwrap());
        assert!(error <= 1e-4, "{model} {clip} is {error} m off");
        (ours, theirs) = (ours + bytes, theirs + acl);
    }
    println!("{ours} of {theirs}");
    assert!(2 * ours <= theirs, "{ours} bytes against ACL's {theirs}");
}
