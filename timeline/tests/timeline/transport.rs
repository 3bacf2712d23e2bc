use std::ops::Range;

use backlot_timeline::{Cutscene, Event, Time, Transport};
use proptest::collection::vec;
use proptest::prelude::*;

/// So few ticks that events fall on the start, the end and the loop's seam in most cases.
const END: i64 = 12;

fn ticks(count: i64) -> Time {
    Time::from_ticks(count)
}

fn scenes() -> impl Strategy<Value = Cutscene> {
    vec((0..=END, any::<bool>()), 0..10).prop_map(|events| {
        let event = |(index, (at, essential))| Event::new(ticks(at), format!("{index}"), essential);
        crate::with_events(ticks(END), events.into_iter().enumerate().map(event).collect())
    })
}

fn loops() -> impl Strategy<Value = Option<Range<i64>>> + Clone {
    proptest::option::of((0..END, 1..=END).prop_map(|(start, length)| start..END.min(start + length)))
}

fn playing(looping: Option<Range<i64>>) -> Transport {
    let mut transport = Transport::default();
    transport.set_loop(looping.map(|range| ticks(range.start)..ticks(range.end)));
    transport.play();
    transport
}

#[derive(Clone, Debug)]
enum Command {
    Play,
    Pause,
    Seek(i64),
    Speed(i64),
    Loop(Option<Range<i64>>),
    Skip,
    Advance(i64),
}

fn commands() -> impl Strategy<Value = Command> {
    prop_oneof![
        3 => Just(Command::Play),
        1 => Just(Command::Pause),
        2 => (-2..END + 3).prop_map(Command::Seek),
        1 => (1..4i64).prop_map(Command::Speed),
        1 => loops().prop_map(Command::Loop),
        1 => Just(Command::Skip),
        6 => (0..4i64).prop_map(Command::Advance),
        1 => (0..50i64).prop_map(Command::Advance),
    ]
}

/// Walks one tick at a time.
#[derive(Default)]
struct Model {
    time: i64,
    speed: i64,
    looping: Option<Range<i64>>,
    playing: bool,
    finished: bool,
    log: Vec<Event>,
}

impl Model {
    fn run(&mut self, command: Command, events: &[Event]) {
        match command {
            Command::Play => self.playing = !self.finished,
            Command::Pause => self.playing = false,
            Command::Seek(time) => (self.time, self.finished) = (time.clamp(0, END), false),
            Command::Speed(speed) => self.speed = speed,
            Command::Loop(range) => self.looping = range,
            Command::Skip if self.finished => {}
            Command::Skip => {
                self.log.extend(events.iter().filter(|event| event.essential && event.at >= ticks(self.time)).cloned());
                (self.time, self.playing, self.finished) = (END, false, true);
            }
            Command::Advance(elapsed) => {
                if self.playing && self.time == END {
                    self.arrive(events);
                }
                for _ in 0..elapsed * self.speed {
                    if self.playing {
                        self.fire(events);
                        self.time += 1;
                        self.arrive(events);
                    }
                }
            }
        }
    }

    fn fire(&mut self, events: &[Event]) {
        self.log.extend(events.iter().filter(|event| event.at == ticks(self.time)).cloned());
    }

    fn arrive(&mut self, events: &[Event]) {
        if self.time == END {
            self.fire(events);
        }
        match &self.looping {
            Some(range) if range.end == self.time => self.time = range.start,
            _ if self.time == END => (self.playing, self.finished) = (false, true),
            _ => {}
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(512))]

    #[test]
    fn any_script_gives_the_log_of_the_model(scene in scenes(), script in vec(commands(), 0..40)) {
        let (mut transport, mut log) = (Transport::default(), Vec::new());
        let mut model = Model { speed: 1, ..Model::default() };
        for command in script {
            match command.clone() {
                Command::Play => transport.play(),
                Command::Pause => transport.pause(),
                Command::Seek(time) => transport.seek(&scene, ticks(time)),
                Command::Speed(speed) => transport.set_speed(speed as f64),
                Command::Loop(range) => transport.set_loop(range.map(|range| ticks(range.start)..ticks(range.end))),
                Command::Skip => log.extend(transport.skip(&scene).cloned()),
                Command::Advance(elapsed) => log.extend(transport.advance(&scene, ticks(elapsed)).cloned()),
            }
            model.run(command, scene.events());
            prop_assert_eq!(&log, &model.log);
            let state = (transport.time(), transport.is_playing(), transport.is_finished());
            prop_assert_eq!(state, (ticks(model.time), model.playing, model.finished));
        }
    }

    #[test]
    fn any_split_of_the_same_time_gives_one_log(
        scene in scenes(),
        looping in loops(),
        speed in -3.0..3.0f64,
        steps in vec(prop_oneof![0..3i64, 0..60i64], 1..20),
    ) {
        let mut split = playing(looping);
        split.set_speed(speed);
        split.seek(&scene, ticks(if speed < 0.0 { END } else { 0 }));
        let mut whole = split.clone();
        let log: Vec<_> = steps.iter().flat_map(|&step| split.advance(&scene, ticks(step))).collect();
        prop_assert_eq!(log, whole.advance(&scene, ticks(steps.iter().sum())).collect::<Vec<_>>());
        prop_assert_eq!((split.time(), split.is_playing()), (whole.time(), whole.is_playing()));
    }

    #[test]
    fn a_skip_from_any_moment_ends_as_a_full_watch_does(scene in scenes(), watched in 0..=END) {
        let (mut skipper, mut watcher) = (playing(None), playing(None));
        let seen = skipper.advance(&scene, ticks(watched)).filter(|event| event.essential);
        let log: Vec<_> = seen.chain(skipper.skip(&scene)).collect();
        prop_assert_eq!(log, scene.events().iter().filter(|event| event.essential).collect::<Vec<_>>());
        prop_assert_eq!(watcher.advance(&scene, ticks(END)).count(), scene.events().len());
        prop_assert_eq!(skipper, watcher);
    }
}

#[test]
fn playing_backward_fires_nothing_and_stops_at_the_start() {
    let scene = crate::with_events(ticks(END), vec![Event::new(ticks(5), "door".into(), true)]);
    let mut transport = playing(None);
    assert_eq!(transport.skip(&scene).count(), 1);
    transport.set_speed(-2.0);
    transport.play();
    assert_eq!(transport.advance(&scene, ticks(5)).count(), 0);
    assert_eq!((transport.time(), transport.is_finished()), (ticks(2), false));
    assert_eq!(transport.advance(&scene, ticks(5)).count(), 0);
    assert_eq!((transport.time(), transport.is_playing()), (Time::ZERO, false));
}

#[test]
fn the_longest_step_over_the_shortest_loop_returns_at_once() {
    let scene = crate::with_events(ticks(END), vec![Event::new(ticks(1), "before".into(), false)]);
    let mut transport = playing(Some(3..4));
    transport.set_speed(f64::INFINITY);
    assert_eq!(transport.advance(&scene, ticks(i64::MAX)).count(), 1);
    assert_eq!(transport.time(), ticks(3));
}
