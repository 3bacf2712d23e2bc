//! A player's way from its first frame to `Finished`.

use std::ops::Range;

use backlot_camera_tracks::Ease;
use backlot_timeline::{Clocks, Datum, Hold, Time, Transport, Until};
use fyrox::scene::graph::Graph;

use crate::buttons::Presses;
use crate::staging::Naming;
use crate::{Buttons, Ending, Error, Player, Signal};

/// Seconds. A longer step over a short loop would queue events without bound.
const LONGEST_STEP: f32 = 3600.0;
/// By the first byte of a saved player. Saved games hold these, so the list only grows.
const SAVED_ENDINGS: [Option<Ending>; 4] =
    [None, Some(Ending::Completed), Some(Ending::Skipped), Some(Ending::Aborted)];
/// No UTF-8 text has this byte.
const AFTER_LANGUAGE: u8 = 0xff;

/// What one showing has beyond its playhead.
#[derive(Debug, Default)]
pub(crate) struct Run {
    pub cuts: Vec<Time>,
    /// In and out.
    blends: [Time; 2],
    /// From 0, where the game has the camera and the poses, to 1, where the cutscene has.
    presence: f64,
    ending: Option<Ending>,
    /// Once the blend out has begun, whether each role is kept.
    kept: Option<Vec<bool>>,
    /// How long the blend out has taken. Idles go on through it.
    lingered: Time,
    is_paused: bool,
    has_begun: bool,
    is_finished: bool,
    is_cut: bool,
    has_signalled_hold: bool,
    presses: Presses,
}

impl Run {
    pub fn new(blends: [Time; 2]) -> Self {
        Self { blends, presence: f64::from(blends[0] == Time::ZERO), ..Self::default() }
    }

    /// The cutscene's share of the picture and the poses.
    pub fn weight(&self) -> f32 {
        Ease::Smooth.apply(self.presence) as f32
    }

    pub fn set_presence(&mut self, presence: f64) {
        self.presence = presence;
    }

    pub fn keeps(&self, role: usize) -> bool {
        self.kept.as_ref().is_some_and(|kept| kept[role])
    }
}

impl Player {
    /// Lets `dt` seconds pass and shows the frame. Call it once a frame, before the scene's own update, as a plugin's or
    /// a script's `update` is.
    pub fn update(&mut self, dt: f32, graph: &mut Graph) {
        self.run.is_cut = false;
        if self.is_finished() {
            return;
        }
        let elapsed = Time::from_seconds(dt.clamp(0.0, LONGEST_STEP).into());
        let is_first = !std::mem::replace(&mut self.run.has_begun, true);
        let (shown, was_present) = (self.frame.time, self.run.presence == 1.0);
        if self.transport.is_playing() && self.run.presses.advance(elapsed, self.reel.cutscene.playback()) {
            self.skip();
        }
        let from = self.transport.time();
        if self.run.ending.is_none() {
            self.roll(elapsed);
        }
        let was_leaving = self.run.kept.is_some();
        if self.run.ending.is_some() && !self.run.is_paused {
            self.begin_leaving();
            let step = if was_leaving { elapsed } else { Time::ZERO };
            self.run.presence = (self.run.presence - step.share_of(self.run.blends[1])).max(0.0);
            self.run.lingered += step;
        }
        self.run.is_cut = (is_first && was_present) || shown != from || self.has_cut_since(from);

        match self.run.ending.filter(|_| self.run.presence == 0.0) {
            Some(ending) => {
                self.strike(graph);
                self.run.is_cut = self.run.blends[1] == Time::ZERO;
                self.run.is_finished = true;
                self.signals.push_back(Signal::Finished(ending));
            }
            None => self.show(self.clocks(), graph),
        }
    }

