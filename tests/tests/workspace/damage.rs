//! A whole player on impossible times and on damaged exports. Games build it with overflow checks, so these tests find
//! most in a debug build. `PROPTEST_CASES` makes the search longer.

use std::cell::{Cell, RefCell};
use std::path::{Path, PathBuf};

use backlot_player::{Cues, Library, Player, Reel, Speakers, Staging};
use backlot_timeline::compiled::{pack, unpack};
use backlot_timeline::{Clocks, Cutscene, Time};
use fyrox::scene::graph::Graph;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

/// It has nearly every kind of track.
fn sample() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("formats/1/sample.cut")
}

/// Plays it through in a few steps, with sound, and shows some moments.
fn play(reel: &Reel, moments: &[Clocks]) {
    let (mut graph, mut cues, (mut speakers, mut line_out)) = (Graph::new(), Cues::default(), Speakers::offline(8000));
    let mut player = Player::start(reel, &Staging::default(), &mut graph).unwrap();
    moments.iter().for_each(|&clocks| player.show(clocks, &mut graph));
    let dt = reel.cutscene().duration().seconds() as f32 / 7.0;
    for _ in 0..9 {
        player.release();
        player.update(dt, &mut graph);
        player.cues(&mut cues, dt);
        player.sound(&mut speakers);
        line_out.fill(&mut [[0.0; 2]; 64]);
    }
    player.remove(&mut graph);
    assert!(graph.linear_iter().all(|node| node.name() != "Backlot camera"));
}

#[test]
fn any_time_can_be_shown() {
    let times = [i64::MIN, -Time::LIMIT.ticks(), -1, 0, Time::LIMIT.ticks(), i64::MAX].map(Time::from_ticks);
    let moments = times.map(|playhead| times.map(|held| Clocks::new(playhead, held)));
    play(&Library::default().open(sample()).unwrap(), moments.as_flattened());
}

/// The largest varints, infinity, the largest float, zero, and small indices.
fn damage() -> impl Strategy<Value = Vec<u8>> {
    let longest = |first: u8| [vec![first], vec![0xff; 8], vec![1]].concat();
    let telling = vec![longest(0xfe), longest(0xff), vec![0, 0, 0x80, 0x7f], vec![0xff, 0xff, 0x7f, 0x7f], vec![0; 4]];
    prop_oneof![any::<u8>().prop_map(|byte| vec![byte]), (0..5u8).prop_map(|byte| vec![byte]), select(telling)]
}

#[test]
fn an_export_that_is_damaged_beneath_its_checksum_is_refused_or_plays() {
    let sections = unpack(&std::fs::read(sample()).unwrap()).unwrap();
    let (library, played) = (RefCell::new(Library::default()), Cell::new(0));
    let config = Config { rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() };
    proptest!(config, |(section: Index, at: Index, with in damage())| {
        let mut sections = sections.clone();
        let data = &mut section.get_mut(&mut sections).data;
        // A float takes the place of a float, and a long varint that of a whole varint.
        let start = at.index(data.len());
        let varint = data[start..].iter().take_while(|&&byte| byte >= 0x80).count() + 1;
        let end = data.len().min(start + if with.len() > 4 { varint } else { with.len() });
        data.splice(start..end, with);
        let cutscene = Cutscene::from_bytes(&pack(&sections)).ok();
        let folder = sample().with_file_name("");
        if let Some(reel) = cutscene.and_then(|cutscene| library.borrow_mut().prepare(cutscene, folder).ok()) {
            play(&reel, &[]);
            played.set(played.get() + 1);
        }
    });
    assert!(played.get() > 30, "only {} of the files played", played.get());
}
