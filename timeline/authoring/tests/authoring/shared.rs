//! Real sources and models.

use std::path::PathBuf;

use backlot_authoring::{Compiler, Document};
use backlot_timeline::Cutscene;

use crate::exporting::assert_export_agrees;
use crate::stage::frame_at;
use crate::starting::start;

fn shared(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("BACKLOT_SHARED").expect("BACKLOT_SHARED is set")).join(name)
}

fn compiled(name: &str) -> Cutscene {
    let compilation = Compiler::default().compile(&Document::open(shared(name)).unwrap());
    compilation.cutscene.unwrap_or_else(|| panic!("{:#?}", compilation.problems))
}

#[test]
#[ignore = "needs BACKLOT_SHARED"]
fn the_examples_and_references_compile_and_agree_with_their_exports() {
    for name in ["examples/meeting", "examples/speed", "reference/bounce", "reference/window"] {
        assert_export_agrees(&compiled(&format!("{name}.cut.toml")));
    }
}

#[test]
#[ignore = "needs BACKLOT_SHARED"]
fn the_meeting_cuts_on_frame_150_as_the_voice_starts() {
    let meeting = compiled("examples/meeting.cut.toml");
    let camera = |frame: f64| meeting.camera_name(frame_at(&meeting, frame / 30.0).camera.camera);
    assert_eq!([camera(149.0), camera(150.0)], ["crane", "close"]);
    assert_eq!(meeting.sounds()[0].at, meeting.frame_rate().time_of(150));
    assert_eq!(frame_at(&meeting, 1.0).roles[1].transform.translation.to_array(), [-2.0, -2.0, 15.0]);
}

#[test]
#[ignore = "needs BACKLOT_SHARED"]
fn new_files_frame_real_actors_in_real_levels() {
    let actors = ["corpus/characters/kaykit/Knight.glb", "corpus/characters/kaykit/Mage.glb"].map(shared);
    for level in ["corpus/levels/zdm2/zdm2.glb", "corpus/levels/living_room/living_room.glb", "reference/bounce.glb"] {
        start(&[shared(level)], &actors);
    }
}
