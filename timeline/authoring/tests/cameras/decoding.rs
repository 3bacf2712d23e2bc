//! Damage that gets past the checksum.

use backlot_timeline::compiled::{pack, unpack};
use backlot_timeline::{Clocks, Cutscene, Frame, Time, evaluate};

use crate::stage::{Stage, WALKER};

const EVERYTHING: &str = r#"
aspect = 2.39
fade = [{ at = 0, value = 1 }, { at = 0.1, value = 0 }]
action_speed = [{ at = 0, value = 1, out_weight = 0.8 }, { at = 0.3, value = 0.5 }]
shots = [{ camera = "a" }, { at = 0.05, camera = "b", blend = 0.3 }, { at = 0.1, camera = "c", blend = 0.3 }, { at = 0.15, cutscene = "in", blend = 0.3, fade_out = 0.1 }]
cutscenes.in = { file = "inner.cut.toml", speed = 2 }
[cameras.a]
aim = [{ at = 0, value = [0, 0, 0] }, { at = 0.3, value = "in/hero/head" }]
rail = { points = [[-1, 3, 0], { position = [0, 3, 0], roll = 5 }, [1, 3, 0]], speed = 1, pins = [{ at = 0.4, point = 2 }] }
dolly_zoom = true
handheld = {}
[cameras.b]
follow = { target = "hero", damping = 0.1 }
crane = {}
group = { subjects = ["hero", "hero/head"], by = "move" }
impacts = [{ at = 0.1 }]
[cameras.c]
mount = "hero/head"
focus = "hero"
f_stop = 2
"#;

#[test]
fn any_changed_byte_is_refused_or_evaluates_to_a_finite_view() {
    let stage = Stage::new();
    stage.write("inner.cut.toml", &format!("[cameras.a]\n{WALKER}"));
    let mut document = stage.write("scene.cut.toml", &format!("{EVERYTHING}{WALKER}"));
    document.set(&"duration".parse().unwrap(), 0.4).unwrap();
    let compilation = backlot_authoring::Compiler::default().compile(&document);
    let mut sections = unpack(&compilation.cutscene.expect("it compiles").to_bytes()).unwrap();
    let camera = sections.iter().position(|section| section.name == "camera").unwrap();

    let (mut frame, mut refused, mut accepted) = (Frame::default(), 0, 0);
    for index in 0..sections[camera].data.len() {
        let sound = sections[camera].data[index];
        for damaged in [sound ^ 1, 0x7f, 0xff] {
            sections[camera].data[index] = damaged;
            let Ok(cutscene) = Cutscene::from_bytes(&pack(&sections)) else {
                refused += 1;
                continue;
            };
            accepted += 1;
            assert!(cutscene.cuts().is_sorted());
            for playhead in [Time::from_ticks(i64::MIN), Time::from_seconds(0.2), Time::from_ticks(i64::MAX)] {
                evaluate(&cutscene, Clocks::new(playhead, playhead), &mut frame);
                let (view, lens) = (frame.camera, frame.camera.lens);
                let is_sound = view.position.is_finite() && view.rotation.is_normalized() && view.fade.is_finite();
                assert!(
                    is_sound && lens.focal_length > 0.0 && lens.near > 0.0 && lens.far.is_finite(),
                    "byte {index}: {view:?}"
                );
            }
        }
        sections[camera].data[index] = sound;
    }
    assert!(refused > 100 && accepted > 100);
}
