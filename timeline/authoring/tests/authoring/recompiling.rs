//! What a compiler remembers must never show.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use backlot_assets::write_glb;
use backlot_authoring::{Compilation, Compiler, Problem, Value};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::saving::{addresses, at};
use crate::stage::{FLOURISHES, SCENE, Stage, clean, figure, frame_at, seeded, source};

fn outcome(compilation: Compilation) -> (Option<Vec<u8>>, Vec<Problem>) {
    (compilation.cutscene.map(|cutscene| cutscene.to_bytes()), compilation.problems)
}

#[test]
fn recompiling_after_any_edit_gives_what_a_fresh_compiler_does() {
    let stage = Stage::new();
    let scene = stage.document(&[SCENE, FLOURISHES].concat());
    clean(Compiler::default().compile(&scene));
    proptest!(seeded(40), |(edits in prop::collection::vec((any::<Index>(), 0..8u8), 6))| {
        let (mut document, mut compiler) = (scene.clone(), Compiler::default());
        compiler.compile(&document);
        for (place, verb) in edits {
            let (before, address) = (document.clone(), place.get(&addresses(document.root())).clone());
            match document.get(&address).cloned() {
                Some(Value::Number(number)) if verb > 0 => document.set(&address, number + 1.0).unwrap(),
                _ if verb % 2 == 0 && document.rename(&address, "other").is_ok() => {}
                _ => drop(document.remove(&address).unwrap()),
            }
            let found = outcome(compiler.compile(&document));
            prop_assert!(found == outcome(Compiler::default().compile(&document)), "after changing {address}");
            if found.0.is_none() {
                document = before;
            }
        }
    });
}

#[test]
fn an_edit_leaves_other_tracks_as_they_were_compiled() {
    let stage = Stage::new();
    let (mut document, mut compiler) = (stage.document(SCENE), Compiler::default());
    let before = clean(compiler.compile(&document));
    document.set(&at("lights.key.intensity[1].value"), 5.0).unwrap();
    let after = clean(compiler.compile(&document));
    assert_eq!(frame_at(&after, 2.0).lights[0].intensity, 5.0);
    assert!(std::ptr::eq(before.roles()[1].part(), after.roles()[1].part()));
    assert!(Arc::ptr_eq(&before.parts().coverage.operators[0], &after.parts().coverage.operators[0]));
}

#[test]
fn a_carried_emitter_goes_on_for_as_long_as_the_action_does() {
    let (stage, mut compiler) = (Stage::new(), Compiler::default());
    let mut document = stage.document(&source(
        "action_speed = 0.25\nparticles.trail.on = 'hero'\nactors.hero.model = 'art/Figure.glb'
        actors.hero.position = [{ at = 0, value = [0, 0, 0] }, { at = 4, value = [8, 0, 0] }]",
    ));
    clean(compiler.compile(&document));
    document.remove(&at("action_speed")).unwrap();
    assert!(outcome(compiler.compile(&document)) == outcome(Compiler::default().compile(&document)));
}

#[test]
fn a_file_is_read_once_until_it_is_forgotten() {
    let (stage, mut compiler, reads) = (Stage::new(), Compiler::default(), Arc::new(AtomicUsize::new(0)));
    let counter = reads.clone();
    compiler.set_loader(move |path: &Path| {
        counter.fetch_add(1, Ordering::Relaxed);
        backlot_assets::load(path)
    });
    let document = stage.document(SCENE);
    let spine = |compiler: &mut Compiler| clean(compiler.compile(&document)).roles()[1].rig().rest()[1].translation.y;
    assert_eq!(spine(&mut compiler), 1.0);
    stage.write("art/Figure.glb", write_glb(&figure(2.0)).unwrap());
    assert_eq!((spine(&mut compiler), reads.load(Ordering::Relaxed)), (1.0, 2));
    compiler.forget(stage.path("art/../art/Figure.glb"));
    assert_eq!((spine(&mut compiler), reads.load(Ordering::Relaxed)), (2.0, 3));
}

#[test]
fn a_missing_file_is_listed_for_watching_and_found_when_it_comes() {
    let (stage, mut compiler) = (Stage::new(), Compiler::default());
    let document = stage.document(&SCENE.replace("voice.wav", "later.wav"));
    let files = compiler.compile(&document).files;
    let names: Vec<_> = files.iter().filter_map(|file| file.file_name()).collect();
    assert_eq!(names, ["scene.cut.toml", "room.glb", "Figure.glb", "later.wav"]);
    compiler.forget(stage.write("art/later.wav", crate::stage::wav(1.0, |_| 0.0)));
    clean(compiler.compile(&document));
}

#[test]
fn a_models_missing_library_is_listed_for_watching_and_found_when_it_comes() {
    let (stage, mut compiler) = (Stage::new(), Compiler::default());
    stage.write("crate.obj", "mtllib crate.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl wood\nf 1 2 3\n");
    let document = stage.document(&source("[sets.crate]\nmodel = \"crate.obj\""));
    let before = compiler.compile(&document);
    assert!(before.problems.len() == 1 && before.files.iter().any(|file| file.ends_with("crate.mtl")), "{before:?}");
    compiler.forget(stage.write("crate.mtl", "newmtl wood\nKd 1 0 0\n"));
    clean(compiler.compile(&document));
}

#[test]
fn a_model_whose_buffer_was_half_written_is_read_again_once_that_is_whole() {
    let (stage, mut compiler) = (Stage::new(), Compiler::default());
    let gltf = r#"{"asset": {"version": "2.0"}, "nodes": [{}], "buffers": [{"uri": "a.bin", "byteLength": 4}]}"#;
    stage.write("a.gltf", gltf);
    stage.write("a.bin", [0; 2]);
    let document = stage.document(&source("[sets.a]\nmodel = \"a.gltf\""));
    assert!(compiler.compile(&document).problems[0].message.contains("a.bin is truncated"));
    compiler.forget(stage.write("a.bin", [0; 4]));
    clean(compiler.compile(&document));
}
