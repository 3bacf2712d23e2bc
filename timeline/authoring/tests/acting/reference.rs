//! The clips that ACL was measured on, which the tests and the benchmark share.

/// Each file and clip with its scale, its length in seconds, and the bytes that ACL 2.1 takes for it at 0.1 mm.
pub const REFERENCE_CLIPS: [(&str, &str, f64, f64, usize); 8] = [
    ("corpus/gltf/Fox/Fox.glb", "'Survey'", 0.01, 3.42, 6510),
    ("corpus/gltf/Fox/Fox.glb", "'Walk'", 0.01, 0.71, 2656),
    ("corpus/gltf/Fox/Fox.glb", "'Run'", 0.01, 1.16, 3977),
    ("corpus/gltf/CesiumMan/CesiumMan.glb", "0", 1.0, 2.0, 5680),
    ("corpus/characters/kaykit/Knight.glb", "'Walking_A'", 1.0, 1.07, 5329),
    ("corpus/characters/kaykit/Knight.glb", "'2H_Melee_Attack_Spin'", 1.0, 2.41, 10855),
    ("reference/cmu_01_01.glb", "0", 1.0, 22.91, 75229),
    ("reference/cmu_10_03.glb", "0", 1.0, 2.98, 8030),
];
