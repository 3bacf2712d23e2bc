//! The examples in docs/actors.md.

use crate::stage::{KNIGHT, MANNEQUIN, Stage, shared};

const FILES: [(&str, &str); 6] = [
    ("Knight.glb", KNIGHT),
    ("Mannequin.gltf", MANNEQUIN),
    ("Mage.glb", "corpus/characters/kaykit/Mage.glb"),
    ("RobotExpressive.glb", "corpus/characters/RobotExpressive.glb"),
    ("bench.gltf", "corpus/levels/kaykit_city/bench.gltf"),
    ("dance.bvh", "corpus/bvh/fair_dab.bvh"),
];

#[test]
#[ignore = "needs BACKLOT_SHARED"]
fn every_example_in_the_manual_compiles_with_no_warning() {
    let (stage, manual) = (Stage::new(), include_str!("../../../../docs/actors.md"));
    let examples: Vec<_> = manual.split("```toml\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert!(examples.len() > 5);
    for example in examples {
        let located = FILES.iter().fold(example.to_owned(), |text, (name, path)| text.replace(name, &shared(path)));
        let problems = stage.check(8.0, &located).problems;
        assert!(problems.is_empty(), "{example}\n{problems:#?}");
    }
}
