//! Time, playback and the `.cut` file's frame. What needs a compiled source is tested in the authoring crate.

mod container;
mod layout;
mod time;
mod transport;

use backlot_timeline::compiled::Parts;
use backlot_timeline::{Cutscene, Event, Time};
use proptest::test_runner::{Config, RngSeed};

/// A cutscene with nothing in it but events.
fn with_events(duration: Time, mut events: Vec<Event>) -> Cutscene {
    events.sort_by_key(|event| event.at);
    Cutscene::from_parts(Parts { duration, events: events.into(), ..Parts::default() })
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Config::default() }
}
