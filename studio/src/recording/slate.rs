//! The shots as an editor counts them.

use std::ops::Range;

use backlot_timeline::{Cutscene, Frame, FrameRate, Time, evaluate};

use crate::failure::Failure;

/// One shot. Each shot of a nested cutscene counts as one.
pub struct Slate {
    /// From 1.
    pub number: usize,
    /// The shot's own, or else its camera's.
    pub name: String,
    pub camera: String,
    pub frames: Range<i64>,
}

impl Slate {
    /// They cover every frame once. A shot that falls between two frames has a number, but no slate.
    pub fn all(cutscene: &Cutscene) -> Vec<Self> {
        let later = cutscene.shots().iter().skip(1).map(|shot| shot.at).chain(cutscene.cuts());
        let mut edges: Vec<_> = later.filter(|&at| at > Time::ZERO && at < cutscene.duration()).collect();
        edges.extend([Time::ZERO, cutscene.duration()]);
        edges.sort();
        edges.dedup();
        let (rate, mut seen) = (cutscene.frame_rate(), Frame::default());
        let slate = |(number, edges): (usize, &[Time])| {
            let frames = Some(rate.frames_in(edges[0]..edges[1])).filter(|frames| !frames.is_empty())?;
            evaluate(cutscene, rate.time_of(frames.start), &mut seen);
            let camera = cutscene.camera_name(seen.camera.camera).to_owned();
            let name = cutscene.shot_name(seen.camera.shot).unwrap_or(&camera).to_owned();
            Some(Self { number, name, camera, frames })
        };
        (1..).zip(edges.windows(2)).filter_map(slate).collect()
    }

    /// By its number or its name.
    pub fn find(cutscene: &Cutscene, wanted: &str) -> Result<Self, Failure> {
        let mut all = Self::all(cutscene);
        let list = |slates: &[Self]| slates.iter().map(Self::label).collect::<Vec<_>>().join(", ");
        let known = list(&all);
        if let Some(index) = all.iter().position(|slate| wanted.parse() == Ok(slate.number)) {
            return Ok(all.swap_remove(index));
        }
        all.retain(|slate| slate.name == wanted);
        match all.len() {
            0 => Err(Failure::Usage(format!("--shot: there is no shot `{wanted}`, only {known}"))),
            1 => Ok(all.swap_remove(0)),
            _ => Err(Failure::Usage(format!("--shot: give the number of one of {}", list(&all)))),
        }
    }

    pub fn label(&self) -> String {
        format!("{} {}", self.number, self.name)
    }

    pub fn length(&self) -> i64 {
        self.frames.end - self.frames.start
    }
}

/// Drop-frame at the rates that have one, so that it keeps to the clock.
pub fn timecode(rate: FrameRate, frame: i64) -> String {
    rate.drop_frame_timecode(rate.time_of(frame)).unwrap_or_else(|| rate.timecode(rate.time_of(frame)))
}
