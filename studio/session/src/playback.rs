//! The playhead.

use std::ops::Range;
use std::time::Duration;

use backlot_timeline::{Time, Transport, evaluate};

use crate::canvas::icon;
use crate::{Action, Menu, Outcome, Session};

/// Times real time, for the shuttle keys.
const FASTEST: f64 = 8.0;

pub(crate) const ACTIONS: &[Action] = &[
    Action::new("play.toggle", "Play or pause", toggle)
        .menu(Menu::Play)
        .keys(&["Space"])
        .icon(icon::PLAY)
        .checked(Session::is_playing),
    Action::new("play.backward", "Play backward, then faster", |session| shuttle(session, -1.0))
        .menu(Menu::Play)
        .keys(&["J"])
        .icon(icon::PLAY_BACKWARD),
    Action::new("play.pause", "Pause", |session| step(session, 0)).menu(Menu::Play).keys(&["K"]).icon(icon::PAUSE),
    Action::new("play.forward", "Play forward, then faster", |session| shuttle(session, 1.0))
        .menu(Menu::Play)
        .keys(&["L"]),
    Action::new("play.previous_frame", "Previous frame", |session| step(session, -1))
        .menu(Menu::Play)
        .starts_group()
        .keys(&["Left"])
        .icon(icon::STEP_BACK)
        .repeats(),
    Action::new("play.next_frame", "Next frame", |session| step(session, 1))
        .menu(Menu::Play)
        .keys(&["Right"])
        .icon(icon::STEP_ON)
        .repeats(),
    Action::new("play.back_ten", "Back ten frames", |session| step(session, -10)).keys(&["Shift+Left"]).repeats(),
    Action::new("play.on_ten", "On ten frames", |session| step(session, 10)).keys(&["Shift+Right"]).repeats(),
    Action::new("play.start", "Go to the start", |session| stop_at(session, Time::ZERO))
        .menu(Menu::Play)
        .keys(&["Home"])
        .icon(icon::TO_START),
    Action::new("play.end", "Go to the end", |session| stop_at(session, session.duration()))
        .menu(Menu::Play)
        .keys(&["End"])
        .icon(icon::TO_END),
];

impl Session {
    pub fn transport(&self) -> &Transport {
        &self.transport
    }

    pub fn playhead(&self) -> Time {
        self.transport.time()
    }

    pub fn is_playing(&self) -> bool {
        self.transport.is_playing()
    }

    /// Moves the playhead, within the cutscene. Playback goes on from there.
    pub fn seek(&mut self, time: Time) {
        if let Some(cutscene) = &self.cutscene {
            self.transport.seek(cutscene, time);
        }
        self.evaluate();
    }

    /// 1 is real time, and a negative speed plays backward. At the end, it starts again from the other.
    pub fn play(&mut self, speed: f64) {
        let (time, end) = (self.playhead(), self.duration());
        self.seek(match speed > 0.0 {
            true if time >= end => Time::ZERO,
            false if time <= Time::ZERO => end,
            _ => time,
        });
        self.transport.set_speed(speed);
        if self.cutscene.is_some() {
            self.transport.play();
        }
    }

    /// Stops on a whole frame, so that keys are set on one.
    pub fn pause(&mut self) {
        if self.is_playing() {
            self.transport.pause();
            let rate = self.frame_rate();
            self.seek(rate.time_of(rate.frame_at(self.playhead())));
        }
    }

    pub fn set_loop(&mut self, range: Option<Range<Time>>) {
        self.transport.set_loop(range);
        self.touch();
    }

    /// Lets real time pass.
    pub fn advance(&mut self, elapsed: Duration) {
        if let Some(cutscene) = self.cutscene.clone().filter(|_| self.is_playing()) {
            let was_holding = self.transport.is_holding();
            self.event_log.note(self.transport.advance(&cutscene, elapsed.into()));
            if self.transport.is_holding() && !was_holding {
                self.say("Waiting on a hold, as a game would. Play goes on from it");
            }
            self.evaluate();
        }
    }

    pub(crate) fn evaluate(&mut self) {
        if let Some(cutscene) = &self.cutscene {
            if self.transport.time() > cutscene.duration() {
                self.transport.seek(cutscene, cutscene.duration());
            }
            evaluate(cutscene, self.transport.clocks(), &mut self.frame);
        }
        self.touch();
    }
}

fn toggle(session: &mut Session) -> Outcome {
    match session.is_playing() {
        true if session.transport.is_holding() => session.transport.release(),
        true => session.pause(),
        false => session.play(1.0),
    }
    Ok(())
}

fn shuttle(session: &mut Session, direction: f64) -> Outcome {
    if direction > 0.0 && session.transport.is_holding() {
        return toggle(session);
    }
    let speed = if session.is_playing() { session.transport.speed() * direction } else { 0.0 };
    session.play(direction * (speed * 2.0).clamp(1.0, FASTEST));
    Ok(())
}

fn step(session: &mut Session, frames: i64) -> Outcome {
    let rate = session.frame_rate();
    stop_at(session, rate.time_of(rate.frame_at(session.playhead()) + frames))
}

fn stop_at(session: &mut Session, time: Time) -> Outcome {
    session.pause();
    session.seek(time);
    Ok(())
}
