//! Audible scrubbing: a short grain of sound from wherever the playhead is put.

use std::time::{Duration, Instant};

use backlot_timeline::Time;

use crate::Session;

/// Long enough to tell a syllable by.
const GRAIN: Duration = Duration::from_millis(90);
/// A grain is not cut short before this, which would only buzz.
const SHORTEST_GRAIN: Duration = Duration::from_millis(45);

#[derive(Default)]
pub(super) struct Hearing {
    pub is_off: bool,
    playhead: Time,
    was_playing: bool,
    grain: Option<(Time, Instant)>,
}

/// What the speakers should follow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sounding {
    pub time: Time,
    /// How long the playhead has waited on holds.
    pub held: Time,
    /// 0 is silence.
    pub speed: f64,
    /// When to ask again, even if nothing has happened.
    pub until: Option<Instant>,
}

impl Session {
    /// Playback, or the grain that scrubbing or stepping has started.
    pub fn sounding(&mut self, now: Instant) -> Sounding {
        let (playhead, held, is_playing) = (self.playhead(), self.transport.clocks().held, self.is_playing());
        let hearing = &mut self.timeline.hearing;
        if std::mem::replace(&mut hearing.was_playing, is_playing) || is_playing || hearing.is_off {
            (hearing.playhead, hearing.grain) = (playhead, None);
        }
        if hearing.playhead != playhead && hearing.grain.is_none_or(|(_, began)| now >= began + SHORTEST_GRAIN) {
            (hearing.playhead, hearing.grain) = (playhead, Some((playhead, now)));
        }
        match hearing.grain.filter(|&(_, began)| now < began + GRAIN) {
            Some((at, began)) => {
                Sounding { time: at + (now - began).into(), held, speed: 1.0, until: Some(began + GRAIN) }
            }
            None => Sounding {
                time: playhead,
                held,
                speed: if is_playing { self.transport.speed() } else { 0.0 },
                until: None,
            },
        }
    }
}
