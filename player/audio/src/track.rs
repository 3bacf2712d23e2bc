//! One sound's share of the mix.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use backlot_timeline::compiled::Waits;
use backlot_timeline::{Cutscene, Sound, Time};
use kira::Frame;

use crate::perspective::Perspective;
use crate::recording::Recording;
use crate::soundtrack::nearest_sample;

/// Samples from one reading of the gain and the pan to the next. They are counted from the cutscene's start, so that
/// the mix does not depend on how it is divided into buffers.
const CONTROL_STEP: f64 = 32.0;

pub(crate) struct Track {
    pub sound: Sound,
    pub recording: Arc<Recording>,
    /// Only a placed sound gets one.
    pub perspective: OnceLock<Perspective>,
}

/// A stretch of output to mix.
#[derive(Clone, Copy)]
pub(crate) struct Stretch<'a> {
    /// In output samples: from the cutscene's start, and with `waits` counting the time spent on holds too.
    pub position: f64,
    /// How many of those each sample moves on by.
    pub speed: f64,
    pub rate: f64,
    /// Present when it is the idle sounds that are mixed.
    pub waits: Option<&'a Waits>,
}

impl Track {
    /// Adds the sound to `out`. `gain` gives the level of each sample.
    pub fn mix_into(&self, out: &mut [Frame], cutscene: &Cutscene, stretch: Stretch, gain: impl Fn(usize) -> f32) {
        let (Self { sound, recording, .. }, Stretch { position, speed, rate, waits }) = (self, stretch);
        let sample = |time: Time| nearest_sample(time, rate);
        let held = waits.map_or(0.0, |waits| sample(waits.clocks().held));
        let parked = waits.filter(|waits| waits.is_holding()).map(|waits| sample(waits.clocks().playhead));
        let last = if sound.idle && cutscene.ends_on_hold() { sample(cutscene.duration()) - 1.0 } else { f64::MAX };
        let playhead_at = |now: f64| parked.unwrap_or(now - held).min(last);

        let own_rate = f64::from(recording.sample_rate);
        let in_file = |time: Time| (nearest_sample(time, own_rate) as usize).min(recording.frames.len());
        let part = in_file(sound.from)..sound.to.map_or(recording.frames.len(), in_file);
        let start = sample(sound.at) + waits.map_or(0.0, |waits| sample(waits.before(sound.at)));
        let offset = nearest_sample(sound.offset, own_rate);
        let played_at = |now: f64| offset + (now - start) * own_rate / rate;

        let Range { start: first, end } = &sound.shaping.heard;
        let heard = sample(sound.at + *first).max(0.0)..sample((sound.at + *end).min(cutscene.duration()));
        let reached = position + speed * out.len() as f64;
        let (earliest, latest) = (position.min(reached), position.max(reached));
        let has_run_out = !sound.loops && played_at(earliest) >= part.len() as f64;
        if part.is_empty() || has_run_out || playhead_at(latest) < heard.start || playhead_at(earliest) >= heard.end {
            return;
        }

        let stride = speed.abs() * own_rate / rate;
        let levels_at = |step: f64| self.levels(cutscene, Time::from_seconds(step * CONTROL_STEP / rate));
        let (mut step, mut levels) = (f64::NAN, [Frame::ZERO; 2]);
        for (index, frame) in out.iter_mut().enumerate() {
            let now = position + speed * index as f64;
            if !heard.contains(&playhead_at(now)) {
                continue;
            }
            let steps = playhead_at(now) / CONTROL_STEP;
            if steps.floor() != step {
                let before = if steps.floor() == step + 1.0 { levels[1] } else { levels_at(steps.floor()) };
                step = steps.floor();
                levels = [before, levels_at(step + 1.0)];
            }
            let level = (levels[0] + (levels[1] - levels[0]) * (steps - step) as f32) * gain(index);
            let mut source = recording.at(part.clone(), played_at(now), stride, sound.loops);
            if sound.shaping.place.is_some() {
                source = source.as_mono();
            }
            *frame += Frame::new(source.left * level.left, source.right * level.right);
        }
    }

    /// What the left and the right are multiplied by. Panning keeps their power together the same.
    fn levels(&self, cutscene: &Cutscene, time: Time) -> Frame {
        let [nearness, side] = self.perspective.get().map_or([1.0, 0.0], |perspective| perspective.at(time));
        let gain = self.sound.untrimmed_gain(time) * cutscene.bus_gain(&self.sound.bus, time) * nearness;
        let pan = (self.sound.pan(time) + side).clamp(-1.0, 1.0);
        let levels = Frame::new((1.0 - pan).sqrt(), (1.0 + pan).sqrt()) * gain;
        if (levels.left + levels.right).is_finite() { levels } else { Frame::ZERO }
    }
}
