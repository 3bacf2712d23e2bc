//! Buses, and how they make room for speech.

use std::ops::Range;

use backlot_camera_tracks::{Curve, Ease};
use serde::{Deserialize, Serialize};

use crate::{Cutscene, Time};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Mix {
    /// A bus that is not here changes nothing.
    pub buses: Vec<Bus>,
    /// When anything plays on the voice bus: in order, and apart.
    pub speech: Vec<Range<Time>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Bus {
    pub name: String,
    /// On the action's clock.
    pub gain: Curve<f32>,
    /// What it is multiplied by under speech.
    pub duck: f32,
    /// It is down by the time that the speech starts.
    pub attack: Time,
    pub release: Time,
}

impl Bus {
    pub const EFFECTS: &str = "effects";
    pub const MUSIC: &str = "music";
    pub const VOICE: &str = "voice";

    fn ducking(&self, speech: &[Range<Time>], time: Time) -> f32 {
        let (past, coming) = speech.split_at(speech.partition_point(|span| span.end <= time));
        let (ended, starts) = (past.last().map(|span| span.end), coming.first().map(|span| span.start));
        // It stays down through a pause that is too short to come up and go down again in.
        let is_brief = ended.zip(starts).is_some_and(|(ended, starts)| starts - ended < self.attack + self.release);
        let recovered = |gone: Option<Time>, length: Time| match gone {
            Some(gone) if gone <= Time::ZERO => 0.0,
            Some(gone) if gone < length => gone.seconds() / length.seconds(),
            _ => 1.0,
        };
        let before = recovered(starts.map(|starts| starts - time), self.attack);
        let up = if is_brief { 0.0 } else { before.min(recovered(ended.map(|ended| time - ended), self.release)) };
        self.duck + (1.0 - self.duck) * Ease::Smooth.apply(up) as f32
    }
}

impl Mix {
    pub(crate) fn validate(&self) -> Result<(), String> {
        let is_valid = |bus: &Bus| bus.gain.validate().is_ok() && (0.0..=1.0).contains(&bus.duck);
        let is_ordered = self.speech.is_sorted_by(|before, after| before.end <= after.start);
        if self.buses.iter().all(is_valid) && is_ordered { Ok(()) } else { Err("a bus is out of range".into()) }
    }
}

impl Cutscene {
    /// What every sound on a bus is multiplied by at `time`: its keyed gain, and its ducking under speech.
    #[doc(hidden)]
    pub fn bus_gain(&self, bus: &str, time: Time) -> f32 {
        let parts = self.parts();
        parts.mix.buses.iter().find(|known| known.name == bus).map_or(1.0, |bus| {
            let action = parts.coverage.action(time.into()).playhead;
            bus.gain.sample(action.seconds()).max(0.0) * bus.ducking(&parts.mix.speech, time)
        })
    }
}
