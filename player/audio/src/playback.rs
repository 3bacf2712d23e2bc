//! The one kira sound that plays a whole soundtrack, and chases the playhead on the audio thread.
//!
//! It runs on the device's clock, so late frames do not disturb it. Each report of the playhead is compared with its
//! own position: a small difference is trimmed away by an inaudible change of speed, a large one is a jump under a
//! short crossfade. The sounds that go on through holds are on a second deck, which chases the ambient clock.

use std::convert::Infallible;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use backlot_timeline::compiled::Waits;
use backlot_timeline::{Clocks, Time};
use kira::Frame;
use kira::info::Info;
use kira::sound::{Sound, SoundData};

use crate::Soundtrack;
use crate::soundtrack::nearest_sample;
use crate::track::Stretch;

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

/// The listener's own gain for some buses.
pub(crate) type Volumes = Arc<[(String, f32)]>;

pub(crate) struct Report {
    pub(crate) soundtrack: Soundtrack,
    pub(crate) clocks: Clocks,
    pub(crate) volumes: Volumes,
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

#[derive(Default)]
struct Deck {
    playing: Option<Head>,
    fading: Option<Head>,
    /// The average time by which the sound is behind its clock.
    lag: f64,
}

pub(crate) struct Playback {
    mailbox: Mailbox,
    rate: f64,
    on_playhead: Deck,
    idle: Deck,
    waits: Waits,
    /// At the start of this buffer and at its end, so that a change does not click.
    volumes: [Volumes; 2],
}

impl Playback {
    /// Silent until the first report.
    pub(crate) fn following(mailbox: Mailbox) -> Self {
        let (on_playhead, idle, waits, volumes) = Default::default();
        Self { mailbox, rate: 1.0, on_playhead, idle, waits, volumes }
    }

    /// Plays from sample `position` at once and at full level.
    pub(crate) fn rolling(soundtrack: Soundtrack, position: f64, rate: f64) -> Self {
        let head = || Head { soundtrack: soundtrack.clone(), position, speed: 1.0, gain: 1.0 };
        let deck = || Deck { playing: Some(head()), ..Deck::default() };
        Self { rate, on_playhead: deck(), idle: deck(), ..Self::following(Mailbox::default()) }
    }

    fn follow(&mut self, report: Report) {
        self.waits.follow(report.clocks);
        let speed = if self.waits.is_holding() { 0.0 } else { report.speed };
        self.on_playhead.follow(&report, report.clocks.playhead, speed, self.rate);
        self.idle.follow(&report, report.clocks.ambient(), report.speed, self.rate);
        self.volumes[1] = report.volumes;
    }

    /// The device may change, and with it the length of a sample.
    fn set_rate(&mut self, rate: f64) {
        if rate != self.rate {
            for deck in [&mut self.on_playhead, &mut self.idle] {
                for head in deck.playing.iter_mut().chain(&mut deck.fading) {
                    head.position = (head.position * rate / self.rate).round();
                }
            }
            self.rate = rate;
        }
    }
}

impl Deck {
    fn follow(&mut self, report: &Report, time: Time, speed: f64, rate: f64) {
        let age = report.sent.map_or(0.0, |sent| sent.elapsed().as_secs_f64());
        let mut position = nearest_sample(time, rate) + (age * speed * rate).round();
        if let Some(head) = self.playing.as_mut().filter(|head| head.speed * speed > 0.0 && !report.doubled_back) {
            let lag = (position - head.position) / (speed * rate);
            self.lag += (lag - self.lag) * SMOOTHING;
            if lag.abs() < SEEK && self.lag.abs() < LASTING_SEEK {
                if head.soundtrack.is(&report.soundtrack) {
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
        let head = || Head { soundtrack: report.soundtrack.clone(), position, speed, gain: 0.0 };
        self.playing = (speed != 0.0).then(head);
    }

    fn play(&mut self, out: &mut [Frame], rate: f64, waits: Option<&Waits>, volume: impl Fn(&str, usize) -> f32) {
        for (head, direction) in [(&mut self.playing, 1.0), (&mut self.fading, -1.0)] {
            let Some(head) = head else { continue };
            let gain = |index: usize| (head.gain + direction * index as f64 / (rate * CROSSFADE)).clamp(0.0, 1.0);
            let stretch = Stretch { position: head.position, speed: head.speed, rate, waits };
            head.soundtrack.mix_into(out, stretch, |bus, index| gain(index) as f32 * volume(bus, index));
            head.gain = gain(out.len());
            head.position += head.speed * out.len() as f64;
        }
        self.fading.take_if(|head| head.gain == 0.0);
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
        let count = out.len() as f32;
        let volume = |bus: &str, index: usize| {
            let of = |volumes: &Volumes| volumes.iter().find(|(name, _)| name == bus).map_or(1.0, |(_, gain)| *gain);
            let [before, after] = self.volumes.each_ref().map(of);
            before + (after - before) * index as f32 / count
        };
        self.on_playhead.play(out, self.rate, None, volume);
        self.idle.play(out, self.rate, Some(&self.waits), volume);
        self.volumes[0] = self.volumes[1].clone();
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
