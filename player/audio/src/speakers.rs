use std::sync::PoisonError;
use std::time::Instant;

use backlot_timeline::{Clocks, Time};
use kira::AudioManager;

use crate::playback::{Mailbox, Playback, Report, Volumes};
use crate::{LineOut, NoDevice, Soundtrack, device};

/// Live sound that follows a playhead. Dropping it stops the sound.
pub struct Speakers {
    mailbox: Mailbox,
    device: Option<AudioManager>,
    /// The time and speed last reported.
    last: (Time, f64),
    /// Every soundtrack that the audio thread may hold, so that freeing one never falls to that thread.
    held: Vec<Soundtrack>,
    volumes: Volumes,
}

impl Speakers {
    /// Opens the default device. Without one it prints nothing.
    pub fn open() -> Result<Self, NoDevice> {
        let mailbox = Mailbox::default();
        let device = device::open(Playback::following(mailbox.clone()))?;
        Ok(Self::new(mailbox, Some(device)))
    }

    /// Speakers with no device: what they play is pulled from the [`LineOut`].
    pub fn offline(sample_rate: u32) -> (Self, LineOut) {
        let mailbox = Mailbox::default();
        let line_out = LineOut::playing(Playback::following(mailbox.clone()), sample_rate);
        (Self::new(mailbox, None), line_out)
    }

    fn new(mailbox: Mailbox, device: Option<AudioManager>) -> Self {
        Self { mailbox, device, last: (Time::ZERO, 0.0), held: Vec::new(), volumes: Volumes::default() }
    }

    /// Sets the listener's own gain for a bus, such as `music`, `effects` or `voice`, on top of the cutscene's mix.
    /// It starts at 1, and a change is heard from the next frame.
    pub fn set_bus_gain(&mut self, bus: &str, gain: f32) {
        let others = self.volumes.iter().filter(|(name, _)| name != bus).cloned();
        self.volumes = others.chain([(bus.into(), if gain.is_finite() { gain.max(0.0) } else { 0.0 })]).collect();
    }

    /// Falls silent. Left alone they play on, so call it when a player is removed before it has finished.
    pub fn stop(&mut self) {
        self.follow(&Soundtrack::default(), Time::ZERO, 0.0);
    }

    /// Reports the playhead: call it once a frame, right after advancing. A `speed` of 0 pauses and a negative one
    /// plays backwards; pitch changes with speed. Seeks and loops need no call of their own.
    ///
    /// While the clocks' `held` runs, only idle sounds play. Keep giving the speed that the hold passes at.
    #[doc(hidden)]
    pub fn follow(&mut self, soundtrack: &Soundtrack, clocks: impl Into<Clocks>, speed: f64) {
        let clocks = clocks.into();
        let (time, speed) = (clocks.playhead, if speed.is_finite() { speed } else { 0.0 });
        if speed != 0.0 {
            soundtrack.prepare();
        }
        let (last_time, last_speed) = std::mem::replace(&mut self.last, (time, speed));
        let doubled_back = (time.seconds() - last_time.seconds()) * last_speed < 0.0;

        self.held.retain(Soundtrack::is_shared);
        if !self.held.iter().any(|held| held.is(soundtrack)) {
            self.held.push(soundtrack.clone());
        }
        let sent = self.device.is_some().then(Instant::now);
        let mut mailbox = self.mailbox.lock().unwrap_or_else(PoisonError::into_inner);
        let doubled_back = doubled_back || mailbox.as_ref().is_some_and(|unread| unread.doubled_back);
        let volumes = self.volumes.clone();
        *mailbox = Some(Report { soundtrack: soundtrack.clone(), clocks, volumes, speed, doubled_back, sent });
    }
}

impl Drop for Speakers {
    /// kira takes up to half a second to close the device.
    fn drop(&mut self) {
        self.stop();
    }
}

impl std::fmt::Debug for Speakers {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Speakers").field("has_device", &self.device.is_some()).finish_non_exhaustive()
    }
}
