use backlot_authoring::{Compiler, Document};
use backlot_timeline::Cutscene;
use glam::Vec3;

use crate::stage::{Film, Stage, WALKER, assert_pixel};

#[test]
fn moving_an_actor_rehearses_the_cameras_that_film_it_and_no_others() {
    let stage = Stage::new();
    let cameras = "[cameras.a]\naim = \"extra/head\"\ndamping = 1\n[cameras.b]\naim = \"hero\"\ndamping = 1";
    let mut document = stage.write(
        "scene.cut.toml",
        &format!("{cameras}\n{WALKER}[actors.extra]\nmodel = \"figure.glb\"\nposition = [0, 0, -5]"),
    );
    let mut compiler = Compiler::default();
    let mut compile = |document: &Document| compiler.compile(document).cutscene.unwrap();
    let before = compile(&document);
    document.set(&"actors.extra.position".parse().unwrap(), Vec3::X * 5.0).unwrap();
    let after = compile(&document);

    let setup = |cutscene: &Cutscene, camera| std::ptr::from_ref(cutscene.camera(camera).unwrap().setup());
    assert_eq!(setup(&before, 1), setup(&after, 1));
    assert_pixel(Film(after).pixel(1.0, Vec3::new(5.0, 1.5, 0.0)), [960.0, 540.0]);
}
