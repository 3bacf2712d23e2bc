use crate::stage::Stage;

#[test]
fn every_example_in_the_manual_compiles_with_no_warning() {
    let stage = Stage::new();
    let actors = "[actors.knight]\nmodel = \"figure.glb\"\n[actors.mage]\nmodel = \"figure.glb\"\nposition = [3, 0, 0]";
    stage.write("duel.cut.toml", &format!("[cameras.a]\n{actors}"));
    let manual = include_str!("../../../../docs/cameras.md");
    let examples: Vec<_> = manual.split("```toml\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert!(examples.len() > 5);
    for example in examples {
        let compilation = stage.compile(&format!("{example}\n{actors}"));
        assert!(compilation.problems.is_empty(), "{example}\n{:#?}", compilation.problems);
    }
}
