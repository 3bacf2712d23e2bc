//! The one kira sound that plays a whole soundtrack, and chases the playhead on the audio thread.
//!
//! It runs on the device's clock, so late frames do not disturb it. Each report of the playhead is compared with its
//! own position: a small difference is trimmed away by an inaudible change of speed, a large one is a jump under a
//! short crossfade.

use std::convert::Infallible;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use backlot_timeline::Time;
use kira::Frame;
use kira::info::Info;
use kira::sound::{Sound, SoundData};

use crate::Soundtrack;
use crate::soundtrack::nearest_sample;

// All in seconds of real time.
const CROSSFADE: f64 = 0.005;
/// One report this far off is a seek.
const SEEK: f64 = 0.08;
/// A smaller difference is a seek once it has lasted for several reports.
const LASTING_SEEK: f64 = 0.03;
/// Closer than this counts as in step, which leaves the samples untouched.
const IN_STEP: f64 = 0.002;
const CATCH_UP: f64 = 1.0;

/// The largest change of speed: 5 cents of pitch.
const LARGEST_TRIM: f64 = 0.003;
/// A new report's share in the average lag, which evens out the jitter of frames and audio buffers.
const SMOOTHING: f64 = 0.15;

pub(crate) struct Report {
    pub(crate) soundtrack: Soundtrack,
    pub(crate) time: Time,
    pub(crate) speed: f64,
    /// The playhead moved against its direction, as at a loop's seam: never jitter, however short the way.
    pub(crate) doubled_back: bool,
    /// Absent when no real clock drives the output.
    pub(crate) sent: Option<Instant>,
}

/// Holds the latest report until the audio thread takes it.
pub(crate) type Mailbox = Arc<Mutex<Option<Report>>>;

struct Head {
    soundtrack: Soundtrack,
    /// In output samples from the cutscene's start.
    position: f64,
    speed: f64,
    gain: f64,
}

pub(crate) struct Playback {
    mailbox: Mailbox,
    rate: f64,
    playing: Option<Head>,
    fading: Option<Head>,
    /// The average time by which the sound is behind the playhead.
    lag: f64,
}

impl Playback {
    /// Silent until the first report.
    pub(crate) fn following(mailbox: Mailbox) -> Self {
        Self { mailbox, rate: 1.0, playing: None, fading: None, lag: 0.0 }
    }

    /// Plays from sample `position` at once and at full level.
    pub(crate) fn rolling(soundtrack: Soundtrack, position: f64, rate: f64) -> Self {
        let playing = Some(Head { soundtrack, position, speed: 1.0, gain: 1.0 });
        Self { rate, playing, ..Self::following(Mailbox::default()) }
    }

    fn follow(&mut self, Report { soundtrack, time, speed, doubled_back, sent }: Report) {
        let age = sent.map_or(0.0, |sent| sent.elapsed().as_secs_f64());
        let mut position = nearest_sample(time, self.rate) + (age * speed * self.rate).round();
        if let Some(head) = self.playing.as_mut().filter(|head| head.speed * speed > 0.0 && !doubled_back) {
            let lag = (position - head.position) / (speed * self.rate);
            self.lag += (lag - self.lag) * SMOOTHING;
            if lag.abs() < SEEK && self.lag.abs() < LASTING_SEEK {
                if head.soundtrack.is(&soundtrack) {
                    let trim = (self.lag - self.lag.clamp(-IN_STEP, IN_STEP)) / CATCH_UP;
                    head.speed = speed * (1.0 + trim.clamp(-LARGEST_TRIM, LARGEST_TRIM));
                    return;
                }
                // An edit during playback: the same place in the new soundtrack.
                position = head.position;
            }
        }
        self.lag = 0.0;
        self.fading = self.playing.take().or(self.fading.take());
        self.playing = (speed != 0.0).then_some(Head { soundtrack, position, speed, gain: 0.0 });
    }

    /// The device may change, and with it the length of a sample.
    fn set_rate(&mut self, rate: f64) {
        if rate != self.rate {
            for head in self.playing.iter_mut().chain(&mut self.fading) {
                head.position = (head.position * rate / self.rate).round();
            }
            self.rate = rate;
        }
    }
}

impl Head {
    /// `fade` is the change of gain from one sample to the next.
    fn play(&mut self, out: &mut [Frame], rate: f64, fade: f64) {
        let gain = |index: usize| (self.gain + fade * index as f64).clamp(0.0, 1.0);
        self.soundtrack.mix_into(out, self.position, self.speed, rate, |index| gain(index) as f32);
        self.gain = gain(out.len());
        self.position += self.speed * out.len() as f64;
    }
}

impl Sound for Playback {
    fn process(&mut self, out: &mut [Frame], dt: f64, _: &Info) {
        self.set_rate(dt.recip().round());
        // Never waits: a report that is being written is picked up a few milliseconds later.
        if let Some(report) = self.mailbox.try_lock().ok().and_then(|mut mailbox| mailbox.take()) {
            self.follow(report);
        }
        out.fill(Frame::ZERO);
        for (head, direction) in [(&mut self.playing, 1.0), (&mut self.fading, -1.0)] {
            if let Some(head) = head {
                head.play(out, self.rate, direction * dt / CROSSFADE);
            }
        }
        self.fading.take_if(|head| head.gain == 0.0);
    }

    fn finished(&self) -> bool {
        false
    }
}

impl SoundData for Playback {
    type Error = Infallible;
    type Handle = ();

    fn into_sound(self) -> Result<(Box<dyn Sound>, ()), Infallible> {
        Ok((Box::new(self), ()))
    }
}
