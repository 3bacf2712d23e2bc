use std::sync::PoisonError;
use std::time::Instant;

use backlot_timeline::Time;
use kira::AudioManager;

use crate::playback::{Mailbox, Playback, Report};
use crate::{Error, LineOut, Soundtrack, device};

/// Live sound that follows a playhead. Dropping it stops the sound.
pub struct Speakers {
    mailbox: Mailbox,
    device: Option<AudioManager>,
    /// The time and speed last reported.
    last: (Time, f64),
    /// Every soundtrack that the audio thread may hold, so that freeing one never falls to that thread.
    held: Vec<Soundtrack>,
}

impl Speakers {
    /// Opens the default device. Without one it prints nothing and returns [`Error::NoDevice`].
    pub fn open() -> Result<Self, Error> {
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
        Self { mailbox, device, last: (Time::ZERO, 0.0), held: Vec::new() }
    }

    /// Reports the playhead: call it once a frame, right after advancing. A `speed` of 0 pauses and a negative one
    /// plays backwards; pitch changes with speed. Seeks and loops need no call of their own.
    pub fn follow(&mut self, soundtrack: &Soundtrack, time: Time, speed: f64) {
        let speed = if speed.is_finite() { speed } else { 0.0 };
        let (last_time, last_speed) = std::mem::replace(&mut self.last, (time, speed));
        let doubled_back = (time.seconds() - last_time.seconds()) * last_speed < 0.0;

        self.held.retain(Soundtrack::is_shared);
        if !self.held.iter().any(|held| held.is(soundtrack)) {
            self.held.push(soundtrack.clone());
        }
        let sent = self.device.is_some().then(Instant::now);
        let mut mailbox = self.mailbox.lock().unwrap_or_else(PoisonError::into_inner);
        let doubled_back = doubled_back || mailbox.as_ref().is_some_and(|unread| unread.doubled_back);
        *mailbox = Some(Report { soundtrack: soundtrack.clone(), time, speed, doubled_back, sent });
    }
}

impl Drop for Speakers {
    /// kira takes up to half a second to close the device.
    fn drop(&mut self) {
        self.follow(&Soundtrack::default(), Time::ZERO, 0.0);
    }
}

impl std::fmt::Debug for Speakers {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Speakers").field("has_device", &self.device.is_some()).finish_non_exhaustive()
    }
}
