//! One cutscene with every kind of acting in it, evaluated in any order and read from damaged files.

use std::cell::Cell;

use backlot_timeline::compiled::{pack, unpack};
use backlot_timeline::{Cutscene, Frame, Time, evaluate};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::stage::{Play, Stage};

pub const COMPANY: &str = "
[sets.floor]
pieces = [{ model = 'block.glb', position = [-9, -1, -9], scale = [18, 1, 18] }]

[actors.walker]
model = 'figure.glb'
rail.points = [[0, 0, 0], [1, 0, 1], [2.5, 0, 1]]
layers = [{ mask = 'chest', blend = 'additive', clips = [{ at = 0.5, clip = 'Wave' }] }]
nodes.spine.rotation = [{ at = 0, value = [0, 0, 0] }, { at = 2, value = [20, 0, 0] }]
look_at.target = [{ at = 0, value = 'robot/tip' }, { at = 1, value = [0, 3, 3] }]
ik = [{ joint = 'hand.r', target = 'prop', pole = [0, -5, 0], weight = 0.5 }]

[actors.robot]
model = 'machine.glb'
root_motion = true
clips = [{ at = 0.2, clip = 'corner' }, { at = 0.5, clip = 'cube' }, { at = 0.7, clip = 'grin' }, { at = 1.5, clip = 'jump' }]

[actors.prop]
model = 'block.glb'
attach = [{ to = 'robot/tip' }, { at = 1, to = 'walker/hand.l', blend = 0.3 }, { at = 1.8 }]

[extras.crowd]
model = 'figure.glb'
count = 2
follow = 'walker'
";

#[path = "../../../../tests/allocations.rs"]
mod allocations;

fn company() -> Play {
    Stage::new().play(2.0, COMPANY)
}

#[test]
fn seeking_equals_playing_and_nothing_allocates_after_the_first_frame() {
    let (play, mut frame) = (company(), Frame::default());
    evaluate(&play.0, Time::ZERO, &mut frame);
    for seconds in (1..80).map(|step| f64::from(step * 37 % 80) / 40.0) {
        let before = allocations::count();
        evaluate(&play.0, Time::from_seconds(seconds), &mut frame);
        assert_eq!(allocations::count(), before, "at {seconds} s");
        assert_eq!(frame, play.frame(seconds));
    }
}

#[test]
fn one_role_evaluated_alone_is_as_in_the_whole_frame() {
    let (play, mut frames) = (company(), Vec::new());
    for (role, expected) in play.frame(1.1).roles.iter().enumerate() {
        play.0.parts().cast.evaluate_role(role, Time::from_seconds(1.1).into(), &mut frames);
        assert_eq!(&frames[role], expected);
    }
}

#[test]
fn no_change_to_the_cast_or_its_clips_panics_even_with_a_mended_checksum() {
    let play = company();
    let files = [0.0, 1e-4].map(|tolerance| unpack(&play.export(tolerance).1.bytes).unwrap());
    let config =
        ProptestConfig { cases: 1500, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Default::default() };
    let (changes, played) = (prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..4), Cell::new(0));
    proptest!(config, |(file in 0..2usize, name in "cast|clips", changes in changes)| {
        let mut sections = files[file].clone();
        let data = &mut sections.iter_mut().find(|section| section.name == name).unwrap().data;
        changes.iter().for_each(|(at, byte)| *at.get_mut(data) = *byte);
        if let Ok(cutscene) = Cutscene::from_bytes(&pack(&sections)) {
            let mut frame = Frame::default();
            [-1.0, 0.8, 1.1, 1e5].map(Time::from_seconds).into_iter().for_each(|time| evaluate(&cutscene, time, &mut frame));
            played.set(played.get() + 1);
        }
    });
    assert!((200..1400).contains(&played.get()), "{} of the files played", played.get());
}
