//! How the camera hears placed sounds. It is worked out beforehand, since the audio thread has no time to pose actors.

use backlot_timeline::{Cutscene, Frame, Time, evaluate};

use crate::track::Track;

/// Readings a second. A cut moves a sound over the time between two, which keeps it from clicking.
const RATE: f64 = 30.0;
/// A longer cutscene gets its readings further apart.
const MOST_READINGS: f64 = 54_000.0;

/// A gain and a pan, at even steps.
pub(crate) struct Perspective {
    rate: f64,
    first: usize,
    readings: Vec<[f32; 2]>,
}

impl Perspective {
    pub fn at(&self, time: Time) -> [f32; 2] {
        let place = (time.seconds() * self.rate - self.first as f64).max(0.0);
        let reading = |index: usize| self.readings.get(index).or(self.readings.last()).copied().unwrap_or([1.0, 0.0]);
        let (before, after) = (reading(place as usize), reading(place as usize + 1));
        [0, 1].map(|which| before[which] + (after[which] - before[which]) * place.fract() as f32)
    }
}

/// Gives one to each placed track that has none. Each moment is evaluated once, for all of them.
pub(crate) fn listen(cutscene: &Cutscene, tracks: &[Track]) {
    let rate = RATE.min(MOST_READINGS / cutscene.duration().seconds());
    let placed = tracks.iter().filter(|track| track.sound.shaping.place.is_some() && track.perspective.get().is_none());
    let plan = |track| {
        let Track { sound, .. }: &Track = track;
        let span = cutscene.trim(sound.span());
        (track, (span.start.seconds() * rate) as usize..=(span.end.seconds() * rate).ceil() as usize, Vec::new())
    };
    let mut plans: Vec<_> = placed.map(plan).collect();
    let mut frame = Frame::default();
    for step in 0..plans.iter().map(|(_, steps, _)| steps.end() + 1).max().unwrap_or(0) {
        let mut sounding = plans.iter_mut().filter(|(_, steps, _)| steps.contains(&step)).peekable();
        if sounding.peek().is_some() {
            evaluate(cutscene, Time::from_seconds(step as f64 / rate), &mut frame);
        }
        for (track, _, readings) in sounding {
            readings.push(track.sound.perspective(cutscene, &frame).unwrap_or([1.0, 0.0]));
        }
    }
    for (track, steps, readings) in plans {
        // Another thread may have been first, with the same result.
        _ = track.perspective.set(Perspective { rate, first: *steps.start(), readings });
    }
}
