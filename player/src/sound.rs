//! What a player's frame sounds like, and what is said in it.

use backlot_audio::Speakers;
use backlot_timeline::{Clocks, Cue, Cues, Line, Time};

use crate::Player;

impl Player {
    /// Keeps the soundtrack in step with the playhead. Call it once a frame, after [`update`](Self::update).
    pub fn sound(&self, speakers: &mut Speakers) {
        speakers.follow(&self.reel.soundtrack, self.transport.clocks(), self.audible_speed());
    }

    /// For a game with its own audio, in place of [`sound`](Self::sound): what to start, adjust and stop. Call it once
    /// a frame, after [`update`](Self::update) and with the same `dt`.
    pub fn cues<'a>(&self, cues: &'a mut Cues, dt: f32) -> &'a [Cue] {
        cues.follow(self.cutscene(), &self.frame, self.transport.clocks(), dt, self.audible_speed())
    }

    fn audible_speed(&self) -> f64 {
        if self.transport.is_playing() { self.transport.speed() } else { 0.0 }
    }

    /// Overrides whether subtitles are drawn. `None` leaves it to the cutscene, as it is at first.
    pub fn show_subtitles(&mut self, shown: Option<bool>) {
        self.shows_subtitles = shown;
    }

    /// What is being said in the frame that is shown, for a game that draws its own subtitles.
    pub fn lines(&self) -> impl Iterator<Item = &Line> {
        self.reading.filter(|_| !self.is_finished()).into_iter().flat_map(|time| self.cutscene().lines_at(time))
    }

    /// On a hold, a line that has just ended stays to be read, and one that is about to start is not given away.
    pub(crate) fn reading_at(&self, clocks: Clocks) -> Option<Time> {
        let has_just_arrived = self.transport.is_holding() && clocks.playhead == self.transport.time();
        let is_waiting = has_just_arrived || self.cutscene().is_waiting(clocks);
        self.ending().is_none().then(|| clocks.playhead - Time::from_ticks(is_waiting.into()))
    }
}
