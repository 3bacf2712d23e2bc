//! What is heard, as a function of the playhead: sounds, where they are, and the buses that they go through.

mod bus;
mod cues;
mod place;
mod waits;

use std::ops::Range;

use backlot_camera_tracks::Curve;
use serde::{Deserialize, Serialize};

use crate::Time;
pub use bus::{Bus, Mix};
pub use cues::{Cue, CueKind, Cues};
pub use place::Place;
pub use waits::Waits;

/// One playing of a file. Each voiced [`Line`](crate::Line) has one too, on the bus `voice`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sound {
    /// When it starts. It may be before zero.
    pub at: Time,
    /// How long it plays. [`Time::LIMIT`] for a loop with no end.
    pub length: Time,
    /// Written with `/`; absolute, or relative to the folder of the file that the cutscene came from.
    pub file: String,
    /// Where the part that plays starts in the file.
    pub from: Time,
    /// Where that part ends, if before the file does.
    pub to: Option<Time>,
    /// How far into that part the sound starts.
    pub offset: Time,
    /// It goes back to `from` whenever it reaches the part's end.
    pub loops: bool,
    /// It plays on while the playhead waits on a hold.
    pub idle: bool,
    /// `effects`, `music`, `voice`, or a name of the source's own.
    pub bus: String,
    #[doc(hidden)]
    pub shaping: Shaping,
}

/// Everything that changes a sound as it plays. Times are counted from its start, so all of it moves with the sound.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Shaping {
    /// Multiplied together, each with where on it the sound starts. Nesting adds the inner cutscene's bus.
    pub gains: Vec<(Curve<f32>, Time)>,
    pub pan: Curve<f32>,
    pub place: Option<Place>,
    /// Where the sound starts on the curves of `pan` and `place`.
    pub origin: Time,
    pub fade_in: Time,
    /// It ends at the sound's `length`.
    pub fade_out: Time,
    /// The length of the part that plays, as measured when it was compiled.
    pub lap: Time,
    pub heard: Range<Time>,
}

impl Sound {
    #[doc(hidden)]
    pub fn new(at: Time, file: String, gain: Curve<f32>) -> Self {
        let (none, all) = (Time::ZERO, Time::LIMIT);
        let shaping = Shaping {
            gains: vec![(gain, at)],
            pan: Curve::default(),
            place: None,
            origin: at,
            fade_in: none,
            fade_out: none,
            lap: all,
            heard: none..all,
        };
        let bus = Bus::EFFECTS.into();
        Self { at, length: all, file, from: none, to: None, offset: none, loops: false, idle: false, bus, shaping }
    }

    /// Silences whatever lies outside a range of the playhead.
    #[doc(hidden)]
    pub fn trim(&mut self, to: Range<Time>) {
        let heard = &mut self.shaping.heard;
        *heard = heard.start.max(to.start - self.at)..heard.end.min(to.end - self.at);
    }

    /// When it is heard. A nested cutscene's trimming may make this shorter than `at` and `length` say.
    pub fn span(&self) -> Range<Time> {
        self.at + self.shaping.heard.start..self.at + self.shaping.heard.end.min(self.length)
    }

    /// What the samples are multiplied by when the playhead is at `time`, before the bus and the distance from the
    /// camera. It is 0 where the sound is trimmed away.
    #[doc(hidden)]
    pub fn gain(&self, time: Time) -> f32 {
        if self.shaping.heard.contains(&(time - self.at)) { self.untrimmed_gain(time) } else { 0.0 }
    }

    #[doc(hidden)]
    pub fn untrimmed_gain(&self, time: Time) -> f32 {
        let (since, Shaping { gains, fade_in, fade_out, .. }) = (time - self.at, &self.shaping);
        let faded = |gone: Time, fade: Time| gone.share_of(fade).clamp(0.0, 1.0) as f32;
        let keyed: f32 = gains.iter().map(|(gain, origin)| gain.sample((since + *origin).seconds()).max(0.0)).product();
        keyed * faded(since, *fade_in) * faded(self.length - since, *fade_out)
    }

    /// From -1, which is left, to 1.
    #[doc(hidden)]
    pub fn pan(&self, time: Time) -> f32 {
        self.shaping.pan.sample(self.on_curves(time)).clamp(-1.0, 1.0)
    }

    /// How far into the file it is after playing for `since`.
    fn position(&self, since: Time) -> Time {
        let played = (self.offset + since).ticks();
        self.from
            + Time::from_ticks(if self.loops { played.rem_euclid(self.shaping.lap.ticks().max(1)) } else { played })
    }

    fn on_curves(&self, time: Time) -> f64 {
        (time - self.at + self.shaping.origin).seconds()
    }

    pub(crate) fn validate(&self) -> Result<(), String> {
        let Shaping { gains, pan, place, fade_in, fade_out, lap, .. } = &self.shaping;
        let lengths = [self.length, self.from, self.to.unwrap_or_default(), self.offset, *fade_in, *fade_out, *lap];
        let is_valid = lengths.iter().all(|length| (Time::ZERO..=Time::LIMIT).contains(length))
            && gains.iter().map(|(gain, _)| gain).chain([pan]).all(|curve| curve.validate().is_ok())
            && place.iter().all(Place::is_valid);
        if is_valid { Ok(()) } else { Err(format!("the sound `{}` is out of range", self.file.escape_debug())) }
    }
}