    fn roll(&mut self, elapsed: Time) {
        let Self { reel, transport, run, signals, .. } = self;
        if transport.is_playing() {
            run.presence = (run.presence + elapsed.share_of(run.blends[0])).min(1.0);
        }
        run.has_signalled_hold &= transport.is_holding();
        signals.extend(transport.advance(&reel.cutscene, elapsed).cloned().map(Signal::Event));
        if let Some(hold) = transport.hold(&reel.cutscene).filter(|_| !run.has_signalled_hold) {
            run.has_signalled_hold = true;
            signals.push_back(Signal::Hold(hold.clone()));
        }
        if transport.is_finished() {
            self.end(Ending::Completed);
        }
    }

    /// Whether the playhead crossed a cut or a loop's seam on its way here.
    fn has_cut_since(&self, from: Time) -> bool {
        let to = self.transport.time();
        let shot = |time: Time| self.run.cuts.partition_point(|&cut| cut <= time);
        shot(from) != shot(to) || (to != from && (to < from) != (self.transport.speed() < 0.0))
    }

    fn end(&mut self, ending: Ending) {
        (self.run.ending, self.run.is_paused) = (Some(ending), false);
        self.transport.pause();
    }

    /// After an ending, makes the last frame what the kept roles blend out to.
    pub(crate) fn begin_leaving(&mut self) {
        if self.run.ending.is_none() || self.run.kept.is_some() {
            return;
        }
        self.evaluate(self.resting_clocks());
        let cutscene = &self.reel.cutscene;
        let is_kept = |role| {
            Naming::closest(&self.staging.kept, role).map_or_else(|| cutscene.playback().keeps(role.name()), |it| it.1)
        };
        let kept = self.run.kept.insert(cutscene.roles().iter().map(is_kept).collect());
        for ((performer, frame), _) in self.roles.iter_mut().zip(&self.frame.roles).zip(kept).filter(|(_, kept)| **kept)
        {
            performer.keep(frame);
        }
    }

    /// The moment that kept roles stay at. Time spent on holds is left out, so that it is the same after any watching.
    pub(crate) fn resting_clocks(&self) -> Clocks {
        self.transport.time().into()
    }

    fn clocks(&self) -> Clocks {
        let clocks = self.transport.clocks();
        Clocks::new(clocks.playhead, clocks.held + self.run.lingered)
    }

    /// Drains the queue, oldest first.
    pub fn signals(&mut self) -> impl Iterator<Item = Signal> + use<> {
        std::mem::take(&mut self.signals).into_iter()
    }

    /// Goes on after a pause.
    pub fn play(&mut self) {
        self.run.is_paused = false;
        if self.run.ending.is_none() {
            self.transport.play();
        }
    }

    /// Freezes the picture, idles and blends too. The camera stays the cutscene's.
    pub fn pause(&mut self) {
        self.run.is_paused = true;
        self.transport.pause();
    }

    /// 1 is real time. A negative speed plays backward, fires nothing and waits on the first frame. Blends and the skip
    /// button keep to real time.
    pub fn set_speed(&mut self, speed: f64) {
        self.transport.set_speed(speed);
        // Going backward may have stopped the transport at the start.
        if !self.run.is_paused {
            self.play();
        }
    }

    /// Repeats a range once the playhead reaches it, until a skip, an abort or `None`. `Time::ZERO..Time::LIMIT` is the
    /// whole cutscene.
    pub fn set_loop(&mut self, range: Option<Range<Time>>) {
        self.transport.set_loop(range);
    }

    /// Passes over events, essential ones too; those at exactly `time` fire as the playhead moves on. It cuts the blend
    /// in short, and the graph follows at the next update.
    pub fn seek(&mut self, time: Time) {
        if self.run.ending.is_none() {
            self.transport.seek(&self.reel.cutscene, time);
            self.run.presence = 1.0;
        }
    }

    /// Jumps to the end, with the essential events that were still to come. It works even where the source forbids the
    /// skip button.
    pub fn skip(&mut self) {
        if self.run.ending.is_none() {
            self.signals.extend(self.transport.skip(&self.reel.cutscene).cloned().map(Signal::Event));
            self.end(Ending::Skipped);
        }
    }

