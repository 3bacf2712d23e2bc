use backlot_authoring::{Compiler, Document, Value};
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

#[test]
fn what_is_remembered_of_a_subject_never_outlives_an_edit_to_it() {
    let stage = Stage::new();
    let camera = "[cameras.a]\nposition = [7, 6, 0]\naim = \"hero/head\"\ndamping = 0.5";
    let mut document = stage.write("scene.cut.toml", &format!("{camera}\n{WALKER}"));
    let mut compiler = Compiler::default();
    compiler.compile(&document);
    let edits: [(&str, Value); 7] = [
        ("cameras.a.position", Vec3::new(3.0, 8.0, 0.0).into()),
        ("cameras.a.look_ahead", 0.31.into()),
        ("actors.hero.position[1].value", (Vec3::X * 9.0).into()),
        ("cameras.a.aim", "hero".into()),
        ("action_speed", 0.5.into()),
        ("cameras.a.clock", "action".into()),
        ("duration", 20.0.into()),
    ];
    for (address, value) in edits {
        document.set(&address.parse().unwrap(), value).unwrap();
        let [edited, fresh] =
            [&mut compiler, &mut Compiler::default()].map(|compiler| compiler.compile(&document).cutscene.unwrap());
        assert!(edited.to_bytes() == fresh.to_bytes(), "after {address}");
    }
}
