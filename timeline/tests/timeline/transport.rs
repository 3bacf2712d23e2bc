use std::ops::Range;

use backlot_timeline::compiled::Parts;
use backlot_timeline::{Cutscene, Event, Hold, Time, Transport, Until};
use proptest::collection::{btree_set, vec};
use proptest::prelude::*;

/// So few ticks that events fall on the start, the end and the loop's seam in most cases.
const END: i64 = 12;

fn ticks(count: i64) -> Time {
    Time::from_ticks(count)
}

fn scenes() -> impl Strategy<Value = Cutscene> {
    (vec((0..=END, any::<bool>()), 0..10), btree_set(0..=END, 0..3)).prop_map(|(events, holds)| {
        let event = |(index, (at, essential))| Event::new(ticks(at), format!("{index}"), essential);
        let scene = crate::with_events(ticks(END), events.into_iter().enumerate().map(event).collect());
        let holds = holds.into_iter().map(|at| Hold::new(ticks(at), String::new(), Until::Game)).collect();
        Cutscene::from_parts(Parts { holds, ..scene.parts().clone() })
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
    Release,
    SaveAndRestore,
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
        3 => Just(Command::Release),
        1 => Just(Command::SaveAndRestore),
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
    waiting: bool,
    /// This moment's events have fired, on reaching its hold.
    passed: bool,
    held: i64,
    log: Vec<Event>,
}

impl Model {
    fn run(&mut self, command: Command, scene: &Cutscene) {
        match command {
            Command::Play => self.playing = !self.finished,
            Command::Pause => self.playing = false,
            Command::Seek(time) => {
                (self.time, self.held) = (time.clamp(0, END), 0);
                (self.finished, self.waiting, self.passed) = (false, false, false);
            }
            Command::Speed(speed) => self.speed = speed,
            Command::Loop(range) => self.looping = range,
            Command::Release => self.waiting = false,
            Command::SaveAndRestore => {}
            Command::Skip if self.finished => {}
            Command::Skip => {
                let first = ticks(self.time + i64::from(self.passed));
                self.log.extend(scene.events().iter().filter(|event| event.essential && event.at >= first).cloned());
                (self.time, self.playing, self.finished, self.waiting) = (END, false, true, false);
            }
            Command::Advance(elapsed) => {
                if self.playing {
                    self.arrive(scene);
                }
                (0..elapsed * self.speed).for_each(|_| self.tick(scene));
            }
        }
    }

    fn tick(&mut self, scene: &Cutscene) {
        if self.playing && self.waiting {
            self.held += 1;
        } else if self.playing {
            self.leave(scene);
            self.time += 1;
            if let Some(range) = self.looping.as_ref().filter(|range| range.end == self.time && self.time < END) {
                self.time = range.start;
            }
            self.arrive(scene);
        }
    }

    fn leave(&mut self, scene: &Cutscene) {
        if !std::mem::take(&mut self.passed) {
            self.log.extend(scene.events().iter().filter(|event| event.at == ticks(self.time)).cloned());
        }
    }

    fn arrive(&mut self, scene: &Cutscene) {
        if !self.passed && scene.holds().iter().any(|hold| hold.at == ticks(self.time)) {
            self.leave(scene);
            (self.waiting, self.passed) = (true, true);
        } else if !self.waiting && self.time == END {
            self.leave(scene);
            match &self.looping {
                Some(range) if range.end == END => {
                    self.time = range.start;
                    self.arrive(scene);
                }
                _ => (self.playing, self.finished) = (false, true),
            }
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
                Command::Release => transport.release(),
                Command::SaveAndRestore => transport = Transport::restore(&scene, &transport.save()).unwrap(),
                Command::Skip => log.extend(transport.skip(&scene).cloned()),
                Command::Advance(elapsed) => log.extend(transport.advance(&scene, ticks(elapsed)).cloned()),
            }
            model.run(command, &scene);
            prop_assert_eq!(&log, &model.log);
            let state = (transport.time(), transport.is_playing(), transport.is_finished());
            prop_assert_eq!(state, (ticks(model.time), model.playing, model.finished));
            prop_assert_eq!((transport.is_holding(), transport.clocks().held), (model.waiting, ticks(model.held)));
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
        prop_assert_eq!((split.clocks(), split.is_playing()), (whole.clocks(), whole.is_playing()));
    }

    #[test]
    fn a_skip_from_any_moment_ends_as_a_full_watch_does(scene in scenes(), watched in 0..=END) {
        let watch = |until: i64| {
            let (mut transport, mut log) = (playing(None), Vec::new());
            while transport.time() < ticks(until) && !transport.is_finished() {
                transport.release();
                log.extend(transport.advance(&scene, ticks(1)));
            }
            (transport, log)
        };
        let ((mut skipper, seen), (watcher, everything)) = (watch(watched), watch(END + 1));
        let log: Vec<_> = seen.into_iter().filter(|event| event.essential).chain(skipper.skip(&scene)).collect();
        prop_assert_eq!(log, scene.events().iter().filter(|event| event.essential).collect::<Vec<_>>());
        prop_assert_eq!(everything, scene.events().iter().collect::<Vec<_>>());
        prop_assert_eq!((skipper.time(), skipper.is_finished()), (watcher.time(), true));
    }

    #[test]
    fn a_change_of_language_fires_each_event_once_in_whatever_order_they_then_are(
        times in vec([0..END, 0..END], 0..8),
        watched in 0..=END,
    ) {
        let [old, new] = [0, 1].map(|version: usize| {
            let event = |index: usize| Event::new(ticks(times[index][version]), format!("{index}"), false);
            let scene = crate::with_events(ticks(END), (0..times.len()).map(event).collect());
            Cutscene::from_parts(Parts { language: format!("{version}"), ..scene.parts().clone() })
        });
        let mut transport = playing(None);
        let mut log: Vec<_> = transport.advance(&old, ticks(watched)).collect();
        log.extend(transport.translate(&old, &new));
        log.extend(transport.advance(&new, ticks(END)));
        let mut fired: Vec<usize> = log.iter().map(|event| event.name.parse().unwrap()).collect();
        fired.sort_unstable();
        prop_assert_eq!((fired, transport.is_finished()), (Vec::from_iter(0..times.len()), true));
    }

    #[test]
    fn any_saved_bytes_are_refused_or_play(scene in scenes(), tail in vec(any::<u8>(), 0..30), kept in 0..12usize) {
        let mut bytes = playing(Some(2..5)).save();
        bytes.truncate(kept);
        if let Ok(mut transport) = Transport::restore(&scene, &[bytes, tail].concat()) {
            transport.advance(&scene, ticks(7)).take(100).for_each(drop);
            prop_assert!((Time::ZERO..=ticks(END)).contains(&transport.time()));
            prop_assert!(transport.speed().abs() <= 1000.0);
        }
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