    /// Ends at the playhead, with no more events. Kept roles stay as they are now.
    pub fn abort(&mut self) {
        if self.run.ending.is_none() {
            self.end(Ending::Aborted);
        }
    }

    /// The hold that the playhead stands on.
    pub fn hold(&self) -> Option<&Hold> {
        self.transport.hold(&self.reel.cutscene).filter(|_| self.run.ending.is_none())
    }

    /// Goes on from the hold that the playhead stands on, whatever that waits for.
    pub fn release(&mut self) {
        self.transport.release();
    }

    /// Says which buttons are down. Call it once a frame, before [`update`](Self::update).
    pub fn set_buttons(&mut self, buttons: Buttons) {
        let goes_on = self.run.presses.take(buttons) && self.transport.is_playing();
        if goes_on && self.hold().is_some_and(|hold| hold.until == Until::Button) {
            self.release();
        }
    }

    /// How near the held button is to skipping, from 0 to 1, for a [`SkipMeter`](crate::SkipMeter).
    pub fn skip_progress(&self) -> f32 {
        if self.run.ending.is_none() { self.run.presses.progress(self.reel.cutscene.playback()) } else { 0.0 }
    }

    /// One of the source's `[values]`, at the playhead.
    pub fn value(&self, name: &str) -> Option<Datum> {
        self.reel.cutscene.value(name, self.transport.clocks())
    }

    /// Whether the last update's picture does not follow on from the one before: a cut, a seek, a loop's seam, or a
    /// start or an end with no blend. Reset whatever carries over between frames, such as temporal anti-aliasing.
    pub fn is_cut(&self) -> bool {
        self.run.is_cut
    }

    /// Why it ends, from the moment that it starts to blend out.
    pub fn ending(&self) -> Option<Ending> {
        self.run.ending
    }

    /// Whether [`Signal::Finished`] has been queued.
    pub fn is_finished(&self) -> bool {
        self.run.is_finished
    }

    /// The playhead, its speed and loop, the hold that it stands on and any [`ending`](Self::ending), as a few bytes for
    /// a saved game. Every later release reads them. They hold no [`signals`](Self::signals), so drain those first.
    pub fn save(&self) -> Vec<u8> {
        let ending = SAVED_ENDINGS.iter().position(|&ending| ending == self.run.ending).unwrap_or_default() as u8;
        [[ending].as_slice(), self.cutscene().language().as_bytes(), &[AFTER_LANGUAGE], &self.transport.save()].concat()
    }

    /// Goes on from where [`save`](Self::save) was called, in this player's language and with no blend in. No event
    /// fires twice and none is lost; a hold that was waiting is signalled again. It is paused only if this player is.
    pub fn restore(&mut self, saved: &[u8]) -> Result<(), Error> {
        let (ending, language, playhead) = split_saved(saved).ok_or(Error::Saved)?;
        let cutscene = &self.reel.cutscene;
        let as_saved = cutscene.version(language).unwrap_or(cutscene);
        let transport = Transport::restore(as_saved, playhead).map_err(|_| Error::Saved)?;
        if self.run.ending.is_some() {
            return Ok(());
        }
        self.transport = transport;
        (self.run.presence, self.run.has_signalled_hold) = (1.0, false);
        let overtaken = self.transport.translate(as_saved, cutscene);
        self.signals.extend(overtaken.into_iter().filter(|_| ending.is_none()).cloned().map(Signal::Event));
        match ending {
            Some(ending) => self.end(ending),
            None if self.run.is_paused => self.pause(),
            None => self.play(),
        }
        Ok(())
    }
}

/// The ending, the language and the transport's own bytes.
fn split_saved(saved: &[u8]) -> Option<(Option<Ending>, &str, &[u8])> {
    let (&ending, rest) = saved.split_first()?;
    let (language, rest) = rest.split_at(rest.iter().position(|&byte| byte == AFTER_LANGUAGE)?);
    Some((*SAVED_ENDINGS.get(usize::from(ending))?, str::from_utf8(language).ok()?, &rest[1..]))
}
