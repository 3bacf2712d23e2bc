use backlot_timeline::{Cutscene, Frame, Time, Transport, evaluate};
use proptest::prelude::*;

use crate::stage::{FLOURISHES, SCENE, Stage, frame_at, seeded, source};

#[path = "../../../../tests/allocations.rs"]
mod allocations;

/// [`SCENE`] and `more`, with a second scene playing inside.
pub fn nesting(stage: &Stage, more: &str) -> Cutscene {
    stage.write("inner.cut.toml", SCENE);
    stage.cutscene(&format!("{SCENE}{more}\n[cutscenes.inner]\nfile = \"inner.cut.toml\"\nat = 1\nspeed = 2"))
}

#[test]
fn a_frame_does_not_depend_on_what_it_held_before() {
    let stage = Stage::new();
    let other = source(
        "[actors.a]\nmodel = \"art/room.glb\"\nvisible = false\n[actors.b]\nmodel = \"art/Figure.glb\"\nhide = \"head\"",
    );
    let cutscenes = [nesting(&stage, FLOURISHES), stage.cutscene(SCENE), stage.cutscene(&other)];
    proptest!(seeded(32), |(visits in prop::collection::vec((0..3usize, -1.0..5.0f64), 1..20))| {
        let mut frame = Frame::default();
        for (which, seconds) in visits {
            evaluate(&cutscenes[which], Time::from_seconds(seconds), &mut frame);
            prop_assert_eq!(&frame, &frame_at(&cutscenes[which], seconds));
        }
    });
}

#[test]
fn playing_allocates_nothing_after_the_first_frame() {
    let cutscene = nesting(&Stage::new(), FLOURISHES);
    let (mut frame, mut transport, mut fired) = (frame_at(&cutscene, 0.0), Transport::default(), 0);
    let before = allocations::count();
    transport.play();
    while !transport.is_finished() {
        fired += transport.advance(&cutscene, Time::from_seconds(0.01)).count();
        evaluate(&cutscene, transport.clocks(), &mut frame);
    }
    assert_eq!((allocations::count() - before, fired), (0, 2));
    assert!(before > 0, "the allocator is counting");
}
