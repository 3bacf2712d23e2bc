use backlot_authoring::export;

use crate::stage::Stage;

const FOX: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/demo/fox.glb");

fn cast() -> String {
    format!(
        "[actors.fox]\nmodel = '{FOX}'\nclips = [{{ clip = 'Walk', length = 2 }}]\n\
         [actors.hat]\nmodel = 'figure.glb'\nattach = [{{ to = 'fox/head' }}]\n"
    )
}

#[test]
fn a_camera_that_turns_with_a_joint_does_not_shake_in_the_export() {
    let stage = Stage::new();
    stage.write("inner.cut.toml", &format!("[cameras.a]\n{}", cast()));
    for (camera, rest) in [
        ("mount = 'fox/head'\nposition = [0, 0, -5]", cast()),
        ("mount = 'hat'\nposition = [0, 0, -5]", cast()),
        ("follow.target = 'fox/head'", cast()),
        (
            "follow.target = 'in/fox/head'",
            format!(
                "[cutscenes.in]\nfile = 'inner.cut.toml'\n{}",
                cast().replace("fox]", "other]").replace("fox/", "other/")
            ),
        ),
    ] {
        let [source, exported] = stage.film(&format!("[cameras.a]\n{camera}\n{rest}"));
        for at in (0..100).map(|step| f64::from(step) * 0.0193) {
            let (wanted, found) = (source.camera(at), exported.camera(at));
            assert!(found.position.distance(wanted.position) < 1e-5, "{camera} at {at}");
            assert!(found.rotation.abs_diff_eq(wanted.rotation, 1e-6), "{camera} at {at}");
        }
    }
}

#[test]
fn other_cameras_leave_clips_to_be_compressed() {
    let stage = Stage::new();
    for camera in ["aim = 'fox/head'", "follow.target = 'fox'", "mount = 'fox'"] {
        let source = stage.compile(&format!("[cameras.a]\n{camera}\n{}", cast())).cutscene.unwrap();
        let bytes = |tolerance| export(&source, &stage.path(""), &stage.path(""), tolerance).unwrap().bytes.len();
        assert!(bytes(1e-4) < bytes(0.0), "{camera}");
    }
}
