//! For a game with its own audio: what to start, adjust and stop.

use glam::Vec3;

use super::Waits;
use crate::{Clocks, Cutscene, Frame, Time};

/// Seconds by which a step may differ from `dt` times the speed before it counts as a seek.
const SEEK: f64 = 0.03;

/// Turns the playhead into [`Cue`]s. Every start is followed by exactly one stop.
#[derive(Clone, Debug, Default)]
pub struct Cues {
    waits: Waits,
    /// The last cue of each sound that is playing, in the order of the sounds.
    playing: Vec<Cue>,
    cues: Vec<Cue>,
}

/// What to do about one sound in this frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cue {
    pub kind: CueKind,
    /// An index into [`Cutscene::sounds`], which has its file, bus and loop.
    pub sound: usize,
    /// How far into the file it is.
    pub position: Time,
    /// With its fades, its bus and ducking, but not its distance from the camera.
    pub gain: f32,
    /// From -1, which is left, to 1.
    pub pan: f32,
    /// For a placed sound, where it is, in the same space as the frame's camera.
    pub location: Option<Vec3>,
}

/// Which of a sound's cues it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CueKind {
    /// Play it from `position`. This also follows a pause or a seek.
    Start,
    /// It is still playing, and its gain, pan or location may have changed.
    Update,
    /// It has ended, or a pause or a seek has interrupted it.
    Stop,
}

impl Cues {
    /// Call it once a frame, with the frame that was evaluated at `clocks` after `dt` seconds passed at `speed`.
    /// Everything stops at a speed of zero or less, and at the cutscene's end once any hold there is over.
    pub fn follow(&mut self, cutscene: &Cutscene, frame: &Frame, clocks: Clocks, dt: f32, speed: f64) -> &[Cue] {
        let step = (clocks.ambient() - self.waits.clocks().ambient()).seconds();
        let has_jumped = step < 0.0 || (step - f64::from(dt) * speed).abs() > SEEK;
        self.waits.follow(clocks);
        let lingers = step > 0.0 && clocks.playhead == cutscene.duration() && cutscene.ends_on_hold();
        let (time, waits) = (clocks.playhead - Time::from_ticks(lingers.into()), &self.waits);
        let sounds = if speed > 0.0 && time < cutscene.duration() { cutscene.sounds() } else { &[] };
        let begun = &sounds[..sounds.partition_point(|sound| sound.at <= time)];

        self.cues.clear();
        for (index, sound) in begun.iter().enumerate().filter(|(_, sound)| sound.span().contains(&time)) {
            let waited = if sound.idle { clocks.held - waits.before(sound.at) } else { Time::ZERO };
            let since = time - sound.at + waited;
            let has_run_out = !sound.loops && sound.offset + since >= sound.shaping.lap;
            if has_run_out || (waits.is_holding() && !sound.idle) {
                continue;
            }
            let goes_on = !has_jumped && self.playing.binary_search_by_key(&index, |cue| cue.sound).is_ok();
            self.cues.push(Cue {
                kind: if goes_on { CueKind::Update } else { CueKind::Start },
                sound: index,
                position: sound.position(since),
                gain: sound.gain(time) * cutscene.bus_gain(&sound.bus, time),
                pan: sound.pan(time),
                location: sound.location(cutscene, frame),
            });
        }
        // The stops go first, so that a sound which a seek restarts is stopped before it is started.
        let (before, now) = (&mut self.playing, &mut self.cues);
        before.retain(|old| !now.iter().any(|cue| (cue.sound, cue.kind) == (old.sound, CueKind::Update)));
        before.iter_mut().for_each(|old| old.kind = CueKind::Stop);
        before.extend_from_slice(now);
        std::mem::swap(before, now);
        &self.cues
    }

    /// Stops everything, as when the cutscene is aborted or changes language.
    pub fn stop(&mut self) -> &[Cue] {
        self.cues.clear();
        self.cues.extend(self.playing.drain(..).map(|cue| Cue { kind: CueKind::Stop, ..cue }));
        &self.cues
    }
}
